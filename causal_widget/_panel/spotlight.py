"""What is in the spotlight: the edges behind a count, an effect or a mistake in a quiz."""

from itertools import pairwise

import numpy as np

from .._base.errors import GraphError
from .._base.types import Ints
from .._drawing import summary
from .._drawing.adjustment import adjustment_spotlight
from .._drawing.view import Spotlight
from .._scores.adjustment import Adjustment, adjustment, why_no_adjustment
from .._scores.confusion import (
    BREAKDOWNS,
    CONFUSIONS,
    Breakdown,
    By,
    Confusion,
    breakdown,
    confusion,
)
from .._scores.scorecard import Scorecard
from .._scores.wrong_effects import WrongEffect
from .answers import mistakes, rows_of
from .memo import Identity, Memo
from .state import State

# Of a count's pairs, a window on a large graph opens on this many.
_FOREMOST_PAIRS = 6


def cached_confusion(memo: Memo, card: Scorecard, of: str) -> Confusion:
    return memo.remembered(f"of {of}", Identity(card), lambda: confusion(card.pair, of))


def cached_breakdown(memo: Memo, card: Scorecard, by: str) -> Breakdown:
    return memo.remembered(f"by {by}", Identity(card), lambda: breakdown(card.pair, by))


def breakdowns_of(card: Scorecard) -> tuple[By, ...]:
    return BREAKDOWNS if card.pair.timing else ("node",)


def rows_in_cell(state: State, memo: Memo, card: Scorecard) -> Ints:
    """The rows of the diff that the chosen cell counts, differences first."""
    chosen = np.zeros(len(card.pair.diff.pairs), dtype=bool)
    table, row, column = state.chosen.cell or ("", "", "")
    if table in CONFUSIONS:
        chosen[cached_confusion(memo, card, table).pairs_in(row, column)] = True
    elif table in breakdowns_of(card):
        chosen[cached_breakdown(memo, card, table).pairs_in(row)] = True
    return summary.differing_rows(card.pair, chosen)


def shown_effect(state: State, card: Scorecard) -> WrongEffect | None:
    if state.chosen.effect is None or not card.is_quick():
        return None
    card.outcome("sid")
    ends = tuple(map(card.pair.index.get, state.chosen.effect))
    return next((w for w in card.wrong_effects() or [] if (w.cause, w.effect) == ends), None)


def adjusted(state: State, memo: Memo, card: Scorecard) -> Adjustment | str | None:
    """What the two graphs would adjust for, once both ends are chosen, or why they cannot."""

    def compute() -> Adjustment | str | None:
        if state.chosen.exposure is None or state.chosen.outcome is None:
            return why_no_adjustment(card.pair)
        try:
            return adjustment(card.pair, state.chosen.exposure, state.chosen.outcome)
        except GraphError as error:
            reason: str = error.args[0]
            return reason

    return memo.remembered("adjustment", (Identity(card), state.chosen.ends), compute)


def shown_set(state: State, found: Adjustment) -> int | None:
    is_there = state.chosen.chosen_set is not None and state.chosen.chosen_set < len(found.lines)
    return state.chosen.chosen_set if is_there else found.telling_set


def spotlight(state: State, memo: Memo, card: Scorecard) -> Spotlight | None:
    if state.quiz and state.quiz.shown:
        mistake = mistakes(state.quiz, card).get(state.quiz.shown)
        return mistake.spotlight if mistake else None
    if state.chosen.cell:
        key = Identity(card), state.chosen.cell
        return memo.remembered("cell", key, lambda: _on_cell(state, memo, card))
    if state.chosen.tracing and isinstance(found := adjusted(state, memo, card), Adjustment):
        return adjustment_spotlight(card.pair, found, shown_set(state, found))
    wrong, names = shown_effect(state, card), card.pair.nodes
    if wrong is None:
        return None
    # The path in the reference, and in the estimate the edges that say what to adjust for.
    path = rows_of(card.pair, ((names[a], names[b]) for a, b in pairwise(wrong.walk)))
    into = rows_of(card.pair, ((names[node], names[wrong.cause]) for node in wrong.adjusted))
    return Spotlight(frozenset([*wrong.walk, *wrong.adjusted]), path, into)


def _on_cell(state: State, memo: Memo, card: Scorecard) -> Spotlight:
    rows = rows_in_cell(state, memo, card)
    ends = np.column_stack([end[rows] for end in card.pair.diff.ends]).ravel().tolist()
    lit = frozenset(rows.tolist())
    return Spotlight(frozenset(ends), lit, lit, tuple(dict.fromkeys(ends[: 2 * _FOREMOST_PAIRS])))
