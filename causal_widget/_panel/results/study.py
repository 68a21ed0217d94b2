"""A study in the panel: its scores by group, and a dot for each run that opens its graphs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..._api.study import Study
from ..._base.errors import check_option, graph_error
from ..._base.messages import say
from ..._base.types import Floats, inner
from ..._drawing.study_plot import Measure
from ..._graph.levels import LEVELS, Level
from ..._graph.model import MarkedGraph
from ..._inputs.conventions import Reading
from ..._layout.layout import Layout
from ..._scores.evidence import Evidence
from ..._scores.registry import SCORES, UNBOUNDED, level_of
from ..._stats.accounts.study import GroupedRuns, shared_notes, study_account
from ..._stats.run_columns import Groupings, are_numbers, groupings_of, keys_as_text, method_column
from ..._stats.study import Run
from ..action import Context, action
from ..entries import Entry, is_same, unused_name
from ..result import Opening, Result
from ..saved.encoder import as_json, graph_record, note_record, number_records
from ..saved.format import Count, Graph, Note, Record
from ..saved.records import Reader, parsed, read_note, read_numbers, require
from ..state import State


class StudyRecord(Record):
    """Each of `runs` is two positions in `graphs`, or why that run has none. NaN is null."""

    labels: list[str]
    keys: dict[str, list[str]]
    measures: dict[str, list[float | None]]
    level: str
    graphs: list[Graph]
    runs: list[tuple[Count, Count] | Note]
    groupings: dict[str, tuple[list[str], list[Count]]] | None = None
    software: str = ""
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, eq=False)
class ShownStudy(Result):
    key = "study"

    labels: Sequence[str]
    # The user's own columns, as text.
    keys: Mapping[str, Sequence[str]]
    # The scores, and then any of the user's own columns that hold measurements.
    measures: Mapping[str, Floats]
    level: str
    graphs: Sequence[Run]
    groupings: Groupings
    software: str
    notes: Sequence[str]

    @classmethod
    def of(cls, argument: object) -> tuple[ShownStudy, Opening] | None:
        if not isinstance(argument, Study):
            return None
        study = inner(argument)
        keys, table = keys_as_text(study), study.table
        measures = {name: table[name].to_numpy(float, copy=True) for name in study.score_names}
        for name, values in ((str(key), table[key].tolist()) for key in study.keys):
            if all(isinstance(value, float) for value in values):
                measures[name] = np.array(values, dtype=float)
        groupings = groupings_of(table.rename(columns=str)[list(keys)])
        shown = cls(
            list(map(str, table.index)),
            keys,
            measures,
            study.level,
            study.runs,
            groupings,
            study.software,
            shared_notes(study.notes),
        )
        return shown, Opening({}, study.level)

    def opened_in(self, state: State) -> State:
        """Open the plot and the first run, unless the state is where an autosave left it."""
        old, run, state = ShownStudy.held_by(state), state.tools.run, state.with_result(self)
        if old and self.holds_the_same(old) and (run is None or self.has_same_graphs(old, run)):
            return state
        groups = () if self.method_column is None else (self.method_column,)
        state = state.changed(
            run=None, run_score=next(iter(self.measures), ""), run_groups=groups, run_line=False
        )
        state = state.changed(tool="graphs", section="runs")
        first = next((i for i, run in enumerate(self.graphs) if not isinstance(run, str)), None)
        return state if first is None else with_run(state, first)

    def carried_over(self, old: State, new: State) -> State:
        score, groups = old.tools.run_score, old.tools.run_groups
        return new.with_result(self).changed(run=None, run_score=score, run_groups=groups)

    def accounts(self, state: State, names: Sequence[str]) -> list[Evidence]:
        """It compares the runs by the column that the plot has first."""
        scores = {n: own for n, own in self.measures.items() if self._is_score(n)}
        if not scores:
            return []
        by = next(iter(state.tools.run_groups), None)
        runs = GroupedRuns.of(scores, self.keys, self.groupings, by)
        failed = sum(isinstance(run, str) for run in self.graphs)
        return [study_account(runs, self.level, failed, self.notes, self.software)]

    def is_lost_at(self, state: State, level: str) -> bool:
        """The picture of a run has to agree with its dot."""
        own = self.level_of(state.tools.run_score)
        is_shown = set(state.shown) == set(state.tools.run_names)
        return is_shown and own is not None and level not in (own.name, self.level)

    def record(self, state: State) -> bytes:
        return self._record

    @cached_property
    def _record(self) -> bytes:
        """Autosave writes after every change, and none changes the study."""
        graphs = {id(g): g for run in self.graphs if not isinstance(run, str) for g in run}
        location = {key: i for i, key in enumerate(graphs)}
        study = StudyRecord(
            labels=list(self.labels),
            keys={name: list(column) for name, column in self.keys.items()},
            measures={name: number_records(column) for name, column in self.measures.items()},
            level=self.level,
            software=self.software,
            notes=tuple(map(note_record, self.notes)),
            groupings={
                name: (own, codes.tolist()) for name, (own, codes) in self.groupings.items()
            },
            graphs=list(map(graph_record, graphs.values())),
            runs=[
                note_record(run)
                if isinstance(run, str)
                else (location[id(run[0])], location[id(run[1])])
                for run in self.graphs
            ],
        )
        return as_json(study)

    @classmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> ShownStudy:
        study = parsed(record, StudyRecord)
        check_option("level", study.level, LEVELS)
        columns: list[Sized] = [study.runs, *study.keys.values(), *study.measures.values()]
        require(all(len(column) == len(study.labels) for column in columns), "runs")
        graphs = list(map(reader.graph, study.graphs))
        require(all(isinstance(r, Note) or max(r) < len(graphs) for r in study.runs), "runs")
        pairs = [
            read_note(r) if isinstance(r, Note) else (graphs[r[0]], graphs[r[1]])
            for r in study.runs
        ]
        measures = {name: read_numbers(column) for name, column in study.measures.items()}
        groupings: Groupings = {
            n: (own, np.array(codes)) for n, (own, codes) in (study.groupings or {}).items()
        }
        if study.groupings is None:  # earlier panels have only the columns as text
            keys = study.keys.items()
            groupings = groupings_of(
                {n: np.array(v, float if are_numbers(v) else "O") for n, v in keys}
            )
        for own, codes in groupings.values():
            require(len(codes) == len(pairs) and {*codes} == {*range(len(own))}, "groupings")
        recorded = study.software, list(map(read_note, study.notes))
        runs = cls(study.labels, study.keys, measures, study.level, pairs, groupings, *recorded)
        require(state.tools.run is None or state.tools.run < len(runs.labels), "run")
        require(runs.groupings.keys() >= set(state.tools.run_groups), "run_groups")
        return runs

    @cached_property
    def numeric_columns(self) -> list[str]:
        """List the columns that a line can run along, with the likeliest first."""
        own = {n: np.array(v, float) for n, (v, _) in self.groupings.items() if are_numbers(v)}
        # A seed counts up in ones, and is the least likely to be wanted.
        return sorted(own, key=lambda name: ((np.diff(own[name]) == 1).all(), -len(own[name])))

    @cached_property
    def method_column(self) -> str | None:
        return method_column(self.groupings)

    def measure(self, name: str, lang: str) -> Measure:
        """Describe a score, or a column of the user's own, of whose range nothing is known."""
        values = self.measures.get(name, np.full(len(self.labels), np.nan))
        if not self._is_score(name):
            return Measure(name, values, UNBOUNDED)
        return Measure(say(f"label.{name}", lang), values, SCORES[name].bounds)

    def level_of(self, name: str) -> Level | None:
        """Return the one level that a score stands for. A column of the user's own has none."""
        return level_of(name, LEVELS[self.level]) if self._is_score(name) else None

    def _is_score(self, name: str) -> bool:
        return name in SCORES and name not in self.keys

    def plotted_groups(self, state: State) -> tuple[str, ...]:
        """Return the chosen columns. A line needs numbers to run along, so those come first."""
        groups, numeric = state.tools.run_groups, self.numeric_columns
        if not (state.tools.run_line and numeric):
            return groups
        along = next((name for name in groups if name in numeric), numeric[0])
        return tuple(dict.fromkeys([along, *groups]))[:2]

    def has_same_graphs(self, other: ShownStudy, run: int) -> bool:
        mine, its = self.graphs[run], other.graphs[run]
        if isinstance(mine, str) or isinstance(its, str):
            return False
        return all(is_same(a, b) and a.latent == b.latent for a, b in zip(mine, its, strict=True))

    def holds_the_same(self, other: ShownStudy) -> bool:
        mine, its = (np.array(list(each.measures.values())) for each in (self, other))
        alike = self.keys == other.keys and list(self.labels) == list(other.labels)
        return alike and np.array_equal(mine, its, equal_nan=True)


def _runs(state: State) -> ShownStudy:
    if (runs := ShownStudy.held_by(state)) is None:
        raise graph_error("error.no_study")
    return runs


def _without_last_run(state: State) -> dict[str, Entry]:
    """The reference stays if a graph has come since, such as an edited copy, which needs it."""
    listed, leaving = list(state.entries), list(state.tools.run_names)
    if leaving and leaving[0] in listed and set(listed[listed.index(leaving[0]) :]) - {*leaving}:
        del leaving[0]
    return {
        name: entry
        for name, entry in state.entries.items()
        if name not in leaving or entry.origin != "code" or entry.adjusted
    }


def _is_untouched(entry: Entry, graph: MarkedGraph) -> bool:
    is_plain = entry.origin == "code" and not entry.adjusted
    return is_plain and entry.reading is not None and is_same(entry.reading.graph, graph)


def with_run(state: State, run: int) -> State:
    """The run's two graphs take the place of the last run's, unless those have been worked on."""
    runs = _runs(state)
    if not 0 <= run < len(runs.labels):
        raise graph_error("error.no_study")
    graphs, label, lang = runs.graphs[run], runs.labels[run], state.language
    if isinstance(graphs, str):  # the plot says why, and Next goes on from it
        return state.changed(run=run)
    is_same_truth = state.graphs.get(state.compared.reference or "") == graphs[0]
    entries = _without_last_run(state)
    column = runs.method_column
    method = say("ui.estimate", lang) if column is None else runs.keys[column][run]
    if column is not None and method[:1].isdigit():
        method = f"{column} {method}"
    names = []
    for title, graph in zip((say("ui.reference", lang), method), graphs, strict=True):
        name = f"{title} #{label}"
        if name in names or name not in entries or not _is_untouched(entries[name], graph):
            name = unused_name(name, entries)
            entries[name] = Entry("code", graph, reading=Reading(graph))
        names.append(name)
    state = state.changed(entries=entries, run=run, run_names=tuple(names), inspected=None)
    # Nodes stay put among runs of one truth. Another truth needs a layout that suits it.
    if not is_same_truth:
        old = state.extent.layout
        state = state.changed(layout=Layout(dragged=old.dragged, frame=old.frame))
    return state.with_pair(*names).reopened()


@action
def show_run(state: State, context: Context, run: int) -> State:
    return with_run(state, run)


@action
def plot_runs(
    state: State, context: Context, score: str, groups: list[str], line: bool = False
) -> State:
    runs = _runs(state)
    check_option("score", score, runs.measures)
    for column in groups:
        check_option("column", column, runs.groupings)
    chosen, numeric = tuple(dict.fromkeys(groups))[:2], runs.numeric_columns
    if chosen == runs.plotted_groups(state):  # so the boxes come back as they were
        chosen = state.tools.run_groups
    elif state.tools.run_line:
        line = line and bool(chosen) and chosen[0] in numeric
    return state.changed(run_score=score, run_groups=chosen, run_line=line and bool(numeric))
