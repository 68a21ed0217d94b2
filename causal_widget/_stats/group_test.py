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

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing, quote
from .._base.notes import graph_called, merged
from .._base.provenance import Provenance, method_notes
from .._base.types import Ints
from .._graph.edges import Edges, pair_nodes
from .._graph.lags import timing_of
from .._graph.levels import LEVELS, Level
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes
from .._scores.findings import SIGNIFICANCE, Findings, OddGroups, PairTest, least
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.results import show
from .._scores.scorecard import Scorecard
from .accounts.data import provenance_of
from .coefficients import Coefficient, fitted_coefficients, with_fitted_weights
from .dependent_rows import find_sampling
from .invariance import GroupedData
from .node_columns import columns_in_use, columns_of
from .odd_groups import odd_groups
from .permutation import Splits
from .pool import Pool, group_called
from .resamples import (
    Learned,
    Learner,
    at_level,
    counted_warnings,
    in_batches,
    on_same_nodes,
    stream,
)
from .sampling import Sampling
from .terms import Terms


@dataclass(frozen=True, eq=False)
class GroupTestResult:
    graphs: Mapping[Hashable, MarkedGraph]
    level: str
    findings: Findings
    notes: tuple[str, ...]
    # Each node's standard deviation within the groups. All share it, so equal weights stay equal.
    spreads: Mapping[str, float] = field(default_factory=dict)
    coefficients: Sequence[Coefficient] = ()
    provenance: Provenance = field(default_factory=Provenance)

    @cached_property
    def card(self) -> Scorecard:
        """This compares the first two groups."""
        return Scorecard(self.pair(*list(self.graphs)[:2]))

    def pair(self, *names: Hashable) -> AlignedPair:
        level = LEVELS[self.level]
        a, b = (NamedGraph.of(self.graphs[n], level, str(n), graph_called(n)) for n in names)
        pair = AlignedPair.of(a, b, level, truth=False)
        evidence = self.findings.evidence(pair, self.provenance.software, self.odd)
        return replace(pair, evidence=(evidence,))

    @cached_property
    def odd(self) -> OddGroups:
        return odd_groups(self.findings, [*self.graphs.values()], self.level, self.coefficients)

    @cached_property
    def most_different(self) -> tuple[Hashable, Hashable]:
        """The two groups that lie farthest apart on the pairs beyond noise, and then on all."""

        def distance(names: tuple[Hashable, Hashable]) -> tuple[float, float]:
            pair = replace(self.pair(*names), spreads=self.spreads)
            gaps = np.where(pair.weight_gaps > 0, pair.weight_gaps, pair.diff.status != 0)
            return gaps[pair.stands_out].sum(), gaps.sum()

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
    coarse = []
    if (floor := 1 / (permutations + 1)) > SIGNIFICANCE:
        coarse.append(Message("groups.few_permutations", count=permutations, least=show(floor)))
    warn(coarse)
    splitter = _Splitter(learner, pool.names, pool.sizes, seed, pool.clusters)
    splits = learner.samples(splitter, pool.rows, permutations + 1, n_jobs, "splits")

    learned = [each for split in splits for each in split]
    titles = (f"{name} ({i})" for i in range(len(splits)) for name in pool.names)
    graphs = on_same_nodes([each.graph for each in learned], titles)
    levelled = at_level(graphs, level, len(pool.names))
    notes = counted_warnings(learned, graphs, levelled)
    warn(notes)

    method = Message("groups.method_learned", count=permutations)
    result = _tested(
        pool, learner.options.nodes, graphs, levelled, level, method, [*coarse, *notes]
    )
    drawn = Message("methods.split_rows", seed=str(seed))
    if pool.clusters is not None:
        drawn = Message(
            "methods.split_clusters", seed=str(seed), count=int(pool.clusters.max()) + 1
        )
    # A method that was named is among the notes of each group's graph.
    steps = [drawn] if method_notes(graphs[0].notes) else [Message("own_learner.method"), drawn]
    named = [each.named for each in learned]
    return _recorded(result, pool, learner.options.nodes, named, steps)


def run_given_graph(
    pool: Pool, graph: MarkedGraph, nodes: Nodes | None, level: Level
) -> GroupTestResult:
    """Test the weights of one graph that all the groups share. Nothing is learned."""
    warn(pool.warnings)
    graph = pool.table.named(graph)
    if not len(graph.edges):
        raise graph_error("groups.no_edges")
    graphs = [replace(graph, edges=Edges(graph.edges.keys))] * len(pool.names)
    levelled = at_level(graphs, level, len(graphs))
    result = _tested(pool, nodes, graphs, levelled, level, Message("groups.method_given"), [])
    return _recorded(result, pool, nodes, [graph.nodes], [])


def _recorded(
    result: GroupTestResult,
    pool: Pool,
    nodes: Nodes | None,
    named: Iterable[Nodes | None],
    steps: Iterable[str],
) -> GroupTestResult:
    """Add the record of how the groups were read and tested."""
    own = next(iter(result.graphs.values())).nodes
    positions = columns_of(own, nodes, pool.columns, pool.rows.shape[1])
    columns = columns_in_use(own, positions, pool.table.nodes.names, named)
    sizes = ", ".join(
        f"{name} ({size:,})" for name, size in zip(pool.names, pool.sizes, strict=True)
    )
    steps = [Message("methods.group_test"), *steps]
    found = provenance_of(pool.table, pool.options, columns, steps)
    centring = Message("methods.centred" if len(pool.tables) > 1 else "methods.not_centred")
    reading = Message("methods.group_sizes", sizes=sizes), *found.reading, centring
    return replace(result, provenance=found._replace(file=", ".join(pool.files), reading=reading))


def _tested(
    pool: Pool,
    nodes: Nodes | None,
    graphs: Sequence[MarkedGraph],
    levelled: Sequence[MarkedGraph],
    level: Level,
    method: str,
    notes: Sequence[str],
) -> GroupTestResult:
    """The graphs are those of each group in each split in turn."""
    count = len(pool.names)
    behind = levelled if level.hides else graphs
    column = columns_of(behind[0].nodes, nodes, pool.columns, pool.rows.shape[1])
    learned = [_between_columns(graph.edges, column) for graph in behind]
    data = _grouped(pool, learned[:count])
    if len(graphs) > count:
        _refuse_constant_columns(pool, data)
    compared = list(in_batches([graph.edges for graph in levelled], count))
    splits = Splits(
        data, compared, learned, _columns_behind(levelled[0].nodes, behind[0].nodes, column)
    )
    names, pairs = levelled[0].names, {}
    for key, found in splits.p_values().items():
        a, b = (names[end[0]] for end in pair_nodes(np.array([key])))
        pairs[min(a, b), max(a, b)] = found
    rows = "groups.independent" if data.sampling.is_independent else "groups.dependent"
    method = Message(rows, text=method)
    if not splits.is_traced and len(graphs) > count:
        method = Message("groups.untraced", text=method)
    coefficients = fitted_coefficients(data, pool.names, behind[:count], column)
    observed = {
        name: with_fitted_weights(graph, name, coefficients)
        if all(each.edges.weights is None for each in graphs[:count])
        else graph
        for name, graph in zip(pool.names, graphs, strict=False)
    }
    among = tuple(map(str, pool.names)) if count > 2 else ()
    findings = Findings(verdict_on(observed, least(pairs)), method, pairs, among)
    spreads = _spreads(pool, dict(zip(behind[0].names, column.tolist(), strict=True)))
    dependence = [data.sampling.note] if data.sampling.note else []
    every_note = (*pool.warnings, *notes, *dependence)
    result = GroupTestResult(observed, level.name, findings, every_note, spreads, coefficients)
    warn([*dependence, *merged(result.card.pair.share_notes)])
    return result


def verdict_on(groups: Iterable[Hashable], whole: PairTest) -> Message:
    *others, last = groups
    values = {"a": listing(others, 4), "b": quote(last), "p": show(whole.p_value)}
    if math.isnan(whole.p_value):
        is_found = whole.weight_p_value <= SIGNIFICANCE
        key = "groups.weights_differ" if is_found else "groups.no_evidence_in_weights"
        return Message(key, **values | {"p": show(whole.weight_p_value)})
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


def _spreads(pool: Pool, columns: Mapping[str, int]) -> dict[str, float]:
    spreads = {}
    for name, i in columns.items():
        column = pool.table.columns.get(pool.table.nodes.names[i]) if i >= 0 else None
        # A column of true and false has a spread too, in units of the step between the two.
        if column and column.levels in (None, ("False", "True")):
            parts = np.split(column.values, np.cumsum(pool.sizes)[:-1])
            centred = np.concatenate([part - np.nanmean(part) for part in parts])
            spreads[name] = float(np.nanstd(centred, ddof=1))
    return {name: spread for name, spread in spreads.items() if spread > 0}


def _between_columns(edges: Edges, column: Ints) -> Edges:
    is_traced = (column[np.array(pair_nodes(edges.pair))] >= 0).all(axis=0)
    return edges.select(is_traced).renumber(column)


def _grouped(pool: Pool, observed: Sequence[Edges]) -> GroupedData:
    """Find how the rows depend on each other in the columns that the graphs join."""
    table, readings = pool.table, list(map(Terms, pool.tables))
    joined = np.unique(pair_nodes(np.concatenate([edges.pair for edges in observed])))
    used = {table.nodes.names[i] for i in joined} or set(table.columns)
    sampling = Sampling(pool.clusters)
    if pool.clusters is None:
        sampling = find_sampling(readings[0], used, spare=table.spare(used), strata=pool.groups)
    return GroupedData(readings, sampling, pool.groups, observed)


def _refuse_constant_columns(pool: Pool, data: GroupedData) -> None:
    """A learner's tests have no answer for such a column, and so leave it with false edges."""
    for group, (name, edges) in enumerate(zip(pool.names, data.graphs, strict=True)):
        for column in (pool.table.nodes.names[i] for i in np.unique(pair_nodes(edges.pair))):
            values = pool.table.column(column).values[pool.groups == group]
            if len(np.unique(values[~np.isnan(values)])) < 2:
                raise graph_error("groups.constant", group_called(name), name=quote(column))


def _columns_behind(compared: Nodes, own: Nodes, column: Ints) -> dict[int, list[int]]:
    """At a level that drops lags, a node that is compared has the columns of all its lags."""
    timing = None if own.same_names(compared) else timing_of(own)
    columns = defaultdict(list)
    for node in np.flatnonzero(column >= 0).tolist():
        columns[int(timing.variable[node]) if timing else node].append(int(column[node]))
    return dict(columns)
