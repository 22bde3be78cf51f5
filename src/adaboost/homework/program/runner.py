"""Execution of a student's program on one test case, with a message if it returns no labels."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from io import StringIO
from reprlib import repr as short_repr
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple, NoReturn
from warnings import catch_warnings

from ..._rendering.blocks import format_count, format_one_line
from ..._validation.values import is_sequence, unwrap_scalar, validate_list
from .cases import ProgramInput, ProgramTestCase

Program = Callable[..., object]
MAX_PROGRAM_PREDICTIONS = 1000  # An infinite iterator is truncated to this length.


class ProgramResult(NamedTuple):
    """The result of one test case. It has either `predictions` or an `error_message`."""

    case: ProgramTestCase
    predictions: list[int] | None = None
    error_message: str | None = None

    @property
    def passed(self) -> bool:
        return self.predictions == self.case.expected


class InputCalledError(EOFError):
    """The exception that `input()` raises while a student's program runs."""


def run_test_case(program: Program, case: ProgramTestCase) -> ProgramResult:
    """Run `program` on a copy of the input of `case`, because it may mutate its arguments."""
    try:
        with disable_console():
            output = program(*deepcopy(case.test_input))
            if is_sequence(output):  # Consuming a generator runs more of the student's code.
                flattened = getattr(output, "flat", output)  # An array may have any shape.
                values = validate_list(
                    flattened, "its result", "a list", MAX_PROGRAM_PREDICTIONS
                )
                output = [unwrap_scalar(value) for value in values]
    except (Exception, SystemExit) as error:
        return ProgramResult(case, error_message=describe_exception(error))
    if not isinstance(output, list):
        message = f"it returned {short_repr(output)}; it must return a label for each new row"
        return ProgramResult(case, error_message=message)
    error_message = describe_invalid_output(output, case.test_input)
    if error_message:
        return ProgramResult(case, error_message=error_message)
    return ProgramResult(case, predictions=[int(prediction) for prediction in output])


@contextmanager
def disable_console() -> Iterator[None]:
    """Discard printed output and warnings, and prevent blocking on keyboard input."""

    def reject_input(prompt: object = "") -> NoReturn:
        raise InputCalledError

    original_stdin = sys.stdin
    original_input = builtins.input
    sys.stdin = StringIO()
    builtins.input = reject_input  # In a notebook, input() does not read sys.stdin.
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):  # noqa: SIM117
            with catch_warnings(action="ignore"):
                yield
    finally:
        sys.stdin = original_stdin
        builtins.input = original_input


def describe_invalid_output(output: list[object], test_input: ProgramInput) -> str | None:
    """Return the reason that `output` is not one label for each new row, or None if it is.

    A prediction of 0 is accepted, because it can be a tied vote.
    """
    n_new_rows = len(test_input.new_rows)
    if len(output) == len(test_input.labels) != n_new_rows:
        return "it returned one prediction for each training row; it must predict new_rows"
    if len(output) != n_new_rows:
        return (
            f"it returned {format_count(len(output), 'prediction')} for {n_new_rows} new rows"
        )
    for value in output:
        if not isinstance(value, int | float) or value not in (-1, 0, +1):
            return (
                f"it predicted {short_repr(value)}, which is not a label; a label is -1 or +1"
            )
    return None


def describe_exception(error: BaseException) -> str:
    """Return a message for `error`, located at the innermost frame of the student's code."""
    location = ""
    for frame, line_number in walk_tb(error.__traceback__):
        if not is_library_frame(frame):
            location = f" in {frame.f_code.co_name}, line {line_number}"
    if isinstance(error, InputCalledError):
        return f"it called input(){location}; it must take all that it needs from its arguments"
    if isinstance(error, SystemExit):
        return f"it called sys.exit(){location}; it must return its labels"
    detail = format_one_line(error, limit=200).removesuffix(".")
    message = f"it raised {type(error).__name__}{location}"
    if detail:
        message += f": {detail}"
    if isinstance(error, TypeError | AttributeError) and "list" in detail:
        message += ". It is given plain lists, so convert them if it needs arrays"
    return message


def is_library_frame(frame: FrameType) -> bool:
    """Return whether `frame` is in the standard library, `adaboost` or an installed package."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_installed = "-packages" in frame.f_code.co_filename  # site-packages or dist-packages
    return is_installed or package == "adaboost" or package in sys.stdlib_module_names
