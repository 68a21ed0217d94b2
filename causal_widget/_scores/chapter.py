"""A section of a document, as plain text in one language. The template alone gives it a form."""

from dataclasses import dataclass, field
from typing import Literal

# Findings stand under the picture, and the other two after the comparison of the graphs.
Place = Literal["findings", "decisions", "data"]


@dataclass(frozen=True)
class Row:
    """The `remark` goes on a line of its own, under the cells."""

    cells: list[str]
    remark: str = ""
    stands_out: bool = False


@dataclass(frozen=True)
class Table:
    """The caption says what it holds. The strongest rows come first, since the rest are folded."""

    caption: str
    titles: list[str]
    rows: list[Row]
    # The positions of the columns that hold figures.
    figures: list[int] = field(default_factory=list)
    # How many further rows there are, which were too many to list.
    unlisted: int = 0
    # How many rows stand above the fold.
    shown: int = 10


@dataclass(frozen=True)
class Strip:
    """One line of a plot: some values, with their mean and its interval where there is one."""

    label: str
    values: list[float]
    mean: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class StripPlot:
    caption: str
    axis: str
    strips: list[Strip]


@dataclass(frozen=True)
class Chapter:
    heading: str
    place: Place = "findings"
    paragraphs: list[str] = field(default_factory=list)
    plot: StripPlot | None = None
    tables: list[Table] = field(default_factory=list)
    # What each term means. A document explains it only where it first comes.
    terms: dict[str, str] = field(default_factory=dict)
    # The terms that its tables explain.
    explained: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
