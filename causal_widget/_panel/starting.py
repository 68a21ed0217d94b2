"""The state that a panel opens with: from its arguments, a saved panel, or both."""

import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._api.comparison import Comparison
from .._api.groups import GroupTest
from .._api.sources import ReadingOptions
from .._api.study import Study
from .._base.errors import refusal
from .._base.messages import Message, listing
from .._drawing.options import checked_positions
from .._graph.nodes import Nodes, node_name
from .._layout.layout import Layout
from .._matching.hidden import check_hidden
from .._scores.pair import AlignedPair
from .actions.studying import with_run
from .entries import Entry, Settings, from_code
from .runs import Runs
from .saved import decoding
from .saved.merging import opened_over, under_code
from .state import Quiz, State
from .tested import Tested
from .traits import check_choice


def saved_panel_among(graphs: Sequence[Any]) -> State | None:
    """The panel, if the only argument is the path of one."""
    is_path = len(graphs) == 1 and isinstance(graphs[0], str | os.PathLike)
    if is_path and decoding.is_saved_panel(os.fspath(graphs[0])):
        return decoding.load(graphs[0])
    return None


def result_among(graphs: Sequence[Any]) -> tuple[Runs | None, Tested | None]:
    """A study or a group test, which has to be the only argument."""
    results = [each for each in graphs if isinstance(each, Study | GroupTest)]
    if not results:
        return None, None
    if len(graphs) > 1:
        raise refusal("error.result_alone", kind=type(results[0]).__name__)
    only = results[0]
    return (Runs.of(only), None) if isinstance(only, Study) else (None, Tested.of(only))


def with_result(state: State, runs: Runs | None, test: Tested | None) -> State:
    """A study opens on its plot and its first run, unless it is where an autosave left it."""
    if runs is None:
        return replace(state, test=test) if test else state
    old, run = state.runs, state.run
    if old and runs.holds_the_same(old) and (run is None or runs.has_same_graphs(old, run)):
        return replace(state, runs=runs)
    state = replace(
        state,
        runs=runs,
        run=None,
        run_score=next(iter(runs.measures), ""),
        run_groups=() if runs.method_column is None else (runs.method_column,),
        tool="graphs",
        section="runs",
    )
    first = next((i for i, run in enumerate(runs.graphs) if not isinstance(run, str)), None)
    return state if first is None else with_run(state, first)


def comparison_among(graphs: Sequence[Any]) -> AlignedPair | None:
    """What a Comparison or a GroupTest compares, if one is the only argument."""
    is_pair = len(graphs) == 1 and isinstance(graphs[0], Comparison | GroupTest)
    return graphs[0]._card.pair if is_pair else None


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
    nodes = list(dict.fromkeys(node for graph in state.graphs.values() for node in graph.nodes))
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
    entries: dict[str, Entry], opened: State | None, autosaved: State | None, **chosen: object
) -> State:
    """What the code gives wins over what was saved. A choice of None is not given."""
    saved = opened_over(autosaved, opened) if autosaved and opened else autosaved or opened
    state = under_code(saved, entries) if saved else State(entries)
    given: dict[str, Any] = {name: value for name, value in chosen.items() if value is not None}
    for name, value in given.items():
        if name != "truth":
            check_choice(name, value, state.graphs)
    reference, estimate = given.pop("reference", None), given.pop("estimate", None)
    # A saved choice gives way where the code has put that graph on the other side.
    pair = (
        reference or (None if state.reference == estimate else state.reference),
        estimate or (None if state.estimate == reference else state.estimate),
    )
    return replace(state.with_pair(*pair), **given).with_pickers_filled()


def with_quiz(state: State, wanted: bool, *, is_opened: bool) -> State:
    """A saved quiz goes on where it was left. An autosave alone does not make a panel a quiz."""
    if wanted:
        return state if state.quiz else replace(state, quiz=Quiz(), tool="quiz")
    return state if is_opened else replace(state, quiz=None)
