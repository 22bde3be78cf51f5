"""Seeded random tables with many kinds of column, shared by several test files."""

from random import Random

# Each generator returns a column's value in row i.
NUMERIC_GENERATORS = {
    "distinct": lambda rng, i: rng.random(),
    "sorted": lambda rng, i: i,
    "few values": lambda rng, i: rng.randrange(6),
    "binary": lambda rng, i: rng.random() < 0.1,
    "mostly zero": lambda rng, i: max(0, rng.randrange(-60, 30)),
    "mostly maximum": lambda rng, i: min(0, rng.randrange(-30, 60)),
    "constant": lambda rng, i: 7,
}
COLUMN_GENERATORS = {**NUMERIC_GENERATORS, "categorical": lambda rng, i: rng.choice("abcd")}


def generate_problem(kind, n_classes, seed, n_rows):
    """Return (dataset, weights, labels). Column 2 duplicates column 0, to guarantee ties."""
    rng = Random(seed)
    dataset = [[NUMERIC_GENERATORS[kind](rng, i) for _ in range(2)] for i in range(n_rows)]
    class_frequencies = [rng.choice([1, 1, 8]) for _ in range(n_classes)]
    labels = rng.choices(range(n_classes), class_frequencies, k=n_rows)
    weights = rng.choices([[1], [1, 2, 30], [0, 0, 1, 2]][seed % 3], k=n_rows)
    return [[a, b, a] for a, b in dataset], weights, labels


def drop_zero_weights(dataset, weights, labels):
    """Return `dataset`, `weights` and `labels` without the rows of zero weight."""
    return zip(*[(x, weight, y) for x, weight, y in zip(dataset, weights, labels) if weight])
