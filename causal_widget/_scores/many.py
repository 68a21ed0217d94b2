"""Many graphs at once: the scores of many pairs, and the edges that graphs have in common."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .._base.errors import GraphError
from .._base.messages import at
from .._base.notes import graph_called
from .._base.progress import progress
from .._base.types import Array
from .._graph.edges import Edges
from .._graph.levels import Level, failure
from .._graph.model import Graph
from .._matching.common import on_common_nodes
from .._matching.hidden import sharing_hidden
from .diff import as_written
from .pair import AlignedPair, NamedGraph
from .registry import Score
from .scorecard import Scorecard

LEADERBOARD_SCORES = (
    "shd",
    "added",
    "removed",
    "reversed",
    "changed",
    "precision",
    "recall",
    "f1",
    "adjacency_f1",
    "shd_empty",
)
# In their place, where neither graph is true.
SYMMETRIC_SCORES = ("shd", "jaccard", "shd_skeleton", "reversed", "changed")


@dataclass(frozen=True)
class ScoredPair:
    """Two graphs that cannot be compared have the error in place of a scorecard, and NaNs."""

    values: list[float]
    result: Scorecard | GraphError

    def checked(self) -> Scorecard:
        if isinstance(self.result, GraphError):
            raise self.result
        return self.result


def named_graphs(graphs: Iterable[tuple[Hashable, Graph]], level: Level) -> list[NamedGraph]:
    """The graphs, each brought to the level once for all the pairs that it will be in."""
    return [
        NamedGraph.of(graph, level, str(name), graph_called(name), reused=True)
        for name, graph in progress(graphs, "graphs")
    ]


def hiding_alike(
    graphs: Mapping[Hashable, Graph], level: Level
) -> tuple[Mapping[Hashable, Graph], list[str]]:
    """At a level that leaves hidden nodes out, a table of all the graphs leaves out the same."""
    if not level.hides:
        return graphs, []
    shared, notes = sharing_hidden(list(graphs.values()), list(map(graph_called, graphs)))
    return dict(zip(graphs, shared, strict=True)), notes


def score_pairs(
    pairs: Iterable[tuple[NamedGraph, NamedGraph]],
    scores: Sequence[Score],
    level: Level,
    label: str,
    count: int,
    *,
    truth: bool = True,
) -> Iterator[ScoredPair]:
    """Score each reference and estimate. `label` and `count` are for the progress bar."""
    for reference, estimate in progress(pairs, label, count):
        try:
            card = Scorecard(AlignedPair.of(reference, estimate, level, truth=truth))
        except GraphError as error:
            yield ScoredPair([math.nan] * len(scores), error)
        else:
            yield ScoredPair([card.value(score.name) for score in scores], card)


def score_against(
    reference: NamedGraph,
    estimates: Sequence[NamedGraph],
    scores: Sequence[Score],
    level: Level,
    *,
    truth: bool = True,
) -> Iterator[ScoredPair]:
    """The rows of a leaderboard."""
    pairs = ((reference, estimate) for estimate in estimates)
    return score_pairs(pairs, scores, level, "leaderboard", len(estimates), truth=truth)


def score_all(
    graphs: Sequence[NamedGraph], score: Score, level: Level
) -> Iterator[tuple[int, int, ScoredPair]]:
    """Row, column and score of each cell of a square table; for a symmetric score, of one half."""
    size = len(graphs)

    def cells() -> Iterator[tuple[int, int]]:
        return ((i, j) for i in range(size) for j in range(i if score.symmetric else 0, size))

    count = size * (size + 1) // 2 if score.symmetric else size * size
    pairs = ((graphs[i], graphs[j]) for i, j in cells())
    scored = score_pairs(pairs, [score], level, "distances", count)
    return ((i, j, result) for (i, j), result in zip(cells(), scored, strict=True))


@dataclass(frozen=True)
class CommonGraphs:
    """Graphs on the same nodes and at one level, with what was assumed about each and to match."""

    graphs: list[Graph]
    own_notes: list[str]
    matching_notes: list[str]
    # Those of `own_notes` that say that the level could not be applied.
    level_notes: list[str]

    @classmethod
    def of(cls, graphs: Mapping[Hashable, Graph], level: Level) -> "CommonGraphs":
        graphs, shared = hiding_alike(graphs, level)
        aligned, matching = on_common_nodes({n: level.on_nodes(g) for n, g in graphs.items()})
        levelled = [level.on_edges(graph) for graph in progress(aligned, "graphs")]
        named = zip(graphs, levelled, strict=True)
        own: list[str] = [at(graph_called(n), note) for n, graph in named for note in graph._notes]
        failures = zip(graphs, map(failure, levelled, aligned), strict=True)
        failed: list[str] = [at(graph_called(name), note) for name, note in failures if note]
        return cls(levelled, own, [*shared, *matching], failed)


def stable_pairs(
    graphs: Sequence[Graph], rows: slice = slice(None)
) -> tuple[Array, Array, list[Array], Array]:
    """Source, target and marks of the chosen rows, and how many graphs join each of all pairs.

    Pairs are ordered by how many graphs join them, then by how many agree on an edge.
    """
    every = np.concatenate([graph._edges.by_pair[0] for graph in graphs])
    pairs, joined = np.unique(every, return_counts=True)
    shares = Edges.shares([graph._edges for graph in graphs])
    order = np.lexsort((-shares.skeleton().weight, -joined))
    shown = pairs[order[rows]]
    masks = [graph._edges.masks_on(shown) for graph in graphs]
    source, target, texts = as_written(shown, masks)
    names = np.array(graphs[0].nodes, dtype=object)
    return names[source], names[target], texts, joined[order]
