"""Train/test splits, cross-validation and grid search, all stratified and seeded."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, fields
from itertools import product
from reprlib import repr as brief
from statistics import fmean
from typing import Any, NamedTuple, cast

from ._rendering.blocks import Grid, format_decimal
from ._table import Table
from ._validation.labels import validate_classes, validate_training_data
from ._validation.values import (
    Dataset,
    Label,
    Labels,
    create_rng,
    validate_count,
    validate_fraction,
    validate_list,
)
from .boosting import TIE_TOLERANCE, Row
from .models.adaboost import AdaBoost
from .models.bagging import Bagging
from .models.ensemble import Ensemble
from .models.real import RealAdaBoost
from .working.report import Printable, Report

Model = AdaBoost | RealAdaBoost | Bagging


class LabeledTable(NamedTuple):
    """A validated table and its labels."""

    table: Table
    labels: list[Any]

    def take(self, indices: list[int]) -> "LabeledTable":
        """Return the rows and labels at `indices`."""
        return LabeledTable(self.table.take(indices), [self.labels[i] for i in indices])

    def partition(self, test_indices: set[int]) -> tuple["LabeledTable", "LabeledTable"]:
        """Return the training set and the test set, each in the original row order."""
        train_indices = [i for i in range(len(self.table)) if i not in test_indices]
        return self.take(train_indices), self.take(sorted(test_indices))


def train_test_split(
    dataset: Dataset, labels: Labels, test_size: float = 0.25, seed: int = 0
) -> tuple[list[Row], list[Row], list[Label], list[Label]]:
    """Split `dataset` and `labels`, holding out the fraction `test_size` of each class.

    Return (train rows, test rows, train labels, test labels), as scikit-learn does. Every
    class keeps at least one training row. Rows from a frame keep their column names.

    >>> dataset, labels = [[x] for x in range(12)], list("aaaaaaaabbbb")
    >>> x_train, x_test, y_train, y_test = train_test_split(dataset, labels)
    >>> len(x_train), y_test
    (9, ['a', 'a', 'b'])

    Args:
        dataset: The rows to split.
        labels: The label of each row.
        test_size: The fraction of each class to hold out for testing, between 0 and 1.
        seed: The seed of the shuffle.
    """
    full_set = validate_labeled_table(dataset, labels)
    fraction = validate_fraction(test_size, "test_size")
    test_indices: set[int] = set()
    n_processed = 0
    for indices in shuffle_by_class(full_set.labels, seed).values():
        class_size = len(indices)
        if class_size > 1:  # Rounding the cumulative count preserves the overall fraction.
            n_test_before = round(fraction * n_processed)
            n_processed += class_size
            n_test = round(fraction * n_processed) - n_test_before
            test_indices.update(indices[: min(n_test, class_size - 1)])
    if not test_indices or fraction == 1:
        raise ValueError(
            f"test_size={test_size} cannot split these {len(full_set.table)} rows; choose a "
            "fraction that leaves rows on both sides, and give classes that have more than "
            "one row"
        )
    train, test = full_set.partition(test_indices)
    return train.table.to_lists(), test.table.to_lists(), train.labels, test.labels


def cross_val_score(
    model: Ensemble, dataset: Dataset, labels: Labels, cv: int = 5, seed: int = 0
) -> list[float]:
    """Return the accuracy on each of `cv` folds, of a copy of `model` fitted to the others.

    >>> from adaboost import AdaBoost, datasets
    >>> cross_val_score(AdaBoost(n_weak_learner=30), *datasets.moons(100))
    [1.0, 0.95, 0.95, 0.95, 0.9]

    Args:
        model: An `AdaBoost`, `RealAdaBoost` or `Bagging`, which is not modified.
        dataset: The rows to split into folds.
        labels: The label of each row. The folds are stratified by label.
        cv: The number of folds, from 2 to the number of rows. The maximum is leave-one-out,
            whose scores are in row order.
        seed: The seed of the shuffle.
    """
    template = configure_model(model, {})
    full_set = validate_labeled_table(dataset, labels)
    folds = iter_folds(full_set, cv, seed)
    return [score_model(fit_copy(template, train), test) for train, test in folds]


@dataclass(frozen=True, repr=False)
class SearchResult(Printable):
    """The result of `grid_search`. It prints as a table, with a row for each setting.

    >>> from adaboost import AdaBoost, datasets
    >>> result = grid_search(AdaBoost(), {"n_weak_learner": [1, 30]}, *datasets.disc())
    >>> result.best_params_, len(result.best_model_.rounds_)
    ({'n_weak_learner': 30}, 30)

    Attributes:
        best_params_: The parameter setting with the best mean accuracy, the first on a tie.
        best_score_: The mean accuracy of that setting.
        best_model_: A model with that setting, fitted to all the rows.
        results_: Each setting, with its accuracy on each fold.
    """

    best_params_: dict[str, Any]
    best_score_: float
    best_model_: Any
    results_: list[tuple[dict[str, Any], list[float]]]

    @property
    def report(self) -> Report:  # type: ignore[override]
        rows = []
        for setting, scores in self.results_:
            values = map(format_parameter_value, setting.values())
            accuracies = map(format_decimal, [fmean(scores), min(scores), max(scores)])
            best_marker = "best" if setting is self.best_params_ else ""
            rows.append([*values, *accuracies, best_marker])
        header = [*self.best_params_, "accuracy", "worst fold", "best fold", ""]
        return Report.from_blocks([Grid(header, rows)])


def grid_search(
    model: Ensemble,
    param_grid: Mapping[str, Iterable[object]],
    dataset: Dataset,
    labels: Labels,
    cv: int = 5,
    seed: int = 0,
    verbose: bool = False,
) -> SearchResult:
    """Cross-validate every combination of the values in `param_grid`.

    A small ensemble is a prefix of a larger one, so one fit per fold scores every value of
    `n_weak_learner`.

    >>> from adaboost import AdaBoost, datasets
    >>> grid = {"n_weak_learner": [5, 50], "learning_rate": [0.1, 1]}
    >>> grid_search(AdaBoost(), grid, *datasets.disc())
    n_weak_learner  learning_rate  accuracy  worst fold  best fold
    --------------  -------------  --------  ----------  ---------  ----
    5               0.1            0.5850    0.5500      0.6250
    5               1              0.7550    0.6250      0.9000
    50              0.1            0.7400    0.7000      0.8250
    50              1              0.9400    0.9000      0.9750     best

    Args:
        model: An `AdaBoost`, `RealAdaBoost` or `Bagging`. It supplies the parameters that
            the grid leaves out, and is not modified.
        param_grid: For each parameter's name, the values to try.
        dataset: The rows to split into folds.
        labels: The label of each row.
        cv: The number of folds, as for `cross_val_score`.
        seed: The seed of the shuffle. Every setting gets the same folds.
        verbose: Whether to report each fit on standard error.
    """
    grid = validate_param_grid(model, param_grid)
    full_set = validate_labeled_table(dataset, labels)
    settings = [dict(zip(grid, values)) for values in product(*grid.values())]
    models = [configure_model(model, setting) for setting in settings]
    scores: list[list[float]] = [[] for _ in settings]
    groups = group_settings_by_fit(settings)
    for fold, (train, test) in enumerate(iter_folds(full_set, cv, seed), 1):
        for group in groups:
            largest_index = max(group, key=lambda i: models[i].n_weak_learner)
            location = f"fold {fold}/{cv}: {format_setting(settings[largest_index])}"
            try:
                largest_model = fit_copy(models[largest_index], train)
            except ValueError as error:
                error.add_note(f"grid_search was at {location}")
                raise
            for i in group:
                truncated_model = largest_model.truncated(models[i].n_weak_learner)
                scores[i].append(score_model(truncated_model, test))
            if verbose:
                print(
                    f"{location}: accuracy {format_decimal(scores[largest_index][-1])}",
                    file=sys.stderr,
                )
    means = list(map(fmean, scores))
    min_tied_mean = max(means) - TIE_TOLERANCE  # Means that differ only by rounding are tied.
    best_index = next(i for i, mean in enumerate(means) if mean >= min_tied_mean)
    best_model = fit_copy(models[best_index], full_set)
    return SearchResult(
        settings[best_index], means[best_index], best_model, list(zip(settings, scores))
    )


def validate_labeled_table(dataset: Dataset, labels: Labels) -> LabeledTable:
    """Validate all of `dataset` and `labels`, so that no heuristic runs on a single fold."""
    table, valid_labels, _ = validate_training_data(dataset, labels)
    return LabeledTable(table, valid_labels)


def fit_copy(model: Model, train: LabeledTable) -> Model:
    """Return a copy of `model` fitted to `train`.

    `fit` receives lists and not a `Table`, because a subclass may override it.
    """
    model = copy(model)
    model.fit(train.table.to_lists(), list(train.labels))
    return model


def score_model(model: Model, test: LabeledTable) -> float:
    """Return the accuracy of `model` on `test`."""
    return model.score(test.table.to_lists(), list(test.labels))


def group_settings_by_fit(settings: list[dict[str, Any]]) -> list[list[int]]:
    """Return the indices of `settings`, in groups that differ only in `n_weak_learner`."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for i, setting in enumerate(settings):
        # The key uses id() because a value may be unhashable.
        key = tuple(id(value) for name, value in setting.items() if name != "n_weak_learner")
        groups.setdefault(key, []).append(i)
    return list(groups.values())


def format_setting(setting: dict[str, Any]) -> str:
    """Return `setting` formatted as keyword arguments."""
    return ", ".join(
        f"{name}={format_parameter_value(value)}" for name, value in setting.items()
    )


def format_parameter_value(value: Any) -> str:
    """Return `value` as it appears in source code, with a class or function by its name."""
    return str(getattr(value, "__name__", value))


def validate_param_grid(model: Ensemble, param_grid: Any) -> dict[str, list[Any]]:
    """Return `param_grid` as a dict from parameters of `model` to non-empty lists."""
    if not isinstance(param_grid, Mapping):
        raise TypeError(
            f"param_grid is {brief(param_grid)}; it must be a dict of lists, "
            'such as {"n_weak_learner": [5, 50]}'
        )
    parameter_names = [field.name for field in fields(configure_model(model, {}))]
    grid = {}
    for name, values in param_grid.items():
        if name not in parameter_names:
            raise ValueError(
                f"param_grid has {name!r}, which is not a parameter of "
                f"{type(model).__name__}; choose from {', '.join(parameter_names)}"
            )
        grid[name] = validate_list(values, f"param_grid[{name!r}]", "a list of values to try")
        if not grid[name]:
            raise ValueError(f"param_grid[{name!r}] is empty; list at least one value")
    return grid


def configure_model(model: object, setting: dict[str, Any]) -> Model:
    """Return a copy of `model` with the parameters in `setting`, after validating them."""
    if not isinstance(model, Ensemble):
        raise TypeError(f"model is {brief(model)}; pass an instance, such as AdaBoost()")
    configured_model = cast(Model, copy(model))
    vars(configured_model).update(setting)
    configured_model.__post_init__()
    return configured_model


def shuffle_by_class(labels: list[Any], seed: int) -> dict[Any, list[int]]:
    """Return the row indices of each class in `labels`, shuffled with `seed`."""
    indices_by_class: dict[Any, list[int]] = {label: [] for label in validate_classes(labels)}
    for i in create_rng(seed).sample(range(len(labels)), len(labels)):
        indices_by_class[labels[i]].append(i)
    return indices_by_class


def iter_folds(
    full_set: LabeledTable, cv: int, seed: int
) -> Iterator[tuple[LabeledTable, LabeledTable]]:
    """Yield the training set and the test set of each of `cv` folds.

    The rows of each class are assigned to the folds in round-robin order. A class with fewer
    than `cv` rows is absent from some test sets, but is in every training set.
    """
    n_rows = len(full_set.table)
    cv = validate_count(cv, "cv", minimum=2, maximum=n_rows)
    row_order = []
    for label, indices in shuffle_by_class(full_set.labels, seed).items():
        if len(indices) == 1:
            raise ValueError(
                f"labels[{indices[0]}] is the only row of class {label!r}, so no fold can both "
                "train on that class and test it; add a row of that class, or leave it out"
            )
        row_order += indices
    if cv == n_rows:  # leave-one-out
        row_order.sort()
    for fold in range(cv):
        yield full_set.partition(set(row_order[fold::cv]))
