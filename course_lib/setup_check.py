"""The set-up check on the start page."""

import math
from importlib.util import find_spec

from course_lib.graphs.datasets import load, truth
from course_lib.methods.louvain import louvain
from course_lib.methods.modularity import modularity


def check_setup() -> None:
    """Try the data, the arithmetic and the compiled code, and say whether the course will run.

    Examples
    --------
    >>> check_setup()  # doctest: +ELLIPSIS
    Data and arithmetic: working
    ...
    """
    import networkx as nx

    G, clubs = load("football"), truth("football")
    q = modularity(G, clubs)
    results = {
        "Data and arithmetic": math.isclose(q, nx.community.modularity(G, clubs)),
        "Community detection": modularity(G, louvain(G)) > q,
        "Figures": find_spec("matplotlib") is not None,
        "Widgets": find_spec("anywidget") is not None,
    }
    for part, works in results.items():
        print(f"{part}: {'working' if works else 'NOT working'}")
    ready = all(results.values())
    print("You are ready." if ready else "Install the course again, as its README describes.")
