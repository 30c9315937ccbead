"""A progress bar that appears only when the work turns out to be long."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

Step = TypeVar("Step")


def progress_bar(
    steps: Iterable[Step], title: str, delay: float = 5, **options: Any
) -> Iterator[Step]:
    """Go through `steps`. After `delay` seconds, show a bar that clears itself at the end."""
    steps, deadline = iter(steps), math.inf
    for done, step in enumerate(steps, 1):
        yield step
        deadline = min(deadline, time.monotonic() + delay)  # the first step may include compiling
        if time.monotonic() >= deadline:
            from tqdm import tqdm

            yield from tqdm(steps, title, leave=False, initial=done, **options)
