"""The package's error and warning, and the ways they are raised."""

import sys
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from .messages import Message, at, is_warning

_PACKAGE = str(Path(__file__).parent.parent)
_held: ContextVar[list[str] | None] = ContextVar("held", default=None)


class GraphError(ValueError):
    """Input that cannot be read, or could be read in two ways. The message names the fix.

    >>> import causal_widget as cw
    >>> try:
    ...     cw.as_graph([[0, 1, 0], [0, 0, 1]])
    ... except cw.GraphError as error:
    ...     print(str(error).split(".")[0])
    The matrix is not square: it has 2 rows and 3 columns
    """

    __module__ = "causal_widget"


class GraphWarning(UserWarning):
    """An assumption about the input that could change a score.

    >>> import warnings, causal_widget as cw
    >>> with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
    ...     len(cw.as_graph([("a", "b"), ("b", "a")]).edges)
    2
    """

    __module__ = "causal_widget"


def graph_error(key: str, location: str | None = None, /, **values: object) -> GraphError:
    """The error for a catalogue entry, at an optional place."""
    message = Message(key, **values)
    return GraphError(message if location is None else at(location, message))


def line(number: int) -> Message:
    """A line of a file, as the place of a message."""
    return Message("place.line", number=number)


@contextmanager
def errors_at(location: str | None) -> Iterator[None]:
    """Name `location` in any GraphError raised inside."""
    try:
        yield
    except GraphError as error:
        if location is not None:
            error.args = (at(location, error.args[0]),)
        raise


def check_option(name: str, value: object, accepted: Collection[str]) -> None:
    """Refuse a value that is not one of the accepted strings."""
    if not isinstance(value, str) or value not in accepted:
        choices = ", ".join(map(repr, accepted))
        raise graph_error("error.option", name=name, value=repr(value), accepted=choices)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Gather the warnings that this thread would raise inside, and raise none of them."""
    held = list[str]()
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


def warn(notes: Iterable[str]) -> None:
    """Raise a GraphWarning, on the caller's own line, for each note that could change a score."""
    if (held := _held.get()) is not None:
        held += filter(is_warning, notes)
        return
    for note in filter(is_warning, notes):
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
            level, frame = level + 1, frame.f_back
        warnings.warn(GraphWarning(note), stacklevel=level)
