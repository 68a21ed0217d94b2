"""A study's scores by group, with a dot for each run."""

import math

import numpy as np

from ..._base.messages import Message, say
from ..._base.types import Floats, Ints
from ..._drawing import summary
from ..._graph.levels import LEVELS
from ..memory import Same
from ..results import Results
from ..runs import Runs
from ..state import State
from .notices import call, fix, to_level
from .types import Notice, RunsPlot, Strip


def runs_plot(state: State, results: Results) -> RunsPlot:
    runs, lang = state.runs, state.language
    assert runs is not None
    values = runs.measures.get(state.run_score, np.full(len(runs.labels), np.nan))
    key = Same(runs), state.run_score, state.run_groups, lang
    run = state.run if (state.reference, state.estimate) == state.run_names else None
    basis = summary.basis(LEVELS[runs.level], [], lang)
    return {
        "section": "runs",
        "scores": [
            {"value": name, "label": name if name in runs.keys else say(f"label.{name}", lang)}
            for name in runs.measures
        ],
        "score": state.run_score,
        "columns": list(runs.groupings),
        "groups": list(state.run_groups),
        "caption": say("runs.caption", lang, count=len(runs.labels), level=basis),
        "strips": results.remembered("strips", key, lambda: _strips(runs, values, state)),
        "ticks": _ticks(values[np.isfinite(values)]),
        "run": run,
        "last": state.run,
        "about": "" if run is None else _about(runs, run),
        "notices": _notices(state, runs),
    }


def _strips(runs: Runs, values: Floats, state: State) -> list[Strip]:
    groupings = [(name, *runs.groupings[name]) for name in state.run_groups]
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


def _about(runs: Runs, run: int) -> str:
    keys = [_part(name, column[run][:40]) for name, column in runs.keys.items()]
    return " · ".join([f"#{runs.labels[run]}", *keys])


def _notices(state: State, runs: Runs) -> list[Notice]:
    """That the picture is not scored as the dots were, and that some runs have no graphs."""
    lang, notices = state.language, list[Notice]()
    if state.level != runs.level:
        level = Message(f"level.{runs.level}")
        text = say("runs.other_level", lang, level=level)
        notices.append({"text": text, "severity": "info", "fixes": [to_level(state, runs.level)]})
    if state.threshold_of(state.estimate):
        back = fix(state, "fix.no_threshold", call("set_threshold", threshold=0))
        notices.append({"text": say("runs.threshold", lang), "severity": "info", "fixes": [back]})
    if failed := sum(isinstance(run, str) for run in runs.graphs):
        text = say("runs.failed", lang, count=failed)
        notices.append({"text": text, "severity": "warning", "fixes": []})
    return notices
