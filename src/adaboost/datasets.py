"""Textbook datasets and seeded generators. Each returns `(dataset, labels)`, as lists."""

from collections.abc import Callable
from math import cos, fsum, hypot, pi, sin, sqrt

from ._exercises import (
    LabeledDataset,
    generate_distinct_exercises,
    generate_exercise,
    validate_exercise_size,
)
from ._table import NamedRows
from ._validation.labels import validate_classes, validate_labels
from ._validation.values import (
    Label,
    Labels,
    create_rng,
    validate_count,
    validate_fraction,
    validate_list,
    validate_number,
)
from .boosting import Row

MAX_GENERATED_ROWS = 1_000_000  # A million rows of `hastie_10_2` take about 500 MB.


def li_hang_example() -> LabeledDataset:
    """Return Example 8.1 of Li Hang, *Statistical Learning Methods*: x = 0..9.

    The labels change three times, so no single threshold classifies all rows correctly.

    >>> li_hang_example()[1]
    [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    """
    return [[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def li_hang_exercise() -> LabeledDataset:
    """Return Li Hang's Exercise 8.1: ten job applicants, scored on body, ability, potential.

    Only two labels are +1, and the best first stump is constant.

    >>> from adaboost import AdaBoost
    >>> print(AdaBoost().fit(*li_hang_exercise()).rounds_[0].learner)
    always -1
    """
    body = [0, 0, 1, 1, 1, 0, 1, 1, 1, 0]
    ability = [1, 3, 2, 1, 2, 1, 1, 1, 3, 2]
    potential = [3, 1, 2, 3, 3, 2, 2, 1, 1, 1]
    labels = [-1, -1, -1, -1, -1, -1, 1, 1, -1, -1]
    return [list(row) for row in zip(body, ability, potential)], labels


def watermelon() -> LabeledDataset:
    """Return data set 3.0 alpha (Table 4.5) of Zhou Zhihua, *Machine Learning*.

    The features are density and sugar, and a good melon is +1. The best first stump splits on
    sugar.

    >>> from adaboost import AdaBoost
    >>> print(AdaBoost().fit(*watermelon()).rounds_[0].learner)
    -1 if x[1] <= 0.2045 else +1
    """
    # fmt: off
    good = [[0.697, 0.460], [0.774, 0.376], [0.634, 0.264], [0.608, 0.318], [0.556, 0.215],
            [0.403, 0.237], [0.481, 0.149], [0.437, 0.211]]
    bad = [[0.666, 0.091], [0.243, 0.267], [0.245, 0.057], [0.343, 0.099], [0.639, 0.161],
           [0.657, 0.198], [0.360, 0.370], [0.593, 0.042], [0.719, 0.103]]
    # fmt: on
    return good + bad, [1] * len(good) + [-1] * len(bad)


def toy_example() -> LabeledDataset:
    """Return ten 2D points that reproduce the rounds of Schapire and Freund's toy example.

    The coordinates were made up for this project.

    >>> from adaboost import AdaBoost
    >>> [round(r.error, 2) for r in AdaBoost(n_weak_learner=3).fit(*toy_example()).rounds_]
    [0.3, 0.21, 0.14]
    """
    x1 = [5, 7, 8, 9, 1, 4, 6, 2, 3, 10]
    x2 = [8, 10, 7, 9, 4, 6, 5, 2, 1, 3]
    return [list(row) for row in zip(x1, x2)], [1, 1, 1, -1, 1, -1, -1, 1, -1, -1]


def play_tennis() -> tuple[list[Row], list[str]]:
    """Return Quinlan's weather table (1986), with the names in Mitchell's *Machine Learning*.

    It has 14 rows of categorical features. The dataset's `columns` holds the column names.

    >>> from adaboost import AdaBoost
    >>> print(AdaBoost().fit(*play_tennis()).rounds_[0].learner)
    -1 if Outlook == 'Sunny' else +1
    """
    days = [
        "Sunny Hot High Weak No",
        "Sunny Hot High Strong No",
        "Overcast Hot High Weak Yes",
        "Rain Mild High Weak Yes",
        "Rain Cool Normal Weak Yes",
        "Rain Cool Normal Strong No",
        "Overcast Cool Normal Strong Yes",
        "Sunny Mild High Weak No",
        "Sunny Cool Normal Weak Yes",
        "Rain Mild Normal Weak Yes",
        "Sunny Mild Normal Strong Yes",
        "Overcast Mild High Strong Yes",
        "Overcast Hot Normal Weak Yes",
        "Rain Mild High Strong No",
    ]
    rows = [day.split() for day in days]
    columns = ["Outlook", "Temperature", "Humidity", "Wind"]
    return NamedRows((row[:-1] for row in rows), columns), [row[-1] for row in rows]


def exercise(
    n_rows: int = 8, n_features: int = 1, n_rounds: int = 3, seed: int = 0
) -> LabeledDataset:
    """Generate an exercise for hand calculation that has exactly one correct solution.

    Its features are small integers, and its weights have small denominators. The first
    `n_rounds` rounds have no tie, constant stump, early stop or tied vote. Raise ValueError if
    a bounded search finds no such exercise.

    >>> from adaboost import AdaBoost
    >>> dataset, labels = exercise(seed=7)
    >>> [r.learner.ties_ for r in AdaBoost(n_weak_learner=3).fit(dataset, labels).rounds_]
    [[], [], []]

    Args:
        n_rows: The number of rows, from 4 to 30. One feature needs at least 5.
        n_features: The number of columns, from 1 to 5.
        n_rounds: The number of rounds that the student calculates, from 1 to 8.
        seed: The same seed gives the same exercise.
    """
    return generate_exercise(
        validate_exercise_size(n_rows, n_features, n_rounds), create_rng(seed)
    )


def class_set(
    n_students: int, n_rows: int = 12, n_features: int = 2, n_rounds: int = 3, seed: int = 0
) -> list[LabeledDataset]:
    """Generate an `exercise` for each student, no two with the same sequence of errors.

    In each one, the ensemble misclassifies fewer rows than the first stump. The result for a
    smaller `n_students` is a prefix of the result for a larger one. If `n_students` is too
    large for the exercise size, raise ValueError with a size that is sufficient.

    >>> class_set(3)[:2] == class_set(2)
    True

    Args:
        n_students: The number of exercises, up to 300.
        n_rows: As for `exercise`. 12 rows are enough for 40 students, and 14 for 80.
        n_features: As for `exercise`.
        n_rounds: From 3 to 8, since a vote of two stumps is no better than one.
        seed: The same seed gives the same exercises.
    """
    n_students = validate_count(n_students, "n_students", maximum=300)
    size = validate_exercise_size(n_rows, n_features, n_rounds, min_rounds=3)
    return generate_distinct_exercises(n_students, size, create_rng(seed))


def hastie_10_2(n: int = 2000, seed: int = 0) -> LabeledDataset:
    """Generate example (10.2) of *Elements of Statistical Learning*.

    This example of Hastie, Tibshirani and Friedman has ten standard normal features. The label
    is +1 if their sum of squares exceeds 9.34, the median, so the classes are about balanced.

    >>> hastie_10_2(1000, seed=0)[1].count(+1)
    509

    Args:
        n: The number of rows, up to a million.
        seed: The same seed gives the same rows.
    """
    n = validate_count(n, "n", maximum=MAX_GENERATED_ROWS)
    rng = create_rng(seed)
    dataset = [[rng.gauss() for _ in range(10)] for _ in range(n)]
    return dataset, [1 if fsum(value * value for value in x) > 9.34 else -1 for x in dataset]


def disc(n: int = 200, seed: int = 0) -> LabeledDataset:
    """Generate points in a square, labelled +1 inside a disc that covers half of it.

    One stump separates only one side of the square. Many stumps together enclose the disc.

    >>> from adaboost import AdaBoost
    >>> errors = AdaBoost(n_weak_learner=100).fit(*disc()).error_curve(*disc())
    >>> errors[0], errors[-1]
    (0.34, 0.0)

    Args:
        n: The number of rows, up to a million.
        seed: The same seed gives the same rows.
    """
    return _sample_square(n, seed, lambda x1, x2: hypot(x1, x2) < sqrt(2 / pi))


def xor(n: int = 200, seed: int = 0) -> LabeledDataset:
    """Generate points in a square, labelled +1 where the two coordinates differ in sign.

    No sum of stumps can represent this decision boundary, but one tree can.

    >>> from adaboost import AdaBoost
    >>> AdaBoost(n_weak_learner=100).fit(*xor()).score(*xor(seed=1)) < 0.6
    True

    Args:
        n: The number of rows, up to a million.
        seed: The same seed gives the same rows.
    """
    return _sample_square(n, seed, lambda x1, x2: x1 * x2 < 0)


def moons(n: int = 200, noise: float = 0.15, seed: int = 0) -> LabeledDataset:
    """Generate two interleaving half circles with Gaussian noise.

    >>> from adaboost import AdaBoost
    >>> errors = AdaBoost(n_weak_learner=50).fit(*moons()).error_curve(*moons(seed=1))
    >>> errors[0], errors[-1]
    (0.135, 0.025)

    Args:
        n: The number of rows, up to a million.
        noise: The standard deviation of the noise, 0 or more.
        seed: The same seed gives the same rows.
    """
    n = validate_count(n, "n", maximum=MAX_GENERATED_ROWS)
    noise = validate_number(noise, "noise")
    if noise < 0:
        raise ValueError(f"noise is {noise}; it is a standard deviation, so use 0 or more")
    rng = create_rng(seed)
    labels = [1 if i % 2 else -1 for i in range(n)]
    dataset = []
    for label in labels:
        angle = rng.uniform(0, pi)
        x1 = label * (0.5 - cos(angle))
        x2 = label * (0.25 - sin(angle))
        dataset.append([rng.gauss(x1, noise), rng.gauss(x2, noise)])
    return dataset, labels


def flip_labels(labels: Labels, fraction: float = 0.1, seed: int = 0) -> list[Label]:
    """Return a copy of `labels` in which a `fraction` of them is changed to another class.

    >>> labels = [+1, -1] * 50
    >>> sum(a != b for a, b in zip(labels, flip_labels(labels, 0.1)))
    10

    Args:
        labels: The true labels, which are not modified.
        fraction: The fraction of the labels to change, from 0 to 1.
        seed: Determines which labels change, and their new classes.
    """
    label_list = validate_list(labels, "labels", "a list of labels")
    n_rows = validate_count(len(label_list), "the number of labels")
    noisy_labels = validate_labels(label_list, n_rows)
    classes = validate_classes(noisy_labels)
    rng = create_rng(seed)
    n_flips = round(validate_fraction(fraction, "fraction") * n_rows)
    for i in rng.sample(range(n_rows), n_flips):
        noisy_labels[i] = rng.choice([label for label in classes if label != noisy_labels[i]])
    return noisy_labels


def _sample_square(
    n: int, seed: int, is_positive: Callable[[float, float], bool]
) -> LabeledDataset:
    """Return `n` uniform points in [-1, 1] x [-1, 1], labelled +1 where `is_positive`."""
    n = validate_count(n, "n", maximum=MAX_GENERATED_ROWS)
    rng = create_rng(seed)
    dataset = [[rng.uniform(-1, 1), rng.uniform(-1, 1)] for _ in range(n)]
    return dataset, [1 if is_positive(*x) else -1 for x in dataset]
