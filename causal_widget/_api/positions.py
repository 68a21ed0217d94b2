"""layout: one set of positions for many graphs."""

from collections.abc import Iterable, Sequence
from typing import Any

from .._base.errors import graph_error, warn
from .._base.messages import listing, quote
from .._base.notes import graph_called, merged
from .._drawing.arranging import shared_centres
from .._drawing.window import MOST_NODES_ON_REQUEST
from .._graph.levels import level_named
from .._graph.model import graph_in
from .._graph.nodes import node_name
from .._graph.unnamed_nodes import on_common_nodes
from .._scores.many import hiding_alike
from .reading import Latent
from .sources import PerGraph, read_graphs


def layout(
    graphs: Any,
    *,
    tiers: Iterable[Iterable[Any]] | None = None,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
) -> dict[str, tuple[float, float]]:
    """A position (x, y) for each node of these graphs, with y downward, to pass as `positions`.

    `graphs` is a mapping by name, a sequence, or one Graph. The first one's edges point down.
    `tiers` lists rows of nodes from the top, and may leave nodes out.

    >>> at = layout(["a -> b -> c", "a -> c"], tiers=[["a", "b"], ["c"]])
    >>> at["a"][1] == at["b"][1] < at["c"][1]
    True
    """
    at_level = level_named(level)
    several = [graphs] if graph_in(graphs) is not None else graphs
    read, shared = hiding_alike(read_graphs(several, nodes, convention, mutual, latent), at_level)
    for name, graph in read.items():
        at_level.check(graph, graph_called(name))
    common, notes = on_common_nodes({name: at_level.on_nodes(g) for name, g in read.items()})
    warn(merged([*shared, *notes]))
    names = common[0].names
    if len(names) > MOST_NODES_ON_REQUEST:
        raise graph_error("figures.too_many_nodes", most=MOST_NODES_ON_REQUEST, count=len(names))
    centres = shared_centres(common, [] if tiers is None else _checked_tiers(tiers, names))
    return {name: (round(centres[name].real, 1), round(centres[name].imag, 1)) for name in names}


def _checked_tiers(tiers: Any, names: Sequence[str]) -> list[list[int]]:
    is_ordered = _is_listing(tiers) and not isinstance(tiers, set | frozenset)
    rows: list[Any] = list(tiers) if is_ordered else [None]
    if not all(map(_is_listing, rows)):
        raise graph_error("figures.tiers", found=quote(tiers))
    rows = [list(map(node_name, row)) for row in rows]
    index, listed = {name: i for i, name in enumerate(names)}, [n for row in rows for n in row]
    if unknown := [name for name in listed if name not in index]:
        raise graph_error("figures.tiers_unknown", names=listing(unknown), nodes=listing(names))
    if repeated := [name for name in dict.fromkeys(listed) if listed.count(name) > 1]:
        raise graph_error("figures.tiers_repeat", names=listing(repeated))
    return [sorted(index[name] for name in row) for row in rows if row]


def _is_listing(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | dict)
