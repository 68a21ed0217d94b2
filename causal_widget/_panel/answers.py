"""A quiz's answers: which are right, and which edges lie behind each that is not."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._base.messages import Message
from .._drawing.view import Spotlight, wanted_pairs
from .._scores.pair import AlignedPair
from .._scores.scorecard import Scorecard
from .state import Question, Quiz

SCORES_ASKED: tuple[Question, ...] = ("shd", "precision", "recall")
_NUMBER = re.compile(r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})\s*(?:(%)|/\s*(\d{1,9}))?", re.ASCII)
_UNDEFINED = ("0/0", "undefined", "nan", "未定義")
_MOST_LISTED = 12


@dataclass(frozen=True)
class Mistake:
    hint: list[Message]
    spotlight: Spotlight | None = None


def rows_of(pair: AlignedPair, marked: Iterable[tuple[str, str]]) -> frozenset[int]:
    known = (ends for ends in marked if all(name in pair.index for name in ends))
    return frozenset(row for ends in known if (row := pair.row_of(*ends)) is not None)


def mistakes(quiz: Quiz, card: Scorecard) -> dict[Question, Mistake]:
    """What was wrong when Check was last pressed."""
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
    text, value = unicodedata.normalize("NFKC", typed).strip().lower(), card.value(name)
    says_undefined = text.replace(" ", "") in _UNDEFINED
    if math.isnan(value):
        return None if says_undefined else Mistake([Message("quiz.undefined")])
    match = _NUMBER.fullmatch(re.sub(r"^0,(?=\d)", "0.", text))
    if match and int(match[3] or 1):
        answer = float(Fraction(match[1]) / (100 if match[2] else int(match[3] or 1)))
        # Two decimals may be rounded or cut off. A fraction or a count is exact.
        if abs(answer - value) < (1e-9 if match[3] or name == "shd" else 0.00999):
            return None
    elif not says_undefined:
        return Mistake([Message("quiz.not_a_number")])
    pair, none = card.pair, frozenset[int]()
    rows = _rows(pair, {"shd": "shd", "precision": "fp", "recall": "fn"}[name])
    side = {"shd": None, "precision": "estimate", "recall": "reference"}[name]
    light = _spotlight(
        pair, none if side == "estimate" else rows, none if side == "reference" else rows
    )
    return Mistake(
        [Message(f"quiz.{name}", pairs=_listed(pair, rows, side))], light if rows else None
    )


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
    return ", ".join(texts + ["…"] * (len(rows) > _MOST_LISTED)) or Message("quiz.none")
