"""Normalisation of mathematical symbols, whether typed, pasted or written in LaTeX."""

import re
import unicodedata

MAX_ANSWER_LENGTH = 200  # in characters, for a number or a stump
DECIMAL_PATTERN = r"(?:(?:0|[1-9]\d*)(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?"

# Each canonical form, and the characters that it replaces.
CHARACTER_ALIASES = {
    "-": "\u2212\u2043",
    "*": "\xd7\u2217",
    "·": "⋅∙",  # This is not "*", because it can also be a decimal point.
    "/": "÷\u2044\u2215",
    "=": "≈≃≅~",
    "<=": "≤⩽≦",
    ">=": "≥⩾≧",
    "!=": "≠",
    "->": "→⇒⟹⟶↦",
    "'": '"\u2018\u2019“”',
    " sqrt ": "√",
    "inf": "∞",
    "...": "\u2026",
    " ": "$",
    "": "\u200b\u200e\u200f\ufeff",  # These are invisible, and come with pasted text.
}
# Each canonical form, and the LaTeX commands that it replaces. Any other command, such as \ln,
# only loses its backslash.
LATEX_COMMAND_ALIASES = {
    "*": ["times"],
    "·": ["cdot"],
    "=": ["approx"],
    "<": ["lt"],
    ">": ["gt"],
    "<=": ["le", "leq", "leqslant"],
    ">=": ["ge", "geq", "geqslant"],
    "!=": ["ne", "neq", "not"],
    "->": ["to", "rightarrow", "Rightarrow", "implies", "mapsto"],
    "inf": ["infty"],
    "frac": ["dfrac", "tfrac"],
    ";": ["\\"],
    " ": ["quad", ",", ";", "(", ")", "[", "]"],
    "": ["left", "right", "!"],
}
LATEX_STYLE_OPENERS = {r"\text{", r"\textbf{", r"\mathrm{", r"\mathbf{", r"\boxed{"}
CHARACTER_REPLACEMENTS = {
    ord(alias): canonical
    for canonical, aliases in CHARACTER_ALIASES.items()
    for alias in aliases
}
LATEX_REPLACEMENTS = {
    alias: canonical
    for canonical, aliases in LATEX_COMMAND_ALIASES.items()
    for alias in aliases
}


class ParseError(ValueError):
    """An answer that cannot be parsed. The message completes a sentence that starts "it"."""


def normalize_notation(text: str) -> str:
    r"""Return `text` with canonical symbols and single spaces.

    >>> normalize_notation(r"$x_{1} \le 2.5$"), normalize_notation("x\u2081 \u2264 10\xb2")
    ('x_1 <= 2.5', 'x_1 <= 10^{2}')
    """
    text = re.sub("[⁰¹²³⁴-⁾]+", lambda match: "^{" + flatten_characters(match[0]) + "}", text)
    text = re.sub("[₀-₉ₘₜ]+", lambda match: "_" + flatten_characters(match[0]), text)
    text = re.sub(r"[^\x00-\x7f]", lambda match: normalize_character(match[0]), text)
    text = text.translate(CHARACTER_REPLACEMENTS)

    text = re.sub(r"\\(?:begin|end)\{\w+\}(?:\{[lcr]+\})?", " ", text)
    text = re.sub(r"(?<=[a-zA-Z])(?=\\)", " ", text)  # so that \ln\frac stays two tokens
    text = remove_latex_styles(text)
    text = re.sub(
        r"\\([a-zA-Z]+|.)", lambda match: LATEX_REPLACEMENTS.get(match[1], match[1]), text
    )
    text = re.sub(r"_\{(\w+)\}", r"_\1", text)
    return " ".join(text.split())


def flatten_characters(text: str) -> str:
    """Return `text` without Unicode's typographic distinctions, such as superscript."""
    return unicodedata.normalize("NFKC", text)


def normalize_character(character: str) -> str:
    """Return the plain form of `character`, if that has the same meaning next to a digit."""
    if unicodedata.category(character) == "Pd":  # dash punctuation
        return "-"
    decomposition = unicodedata.decomposition(character)
    if decomposition.startswith("<fraction>"):
        return f"({flatten_characters(character)})"
    if decomposition.startswith(("<wide>", "<font>")):
        return flatten_characters(character)
    return character


def remove_latex_styles(text: str) -> str:
    r"""Return `text` with each command of `LATEX_STYLE_OPENERS` replaced by its argument.

    >>> print(remove_latex_styles(r"\boxed{\frac{3}{10}}"))
    \frac{3}{10}
    """
    closers = []  # the replacement for the closing brace of each open group
    pieces = []
    for piece in re.split(r"(\\[a-z]+\{|\\.|[{}])", text):
        if piece in LATEX_STYLE_OPENERS:
            closers.append("")
        elif piece == "}" and closers:
            pieces.append(closers.pop())
        else:
            pieces.append(piece)
            if piece.endswith("{") and piece != r"\{":
                closers.append("}")
    return "".join(pieces)


def replace_decimal_commas(text: str) -> str:
    """Return `text` with a point for each comma between digits, unless that is ambiguous.

    >>> replace_decimal_commas("0,424 + 2,5")
    '0.424 + 2.5'
    """
    if re.search(r"(?<!\d)[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise ParseError("has a comma that could be a decimal point or a thousands separator")
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


def check_answer_length(text: str) -> None:
    """Raise ParseError if `text` is longer than `MAX_ANSWER_LENGTH`."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise ParseError(f"is longer than {MAX_ANSWER_LENGTH} characters")
