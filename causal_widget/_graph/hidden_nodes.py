"""Which nodes are hidden: those that `latent=` names, and those that another graph hides.

A graph without names is the trap. The x2 of a result over the observed nodes is not the x2 that
its truth hides.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, listing
from .alignment import Alignment, moved, suggestions
from .lags import timing_of
from .model import MarkedGraph
from .nodes import Nodes, respell
from .unnamed_nodes import align, is_unnamed, name_nodes


def found_in(nodes: Nodes, names: Sequence[str]) -> dict[str, list[int]]:
    """The nodes behind each name: its own, a variable's at every lag, or a bare graph's number."""
    timing, found = timing_of(nodes), {}
    variables = timing.as_nodes(nodes) if timing else Nodes(0)
    for name in names:
        for known in (nodes, variables):
            spelled = f"x{name}" if known.labels is None and name.isdigit() else name
            if not is_unnamed(known):
                spelled = respell([name], known).get(name, name)
            if (i := known.index.get(spelled)) is not None:
                found[name] = [i]
                if timing and known is variables:
                    found[name] = np.flatnonzero(timing.variable == i).tolist()
                break
    return found


def hiding(graph: MarkedGraph, hidden: Iterable[int]) -> MarkedGraph:
    latent = tuple(sorted(set(hidden)))
    if latent == graph.roles.latent:
        return graph
    return replace(graph, roles=replace(graph.roles, latent=latent))


def _indices(nodes: Nodes, names: Sequence[str]) -> list[int]:
    return [i for own in found_in(nodes, names).values() for i in own]


def named_and_hidden(
    graph: MarkedGraph, given: Nodes | None, latent: Sequence[str] | None, *, by_number: bool
) -> MarkedGraph:
    """Apply `nodes=`, which may list hidden nodes or not, and `latent=`.

    `by_number` says that `latent` may mean the default names of a graph that has no others.
    """
    if latent is not None:
        may_hide = by_number or not is_unnamed(graph.nodes)
        graph = hiding(graph, _indices(graph.nodes, latent) if may_hide else ())
    if given is None:
        return graph
    graph = _with_columns_named(graph, given)
    hidden = graph.latent if latent is None else latent
    if not hidden:
        return name_nodes(graph, given)
    own, listed = graph.nodes, {given.names[i] for i in _indices(given, hidden)}
    observed = [name for name in given.names if name not in listed]
    timing = timing_of(own)
    count = len(timing.variables) if timing else own.count
    if not is_unnamed(own):
        lacking = listed - {given.names[i] for i in _indices(given, own.names)}
        unlisted = [name for name in graph.latent if not found_in(given, [name])]
        kept = [name for name in given.names if timing or name not in lacking]
        if timing:
            unlisted = [timing.variables[i] for i in set(timing.variable[list(graph.roles.latent)])]
        names = list(dict.fromkeys([*kept, *unlisted]))
    elif count == given.count:
        names, graph = list(given.names), hiding(graph, ()) if listed else graph
    elif count == len(observed):
        names, graph = observed, hiding(graph, ())
    elif count - len(graph.roles.latent) == given.count and set(graph.latent).isdisjoint(observed):
        rest = iter(given.names)
        names = [name if name in graph.latent else next(rest) for name in own.names]
        return moved(graph, Nodes.of(names, "given"), None)
    else:
        names = list(given.names)
    graph = name_nodes(graph, Nodes.of(names, "given"))
    return hiding(graph, [*graph.roles.latent, *_indices(graph.nodes, sorted(listed))])


def _with_columns_named(graph: MarkedGraph, given: Nodes) -> MarkedGraph:
    """GIN lists the hidden causes that it finds, and X1, X2, … for only some of the columns."""
    if not graph.latent or is_unnamed(graph.nodes):
        return graph
    observed = [name for name in graph.names if name not in graph.latent]
    columns = {f"X{i}": name for i, name in enumerate(given.names, 1)}
    if set(observed) <= given.index.keys() or not set(observed) <= columns.keys():
        return graph
    names = [name if name in graph.latent else columns[name] for name in graph.names]
    return replace(graph, nodes=replace(Nodes.of(names, "given"), complete=False))


def check_hidden(latent: Sequence[str] | None, graphs: Iterable[MarkedGraph]) -> None:
    """Refuse a name that no graph has."""
    unknown = list(latent or ())
    known: list[str] = []
    for graph in graphs if unknown else ():
        if len(graph.roles.latent) >= len(latent or ()) and not timing_of(graph.nodes):
            return  # it had them all, if only before nodes= renamed them
        unknown = [name for name in unknown if not found_in(graph.nodes, [name])]
        known += graph.names[:200]
    if unknown and known:
        raise graph_error(
            "error.no_such_hidden", names=listing(unknown), near=suggestions(unknown, known)
        )


def sharing_hidden(
    graphs: Sequence[MarkedGraph], places: Sequence[str]
) -> tuple[list[MarkedGraph], list[str]]:
    """The graphs, each hiding what any of them hides, and the notes from matching their names."""
    marked = {
        (graph.latent, graph.nodes.count): (graph, location)
        for graph, location in zip(graphs, places, strict=True)
        if graph.roles.latent
    }
    shared, notes = [], list[str]()
    for graph, location in zip(graphs, places, strict=True):
        for other, its_place in marked.values():
            if other.latent != graph.latent:
                graph = _hiding_as(graph, other, (its_place, location), notes)
        shared.append(graph)
    return shared, notes


def _hiding_as(
    graph: MarkedGraph, other: MarkedGraph, places: tuple[str, str], notes: list[str]
) -> MarkedGraph:
    own, theirs = graph.nodes, other.nodes
    if is_unnamed(own) and own.count == theirs.count - len(other.roles.latent):
        return graph
    if is_unnamed(own) and own.count == theirs.count:
        # Once nodes have gone, positions mean nothing, so the names are taken now.
        match = align(theirs, own, places)
        graph = moved(graph, match.nodes, match.right)
        hidden = moved(other, match.nodes, match.left).roles.latent
        notes += match.notes
        return hiding(graph, [*graph.roles.latent, *hidden])
    return hiding(graph, [*graph.roles.latent, *_indices(own, other.latent)])


def with_advice_on_hiding(
    match: Alignment, graphs: Sequence[MarkedGraph], places: Sequence[str], *, hides: bool
) -> Alignment:
    """Nodes that one graph has over and above the other's are more likely hidden than misspelt.

    `graphs` are on the common nodes, and `hides` says whether their level leaves hidden ones out.
    """
    if bool(match.only_left) == bool(match.only_right) or timing_of(match.nodes):
        return match
    side, extra = (0, match.only_left) if match.only_left else (1, match.only_right)
    are_hidden = set(extra) <= set(graphs[side].latent)
    if are_hidden == hides:
        return match
    key = "warning.perhaps_hidden" if hides else "warning.hidden_kept"
    advice = Message(key, side=places[side], names=listing(extra))
    notes = (advice if getattr(n, "key", "") == "warning.one_sided" else n for n in match.notes)
    return replace(match, notes=tuple(notes))
