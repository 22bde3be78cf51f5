"""`Assignment`: a different sheet for each student, and the grading of the returned workbooks.

sheets.py has one student's exercise. documents.py typesets it, and layout.py arranges it in
cells. answers.py converts the returned cells for `check_work`, grading.py gives the points, and
gradebook.py writes them. xlsx.py, the only module that needs openpyxl, is imported when needed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..._exercises import validate_exercise_size
from ..._validation.values import validate_count
from ...datasets import class_set
from ...working.books import validate_book
from .documents import render_latex_document
from .files import DirectoryPath, list_submissions, validate_output_directory, write_new_file
from .gradebook import write_feedback_and_gradebook
from .grading import Grade, flag_duplicate_sheets, grade_file, validate_points
from .layout import build_workbook_form
from .progress import iter_with_progress, print_generation_notice
from .sheets import Sheet, validate_sheet_names


@dataclass(frozen=True)
class Assignment:
    """A different exercise for each student, with its sheet, key, workbook and grading.

    The exercises are those of `datasets.class_set`. The same arguments always give the same
    assignment, so one script can write the files, and another can grade them later. Both
    methods need openpyxl, which the `xlsx` extra installs.

    >>> assignment = Assignment(n_students=3, seed=2027, names=["age", "dose"], book="esl")
    >>> assignment.names, assignment.book
    (('age', 'dose'), 'ESL')

    Attributes:
        n_students: The number of sheets, up to 300. A larger number keeps the earlier sheets.
        n_rows: The number of rows. 12 are enough for 40 students, and 14 for 80.
        n_features: The number of features, from 1 to 5.
        n_rounds: The number of rounds, from 3 to 8.
        seed: The seed of the exercises. Use a different one for each assignment.
        names: The feature names, all different.
        row_names: The row names, all different. By default, the rows are numbered from 0.
        book: The notation to use: "Li Hang", "Zhou", "ESL" or "Bishop".
    """

    n_students: int = 40
    n_rows: int = 12
    n_features: int = 2
    n_rounds: int = 3
    seed: int = 0
    names: Iterable[str] | None = None
    row_names: Iterable[object] | None = None
    book: str = "Li Hang"
    _sheets: list[Sheet] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        n_students = validate_count(self.n_students, "n_students")
        size = validate_exercise_size(self.n_rows, self.n_features, self.n_rounds, min_rounds=3)
        names = validate_sheet_names(self.names, size.n_features, "names", "column")
        row_names = validate_sheet_names(self.row_names, size.n_rows, "row_names", "row")
        book = validate_book(self.book)

        print_generation_notice(n_students)
        exercises = class_set(n_students, *size, self.seed)
        sheets = [
            Sheet(number, dataset, labels, size.n_rounds, names, row_names, book)
            for number, (dataset, labels) in enumerate(exercises, 1)
        ]

        # A frozen dataclass can set its fields only through `object`.
        object.__setattr__(self, "names", names)
        object.__setattr__(self, "row_names", row_names)
        object.__setattr__(self, "book", book.name)
        object.__setattr__(self, "_sheets", sheets)

    def write_files(self, output_directory: DirectoryPath) -> None:
        """Write sheets.tex, keys.tex, and in workbooks/ an .xlsx file for each student.

        A workbook has neither the solution nor the seed.

        >>> import os
        >>> Assignment(n_students=2).write_files("week5")  # doctest: +SKIP
        >>> sorted(os.listdir("week5/workbooks"))  # doctest: +SKIP
        ['sheet-001.xlsx', 'sheet-002.xlsx']

        Args:
            output_directory: A new or empty directory. Any other raises FileExistsError.
        """
        from .xlsx import render_workbook

        directory = validate_output_directory(output_directory)
        for file_name, has_answers in ("sheets.tex", False), ("keys.tex", True):
            document = render_latex_document(self._sheets, has_answers)
            write_new_file(directory / file_name, document.encode())
        for sheet in iter_with_progress(self._sheets, "Writing workbooks"):
            workbook = render_workbook(build_workbook_form(sheet))
            write_new_file(directory / "workbooks" / f"{sheet.file_stem}.xlsx", workbook)

    def grade_submissions(
        self,
        input_directory: DirectoryPath,
        output_directory: DirectoryPath,
        points: Mapping[str, float] | None = None,
    ) -> list[Grade]:
        """Write gradebook.csv and feedback/, and return a `Grade` for each file, in name order.

        A file that cannot be graded has `points=None` and a reason, and stops no other file.
        The size limit of a file is 5 MB, also when it is unzipped.

        >>> assignment = Assignment(n_students=2)
        >>> assignment.write_files("week5")  # doctest: +SKIP
        >>> grades = assignment.grade_submissions("week5/workbooks", "grades")  # doctest: +SKIP
        >>> grades[0].points, grades[0].review_reasons  # doctest: +SKIP
        (0.0, ['no answer is filled in'])

        Args:
            input_directory: The directory of returned workbooks, which may have any names.
                Hidden files and lock files are skipped.
            output_directory: A new or empty directory. Any other raises FileExistsError.
            points: The points of one answer for each status, from 0 to those of "right". The
                default is `{"right": 1, "follows": 0.5}`. A status that is left out earns 0.
        """
        points_by_status = validate_points(points)
        paths = list_submissions(input_directory)
        directory = validate_output_directory(output_directory)
        grades = [
            grade_file(path, self._sheets, points_by_status)
            for path in iter_with_progress(paths, "Grading files")
        ]
        grades = flag_duplicate_sheets(grades)
        write_feedback_and_gradebook(directory, grades, self._sheets)
        return grades
