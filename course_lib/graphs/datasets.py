"""The real networks of the course. data/NOTICE.md gives their authors and terms."""

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import networkx as nx

from course_lib.tables import Table


@dataclass(frozen=True)
class Dataset:
    nodes: int
    edges: int
    about: str
    weights: str  # what a tie's weight measures; empty if there are none
    groups: str  # what the known groups are; empty if there are none
    credit: str


# fmt: off
BUNDLED = {
    "karate": Dataset(34, 78, "friends in a karate club", "shared activities", "2 clubs",
                      "Zachary 1977"),
    "lesmis": Dataset(77, 254, "characters of Les Misérables", "shared chapters", "",
                      "Knuth 1993"),
    "davis": Dataset(32, 89, "18 women and 14 social events", "", "14 guest lists (overlapping)",
                     "Davis, Gardner and Gardner 1941"),
    "dolphins": Dataset(62, 159, "dolphins that swim together", "", "", "Lusseau et al. 2003"),
    "football": Dataset(115, 613, "college football games", "", "11 conferences, independents",
                        "Girvan and Newman 2002"),
    "polbooks": Dataset(105, 441, "political books bought together", "", "3 leanings",
                        "Krebs; labels by Newman"),
    "polblogs": Dataset(1490, 16715, "links between political blogs", "", "2 leanings",
                        "Adamic and Glance 2005"),
    "aucs": Dataset(61, 353, "a university department", "kinds of contact",
                    "8 research groups (overlapping)", "Rossi and Magnani 2015"),
    "netscience": Dataset(1589, 2742, "co-authors in network science", "joint work", "",
                          "Newman 2006"),
    "cond-mat": Dataset(16726, 47594, "co-authors in physics, to 1999", "joint work", "",
                        "Newman 2001"),
    "cond-mat-2005": Dataset(40421, 175693, "co-authors in physics, to 2005", "joint work", "",
                             "Newman 2001"),
}
COPENHAGEN, FACEBOOK = "Sapiezynski et al. 2019", "McAuley and Leskovec 2012"
EGOS = {348: (227, 3192, 14), 414: (159, 1693, 7), 686: (170, 1656, 14), 698: (66, 270, 13),
        1684: (792, 14024, 17), 1912: (755, 30025, 46)}
DOWNLOADS = {
    "dolphins-labelled": Dataset(62, 159, "the dolphins, numbered", "", "2 groups",
                                 "Lusseau et al. 2003"),
    "email-eu-core": Dataset(1005, 16064, "e-mail in a research institute", "", "42 departments",
                             "Leskovec, Kleinberg and Faloutsos 2007"),
    "enron": Dataset(7266, 22698, "Enron e-mail, where both sides wrote", "messages", "",
                     "Klimt and Yang 2004"),
    "copenhagen-calls": Dataset(536, 621, "students' phone calls", "calls", "", COPENHAGEN),
    "copenhagen-sms": Dataset(568, 697, "students' text messages", "messages", "", COPENHAGEN),
    "copenhagen-facebook": Dataset(800, 6418, "students' Facebook friends", "", "", COPENHAGEN),
    **{f"facebook-{ego}": Dataset(n, m, "one person's Facebook friends", "",
                                  f"{k} circles (overlapping)", FACEBOOK)
       for ego, (n, m, k) in EGOS.items()},
    "com-dblp": Dataset(317080, 1049866, "co-authors in computer science", "",
                        "13,477 venues (overlapping)", "Yang and Leskovec 2012"),
}
CATALOGUE = BUNDLED | DOWNLOADS
# fmt: on


def datasets() -> Table:
    """The catalogue of networks that `load` offers.

    Examples
    --------
    >>> datasets()["name"][:3]
    ['karate', 'lesmis', 'davis']
    """
    return Table(
        ["name", "nodes", "edges", "about", "weights", "known groups", "credit", "where"],
        [
            (name, *vars(dataset).values(), "bundled" if name in BUNDLED else "download")
            for name, dataset in CATALOGUE.items()
        ],
    )


def load(name: str, weighted: bool = False) -> nx.Graph:
    """A fresh copy of one of the networks in `datasets()`.

    One that is not bundled is downloaded the first time, and then kept in your cache folder.

    Parameters
    ----------
    name : str
        The network's name in the catalogue.
    weighted : bool
        Put each tie's strength in the edge attribute "weight". Textbook values are for the
        unweighted graphs, so this is off unless you ask.

    Examples
    --------
    >>> print(load("karate"))
    Graph named 'karate' with 34 nodes and 78 edges
    """
    if not _entry(name).weights and weighted:
        raise ValueError(f"The ties of {name!r} have no weights. These have: {_having('weights')}.")
    if name in FROM_NETWORKX:
        G = FROM_NETWORKX[name]()
        if not weighted:
            for *_, attributes in G.edges(data=True):
                attributes.clear()
    elif name in DOWNLOADS:
        from course_lib.graphs.downloads import download_graph  # slow to import

        G = download_graph(name, weighted)
    else:
        G = _from_file(name, weighted)
    G.name = name
    return G


def truth(name: str) -> list[set]:
    """The known groups of a network in `datasets()`, largest first.

    Those that the catalogue calls overlapping also leave some nodes out, and are not partitions.

    Examples
    --------
    >>> [len(club) for club in truth("karate")]
    [17, 17]
    """
    if not _entry(name).groups:
        raise ValueError(f"{name!r} has no known groups. These have: {_having('groups')}.")
    if name in DOWNLOADS:
        from course_lib.graphs.downloads import download_groups

        return sorted(download_groups(name), key=len, reverse=True)
    G = load(name)
    members: dict[str, set] = defaultdict(set)
    if name == "davis":
        members.update({event: set(G[event]) for event in G.graph["bottom"]})
    for node, groups in nx.get_node_attributes(G, "club" if name == "karate" else "group").items():
        for group in groups.split("/"):
            members[group].add(node)
    return sorted(members.values(), key=len, reverse=True)


FROM_NETWORKX = {
    "karate": nx.karate_club_graph,
    "lesmis": nx.les_miserables_graph,
    "davis": nx.davis_southern_women_graph,
}


def _from_file(name: str, weighted: bool) -> nx.Graph:
    path = Path(__file__).parent / "data" / f"{name}.json.gz"
    table = json.loads(gzip.decompress(path.read_bytes()))
    nodes = table["node"]
    G = nx.Graph()
    G.add_nodes_from(
        (node, {"group": group} if group else {})
        for node, group in zip(nodes, table["group"], strict=True)
    )
    G.add_edges_from(
        (nodes[u], nodes[v], {"weight": w} if weighted else {})
        for u, v, w in zip(table["source"], table["target"], table["weight"], strict=True)
    )
    return G


def _entry(name: str) -> Dataset:
    if not isinstance(name, str):
        raise TypeError(f"Give a network's name, such as 'karate', not a {type(name).__name__}.")
    if name not in CATALOGUE:
        close = get_close_matches(name.lower(), CATALOGUE, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"There is no network called {name!r}.{guess} cl.datasets() lists them.")
    return CATALOGUE[name]


def _having(field: str) -> str:
    return ", ".join(name for name, dataset in CATALOGUE.items() if getattr(dataset, field))
