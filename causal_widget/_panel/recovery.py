"""The copy of unsaved work that the browser keeps, and the cell by which it is found again."""

import hashlib
import json
import os
import secrets
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import TypedDict

from IPython.core.getipython import get_ipython

from .._base.errors import GraphError
from .action import Context, quiet_action
from .saved import decoder
from .saved.encoder import pieces
from .saved.merger import Inheritance, opened_over, under_code
from .state import SCORING, State

# How many panels the cell that is running has made.
_made: Counter[str] = Counter()

# Nodes and edges in all. An edit encodes its whole graph again, which beyond this is felt.
MOST_IN_BACKUP = 1_000_000


class Owner(TypedDict):
    """Whose recovery copies a panel is offered: those that have any of its `cells`."""

    panel: str
    cells: list[str]
    # Whether only this tab counts, since the next may be another person's.
    perTab: bool


def owner() -> Owner:
    """For a panel that is being made. The keys are digests, since a saved notebook holds them."""
    shell = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    run, metadata = request.get("header", {}).get("msg_id", ""), request.get("metadata") or {}
    if run not in _made:
        _made.clear()
    _made[run] += 1
    cell = metadata.get("cellId") or (metadata.get("colab") or {}).get("cell_id")
    code = request.get("content", {}).get("code")
    is_voila = "VOILA_BASE_URL" in os.environ
    if is_voila:
        # Voilà runs the cells once and in order, for visitors who may share a browser.
        keys = [[code, getattr(shell, "execution_count", 0)]]
    else:
        # A notebook keeps its path when its kernel is shut down, and its kernel when it is renamed.
        path = os.environ.get("JPY_SESSION_NAME") or os.path.abspath("")
        app = getattr(getattr(shell, "kernel", None), "parent", None)
        places = filter(None, [path, getattr(app, "connection_file", None)])
        keys = [[os.environ.get("JUPYTERHUB_USER"), location, cell or code] for location in places]
    return {
        "panel": secrets.token_hex(8),
        "cells": [_digest([*key, _made[run]]) for key in keys],
        "perTab": is_voila or not cell,
    }


def _digest(parts: list[object]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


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
    if (
        content := context.received(key, data, last=last)
    ) is None or key in state.session.recovered:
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
    for result in state.results.values():
        merged = result.opened_in(merged)
    merged = Inheritance(copy, {name: state.choice(name) for name in SCORING}).checked(merged)
    return merged.changed(
        quiz=merged.quiz or state.quiz,
        saved_work=state.session.saved_work or state.work,
        recovered=(*state.session.recovered, key),
    )
