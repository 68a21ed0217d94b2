"""The pairs that the user has settled, which follow from the edited copies and their reasons."""

from collections.abc import Sequence

import numpy as np

from .._graph import marks
from .._graph.editing import marks_between
from .._graph.knowledge import Rules
from .._graph.model import MarkedGraph
from .._scores.diff import Diff
from .._scores.evidence import Evidence
from .._stats.accounts.decisions import Decision, settled_account
from .entries import History
from .state import State


def decisions_in(graph: MarkedGraph, history: History) -> dict[frozenset[str], Decision]:
    """A pair is settled if it has been changed, or if it has been kept on its card."""
    original = history.original_named_as(graph)
    found = {}
    for ends in [*history.reasons, *differing_pairs(original, graph)]:
        ways, reason = [], history.reasons.get(ends, "")
        for a, b in ((min(ends), max(ends)), (max(ends), min(ends))):
            ways.append(
                Decision(a, b, marks_between(original, a, b), marks_between(graph, a, b), reason)
            )
        found[ends] = min(ways, key=_reads_backwards)
    return found


def _reads_backwards(decision: Decision) -> list[bool]:
    return [text.split()[0] in _BACKWARDS for text in (decision.now, decision.was) if text]


_BACKWARDS = [text for kind, text in enumerate(marks.TEXT) if marks.WRITTEN_BACKWARDS[kind]]


def differing_pairs(first: MarkedGraph, second: MarkedGraph) -> list[frozenset[str]]:
    """The nodes are matched by name, since a copy may have gained some."""
    union = {name: i for i, name in enumerate(dict.fromkeys([*first.names, *second.names]))}
    own = second.edges.renumber(np.array([union[name] for name in second.names], dtype=np.int64))
    diff, names = Diff.between(first.edges, own), list(union)
    ends = (end[diff.status != 0].tolist() for end in diff.ends)
    return [frozenset((names[a], names[b])) for a, b in zip(*ends, strict=True)]


def all_decisions(state: State) -> list[Decision]:
    """Where two copies settle one pair, the later copy holds."""
    found: dict[frozenset[str], Decision] = {}
    for name, entry in state.entries.items():
        if entry.history:
            found |= decisions_in(state.graphs[name], entry.history)
    return list(found.values())


def decisions_account(state: State, names: Sequence[str]) -> list[Evidence]:
    """Give the decisions of the edited copies among these graphs, if they have any."""
    by_graph = {
        name: list(found.values())
        for name, entry in state.entries.items()
        if name in names
        and entry.history
        and (found := decisions_in(state.graphs[name], entry.history))
    }
    return [settled_account(by_graph)] if by_graph else []


def under_decisions(given: Rules, state: State) -> Rules:
    for name, entry in state.entries.items():
        if entry.history:
            graph = state.graphs[name]
            settled = [each[:4] for each in decisions_in(graph, entry.history).values()]
            given = given.spelled_as(graph.nodes).under(Rules.of_decisions(graph, settled))
    return given
