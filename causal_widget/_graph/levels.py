"""The levels at which graphs are compared. Each is one record, and nothing else tests its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import check_option
from .._base.messages import Message, listing
from .._base.types import Ints
from . import marks
from .lags import timing_of
from .model import Graph
from .roles import Roles


def _unchanged(graph: Graph) -> Graph:
    return graph


def _always(graph: Graph) -> bool:
    return True


def _never(graph: Graph) -> bool:
    return False


@dataclass(frozen=True)
class Level:
    """A level works in two steps, either of which may add notes to the graph.

    Its label is in the catalogue's [level] section, under its name.
    """

    name: str
    # Before the graphs' nodes are matched, so it may drop or merge nodes.
    on_nodes: Callable[[Graph], Graph] = _unchanged
    # After they are matched. It keeps the nodes.
    on_edges: Callable[[Graph], Graph] = _unchanged
    # What `on_edges` makes of a pair's mask, if it treats each pair alone. Then a threshold curve
    # takes one sort, and an edit changes no other pair.
    on_masks: Callable[[Ints], Ints] | None = None
    # Without directions, scores count node pairs instead of matrix cells.
    directed: bool = True
    # Whether it leaves hidden nodes out, so that one which either graph hides must go from both.
    hides: bool = False
    # The panel offers it when it suits either graph, and none rules it out.
    suits: Callable[[Graph], bool] = _always
    ruled_out_by: Callable[[Graph], bool] = _never

    @property
    def is_for_all(self) -> bool:
        return self.suits is _always

    @property
    def keeps_edges(self) -> bool:
        return self.on_edges is _unchanged


def _noted(graph: Graph, key: str, /, **values: object) -> Graph:
    return replace(graph, _notes=(*graph._notes, Message(key, **values)))


def _as_given(graph: Graph, level: str, reason: Message) -> Graph:
    return _noted(graph, "warning.as_given", level=Message(f"level.{level}"), reason=reason)


def failure(at_level: Graph, given: Graph) -> Message | None:
    """The warning that a level could not be applied to `given`, if it could not."""
    added = at_level._notes[len(given._notes) :]
    return next((n for n in added if isinstance(n, Message) and n.key == "warning.as_given"), None)


def is_lagged(graph: Graph) -> bool:
    return timing_of(graph._nodes) is not None


def _cpdag(graph: Graph) -> Graph:
    graph, reason = graph._as_class()
    return _as_given(graph, "cpdag", reason) if reason else graph


def _skeleton(graph: Graph) -> Graph:
    return replace(graph, _edges=graph._edges.skeleton())


def _observed(graph: Graph) -> Graph:
    """A graph that cannot do without its hidden nodes keeps them, and `_pag` says why."""
    if not graph._roles.latent:
        return graph
    found = graph._over_observed()
    if isinstance(found, Message):
        unlinked = np.setdiff1d(graph._roles.latent, graph._edges.written()[:2])
        return graph._without(tuple(unlinked.tolist()))
    return _noted(found, "note.left_out", names=listing(graph.latent))


def _pag(graph: Graph) -> Graph:
    found = graph._as_pag()
    return _as_given(graph, "pag", found) if isinstance(found, Message) else found


def _summary(graph: Graph) -> Graph:
    timing = timing_of(graph._nodes)
    if timing is None:
        return graph
    roles = graph._roles.renumber(timing.variable)
    seen = set(np.delete(timing.variable, graph._roles.latent).tolist())
    return replace(
        graph,
        _nodes=timing.as_nodes(graph._nodes),
        _edges=graph._edges.renumber(timing.variable),
        _roles=Roles(
            tuple(i for i in roles.latent if i not in seen), roles.exposure, roles.outcome
        ),
    )


def _same_masks(masks: Ints) -> Ints:
    return masks


def _allows_hidden_causes(graph: Graph) -> bool:
    kinds = graph._edges.kind
    return bool(graph._roles.latent or marks.has_circle(kinds) or marks.BIDIRECTED in kinds)


EXACT = Level("exact", on_masks=_same_masks)
CPDAG = Level("cpdag", on_edges=_cpdag)
SKELETON = Level("skeleton", on_edges=_skeleton, on_masks=marks.without_marks, directed=False)
PAG = Level("pag", _observed, _pag, hides=True, suits=_allows_hidden_causes, ruled_out_by=is_lagged)
SUMMARY = Level("summary", _summary, on_masks=_same_masks, suits=is_lagged)

LEVELS = {level.name: level for level in (EXACT, CPDAG, SKELETON, PAG, SUMMARY)}


def level_named(name: str) -> Level:
    check_option("level", name, LEVELS)
    return LEVELS[name]
