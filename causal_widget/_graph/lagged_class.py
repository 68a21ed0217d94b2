"""The equivalence class of a lagged graph, in which time orients every lagged edge."""

from collections.abc import Sequence

import numpy as np

from .._base.messages import Message
from .._base.types import Flags, Ints
from . import marks
from .cpdag import equivalence_class, foreign_edge
from .edges import Edges, pair_nodes
from .lags import Timing
from .obstacles import Obstacles

_OPEN = marks.KIND["o-o"]


def lagged_class(
    edges: Edges, names: Sequence[str], timing: Timing
) -> tuple[Edges, Message | None]:
    """The class; or else the edges as far as time alone orients them, and why there is none."""
    low, high = pair_nodes(edges.pair)
    kind, lag = edges.kind, timing.lag
    # PCMCI+ writes an undirected edge as o-o. With any other circle or <->, it is a PAG.
    if reason := foreign_edge(edges, names, (marks.FORWARD, marks.UNDIRECTED, _OPEN)):
        return edges, reason
    across = lag[low] != lag[high]
    with_time = np.where(lag[low] > lag[high], marks.FORWARD, marks.BACKWARD)
    is_open = (kind == _OPEN) | (kind == marks.UNDIRECTED)
    kind = np.where(is_open, np.where(across, with_time, marks.UNDIRECTED), kind)
    # An arc into the past stays as it is. It orients its neighbours as the right arc would, so
    # that it is one difference.
    assumed, result = np.where(across, with_time, kind), kind.copy()
    later = np.minimum(lag[low], lag[high])
    for step in np.unique(lag[low[~across]]).tolist():
        own = later == step
        of_step = _after_its_past(Edges.build(low[own], high[own], assumed[own]), lag > step)
        found = equivalence_class(of_step, [*names, "", ""])
        if isinstance(found, Message):
            return edges.with_kinds(kind), found
        within = own & ~across
        result[within] = found.kind[np.searchsorted(found.pair, edges.pair[within])]
    return edges.with_kinds(_repeated(edges, timing, ~across, kind, result)), None


def nearest_lagged_class(edges: Edges, timing: Timing) -> Edges:
    """The edges without those arrowheads that the class, or the nearest there is, leaves open."""
    low, high = pair_nodes(edges.pair)
    lag, kind = timing.lag, np.where(edges.kind == _OPEN, marks.UNDIRECTED, edges.kind)
    assumed, result, within = in_time(edges, timing), kind.copy(), lag[low] == lag[high]
    later = np.minimum(*(lag[end] for end in pair_nodes(assumed.pair)))
    for step in np.unique(lag[low[within]]).tolist():
        own = _after_its_past(assumed.select(later == step), lag > step)
        reversible = Obstacles.to_class(own, len(lag) + 2).reversible()
        result[np.isin(edges.pair, own.pair[reversible]) & within] = marks.UNDIRECTED
    return edges.with_kinds(_repeated(edges, timing, within, kind, result))


def in_time(edges: Edges, timing: Timing) -> Edges:
    """Turn o-o into ---, and point any such edge or arc between two steps to the later one."""
    low, high = (timing.lag[end] for end in pair_nodes(edges.pair))
    kind = np.where(edges.kind == _OPEN, marks.UNDIRECTED, edges.kind)
    is_plain = np.isin(kind, (marks.FORWARD, marks.BACKWARD, marks.UNDIRECTED))
    with_time = np.where(low > high, marks.FORWARD, marks.BACKWARD)
    return edges.with_kinds(np.where(is_plain & (low != high), with_time, kind))


def _after_its_past(edges: Edges, is_earlier: Flags) -> Edges:
    """Two made-up parents for each earlier node compel all of its arcs, as time does."""
    count, earlier = len(is_earlier), np.flatnonzero(is_earlier)
    made_up = Edges.build(np.repeat([count, count + 1], len(earlier)), np.tile(earlier, 2))
    return edges.joined(made_up)


def _repeated(edges: Edges, timing: Timing, within: Flags, given: Ints, found: Ints) -> Ints:
    """An earlier step that repeats the edges at t gets their class, though its past is cut off."""
    low, high = pair_nodes(edges.pair)
    flip = timing.variable[low] > timing.variable[high]
    a, b = np.sort([timing.variable[low], timing.variable[high]], axis=0)
    steps = {}
    for step in np.unique(timing.lag[low[within]]).tolist():
        rows = np.flatnonzero(within & (timing.lag[low] == step))
        steps[step] = rows[np.lexsort((b[rows], a[rows]))]
    by_variable = np.array([a, b, np.where(flip, marks.MIRROR[given], given)])
    found = np.where(flip, marks.MIRROR[found], found)
    for rows in steps.values() if 0 in steps else ():
        if np.array_equal(by_variable[:, rows], by_variable[:, steps[0]]):
            found[rows] = found[steps[0]]
    return np.where(flip, marks.MIRROR[found], found)
