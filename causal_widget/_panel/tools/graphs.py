"""The Graphs tool: its list of graphs, which can be added, replaced, renamed and removed."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any, Literal, TypedDict

from ..._base.errors import GraphError, check_option, errors_at
from ..._base.messages import Message, say
from ..._base.notes import graph_called
from ..._drawing import summary
from ..._graph.alignment import moved
from ..._graph.unnamed_nodes import align
from ..._inputs.files import read_content
from ..._inputs.knowledge import is_tetrad_knowledge, read_tetrad
from ..._inputs.raw import SeveralGraphs
from .. import entries
from ..action import Context, action, quiet_action
from ..cache import Cache
from ..doubtful_lists import held_back, is_doubtful, is_held_back
from ..entries import Entry, Given, Settings, check_name, digest_of, unused_name
from ..notices import needs_a_setting
from ..results.check import ShownCheck
from ..results.knowledge import ShownKnowledge
from ..results.study import ShownStudy
from ..saved import decoder
from ..saved.merger import opened_over
from ..state import Alert, Discarded, Section, State
from ..types import ROWS_PER_PAGE, Pager, page_of
from .claims import FitSection, fits_section
from .columns import DataSection, data_section, table_in
from .data import is_data, with_data
from .edge_table import EdgesByGraph, edges_by_graph
from .learn import LearnSection, learn_section
from .runs_plot import RunsPlot, runs_plot
from .settings import GraphDetails, details, entry_called, put, shown_if_it_fits
from .tables import Distances, GraphLabel, Leaderboard, distances, graph_labels, leaderboard

_SIDES = ("reference", "estimate")


class FileRow(TypedDict):
    graph: GraphLabel
    size: str
    details: GraphDetails | None


class Files(TypedDict):
    section: Literal["files"]
    rows: list[FileRow]
    pager: Pager


class GraphsTool(TypedDict):
    tool: Literal["graphs"]
    sections: list[Section]
    content: (
        RunsPlot
        | FitSection
        | DataSection
        | LearnSection
        | Files
        | Leaderboard
        | Distances
        | EdgesByGraph
    )


def without(state: State, name: str) -> State:
    """Another graph takes its place in a picker."""
    given = entry_called(state, name).given
    state = replace(state.without_news_of(name), removed=state.removed | set(filter(None, [given])))
    rest = {other: entry for other, entry in state.entries.items() if other != name}
    inspected = None if state.tools.inspected == name else state.tools.inspected
    return state.changed(entries=rest, inspected=inspected).with_pickers_filled()


def _discarding(state: State, name: str, *, replaced: bool) -> Alert:
    sides = tuple(side for side in _SIDES if state.choice(side) == name)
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
    """Receive a piece of a file."""
    with errors_at(file):
        if (content := context.received(key, data, last=last)) is None:
            return state
        if decoder.is_saved_panel(file, content):
            opened = opened_over(decoder.decoded(content), state)
            # What stays beside the file is no loss only if the cell's code brings it all back.
            is_from_code = state.session.saved_work is None and not state.has_unsaved_work
            return opened.as_saved() if is_from_code else opened
        if is_tetrad_knowledge(content):
            rules, notes = read_tetrad(content)
            state = ShownKnowledge(rules, is_upload=True).opened_in(state)
            return state.changed(alerts=(*state.session.alerts, *map(Alert, notes)))
    name = replaces or PurePath(file).stem.strip() or file
    replaced = state.entries.get(replaces or "")
    state = state.without_alerts(lambda alert: alert.is_error and alert.text.startswith(file))
    state = _without_failures(state, name, file)
    is_reference = state.compared.reference in (None, replaces)
    settings = Settings.of(context.options, name, is_reference=is_reference)
    try:
        entry = entries.from_upload(file, content, settings)
    except SeveralGraphs as several:
        entry = held_back(Entry("upload", settings=settings, content=content))
        if not (is_data(entry, state) or _are_doubtful(several, file, state)):
            return _with_several(state, several, file, settings)
    if replaces is None and is_data(entry, state):
        return with_data(state, file, content)
    if replaced and not is_held_back(entry):
        entry = _read_like(replaced, entry, name)
    if entry.reading and is_doubtful(entry.raw, state.graphs.values()):
        entry = held_back(entry)
    if is_held_back(entry):  # it replaces nothing, and the question is about the file
        name, replaces = PurePath(file).stem.strip() or file, None
    return _with_upload(state, context, name, entry, replaces)


def _with_upload(
    state: State, context: Context, name: str, entry: Entry, replaces: str | None
) -> State:
    if replaces in state.graphs:
        state = state.without_alerts(lambda alert: alert.graph == replaces)
        if entry.reading:
            return put(state, {name: entry}).with_alert(_discarding(state, name, replaced=True))
        if entry.raw is None and not needs_a_setting(entry.error or ""):
            return state.with_alert(Alert(entry.error or "", is_error=True, graph=replaces))
    if entry.reading:
        state = _without_failures(state, name, "")
    elif replaces and name in state.entries.keys() - state.graphs.keys():
        state = without(state, name)
    free = unused_name(name, state.entries)
    state = shown_if_it_fits(state.with_entries({free: entry}), free)
    if free != name and name in state.graphs and entry.reading:
        text = Message("alert.duplicate", name=graph_called(name), new=graph_called(free))
        state = state.with_alert(Alert(text, graph=free, duplicates=name))
    return _with_earlier_lists(_with_earlier_data(state), context) if entry.reading else state


def _are_doubtful(several: SeveralGraphs, file: str, state: State) -> bool:
    """A table of people may have a column such as "group", which would split it into graphs."""
    with errors_at(file):
        return all(is_doubtful(raw, state.graphs.values()) for raw in several.parts().values())


def _with_earlier_lists(state: State, context: Context) -> State:
    """A list that was held back is a graph after all, once another graph has its names."""
    for name, entry in state.entries.items():
        if is_held_back(entry) and entry.raw and not is_doubtful(entry.raw, state.graphs.values()):
            state = use_as_graph(state, context, name)
    return state


@action
def use_as_graph(state: State, context: Context, name: str) -> State:
    """The user says that an upload which was held back is an edge list."""
    entry = state.entries.get(name)
    if entry is None or not is_held_back(entry):  # the button was pressed twice
        return state
    if entry.raw is None:
        try:
            read_content(entry.content)
        except SeveralGraphs as several:
            return _with_several(without(state, name), several, name, entry.settings)
    read = entries.reread(entry, name, entry.settings)
    return shown_if_it_fits(state.with_entries({name: read}), name)


def _without_failures(state: State, name: str, file: str) -> State:
    """A file that could not be read gives way to its next version, and a graph never does."""
    for other, entry in state.entries.items():
        is_version = re.fullmatch(rf"{re.escape(name)}( \(\d+\))?", other)
        if is_version and entry.reading is None and (entry.error or "").startswith(file):
            state = without(state, other)
    return state


def _with_earlier_data(state: State) -> State:
    """A table that came before the graphs could not yet be told from a graph's file."""
    for name, entry in state.entries.items():
        if entry.content and not entry.adjusted and is_data(entry, state):
            try:
                return with_data(without(state, name), name, entry.content)
            except GraphError as error:
                return without(state, name).with_alert(Alert(error.args[0], is_error=True))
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
    is_saved = entries.cause_of(several.args[0]) == "error.two_graphs"
    state = state.with_entries(added)
    if is_saved or state.compared.reference is None:
        return state.with_pair(*list(added)[:2])
    return shown_if_it_fits(state, next(iter(added)))


@quiet_action
def remove(state: State, context: Context, name: str) -> State:
    rest = without(state, name) if name in state.entries else state
    if name not in state.graphs:
        return rest
    return rest.with_alert(_discarding(state, name, replaced=False))


@action
def take_over(state: State, context: Context, name: str, new: str) -> State:
    """The graph `new` takes the name and the place of an older one."""
    entry = _read_like(entry_called(state, name), entry_called(state, new), name)
    alert = _discarding(state, name, replaced=True)
    shown = [name if side == new else side for side in state.compared.pair]
    if shown[0] == shown[1]:
        shown[1] = None
    return put(without(state, new).with_pair(*shown), {name: entry}).with_alert(alert)


@quiet_action
def restore(state: State, context: Context, name: str) -> State:
    alert = next(
        (a for a in state.session.alerts[::-1] if a.discarded and a.discarded.name == name), None
    )
    if alert is None or alert.discarded is None:  # the button was pressed twice
        return state
    old, listed = alert.discarded, list(state.entries.items())
    state = state.without_alerts(lambda other: other is alert)
    if old.was_replaced and name in state.entries:
        # The replacement is someone's work too, so it stays under another name.
        new = unused_name(name, state.entries)
        state = put(state, {name: old.entry, new: state.entries[name]})
        return state.with_alert(Alert(Message("alert.kept_as", new=graph_called(new))))
    name = unused_name(name, state.entries)
    listed.insert(old.position, (name, old.entry))
    state = replace(state, entries=dict(listed), removed=state.removed - {old.entry.given})
    if "reference" in old.sides:
        state = state.with_pair(name, state.compared.estimate or state.compared.reference)
    if "estimate" in old.sides:
        state = state.with_pair(state.compared.reference, name)
    return state.with_pickers_filled()


@action
def rename(state: State, context: Context, name: str, to: str) -> State:
    entry, to = entry_called(state, name), to.strip()
    if to == name:
        return state
    check_name(to, state.entries)
    if entry.origin == "code" and entry.raw and not entry.given:
        # A study's run has had no name from the code, against which a rename would count as work.
        state = state.with_entries({name: replace(entry, given=Given(name, digest_of(entry.raw)))})

    def new(old: str | None) -> str | None:
        return to if old == name else old

    return state.changed(
        entries={to if old == name else old: entry for old, entry in state.entries.items()},
        reference=new(state.compared.reference),
        estimate=new(state.compared.estimate),
        chosen_reference=new(state.compared.chosen_reference),
        inspected=new(state.tools.inspected),
    )


@quiet_action
def inspect(state: State, context: Context, name: str | None, control: str = "") -> State:
    """Unfold a graph's settings in the list of graphs. The browser then goes to `control`."""
    if name is not None:
        entry_called(state, name)
    page = list(state.entries).index(name) // ROWS_PER_PAGE if name else state.tools.page
    return state.with_tool("graphs", section="files", inspected=name, page=page)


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


@quiet_action
def forget_error(state: State, context: Context, name: str) -> State:
    """A graph that could not be read again stays as it was."""
    return state.with_entries({name: replace(entry_called(state, name), error=None)})


@quiet_action
def open_section(state: State, context: Context, section: Section) -> State:
    return state.with_tool("graphs", section=section)


def graphs_tool(state: State, cache: Cache) -> GraphsTool:
    builders: dict[Section, Callable[[State, Cache], Any]] = {}
    if runs := ShownStudy.held_by(state):
        builders["runs"] = partial(runs_plot, runs)
    if check := ShownCheck.held_by(state):
        builders["fit"] = partial(fits_section, check)
    builders["files"] = _files
    if table_in(state):
        builders |= {"data": data_section, "learn": learn_section}
    if len(state.graphs) > 2 and state.compared.reference is not None:
        builders |= {"leaderboard": leaderboard, "distances": distances, "edges": edges_by_graph}
    content = builders.get(state.tools.section, _files)(state, cache)
    return {"tool": "graphs", "sections": list(builders), "content": content}


def _files(state: State, cache: Cache) -> Files:
    shown, pager = page_of(len(state.entries), state.tools.page)
    names = list(state.entries)[shown]
    return {
        "section": "files",
        "rows": [
            {
                "graph": label,
                "size": _size(state, n),
                "details": details(state, n) if n == state.tools.inspected else None,
            }
            for n, label in zip(names, graph_labels(state, cache, names), strict=True)
        ],
        "pager": pager,
    }


def _size(state: State, name: str) -> str:
    """A title counts the edges that are drawn, so this one says what it is."""
    if name not in state.graphs:
        return ""
    graph, lang = state.as_given_out(name), state.language
    return say("scene.as_read", lang, size=summary.size(graph.nodes.count, graph, lang))
