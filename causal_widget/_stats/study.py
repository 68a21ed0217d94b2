"""A study's runs: read, scored, and then grouped and matched by their columns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .._base.errors import GraphError, check_option, graph_error
from .._base.lazy import pd
from .._base.messages import Message, is_warning, listing, quote
from .._base.notes import Tally
from .._base.progress import progress
from .._base.provenance import method_notes, software
from .._base.types import Floats, Ints, Wrapper
from .._graph.hidden_nodes import check_hidden
from .._graph.levels import LEVELS, Level
from .._graph.model import MarkedGraph
from .._inputs.sources import ReadingOptions
from .._scores.pair import AlignedPair, NamedGraph, Sides
from .._scores.registry import SCORES, Score, chosen_scores
from .._scores.tables import LEADERBOARD_SCORES, class_scores, score_pairs

ERROR = "error"
# Each run may have been learned with a seed of its own.
_MOST_METHODS = 20
_SIGNS = {"lower": 1, "higher": -1, "neither": 0}

# A run's two graphs as they were read, or why it has no scores.
Run: TypeAlias = tuple[MarkedGraph, MarkedGraph] | str


@dataclass(frozen=True)
class StudyResult:
    table: pd.DataFrame
    keys: tuple[Hashable, ...]
    runs: tuple[Run, ...]
    notes: tuple[str, ...]
    level: str
    # The versions that scored the runs. It is blank for a study that was stored without them.
    software: str = ""

    @property
    def score_names(self) -> tuple[str, ...]:
        return tuple(self.table.columns[len(self.keys) : -1])

    def pair(self, position: int) -> AlignedPair:
        if isinstance(run := self.runs[position], str):
            raise GraphError(run)
        level = LEVELS[self.level].or_exact(run)
        return AlignedPair.of(
            named(run[0], "reference", level), named(run[1], "estimate", level), level
        )


def score_runs(
    runs: Any, asked: Sequence[Score] | None, level: Level, options: ReadingOptions
) -> StudyResult:
    """`asked` is None for the default scores."""
    scores = chosen_scores(LEADERBOARD_SCORES) if asked is None else list(asked)
    reserved = {*(score.name for score in scores), ERROR}
    keys, rows = None, list[dict[Hashable, Any]]()
    if isinstance(runs, pd.DataFrame):
        keys = _keys_of(runs, reserved)
        sources: Iterable[tuple[Any, Any]] = zip(runs["reference"], runs["estimate"], strict=True)
    elif isinstance(runs, str | bytes | Mapping) or not isinstance(runs, Iterable):
        raise graph_error("studies.runs_type", kind=type(runs).__name__)
    else:
        sources = _taken_apart(runs, reserved, rows)

    # A generator may hand over one array or model again and again, changing it in between.
    is_settled = isinstance(runs, pd.DataFrame | list | tuple)
    reader = _Reader(options, level, is_settled)
    read: list[Run] = []
    readable: dict[int, tuple[_Read, _Read]] = {}
    for reference, estimate in progress(sources, "runs", len(runs) if is_settled else None):
        try:
            a, b = reader.read(reference, "reference"), reader.read(estimate, "estimate")
        except GraphError as error:
            read.append(error.args[0])
        else:
            readable[len(read)] = a, b
            read.append((a.graph, b.graph))
    if not read:
        raise graph_error("studies.no_runs")
    if options.latent:
        graphs = (side.graph for sides in readable.values() for side in sides)
        check_hidden(options.latent, {(g.names, g.latent): g for g in graphs}.values())

    keys = pd.DataFrame(rows, index=pd.RangeIndex(len(rows))) if keys is None else keys
    if asked is None:
        fair = class_scores(((a.graph, b.graph) for a, b in readable.values()), level)
        scores += [score for score in fair if score.name not in keys.columns]
    names = [score.name for score in scores]
    values: dict[int, list[float]] = {}
    tally, methods = Tally(), Counter[Message]()
    pairs = ((a.named, b.named) for a, b in readable.values())
    results = score_pairs(pairs, scores, level, "study", len(readable))
    for (position, (a, b)), scored in zip(readable.items(), results, strict=True):
        if isinstance(scored.result, GraphError):
            read[position] = scored.result.args[0]
            continue
        values[position] = scored.values
        pair = scored.result.pair
        # What a Graph's own notes warn of was said when the user read it.
        told = {note for graph in pair.given for note in graph.notes if is_warning(note)}
        notes = [n for n in pair.notes if not (told and _inner(n) in told)]
        notes += (*a.warnings, *b.warnings, *scored.result.caveats(s.name for s in asked or ()))
        made = [n for n in notes if isinstance(n, Message) and method_notes([_inner(n)])]
        methods.update(list(dict.fromkeys(made)))
        tally.add((note for note in notes if note not in made), keys.index[position])

    missing = [math.nan] * len(names)
    found = pd.DataFrame([values.get(i, missing) for i in range(len(read))], keys.index, names)
    reasons = [str(run) if isinstance(run, str) else None for run in read]
    found[ERROR] = pd.Series(reasons, keys.index, dtype=object)
    all_notes = [*_failures(read, keys.index), *tally.counted("studies.counted", len(read))]
    all_notes += _counted_methods(methods, len(read))
    table = pd.concat([keys, found], axis=1)
    return StudyResult(
        table, tuple(keys.columns), tuple(read), tuple(all_notes), level.name, software()
    )


def named(graph: MarkedGraph, role: str, level: Level, *, reused: bool = False) -> NamedGraph:
    return NamedGraph.of(graph, level, *_title_and_place(role), reused=reused)


@cache
def _title_and_place(role: str) -> tuple[str, str]:
    return Message(f"ui.{role}"), Message(f"place.{role}")


@dataclass(frozen=True)
class _Read:
    # A reused source is kept alive, so that no other object can take its id.
    source: Any
    graph: MarkedGraph
    named: NamedGraph
    warnings: list[str]


class _Reader:
    """It reads once a reference that many runs share."""

    def __init__(self, options: ReadingOptions, level: Level, is_settled: bool) -> None:
        self._options, self._level, self._is_settled = options, level, is_settled
        self._references: dict[int, _Read] = {}

    def read(self, source: Any, role: str) -> _Read:
        is_reference = role == "reference"
        if is_reference and id(source) in self._references:
            return self._references[id(source)]
        _, location = _title_and_place(role)
        if source is None or (isinstance(source, float) and math.isnan(source)):
            raise graph_error("studies.no_graph", location)
        _, reading, warnings = self._options.read(source, role, location, is_reference=is_reference)
        reused = is_reference and (self._is_settled or isinstance(source, Wrapper))
        graph = reading.graph
        ready = named(graph, role, self._level, reused=reused)
        read = _Read(source if reused else None, graph, ready, warnings)
        if reused:
            self._references[id(source)] = read
        return read


def _inner(note: str) -> str:
    return note.values.get("what", note) if isinstance(note, Message) else note


def _counted_methods(methods: Counter[Message], total: int) -> Iterator[str]:
    """Say how the graphs were made. Two such notes are one only if their whole text is the same."""
    for note, count in methods.most_common(_MOST_METHODS):
        yield Message("in_runs.method", count=count, total=total, **note.values)
    if len(methods) > _MOST_METHODS:
        yield Message("in_other_runs.method", count=len(methods) - _MOST_METHODS)


def _failures(runs: Sequence[Run], labels: pd.Index) -> list[str]:
    failed = [i for i, run in enumerate(runs) if isinstance(run, str)]
    if not failed:
        return []
    first = {"first": str(labels[failed[0]]), "reason": runs[failed[0]]}
    return [Message("studies.failed", count=len(failed), total=len(runs), **first)]


def _keys_of(frame: pd.DataFrame, reserved: set[str]) -> pd.DataFrame:
    """The user's columns. Named levels of the index are among them, and repeated labels go."""
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()]
        raise graph_error("studies.repeated_columns", names=listing(list(twice)))
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    flat = frame.reset_index(levels) if levels else frame
    _check_keys(list(flat.columns), reserved, None)
    keys = flat.drop(columns=list(Sides._fields))
    if frame.index.nlevels == 1 and frame.index.is_unique:
        return keys.set_axis(frame.index.rename(None))
    return keys.reset_index(drop=True)


def _taken_apart(
    runs: Iterable[Any], reserved: set[str], rows: list[dict[Hashable, Any]]
) -> Iterator[tuple[Any, Any]]:
    """Each run's two sources. Its other keys are added to `rows`."""
    for i, run in enumerate(runs):
        if not isinstance(run, Mapping):
            raise graph_error("studies.run_type", _run(i), kind=type(run).__name__)
        _check_keys(list(run), reserved, i)
        rows.append({key: value for key, value in run.items() if key not in Sides._fields})
        yield run["reference"], run["estimate"]


def _check_keys(keys: list[Any], reserved: set[str], run: int | None) -> None:
    for role in Sides._fields:
        if role not in keys:
            raise graph_error(
                "studies.lacks", _run(run), name=quote(role), keys=listing(keys) or "—"
            )
    if taken := [key for key in keys if key in reserved]:
        raise graph_error("studies.reserved", _run(run), names=listing(taken))


def _run(number: int | None) -> Message | None:
    return None if number is None else Message("studies.run", number=number)


class Grouping(NamedTuple):
    """The distinct values of some columns, sorted as pandas does, and which each run has."""

    values: list[Any]
    codes: Ints


def chosen_columns(table: pd.DataFrame, option: str, value: Any) -> list[Hashable]:
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    names = [value] if is_one else list(value)
    for name in names or [value]:
        if not names or not isinstance(name, Hashable) or name not in table.columns:
            if isinstance(name, str) and name in SCORES:
                raise graph_error("studies.not_scored", name=quote(name))
            columns = listing(list(table.columns), 30)
            raise graph_error("studies.no_column", option=option, name=quote(name), columns=columns)
    return list(dict.fromkeys(names))


def numbers(table: pd.DataFrame, option: str, name: Any) -> Floats:
    """A score, or another column of numbers, with NaN where it is undefined."""
    (name,) = chosen_columns(table, option, [name])
    column = table[name]
    if column.dtype.kind not in "biuf":
        raise graph_error("studies.not_numbers", option=option, name=quote(name))
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def signs(study: StudyResult, names: Sequence[Any], better: Any) -> dict[Any, int]:
    """Give each column 1 if lower is better, -1 if higher is, and 0 if neither is known to be.

    `better` is what the user said: one way for all their own columns, or a way for each by name.
    """
    known: dict[Any, str] = {name: SCORES[name].better for name in study.score_names}
    if better is None:
        better = {}
    elif not isinstance(better, Mapping):
        own = [name for name in names if name not in known]
        better = dict.fromkeys(own or names, better)
    for name, way in better.items():
        chosen_columns(study.table, "better", [name])
        check_option("better", way, ("higher", "lower"))
        if known.setdefault(name, way) != way:
            raise graph_error("studies.way_is_fixed", name=quote(name))
    return {name: _SIGNS[known.get(name, "neither")] for name in names}


def grouping(table: pd.DataFrame, columns: Sequence[Hashable]) -> Grouping:
    """A missing value makes a group too, so that no run is lost."""
    for name in columns:
        try:
            table[name].unique()
        except TypeError:
            raise graph_error("studies.not_labels", name=quote(name)) from None
    codes = table.groupby(list(columns), dropna=False, observed=True).ngroup().to_numpy()
    _, first, codes = np.unique(codes, return_index=True, return_inverse=True)
    each = [table[name].iloc[first].tolist() for name in columns]
    return Grouping(each[0] if len(each) == 1 else list(zip(*each, strict=True)), codes)


def matched(
    table: pd.DataFrame, by: Sequence[Hashable], pair: Sequence[Hashable]
) -> tuple[list[Any], Ints]:
    """The values of `by`, and for each a row of its runs' positions, in one order of `pair`."""
    if both := [name for name in by if name in pair]:
        raise graph_error("studies.by_and_pair", names=listing(both))
    for name in pair:
        if (blank := table[name].isna().to_numpy()).any():
            label = table.index[int(blank.argmax())]
            raise graph_error("studies.blank_pair", Message("studies.run", number=label), name=name)
    groups, cases = grouping(table, by), grouping(table, pair)
    if len(groups.values) < 2:
        raise graph_error("studies.one_group", name=listing(by), value=quote(groups.values[0]))
    order = np.lexsort((cases.codes, groups.codes))
    width = len(cases.values)
    cells, counts = np.unique(groups.codes * width + cases.codes, return_counts=True)

    def described(cell: int) -> dict[str, str]:
        group, case = divmod(cell, width)
        return {
            "group": _equals(by, groups.values[group]),
            "case": _equals(pair, cases.values[case]),
        }

    if (counts > 1).any():
        i = int((counts > 1).argmax())
        raise graph_error("studies.matched_twice", count=int(counts[i]), **described(int(cells[i])))
    if len(cells) < len(groups.values) * width:
        gap = int((np.append(cells, -1) != np.arange(len(cells) + 1)).argmax())
        raise graph_error("studies.unmatched", **described(gap))
    return groups.values, order.reshape(-1, width)


def _equals(columns: Sequence[Hashable], value: Any) -> str:
    values = [value] if len(columns) == 1 else value
    shown = (quote(v) if isinstance(v, str) else v for v in values)
    return ", ".join(f"{name}={v}" for name, v in zip(columns, shown, strict=True))
