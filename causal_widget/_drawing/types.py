"""The plain data that every drawing is made from. js/src/generated.ts is generated from it."""

from typing import Literal, TypedDict

from .._scores.diff import Status


class Style(TypedDict):
    light: str
    dark: str
    width: float
    dash: list[int]
    # What stands in a matrix cell.
    glyph: str


class SceneNode(TypedDict):
    """A matrix has no places, so its nodes are all at the origin."""

    name: str
    lines: list[str]
    hints: list[str]
    x: float
    y: float
    w: int
    h: int
    oneSided: bool
    more: bool
    dim: bool


class SceneEdge(TypedDict):
    row: int
    source: str
    target: str
    mark: str
    status: Status
    side: Literal["reference", "estimate", "both"]
    label: str
    faint: bool
    dim: bool
    controls: list[tuple[int, int]]


class PairRow(TypedDict):
    """What each graph has on one pair of nodes."""

    row: int
    ends: tuple[str, str]
    sides: tuple[str, str]
    status: Status
    label: str


class Scene(TypedDict):
    view: str
    nodes: list[SceneNode]
    canvases: list[list[SceneEdge]]
    titles: list[str]
    pairs: dict[str, PairRow]
    captions: list[str]


class LegendEntry(TypedDict):
    status: Status
    label: str
    hint: str
    count: str


class Legend(TypedDict):
    names: tuple[str, str]
    entries: list[LegendEntry]
    signs: str
    level: str
    shd: str


class Note(TypedDict):
    text: str
    warning: bool


class ScoreEntry(TypedDict):
    """`value` is None until a costly score has been computed."""

    label: str
    meaning: str
    better: str
    value: str | None
    working: str
    defined: bool


class ScoreGroup(TypedDict):
    label: str
    names: list[str]


class Sheet(TypedDict):
    """All that the dialog shows. `quick` says that the costly scores may be computed unasked."""

    heading: str
    truth: str
    verdict: str
    scores: dict[str, ScoreEntry]
    groups: list[ScoreGroup]
    quick: bool


class ReportPage(TypedDict):
    view: str
    titles: list[str]
    captions: list[str]
    pairs: dict[str, PairRow]
    legend: Legend
    notes: list[Note]
    sheet: Sheet
    differences: list[PairRow]
    cut: str


class Report(TypedDict):
    strings: dict[str, str]
    styles: dict[str, Style]
    highlight: bool
    start: int
    pages: list[ReportPage]
