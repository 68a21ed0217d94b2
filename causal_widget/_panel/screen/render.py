"""The whole screen, from a state."""

from typing import Literal

from ..._drawing import dialog, view
from ..._drawing.dialog import score_dialog
from ..._drawing.scene import ViewScene, scene_of
from ..._drawing.types import Drawing, ScoreDialog
from ..._drawing.view import View
from ..._inputs.limits import LIMITS
from ..._scores.registry import SCORES
from ..memory import Same
from ..results import Results
from ..saved.files import PanelFiles
from ..state import State, Tool
from . import notices, tools, verdicts
from .differences_tool import cell_in_words, differences_tool
from .fairness import advice
from .graphs_tool import graphs_tool
from .quiz_tool import quiz_tool
from .types import Notice, Screen, Status, ToolData

_MOST_NAMES_OF_WORK = 6


def render(state: State, results: Results, files: PanelFiles) -> Screen:
    """A failure becomes a visible error. A part that is unchanged is the very same object."""
    failures: list[str] = []
    answers: list[Notice] = []
    view = drawing = sheet = tool = None
    try:
        if view := results.picture(state):
            drawing = _drawing(state, results, view)
            sheet = None if state.is_concealed else _sheet(results, view)
            answers = verdicts.in_sight(state, results, view)
    except (Exception, KeyboardInterrupt) as error:
        # The last picture must not stay on screen under the new names.
        view = drawing = sheet = None
        failures.append(notices.describe(error))
    offered: list[Tool] = ["differences", "adjust", "edit", "graphs", "save"]
    if view is None:
        offered = ["adjust", "graphs", "save"] if state.entries else ["adjust", "graphs"]
    elif state.quiz:
        offered = ["quiz"] if state.is_concealed else ["quiz", "differences", "adjust", "save"]
    try:
        if state.tool in offered:
            tool = _tool(state, results, view, files)
    except (Exception, KeyboardInterrupt) as error:
        failures.append(notices.describe(error))
    names, lang = list(state.graphs), state.language
    reference, estimate = (
        -1 if n is None else names.index(n) for n in (state.reference, state.estimate)
    )
    work = [name for name in names if state.entries[name].is_work(name)] or names
    status: Status = {
        "picked": (reference, estimate),
        "followsBrowser": state.lang is None,
        "only": state.only,
        "focus": state.focus,
        "selection": list(state.selection),
        "spotlit": bool(view and view.options.spotlight),
        "lit": cell_in_words(state, view) if view else "",
        "concealed": state.is_concealed,
        "extent": _other_extent(state, view),
        "editing": state.edit_mode if state.is_editing else None,
        "notices": [
            *notices.news(state),
            *answers,
            *notices.on_screen(state, view.card if view else None, failures, files.problem),
        ],
        "advice": _advice(state, results, view),
        "tools": offered,
        "unsaved": state.has_unsaved_work,
        "work": work[:_MOST_NAMES_OF_WORK] + ["…"] * (len(work) > _MOST_NAMES_OF_WORK),
        "recovered": list(state.recovered),
        "mostBytes": LIMITS["bytes"],
    }
    chrome = results.remembered(
        "chrome", (lang, state.truth), lambda: dialog.chrome(lang, truth=state.truth)
    )
    return {
        "chrome": chrome,
        "drawing": drawing,
        "sheet": sheet,
        "status": status,
        "tool": tool,
    }


def _advice(state: State, results: Results, view: View | None) -> Notice | None:
    card = view.card if view else None
    chosen = tuple(results.key(state, name) for name in (state.reference, state.estimate) if name)
    key = chosen, Same(card), tuple(state.graphs), state.language, state.is_concealed
    return results.remembered("advice", key, lambda: advice(state, card))


def _drawing(state: State, results: Results, view: View) -> Drawing:
    layout, names = state.shown_layout, tuple(state.graphs)
    return results.remembered(
        "drawing",
        (Same(view), Same(layout), names),
        lambda: dialog.drawing(ViewScene(view, scene_of(view, layout)), dialog.labels(names)),
    )


def _sheet(results: Results, view: View) -> ScoreDialog:
    card, lang = view.card, view.options.lang
    key = Same(card), lang, tuple(map(card.is_ready, SCORES.values()))
    return results.remembered("sheet", key, lambda: score_dialog(card, lang))


def _other_extent(state: State, picture: View | None) -> Literal["whole", "part"] | None:
    if picture is None or state.view == "matrix" or not state.crowded or state.is_concealed:
        return None
    if state.wants_whole:
        return "part"
    return "whole" if picture.pair.size <= view.MOST_NODES_ON_REQUEST else None


def _tool(state: State, results: Results, view: View | None, files: PanelFiles) -> ToolData:
    if state.tool == "adjust":
        return tools.adjust(state, results, view)
    if state.tool == "graphs":
        return graphs_tool(state, results)
    if state.tool == "save":
        return tools.save(state, files)
    assert view is not None
    if state.tool == "quiz":
        return quiz_tool(state, view)
    if state.tool == "edit":
        return tools.edit(state, view)
    return differences_tool(state, results, view)
