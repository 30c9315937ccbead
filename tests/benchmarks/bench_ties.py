"""Overlap against `nx.jaccard_coefficient` over the edges, and whole removal curves."""

import networkx as nx
import numpy as np

import course_lib as cl
from tests.benchmarks import graphs
from tests.benchmarks.timing import header, row, seconds, timed


def with_strengths(A):
    G = nx.empty_graph(A.shape[0])
    u, v = A.nonzero()
    u, v = u[u < v].tolist(), v[u < v].tolist()
    G.add_weighted_edges_from(
        zip(u, v, np.random.RandomState(0).rand(len(u)).tolist(), strict=True)
    )
    return G


GRAPHS = {
    "lesmis": lambda: cl.load("lesmis", weighted=True),
    "cond-mat-2005": lambda: cl.load("cond-mat-2005", weighted=True),
    "enron (hubs)": lambda: with_strengths(graphs.enron()),
    "scale-free (hubs)": lambda: with_strengths(graphs.scale_free(60_000)),
    "LFR": lambda: with_strengths(graphs.lfr(100_000, 0.3)),
    "com-dblp": lambda: with_strengths(graphs.dblp()),
}


def main():
    header(
        "Graph",
        "Edges",
        "`edge_overlap`",
        "networkx",
        "Faster by",
        "Curve by strength",
        "By overlap",
        "`local_bridges`",
    )
    for name, make in GRAPHS.items():
        G = make()
        ours = seconds(lambda G=G: cl.edge_overlap(G))
        peer, _ = timed(lambda G=G: list(nx.jaccard_coefficient(G, G.edges)))
        curves = [
            seconds(lambda G=G, by=by: cl.removal_curve(G, by)) for by in ("strength", "overlap")
        ]
        times = [
            f"{1000 * t:,.1f} ms" for t in (ours, peer, seconds(lambda G=G: cl.local_bridges(G), 1))
        ]
        ratios = [f"{t / ours:.1f}× overlap's" for t in curves]
        row(name, f"{G.number_of_edges():,}", *times[:2], f"{peer / ours:.1f}×", *ratios, times[2])
