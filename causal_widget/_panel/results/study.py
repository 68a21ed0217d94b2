"""A study in the panel: its scores by group, and a dot for each run that opens its graphs."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

import numpy as np

from ..._api.study import Study
from ..._base.errors import GraphError, check_option, graph_error
from ..._base.messages import Message, say
from ..._base.types import Floats, Ints, inner
from ..._drawing import summary
from ..._graph.levels import LEVELS
from ..._graph.model import MarkedGraph
from ..._inputs.conventions import Reading
from ..._layout.layout import Layout
from ..._stats.study import Run
from ..action import Context, action
from ..cache import Cache
from ..entries import Entry, is_same, unused_name
from ..memo import Identity
from ..notices import call, fix, to_level
from ..result import Result
from ..saved.encoder import as_json, graph_record, note_record, number_records
from ..saved.format import Count, Graph, Note, Record
from ..saved.records import Reader, parsed, read_note, read_numbers, require
from ..state import State
from ..types import Notice, Option

# A column with more values than this is no way to group the runs.
_MOST_GROUPS = 40


class Strip(TypedDict):
    """One group's runs, in the order of their values. `box` is the whiskers and the quartiles."""

    label: str
    summary: str
    runs: list[int]
    values: list[float]
    box: list[float]
    undefined: list[int]


class RunsPlot(TypedDict):
    section: Literal["runs"]
    scores: list[Option]
    score: str
    columns: list[str]
    groups: list[str]
    caption: str
    strips: list[Strip]
    # Along the axis, from one end of it to the other.
    ticks: list[float]
    # The run whose graphs are on screen, and its keys.
    run: int | None
    # The run that was last opened, from which Previous and Next go on.
    last: int | None
    about: str
    notices: list[Notice]


class StudyRecord(Record):
    """Each of `runs` is two positions in `graphs`, or why that run has none. NaN is null."""

    labels: list[str]
    keys: dict[str, list[str]]
    measures: dict[str, list[float | None]]
    level: str
    graphs: list[Graph]
    runs: list[tuple[Count, Count] | Note]


@dataclass(frozen=True, eq=False)
class ShownStudy(Result):
    key = "study"
    section = "runs"

    labels: Sequence[str]
    # The user's own columns, as text.
    keys: Mapping[str, Sequence[str]]
    # The scores, and then any of the user's own columns that hold measurements.
    measures: Mapping[str, Floats]
    level: str
    graphs: Sequence[Run]

    @classmethod
    def of(cls, argument: object) -> ShownStudy | None:
        if not isinstance(argument, Study):
            return None
        study = inner(argument)
        keys, table = {}, study.table
        measures = {name: table[name].to_numpy(float, copy=True) for name in study.score_names}
        for name, values in ((str(key), table[key].tolist()) for key in study.keys):
            if not any(isinstance(v, list | dict) or np.ndim(v) > 1 for v in values[:1]):
                keys[name] = list(map(_as_text, values))
            if all(isinstance(value, float) for value in values):
                measures[name] = np.array(values, dtype=float)
        labels = list(map(str, table.index))
        return cls(labels, keys, measures, study.level, study.runs)

    def opening_choices(self, argument: object) -> dict[str, Any]:
        return {"level": self.level}

    def opened_in(self, state: State) -> State:
        """On its plot and its first run, unless it is where an autosave left it."""
        old, run, state = ShownStudy.held_by(state), state.tools.run, state.with_result(self)
        if old and self.holds_the_same(old) and (run is None or self.has_same_graphs(old, run)):
            return state
        groups = () if self.method_column is None else (self.method_column,)
        state = state.changed(run=None, run_score=next(iter(self.measures), ""), run_groups=groups)
        state = state.changed(tool="graphs", section="runs")
        first = next((i for i, run in enumerate(self.graphs) if not isinstance(run, str)), None)
        return state if first is None else with_run(state, first)

    def carried_over(self, old: State, new: State) -> State:
        score, groups = old.tools.run_score, old.tools.run_groups
        return new.with_result(self).changed(run=None, run_score=score, run_groups=groups)

    def content(self, state: State, cache: Cache) -> RunsPlot:
        return runs_plot(self, state, cache)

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
        runs = cls(study.labels, study.keys, measures, study.level, pairs)
        require(state.tools.run is None or state.tools.run < len(runs.labels), "run")
        require(runs.groupings.keys() >= set(state.tools.run_groups), "run_groups")
        return runs

    @cached_property
    def groupings(self) -> dict[str, tuple[list[str], Ints]]:
        """For each column that can group the runs: its values, and each run's position in them."""
        found = {}
        for name, column in self.keys.items():
            values = list(dict.fromkeys(column))
            if 1 < len(values) <= _MOST_GROUPS:
                if _are_numbers(values):
                    values.sort(key=float)
                index = {value: i for i, value in enumerate(values)}
                found[name] = values, np.array([index[value] for value in column])
        return found

    @cached_property
    def method_column(self) -> str | None:
        """The column that most likely says what was run: words first, then the fewest values."""
        groupings = self.groupings
        ranks = {n: _are_numbers(v) * len(v) for n, (v, _) in groupings.items()}
        repeated = [n for n in ranks if not ranks[n] or len(groupings[n][0]) < len(self.labels)]
        return min(repeated, key=ranks.__getitem__, default=None)

    def has_same_graphs(self, other: ShownStudy, run: int) -> bool:
        mine, its = self.graphs[run], other.graphs[run]
        if isinstance(mine, str) or isinstance(its, str):
            return False
        return all(is_same(a, b) and a.latent == b.latent for a, b in zip(mine, its, strict=True))

    def holds_the_same(self, other: ShownStudy) -> bool:
        mine, its = (np.array(list(each.measures.values())) for each in (self, other))
        alike = self.keys == other.keys and list(self.labels) == list(other.labels)
        return alike and np.array_equal(mine, its, equal_nan=True)


def _as_text(value: Any) -> str:
    return (
        f"{value:.6g}"
        if isinstance(value, Real) and not isinstance(value, Integral)
        else str(value)
    )


def _are_numbers(values: Sequence[str]) -> bool:
    try:
        return not np.isnan(np.array(values, dtype=float)).any()
    except ValueError:
        return False


def _runs(state: State) -> ShownStudy:
    if (runs := ShownStudy.held_by(state)) is None:
        raise graph_error("error.no_study")
    return runs


def _without_last_run(state: State) -> dict[str, Entry]:
    """Its reference stays if a graph has come since, such as an edited copy, which needs it."""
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
    if isinstance(graphs, str):
        raise GraphError(graphs)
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
        state = state.changed(
            layout=Layout(dragged=state.extent.layout.dragged, frame=state.extent.layout.frame)
        )
    return state.with_pair(*names).reopened()


@action
def show_run(state: State, context: Context, run: int) -> State:
    return with_run(state, run)


@action
def plot_runs(state: State, context: Context, score: str, groups: list[str]) -> State:
    runs = _runs(state)
    check_option("score", score, runs.measures)
    for column in groups:
        check_option("column", column, runs.groupings)
    return state.changed(run_score=score, run_groups=tuple(dict.fromkeys(groups))[:2])


def runs_plot(runs: ShownStudy, state: State, cache: Cache) -> RunsPlot:
    lang = state.language
    values = runs.measures.get(state.tools.run_score, np.full(len(runs.labels), np.nan))
    key = Identity(runs), state.tools.run_score, state.tools.run_groups, lang
    run = (
        state.tools.run
        if (state.compared.reference, state.compared.estimate) == state.tools.run_names
        else None
    )
    basis = summary.basis(LEVELS[runs.level], [], lang)
    return {
        "section": "runs",
        "scores": [
            {"value": name, "label": name if name in runs.keys else say(f"label.{name}", lang)}
            for name in runs.measures
        ],
        "score": state.tools.run_score,
        "columns": list(runs.groupings),
        "groups": list(state.tools.run_groups),
        "caption": say("runs.caption", lang, count=len(runs.labels), level=basis),
        "strips": cache.remembered("strips", key, lambda: _strips(runs, values, state)),
        "ticks": _ticks(values[np.isfinite(values)]),
        "run": run,
        "last": state.tools.run,
        "about": "" if run is None else _about(runs, run),
        "notices": _notices(state, runs),
    }


def _strips(runs: ShownStudy, values: Floats, state: State) -> list[Strip]:
    groupings = [(name, *runs.groupings[name]) for name in state.tools.run_groups]
    codes = np.zeros(len(values), dtype=np.int64)
    for _, own, code in groupings:
        codes = codes * len(own) + code
    strips = []
    for group in np.unique(codes).tolist():
        members = np.flatnonzero(codes == group)
        parts = [_part(name, own[code[members[0]]]) for name, own, code in groupings]
        label = " · ".join(parts) or say("runs.all", state.language)
        strips.append(_strip(label, members, values, state.language))
    return strips


def _part(column: str, value: str) -> str:
    """A number says nothing without the name of its column."""
    return value if value[:1].isalpha() and value not in ("True", "False") else f"{column} {value}"


def _strip(label: str, members: Ints, values: Floats, lang: str) -> Strip:
    is_defined = np.isfinite(values[members])
    defined = members[is_defined][np.argsort(values[members[is_defined]], kind="stable")]
    own, box, words = values[defined], [], []
    if len(own):
        low, middle, high = np.percentile(own, [25, 50, 75]).tolist()
        near = own[(own >= low - 1.5 * (high - low)) & (own <= high + 1.5 * (high - low))]
        box = [float(near[0]), low, middle, high, float(near[-1])]
        mean = f"{own.mean():.3g}" if abs(own.mean()) < 100 else f"{own.mean():,.0f}"
        words.append(say("runs.mean", lang, mean=mean, count=len(own)))
    if not is_defined.all():
        words.append(say("runs.undefined", lang, count=len(members) - len(own)))
    return {
        "label": label,
        "summary": " · ".join(words),
        "runs": defined.tolist(),
        "values": [float(f"{value:.5g}") for value in own.tolist()],
        "box": box,
        "undefined": members[~is_defined].tolist(),
    }


def _ticks(values: Floats) -> list[float]:
    """Round numbers that span the values, and zero."""
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    rough = (high - low) / 5 or 0.2
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * next(each for each in (1, 2, 5, 10) if each * power >= rough)
    if (values == values.round()).all():
        step = max(step, 1)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [float(f"{i * step:.6g}") for i in range(first, max(last, first + 1) + 1)]


def _about(runs: ShownStudy, run: int) -> str:
    keys = [_part(name, column[run][:40]) for name, column in runs.keys.items()]
    return " · ".join([f"#{runs.labels[run]}", *keys])


def _notices(state: State, runs: ShownStudy) -> list[Notice]:
    """That the picture is not scored as the dots were, and that some runs have no graphs."""
    lang, notices = state.language, list[Notice]()
    if state.compared.level != runs.level:
        level = Message(f"level.{runs.level}")
        text = say("runs.other_level", lang, level=level)
        notices.append({"text": text, "severity": "info", "fixes": [to_level(state, runs.level)]})
    if state.threshold_of(state.compared.estimate):
        back = fix(state, "fix.no_threshold", call("restore_estimates"))
        notices.append({"text": say("runs.threshold", lang), "severity": "info", "fixes": [back]})
    if failed := sum(isinstance(run, str) for run in runs.graphs):
        text = say("runs.failed", lang, count=failed)
        notices.append({"text": text, "severity": "warning", "fixes": []})
    return notices
