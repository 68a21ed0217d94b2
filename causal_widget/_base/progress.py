"""A bar of progress, which appears only when the work turns out to be slow, and then goes."""

import html
import multiprocessing
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

T = TypeVar("T")

DELAY_SECONDS = 1.0
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_BLANK = {"text/plain": ""}


def progress(items: Iterable[T], label: str, count: int | None = None) -> Iterable[T]:
    """Iterate over `items`, showing a bar after the first second.

    The bar is in the cell's output in a notebook, and on standard error anywhere else.
    """
    from tqdm import tqdm

    # A worker's standard error leads to its parent's notebook, and the parent has its own bar.
    if multiprocessing.current_process().name != "MainProcess":
        return items
    place: dict[str, Any] = {}
    if _is_in_notebook():
        place = {"file": _NotebookLine(), "position": 0, "ascii": False}
    return tqdm(items, desc=label, total=count, delay=DELAY_SECONDS, leave=False, **place)


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine:
    """A file for tqdm that shows the last line written to it, and goes when that is blank.

    A notebook cannot take back what was written to a stream. tqdm's own widget will not do either,
    since a saved notebook would go on referring to it.
    """

    def __init__(self) -> None:
        self._shown: tuple[Any, Any] | None = None

    def write(self, text: str) -> None:
        from IPython.display import display
        from ipywidgets import HTML

        line = f"<pre>{html.escape(text.strip())}</pre>"
        if text.strip() and self._shown:
            self._shown[0].value = line
        elif text.strip():
            widget = HTML(line)
            # ipywidgets 7, which Colab has, would display itself without the id that updates need.
            view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
            data = {_WIDGET_VIEW: view, **_BLANK}
            output = display(data, raw=True, display_id=True)  # type: ignore[no-untyped-call]
            self._shown = widget, output
        elif self._shown:
            (widget, output), self._shown = self._shown, None
            output.update(_BLANK, raw=True)
            # Within an Output widget, as under `interact`, only closing takes it away.
            widget.close()
            widget.layout.close()
            widget.style.close()
