import gc
import time
from statistics import median

PEAK = "print(next(x for x in open('/proc/self/status') if 'VmHWM' in x).split()[1])"  # Linux, kB


def seconds(function, repeats=3):
    """The median time of a call, after one call to warm up."""
    function()
    return median(timed(function)[0] for _ in range(repeats))


def timed(function, *args):
    gc.collect()
    start = time.perf_counter()
    result = function(*args)
    return time.perf_counter() - start, result


def header(*columns):
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
