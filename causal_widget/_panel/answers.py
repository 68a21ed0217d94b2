"""A quiz's answers: which are right, and which edges lie behind each that is not."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .._base.messages import Message
from .._drawing.view import Spotlight, wanted_pairs
from .._scores.pair import AlignedPair
from .._scores.scorecard import Scorecard
from .state import Question, Quiz

SCORES_ASKED: tuple[Question, ...] = ("shd", "precision", "recall")
_DECIMAL = r"(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})"
_SUM = rf"{_DECIMAL}(?:\+{_DECIMAL}){{0,50}}"
_TERM = rf"({_DECIMAL}|\({_SUM}\))"
_ANSWER = re.compile(rf"({_SUM})|({_DECIMAL})%|{_TERM}/{_TERM}", re.ASCII)
# What the keys for . , and / give with a Japanese input method.
_SIGNS = str.maketrans("。、・÷⁄", ".,///")
_UNDEFINED = ("undefined", "nan", "未定義")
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
    # Of a calculation that is written out, the result counts.
    plain = unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS).rpartition("=")[2]
    text, value = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", plain), card.value(name)
    answer = math.nan if text in _UNDEFINED else _number(re.sub(r"^0,(?=\d)", "0.", text))
    if math.isnan(value):
        is_right = answer is not None and math.isnan(answer)
        return None if is_right else Mistake([Message("quiz.undefined")])
    if answer is None:
        return Mistake([Message("quiz.not_a_number")])
    # Two decimals may be rounded or cut off. A fraction or a count is exact.
    if abs(answer - value) < (1e-9 if "/" in text or name == "shd" else 0.00999):
        return None
    pair, none = card.pair, frozenset[int]()
    rows = _rows(pair, {"shd": "shd", "precision": "fp", "recall": "fn"}[name])
    side = {"shd": None, "precision": "estimate", "recall": "reference"}[name]
    light = _spotlight(
        pair, none if side == "estimate" else rows, none if side == "reference" else rows
    )
    return Mistake(
        [Message(f"quiz.{name}", pairs=_listed(pair, rows, side))], light if rows else None
    )


def _number(text: str) -> float | None:
    """A decimal, a percentage, a sum or a fraction such as 3/(3+2). 0/0 is NaN."""
    if not (match := _ANSWER.fullmatch(text)):
        return None
    top, *rest = (sum(map(float, part.strip("()").split("+"))) for part in match.groups() if part)
    bottom = rest[0] if rest else 100 if match[2] else 1
    return top / bottom if bottom else None if top else math.nan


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
