"""Graphs against one table of data: their claims, their BIC, their baseline and their effects."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import TypeVar

import numpy as np

from .._base.errors import GraphError, errors_at, graph_error
from .._base.messages import Message, at, listing, quote
from .._base.notes import graph_called
from .._base.provenance import Provenance
from .._base.types import PairPlot
from .._graph.adjustment_sets import adjustment_sets
from .._graph.lags import lagged_name
from .._graph.levels import Level
from .._graph.model import MarkedGraph
from .._graph.nodes import Nodes, node_name, respell
from .._graph.statements import Regression, Statement, statements
from .._graph.structure import MOST_NODES, LocatedGraph, Structure, Variable
from .._scores.evidence import Evidence
from .._scores.fits import Claim, Estimate, Fit
from .accounts.data import provenance_of, sampling_step, with_notes
from .accounts.effect import estimates_account
from .bic import family_bic
from .data_table import DataTable
from .dependent_rows import find_sampling
from .estimates import contrasts, estimates
from .pair_plot import pair_plot
from .resamples import in_batches, in_parallel
from .sampling import Sampling
from .terms import Terms
from .tester import Tester

K = TypeVar("K")

# The other levels drop directions or lags, without which a graph claims nothing.
CHECKED_LEVELS = ("exact", "cpdag", "pag")
_MOST_CONTRASTS = 100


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
        known, name = self._nodes, node_name(label)
        name = respell([name], known).get(name, name)
        if name not in known.index:
            raise graph_error("error.no_such_nodes", names=quote(name), nodes=listing(known.names))
        return self.labels[known.index[name]][0]


class Checker:
    """It remembers each test, so that a graph which differs by an edge costs little."""

    def __init__(self, table: DataTable, stored: Provenance | None = None) -> None:
        """A table from a pickle comes with what was `stored` of how it was read and checked."""
        self.table, self.terms, self.stored = table, Terms(table), stored
        self._samplings: dict[Hashable, Sampling] = {}
        self.tester = cache(partial(Tester, self.terms))
        self._estimates = cache(partial(estimates, self.terms))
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

    def sampling(self, scope: Scope) -> Sampling:
        """Say how the rows depend on each other. Those of a lagged graph are a series anyway."""
        if (key := (frozenset(scope.columns), scope.has_lags)) not in self._samplings:
            table = self.table
            if scope.has_lags and table.clusters is None and table.cells.sampling is None:
                found = Sampling(order=table.timeline.order)
            else:
                found = find_sampling(self.terms, scope.columns, spare=table.spare(scope.columns))
            self._samplings[key] = next(filter(found.is_like, self._samplings.values()), found)
        return self._samplings[key]

    def notes(self, scope: Scope) -> list[str]:
        """List what was assumed in reading the table and the columns in use."""
        notes = self.table.notes_on(scope.columns, is_lagged=scope.has_lags)
        return [*notes, *filter(None, [self.sampling(scope).note])]

    def provenance(self, scope: Scope) -> Provenance:
        """Record how the table was read, and how the claims are tested now."""
        table, steps = self.table, [Message("methods.claims"), sampling_step(self.sampling(scope))]
        columns = {name: name for name in table.nodes.names if name in scope.columns}
        found = with_notes(provenance_of(table, table.options, columns, steps), self.notes(scope))
        if self.stored:
            return found._replace(file=self.stored.file, reading=self.stored.reading)
        return found

    def columns(self, scope: Scope) -> list[str]:
        """List the columns in use, in an order that their names have no part in."""
        return [each.column for each in self.terms.ordered(map(Variable, scope.columns))]

    def fit(self, graph: LocatedGraph, scope: Scope, *, with_bic: bool = True) -> Fit:
        try:
            structure = Structure.of(graph, self.columns(scope), scope.depth)
            claimed = list(statements(structure))
        except GraphError as error:
            return Fit(error=error.args[0])
        sampling = self.sampling(scope)
        claims = self.tester(sampling).claims(claimed, scope.name, shows_progress=True)
        notes = [note] if (note := structure.member[1]) else []
        if lacking := sorted(scope.columns - graph.columns - graph.hidden - graph.selected):
            notes.append(Message("check.isolated", names=listing(lacking)))
        ranked = tuple(sorted(claims, key=lambda claim: claim.rank))
        bic = self._bic(structure, scope) if with_bic else math.nan
        return Fit(ranked, bic, None, tuple(notes), not (sampling.is_independent or scope.has_lags))

    def _bic(self, structure: Structure, scope: Scope) -> float:
        if structure.has_hidden_causes:
            return math.nan
        rows, total = self.terms.complete(scope.names), 0.0
        variables = frozenset(scope.names)
        is_mixed = len({self.terms[variable].is_number for variable in variables}) > 1
        for node, parents in structure.families():
            if (key := (variables, node, tuple(parents))) not in self._bics:
                self._bics[key] = family_bic(self.terms, node, parents, rows, is_mixed=is_mixed)
            total += self._bics[key]
        return total

    def effect(self, graph: LocatedGraph, scope: Scope, ends: Sequence[object]) -> list[Estimate]:
        x, y = self._two(scope, ends)
        if len(self.table.columns[y.column].levels or ()) > 2:
            raise graph_error("check.many_categories", name=quote(scope.name(y)))
        if len(names := contrasts(self.terms, x)) > _MOST_CONTRASTS:
            raise graph_error("check.many_contrasts", name=quote(x.column), most=_MOST_CONTRASTS)
        try:
            # Far enough back to hold the exposure's parents.
            structure = Structure.of(graph, self.columns(scope), scope.depth + max(x.lag, y.lag))
            for variable in (x, y):
                if variable not in structure.variables or variable.column in graph.hidden:
                    raise graph_error("check.not_measured", name=quote(scope.name(variable)))
            choices = adjustment_sets(structure, x, y)
        except GraphError as error:
            choices = [error.args[0]]
        found: list[Estimate] = []
        for choice in choices:
            if isinstance(choice, str):
                found += [Estimate.lacking(choice, name) for name in names]
                continue
            given, is_causal = choice
            if is_causal:
                own = self._estimates(self.sampling(scope), x, y, tuple(given))
            else:
                own = list(map(Estimate.assumed_zero, names))
            found += [each._replace(given=tuple(map(scope.name, given))) for each in own]
        return found

    def units(self, scope: Scope, ends: Sequence[object]) -> list[str]:
        """Say what one unit is, of each of these nodes that has two categories."""
        return [
            Message("check.unit", name=quote(scope.name(end)), a=quote(own[0]), b=quote(own[1]))
            for end in self._two(scope, ends)
            if len(own := self.table.columns[end.column].levels or ()) == 2
        ]

    def plot(
        self,
        fit: Fit,
        scope: Scope,
        ends: Sequence[object],
        most_points: int,
        *,
        as_given: bool = False,
    ) -> tuple[Claim, PairPlot] | None:
        """Return the graph's claim about the pair, if it has one, and the data behind that.

        The graph's cause goes along the bottom, and otherwise a category does. Two numbers that are
        `as_given` keep their order.
        """
        x, y = self._two(scope, ends)
        if (claim := fit.by_pair.get(frozenset(map(scope.name, (x, y))))) is None:
            return None
        if not (as_given and self.terms[x].is_number and self.terms[y].is_number):
            x, y = map(scope.variable, (claim.source, claim.target))
            is_cause, is_effect = (fit.causes(*map(scope.name, way)) for way in ((x, y), (y, x)))
            if is_effect or (not is_cause and self.terms[x].is_number > self.terms[y].is_number):
                x, y = y, x
        pair, names = (x, y), (scope.name(x), scope.name(y))
        given = list(map(scope.variable, claim.given))
        return claim, pair_plot(self.terms, self.sampling(scope), pair, names, given, most_points)

    def _two(self, scope: Scope, ends: Sequence[object]) -> tuple[Variable, Variable]:
        x, y = map(scope.variable, ends)
        if x == y:
            raise graph_error("check.same_node", name=quote(scope.name(x)))
        return x, y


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
        cls,
        graphs: Mapping[Hashable, MarkedGraph],
        table: DataTable,
        level: Level,
        stored: Provenance | None = None,
    ) -> CheckResult:
        checker = Checker(table, stored)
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
        sampling = self.checker.sampling(self.scope)
        return self.checker.table.only(self.scope.columns, sampling, is_lagged=self.scope.has_lags)

    @property
    def table_notes(self) -> list[str]:
        """What was assumed in reading the table and the columns in use."""
        return [*self.checker.notes(self.scope), *self.naming_notes]

    @property
    def notes(self) -> list[str]:
        own = [
            at(graph_called(name), note) for name, fit in self.fits.items() for note in fit.notes
        ]
        return [*self.table_notes, *own]

    @property
    def provenance(self) -> Provenance:
        """The fits of a pickle were made when it was stored."""
        found, stored = self.checker.provenance(self.scope), self.checker.stored
        return found._replace(software=stored.software, steps=stored.steps) if stored else found

    def effect_account(self, names: Mapping[Hashable, str], ends: Sequence[object]) -> Evidence:
        """Say what the effect is in these graphs, each under the name that it is given here."""
        found = {
            name: self.checker.effect(self.located[key], self.scope, ends)
            for key, name in names.items()
        }
        exposure, outcome = (self.scope.name(self.scope.variable(end)) for end in ends)
        provenance = self.checker.provenance(self.scope)
        return estimates_account((exposure, outcome), found, list(found), provenance)

    def fitted(self) -> CheckResult:
        fits = {name: self.checker.fit(graph, self.scope) for name, graph in self.located.items()}
        return replace(self, fits=fits)

    def chance_p(self, name: Hashable, permutations: int, seed: int, n_jobs: int | None) -> float:
        """The share of the graph's shufflings, itself included, that fare no worse."""
        if self.fits[name].error:
            return math.nan
        graph, rng = self.located[name], np.random.default_rng(seed)
        columns = self.checker.columns(self.scope)
        structure = Structure.of(graph, columns, self.scope.depth)
        claimed = [each for each in statements(structure) if each.mark is None]
        columns = [name for name in columns if name not in graph.hidden | graph.selected]
        shuffles = [
            {old: columns[i] for old, i in zip(columns, rng.permutation(len(columns)), strict=True)}
            for _ in range(permutations)
        ]
        table = self.used_table
        tasks = [(table, claimed, own) for own in in_batches(shuffles, 10)]
        counts = in_parallel(_shuffled, tasks, n_jobs, "shuffles")
        own = self.fits[name].figures["contradicted"]
        return (1 + sum(n <= own for batch in counts for n in batch)) / (1 + permutations)


def _shuffled(
    table: DataTable, claimed: Sequence[Statement], shuffles: Sequence[Mapping[str, str]]
) -> list[int]:
    """Count the statements that are contradicted under each of these other namings."""
    assert table.cells.sampling is not None
    tester = Tester(Terms(table), table.cells.sampling)

    def renamed(regression: Regression, new: Mapping[str, str]) -> Regression:
        ends = regression.source, regression.target, *regression.given
        source, target, *given = (Variable(new[column], lag) for column, lag in ends)
        return Regression(source, target, tuple(sorted(given)))

    def contradictions(new: Mapping[str, str]) -> int:
        own = [
            s._replace(regressions=tuple(renamed(r, new) for r in s.regressions)) for s in claimed
        ]
        return sum(claim.verdict == "contradicted" for claim in tester.claims(own, str))

    return list(map(contradictions, shuffles))
