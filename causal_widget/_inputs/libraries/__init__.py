"""Result objects of other libraries, recognised without importing them. One module each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..._base.errors import graph_error
from ..raw import Raw, Weight
from . import (
    bnlearn,
    causal_learn,
    gcastle,
    igraph,
    lingam,
    networkx,
    parents,
    pgmpy,
    pyagrum,
    pywhy,
    tigramite,
)
from .results import class_names

_KNOWLEDGE = {
    "castle": "PrioriKnowledge",
    "causallearn": "BackgroundKnowledge",
    "pgmpy": "ExpertKnowledge",
}


class Library(NamedTuple):
    recognises: Callable[[Any], bool]
    read: Callable[..., Raw]
    # Whether its edges have attributes, so that `read` takes `weight` too.
    has_attributes: bool = False


# The first match wins: pgmpy's graphs, and some of pywhy's, are networkx graphs too.
LIBRARIES = {
    "lingam": Library(lingam.recognises, lingam.read),
    "causal-learn": Library(causal_learn.recognises, causal_learn.read),
    "gCastle": Library(gcastle.recognises, gcastle.read),
    "pgmpy": Library(pgmpy.recognises, pgmpy.read),
    "tigramite": Library(tigramite.recognises, tigramite.read),
    "pyAgrum": Library(pyagrum.recognises, pyagrum.read),
    "bnlearn": Library(bnlearn.recognises, bnlearn.read),
    "dicts of parents": Library(parents.recognises, parents.read),
    "pywhy-graphs": Library(pywhy.recognises, pywhy.read),
    "igraph": Library(igraph.recognises, igraph.read, has_attributes=True),
    "networkx": Library(networkx.recognises, networkx.read, has_attributes=True),
}


def is_result(source: Any) -> bool:
    return any(library.recognises(source) for library in LIBRARIES.values())


def read_result(source: Any, weight: Weight = None) -> Raw | None:
    """The graph in a library's object, or None for anything else."""
    if type(source).__module__.partition(".")[0] in ("numpy", "scipy", "pandas"):
        return None
    if any(kind in class_names(source, package) for package, kind in _KNOWLEDGE.items()):
        raise graph_error("error.knowledge", kind=type(source).__name__)
    for recognises, read, has_attributes in LIBRARIES.values():
        if recognises(source):
            return read(source, weight) if has_attributes else read(source)
    return None
