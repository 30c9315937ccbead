"""A progress bar that appears only when the work turns out to be long."""

import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

Step = TypeVar("Step")


def progress_bar(
    steps: Iterable[Step], title: str, delay: float = 5, **options: Any
) -> Iterator[Step]:
    """Go through `steps`. After `delay` seconds, show a bar that clears itself at the end."""
    steps, deadline = iter(steps), time.monotonic() + delay
    for done, step in enumerate(steps, 1):
        yield step
        if time.monotonic() > deadline:
            from tqdm import tqdm

            yield from tqdm(steps, title, leave=False, initial=done, **options)
