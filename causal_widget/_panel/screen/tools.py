"""The data behind the tools that are about the pair on screen. Only the open one is computed."""

from typing import get_args

from ..._base.messages import Message, listing, quote, say
from ..._base.notes import graph_called
from ..._drawing import summary
from ..._drawing.view import VIEWS, View
from ..._graph.cpdag import find_cycle
from ..._graph.levels import EXACT, PAG
from ..results import Results
from ..saved.files import PanelFiles
from ..state import Mark, State
from .fairness import offered_levels
from .notices import call, to_exact
from .thresholds import thresholds
from .types import AdjustTool, EditTool, Hiding, Notice, SaveTool

GRAPH_FORMATS = [".csv", ".txt", ".dot", ".graphml"]
# With more nodes than this, a menu lists only those that are drawn.
_MOST_IN_MENU = 2000


def nodes_to_choose_from(view: View) -> list[str]:
    pair = view.pair
    nodes = range(pair.size) if pair.size <= _MOST_IN_MENU else sorted(view.shown_nodes)
    hidden = pair.hidden
    return [pair.nodes[i] for i in nodes if i not in hidden]


def adjust(state: State, results: Results, view: View | None) -> AdjustTool:
    lang = state.language
    has_weights = state.is_weighted(state.reference) or state.is_weighted(state.estimate)
    has_slider = view is not None and state.is_weighted(state.estimate)
    notices = []
    if threshold := state.threshold_of(state.reference):
        text = Message(
            "scene.thinned", name=graph_called(state.reference), threshold=f"{threshold:g}"
        )
        notices.append(_undoable(text, lang, "restore_reference"))
    if state.threshold and not has_slider:
        text = Message("scene.threshold_elsewhere", threshold=f"{state.threshold:g}")
        notices.append(_undoable(text, lang, "set_threshold", threshold=0))
    return {
        "tool": "adjust",
        "views": [{"value": options, "label": say(f"view.{options}", lang)} for options in VIEWS],
        "view": state.view,
        "levels": [{"value": n, "label": say(f"level.{n}", lang)} for n in offered_levels(state)],
        "level": state.level,
        "truth": state.truth,
        "hiding": _hiding(state, view) if view and not state.quiz else None,
        "weights": state.weights if has_weights else None,
        "thresholds": thresholds(state, results) if has_slider else None,
        "notices": notices,
        "headline": summary.headline(view.card, lang) if view else [],
    }


def _hiding(state: State, view: View) -> Hiding | None:
    graphs = [state.graphs[str(name)] for name in (state.reference, state.estimate)]
    hidden = list(dict.fromkeys(name for graph in graphs for name in graph.latent))
    if not hidden and any(map(PAG.ruled_out_by, graphs)):
        return None
    is_kept = hidden and not view.pair.level.hides and PAG.name in offered_levels(state)
    return {
        "hidden": hidden[:_MOST_IN_MENU],
        "observed": nodes_to_choose_from(view),
        "hint": say("scene.hiding_hint", state.language) if is_kept else "",
    }


def _undoable(text: Message, lang: str, action: str, **arguments: float) -> Notice:
    return {
        "text": say(text.key, lang, **text.values),
        "severity": "info",
        "fixes": [{"label": say("fix.no_threshold", lang), "action": call(action, **arguments)}],
    }


def edit(state: State, view: View) -> EditTool:
    pair, lang, name = view.pair, state.language, str(state.estimate)
    history = state.entries[name].history
    cycle = history and find_cycle(pair.given.estimate.edges, pair.nodes)
    refusal: Notice = {
        "text": say("error.edit_level", lang, level=Message(f"level.{state.level}")),
        "severity": "warning",
        "fixes": [to_exact(state)],
    }
    return {
        "tool": "edit",
        "editing": history is not None,
        "refusal": None if pair.level is EXACT else refusal,
        "mode": state.edit_mode,
        "mark": state.mark,
        "marks": list(get_args(Mark)),
        "canUndo": bool(history and history.past),
        "canRedo": bool(history and history.future),
        "canReset": bool(history and history.original != state.graphs[name]),
        "cycle": say("scene.cycle", lang, cycle=cycle) if cycle else "",
        "headline": summary.headline(view.card, lang),
    }


def save(state: State, files: PanelFiles) -> SaveTool:
    where, lang = "", state.language
    if files.autosave and not files.problem:
        where = say("scene.autosaved", lang, file=quote(files.autosave.name))
    pair = list(filter(None, [state.reference, state.estimate]))
    every = ", ".join(map(quote, state.graphs))
    names = dict.fromkeys([*filter(None, [state.estimate, state.reference]), *state.graphs])
    return {
        "tool": "save",
        "autosave": where,
        "pairReport": say("scene.holds_only", lang, names=listing(pair)) if len(pair) == 2 else "",
        "fullReport": say("scene.holds_all", lang, names=every) if len(state.graphs) > 2 else "",
        "graphs": [{"value": name, "label": name} for name in names],
        "formats": GRAPH_FORMATS,
    }
