"""The plain data that every drawing is made from. js/src/generated.ts is generated from it."""

from typing import Literal, NotRequired, TypedDict

from .._scores.diff import Status
from .._scores.evidence import EvidenceSection

# What can be shown alone: "shd" is all the differences.
Filter = Literal[
    "same",
    "added",
    "removed",
    "reversed",
    "changed",
    "tp",
    "fp",
    "fn",
    "shd",
    "adjacency_tp",
    "adjacency_fp",
    "adjacency_fn",
    "arrowhead_tp",
    "arrowhead_fp",
    "arrowhead_fn",
]


class LineStyle(TypedDict):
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
    # Its heading in a matrix.
    short: str
    oneSided: bool
    # Whether it is unobserved.
    hidden: bool
    more: bool
    dim: bool


class Tag(TypedDict):
    """A label's centre and width, and how far it stands from the middle of its edge."""

    x: int
    y: int
    w: int
    dx: int
    dy: int


class SceneEdge(TypedDict):
    row: int
    source: str
    target: str
    mark: str
    # "contradicted" is no edge, but a band where the evidence misses one.
    status: Status | Literal["contradicted"]
    side: Literal["reference", "estimate", "both"]
    # Which count of the confusion matrix it is in.
    count: Literal["tp", "fp", "fn", "none"]
    # Its style while differences are not highlighted.
    plain: str
    label: str
    # In pixels where it stands for a weight, and otherwise 0 for the style's own.
    width: float
    faint: bool
    # Whether its pair has a halo: a student has marked it, or the evidence singles it out.
    marked: bool
    dim: bool
    controls: list[tuple[int, int]]
    tag: NotRequired[Tag]
    # Whether its label has a sign of the evidence, and so stands in a badge on the line itself.
    badge: NotRequired[bool]
    # Whether its arrowheads are left open, since its direction is in doubt.
    open: NotRequired[bool]


class PairRow(TypedDict):
    """What each graph has on one pair of nodes."""

    row: int
    ends: tuple[str, str]
    sides: tuple[str, str]
    status: Status
    label: str
    # What the evidence calls it in the place of its status, or nothing.
    ownStatus: str
    remarks: list[str]
    # The filters under which it is drawn.
    filters: list[str]


class AxisLabel(TypedDict):
    """The heading of a column of the time layout, by its centre."""

    text: str
    x: float
    y: float


class Scene(TypedDict):
    view: str
    nodes: list[SceneNode]
    canvases: list[list[SceneEdge]]
    axis: list[AxisLabel]
    titles: list[str]
    pairs: dict[str, PairRow]
    captions: list[str]
    # How to read the lines and boxes, with the differences highlighted and without.
    key: str
    plainKey: str


class LegendEntry(TypedDict):
    status: Status
    label: str
    # What the legend has room for, and what a narrow column has.
    short: str
    shortest: str
    hint: str
    count: str


class Legend(TypedDict):
    names: tuple[str, str]
    entries: list[LegendEntry]
    signs: str
    # The level and any threshold that the numbers hold for.
    basis: str
    shd: str


class Note(TypedDict):
    text: str
    warning: bool


class Plot(TypedDict):
    """A curve in the unit square, and the heights at which chance's line starts and ends."""

    xLabel: str
    yLabel: str
    points: list[tuple[float, float]]
    chance: tuple[float, float]


class EffectEntry(TypedDict):
    cause: str
    effect: str
    reason: str


class CountEntry(TypedDict):
    """A count that formulas use, and that is no score itself."""

    name: Filter
    label: str
    meaning: str
    value: str


class ScoreEntry(TypedDict):
    """`value` is None until a costly score has been computed."""

    label: str
    meaning: str
    better: str
    value: str | None
    working: str
    # A line for each thing that the calculation adds up.
    lines: list[str]
    defined: bool
    # Why a graph is not at the level that this number stands for.
    caveats: list[str]
    plot: NotRequired[Plot]
    # The effects that go wrong, and a word on any that are not listed.
    effects: NotRequired[list[EffectEntry]]
    more: NotRequired[str]


class ScoreGroup(TypedDict):
    label: str
    counts: list[CountEntry]
    names: list[str]


class ScoreDialog(TypedDict):
    """All that the dialog shows. `quick` says that the costly scores may be computed unasked."""

    heading: str
    # A lone graph has only the sections.
    isAlone: bool
    basis: str
    caveats: list[str]
    headline: list[str]
    # Both figures, where a DAG meets a class or a PAG.
    asClasses: str
    # Whether the reference counts as true, so that TP, FP, FN and TN belong at the front.
    hasTruth: bool
    truth: str
    verdict: str
    scores: dict[str, ScoreEntry]
    groups: list[ScoreGroup]
    quick: bool
    # What the evidence adds, such as how the two graphs fit a table of data.
    sections: list[EvidenceSection]


class Heading(TypedDict):
    """`short` stands for the name, and `size` is left out, where there is no room for them."""

    name: str
    short: str
    details: list[str]
    size: str


class Drawing(TypedDict):
    """What the frame shows of one picture. `partial` says how much of it is left out."""

    scene: Scene
    isAlone: bool
    # Whether the differences go uncoloured, so that the marks of the fit stand out.
    isAboutFit: bool
    headings: list[Heading]
    legend: Legend
    partial: str
    focused: str


class Chrome(TypedDict):
    """What depends only on the language, and on whether the reference counts as true."""

    lang: str
    strings: dict[str, str]
    filters: dict[str, str]
    styles: dict[str, LineStyle]


class ReportPage(TypedDict):
    """One estimate. A second drawing is the whole of a graph that opens on a part."""

    label: str
    drawings: list[Drawing]
    notes: list[Note]
    sheet: ScoreDialog
    # Each answer that the evidence gives, with how it was found.
    verdicts: list[tuple[str, str]]
    differences: list[PairRow]
    cut: str


class Packed(TypedDict):
    """The other pages, as a list for each field of a ReportPage, and their templates by id."""

    parts: dict[str, list[object]]
    figures: dict[str, str]


class Report(TypedDict):
    """`start`, `whole`, `highlight`, `only` and `focus` are how it opens."""

    chrome: Chrome
    reference: str
    # In the file, only the page that it opens on. The others are a Packed: deflated, in base 64.
    pages: list[ReportPage]
    packed: str
    start: int
    whole: bool
    highlight: bool
    only: str | None
    focus: str | None
