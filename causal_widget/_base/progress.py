"""Progress on standard error, which appears only when the work turns out to be slow."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

DELAY_SECONDS = 1.0

# What the work under `working` last reported.
_status: ContextVar[list[str] | None] = ContextVar("status", default=None)


def progress(items: Iterable[T], label: str, count: int | None = None) -> Iterable[T]:
    """Iterate over `items`, showing a bar on standard error after the first second."""
    # The text bar, because tqdm.auto would load ipywidgets.
    from tqdm import tqdm

    return tqdm(items, desc=label, total=count, delay=DELAY_SECONDS, leave=False)


@contextmanager
def working(label: str) -> Iterator[None]:
    """For work that is no single loop: after a second, show its time and what it reports."""
    if _status.get() is not None:
        yield
        return
    status, done = [""], threading.Event()

    def show() -> None:
        if done.wait(DELAY_SECONDS):
            return
        from tqdm import tqdm

        with tqdm(desc=label, bar_format="{desc} [{elapsed}{postfix}]", leave=False) as bar:
            while not done.wait(0.25):
                bar.set_postfix_str(status[0])

    # A thread, since much of the time passes inside one call to a library.
    thread = threading.Thread(target=show, daemon=True)
    token = _status.set(status)
    thread.start()
    try:
        yield
    finally:
        _status.reset(token)
        done.set()
        thread.join()


def report(text: str) -> None:
    """Say how far the work under `working` has come."""
    if (status := _status.get()) is not None:
        status[0] = text
