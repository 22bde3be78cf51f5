"""The worksheet: an exercise to hand out, and the same page with its answers filled in."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import floor
from typing import NamedTuple

from .._rendering.blocks import Block, Grid, Heading, Lines, format_count, format_decimal
from .._rendering.formulas import (
    FormulaPart,
    RealNumber,
    make_call,
    make_formula,
    make_fraction,
    make_phrase,
    make_symbol,
)
from .._rendering.plain_text import measure_display_width
from .._rendering.predictors import format_stump
from .._splits import Split
from .._validation.labels import validate_training_data
from .._validation.tables import validate_row_names
from .._validation.values import Dataset, Labels, validate_count, validate_flag
from ..learners.training import TrainingSet
from ..models.adaboost import AdaBoost
from ..working.books import Book, validate_book
from ..working.report import Report
from ..working.solution import WorkedSolution
from ..working.steps import make_alpha_formula, make_exponentials
from ..working.tables import (
    MAX_PRINTED_FEATURES,
    build_data_table,
    describe_label_encoding,
    format_class_code,
)

WORKSHEET_TITLE = "AdaBoost by hand"
MAX_WORKSHEET_ROWS = 60
MAX_WORKSHEET_ROUNDS = 8
MAX_COLUMNS_WITH_FRACTIONS = 5  # With more features plus rounds, only decimals fit on the page.
MAX_PRINTED_FRACTION_LENGTH = 7  # in characters
# The width that a page has for names and weights, and that a column of fractions takes of it.
MAX_WIDTH_WITH_FRACTIONS = 47  # in characters
FRACTION_COLUMN_WIDTH = 11


def worksheet(
    dataset: Dataset,
    labels: Labels,
    n_rounds: int = 3,
    *,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    book: str = "Li Hang",
    answers: bool = False,
) -> Report:
    """Return an exercise sheet: instructions with formulas, the data, and fields to fill in.

    >>> from adaboost import datasets
    >>> solution = worksheet(*datasets.exercise(), n_rounds=1, book="Zhou", answers=True)
    >>> print(*solution.splitlines()[-3:], sep="\\n")
    round  the stump h_t(x), with labels  eps_t         alpha_t  Z_t
    -----  -----------------------------  ------------  -------  ------
    1      +1 if x <= 9.5 else -1         1/8 = 0.1250  0.9730   0.6614

    Args:
        dataset: At most 60 rows, of at most 6 features. 14 rows and 4 rounds fit on a page.
        labels: One label for each row.
        n_rounds: The number of rounds in the exercise, at most 8.
        names: The feature names.
        row_names: The row names. By default, the rows are numbered from 0.
        book: The notation to use: "Li Hang", "Zhou", "ESL" or "Bishop".
        answers: Whether to fill in the fields. `explain()` gives the full worked solution.
    """
    table, labels, weights = validate_training_data(dataset, labels, names=names)
    validate_count(len(table), "the number of rows", maximum=MAX_WORKSHEET_ROWS)
    validate_count(
        table.schema.feature_count, "the number of columns", maximum=MAX_PRINTED_FEATURES
    )
    n_rounds = validate_count(n_rounds, "n_rounds", maximum=MAX_WORKSHEET_ROUNDS)
    row_names = validate_row_names(row_names, len(table))
    notation = validate_book(book)
    training_set = TrainingSet.from_validated(table, labels, weights)

    if validate_flag(answers, "answers"):
        model = AdaBoost(n_weak_learner=n_rounds).fit(table.to_lists(), labels)
        solution = WorkedSolution(model._fitted, row_names, notation)
        fields = fill_answer_fields(solution, n_rounds)
        first_line = format_solution_note(solution)
    else:
        fields = make_empty_fields(len(table), n_rounds)
        first_line = "Name: " + "_" * 40

    # A real category would make the example a real split, which could be an answer.
    example_stump = format_example_stump(training_set, category_placeholder="...")
    stump_instruction = make_phrase("Write it in this form: ", example_stump)
    lines = [
        first_line,
        *format_instructions(training_set, notation, n_rounds, stump_instruction),
        *describe_label_encoding(training_set.source_classes),
    ]
    blocks: list[Block] = [
        Heading(WORKSHEET_TITLE),
        Lines(lines),
        build_rows_form(training_set, row_names, notation, fields),
        build_rounds_form(notation, fields),
    ]
    return Report.from_blocks(blocks)


# The instructions


def format_instructions(
    training_set: TrainingSet, book: Book, n_rounds: int, stump_instruction: str
) -> Iterator[str]:
    """Yield the lines of the instructions. `stump_instruction` gives the format of a stump."""
    round_count = format_count(n_rounds, "round")
    yield f"Work {round_count} of AdaBoost. Write fractions or four decimals."
    yield "A stump makes one split on one column, and gives each side a label."
    yield stump_instruction
    yield make_phrase(
        "Every row starts with the weight ",
        make_formula(book.make_weights_symbol(1), "=", make_fraction(1, len(training_set))),
        ". Round 1 gives ",
        book.make_weights_symbol(2),
        ".",
    )
    for i, step in enumerate(format_round_steps(book, len(training_set.classes)), 1):
        yield make_phrase(f"{i}. ", step)
    decision_rule = format_decision_rule(book, len(training_set.classes), n_rounds)
    yield make_phrase("Last, give each row's label: ", decision_rule, ".")


def format_round_steps(book: Book, n_classes: int) -> Iterator[str]:
    """Yield the instruction for each step of a round."""
    m = book.round_letter
    error = book.make_error_symbol(m)
    exp_alpha, exp_minus_alpha = make_exponentials(m)
    z = make_symbol("Z", m)

    yield make_phrase(
        "In round ",
        make_symbol(m),
        ", find the stump ",
        book.make_learner_symbol(m),
        " that has the least error ",
        error,
        ".",
    )
    error_line = make_phrase(make_formula(error, "="), " the sum of the wrong rows' weights")
    if book.convention.normalizes:
        yield make_phrase(error_line, ".")
    else:
        yield make_phrase(error_line, " / the sum of all weights.")
    yield make_phrase(make_alpha_formula(book, m, n_classes), ".")
    if book.convention.normalizes:
        accuracy = make_formula("(", make_formula(1, "-", error), ")", separator="")
        yield make_phrase(
            make_formula(z, "=", error, exp_alpha, "+", accuracy, exp_minus_alpha), "."
        )
        yield make_phrase(
            "Weights: multiply wrong rows by ",
            make_formula(exp_alpha, "/", z),
            ", right rows by ",
            make_formula(exp_minus_alpha, "/", z),
            ".",
        )
    else:
        yield make_phrase(
            "Multiply only the wrong rows' weights by ", exp_alpha, ". Do not normalise."
        )


def format_decision_rule(book: Book, n_classes: int, n_rounds: int) -> str:
    """Format the rule that combines `n_rounds` stumps into the final prediction."""
    if n_classes > 2:
        return "the class whose stumps have the largest sum of alphas"
    terms: list[FormulaPart] = [make_symbol("alpha", 1), book.make_learner_symbol(1)]
    if n_rounds > 2:
        terms += ["+", "..."]
    if n_rounds > 1:
        terms += ["+", make_symbol("alpha", n_rounds), book.make_learner_symbol(n_rounds)]
    return make_formula(book.make_final_symbol(), "=", make_call(make_symbol("sign"), *terms))


def format_example_stump(training_set: TrainingSet, category_placeholder: str = "") -> str:
    """Format a stump on the first feature that shows the syntax.

    A numeric threshold is below all of its column, so the stump splits nothing. For a
    categorical feature, the test has `category_placeholder`, or else the first category.
    """
    schema = training_set.table.schema
    min_value = min(training_set.table.get_column(0))
    if 0 in schema.categories:
        threshold = category_placeholder or min_value
    else:
        threshold = floor(min_value) - 1
    stump = Split(0, threshold).make_stump(training_set.classes[-1], training_set.classes[0])
    format_leaf = partial(format_class_code, classes=training_set.source_classes)
    return format_stump(stump, schema, format_leaf)


# The answer fields


class AnswerFields(NamedTuple):
    """The contents of the filled fields of each row, and of each round."""

    by_row: list[list[str]]
    by_round: list[list[str]]


def make_empty_fields(n_rows: int, n_rounds: int) -> AnswerFields:
    """Return the fields of `n_rows` rows and `n_rounds` rounds, with none filled."""
    return AnswerFields([[] for _ in range(n_rows)], [[] for _ in range(n_rounds)])


def build_rows_form(
    training_set: TrainingSet, row_names: tuple[str, ...], book: Book, fields: AnswerFields
) -> Grid:
    """Tabulate the rows, with fields for each round's new weight and the final prediction."""
    classes = training_set.source_classes
    labels = [format_class_code(code, classes) for code in training_set.labels]
    header, rows = build_data_table(training_set.table, row_names, book, labels)
    for m in range(1, len(fields.by_round) + 1):
        header.append(book.make_weights_symbol(m + 1))
    header.append(book.make_final_symbol())
    return build_form(header, [row + answers for row, answers in zip(rows, fields.by_row)])


def build_rounds_form(book: Book, fields: AnswerFields) -> Grid:
    """Tabulate the rounds, with fields for the stump, the error, alpha and any Z."""
    m = book.round_letter
    stump = make_phrase("the stump ", book.make_learner_symbol(m), ", with labels")
    header: list[str] = ["round", stump, book.make_error_symbol(m), make_symbol("alpha", m)]
    if book.convention.normalizes:
        header.append(make_symbol("Z", m))
    rows = [[str(m), *answers] for m, answers in enumerate(fields.by_round, 1)]
    return build_form(header, rows)


def build_form(header: list[str], rows: list[list[str]]) -> Grid:
    """Return a form in which `rows` are padded with empty fields to the length of `header`."""
    return Grid(header, [row + [""] * (len(header) - len(row)) for row in rows], is_form=True)


def fill_answer_fields(solution: WorkedSolution, n_rounds: int) -> AnswerFields:
    """Return the fields filled from `solution`. Rounds after an early stop stay empty."""
    ensemble = solution.ensemble
    has_fractions = can_fit_fractions(solution, n_rounds)

    def format_value(value: RealNumber) -> str:
        if (
            has_fractions
            and "/" in str(value)
            and len(str(value)) <= MAX_PRINTED_FRACTION_LENGTH
        ):
            return f"{value} = {format_decimal(float(value))}"
        return format_decimal(float(value))

    fields = make_empty_fields(len(solution.row_names), n_rounds)
    worked_rounds = solution.compute_worked_rounds()
    for round_, worked_round, answers in zip(ensemble.rounds, worked_rounds, fields.by_round):
        answers += [solution.format_predictor(round_.learner), format_value(worked_round.error)]
        if not worked_round.error:
            answers.append("infinite")
        elif solution.book.convention.normalizes:
            answers += [format_value(worked_round.alpha), format_value(worked_round.z)]
        else:
            answers.append(format_value(worked_round.alpha))
        for row, weight in zip(fields.by_row, worked_round.next_weights):
            row.append(format_value(weight))

    for row, code in zip(fields.by_row, ensemble.predict_training_codes()):
        row += [""] * (n_rounds - len(row))
        row.append(solution.format_label(code))
    return fields


def can_fit_fractions(solution: WorkedSolution, n_rounds: int) -> bool:
    """Return whether the page is wide enough for a fraction beside each weight's decimal."""
    schema = solution.ensemble.schema
    if schema.feature_count + n_rounds > MAX_COLUMNS_WITH_FRACTIONS:
        return False
    feature_names = map(schema.get_feature_name, range(schema.feature_count))
    width = sum(map(measure_display_width, feature_names))
    width += max(map(measure_display_width, solution.row_names))
    return width + n_rounds * FRACTION_COLUMN_WIDTH <= MAX_WIDTH_WITH_FRACTIONS


def format_solution_note(solution: WorkedSolution) -> str:
    """Return the first line of a filled worksheet, which reports a tie or an early stop."""
    for m, round_ in enumerate(solution.ensemble.rounds, 1):
        if getattr(round_.learner, "ties_", None):
            return f"These are the answers. Round {m} has a tie, so others can be right too."
    if solution.ensemble.stop_reason:
        return f"These are the answers. {solution.ensemble.stop_reason}"
    return "These are the answers."
