"""Many graphs at once: the scores of many pairs, and the edges that graphs have in common."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from .._base.errors import GraphError
from .._base.messages import Message, at, listing
from .._base.notes import graph_called
from .._base.progress import progress
from .._base.types import Array, Ints
from .._graph import marks
from .._graph.alignment import suggestions
from .._graph.edges import Edges, pair_nodes
from .._graph.hidden_nodes import sharing_hidden
from .._graph.lags import timing_of
from .._graph.levels import EXACT, Level, class_level, failure
from .._graph.model import MarkedGraph
from .._graph.unnamed_nodes import on_common_nodes
from .all_pairs import is_from_counts, on_same_nodes, score_table
from .diff import written_ends
from .pair import AlignedPair, NamedGraph
from .registry import SCORES, Score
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


def class_scores(pairs: Iterable[tuple[MarkedGraph, MarkedGraph]], level: Level) -> list[Score]:
    """What a table adds to its default scores where a DAG meets a class or a PAG."""
    fair = {class_level(*pair) for pair in pairs} if level is EXACT else set()
    return [SCORES[name] for name in sorted(f"shd_{own.name}" for own in fair if own)]


def named_graphs(graphs: Iterable[tuple[Hashable, MarkedGraph]], level: Level) -> list[NamedGraph]:
    """The graphs, each brought to the level once for all the pairs that it will be in."""
    return [
        NamedGraph.of(graph, level, str(name), graph_called(name), reused=True)
        for name, graph in progress(graphs, "graphs")
    ]


def hiding_alike(
    graphs: Mapping[Hashable, MarkedGraph], level: Level
) -> tuple[Mapping[Hashable, MarkedGraph], list[str]]:
    """At a level that leaves hidden nodes out, a table of all the graphs leaves out the same."""
    if not level.hides:
        return graphs, []
    shared, notes = sharing_hidden(list(graphs.values()), list(map(graph_called, graphs)))
    return dict(zip(graphs, shared, strict=True)), notes


def with_isolated_nodes(
    graphs: Mapping[Hashable, MarkedGraph],
) -> tuple[Mapping[Hashable, MarkedGraph], list[str]] | None:
    """Several edge lists on all their nodes, with one note for those that each lacked.

    None where none lacks a node, or that is not all that their nodes differ in.
    """
    every = [graph.nodes for graph in graphs.values()]
    if len(every) < 3 or all(nodes.complete for nodes in every) or any(map(timing_of, every)):
        return None
    if all(nodes.same_names(every[0]) for nodes in every):
        return None
    mentions = Counter(name for nodes in every for name in nodes.names)
    if any(n.naming == "bare" or (n.complete and n.count < len(mentions)) for n in every):
        return None
    try:
        common, notes = on_common_nodes(graphs)
    except GraphError:
        return None
    if common[0].nodes.index.keys() != mentions.keys():  # some were matched in another way
        return None
    lacking = sum(nodes.count < len(mentions) for nodes in every)
    rare = [name for name, count in mentions.items() if count == 1]
    note = Message("note.lists_lack_nodes", count=lacking, total=len(mentions))
    if rare:
        near = suggestions(rare, [name for name in mentions if mentions[name] > 1])
        note = Message("warning.lone_nodes", what=note, names=listing(rare), near=near)
    others = [
        n for n in notes if getattr(n, "key", "") not in ("note.inherits", "warning.one_sided")
    ]
    return dict(zip(graphs, common, strict=True)), [*([note] if lacking else []), *others]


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


def distance_table(
    graphs: Sequence[NamedGraph], score: Score, level: Level
) -> tuple[Array | list[list[float]], list[str]]:
    """The square table of one score, and what has to be said of the level and the matching."""
    if is_from_counts(score.name) and (edges := on_same_nodes(graphs, level)):
        return score_table(edges, score.name), []
    rows: list[list[float]] = [[0] * len(graphs) for _ in graphs]
    notes: dict[str, None] = {}
    for i, j, scored in score_all(graphs, score, level):
        card = scored.checked()
        rows[i][j], pair = scored.values[0], card.pair
        if i == j:
            notes |= dict.fromkeys([*pair.level_notes, *card.caveats([score.name])])
        if j > i:
            rows[j][i] = rows[i][j]  # which stands, unless that cell is scored too
            notes |= dict.fromkeys(pair.matching_notes)
    return rows, list(notes)


@dataclass(frozen=True)
class CommonGraphs:
    """Graphs on the same nodes and at one level, with what was assumed about each and to match."""

    graphs: list[MarkedGraph]
    own_notes: list[str]
    matching_notes: list[str]
    # Those of `own_notes` that say that the level could not be applied.
    level_notes: list[str]

    @classmethod
    def of(cls, graphs: Mapping[Hashable, MarkedGraph], level: Level) -> "CommonGraphs":
        for name, graph in graphs.items():
            level.check(graph, graph_called(name))
        graphs, shared = hiding_alike(graphs, level)
        aligned, matching = on_common_nodes({n: level.on_nodes(g) for n, g in graphs.items()})
        levelled = [level.on_edges(graph) for graph in progress(aligned, "graphs")]
        levelled = list(level.reconciled(aligned, levelled))
        named = zip(graphs, levelled, strict=True)
        own: list[str] = [at(graph_called(n), note) for n, graph in named for note in graph.notes]
        failures = zip(graphs, map(failure, levelled, aligned), strict=True)
        failed: list[str] = [at(graph_called(name), note) for name, note in failures if note]
        return cls(levelled, own, [*shared, *matching], failed)


def stable_pairs(
    graphs: Sequence[MarkedGraph], rows: slice | Ints = slice(None)
) -> tuple[Array, Array, list[Array], Array]:
    """Source, target and marks of the chosen rows, and how many graphs join each of all pairs."""
    source, target, masks, joined = stable_masks(graphs, rows)
    return source, target, [marks.MASK_TEXT[own] for own in masks], joined


def stable_masks(
    graphs: Sequence[MarkedGraph], rows: slice | Ints = slice(None)
) -> tuple[Array, Array, Iterator[Ints], Array]:
    """The same, with each graph's masks in turn. Only filling those costs more than the edges.

    Pairs are ordered by how many graphs join them, then by how many agree on an edge.
    """
    by_pair = [graph.edges.by_pair for graph in graphs]
    every, masks = map(np.concatenate, zip(*by_pair, strict=True))
    pairs, first, which, joined = np.unique(
        every, return_index=True, return_inverse=True, return_counts=True
    )
    shares = Edges.shares([graph.edges for graph in graphs])
    order = np.lexsort((-shares.skeleton().weight, -joined))
    source, target, is_mirrored = written_ends(pairs, masks[first])
    masks = np.where(is_mirrored[which], marks.MASK_MIRROR[masks], masks)
    shown = order[rows]
    row_of = np.full(len(pairs), len(shown))  # the others go to a spare last row
    row_of[shown] = np.arange(len(shown))

    def columns() -> Iterator[Ints]:
        for start, stop in pairwise(accumulate((len(own) for own, _ in by_pair), initial=0)):
            column = np.zeros(len(shown) + 1, np.intp)
            column[row_of[which[start:stop]]] = masks[start:stop]
            yield column[:-1]

    names = np.array(graphs[0].names, dtype=object)
    return names[source[shown]], names[target[shown]], columns(), joined[order]


def weights_by_edge(graphs: Sequence[MarkedGraph]) -> tuple[Array, Array, Array]:
    """Source, target, and each graph's weight in a row: 0 where it lacks that edge.

    The pairs are in the order of `stable_masks`. One that graphs join in opposite directions has
    a row for each.
    """
    index = graphs[0].nodes.index
    source, target, _, _ = stable_masks(graphs)
    ends = [(index[a], index[b]) for a, b in zip(source, target, strict=True)]
    written, found = set(ends), list[dict[tuple[int, int], float]]()
    for graph in graphs:
        found.append(own := {})
        order = np.argsort(np.nan_to_num(np.abs(graph.edges.weight)))  # the largest of several
        columns = (
            column[order].tolist() for column in (*graph.edges.written(), graph.edges.weight)
        )
        for a, b, kind, weight in zip(*columns, strict=True):
            is_turned = marks.MIRROR[kind] == kind and (a, b) not in written
            own[(b, a) if is_turned else (a, b)] = weight
    used = set().union(*found)
    listed = dict.fromkeys(edge for a, b in ends for edge in ((a, b), (b, a)) if edge in used)
    rows = {edge: i for i, edge in enumerate(listed)}
    weights = np.zeros((len(rows), len(graphs)))
    for i, own in enumerate(found):
        weights[[rows[edge] for edge in own], i] = list(own.values())
    names = np.array(graphs[0].names, dtype=object)[np.array(list(rows), dtype=int).reshape(-1, 2)]
    return names[:, 0], names[:, 1], weights


def weights_by_pair(
    graph: MarkedGraph, edges: Edges, ends: Iterable[tuple[str, str]]
) -> list[float]:
    """Give each of these pairs the weight of largest size among `edges`, or NaN."""
    merged, index = edges.skeleton(), graph.nodes.index
    pairs = zip(*(end.tolist() for end in pair_nodes(merged.pair)), strict=True)
    known = dict(zip(map(frozenset, pairs), merged.weight.tolist(), strict=True))
    return [known.get(frozenset((index[a], index[b])), math.nan) for a, b in ends]
