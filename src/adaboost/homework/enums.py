"""The steps of a round and the statuses of an answer."""

from enum import StrEnum


class PlainStrEnum(StrEnum):
    """A `StrEnum` whose members also have the `repr` of their strings.

    >>> [Status.RIGHT, AnswerStep.ALPHA]
    ['right', 'alpha']
    """

    def __repr__(self) -> str:
        return repr(self.value)


class AnswerStep(PlainStrEnum):
    """The quantity that an answer gives, in the order of the calculation."""

    LEARNER = "learner"
    ERROR = "error"
    ALPHA = "alpha"
    NORMALIZER = "normalizer"
    WEIGHTS = "weights"
    VOTE = "vote"


class Status(PlainStrEnum):
    """The result of marking one answer."""

    RIGHT = "right"
    FOLLOWS = "follows"
    UNSURE = "unsure"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


ROUND_STEPS: list[AnswerStep] = [step for step in AnswerStep if step != AnswerStep.VOTE]
LIST_STEPS = (AnswerStep.WEIGHTS, AnswerStep.VOTE)  # Their answers have an entry for each row.
INCORRECT_STATUSES = (Status.WRONG, Status.UNSURE)
