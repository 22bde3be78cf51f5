"""Tests of plain text, HTML and Markdown, checked with independent parsers."""

import html
import re
import subprocess

import markdown
import pytest
from external_programs import require_program

from adaboost import AdaBoost, RealAdaBoost, check_work, worksheet
from adaboost._rendering.blocks import Grid, Lines
from adaboost.datasets import li_hang_example
from adaboost.working.report import Report

X, Y = li_hang_example()
BOOKS = ["Li Hang", "Zhou", "ESL", "Bishop"]
MARKUP_NAMES = [
    r"\input{x} 100% $a_1$ & #2",
    "<i>*b*</i> | [c](d) `e` ~~f~~",
    r"- \(e1/2\) www.a.b",
]


def build_report_with_markup_names():
    model = AdaBoost(n_weak_learner=2).fit(X[:3], MARKUP_NAMES, names=[MARKUP_NAMES[1]])
    return model.explain(row_names=MARKUP_NAMES)


def build_reports(book):
    """Return reports for `book` that together contain every kind of formula."""
    return [
        AdaBoost(n_weak_learner=6).fit(X, Y).explain(book=book),
        AdaBoost(n_weak_learner=4, learning_rate=0.5)
        .fit(X[:4], list("abca"))
        .explain(book=book),
        RealAdaBoost(2).fit(X, Y).explain(book=book),
        worksheet(X, Y, book=book),
        check_work(X, Y, [0.3, 0.9], book=book).report,
    ]


def strip_tags(page_html):
    return html.unescape(re.sub(r"<[^>]*>", "", page_html))


def test_plain_text_gives_chinese_characters_width_two():
    lines = Report.from_blocks([Grid(["\u5bc6\u5ea6", "y"], [["a", "b"]])]).splitlines()
    assert lines == ["\u5bc6\u5ea6  y", "----  -", "a     b"]


# HTML


def test_html_has_tables_and_escapes_user_text():
    report = AdaBoost().fit(X, ["<b>" if y > 0 else "$a$" for y in Y]).explain()
    page_html = report._repr_html_()
    assert page_html.count("<table") == 8 and "<mfrac>" in page_html
    assert "&lt;b&gt;" in page_html and "<b>" not in page_html
    assert repr(report) == str(report)


@pytest.mark.parametrize("book", BOOKS)
def test_html_formula_without_tags_equals_plain_text(book):
    ascii_equivalents = {
        "\u22ef": "...",
        "\u2212": "-",
        "\u22c5": "*",
        "\u2264": "<=",
        "\u03b1": "alpha",
        "\u03b5": "eps",
    }
    for report in build_reports(book):
        formulas = re.findall(r"<math.*?</math>", report._repr_html_())
        plain_texts = {
            strip_tags(formula).translate(str.maketrans(ascii_equivalents))
            for formula in formulas
        }
        assert plain_texts
        assert [text for text in plain_texts if text not in " ".join(report.split())] == []


def test_html_fraction_hides_slash_and_parentheses():
    page_html = AdaBoost(n_weak_learner=1).fit(X, Y).explain()._repr_html_()
    assert "= 1/2 ln((1 \u2212 e1) / e1) = 0.4236" in strip_tags(page_html)
    visible_html = re.sub(r'<mtext style="display: none">.*?</mtext>', "", page_html)
    assert "= 12 ln1 \u2212 e1e1 = 0.4236" in strip_tags(visible_html)


# Markdown


def parse_python_markdown(source):
    return markdown.markdown(source, extensions=["tables"])


def parse_github_markdown(source):
    require_program("cmark-gfm")
    command = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough", "-e", "autolink"]
    return subprocess.check_output(command, input=source, encoding="utf-8")


PARSERS = [parse_python_markdown, parse_github_markdown]


@pytest.mark.parametrize("parse", PARSERS)
def test_markdown_escapes_user_text(parse):
    page_html = parse(build_report_with_markup_names().markdown())
    tags = " ".join(sorted(set(re.findall(r"<(\w+)", page_html))))
    assert tags == "br h3 p span table tbody td th thead tr"
    cells = [strip_tags(cell) for cell in re.findall(r"<tr>\n<td>(.*?)</td>", page_html)]
    assert cells[:3] == MARKUP_NAMES and page_html.count("<table>") == 5


@pytest.mark.parametrize("parse", PARSERS)
def test_markdown_hides_user_dollars_and_backslashes_from_mathjax(parse):
    page_html = parse(Report.from_blocks([Lines(["price ($)", *MARKUP_NAMES])]).markdown())
    mathjax_input = re.sub(
        r'<span class="tex2jax_ignore mathjax_ignore">.*?</span>', "", page_html
    )
    assert "price ($)" in strip_tags(page_html)
    assert not set("$\\") & set(strip_tags(mathjax_input))


@pytest.mark.parametrize("book", BOOKS)
def test_markdown_formulas_survive_github_parser(book):
    """GitHub parses the Markdown first, and then searches for a $ at the start of a word."""
    source = "\n".join(report.markdown() for report in build_reports(book))
    text_nodes = map(html.unescape, re.split(r"<[^>]*>", parse_github_markdown(source)))
    formulas = [
        formula
        for text in text_nodes
        for formula in re.findall(r"(?<![^ \n(])\$[^$]+\$(?!\w)", text)
    ]
    assert formulas == re.findall(r"\$[^$]+\$", source) and len(formulas) > 100
