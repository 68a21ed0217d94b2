"""The test of whether groups' graphs differ by more than noise."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from .._base.errors import warn
from .._base.messages import Message, listing, quote
from .._base.notes import graph_called, merged
from .._base.types import Ints
from .._graph.edges import Edges, pair_nodes
from .._graph.lags import timing_of
from .._graph.levels import LEVELS, Level
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, respell
from .._graph.unnamed_nodes import is_unnamed
from .._scores.findings import SIGNIFICANCE, Findings, PairTest, least
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .permutation import Splits
from .pool import Pool, group_called
from .regression import Bases
from .resamples import (
    Learned,
    Learner,
    at_level,
    counted_warnings,
    in_batches,
    on_same_nodes,
    stream,
)


@dataclass(frozen=True, eq=False)
class GroupTestResult:
    graphs: Mapping[Hashable, MarkedGraph]
    level: str
    findings: Findings
    notes: tuple[str, ...]
    # Each node's standard deviation within the groups. All share it, so equal weights stay equal.
    spreads: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def card(self) -> Scorecard:
        """Of the first two groups."""
        return Scorecard(self.pair(*list(self.graphs)[:2]))

    def pair(self, *names: Hashable) -> AlignedPair:
        level = LEVELS[self.level]
        a, b = (NamedGraph.of(self.graphs[n], level, str(n), graph_called(n)) for n in names)
        return replace(AlignedPair.of(a, b, level, truth=False), findings=self.findings)

    @cached_property
    def most_different(self) -> tuple[Hashable, Hashable]:
        """The two groups that lie farthest apart on the pairs beyond noise, and then on all."""

        def distance(names: tuple[Hashable, Hashable]) -> tuple[float, float]:
            pair = replace(self.pair(*names), spreads=self.spreads)
            gaps = np.where(pair.weight_gaps > 0, pair.weight_gaps, pair.diff.status != 0)
            return gaps[pair.beyond_noise].sum(), gaps.sum()

        return max(combinations(self.graphs, 2), key=distance)


@dataclass(frozen=True)
class _Splitter:
    """All that a worker needs besides the rows. Split 0 is the observed one."""

    learner: Learner
    names: tuple[Hashable, ...]
    sizes: tuple[int, ...]
    seed: int
    # The number of each row's cluster, counting up through the groups, if there are clusters.
    clusters: Ints | None

    def __call__(self, rows: Any, split: int) -> list[Learned]:
        failure = "groups.split_failed" if split else "groups.learn_failed"
        found = []
        for name, part in zip(self.names, self._parts(split), strict=True):
            location = Message("groups.split", number=split) if split else group_called(name)
            found.append(self.learner.graph(rows, part, name, location, failure))
        return found

    def groups(self, split: int) -> Ints:
        """The group of each of the pooled rows."""
        groups = np.zeros(sum(self.sizes), dtype=np.int8)
        for group, part in enumerate(self._parts(split)):
            groups[part] = group
        return groups

    def _parts(self, split: int) -> list[Ints]:
        """Each group's rows. A group keeps its number of rows, or else its number of clusters."""
        count, starts = sum(self.sizes), np.cumsum(self.sizes)[:-1]
        if not split:
            return np.split(np.arange(count), starts)
        random = stream(self.seed, split)
        if self.clusters is None:
            return np.split(random.permutation(count), starts)
        drawn = np.split(random.permutation(self.clusters.max() + 1), self.clusters[starts])
        return [np.flatnonzero(np.isin(self.clusters, own)) for own in drawn]


def run_group_test(
    pool: Pool, learner: Learner, level: Level, permutations: int, seed: int, n_jobs: int | None
) -> GroupTestResult:
    warn(pool.warnings)
    if (floor := 1 / (permutations + 1)) > SIGNIFICANCE:
        warn([Message("groups.few_permutations", count=permutations, least=show(floor))])
    splitter = _Splitter(learner, pool.names, pool.sizes, seed, pool.clusters)
    splits = learner.samples(splitter, pool.rows, permutations + 1, n_jobs, "splits")

    learned = [each for split in splits for each in split]
    titles = (f"{name} ({i})" for i in range(len(splits)) for name in pool.names)
    graphs = on_same_nodes([each.graph for each in learned], titles)
    levelled = at_level(graphs, level, len(pool.names))
    notes = counted_warnings(learned, graphs, levelled)
    warn(notes)

    behind = levelled if level.hides else graphs
    column = _columns_of(behind[0].nodes, learner.options.nodes, pool)
    traced = _traced(pool, splitter, column, behind, levelled)
    names, pairs = levelled[0].names, {}
    for key, found in traced.p_values().items():
        a, b = (names[end[0]] for end in pair_nodes(np.array([key])))
        pairs[min(a, b), max(a, b)] = PairTest(*found)
    observed = dict(zip(pool.names, graphs, strict=False))
    method = "groups.method" if pool.clusters is None else "table.groups_method"
    assumptions = Message(method, count=permutations)
    if not traced.is_traced:
        assumptions = Message("groups.untraced", text=assumptions)
    among = tuple(map(str, pool.names)) if len(pool.names) > 2 else ()
    findings = Findings(verdict_on(observed, least(pairs)), assumptions, pairs, among)
    spreads = _spreads(pool, dict(zip(behind[0].names, column.tolist(), strict=True)))
    result = GroupTestResult(observed, level.name, findings, (*pool.warnings, *notes), spreads)
    warn(merged(result.card.pair.share_notes))
    return result


def verdict_on(groups: Iterable[Hashable], whole: PairTest) -> Message:
    *others, last = groups
    values = {"a": listing(others, 4), "b": quote(last), "p": show(whole.p_value)}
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


def _columns_of(own: Nodes, given: Nodes | None, pool: Pool) -> Ints:
    """Each node's column, or -1. An edge list's own order is no clue."""
    headings = (given, pool.columns, own if is_unnamed(own) else None)
    known = next((n for n in headings if n and n.count == pool.rows.shape[1]), Nodes(0))
    respelled = respell(own.names, known)
    return np.array([known.index.get(respelled.get(name, name), -1) for name in own.names], int)


def _spreads(pool: Pool, columns: Mapping[str, int]) -> dict[str, float]:
    """Each node's standard deviation within the groups."""
    spreads = {}
    for name, i in columns.items():
        column = pool.table.columns.get(pool.table.nodes.names[i]) if i >= 0 else None
        # A column of true and false has a spread too, in units of the step between the two.
        if column and column.levels in (None, ("False", "True")):
            parts = np.split(column.values, np.cumsum(pool.sizes)[:-1])
            centred = np.concatenate([part - np.nanmean(part) for part in parts])
            spreads[name] = float(np.nanstd(centred, ddof=1))
    return {name: spread for name, spread in spreads.items() if spread > 0}


def _traced(
    pool: Pool,
    splitter: _Splitter,
    column: Ints,
    learned: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
) -> Splits:
    """The splits, with their nodes traced to columns."""
    own, count = learned[0].nodes, len(pool.names)
    timing = None if own.same_names(levelled[0].nodes) else timing_of(own)
    columns = defaultdict(list)
    for node in np.flatnonzero(column >= 0).tolist():
        columns[int(timing.variable[node]) if timing else node].append(int(column[node]))

    def between_columns(edges: Edges) -> Edges:
        is_traced = (column[np.array(pair_nodes(edges.pair))] >= 0).all(axis=0)
        return edges.select(is_traced).renumber(column)

    return Splits(
        Bases(pool.table, min(pool.sizes)),
        np.array([splitter.groups(split) for split in range(len(learned) // count)]),
        list(in_batches([graph.edges for graph in levelled], count)),
        list(in_batches([between_columns(graph.edges) for graph in learned], count)),
        dict(columns),
    )
