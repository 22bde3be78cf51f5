"""A text has exactly one reading or is unreadable, so it is never marked with the wrong one."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import DATA_DIRECTORY, DOCS_DIRECTORY

from adaboost import check_work, worksheet
from adaboost.datasets import exercise, li_hang_example, play_tennis
from adaboost.homework.parsing.lists import split_entries

TYPED_ANSWERS = json.loads((DATA_DIRECTORY / "typed-answers.json").read_text("utf-8"))[
    "answers"
]
N_BLIND_ANSWERS = 176  # the answers that were written without sight of the parser


def get_status(argument, text):
    """Return the status of `text` as round 1's answer to `argument`, on Example 8.1."""
    return check_work(*li_hang_example(), **{argument: [text]}).answers[0].status


def test_check_work_misreads_no_typed_answer():
    statuses = [get_status(answer["argument"], answer["text"]) for answer in TYPED_ANSWERS]
    for answer, status in zip(TYPED_ANSWERS, statuses):
        expected = "right" if answer["is_correct"] else "wrong"
        assert status in (expected, "unreadable"), answer
    assert N_BLIND_ANSWERS - statuses[:N_BLIND_ANSWERS].count("unreadable") >= 90


def format_weights(low, high, separator):
    return separator.join([low] * 6 + [high] * 3 + [low])


ANSWERS_BY_STATUS = {
    "right": {
        "errors": ["0.3", "0,3", "3/10", "30%", "e1 = 3 x 0.1 = 0.3", r"\frac{3}{10}"],
        "alphas": ["0.4236", "1/2 ln 7/3", "ln(7/3)/2", "½ ln(7/3) ≈ 0.42"],
        "learners": [
            "x > 2.5",
            "x < 3",
            "x > 2.5 -> -1",
            "if x < 2.5, +1",
            "-1 if x > 2",
            "1, x<2.5; -1, x>2.5",
            "sign(2.5 - x)",
        ],
        "weights": [format_weights("1/14", "1/6", " "), format_weights("0,07", "0,17", ", ")],
    },
    "wrong": {
        "errors": ["0.7", "0,6", "1/10", "e = 0.15"],
        "alphas": ["-0.4236", "ln(3/7)/2", "0.2118"],
        "learners": ["x < 3.5", "x > 2.5: +1", "if x < 2.5 then -1", "sign(x - 2.5)"],
        "weights": [format_weights("1/6", "1/14", "; ")],
    },
}
KNOWN_ANSWERS = [
    (argument, text, status)
    for status, texts_by_argument in ANSWERS_BY_STATUS.items()
    for argument, texts in texts_by_argument.items()
    for text in texts
]
NUMBERING = ["1. ", "2. ", "1) ", "(2) ", "[1] ", "1: ", "1, ", "1 - ", "- ", "+ ", "* ", "• "]
NUMBERING += ["a) ", "Q1 ", "Round 1: ", "#1 ", "① "]
REMARKS = ["I think", "so alpha = 0.42", "e = 0.3", "1 - 0.3 = 0.7", "not 0.3", "< 0.5", "≤ 1"]
REMARKS += [
    "!= 0.7",
    "3 wrong",
    "round 1",
    "x = 6, 7, 8",
    "see eq. 8.1",
    "2026-03-10",
    "¹ note",
]
REMARK_TEMPLATES = [
    " {}",
    ", {}",
    "; {}",
    ". {}",
    ": {}",
    " - {}",
    " \u2014 {}",
    " ({})",
    "\n{}",
]
PUNCTUATION = [".", "...", ",", ";", "!", "?", " ✓", "*"]
FORMATTED_REMARKS = st.builds(str.format, *map(st.sampled_from, [REMARK_TEMPLATES, REMARKS]))


@pytest.mark.parametrize("argument, text, expected", KNOWN_ANSWERS)
def test_check_work_reads_undecorated_answer(argument, text, expected):
    assert get_status(argument, text) == expected


@settings(max_examples=500)
@given(
    st.sampled_from(KNOWN_ANSWERS),
    st.just("") | st.sampled_from(NUMBERING),
    st.just("") | FORMATTED_REMARKS,
    st.just("") | st.sampled_from(PUNCTUATION),
)
def test_decoration_never_changes_reading(answer, numbering, remark, punctuation):
    argument, text, expected = answer
    decorated_text = numbering + text + remark + punctuation
    assert get_status(argument, decorated_text) in (expected, "unreadable")


@pytest.mark.parametrize("book", ["Li Hang", "Zhou", "ESL", "Bishop"])
@pytest.mark.parametrize(
    "example",
    [
        li_hang_example(),
        exercise(),
        play_tennis(),
        ([[0], [1], [2], [3]], [1, 2, 1, 2]),
        ([[0], [1], [2], [3]], ["low risk", "if", "if", "a, b"]),
        ([[0], [1]], ["no", "yes"]),  # Alpha is infinite.
    ],
)
def test_check_work_marks_worksheet_key_right(example, book):
    n_rounds = 1 if len(example[1]) == 2 else 2
    key = worksheet(*example, n_rounds, book=book, answers=True)
    row_table, round_table = key._blocks[-2:]
    *weights, predictions = list(zip(*row_table.rows))[-n_rounds - 1 :]
    _, *round_columns = zip(*round_table.rows)
    boxes = dict(zip(["learners", "errors", "alphas", "normalizers"], round_columns))
    verdict = check_work(*example, **boxes, weights=weights, predictions=predictions, book=book)
    assert {answer.status for answer in verdict.answers if answer.given is not None} == {
        "right"
    }


def collect_documented_examples():
    """Return the code spans of each table column of the syntax page, by section and header."""
    examples = {}
    for section in (DOCS_DIRECTORY / "answer-syntax.md").read_text("utf-8").split("\n## ")[1:]:
        title = section.splitlines()[0]
        for table in re.findall(r"(?m)(?:^\|.*\n)+", section):
            rows = [line.split("|")[1:-1] for line in table.splitlines()]
            for header, *cells in zip(*rows):
                examples[title, header.strip()] = re.findall("`(.*?)`", " ".join(cells))
    return examples


DOCUMENTED_EXAMPLES = collect_documented_examples()


@pytest.mark.parametrize("header", ["Examples", "Write", "Unreadable"])
def test_documented_numbers_have_documented_readability(header):
    statuses = [get_status("alphas", text) for text in DOCUMENTED_EXAMPLES["Numbers", header]]
    assert {status == "unreadable" for status in statuses} == {header == "Unreadable"}


@pytest.mark.parametrize("text", DOCUMENTED_EXAMPLES["Stumps", "Examples"])
def test_documented_stump_is_readable(text):
    dataset = [[1, 5, "Sunny"], [4, 9, "Rain"]]
    names = ["x", "dose", "Outlook"]
    verdict = check_work(dataset, ["Yes", "No"], learners=[text], names=names)
    assert verdict.answers[0].status in ("right", "wrong")


def test_documented_lists_have_documented_entries():
    assert list(map(split_entries, DOCUMENTED_EXAMPLES["Lists", "Examples"])) == [
        ["1/6", "1/6", "1/2", "1/6"],
        ["0.25", "0.25", "0.5"],
        ["0.25", "0.75"],
        ["1", "-1"],
        ["+", "-"],
        ["Yes", "No"],
    ]
