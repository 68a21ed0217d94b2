"""Graphs against one table of data: their claims, their BIC, their baseline and their effects."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from .._base.errors import GraphError, errors_at, graph_error
from .._base.messages import Message, at, listing, quote
from .._base.notes import graph_called
from .._base.progress import progress
from .._graph.adjustment_sets import adjustment_sets
from .._graph.lags import lagged_name
from .._graph.levels import Level
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, node_name, respell
from .._graph.structure import MOST_NODES, LocatedGraph, Statement, Structure, Variable
from .._scores.findings import SIGNIFICANCE
from .._scores.fits import Claim, Estimate, Fit, PairPlot, Verdict
from .bic import family_bic
from .data_table import DataTable
from .design import Terms
from .estimates import estimate
from .independence import Dependence, Given, dependences
from .pair_plot import pair_plot
from .paired import holm
from .resamples import in_batches, in_parallel

K = TypeVar("K")

# The other levels drop directions or lags, without which a graph claims nothing.
CHECKED_LEVELS = ("exact", "cpdag", "pag")


@dataclass(frozen=True)
class Scope:
    """What all the graphs are checked on: each variable of any of them, with its name."""

    labels: tuple[tuple[Variable, str], ...]

    @classmethod
    def of(cls, graphs: Iterable[LocatedGraph]) -> Scope:
        labels: dict[Variable, str] = {}
        is_lagged = False
        for graph in graphs:
            is_lagged |= graph.is_lagged
            for variable, name in zip(graph.variables, graph.names, strict=True):
                if variable.column in graph.columns:
                    labels.setdefault(variable, name)
        if is_lagged:
            lags = range(min(max((v.lag for v in labels), default=0), MOST_NODES) + 1)
            for variable in [Variable(v.column, lag) for v in labels if not v.lag for lag in lags]:
                labels.setdefault(variable, lagged_name(*variable))
        return cls(tuple(labels.items()))

    @cached_property
    def names(self) -> dict[Variable, str]:
        return dict(self.labels)

    @cached_property
    def columns(self) -> set[str]:
        return {variable.column for variable in self.names}

    @cached_property
    def depth(self) -> int:
        return max((variable.lag for variable in self.names), default=0)

    @property
    def has_lags(self) -> bool:
        return self.depth > 0

    def name(self, variable: Variable) -> str:
        return self.names.get(variable) or lagged_name(*variable)

    @cached_property
    def _nodes(self) -> Nodes:
        return Nodes(len(self.names), tuple(self.names.values()))

    def holds(self, name: str) -> bool:
        return name in self._nodes.index or bool(respell([name], self._nodes))

    def variable(self, label: object) -> Variable:
        """The one that a user means."""
        known, name = self._nodes, node_name(label)
        name = respell([name], known).get(name, name)
        if name not in known.index:
            raise graph_error("error.no_such_nodes", names=quote(name), nodes=listing(known.names))
        return self.labels[known.index[name]][0]


class Checker:
    """It remembers each test, so that a graph which differs by an edge costs little."""

    def __init__(self, table: DataTable) -> None:
        self.table, self.terms = table, Terms(table)
        self._tested: dict[tuple[Variable, Given], dict[Variable, Dependence]] = defaultdict(dict)
        self._bics: dict[Hashable, float] = {}

    def located(self, graph: MarkedGraph, level: Level, beside: Iterable[str] = ()) -> LocatedGraph:
        """`beside` are the columns of the other graphs, which its own are tested against too."""
        if level.name not in CHECKED_LEVELS:
            raise graph_error("check.level", level=Message(f"level.{level.name}"))
        graph = self.table.named(graph)
        level.check(graph, Message("check.the_graph"))
        found = self.table.located(level.on_edges(level.on_nodes(graph)))
        self.table.check([*found.columns, *beside])
        # Level pag drops hidden nodes, which another graph may have as measured ones.
        return replace(found, hidden=found.hidden.union(graph.latent))

    def all_located(self, graphs: Mapping[K, MarkedGraph], level: Level) -> dict[K, LocatedGraph]:
        """Refuses, by name, the first graph that the table does not serve."""
        located, columns = {}, set[str]()
        for name, graph in graphs.items():
            with errors_at(graph_called(name)):
                located[name] = self.located(graph, level, columns)
            columns.update(located[name].columns)
        return located

    def fit(self, graph: LocatedGraph, scope: Scope) -> Fit:
        try:
            structure = Structure.of(graph, scope.columns, scope.depth)
            statements = list(structure.statements())
        except GraphError as error:
            return Fit(error=error.args[0])
        found, adjusted = self._tests(statements, shows_progress=True)
        claims = [
            Claim(
                scope.name(each.source),
                scope.name(each.target),
                each.mark,
                tuple(map(scope.name, each.given or ())),
                test.rows,
                test.strength,
                test.p_value,
                p,
                _verdict(each, test.p_value, p),
            )
            for each, test, p in zip(statements, found, adjusted, strict=True)
        ]
        notes = [note] if (note := structure.member[1]) else []
        if lacking := sorted(scope.columns - graph.columns - graph.hidden - graph.selected):
            notes.append(Message("check.isolated", names=listing(lacking)))
        ranked = tuple(sorted(claims, key=lambda claim: claim.rank))
        return Fit(ranked, self._bic(structure, scope), None, tuple(notes))

    def _tests(
        self, statements: Sequence[Statement], *, shows_progress: bool
    ) -> tuple[list[Dependence], list[float]]:
        """Each statement's test, and its p-value by Holm's method among the independences."""
        wanted: dict[tuple[Variable, Given], list[Variable]] = defaultdict(list)
        for source, target, _, given in statements:
            if given is not None and source not in self._tested[target, given]:
                wanted[target, given].append(source)
        for key, sources in progress(wanted.items(), "tests") if shows_progress else wanted.items():
            self._tested[key] |= dependences(self.terms, *key, sources)
        found = [
            Dependence(0) if given is None else self._tested[target, given][source]
            for source, target, _, given in statements
        ]
        p_values = np.array([test.p_value for test in found])
        p_values[[each.mark is not None for each in statements]] = np.nan
        return found, holm(p_values).tolist()

    def _bic(self, structure: Structure, scope: Scope) -> float:
        if structure.has_hidden_causes or len(set(map(self.terms.is_number, scope.names))) != 1:
            return math.nan
        rows, total = self.terms.complete(scope.names), 0.0
        variables = frozenset(scope.names)
        for node, parents in structure.families():
            if (key := (variables, node, tuple(parents))) not in self._bics:
                self._bics[key] = family_bic(self.terms, node, parents, rows)
            total += self._bics[key]
        return total

    def contradictions(self, statements: Sequence[Statement]) -> int:
        return sum(p <= SIGNIFICANCE for p in self._tests(statements, shows_progress=False)[1])

    def effect(self, graph: LocatedGraph, scope: Scope, ends: Sequence[object]) -> list[Estimate]:
        x, y = self._two(scope, ends)
        for variable in (x, y):
            if len(self.table.columns[variable.column].levels or ()) > 2:
                raise graph_error("check.many_categories", name=quote(scope.name(variable)))
        try:
            # Far enough back to hold the exposure's parents.
            structure = Structure.of(graph, scope.columns, scope.depth + max(x.lag, y.lag))
            for variable in (x, y):
                if variable not in structure.variables or variable.column in graph.hidden:
                    raise graph_error("check.not_measured", name=quote(scope.name(variable)))
            choices = adjustment_sets(structure, x, y)
        except GraphError as error:
            choices = [error.args[0]]
        estimates = []
        for choice in choices:
            given, is_causal = ((), False) if isinstance(choice, str) else choice
            found = choice if isinstance(choice, str) else (0.0, 0.0, 0.0)
            if is_causal:
                found = estimate(self.terms, (x, y), given, in_time=graph.is_lagged)
            names = tuple(map(scope.name, given))
            if isinstance(found, str):
                estimates.append(Estimate(names, math.nan, math.nan, math.nan, found))
            else:
                estimates.append(Estimate(names, *found))
        return estimates

    def units(self, scope: Scope, ends: Sequence[object]) -> list[str]:
        """What one unit is, of an exposure or an outcome that is a category."""
        return [
            Message("check.unit", name=quote(scope.name(end)), a=quote(own[0]), b=quote(own[1]))
            for end in self._two(scope, ends)
            if (own := self.table.columns[end.column].levels)
        ]

    def plot(
        self, fit: Fit, scope: Scope, ends: Sequence[object], most_points: int
    ) -> tuple[Claim, PairPlot] | None:
        """The graph's claim about the pair, if it has one, and the data behind that."""
        pair = self._two(scope, ends)
        names = list(map(scope.name, pair))
        if (claim := fit.by_pair.get(frozenset(names))) is None:
            return None
        given = list(map(scope.variable, claim.given))
        return claim, pair_plot(self.terms, pair, names, given, most_points)

    def _two(self, scope: Scope, ends: Sequence[object]) -> tuple[Variable, Variable]:
        x, y = map(scope.variable, ends)
        if x == y:
            raise graph_error("check.same_node", name=quote(scope.name(x)))
        return x, y


def _verdict(statement: Statement, p_value: float, adjusted: float) -> Verdict:
    if math.isnan(p_value):
        return "untested"
    if statement.mark:
        return "supported" if p_value <= SIGNIFICANCE else "unsupported"
    return "contradicted" if adjusted <= SIGNIFICANCE else "consistent"


@dataclass(frozen=True, eq=False)
class CheckResult:
    """`graphs` have the columns' names, and are as they were before the level."""

    graphs: Mapping[Hashable, MarkedGraph]
    level: Level
    checker: Checker
    located: Mapping[Hashable, LocatedGraph]
    scope: Scope
    fits: Mapping[Hashable, Fit]
    # What was assumed in giving the columns' names to graphs that had only numbers.
    naming_notes: tuple[str, ...] = ()

    @classmethod
    def unfitted(
        cls, graphs: Mapping[Hashable, MarkedGraph], table: DataTable, level: Level
    ) -> CheckResult:
        checker = Checker(table)
        located = checker.all_located(graphs, level)
        named = {name: table.named(graph) for name, graph in graphs.items()}
        notes = tuple(
            at(graph_called(name), note)
            for name, graph in graphs.items()
            for note in named[name].notes[len(graph.notes) :]
        )
        return cls(named, level, checker, located, Scope.of(located.values()), {}, notes)

    @property
    def used_table(self) -> DataTable:
        return self.checker.table.only(self.scope.columns, is_lagged=self.scope.has_lags)

    @property
    def table_notes(self) -> list[str]:
        """What was assumed in reading the table and the columns in use."""
        notes = self.checker.table.notes_on(self.scope.columns, is_lagged=self.scope.has_lags)
        return [*notes, *self.naming_notes]

    def fitted(self) -> CheckResult:
        fits = {name: self.checker.fit(graph, self.scope) for name, graph in self.located.items()}
        return replace(self, fits=fits)

    def chance_p(self, name: Hashable, permutations: int, seed: int, n_jobs: int | None) -> float:
        """The share of the graph's shufflings, itself included, that fare no worse."""
        if self.fits[name].error:
            return math.nan
        graph, rng = self.located[name], np.random.default_rng(seed)
        structure = Structure.of(graph, self.scope.columns, self.scope.depth)
        statements = [each for each in structure.statements() if each.mark is None]
        columns = sorted(self.scope.columns - graph.hidden - graph.selected)
        shuffles = [
            {old: columns[i] for old, i in zip(columns, rng.permutation(len(columns)), strict=True)}
            for _ in range(permutations)
        ]
        table = self.used_table
        tasks = [(table, statements, own) for own in in_batches(shuffles, 10)]
        counts = in_parallel(_shuffled, tasks, n_jobs, "shuffles")
        own = self.fits[name].figures["contradicted"]
        return (1 + sum(n <= own for batch in counts for n in batch)) / (1 + permutations)


def _shuffled(
    table: DataTable,
    statements: Sequence[Statement],
    shuffles: Sequence[Mapping[str, str]],
) -> list[int]:
    """How many of the statements are contradicted under each of these other namings."""
    checker = Checker(table)

    def renamed(statement: Statement, new: Mapping[str, str]) -> Statement:
        ends = statement.source, statement.target, *(statement.given or ())
        source, target, *given = (Variable(new[column], lag) for column, lag in ends)
        return Statement(source, target, None, None if statement.given is None else tuple(given))

    return [checker.contradictions([renamed(s, new) for s in statements]) for new in shuffles]
