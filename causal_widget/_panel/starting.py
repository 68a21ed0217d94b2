"""The state that a panel opens with: from its arguments, a saved panel, or both."""

import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._api.comparison import Comparison
from .._api.groups import GroupTest
from .._api.study import Study
from .._base.errors import graph_error
from .._base.messages import Message, listing
from .._base.types import inner
from .._drawing.page_fit import checked_positions
from .._graph.hidden_nodes import check_hidden
from .._graph.nodes import Nodes, node_name
from .._inputs.sources import ReadingOptions
from .._layout.layout import Layout
from .._scores.pair import AlignedPair
from .entries import Entry, Settings, from_code
from .identity import Given, digest_of
from .runs import Runs
from .saved import decoding
from .saved.files import PanelFiles
from .saved.inheritance import Inheritance
from .saved.merging import opened_over, under_code
from .state import SCORING, Quiz, State
from .tested import Tested
from .traits import check_choice


def saved_panel_among(graphs: Sequence[Any], files: PanelFiles) -> State | None:
    """The panel, if the only argument is the path of one. Its graphs then count as the code's."""
    is_path = len(graphs) == 1 and isinstance(graphs[0], str | os.PathLike)
    if not (is_path and decoding.is_saved_panel(os.fspath(graphs[0]))):
        return None
    state = files.open(graphs[0])
    return state.with_entries(
        {
            name: replace(entry, given=Given(name, digest_of(entry.raw)))
            for name, entry in state.entries.items()
            if entry.raw and not entry.given
        }
    )


def result_among(graphs: Sequence[Any]) -> tuple[Runs | None, Tested | None]:
    """A study or a group test, which has to be the only argument."""
    results = [each for each in graphs if isinstance(each, Study | GroupTest)]
    if not results:
        return None, None
    if len(graphs) > 1:
        raise graph_error("error.result_alone", kind=type(results[0]).__name__)
    only = results[0]
    return (
        (Runs.of(inner(only)), None) if isinstance(only, Study) else (None, Tested.of(inner(only)))
    )


def comparison_among(graphs: Sequence[Any]) -> AlignedPair | None:
    """What a Comparison or a GroupTest compares, if one is the only argument."""
    only = graphs[0] if len(graphs) == 1 else None
    if isinstance(only, GroupTest):
        return inner(only).card.pair
    return inner(only).pair if isinstance(only, Comparison) else None


def unheeded(state: State, options: ReadingOptions, given: Container[str]) -> list[str]:
    """Warnings about options that a graph on screen lacks, since it had been read before."""
    warnings: list[str] = []
    for option in ("nodes", "convention", "mutual", "latent"):
        lacking = []
        for name in dict.fromkeys(filter(None, (state.reference, state.estimate))):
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


def with_positions(state: State, positions: object) -> State:
    if positions is None:
        return state
    nodes = list(dict.fromkeys(node for graph in state.graphs.values() for node in graph.names))
    if not nodes and isinstance(positions, Mapping):  # the graphs are still to be uploaded
        nodes = list(map(node_name, positions))
    return replace(state.reopened(), layout=Layout.pinned(checked_positions(positions, nodes)))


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
    fallbacks = {name: getattr(State(), name) for name in SCORING if name not in given}
    inheritance = Inheritance(autosaved, fallbacks, dict(entries)) if autosaved else Inheritance()
    for name, value in given.items():
        if name in ("reference", "estimate") and isinstance(value, str):
            state, given[name] = inheritance.found(state, value)
        check_choice(name, given[name], state.graphs)
    reference, estimate = given.pop("reference", None), given.pop("estimate", None)
    # A saved choice gives way where the code has put that graph on the other side.
    pair = (
        reference or (None if state.reference == estimate else state.reference),
        estimate or (None if state.estimate == reference else state.estimate),
    )
    return replace(state.with_pair(*pair), **given).with_pickers_filled(), inheritance


def with_quiz(state: State, wanted: bool, *, is_opened: bool) -> State:
    """A saved quiz goes on where it was left. An autosave alone does not make a panel a quiz."""
    if wanted:
        return state if state.quiz else replace(state, quiz=Quiz(), tool="quiz")
    return state if is_opened else replace(state, quiz=None)
