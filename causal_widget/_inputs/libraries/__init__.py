"""Result objects of other libraries, recognised without importing them. One module each."""

from collections.abc import Callable
from typing import Any

from ..raw import Raw
from . import causal_learn, gcastle, lingam, networkx, pgmpy, pyagrum, tigramite
from .lingam import split_groups

__all__ = ["is_result", "read_result", "split_groups"]

# The first match wins: pgmpy's graphs are networkx graphs too.
LIBRARIES: dict[str, tuple[Callable[[Any], bool], Callable[[Any], Raw]]] = {
    "lingam": (lingam.recognises, lingam.read),
    "causal-learn": (causal_learn.recognises, causal_learn.read),
    "gCastle": (gcastle.recognises, gcastle.read),
    "pgmpy": (pgmpy.recognises, pgmpy.read),
    "tigramite": (tigramite.recognises, tigramite.read),
    "pyAgrum": (pyagrum.recognises, pyagrum.read),
    "networkx": (networkx.recognises, networkx.read),
}


def is_result(source: Any) -> bool:
    return any(recognises(source) for recognises, _ in LIBRARIES.values())


def read_result(source: Any) -> Raw | None:
    """The graph in a library's object, or None for anything else."""
    if type(source).__module__.partition(".")[0] in ("numpy", "scipy", "pandas"):
        return None
    for recognises, read in LIBRARIES.values():
        if recognises(source):
            return read(source)
    return None
