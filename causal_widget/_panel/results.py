"""What follows from a state: its comparison, picture and tables. Each is kept until it changes."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.messages import is_warning
from .._base.notes import graph_called
from .._base.types import Ints
from .._drawing import summary
from .._drawing.view import View, ViewOptions, wanted_pairs
from .._graph import marks
from .._graph.levels import LEVELS
from .._graph.nodes import fold
from .._graph.shares import thinned
from .._inputs.conventions import Reading
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.registry import SCORES
from .._scores.scorecard import Scorecard
from .._scores.tables import class_scores, score_against
from . import lighting, ordering
from .memory import Memory, Same
from .quiz import rows_of
from .state import State

_PARTS = ("added", "removed", "reversed", "changed")
STANDING_SCORES = ("shd", "precision", "recall", "f1", "jaccard", *_PARTS)


def standing_scores(state: State) -> list[str]:
    """Those that the leaderboard shows."""
    shd, *rates = summary.headline_scores(state.truth)
    return [shd, *_class_scores(state), *rates, *(_PARTS if state.truth else _PARTS[2:])]


def _class_scores(state: State) -> list[str]:
    reference = state.graphs[str(state.reference)]
    pairs = ((reference, graph) for graph in state.graphs.values())
    return [score.name for score in class_scores(pairs, LEVELS[state.level])]


@dataclass(frozen=True)
class Standing:
    """How a graph fares against the reference, or why the two cannot be compared."""

    values: dict[str, float]
    warnings: tuple[str, ...] = ()
    error: str | None = None


def named(state: State, name: str, threshold: float, *, reused: bool = False) -> NamedGraph:
    is_thinned = threshold and state.is_weighted(name)
    title = summary.with_threshold(name, threshold) if is_thinned else name
    graph = thinned(state.graphs[name], threshold)
    return NamedGraph.of(graph, LEVELS[state.level], title, graph_called(name), reused=reused)


def card_against_reference(state: State, estimate: str) -> Scorecard:
    """Raises a GraphError if the two cannot be compared."""
    assert state.reference is not None
    reference = named(state, state.reference, state.reference_threshold)
    other = named(state, estimate, state.threshold)
    pair = AlignedPair.of(reference, other, LEVELS[state.level], truth=state.truth)
    test = state.shown_test if estimate == state.estimate else None
    return Scorecard(replace(pair, findings=test.findings) if test else pair)


def card_if_transposed(state: State, estimate: str, name: str) -> Scorecard:
    """Of the reference and an estimate, after the one called `name` has been transposed."""
    entry, graph = state.entries[name], state.graphs[name]
    turned = replace(graph, edges=graph.edges.with_kinds(marks.MIRROR[graph.edges.kind]))
    state = state.with_entries({name: replace(entry, reading=Reading(turned))})
    return card_against_reference(state, estimate)


class Results(Memory):
    """Only a cache: every method gives the same answer for the same state."""

    def __init__(self) -> None:
        super().__init__()
        self._standings: dict[str, tuple[Hashable, Standing]] = {}

    def card(self, state: State, slot: str = "card") -> Scorecard | None:
        """The chosen pair, if two graphs are chosen. Raises when they cannot be compared."""
        estimate = state.estimate
        if state.reference is None or estimate is None:
            return None
        graphs = self.key(state, state.reference), _key(state, estimate, state.threshold)
        key = graphs, state.truth, Same(state.shown_test)
        return self.remembered(slot, key, lambda: card_against_reference(state, estimate))

    def picture(self, state: State) -> View | None:
        card = self.card(state)
        if card is None:
            return None
        # The highlight switch is left out, since the browser colours the edges.
        view = ViewOptions(
            view=state.drawn_view,
            lang=state.language,
            only=state.only,
            focus=state.focus,
            weights=state.weights,
            window=state.window,
            whole=state.shows_whole,
            spotlight=lighting.spotlight(state, self, card),
            marked=rows_of(
                card.pair, state.quiz.marked if state.quiz and state.is_concealed else ()
            ),
            concealed=state.is_concealed,
        )
        return self.remembered("picture", (Same(card), view), lambda: View(card, view))

    def shown(self, state: State) -> View:
        view = self.picture(state)
        if view is None:
            raise graph_error("error.nothing_to_save")
        return view

    def key(self, state: State, name: str) -> Hashable:
        """What a graph's place in the tables depends on."""
        return _key(state, name, state.threshold_of(name))

    def standings(self, state: State) -> dict[str, Standing]:
        """Every graph but the reference. Only those that have changed are scored again."""
        if state.reference is None:
            return {}
        names = (*STANDING_SCORES, *_class_scores(state))
        base = self.key(state, state.reference), names
        keys = {n: (base, self.key(state, n)) for n in state.graphs if n != state.reference}
        kept = {n: known for n, known in self._standings.items() if known[0] == keys.get(n)}
        if stale := [name for name in keys if name not in kept]:
            reference = named(state, state.reference, state.reference_threshold, reused=True)
            others = [named(state, name, state.threshold) for name in stale]
            scores = [SCORES[name] for name in names]
            rows = score_against(reference, others, scores, LEVELS[state.level])
            for name, row in zip(stale, rows, strict=True):
                values = dict(zip(names, row.values, strict=True))
                if isinstance(row.result, GraphError):
                    kept[name] = keys[name], Standing(values, error=row.result.args[0])
                else:
                    pair = row.result.pair
                    warnings = [
                        n for n in pair.warnings if is_warning(n) or n in pair.direction_notes
                    ]
                    kept[name] = keys[name], Standing(values, tuple(warnings))
        self._standings = kept
        return {name: kept[name][1] for name in keys}

    def matching_nodes(self, state: State) -> list[int]:
        """The nodes whose names hold the search text, an exact match first."""
        names, query = self.shown(state).pair.nodes, fold(state.query)
        if not query:
            return []
        folded = self.remembered("folded", Same(names), lambda: list(map(fold, names)))
        found = [i for i, name in enumerate(folded) if query in name]
        return sorted(found, key=lambda i: (names[i] != state.query, folded[i] != query))

    def listed_rows(self, state: State) -> Ints:
        """The rows of the table of differences. It follows the filter, and the search or focus."""
        view = self.shown(state)
        pair, card = view.pair, view.card

        def compute() -> Ints:
            if state.cell:
                return lighting.rows_in_cell(state, self, card)
            if state.only or state.order == "weight":
                rows = summary.differing_rows(pair, wanted_pairs(pair, state.only))
            else:
                rows = summary.differing_rows(pair)
            if state.query.strip():
                nodes = self.matching_nodes(state)
            elif view.focus is not None:
                nodes = [view.focus]
            else:
                return rows
            low, high = (np.isin(end[rows], nodes) for end in pair.diff.ends)
            return rows[low | high]

        key = Same(card), state.only, state.focus, state.query, state.cell, state.order
        return ordering.in_order(self.remembered("rows", key, compute), state, self, card)


def _key(state: State, name: str, threshold: float) -> Hashable:
    return name, Same(state.graphs[name]), state.level, threshold * state.is_weighted(name)
