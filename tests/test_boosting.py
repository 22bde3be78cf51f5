"""boosting.py is the complete algorithm, and the models run it."""

import shutil
import subprocess
import sys
from math import log
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from oracle import filter_boostable_problems, iter_exact_rounds
from pytest import approx

from adaboost import AdaBoost, DecisionTree, RealAdaBoost, boosting
from adaboost.datasets import (
    hastie_10_2,
    li_hang_example,
    li_hang_exercise,
    play_tennis,
    watermelon,
)


def test_boosting_module_runs_alone_in_empty_directory(tmp_path):
    shutil.copy(boosting.__file__, tmp_path)
    command = [sys.executable, "-S", "-m", "doctest", "-v", "boosting.py"]
    assert "Test passed" in subprocess.check_output(command, cwd=tmp_path, text=True)


@given(filter_boostable_problems())
def test_boost_matches_exact_arithmetic(problem):
    steps = [s for s in boosting.boost(*problem, boosting.Stump, 5) if s.stop != "chance"]
    for step, (stump, error, _) in zip(steps, iter_exact_rounds(*problem, 5), strict=True):
        learner = step.learner
        assert (learner.feature, learner.threshold, learner.left, learner.right) == stump
        assert step.error == approx(float(error))


def test_boost_keeps_weights_normalized_after_negative_alphas():
    class Inverted(boosting.Stump):
        def predict(self, x):
            return -super().predict(x)

    steps = list(boosting.boost(*li_hang_example(), Inverted, 60))
    assert len(steps) == 60 and all(step.alpha < 0 for step in steps)
    assert [sum(step.next_weights) for step in steps] == approx([1] * 60, abs=1e-14)


def test_boost_continues_when_error_is_near_one_and_one_row_is_correct():
    class AlwaysNegative(boosting.Stump):
        def fit(self, dataset, weights, labels):
            self.left = self.right = -1

    dataset = [[x] for x in range(200)]
    [step] = boosting.boost(dataset, [-1] + [+1] * 199, AlwaysNegative, 1)
    assert step.stop is None
    assert step.alpha == approx(log(1 / 199) / 2)


def test_default_fit_calls_functions_of_boosting_module():
    with (
        patch("adaboost.models.adaboost.boost", wraps=boosting.boost) as loop,
        patch("adaboost.learners.search.all_stumps", wraps=boosting.all_stumps) as list_stumps,
        patch("adaboost.learners.search.best_stump", wraps=boosting.best_stump) as select_stump,
        patch("adaboost._ensemble.fitted.vote", wraps=boosting.vote) as vote,
    ):
        assert AdaBoost(n_weak_learner=3).fit(*li_hang_example()).predict([4]) == -1
    assert (loop.call_count, select_stump.call_count, vote.call_count) == (1, 3, 1)
    assert list_stumps.call_count == 1  # The stumps are the same in every round.
    assert (
        len(select_stump.call_args.args[0]) == 20
    )  # nine thresholds both ways, and two constants


def trace_source_files(function):
    """Return the package's files whose code runs during `function()`."""
    called = set()
    package = Path(boosting.__file__).parent
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
    try:
        function()
    finally:
        sys.setprofile(None)
    return {Path(f).relative_to(package) for f in called if Path(f).is_relative_to(package)}


@pytest.mark.parametrize("model", [AdaBoost(), AdaBoost(DecisionTree(2)), RealAdaBoost()])
@pytest.mark.parametrize(
    "load_dataset", [li_hang_example, li_hang_exercise, watermelon, play_tennis]
)
def test_small_table_never_enters_fast_package(load_dataset, model):
    def trace_packages(dataset, labels):
        def use_model():
            model.fit(dataset, labels).explain()
            model.predict(dataset)
            model.error_curve(dataset, labels)

        return {path.parts[0] for path in trace_source_files(use_model)}

    assert "fast" not in trace_packages(*load_dataset()) and "fast" in trace_packages(
        *hastie_10_2(50)
    )


@pytest.mark.parametrize("n", [10, 300])
def test_loop_learner_uses_its_arguments_in_any_call_order(n):
    with patch("adaboost.models.adaboost.boost", wraps=boosting.boost) as loop:
        AdaBoost().fit(*hastie_10_2(n))
    dataset, labels, create_learner, *_ = loop.call_args.args
    for rows, row_labels in [(dataset, labels), li_hang_example(), (dataset, labels[::-1])]:
        weights = boosting.normalize_weights(range(1, len(rows) + 1))
        learner = create_learner()
        reference = boosting.Stump()
        learner.fit(rows, weights, row_labels)
        reference.fit([x[:] for x in rows], weights, row_labels)
        for x in [rows[0]] * 3 + rows[::-1]:
            assert learner.predict(x) == reference.predict(x)
        assert learner.predict_rows(rows[::-1]) == boosting.predict_rows(reference, rows[::-1])
