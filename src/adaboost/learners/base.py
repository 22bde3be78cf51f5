"""The base class of the built-in learners: input validation, parameters and formatting."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, Self, cast, overload

from .._splits import Tree
from .._table import Table, TableSchema
from .._validation.labels import validate_learner_input
from .._validation.learners import IdenticalRowsError
from .._validation.tables import validate_samples, validate_table
from .._validation.values import Dataset, Labels, NotFittedError, Sample, Weights
from ..boosting import Stump
from .training import TrainingSet

MAX_SAMPLING_ATTEMPTS = 100  # the limit on draws in `_fit_random_sample`


@dataclass(repr=False, eq=False)
class Learner(ABC):
    """The abstract base class of weak learners.

    `fit` and `predict` validate their input, then call `_fit_training_set` or `_predict_table`.

    The names that start with an underscore are the package's internal interface. They are
    hidden from users, but models, reports and plots use them on any learner. A user-defined
    learner gets them from the wrapper `CustomLearner`.

    A subclass must implement `_fit_training_set` and `_format_predictor`. If it fits a stump
    or a tree, it stores that in `_predictor`, so that `fast/prediction` can compute its votes.
    Otherwise it must also implement `_predict_table`. Every other method has a default.
    """

    _predictor: Stump | Tree | None = field(default=None, init=False)
    _schema: TableSchema | None = field(default=None, init=False)  # the columns at fit
    _label_names: Mapping[Any, str] | None = field(default=None, init=False)  # for printing
    _max_abs_prediction = 1.0  # its largest contribution to a vote, for an alpha of 1
    _round_number = 1  # the round that it was created for; used only in error messages

    def fit(
        self,
        dataset: Dataset,
        weights: Weights | None,
        labels: Labels,
        *,
        names: Iterable[str] | None = None,
    ) -> Self:
        """Fit the learner to the weighted rows of `dataset`, and return it.

        >>> from adaboost import DecisionStump
        >>> print(DecisionStump().fit([[0], [1], [10]], [1, 0, 1], ["no", "no", "yes"]))
        no if x <= 5 else yes

        Args:
            dataset: Rows of numeric or categorical features.
            weights: One for each row, on any scale. Rows of weight 0 are ignored. None means
                equal weights.
            labels: One for each row.
            names: The feature names, for printing the fitted learner.
        """
        if isinstance(dataset, TrainingSet) and labels == dataset.labels and weights:
            training_set = dataset  # A model has already validated all three arguments.
            weights = cast(list[float], weights)
        else:
            table, weights, labels = validate_learner_input(dataset, weights, labels, names)
            training_set = TrainingSet(table, labels)
        self._fit_training_set(training_set, weights)
        self._schema = training_set.table.schema
        self._label_names = training_set.label_names
        return self

    @overload
    def predict(self, x: Sample) -> Any: ...
    @overload
    def predict(self, x: Dataset) -> list[Any]: ...
    def predict(self, x: Sample | Dataset) -> Any:
        """Return the predicted label of sample `x`, or a list of labels if `x` is a table.

        >>> from adaboost import DecisionStump
        >>> DecisionStump().fit([[0], [1]], [1, 1], [-1, +1]).predict([[0.5], [0.6]])
        [-1, 1]

        Args:
            x: One sample, or a table of them.
        """
        self._check_fitted()
        table, is_single_sample = validate_samples(x, self._schema)
        predictions = self._predict_table(table)
        return predictions[0] if is_single_sample else list(predictions)

    def predict_rows(self, dataset: Dataset) -> Sequence[Any]:
        """Return the predicted label of each row of `dataset`. The boosting loop calls this.

        >>> from adaboost import DecisionStump
        >>> DecisionStump().fit([[0], [1]], [1, 1], [-1, +1]).predict_rows([[0.5], [0.6]])
        [-1, 1]

        Args:
            dataset: Rows with the same columns as at fit.
        """
        self._check_fitted()
        if isinstance(dataset, TrainingSet):
            return self._predict_table(dataset.table)
        return self._predict_table(validate_table(dataset, self._schema))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters by name. If `deep`, include those of a nested learner."""
        params = {f.name: getattr(self, f.name) for f in fields(self) if f.init}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                for nested_name, nested_value in value.get_params().items():
                    params[f"{name}__{nested_name}"] = nested_value
        return params

    def set_params(self, **params: Any) -> Self:
        """Set the parameters in `params`, named as in `get_params`, and return the learner."""
        for key, value in sorted(params.items()):  # a nested learner before its parameters
            valid_params = self.get_params()
            if key not in valid_params:
                raise ValueError(
                    f"{key!r} is no parameter of {type(self).__name__}; "
                    f"choose from {', '.join(valid_params)}"
                )
            name, _, nested_name = key.partition("__")
            if nested_name:
                getattr(self, name).set_params(**{nested_name: value})
            else:
                setattr(self, name, value)
        return self

    def __sklearn_clone__(self) -> Self:
        """Return a deep copy. scikit-learn's `clone` calls this."""
        return deepcopy(self)

    @abstractmethod
    def _fit_training_set(self, data: TrainingSet, weights: list[float]) -> None:
        """Fit to validated `data`. `weights` sums to 1, and rows of weight 0 are ignored."""

    def _fit_random_sample(
        self, data: TrainingSet, draw_rows: Callable[[], list[int]]
    ) -> list[int]:
        """Fit to the row indices that `draw_rows` returns, and return them.

        If the fit raises IdenticalRowsError, draw again, up to `MAX_SAMPLING_ATTEMPTS` times.
        """
        for _attempt in range(MAX_SAMPLING_ATTEMPTS):
            rows = draw_rows()
            with suppress(IdenticalRowsError):
                self._fit_drawn_rows(data, rows)
                return rows
        raise IdenticalRowsError

    def _fit_drawn_rows(self, data: TrainingSet, rows: list[int]) -> None:
        """Fit to `rows`, drawn with replacement, weighting each by its number of draws."""
        counts = Counter(rows)
        weights = [counts.get(i, 0) / len(rows) for i in range(len(data))]
        self.fit(data, weights, data.labels)

    def _predict_table(self, table: Table) -> Sequence[Any]:
        """Return the prediction for each row of a validated `table`."""
        assert self._predictor
        predict = self._predictor.predict
        return [predict(x) for x in table.rows]

    @abstractmethod
    def _format_predictor(self) -> str:
        """Return the fitted predictor as human-readable text."""

    def _format_prediction(self, label: Any) -> str:
        """Return `label` as it appears in a printed predictor."""
        names = {1: "+1"} if self._label_names is None else self._label_names
        return names.get(label) or str(label)

    def _get_feature_importances(self) -> dict[int, float] | None:
        """Return each feature's fraction of the learner's vote, or None if that is unknown."""
        return None

    def _unwrap(self) -> Any:
        """Return the user-visible learner: the wrapped learner if this is a wrapper."""
        return self

    def _get_type_name(self) -> str:
        """Return the learner's class name, for error messages."""
        return type(self._unwrap()).__name__

    def _is_fitted(self) -> bool:
        return self._predictor is not None or self._schema is not None

    def _check_fitted(self) -> None:
        if not self._is_fitted():
            raise NotFittedError(type(self).__name__)

    def __str__(self) -> str:
        return self._format_predictor() if self._is_fitted() else repr(self)

    def __repr__(self) -> str:
        if self._is_fitted():
            return f"<{type(self).__name__}: {self}>"
        defaults = {f.name: f.default for f in fields(self)}
        params = self.get_params(deep=False).items()
        arguments = ", ".join(
            f"{name}={value!r}" for name, value in params if value != defaults[name]
        )
        return f"{type(self).__name__}({arguments})"

    def __eq__(self, other: object) -> bool:
        """Compare the types and all attributes except `_round_number`."""
        if type(self) is not type(other):
            return False
        return dict(vars(self), _round_number=None) == dict(vars(other), _round_number=None)


def is_custom(learner: Any, method_names: Iterable[str] = ("fit", "predict")) -> bool:
    """Return whether `learner` does not inherit all of `method_names` from `Learner`."""
    for name in method_names:
        method = getattr(learner, name, None)
        if getattr(method, "__func__", None) is not vars(Learner)[name]:
            return True
    return False
