"""Each textbook's notation. The books compute the same rounds, on one of two scales."""

from typing import NamedTuple, Self

from .._rendering.formulas import Math, make_call, make_formula, make_phrase, make_symbol
from .convention import Convention


class Book(NamedTuple):
    """One textbook's symbols and convention. `m` is a round's number, or `round_letter`."""

    name: str
    round_letter: str
    learner_letter: str
    error_letter: str
    weights_letter: str
    label_letter: str
    half_score_letter: str  # for the weighted sum of predictions, if alpha has the factor 1/2
    final_letter: str
    convention: Convention

    @property
    def score_letter(self) -> str:
        """The letter for the sum of this book's alphas times the predictions.

        The f of ESL and Bishop is half of their sum, which is therefore called F.
        """
        return self.half_score_letter if self.convention.has_half else "F"

    def make_learner_symbol(self, m: object) -> Math:
        """Return the symbol for the learner of round `m`, such as G1(x)."""
        return make_function_symbol(self.learner_letter, m)

    def make_final_symbol(self) -> Math:
        """Return the symbol for the ensemble's prediction, such as G(x).

        Zhou uses H for both the prediction and the score, so that book gets "prediction".
        """
        if self.final_letter == self.score_letter:
            return make_symbol("prediction")
        return make_function_symbol(self.final_letter)

    def make_error_symbol(self, m: object = "") -> Math:
        """Return the symbol for the weighted error of round `m`, such as e1."""
        return make_symbol(self.error_letter, m)

    def make_weights_symbol(self, m: int) -> Math:
        """Return the symbol for the weights at the start of round `m`, such as D1.

        A subscript of w would be a row index, so w has `m` as a superscript.
        """
        return make_symbol(self.weights_letter, m, superscript=self.weights_letter == "w")

    def format_score_note(self) -> str:
        """Format the relation of the book's f(x) to F(x), for a book that doubles alpha."""
        uses = "the exponential loss"
        if self.name == "ESL":
            uses += " and the probability link"
        book_score = make_function_symbol(self.half_score_letter)
        half_sum = make_formula(make_function_symbol(self.score_letter), "/", 2, separator="")
        return make_phrase(
            f"In {self.name}, the ", book_score, f" of {uses} is ", half_sum, "."
        )

    def convert_to_real_adaboost(self) -> Self:
        """Return this book's notation for Real AdaBoost, which has one scale in all books."""
        return self._replace(learner_letter="h", convention=NORMALIZED)


NORMALIZED = Convention(has_half=True, normalizes=True)
UNNORMALIZED = Convention(has_half=False, normalizes=False)
BOOKS = [
    Book("Li Hang", "m", "G", "e", "D", "y", "f", "G", NORMALIZED),
    Book("Zhou", "t", "h", "eps", "D", "y", "H", "H", NORMALIZED),
    Book("ESL", "m", "G", "err", "w", "y", "f", "G", UNNORMALIZED),
    Book("Bishop", "m", "y", "eps", "w", "t", "f", "Y", UNNORMALIZED),
]


def make_function_symbol(letter: str, index: object = "") -> Math:
    """Return `letter`, with the subscript `index`, as a function of x, such as G1(x)."""
    return make_call(make_symbol(letter, index), make_symbol("x"))


def validate_book(name: object) -> Book:
    """Return the book called `name`, ignoring case. Raise ValueError if there is none."""
    for book in BOOKS:
        if str(name).lower() == book.name.lower():
            return book
    raise ValueError(f"book is {name!r}; choose one of {[book.name for book in BOOKS]}")
