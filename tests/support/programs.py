"""AdaBoost as students implement it, correctly or with one bug. None of it uses the library."""

import math

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def make_numpy_program(
    bug=None, thresholds="values", strict=True, dtype=float, epsilon=0.0, half_alpha=True
):
    """Return a program in the style of most tutorials: a threshold, and a polarity to flip."""

    def predict_stump(column, threshold, polarity):
        is_below = column < threshold if strict else column <= threshold
        if bug == "flip" and polarity == -1:
            return np.where(column > threshold if strict else column >= threshold, -1, 1)
        return polarity * np.where(is_below, -1, 1)

    def list_thresholds(column):
        values = np.unique(column)
        if thresholds == "grid":
            return values[0] + np.arange(-1, 11) * (values[-1] - values[0]) / 10
        return values if thresholds == "values" else (values[1:] + values[:-1]) / 2

    def find_best_stump(x, y, w):
        search_weights = np.full(len(y), 1 / len(y)) if bug == "no weights" else w / w.sum()
        min_error = np.inf
        best = None
        polarity = 1
        for j in range(x.shape[1] - (bug == "last feature")):
            for threshold in list_thresholds(x[:, j]):
                if bug != "polarity not reset":
                    polarity = 1
                error = search_weights[predict_stump(x[:, j], threshold, 1) != y].sum()
                if error > 0.5 and bug != "one polarity":
                    error = 1 - error
                    polarity = -1
                if error < min_error:
                    min_error = error
                    best = (j, threshold, polarity)
        return min_error, *best[:2], polarity if bug == "last polarity" else best[2]

    def run_program(dataset, labels, n_rounds, new_rows):
        x = np.array(dataset, dtype)
        y = np.array(labels)
        x_new = np.array(new_rows, dtype)
        w = np.full(len(y), 1 / len(y), dtype)
        f = np.zeros(len(y))
        alphas = []
        votes = []
        for _ in range(n_rounds):
            min_error, j, threshold, polarity = find_best_stump(x, y, w)
            h = predict_stump(x[:, j], threshold, polarity)
            error = {
                "flip": min_error,
                "polarity not reset": min_error,
                "last polarity": min_error,
                "unweighted": np.mean(h != y),
                "averaged": np.mean(w * (h != y)),
                "right rows": w[h == y].sum(),
                "row left out": w[h != y][:-1].sum() or w[h != y].sum(),
            }.get(bug, w[h != y].sum())
            log = {"base 2": np.log2, "base 10": np.log10}.get(bug, np.log)
            alpha = log((1 - error + epsilon) / (error + epsilon)) * (0.5 if half_alpha else 1)
            alpha = dtype(-alpha if bug == "upside down" else alpha)
            f += alpha * h
            exponent = {
                "reversed": alpha * y * h,
                "doubled": -2 * alpha * y * h,
                "alpha twice": -alpha * alpha * y * h,
                "only raised": alpha * (h != y),
                "no alpha": -y * h,
                "whole sum": -y * f,
                "ensemble": -alpha * y * np.where(f >= 0, 1, -1),
                "0/1 labels": -alpha * (y > 0) * (h > 0),
                "no y": -alpha * h,
                "no update": 0 * y,
            }.get(bug, -alpha * y * h if half_alpha else alpha * (h != y))
            products = (1 if bug == "no old weight" else w) * np.exp(exponent).astype(dtype)
            if bug == "in the loop":
                for i, product in enumerate(products):
                    w[i] = product
                    w[i] /= w.sum()
            else:
                z = {
                    "not normalised": 1,
                    "old sum": w.sum(),
                    "bad Z": 0.8 * products.sum(),
                }.get(bug, products.sum())
                w = products / z
            alphas.append(1 if bug == "no alphas" else alpha)
            votes.append(predict_stump(x_new[:, j], threshold, polarity))
        if bug == "0/1 vote":
            return np.where(np.array(alphas) @ (np.array(votes) > 0) > 0, 1, -1)
        scores = votes[-1] if bug == "last learner" else np.array(alphas) @ votes
        return np.where(scores >= 0, 1, -1)[:, None]

    return run_program


def make_list_program(bug=None, tries_constants=True, stops_early=False):
    """Return a pure-Python program that sweeps each sorted column, and never normalises."""

    def find_best_stump(dataset, labels, weights):
        negative_total = sum(w for w, y in zip(weights, labels) if y == -1)
        candidates = []
        if tries_constants:
            candidates.append((negative_total, 0, -math.inf, 1))
            candidates.append((sum(weights) - negative_total, 0, -math.inf, -1))
        for j in range(len(dataset[0])):
            order = sorted(range(len(labels)), key=lambda i: dataset[i][j])
            error = negative_total
            for i, next_i in zip(order, order[1:]):  # noqa: RUF007
                error += weights[i] * labels[i]
                if dataset[i][j] < dataset[next_i][j] or bug == "equal values":
                    midpoint = (dataset[i][j] + dataset[next_i][j]) / 2
                    candidates.append((error, j, midpoint, 1))
                    candidates.append((sum(weights) - error, j, midpoint, -1))
        _, j, threshold, label_above = min(candidates)
        return lambda x: label_above if x[j] > threshold else -label_above

    def run_program(dataset, labels, n_rounds, new_rows):
        weights = [1.0] * len(labels)
        ensemble = []

        def predict(rows):
            scores = [sum(alpha * stump(x) for alpha, stump in ensemble) for x in rows]
            return [1 if score > 0 else -1 for score in scores]

        while len(ensemble) < n_rounds and not (stops_early and predict(dataset) == labels):
            stump = find_best_stump(dataset, labels, weights)
            misclassified = [i for i, x in enumerate(dataset) if stump(x) != labels[i]]
            error = sum(weights[i] for i in misclassified) / sum(weights)
            ensemble.append((math.log((1 - error) / error), stump))
            for i in misclassified:
                weights[i] = weights[i] * (1 - error) / error
            print("round", len(ensemble))
        return predict(dataset if bug == "training rows" else new_rows)

    return run_program


def make_tree_program(bug=None, criterion="gini", max_depth=1):
    """Return a program that boosts scikit-learn's decision trees."""

    def run_program(dataset, labels, n_rounds, new_rows):
        y = np.array(labels)
        w = np.full(len(labels), 1 / len(labels))
        scores = 0
        for _ in range(n_rounds):
            tree = DecisionTreeClassifier(max_depth=max_depth, criterion=criterion)
            h = tree.fit(dataset, y, None if bug == "no weights" else w).predict(dataset)
            error = np.average(h != y, weights=w)
            alpha = np.log((1 - error) / error) / (1 if bug == "doubled" else 2)
            w = w * np.exp(-alpha * y * h)
            w = w / w.sum()
            scores = scores + alpha * tree.predict(new_rows)
        return np.sign(scores)

    return run_program


CLASS_PROGRAM_SOURCE = """
import sys
import numpy as np

class Booster:
    def __init__(self, n_rounds):
        self.n_rounds = n_rounds
        self.stumps = []

    def predict_stump(self, x, j, t, s):
        return s * np.where(x[:, j] <= t, -1, 1)

    def find_best_stump(self, x, y, w):
        min_error = np.inf
        for j in range(x.shape[1]):
            values = np.unique(x[:, j])
            for t in (values[:-1] + values[1:]) / 2:
                for s in (1, -1):
                    error = w @ (self.predict_stump(x, j, t, s) != y)
                    if error < min_error:
                        min_error, best_j, best_t, best_s = error, j, t, s
        return min_error, (best_j, best_t, best_s)

    def fit(self, x, y):
        w = np.ones(len(y)) / len(y)
        for m in range(self.n_rounds):
            error, stump = self.find_best_stump(x, y, w)
            alpha = np.log((1 - error) / error) / 2
            self.stumps.append((alpha, stump))
            w = w * np.exp(-alpha * y * self.predict_stump(x, *stump))
            w = w / w.sum()
        return self

    def predict(self, x):
        f = sum(alpha * self.predict_stump(x, *stump) for alpha, stump in self.stumps)
        return np.sign(f)

def mine(dataset, labels, n_rounds, new_rows):
    model = Booster(n_rounds).fit(np.array(dataset), np.array(labels))
    return model.predict(np.array(new_rows))
"""

MARGIN_PROGRAM_SOURCE = """
import numpy as np

def mine(dataset, labels, n_rounds, new_rows):
    x, y, x_new = np.array(dataset), np.array(labels), np.array(new_rows)
    f, scores = np.zeros(len(y)), np.zeros(len(x_new))
    for _ in range(n_rounds):
        w = np.exp(-y * f) / np.exp(-y * f).sum()
        candidates = []
        for j, column in enumerate(x.T):
            order = np.argsort(column)
            v, prefix_sums = column[order], np.cumsum((w * y)[order])
            for k in np.flatnonzero(v[1:] > v[:-1]):
                edge = prefix_sums[-1] - 2 * prefix_sums[k]
                candidates.append((abs(edge), j, (v[k] + v[k + 1]) / 2, np.sign(edge)))
        r, j, t, s = max(candidates)
        alpha = np.log((1 + r) / (1 - r)) / 2
        f += alpha * s * np.sign(x[:, j] - t)
        scores += alpha * s * np.sign(x_new[:, j] - t)
    return np.where(scores > 0, 1, -1)
"""


def load_program(source, *replacements):
    """Apply each `(old, new)` replacement to `source`, and return its function `mine`."""
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    namespace = {"__name__": "student"}
    exec(source, namespace)
    return namespace["mine"]
