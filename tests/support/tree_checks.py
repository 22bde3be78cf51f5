"""Row weights for tests of trees, and the comparison of a fitted tree with the oracle's."""

from fractions import Fraction

from oracle import grow_tree

from adaboost import DecisionTree
from adaboost._splits import LeafNode

WEIGHT_GENERATORS = {
    "equal": lambda rng: 1,
    "some zero": lambda rng: rng.randrange(3),
    "uneven": lambda rng: 10 ** -rng.uniform(0, 20),
    "very uneven": lambda rng: 10 ** -rng.uniform(0, 250),
    "a few large": lambda rng: rng.choices([1, 1e-7, 1e-15, 1e-170], [1, 2, 6, 40])[0],
}


def to_nested_tuples(nodes, i=0):
    """Return the subtree at index `i` of `nodes` as the oracle's nested tuples."""
    node = nodes[i]
    if isinstance(node, LeafNode):
        return node.label
    left = to_nested_tuples(nodes, node.first_child)
    right = to_nested_tuples(nodes, node.first_child + 1)
    return node.feature, node.threshold, left, right


def assert_tree_matches_oracle(dataset, weights, labels, criterion, depth):
    """Assert that the fitted tree equals the oracle's, which needs integer weights."""
    denominator = max(Fraction(w).denominator for w in weights)
    rows = [
        (x, int(Fraction(w) * denominator), y) for x, w, y in zip(dataset, weights, labels) if w
    ]
    tree = DecisionTree(depth, criterion).fit(dataset, weights, labels)
    assert to_nested_tuples(tree._predictor.nodes) == grow_tree(rows, criterion, depth)
