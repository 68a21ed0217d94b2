"""Adding, replacing, renaming, removing and rereading the panel's graphs."""

import re
from dataclasses import replace
from pathlib import PurePath

from ..._base.errors import GraphError, check_option, errors_at, graph_error
from ..._base.messages import Message, at, say
from ..._base.notes import graph_called
from ..._graph.alignment import moved
from ..._graph.unnamed_nodes import align
from ..._inputs.raw import SeveralGraphs, Weight
from .. import entries
from ..arguments import check_name, unused_name
from ..entries import Entry, Settings, Shape
from ..hiding import with_hidden
from ..results import card_against_reference
from ..saved import decoding
from ..saved.merging import opened_over
from ..screen.notices import needs_a_setting
from ..screen.paging import ROWS_PER_PAGE
from ..state import Alert, Discarded, State
from .registry import Context, action, quiet_action

_SIDES = ("reference", "estimate")


def _entry(state: State, name: str) -> Entry:
    check_option("graph", name, state.entries)
    return state.entries[name]


def put(state: State, added: dict[str, Entry]) -> State:
    """With these graphs added or replaced, and on screen if a picker was empty."""
    state = state.with_entries(added)
    if not added.keys().isdisjoint((state.reference, state.estimate)):
        state = state.reopened()
    return state.with_pickers_filled()


def without(state: State, name: str) -> State:
    """Another graph takes its place in a picker."""
    given = _entry(state, name).given
    state = replace(state.without_news_of(name), removed=state.removed | set(filter(None, [given])))
    rest = {other: entry for other, entry in state.entries.items() if other != name}
    inspected = None if state.inspected == name else state.inspected
    return replace(state, entries=rest, inspected=inspected).with_pickers_filled()


def _discarding(state: State, name: str, *, replaced: bool) -> Alert:
    sides = tuple(side for side in _SIDES if getattr(state, side) == name)
    old = Discarded(name, state.entries[name], list(state.entries).index(name), replaced, sides)
    text = Message("alert.replaced" if replaced else "alert.removed", name=graph_called(name))
    return Alert(text, discarded=old)


@quiet_action
def upload(
    state: State,
    context: Context,
    key: str,
    file: str,
    last: bool,
    replaces: str | None = None,
    data: bytes = b"",
) -> State:
    """A piece of a file."""
    with errors_at(file):
        if (content := context.received(key, data, last=last)) is None:
            return state
        if decoding.is_saved_panel(file, content):
            opened = opened_over(decoding.decoded(content), state)
            return opened if state.has_unsaved_work else opened.as_saved()
    name = replaces or PurePath(file).stem.strip() or file
    is_reference = state.reference in (None, replaces)
    settings = Settings.of(context.options, name, is_reference=is_reference)
    try:
        entry = entries.from_upload(file, content, settings)
    except SeveralGraphs as several:
        return _with_several(state, several, file, settings)
    if replaces is not None and replaces in state.entries:
        entry = _read_like(state.entries[replaces], entry, replaces)
    if replaces in state.graphs:
        state = replace(state, alerts=tuple(a for a in state.alerts if a.graph != replaces))
        if entry.reading:
            return put(state, {name: entry}).with_alert(_discarding(state, name, replaced=True))
        if entry.raw is None and not needs_a_setting(entry.error or ""):
            return state.with_alert(Alert(entry.error or "", is_error=True, graph=replaces))
    # A file that could not be read gives way to its mended version, and a graph never does.
    failed = state.entries.get(name) and name not in state.graphs
    free = name if failed and entry.reading else unused_name(name, state.entries)
    if failed and replaces:
        free = name
    state = _shown_if_it_fits(state.with_entries({free: entry}), free)
    if free != name and name in state.graphs and entry.reading:
        text = Message("alert.duplicate", name=graph_called(name), new=graph_called(free))
        state = state.with_alert(Alert(text, graph=free, duplicates=name))
    return state


def _read_like(old: Entry, new: Entry, name: str) -> Entry:
    """Only a file takes over another's settings: those of an edited copy describe no file."""
    return entries.read_like(old, new, name) if new.origin == "upload" and not old.history else new


def _with_several(state: State, several: SeveralGraphs, file: str, settings: Settings) -> State:
    """A saved comparison is shown as it was, and a run against the reference that is there."""
    with errors_at(file):
        parts = several.parts()
    added: dict[str, Entry] = {}
    for name, raw in parts.items():
        free = unused_name(name.strip() or "graph", state.entries.keys() | added.keys())
        added[free] = entries.from_part(file, raw, settings)
    is_pair = state.reference is None or entries.cause_of(several.args[0]) == "error.two_graphs"
    state = state.with_entries(added)
    return (
        state.with_pair(*list(added)[:2])
        if is_pair
        else _shown_if_it_fits(state, next(iter(added)))
    )


def _shown_if_it_fits(state: State, name: str) -> State:
    """A graph that cannot be compared is flagged, and what is on screen stays."""
    if name not in state.graphs:
        return state
    if state.reference is None or state.estimate is None:
        filled = state.with_pickers_filled()
        if filled.reference != name:
            return filled
        return filled.with_alert(Alert(Message("alert.took_reference", name=graph_called(name))))
    try:
        card_against_reference(state, name)
    except GraphError as error:
        text = at(Message("alert.left_out", name=graph_called(name)), error.args[0])
        return state.with_alert(Alert(text, is_error=True, graph=name))
    return state.with_pair(state.reference, name)


@quiet_action
def remove(state: State, context: Context, name: str) -> State:
    rest = without(state, name) if name in state.entries else state
    if name not in state.graphs:
        return rest
    return rest.with_alert(_discarding(state, name, replaced=False))


@action
def take_over(state: State, context: Context, name: str, new: str) -> State:
    """The graph `new` takes the name and the place of an older one."""
    entry = _read_like(_entry(state, name), _entry(state, new), name)
    alert = _discarding(state, name, replaced=True)
    shown = [name if side == new else side for side in (state.reference, state.estimate)]
    if shown[0] == shown[1]:
        shown[1] = None
    return put(without(state, new).with_pair(*shown), {name: entry}).with_alert(alert)


@quiet_action
def restore(state: State, context: Context, name: str) -> State:
    """Undo the removal or replacement of a graph."""
    alert = next((a for a in state.alerts[::-1] if a.discarded and a.discarded.name == name), None)
    if alert is None or alert.discarded is None:  # the button was pressed twice
        return state
    old, listed = alert.discarded, list(state.entries.items())
    state = replace(state, alerts=tuple(other for other in state.alerts if other is not alert))
    if old.was_replaced and name in state.entries:
        # The replacement is someone's work too, so it stays under another name.
        new = unused_name(name, state.entries)
        state = put(state, {name: old.entry, new: state.entries[name]})
        return state.with_alert(Alert(Message("alert.kept_as", new=graph_called(new))))
    name = unused_name(name, state.entries)
    listed.insert(old.position, (name, old.entry))
    state = replace(state, entries=dict(listed), removed=state.removed - {old.entry.given})
    if "reference" in old.sides:
        state = state.with_pair(name, state.estimate or state.reference)
    if "estimate" in old.sides:
        state = state.with_pair(state.reference, name)
    return state.with_pickers_filled()


@action
def rename(state: State, context: Context, name: str, to: str) -> State:
    _entry(state, name)
    to = to.strip()
    if to == name:
        return state
    check_name(to, state.entries)

    def new(old: str | None) -> str | None:
        return to if old == name else old

    return replace(
        state,
        entries={to if old == name else old: entry for old, entry in state.entries.items()},
        reference=new(state.reference),
        estimate=new(state.estimate),
        inspected=new(state.inspected),
    )


@quiet_action
def inspect(state: State, context: Context, name: str | None, control: str = "") -> State:
    """Unfold a graph's settings in the list of graphs. The browser then goes to `control`."""
    if name is not None:
        _entry(state, name)
    page = list(state.entries).index(name) // ROWS_PER_PAGE if name else state.page
    return replace(state, tool="graphs", section="files", inspected=name, page=page)


def _reread(state: State, name: str, settings: Settings) -> State:
    was_read = name in state.graphs
    state = put(state, {name: entries.reread(state.entries[name], name, settings)})
    is_shown = name in (state.reference, state.estimate)
    return state if was_read or is_shown else _shown_if_it_fits(state, name)


@action
def set_convention(state: State, context: Context, name: str, convention: str | None) -> State:
    return _reread(state, name, replace(_entry(state, name).settings, convention=convention))


@action
def set_mutual(state: State, context: Context, name: str, mutual: str | None) -> State:
    return _reread(state, name, replace(_entry(state, name).settings, mutual=mutual))


@action
def set_shape(state: State, context: Context, name: str, shape: Shape) -> State:
    return _reread(state, name, replace(_entry(state, name).settings, shape=shape))


@action
def set_encoding(state: State, context: Context, name: str, encoding: str | None) -> State:
    return _reread(state, name, replace(_entry(state, name).settings, encoding=encoding))


@action
def set_sheet(state: State, context: Context, name: str, sheet: str | None) -> State:
    return _reread(state, name, replace(_entry(state, name).settings, sheet=sheet))


@action
def set_weight(state: State, context: Context, name: str, weight: str | bool | None) -> State:
    """A column's name, false for no weights, or null to go by the headers."""
    chosen: Weight = False if isinstance(weight, bool) else (weight or "").strip() or None
    return _reread(state, name, replace(_entry(state, name).settings, weight=chosen))


@action
def name_nodes(state: State, context: Context, name: str, text: str) -> State:
    """Names on a line each, or on one line with commas or tabs. None brings the file's own back."""
    parts = text.strip().splitlines()
    if len(parts) == 1:
        parts = re.split("[,\t、，]", parts[0])
    names = tuple(part.strip() for part in parts if part.strip())
    return _reread(state, name, replace(_entry(state, name).settings, names=names or None))


@action
def borrow_names(state: State, context: Context, name: str, lender: str) -> State:
    nodes = entries.nodes_of(_entry(state, lender))
    if nodes is None:
        raise graph_error("error.no_graphs")
    state = _reread(state, name, replace(_entry(state, name).settings, names=nodes.names))
    if nodes.complete or state.entries[name].error:
        return state
    text = Message("alert.borrowed_order", name=graph_called(name), lender=graph_called(lender))
    return state.with_alert(Alert(text, graph=name))


@action
def keep_shared(state: State, context: Context, reference: str, estimate: str) -> State:
    """Show a copy of the larger graph that has only the nodes of the other."""
    names = [reference, estimate]
    for name in names:
        check_option("graph", name, state.graphs)
    graphs = [state.graphs[name] for name in names]
    larger = int(graphs[1].nodes.count >= graphs[0].nodes.count)
    whole, part = graphs[larger], graphs[1 - larger]
    match = align(part.nodes, whole.nodes, (reference, estimate))
    shared = part.names if match.left is None else [match.nodes.names[i] for i in match.left]
    copy = moved(whole, match.nodes, match.right).subgraph(shared)
    copy = copy.renamed(dict(zip(shared, part.names, strict=True)))
    title = say("scene.shared", state.language, name=names[larger])
    names[larger] = unused_name(title, state.entries)
    return state.with_entries({names[larger]: entries.from_graph(copy)}).with_pair(*names)


@action
def hide_node(state: State, context: Context, name: str, hidden: bool) -> State:
    return with_hidden(state, name, hidden=hidden)


@quiet_action
def forget_error(state: State, context: Context, name: str) -> State:
    """A graph that could not be read again stays as it was."""
    return state.with_entries({name: replace(_entry(state, name), error=None)})
