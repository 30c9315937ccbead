"""Run benchmarks by name, or all of them: `python -m tests.benchmarks board notebooks`."""

import os
import sys
from importlib import import_module
from pathlib import Path

for variable in ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"]:  # every figure is for one thread
    os.environ[variable] = "1"

available = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
if unknown := set(sys.argv[1:]) - set(available):
    sys.exit(f"No benchmark is called {sorted(unknown)}. Choose from {sorted(available)}.")
for name in sys.argv[1:] or sorted(available):
    print(f"\n## {name}\n", flush=True)
    import_module(f"tests.benchmarks.bench_{name}").main()
