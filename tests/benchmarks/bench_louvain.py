"""Louvain and Leiden against igraph, NetworKit, scikit-network and networkx."""

import random
from statistics import mean, median

import igraph
import networkit as nk
import networkx as nx
import numpy as np
from scipy import sparse
from sknetwork.clustering import Louvain

import course_lib as cl
from tests.benchmarks import graphs
from tests.benchmarks.timing import header, row, timed

ARRAYS = {
    "football": lambda: graphs.bundled("football"),
    "polblogs": lambda: graphs.bundled("polblogs"),
    "cond-mat-2005, weighted": lambda: graphs.bundled("cond-mat-2005", weighted=True),
    "enron": graphs.enron,
    "LFR, μ = 0.3": lambda: graphs.lfr(100_000, 0.3),
    "LFR, μ = 0.6": lambda: graphs.lfr(100_000, 0.6),
    "LFR, μ = 0.45, dense": lambda: graphs.lfr(40_000, 0.45, degree=60, seed=2),
    "clustered scale-free": lambda: graphs.scale_free(201_000),
    "com-dblp": graphs.dblp,
}
NETWORKX = {
    "LFR": lambda: nx.Graph(nx.from_scipy_sparse_array(graphs.lfr(10_000, 0.3)).edges),
    "LFR, weighted": lambda: nx.from_scipy_sparse_array(graphs.lfr(10_000, 0.3)),
    "cond-mat-2005": lambda: cl.load("cond-mat-2005"),
    "cond-mat-2005, weighted": lambda: cl.load("cond-mat-2005", weighted=True),
    "com-dblp": lambda: nx.Graph(nx.from_scipy_sparse_array(graphs.dblp()).edges),
}


def contenders(A):
    """Each takes a seed. A peer's graph is built beforehand; our checks and sets are timed."""
    nk.setNumberOfThreads(1)
    upper = sparse.triu(A).tocoo()
    weights = upper.data.tolist() if (upper.data != 1).any() else None
    ends = (upper.row.astype(np.uint64), upper.col.astype(np.uint64))
    kit = nk.GraphFromCoo((upper.data, ends), n=A.shape[0], weighted=weights is not None)
    graph = igraph.Graph(A.shape[0], np.column_stack([upper.row, upper.col]))
    matrix = sparse.csr_matrix(A)
    return {
        "louvain": lambda seed: cl.louvain(A, seed=seed),
        "igraph": lambda seed: graph.community_multilevel(weights),
        "NetworKit": lambda seed: nk.community.PLM(kit).run().getPartition(),
        "scikit-network": lambda seed: Louvain().fit_predict(matrix),
        "leiden": lambda seed: cl.leiden(A, seed=seed),
        "igraph's Leiden": lambda seed: graph.community_leiden(
            "modularity", weights, n_iterations=2
        ),
    }


def measure(G, find, runs=3):
    """The median time and the mean Q."""
    random.seed(0)
    times, results = zip(*(timed(find, seed) for seed in range(runs)), strict=True)
    results = [r.getVector() if isinstance(r, nk.Partition) else r for r in results]
    results = [dict(enumerate(r)) if np.isscalar(r[0]) else r for r in results]
    return median(times), mean(cl.modularity(G, result) for result in results)


def cells(ours, peer):
    both = [f"{1000 * t:,.{int(t < 0.01)}f} ms, {q:.4f}" for t, q in (ours, peer)]
    return [*both, f"{peer[0] / ours[0]:.1f}×"]


def compare(arrays, runs=3):
    for find in contenders(graphs.bundled("karate")).values():
        find(0)
    leiden_rows = []
    header("Graph", "Edges", "`louvain`: time, Q", "Fastest peer", "Faster by", "That peer")
    for name, make in arrays.items():
        A = make()
        found = {who: measure(A, find, runs) for who, find in contenders(A).items()}
        peer = min(["igraph", "NetworKit", "scikit-network"], key=found.get)
        row(name, f"{A.nnz // 2:,}", *cells(found["louvain"], found[peer]), peer)
        leiden_rows.append([name, *cells(found["leiden"], found["igraph's Leiden"])])
    print()
    header("Graph", "`leiden`: time, Q", "igraph's Leiden", "Faster by")
    for each in leiden_rows:
        row(*each)
    print()


def main():
    compare(ARRAYS)
    header("networkx graph", "Edges", "`louvain`: time, Q", "networkx", "Faster by")
    for name, make in NETWORKX.items():
        G = make()
        ours = measure(G, lambda seed, G=G: cl.louvain(G, seed=seed))
        runs = 3 if len(G) < 100_000 else 1
        peer = measure(G, lambda seed, G=G: nx.community.louvain_communities(G, seed=seed), runs)
        row(name, f"{G.number_of_edges():,}", *cells(ours, peer))
