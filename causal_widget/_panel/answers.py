"""A quiz's answers: which are right, and what went wrong in each that is not."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .._base.messages import Message
from .._drawing.view import Spotlight, wanted_pairs
from .._scores.pair import AlignedPair
from .._scores.scorecard import Scorecard
from .arithmetic import Step, steps_of
from .state import Question, Quiz

SCORES_ASKED: tuple[Question, ...] = ("shd", "precision", "recall")
_OTHER_SHARE = {"precision": "recall", "recall": "precision"}
# Two decimals may be rounded or cut off.
_WITHIN = 0.00999
_MOST_LISTED = 12


@dataclass(frozen=True)
class Mistake:
    hint: list[Message]
    spotlight: Spotlight | None = None


def rows_of(pair: AlignedPair, marked: Iterable[tuple[str, str]]) -> frozenset[int]:
    known = (ends for ends in marked if all(name in pair.index for name in ends))
    return frozenset(row for ends in known if (row := pair.row_of(*ends)) is not None)


def mistakes(quiz: Quiz, card: Scorecard) -> dict[Question, Mistake]:
    if quiz.answers is None:
        return {}
    pair, found = card.pair, dict[Question, Mistake]()
    differing, marked = _rows(pair, "shd"), rows_of(pair, quiz.checked)
    if wrong := differing ^ marked:
        kinds = ("missed", differing - marked), ("needless", marked - differing)
        hint = [Message(f"quiz.{kind}", pairs=_listed(pair, rows)) for kind, rows in kinds if rows]
        found["pairs"] = Mistake(hint, _spotlight(pair, wrong, wrong))
    for name, typed in zip(SCORES_ASKED, quiz.answers, strict=True):
        if mistake := _mistake(name, typed, card):
            found[name] = mistake
    return found


def _mistake(name: Question, typed: str, card: Scorecard) -> Mistake | None:
    """Every step of a calculation that is written out must be right."""
    steps, value = steps_of(typed), card.value(name)
    if steps is None:
        return Mistake([Message("quiz.not_a_number")])
    wrong = next((step for step in steps if not _stands_for(step, value, name)), None)
    if wrong is None:
        return None
    if math.isnan(value):
        return Mistake([Message("quiz.undefined")])
    unequal, slips = _unequal_steps(steps), _slips(name, wrong, card)
    # After a first step that is right, the edges are not the trouble.
    if slips or (unequal and wrong is not steps[0]):
        return Mistake([*unequal, *slips])
    pair, none = card.pair, frozenset[int]()
    rows = _rows(pair, {"shd": "shd", "precision": "fp", "recall": "fn"}[name])
    side = {"shd": None, "precision": "estimate", "recall": "reference"}[name]
    light = _spotlight(
        pair, none if side == "estimate" else rows, none if side == "reference" else rows
    )
    hint = [*unequal, Message(f"quiz.{name}", pairs=_listed(pair, rows, side))]
    return Mistake(hint, light if rows else None)


def _stands_for(step: Step, value: float, name: str) -> bool:
    """A fraction or a count is exact, and a decimal need only be near."""
    if math.isnan(value):
        return math.isnan(step.value)
    is_exact = name == "shd" or "/" in step.text or "分の" in step.text
    return abs(step.value - value) < (1e-9 if is_exact else _WITHIN)


def _unequal_steps(steps: list[Step]) -> list[Message]:
    for left, right in pairwise(steps):
        if not abs(left.value - right.value) < _WITHIN:
            return [Message("quiz.unequal", left=left.text, right=right.text)]
    return []


def _slips(name: Question, step: Step, card: Scorecard) -> list[Message]:
    """Name the mistakes in a share that have nothing to do with counting edges."""
    if name not in _OTHER_SHARE:
        return []
    value, slips = card.value(name), []
    is_hundredth = step.text.endswith("%") and abs(100 * step.value - value) < _WITHIN
    if step.value > 1 or is_hundredth:
        slips.append(Message("quiz.scale"))
    if _stands_for(step, card.value(_OTHER_SHARE[name]), name):
        slips.append(Message(f"quiz.swapped_{name}"))
    is_rounded_or_cut = -0.1 < step.value - value < 0.0501
    if re.fullmatch(r"0?[.,][1-9]|[1-9]0%", step.text) and is_rounded_or_cut:
        slips.append(Message("quiz.one_decimal"))
    return slips


def _rows(pair: AlignedPair, only: str) -> frozenset[int]:
    return frozenset(np.flatnonzero(wanted_pairs(pair, only)).tolist())


def _spotlight(pair: AlignedPair, reference: frozenset[int], estimate: frozenset[int]) -> Spotlight:
    nodes = frozenset(int(end[row]) for row in reference | estimate for end in pair.diff.ends)
    return Spotlight(nodes, reference, estimate)


def _listed(pair: AlignedPair, rows: frozenset[int], side: str | None = None) -> str:
    """The pairs, or one side's edges on them."""
    shown = np.array(sorted(rows)[:_MOST_LISTED], dtype=int)
    if side is None:  # as the tick boxes have them
        texts = [" – ".join(pair.nodes[end[row]] for end in pair.diff.ends) for row in shown]
    else:
        table = pair.table(shown)
        edges = zip(table["source"], table[side], table["target"], strict=True)
        texts = [
            f"{b} → {a}" if mark == "<--" else f"{a} {'→' if mark == '-->' else mark} {b}"
            for a, mark, b in edges
        ]
    return ", ".join(texts + (["…"] if len(rows) > _MOST_LISTED else [])) or Message("quiz.none")
