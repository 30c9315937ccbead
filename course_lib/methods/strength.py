"""Granovetter's claim as a measurement: does overlap rise with a tie's strength?"""

from dataclasses import dataclass

import numpy as np

from course_lib.graphs.checking import Graph, to_arrays
from course_lib.graphs.options import random_source, whole_number
from course_lib.methods.ties import overlaps
from course_lib.tables import decimals


@dataclass(frozen=True, eq=False, repr=False)
class OverlapByStrength:
    """Ties in groups from weak to strong. `shuffled` has a row for each shuffle."""

    weakest: np.ndarray
    strongest: np.ndarray
    ties: np.ndarray
    overlap: np.ndarray
    shuffled: np.ndarray
    spearman: float
    shuffled_spearman: np.ndarray

    def __repr__(self) -> str:
        low, high = (
            decimals(x, 2, "+") for x in np.percentile(self.shuffled_spearman, [2.5, 97.5])
        )
        real = decimals(self.spearman, 2, "+")
        return f"rank correlation {real}; with shuffled strengths, 95% lie from {low} to {high}"


def require_strengths(strength: np.ndarray) -> None:
    if len(strength) == 0 or strength.min() == strength.max():
        raise ValueError(
            "This needs ties of different strengths, and here none is weaker than another. "
            "Use cl.load(name, weighted=True), or name the edge attribute with weight=."
        )


def overlap_by_strength(
    G: Graph,
    *,
    weight: str | None = "weight",
    groups: int = 6,
    shuffles: int = 200,
    seed: int | None = 0,
) -> OverlapByStrength:
    """The mean overlap of ties of each strength, beside the same with the strengths shuffled.

    Ties fall into at most `groups` groups of about equal size; equal strengths stay together.
    `.spearman` is the rank correlation of strength and overlap, or 0 if all overlaps are equal.

    Examples
    --------
    >>> round(overlap_by_strength(cl.load("karate", weighted=True)).spearman, 2)
    0.45
    """
    u, v, strength = to_arrays(G, weight).edges()
    require_strengths(strength)
    overlap, rng = overlaps(u, v), random_source(seed)
    rank = _ranks(strength)
    group = np.unique(np.floor(rank * whole_number("groups", groups, 1)), return_inverse=True)[1]
    ties = np.bincount(group)
    a, b = _standardised(rank), _standardised(_ranks(overlap))
    orders = (rng.permutation(len(u)) for _ in range(whole_number("shuffles", shuffles, 1)))
    means, correlations = zip(
        *((np.bincount(group[order], overlap) / ties, a[order] @ b) for order in orders),
        strict=True,
    )
    ordered, ends = np.sort(strength), np.cumsum(ties)
    real = np.bincount(group, overlap) / ties
    return OverlapByStrength(
        ordered[ends - ties],
        ordered[ends - 1],
        ties,
        real,
        np.array(means),
        float(a @ b),
        np.array(correlations),
    )


def _ranks(values: np.ndarray) -> np.ndarray:
    """Each value's place, between 0 and 1. Equal values share the middle of their places."""
    _, inverse, copies = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(copies) - copies / 2)[inverse] / len(values)


def _standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean()
    return centred / (np.linalg.norm(centred) or 1)
