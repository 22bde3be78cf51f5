"""Validation of user-defined weak learners and rule pools."""

import re
from collections.abc import Mapping
from inspect import signature
from numbers import Integral
from reprlib import repr as brief
from typing import Any

from ..boosting import BaseWeakLearner
from .labels import ARGUMENT_ORDER_HINT
from .values import to_python_scalar

LEARNER_METHOD_PARAMETERS = {"fit": ("dataset", "weights", "labels"), "predict": ("x",)}
LABELS_NAME_PATTERN = re.compile(
    r"(.*_)?(ys?|labels?|targets?|classes)(_?(train|true))?", re.IGNORECASE
)
WEIGHTS_NAME_PATTERN = re.compile(r"w|.*weights?", re.IGNORECASE)


class IdenticalRowsError(ValueError):
    """The error for a stump with `constant=False` on rows that no split separates."""

    def __str__(self) -> str:
        return (
            "every row of dataset is alike, so only a constant stump is possible; "
            "give a feature that varies, or leave out constant=False"
        )


def accepts_arguments(function: Any, n_arguments: int) -> bool:
    """Return whether `function` can be called with `n_arguments` positional arguments."""
    try:
        signature(function).bind(*[None] * n_arguments)
    except TypeError:
        return False
    return True


def check_needs_no_arguments(factory: Any) -> None:
    """Raise TypeError if `factory`, a learner class or function, has required arguments."""
    if not accepts_arguments(factory, 0):
        raise TypeError(
            f"weak_learner {getattr(factory, '__name__', factory)} needs arguments; "
            "pass a configured instance of it"
        ) from None


def check_methods(learner: Any, location: str) -> None:
    """Raise TypeError unless `learner` has the protocol's `fit` and `predict` signatures."""
    type_name = type(learner).__name__
    if isinstance(learner, Integral):
        raise TypeError(
            f"weak_learner is {learner}, which is not a learner; to set the number of rounds, "
            f"pass n_weak_learner={learner}"
        )
    if hasattr(learner, "__sklearn_tags__"):
        raise TypeError(
            f"weak_learner {type_name} is a scikit-learn estimator, whose fit takes other "
            "arguments; pass it to adaboost.sklearn.AdaBoostClassifier(estimator=...)"
        )
    for method_name, parameters in LEARNER_METHOD_PARAMETERS.items():
        method = getattr(learner, method_name, None)
        is_inherited = getattr(method, "__func__", None) is getattr(
            BaseWeakLearner, method_name
        )
        if is_inherited or not accepts_arguments(method, len(parameters)):
            raise TypeError(
                f"{location} has no method {method_name}({', '.join(parameters)}); "
                "define it as BaseWeakLearner describes"
            )
    # The list is padded because fit(*args) has only one parameter name.
    names = [*signature(learner.fit).parameters, "", ""]
    if LABELS_NAME_PATTERN.fullmatch(names[1]) or WEIGHTS_NAME_PATTERN.fullmatch(names[2]):
        raise TypeError(
            f"weak_learner {type_name} has fit({', '.join(names[:3])}), so it would take the "
            f"weights for labels; {ARGUMENT_ORDER_HINT}"
        )


def validate_predictions(
    predictions: list[Any], n_rows: int, classes: list[int], location: str
) -> list[int]:
    """Return a user-defined learner's `predictions`, which must be `n_rows` of `classes`."""
    if len(predictions) != n_rows:
        raise ValueError(
            f"{location} returned {len(predictions)} predictions for {n_rows} rows; its "
            "predict_rows must return one label for each row"
        )
    class_by_value = dict(zip(classes, classes))  # The lookup converts 1.0 to the class 1.
    try:
        return [class_by_value[prediction] for prediction in predictions]
    except (KeyError, TypeError):
        i = next(
            i
            for i, prediction in enumerate(predictions)
            if prediction.__hash__ is None or prediction not in class_by_value
        )
        expected = "-1 or +1" if classes == [-1, 1] else f"one of {brief(classes)}"
        raise ValueError(
            f"{location} predicted {brief(predictions[i])} for dataset[{i}]; its predict must "
            f"return {expected}, like the labels that its fit is given"
        ) from None


def check_rules(rules: Any) -> None:
    """Raise TypeError unless `rules` is a non-empty mapping from names to functions."""
    if not (isinstance(rules, Mapping) and rules and all(map(callable, rules.values()))):
        raise TypeError(
            f"rules is {brief(rules)}; it must map each name to a function, "
            'such as {"x < 2": lambda x: x[0] < 2}'
        )


def validate_rule_prediction(prediction: Any, rule_name: str, row_index: int) -> int:
    """Return the `prediction` of rule `rule_name` for row `row_index`, as -1 or +1."""
    if not isinstance(prediction, bool):  # A bool is the common case, and conversion is slow.
        prediction = to_python_scalar(prediction)
    if isinstance(prediction, bool):
        return +1 if prediction else -1
    if prediction not in (-1, +1):
        raise ValueError(
            f"rule {rule_name!r} returned {brief(prediction)} for dataset[{row_index}]; "
            "a rule must return -1, +1, True or False"
        )
    return int(prediction)


def check_binary_labels(
    learner: object, classes: list[Any], label_names: Mapping[Any, str]
) -> None:
    """Raise ValueError if `classes` has a label other than -1 and +1, which `learner` needs."""
    if not set(classes) <= {-1, 1}:
        raise ValueError(
            f"{type(learner).__name__} needs two classes, -1 and +1, but labels has "
            f"{[label_names.get(y, y) for y in classes]}; use DecisionStump, which takes any "
            "classes"
        )


def check_prediction_unchanged(
    learner_name: str, original: object, current: object, m: int
) -> None:
    """Raise ValueError if round 1's `original` prediction is not `current` after round `m`."""
    if current != original:
        raise ValueError(
            f"after round {m}, round 1's {learner_name} gives a different prediction; either "
            "the learners share an object (a default argument or a class attribute), which fit "
            "should create on each call, or its predict is random, which it must not be"
        )


def make_reused_learner_error(learner_name: str, m: int) -> ValueError:
    """Return the error for a factory that returns an earlier learner in round `m`.

    Fitting that learner again would overwrite its earlier fit.
    """
    return ValueError(
        f"weak_learner returned the same {learner_name} again in round {m}; "
        "make it return a new learner on each call"
    )
