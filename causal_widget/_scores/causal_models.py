"""What each graph of a pair says about adjusting for one effect, in all the DAGs it stands for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .._base.errors import graph_error
from .._base.messages import Message, quote
from .._graph import marks
from .._graph.cpdag import Pdag, extension, find_cycle, foreign_edge
from .._graph.edges import Edges, pair_nodes
from .._graph.implicit_causes import Timeline, with_hidden_causes
from .._graph.lagged_class import in_time
from .._graph.lags import Timing
from .._graph.model import MarkedGraph
from .._graph.separation import Criterion, Dag, Path
from .pair import AlignedPair, Sides

# Of a lagged graph, once its edges have been repeated.
MOST_UNROLLED_NODES = 2000


@dataclass(frozen=True, eq=False)
class CausalModel:
    """The pair's nodes come first, then the undrawn times, and then the hidden causes."""

    # Of all but the hidden causes.
    names: Sequence[str]
    hidden: frozenset[int]
    # The hidden causes from here on lie in the distant past. Those before it are <-> edges.
    distant: int
    graph: Pdag
    criterion: Criterion
    # The undirected edges that keep any one set from being valid in all the DAGs.
    to_orient: tuple[tuple[int, int], ...]

    def written(self, path: Path) -> str:
        text = self.names[path[0]]
        for a, b in pairwise(path):
            if len(self.names) <= b < self.distant:
                continue
            arrow = "—" if b in self.graph.loose[a] else "←→"[a in self.graph.parents[b]]
            arrow = "↔" if len(self.names) <= a < self.distant else arrow
            text += f" {arrow} {self.names[b] if b < self.distant else '…'}"
        return text


def why_no_model(graph: MarkedGraph, timing: Timing | None) -> tuple[Message, Message] | None:
    """Return the reason, and what to do about it."""
    names, edges = graph.names, in_time(graph.edges, timing) if timing else graph.edges
    if reason := foreign_edge(edges, names, (marks.FORWARD, marks.UNDIRECTED, marks.BIDIRECTED)):
        return reason, Message("adjustment.fix_marks")
    if timing:
        source, target, kind = graph.edges.written()
        for i in np.flatnonzero(
            (kind == marks.FORWARD) & (timing.lag[source] < timing.lag[target])
        ):
            edge = quote(f"{names[source[i]]} --> {names[target[i]]}")
            return Message("reason.marks", edge=edge), Message("adjustment.fix_time")
        if graph.roles.selected:
            name = quote(names[graph.roles.selected[0]])
            return Message("reason.selected_in_time", name=name), Message("adjustment.fix_selected")
        low, high = pair_nodes(edges.pair)
        edges = edges.select(timing.lag[low] == timing.lag[high]).renumber(timing.variable)
        names = timing.variables
    if cycle := find_cycle(edges, names):
        return Message("reason.cycle", cycle=cycle), Message("adjustment.fix_cycle")
    return None


def causal_models(pair: AlignedPair, exposure: int, outcome: int) -> Sides[CausalModel]:
    """A node that either graph hides or selects by counts so in both."""
    names, hidden, timeline = list(pair.nodes), set(pair.hidden), None
    if timing := pair.timing:
        # Far enough for a set to hold the exposure's parents.
        depth = int(max(timing.lag[[exposure, outcome]]) + timing.lag.max())
        if (depth + 1) * len(timing.variables) > MOST_UNROLLED_NODES:
            raise graph_error("error.effect_too_long", most=MOST_UNROLLED_NODES)
        timeline = Timeline(names, timing, depth)
        unseen = {timeline.variable[node] for node in hidden}
        hidden |= {i for i, v in enumerate(timeline.variable) if i >= len(names) and v in unseen}
        names = timeline.names
    selected = frozenset(node for graph in pair.graphs for node in graph.roles.selected)
    models = []
    for graph in pair.graphs:
        edges, confounded = graph.edges, list[tuple[int, int]]()
        if timing and timeline:
            edges, confounded = timeline.repeated(in_time(edges, timing))
        edges, count = with_hidden_causes(edges, len(names))
        distant = len(names) + count
        size = distant + len(confounded)
        ends = np.array(confounded, dtype=np.int64).ravel()
        edges = edges.joined(Edges.build(np.arange(distant, size).repeat(2), ends))
        pdag = Pdag.of(edges, size)
        dag, to_orient = _standing_for(pdag, edges, exposure, outcome, is_lagged=bool(timing))
        criterion = Criterion.of(dag, exposure, outcome, selected)
        barred = frozenset([*hidden, *range(len(names), size)])
        models.append(CausalModel(names, barred, distant, pdag, criterion, to_orient))
    return Sides(*models)


def _standing_for(
    graph: Pdag, edges: Edges, exposure: int, outcome: int, *, is_lagged: bool
) -> tuple[Dag, tuple[tuple[int, int], ...]]:
    """A graph whose valid sets are valid in every member, and the edges that leave none.

    Once no causal path can begin with an undirected edge, all members have the same sets
    (Perković, Textor, Kalisch and Maathuis 2018), so one will do. Otherwise each undirected edge
    runs both ways. So it does in a lagged graph, whose first steps lack the past that orients them.
    """
    size = len(graph.parents)
    member = None if is_lagged else extension(edges, [""] * size)
    if isinstance(member, dict):
        graph.orient()
    undecided = graph.undecided(exposure, outcome, has_members=isinstance(member, dict))
    if isinstance(member, dict) and not undecided:
        parents = [member[node] for node in range(size)]
    else:
        parents = [own | loose for own, loose in zip(graph.parents, graph.loose, strict=True)]
    arcs = np.array([(a, b) for b, own in enumerate(parents) for a in own], int).reshape(-1, 2)
    return Dag.of(Edges.build(*arcs.T), size), tuple((exposure, node) for node in undecided)
