"""The worked solution: the rounds of a fitted ensemble, in a textbook's layout."""

from collections.abc import Iterator, Sequence
from typing import Any

from .._ensemble.fitted import FittedEnsemble
from .._ensemble.rounds import Round
from .._rendering.blocks import (
    Block,
    Grid,
    Heading,
    Lines,
    format_count,
    format_learner,
    format_list,
    format_one_line,
)
from .._rendering.formulas import (
    Math,
    RealNumber,
    format_fraction_and_decimal,
    format_number,
    make_call,
    make_formula,
    make_phrase,
    make_symbol,
)
from .._rendering.predictors import format_stump
from .._table import MAX_SMALL_TABLE_ROWS
from ..boosting import Stump
from ..learners.base import Learner
from ..learners.stumps import DecisionStump
from .books import Book, make_function_symbol
from .report import Report
from .steps import WorkedRound, convert_to_fractions
from .tables import build_data_table, describe_label_encoding, format_class_code
from .thresholds import build_threshold_section

MAX_DETAILED_ROUNDS = 20  # This is also the maximum number of printed terms of f(x).
MAX_PRINTED_TIES = 3
MAX_SUMMARY_ROUNDS = 500  # A longer summary table is truncated.
SUMMARY_END_ROUNDS = 50  # A truncated summary keeps this many rounds at each end.
ALPHA_FOOTNOTE = (
    "Li Hang and Zhou have a factor 1/2 in alpha, and ESL and Bishop do not. That doubles "
    "every vote, so the predictions are the same. This working follows {}."
)


class WorkedSolution:
    """The worked solution of one AdaBoost fit, and the base class of `RealWorkedSolution`."""

    title = "AdaBoost"

    def __init__(self, ensemble: FittedEnsemble, row_names: Sequence[str], book: Book) -> None:
        self.ensemble = ensemble
        self.row_names = row_names
        self.book = book
        self.alpha_factor = book.convention.alpha_factor
        self.is_binary = len(ensemble.classes) == 2
        self.training_errors = ensemble.compute_training_errors()

    def build_report(self) -> Report:
        """Build the report: a summary of the rounds and, for a small table, their steps."""
        ensemble = self.ensemble
        round_count = format_count(len(ensemble.rounds), "round")
        row_count = format_count(len(self.row_names), "row")
        blocks: list[Block] = [
            Heading(f"{self.title}: {round_count} on {row_count}"),
            *describe_label_encoding(ensemble.classes),
        ]
        if ensemble.table:
            worked_rounds = self.compute_worked_rounds()
            for round_, worked_round in zip(ensemble.rounds, worked_rounds):
                blocks += self.build_round_section(round_, worked_round)
            if all(isinstance(round_.learner, DecisionStump) for round_ in ensemble.rounds):
                blocks += build_threshold_section(ensemble.table, ensemble.codes, worked_rounds)
            blocks.append(Heading("All rounds"))
        blocks += [self.build_summary_table(), self.format_final_classifier()]
        if ensemble.table:
            blocks.append(self.build_prediction_table())
        if ensemble.stop_reason:
            blocks.append(f"Boosting stopped early. {ensemble.stop_reason}")
        return Report.from_blocks([*blocks, *self.format_footnotes()])

    def format_footnotes(self) -> list[str]:
        """Return the paragraphs that end the report."""
        return [ALPHA_FOOTNOTE.format(self.book.name)]

    # Labels and learners

    def format_label(self, code: int | None) -> str:
        """Format the class `code`, which is None for a row of sample weight 0."""
        if code is None:
            return "zero weight"
        return format_class_code(code, self.ensemble.classes)

    def format_training_labels(self) -> list[str]:
        """Format the label of each training row."""
        return [self.format_label(code) for code in self.ensemble.codes]

    def format_prediction(self, prediction: Any) -> str:
        """Format a learner's `prediction`, which in AdaBoost is a class code."""
        return self.format_label(prediction)

    def format_predictor(self, learner: object, max_length: int = 80) -> str:
        """Format `learner` on one line. Typeset a stump, and truncate any other learner."""
        if isinstance(learner, Learner) and isinstance(learner._predictor, Stump):
            return format_stump(
                learner._predictor, self.ensemble.schema, self.format_prediction
            )
        return format_one_line(learner, max_length)

    # The first rounds, step by step

    def compute_worked_rounds(self) -> list[WorkedRound]:
        """Recompute the first rounds on the book's scale, in fractions where possible."""
        worked_rounds = []
        weights = convert_to_fractions(self.ensemble.rounds[0].weights)
        for m, round_ in enumerate(self.ensemble.rounds[:MAX_DETAILED_ROUNDS], 1):
            misclassified_rows = set(round_.misclassified)
            is_misclassified = [i in misclassified_rows for i in range(len(weights))]
            worked_round = self.compute_worked_round(m, weights, is_misclassified)
            worked_rounds.append(worked_round)
            weights = worked_round.next_weights
        return worked_rounds

    def compute_worked_round(
        self, m: int, weights: Sequence[RealNumber], is_misclassified: list[bool]
    ) -> WorkedRound:
        """Recompute round `m` from `weights`, which are on the book's scale."""
        n_classes = len(self.ensemble.classes)
        return WorkedRound(
            self.book, m, weights, is_misclassified, n_classes, self.ensemble.learning_rate
        )

    def build_round_section(self, round_: Round, worked_round: WorkedRound) -> list[Block]:
        """Return the heading, the steps and the weights table of one round."""
        m = worked_round.m
        training_error = format_number(self.training_errors[m - 1])
        lines = [
            *self.format_learner_lines(round_.learner, m),
            f"wrong rows: {format_list([self.row_names[i] for i in round_.misclassified])}",
            worked_round.format_error_line(),
            *self.format_update_lines(round_, worked_round),
            make_phrase(
                "training error = ", training_error, ", bound = ", format_number(round_.bound)
            ),
        ]
        return [
            Heading(f"Round {m}"),
            Lines(lines),
            self.build_weights_table(round_, worked_round),
        ]

    def format_learner_lines(self, learner: object, m: int) -> Iterator[str]:
        """Yield the definition of round `m`'s `learner`, and then its first ties, if any."""
        prefix = make_formula(self.book.make_learner_symbol(m), "=")
        lines = format_learner(learner).splitlines()
        if 1 < len(lines) <= MAX_SMALL_TABLE_ROWS:
            yield prefix
            yield from (f"    {line}" for line in lines)
        else:
            yield make_phrase(prefix, " ", self.format_predictor(learner, max_length=200))
        ties = getattr(learner, "ties_", None)
        if ties:
            line = make_phrase("tied with: ", self.format_predictor(ties[0]))
            for tie in ties[1:MAX_PRINTED_TIES]:
                line = make_phrase(line, "; ", self.format_predictor(tie))
            yield make_phrase(line, "; and more") if len(ties) > MAX_PRINTED_TIES else line

    def format_update_lines(self, round_: Round, worked_round: WorkedRound) -> Iterator[str]:
        """Yield the steps of the weight update: alpha, Z and the factors."""
        if round_.error in (0, 1):
            alpha = make_symbol("alpha", worked_round.m)
            yield make_phrase(
                make_formula(alpha, "=", round_.alpha * self.alpha_factor),
                ", in place of infinity: it outweighs all the earlier votes",
            )
            return
        yield worked_round.format_alpha_line()
        if self.book.convention.normalizes:
            yield worked_round.format_normalizer_line()
        yield from worked_round.format_factor_lines()

    def build_weights_table(self, round_: Round, worked_round: WorkedRound) -> Grid:
        """Tabulate each row's prediction and new weight, and its old weight if that fits."""
        book = self.book
        m = worked_round.m
        labels = self.format_training_labels()
        header, rows = build_data_table(self.ensemble.table, self.row_names, book, labels)
        # After round 1 the old weights are in the previous table, so the limit is lower.
        has_old_weights = len(header) < (6 if m == 1 else 4)
        header.append(book.make_learner_symbol(m))
        if has_old_weights:
            header.append(book.make_weights_symbol(m))
        header.append(book.make_weights_symbol(m + 1))
        for i, row in enumerate(rows):
            prediction = self.format_prediction(round_._row_data.predictions[i])
            row.append(annotate_prediction(prediction, worked_round.is_misclassified[i]))
            if has_old_weights:
                row.append(format_fraction_and_decimal(worked_round.weights[i]))
            row.append(format_fraction_and_decimal(worked_round.next_weights[i]))
        return Grid(header, rows)

    # The summary of all rounds

    def build_summary_table(self) -> Grid:
        """Return a table with one row per round. A long table omits its middle rounds."""
        header = ["round", *self.get_summary_values(1), "rule"]
        rounds = range(1, len(self.ensemble.rounds) + 1)
        if len(rounds) <= MAX_SUMMARY_ROUNDS:
            return Grid(header, [self.format_summary_row(m) for m in rounds])
        first_rows = [self.format_summary_row(m) for m in rounds[:SUMMARY_END_ROUNDS]]
        last_rows = [self.format_summary_row(m) for m in rounds[-SUMMARY_END_ROUNDS:]]
        note = f"{len(rounds) - 2 * SUMMARY_END_ROUNDS:,} more rounds, all in rounds_"
        ellipsis_row = ["..."] * (len(header) - 1) + [note]
        return Grid(header, [*first_rows, ellipsis_row, *last_rows])

    def format_summary_row(self, m: int) -> list[str]:
        """Return the cells of round `m` in the summary table."""
        values = map(format_number, self.get_summary_values(m).values())
        return [str(m), *values, self.format_predictor(self.ensemble.rounds[m - 1].learner)]

    def get_summary_values(self, m: int) -> dict[str, float]:
        """Return the summary values of round `m`, keyed by column header."""
        round_ = self.ensemble.rounds[m - 1]
        values: dict[str, float] = {self.book.make_error_symbol(): round_.error}
        values[make_symbol("alpha")] = round_.alpha * self.alpha_factor
        if self.book.convention.normalizes:
            values[make_symbol("Z")] = round_.normalizer
        values["training error"] = self.training_errors[m - 1]
        values["bound"] = round_.bound
        return values

    # The final classifier

    def format_final_classifier(self) -> Lines:
        """Format the score f(x), with a few terms per line, and then the decision rule."""
        book = self.book
        if self.is_binary:
            score = make_function_symbol(book.score_letter)
            decision_rule: str = make_formula(
                book.make_final_symbol(), "=", make_call(make_symbol("sign"), score)
            )
            terms_per_line = 4
        else:
            score = make_function_symbol(book.score_letter, "k")
            prefix = make_formula(book.make_final_symbol(), "=")
            decision_rule = make_phrase(
                prefix, " the class ", make_symbol("k"), " with the largest ", score
            )
            terms_per_line = 3
        terms = self.format_score_terms()
        lines: list[str] = [make_formula(score, "=", *terms[:terms_per_line])]
        for i in range(terms_per_line, len(terms), terms_per_line):
            lines.append(make_phrase("    ", make_formula(*terms[i : i + terms_per_line])))
        lines.append(decision_rule)
        if self.is_binary and not book.convention.has_half:
            lines.append(book.format_score_note())
        return Lines(lines)

    def format_score_terms(self) -> list[Math]:
        """Format the signed terms of f(x). A long sum keeps its first three and its last."""
        first_alpha, *other_alphas = self.ensemble.alphas
        terms = [self.format_score_term(1, first_alpha)]
        for m, alpha in enumerate(other_alphas, 2):
            operator = "-" if alpha < 0 else "+"
            terms.append(make_formula(operator, self.format_score_term(m, abs(alpha))))
        if len(terms) > MAX_DETAILED_ROUNDS:
            terms[3:-1] = [make_formula("+", "...")]
        return terms

    def format_score_term(self, m: int, alpha: float) -> Math:
        """Format round `m`'s term of f(x): alpha G(x), or alpha [G(x) = k] if multiclass."""
        prediction = self.book.make_learner_symbol(m)
        if not self.is_binary:
            condition = make_formula(prediction, "=", make_symbol("k"))
            prediction = make_formula("[", condition, "]", separator="")
        return make_formula(alpha * self.alpha_factor, prediction)

    def build_prediction_table(self) -> Grid:
        """Tabulate each row's score f(x) and its predicted class."""
        ensemble = self.ensemble
        labels = self.format_training_labels()
        header, rows = build_data_table(None, self.row_names, self.book, labels)
        score_symbol = make_function_symbol(self.book.score_letter)
        if self.is_binary:
            header.append(score_symbol)
        else:
            header += [make_phrase(score_symbol, f" for {label}") for label in ensemble.classes]
        for i, row in enumerate(rows):
            predictions = [round_._row_data.predictions[i] for round_ in ensemble.rounds]
            score = ensemble.compute_score(predictions)
            totals = [score] if self.is_binary else score
            row += [format_number(self.alpha_factor * total) for total in totals]
            [predicted_code] = ensemble.predict_codes([score])
            text = self.format_label(predicted_code)
            if describe_label_encoding(ensemble.classes):
                text = make_phrase(text, f" ({ensemble.decode_labels([predicted_code])[0]})")
            is_misclassified = ensemble.codes[i] not in (predicted_code, None)
            row.append(annotate_prediction(text, is_misclassified))
        return Grid([*header, self.book.make_final_symbol()], rows)


def annotate_prediction(prediction: str, is_misclassified: bool) -> str:
    """Return `prediction`, followed by "wrong" if `is_misclassified` is true."""
    return make_phrase(prediction, " wrong" if is_misclassified else "")
