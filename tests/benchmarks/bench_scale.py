"""Ten million edges: time against the peers, and peak memory in a process of its own."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scipy import sparse

from tests.benchmarks import graphs
from tests.benchmarks.bench_louvain import compare
from tests.benchmarks.timing import PEAK, header, row


def main():
    arrays = {
        "LFR, μ = 0.3": graphs.lfr(1_000_000, 0.3),
        "clustered scale-free": graphs.scale_free(2_000_000),
    }
    compare({name: lambda A=A: A for name, A in arrays.items()}, runs=1)
    header("Graph", "Peak memory of `louvain`", "Of `leiden`")
    with TemporaryDirectory() as scratch:
        path = str(Path(scratch, "graph.npz"))
        for name, A in arrays.items():
            sparse.save_npz(path, A, compressed=False)
            start = f"import course_lib as cl, scipy.sparse as s; A = s.load_npz({path!r})"
            scripts = [f"{start}; cl.{find}(A); {PEAK}" for find in ("louvain", "leiden")]
            peaks = [int(subprocess.check_output([sys.executable, "-c", s])) for s in scripts]
            row(name, *(f"{peak / 1024:,.0f} MB" for peak in peaks))
