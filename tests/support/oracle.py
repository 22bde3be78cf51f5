"""Brute force in exact fractions. It shares no code with the library."""

from fractions import Fraction
from itertools import pairwise, permutations
from math import exp, inf, log, log1p, prod, sqrt
from typing import NamedTuple

from hypothesis import strategies as st


class Stump(NamedTuple):
    feature: int
    threshold: float
    left: int
    right: int

    def __call__(self, x):
        return self.left if x[self.feature] <= self.threshold else self.right

    def find_misclassified(self, dataset, labels):
        return [i for i, x in enumerate(dataset) if self(x) != labels[i]]


def convert_to_stump(learner):
    return Stump(learner.feature_, learner.threshold_, learner.left_, learner.right_)


def compute_threshold(low, high):
    """Return the midpoint in six digits, or in enough to be within 1/1000 of the gap."""
    candidates = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(6, 18))
    return next(t for t in candidates if abs(t - (low + high) / 2) <= (high - low) / 1000)


def list_thresholds(dataset, feature):
    return [compute_threshold(*gap) for gap in pairwise(sorted({x[feature] for x in dataset}))]


def list_all_stumps(dataset, labels):
    """Return every stump, in tie-breaking order."""
    classes = sorted(set(labels))
    splits = [
        Stump(feature, threshold, left, right)
        for feature in range(len(dataset[0]))
        for threshold in list_thresholds(dataset, feature)
        for left, right in permutations(classes, 2)
    ]
    return splits + [Stump(0, inf, label, label) for label in classes]


def find_best_stumps(dataset, weights, labels):
    """Return every stump of minimum error, in tie-breaking order."""
    stumps = list_all_stumps(dataset, labels)
    errors = [
        sum(weights[i] for i in stump.find_misclassified(dataset, labels)) for stump in stumps
    ]
    min_error = min(errors)
    return [stump for stump, error in zip(stumps, errors) if error == min_error]


def iter_exact_rounds(dataset, labels, n_rounds):
    """Yield (stump, error, next weights) of each round, until one is perfect or at chance."""
    k, weights = len(set(labels)), [Fraction(1, len(labels))] * len(labels)
    for _ in range(n_rounds):
        stump = find_best_stumps(dataset, weights, labels)[0]
        misclassified = stump.find_misclassified(dataset, labels)
        error = sum(weights[i] for i in misclassified)
        if error >= Fraction(k - 1, k):
            return
        if error:
            odds = (1 - error) / error * (k - 1)
            products = [w * odds if i in misclassified else w for i, w in enumerate(weights)]
            weights = [w / sum(products) for w in products]
        yield stump, error, weights
        if not error:
            return


def gini(side):
    return sum(side) - Fraction(sum(w * w for w in side), sum(side))


def entropy(side):
    """Return the exponential of the entropy, which is exact for integer weights."""
    return Fraction(sum(side) ** sum(side), prod(w**w for w in side))


def find_best_split(dataset, weights, labels, criterion):
    """Return the first (feature, threshold) of minimum impurity, or None if there is none."""

    def impurity(feature, threshold):
        sides = {True: {}, False: {}}
        for x, w, y in zip(dataset, weights, labels):
            side = sides[x[feature] <= threshold]
            side[y] = side.get(y, 0) + w
        left, right = (list(side.values()) for side in sides.values())
        return (
            gini(left) + gini(right) if criterion == "gini" else entropy(left) * entropy(right)
        )

    splits = [(j, t) for j in range(len(dataset[0])) for t in list_thresholds(dataset, j)]
    return min(splits, key=lambda split: impurity(*split), default=None)


def grow_tree(rows, criterion, depth):
    """Return a label or (feature, threshold, left, right) for `rows` of (x, weight, label).

    The weights are integers. Each split is scored from scratch, with ties at twelve digits.
    """

    def sum_by_class(side):
        return {y: sum(w for _, w, k in side if k == y) for y in sorted({y for *_, y in side})}

    def impurity(side):
        weights = list(sum_by_class(side).values())
        if criterion == "gini":
            return gini(weights)
        return sum(w * Fraction(log1p((sum(weights) - w) / w)) for w in weights)

    candidates = []
    dataset, by_class = [x for x, *_ in rows], sum_by_class(rows)
    for j in range(len(dataset[0]) if depth and len(by_class) > 1 else 0):
        is_categorical = isinstance(dataset[0][j], str)
        for t in (
            sorted({x[j] for x in dataset}) if is_categorical else list_thresholds(dataset, j)
        ):
            sides = {True: [], False: []}
            for row in rows:
                sides[row[0][j] == t if is_categorical else row[0][j] <= t].append(row)
            if sides[False]:
                candidates.append((sum(map(impurity, sides.values())), j, t, *sides.values()))
    tolerance = Fraction(1, 10**12)
    if not candidates:
        return next(
            y for y, w in by_class.items() if w >= max(by_class.values()) * (1 - tolerance)
        )
    limit = min(cost for cost, *_ in candidates) * (1 + tolerance)
    _, j, t, *sides = next(option for option in candidates if option[0] <= limit)
    return j, t, *(grow_tree(side, criterion, depth - 1) for side in sides)


def iter_real_rounds(dataset, labels, n_rounds, rate=1):
    """Yield Real AdaBoost's (stump, Z, next weights) of each round."""
    n = len(labels)
    weights = [1 / n] * n

    def sum_sides(j, t):
        rows = list(zip(dataset, labels, weights))
        return [
            [sum(w for x, y, w in rows if (x[j] <= t) == is_left and y == c) for c in (1, -1)]
            for is_left in (True, False)
        ]

    splits = [(j, t) for j in range(len(dataset[0])) for t in list_thresholds(dataset, j)]
    for _ in range(n_rounds):
        losses = [sum(sqrt(p * q) for p, q in sum_sides(*split)) for split in splits]
        split = next(s for s, loss in zip(splits, losses) if loss <= min(losses) * (1 + 1e-12))
        stump = Stump(
            *split, *(log((p + 1 / n) / (q + 1 / n)) / 2 for p, q in sum_sides(*split))
        )
        weights = [w * exp(-rate * y * stump(x)) for x, y, w in zip(dataset, labels, weights)]
        z = sum(weights)
        weights = [w / z for w in weights]
        yield stump, z, weights


@st.composite
def problems(draw, classes=(2, 3), max_rows=12):
    """Small tables with few distinct values, so that ties are common."""
    k, n_features = draw(st.sampled_from(classes)), draw(st.integers(1, 3))
    classes = [-1, 1] if k == 2 else list(range(k))
    extra_labels = draw(st.lists(st.sampled_from(classes), min_size=1, max_size=max_rows - k))
    labels = draw(st.permutations(classes + extra_labels))
    row = st.lists(st.integers(0, 5), min_size=n_features, max_size=n_features)
    return draw(st.lists(row, min_size=len(labels), max_size=len(labels))), labels


def filter_boostable_problems(classes=(2, 3)):
    """Return a strategy for problems on which some stump is better than chance."""
    return problems(classes).filter(lambda problem: any(iter_exact_rounds(*problem, 1)))


def find_best_stumps_by_prefix_sums(dataset, weights, labels):
    """Return the first eleven of `find_best_stumps`, for many rows and float weights."""
    denominator = max(Fraction(w).denominator for w in weights)
    rows = [
        (x, int(Fraction(w) * denominator), y) for x, w, y in zip(dataset, weights, labels) if w
    ]
    classes = sorted({y for _, _, y in rows})
    totals = {k: sum(w for _, w, y in rows if y == k) for k in classes}
    total, scored = sum(totals.values()), []
    for j in range(len(dataset[0])):
        left = dict.fromkeys(classes, 0)
        for (x, w, y), (next_x, _, _) in pairwise(sorted(rows, key=lambda row: row[0][j])):
            left[y] += w
            if x[j] < next_x[j]:
                scored += [
                    (
                        (total - left[a] - totals[b] + left[b]) / denominator,
                        j,
                        (x[j], next_x[j]),
                        a,
                        b,
                    )
                    for a, b in permutations(classes, 2)
                ]
    scored += [((total - totals[k]) / denominator, 0, None, k, k) for k in classes]
    limit = min(error for error, *_ in scored) * (1 + 1e-12)
    tied = [stump for error, *stump in scored if error <= limit][:11]
    return [Stump(j, compute_threshold(*gap) if gap else inf, a, b) for j, gap, a, b in tied]
