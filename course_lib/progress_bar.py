"""A progress bar that appears only when the work turns out to be long."""

from collections.abc import Iterable

from tqdm import tqdm


def progress_bar(
    steps: Iterable | None, title: str, *, delay: float = 5.0, **options: object
) -> tqdm:
    """Wrap `steps` in a bar that shows after `delay` seconds and clears itself at the end."""
    return tqdm(steps, desc=title, delay=delay, leave=False, **options)
