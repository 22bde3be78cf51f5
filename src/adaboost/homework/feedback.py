"""The student's report: each mistake, its worked solution, and the status of each answer."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .._rendering.blocks import (
    Block,
    Grid,
    Heading,
    Lines,
    format_count,
    format_list,
    format_one_line,
)
from .._rendering.formulas import make_phrase, make_symbol
from ..working.books import Book
from .calculations import format_expected, list_blank_rows
from .diagnosis.mistakes import MAX_EXPLAINED_MISTAKES, Finding, Mistake, MistakeFinder
from .enums import INCORRECT_STATUSES, LIST_STEPS, AnswerStep, Status
from .interpretations import find_interpretation, get_submitted_text
from .marks import Answer, MarkedRound
from .solutions import MistakeSolution
from .submission import Submission
from .worksheet import format_example_stump

MAX_STATUS_TABLE_ROUNDS = 20
MAX_STATUS_TABLE_ANSWER_LENGTH = 24  # in characters
MAX_ALTERNATIVE_CAUSES = 2  # the number of causes that are listed after the likeliest
MAX_LISTED_REPEATS = 6  # the number of later answers that are listed for a repeated mistake
MAX_LISTED_NOTES = (
    100  # the number of lines about blank rows, and of lines about interpretation
)

DENIED_ANSWER_NOTE = (
    "Your own earlier answers do give this. But there is no credit for following from a "
    "number that is impossible or leaves no work, such as an error near 1/2 or an alpha near 0."
)


class Feedback:
    """The text of the report on one marking. It reveals no answer that was left blank."""

    def __init__(self, submission: Submission, marking: MarkedRound, book: Book) -> None:
        self.submission = submission
        self.exercise = submission.exercise
        self.rounds = marking.list_rounds()
        self.answers = marking.list_answers()
        self.book = book._replace(convention=marking.convention)

        self.finder = MistakeFinder(submission, marking)
        self.findings = self.finder.collect_findings()
        self.mistakes = list(map(self.finder.build_mistake, self.findings))

    def iter_blocks(self) -> Iterator[Block]:
        """Yield the blocks of the report."""
        counts = Counter(answer.status for answer in self.answers)
        blank_notes = list(islice(self.iter_blank_row_notes(), MAX_LISTED_NOTES))
        if not self.mistakes:
            verdict = "No answer is complete" if blank_notes else "Nothing is answered"
            if counts[Status.RIGHT]:
                verdict = "Your work is right"
            yield Heading(f"{verdict} so far." if counts[Status.BLANK] else f"{verdict}.")
        for finding, mistake in zip(self.findings[:MAX_EXPLAINED_MISTAKES], self.mistakes):
            if finding.answer.status == Status.UNREADABLE:
                yield from self.explain_parse_error(finding.answer)
            else:
                yield from self.explain_mistake(finding, mistake)
            if finding.unverifiable:
                names = self.format_answer_names(finding.unverifiable)
                yield f"These may follow from it, so they are unsure: {names}."
        n_omitted = len(self.mistakes) - MAX_EXPLAINED_MISTAKES
        if n_omitted > 0:
            omitted = format_count(n_omitted, "more mistake")
            yield f"Correct these first. The report leaves out {omitted}."
        notes = [*islice(self.iter_interpretation_notes(), MAX_LISTED_NOTES), *blank_notes]
        if notes:
            yield Lines(notes)
        yield self.build_status_table()
        summary = ", ".join(f"{count:,} {status}" for status, count in counts.items())
        yield f"{format_count(counts.total(), 'answer')}: {summary}."
        if Status.FOLLOWS in counts:
            yield 'An answer "follows" if it is worked properly from your own earlier mistake.'

    def explain_parse_error(self, answer: Answer) -> Iterator[Block]:
        """Yield the reason that `answer` is unreadable, and an example of a valid format."""
        m = answer.round
        reason = self.submission.entries[m, answer.step].parse_error
        name = self.format_answer_name(m, answer.step)
        yield Heading(make_phrase(f"Round {m}: ", name, f" cannot be read: it {reason}."))
        pool = self.submission.search.pool
        if answer.step == AnswerStep.LEARNER and pool:
            yield f"Write one of these: {format_list(list(pool), max_items=5)}."
        elif answer.step == AnswerStep.LEARNER:
            stump = format_example_stump(self.exercise.training_set)
            yield make_phrase("Write a stump in this form: ", stump)
        elif answer.step == AnswerStep.WEIGHTS:
            yield "Write one weight for each row, in this form: 0.25; 1/8; 1/8; 0.5"
        elif answer.step == AnswerStep.VOTE:
            first, second, *_ = self.exercise.labels_by_code.values()
            yield f"Write one label for each row, in this form: {second}; {first}; {first}"
        else:
            yield "Write a number in one of these forms: 0.1234, or 5/17, or 0.5 * ln(12/5)"

    def explain_mistake(self, finding: Finding, mistake: Mistake) -> Iterator[Block]:
        """Yield the expected answer of `mistake`, its worked solution, and its causes."""
        m = mistake.round
        answer = finding.answer
        marked = self.rounds[m - 1]
        step = get_reported_step(answer, mistake)
        expected, submitted = self.format_values(answer, mistake, step)
        name = self.format_answer_name(m, step, mistake.row)
        yield Heading(
            make_phrase(f"Round {m}: ", name, " should be ", expected, f", not {submitted}.")
        )
        solution = MistakeSolution(self.submission, self.book, marked, answer)
        lines = list(solution.iter_lines(mistake, step, name))
        if lines:
            yield Lines(lines)

        if mistake.cause:
            yield f"Likely cause: {mistake.cause}."
        elif marked.marks[answer.step].is_denied:
            yield DENIED_ANSWER_NOTE
        else:
            yield "The cause is not known."
        if finding.repeats:
            names = self.format_answer_names(finding.repeats)
            yield f"The same mistake also gives your {names}."
        causes = list(dict.fromkeys(cause.text for cause in finding.causes))
        for cause in causes[1 : 1 + MAX_ALTERNATIVE_CAUSES]:
            yield f"It could also be that {cause}."

    def format_values(
        self, answer: Answer, mistake: Mistake, step: AnswerStep
    ) -> tuple[str, str]:
        """Return the expected and the submitted value of `mistake`, as text."""
        if step != answer.step:  # The learner is inferred, so it has no text.
            return str(mistake.expected), str(mistake.given)
        submitted = get_submitted_text(self.submission, answer, mistake.row)
        interpretation = self.interpret_answer(answer, mistake.row)
        if interpretation:
            submitted += f", which is read as {interpretation}"
        if step in (AnswerStep.LEARNER, AnswerStep.VOTE):
            return str(mistake.expected), submitted
        if mistake.row is None:
            return format_expected(answer.expected, step, answer.given), submitted
        return format_expected(mistake.expected, step, mistake.given), submitted

    def interpret_answer(self, answer: Answer, row: int | None) -> str | None:
        """Return how `answer`, or its entry at index `row`, is read, if its text differs."""
        return find_interpretation(self.submission, self.rounds[answer.round - 1], answer, row)

    def iter_interpretation_notes(self) -> Iterator[str]:
        """Yield the interpretation of each incorrect answer that no heading shows."""
        explained = [
            finding.answer
            for finding, mistake in zip(self.findings[:MAX_EXPLAINED_MISTAKES], self.mistakes)
            if get_reported_step(finding.answer, mistake) == finding.answer.step
        ]
        for answer in self.answers:
            if answer.status not in INCORRECT_STATUSES or answer in explained:
                continue
            row = self.finder.find_worst_row(answer)
            interpretation = self.interpret_answer(answer, row)
            if interpretation:
                name = self.format_answer_name(answer.round, answer.step, row)
                text = get_submitted_text(self.submission, answer, row)
                yield make_phrase("For ", name, f", {text} is read as {interpretation}.")

    def iter_blank_row_notes(self) -> Iterator[str]:
        """Yield the names of the blank rows of each list that is partly blank."""
        for answer in self.answers:
            if answer.step not in LIST_STEPS or answer.given is None:
                continue
            rows = list_blank_rows(self.submission, answer.round, answer.step)
            if rows:
                name = self.format_answer_name(answer.round, answer.step)
                row_names = [self.format_row_name(answer.step, row) for row in rows]
                yield make_phrase("Left blank in ", name, f": {format_list(row_names)}.")

    def format_row_name(self, step: AnswerStep, row: int) -> str:
        """Return the name of the row at index `row` of the list `step`."""
        has_new_rows = self.exercise.new_rows is not self.exercise.training_set.table
        is_new_row = step == AnswerStep.VOTE and has_new_rows
        return f"new row {row}" if is_new_row else f"row {self.exercise.row_names[row]}"

    def format_answer_names(self, answers: list[Answer]) -> str:
        """Return the names of the first of `answers`, with commas between them."""
        names = [str(self.format_answer_name(answer.round, answer.step)) for answer in answers]
        return format_list(names, MAX_LISTED_REPEATS)

    def format_answer_name(
        self, m: int | None, step: AnswerStep, row: int | None = None
    ) -> str:
        """Return the book's symbol for `step` in round `m`, or the name of its row `row`.

        If `m` is None, return the column header for `step`.
        """
        if row is not None:
            row_name = self.format_row_name(step, row)
            return make_phrase(row_name, " of ", self.format_answer_name(m, step))
        if step == AnswerStep.VOTE:
            return "the final labels" if m else "final labels"
        if step == AnswerStep.WEIGHTS:
            return self.book.make_weights_symbol(m + 1) if m else "weights"
        subscript = m or ""
        symbols = {
            AnswerStep.LEARNER: self.book.make_learner_symbol(subscript),
            AnswerStep.ERROR: self.book.make_error_symbol(subscript),
            AnswerStep.ALPHA: make_symbol("alpha", subscript),
            AnswerStep.NORMALIZER: make_symbol("Z", subscript),
        }
        return symbols[step]

    def build_status_table(self) -> Grid:
        """Return the table of each answer's status and submitted number."""
        shown_steps = {AnswerStep.LEARNER} | {answer.step for answer in self.answers}
        steps = [step for step in AnswerStep if step in shown_steps]
        header = ["round", *(self.format_answer_name(None, step) for step in steps)]
        rows = []
        for marked in self.rounds[:MAX_STATUS_TABLE_ROUNDS]:
            rows.append([str(marked.m), *(self.format_cell(marked, step) for step in steps)])
        if len(self.rounds) > MAX_STATUS_TABLE_ROUNDS:
            rows.append(["..."] * len(header))
        return Grid(header, rows)

    def format_cell(self, marked: MarkedRound, step: AnswerStep) -> str:
        """Return the status of `step`, or the inferred learner if the learner has no entry."""
        status = marked.get_status(step)
        number = self.submission.numbers.get((marked.m, step))
        if number:
            return f"{status}: {format_one_line(number.text, MAX_STATUS_TABLE_ANSWER_LENGTH)}"
        if step == AnswerStep.LEARNER and not status and marked.is_learner_identified():
            return marked.carried.learner.description
        return str(status or "")


def get_reported_step(answer: Answer, mistake: Mistake) -> AnswerStep:
    """Return the step to explain. A suboptimal learner is more informative than one weight."""
    return mistake.step if answer.step == AnswerStep.WEIGHTS else answer.step
