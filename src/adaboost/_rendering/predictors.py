"""Formatters for splits, stumps and trees."""

from collections.abc import Callable
from typing import Any

from .._splits import LeafNode, Split, SplitNode, Tree
from .._table import TableSchema
from ..boosting import Stump
from .formulas import format_number, make_formula, make_phrase


def format_split(node: Stump | SplitNode, schema: TableSchema | None) -> str:
    """Format the split of `node` as a condition, with every digit of its threshold."""
    name = schema.get_feature_name(node.feature) if schema else f"x[{node.feature}]"
    if Split(node.feature, node.threshold).is_categorical:
        return f"{name} == {node.threshold!r}"
    threshold = str(node.threshold).removesuffix(".0")
    return make_phrase(name, " ", make_formula("<=", format_number(threshold)))


def format_stump(
    stump: Stump, schema: TableSchema | None, format_leaf: Callable[[Any], str]
) -> str:
    """Format `stump` on one line. `format_leaf` formats each leaf value.

    >>> format_stump(Stump(0, 2.5, +1, -1), TableSchema(feature_count=1), "{:+d}".format)
    '+1 if x <= 2.5 else -1'
    """
    left = format_leaf(stump.left)
    right = format_leaf(stump.right)
    if stump.left == stump.right:
        return make_phrase("always ", left)
    return make_phrase(left, " if ", format_split(stump, schema), " else ", right)


def format_tree(
    tree: Tree, schema: TableSchema | None, format_leaf: Callable[[Any], str]
) -> str:
    """Format `tree` as nested `if` statements. `format_leaf` formats each leaf value.

    A tree can be deeper than the recursion limit, so the traversal uses a stack. Each entry is
    a node or an "else:" line that is still to be formatted, with its indent.
    """
    root = tree.nodes[0]
    if isinstance(root, LeafNode):
        return "always " + format_leaf(root.label)
    lines = []
    stack: list[tuple[SplitNode | LeafNode | str, str]] = [(root, "")]
    while stack:
        node, indent = stack.pop()
        if isinstance(node, SplitNode):
            condition = format_split(node, schema)
            left, right = tree.nodes[node.first_child : node.first_child + 2]
            if isinstance(left, LeafNode) and isinstance(right, LeafNode):
                text = f"{format_leaf(left.label)} if {condition}"
                text += f" else {format_leaf(right.label)}"
            else:
                text = f"if {condition}:"
                child_indent = indent + "    "
                stack += [(right, child_indent), ("else:", indent), (left, child_indent)]
        elif isinstance(node, LeafNode):
            text = format_leaf(node.label)
        else:
            text = node
        lines.append(indent + text)
    return "\n".join(lines)
