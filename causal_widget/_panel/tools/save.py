"""The Save tool: the document, figures, tables, single graphs and the panel itself."""

import re
import warnings
from dataclasses import replace
from typing import Literal, TypedDict

from ..._base.abbreviation import shortened
from ..._base.errors import GraphError, GraphWarning, check_option, graph_error
from ..._base.messages import Message, listing, quote, say, translate
from ..._drawing import export
from ..._drawing.adjustment import verdict_captions
from ..._drawing.document.dossier import Dossier
from ..._drawing.graph_files import WRITERS
from ..._drawing.view import View
from ..._graph.writers import losses
from ..._inputs.knowledge import tetrad_text
from ..._scores.adjustment import Adjustment
from .. import spotlight
from ..action import Context, Download, quiet_action
from ..cache import Cache
from ..results.knowledge import knowledge_of
from ..saved import encoder
from ..saved.files import PanelFiles
from ..saved.format import EXTENSION
from ..state import Alert, State
from ..types import Option
from .differences import cell_in_words
from .dossier import behind_answer, cautioned, dossier_of
from .question import answer
from .table_files import TABLE_FILES, offered_tables

EXTENSIONS = (*export.EXTENSIONS, EXTENSION)
_NAME_COLUMNS = 50

GRAPH_FORMATS = [".csv", ".txt", ".dot", ".graphml", ".dagitty", ".gml", ".tex"]


class SaveTool(TypedDict):
    """`autosave` says where the panel is being saved, if it is."""

    tool: Literal["save"]
    autosave: str
    # Which graphs the files of the pair hold, and which the document does if there are more.
    pairReport: str
    fullReport: str
    graphs: list[Option]
    formats: list[str]
    knowledge: str
    tables: list[Option]


def view_on_screen(state: State, context: Context) -> View:
    view = context.cache.shown(state)
    highlight = state.display.highlight and not state.is_concealed
    options = replace(view.options, highlight=highlight, is_about_fit=False)
    if (lit := options.spotlight) and not state.is_concealed:
        captions = (*lit.captions, *_about_spotlight(state, context.cache, view))
        options = replace(options, spotlight=replace(lit, captions=captions))
    return cautioned(state, replace(view, options=options))


def _about_spotlight(state: State, cache: Cache, view: View) -> list[str]:
    """Say what the open tool says of the bright part, since a figure comes without that tool."""
    if state.chosen.cell:
        return [Message("ui.lit", what=cell_in_words(state, view)), Message("figures.faded")]
    found = spotlight.adjusted(state, cache, view.card) if state.chosen.tracing else None
    if isinstance(found, Adjustment):
        chosen, behind = spotlight.shown_set(state, found), behind_answer(state)
        caveat = Message("document.lit_set") if behind and chosen is not None else ""
        verdict = verdict_captions(view.pair, found, chosen)
        return [*filter(None, [answer(state), behind, caveat]), *verdict]
    wrong = spotlight.shown_effect(state, view.card)
    return [wrong.reason(view.pair), Message("figures.faded")] if wrong else []


def file_content(
    state: State, context: Context, suffix: str, *, every: bool, title: str | None = None
) -> str | bytes:
    """`every` gives a document all the graphs, and not only those on screen."""
    if suffix == EXTENSION:
        return encoder.encoded(state)
    current, dossier = view_on_screen(state, context), Dossier()
    if suffix == ".html":  # a document is explored freely
        view = replace(current.options, spotlight=None, marked=frozenset(), concealed=False)
        current = replace(current, options=view)
    if suffix in (".html", ".csv", ".json"):
        dossier = dossier_of(state, context.cache, current, every=every and suffix == ".html")
    return export.content(suffix, current, state.shown_layout, replace(dossier, title=title))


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
def download(
    state: State, context: Context, suffix: str, every: bool = False, title: str = ""
) -> Download:
    check_option("format", suffix, EXTENSIONS)
    if state.is_concealed and suffix != EXTENSION:
        raise graph_error("error.quiz")
    name = _file_name(state, *state.compared.pair) + suffix
    with warnings.catch_warnings(record=True, action="always") as caught:  # no cell would show them
        data = _as_bytes(file_content(state, context, suffix, every=every, title=title.strip()))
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
    every = listing(list(state.graphs), len(state.graphs))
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
