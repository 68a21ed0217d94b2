"""The copy of unsaved work that the browser keeps, and how it is restored."""

from contextlib import suppress
from itertools import count
from typing import TypedDict

from .._base.errors import GraphError
from .action import Context, quiet_action
from .result import results_in
from .saved import decoder
from .saved.encoder import pieces
from .saved.merger import Inheritance, opened_over, under_code
from .state import SCORING, State

# Nodes and edges in all. An edit encodes its whole graph again, which beyond this is felt.
MOST_IN_BACKUP = 1_000_000


class Aside(TypedDict):
    """What goes with one update as a message, so that no saved notebook holds it.

    `backup` numbers the pieces of a saved panel, and `fresh` those that are attached.
    """

    serial: int
    # The JSON of each part whose trait leaves out private text.
    parts: dict[str, str]
    backup: list[int] | None
    fresh: list[int]


class Backup:
    """It numbers the pieces of a saved panel, so that each is sent once."""

    def __init__(self) -> None:
        self._sent: dict[bytes, int] = {}
        self._numbers = count()

    def forget(self) -> None:
        self._sent = {}

    def update(self, state: State) -> tuple[list[int] | None, dict[int, bytes]]:
        """The numbers of the pieces in order, if there is a backup, and the pieces that are new."""
        listed: list[bytes] = []
        size = sum(len(graph.edges) + graph.nodes.count for graph in state.graphs.values())
        if state.has_unsaved_work and size <= MOST_IN_BACKUP:
            with suppress(GraphError):
                listed = pieces(state)
        known = self._sent
        self._sent = {p: known[p] if p in known else next(self._numbers) for p in listed}
        fresh = {number: piece for piece, number in self._sent.items() if piece not in known}
        return [self._sent[piece] for piece in listed] or None, fresh


@quiet_action
def resend(state: State, context: Context) -> State:
    """A new view asks for what does not travel in the widget's state."""
    return state


@quiet_action
def recover(state: State, context: Context, key: str, last: bool, data: bytes = b"") -> State:
    """A piece of the copy `key`. Like an autosave, it joins the graphs that the code gives."""
    content = context.received(key, data, last=last)
    if content is None or key in state.session.recovered:
        return state
    copy = decoder.decoded(content)
    given = {n: e for n, e in state.entries.items() if e.given and not e.is_work(n)}
    shown_run = [name for name in state.tools.run_names if copy.tools.run_names]
    own = {
        name: entry
        for name, entry in state.entries.items()
        if entry.is_work(name) or not (name in given or name in shown_run)
    }
    work = state.changed(entries=own, saved_work=None)
    merged = opened_over(
        under_code(copy, given, rereads=False), work if state.has_unsaved_work else work.as_saved()
    )
    for result in results_in(state):
        merged = result.opened_in(merged)
    merged = Inheritance(copy, {name: state.choice(name) for name in SCORING}).checked(merged)
    return merged.changed(
        quiz=merged.quiz or state.quiz,
        saved_work=state.session.saved_work or state.work,
        recovered=(*state.session.recovered, key),
    )
