"""The public functions over many graphs or many thresholds. Each graph is read once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._base.errors import check_option, graph_error, warn
from .._base.lazy import pd
from .._base.messages import Message, at, listing, quote
from .._base.notes import graph_called, merged
from .._drawing.arrangement import shared_centres
from .._drawing.view import MOST_NODES_ON_REQUEST
from .._graph import marks
from .._graph.edges import Edges
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import level_named
from .._graph.model import graph_in
from .._graph.nodes import node_name
from .._graph.shares import with_threshold
from .._graph.stability import Resampled
from .._graph.unnamed_nodes import on_common_nodes
from .._inputs.sources import (
    Latent,
    PerGraph,
    ReadingOptions,
    check_threshold,
    named_sources,
    read_graphs,
)
from .._scores.pair import NamedGraph
from .._scores.registry import SCORES, chosen_scores
from .._scores.tables import (
    LEADERBOARD_SCORES,
    CommonGraphs,
    class_scores,
    distance_table,
    hiding_alike,
    named_graphs,
    score_against,
    stable_masks,
    weights_by_edge,
    with_isolated_nodes,
)
from .._scores.thresholds import curve
from .comparison import read_pair
from .graph import Graph


def leaderboard(
    reference: Any,
    estimates: Any,
    *,
    scores: str | Iterable[str] | None = None,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
) -> pd.DataFrame:
    """A row of scores for each estimate, in the order given.

    Parameters:
        reference: Anything that `as_graph` takes.
        estimates: A mapping by name or a sequence of the same.
        scores: The columns. By default, SHD and the usual rates.
        nodes, convention, mutual, level, latent: As in `compare`; a mapping is by the graphs'
            names.

    Returns:
        A DataFrame, with what was assumed in `.attrs["notes"]`. An estimate that the level cannot
        apply to has NaN, and the reason in a column `error`.

    >>> leaderboard("a -> b -> c", {"A": "a -> b", "B": "c -> b -> a"}, scores=["shd", "recall"])
              shd  recall
    estimate...
    A           1     0.5
    B           2     0.0
    """
    at_level = level_named(level)
    chosen = chosen_scores(LEADERBOARD_SCORES if scores is None else scores)
    sources = named_sources(estimates)
    options = ReadingOptions.checked(nodes, convention, mutual, [*sources, "reference"], latent)
    location = Message("place.reference")
    graph = options.graph(reference, "reference", location, is_reference=True)
    truth = NamedGraph.of(graph, at_level, location, location, reused=True)
    graphs = named_graphs(options.graphs(sources, first_is_reference=False).items(), at_level)
    check_hidden(options.latent, [each.source for each in (truth, *graphs)])
    rows: list[list[float]] = []
    notes: list[str] = []
    warnings: list[str] = []
    asked = [score.name for score in chosen]
    if scores is None:
        chosen += class_scores(((graph, each.source) for each in graphs), at_level)
    at_level.check(graph, location)
    errors: list[str | None] = []
    for each, scored in zip(graphs, score_against(truth, graphs, chosen, at_level), strict=True):
        rows.append(scored.values)
        errors.append(str(scored.result) if at_level.ruled_out_by(each.source) else None)
        if errors[-1]:
            warnings.append(Message("warning.not_scored", reason=errors[-1]))
            continue
        card = scored.checked()
        caveats = card.caveats(asked)
        notes += (*card.pair.notes, *caveats)
        warnings += (*card.pair.warnings, *caveats)
    warn(merged(warnings))
    index = pd.Index(list(sources), name="estimate", tupleize_cols=False)
    table = pd.DataFrame(rows, index, [score.name for score in chosen])
    return _with_notes(table.assign(error=np.array(errors)) if any(errors) else table, notes)


def distances(
    graphs: Any,
    *,
    score: str = "shd",
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
) -> pd.DataFrame:
    """One score for every pair of graphs, with the row's graph as the reference.

    Parameters:
        graphs: A mapping by name or a sequence, of anything that `as_graph` takes.
        score: The score in each cell.
        nodes, convention, mutual, level, latent: As in `compare`; a mapping is by the graphs'
            names.

    Returns:
        A square DataFrame.

    >>> distances({"A": "a -> b -> c", "B": "a -> b <- c"})
       A  B
    A  0  1
    B  1  0
    """
    at_level = level_named(level)
    check_option("score", score, SCORES)
    read = read_graphs(graphs, nodes, convention, mutual, latent)
    whole, isolated = with_isolated_nodes(read) or (read, [])
    alike, shared = hiding_alike(whole, at_level)
    named = named_graphs(alike.items(), at_level)
    rows, about_pairs = distance_table(named, SCORES[score], at_level)
    notes = dict.fromkeys([*isolated, *shared, *about_pairs])
    warn(merged(notes))
    own = [
        at(each.location, note) for each in named for note in (each.at_level or each.graph).notes
    ]
    names = pd.Index(list(read), tupleize_cols=False)
    return _with_notes(pd.DataFrame(rows, names, names), [*notes, *own])


def edge_table(
    graphs: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
    values: str = "mark",
) -> pd.DataFrame:
    """Each graph's marks on each node pair that any of them joins, the most stable pairs first.

    Parameters:
        graphs: A mapping by name or a sequence, of anything that `as_graph` takes.
        nodes, convention, mutual, level, latent: As in `compare`; a mapping is by the graphs'
            names.
        values: With "weight", a cell has the weight of the edge from source to target, or 0
            where the graph lacks it. A pair that is joined in both directions has two rows.

    Returns:
        A DataFrame with a row for each pair and a column for each graph.

    >>> edge_table({"A": "a -> b -> c", "B": "b -> a"}).values.tolist()
    [['-->', '<--'], ['-->', '']]
    """
    at_level = level_named(level)
    check_option("values", values, ("mark", "weight"))
    read = read_graphs(graphs, nodes, convention, mutual, latent)
    common = CommonGraphs.of(read, at_level)
    warn(merged([*common.matching_notes, *common.level_notes]))
    notes = [*common.own_notes, *common.matching_notes]
    titles = pd.Index(list(read), tupleize_cols=False)
    if values == "weight":
        *ends, weights = weights_by_edge(common.graphs)
        index = pd.MultiIndex.from_arrays(ends, names=["source", "target"])
        return _with_notes(pd.DataFrame(weights, index, titles), notes)
    source, target, masks, _ = stable_masks(common.graphs)
    index = pd.MultiIndex.from_arrays([source, target], names=["source", "target"])
    # pandas chooses its type for text from these few, instead of looking at every cell.
    texts = pd.Series(marks.MASK_TEXT if len(index) else []).values
    columns = {i: texts.take(own) for i, own in enumerate(masks)}
    # Copying joins plain object columns into one block, without which pandas warns of fragments.
    frame = pd.DataFrame(columns, index, copy=isinstance(texts, np.ndarray))
    frame.columns = titles
    return _with_notes(frame, notes)


def consensus(
    graphs: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    threshold: float = 0.0,
    latent: Latent = None,
    by: str = "edge",
) -> Graph:
    """Every edge of any graph, weighted by the share of the graphs that have it.

    Parameters:
        graphs: As in `edge_table`, or a (samples, n, n) array.
        nodes, convention, mutual, level, latent: As in `compare`; a mapping is by the graphs'
            names.
        threshold: Keep the edges with share > threshold.
        by: With "pair", a pair weighs the share of the graphs that join it at all, and gets its
            most frequent edge. On a tie that claims no direction which any of them disputes.

    Returns:
        A Graph whose weights are the shares.

    >>> consensus(["a -> b -> c", "a -> b"]).edges["weight"].tolist()
    [1.0, 0.5]
    """
    at_level = level_named(level)
    check_threshold(threshold)
    check_option("by", by, ("edge", "pair"))
    common = CommonGraphs.of(read_graphs(graphs, nodes, convention, mutual, latent), at_level)
    warn(merged([*common.matching_notes, *common.level_notes]))
    samples = [graph.edges for graph in common.graphs]
    edges = Edges.shares(samples) if by == "edge" else Resampled(tuple(common.graphs)).pairs.edges
    # The result is one graph, so its notes need not say which sample they came from.
    own = dict.fromkeys(note for graph in common.graphs for note in graph.notes)
    notes: list[str] = [Message("note.bootstrap", count=len(common.graphs))]
    if by == "pair":
        notes.append(Message("note.by_pair"))
    notes += [*own, *merged(common.matching_notes)]
    shares = replace(common.graphs[0], edges=edges, notes=tuple(notes[:20]))
    return Graph(with_threshold(shares, threshold))


def threshold_curve(
    reference: Any,
    estimate: Any,
    *,
    nodes: Iterable[Any] | None = None,
    convention: PerGraph = None,
    mutual: PerGraph = None,
    level: str = "exact",
    latent: Latent = None,
) -> pd.DataFrame:
    """The scores of the edges with |weight| > threshold, at 0 and at each distinct |weight|.

    Parameters:
        reference, estimate: As in `compare`. The estimate must have weights.
        nodes, convention, mutual, level, latent: As in `compare`.

    Returns:
        A DataFrame with a row for each threshold.

    >>> weighted = [("a", "b", 0.9), ("a", "c", -0.2)]
    >>> threshold_curve("a -> b; c", weighted)[["threshold", "edges", "shd"]]
       threshold  edges  shd
    0        0.0      2    1
    1        0.2      1    0
    2        0.9      0    1
    """
    pair = read_pair(reference, estimate, nodes, convention, mutual, level, latent)
    warn([*pair.matching_notes, *pair.level_notes, *pair.direction_notes])
    edges = pair.given.estimate.edges
    if edges.weights is None and len(edges):
        raise graph_error("error.unweighted")
    frame = pd.DataFrame(curve(pair))
    # The curve is there to choose a threshold, so it does not ask for one.
    frame.attrs["notes"] = tuple(str(n) for n in pair.notes if n not in pair.share_notes)
    return frame


def _with_notes(frame: pd.DataFrame, notes: Iterable[str]) -> pd.DataFrame:
    frame.attrs["notes"] = tuple(map(str, merged(notes)))
    return frame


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
    """A position for each node of these graphs, to pass as `positions`.

    Parameters:
        graphs: A mapping by name, a sequence, or one Graph. The first one's edges point down.
        tiers: Rows of nodes from the top, which may leave nodes out.
        nodes, convention, mutual, level, latent: As in `compare`; a mapping is by the graphs'
            names.

    Returns:
        Each node's (x, y), with y downward.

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
