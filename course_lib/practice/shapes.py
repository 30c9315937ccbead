"""The kinds of answer: how each is read from what a student returned, compared, and shown."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from course_lib.graphs.nodes import in_order


@dataclass(frozen=True)
class Opaque:
    """Stands in for a returned object that is not plain data."""

    kind: str

    def __repr__(self) -> str:
        return f"an object of type {self.kind}"


def plain(value: Any, depth: int = 5) -> Any:
    """A copy made only of Python's own numbers, strings and containers, and Opaque."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    for kinds, convert in [(str, str), (Integral, int), ((Real, Decimal), float)]:
        if isinstance(value, kinds):  # type: ignore[arg-type]
            return convert(value)
    if depth and isinstance(value, Mapping):
        return {plain(k, depth - 1): plain(v, depth - 1) for k, v in value.items()}
    if depth and isinstance(value, Iterable) and not hasattr(value, "adj"):  # not a graph
        items = [plain(item, depth - 1) for item in value]
        kind = next((k for k in (tuple, set, frozenset) if isinstance(value, k)), list)
        return kind(items)
    return Opaque(type(value).__name__)


def close(a: Any, b: Any, tolerance: float = 1e-9) -> bool:
    """Equal, but for round-off in any floats."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(close(a[key], b[key], tolerance) for key in a)
    if is_number(a) and is_number(b):
        return a == b or abs(a - b) <= tolerance
    return bool(a == b)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300


def written(value: Any, places: int = 4) -> str:
    """A value as one would type it, with sets in order and floats rounded.

    >>> written([{"b", "a"}, set(), (1, 0.123456)])
    "[{'a', 'b'}, set(), (1, 0.1235)]"
    """

    def joined(items: Iterable) -> str:
        return ", ".join(written(item, places) for item in items)

    if isinstance(value, float) and math.isfinite(value):
        return f"{value:z.{places}f}".rstrip("0").rstrip(".")
    if isinstance(value, set | frozenset):
        return f"{{{joined(in_order(value))}}}" if value else "set()"
    if isinstance(value, list | tuple):
        return f"[{joined(value)}]" if isinstance(value, list) else f"({joined(value)})"
    if isinstance(value, dict):
        pairs = (f"{written(k)}: {written(value[k], places)}" for k in in_order(value))
        return f"{{{', '.join(pairs)}}}"
    return repr(value)


@dataclass(frozen=True)
class Shape:
    """`read` gives the standard form of a plain value, or raises TypeError or ValueError."""

    description: str
    read: Callable[[Any], Any]


def _number(value: Any) -> float:
    if not is_number(value):
        raise TypeError
    return float(value)


def _collection(value: Any) -> list:
    if not isinstance(value, list | tuple | set | frozenset):
        raise TypeError
    return list(value)


def _move(value: Any) -> tuple | None:
    if value is None:
        return None
    node, target = value if isinstance(value, list | tuple) else ()
    if not isinstance(target, int) or not isinstance(node, int | str):
        raise TypeError
    return node, target


NUMBER = Shape("one number", _number)
NODES = Shape("a set of nodes", lambda value: set(_collection(value)))
MOVE = Shape("a pair (node, target) with target an index, or None", _move)
