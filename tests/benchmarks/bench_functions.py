"""The smaller library functions against their nearest peers."""

import networkx as nx
from sklearn import metrics

import course_lib as cl
from tests.benchmarks.timing import header, row, seconds


def jobs(blocks):
    sizes, p_in, p_out = [100] * blocks, 0.15, 0.05 / blocks
    G, groups = cl.planted_partition(sizes, p_in, p_out)
    found, m = cl.louvain(G), G.number_of_edges()

    def vectors():
        labels = [{node: c for c, group in enumerate(p) for node in group} for p in (found, groups)]
        return [[label[node] for node in G] for label in labels]

    yield (
        m,
        "modularity",
        lambda: cl.modularity(G, groups),
        lambda: nx.community.modularity(G, groups),
    )
    yield (
        m,
        "nmi",
        lambda: cl.nmi(found, groups),
        lambda: metrics.normalized_mutual_info_score(*vectors()),
    )
    yield m, "ari", lambda: cl.ari(found, groups), lambda: metrics.adjusted_rand_score(*vectors())
    yield (
        m,
        "stub_matching",
        lambda: cl.stub_matching(G),
        lambda: nx.configuration_model([k for _, k in G.degree]),
    )
    if blocks <= 100:  # networkx takes minutes beyond this
        yield (
            m,
            "rewire",
            lambda: cl.rewire(G),
            lambda: nx.double_edge_swap(G.copy(), 10 * m, 100 * m),
        )
        yield (
            m,
            "planted_partition",
            lambda: cl.planted_partition(sizes, p_in, p_out),
            lambda: nx.random_partition_graph(sizes, p_in, p_out),
        )


def main():
    header("Function", "Edges", "Ours", "networkx or scikit-learn", "Faster by")
    for blocks in [2, 100, 1000]:
        for m, name, ours, peer in jobs(blocks):
            a, b = seconds(ours), seconds(peer, repeats=3 if blocks == 2 else 1)
            row(f"`{name}`", f"{m:,}", f"{1000 * a:.1f} ms", f"{1000 * b:.1f} ms", f"{b / a:.1f}×")
