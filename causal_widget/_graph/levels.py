"""The levels at which graphs are compared. Each is one record, and nothing else tests its name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .._base.errors import check_option
from .._base.messages import Message
from .._base.types import Ints
from . import marks
from .cpdag import equivalence_class
from .model import Graph


def _unchanged(graph: Graph) -> Graph:
    return graph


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

    @property
    def keeps_edges(self) -> bool:
        return self.on_edges is _unchanged


def _cpdag(graph: Graph) -> Graph:
    edges = equivalence_class(graph._edges, graph.nodes)
    if isinstance(edges, Message):
        return replace(graph, _notes=(*graph._notes, Message("note.as_given", reason=edges)))
    return replace(graph, _edges=edges)


def _skeleton(graph: Graph) -> Graph:
    return replace(graph, _edges=graph._edges.skeleton())


EXACT = Level("exact", on_masks=lambda masks: masks)
CPDAG = Level("cpdag", on_edges=_cpdag)
SKELETON = Level("skeleton", on_edges=_skeleton, on_masks=marks.without_marks, directed=False)

LEVELS = {level.name: level for level in (EXACT, CPDAG, SKELETON)}


def level_named(name: str) -> Level:
    check_option("level", name, LEVELS)
    return LEVELS[name]
