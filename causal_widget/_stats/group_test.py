"""The test of whether two groups' graphs differ by more than noise."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, is_warning, quote
from .._base.notes import Tally, graph_called, merged
from .._base.progress import progress
from .._graph.edges import Edges, pair_nodes
from .._graph.lags import timing_of
from .._graph.levels import LEVELS, Level
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, respell
from .._graph.unnamed_nodes import is_unnamed, on_common_nodes
from .._inputs.sources import ReadingOptions
from .._scores.findings import SIGNIFICANCE, Findings, PairTest, least
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .._scores.tables import hiding_alike
from .dataset import Dataset
from .permutation import Splits
from .resamples import Learned, Pool, groups_in, learn_splits


@dataclass(frozen=True, eq=False)
class GroupTestResult:
    graphs: dict[str, MarkedGraph]
    level: str
    findings: Findings
    notes: tuple[str, ...]

    @cached_property
    def card(self) -> Scorecard:
        return Scorecard(replace(_paired(self.graphs, LEVELS[self.level]), findings=self.findings))


def run_group_test(
    pool: Pool,
    learn: Callable[[Any], Any],
    options: ReadingOptions,
    level: Level,
    permutations: int,
    seed: int,
    n_jobs: int | None,
) -> GroupTestResult:
    options = replace(options, nodes=_node_names(options.nodes, pool))
    warn(pool.warnings)
    if (floor := 1 / (permutations + 1)) > SIGNIFICANCE:
        warn([Message("groups.few_permutations", count=permutations, least=show(floor))])
    splits = learn_splits(pool, learn, options, permutations, seed, n_jobs)

    graphs = _on_same_nodes(splits, pool)
    levelled = _at_level(graphs, level)
    notes = _counted_warnings(splits, graphs, levelled)
    warn(notes)

    traced = _traced(pool, options.nodes, levelled if level.hides else graphs, levelled, seed)
    names, pairs = levelled[0].names, {}
    for key, found in traced.p_values().items():
        a, b = (names[end[0]] for end in pair_nodes(np.array([key])))
        pairs[min(a, b), max(a, b)] = PairTest(*found)
    observed = dict(zip(map(str, pool.names), graphs, strict=False))
    assumptions = Message("groups.method", count=permutations)
    if not traced.is_traced:
        assumptions = Message("groups.untraced", text=assumptions)
    findings = Findings(verdict_on(observed, least(pairs)), assumptions, pairs)
    result = GroupTestResult(observed, level.name, findings, (*pool.warnings, *notes))
    warn(merged(result.card.pair.share_notes))
    return result


def verdict_on(names: Iterable[str], whole: PairTest) -> Message:
    a, b = map(quote, names)
    values = {"a": a, "b": b, "p": show(whole.p_value)}
    in_structure = whole.p_value <= SIGNIFICANCE
    if math.isnan(whole.weight_p_value):
        return Message("groups.differ" if in_structure else "groups.no_evidence", **values)
    key = {
        (True, True): "groups.differ_in_both",
        (True, False): "groups.differ_in_structure",
        (False, True): "groups.differ_in_weights",
        (False, False): "groups.no_evidence_in_either",
    }[in_structure, whole.weight_p_value <= SIGNIFICANCE]
    return Message(key, weight_p=show(whole.weight_p_value), **values)


def check_settings(
    learn: object, permutations: object, center: object, seed: object, n_jobs: object
) -> None:
    def is_whole(value: object, low: float) -> bool:
        return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= low

    if not callable(learn):
        raise graph_error("groups.learn_type", kind=type(learn).__name__)
    for name, value, low in (("permutations", permutations, 1), ("seed", seed, 0)):
        if not is_whole(value, low):
            raise graph_error("groups.whole_number", name=name, least=low, value=repr(value))
    if not isinstance(center, bool | np.bool_):
        raise graph_error("groups.center", value=repr(center))
    if n_jobs is not None and (not is_whole(n_jobs, -math.inf) or n_jobs == 0):
        raise graph_error("groups.n_jobs", value=repr(n_jobs))


def _node_names(given: Nodes | None, pool: Pool) -> Nodes | None:
    columns = pool.columns
    # A bare matrix would be named in one order, and have been learned in the other.
    is_same_set = given and columns and given.index.keys() == columns.index.keys()
    if given and columns and is_same_set and not given.same_names(columns):
        raise graph_error("groups.nodes_order")
    return given or columns


def _at_level(graphs: Sequence[MarkedGraph], level: Level) -> list[MarkedGraph]:
    """Each split's two graphs are reconciled with each other alone."""
    level.check(graphs[0])
    alike, _ = hiding_alike(dict(enumerate(graphs)), level)
    given = list(map(level.on_nodes, alike.values()))
    if not all(graph.nodes.same_names(given[0].nodes) for graph in given):
        given, _ = on_common_nodes(dict(enumerate(given)))
    pairs = progress(zip(given[::2], given[1::2], strict=True), "graphs", len(given) // 2)
    return [g for pair in pairs for g in level.reconciled(pair, list(map(level.on_edges, pair)))]


def _traced(
    pool: Pool,
    given: Nodes | None,
    learned: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
    seed: int,
) -> Splits:
    """The splits, with their nodes traced to columns. An edge list's own order is no clue."""
    import pandas as pd

    own, table = learned[0].nodes, pd.DataFrame(pool.rows)
    headings = (given, pool.columns, own if is_unnamed(own) else None)
    known = next((n for n in headings if n and n.count == table.shape[1]), Nodes(0))
    respelled = respell(own.names, known)
    column = np.array([known.index.get(respelled.get(name, name), -1) for name in own.names], int)
    timing = None if own.same_names(levelled[0].nodes) else timing_of(own)
    columns = defaultdict(list)
    for node in np.flatnonzero(column >= 0).tolist():
        columns[int(timing.variable[node]) if timing else node].append(int(column[node]))

    def between_columns(edges: Edges) -> Edges:
        is_traced = (column[np.array(pair_nodes(edges.pair))] >= 0).all(axis=0)
        return edges.select(is_traced).renumber(column)

    def by_split(edges: Sequence[Edges]) -> list[tuple[Edges, Edges]]:
        return list(zip(edges[::2], edges[1::2], strict=True))

    return Splits(
        Dataset(table, min(pool.first_size, len(table) - pool.first_size)),
        np.array([groups_in(pool, seed, split) for split in range(len(learned) // 2)]),
        by_split([graph.edges for graph in levelled]),
        by_split([between_columns(graph.edges) for graph in learned]),
        dict(columns),
    )


def _on_same_nodes(splits: Sequence[Sequence[Learned]], pool: Pool) -> list[MarkedGraph]:
    """Each split's two graphs in turn. An edge list without `nodes=` has only some of the nodes."""
    graphs = [learned.graph for split in splits for learned in split]
    if all(graph.nodes.same_names(graphs[0].nodes) for graph in graphs):
        return graphs
    titles = (f"{name} ({i})" for i in range(len(splits)) for name in pool.names)
    common, notes = on_common_nodes(dict(zip(titles, graphs, strict=True)))
    warn(merged(notes)[:3])
    return common


def _counted_warnings(
    splits: Sequence[Sequence[Learned]],
    graphs: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
) -> list[str]:
    """What reading and the level warned of, once each, however many graphs it concerns."""
    tally = Tally()
    each = (learned for split in splits for learned in split)
    for learned, graph, at_level in zip(each, graphs, levelled, strict=True):
        read = [note.values["what"] for note in learned.warnings if isinstance(note, Message)]
        tally.add([*read, *filter(is_warning, at_level.notes[len(graph.notes) :])], "")
    return tally.counted("groups.counted", len(graphs))


def _paired(graphs: dict[str, MarkedGraph], level: Level) -> AlignedPair:
    a, b = (NamedGraph.of(g, level, name, graph_called(name)) for name, g in graphs.items())
    return AlignedPair.of(a, b, level, truth=False)
