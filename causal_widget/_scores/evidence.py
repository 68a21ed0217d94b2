"""What a result says about two graphs. Every picture, list and file shows it from this one form.

It is plain data, and holds no row of a table. Pickles and saved panels store it as it is, so a
field may be added with a default, and never changed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from .._base.messages import LANGUAGES, for_reader
from .._base.numerals import is_nan
from .chapter import Chapter

Cell = str | bool | int | float | None
Side = Literal["reference", "estimate"]


class Words(NamedTuple):
    en: str
    ja: str

    @classmethod
    def of(cls, text: str | Callable[[str], str]) -> Words:
        """Word a message in each language, or ask a function for each."""
        return cls(
            *(text(lang) if callable(text) else for_reader(text, lang) for lang in cls._fields)
        )

    @classmethod
    def joined(cls, sentences: Iterable[str]) -> Words:
        each = list(map(cls.of, sentences))
        return cls.of(lambda lang: in_a_row((own.said_in(lang) for own in each), lang))

    def said_in(self, lang: str) -> str:
        return self[self._fields.index(lang)]


def in_a_row(sentences: Iterable[str], lang: str) -> str:
    """Japanese has no space between sentences."""
    return ("" if lang == "ja" else " ").join(filter(None, sentences))


def in_each_language(chapters: Callable[[str], Iterable[Chapter]]) -> dict[str, list[Chapter]]:
    return {lang: list(chapters(lang)) for lang in LANGUAGES}


def without_nan(values: Mapping[str, Any]) -> dict[str, Any]:
    """Put None in the place of NaN, which JSON lacks."""
    return {name: None if is_nan(value) else value for name, value in values.items()}


@dataclass(frozen=True)
class Mark:
    """A `remark` goes in lists. The `key` explains the rest, wherever any of it is drawn."""

    remark: Words | None = None
    # The edge of this side gets the label, and open arrowheads if it `is_open`.
    side: Side | None = None
    label: str = ""
    is_open: bool = False
    # Whether the label has a band to stand on where that side has no edge.
    is_banded: bool = False
    # Whether the pair has a halo, counts among the differences, and is listed first.
    stands_out: bool = False
    # What the pair is called in the place of "same".
    status: Words | None = None
    key: Words | None = None


@dataclass(frozen=True)
class OnPair:
    source: str
    target: str
    marks: tuple[Mark, ...] = ()
    # There is one for each of the evidence's columns, or none.
    cells: tuple[Cell, ...] = ()


class SectionRow(TypedDict):
    """It has a cell for each of the section's titles. `detail` is left out where room is short."""

    name: str
    cells: list[str]
    detail: str
    remarks: list[str]


class EvidenceSection(TypedDict):
    heading: str
    sentence: str
    titles: list[str]
    rows: list[SectionRow]
    caveats: list[str]
    # Labels and figures to show large, where no graph counts as true.
    large: NotRequired[list[tuple[str, str]]]


@dataclass(frozen=True)
class Evidence:
    # Its key in a JSON file, under which `data` stands.
    name: str
    pairs: tuple[OnPair, ...] = ()
    columns: tuple[str, ...] = ()
    # The answer in one sentence, how it was found, and further captions for a figure.
    sentence: Words | None = None
    method: Words | None = None
    captions: tuple[Words, ...] = ()
    # What stands beside each graph's name over its picture.
    headings: dict[Side, Words] = field(default_factory=dict)
    # Columns that are the same in every row of a CSV file.
    constants: dict[str, Words] = field(default_factory=dict)
    # The estimate's figures, for its row in a leaderboard.
    figures: dict[str, Cell] = field(default_factory=dict)
    # Its part of the dialog of scores, in each language.
    section: dict[str, EvidenceSection] | None = None
    data: dict[str, Any] | list[Any] | None = None
    # The rest is for a document: what `sentence` answers, and a title that would suit it.
    question: Words | None = None
    title: Words | None = None
    # What the reader has to know beside the answer.
    warnings: tuple[Words, ...] = ()
    # Its sections in each language. Without any, a document shows `section`.
    chapters: dict[str, list[Chapter]] | None = None
    # The versions that computed it. It is blank if a stored result did not record them.
    software: str | None = None

    @cached_property
    def by_pair(self) -> dict[frozenset[str], OnPair]:
        return {frozenset((each.source, each.target)): each for each in self.pairs}
