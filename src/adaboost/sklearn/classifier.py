"""A replacement for scikit-learn's `AdaBoostClassifier`."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import prod
from numbers import Integral, Real
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from scipy.special import log_softmax, softmax
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import BaseEnsemble
from sklearn.metrics import accuracy_score
from sklearn.utils import check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .._ensemble.fitted import FittedEnsemble
from .._table import Table, TableSchema
from .._validation.categories import find_categorical_columns
from .._validation.labels import mark_as_categories, sort_classes
from .._validation.tables import validate_table
from .._validation.text import is_category_text
from .._validation.values import Dataset, validate_count, validate_weights
from ..learners.base import Learner
from ..learners.stumps import DecisionStump
from ..models.adaboost import AdaBoost
from .learners import ArrayTable, to_sklearn_estimator, to_weak_learner

FloatArray = NDArray[np.float64]

MAX_DENSE_CELLS = 20_000_000  # the size limit for converting a sparse matrix to a dense array


class AdaBoostClassifier(ClassifierMixin, BaseEnsemble):  # type: ignore[misc]
    """`AdaBoost` with the parameters, attributes and methods of scikit-learn's class.

    The values follow the textbook: `estimator_weights_` includes the factor 1/2, and
    `decision_function` is f(x), not normalised. In every method, `X` is a table of rows, `y`
    has a label for each row, and `sample_weight` has a weight for each row.

    >>> from adaboost.datasets import li_hang_example
    >>> classifier = AdaBoostClassifier(n_estimators=3).fit(*li_hang_example())
    >>> classifier.predict([[1.5], [4]]), classifier.estimator_weights_.round(4)
    (array([ 1, -1]), array([0.4236, 0.6496, 0.752 ]))
    >>> len(classifier), classifier[0]
    (3, +1 if x <= 2.5 else -1)

    Args:
        estimator: One of this package's learners, your own, or a scikit-learn classifier,
            inside `Resampled` if it takes no `sample_weight`. None means `DecisionStump`.
        n_estimators: The number of boosting rounds.
        learning_rate: The factor that multiplies every alpha.
        random_state: The source of each round's seed. With None, the estimator's own seed
            is the source, if it has one.

    Attributes:
        model_ (AdaBoost): The fitted model, for `explain()` and the plots. It is None if
            there was only one class.
        classes_ (ndarray): The class labels, in ascending order.
        n_classes_ (int): The number of classes.
        estimator_ (object): The unfitted learner that each round copies.
        estimators_ (list): Each round's fitted learner, which predicts labels from `classes_`.
        estimator_weights_ (ndarray): Each round's alpha.
        estimator_errors_ (ndarray): Each round's weighted error.
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        super().__init__(estimator, n_estimators=n_estimators)
        self.learning_rate = learning_rate
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to `X` and `y`, and return `self`. If the fit fails, `self` is unchanged.

        >>> AdaBoostClassifier().fit([[0], [1]], ["b", "a"]).classes_.tolist()
        ['a', 'b']
        """
        if isinstance(self.estimator, Integral):
            raise TypeError(
                f"estimator is {self.estimator}, which is not a learner; to set the number of "
                f"rounds, pass n_estimators={self.estimator}"
            )
        updated = copy(self)
        rows, labels = validate_data(updated, X, y, accept_sparse="csr", dtype=choose_dtype(X))
        table = updated._build_table(X, rows)
        updated._schema = table.schema
        check_classification_targets(labels)
        check_random_state(self.random_state)
        n_rounds = validate_count(self.n_estimators, "n_estimators")
        weights = to_weight_array(sample_weight, len(table))
        is_weighted = np.array(validate_weights(weights, len(table), "sample_weight")) > 0

        # `classes_` lists every class, but `model_` has only those with nonzero weight.
        updated.classes_ = np.unique(labels)
        updated.n_classes_ = len(updated.classes_)
        model_classes = np.array(sort_classes(labels[is_weighted].tolist()), dtype=labels.dtype)
        updated._model_class_indices = np.searchsorted(updated.classes_, model_classes)

        updated.estimator_ = DecisionStump() if self.estimator is None else self.estimator
        weak_learner = to_weak_learner(updated.estimator_, model_classes, self.random_state)
        model = AdaBoost(weak_learner, n_rounds, self.learning_rate)
        if len(model_classes) == 1:  # There is nothing to boost.
            updated.model_ = None
            updated.estimators_ = [DummyClassifier().fit(rows, labels, is_weighted)]
            updated.estimator_weights_ = np.ones(1)
            updated.estimator_errors_ = np.zeros(1)
        else:
            # As in scikit-learn, any two different strings are different classes.
            model_labels = mark_as_categories(labels.tolist())
            updated.model_ = model.fit(cast(Dataset, table), model_labels, weights)
            ensemble = model._fitted
            updated.estimators_ = [
                to_sklearn_estimator(learner, model_classes, ensemble.schema)
                for learner in ensemble.learners
            ]
            updated.estimator_weights_ = np.array(ensemble.alphas)
            updated.estimator_errors_ = np.array([round_.error for round_ in ensemble.rounds])
        self.__dict__ = updated.__dict__
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def feature_importances_(self) -> FloatArray:
        """Each feature's fraction of the vote. Defined only if the learners have importances.

        >>> AdaBoostClassifier().fit([[5, 0], [5, 1]], [7, 9]).feature_importances_
        array([0., 1.])
        """
        check_is_fitted(self)
        if self.model_ is None:
            return np.zeros(self.n_features_in_)
        learners = self.model_._fitted.learners
        if all(learner._get_feature_importances() is None for learner in learners):
            raise AttributeError(
                f"estimator {type(self.estimator_).__name__} has no feature_importances_, so "
                "the ensemble has none; use sklearn.inspection.permutation_importance"
            )
        return np.array(self.model_.feature_importances_)

    def decision_function(self, X: ArrayLike) -> FloatArray:
        """Return f(x) for each row of `X`, or its vote totals with more than two classes.

        >>> AdaBoostClassifier().fit([[0], [1]], [7, 9]).decision_function([[0], [1]])
        array([-1.,  1.])
        """
        return self._to_decision_values(self._compute_votes(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Predict a label for each row of `X`.

        As in scikit-learn, a tied vote gives the first class.

        >>> AdaBoostClassifier().fit([[0], [1]], [7, 9]).predict([[0.2], [0.8]])
        array([7, 9])
        """
        ensemble = self._get_multiclass_ensemble()
        if ensemble is None:
            return self._select_classes(self._compute_votes(X))
        return self._decode_codes(ensemble.predict_table_codes(self._validate_predict_input(X)))

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Return the class probabilities of each row of `X`, in the order of `classes_`.

        >>> AdaBoostClassifier().fit([[0], [1]], [7, 9]).predict_proba([[0]]).round(2)
        array([[0.88, 0.12]])
        """
        return np.asarray(softmax(2 * self._compute_votes(X), axis=1))

    def predict_log_proba(self, X: ArrayLike) -> FloatArray:
        """Return the log of `predict_proba`, which is finite where a probability underflows.

        >>> AdaBoostClassifier().fit([[0], [1]], [7, 9]).predict_log_proba([[0]]).round(2)
        array([[-0.13, -2.13]])
        """
        return np.asarray(log_softmax(2 * self._compute_votes(X), axis=1))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[FloatArray]:
        """Yield `decision_function` after each round.

        >>> list(AdaBoostClassifier().fit([[0], [1]], [7, 9]).staged_decision_function([[0]]))
        [array([-1.])]
        """
        return map(self._to_decision_values, self._iter_staged_votes(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """Yield `predict` after each round.

        >>> list(AdaBoostClassifier().fit([[0], [1]], [7, 9]).staged_predict([[0]]))
        [array([7])]
        """
        ensemble = self._get_multiclass_ensemble()
        if ensemble is None:
            return map(self._select_classes, self._iter_staged_votes(X))
        stages = ensemble.predict_staged_codes(self._validate_predict_input(X))
        return map(self._decode_codes, stages)

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[FloatArray]:
        """Yield `predict_proba` after each round.

        >>> classifier = AdaBoostClassifier().fit([[0], [1]], [7, 9])
        >>> [p.round(2) for p in classifier.staged_predict_proba([[0]])]
        [array([[0.88, 0.12]])]
        """
        return (softmax(2 * votes, axis=1) for votes in self._iter_staged_votes(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """Yield the accuracy after each round.

        >>> list(AdaBoostClassifier().fit([[0], [1]], [7, 9]).staged_score([[0]], [7]))
        [1.0]
        """
        staged_predictions = self.staged_predict(X)
        return (
            accuracy_score(y, predictions, sample_weight=sample_weight)
            for predictions in staged_predictions
        )

    def _get_multiclass_ensemble(self) -> FittedEnsemble | None:
        """Return the fitted ensemble if it has more than two classes, or else None.

        Such an ensemble breaks ties as scikit-learn does, and predicts without a vote matrix.
        """
        check_is_fitted(self)
        model: AdaBoost | None = self.model_
        if model is None or len(model.classes_) == 2:
            return None
        return model._fitted

    def _decode_codes(self, codes: Sequence[int]) -> NDArray[Any]:
        """Return the label for each of the multiclass ensemble's `codes`."""
        return np.asarray(self.classes_[self._model_class_indices[codes]])

    def _compute_votes(self, X: ArrayLike) -> FloatArray:
        """Return the vote matrix of `X`, with one column for each class."""
        table = self._validate_predict_input(X)
        if self.model_ is None:
            return self._to_vote_matrix([[0]] * len(table))
        return self._to_vote_matrix(self.model_._fitted.compute_scores(table))

    def _iter_staged_votes(self, X: ArrayLike) -> Iterator[FloatArray]:
        """Return an iterator of each round's vote matrix. `X` is validated eagerly."""
        table = self._validate_predict_input(X)
        if self.model_ is None:
            return iter([self._compute_votes(X)])
        return map(self._to_vote_matrix, self.model_._fitted.iter_staged_scores(table))

    def _to_vote_matrix(self, scores: list[Any]) -> FloatArray:
        """Return `scores` with one column per class, and -inf for a class of zero weight."""
        totals = np.array(scores)
        if totals.ndim == 1:  # Two classes have one score, f, which becomes -f/2 and +f/2.
            totals = np.outer(totals, [-0.5, 0.5])
        votes = np.full((len(scores), self.n_classes_), -np.inf)
        votes[:, self._model_class_indices] = totals
        return votes

    def _select_classes(self, votes: FloatArray) -> NDArray[Any]:
        """Return the class with the maximum of `votes` in each row."""
        return np.asarray(self.classes_[votes.argmax(axis=1)])

    def _to_decision_values(self, votes: FloatArray) -> FloatArray:
        """Return `votes` as scikit-learn's scorers require: finite, and 1D for two classes."""
        min_votes = votes[:, self._model_class_indices].min(axis=1, keepdims=True)
        votes = votes.clip(min=min_votes - 1)
        if self.n_classes_ == 2:
            return np.diff(votes).ravel()
        return votes

    def _validate_predict_input(self, X: ArrayLike) -> Table:
        """Validate `X` for prediction, and return a table that shares no memory with it."""
        check_is_fitted(self)
        dtype = object if self._schema.categories else choose_dtype(X)
        rows = validate_data(self, X, reset=False, accept_sparse="csr", dtype=dtype, copy=True)
        learners = self.model_._fitted.learners if self.model_ else []
        return self._build_table(X, rows, self._schema, learners)

    def _build_table(
        self,
        X: Any,
        rows: Any,
        fitted_schema: TableSchema | None = None,
        learners: Sequence[Learner] = (),
    ) -> Table:
        """Return the `Table` for `X`, given `rows`, the array that scikit-learn validated."""
        names = tuple(getattr(self, "feature_names_in_", ())) or None
        if issparse(rows):
            rows = to_dense_array(rows)
        check_no_dates(rows)  # A list or a polars frame gets its NumPy dtype only here.
        if rows.dtype == np.longdouble:  # `tolist` does not convert these to Python floats.
            rows = rows.astype(float)
        if rows.dtype != object:
            return ArrayTable(rows, TableSchema(rows.shape[1], names, names))
        is_frame = hasattr(X, "columns")  # Only the frame has the categorical dtypes.
        return validate_table(X if is_frame else rows, fitted_schema, names, learners=learners)


def check_no_dates(X: Any) -> None:
    """Raise TypeError if the array or pandas frame `X` has a column of dates or durations."""
    dtypes = getattr(X, "dtypes", ()) if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    for j, dtype in enumerate(dtypes):
        if getattr(dtype, "kind", None) in ("M", "m"):
            raise TypeError(
                f"column {j} of X has the dtype {dtype}, which is not numeric; convert the "
                "dates or durations to numbers, such as a count of days"
            )


def to_dense_array(matrix: Any) -> Any:
    """Return the sparse `matrix` as a dense array. Raise ValueError if it is too large."""
    if prod(matrix.shape) > MAX_DENSE_CELLS:
        raise ValueError(
            f"X is a sparse matrix of shape {matrix.shape}, but at most "
            f"{MAX_DENSE_CELLS:,} cells can be made dense; use fewer features, or "
            "scikit-learn's own class"
        )
    return matrix.toarray()


def to_weight_array(sample_weight: Any, n_rows: int) -> Any:
    """Return `sample_weight` as a 1D array, or None. As in scikit-learn, it may be a scalar."""
    if sample_weight is None:
        return None
    if isinstance(sample_weight, Real):
        return np.full(n_rows, sample_weight)
    return column_or_1d(sample_weight)


def choose_dtype(X: Any) -> Any:
    """Return the dtype for `validate_data`: object if `X` has categories, to preserve them.

    Raise TypeError if `X` has dates, for which scikit-learn's own error names no column.
    """
    check_no_dates(X)
    return object if find_categorical_columns(X) or has_text_categories(X) else "numeric"


def has_text_categories(X: Any) -> bool:
    """Return whether `X` has non-numeric text. If row 0 has no string, return False."""
    if not (isinstance(X, list | tuple | np.ndarray) or hasattr(X, "columns")):
        return False
    first_row = np.asarray(X[:1], dtype=object)
    if not any(isinstance(cell, str) for cell in first_row.flat):
        return False
    return any(map(is_category_text, np.asarray(X, dtype=object).flat))
