"""Turn a user's graph into checked arrays. The course's rules for graphs live here alone."""

import math
from array import array
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from scipy import sparse

from course_lib.graphs.arrays import GraphArrays
from course_lib.graphs.nodes import in_order, listed, named

Graph: TypeAlias = nx.Graph | sparse.sparray | sparse.spmatrix | GraphArrays


def to_arrays(G: Graph, weight: str | None = "weight") -> GraphArrays:
    """Check a networkx graph or a symmetric sparse array, and return it as arrays.

    Nodes and their neighbours come out sorted, parallel edges add up, and an edge without
    the attribute `weight` weighs 1. With `weight=None`, every edge does. G is never changed.
    """
    if isinstance(G, GraphArrays):
        return G
    if isinstance(G, nx.Graph):
        graph = _from_networkx(G, weight)
    elif sparse.issparse(G):
        graph = _from_sparse(G, weight)
    else:
        raise TypeError(
            f"Expected a networkx graph or a SciPy sparse array, not {type(G).__name__}. "
            "nx.Graph(edges) makes a graph from a list of pairs, and "
            "scipy.sparse.csr_array(A) makes a sparse array from a matrix."
        )
    with np.errstate(over="ignore"):
        if math.isinf(graph.m):
            raise ValueError("The weights are too large to add up. Divide them all by a constant.")
    return graph


def _from_networkx(G: nx.Graph, weight: str | None) -> GraphArrays:
    if G.is_directed():
        raise ValueError(
            "This graph is directed, and the course's methods are for undirected graphs. "
            "Convert it with G = G.to_undirected(), or, to add up the two directions of each "
            "tie, with G = nx.MultiGraph(list(G.edges(data=True)))."
        )
    nodes, n = in_order(G), len(G)
    rows = list(map(dict(G.adjacency()).__getitem__, nodes))
    lengths = np.fromiter(map(len, rows), np.int64, n)
    index = dict(zip(nodes, range(n), strict=True))
    neighbour = np.fromiter(map(index.__getitem__, chain.from_iterable(rows)), np.int32)
    attributes = list(chain.from_iterable(row.values() for row in rows))
    start = np.concatenate([[0], np.cumsum(lengths)])
    if G.is_multigraph():  # each neighbour has a dict of parallel edges
        parallel = np.fromiter(map(len, attributes), np.int64)
        neighbour = np.repeat(neighbour, parallel)
        start = np.concatenate([[0], np.cumsum(parallel)])[start]
        attributes = [edge for edges in attributes for edge in edges.values()]
    weights = _weights(G, attributes, weight)
    matrix = sparse.csr_array((weights, neighbour, start.astype(np.int32)), shape=(n, n))
    matrix.sum_duplicates()
    return _split_off_loops(nodes, matrix)


def _weights(G: nx.Graph, attributes: list[dict], weight: str | None) -> np.ndarray:
    if weight is None or (weight == "weight" and not any(attributes)):
        return np.ones(len(attributes))
    try:
        values = list(map(itemgetter(weight), attributes))
    except KeyError:
        _check_attribute_name(weight, set(chain.from_iterable(attributes)))
        values = [edge.get(weight, 1) for edge in attributes]
    weights = _as_weights(values)
    if weights is None:
        edges = G.edges(data=weight, default=1)
        raise _bad_weight(*next(edge for edge in edges if _as_weights([edge[2]]) is None))
    return weights


def _as_weights(values: list) -> np.ndarray | None:
    """The values as floats, or None unless all are finite numbers of 0 or more."""
    try:
        weights = np.asarray(array("d", values))  # unlike NumPy, `array` refuses the text "3"
    except (TypeError, OverflowError):
        return None
    return weights if _usable(weights).all() else None


def _usable(weights: np.ndarray) -> np.ndarray:
    return (weights >= 0) & (weights < math.inf)


def _bad_weight(u: Any, v: Any, value: Any) -> ValueError:
    shown = "NaN" if isinstance(value, float) and math.isnan(value) else named(value)
    return ValueError(
        f"Edge ({named(u)}, {named(v)}) has the weight {shown}, but a weight must be a finite "
        "number, 0 or more. Correct or remove that edge, or pass weight=None to ignore weights."
    )


def _check_attribute_name(weight: str, present: set) -> None:
    if weight in present:
        return
    if weight != "weight" or any(str(name).lower() == weight for name in present):
        raise ValueError(
            f"No edge has the attribute {weight!r}. The edges have: {listed(present) or 'none'}. "
            "Pass one of those as weight=, or weight=None to ignore weights."
        )


def _from_sparse(A: Any, weight: str | None) -> GraphArrays:
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise ValueError(f"An adjacency matrix must be square, and this one has shape {A.shape}.")
    if A.dtype.kind not in "biuf":
        raise TypeError(f"An adjacency matrix must hold real numbers, not {A.dtype}.")
    matrix = sparse.csr_array(A.astype(float, copy=False))
    if not (matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    if weight is None:
        matrix.data = np.ones(matrix.nnz)
    if not (usable := _usable(matrix.data)).all():
        entries, e = matrix.tocoo(), usable.argmin()
        raise _bad_weight(entries.row[e], entries.col[e], entries.data[e])
    _check_symmetric(matrix)
    return _split_off_loops(range(A.shape[0]), matrix)


def _check_symmetric(matrix: sparse.csr_array) -> None:
    excess = (abs(matrix - matrix.T) - 1e-12 * matrix).tocoo()  # round-off is forgiven
    if (excess.data > 0).any():
        e = excess.data.argmax()
        i, j = sorted([excess.row[e], excess.col[e]])
        raise ValueError(
            f"This matrix is not symmetric, so its graph is directed: A[{i}, {j}] is "
            f"{matrix[i, j]:g} and A[{j}, {i}] is {matrix[j, i]:g}. Convert it with A = A + A.T."
        )


def _split_off_loops(nodes: Any, matrix: sparse.csr_array) -> GraphArrays:
    n = len(nodes)
    start, neighbour, weights = matrix.indptr, matrix.indices, matrix.data
    loops = np.zeros(n)
    source = np.repeat(np.arange(n, dtype=np.int32), np.diff(start))
    if (is_loop := source == neighbour).any():
        loops[source[is_loop]] = weights[is_loop]
        start = start - np.searchsorted(source[is_loop], np.arange(n + 1))
        neighbour, weights = neighbour[~is_loop], weights[~is_loop]
    start, neighbour = start.astype(np.int32, copy=False), neighbour.astype(np.int32, copy=False)
    return GraphArrays(nodes, start, neighbour, weights, loops)
