"""A simulated student, with a method and an error pattern. It uses its own arithmetic.

Run it to print the rates on the homework page: python tests/support/student.py
"""

from collections import Counter
from itertools import chain, product
from math import exp, floor, log, sqrt
from multiprocessing import Pool
from random import Random

from oracle import list_all_stumps

from adaboost import check_work

# Each error pattern, and text that its cause must contain.
ERROR_PATTERNS = {
    "unweighted": "without weights",
    "averaged": "divided by N",
    "right rows": "right rows were added",
    "row left out": "left out of the error",
    "base 2": "base 2",
    "base 10": "base 10",
    "upside down": "upside down",
    "not normalised": "not normalised",
    "bad Z": "Z was added up wrongly",
    "reversed": "reversed",
    "doubled": "twice as far",
    "alpha twice": "applied twice",
    "only raised": "only the wrong rows",
    "0/1 labels": "labels 0 and 1",
    "no y": "y was left out",
    "no old weight": "old weight",
    "in the loop": "inside the loop",
    "ensemble": "ensemble",
    "not the best": "not the best",
}
EXTRA_ERROR_PATTERNS = {
    "no alpha": "left out of the exponent",
    "whole sum": "whole sum",
    "old sum": "sum of the old weights",
}
# Correct methods. A student who `carries` rounds every step, and goes on from there. One
# who works by `boxes` takes the first error as k/N, and goes on from each number they write.
# One who `mixes` gives each kind of number its own decimals, from `decimal_places` up to 4.
METHODS = [
    {},
    {"half": False},
    {"constants": False},
    {"cuts": True},
    {"carries": True},
    {"carries": True, "cuts": True},
    {"carries": True, "z": "formula"},
    {"carries": True, "z": "2e"},
    {"boxes": True},
    {"boxes": True, "mixes": True},
]


def generate_problem(rng, n_classes=2, rows=(6, 14)):
    """Return a random (dataset, labels) that contains every class."""
    classes = [-1, 1] if n_classes == 2 else list(range(n_classes))
    n, n_features = rng.randint(*rows), rng.randint(1, 3)
    labels = classes + rng.choices(classes, k=n - n_classes)
    return [[rng.randint(0, 8) for _ in range(n_features)] for _ in labels], labels


def solve(dataset, labels, rng, decimal_places=None, pattern=None, n_rounds=3, **method):
    """Return errors, alphas and weights as text, with random ties. None if boosting stops."""
    kinds = ["errors", "alphas", "weights"]
    decimal_places_by_kind = dict.fromkeys(kinds, decimal_places)
    if method.get("mixes") and decimal_places:
        decimal_places_by_kind |= {
            kind: rng.randint(decimal_places, 4) for kind in rng.sample(kinds, 2)
        }

    def shorten(value, kind="weights"):
        if decimal_places is None:
            return value
        if method.get("cuts"):
            scale = 10**decimal_places
            sign = 1 if value > 0 else -1
            return sign * floor(abs(value) * scale + 1e-9) / scale
        return round(value, decimal_places_by_kind[kind])

    def format_value(value, kind="weights"):
        if decimal_places is None:
            return repr(value)
        return f"{shorten(value, kind):.{decimal_places_by_kind[kind]}f}"

    def carry_written(value, kind):
        return shorten(value, kind) if method.get("carries") or method.get("boxes") else value

    carry_intermediate = shorten if method.get("carries") else float
    n, k, has_half = len(labels), len(set(labels)), method.get("half", True)
    stumps = list_all_stumps(dataset, labels)
    stumps = [s for s in stumps if method.get("constants", True) or s.left != s.right]
    misclassified_by_stump = {s: s.find_misclassified(dataset, labels) for s in stumps}
    weights, f = [carry_intermediate(1 / n)] * n, [0.0] * n
    submission = {"errors": [], "alphas": [], "weights": []}
    for m in range(1, n_rounds + 1):
        scored = [(sum(weights[i] for i in misclassified_by_stump[s]), s) for s in stumps]
        if pattern == "not the best" and m == 2:
            min_error = min(e for e, s in scored if s.left != s.right)
            scored = [(e, s) for e, s in scored if e > min_error + 0.02 and s.left != s.right]
        min_error = min((e for e, _ in scored), default=0)
        if not 0 < min_error < 1 - 1 / k - 0.01 or min(weights) <= 0:
            return submission if m > 1 and pattern else None
        error, stump = rng.choice([(e, s) for e, s in scored if e < min_error + 1e-12])
        misclassified = stump.find_misclassified(dataset, labels)
        error = {
            "unweighted": len(misclassified) / n,
            "averaged": error / n,
            "right rows": sum(weights) - error,
            "row left out": error - weights[misclassified[-1]] * (len(misclassified) > 1),
        }.get(pattern, error)
        error = carry_written(error, "errors")
        if not 0 < error < 1:
            return None
        odds = (
            error / (1 - error) if pattern == "upside down" else (1 - error) / error * (k - 1)
        )
        base = {"base 2": 2, "base 10": 10}.get(pattern, exp(1))
        written_alpha = carry_written(log(odds, base) / (1 + has_half), "alphas")
        alpha = written_alpha if has_half else written_alpha / 2
        predictions = [stump(x) for x in dataset]
        f = [total + alpha * prediction for total, prediction in zip(f, predictions)]
        exponents = [
            {
                "reversed": -agree,
                "doubled": 2 * agree,
                "alpha twice": alpha * agree,
                "only raised": min(agree, 0),
                "0/1 labels": (y > 0) * (prediction > 0),
                "no y": prediction,
                "no alpha": agree / (alpha or 1),
                "whole sum": y * total / (alpha or 1),
                "ensemble": y * (1 if total >= -1e-9 else -1),
            }.get(pattern, agree)
            for y, prediction, total in zip(labels, predictions, f)
            for agree in [1 if y == prediction else -1]
        ]
        old_weights = [1] * n if pattern == "no old weight" else weights
        products = [
            carry_intermediate(w * exp(min(50, -alpha * exponent)))
            for w, exponent in zip(old_weights, exponents)
        ]
        z = 2 * sqrt(error * (1 - error)) if method.get("z") == "formula" else sum(products)
        z = {"not normalised": 1, "bad Z": z * rng.choice([0.9, 0.95, 1.1])}.get(
            pattern, carry_intermediate(z)
        )
        z = sum(old_weights) if pattern == "old sum" else z
        if not z:
            return None
        if pattern == "in the loop":
            for i in range(n):
                weights[i] = products[i]
                weights[i] = carry_intermediate(weights[i] / (sum(weights) or 1))
        elif method.get("z") == "2e":
            weights = [
                carry_intermediate(w / 2 / (error if i in misclassified else 1 - error))
                for i, w in enumerate(old_weights)
            ]
        else:
            weights = [carry_intermediate(p / z) for p in products]
        weights = [carry_written(w, "weights") for w in weights]
        submission["errors"].append(format_value(error, "errors"))
        submission["alphas"].append(format_value(written_alpha, "alphas"))
        submission["weights"].append(list(map(format_value, weights)))
    return submission


def generate_submissions(
    n, seed, decimal_places=None, pattern=None, n_classes=2, hide=None, is_long=False, **method
):
    """Yield `n` times (dataset, labels, submission). `pattern` must change a shown digit."""
    rng = Random(f"{seed} {decimal_places} {pattern} {method}")
    while n:
        data, tie_seed = (
            generate_problem(rng, n_classes, (15, 60) if is_long else (6, 14)),
            rng.random(),
        )
        method |= {"n_rounds": rng.randint(4, 15)} if is_long else {}
        submission = solve(*data, Random(tie_seed), decimal_places, pattern, **method)
        correct = solve(*data, Random(tie_seed), decimal_places, **method)
        for kind in hide.split() if submission and correct and hide else ():
            submission[kind] = correct[kind] = []
        if (
            submission
            and correct
            and (not pattern or has_different_numbers(submission, correct))
        ):
            n -= 1
            yield *data, submission


def has_different_numbers(submission, correct):
    def list_numbers(w):
        return [float(v) for v in chain(*w["weights"])], *(
            list(map(float, w[k])) for k in ("errors", "alphas")
        )

    pairs = chain(*map(zip, list_numbers(submission), list_numbers(correct)))
    return any(abs(a - b) > 1e-6 for a, b in pairs)


def classify_verdict(verdict):
    if verdict.ok:
        return "right"
    return "wrong" if any(answer.status == "wrong" for answer in verdict.answers) else "unsure"


def generate_correct_submissions(n, seed, decimal_places, **options):
    return chain(
        *(
            generate_submissions(n, seed, decimal_places, **options, **method)
            for method in METHODS
        )
    )


def generate_patterned_submissions(n, seed, decimal_places, patterns=ERROR_PATTERNS, **options):
    for pattern, carries in product(patterns, (False, True)):
        yield from generate_submissions(
            n, seed, decimal_places, pattern, carries=carries, **options
        )


def generate_perturbed_submissions(n, seed, decimal_places, **options):
    """Yield correct work with one error or alpha off by 2% to 5%, and by over a last digit."""
    rng = Random(seed)
    for dataset, labels, submission in generate_correct_submissions(
        n, seed, decimal_places, **options
    ):
        kind = rng.choice([kind for kind in ("errors", "alphas") if submission[kind]])
        numbers = list(submission[kind])
        m = rng.randrange(len(numbers))
        change = float(numbers[m]) * rng.choice([-1, 1]) * rng.uniform(0.02, 0.05)
        if abs(change) > 1.6 * 10.0**-decimal_places:
            numbers[m] = f"{float(numbers[m]) + change:.{decimal_places}f}"
            yield dataset, labels, submission | {kind: numbers}


def compute_outcome_rates(sheets):
    """Return the fraction of `sheets` that has each outcome."""
    counts = Counter(
        classify_verdict(check_work(dataset, y, **submission))
        for dataset, y, submission in sheets
    )
    return {name: counts[name] / counts.total() for name in ("right", "unsure", "wrong")}


def measure_rates(is_long, decimal_places, hide, seeds=range(1, 6)):
    """Return four rates: correct marked wrong, or unsure; patterned, or perturbed, passed."""
    options = {"decimal_places": decimal_places, "hide": hide, "is_long": is_long}

    def pool_seeds(kind, n, **more):
        return compute_outcome_rates(
            chain(*(kind(n, seed, **options, **more) for seed in seeds))
        )

    correct = pool_seeds(generate_correct_submissions, 10)
    patterned = pool_seeds(
        generate_patterned_submissions, 2, patterns=ERROR_PATTERNS | EXTRA_ERROR_PATTERNS
    )
    return (
        correct["wrong"],
        correct["unsure"],
        patterned["right"],
        pool_seeds(generate_perturbed_submissions, 5)["right"],
    )


HIDDEN_KINDS = {"All": None, "No weights": "weights", "Alphas only": "weights errors"}
TABLE_ROWS = [
    ("Short", decimal_places, shown)
    for decimal_places in (4, 3, 2)
    for shown in ("All", "No weights")
]
TABLE_ROWS += [("Long", 4, shown) for shown in HIDDEN_KINDS] + [("Long", 3, "All")]

if __name__ == "__main__":
    settings = [
        (size == "Long", decimal_places, HIDDEN_KINDS[shown])
        for size, decimal_places, shown in TABLE_ROWS
    ]
    with Pool() as pool:
        for line, row in zip(TABLE_ROWS, pool.starmap(measure_rates, settings, chunksize=1)):
            print("|", " | ".join([*map(str, line), *(f"{rate:.1%}" for rate in row)]), "|")
