"""The Save tool: figures, reports, tables, single graphs and the panel itself."""

import re
import warnings
from dataclasses import replace
from typing import Literal, TypedDict

from ..._base.abbreviation import shortened
from ..._base.errors import GraphError, GraphWarning, check_option, graph_error
from ..._base.messages import Message, at, listing, quote, say, translate
from ..._base.notes import graph_called
from ..._drawing import export
from ..._drawing.graph_files import WRITERS
from ..._drawing.view import View
from ..._graph.writers import losses
from ..._inputs.knowledge import tetrad_text
from ..action import Context, Download, quiet_action
from ..cache import card_against_reference
from ..results.knowledge import knowledge_of
from ..saved import encoder
from ..saved.files import PanelFiles
from ..saved.format import EXTENSION
from ..state import Alert, State
from ..types import Option
from .table_files import TABLE_FILES, offered_tables

EXTENSIONS = (*export.EXTENSIONS, EXTENSION)
_NAME_COLUMNS = 50

GRAPH_FORMATS = [".csv", ".txt", ".dot", ".graphml", ".dagitty", ".gml", ".tex"]


class SaveTool(TypedDict):
    """`autosave` says where the panel is being saved, if it is."""

    tool: Literal["save"]
    autosave: str
    # What a report of the pair holds, and one of all the graphs if there are more.
    pairReport: str
    fullReport: str
    graphs: list[Option]
    formats: list[str]
    knowledge: str
    tables: list[Option]


def view_on_screen(state: State, context: Context) -> View:
    view = context.cache.shown(state)
    highlight = state.display.highlight and not state.is_concealed
    return _cautioned(state, replace(view, options=replace(view.options, highlight=highlight)))


def _cautioned(state: State, view: View) -> View:
    cautions = [view.pair.reversals.note] if view.pair.reversals else []
    for name, entry in state.entries.items():
        if entry.error:
            key = "warning.not_reread" if entry.reading else "warning.unread"
            cautions.append(Message(key, name=graph_called(name)))
    return replace(view, options=replace(view.options, cautions=tuple(cautions)))


def file_content(state: State, context: Context, suffix: str, *, every: bool) -> str | bytes:
    """`every` gives a report a page for each estimate, and not only for the one on screen."""
    if suffix == EXTENSION:
        return encoder.encoded(state)
    current = view_on_screen(state, context)
    if suffix == ".json" and state.is_alone:
        raise graph_error("error.nothing_to_save")
    if suffix == ".html":  # a report is explored freely
        view = replace(current.options, spotlight=None, marked=frozenset(), concealed=False)
        current = replace(current, options=view)
    offered, remarks = (
        _report_pages(state, current)
        if every and suffix == ".html" and not state.is_alone
        else ([], [])
    )
    return export.content(suffix, current, state.shown_layout, offered, remarks)


def _report_pages(state: State, current: View) -> tuple[list[View], list[str]]:
    """A picture for each estimate, and a remark on each that has none."""
    view = replace(current.options, window=None, whole=None, marked=frozenset())
    pictures: list[View] = []
    remarks: list[str] = []
    for name in state.graphs:
        try:
            if name == state.compared.estimate:
                pictures.append(current)
            elif name != state.compared.reference:
                pictures.append(_cautioned(state, View(card_against_reference(state, name), view)))
        except GraphError as error:
            why = at(Message("alert.left_out", name=graph_called(name)), error.args[0])
            remarks.append(Message("warning.verbatim", text=why))
    return pictures, remarks


def _file_name(state: State, *names: str | None) -> str:
    short = shortened(state.entries, _NAME_COLUMNS)
    return re.sub(r"[^\w.=-]+", "_", "_vs_".join(short[name] for name in names if name)) or "panel"


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode("utf-8", "replace") if isinstance(text, str) else text


def _warned(caught: list[warnings.WarningMessage]) -> list[str]:
    return [each.message.args[0] for each in caught if isinstance(each.message, GraphWarning)]


def _telling(state: State, said: list[str]) -> State:
    for text in said:
        if all(alert.text != text for alert in state.session.alerts):
            state = state.with_alert(Alert(text))
    return state


@quiet_action
def download(state: State, context: Context, suffix: str, every: bool = False) -> Download:
    check_option("format", suffix, EXTENSIONS)
    if state.is_concealed and suffix != EXTENSION:
        raise graph_error("error.quiz")
    name = _file_name(state, *state.compared.pair) + suffix
    with warnings.catch_warnings(record=True, action="always") as caught:  # no cell would show them
        data = _as_bytes(file_content(state, context, suffix, every=every))
    state = _telling(state, _warned(caught))
    return Download(state.as_saved() if suffix == EXTENSION else state, name, data)


@quiet_action
def download_graph(state: State, context: Context, name: str, suffix: str) -> Download:
    check_option("format", suffix, WRITERS)
    check_option("graph", name, state.graphs)
    graph = state.as_given_out(name)
    text = WRITERS[suffix](graph)
    state = _telling(state, losses(suffix, graph))
    return Download(state, _file_name(state, name) + suffix, _as_bytes(text))


@quiet_action
def download_table(state: State, context: Context, name: str) -> Download:
    check_option("table", name, offered_tables(state))
    suffix, write = TABLE_FILES[name]
    with warnings.catch_warnings(record=True, action="always") as caught:
        data = _as_bytes(write(state, context.cache))
    return Download(_telling(state, _warned(caught)), name + suffix, data)


@quiet_action
def download_knowledge(state: State, context: Context) -> Download:
    return Download(state, "prior_knowledge.txt", _as_bytes(tetrad_text(knowledge_of(state))))


def about_knowledge(state: State) -> str:
    """What its file would hold, or why there can be none. Nothing if there are no rules."""
    try:
        rules = knowledge_of(state)
    except GraphError as error:
        return translate(error.args[0], state.language)
    counts = {"required": len(rules.required), "forbidden": len(rules.forbidden)}
    return say("knowledge.from_edits", state.language, **counts) if rules else ""


def save_tool(state: State, files: PanelFiles) -> SaveTool:
    where, lang = "", state.language
    if files.autosave and not files.problem:
        where = say("scene.autosaved", lang, file=quote(files.autosave.name))
    pair = [name for name, _ in state.sides]
    every = ", ".join(map(quote, state.graphs))
    names = dict.fromkeys([*reversed(pair), *state.graphs])
    return {
        "tool": "save",
        "autosave": where,
        "pairReport": say("scene.holds_only", lang, names=listing(pair)) if len(pair) == 2 else "",
        "fullReport": say("scene.holds_all", lang, names=every) if len(state.graphs) > 2 else "",
        "graphs": [{"value": name, "label": name} for name in names],
        "formats": GRAPH_FORMATS,
        "tables": [{"value": n, "label": say(f"save_as.{n}", lang)} for n in offered_tables(state)],
        "knowledge": about_knowledge(state),
    }
