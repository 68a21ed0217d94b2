"""A saved panel brought together with other graphs, so that nobody's work is lost.

The code may go on to add graphs and set traits, and has to find the panel as it expects to.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..._base.messages import Message, listing
from ..._base.notes import graph_called
from ..entries import Entry, Given, digest_of, is_same, reread, unused_name
from ..result import results_in
from ..state import Alert, Discarded, Quiz, State


def opened_over(saved: State, current: State) -> State:
    """A saved panel in the place of another, whose graphs stay beside its own."""
    session = current.session
    state = saved.changed(browser_lang=session.browser_lang, recovered=session.recovered)
    for result in results_in(current):
        if result.key not in saved.results or result.holds_data:
            state = result.carried_over(current, state)
    known = givens_in(saved)
    others = {
        name: entry
        for name, entry in current.entries.items()
        if entry.given not in known or (current.has_unsaved_work and entry.is_work(name))
    }
    return with_graphs(state, others).with_pickers_filled()


def givens_in(state: State) -> frozenset[Given]:
    """The graphs of the code that a panel has had, whatever has become of them."""
    return state.removed.union(filter(None, (entry.given for entry in state.entries.values())))


def with_graphs(state: State, others: Mapping[str, Entry]) -> State:
    """Add those of these graphs that the state lacks, under other names if need be."""
    own = state.entries
    for name, entry in others.items():
        if name not in own:
            state = state.with_entries({unused_name(name, state.entries): entry})
        elif entry.reading and not any(_holds_the_same(entry, each) for each in own.values()):
            state = _set_aside(state, name, entry)
    return state


def under_code(saved: State, given: Mapping[str, Entry], *, rereads: bool = True) -> State:
    """A saved panel with the graphs that the code gives now, which win over those of their names.

    `rereads` says that the code's reading options win too.
    """
    state, known = saved, givens_in(saved)
    for name, entry in given.items():
        state = with_given(state, name, entry, rereads=rereads)
    new = [name for name, e in given.items() if name not in saved.entries and e.given not in known]
    if new and len(new) == len(given):  # the cell is now about other graphs
        first, second = [*new, None][:2]
        return state.with_pair(first, second or saved.compared.estimate)

    def successor(name: str | None) -> str | None:
        """A new graph takes the place on screen of one that the code no longer gives."""
        entry = state.entries.get(name or "")
        is_gone = entry and entry.given and not entry.is_work(str(name)) and name not in given
        return new.pop(0) if new and is_gone else name

    state = state.with_pair(successor(state.compared.reference), successor(state.compared.estimate))
    return state.with_alert(Alert(Message("alert.from_code", names=listing(new)))) if new else state


def with_given(state: State, name: str, entry: Entry, *, rereads: bool = True) -> State:
    """What was done in the panel to this very graph holds. Other work of that name is set aside."""
    if entry.given in state.removed:
        removal = Discarded(name, entry, len(state.entries), was_replaced=False, sides=())
        text = Message("alert.still_removed", name=graph_called(name))
        return state.with_alert(Alert(text, discarded=removal))
    for called, own in state.entries.items():
        if own.origin == "code" and own.given == entry.given:
            kept = _as_adjusted(entry, own, called) if rereads else own
            return state.with_entries({called: replace(kept, content=entry.content)})
    state, old = released(state, name), state.entries.get(name)
    if old is None or old.reading is None:
        return state.with_entries({name: entry})
    if old.origin != "edit" and _has_the_same_source(old, entry):
        return state.with_entries({name: _as_adjusted(entry, old, name)})
    state = state.with_entries({name: entry})
    if name in state.compared.pair:  # these were about the old graph
        state = state.reopened().changed(quiz=state.quiz and Quiz(), effect=None)
    return _set_aside(state, name, old) if old.origin != "code" or old.adjusted else state


def released(state: State, name: str) -> State:
    """Forget the rename or removal of any graph that the code gave under this name."""
    freed = {
        called: replace(entry, given=None)
        for called, entry in state.entries.items()
        if called != name and entry.given and entry.given.name == name
    }
    removed = frozenset(each for each in state.removed if each.name != name)
    return replace(state.with_entries(freed), removed=removed)


def _as_adjusted(entry: Entry, old: Entry, name: str) -> Entry:
    """What was set in the panel holds wherever the code says nothing."""
    kept = [key for key in old.adjusted if vars(entry.settings)[key] is None]
    kept += ["hides_by_number"] if "latent" in kept else []
    settings = replace(entry.settings, **{key: vars(old.settings)[key] for key in kept})
    return reread(entry, name, settings) if kept else entry


def _set_aside(state: State, name: str, entry: Entry) -> State:
    new = unused_name(name, state.entries)
    text = Message("alert.set_aside", name=graph_called(name), new=graph_called(new))
    return state.with_entries({new: replace(entry, given=None)}).with_alert(Alert(text))


def _has_the_same_source(a: Entry, b: Entry) -> bool:
    return a.raw is not None and b.raw is not None and digest_of(a.raw) == digest_of(b.raw)


def _holds_the_same(a: Entry, b: Entry) -> bool:
    if a.reading is None or b.reading is None:
        return False
    x, y = a.reading.graph, b.reading.graph
    return is_same(x, y) and x.latent == y.latent and _has_the_same_source(a, b)


@dataclass
class Inheritance:
    """`fallbacks` has, for each setting that only the saved panel chose, its value without it."""

    saved: State = field(default_factory=State)
    fallbacks: dict[str, Any] = field(default_factory=dict)
    # What the code has given in this run, by name.
    given: dict[str, Entry] = field(default_factory=dict)

    def with_added(self, state: State, name: str, entry: Entry) -> State:
        """A graph that the last run added stays renamed or removed, until it is added again."""
        is_repeat = name not in self.given and entry.given in givens_in(self.saved)
        self.given[name] = entry
        return with_given(state if is_repeat else released(state, name), name, entry)

    def found(self, state: State, name: str) -> tuple[State, str]:
        """The graph that the code asks for by name: as it is now called, or else brought back."""
        entry = self.given.get(name)
        if entry is None or entry.given not in givens_in(self.saved):
            return state, name
        if entry.given in state.removed:
            return with_given(released(state, name), name, entry).without_news_of(name), name
        return state, _called(state, entry.given) or name

    def checked(self, state: State) -> State:
        """Give up the saved settings if other graphs are on screen than they were for."""
        stale = {k: value for k, value in self.fallbacks.items() if state.choice(k) != value}
        shown = [state.entries[name] for name in state.shown]
        if not stale or all(map(self._was_saved, shown)):
            return state
        self.fallbacks = {}
        return state.changed(**stale).with_alert(Alert(Message("alert.settings_reset")))

    def _was_saved(self, entry: Entry) -> bool:
        if entry.given and entry.given in givens_in(self.saved):
            return True
        graph = entry.reading.graph if entry.reading else None
        return graph is None or any(is_same(graph, old) for old in self.saved.graphs.values())


def _called(state: State, given: Given | None) -> str | None:
    return next((name for name, entry in state.entries.items() if entry.given == given), None)
