"""What is recorded of a run, so that a document can state it. None of it is a row of the data."""

import platform
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple

from .messages import Message

_LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy", "pandas": "pandas"}


class ColumnAsRead(NamedTuple):
    """`values` counts the distinct ones."""

    name: str
    kind: Literal["number", "category"]
    values: int
    missing: int


class Provenance(NamedTuple):
    """A result that was stored before any of this was recorded has no `software`."""

    software: str = ""
    # The name of the data's file, without its folder.
    file: str = ""
    rows: int = 0
    columns: tuple[ColumnAsRead, ...] = ()
    # These two are sentences for a paragraph of methods: how the table was read, and what was run.
    reading: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    # What was assumed of the table and of those columns.
    notes: tuple[str, ...] = ()


@cache
def software() -> str:
    """Name the versions that are running now."""
    own = import_module(__name__.partition(".")[0])
    libraries = (f"{name} {import_module(key).__version__}" for key, name in _LIBRARIES.items())
    python = f"Python {platform.python_version()}"
    return f"{own.__name__} {own.__version__} ({python}, {', '.join(libraries)})"


def method_notes(notes: Iterable[str]) -> list[str]:
    """Pick the notes that say how a graph was made. Their keys end in ".method"."""
    return [note for note in notes if isinstance(note, Message) and note.key.endswith(".method")]
