"""All of AdaBoost: the loop, the stump, the equations and the vote. Read this file first.

Equation numbers are Li Hang's (*Statistical Learning Methods*, Algorithm 8.1). In the book,
`n_classes` is 2 and `learning_rate` is 1. This is its Example 8.1:

>>> dataset = [[0], [1], [2], [3], [4], [5], [6], [7], [8], [9]]
>>> labels = [+1, +1, +1, -1, -1, -1, +1, +1, +1, -1]
>>> steps = list(boost(dataset, labels, Stump, n_rounds=3))
>>> [(step.learner.threshold, round(step.alpha, 4)) for step in steps]
[(2.5, 0.4236), (8.5, 0.6496), (5.5, 0.752)]
>>> alphas = [step.alpha for step in steps]
>>> [sign(vote(alphas, [step.learner.predict(x) for step in steps])) for x in dataset]
[1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress, pairwise, permutations
from math import exp, fsum, inf, log
from operator import ne
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

Row = list[Any]  # one sample: a value for each feature
T = TypeVar("T")


def boost(
    dataset: list[Row],
    labels: list[int],
    new_learner: Callable[[], "BaseWeakLearner"],
    n_rounds: int,
    learning_rate: float = 1.0,
    weights: list[float] | None = None,
) -> Iterator["Step"]:
    """Yield a `Step` for each round: fit a learner, compute its alpha, and reweight the rows.

    `new_learner` returns a new learner on each call. `labels` must be -1 and +1, or 0 to
    K - 1 for K > 2 classes. The initial `weights` must sum to 1, and are equal by default.
    """
    weights = weights or [1 / len(dataset)] * len(dataset)  # D_1
    n_classes = len(set(labels))
    for _round in range(n_rounds):
        learner, predictions, is_misclassified = train_learner(  # G_m
            new_learner, dataset, weights, labels, n_classes
        )
        error = weighted_error(weights, is_misclassified)  # (8.1)
        stop_reason = get_stop_reason(error, is_misclassified, n_classes, learning_rate)
        if stop_reason:
            yield make_last_step(learner, predictions, error, weights, stop_reason)
            return
        alpha = learning_rate * learner_weight(error, n_classes)  # (8.2)
        z = normalizer(error, alpha)  # (8.5)
        weights = updated_weights(weights, is_misclassified, alpha, z)  # (8.4)
        if alpha < 0:  # Never for stumps. Such an update amplifies the rounding error in Z.
            weights = normalize_weights(weights)
        yield Step(learner, predictions, error, alpha, z, weights)


class Step(NamedTuple):
    """The result of one round of `boost`."""

    learner: "BaseWeakLearner"
    predictions: Sequence[float]
    error: float
    alpha: float
    z: float
    next_weights: list[float]
    stop: str | None = None  # the result of `get_stop_reason`


# The weak learner


@runtime_checkable
class BaseWeakLearner(Protocol):
    """The protocol of a weak learner, or base learner. Inheriting from it is optional.

    Its labels are -1 and +1 for two classes, and 0 to K - 1 for more. For speed, it may also
    have `predict_rows(dataset)`, which returns a label for each row.

    >>> isinstance(Stump(), BaseWeakLearner)
    True
    """

    def fit(self, dataset: list[Row], weights: list[float], labels: list[int], /) -> object:
        """Fit to `dataset` and `labels`. `weights` sums to 1. The return value is ignored."""

    def predict(self, x: Row, /) -> int:
        """Return the predicted label of the sample `x`."""


def train_learner(
    new_learner: Callable[[], BaseWeakLearner],
    dataset: list[Row],
    weights: list[float],
    labels: list[int],
    n_classes: int,
) -> tuple[BaseWeakLearner, Sequence[int], list[bool]]:
    """Return a new learner that is fitted to `weights`, its predictions and its mistakes."""
    for _draw in range(MAX_DRAWS):
        learner = new_learner()
        learner.fit(dataset, weights, labels)
        predictions = predict_rows(learner, dataset)
        is_misclassified = mistakes(predictions, labels)
        if not is_at_chance(weighted_error(weights, is_misclassified), n_classes):
            break  # Otherwise retry: a randomised learner may do better on its next draw.
    return learner, predictions, is_misclassified


def predict_rows(learner: BaseWeakLearner, dataset: list[Row]) -> Sequence[Any]:
    """Return G(x), the prediction of `learner`, for each row of `dataset`.

    >>> predict_rows(Stump(threshold=0.5, left=+1, right=-1), [[0], [1]])
    [1, -1]
    """
    if hasattr(learner, "predict_rows"):
        return list(learner.predict_rows(dataset))
    return [learner.predict(x) for x in dataset]


@dataclass
class Stump:
    """A threshold on one feature, and a label for each side. By default it is constant."""

    feature: int = 0
    threshold: Any = inf
    left: Any = +1
    right: Any = +1
    ties: list["Stump"] = field(default_factory=list, repr=False)  # those of equal error

    def fit(self, dataset: list[Row], weights: list[float], labels: list[int]) -> None:
        best = best_stump(all_stumps(dataset, labels), dataset, weights, labels)
        self.feature, self.threshold = best.feature, best.threshold
        self.left, self.right, self.ties = best.left, best.right, best.ties

    def predict(self, x: Row) -> Any:
        return self.left if x[self.feature] <= self.threshold else self.right


def best_stump(
    candidates: list[Stump], dataset: list[Row], weights: list[float], labels: list[int]
) -> Stump:
    """Return the stump in `candidates` of minimum weighted error, the first on a tie."""

    def compute_error(stump: Stump) -> float:
        return weighted_error(weights, mistakes(predict_rows(stump, dataset), labels))

    best, *ties = find_minima(candidates, compute_error)
    return replace(best, ties=ties)


def all_stumps(dataset: list[Row], labels: list[int]) -> list[Stump]:
    """Return every candidate stump for `dataset` and `labels`, in tie-breaking order.

    >>> [(s.threshold, s.left, s.right) for s in all_stumps([[0], [1]], [-1, +1])]
    [(0.5, -1, 1), (0.5, 1, -1), (inf, -1, -1), (inf, 1, 1)]
    """
    classes = sorted(set(labels))
    stumps = []
    for feature in range(len(dataset[0])):
        for low, high in pairwise(sorted({x[feature] for x in dataset})):
            for left, right in permutations(classes, 2):
                stumps.append(Stump(feature, midpoint(low, high), left, right))
    return stumps + [Stump(left=label, right=label) for label in classes]


# The equations


def mistakes(predictions: Sequence[object], labels: Sequence[object]) -> list[bool]:
    """Return I(G(x) != y) for each row: True where `predictions` differs from `labels`.

    >>> mistakes([+1, +1, -1], [+1, -1, -1])
    [False, True, False]
    """
    return list(map(ne, predictions, labels))  # ne(a, b) is a != b


def weighted_error(weights: Sequence[float], is_misclassified: Sequence[bool]) -> float:
    """Return e, the sum of the `weights` of the misclassified rows: (8.1).

    >>> weighted_error([0.5, 0.25, 0.25], [False, True, False])
    0.25
    """
    return fsum(compress(weights, is_misclassified))  # compress keeps those marked True


def learner_weight(error: float, n_classes: int = 2) -> float:
    """Return alpha = ½ ln((1 - e) / e), the vote weight for the weighted `error` e: (8.2).

    >>> round(learner_weight(3 / 10), 4)
    0.4236

    The second logarithm is 0 for two classes. With more (SAMME) it keeps alpha positive
    for any learner that is better than random guessing.
    """
    return (log((1 - error) / error) + log(n_classes - 1)) / 2


def normalizer(error: float, alpha: float) -> float:
    """Return Z, the normalisation factor of the update: (8.5).

    The misclassified rows have the total weight `error`, and the other rows 1 - `error`.

    >>> normalizer(error=0.2, alpha=log(2))
    0.8
    """
    return error * exp(alpha) + (1 - error) * exp(-alpha)


def updated_weights(
    weights: Sequence[float], is_misclassified: Sequence[bool], alpha: float, z: float
) -> list[float]:
    """Return w exp(-alpha y G(x)) / Z for each w in `weights`: (8.4).

    With a positive `alpha`, misclassified rows gain weight and the other rows lose it.

    >>> updated_weights([0.2, 0.4, 0.4], [True, False, False], alpha=log(2), z=0.8)
    [0.5, 0.25, 0.25]
    """
    increase = exp(alpha) / z
    decrease = exp(-alpha) / z
    return [
        w * increase if is_mistake else w * decrease
        for w, is_mistake in zip(weights, is_misclassified)
    ]


def vote(alphas: Sequence[float], predictions: Sequence[float]) -> float:
    """Return f(x), the sum of the learners' `predictions` times their `alphas`: (8.6).

    >>> round(vote([0.4236, 0.6496, 0.7520], [+1, +1, -1]), 4)
    0.3212

    With more than two classes, each class has its own sum, of the indicators `G(x) == k`.
    """
    f = fsum([alpha * prediction for alpha, prediction in zip(alphas, predictions)])
    return 0.0 if abs(f) < TIE_TOLERANCE * fsum(map(abs, alphas)) else f


def sign(f: float) -> int:
    """Return the final prediction, G(x) = sign(`f`): (8.7). A tied vote gives +1.

    >>> sign(-0.5), sign(0.0)
    (-1, 1)
    """
    return +1 if f >= 0 else -1


# The book ends here. The rest defines what it leaves open: ties, thresholds and stopping.

TIE_TOLERANCE = 1e-12  # Numbers with a smaller relative difference differ only by rounding.
MAX_DRAWS = 10  # Boosting stops after this number of consecutive learners at chance.
MAX_ALPHA = 700  # Above this, exp(alpha) overflows.


def find_minima(candidates: list[T], key: Callable[[T], float]) -> list[T]:
    """Return the `candidates` that tie for the minimum of `key`, in their original order.

    >>> find_minima([0.1 + 0.2, 0.4, 0.3], float)
    [0.30000000000000004, 0.3]
    """
    values = [key(candidate) for candidate in candidates]
    limit = min(values) * (1 + TIE_TOLERANCE)
    return [candidate for candidate, value in zip(candidates, values) if value <= limit]


def midpoint(low: float, high: float) -> float:
    """Return a threshold between `low` and `high`: a short decimal close to their mean.

    >>> (0.1 + 0.7) / 2, midpoint(0.1, 0.7)
    (0.39999999999999997, 0.4)
    """
    with suppress(OverflowError):  # an integer can be larger than any float
        middle = low / 2 + high / 2
        for n_digits in range(6, 18):
            threshold = float(f"{float(middle):.{n_digits}g}")
            if low <= threshold < high and abs(threshold - middle) <= (high - low) / 1000:
                return threshold
    return low  # no float lies between them


def normalize_weights(weights: Sequence[float]) -> list[float]:
    """Return `weights` divided by their sum.

    >>> normalize_weights([1.0, 3.0])
    [0.25, 0.75]
    """
    total = fsum(weights)
    return [weight / total for weight in weights]


def is_at_chance(error: float, n_classes: int) -> bool:
    """Return whether a learner with this `error` is as useless as random guessing.

    With two classes, a learner that is worse than chance is useful: its alpha is negative.

    >>> is_at_chance(0.5, n_classes=2), is_at_chance(0.6, n_classes=2)
    (True, False)
    """
    edge = 1 - 1 / n_classes - error
    return abs(edge) <= TIE_TOLERANCE if n_classes == 2 else edge <= TIE_TOLERANCE


def get_stop_reason(
    error: float, is_misclassified: list[bool], n_classes: int, learning_rate: float
) -> str | None:
    """Return why (8.2) gives no usable alpha for `error`, or None if it gives one.

    >>> get_stop_reason(0.0, [False, False], n_classes=2, learning_rate=1)
    'perfect'
    """
    if not any(is_misclassified):
        return "perfect"
    if is_at_chance(error, n_classes):
        return "chance"
    if all(is_misclassified):
        return "opposite"
    if not 0 < error < 1 or abs(learning_rate * learner_weight(error, n_classes)) > MAX_ALPHA:
        return "range"
    return None


def make_last_step(
    learner: BaseWeakLearner,
    predictions: Sequence[float],
    error: float,
    weights: list[float],
    stop_reason: str,
) -> Step:
    """Return the `Step` at which boosting stops. `learner` decides alone, or has no vote."""
    alpha = {"perfect": inf, "opposite": -inf}.get(stop_reason, 0.0)
    return Step(learner, predictions, error, alpha, 1.0, weights, stop_reason)
