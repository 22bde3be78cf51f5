"""Estimates of the width of text in LaTeX's default font, Computer Modern.

All widths are in em, so that they hold at any font size. The estimates are upper bounds.
"""

import re
from unicodedata import east_asian_width, normalize

from .formulas import Math, get_segments

NARROW_CYRILLIC_LETTERS = (
    "\u0430\u0431\u0432\u0433\u0434\u0435\u0437\u0438\u0439\u043a\u043b\u043d"
    "\u043e\u043f\u0440\u0441\u0442\u0443\u0445\u0446\u0447\u044c\u044d\u044f"
)
# Each group of characters has the width of its widest member.
WIDTH_BY_CHARACTER_GROUP = {
    ".,:;![]|il": 0.28,
    " fj": 0.34,
    "()_Irst": 0.4,
    "0123456789/*?acegz": 0.5,
    "bdhknopquvxy": 0.56,
    NARROW_CYRILLIC_LETTERS: 0.6,
    "+-=<>ABCDEFGHJKLNOPQRSTUVXYZ": 0.79,
    "\u27f5\u27f6\u27f8\u27f9\u27fc": 1.9,  # long arrows
}
CHARACTER_WIDTHS = {
    character: width for group, width in WIDTH_BY_CHARACTER_GROUP.items() for character in group
}
OTHER_LOWERCASE_WIDTH = 0.85  # that of m, and of the widest Cyrillic lowercase letter
OTHER_CHARACTER_WIDTH = 1.2  # that of the widest Cyrillic capital; W is narrower


def estimate_width(text: str) -> float:
    """Return the width of `text`, which may contain formulas, on one line.

    >>> estimate_width("1024"), estimate_width("\u5bc6\u5ea6")
    (2.0, 2.0)
    """
    width = 0.0
    for segment in get_segments(text):
        characters = linearize_formula(segment) if isinstance(segment, Math) else segment
        width += sum(map(estimate_character_width, normalize("NFKC", characters)))
    return width


def estimate_character_width(character: str) -> float:
    """Return the width of `character`."""
    if east_asian_width(character) == "W":  # A Chinese character is a square.
        return 1.0
    default = OTHER_LOWERCASE_WIDTH if character.islower() else OTHER_CHARACTER_WIDTH
    return CHARACTER_WIDTHS.get(character, default)


def linearize_formula(formula: Math) -> str:
    """Return characters that are about as wide as the typeset `formula`.

    A stacked fraction counts as its longer number, and a symbol as an equals sign.
    """
    text = re.sub(
        r"\\frac{(\d+)}{(\d+)}", lambda match: max(match.groups(), key=len), formula.latex
    )
    text = text.replace(r"\mathrm", "")
    text = re.sub(r"\\[a-z]+", "=", text)
    return re.sub(r"[{}_^]", "", text)


def split_word(word: str, max_width: float) -> list[str]:
    """Split `word` into as few pieces as possible, each at most `max_width` wide.

    >>> split_word("1234567", max_width=1.5)
    ['123', '456', '7']
    """
    word = normalize("NFC", word)  # An accent stays with its letter.
    groups = group_by_capacity([estimate_width(character) for character in word], max_width)
    return [word[group] for group in groups]


def group_by_capacity(sizes: list[float], capacity: float) -> list[slice]:
    """Divide `sizes` into consecutive slices, each of which sums to at most `capacity`.

    A size that exceeds `capacity` has a slice of its own.
    """
    groups = []
    start = 0
    total = 0.0
    for i, size in enumerate(sizes):
        if i > start and total + size > capacity:
            groups.append(slice(start, i))
            start = i
            total = 0.0
        total += size
    return [*groups, slice(start, len(sizes))]
