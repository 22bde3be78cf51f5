"""Time adaboost beside scikit-learn, and print the tables of docs/performance.md.

    python tests/benchmarks/run.py [stumps] [trees] [uses] [coursework] [memory]

A ratio is scikit-learn's CPU time divided by ours. scikit-learn gets arrays and we get lists,
unless a row says otherwise.
"""

import compileall
import io
import multiprocessing
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from time import process_time

import matplotlib.pyplot as plt
import openpyxl
import pandas as pd
import problems
from problems import GENERATORS
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier
from timing import (
    N_TURNS,
    compare_times,
    format_milliseconds,
    print_comparison,
    print_header,
    print_row,
    print_time,
)

import adaboost.sklearn
from adaboost import (
    AdaBoost,
    Assignment,
    Bagging,
    BestRule,
    DecisionTree,
    RealAdaBoost,
    check_program,
    check_work,
    datasets,
    grid_search,
    plot,
)


def make_stump_models(n_rounds):
    return AdaBoost(n_weak_learner=n_rounds), AdaBoostClassifier(n_estimators=n_rounds)


def make_tree_models(depth, n_rounds, criterion="gini"):
    reference_tree = DecisionTreeClassifier(max_depth=depth, criterion=criterion)
    reference = AdaBoostClassifier(reference_tree, n_estimators=n_rounds)
    return AdaBoost(DecisionTree(depth, criterion), n_rounds), reference


def generate_problems(n_rows, n_features, n_classes=2):
    """Return a problem from each generator, or from the first three for a large table."""
    generators = GENERATORS if n_rows * n_features < 100_000 else GENERATORS[:3]
    return [generate(n_rows, n_features, n_classes) for generate in generators]


def compare_fits(models, x, y, own_input=None):
    """Return our time and the ratio for one round, since either model may stop early."""
    model, reference = models
    fit = partial(model.fit, *(own_input or (x.tolist(), y.tolist())))
    n_turns = N_TURNS if x.size < 20_000 else 1
    seconds, ratio = compare_times(fit, partial(reference.fit, x, y), n_turns)
    model = getattr(model, "model_", model)
    n_rounds = len(model.learners_ if isinstance(model, Bagging) else model.rounds_)
    return seconds, ratio * n_rounds / len(reference.estimators_)


def print_fits(name, models, problem_list):
    print_comparison(name, [compare_fits(models, x, y) for x, y in problem_list])


def benchmark_stumps():
    print_header("Stumps (rows x features, rounds)", "ms", "Median", "Worst")
    for name in ("iris", "breast_cancer", "digits"):
        x, y = problems.load_bundled(name)
        title = f"{name.replace('_', ' ').capitalize()}: {len(x):,} x {x.shape[1]}, 100"
        print_fits(title, make_stump_models(100), [(x, y)])
    for n_classes, n_rows, n_features, n_rounds in [
        (2, 100, 4, 100),
        (2, 2000, 10, 400),
        (2, 15_000, 20, 50),
        (2, 80_000, 8, 40),
        (2, 250_000, 8, 20),
        (2, 120, 1000, 50),
        (3, 2000, 10, 100),
        (60, 3000, 10, 50),
    ]:
        title = f"{n_classes} classes: {n_rows:,} x {n_features:,}, {n_rounds}"
        problem_list = generate_problems(n_rows, n_features, n_classes)
        print_fits(title, make_stump_models(n_rounds), problem_list)
    binary = [problems.make_linear(5000, 50, 2, 0.5), problems.make_linear(5000, 200, 2, 0.05)]
    print_fits("Binary features: 5,000 x 50 and 200, 100", make_stump_models(100), binary)
    separated = [problems.make_separated(n_rows, 6, 3) for n_rows in (150, 3000)]
    print_fits("Separated classes: 150 and 3,000 x 6, 100", make_stump_models(100), separated)
    rows, dummies, y = problems.make_categorical(5000, 10)
    result = compare_fits(make_stump_models(100), dummies, y, (rows, y.tolist()))
    print_comparison("Categories, against dummies: 5,000 x 10, 100", [result])
    models = RealAdaBoost(200), AdaBoostClassifier(n_estimators=200)
    print_fits("`RealAdaBoost`: 2,000 x 10, 200", models, generate_problems(2000, 10))


def benchmark_trees():
    print_header("Trees (rows x features, rounds)", "ms", "Median", "Worst")
    for name, depth, n_rounds in [("wine", 2, 50), ("digits", 3, 20), ("digits", 6, 10)]:
        x, y = problems.load_bundled(name)
        title = f"Depth {depth}, {name}: {len(x):,} x {x.shape[1]}, {n_rounds}"
        print_fits(title, make_tree_models(depth, n_rounds), [(x, y)])
    for depth, n_classes, n_rows, n_features, n_rounds in [
        (2, 2, 100, 4, 30),
        (4, 3, 300, 4, 30),
        (3, 2, 2000, 10, 50),
        (3, 5, 2000, 10, 20),
        (3, 100, 2000, 10, 20),
        (3, 2, 20_000, 10, 20),
        (3, 5, 20_000, 10, 20),
    ]:
        title = f"Depth {depth}, {n_classes} classes: {n_rows:,} x {n_features}, {n_rounds}"
        problem_list = generate_problems(n_rows, n_features, n_classes)
        print_fits(title, make_tree_models(depth, n_rounds), problem_list)
    print_fits(
        "Depth 10, 26 classes, small integers: 16,000 x 16, 5",
        make_tree_models(10, 5),
        [problems.make_small_integers(16_000, 16, 26)],
    )
    print_fits(
        "Depth 3, 26 classes, entropy: 1,560 x 12, 10",
        make_tree_models(3, 10, "entropy"),
        generate_problems(1560, 12, 26)[:3],
    )
    models = Bagging(DecisionTree, 10), BaggingClassifier(DecisionTreeClassifier(), 10)
    print_fits("Bagged full trees: 2,000 x 10, 10", models, generate_problems(2000, 10)[:3])


def exhaust_stages(staged_method, *arguments):
    for _ in staged_method(*arguments):
        pass


def print_predictions(name, models, n_classes, methods):
    """Fit `models` to 2,000 rows, and compare their `methods` on 10,000 more."""
    results = {method: [] for method in methods}
    for x, y in generate_problems(12_000, 10, n_classes):
        model, reference = (each.fit(x[:2000], y[:2000]) for each in models)
        x = x[2000:]
        y = y[2000:]
        rows = x.tolist()
        calls = {
            "one sample": (partial(model.predict, rows[0]), partial(reference.predict, x[:1])),
            "`predict`": (partial(model.predict, rows), partial(reference.predict, x)),
            "`predict_proba`": (
                partial(model.predict_proba, rows),
                partial(reference.predict_proba, x),
            ),
            "`error_curve`": (
                partial(model.error_curve, rows, y.tolist()),
                partial(exhaust_stages, reference.staged_score, x, y),
            ),
        }
        for method in methods:
            results[method].append(compare_times(*calls[method]))
    for method in methods:
        print_comparison(f"{name}: {method}", results[method])


def benchmark_uses():
    print_header("Use", "ms", "Median", "Worst")
    methods = ["one sample", "`predict`", "`error_curve`"]
    print_predictions("400 stumps", make_stump_models(400), 2, methods)
    print_predictions("50 depth-3 trees", make_tree_models(3, 50), 2, ["`predict`"])
    print_predictions("100 stumps, 5 classes", make_stump_models(100), 5, ["`predict`"])
    methods = ["`predict`", "`predict_proba`"]
    print_predictions("50 stumps, 100 classes", make_stump_models(50), 100, methods)
    print_predictions("20 depth-3 trees, 100 classes", make_tree_models(3, 20), 100, methods)

    x, y = problems.make_waves(2000, 10)
    result = compare_fits(make_stump_models(100), x, y, (pd.DataFrame(x), pd.Series(y)))
    print_comparison("Fit 100 stumps, from a frame", [result])
    adapter = adaboost.sklearn.AdaBoostClassifier(n_estimators=100)
    result = compare_fits((adapter, AdaBoostClassifier(n_estimators=100)), x, y, (x, y))
    print_comparison("Fit 100 stumps, through the adapter", [result])

    sizes = [50, 100, 150]
    rates = {"learning_rate": [0.01, 0.1, 1]}
    results = []
    for x, y in map(problems.load_bundled, ["iris", "breast_cancer"]):
        grid = {"n_weak_learner": sizes, **rates}
        search = partial(grid_search, AdaBoost(), grid, x.tolist(), y.tolist())
        reference = GridSearchCV(AdaBoostClassifier(), {"n_estimators": sizes, **rates}, cv=5)
        results.append(compare_times(search, partial(reference.fit, x, y), 1))
    print_comparison("`grid_search`, iris and breast cancer", results)


def predict_with_last_learner(dataset, labels, n_rounds, new_rows):
    model = AdaBoost(n_weak_learner=n_rounds).fit(dataset, labels)
    return model.rounds_[-1].learner.predict(new_rows)


def render_boundary(model, dataset, labels):
    plot.boundary(model, dataset, labels).figure.savefig(io.BytesIO())
    plt.close("all")


def fill_workbook(path, dataset, labels):
    """Fill in the errors and alphas of the workbook at `path`, with one incorrect alpha."""
    workbook = openpyxl.load_workbook(path)
    for m, round_ in enumerate(AdaBoost(n_weak_learner=3).fit(dataset, labels).rounds_, 1):
        alpha = round_.alpha + 0.1 if m == 2 else round_.alpha
        for name, value in [(f"error_{m}", round_.error), (f"alpha_{m}", alpha)]:
            [(sheet_name, cell)] = workbook.defined_names[name].destinations
            workbook[sheet_name][cell] = f"{value:.4f}"
    workbook.save(path)


def print_assignment_times(n_students):
    """Time the writing and the grading of a class, each with a new `Assignment`."""
    make_assignment = partial(Assignment, n_students=n_students, n_rows=14)
    with TemporaryDirectory() as directory:
        make_directory = partial(mkdtemp, dir=directory)
        print_time(
            f"`Assignment`, writing {n_students} workbooks",
            lambda: make_assignment().write_files(make_directory()),
        )
        workbooks = Path(make_directory(), "workbooks")
        make_assignment().write_files(workbooks.parent)
        exercises = datasets.class_set(n_students, n_rows=14)
        for path, exercise in zip(sorted(workbooks.iterdir()), exercises):
            fill_workbook(path, *exercise)
        print_time(
            f"`Assignment`, grading {n_students} workbooks",
            lambda: make_assignment().grade_submissions(workbooks, make_directory()),
        )


def benchmark_coursework():
    print_header("Work", "ms")
    example = datasets.li_hang_example()
    check = partial(check_work, *example, [0.3, 0.2143, 0.182], [0.4236, 0.6496, 0.7514])
    print_time("`check_work`, Example 8.1", check)
    large = datasets.hastie_10_2(5000)
    rounds = AdaBoost(n_weak_learner=300).fit(*large).rounds_
    check = partial(check_work, *large, [r.error for r in rounds], [r.alpha for r in rounds])
    print_time("`check_work`, 5,000 x 10, 300 correct rounds", check)
    alternating = [[x] for x in range(100)], [-1, 1] * 50
    check = partial(check_work, *alternating, errors=[None] * 4 + ["0.31"])
    print_time("`check_work`, 100 rows with many ties, one mistake", check)
    print_time("`check_program`, with a bug", partial(check_program, predict_with_last_learner))
    for n_students in (40, 80):
        print_assignment_times(n_students)

    x, y = problems.make_waves(75, 2)
    model = AdaBoost(BestRule(problems.make_rule_pool(x)), 50)
    fit = partial(model.fit, x.tolist(), y.tolist())
    print_time("`BestRule`, 5,550 rules on 75 rows, 50 rounds", fit)
    moons = datasets.moons(5000, 0.3)
    model = AdaBoost(n_weak_learner=10).fit(*moons)
    print_time("`plot.boundary` to PNG, 5,000 rows", partial(render_boundary, model, *moons))
    compileall.compile_dir(Path(adaboost.__file__).parent, quiet=1)  # as pip does
    code = "from time import process_time as t; s = t(); import adaboost; print(t() - s)"
    command = [sys.executable, "-c", code]
    seconds = median(float(subprocess.check_output(command)) for _ in range(N_TURNS))
    print_row("`import adaboost`", format_milliseconds(seconds))


def read_resident_megabytes(field):
    """Return Linux's current (VmRSS) or peak (VmHWM) resident memory of this process."""
    status = Path("/proc/self/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


def measure_fit_cost(n_rows, n_features, n_rounds, n_classes):
    """Return the seconds and the added peak megabytes of one fit. It needs a new process."""
    x, y = problems.make_waves(n_rows, n_features, n_classes)
    data = x.tolist(), y.tolist()
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    initial_megabytes = read_resident_megabytes("VmRSS")
    start = process_time()
    AdaBoost(n_weak_learner=n_rounds).fit(*data)
    return process_time() - start, read_resident_megabytes("VmHWM") - initial_megabytes


def benchmark_memory():
    print_header("Stumps (rows x features, rounds)", "ms", "Added peak MB")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for size in [
            (10_000, 10, 200, 2),
            (100_000, 10, 200, 2),
            (10_000, 100, 200, 2),
            (10_000, 10, 2000, 2),
            (10_000, 10, 200, 1000),
        ]:
            seconds, megabytes = pool.apply(measure_fit_cost, size)
            title = "{3:,} classes: {0:,} x {1}, {2:,}".format(*size)
            print_row(title, format_milliseconds(seconds), f"{megabytes:.0f}")


SECTIONS = {
    "stumps": benchmark_stumps,
    "trees": benchmark_trees,
    "uses": benchmark_uses,
    "coursework": benchmark_coursework,
    "memory": benchmark_memory,
}

if __name__ == "__main__":
    plt.switch_backend("Agg")
    for section_name in sys.argv[1:] or SECTIONS:
        SECTIONS[section_name]()
