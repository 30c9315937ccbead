"""Node labels: one fixed order for them, and how to name them in a message."""

from collections.abc import Collection, Hashable, Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

Node: TypeAlias = Hashable


def in_order(nodes: Iterable[Any]) -> list[Any]:
    """Sort labels of any mix of types, so that results never depend on insertion order.

    >>> in_order(["b", 10, (1, "x"), 2.5, "1"])
    [2.5, 10, '1', 'b', (1, 'x')]
    """
    nodes = list(nodes)
    plain = set(map(type, nodes)) in ({int}, {str})
    return sorted(nodes) if plain else sorted(nodes, key=_sort_key)


def _sort_key(node: Any) -> tuple:
    if isinstance(node, Real):
        return (0, node)
    if isinstance(node, str):
        return (1, node)
    if isinstance(node, tuple):
        return (2, [_sort_key(part) for part in node])
    if isinstance(node, frozenset):
        return (3, sorted(_sort_key(part) for part in node))
    # A default repr holds a memory address, which would change from run to run.
    has_own_repr = type(node).__repr__ is not object.__repr__
    return (4, type(node).__name__, repr(node) if has_own_repr else "")


def named(node: Any) -> str:
    """A label as one would type it: 3 rather than np.int64(3)."""
    return repr(node.item() if isinstance(node, np.generic) else node)


def listed(nodes: Iterable[Any], most: int = 6) -> str:
    """The first few labels, for a message.

    >>> listed(range(9), most=3)
    '0, 1, 2 and 6 more'
    """
    ordered = in_order(nodes)
    rest = f" and {len(ordered) - most:,} more" if len(ordered) > most else ""
    return ", ".join(map(named, ordered[:most])) + rest


def unknown_node(node: Any, known: Collection[Node]) -> ValueError:
    """The error for a label that is not among `known`, pointing out a look-alike."""
    message = f"Node {named(node)} is not in the graph."
    for other in known:
        if str(other) == str(node):
            message += (
                f" It is of type {type(node).__name__}, and the graph's node {named(other)} "
                f"is of type {type(other).__name__}: convert one to match the other."
            )
            break
    return ValueError(message)
