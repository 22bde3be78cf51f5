"""The LaTeX documents: every worksheet, or every key, with each sheet on a new page."""

from collections.abc import Sequence

from ..worksheet import worksheet
from .sheets import Sheet

SHEETS_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
% For Cyrillic names, uncomment the next line.
% \usepackage[T2A]{fontenc}
% For Chinese names, uncomment the next line.
% \usepackage{CJKutf8} \AtBeginDocument{\begin{CJK}{UTF8}{gbsn}} \AtEndDocument{\end{CJK}}
\pagestyle{empty}
"""


def render_latex_document(sheets: Sequence[Sheet], has_answers: bool) -> str:
    """Return a complete document of `sheets`, with their fields filled if `has_answers`."""
    body = "\\newpage\n".join(render_sheet_page(sheet, has_answers) for sheet in sheets)
    return SHEETS_PREAMBLE + "\\begin{document}\n" + body + "\\end{document}\n"


def render_sheet_page(sheet: Sheet, has_answers: bool) -> str:
    """Return the worksheet of `sheet`, under a heading with its number and `sheet_id`."""
    report = worksheet(
        sheet.dataset,
        sheet.labels,
        sheet.n_rounds,
        names=sheet.names,
        row_names=sheet.row_names,
        book=sheet.book.name,
        answers=has_answers,
    )
    heading = rf"\section*{{Sheet {sheet.number} \hfill \small\texttt{{{sheet.sheet_id}}}}}"
    return heading + "\n" + report.latex()
