import os
import shutil
import subprocess
import sys
from pathlib import Path

import course_lib

SCRIPT = """
import course_lib as cl
G = cl.load("lesmis", weighted=True)
print([sorted(c) for c in cl.louvain(G, seed=3)])
print([sorted(c) for c in cl.leiden(G, seed=3)], cl.louvain_trace(cl.load('netscience')))
print(sorted(cl.rewire(G).edges))
"""
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None\n"


def run(script, cwd=None, **environment):
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", script]
    return subprocess.check_output(command, cwd=cwd, env=os.environ | environment, text=True)


def test_plain_python_and_any_hash_seed_give_the_same_answers():
    assert run(SCRIPT, PYTHONHASHSEED="1") == run(WITHOUT_NUMBA + SCRIPT, PYTHONHASHSEED="2")


def test_the_cache_notices_an_edit_in_another_file(tmp_path):
    package = tmp_path / "toy"
    package.mkdir()
    shutil.copy(Path(course_lib.__file__).parent / "compiling.py", package)
    head = "from toy.compiling import compiled\n"
    outer = "from toy.inner import g\n@compiled\ndef f():\n    return g()\n"
    (package / "outer.py").write_text(head + outer)
    for value in ["1", "22"]:
        (package / "inner.py").write_text(f"{head}@compiled\ndef g():\n    return {value}\n")
        assert run("from toy.outer import f; print(f())", cwd=tmp_path).strip() == value
