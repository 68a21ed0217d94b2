"""Progress on standard error, which appears only when the work turns out to be slow."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

DELAY_SECONDS = 1.0


def progress(items: Iterable[T], label: str, count: int | None = None) -> Iterable[T]:
    """Iterate over `items`, showing a bar on standard error after the first second."""
    # The text bar, because tqdm.auto would load ipywidgets.
    from tqdm import tqdm

    return tqdm(items, desc=label, total=count, delay=DELAY_SECONDS, leave=False)
