"""Validation and encoding of labels, and validation of labelled datasets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from numbers import Number
from reprlib import repr as brief
from typing import Any

from .._table import Category, Table, TableSchema
from .categories import get_declared_levels
from .tables import validate_table
from .text import check_spellings, has_id_cardinality, normalize_category
from .values import is_missing, to_python_scalar, validate_sized_list, validate_weights

MIN_ROWS_FOR_LABEL_ID_CHECK = 100  # With fewer rows, nearly all labels may be distinct.
ARGUMENT_ORDER_HINT = "the order is fit(dataset, weights, labels)"


def validate_training_data(
    dataset: Any, labels: Any, weights: Any = None, names: Any = None
) -> tuple[Table, list[Any], list[float]]:
    """Return `dataset` as a table, the validated `labels`, and the normalised `weights`."""
    check_index_alignment(dataset=dataset, labels=labels, sample_weight=weights)
    # Cached because `labels` may be an iterator, and validate_table may request them too.
    get_labels = cache(partial(validate_training_labels, labels))
    table = validate_table(dataset, names=names, get_labels=get_labels)
    return table, get_labels(len(table)), validate_weights(weights, len(table), "sample_weight")


def validate_learner_input(
    dataset: Any, weights: Any, labels: Any, names: Any = None
) -> tuple[Table, list[float], list[Any]]:
    """Return the table, the normalised weights and the labels for a learner's `fit`.

    A learner takes `weights` before `labels`. That is easy to get wrong, so the error message
    says when the two appear to be swapped.
    """
    check_index_alignment(dataset=dataset, weights=weights, labels=labels)
    get_labels = cache(partial(to_label_list, labels))
    table = validate_table(dataset, names=names, get_labels=get_labels)
    labels = get_labels(len(table))
    if weights is not None:
        weights = validate_sized_list(weights, len(table), "weights")
    try:
        valid_labels = validate_training_labels(labels, len(table))
        normalized_weights = validate_weights(weights, len(table), "weights")
    except (ValueError, TypeError) as error:
        if is_valid_when_swapped(weights, labels):
            message = f"{error}; or are the two swapped? {ARGUMENT_ORDER_HINT}"
            raise type(error)(message) from None
        raise
    if len(set(valid_labels)) == 1 and is_valid_when_swapped(weights, labels):
        raise ValueError(
            f"every label is {valid_labels[0]!r} and weights look like labels, so the two seem "
            f"to be swapped; {ARGUMENT_ORDER_HINT}"
        )
    return table, normalized_weights, valid_labels


def is_valid_when_swapped(weights: Any, labels: list[Any]) -> bool:
    """Return whether `labels` are valid weights, and `weights` labels of several classes."""
    with suppress(ValueError, TypeError):
        validate_weights(labels, len(labels), "weights")
        return len(set(validate_labels(weights, len(labels)))) > 1
    return False


def check_index_alignment(**arguments: Any) -> None:
    """Raise ValueError if two pandas `arguments` have the same index in different orders.

    Their rows are paired by position, which would be ambiguous.
    """
    pandas_arguments = [name for name, value in arguments.items() if hasattr(value, "iloc")]
    for first, second in pairwise(pandas_arguments):
        index = arguments[first].index
        other_index = arguments[second].index
        if not index.equals(other_index) and Counter(index) == Counter(other_index):
            raise ValueError(
                f"{second} has the same index as {first}, but in another order. Check whether "
                "their rows at .iloc[0] belong together. If they do not, only one was shuffled "
                f"or sorted, so pass {second}.loc[{first}.index]. If they do, one index was "
                "recreated (as by DataFrame(array) or reset_index), so convert the series with "
                ".to_numpy() to read it by position"
            )


def validate_training_labels(labels: Any, n_rows: int) -> list[Any]:
    """Return the validated `labels`. Raise ValueError if nearly all of them are distinct."""
    valid_labels = validate_labels(labels, n_rows)
    n_classes = len(set(valid_labels))
    if n_rows >= MIN_ROWS_FOR_LABEL_ID_CHECK and has_id_cardinality(n_classes, n_rows):
        raise ValueError(
            f"labels has {n_classes:,} different values in {n_rows:,} rows, so these are "
            "IDs or measurements, not classes; pass the column that names each row's class"
        )
    return valid_labels


def to_label_list(labels: Any, n_rows: int) -> list[Any]:
    """Return `labels` as a new list of length `n_rows`, without validating the values."""
    label_list = list(validate_sized_list(labels, n_rows, "labels"))
    if hasattr(labels, "columns"):
        raise TypeError("labels is a frame; pass its one column, such as frame['label']")
    return label_list if get_declared_levels(labels) is None else mark_as_categories(label_list)


def mark_as_categories(labels: Iterable[Any]) -> list[Any]:
    """Return `labels` with each string as a `Category`, which the text heuristics skip."""
    return [Category(label) if isinstance(label, str) else label for label in labels]


def validate_labels(labels: Any, n_rows: int) -> list[Any]:
    """Return `labels` as a list of `n_rows` Python scalars, all of one label type."""
    label_list = to_label_list(labels, n_rows)
    if set(map(type, label_list)) not in ({int}, {str}, {bool}):
        label_list = list(map(to_python_scalar, label_list))
        for i, label in enumerate(label_list):
            check_label(label, i, first_label=label_list[0])
    if isinstance(label_list[0], str):
        check_spellings(label_list, "labels[{}]".format)
    return label_list


def check_label(label: Any, i: int, first_label: Any) -> None:
    """Raise unless `label`, at index `i`, is a class label of the type of `first_label`."""
    if type(label).__hash__ is None:  # a list, an array, a dict or a set
        raise TypeError(f"labels[{i}] is {brief(label)}; give one flat list of labels")
    if is_missing(label):
        raise ValueError(f"labels[{i}] is {label}; give the row a label or leave it out")
    label_type = get_label_type(label)
    if label_type is Number and label % 1 != 0:
        raise ValueError(
            f"labels[{i}] is {label}, which looks like a regression target, but this "
            "is a classifier; name the classes with integers or text"
        )
    if label_type != get_label_type(first_label):
        raise TypeError(
            f"labels[{i}] is {label!r} but labels[0] is {first_label!r}; "
            "use one type of label throughout"
        )


def get_label_type(label: Any) -> type:
    """Return the type of `label`, where 1 and 1.0 have one type, and 1, True and '1' three."""
    if type(label) in (int, float, Fraction, Decimal):
        return Number
    return str if isinstance(label, str) else type(label)


def sort_classes(labels: Iterable[Any]) -> list[Any]:
    """Return the distinct `labels` in ascending order.

    Of two strings that differ only in sign, the negative one is first.

    >>> sort_classes(["yes", "no"]), sort_classes(["+1", "-1"])
    (['no', 'yes'], ['-1', '+1'])
    """
    distinct_labels = set(labels)
    try:
        classes = sorted(distinct_labels)
    except TypeError:  # labels with no order, such as the members of an Enum
        return sorted(distinct_labels, key=repr)
    if len(classes) == 2 and isinstance(classes[0], str) and is_plus_minus_pair(*classes):
        classes.reverse()
    return classes


def is_plus_minus_pair(first: str, second: str) -> bool:
    """Return whether `second` is `first` with a minus sign, as in "Rh+", "Rh-" or "1", "-1"."""
    positive = normalize_category(first).lstrip("+")
    negative = normalize_category(second)
    return "-" in negative and negative.replace("-", "+").lstrip("+") == positive


def validate_classes(labels: Iterable[Any]) -> list[Any]:
    """Return the sorted classes of `labels`. Raise ValueError if there is only one."""
    classes = sort_classes(labels)
    if len(classes) < 2:
        raise ValueError(
            f"labels has only one class, {classes[0]!r}, among the rows with nonzero weight; "
            "give rows of at least two classes"
        )
    return classes


def get_class_codes(n_classes: int) -> list[int]:
    """Return the encoded labels that learners receive for `n_classes` classes, in order."""
    return [-1, +1] if n_classes == 2 else list(range(n_classes))


def encode_labels(labels: list[Any], classes: list[Any]) -> list[Any]:
    """Return the code of each of `labels`, with None for a label that is not in `classes`."""
    code_by_class = dict(zip(classes, get_class_codes(len(classes))))
    return list(map(code_by_class.get, labels))


def encode_known_labels(labels: list[Any], classes: list[Any]) -> list[int]:
    """Return the code of each of `labels`. Raise ValueError if one is not in `classes`."""
    codes = encode_labels(labels, classes)
    if None in codes:
        i = codes.index(None)
        raise ValueError(
            f"labels[{i}] is {labels[i]!r}, which was not a class at fit, so it has no margin; "
            f"use the labels in {classes}"
        )
    return codes


def validate_test_data(
    dataset: Any,
    labels: Any,
    fitted_schema: TableSchema,
    classes: list[Any],
    learners: Sequence[Any] = (),
) -> tuple[Table, list[Any]]:
    """Return the table and labels for evaluating a model.

    The model has the given `fitted_schema`, `classes` and `learners`.
    """
    check_index_alignment(dataset=dataset, labels=labels)
    table = validate_table(dataset, fitted_schema, learners=learners)
    labels = validate_labels(labels, len(table))
    label_counts = Counter(labels)
    unseen_labels = label_counts.keys() - classes
    if unseen_labels:
        i = next(i for i, label in enumerate(labels) if label in unseen_labels)
        if get_label_type(labels[i]) != get_label_type(classes[0]):
            raise TypeError(
                f"labels[{i}] is {labels[i]!r} but the classes at fit were {brief(classes)}; "
                "use the same type of label"
            )
        if is_recoded(label_counts, unseen_labels, classes):
            raise ValueError(
                f"labels[{i}] is {labels[i]!r}, which was not a class at fit, so the labels "
                f"seem to be encoded differently than at fit; encode them as {brief(classes)}"
            )
    return table, labels


def is_recoded(label_counts: Counter[Any], unseen_labels: set[Any], classes: list[Any]) -> bool:
    """Return whether one of `unseen_labels` appears to replace one of `classes`.

    `label_counts` counts every label. A rare new class does not count as a replacement.
    """
    if isinstance(classes[0], str):
        normalized_classes = set(map(normalize_category, classes))
        if any(normalize_category(label) in normalized_classes for label in unseen_labels):
            return True  # such as "Yes" instead of "yes"
    if label_counts.keys() >= set(classes):
        return False
    if get_label_type(classes[0]) is Number and is_renumbered(set(label_counts), set(classes)):
        return True
    n_unseen_rows = sum(label_counts[label] for label in unseen_labels)
    if n_unseen_rows == 1:
        return False
    mean_class_size = label_counts.total() / len(classes)
    return len(classes) == 2 or n_unseen_rows >= mean_class_size / 2


def is_renumbered(labels: set[Any], classes: set[Any]) -> bool:
    """Return whether `labels` and `classes` are 0/1 and -1/+1, or are offset by one."""
    if labels | classes <= {-1, 0, 1}:
        return True
    shifted_down = {label - 1 for label in classes}
    shifted_up = {label + 1 for label in classes}
    return labels <= shifted_down or labels <= shifted_up
