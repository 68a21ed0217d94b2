"""A table of data in the panel. Every graph is checked against it, after every change.

A saved panel has the findings and not the table, so it knows only the graphs as they were.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec

from ..._api.check import DataCheck
from ..._base.errors import GraphError
from ..._base.messages import Message, at, is_warning, say, shareable
from ..._base.notes import graph_called
from ..._base.provenance import Provenance
from ..._base.types import inner
from ..._drawing import summary
from ..._graph.levels import EXACT
from ..._graph.model import MarkedGraph
from ..._graph.shares import with_threshold
from ..._graph.structure import LocatedGraph
from ..._scores.evidence import Evidence, Words
from ..._scores.fit_evidence import fit_evidence
from ..._scores.fits import Estimate, Fit
from ..._scores.pair import AlignedPair
from ..._stats.accounts.check import check_account
from ..._stats.accounts.effect import estimates_account
from ..._stats.check import Checker, Scope
from ..._stats.data_table import DataTable
from ..._stats.table_options import TableOptions
from ..action import Context, action
from ..entries import cause_of, reread
from ..memo import Identity, Memo
from ..notices import call, describe, fix, notice, to_edit, to_exact, worded
from ..result import Opening, Result, ShownSides
from ..saved.check_records import CheckRecord, ChoicesRecord, fit_record, read_estimates, read_fit
from ..saved.encoder import as_json
from ..saved.provenance_records import provenance_record, read_provenance
from ..saved.records import Reader, parsed
from ..state import State
from ..types import Notice

_ABOUT_A_COLUMN = ("check.no_column", "check.constant", "check.empty", "error.stray_word")
_MOST_FITS, _MOST_TO_HIDE = 8, 2
_Ends = tuple[str | None, str | None]
_NEEDS_DATA = Fit(error=Message("check.needs_data"))


@dataclass(frozen=True, eq=False)
class _Saved:
    graph: MarkedGraph
    level: str
    fit: Fit
    effect: _Ends
    estimates: list[Estimate]


@dataclass(frozen=True, eq=False)
class ShownCheck(Result):
    key = "check"

    rows: int
    # None in a panel that was saved.
    checker: Checker | None = None
    saved: Sequence[_Saved] = ()
    saved_spreads: Mapping[str, float] = field(default_factory=dict)
    # The table's options, once the user has changed any in the panel.
    choices: TableOptions | None = None
    saved_provenance: Provenance = field(default_factory=Provenance)
    _memo: Memo = field(default_factory=Memo, init=False)
    _fits: dict[Hashable, Fit] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, argument: object) -> tuple[ShownCheck, Opening] | None:
        if not isinstance(argument, DataCheck):
            return None
        result = inner(argument)
        graphs = {str(name): graph for name, graph in result.graphs.items()}
        opening = Opening(graphs, result.level.name, truth=False)
        return cls(result.checker.table.rows, result.checker), opening

    @classmethod
    def is_shown(cls, state: State) -> bool:
        return cls.key in state.results and not state.is_concealed

    @classmethod
    def of_table(cls, table: DataTable, graphs: Mapping[str, MarkedGraph]) -> ShownCheck:
        """Refuses a table that does not serve these graphs."""
        checker = Checker(table)
        checker.all_located(graphs, EXACT)
        return cls(table.rows, checker)

    def carried_over(self, old: State, new: State) -> State:
        return new.with_result(self.with_choices_of(new))

    def with_choices_of(self, state: State) -> ShownCheck:
        """A new table is read as the user had the last one read, as far as it has those columns."""
        earlier = ShownCheck.held_by(state)
        if self.checker is None or self.choices or earlier is None or earlier.choices is None:
            return self
        table = self.checker.table
        choices = earlier.choices.within(table.unit_names)
        try:
            checker = Checker(DataTable(table.cells, choices))
        except GraphError:  # its column of clusters is of no use
            checker = Checker(DataTable(table.cells, choices := replace(choices, clusters=None)))
        return replace(self, checker=checker, choices=choices)

    @property
    def is_work(self) -> bool:
        return self.choices is not None

    @property
    def holds_data(self) -> bool:
        return self.checker is not None

    def opened_in(self, state: State) -> State:
        is_new = self.key not in state.results
        state = self.applied_to(state.with_result(self.with_choices_of(state)))
        return state.changed(listing="claims") if is_new else state

    def applied_to(self, state: State) -> State:
        """The columns name the nodes of any graph that has only numbers."""
        for name, graph in state.graphs.items() if self.checker else ():
            assert self.checker is not None
            table, entry = self.checker.table, state.entries[name]
            try:
                is_unnamed = not entry.settings.names and table.named(graph) is not graph
            except GraphError:  # its fit says why
                continue
            if is_unnamed:
                named = reread(entry, name, replace(entry.settings, nodes=table.nodes))
                state = state.with_entries({name: replace(named, adjusted=entry.adjusted)})
        return state

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> list[Evidence]:
        found, own = (
            fit_evidence([self.fit(state, *side) for side in sides], pair),
            self.provenance(state),
        )
        return [
            replace(found, method=Words.joined([*own.reading, *own.steps]), software=own.software)
        ]

    def accounts(self, state: State, names: Sequence[str]) -> list[Evidence]:
        named = [(title, self.fit(state, *side)) for title, side in _titled(state, names).items()]
        return [check_account(named, self.provenance(state))]

    def effect_account(self, state: State, ends: tuple[str, str], names: Sequence[str]) -> Evidence:
        """Its sentence is about the graphs on screen."""
        found = {
            title: self.estimates(state, *side) for title, side in _titled(state, names).items()
        }
        on_screen = list(_titled(state, list(state.shown)))
        return estimates_account(ends, found, on_screen, self.provenance(state))

    def provenance(self, state: State) -> Provenance:
        if self.checker is None:
            return self.saved_provenance
        scope = self.scope(state)
        return self._memo.remembered("provenance", scope, partial(self.checker.provenance, scope))

    def fit(self, state: State, name: str, threshold: float) -> Fit:
        def compute() -> Fit:
            if self.checker is None:
                return found.fit if (found := self._saved(state, name, threshold)) else _NEEDS_DATA
            return self.fit_of(state, with_threshold(state.graphs[name], threshold))

        key = self._key(state, name, threshold)
        return self._memo.remembered(_slot("fit", state, name, threshold), key, compute)

    def fit_of(self, state: State, graph: MarkedGraph) -> Fit:
        """Check any graph, as long as there are data. The last few fits are remembered."""
        assert self.checker is not None
        key = (
            graph,
            graph.names,
            graph.latent,
            graph.roles.selected,
            state.compared.level,
            self.scope(state),
        )
        if key not in self._fits:
            try:
                fit = self.checker.fit(self._locate(state, graph), self.scope(state))
            except GraphError as error:
                fit = Fit(error=shareable(error.args[0]))
            self._fits[key] = fit
            if len(self._fits) > _MOST_FITS:
                del self._fits[next(iter(self._fits))]
        return self._fits[key]

    def estimates(self, state: State, name: str, threshold: float) -> list[Estimate]:
        ends = state.chosen.ends

        def compute() -> list[Estimate]:
            if self.checker:
                return self.estimates_of(state, with_threshold(state.graphs[name], threshold))
            if (found := self._saved(state, name, threshold)) and found.effect == ends:
                return found.estimates
            return [Estimate.lacking(Message("check.needs_data"))]

        if None in ends or ends[0] == ends[1]:
            return []
        key = self._key(state, name, threshold), ends
        return self._memo.remembered(_slot("effect", state, name, threshold), key, compute)

    def estimates_of(self, state: State, graph: MarkedGraph) -> list[Estimate]:
        assert self.checker is not None
        try:
            return self.checker.effect(
                self._locate(state, graph), self.scope(state), state.chosen.ends
            )
        except GraphError as error:
            return [Estimate.lacking(shareable(error.args[0]))]

    def scope(self, state: State) -> Scope:
        """The scope covers all the graphs that the table serves, so that their BICs compare."""
        level = state.level

        def compute() -> Scope:
            located, columns = [], set[str]()
            for graph in state.graphs.values() if self.checker else ():
                assert self.checker is not None
                with suppress(GraphError):  # its fit says why
                    located.append(self.checker.located(graph, level, columns))
                    columns.update(located[-1].columns)
            return Scope.of(located)

        key = tuple(map(Identity, state.graphs.values())), state.compared.level
        return self._memo.remembered("scope", key, compute)

    def spreads(self, state: State) -> Mapping[str, float]:
        if self.checker is None:
            return self.saved_spreads
        table, scope = self.checker.table, self.scope(state)

        def compute() -> dict[str, float]:
            return {name: own for name, own in table.spreads.items() if name in scope.columns}

        return self._memo.remembered("spreads", scope, compute)

    def _key(self, state: State, name: str, threshold: float) -> Any:
        return Identity(state.graphs[name]), threshold, state.compared.level, self.scope(state)

    def _locate(self, state: State, graph: MarkedGraph) -> LocatedGraph:
        assert self.checker is not None
        return self.checker.located(graph, state.level, self.scope(state).columns)

    def _refusal(self, state: State, name: str, threshold: float) -> str | None:
        """Why the table does not serve a graph, with the quotations that its fit leaves out."""
        try:
            if self.checker:
                self._locate(state, state.graphs[name])
        except GraphError as error:
            return describe(error)
        return None

    def _saved(self, state: State, name: str, threshold: float) -> _Saved | None:
        graph = with_threshold(state.graphs[name], threshold)
        wanted = graph, set(graph.latent), state.compared.level
        same = (s for s in self.saved if (s.graph, set(s.graph.latent), s.level) == wanted)
        return next(same, None)

    def table_notes(self, state: State) -> list[str]:
        """What was assumed in reading the table and the columns in use."""
        if self.checker is None:
            return []
        return self.checker.notes(self.scope(state))

    def source(self, lang: str) -> str:
        file = (self.checker and self.checker.table.file) or Message("check.data")
        return say("check.source", lang, name=file, rows=self.rows)

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        """Why a graph on screen has no findings, and what was assumed of one that has."""
        notices: list[Notice] = []
        to_data = fix(state, "ui.open_data", call("open_section", section="data"))
        if doubts := list(filter(is_warning, self.table_notes(state))):
            # One line, however many columns there are. The section has them all.
            said = doubts[0] if len(doubts) == 1 else _about_several(doubts)
            notices.append(notice(worded(said, state.language), to_data, severity="warning"))
        for name, threshold in state.sides:
            found, called = self.fit(state, name, threshold), graph_called(name)
            for note in found.notes:
                notices.append(notice(worded(at(called, note), state.language), severity="note"))
            if not found.error:
                continue
            cause = cause_of(found.error)
            error: str = at(called, self._refusal(state, name, threshold) or found.error)
            ways = [fix(state, "ui.settings", call("inspect", name=name), name=name)]
            if cause in ("check.level", "error.level_ruled_out"):
                ways, error = to_exact(state), found.error
            elif cause == "check.needs_data":
                ways = [fix(state, "ui.add_data", call("open_section", section="fit"))]
            elif self.checker and cause in _ABOUT_A_COLUMN:
                lacking = self.checker.table.columns_for(state.graphs[name])[1][:_MOST_TO_HIDE]
                hide = (
                    fix(state, "fix.hide_one", call("hide_node", name=node, hidden=True), name=node)
                    for node in lacking
                )
                ways = [to_data, *hide] if lacking else [to_data, *ways]
            elif cause in ("check.cycle", "check.into_the_past"):
                ways = [to_edit(state, name)]
            notices.append(notice(worded(error, state.language), *ways, severity="warning"))
        return notices

    def record(self, state: State) -> bytes:
        if self.checker is None:
            present = tuple(map(Identity, state.graphs.values()))
            return self._memo.remembered("record", present, partial(self._kept_record, state))
        effect = state.chosen.ends
        # One graph may be on both sides, at two thresholds.
        every = [*((name, state.threshold_of(name)) for name in state.graphs), *state.sides]
        keys = {each: self._key(state, *each) for each in every}

        def of_graph(name: str, threshold: float) -> bytes:
            graph = with_threshold(state.graphs[name], threshold)
            found = self.fit(state, name, threshold), self.estimates(state, name, threshold)
            return as_json(fit_record(graph, *found))

        def whole() -> bytes:
            parts = (
                self._memo.remembered(
                    _slot("record", state, *each), (key, effect), partial(of_graph, *each)
                )
                for each, key in keys.items()
            )
            fits: Any = [msgspec.Raw(part) for part in parts]
            return self._record(state, state.compared.level, effect, fits)

        return self._memo.remembered("record", (tuple(keys.values()), effect), whole)

    def _kept_record(self, state: State) -> bytes:
        """Without data no finding can be made again, so each stays while its graph does."""
        kept = [s for s in self.saved if any(_is_part(s.graph, g) for g in state.graphs.values())]
        level, effect = (kept[0].level, kept[0].effect) if kept else (EXACT.name, (None, None))
        fits = [fit_record(each.graph, each.fit, each.estimates) for each in kept]
        return self._record(state, level, effect, fits)

    def _record(self, state: State, level: str, effect: _Ends, fits: list[Any]) -> bytes:
        choices, spreads = None, dict(self.spreads(state))
        if own := self.choices:
            missing, nodes = dict(own.missing_by_column), dict(own.nodes)
            choices = ChoicesRecord(sorted(own.categories), missing, own.clusters, nodes)
        provenance = provenance_record(self.provenance(state))
        return as_json(CheckRecord(self.rows, level, *effect, fits, spreads, choices, provenance))

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownCheck:
        check, saved = parsed(record, CheckRecord), []
        for each in check.fits:
            graph, effect = reader.graph(each.graph), (check.exposure, check.outcome)
            saved.append(_Saved(graph, check.level, read_fit(each), effect, read_estimates(each)))
        choices = None
        if own := check.choices:
            categories = frozenset(own.categories)
            choices = TableOptions(categories, None, own.missing, own.clusters, own.nodes)
        provenance = read_provenance(check.provenance)._replace(rows=check.rows)
        return cls(check.rows, None, saved, check.spreads, choices, provenance)


def _titled(state: State, names: Sequence[str]) -> dict[str, tuple[str, float]]:
    """Give each graph with its threshold, by its title. One may be on both sides, at two."""
    sides = [*((name, state.threshold_of(name)) for name in names), *state.sides]
    return {
        summary.with_threshold(name, state.graphs[name], threshold): (name, threshold)
        for name, threshold in sides
    }


def _about_several(warnings: Sequence[str]) -> str:
    return Message("table.several", first=warnings[0], count=len(warnings) - 1)


def _slot(what: str, state: State, name: str, threshold: float) -> str:
    """Where a graph's result is kept. One graph may be on both sides, at two thresholds."""
    is_usual = threshold == state.threshold_of(name)
    return f"{what} of {name}" if is_usual else f"other {what} of {name}"


def _is_part(part: MarkedGraph, whole: MarkedGraph) -> bool:
    """Whether it could be the whole at some threshold."""
    return part == whole or (part.names == whole.names and not len(part.edges.without(whole.edges)))


@action
def remove_data(state: State, context: Context) -> State:
    return state.without_result(ShownCheck.key)
