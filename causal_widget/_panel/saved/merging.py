"""Bringing a saved panel together with other graphs, so that nobody's work is lost."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec

from ..._base.messages import Message, listing
from ..._base.notes import graph_called
from ..arguments import unused_name
from ..entries import Entry, reread
from ..state import Alert, State
from .encoding import as_json, source


def opened_over(saved: State, current: State) -> State:
    """A saved panel that is uploaded. The graphs that were there stay, beside its own."""
    state = replace(saved, browser_lang=current.browser_lang, test=saved.test or current.test)
    if current.runs and not saved.runs:
        score, groups = current.run_score, current.run_groups
        state = replace(state, runs=current.runs, run=None, run_score=score, run_groups=groups)
    for name, entry in current.entries.items():
        if name not in saved.entries:
            state = state.with_entries({unused_name(name, state.entries): entry})
        elif entry.reading and not _holds_the_same(entry, saved.entries[name]):
            state = _set_aside(state, name, entry)
    return state.with_pickers_filled()


def under_code(saved: State, given: Mapping[str, Entry]) -> State:
    """A saved panel with the graphs that the code gives, which win over those of the same names."""
    state = saved.with_entries(given)
    for name, entry in given.items():
        old = saved.entries.get(name)
        if old is None or old.reading is None:
            continue
        if not _has_the_same_source(old, entry):
            state = replace(state, quiz=None, effect=None)  # they were about the old graph
            is_work = old.origin != "code" or bool(old.adjusted)
            state = (_set_aside(state, name, old) if is_work else state).reopened()
        elif old.adjusted:
            # What was set in the panel holds wherever the code says nothing.
            kept = [key for key in old.adjusted if vars(entry.settings)[key] is None]
            kept += ["hides_by_number"] * ("latent" in kept)
            settings = replace(entry.settings, **{key: vars(old.settings)[key] for key in kept})
            state = state.with_entries(
                {name: replace(reread(entry, name, settings), unsaved=False)}
            )
    if given and given.keys().isdisjoint(saved.entries):  # the cell is now about other graphs
        first, second = [*given, None][:2]
        state = state.with_pair(first, second or saved.estimate)
    elif new := [name for name in given if name not in saved.entries]:
        state = state.with_alert(Alert(Message("alert.from_code", names=listing(new))))
    return state


def _set_aside(state: State, name: str, entry: Entry) -> State:
    new = unused_name(name, state.entries)
    text = Message("alert.set_aside", name=graph_called(name), new=graph_called(new))
    return state.with_entries({new: entry}).with_alert(Alert(text))


def _has_the_same_source(a: Entry, b: Entry) -> bool:
    if a.content is not None and b.content is not None:
        return a.content == b.content
    if a.raw is None or b.raw is None:
        return False
    # Through JSON, where NaN equals NaN. Notes are left out, since a release may reword them.
    x, y = (msgspec.structs.replace(source(raw), notes=[]) for raw in (a.raw, b.raw))
    return as_json(x) == as_json(y)


def _holds_the_same(a: Entry, b: Entry) -> bool:
    if a.reading is None or b.reading is None:
        return False
    return a.reading.graph == b.reading.graph and _has_the_same_source(a, b)
