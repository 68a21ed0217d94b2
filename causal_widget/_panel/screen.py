"""The whole screen, from a state."""

from typing import Literal, TypedDict, get_args

from .._base.abbreviation import first_few
from .._drawing import dialog, view
from .._drawing.dialog import score_dialog
from .._drawing.scene import ViewScene, scene_of
from .._drawing.types import Chrome, Drawing, Filter, ScoreDialog
from .._drawing.view import View
from .._graph.levels import LEVELS
from .._inputs.limits import LIMITS
from .._scores.evidence import Side
from .._scores.registry import SCORES
from . import notices
from .cache import Cache
from .memo import Identity
from .result import shown_results
from .saved.files import PanelFiles
from .state import EditMode, State, Tool
from .tools import adjust, edit, effect, save
from .tools.adjust import AdjustTool, advice
from .tools.card import PairCard, pair_card
from .tools.columns import table_in
from .tools.differences import DifferencesTool, cell_in_words, differences_tool
from .tools.edit import EditTool
from .tools.graphs import GraphsTool, graphs_tool
from .tools.learn import progress_notices
from .tools.quiz import QuizTool, quiz_tool
from .tools.save import SaveTool
from .types import Notice

ToolData = DifferencesTool | AdjustTool | EditTool | GraphsTool | SaveTool | QuizTool | PairCard

_MOST_NAMES_OF_WORK = 6


class Status(TypedDict):
    """`picked` is where the graphs on screen stand in the pickers, or -1."""

    picked: tuple[int, int]
    followsBrowser: bool
    only: Filter | None
    focus: str | None
    selection: list[str]
    # Whether the picture is dimmed around an effect or a mistake, and whether a quiz is unsolved.
    spotlit: bool
    # What is in the spotlight, where no notice says so.
    lit: str
    concealed: bool
    # What the button for the extent leads to, if there is one.
    extent: Literal["whole", "part"] | None
    editing: EditMode | None
    editedSide: Side | None
    notices: list[Notice]
    # That another level would be fairer.
    advice: Notice | None
    tools: list[Tool]
    hasOnlyData: bool
    isLearning: bool
    unsaved: bool
    # The graphs by which a recovery copy is known, and the copies that have been restored.
    work: list[str]
    recovered: list[str]
    mostBytes: int


class Screen(TypedDict):
    """Each part travels as a trait of its own, and so only when it has changed."""

    chrome: Chrome
    drawing: Drawing | None
    sheet: ScoreDialog | None
    status: Status
    tool: ToolData | None


def render(state: State, cache: Cache, files: PanelFiles) -> Screen:
    """A failure becomes a visible error. A part that is unchanged is the very same object."""
    failures: list[str] = []
    answers: list[Notice] = []
    tool: ToolData | None = None
    view = drawing = sheet = None
    try:
        if view := cache.view(state):
            drawing = _drawing(state, cache, view)
            has_scores = not state.is_alone or any(each.section for each in view.pair.evidence)
            sheet = _sheet(cache, view) if has_scores and not state.is_concealed else None
            answers = [n for each in shown_results(state) for n in each.notices(state, view.pair)]
            answers += effect.in_sight(state, cache, view)
    except (Exception, KeyboardInterrupt) as error:
        # The last picture must not stay on screen under the new names.
        view = drawing = sheet = None
        failures.append(notices.describe(error))
    offered: list[Tool] = [tool for tool in get_args(Tool) if tool != "quiz"]
    if view is None:
        offered = ["adjust", "graphs", "save"] if state.entries else ["adjust", "graphs"]
    elif state.quiz:
        offered = ["quiz"] if state.is_concealed else ["quiz", "differences", "adjust", "save"]
    try:
        if view and state.has_card:
            tool = pair_card(state, cache)
        elif state.tools.tool in offered:
            tool = _tool(state, cache, view, files)
    except (Exception, KeyboardInterrupt) as error:
        failures.append(notices.describe(error))
    names, lang = list(state.graphs), state.language
    reference, estimate = (-1 if n is None else names.index(n) for n in state.compared.pair)
    work = [name for name in names if state.entries[name].is_work(name)] or names
    lasting = notices.on_screen(state, view.card if view else None, failures, files.problem)
    status: Status = {
        "picked": (reference, estimate),
        "followsBrowser": state.display.lang is None,
        "only": state.chosen.only,
        "focus": state.chosen.focus,
        "selection": list(state.chosen.selection),
        "spotlit": bool(view and view.options.spotlight),
        "lit": cell_in_words(state, view) if view else "",
        "concealed": state.is_concealed,
        "extent": _other_extent(state, view),
        "editing": state.tools.edit_mode if state.is_editing else None,
        "editedSide": state.edited_side,
        "notices": [
            *notices.news(state),
            *map(notices.pinned, progress_notices(state)),
            *notices.one_for_each_cause([*answers, *lasting]),
        ],
        "advice": _advice(state, cache, view),
        "tools": offered,
        "hasOnlyData": table_in(state) is not None and not state.graphs,
        "isLearning": state.session.running is not None,
        "unsaved": state.has_unsaved_work,
        "work": first_few(work, _MOST_NAMES_OF_WORK),
        "recovered": list(state.session.recovered),
        "mostBytes": LIMITS["bytes"],
    }
    truth = state.compared.truth
    chrome = cache.remembered("chrome", (lang, truth), lambda: dialog.chrome(lang, truth=truth))
    return {"chrome": chrome, "drawing": drawing, "sheet": sheet, "status": status, "tool": tool}


def _advice(state: State, cache: Cache, view: View | None) -> Notice | None:
    card = view.card if view else None
    chosen = tuple(cache.key(state, name) for name in state.shown)
    key = chosen, Identity(card), tuple(state.graphs), state.language, state.is_concealed
    usable = tuple(level for level in LEVELS if notices.to_level(state, level))
    return cache.remembered("advice", (key, usable), lambda: advice(state, card))


def _drawing(state: State, cache: Cache, view: View) -> Drawing:
    layout, names = state.shown_layout, tuple(state.graphs)
    return cache.remembered(
        "drawing",
        (Identity(view), Identity(layout), names),
        lambda: dialog.drawing(ViewScene(view, scene_of(view, layout)), dialog.labels(names)),
    )


def _sheet(cache: Cache, view: View) -> ScoreDialog:
    card, lang = view.card, view.options.lang
    key = Identity(card), lang, tuple(map(card.is_ready, SCORES.values()))
    return cache.remembered("sheet", key, lambda: score_dialog(card, lang, with_lines=True))


def _other_extent(state: State, shown: View | None) -> Literal["whole", "part"] | None:
    has_window = state.display.view != "matrix" and state.extent.crowded
    if shown is None or not has_window or state.is_concealed:
        return None
    if state.extent.wants_whole:
        return "part"
    return "whole" if shown.pair.size <= view.MOST_NODES_ON_REQUEST else None


def _tool(state: State, cache: Cache, view: View | None, files: PanelFiles) -> ToolData:
    if state.tools.tool == "adjust":
        return adjust.adjust_tool(state, cache, view)
    if state.tools.tool == "graphs":
        return graphs_tool(state, cache)
    if state.tools.tool == "save":
        return save.save_tool(state, files)
    assert view is not None
    if state.tools.tool == "quiz":
        return quiz_tool(state, view)
    if state.tools.tool == "edit":
        return edit.edit_tool(state, view)
    return differences_tool(state, cache, view)
