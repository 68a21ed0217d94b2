"""The state that a panel opens with: from its arguments, a saved panel, or both."""

import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing, quote
from .._base.notes import graph_called
from .._drawing.page_fit import checked_positions
from .._graph.hidden_nodes import check_hidden
from .._graph.model import graph_in
from .._graph.nodes import Nodes, node_name
from .._inputs.edits import names_in
from .._inputs.libraries import is_result
from .._inputs.sources import ReadingOptions, graphs_in, is_whole_graph, stem
from .._layout.layout import Layout
from .._stats.data_table import DataTable
from .entries import Entry, Given, Settings, digest_of, from_code, unused_name
from .result import KINDS, Opening, Result
from .results.check import ShownCheck
from .saved import decoder
from .saved.files import PanelFiles
from .saved.merger import Inheritance, opened_over, under_code
from .state import SCORING, Quiz, State
from .traits import check_choice


def name_arguments(graphs: Sequence[Any], names: Any, *, truth: bool) -> dict[str, Any]:
    """The panel's positional arguments, by the names that the pickers show."""
    named = _by_own_names(graphs, ("reference", "estimate") if truth else ("first", "second"))
    if names is None:
        return named
    titles = names_in(names) or []
    if len(named) != len(titles) or len(set(titles)) < len(titles) or isinstance(names, set):
        raise graph_error("error.names_for_each", count=len(named), value=quote(names))
    return dict(zip(titles, named.values(), strict=True))


def _by_own_names(graphs: Sequence[Any], roles: tuple[str, str]) -> dict[str, Any]:
    if len(graphs) == 1 and not is_result(graphs[0]):
        only = graphs[0]
        if isinstance(only, Mapping):
            names = [str(name) for name in only]
            if twice := [name for name in names if names.count(name) > 1]:
                raise graph_error("error.graph_name", name=repr(twice[0]))
            return dict(zip(names, only.values(), strict=True))
        if isinstance(only, list | tuple) and only and all(map(is_whole_graph, only)):
            graphs = only
    named: dict[str, Any] = {}
    for source in graphs:
        own = stem(source) or roles[bool(named)]
        for part, graph in graphs_in(source, graph_called(own)).items():
            named[unused_name(part or own, named)] = graph
    return named


def saved_panel_among(graphs: Sequence[Any], files: PanelFiles) -> State | None:
    """The panel, if the only argument is the path of one. Its graphs then count as the code's."""
    is_path = len(graphs) == 1 and isinstance(graphs[0], str | os.PathLike)
    if not (is_path and decoder.is_saved_panel(os.fspath(graphs[0]))):
        return None
    state = files.open(graphs[0])
    return state.with_entries(
        {
            name: replace(entry, given=Given(name, digest_of(entry.raw)))
            for name, entry in state.entries.items()
            if entry.raw and not entry.given
        }
    )


def result_among(arguments: Sequence[Any]) -> tuple[Result, Opening] | None:
    """Find a study, a test or the like. Unless it is a graph too, it must be the only argument."""
    for argument, kind in product(arguments, KINDS.values()):
        found: tuple[Result, Opening] | None = kind.of(argument)
        if found and len(arguments) == 1:
            return found
        if found and not graph_in(argument):
            raise graph_error("error.result_alone", kind=type(argument).__name__)
    return None


def ignored_options(state: State, options: ReadingOptions, given: Container[str]) -> list[str]:
    """Warnings about options that a graph on screen lacks, since it had been read before."""
    warnings: list[str] = []
    for option in ("nodes", "convention", "mutual", "latent"):
        lacking = []
        for name in state.shown:
            entry = state.entries[name]
            ways = (Settings.of(options, name, is_reference=side) for side in (True, False))
            asked = [_comparable(vars(way)[option]) for way in ways]
            is_own = name in given or entry.origin == "edit" or option in entry.adjusted
            if not (is_own or None in asked or _comparable(vars(entry.settings)[option]) in asked):
                lacking.append(name)
        if lacking:
            warnings.append(Message("warning.read_before", option=option, names=listing(lacking)))
    return warnings


def _comparable(setting: object) -> object:
    return setting.names if isinstance(setting, Nodes) else setting


def with_data(state: State, data: Any, options: ReadingOptions, given: Container[str]) -> State:
    """The table has to serve the graphs that the code gives. Others only lose their findings."""
    table = DataTable.of(data, options.nodes, state.graphs.values())
    own = {name: graph for name, graph in state.graphs.items() if name in given}
    check = ShownCheck.of_table(table, own).with_choices_of(state)
    state = check.opened_in(state)
    warn(check.table_notes(state))
    return state if state.graphs else state.with_tool("graphs", section="learn")


def with_positions(state: State, positions: object) -> State:
    if positions is None:
        return state
    nodes = list(dict.fromkeys(node for graph in state.graphs.values() for node in graph.names))
    if not nodes and isinstance(positions, Mapping):  # the graphs are still to be uploaded
        nodes = list(map(node_name, positions))
    return state.reopened().changed(layout=Layout.pinned(checked_positions(positions, nodes)))


def read_arguments(
    sources: dict[str, Any], options: ReadingOptions, reference: str | None, estimate: str | None
) -> dict[str, Entry]:
    first = reference or next((name for name in sources if name != estimate), None)
    entries: dict[str, Entry] = {}
    for name, source in sources.items():
        entries |= from_code(name, source, options, is_reference=name == first)
    check_hidden(options.latent, [e.reading.graph for e in entries.values() if e.reading])
    return entries


def first_state(
    entries: dict[str, Entry], opened: State | None, autosaved: State | None, **chosen: Any
) -> tuple[State, Inheritance]:
    """What the code gives wins over what was saved. A choice of None is not given."""
    given = {name: value for name, value in chosen.items() if value is not None}
    saved = opened_over(autosaved, opened) if autosaved and opened else autosaved or opened
    state = under_code(saved, entries) if saved else State(entries)
    fallbacks = {name: State().choice(name) for name in SCORING if name not in given}
    inheritance = Inheritance(autosaved, fallbacks, dict(entries)) if autosaved else Inheritance()
    for name, value in given.items():
        if name in ("reference", "estimate") and isinstance(value, str):
            state, given[name] = inheritance.found(state, value)
        check_choice(name, given[name], state.graphs)
    reference, estimate = given.pop("reference", None), given.pop("estimate", None)
    # A saved choice gives way where the code has put that graph on the other side.
    left, right = state.compared.pair
    pair = (
        reference or (None if left == estimate else left),
        estimate or (None if right == reference else right),
    )
    given["chosen_reference"] = reference or state.compared.chosen_reference
    return state.with_pair(*pair).changed(**given).with_pickers_filled(), inheritance


def with_quiz(state: State, wanted: bool, *, is_opened: bool) -> State:
    """A saved quiz goes on where it was left. An autosave alone does not make a panel a quiz."""
    if wanted:
        return state if state.quiz else state.changed(quiz=Quiz(), tool="quiz")
    return state if is_opened else replace(state, quiz=None)
