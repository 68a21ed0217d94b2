"""Unsaved work on its way to the browser, which keeps it when the kernel goes."""

from contextlib import suppress
from itertools import count

from .._base.errors import GraphError
from .saved.encoding import pieces
from .state import State

# Nodes and edges in all. An edit encodes its whole graph again, which beyond this is felt.
MOST_IN_BACKUP = 1_000_000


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
