"""Validation of lists, numbers and parameters.

In this package, `location` is the name of a value in an error message, such as "labels[3]".
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice, repeat
from math import inf, isfinite
from numbers import Integral, Real
from random import Random
from reprlib import repr as brief
from typing import Any, Protocol

from ..boosting import normalize_weights


class Frame(Protocol):
    """A pandas or polars data frame."""

    @property
    def columns(self) -> Iterable[Hashable]: ...


Number = float | Fraction | Decimal
Cell = Number | str
Sample = Sequence[Cell]
Dataset = Iterable[Iterable[Cell]] | Frame
Label = Hashable
Labels = Iterable[Label]
Weights = Iterable[Number]

BUILTIN_NUMBER_TYPES = {float, int, bool}


class NotFittedError(ValueError, AttributeError):
    """The error for a model or learner that is used before `fit`."""

    def __str__(self) -> str:
        return f"this {self.args[0]} is not fitted yet; call its fit method first"


def validate_list(
    values: Any, location: str, expected: str, max_length: int | None = None
) -> list[Any]:
    """Return the ordered collection `values` as a list, in positional order.

    An iterator is truncated to `max_length`. If `values` is not an ordered collection, raise
    TypeError, with `expected` as the description of a valid value.
    """
    if type(values) is list:
        return values
    if not is_sequence(values):
        raise TypeError(f"{location} is {brief(values)}; it must be {expected}")
    if hasattr(values, "itertuples"):  # a pandas frame
        return list(values.itertuples(index=False, name=None))
    if hasattr(values, "iter_rows"):  # a polars frame
        return list(values.iter_rows())
    if hasattr(values, "tolist"):
        return list(values.tolist())
    if hasattr(values, "__len__"):
        return list(values)
    return list(islice(values, max_length))


def is_sequence(value: Any) -> bool:
    """Return whether `value` is an ordered collection other than a string."""
    dtype = getattr(value, "dtype", None)
    if getattr(dtype, "names", None):  # a NumPy record
        return True
    if isinstance(value, str | bytes | Mapping | Set):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def is_missing(value: Any) -> bool:
    """Return whether `value` is None, pandas' NA or NaT, or NaN (which differs from itself)."""
    return type(value).__name__ in ("NoneType", "NAType", "NaTType") or bool(value != value)


def validate_sized_list(
    values: Any, length: int, location: str, axis_name: str = "row"
) -> list[Any]:
    """Return `values` as a list of `length` entries. `axis_name` is "column" or "row"."""
    entries = validate_list(
        values, location, f"a list with one entry for each {axis_name}", max_length=length + 1
    )
    if len(entries) != length:
        was_truncated = len(entries) > length and not hasattr(values, "__len__")
        count = f"more than {length}" if was_truncated else len(entries)
        raise ValueError(
            f"{location} has {count} entries; give {length}, one for each {axis_name}"
        )
    return entries


def validate_names(names: Any, count: int, location: str, axis_name: str) -> tuple[str, ...]:
    """Return `names` as `count` strings. `axis_name` is "column" or "row"."""
    entries = validate_sized_list(names, count, location, axis_name)
    return tuple(str(to_python_scalar(entry)) for entry in entries)


def to_python_scalar(value: Any) -> Any:
    """Convert a NumPy or Arrow scalar `value` to a Python scalar, or to None if masked."""
    if hasattr(value, "as_py"):
        return value.as_py()
    if getattr(value, "ndim", None) == 0:
        value = value.tolist()
    if hasattr(value, "ndim") and isinstance(value, Real):  # tolist() keeps a long double.
        if float(value) == value or not isfinite(value):
            return float(value)
        return Fraction(*value.as_integer_ratio())  # type: ignore[attr-defined]
    return value


def unwrap_scalar(value: Any) -> Any:
    """Return `value` as a Python scalar, unwrapping an array or list with one element."""
    while type(value) in (list, tuple) and len(value) == 1:
        value = value[0]
    if getattr(value, "size", 0) == 1:
        return value.item()
    return to_python_scalar(value)


def validate_number(value: Any, location: str) -> Any:
    """Return the finite number `value` as an int, float or Fraction, with no digit lost."""
    value = to_python_scalar(value)
    if isinstance(value, str):
        raise TypeError(
            f"{location} is the text {brief(value)}, not a number; convert it with float()"
        )
    if isinstance(value, Decimal):
        value = Fraction(value) if value.is_finite() else float(value)
    if not isinstance(value, Real):
        raise TypeError(f"{location} is {brief(value)}, not a number; put a number there")
    if not -inf < value < inf:  # type: ignore[operator]
        raise ValueError(f"{location} is {value}, not a finite number; put a number there")
    if isinstance(value, Fraction):
        return snap_to_float(value)
    return value


def snap_to_float(value: Fraction) -> float | Fraction:
    """Return the nearest float if `value` lies between it and its repr, and otherwise `value`.

    The float 0.3 is slightly less than 3/10, but 3/10 must satisfy the split x <= 0.3.

    >>> snap_to_float(Fraction(3, 10)), snap_to_float(Fraction(1, 3))
    (0.3, Fraction(1, 3))
    """
    with suppress(OverflowError):
        nearest = float(value)
        if nearest <= value <= Fraction(repr(nearest)):
            return nearest
    return value


def has_only_finite_numbers(rows: list[Any]) -> bool:
    """Return whether `rows` contains only finite Python numbers.

    This is the fast path for the common case. With any other cell, the sum of all the cells
    raises an exception or is not a finite float.
    """
    with suppress(OverflowError, TypeError, ValueError):
        if set(map(type, rows[0])) <= BUILTIN_NUMBER_TYPES:
            total = sum(map(sum, rows, repeat(0.0)))
            return type(total) is float and isfinite(total)
    return False


def validate_weights(weights: Any, n_rows: int, location: str) -> list[float]:
    """Return `weights` of any scale normalised to sum to 1, or uniform weights for None."""
    if weights is None:
        return [1 / n_rows] * n_rows
    weights = validate_sized_list(weights, n_rows, location)
    if not has_only_finite_numbers([weights]):
        weights = [validate_number(w, f"{location}[{i}]") for i, w in enumerate(weights)]
    min_weight = min(weights)
    if min_weight < 0:
        raise ValueError(
            f"{location}[{weights.index(min_weight)}] is {min_weight}; use 0 or more"
        )
    max_weight = max(weights)
    if max_weight == 0:
        raise ValueError(f"{location} is all zero; give some rows a positive weight")
    # Dividing by the maximum first prevents the sum from overflowing.
    return normalize_weights([float(w / max_weight) for w in weights])


def validate_count(value: Any, location: str, minimum: int = 1, maximum: float = inf) -> int:
    """Return `value` as an int from `minimum` to `maximum`, or raise ValueError."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{location} is {value!r}; it must be an integer, {minimum} or more")
    if int(value) > maximum:
        raise ValueError(f"{location} is {value}, which is too many; use {maximum:,} at most")
    return int(value)


def validate_flag(value: Any, location: str) -> bool:
    """Return `value` as a bool. Raise TypeError unless it is True or False."""
    if not isinstance(to_python_scalar(value), bool):
        raise TypeError(f"{location} is {value!r}; it must be True or False")
    return bool(value)


def validate_learning_rate(value: Any) -> float:
    """Return the learning rate `value` as a float. Raise ValueError unless it is positive."""
    if isinstance(value, bool) or validate_number(value, "learning_rate") <= 0:
        raise ValueError(f"learning_rate is {value}; it must be above 0 (the book uses 1)")
    return float(value)


def validate_fraction(value: Any, location: str) -> float:
    """Return `value` as a float. Raise ValueError unless it is from 0 to 1."""
    if not 0 <= validate_number(value, location) <= 1:
        raise ValueError(
            f"{location} is {value}; it must be a fraction from 0 to 1, such as 0.25"
        )
    return float(value)


def create_rng(seed: Any) -> Random:
    """Return a random number generator initialised with `seed`, a non-negative integer."""
    return Random(validate_count(seed, "seed", minimum=0))
