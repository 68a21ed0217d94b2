"""Pickles, and whatever else stored data needs under a fixed name.

A pickle names one of the loaders here, and holds only graphs and built-in types. So it outlives
changes to the classes, to NumPy and to pandas. A loader keeps its name and the order of its
arguments for good, and a new layout gets a new loader.
"""

from __future__ import annotations

import copyreg
import math
import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

import msgspec
import numpy as np

from ._api.check import DataCheck
from ._api.comparison import Comparison
from ._api.effect import Effect
from ._api.graph import Graph
from ._api.groups import GroupTest
from ._api.knowledge import Knowledge, wrapped
from ._api.stability import Stability
from ._api.study import Study
from ._base.lazy import pd
from ._base.messages import Message, Severity, quote, shareable, worded_as
from ._base.provenance import ColumnAsRead, Provenance
from ._base.quotation import Quoted, recognised
from ._base.types import inner
from ._graph.edges import Edges
from ._graph.knowledge import Rules
from ._graph.levels import EXACT, LEVELS
from ._graph.model import MarkedGraph
from ._graph.nodes import Nodes
from ._graph.roles import NO_ROLES, Roles
from ._graph.stability import Resampled
from ._scores.evidence import Evidence, Mark, Words
from ._scores.findings import SIGNIFICANCE, Findings, PairTest
from ._scores.fits import Claim, Fit
from ._scores.pair import AlignedPair, Sides
from ._scores.results import show
from ._scores.scorecard import Scorecard
from ._stats.check import CheckResult
from ._stats.coefficients import Coefficient
from ._stats.columns import Column
from ._stats.data_table import DataTable
from ._stats.group_test import GroupTestResult, verdict_on
from ._stats.sampling import Sampling
from ._stats.study import StudyResult
from ._stats.timeline import Timeline

_Reduced = tuple[Any, tuple[Any, ...]]
# A column's type by name, or else its categories and whether they are ordered.
_ColumnType = str | tuple[list[Any], bool]
_PValues = tuple[float, dict[tuple[str, str], float]]


def _message(note: Message) -> _Reduced:
    values = {name: str(v) if isinstance(v, Quoted) else v for name, v in note.values.items()}
    return load_message, (str(note), note.key, values, note.severity)


def load_message(
    english: str, key: str, values: dict[str, Any], severity: Severity | None = None
) -> Message:
    return worded_as(english, key, {name: recognised(v) for name, v in values.items()}, severity)


def _graph(public: Graph) -> _Reduced:
    graph = inner(public)
    nodes, weights, roles = graph.nodes, graph.edges.weights, graph.roles
    if roles:
        listed = roles.latent, roles.exposure, roles.outcome, dict(roles.positions)
        plain = Graph(replace(graph, roles=NO_ROLES))
        return load_roles, (plain, *listed, roles.selected, dict(roles.variances))
    return load_graph, (
        (nodes.count, nodes.labels, nodes.naming, nodes.complete),
        graph.edges.keys.astype("<i8").tobytes(),
        None if weights is None else weights.astype("<f8").tobytes(),
        _shareable(graph.notes),
        graph.direction_assumed,
    )


def load_graph(
    nodes: tuple[Any, ...],
    keys: bytes,
    weights: bytes | None,
    notes: tuple[str, ...],
    direction_assumed: bool,
) -> Graph:
    values = None if weights is None else np.frombuffer(weights, "<f8")
    edges = Edges(keys=np.frombuffer(keys, "<i8"), weights=values)
    count, labels, naming, complete = nodes
    own = Nodes(count=count, labels=labels, naming=naming, complete=complete)
    roles = Roles(selected=selected_in(notes, labels or ()))
    return Graph(MarkedGraph(own, edges, notes, direction_assumed, roles))


def load_roles(
    graph: Graph,
    latent: tuple[int, ...],
    exposure: tuple[int, ...],
    outcome: tuple[int, ...],
    positions: dict[int, complex],
    selected: tuple[int, ...] | None = None,
    variances: dict[int, float] | None = None,
) -> Graph:
    selected = inner(graph).roles.selected if selected is None else selected
    roles = Roles(latent, exposure, outcome, positions, selected, variances or {})
    return Graph(replace(inner(graph), roles=roles))


def selected_in(notes: Iterable[str], names: Sequence[str]) -> tuple[int, ...]:
    """Format version 1 has a graph's selection variables only in a warning."""
    for note in notes:
        if isinstance(note, Message) and note.key == "warning.selection":
            return tuple(i for i, name in enumerate(names) if quote(name) in note.values["names"])
    return ()


def _provenance(own: Provenance) -> dict[str, Any]:
    return own._asdict() | {"columns": list(map(tuple, own.columns))}


def _load_provenance(fields: dict[str, Any] | None) -> Provenance:
    own = Provenance(**fields or {})
    return own._replace(columns=tuple(map(ColumnAsRead._make, own.columns)))


def _findings(found: Findings) -> tuple[Any, ...]:
    pairs = {ends: tuple(p) for ends, p in found.pairs.items()}
    return found.verdict, found.assumptions, pairs, found.among


def _load_findings(
    verdict: str, assumptions: str, pairs: dict[Any, Any], among: tuple[str, ...] = ()
) -> Findings:
    return Findings(verdict, assumptions, {ends: PairTest(*p) for ends, p in pairs.items()}, among)


def _comparison(comparison: Comparison) -> _Reduced:
    pair = inner(comparison).pair
    return load_comparison, (
        tuple(map(Graph, pair.given)),
        pair.level.name,
        tuple(pair.titles),
        tuple(pair.places),
        pair.matching_notes,
        tuple(pair.one_sided),
        pair.truth,
        None,
        msgspec.to_builtins(pair.evidence),
    )


def load_comparison(
    given: tuple[Graph, Graph],
    level: str,
    titles: tuple[str, str],
    places: tuple[str, str],
    notes: tuple[str, ...],
    one_sided: tuple[tuple[str, ...], tuple[str, ...]],
    truth: bool = True,
    findings: tuple[Any, ...] | None = None,
    evidence: Sequence[Any] = (),
) -> Comparison:
    graphs = Sides(*map(inner, given))
    names = Sides(*titles), Sides(*places)
    pair = AlignedPair(graphs, graphs, EXACT, *names, notes, Sides(*one_sided), truth)
    pair = pair.at(LEVELS[level].or_exact(graphs))
    found = tuple(map(stored_evidence, msgspec.convert(evidence, tuple[Evidence, ...])))
    if findings:  # a test of groups was once the only evidence, and had a layout of its own
        found = (_load_findings(*findings).evidence(pair),)
    return Comparison(Scorecard(replace(pair, evidence=found)))


def stored_evidence(evidence: Evidence) -> Evidence:
    """The first tests named no versions, and a remark "PC: contradicted" did not say of what."""

    def mark(own: Mark) -> Mark:
        name, _, verdict = own.remark.en.rpartition(": ") if own.remark else ("", "", "")
        if verdict not in ("contradicted", "unsupported"):
            return own
        return replace(own, remark=Words.of(Message(f"check.remark_{verdict}", name=name)))

    if evidence.name not in ("check", "test") or evidence.software is not None:
        return evidence
    pairs = (replace(each, marks=tuple(map(mark, each.marks))) for each in evidence.pairs)
    return replace(evidence, pairs=tuple(pairs), software="")


def _effect(effect: Effect) -> _Reduced:
    card, found = inner(effect)
    return load_effect, (Comparison(card), found.names[found.exposure], found.names[found.outcome])


def load_effect(comparison: Comparison, exposure: str, outcome: str) -> Effect:
    return comparison.effect(exposure, outcome)


def _study(public: Study) -> _Reduced:
    def column(values: pd.Series[Any]) -> tuple[list[Any], _ColumnType]:
        listed = [None if value is pd.NA else value for value in values.tolist()]
        if isinstance(values.dtype, pd.CategoricalDtype):
            return listed, (values.dtype.categories.tolist(), bool(values.dtype.ordered))
        return listed, str(values.dtype)

    study = inner(public)
    # A reference that many runs share is stored once.
    graphs = {id(g): Graph(g) for run in study.runs if not isinstance(run, str) for g in run}
    runs = (r if isinstance(r, str) else tuple(graphs[id(g)] for g in r) for r in study.runs)
    columns = [(name, *column(study.table[name])) for name in study.table.columns]
    notes, labels = _shareable(study.notes), study.table.index.tolist()
    return load_study, (
        labels,
        columns,
        study.keys,
        tuple(runs),
        notes,
        study.level,
        study.software,
    )


def load_study(
    labels: list[Any],
    columns: list[tuple[Hashable, list[Any], _ColumnType]],
    keys: tuple[Hashable, ...],
    runs: tuple[tuple[Graph, Graph] | str, ...],
    notes: tuple[str, ...],
    level: str,
    software: str = "",
) -> Study:
    def column(values: list[Any], kind: _ColumnType) -> pd.Series[Any]:
        if kind == "str":  # whichever type this pandas has for text
            return pd.Series(values)
        dtype = kind if isinstance(kind, str) else pd.CategoricalDtype(*kind)
        return pd.Series(values, dtype=dtype)

    table = pd.DataFrame({name: column(values, kind) for name, values, kind in columns})
    table.index = pd.Index(labels, tupleize_cols=False)
    own = tuple(run if isinstance(run, str) else (inner(run[0]), inner(run[1])) for run in runs)
    return Study(StudyResult(table, keys, own, notes, level, software))


def _group_test(public: GroupTest) -> _Reduced:
    test = inner(public)
    graphs = {name: Graph(graph) for name, graph in test.graphs.items()}
    notes = _shareable(test.notes)
    fitted = dict(test.spreads), list(map(tuple, test.coefficients)), _provenance(test.provenance)
    return load_group_test, (graphs, test.level, _findings(test.findings), notes, *fitted)


def load_group_test(
    graphs: dict[Any, Graph],
    level: str,
    findings: tuple[Any, ...],
    notes: tuple[str, ...],
    spreads: dict[str, float] | None = None,
    coefficients: Sequence[tuple[Any, ...]] = (),
    provenance: dict[str, Any] | None = None,
) -> GroupTest:
    own = {name: inner(graph) for name, graph in graphs.items()}
    level = LEVELS[level].or_exact(own.values()).name
    fitted = list(map(Coefficient._make, coefficients))
    found = _load_findings(*findings)
    return GroupTest(
        GroupTestResult(
            own, level, found, notes, spreads or {}, fitted, _load_provenance(provenance)
        )
    )


def _load_group_test_v1(
    graphs: dict[str, Graph],
    level: str,
    structure: _PValues,
    weights: _PValues,
    settings: tuple[int, bool, float],
    notes: tuple[str, ...],
) -> GroupTest:
    count, is_centred, floor = settings
    null = Message("groups.null_centred" if is_centred else "groups.null_raw")
    assumptions = Message("groups.assumptions", count=count, null=null)
    if floor > SIGNIFICANCE:
        assumptions = Message("groups.too_coarse", text=assumptions, least=show(floor))
    unlisted = math.nan if math.isnan(weights[0]) else 1.0
    pairs = {
        ends: (structure[1].get(ends, 1.0), weights[1].get(ends, unlisted))
        for ends in structure[1] | weights[1]
    }
    verdict = verdict_on(graphs, PairTest(structure[0], weights[0]))
    return load_group_test(graphs, level, (verdict, assumptions, pairs), notes)


def _check(public: DataCheck) -> _Reduced:
    """Keep the columns that the check uses, and no others."""
    result = inner(public)
    table = result.used_table
    timeline = table.timeline
    columns = {
        name: (column.values.astype("<f8").tobytes(), column.levels, _shareable(column.notes))
        for name, column in table.columns.items()
    }
    graphs = {name: Graph(graph) for name, graph in result.graphs.items()}
    fits = [
        (list(map(tuple, fit.claims)), fit.bic, fit.error, fit.notes, fit.has_dependent_rows)
        for fit in result.fits.values()
    ]
    in_time = timeline.order.tolist(), timeline.series.tolist(), _shareable(timeline.notes)
    sampling = result.checker.sampling(result.scope)
    clusters, order = (
        None if each is None else each.tolist() for each in (sampling.clusters, sampling.order)
    )
    notes = _shareable(table.cells.notes)
    return load_check, (
        graphs,
        result.level.name,
        columns,
        table.rows,
        fits,
        in_time,
        clusters,
        notes,
        (order, sampling.wanders, sampling.finding and shareable(sampling.finding), sampling.worth),
        _provenance(result.provenance),
    )


def _shareable(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(shareable, notes))


def load_check(
    graphs: dict[Hashable, Graph],
    level: str,
    columns: dict[str, tuple[Any, ...]],
    rows: int,
    fits: list[tuple[Any, ...]],
    in_time: tuple[list[int], list[int], tuple[str, ...]] | None = None,
    clusters: list[int] | None = None,
    notes: tuple[str, ...] = (),
    dependence: tuple[list[int] | None, bool, str | None, int | None] | None = None,
    provenance: dict[str, Any] | None = None,
) -> DataCheck:
    own = {n: Column(np.frombuffer(values, "<f8"), *rest) for n, (values, *rest) in columns.items()}
    timeline = Timeline.as_listed(rows)
    if in_time:
        timeline = Timeline(np.array(in_time[0]), np.array(in_time[1]), in_time[2])
    sampling = None
    if dependence or clusters:
        order, *rest = dependence or (None, False, None, None)
        arrays: Any = [np.array(each) if each else None for each in (clusters, order)]
        sampling = Sampling(*arrays, *rest)
    table = DataTable.of_columns(own, timeline, sampling, notes)
    marked = {name: inner(graph) for name, graph in graphs.items()}
    result = CheckResult.unfitted(marked, table, LEVELS[level], _load_provenance(provenance))
    found = (Fit(tuple(map(stored_claim, claims)), *rest) for claims, *rest in fits)
    return DataCheck(replace(result, fits=dict(zip(graphs, found, strict=True))))


def stored_claim(fields: Sequence[Any]) -> Claim:
    """The first checks did not store whether a claim is curved, but told that by its p-value."""
    if len(fields) == len(Claim._fields):
        return Claim._make(fields)
    claim = Claim._make([*fields, False])
    is_dependent = claim.verdict in ("contradicted", "supported")
    is_curved = is_dependent and claim.z_score > 1.5 * abs(claim.strength) * math.sqrt(claim.rows)
    return claim._replace(curved=is_curved)


def _stability(public: Stability) -> _Reduced:
    found = inner(public)
    return load_stability, (public.graphs, _shareable(found.notes), _provenance(found.provenance))


def load_stability(
    graphs: tuple[Graph, ...], notes: tuple[str, ...], provenance: dict[str, Any] | None = None
) -> Stability:
    return Stability(Resampled(tuple(map(inner, graphs)), notes, _load_provenance(provenance)))


def _knowledge(public: Knowledge) -> _Reduced:
    rules = inner(public)
    arcs = rules.required, rules.forbidden
    return load_knowledge, (*arcs, rules.tiers, rules.pathless, _shareable(rules.notes))


def load_knowledge(*rules: tuple[Any, ...]) -> Knowledge:
    return wrapped(Rules(*rules))


# The names by which earlier pickles ask for the loaders.
_EARLIER_NAMES: dict[str, dict[str, Any]] = {
    "_base.messages": {"_restore": load_message},
    "_graph.model": {"_unpickle_v1": load_graph, "_with_roles_v1": load_roles},
    "_scores.comparison": {"_unpickle_v1": load_comparison},
    "_api.comparison": {"_unpickle_v1": load_comparison},
    "_api.effect": {"_unpickle_v1": load_effect},
    "_api.study": {"_unpickle_v1": load_study},
    "_api.groups": {"_unpickle_v1": _load_group_test_v1, "_unpickle_v2": load_group_test},
}


def register() -> None:
    copyreg.pickle(Message, _message)
    copyreg.pickle(Graph, _graph)
    copyreg.pickle(Comparison, _comparison)
    copyreg.pickle(DataCheck, _check)
    copyreg.pickle(Effect, _effect)
    copyreg.pickle(Knowledge, _knowledge)
    copyreg.pickle(Stability, _stability)
    copyreg.pickle(Study, _study)
    copyreg.pickle(GroupTest, _group_test)
    for module, loaders in _EARLIER_NAMES.items():
        name = f"{__package__}.{module}"
        vars(sys.modules.setdefault(name, ModuleType(name))).update(loaders)
