"""The state that a panel opens with: from its arguments, a saved panel, or both."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .._api.sources import ReadingOptions
from .._matching.hidden import check_hidden
from .entries import Entry, from_code
from .saved import decoding
from .saved.merging import opened_over, under_code
from .state import Quiz, State
from .traits import check_choice


def saved_panel_among(graphs: Sequence[Any]) -> State | None:
    """The panel, if the only argument is the path of one."""
    is_path = len(graphs) == 1 and isinstance(graphs[0], str | os.PathLike)
    if is_path and decoding.is_saved_panel(os.fspath(graphs[0])):
        return decoding.load(graphs[0])
    return None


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
