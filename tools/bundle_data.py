"""Rebuild course_lib/graphs/data from the packages that the networks come from.

Run it with Debian's Python and `python3-graph-tool`, giving it `data/aucs.mpx` from the
`uunet` 2.2.1 wheel:

    /usr/bin/python3 tools/bundle_data.py aucs.mpx
"""

import gzip
import json
import math
import sys
from collections import Counter
from pathlib import Path

from graph_tool import collection

OUT = Path(__file__).parents[1] / "course_lib" / "graphs" / "data"
NETWORKS = ["dolphins", "football", "polbooks", "polblogs", "netscience", "cond-mat"]
NETWORKS += ["cond-mat-2005"]
CONFERENCES = (
    "Atlantic Coast, Big East, Big Ten, Big Twelve, Conference USA, Independents, Mid-American, "
    "Mountain West, Pacific Ten, Southeastern, Sun Belt, Western Athletic"
)
GROUP_NAMES: dict[str, dict] = {
    "football": dict(enumerate(CONFERENCES.split(", "))),
    "polbooks": {"l": "liberal", "n": "neutral", "c": "conservative"},
    "polblogs": {0: "liberal", 1: "conservative"},
}


def write(name: str, nodes: list[str], groups: list[str | None], ties: dict) -> None:
    """One table of nodes and one of edges, stored by column."""
    pairs = sorted(ties)
    table = {
        "node": nodes,
        "group": groups,
        "source": [u for u, _ in pairs],
        "target": [v for _, v in pairs],
        "weight": [ties[pair] for pair in pairs],
    }
    text = json.dumps(table, separators=(",", ":"))
    (OUT / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def from_graph_tool(name: str) -> None:
    g = collection.data[name]
    seen: Counter[str] = Counter()
    nodes = []
    for v in g.vertices():  # namesakes stay different nodes
        label = g.vp.label[v].strip()
        seen[label] += 1
        nodes.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    names = GROUP_NAMES.get(name)
    groups = [names[g.vp.value[v]] if names else None for v in g.vertices()]
    ties = {}
    for edge in g.edges():
        u, v = sorted([int(edge.source()), int(edge.target())])
        if u != v:
            weight = g.ep.value[edge] if "value" in g.ep else 1
            ties[u, v] = weight if math.isfinite(weight) else 1
    write(name, nodes, groups, ties)


def from_multinet(path: Path) -> None:
    actors, edges = path.read_text().split("#ACTORS")[1].split("#EDGES")
    people = [line.split(",") for line in actors.strip().splitlines()]
    index = {person[0]: i for i, person in enumerate(people)}
    rows = (line.split(",") for line in edges.split())
    layers = {(*sorted([index[u], index[v]]), layer) for u, v, layer in rows}
    groups = [None if person[1] == "NA" else person[1] for person in people]
    write("aucs", list(index), groups, Counter(row[:2] for row in layers))


if __name__ == "__main__":
    for network in NETWORKS:
        from_graph_tool(network)
    from_multinet(Path(sys.argv[1]))
