"""Mean Q over many seeds on every bundled graph, against networkx's Louvain."""

from statistics import mean

import networkx as nx

import course_lib as cl
from course_lib.graphs.datasets import BUNDLED
from tests.benchmarks.timing import header, row


def main():
    header("Graph", "Seeds", "networkx", "`louvain`", "`leiden`")
    for name in BUNDLED:
        G = cl.load(name)
        runs = 1000 if len(G) < 200 else 50 if len(G) < 2000 else 5
        methods = [nx.community.louvain_communities, cl.louvain, cl.leiden]
        means = [mean(cl.modularity(G, find(G, seed=s)) for s in range(runs)) for find in methods]
        row(name, runs, *(f"{q:.5f}" for q in means))
