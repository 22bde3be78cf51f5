"""The exercise that a submission answers: its rows, its labels and its initial weights."""

from typing import Any

from .._validation.labels import get_class_codes, validate_labels, validate_training_data
from .._validation.tables import validate_row_names, validate_table
from .._validation.values import validate_count, validate_learning_rate, validate_weights
from ..learners.training import TrainingSet

MAX_EXERCISE_ROWS = 100_000
MAX_SUBMITTED_WEIGHTS = 50_000_000  # rows times rounds


def check_size(size: int, limit: int, subject: str, unit: str) -> None:
    """Raise ValueError if `size` exceeds `limit`. `subject` and `unit` are for the message."""
    if size > limit:
        raise ValueError(
            f"{subject} has over {limit:,} {unit}, which is the maximum for check_work; "
            "check a smaller problem, or compare your numbers with AdaBoost's rounds_"
        )


class Exercise:
    """The validated arguments of `check_work` that describe the problem."""

    def __init__(
        self,
        dataset: Any,
        labels: Any,
        weights: Any,
        n_rows: int | None,
        names: Any,
        learning_rate: float,
        row_names: Any,
    ) -> None:
        self.learning_rate = validate_learning_rate(learning_rate)
        if dataset is not None:
            table, labels, self.weights = validate_training_data(
                dataset, labels, weights, names
            )
            if n_rows not in (None, len(table)):
                raise ValueError(
                    f"n_rows is {n_rows} but dataset has {len(table)} rows; leave it out"
                )
        elif n_rows is None:
            raise TypeError("the number of rows is not known; give n_rows, or dataset")
        else:
            size = validate_count(n_rows, "n_rows", minimum=2)
            check_size(size, MAX_EXERCISE_ROWS, "the exercise", "rows")
            table = validate_table([[0]] * n_rows)
            self.weights = validate_weights(weights, n_rows, "sample_weight")
            if labels is not None:
                labels = validate_labels(labels, n_rows)
        if not all(self.weights):
            raise ValueError(f"sample_weight[{self.weights.index(0)}] is 0; leave that row out")

        placeholder_labels = [-1] + [+1] * (len(table) - 1)  # Two classes are assumed.
        self.training_set = TrainingSet.from_validated(
            table, labels or placeholder_labels, self.weights
        )
        classes = self.training_set.source_classes
        self.n_rows = len(table)
        self.n_classes = len(classes)
        self.row_names = validate_row_names(row_names, self.n_rows)
        self.new_rows = table.take(())  # the rows for which final labels are submitted
        # The labels as -1 and +1. Empty if they are unknown, or with more than two classes.
        self.signs = self.training_set.labels if labels and self.n_classes == 2 else []

        self.labels_by_code = dict(zip(get_class_codes(self.n_classes), classes))
        self.codes_by_label = {str(label): code for code, label in self.labels_by_code.items()}

    def check_round_count(self, n_rounds: int) -> None:
        """Raise ValueError if `n_rounds` rounds of this exercise have too many weights."""
        n_weights = self.n_rows * n_rounds
        check_size(n_weights, MAX_SUBMITTED_WEIGHTS, "your work", "rows times rounds")

    def set_new_rows(self, new_rows: Any) -> None:
        """Set the rows for which final labels are submitted. None means the training rows."""
        table = self.training_set.table
        self.new_rows = table if new_rows is None else validate_table(new_rows, table.schema)
