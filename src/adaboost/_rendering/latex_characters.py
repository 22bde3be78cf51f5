"""Escaping of arbitrary text, so that LaTeX prints it literally.

A character that has a LaTeX command is replaced by that command, and needs no package. Any
other is kept, and the document's preamble must support it.
"""

from html import unescape
from unicodedata import decomposition, normalize

# LaTeX has these symbols only in math mode. Their HTML entities have the same names.
MATH_SYMBOL_NAMES = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    varsigma tau upsilon phi chi psi omega varepsilon vartheta varphi Gamma Delta Theta Lambda
    Xi Pi Sigma Upsilon Phi Psi Omega le ge ne approx equiv sim simeq in notin sum prod wedge
    vee cap cup mp prime mid mapsto longmapsto Leftarrow Rightarrow Leftrightarrow
    leftrightarrow longleftarrow longrightarrow Longleftarrow Longrightarrow"""
MATH_SYMBOLS = {unescape(f"&{name};"): "\\" + name for name in MATH_SYMBOL_NAMES.split()}
MATH_SYMBOLS |= {
    "\N{MINUS SIGN}": "-",
    "\N{ASTERISK OPERATOR}": "*",
    "\N{FRACTION SLASH}": "/",
    "\N{DIVISION SLASH}": "/",
    "\N{DOT OPERATOR}": r"\cdot",
    "\N{BULLET OPERATOR}": r"\cdot",
    "\N{INFINITY}": r"\infty",
    "\N{SQUARE ROOT}": r"\surd",
    "\N{LESS-THAN OR SLANTED EQUAL TO}": r"\le",
    "\N{LESS-THAN OVER EQUAL TO}": r"\le",
    "\N{GREATER-THAN OR SLANTED EQUAL TO}": r"\ge",
    "\N{GREATER-THAN OVER EQUAL TO}": r"\ge",
}
# These Greek letters look like Latin ones, so LaTeX has no commands for them.
LATIN_HOMOGLYPHS = "Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi omicron"
MATH_SYMBOLS |= {
    unescape(f"&{name};"): letter
    for name, letter in zip(LATIN_HOMOGLYPHS.split(), "ABEZHIKMNOPTXo")
}
# A Greek vowel can have an accent.
MATH_SYMBOLS |= {
    normalize("NFC", c + "\u0301"): rf"\acute{{{tex}}}" for c, tex in MATH_SYMBOLS.items()
}

# pdflatex has these letters and quotation marks only in its T1 fonts, which are not the
# default. XeLaTeX and LuaLaTeX, which define \Umathchar, need no other font.
T1_CHARACTERS = (
    "\xd0\xde\xf0\xfe\u0110\u0111\u014a\u014b"  # eth, thorn, d with a stroke, and eng
    "\u0104\u0105\u0118\u0119\u012e\u012f\u0172\u0173\u01ea\u01eb\u02db"  # with an ogonek
    "\xab\xbb\u2039\u203a\u201a\u201e"  # angled and low quotation marks
)
SELECT_T1_FONT = r"\ifdefined\Umathchar\else\fontencoding{T1}\selectfont\fi"

LATEX_ESCAPES = {
    **{c: f"${tex}$" for c, tex in MATH_SYMBOLS.items()},
    **{c: f"{{{SELECT_T1_FONT} {c}}}" for c in T1_CHARACTERS},
    **{c: "\\" + c for c in "#$%&_{}"},
    # Braces keep these from forming a ligature or starting a command's argument.
    **{c: f"{{{c}}}" for c in "[]*-`"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "'": r"\textquotesingle{}",
    '"': r"\texttt{\char34}",
}
# A template for each Unicode decomposition tag that marks a small form. At full size,
# 10 squared would read as 102, and one and a half as 11/2.
SMALL_FORM_TEMPLATES = {
    "<sub>": r"\textsubscript{%s}",
    "<super>": r"\textsuperscript{%s}",
    "<fraction>": r"{\scriptsize\,%s}",
}


def escape_latex(text: str) -> str:
    r"""Return LaTeX that prints `text` literally.

    >>> print(escape_latex("\u03b1\u2081 \u2a7d \uff15%"))
    $\alpha$\textsubscript{1} $\le$ 5\%
    """
    return "".join(map(escape_latex_character, normalize("NFC", text)))


def escape_latex_character(character: str) -> str:
    """Return LaTeX for `character`. A variant, such as a full-width digit, is normalised."""
    if character in LATEX_ESCAPES:
        return LATEX_ESCAPES[character]
    if not character.isprintable():
        return " "
    normalized = normalize("NFKC", character)
    if not all(c.isascii() or c in LATEX_ESCAPES for c in normalized):
        return character
    tag = decomposition(character).partition(" ")[0]
    latex = "".join(LATEX_ESCAPES.get(c, c) for c in normalized)
    return SMALL_FORM_TEMPLATES.get(tag, "%s") % latex
