"""What a panel has taken over from an earlier run of its cell, while the code is still at work.

The code may go on to add graphs and set traits, and has to find the panel as it expects to.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from ..._base.messages import Message
from ..entries import Entry
from ..identity import Given, is_same
from ..state import Alert, State
from .merging import givens_in, released, with_given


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
        """With the saved settings given up, if other graphs are on screen than they were for."""
        stale = {k: value for k, value in self.fallbacks.items() if getattr(state, k) != value}
        shown = [state.entries[name] for name in (state.reference, state.estimate) if name]
        if not stale or all(map(self._was_saved, shown)):
            return state
        self.fallbacks = {}
        return replace(state, **stale).with_alert(Alert(Message("alert.settings_reset")))

    def _was_saved(self, entry: Entry) -> bool:
        if entry.given and entry.given in givens_in(self.saved):
            return True
        graph = entry.reading.graph if entry.reading else None
        return graph is None or any(is_same(graph, old) for old in self.saved.graphs.values())


def _called(state: State, given: Given | None) -> str | None:
    return next((name for name, entry in state.entries.items() if entry.given == given), None)
