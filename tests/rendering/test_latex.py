"""Tests of `Report.latex`. pdflatex is the oracle for what prints, and for what fits."""

import random
import re
import string
import subprocess

import pytest
from external_programs import require_program
from paths import DOCS_DIRECTORY

from adaboost import (
    AdaBoost,
    DecisionTree,
    RealAdaBoost,
    check_program,
    check_work,
    grid_search,
    worksheet,
)
from adaboost._rendering.blocks import Grid, Heading, Lines
from adaboost._rendering.latex_characters import LATEX_ESCAPES
from adaboost.datasets import class_set, li_hang_example, play_tennis, watermelon
from adaboost.working.report import Report

X, Y = li_hang_example()
BOOKS = ["Li Hang", "Zhou", "ESL", "Bishop"]
CHINESE_NAMES = ["密度", "含糖率"]
CYRILLIC_NAMES = ["возраст", "доза"]
MARKUP_NAMES = [r"\input{x} 100% $a_1$ & #2", "<i>*b*</i> | [c](d) `e` ~f", r"- \(e1/2\)"]
# Symbols that students type: comparisons, arrows, arithmetic, and small and wide forms.
STUDENT_SYMBOLS = (
    "\u2264 \u2265 \u2260 \u2a7d \u2a7e \u2192 \u21d2 \u27f9 \u27f6 \u21a6 \u22c5 \xb7 \xd7 "
    "\xf7 \u2212 \u2013 \u221a \u221e \u2248 \u2044 \xbd \u2153 \xb2 \u207b\xb9 \u03b1\u2081 "
    "\u03b5 \u03f5 \U0001d6fc \uff10\uff0e\uff13 \uff1c \uff05 \uff3c \uff5b \u2026"
)
ESCAPED_CHARACTERS = [key for key in LATEX_ESCAPES if len(key) == 1]

PLAIN_DOCUMENT = r"\documentclass{article}\begin{document}\input{report}\end{document}"
CHINESE_DOCUMENT, CYRILLIC_DOCUMENT = re.findall(
    r"(?s)```latex\n(.*?)```", (DOCS_DIRECTORY / "latex.md").read_text("utf-8")
)
RUSSIAN_LETTERS = "".join(map(chr, range(0x410, 0x450)))
# The characters of random names, and the document that supports them.
ALPHABETS = {
    "lowercase": (string.ascii_lowercase + "_  ", PLAIN_DOCUMENT),
    "ascii": (string.ascii_letters + string.digits + string.punctuation, PLAIN_DOCUMENT),
    "wide": ("WMmw@%", PLAIN_DOCUMENT),
    "chinese": ("密度含糖率色泽根蒂敲声纹理脐部触感", CHINESE_DOCUMENT),
    "cyrillic": (RUSSIAN_LETTERS + "   ", CYRILLIC_DOCUMENT),
    "wide_cyrillic": ("ЩЖЮШщжюш", CYRILLIC_DOCUMENT),
}
# After these commands, the log lists each character of each page, with its font.
TRACE_CHARACTERS = r"\tracingoutput=1 \showboxdepth=99 \showboxbreadth=9999 "


@pytest.fixture
def compile_latex(tmp_path):
    """A function that compiles `body` in `document`, and returns the log."""
    require_program("pdflatex")

    def compile_body(body, document=PLAIN_DOCUMENT):
        (tmp_path / "report.tex").write_text(body, encoding="utf-8")
        (tmp_path / "main.tex").write_text(document, encoding="utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-draftmode", "main"]
        subprocess.run(command, cwd=tmp_path, capture_output=True)
        return (tmp_path / "main.log").read_text("latin-1")

    return compile_body


def find_problems(log):
    """Return each error, overfull line, overfull page and missing character in `log`."""
    return re.findall(r"(?m)^(?:! |Overfull|Missing character).*\n.*", log)


def render_reports(reports):
    return "\n".join(report.latex() for report in reports)


def parse_tabulars(latex):
    """Return the cells of each tabular in `latex`, by row."""
    tabulars = []
    for body in re.findall(r"(?s)\\begin{tabular}.*?\n(.*?)\\end{tabular}", latex):
        lines = re.sub(r"\\raggedright | \\tabularnewline| \\hline", "", body).splitlines()
        tabulars.append([line.split(" & ") for line in lines])
    return tabulars


# Characters


def test_latex_escapes_user_text():
    latex = Report.from_blocks([Lines(MARKUP_NAMES)]).latex()
    assert r"\textbackslash{}input\{x\} 100\% \$a\_1\$ \& \#2" in latex
    assert r"\input" not in latex and r"{-} \textbackslash{}(e1/2" in latex and "<" not in latex


def test_latex_preserves_small_forms_and_non_latin_scripts():
    latex = Report.from_blocks(["10\xb2 1\xbd \uff13 cafe\u0301 密度"]).latex()
    assert r"10\textsuperscript{2} 1{\scriptsize\,1$/$2} 3 " + "caf\xe9 密度" in latex


def test_latex_prints_symbols_and_latin_letters_without_packages(compile_latex):
    text = f"{STUDENT_SYMBOLS} {' '.join(ESCAPED_CHARACTERS)} éüñçßøłőžğ \x00\ud800"
    blocks = [Heading(text), Lines(["", "\x00", text]), Grid([text[:99]], [[text[-99:]]])]
    reports = [Report.from_blocks(blocks)]
    for answer in ["\uff10\uff0e\uff19", "\u03b1\u2081 = 3\u22c50.3", "?" * 200]:
        reports.append(check_work(X, Y, [answer]).report)
    assert find_problems(compile_latex(render_reports(reports))) == []


def test_latex_prints_chinese_names_and_leaves_later_text_intact(compile_latex):
    sheet = worksheet(*watermelon(), names=CHINESE_NAMES)
    log = compile_latex(TRACE_CHARACTERS + sheet.latex() + r"糖度\newpage", CHINESE_DOCUMENT)
    assert find_problems(log) == []
    # CJKutf8 has a subfont for each block of 256 code points. The log has the low byte.
    glyphs = re.findall(r"\\C70/gbsn/m/n/[\d.]+/(\w\w) ", log)
    assert glyphs == [f"{ord(character) >> 8:02x}" for character in "密度密度含糖率糖度"]


def test_latex_prints_cyrillic_names(compile_latex):
    [exercise] = class_set(1)
    sheet = worksheet(*exercise, names=CYRILLIC_NAMES)
    log = compile_latex(TRACE_CHARACTERS + sheet.latex(), CYRILLIC_DOCUMENT)
    assert find_problems(log) == []
    # The log may write a byte as ^^e2. T2A has the Russian letters at their cp1251 codes.
    log = re.sub(r"\^\^([0-9a-f]{2})", lambda match: chr(int(match[1], 16)), log)
    printed = "".join(re.findall(r"(?m)\\T2A/\S+ ([\xc0-\xff])$", log))
    assert printed.encode("latin-1").decode("cp1251") == "возраст" * 2 + "доза"


def test_latex_leaves_unsupported_character_to_latex(compile_latex):
    log = compile_latex(worksheet(*watermelon(), names=CHINESE_NAMES).latex())
    assert "(U+5BC6)" in find_problems(log)[0]


# The division of a table


def test_latex_divides_long_table_evenly_and_repeats_header():
    rows = [[str(i)] for i in range(70)]
    tabulars = parse_tabulars(Report.from_blocks([Grid(["row"], rows)]).latex())
    assert [tabular[0] for tabular in tabulars] == [["row"]] * 3
    assert [row for tabular in tabulars for row in tabular[1:]] == rows
    assert min(map(len, tabulars)) > 20


@pytest.mark.parametrize(
    "first_column, key_column", [(["row", "a", "b"],) * 2, (["k", "a", "a"], [r"\#", "1", "2"])]
)
def test_latex_divides_wide_table_and_repeats_identifying_column(first_column, key_column):
    columns = [first_column, *([f"c{j}", f"0.{j}1", f"0.{j}2"] for j in range(30))]
    header, *rows = zip(*columns)
    tabulars = parse_tabulars(Report.from_blocks([Grid(header, rows)]).latex())
    printed_columns = []
    for tabular in tabulars:
        first, *others = map(list, zip(*tabular))
        assert first == key_column
        printed_columns += others
    assert len(tabulars) == 3
    assert printed_columns == [column for column in columns if column != key_column]


# Widths and heights


@pytest.mark.parametrize("body", [r"\noindent\rule{346pt}{1pt}", r"\noindent\rule{1pt}{560pt}"])
def test_find_problems_reports_overfull_line_and_page(body, compile_latex):
    [problem] = find_problems(compile_latex(body))
    assert problem.startswith("Overfull")


def build_sheet_and_key(*arguments, **options):
    return [worksheet(*arguments, **options, answers=answers) for answers in (False, True)]


def test_latex_of_textbook_examples_fits_page(compile_latex):
    parameter_grid = {
        "weak_learner": [DecisionTree(1), DecisionTree(2)],
        "n_weak_learner": [1, 2],
        "learning_rate": [0.5, 1],
    }
    reports = [
        *build_sheet_and_key(*play_tennis(), 3),
        *build_sheet_and_key(*play_tennis(), 7),
        AdaBoost(n_weak_learner=8).fit(*play_tennis()).explain(),
        AdaBoost(n_weak_learner=40).fit(*watermelon()).explain(book="ESL"),
        AdaBoost().fit(X[:3], MARKUP_NAMES, names=MARKUP_NAMES[:1]).explain(MARKUP_NAMES),
        RealAdaBoost().fit(X, Y).explain(book="Zhou"),
        grid_search(AdaBoost(), parameter_grid, *watermelon(), cv=2).report,
        check_work(X, Y, ["?", "0.9"], ["1/2 ln(7/3)", 0.1], weights=[[0.1] * 10]).report,
        check_program(lambda dataset, labels, n_rounds, new_rows: [1] * len(new_rows)).report,
    ]
    assert find_problems(compile_latex(render_reports(reports))) == []


@pytest.mark.parametrize(
    "names, document",
    [
        (None, PLAIN_DOCUMENT),
        pytest.param(["density", "sugar"], PLAIN_DOCUMENT, marks=pytest.mark.slow),
        pytest.param(CHINESE_NAMES, CHINESE_DOCUMENT, marks=pytest.mark.slow),
        pytest.param(CYRILLIC_NAMES, CYRILLIC_DOCUMENT, marks=pytest.mark.slow),
    ],
    ids=["default", "english", "chinese", "cyrillic"],
)
def test_class_set_sheet_and_key_each_fit_one_page(names, document, compile_latex):
    reports = []
    for n_rows, n_rounds in [(12, 3), (14, 3), (12, 4), (14, 4)]:
        exercises = class_set(len(BOOKS), n_rows=n_rows, n_rounds=n_rounds)
        for exercise, book in zip(exercises, BOOKS):
            reports += build_sheet_and_key(*exercise, n_rounds, names=names, book=book)
    body = "".join(rf"\section*{{Sheet}}{report.latex()}\newpage" for report in reports)
    log = compile_latex(body + r"\typeout{next page: \thepage.}", document)
    assert find_problems(log) == []
    assert re.findall(r"next page: (\d+)", log) == [str(len(reports) + 1)]


def build_random_reports(rng, alphabet):
    """Return each kind of report for a random table, whose names are drawn from `alphabet`."""
    max_length = rng.choice([3, 8, 20, 60])

    def draw_names(count):
        lengths = [rng.randint(1, max_length) for _ in range(count)]
        return [f"{''.join(rng.choices(alphabet, k=n))}{i}n" for i, n in enumerate(lengths)]

    def draw_column(row_count):
        scale = 10.0 ** rng.randint(-20, 20)
        numbers = [rng.uniform(-scale, scale) for _ in range(9)]
        return rng.choices(rng.choice([draw_names(4), range(9), numbers]), k=row_count)

    row_count = rng.choice([14, 30, 60])
    feature_count = rng.choice([1, 2, 4, 6])
    n_rounds = rng.choice([2, 3, 8])
    dataset = [list(x) for x in zip(*(draw_column(row_count) for _ in range(feature_count)))]
    classes = draw_names(rng.choice([2, 2, 3, 12]))
    labels = classes + rng.choices(classes, k=row_count - len(classes))
    names = draw_names(feature_count)
    options = {"row_names": draw_names(row_count), "book": rng.choice(BOOKS)}
    reports = build_sheet_and_key(dataset, labels, n_rounds, names=names, **options)
    for model in [AdaBoost(n_weak_learner=n_rounds), AdaBoost(DecisionTree(4), 2)]:
        reports.append(model.fit(dataset, labels, names=names).explain(**options))
    answers = [draw_names(1), [rng.random()]]
    reports.append(check_work(dataset, labels, *answers, names=names, **options).report)
    return reports


@pytest.mark.parametrize("alphabet_name", ALPHABETS)
@pytest.mark.parametrize("table_count", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_latex_of_random_tables_fits_page(alphabet_name, table_count, compile_latex):
    alphabet, document = ALPHABETS[alphabet_name]
    rng = random.Random(f"{alphabet_name} {table_count}")
    body = "".join(
        render_reports(build_random_reports(rng, alphabet)) for _ in range(table_count)
    )
    assert find_problems(compile_latex(body, document)) == []


@pytest.mark.parametrize("alphabet_name", ALPHABETS)
def test_latex_of_largest_worksheet_fits_page(alphabet_name, compile_latex):
    alphabet, document = ALPHABETS[alphabet_name]
    rng = random.Random(0)
    dataset = [[rng.randrange(1000) / 8 for _ in range(6)] for _ in range(60)]
    labels = rng.choices([-1, 1], k=60)
    names = ["".join(rng.choices(alphabet, k=length)) for length in (4, 8, 12, 20, 30, 50)]
    reports = build_sheet_and_key(dataset, labels, 8, names=names)
    assert find_problems(compile_latex(render_reports(reports), document)) == []


@pytest.mark.parametrize(
    "characters, document",
    [
        (
            [*ESCAPED_CHARACTERS, *string.ascii_letters, *string.digits, *"!(),./:;=?@+æŒ"],
            PLAIN_DOCUMENT,
        ),
        (RUSSIAN_LETTERS, CYRILLIC_DOCUMENT),
        (CHINESE_NAMES[0], CHINESE_DOCUMENT),
    ],
    ids=["latin", "cyrillic", "chinese"],
)
def test_latex_bounds_width_of_each_character(characters, document, compile_latex):
    grids = [Grid([character * 90], [[""]]) for character in characters]
    assert find_problems(compile_latex(Report.from_blocks(grids).latex(), document)) == []
