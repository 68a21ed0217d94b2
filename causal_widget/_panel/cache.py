"""What follows from a state: its comparison, picture and tables. Each is kept until it changes."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import chain

from .._base.errors import GraphError, graph_error
from .._base.messages import is_warning
from .._base.notes import graph_called
from .._drawing import summary
from .._drawing.view import View, ViewOptions
from .._graph import marks
from .._graph.shares import with_threshold
from .._inputs.conventions import Reading
from .._scores.evidence import Evidence
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.registry import SCORES
from .._scores.scorecard import Scorecard
from .._scores.tables import class_scores, score_against
from .answers import rows_of
from .memo import Identity, Memo
from .result import ShownSides, shown_results, shown_spreads
from .spotlight import spotlight
from .state import State

_PARTS = ("added", "removed", "reversed", "changed")
LEADERBOARD_COLUMNS = ("shd", "precision", "recall", "f1", "jaccard", *_PARTS)


def leaderboard_columns(state: State) -> list[str]:
    shd, *rates = summary.headline_scores(state.compared.truth)
    return [shd, *_class_scores(state), *rates, *(_PARTS if state.compared.truth else _PARTS[2:])]


def _class_scores(state: State) -> list[str]:
    reference = state.graphs[str(state.compared.reference)]
    pairs = ((reference, graph) for graph in state.graphs.values())
    return [score.name for score in class_scores(pairs, state.level)]


@dataclass(frozen=True)
class LeaderboardScores:
    """How a graph fares against the reference, or why the two cannot be compared."""

    values: dict[str, float]
    warnings: tuple[str, ...] = ()
    error: str | None = None


def named(state: State, name: str, threshold: float, *, reused: bool = False) -> NamedGraph:
    title = summary.with_threshold(name, state.graphs[name], threshold)
    graph = with_threshold(state.graphs[name], threshold)
    return NamedGraph.of(graph, state.level, title, graph_called(name), reused=reused)


def card_against_reference(state: State, estimate: str) -> Scorecard:
    """Raises a GraphError if the two cannot be compared."""
    pair = _bare_pair(state, estimate)
    evidence = _evidence(state, estimate, pair)
    return Scorecard(replace(pair, evidence=evidence, spreads=shown_spreads(state)))


def _sides(state: State, estimate: str | None) -> ShownSides:
    """Without an estimate, the reference is alone."""
    return (
        state.sides[:1]
        if estimate is None
        else (state.sides[0], (estimate, state.as_estimate(estimate)))
    )


def _bare_pair(state: State, estimate: str | None) -> AlignedPair:
    graphs = [named(state, *side) for side in _sides(state, estimate)]
    pair = AlignedPair.of(graphs[0], graphs[-1], state.level, truth=state.compared.truth)
    return pair if estimate is not None else replace(pair, is_alone=True)


def _evidence(state: State, estimate: str | None, pair: AlignedPair) -> tuple[Evidence, ...]:
    sides = _sides(state, estimate)
    said = (result.evidence(state, sides, pair) for result in shown_results(state))
    return tuple(sorted(chain(*said), key=lambda each: each.name))


def card_if_transposed(state: State, estimate: str, name: str) -> Scorecard:
    """Score the reference and an estimate after transposing the one called `name`."""
    entry, graph = state.entries[name], state.graphs[name]
    turned = replace(graph, edges=graph.edges.with_kinds(marks.MIRROR[graph.edges.kind]))
    state = replace(state.with_entries({name: replace(entry, reading=Reading(turned))}), results={})
    return card_against_reference(state, estimate)


class Cache(Memo):
    """Every method gives the same answer for the same state."""

    def __init__(self) -> None:
        super().__init__()
        self._leaderboard: dict[str, tuple[Hashable, LeaderboardScores]] = {}

    def card(self, state: State, slot: str = "card") -> Scorecard | None:
        """Return the chosen pair or the lone graph. Raises when two cannot be compared."""
        estimate = state.compared.estimate
        if None in state.compared.pair and not state.is_alone:
            return None
        key = *(_key(state, *side) for side in _sides(state, estimate)), state.compared.truth
        pair = self.remembered(f"pair of {slot}", key, lambda: _bare_pair(state, estimate))
        # Any graph may change the evidence. If it has not, the card stays, with its scores.
        about = *map(Identity, [pair, *state.graphs.values(), *shown_results(state)]), *state.graphs
        evidence = self.remembered(
            f"evidence of {slot}", about, lambda: _evidence(state, estimate, pair)
        )
        spreads = shown_spreads(state)
        return self.remembered(
            slot,
            (Identity(pair), evidence, spreads),
            lambda: Scorecard(replace(pair, evidence=evidence, spreads=spreads)),
        )

    def view(self, state: State) -> View | None:
        card = self.card(state)
        if card is None:
            return None
        # The highlight switch is left out, since the browser colours the edges.
        view = ViewOptions(
            view=state.drawn_view,
            lang=state.language,
            only=state.chosen.only,
            focus=state.chosen.focus,
            weights=state.display.weights,
            window=state.extent.window,
            whole=state.shows_whole,
            spotlight=spotlight(state, self, card),
            marked=rows_of(
                card.pair, state.quiz.marked if state.quiz and state.is_concealed else ()
            ),
            concealed=state.is_concealed,
            is_about_fit=_is_about_fit(state, card.pair),
        )
        return self.remembered("picture", (Identity(card), view), lambda: View(card, view))

    def shown(self, state: State) -> View:
        view = self.view(state)
        if view is None:
            raise graph_error("error.nothing_to_save")
        return view

    def key(self, state: State, name: str) -> Hashable:
        """What a graph's place in the tables depends on."""
        return _key(state, name, state.threshold_of(name))

    def leaderboard(self, state: State) -> dict[str, LeaderboardScores]:
        """Every graph but the reference. Only those that have changed are scored again."""
        if state.compared.reference is None:
            return {}
        names = (*LEADERBOARD_COLUMNS, *_class_scores(state))
        base = self.key(state, state.compared.reference), names
        keys = {
            n: (base, self.key(state, n)) for n in state.graphs if n != state.compared.reference
        }
        kept = {n: known for n, known in self._leaderboard.items() if known[0] == keys.get(n)}
        if stale := [name for name in keys if name not in kept]:
            reference = named(state, *state.sides[0], reused=True)
            others = [named(state, name, state.as_estimate(name)) for name in stale]
            scores = [SCORES[name] for name in names]
            rows = score_against(reference, others, scores, state.level)
            for name, row in zip(stale, rows, strict=True):
                values = dict(zip(names, row.values, strict=True))
                if isinstance(row.result, GraphError):
                    kept[name] = keys[name], LeaderboardScores(values, error=row.result.args[0])
                else:
                    pair = row.result.pair
                    warnings = [
                        n for n in pair.warnings if is_warning(n) or n in pair.direction_notes
                    ]
                    kept[name] = keys[name], LeaderboardScores(values, tuple(warnings))
        self._leaderboard = kept
        return {name: kept[name][1] for name in keys}


def _is_about_fit(state: State, pair: AlignedPair) -> bool:
    """A filter asks for differences again, and a lone graph has none."""
    has_fit = any(each.section for each in pair.evidence)
    return has_fit and state.tools.is_about_fit and not (state.chosen.only or pair.is_alone)


def _key(state: State, name: str, threshold: float) -> Hashable:
    return name, Identity(state.graphs[name]), state.compared.level, threshold
