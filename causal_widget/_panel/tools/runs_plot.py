"""The plot of a study's runs: a strip of dots for each group, or lines over a column of numbers."""

from __future__ import annotations

import math
from typing import Literal, TypedDict

import numpy as np

from ..._base.messages import Message, say
from ..._base.types import Floats, Ints
from ..._drawing import summary
from ..._drawing.study_plot import COLOURS, Measure, is_geometric
from ..._graph.levels import LEVELS
from ..._stats.paired import mean_and_margin
from ..cache import Cache
from ..memo import Identity
from ..notices import call, fix, to_level, worded
from ..results.study import ShownStudy
from ..state import State
from ..types import Notice, Option


class Strip(TypedDict):
    """One group's runs, in the order of their values. `box` is the whiskers and the quartiles."""

    label: str
    summary: str
    runs: list[int]
    values: list[float]
    box: list[float]
    undefined: list[int]


class LinePoint(TypedDict):
    """`x` goes from 0 to 1, and `band` is the mean between the ends of its 95% interval."""

    strip: int
    x: float
    band: list[float]


class Series(TypedDict):
    label: str
    colour: str
    points: list[LinePoint]


class Lines(TypedDict):
    title: str
    places: list[tuple[float, str]]
    series: list[Series]


class RunsPlot(TypedDict):
    section: Literal["runs"]
    scores: list[Option]
    score: str
    columns: list[str]
    groups: list[str]
    caption: str
    strips: list[Strip]
    canBeLine: bool
    lines: Lines | None
    # Along the axis, from one end of it to the other.
    ticks: list[float]
    # The run whose graphs are on screen, and its keys.
    run: int | None
    # The run that was last opened, from which Previous and Next go on.
    last: int | None
    about: str
    # Why that run has no graphs, if it has none.
    failure: str
    notices: list[Notice]


def runs_plot(runs: ShownStudy, state: State, cache: Cache) -> RunsPlot:
    lang = state.language
    measure, groups = runs.measure(state.tools.run_score, lang), runs.plotted_groups(state)
    values, key = measure.values, (Identity(runs), state.tools.run_score, groups, lang)
    last = state.tools.run
    failure = None if last is None or not isinstance(why := runs.graphs[last], str) else why
    is_shown = state.compared.pair == state.tools.run_names
    run = last if is_shown or failure else None
    strips = cache.remembered("strips", key, lambda: _strips(runs, values, state))
    lines = _lines(runs, measure, strips, groups) if state.tools.run_line else None
    points = [point for each in lines["series"] for point in each["points"]] if lines else []
    bands = [end for point in points for end in point["band"]]
    caption = "runs.line_caption" if lines else "runs.caption"
    level = runs.level_of(state.tools.run_score) or LEVELS[runs.level]
    basis = summary.basis(level, [], lang)
    return {
        "section": "runs",
        "scores": [
            {"value": name, "label": runs.measure(name, lang).title} for name in runs.measures
        ],
        "score": state.tools.run_score,
        "columns": list(runs.groupings),
        "groups": list(groups),
        "caption": say(caption, lang, count=len(runs.labels), level=basis),
        "strips": strips,
        "canBeLine": bool(runs.numeric_columns),
        "lines": lines,
        "ticks": _ticks(np.append(values[np.isfinite(values)], bands)),
        "run": run,
        "last": last,
        "about": "" if run is None else _about(runs, run),
        "failure": _failure(runs, last, failure, lang) if failure and last is not None else "",
        "notices": _notices(state, runs),
    }


def _strips(runs: ShownStudy, values: Floats, state: State) -> list[Strip]:
    groupings = [(name, *runs.groupings[name]) for name in runs.plotted_groups(state)]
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


def _lines(
    runs: ShownStudy, measure: Measure, strips: list[Strip], groups: tuple[str, ...]
) -> Lines | None:
    """The first column that groups the runs is the axis, and the second gives the lines."""
    if not groups or groups[0] not in runs.numeric_columns:
        return None
    labels, codes = runs.groupings[groups[0]]
    numbers = np.array(labels, dtype=float)
    along = np.log(numbers) if is_geometric(numbers) else numbers
    places = ((along - along[0]) / (np.ptp(along) or 1)).round(4).tolist()
    hues, hue_codes = runs.groupings[groups[1]] if groups[1:] else ([""], 0 * codes)
    series: list[Series] = [
        {"label": hue and _part(groups[1], hue), "colour": COLOURS[i % len(COLOURS)], "points": []}
        for i, hue in enumerate(hues)
    ]
    for i, strip in enumerate(strips):
        run, band = [*strip["runs"], *strip["undefined"]][0], []
        if strip["runs"]:
            mean, margin = np.nan_to_num(mean_and_margin(measure.values[strip["runs"]])).tolist()
            band = np.clip([mean - margin, mean, mean + margin], *measure.bounds).tolist()
        series[hue_codes[run]]["points"].append({"strip": i, "x": places[codes[run]], "band": band})
    return {"title": groups[0], "places": list(zip(places, labels, strict=True)), "series": series}


def _failure(runs: ShownStudy, run: int, reason: str, lang: str) -> str:
    return worded(Message("runs.this_failed", label=runs.labels[run], what=reason), lang)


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
    # A score with a level of its own is the same in the picture at that level and at the study's.
    own = runs.level_of(state.tools.run_score)
    if own and state.compared.level not in (own.name, runs.level):
        level = Message(f"level.{own.name}")
        text = say("runs.other_level", lang, level=level)
        notices.append({"text": text, "severity": "info", "fixes": to_level(state, own.name)})
    if state.threshold_of(state.compared.estimate):
        back = fix(state, "fix.no_threshold", call("restore_estimates"))
        notices.append({"text": say("runs.threshold", lang), "severity": "info", "fixes": [back]})
    if failed := sum(isinstance(run, str) for run in runs.graphs):
        text = say("runs.failed", lang, count=failed)
        notices.append({"text": text, "severity": "warning", "fixes": []})
    return notices
