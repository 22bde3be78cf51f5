"""CPU timing, and the Markdown tables that report it."""

from statistics import median
from time import process_time

N_TURNS = 3


def measure_seconds(function):
    """Return the CPU time of one call. A fast `function` is repeated to fill 50 ms."""
    start = process_time()
    n_calls = 0
    while not n_calls or process_time() - start < 0.05:
        function()
        n_calls += 1
    return (process_time() - start) / n_calls


def compare_times(function, reference, n_turns=N_TURNS):
    """Return the time of `function`, and that of `reference` divided by it. They alternate."""
    turns = [(measure_seconds(function), measure_seconds(reference)) for _ in range(n_turns)]
    seconds = median(own for own, _ in turns)
    return seconds, median(other / own for own, other in turns)


def format_milliseconds(seconds):
    return f"{seconds * 1000:,.0f}" if seconds >= 0.01 else f"{seconds * 1000:.2g}"


def format_ratio(ratio):
    if ratio >= 20:
        return f"{ratio:,.0f}x"
    return f"{ratio:.1f}x" if ratio >= 0.995 else f"{ratio:.2f}x"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row("---", *["--:"] * (len(cells) - 1))


def print_comparison(name, results):
    """Print the median time, and the median and worst ratio, of (seconds, ratio) `results`."""
    times, ratios = zip(*results)
    worst = format_ratio(min(ratios)) if len(ratios) > 1 else ""
    print_row(name, format_milliseconds(median(times)), format_ratio(median(ratios)), worst)


def print_time(name, function):
    """Print the median time of `function`."""
    seconds = median(measure_seconds(function) for _ in range(N_TURNS))
    print_row(name, format_milliseconds(seconds))
