"""Tables over many graphs. Each graph is read once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import check_option, warn
from .._base.messages import Message, at, quote
from .._base.progress import progress
from .._base.types import Array
from .._graph.edges import Edges
from .._graph.model import Graph
from .._inputs.reading import check_threshold
from .._inputs.several import Options, PerGraph, named_sources, on_common_nodes, read_several
from .diff import as_written
from .matchup import LEVELS, Matchup, at_level
from .registry import SCORES, Score, chosen_scores

if TYPE_CHECKING:
    import pandas as pd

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


def leaderboard(
    reference: Any,
    estimates: Any,
    *,
    scores: str | Iterable[str] | None = None,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
) -> pd.DataFrame:
    """A row of scores for each estimate, in the order given.

    `estimates` is a mapping by name or a sequence. What was assumed is in `.attrs["notes"]`.

    >>> leaderboard("a -> b -> c", {"A": "a -> b", "B": "c -> b -> a"}, scores=["shd", "recall"])
              shd  recall
    estimate...
    A           1     0.5
    B           2     0.0
    """
    import pandas as pd

    check_option("level", level, LEVELS)
    chosen = chosen_scores(LEADERBOARD_SCORES if scores is None else scores)
    sources = named_sources(estimates)
    options = Options.checked(nodes, convention, mutual, [*sources, "reference"])
    side = Message("place.reference")
    truth = Entrant(options.graph(reference, "reference", side, is_reference=True), side, level)
    rows = []
    notes: dict[str, None] = {}
    for name, source in progress(sources.items(), "leaderboard"):
        graph = options.graph(source, name, quote(name), is_reference=False)
        matchup = truth.against(Entrant(graph, quote(name), level))
        warn(matchup.matching_notes)
        rows.append([score.outcome(matchup).value for score in chosen])
        notes |= dict.fromkeys(matchup.notes)
    index = pd.Index(list(sources), name="estimate", tupleize_cols=False)
    return _with_notes(pd.DataFrame(rows, index, [score.name for score in chosen]), notes)


class Entrant:
    """A graph that meets many others, and is brought to their level only once."""

    def __init__(self, graph: Graph, side: str, level: str) -> None:
        self.graph, self.side, self.level = graph, side, level
        self.levelled = at_level(graph, level)

    def against(self, other: Entrant) -> Matchup:
        sides = self.side, other.side
        return Matchup.of(
            self.graph, other.graph, self.level, sides, sides, (self.levelled, other.levelled)
        )


def distances(
    graphs: Any,
    *,
    score: str = "shd",
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
) -> pd.DataFrame:
    """One score for every pair of graphs, with the row's graph as the reference.

    >>> distances({"A": "a -> b -> c", "B": "a -> b <- c"})
       A  B
    A  0  1
    B  1  0
    """
    import pandas as pd

    check_option("level", level, LEVELS)
    check_option("score", score, SCORES)
    read = read_several(graphs, nodes, convention, mutual)
    entrants = [Entrant(graph, quote(name), level) for name, graph in read.items()]
    rows = []
    notes: dict[str, None] = {}
    for i, left in enumerate(progress(entrants, "distances")):
        rows.append(_distance_row(left, entrants, SCORES[score], i, notes))
    warn(notes)
    names = pd.Index(list(read), tupleize_cols=False)
    for entrant in entrants:
        own = (*entrant.graph._notes, entrant.levelled[1])
        notes |= dict.fromkeys(at(entrant.side, note) for note in own if note)
    return _with_notes(pd.DataFrame(rows, names, names), notes)


def _distance_row(
    left: Entrant, entrants: Sequence[Entrant], score: Score, row: int, notes: dict[str, None]
) -> list[float]:
    values = []
    for column, right in enumerate(entrants):
        matchup = left.against(right)
        values.append(score.outcome(matchup).value)
        if column > row:
            notes |= dict.fromkeys(matchup.matching_notes)
    return values


def edge_table(
    graphs: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
) -> pd.DataFrame:
    """Each graph's marks on each node pair that any of them joins, the most stable pairs first.

    >>> edge_table({"A": "a -> b -> c", "B": "b -> a"}).values.tolist()
    [['-->', '<--'], ['-->', '']]
    """
    import pandas as pd

    check_option("level", level, LEVELS)
    read = read_several(graphs, nodes, convention, mutual)
    aligned, notes = common_graphs(read, level)
    source, target, texts, _ = stable_pairs(aligned)
    index = pd.MultiIndex.from_arrays([source, target], names=["source", "target"])
    columns = pd.Index(list(read), tupleize_cols=False)
    return _with_notes(pd.DataFrame(np.column_stack(texts), index, columns), notes)


def common_graphs(
    graphs: Mapping[Hashable, Graph], level: str, *, quiet: bool = False
) -> tuple[list[Graph], list[str]]:
    """The graphs on the same nodes and at one level, with all that was assumed."""
    aligned, matching = on_common_nodes(graphs)
    if not quiet:
        warn(matching)
    levelled, notes = [], []
    for name, graph in zip(graphs, progress(aligned, "graphs"), strict=True):
        graph, unlevelled = at_level(graph, level)
        levelled.append(graph)
        notes += [at(quote(name), note) for note in (*graph._notes, unlevelled) if note]
    return levelled, [*notes, *matching]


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
    masks = []
    for graph in graphs:
        own, own_masks = graph._edges.by_pair
        found = np.searchsorted(own, shown)
        own, own_masks = np.append(own, -1), np.append(own_masks, 0)
        masks.append(np.where(own[found] == shown, own_masks[found], 0))
    source, target, texts = as_written(shown, masks)
    names = np.array(graphs[0].nodes, dtype=object)
    return names[source], names[target], texts, joined[order]


def consensus(
    graphs: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    threshold: float = 0.0,
) -> Graph:
    """Every edge of any graph, weighted by the share of the graphs that have it.

    `graphs` may be a (samples, n, n) array. `threshold` keeps the edges with share > threshold.

    >>> consensus(["a -> b -> c", "a -> b"]).edges["weight"].tolist()
    [1.0, 0.5]
    """
    check_option("level", level, LEVELS)
    check_threshold(threshold)
    aligned, notes = common_graphs(read_several(graphs, nodes, convention, mutual), level)
    edges = Edges.shares([graph._edges for graph in aligned]).above(threshold)
    # Thirty samples read in the same way need one note, not thirty.
    unplaced = [getattr(note, "values", {}).get("what", note) for note in notes]
    summary = (Message("note.bootstrap", count=len(aligned)), *dict.fromkeys(unplaced))
    return replace(aligned[0], _edges=edges, _notes=summary[:20])


def _with_notes(frame: pd.DataFrame, notes: Iterable[str]) -> pd.DataFrame:
    frame.attrs["notes"] = tuple(map(str, notes))
    return frame
