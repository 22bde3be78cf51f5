"""Lookup of the names that an exercise defines: features, categories, labels and rules."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic

from ...boosting import T
from .normalization import MAX_ANSWER_LENGTH, normalize_notation

SIGNS_BY_NAME = {"+1": 1, "1": 1, "+": 1, "positive": 1, "-1": -1, "-": -1, "negative": -1}


class NameIndex(Generic[T]):
    """A lookup table of (name, value) `items`. A text that matches two values has none.

    >>> index = NameIndex([("Yes", 0), ("YES", 1), ("No", 2)])
    >>> [index.lookup(text) for text in ("YES", "yes", "'no'")]
    [1, None, 2]
    """

    def __init__(self, items: Iterable[tuple[str, T]]) -> None:
        self.by_name: dict[str, T | None] = {}
        self.by_normalized_name: dict[str, T | None] = {}
        self.by_folded_name: dict[str, T | None] = {}
        for name, value in items:
            normalized_name = normalize_notation(name)
            for table, key in [
                (self.by_name, name),
                (self.by_normalized_name, normalized_name),
                (self.by_folded_name, fold_name(normalized_name)),
            ]:
                if table.setdefault(key, value) != value:
                    table[key] = None

    def lookup(self, text: str) -> T | None:
        """Return the value for the raw `text`, or None. An exact match has priority."""
        if text in self.by_name:
            return self.by_name[text]
        return self.lookup_normalized(normalize_notation(text))

    def lookup_normalized(self, text: str) -> T | None:
        """Return the value for `text`, a result of `normalize_notation`, or None."""
        # Normalisation can remove all of a name, such as "$".
        if not 0 < len(text.strip("' ")) <= MAX_ANSWER_LENGTH:
            return None
        if text in self.by_normalized_name:
            return self.by_normalized_name[text]
        return self.by_folded_name.get(fold_name(text))


def fold_name(name: str) -> str:
    """Return `name` in lower case, without enclosing quotes or the ".0" of a whole number."""
    composed_name = unicodedata.normalize("NFC", name)
    return re.sub(r"(?<=\d)\.0$", "", composed_name.strip("' ").casefold())


def lookup_name(text: str, values_by_name: Mapping[str, T]) -> T | None:
    """Return the value for `text` in `values_by_name`, or None unless there is exactly one.

    If there is no exact match, notation is ignored, and then quotes and letter case.
    """
    return NameIndex(values_by_name.items()).lookup(text)


class LabelParser:
    """A parser for labels. One answer uses the classes' names or, with two classes, signs.

    The two are not mixed, since a text such as "1" can mean a different class in each.

    >>> parser = LabelParser({"1": -1, "2": +1})
    >>> parser.find_readings(["1", "2"]), parser.find_readings(["1", "-1"])
    ([(-1, 1)], [(1, -1)])
    """

    def __init__(self, codes_by_label: dict[str, int], allow_tie: bool = False) -> None:
        self.has_two_classes = len(codes_by_label) == 2
        vocabularies = [codes_by_label]
        if self.has_two_classes:
            vocabularies.append(SIGNS_BY_NAME)
        if self.has_two_classes and allow_tie:  # Some courses give a tied vote the label 0.
            vocabularies += [{"0": 0} | vocabulary for vocabulary in vocabularies]
        self.names = [name for vocabulary in vocabularies for name in vocabulary]
        self.indexes = [NameIndex(vocabulary.items()) for vocabulary in vocabularies]

    def is_label(self, text: str) -> bool:
        """Return whether the normalised `text` is a label in any vocabulary."""
        return any(index.lookup_normalized(text) is not None for index in self.indexes)

    def find_readings(self, texts: Sequence[str]) -> list[tuple[int, ...]]:
        """Return the codes of `texts` in each vocabulary that has them all, names first."""
        readings = []
        for index in self.indexes:
            codes = tuple(code for code in map(index.lookup, texts) if code is not None)
            if len(codes) == len(texts):
                readings.append(codes)
        return readings
