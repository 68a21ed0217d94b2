"""What the adapters share: telling an object's library, and settling how it is read."""

from dataclasses import replace
from typing import Any

from ..._base.errors import refusal
from ..._base.messages import Message
from ..._graph.model import Graph
from ..conventions import interpret
from ..raw import Raw


def class_names(source: object, package: str) -> set[str]:
    """The names of the object's classes, inherited ones included, that `package` defines."""
    return {
        cls.__name__
        for cls in type(source).__mro__
        if f"{cls.__module__}.".startswith(f"{package}.")
    }


def fitted(source: object, attribute: str) -> Any:
    """An attribute that exists once the model has been fitted."""
    value = getattr(source, attribute, None)
    if value is None:
        raise refusal("error.not_fitted", kind=type(source).__name__, attribute=attribute)
    return value


def settled(raw: Raw, convention: str | None = None, mutual: str | None = None) -> Graph:
    """Read by the library's own convention, which leaves nothing to assume about it."""
    graph = interpret(raw, convention, mutual).graph
    notes = [n for n in graph._notes if not isinstance(n, Message) or n.key != "note.convention"]
    return replace(graph, _notes=tuple(notes))
