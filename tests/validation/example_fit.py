"""Li Hang's Example 8.1, the baseline from which the validation tests vary one input."""

from pytest import approx

from adaboost import AdaBoost
from adaboost.datasets import li_hang_example

X, Y = li_hang_example()
EXPECTED_ERRORS = approx([3 / 10, 3 / 14, 2 / 11])


def fit_model(dataset=X, labels=Y, **options):
    return AdaBoost(n_weak_learner=3).fit(dataset, labels, **options)


def get_round_errors(model):
    return [round_.error for round_ in model.rounds_]
