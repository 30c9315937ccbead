"""The three steps that move a layout's nodes into place."""

import numpy as np
from scipy import sparse


def match_distances(A: sparse.csr_array, rounds: int = 100) -> np.ndarray:
    """Place a connected graph so that distances on the page match those along its edges.

    This is stress majorisation: each node moves to where the others would like it, and near
    nodes have the most say.
    """
    distance, n = _distances(A), A.shape[0]
    # Start from the two main axes of the distances to a few nodes.
    sample = distance[:, :: max(1, n // 60)] ** 2
    sample = sample - sample.mean(axis=0) - sample.mean(axis=1, keepdims=True) + sample.mean()
    xy = np.linalg.svd(sample, full_matrices=False)[0][:, :2] * distance.mean() * n**0.5 / 2
    xy = (xy + np.random.RandomState(0).normal(0, 0.05, xy.shape)).astype(np.float32)
    pull = np.divide(1, distance**2, out=np.zeros_like(distance), where=distance > 0)
    wanted, total = pull * distance, pull.sum(axis=1, keepdims=True)
    for _ in range(rounds):
        push = wanted / np.sqrt(_squared_gaps(xy) + 1e-9)
        goal = ((pull - push) @ xy + push.sum(axis=1, keepdims=True) * xy) / total
        xy += 0.9 * (goal - xy)
    return xy.astype(float)


def _distances(A: sparse.csr_array) -> np.ndarray:
    """Shortest paths, where an edge is short if its ends have much the same surroundings."""
    from scipy.sparse.csgraph import shortest_path

    n = A.shape[0]
    step = A.toarray().astype(np.float32) + np.eye(n, dtype=np.float32)
    step /= step.sum(axis=1, keepdims=True)
    reach = np.sqrt(step @ step)
    u, v = A.nonzero()
    unlike = np.maximum(1 - (reach @ reach.T)[u, v], 0)
    length = max(0.5, 40 / n) + unlike / (unlike.mean() + 1e-3)  # small graphs: nearly even
    lengths = sparse.csr_array((length, (u, v)), shape=A.shape)
    return shortest_path(lengths, method="D").astype(np.float32)


def gather_neighbours(A: sparse.csr_array, xy: np.ndarray, rounds: int = 90) -> np.ndarray:
    """Untangle a larger graph with t-SNE's forces: edges pull, but long ones only weakly."""
    u, v = A.nonzero()
    degree = A.sum(axis=1)
    share = (1 / degree[u] + 1 / degree[v]) / 2
    xy, speed = (1.5 * xy / xy.std()).astype(np.float32), np.zeros_like(xy)
    for _ in range(rounds):
        near = 1 / (1 + _squared_gaps(xy))
        pull = sparse.csr_array((1.5 * share * near[u, v], A.indices, A.indptr), shape=A.shape)
        scale = len(xy) / near.sum()
        near *= near
        force = pull @ xy - pull.sum(axis=1)[:, None] * xy
        force -= scale * (near @ xy - near.sum(axis=1, keepdims=True) * xy)
        speed = 0.8 * speed + force / np.maximum(1, pull.sum(axis=1))[:, None]
        xy += speed
    return xy.astype(float)


def _squared_gaps(xy: np.ndarray) -> np.ndarray:
    x, y = xy.T.copy()
    return (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2


def spread(xy: np.ndarray, A: sparse.csr_array, gap: float, box: tuple[float, float]) -> np.ndarray:
    """Keep nodes `gap` apart and, in a small graph, off the edges that are not theirs."""
    from scipy.spatial import KDTree

    u, v = sparse.triu(A).nonzero()
    small = len(xy) <= 40 and len(u) <= 3 * len(xy)
    for turn in range(300 if small else 60):
        if small and turn < 290:
            _step_off_edges(xy, u, v, 0.5 * gap)
        i, j = KDTree(xy).query_pairs(gap, output_type="ndarray").T
        offset = xy[i] - xy[j] + 1e-9
        length = np.hypot(*offset.T)[:, None]
        push = 0.4 * offset * (gap - length) / length
        np.add.at(xy, i, push)
        np.add.at(xy, j, -push)
        xy = np.clip(xy, 0, box)
    return xy


def _step_off_edges(xy: np.ndarray, u: np.ndarray, v: np.ndarray, gap: float) -> None:
    along, offset = xy[v] - xy[u], xy[:, None] - xy[u]
    t = (offset * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-12)
    away = offset - t[..., None] * along
    length = np.linalg.norm(away, axis=2) + 1e-9
    close = (t > 0.05) & (t < 0.95) & (length < gap)
    push = 0.2 * away * (close * (gap - length) / length)[..., None]
    xy += push.sum(axis=1)
    np.add.at(xy, u, -(push * (1 - t)[..., None]).sum(axis=0))
    np.add.at(xy, v, -(push * t[..., None]).sum(axis=0))
