"""Adapters between scikit-learn classifiers and weak learners, in both directions."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.dummy import DummyClassifier
from sklearn.utils import ClassifierTags, Tags, TargetTags, check_random_state
from sklearn.utils.validation import has_fit_parameter

from .._rendering.blocks import format_learner
from .._rendering.predictors import format_tree
from .._splits import LeafNode, Split, SplitNode, Tree
from .._table import Table, TableSchema
from .._validation.labels import get_class_codes
from .._validation.tables import validate_table
from ..boosting import Row
from ..learners.base import Learner
from ..learners.factory import clone_learner
from ..learners.randomized import Resampled
from ..learners.training import TrainingSet

MAX_PRINTED_SKLEARN_NODES = 63  # A larger tree prints as its repr, without its splits.
MAX_SKLEARN_SEED = np.iinfo(np.int32).max


class ArrayTable(Table):
    """A numeric array that scikit-learn has validated. It is converted to lists lazily."""

    def __init__(self, array: NDArray[Any], schema: TableSchema) -> None:
        self.array = array
        self.schema = schema

    @cached_property
    def rows(self) -> list[Row]:  # type: ignore[override]
        return list(self.array.tolist())

    def __len__(self) -> int:
        return len(self.array)

    def get_column(self, feature: int) -> list[Any]:
        return list(self.array[:, feature].tolist())

    def take(self, indices: Iterable[int]) -> Table:
        return ArrayTable(self.array[list(indices)], self.schema)


def to_array(table: Table) -> NDArray[Any]:
    """Return the rows of `table` as a new array, which an estimator may modify."""
    if isinstance(table, ArrayTable):
        return table.array.copy()
    return np.array(table.rows, dtype=object if table.schema.categories else float)


def decode_labels(codes: Sequence[int], classes: NDArray[Any]) -> NDArray[Any]:
    """Return the label in `classes` for each of the class `codes`."""
    class_indices = np.searchsorted(get_class_codes(len(classes)), codes)
    return classes[class_indices]


def to_weak_learner(estimator: Any, classes: NDArray[Any], random_state: Any) -> Any:
    """Return `estimator` as a `weak_learner` for `AdaBoost`, seeded from `random_state`."""
    if isinstance(estimator, BaseEstimator):
        if is_classifier(estimator) and not has_fit_parameter(estimator, "sample_weight"):
            name = type(estimator).__name__
            raise ValueError(
                f"estimator {name} takes no sample_weight; boost it by resampling, with "
                f"estimator=adaboost.Resampled({name}())"
            )
        return wrap_classifier(estimator, classes, random_state)
    if isinstance(estimator, Resampled) and isinstance(estimator.learner, BaseEstimator):
        estimator = copy(estimator)
        estimator.learner = wrap_classifier(estimator.learner, classes, random_state)
    if random_state is not None and hasattr(estimator, "seed"):
        seed = check_random_state(random_state).randint(MAX_SKLEARN_SEED)
        return clone_learner(estimator, 1, draw=seed)._unwrap()
    return estimator


def wrap_classifier(
    estimator: Any, classes: NDArray[Any], random_state: Any
) -> "SklearnLearner":
    """Wrap the scikit-learn classifier `estimator`, with an RNG for each round's seeds."""
    if not is_classifier(estimator):
        raise ValueError(
            f"estimator {type(estimator).__name__} is not a classifier; choose one that is, "
            "such as DecisionTreeClassifier"
        )
    params = estimator.get_params()
    seed_parameters = [
        name for name in sorted(params) if name.split("__")[-1] == "random_state"
    ]
    estimator_seeds = [params[name] for name in seed_parameters if params[name] is not None]
    if random_state is None and estimator_seeds:
        # The estimator's seed makes the fit reproducible.
        random_state = copy(estimator_seeds[0])
    return SklearnLearner(estimator, classes, seed_parameters, check_random_state(random_state))


@dataclass(repr=False, eq=False)
class SklearnLearner(Learner):
    """A scikit-learn classifier as a weak learner. It is fitted to the original labels."""

    estimator: Any
    classes: NDArray[Any]
    seed_parameters: list[str]  # the names of the estimator's `random_state` parameters
    rng: Any  # shared by every round's copy, and drawn from in scikit-learn's order

    def _fit_training_set(self, training_set: TrainingSet, weights: list[float]) -> None:
        self._fit_estimator(training_set, sample_weight=np.array(weights))

    def _fit_drawn_rows(self, training_set: TrainingSet, indices: list[int]) -> None:
        self._fit_estimator(training_set.take(indices))
        self._schema = training_set.table.schema
        self._label_names = training_set.label_names

    def _fit_estimator(self, training_set: TrainingSet, **fit_params: Any) -> None:
        """Fit a clone of the estimator to `training_set`, with new seeds."""
        estimator = clone(self.estimator)
        estimator.set_params(
            **{name: self.rng.randint(MAX_SKLEARN_SEED) for name in self.seed_parameters}
        )
        if len(training_set.classes) == 1:  # Many classifiers reject a sample of one class.
            estimator = DummyClassifier()
        labels = decode_labels(training_set.labels, self.classes)
        self.estimator_ = estimator.fit(to_array(training_set.table), labels, **fit_params)

    def _predict_table(self, table: Table) -> Sequence[int]:
        # The classes "-" and "+" are not in sorted order.
        sort_order = np.argsort(self.classes)
        predictions = self.estimator_.predict(to_array(table))
        class_indices = sort_order[
            np.searchsorted(self.classes, predictions, sorter=sort_order)
        ]
        codes = np.array(get_class_codes(len(self.classes)))
        return list(codes[class_indices].tolist())

    def _get_type_name(self) -> str:
        return type(self.estimator).__name__

    def _format_predictor(self) -> str:
        tree = getattr(self.estimator_, "tree_", None)
        if tree is None or tree.node_count > MAX_PRINTED_SKLEARN_NODES:
            return repr(self.estimator_)
        return format_tree(self._convert_tree(tree), self._schema, self._format_prediction)

    def _convert_tree(self, tree: Any) -> Tree:
        """Convert scikit-learn's `tree` to a `Tree`, in breadth-first order, for printing."""
        code_by_class = dict(zip(self.classes, get_class_codes(len(self.classes))))
        nodes: list[SplitNode | LeafNode] = []
        queue = [0]
        for i in queue:  # The loop appends to the queue.
            if tree.children_left[i] < 0:
                label = self.estimator_.classes_[tree.value[i].argmax()]
                nodes.append(LeafNode(code_by_class[label]))
            else:  # scikit-learn compares in single precision, so further digits are dropped.
                threshold = float(str(np.float32(tree.threshold[i])))
                split = Split(tree.feature[i], threshold)
                nodes.append(SplitNode.from_split(split, len(queue)))
                queue += [tree.children_left[i], tree.children_right[i]]
        return Tree(nodes)

    def _get_feature_importances(self) -> dict[int, float] | None:
        importances = getattr(self.estimator_, "feature_importances_", None)
        if importances is None:
            return None
        return dict(enumerate(map(float, importances)))


class LearnerEstimator:
    """A fitted weak learner as a scikit-learn classifier, which predicts original labels."""

    def __init__(self, learner: Learner, classes: NDArray[Any], schema: TableSchema) -> None:
        self.learner = learner
        self.classes_ = classes
        self.schema = schema

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the predicted label of each row of `X`."""
        predictions = self.learner._predict_table(validate_table(X, self.schema))
        return decode_labels(predictions, self.classes_)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the accuracy on `X` and `y`."""
        return float(np.mean(self.predict(X) == np.asarray(y)))

    def __sklearn_tags__(self) -> Any:
        """Return the estimator tags, which scikit-learn's scorers and displays require."""
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def __getattr__(self, name: str) -> Any:
        """Delegate any other public attribute, such as `threshold_`, to the learner."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.learner._unwrap(), name)

    def __repr__(self) -> str:
        return format_learner(self.learner._unwrap())


def to_sklearn_estimator(learner: Learner, classes: NDArray[Any], schema: TableSchema) -> Any:
    """Return the fitted `learner` as an element of `estimators_`."""
    base_learner = learner.learner_ if isinstance(learner, Resampled) else learner
    if isinstance(base_learner, SklearnLearner):
        return base_learner.estimator_
    return LearnerEstimator(learner, classes, schema)
