"""What follows from a state: its comparison, picture and tables. Each is kept until it changes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from .._base.errors import GraphError, refusal
from .._base.messages import is_warning
from .._base.notes import graph_called
from .._base.types import Ints
from .._drawing import summary, window
from .._drawing.picture import Picture, Spotlight, View
from .._graph.levels import LEVELS
from .._graph.nodes import fold
from .._graph.shares import thinned
from .._scores.effects import WrongEffect
from .._scores.many import score_against
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.registry import SCORES
from .._scores.scorecard import Scorecard
from .quiz import mistakes, rows_of
from .state import State

T = TypeVar("T")

STANDING_SCORES = ("shd", "precision", "recall", "f1", "added", "removed", "reversed", "changed")


class Same:
    """A key that matches only the very same object: graphs with other weights are still equal."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


@dataclass(frozen=True)
class Standing:
    """How a graph fares against the reference, or why the two cannot be compared."""

    values: list[float]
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
    return Scorecard(AlignedPair.of(reference, other, LEVELS[state.level]))


class Results:
    """Only a cache: every method gives the same answer for the same state."""

    def __init__(self) -> None:
        self._memory: dict[str, tuple[Hashable, Any]] = {}
        self._standings: dict[str, tuple[Hashable, Standing]] = {}

    def remembered(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The slot's last result while its key is unchanged."""
        if slot not in self._memory or self._memory[slot][0] != key:
            self._memory[slot] = key, compute()
        result: T = self._memory[slot][1]
        return result

    def card(self, state: State, slot: str = "card") -> Scorecard | None:
        """The chosen pair, if two graphs are chosen. Raises when they cannot be compared."""
        estimate = state.estimate
        if state.reference is None or estimate is None:
            return None
        key = self.key(state, state.reference), _key(state, estimate, state.threshold)
        return self.remembered(slot, key, lambda: card_against_reference(state, estimate))

    def picture(self, state: State) -> Picture | None:
        card = self.card(state)
        if card is None:
            return None
        # The highlight switch is left out, since the browser colours the edges.
        view = View(
            view=state.drawn_view,
            lang=state.language,
            only=state.only,
            focus=state.focus,
            weights=state.weights,
            window=state.window,
            whole=state.shows_whole,
            spotlight=_spotlight(state, card),
            marked=rows_of(
                card.pair, state.quiz.marked if state.quiz and state.is_concealed else ()
            ),
            concealed=state.is_concealed,
        )
        return self.remembered("picture", (Same(card), view), lambda: Picture(card, view))

    def shown(self, state: State) -> Picture:
        picture = self.picture(state)
        if picture is None:
            raise refusal("error.nothing_to_save")
        return picture

    def key(self, state: State, name: str) -> Hashable:
        """What a graph's place in the tables depends on."""
        return _key(state, name, state.threshold_of(name))

    def standings(self, state: State) -> dict[str, Standing]:
        """Every graph but the reference. Only those that have changed are scored again."""
        if state.reference is None:
            return {}
        base = self.key(state, state.reference)
        keys = {n: (base, self.key(state, n)) for n in state.graphs if n != state.reference}
        kept = {n: known for n, known in self._standings.items() if known[0] == keys.get(n)}
        if stale := [name for name in keys if name not in kept]:
            reference = named(state, state.reference, state.reference_threshold, reused=True)
            others = [named(state, name, state.threshold) for name in stale]
            scores = [SCORES[name] for name in STANDING_SCORES]
            rows = score_against(reference, others, scores, LEVELS[state.level])
            for name, row in zip(stale, rows, strict=True):
                if isinstance(row.result, GraphError):
                    kept[name] = keys[name], Standing(row.values, error=row.result.args[0])
                else:
                    pair = row.result.pair
                    notes = (*pair.matching_notes, *pair.share_notes, *pair.direction_notes)
                    kept[name] = keys[name], Standing(row.values, tuple(filter(is_warning, notes)))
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
        picture = self.shown(state)

        def compute() -> Ints:
            pair, only = picture.pair, state.only
            rows = summary.differing_rows(
                pair, window.wanted_pairs(pair.diff, only) if only else None
            )
            if state.query.strip():
                nodes = self.matching_nodes(state)
            elif picture.focus is not None:
                nodes = [picture.focus]
            else:
                return rows
            low, high = (np.isin(end[rows], nodes) for end in pair.diff.ends)
            return rows[low | high]

        key = Same(picture.card), state.only, state.focus, state.query
        return self.remembered("rows", key, compute)


def shown_effect(state: State, card: Scorecard) -> WrongEffect | None:
    if state.effect is None or not card.is_quick():
        return None
    card.outcome("sid")
    ends = tuple(map(card.pair.index.get, state.effect))
    return next((w for w in card.wrong_effects() or [] if (w.cause, w.effect) == ends), None)


def _spotlight(state: State, card: Scorecard) -> Spotlight | None:
    if state.quiz and state.quiz.shown:
        mistake = mistakes(state.quiz, card).get(state.quiz.shown)
        return mistake.spotlight if mistake else None
    wrong, names = shown_effect(state, card), card.pair.nodes
    if wrong is None:
        return None
    # The path in the reference, and in the estimate the edges that say what to adjust for.
    path = rows_of(card.pair, ((names[a], names[b]) for a, b in pairwise(wrong.walk)))
    into = rows_of(card.pair, ((names[node], names[wrong.cause]) for node in wrong.adjusted))
    return Spotlight(frozenset([*wrong.walk, *wrong.adjusted]), path, into)


def _key(state: State, name: str, threshold: float) -> Hashable:
    return name, Same(state.graphs[name]), state.level, threshold * state.is_weighted(name)
