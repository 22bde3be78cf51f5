"""BestRule, which selects from a pool of rules."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from adaboost import AdaBoost, BestRule
from adaboost.datasets import toy_example

X, Y = toy_example()
WEIGHTS = [1, 2, 3, 1, 2, 3, 1, 2, 3, 1]


def is_left(x):
    return x[0] < 3


def test_best_rule_reproduces_exam_solution(textbook):
    exam = textbook["exam_rules"]
    pool = {
        name: lambda x, name=name: (x[0] < int(name[-1])) == ("<" in name)
        for name in exam["rules_answering_plus_1_when"]
    }
    model = AdaBoost(BestRule(pool), 3).fit(exam["dataset"], exam["labels"])
    assert [str(round_.learner) for round_ in model.rounds_] == exam["chosen"]
    assert [round_.error for round_ in model.rounds_] == approx(
        [Fraction(error) for error in exam["errors"]]
    )


def test_best_rule_chooses_first_tied_rule_and_reports_tie():
    pool = {"second": lambda x: np.bool_(is_left(x)), "first": is_left}
    assert "G1(x) = second\ntied with: first" in AdaBoost(BestRule(pool)).fit(X, Y).explain()


@pytest.mark.parametrize("difference, name", [(1e-13, "first"), (1e-11, "second")])
def test_best_rule_ties_only_within_tolerance(difference, name):
    pool = {"first": lambda x: x[0] != 0, "second": lambda x: x[0] != 1}
    learner = BestRule(pool).fit([[0], [1], [2]], [1 + difference, 1, 5], [1, 1, 1])
    assert learner.name_ == name
    assert learner.ties_ == (["second"] if name == "first" else [])


def test_best_rule_uses_pool_changed_between_fits():
    pool = {"rule": is_left}
    model = AdaBoost(BestRule(pool), 1)
    error = model.fit(X, Y).rounds_[0].error
    pool["rule"] = lambda x: not is_left(x)
    assert model.fit(X, Y).rounds_[0].error == approx(1 - error)
    pool["exact"] = lambda x: Y[X.index(x)]
    assert str(model.fit(X, Y).rounds_[0].learner) == "exact"
    pool["exact"] = None
    with pytest.raises(TypeError, match="map each name to a function"):
        model.fit(X, Y)


def test_best_rule_applies_each_rule_once_when_pool_changes_between_rounds():
    calls = []

    def spy_rule(x):
        calls.append(x)
        return is_left(x)

    first_pool = {"left": is_left, "spy": spy_rule}
    second_pool = {"spy": spy_rule, "positive": lambda x: True}
    pools = iter([first_pool, second_pool])
    model = AdaBoost(lambda: BestRule(next(pools)), 2).fit(X, Y)
    assert [str(round_.learner) for round_ in model.rounds_] == ["left", "positive"]
    assert calls == X


def test_best_rule_rejects_invalid_rules():
    for rules in ({}, [is_left], {"x": 1}):
        with pytest.raises(TypeError, match="map each name to a function"):
            BestRule(rules)
    with pytest.raises(ValueError, match=r"rule 'zero' returned 0 for dataset\[0\]"):
        BestRule({"zero": lambda x: 0}).fit(X, WEIGHTS, Y)
