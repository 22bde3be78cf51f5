r"""Formula builders. Each formula is built once, as plain text, LaTeX and MathML together.

>>> odds = make_fraction(make_formula(1, "-", make_symbol("e", 1)), make_symbol("e", 1))
>>> print(make_phrase("The odds are ", make_formula(odds, "=", Fraction(7, 3)), "."))
The odds are (1 - e1) / e1 = 7/3.
>>> print(odds.latex)
\frac{1 - e_{1}}{e_{1}}

An untrusted notebook strips the MathML tags and displays the text between them. The MathML
therefore contains every space, slash and parenthesis of the plain text, and hides those that
a typeset formula does not need.
"""

from collections.abc import Callable
from fractions import Fraction
from html import escape

from .blocks import format_decimal

MAX_DENOMINATOR = 10**6  # From this denominator up, a fraction is printed as a decimal.

# The LaTeX and MathML of each operator or identifier that differs from its plain text.
TOKEN_MARKUP = {
    "-": ("-", "&minus;"),
    "*": (r"\cdot", "&sdot;"),
    "<=": (r"\le", "&le;"),
    "...": (r"\cdots", "&ctdot;"),
    "alpha": (r"\alpha", "&alpha;"),
    "eps": (r"\epsilon", "&epsilon;"),
    "ln": (r"\ln", "ln"),
    "exp": (r"\exp", "exp"),
}


class Math(str):
    """A formula, whose string value is its ASCII plain text. It never contains user text."""

    latex: str
    mathml: str


class Phrase(str):
    """Text that contains formulas. `+` and f-strings keep only its plain text."""

    segments: list[str]


RealNumber = float | Fraction
FormulaPart = Math | RealNumber | str  # A plain string is an operator, such as "=" or "+".


def make_phrase(*parts: str) -> Phrase:
    """Concatenate `parts`, each of which is plain text, a formula or a phrase."""
    phrase = Phrase("".join(parts))
    phrase.segments = [segment for part in parts for segment in get_segments(part)]
    return phrase


def get_segments(text: str) -> list[str]:
    """Return the formulas and the plain strings that `text` consists of, in order."""
    return text.segments if isinstance(text, Phrase) else [text]


def render_dollar_math(text: str, escape_text: Callable[[str], str]) -> str:
    """Render the formulas in `text` as `$...$`, and apply `escape_text` to the rest."""
    return "".join(
        f"${segment.latex}$" if isinstance(segment, Math) else escape_text(segment)
        for segment in get_segments(text)
    )


def make_math(text: str, latex: str, mathml: str) -> Math:
    """Return the formula that has these three representations."""
    formula = Math(text)
    formula.latex = latex
    formula.mathml = mathml
    return formula


def make_hidden_mathml(text: str) -> str:
    """Return MathML in which `text` is visible only if the tags are stripped."""
    return f'<mtext style="display: none">{text}</mtext>' if text else ""


def make_token(tag: str, text: str) -> Math:
    """Return `text` as an identifier if `tag` is "mi", or as an operator if it is "mo"."""
    latex, mathml = TOKEN_MARKUP.get(text, (text, escape(text)))
    return make_math(text, latex, f'<{tag} stretchy="false">{mathml}</{tag}>')


def make_formula(*parts: FormulaPart, separator: str = " ") -> Math:
    """Join `parts`, which are formulas, numbers and operators, with `separator`."""
    formulas = [
        make_token("mo", part) if type(part) is str else format_number(part) for part in parts
    ]
    latex = separator.join(formula.latex for formula in formulas)
    mathml = separator.join(formula.mathml for formula in formulas)
    return make_math(separator.join(formulas), latex, f"<mrow>{mathml}</mrow>")


def make_symbol(name: str, index: object = "", superscript: bool = False) -> Math:
    r"""Return `name` with `index` as a subscript, or as a `superscript` in parentheses.

    >>> print(make_symbol("err", 1), make_symbol("err", "m"), make_symbol("err", 1).latex)
    err1 err_m \mathrm{err_{1}}
    """
    base = make_token("mi", name)
    script = make_token("mi", f"({index})" if superscript else str(index))
    operator, tag = ("^", "msup") if superscript else ("_", "msub")
    separator = "_" if script.isalpha() else ""
    latex = base.latex
    mathml = base.mathml
    if script:
        latex += f"{operator}{{{script}}}"
        script_mathml = make_hidden_mathml(separator) + script.mathml
        mathml = f"<{tag}>{mathml}<mrow>{script_mathml}</mrow></{tag}>"
    if len(name) > 1 and name not in TOKEN_MARKUP:
        # A multi-letter name is upright. The index is inside: Markdown reads "}_" as emphasis.
        latex = rf"\mathrm{{{latex}}}"
    return make_math(name + separator + script, latex, mathml)


def make_call(function: Math, *argument: FormulaPart) -> Math:
    """Return `function` applied to `argument`, such as G1(x) or exp(0.4236)."""
    return make_formula(function, "(", make_formula(*argument), ")", separator="")


def add_hidden_parentheses(formula: Math) -> Math:
    """Return `formula` in parentheses that appear only in its plain text."""
    mathml = f"<mrow>{make_hidden_mathml('(')}{formula.mathml}{make_hidden_mathml(')')}</mrow>"
    return make_math(f"({formula})", formula.latex, mathml)


def make_logarithm(fraction: Math) -> Math:
    """Return the logarithm of `fraction`, typeset without parentheses as in the books."""
    ln = make_symbol("ln")
    inline = make_formula(ln, add_hidden_parentheses(fraction), separator="")
    return make_math(inline, make_formula(ln, fraction).latex, inline.mathml)


def make_fraction(numerator: FormulaPart, denominator: FormulaPart) -> Math:
    """Return `numerator` over `denominator`. The plain text has a slash between them."""
    slash = "/" if isinstance(numerator, int) and isinstance(denominator, int) else " / "
    upper = make_operand(numerator)
    lower = make_operand(denominator)
    latex = rf"\frac{{{upper.latex}}}{{{lower.latex}}}"
    mathml = (
        f"<mfrac>{upper.mathml}<mrow>{make_hidden_mathml(slash)}{lower.mathml}</mrow></mfrac>"
    )
    return make_math(upper + slash + lower, latex, mathml)


def make_operand(part: FormulaPart) -> Math:
    """Return `part` as an operand of a fraction, in parentheses unless it is a single token."""
    formula = make_formula(part)
    return add_hidden_parentheses(formula) if " " in formula or "/" in formula else formula


def is_short_fraction(value: object) -> bool:
    """Return whether `value` is a `Fraction` with a denominator below `MAX_DENOMINATOR`."""
    return isinstance(value, Fraction) and value.denominator < MAX_DENOMINATOR


def format_number(value: FormulaPart) -> Math:
    """Format `value` as an integer, a short fraction, or else a decimal with four places.

    A string is a number that is already formatted, and its digits are kept.
    """
    if isinstance(value, Math):
        return value
    if isinstance(value, Fraction) and is_short_fraction(value) and value.denominator > 1:
        return make_fraction(value.numerator, value.denominator)
    is_exact = isinstance(value, str | int) or is_short_fraction(value)
    text = str(value) if is_exact else format_decimal(float(value))
    mantissa, _, exponent = text.partition("e")
    latex = rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa
    return make_math(text, latex, f"<mn>{text.replace('-', '&minus;')}</mn>")


def format_fraction_and_decimal(value: RealNumber) -> Math:
    """Format `value` as a decimal, preceded by its fraction if it is a short fraction.

    >>> format_fraction_and_decimal(Fraction(7, 66)), format_fraction_and_decimal(7 / 66)
    ('7/66 = 0.1061', '0.1061')
    """
    if is_short_fraction(value) and value != int(value):
        return make_formula(value, "=", float(value))
    return format_number(float(value))
