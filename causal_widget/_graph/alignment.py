"""Two graphs on one list of nodes, matched by name."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing, quote
from .._base.quotation import Quoted
from .._base.types import Ints
from .model import MarkedGraph
from .nodes import Naming, Nodes, fold, respell


@dataclass(frozen=True)
class Alignment:
    """The common nodes, and where each side's own nodes lie among them (None: unmoved)."""

    nodes: Nodes
    left: Ints | None = None
    right: Ints | None = None
    notes: tuple[str, ...] = ()
    only_left: tuple[str, ...] = ()
    only_right: tuple[str, ...] = ()
    # Whether that side is an edge list, and took the other's further nodes as isolated ones.
    inherited: tuple[bool, bool] = (False, False)


def moved(graph: MarkedGraph, nodes: Nodes, index: Ints | None) -> MarkedGraph:
    """The graph on other nodes, its node i having become node index[i]."""
    edges, roles = graph.edges, graph.roles
    if index is not None:
        edges, roles = edges.renumber(index), roles.renumber(index)
    return MarkedGraph(nodes, edges, graph.notes, graph.direction_assumed, roles)


def respelling_note(respelled: dict[str, str]) -> list[str]:
    if not respelled:
        return []
    old, new = next(iter(respelled.items()))
    return [Message("note.folded", count=len(respelled), a=quote(old), b=quote(new))]


def suggestions(names: Sequence[str], candidates: Sequence[str]) -> str:
    """A sentence that points out likely misspellings, or nothing."""
    spelling = {fold(name): name for name in candidates[:2000] if len(name) < 200}
    pairs = [
        f"{quote(name)} ~ {quote(spelling[close[0]])}"
        for name in names[:20]
        if (close := difflib.get_close_matches(fold(name)[:200], spelling, n=1, cutoff=0.7))
    ]
    return Message("note.near_matches", pairs=Quoted(", ".join(pairs[:6]))) if pairs else ""


def by_name(left: Nodes, right: Nodes, sides: tuple[str, str]) -> Alignment:
    """Match by name. `sides` says what to call the two graphs in messages."""
    respelled = respell(right.names, left)
    notes = respelling_note(respelled)
    right_names = [respelled.get(name, name) for name in right.names]
    right_set = set(right_names)
    only_left = [name for name in left.names if name not in right_set]
    only_right = [name for name in right_names if name not in left.index]
    if only_left and only_right and len(only_left) == left.count:
        raise graph_error(
            "error.no_shared_names",
            a=sides[0],
            b=sides[1],
            a_names=listing(left.names, 4),
            b_names=listing(right.names, 4),
            near=suggestions(only_left, only_right),
        )

    names = [*left.names, *only_right]
    inherited = (
        bool(only_right) and not only_left and not left.complete,
        bool(only_left) and not only_right and not right.complete,
    )
    if inherited[1]:
        notes.append(Message("note.inherits", a=sides[1], b=sides[0], names=listing(only_left)))
        only_left = []
    elif inherited[0]:
        notes.append(Message("note.inherits", a=sides[0], b=sides[1], names=listing(only_right)))
        only_right = []
    if right.complete and not left.complete and not only_left:
        names = right_names
    for side, only, others in ((sides[0], only_left, []), (sides[1], only_right, only_left)):
        if only:
            near = suggestions(only, others)
            notes.append(Message("warning.one_sided", side=side, names=listing(only), near=near))

    if tuple(names) == left.names:
        nodes = replace(left, complete=True) if right.complete and not left.complete else left
    else:
        naming: Naming = "given" if "given" in (left.naming, right.naming) else "written"
        nodes = Nodes(len(names), tuple(names), naming, left.complete or right.complete)
    return Alignment(
        nodes,
        positions(left.names, nodes),
        positions(right_names, nodes),
        tuple(notes),
        tuple(only_left),
        tuple(only_right),
        inherited,
    )


def positions(names: Sequence[str], nodes: Nodes) -> Ints:
    return np.fromiter(map(nodes.index.__getitem__, names), np.int64, len(names))
