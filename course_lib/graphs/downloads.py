"""Larger networks, fetched on request and kept in the user's cache."""

import gzip
import json
import os
from collections import Counter
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pooch
import requests
from scipy import sparse

from course_lib.errors import PlainError

REGISTRY = Path(__file__).parent / "data" / "downloads.txt"
LABELLED = {"dolphins-labelled": "dolphins", "email-eu-core": "eu-core"}
EVENTS = {"copenhagen-calls": "calls.csv", "copenhagen-sms": "sms.csv"}


def fetch(file: str) -> Path:
    """The checked copy of a file in the cache, downloaded first if need be."""
    cache = pooch.create(pooch.os_cache("network-communities-course"), "", env="COURSE_CACHE")
    cache.load_registry(REGISTRY)
    if mirror := os.environ.get("COURSE_MIRROR"):
        cache.urls[file] = f"{mirror.rstrip('/')}/{file}"
    path, url = cache.abspath / file, cache.get_url(file)
    by_hand = f"You can also get it elsewhere and save it as {path}"
    try:
        if path.exists():
            if pooch.file_hash(str(path)) == cache.registry[file]:
                return path
            path.unlink()  # damaged
        return Path(cache.fetch(file, progressbar=True))
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", 200)
        cause = "the connection failed" if status == 200 else f"the server answered {status}"
        raise PlainError(
            f"Could not download {url}: {cause}. Check that you are online, and try again. "
            f"{by_hand}"
        ) from None
    except ValueError:
        raise PlainError(
            f"What arrived from {url} has the wrong checksum, so it was thrown away. It may have "
            f"been cut short, or replaced by a login page. Try again. {by_hand}"
        ) from None
    except OSError as error:
        raise PlainError(
            f"Could not write to the cache ({error}). Set COURSE_CACHE to a folder of your own."
        ) from None


def download_graph(name: str, weighted: bool) -> nx.Graph:
    """Directions and self-loops are dropped. A weight counts the messages or calls both ways."""
    nodes: list[int] = []
    if name in LABELLED:
        rows, nodes = _table(f"{LABELLED[name]}.edges"), list(_labels(name))
    elif name in EVENTS:
        rows = _table(EVENTS[name], delimiter=",", skiprows=1, usecols=(1, 2))
    elif name == "copenhagen-facebook":
        rows = _table("fb_friends.csv", delimiter=",")
    elif name == "com-dblp":
        rows = _table("dblp.csv.gz")
    elif name == "enron":
        sent = _table("email-Enron.edges.gz")
        wrote = {(u, v) for u, v, _ in sent}
        rows = [(u, v) for u, v, count in sent if (v, u) in wrote for _ in range(count)]
    else:
        matrix = _facebook(name, "adj_matrix").tocoo()
        rows, nodes = np.transpose(matrix.coords).tolist(), list(range(matrix.shape[0]))
    count = Counter((u, v) if u < v else (v, u) for u, v in rows if u != v)
    G = nx.empty_graph(nodes)
    G.add_edges_from((*pair, {"weight": w} if weighted else {}) for pair, w in count.items())
    return G


def download_groups(name: str) -> list[set]:
    if name in LABELLED:
        return list(nx.utils.groups(_labels(name)).values())
    if name == "com-dblp":
        content = gzip.decompress(fetch("dblp.json.gz").read_bytes())
        return list(map(set, json.loads(content)["communities"]))
    return [set(members) for members in _facebook(name, "labels").T.tolil().rows if members]


def _table(file: str, **options: Any) -> list:
    return np.loadtxt(fetch(file), dtype=np.int64, **options).tolist()


def _labels(name: str) -> dict[int, int]:
    return dict(_table(f"{LABELLED[name]}.clusters"))


def _facebook(name: str, part: str) -> sparse.csr_array:
    with np.load(fetch(f"fb_{name.removeprefix('facebook-')}.npz"), allow_pickle=False) as file:
        data, indices, indptr, shape = (
            file[f"{part}.{x}"] for x in ("data", "indices", "indptr", "shape")
        )
    return sparse.csr_array((data, indices, indptr), shape=tuple(shape))
