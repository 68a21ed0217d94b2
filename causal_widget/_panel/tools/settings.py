"""The settings with which one graph in the list is read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypedDict, get_args

from ..._base.errors import GraphError, check_option, graph_error
from ..._base.messages import Message, at, is_warning, say
from ..._base.notes import graph_called
from ..._graph.marks import CONVENTIONS
from ..._graph.model import MarkedGraph
from ..._graph.unnamed_nodes import is_unnamed
from ..._inputs.conventions import MUTUALS
from ..._inputs.formats import npy, xlsx
from ..._inputs.formats.xlsx import sheet_names
from ..._inputs.raw import RawMatrix, RawStack, Weight
from ..._inputs.text import ENCODINGS
from .. import entries
from ..action import Context, action
from ..cache import card_against_reference
from ..doubtful_lists import held_back, is_doubtful
from ..entries import Entry, Shape, cause_of, nodes_of
from ..notices import Private, setting_label, worded
from ..state import Alert, State
from ..types import Option
from .save import GRAPH_FORMATS

_MOST_NAMES = 2000


class Setting(TypedDict):
    """`chosen` is None while the reader decides, and `options` then starts with what it did."""

    chosen: str | None
    options: list[Option]


class GraphDetails(TypedDict):
    convention: Setting | None
    mutual: Setting | None
    shape: Setting | None
    encoding: Setting | None
    sheet: Setting | None
    # Where weights can be chosen: the column's name, "" to go by the headers, or false for none.
    weight: str | bool | None
    # Whether those three need the file to be added again, since a saved panel does not hold it.
    lacksFile: bool
    # None where the nodes are not known, and empty where they have no names.
    names: list[str] | None
    nodeCount: int
    lenders: list[str]
    formats: list[str]
    notes: list[str]


def entry_called(state: State, name: str) -> Entry:
    check_option("graph", name, state.entries)
    return state.entries[name]


def _reread(state: State, name: str, **changes: Any) -> State:
    old, was_read = entry_called(state, name), name in state.graphs
    settings = replace(old.settings, **changes)
    entry = entries.reread(old, name, settings)
    is_new_list = entry.reading and not (was_read or settings.shape)
    if is_new_list and is_doubtful(entry.raw, state.graphs.values()):
        entry = held_back(entry)
    state = put(state, {name: entry})
    return state if was_read or name in state.shown else shown_if_it_fits(state, name)


@action
def set_convention(state: State, context: Context, name: str, convention: str | None) -> State:
    entry = entries.with_direction(entry_called(state, name), assumed=False)
    return _reread(state.with_entries({name: entry}), name, convention=convention)


@action
def set_mutual(state: State, context: Context, name: str, mutual: str | None) -> State:
    return _reread(state, name, mutual=mutual)


@action
def set_shape(state: State, context: Context, name: str, shape: Shape) -> State:
    return _reread(state, name, shape=shape)


@action
def set_encoding(state: State, context: Context, name: str, encoding: str | None) -> State:
    return _reread(state, name, encoding=encoding)


@action
def set_sheet(state: State, context: Context, name: str, sheet: str | None) -> State:
    return _reread(state, name, sheet=sheet)


@action
def set_weight(state: State, context: Context, name: str, weight: str | bool | None) -> State:
    """A column's name, false for no weights, or null to go by the headers."""
    chosen: Weight = False if isinstance(weight, bool) else (weight or "").strip() or None
    return _reread(state, name, weight=chosen)


@action
def name_nodes(state: State, context: Context, name: str, text: str) -> State:
    """Names on a line each, or on one line with commas or tabs. None brings the file's own back."""
    parts = text.strip().splitlines()
    if len(parts) == 1:
        parts = re.split("[,\t、，]", parts[0])
    names = tuple(part.strip() for part in parts if part.strip())
    return _reread(state, name, names=names or None)


@action
def borrow_names(state: State, context: Context, name: str, lender: str) -> State:
    nodes = entries.nodes_of(entry_called(state, lender))
    if nodes is None:
        raise graph_error("error.no_graphs")
    state = _reread(state, name, names=nodes.names)
    if nodes.complete or state.entries[name].error:
        return state
    text = Message("alert.borrowed_order", name=graph_called(name), lender=graph_called(lender))
    return state.with_alert(Alert(text, graph=name))


def details(state: State, name: str) -> GraphDetails:
    entry, lang = state.entries[name], state.language
    reading, settings, nodes = entry.reading, entry.settings, nodes_of(entry)

    def setting(kind: str, values: Iterable[str], chosen: str | None, used: str | None) -> Setting:
        automatic = say("ui.automatic", lang)
        if chosen is None and used:
            automatic += f": {setting_label(kind, used, lang)}"
        listed: list[Option] = [{"value": v, "label": setting_label(kind, v, lang)} for v in values]
        return {"chosen": chosen, "options": [{"value": "", "label": automatic}, *listed]}

    convention = mutual = shape = encoding = sheet = weight = names = None
    if isinstance(entry.raw, RawMatrix | RawStack):
        used = reading.convention if reading else None
        convention = setting("convention", CONVENTIONS, settings.convention, used)
    if reading and reading.mutual:
        mutual = setting("mutual", MUTUALS, settings.mutual, reading.mutual)
    if settings.shape or cause_of(entry.error or "") == "error.matrix_or_edges":
        shape = setting("shape", get_args(Shape), settings.shape, None)
        del shape["options"][: settings.shape is not None]
    if (content := entry.content) is not None:
        if content.startswith(xlsx.MAGIC):
            sheets = sheet_names(content)
            if len(sheets) > 1 or settings.sheet:
                sheet = setting(
                    "sheet", [Private(each, "") for each in sheets], settings.sheet, None
                )
        elif settings.encoding or not (content.isascii() or content.startswith(npy.MAGIC)):
            encoding = setting("encoding", ENCODINGS, settings.encoding, None)
        if not isinstance(entry.raw, RawMatrix | RawStack | MarkedGraph):
            weight = "" if settings.weight is None else settings.weight
    if nodes is not None:
        is_listed = nodes.count <= _MOST_NAMES and not is_unnamed(nodes)
        names = list(nodes.names) if is_listed else []
        if not reading:  # so far they are only labels in a file
            names = [Private(each, "") for each in names]
    notes = reading.graph.notes if reading else ()
    return {
        "convention": convention,
        "mutual": mutual,
        "shape": shape,
        "encoding": encoding,
        "sheet": sheet,
        "weight": weight,
        "lacksFile": entry.origin == "upload"
        and not (content or isinstance(entry.raw, MarkedGraph)),
        "names": names,
        "nodeCount": nodes.count if nodes else 0,
        "lenders": [
            other
            for other, graph in state.graphs.items()
            if other != name and nodes and graph.nodes.count == nodes.count
            if not is_unnamed(graph.nodes)
        ],
        "formats": GRAPH_FORMATS if reading else [],
        "notes": [worded(note, lang) for note in notes if not is_warning(note)],
    }


def shown_if_it_fits(state: State, name: str) -> State:
    """A graph that cannot be compared is flagged, and what is on screen stays."""
    if name not in state.graphs:
        return state
    if state.compared.reference is None or state.compared.estimate is None:
        filled = state.with_pickers_filled()
        if filled.compared.reference != name:
            return filled
        return filled.with_alert(Alert(Message("alert.took_reference", name=graph_called(name))))
    try:
        card_against_reference(state, name)
    except GraphError as error:
        text = at(Message("alert.left_out", name=graph_called(name)), error.args[0])
        return state.with_alert(Alert(text, is_error=True, graph=name))
    return state.with_pair(state.compared.reference, name)


def put(state: State, added: dict[str, Entry]) -> State:
    """Add or replace these graphs, and show them if a picker was empty."""
    state = state.with_entries(added)
    if not added.keys().isdisjoint(state.shown):
        state = state.reopened()
    return state.with_pickers_filled()
