"""The levels at which graphs are compared. Each is one record, and nothing else tests its name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import check_option, graph_error
from .._base.messages import Message, listing, quote
from .._base.types import Flags, Ints
from . import marks
from .edges import Edges, pair_nodes
from .lagged_class import in_time, nearest_lagged_class
from .lags import timing_of
from .model import MarkedGraph
from .obstacles import Obstacles, among_circles
from .pag import causal_edges


def _unchanged(graph: MarkedGraph) -> MarkedGraph:
    return graph


def _always(graph: MarkedGraph) -> bool:
    return True


def _never(graph: MarkedGraph) -> Message | None:
    return None


@dataclass(frozen=True)
class Level:
    """A level works in two steps, either of which may add notes to the graph.

    Its label is in the catalogue's [level] section, under its name.
    """

    name: str
    # Before the graphs' nodes are matched, so it may drop or merge nodes.
    on_nodes: Callable[[MarkedGraph], MarkedGraph] = _unchanged
    # After they are matched. It keeps the nodes.
    on_edges: Callable[[MarkedGraph], MarkedGraph] = _unchanged
    # What `on_edges` makes of a pair's mask, if it treats each pair alone. Then a threshold curve
    # takes one sort, and an edit changes no other pair.
    on_masks: Callable[[Ints], Ints] | None = None
    # Without directions, scores count node pairs instead of matrix cells.
    directed: bool = True
    # Whether it leaves hidden nodes out, so that one which either graph hides must go from both.
    hides: bool = False
    # The panel offers it when it suits either graph, and none rules it out.
    suits: Callable[[MarkedGraph], bool] = _always
    ruled_out_by: Callable[[MarkedGraph], Message | None] = _never
    # In a graph that `on_edges` could only partly reduce, the nodes at which that may show.
    near_obstacles: Callable[[MarkedGraph], Flags] | None = None

    @property
    def is_for_all(self) -> bool:
        return self.suits is _always

    @property
    def keeps_edges(self) -> bool:
        return self.on_edges is _unchanged

    def or_exact(self, graphs: Iterable[MarkedGraph]) -> "Level":
        """Graphs that were stored under a level that cannot apply were compared as given."""
        return EXACT if any(map(self.ruled_out_by, graphs)) else self

    def check(self, graph: MarkedGraph, location: str | None = None) -> None:
        """Refuse a graph to which the level cannot apply at all."""
        if reason := self.ruled_out_by(graph):
            usable = [
                n for n, own in LEVELS.items() if own.suits(graph) and not own.ruled_out_by(graph)
            ]
            words = {"level": Message(f"level.{self.name}"), "levels": listing(usable)}
            raise graph_error("error.level_ruled_out", location, reason=reason, **words)

    def reconciled(
        self, given: Sequence[MarkedGraph], reduced: Sequence[MarkedGraph]
    ) -> Sequence[MarkedGraph]:
        """The reduced graphs, with no difference that is due only to one's want of a class.

        Where all agree as given and an obstacle is near, all keep the given edge.
        """
        failed = [
            own for own, at_level in zip(given, reduced, strict=True) if failure(at_level, own)
        ]
        if not failed or self.near_obstacles is None:
            return reduced
        is_near = np.any([self.near_obstacles(graph) for graph in failed], axis=0)
        made = np.setdiff1d(_differing(reduced), _differing(given))
        made = made[is_near[np.array(pair_nodes(made))].any(axis=0)]
        return [
            replace(at_level, edges=at_level.edges.replacing(made, own.edges))
            for own, at_level in zip(given, reduced, strict=True)
        ]


def _differing(graphs: Sequence[MarkedGraph]) -> Ints:
    """The pairs on which not all of them agree."""
    shares = Edges.shares([graph.edges for graph in graphs])
    return shares.pair[shares.weight < 1]


def _noted(graph: MarkedGraph, key: str, /, **values: object) -> MarkedGraph:
    return replace(graph, notes=(*graph.notes, Message(key, **values)))


def _as_given(graph: MarkedGraph, level: str, reason: Message) -> MarkedGraph:
    return _noted(graph, "warning.as_given", level=Message(f"level.{level}"), reason=reason)


def failure(at_level: MarkedGraph, given: MarkedGraph) -> Message | None:
    """The warning that a level could reduce only a part of `given`, if so."""
    added = at_level.notes[len(given.notes) :]
    return next((n for n in added if isinstance(n, Message) and n.key == "warning.as_given"), None)


def is_lagged(graph: MarkedGraph) -> bool:
    return timing_of(graph.nodes) is not None


def _cpdag(graph: MarkedGraph) -> MarkedGraph:
    """It only takes arrowheads away. One that the class adds would count an error twice."""
    edges, (found, reason) = graph.edges, graph.as_class()
    if timing := timing_of(graph.nodes):
        found = replace(graph, edges=nearest_lagged_class(edges, timing))
    elif reason or marks.UNDIRECTED in edges.kind:
        is_open = found.edges.kind == marks.UNDIRECTED
        if reason:
            is_open = Obstacles.to_class(edges, graph.nodes.count).reversible()
        kinds = np.where(is_open, marks.UNDIRECTED, edges.kind)
        found = replace(graph, edges=edges.with_kinds(kinds))
    return _as_given(found, "cpdag", reason) if reason else found


def _near_class_obstacles(graph: MarkedGraph) -> Flags:
    timing = timing_of(graph.nodes)
    edges = in_time(graph.edges, timing) if timing else graph.edges
    is_near = Obstacles.to_class(edges, graph.nodes.count).downstream()
    # An earlier step takes its class from the present one.
    return np.isin(timing.variable, timing.variable[is_near]) if timing else is_near


def _skeleton(graph: MarkedGraph) -> MarkedGraph:
    return replace(graph, edges=graph.edges.skeleton())


def _pag_obstacles(graph: MarkedGraph) -> tuple[Obstacles, Edges]:
    """Find the obstacles in parts without circles. The other parts are a PAG already."""
    edges, size = graph.edges, graph.nodes.count
    is_pag = among_circles(edges, size)
    return Obstacles.to_pag(edges.select(~is_pag), size), edges.select(is_pag)


def _observed(graph: MarkedGraph) -> MarkedGraph:
    """A hidden node that an obstacle or a circle holds on to stays, and `_pag` says why."""
    if not graph.roles.latent:
        return graph
    obstacles, circled = _pag_obstacles(graph)
    held = np.union1d(obstacles.nodes, pair_nodes(circled.pair))
    hidden = np.setdiff1d(graph.roles.latent, held).tolist()
    if not hidden:
        return graph
    found = replace(graph, edges=obstacles.without_hidden(hidden).merged(circled))
    names = listing([graph.names[node] for node in hidden])
    return _noted(found.without(tuple(hidden)), "note.left_out", names=names)


def _pag(graph: MarkedGraph) -> MarkedGraph:
    obstacles, circled = _pag_obstacles(graph)
    found = replace(graph, edges=obstacles.nearest_pag().merged(circled))
    if obstacles.as_given.any():
        reason = causal_edges(obstacles.edges, graph.names)
        assert isinstance(reason, Message)
        return _as_given(found, "pag", reason)
    if held := np.intersect1d(graph.roles.latent, pair_nodes(circled.pair)).tolist():
        name = quote(graph.names[int(held[0])])
        return _as_given(found, "pag", Message("reason.hidden_in_pag", name=name))
    return found


def _near_pag_obstacles(graph: MarkedGraph) -> Flags:
    return _pag_obstacles(graph)[0].downstream()


def _summary(graph: MarkedGraph) -> MarkedGraph:
    timing = timing_of(graph.nodes)
    if timing is None:
        return graph
    roles = graph.roles.renumber(timing.variable)
    seen = set(np.delete(timing.variable, graph.roles.latent).tolist())
    return replace(
        graph,
        nodes=timing.as_nodes(graph.nodes),
        edges=graph.edges.renumber(timing.variable),
        roles=replace(roles, latent=tuple(i for i in roles.latent if i not in seen), positions={}),
    )


def _same_masks(masks: Ints) -> Ints:
    return masks


def _allows_hidden_causes(graph: MarkedGraph) -> bool:
    kinds = graph.edges.kind
    return bool(graph.roles.latent or marks.has_circle(kinds) or marks.BIDIRECTED in kinds)


EXACT = Level("exact", on_masks=_same_masks)
CPDAG = Level("cpdag", on_edges=_cpdag, near_obstacles=_near_class_obstacles)
SKELETON = Level("skeleton", on_edges=_skeleton, on_masks=marks.without_marks, directed=False)
PAG = Level(
    "pag",
    _observed,
    _pag,
    hides=True,
    suits=_allows_hidden_causes,
    ruled_out_by=MarkedGraph.why_no_pag,
    near_obstacles=_near_pag_obstacles,
)
SUMMARY = Level("summary", _summary, on_masks=_same_masks, suits=is_lagged)

LEVELS = {level.name: level for level in (EXACT, CPDAG, SKELETON, PAG, SUMMARY)}


def level_named(name: str) -> Level:
    check_option("level", name, LEVELS)
    return LEVELS[name]


def class_level(a: MarkedGraph, b: MarkedGraph) -> Level | None:
    """The level that is fair to both, if one leaves directions open and the other leaves none."""
    kinds = a.edges.kind, b.edges.kind
    circled = [marks.has_circle(own) for own in kinds]
    is_open = [c or marks.UNDIRECTED in own for c, own in zip(circled, kinds, strict=True)]
    if is_open[0] == is_open[1]:
        return None
    if not any(circled) or is_lagged(a) or is_lagged(b):
        return CPDAG
    return None if PAG.ruled_out_by(a) or PAG.ruled_out_by(b) else PAG
