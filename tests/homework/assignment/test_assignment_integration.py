"""Tests that pass the files of `Assignment` through LibreOffice and pdflatex."""

import os
import subprocess
from fractions import Fraction

import pytest
from external_programs import require_program
from openpyxl import load_workbook
from workbook_helpers import (
    BOOKS,
    create_assignment,
    fill_cells,
    format_four_decimals,
    get_cells,
    open_blank_workbook,
    solve_workbook,
)

from adaboost import Assignment

pytestmark = pytest.mark.slow


def format_formula(value):
    """Return `value` as a formula, for which LibreOffice computes and saves a value."""
    return f"={value}" if isinstance(value, Fraction) else f"=ROUND({value},4)"


def test_correct_work_saved_by_libreoffice_gets_full_points(tmp_path):
    require_program("soffice")
    (tmp_path / "filled").mkdir()
    for book in BOOKS:
        for number, format_number in enumerate([str, format_four_decimals, format_formula], 1):
            workbook = open_blank_workbook(create_assignment(book), number)
            solve_workbook(workbook, format_number)
            fill_cells(workbook, student_name="\u674e\u822a")
            workbook.save(tmp_path / "filled" / f"{book} {number}.xlsx")

    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
    files = sorted((tmp_path / "filled").iterdir())
    subprocess.run([*command, *files], cwd=tmp_path, check=True, timeout=300)

    for book in BOOKS:
        grades = create_assignment(book).grade_submissions(tmp_path / "saved", tmp_path / book)
        graded = [grade for grade in grades if grade.points is not None]
        assert [grade.path.stem for grade in graded] == [f"{book} {n}" for n in (1, 2, 3)]
        for grade in graded:
            assert (grade.points, grade.review_reasons) == (grade.max_points, [])
            assert grade.student_name == "\u674e\u822a"

    workbook = load_workbook(tmp_path / "saved" / "ESL 1.xlsx")
    assert get_cells(workbook, "error_1")[0].number_format == "@"
    validations = workbook.active.data_validations.dataValidation
    assert {validation.formula1 for validation in validations} == {"feature_names", '"+1,-1"'}


@pytest.mark.parametrize("book, n_rows, n_rounds", [("Li Hang", 18, 4), ("Bishop", 18, 3)])
@pytest.mark.parametrize("document", ["sheets", "keys"])
def test_document_compiles_to_one_page_for_each_sheet(
    tmp_path, document, book, n_rows, n_rounds
):
    require_program("pdflatex")
    names = ["Gr\xf6\xdfe_1 & 5%", "\u03b2 \\x"]
    Assignment(3, n_rows, 2, n_rounds, names=names, book=book).write_files(tmp_path)
    command = ["pdflatex", "-interaction=nonstopmode", document]
    log = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "(3 pages" in log and "Overfull" not in log


@pytest.mark.parametrize(
    "name, line_start, package_file",
    [
        ("\u0434\u043e\u0437\u0430", r"\usepackage[T2A]", "t2aenc.def"),
        ("\u5e74\u9f84", r"\usepackage{CJKutf8}", "CJKutf8.sty"),
    ],
)
def test_document_compiles_in_other_script_with_one_line_uncommented(
    tmp_path, name, line_start, package_file
):
    require_program("pdflatex")
    is_missing = subprocess.run(["kpsewhich", package_file], capture_output=True).returncode
    if is_missing and "CI" not in os.environ:
        pytest.skip(f"{package_file} is not installed")
    Assignment(2, names=[name, "\u03b2"]).write_files(tmp_path)
    source = (tmp_path / "keys.tex").read_text("utf-8")
    assert f"% {line_start}" in source
    (tmp_path / "keys.tex").write_text(source.replace(f"% {line_start}", line_start), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "keys"]
    assert b"(2 pages" in subprocess.check_output(command, cwd=tmp_path)
