"""Seeded problems for the benchmarks. Each generator returns arrays (x, y)."""

import numpy as np
from sklearn import datasets


def load_bundled(name):
    return getattr(datasets, f"load_{name}")(return_X_y=True)


def assign_classes(scores, n_classes):
    """Return labels that divide `scores` into `n_classes` quantiles."""
    return np.argsort(np.argsort(scores)) * n_classes // len(scores)


def shuffle_labels(y, fraction, rng):
    return np.where(rng.random(len(y)) < fraction, rng.permutation(y), y)


def make_shells(n_rows, n_features, n_classes=2):
    """Return ESL's example (10.2), with any number of dimensions and shells."""
    x = np.random.default_rng(0).normal(size=(n_rows, n_features))
    return x, assign_classes((x**2).sum(axis=1), n_classes)


def make_linear(n_rows, n_features, n_classes=2, density=None):
    """Return a noisy linear boundary. With `density`, the features are 1 that often, or 0."""
    rng = np.random.default_rng(1)
    if density is None:
        x = rng.normal(size=(n_rows, n_features))
    else:
        x = (rng.random((n_rows, n_features)) < density).astype(float)
    scores = x @ (rng.normal(size=n_features) / np.arange(1, n_features + 1) ** 0.5)
    noise = rng.normal(scale=scores.std() / 4, size=n_rows)
    return x, assign_classes(scores + noise, n_classes)


def make_waves(n_rows, n_features, n_classes=2):
    """Return a curved boundary over skewed features, with a fifth of the labels shuffled."""
    rng = np.random.default_rng(2)
    x = rng.lognormal(sigma=0.6, size=(n_rows, n_features))
    scores = np.sin(3 * x[:, 0]) + np.cos(2 * x[:, 1]) * x[:, -1] + 0.2 * x.mean(axis=1)
    return x, shuffle_labels(assign_classes(scores, n_classes), 0.2, rng)


def make_clusters(n_rows, n_features, n_classes=2):
    """Return overlapping clusters, with a tenth of the labels shuffled."""
    x, y = datasets.make_blobs(
        n_rows, n_features, centers=3 * n_classes, cluster_std=4, random_state=0
    )
    return x, shuffle_labels(y % n_classes, 0.1, np.random.default_rng(3))


def make_noise(n_rows, n_features, n_classes=2):
    """Return labels that are independent of the features."""
    rng = np.random.default_rng(4)
    return rng.random((n_rows, n_features)), assign_classes(rng.random(n_rows), n_classes)


def make_box(n_rows, n_features, n_classes=2):
    """Return a boundary that stumps fit exactly, so that the weights become very uneven."""
    x = np.random.default_rng(5).random((n_rows, n_features))
    return x, assign_classes(np.abs(x[:, :2] - 0.5).max(axis=1), n_classes)


GENERATORS = [make_shells, make_linear, make_waves, make_clusters, make_noise, make_box]


def make_separated(n_rows, n_features, n_classes):
    """Return clusters that hardly touch, so that hundreds of stumps tie in every round."""
    return datasets.make_blobs(n_rows, n_features, centers=n_classes, random_state=0)


def make_small_integers(n_rows, n_features, n_classes):
    """Return overlapping clusters whose features are integers from 0 to 15."""
    x, y = datasets.make_blobs(
        n_rows, n_features, centers=n_classes, cluster_std=3, center_box=(4, 11), random_state=0
    )
    return x.round().clip(0, 15), y


def make_categorical(n_rows, n_features):
    """Return (rows, dummy columns, y) for features of four categories each."""
    rng = np.random.default_rng(6)
    codes = rng.integers(4, size=(n_rows, n_features))
    effects = rng.normal(size=(n_features, 4))
    scores = effects[np.arange(n_features), codes].sum(axis=1) + rng.normal(size=n_rows)
    categories = np.array(["east", "north", "south", "west"])
    dummies = np.eye(4)[codes].reshape(n_rows, -1)
    return categories[codes].tolist(), dummies, assign_classes(scores, 2)


def make_rule_pool(x):
    """Return a rule for each line through two of the points `x`, in both orientations."""
    rules = {}
    for i, (a, b) in enumerate(x.tolist()):
        for j, (c, d) in enumerate(x.tolist()):
            if i != j:
                rules[f"left of {i} to {j}"] = lambda row, a=a, b=b, c=c, d=d: (
                    (c - a) * (row[1] - b) > (d - b) * (row[0] - a)
                )
    return rules
