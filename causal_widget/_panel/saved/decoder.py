"""A saved panel as a state. The file is untrusted, so its shape and references are checked."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from ..._base.errors import GraphError, check_option, errors_at, graph_error
from ..._base.messages import LANGUAGES
from ..._base.notes import graph_called
from ..._drawing.view import VIEWS
from ..._graph.levels import LEVELS
from ..._inputs.files import read_content
from ..._inputs.limits import check_limit
from ..._layout.layout import Layout
from ..entries import Entry, Given, Settings, check_name, digest_of
from ..result import KINDS, Result
from ..state import Quiz, State
from . import format as saved
from .records import Reader, parsed, require

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def is_saved_panel(name: str, content: bytes | bytearray = b"") -> bool:
    start = content[:200].removeprefix(_BYTE_ORDER_MARK).lstrip()
    by_content = start.startswith(b"{") and f'"{saved.NAME}"'.encode() in start
    return by_content or name.lower().endswith(saved.EXTENSION)


def writer_of(content: bytes) -> str:
    """The mark of the panel whose autosave this is. Any other file has none."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(content, type=saved.Header).writer
    return ""


def decoded(content: bytes | bytearray) -> State:
    check_limit("bytes", len(content))
    content = content.removeprefix(_BYTE_ORDER_MARK)
    header = parsed(content, saved.Header, is_panel=saved.NAME.encode() in content[:1000])
    if header.format != saved.NAME:
        raise graph_error("error.not_a_panel")
    if header.format_version > saved.VERSION:
        raise graph_error("error.newer_panel", found=header.format_version, known=saved.VERSION)
    require(header.format_version >= 1, "format_version")
    parts = parsed(content, dict[str, msgspec.Raw])
    kinds = [kind for kind in KINDS.values() if kind.record is not Result.record]
    records = {kind: bytes(parts.pop(kind.key, b"null")) for kind in kinds}
    reader = Reader()
    state = _state(parsed(msgspec.json.encode(parts), saved.Panel), reader)
    for kind, record in records.items():
        if record != b"null":
            state = state.with_result(kind.from_record(record, reader, state))
    return state.as_saved()


def _state(panel: saved.Panel, reader: Reader) -> State:
    entries: dict[str, Entry] = {}
    for each in panel.graphs:
        check_name(each.name, entries)
        with errors_at(graph_called(each.name)):
            entry = reader.entry(each)
        is_unmarked = panel.format_version == 1 and entry.origin == "code"
        entries[each.name] = _marked_as_given(each.name, entry) if is_unmarked else entry
    state = State(
        entries=entries,
        removed=frozenset(Given(*each) for each in panel.removed),
        quiz=Quiz(**msgspec.structs.asdict(panel.quiz)) if panel.quiz else None,
    ).changed(
        layout=_layout(panel.layout),
        window_layout=_layout(panel.window_layout),
        **msgspec.structs.asdict(panel.choices),
    )
    if panel.choices.section == "stability":
        state = state.changed(section="edges")
    check_option("level", state.compared.level, LEVELS)
    check_option("view", state.display.view, VIEWS)
    check_option("lang", state.language, LANGUAGES)
    require({*state.compared.pair} <= {None, *state.graphs}, "choices")
    if panel.format_version == 1:
        state = state.changed(level=state.level.or_exact(state.shown.values()).name)
    return _caught_up(state, panel.unheard) if panel.unheard else state


def _marked_as_given(name: str, entry: Entry) -> Entry:
    """Version 1 does not say what the code gave. That was the source, with no sheet chosen yet."""
    raw = entry.raw
    if entry.content is not None and entry.settings.for_parsing != Settings().for_parsing:
        with suppress(GraphError):
            raw = read_content(entry.content)
    return replace(entry, given=Given(name, digest_of(raw)) if raw else None)


def _caught_up(state: State, unheard: saved.Unheard) -> State:
    for name, x, y in unheard.moves:
        state = state.with_shown_layout(state.shown_layout.with_dragged(name, complex(x, y)))
    return state.changed(highlight=unheard.highlight)


def _layout(layout: saved.Positions) -> Layout:
    centres = {name: complex(*point) for name, point in layout.centres.items()}
    routes = {
        (*route.ends, route.lane): tuple(complex(*point) for point in route.controls)
        for route in layout.routes
    }
    return Layout(
        centres=centres,
        dragged={name: complex(*point) for name, point in layout.dragged.items()},
        routes=routes,
        settled=frozenset(layout.settled),
        disturbed=layout.disturbed,
        frame=complex(*layout.frame),
        automatic=layout.automatic,
    )
