"""Progress messages on standard error, for a class that takes more than a few seconds."""

import sys
from collections.abc import Iterator, Sequence

from ...boosting import T

MAX_SMALL_CLASS_SIZE = 50  # Up to this number of sheets or files, nothing is printed.
PROGRESS_LINE_INTERVAL = 25  # in sheets or files


def print_generation_notice(n_students: int) -> None:
    """Print that `n_students` exercises are being generated, unless the class is small."""
    if n_students > MAX_SMALL_CLASS_SIZE:
        print(f"Generating {n_students} exercises, which can take minutes.", file=sys.stderr)


def iter_with_progress(items: Sequence[T], activity: str) -> Iterator[T]:
    """Yield `items`, and print `activity` with the count so far, unless the class is small."""
    for count, item in enumerate(items, 1):
        yield item
        is_due = count % PROGRESS_LINE_INTERVAL == 0 or count == len(items)
        if is_due and len(items) > MAX_SMALL_CLASS_SIZE:
            print(f"{activity}: {count} of {len(items)}", file=sys.stderr)
