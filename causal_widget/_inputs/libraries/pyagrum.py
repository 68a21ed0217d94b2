"""pyAgrum: a BayesNet, an EssentialGraph, or one of its plain graphs."""

from itertools import chain
from typing import Any

from ..._base.errors import graph_error
from ..._graph import marks
from ..._graph.model import MarkedGraph
from ..raw import EdgeCollector
from .results import class_names, read_as


def _classes(source: Any) -> set[str]:
    return class_names(source, "pyagrum") | class_names(source, "pyAgrum")


def recognises(source: Any) -> bool:
    return bool(_classes(source))


def read(source: Any) -> MarkedGraph:
    if not hasattr(source, "nodes") or not (hasattr(source, "arcs") or hasattr(source, "edges")):
        raise graph_error("error.unsupported_result", kind=type(source).__name__)
    # names() is an unordered set, so names are looked up by id.
    names = {node: _name(source, node) for node in sorted(source.nodes())}
    arcs = source.arcs() if hasattr(source, "arcs") else ()
    lines = source.edges() if hasattr(source, "edges") else ()
    edges = EdgeCollector()
    for (a, b), is_arc in chain(((arc, True) for arc in arcs), ((line, False) for line in lines)):
        kind = marks.FORWARD if is_arc else marks.kind_of(_end(source, b, a), _end(source, a, b))
        edges.add(names[a], names[b], kind)
    return read_as(edges.finish(names.values()))


def _name(source: Any, node: int) -> str:
    if hasattr(source, "variable"):
        return str(source.variable(node).name())
    named = source.hasName(node) if hasattr(source, "hasName") else hasattr(source, "nameFromId")
    return str(source.nameFromId(node) if named else node)


def _end(source: Any, other: int, node: int) -> int:
    """The mark at `node` of an edge that is not an arc. Only a PAG has more than tails."""
    if "PAG" not in _classes(source) or source.isTail(other, node):
        return marks.TAIL
    return marks.ARROW if source.isArrowhead(other, node) else marks.CIRCLE
