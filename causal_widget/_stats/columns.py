"""What the cells of one column mean: numbers or categories, and which stand for no answer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._base.errors import graph_error
from .._base.lazy import pd
from .._base.messages import Message, listing, quote
from .._base.types import Floats, Ints
from .._graph.nodes import node_name
from .._inputs.data_cells import MISSING_MARKS, is_blank, read_cells, shown_cell, tidied
from .._inputs.tables.cells import DASHES, to_number

# Numbers with no more values than this may be codes, beside which a word is one more category.
_FEW_CODES = 10
# The numbers with which surveys and instruments write "refused", "do not know" and "no reading".
_ENDINGS = ("99", "98", "97", "99.9", "99.99")
_LONG_CODES = [float("9" * n + ending) for n in range(8) for ending in _ENDINGS]
_LONG_CODES += [float(digit * n) for digit in "78" for n in range(2, 10)]
_CODES = np.sort([*_LONG_CODES, 7, 8, 9, *(-code for code in [*_LONG_CODES, 66, *range(1, 10)])])
_WORLD_REGION = re.compile(r"(?i)eu|europe|asia|africa|oceania|emea|apac|latam")
_MOST_WILD, _NEARLY_ALL = 5, 0.8
_BASELINES = [
    re.compile(f"(?i){words}")
    for words in (
        r"(control|ctrl|ctl|placebo|sham|vehicle|baseline|reference)(\W.*)?|(対照|統制|プラセボ|コントロール)群?",
        r"no|none|never|false|absent|untreated|unexposed|negative|(no|not|non|without)\W.*"
        r"|usual care|standard|before|pre|なし|無し?|いいえ|.*なし|[非未].+",
    )
]


class Column(NamedTuple):
    """A category's values are positions in `levels`. NaN is missing."""

    values: Floats
    levels: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()

    @property
    def distinct(self) -> int:
        return len(np.unique(self.values[~np.isnan(self.values)]))

    @property
    def is_identifier(self) -> bool:
        """Whether it is text with another value in nearly every row, as names or dates are."""
        return len(self.levels or ()) > _NEARLY_ALL * int(np.sum(~np.isnan(self.values)))

    def as_cells(self) -> Any:
        """The values as a DataFrame would hold them."""
        if self.levels is None:
            return self.values
        codes = np.nan_to_num(self.values, nan=-1).astype(int)
        # Two of a stored check's categories may be written alike, as 1 and "1" are.
        return pd.Categorical(np.array([*self.levels, None])[codes], [*dict.fromkeys(self.levels)])


@dataclass(frozen=True)
class ColumnReader:
    """`place` names a row by its position. `decimal` is the file's decimal mark, if it is known."""

    place: Callable[[int], str]
    is_file: bool
    decimal: str | None = None

    def read(
        self, cells: pd.Series[Any], missing: Sequence[str] | None, *, is_category: bool
    ) -> Column:
        """`missing` are the values that stand for no answer, or None to go by the defaults."""
        if cells.dtype == object and not self.is_file:
            for kind in set(map(type, cells)) & {list, dict, set, np.ndarray}:
                raise graph_error("check.column_type", kind=kind.__name__)
            cells = cells.where(cells.notna(), np.nan).infer_objects()
        if cells.dtype.kind in "mMc":
            raise graph_error("check.column_type", kind=str(cells.dtype))
        numbers = self._numbers(cells, missing, is_category=is_category)
        if numbers is None:
            return self._categories(cells, missing)
        if missing is None:
            codes = missing_codes(numbers)
        else:
            codes = [number for number in map(to_number, missing) if number is not None]
        is_code, notes = np.isin(numbers, codes), list[str]()
        if missing is None and codes:
            notes.append(Message("table.codes", values=_listed(codes), count=int(is_code.sum())))
        numbers = np.where(is_code, np.nan, numbers)
        if is_category:
            levels = np.unique(numbers[~np.isnan(numbers)])
            positions = np.where(np.isnan(numbers), np.nan, levels.searchsorted(numbers))
            return Column(positions, tuple(map(_written, levels)), tuple(notes))
        if len(wild := wild_cells(numbers)):
            where = self.place(int(wild[0]))
            notes.append(Message("table.wild", values=_listed(numbers[wild]), row=where))
        return Column(numbers, None, tuple(notes))

    def typed(self, cells: pd.Series[Any], missing: Sequence[str] | None) -> Any:
        """A file's text as numbers or categories, with no judgement of the numbers."""
        numbers = self._numbers(cells, missing, is_category=False)
        return self._categories(cells, missing).as_cells() if numbers is None else numbers

    def _numbers(
        self, cells: pd.Series[Any], missing: Sequence[str] | None, *, is_category: bool
    ) -> Floats | None:
        """The cells as numbers, or None if they are categories."""
        if cells.dtype.kind in "iuf":
            return cells.to_numpy(dtype=float, na_value=np.nan)
        if cells.dtype.kind == "b" or isinstance(cells.dtype, pd.CategoricalDtype):
            return None
        texts = cells.tolist() if self.is_file else list(map(node_name, cells.tolist()))
        blanks = MISSING_MARKS if missing is None else set(map(tidied, missing))
        numbers, words = read_cells(texts, self.decimal, blanks)
        found = numbers[~np.isnan(numbers)]
        has_many = len(np.unique(found)) > _FEW_CODES
        if not words and (self.is_file or has_many):
            return numbers
        are_few = len(found) > len(words) and (has_many or len(words) <= max(len(found) / 50, 1))
        if words and are_few and not is_category:
            where, word = self.place(words[0]), shown_cell(texts[words[0]])
            raise graph_error("error.stray_word", row=where, found=word)
        return None

    def _categories(self, cells: pd.Series[Any], missing: Sequence[str] | None) -> Column:
        is_typed = cells.dtype.kind == "b" or isinstance(cells.dtype, pd.CategoricalDtype)
        codes, distinct = (cells if is_typed else cells.map(node_name)).factorize(sort=True)
        spellings = [tidied(str(each)) for each in distinct]
        counts: Counter[str] = Counter()
        for text, count in zip(spellings, np.bincount(codes[codes >= 0]).tolist(), strict=True):
            counts[text] += count
        written, notes = [text for text in counts if text], list[str]()
        if missing is None:
            blanks = self._blanks(written)
            if blanks:
                total = sum(counts[text] for text in blanks)
                notes.append(Message("table.marks", values=listing(blanks), count=total))
        else:
            blanks = list(map(tidied, missing))
        usual = _usual_spellings({text: counts[text] for text in written if text not in blanks})
        for other in [text for text in usual if usual[text] != text][:3]:
            notes.append(Message("table.merged", a=quote(other), b=quote(usual[other])))
        levels = list(dict.fromkeys(usual.values()))
        if not is_typed:
            levels.sort(key=_baseline_first)
        position = {level: i for i, level in enumerate(levels)}
        # factorize gives a missing cell the code -1, which picks the last of these.
        values = [position[usual[text]] if text in usual else np.nan for text in spellings]
        return Column(np.array([*values, np.nan])[codes], tuple(levels), tuple(notes))

    def _blanks(self, written: Sequence[str]) -> list[str]:
        """Which of a column's categories stand for no answer."""
        # In a DataFrame, what is missing is marked so, and "NA" is whatever its owner meant.
        words = [text for text in written if self.is_file and is_blank(text)]
        marks = [text for text in written if text in MISSING_MARKS or text in DASHES]
        others = [text for text in written if text not in words and text not in marks]
        if "NA" in words and _are_regions(others):
            words.remove("NA")
        # A dash is an answer beside a plus or a lone tick, and so is one star beside several.
        is_scale = len(others) < 2 or any(not text.strip("+±*") for text in others)
        return words if is_scale else words + marks


def _baseline_first(level: str) -> tuple[int, str]:
    """An effect is measured against the first category, so a word such as "placebo" comes first."""
    found = (i for i, words in enumerate(_BASELINES) if words.fullmatch(level))
    return next(found, len(_BASELINES)), level


def _are_regions(names: Collection[str]) -> bool:
    """Whether "NA" among these is North America or Namibia."""
    are_codes = len(names) > 1 and all(re.fullmatch("[A-Z]{2}", name) for name in names)
    return (are_codes and set(names) != {"OK", "NG"}) or any(map(_WORLD_REGION.fullmatch, names))


def _usual_spellings(counts: dict[str, int]) -> dict[str, str]:
    """Map each category to the most frequent one that differs only in case or a full stop."""

    def plain(text: str) -> str:
        return re.sub(r"[.。](?!\d)", "", text).casefold()

    usual = {plain(text): text for text in sorted(counts, key=counts.__getitem__)}
    if len(usual) < 2:  # case is all that tells them apart, as with the genotypes AA, Aa and aa
        return {text: text for text in counts}
    return {text: usual[plain(text)] for text in counts}


def missing_codes(numbers: Floats) -> list[float]:
    """The values such as 99 and -999 that lie too far from the others to be measurements."""
    known = numbers[np.isfinite(numbers)]
    is_candidate = _CODES.take(_CODES.searchsorted(known), mode="clip") == known
    others = known[~is_candidate]
    if not is_candidate.any() or not len(others) or others.min() == others.max():
        return []
    low, high, codes = others.min(), others.max(), []
    # Unlike a count, a scale such as 1 to 5 does not thin out at its end.
    is_scale = high < 9 and np.array_equal(np.unique(others), np.arange(max(low, 0), high + 1))
    is_scale = is_scale and (others == high).mean() >= 0.03
    candidates, counts = np.unique(known[is_candidate], return_counts=True)
    for code, count in sorted(zip(candidates, counts, strict=True), key=lambda each: abs(each[0])):
        gap = max(code - high, low - code)
        # One cell may be the end of a long tail, so it has to lie farther out than several do.
        is_far = gap >= (high - low) * (1 if count > 1 else 3) and gap > abs(code) / 4
        if 0 < code <= 9:
            is_far = 9 in candidates and code - high >= (2 if count > 1 else 4) and is_scale
        elif -7 < code < 0:  # a scale around 0 has 0 too, or else is short
            is_far = low >= 1 and high > 3 and count > 1
        elif code < 0 <= low:  # no other value is negative
            is_far |= code < -9 or count > 1
        if is_far:
            codes.append(float(code))
        else:
            low, high = min(low, code), max(high, code)
    return codes


def wild_cells(numbers: Floats) -> Ints:
    """The positions of a few cells that stand apart, and hold most of the column's variance."""
    rows = np.flatnonzero(np.isfinite(numbers))
    if len(rows) < 4 * _MOST_WILD:
        return rows[:0]
    distances = np.abs(numbers[rows] - np.median(numbers[rows]))
    total = float(distances @ distances)
    if _MOST_WILD * distances.max() ** 2 <= total / 2:
        return rows[:0]
    order = np.argsort(-distances, kind="stable")
    ranked, typical = distances[order], np.median(distances)
    for count in range(_MOST_WILD, 0, -1):
        nearest, next_one = ranked[count - 1], ranked[count]
        # A long tail thins out by itself, so there the gap has to be far wider.
        least_gap = 3 if next_one < 8 * typical else 30
        if nearest > least_gap * next_one > 0 and (ranked[:count] ** 2).sum() > total / 2:
            return rows[order[:count]]
    return rows[:0]


def _written(number: float) -> str:
    return f"{number:.10g}"


def _listed(numbers: Collection[float]) -> str:
    return ", ".join(map(_written, numbers))
