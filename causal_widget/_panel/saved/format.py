"""The layout of a .cwpanel file. It is a stored format: a change needs a new VERSION.

Nothing here may refer to the classes that the panel works with, which are free to change.
Only the lists of choices are shared, so that a new tool is saved as soon as it exists. A choice
that is renamed there needs its old name here.
"""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from ..._drawing.types import Filter
from ..._scores.confusion import By, Of
from ..state import EditMode, Listing, Order, Section, Tool

EXTENSION = ".cwpanel"
NAME = "causal_widget.panel"
VERSION = 4

Count = Annotated[int, Meta(ge=0, le=2**31)]
Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]
Point = tuple[Coordinate, Coordinate]
Threshold = Annotated[float, Meta(ge=0)]
Spread = Annotated[float, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, le=1)]
# The name under which the code gave a graph, and the digest of its source.
NameAndDigest = tuple[str, str]
Extent = Annotated[float, Meta(ge=100, le=10_000)]
Mark = Literal["---", "-->", "--o", "<--", "<->", "<-o", "o--", "o->", "o-o"]


class Header(msgspec.Struct):
    """What every version starts with."""

    format: str
    format_version: int
    writer: str = ""


class Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Note(Record):
    """`text` is English. `key` and `values` let it be shown in another language."""

    text: str
    warning: bool = False
    key: str | None = None
    values: dict[str, Note | str | int | float] = {}


class Nodes(Record):
    count: Count
    labels: list[str] | None
    naming: Literal["bare", "lagged", "written", "given"]
    complete: bool


class Edges(Record):
    """Nodes go by their positions, and an edge without a weight has null."""

    source: list[Count]
    mark: list[Mark]
    target: list[Count]
    weight: list[float | None] | None = None


class Roles(Record):
    latent: list[Count] = []
    exposure: list[Count] = []
    outcome: list[Count] = []
    # Each is a node, x and y.
    positions: list[tuple[Count, float, float]] = []
    selected: list[Count] = []
    # Each is a node and the variance of its noise, which is null where the file had no number.
    variances: list[tuple[Count, float | None]] = []


class Graph(Record, tag="graph"):
    nodes: Nodes
    edges: Edges
    notes: list[Note] = []
    direction_assumed: bool = False
    roles: Roles | None = None


class Matrix(Record, tag="matrix"):
    """A matrix's cells that are not zero, before any convention. NaN is null."""

    nodes: Nodes
    rows: list[Count]
    columns: list[Count]
    values: list[float | None]
    notes: list[Note] = []


class Stack(Record, tag="stack"):
    """The same for a stack of square matrices, with each cell's position counted through all."""

    depth: Annotated[int, Meta(ge=1)]
    size: Annotated[int, Meta(ge=1)]
    cells: list[Count]
    values: list[float | None]
    notes: list[Note] = []


class EdgeList(Record, tag="edge_list"):
    nodes: Nodes
    edges: Edges
    marked: bool
    notes: list[Note] = []
    roles: Roles | None = None


# Each is the two nodes of a pair that was settled, and the reason.
Reasons = list[tuple[str, str, str]]


class Step(Record):
    """A version of an edited copy, by how it differs from the one listed before it."""

    removed: Edges
    added: Edges
    nodes: Nodes | None = None
    reasons: Reasons = []


class History(Record):
    """`past` and `future` start from the present graph, and lead away from it."""

    original: Step
    past: list[Step]
    future: list[Step]
    reasons: Reasons = []
    source: str = ""


class Entry(Record):
    """`graph` is what was on screen, and `source` the cells that it can be read again from."""

    name: str
    origin: Literal["code", "upload", "edit"]
    graph: Graph | None = None
    source: Graph | Matrix | Stack | EdgeList | None = None
    # Only version 1 has these two: the whole file, and why it was refused.
    content: bytes | None = None
    error: Note | None = None
    given: NameAndDigest | None = None
    nodes: Nodes | None = None
    convention: str | None = None
    mutual: str | None = None
    shape: Literal["matrix", "edgelist"] | None = None
    names: list[str] | None = None
    used_convention: str | None = None
    used_mutual: Literal["undirected", "cycle", "mixed"] | None = None
    # The settings that were changed in the panel. True stands for all.
    adjusted: bool | list[str] = False
    history: History | None = None
    encoding: str | None = None
    # False stands for no weights.
    weight: str | bool | None = None
    sheet: str | None = None
    latent: tuple[str, ...] | None = None
    hides_by_number: bool = True
    # Of a bootstrap, for each edge of its source: its share, and its median, low and high weight.
    support: list[tuple[Share, float | None, float | None, float | None]] | None = None


class Route(Record):
    ends: tuple[str, str]
    lane: Annotated[int, Meta(ge=0, le=100)]
    controls: Annotated[list[Point], Meta(max_length=2000)]


class Positions(Record):
    centres: dict[str, Point]
    dragged: dict[str, Point]
    routes: list[Route]
    settled: list[str]
    disturbed: bool
    frame: tuple[Extent, Extent]
    automatic: bool = False


class Choices(Record):
    reference: str | None
    estimate: str | None
    level: str
    threshold: Threshold
    reference_threshold: Threshold
    view: str
    highlight: bool
    weights: bool
    lang: str | None
    only: Filter | None
    focus: str | None
    selection: Annotated[tuple[str, ...], Meta(max_length=2)]
    crowded: bool | None
    wants_whole: bool
    window: Annotated[tuple[str, ...], Meta(max_length=300)] | None
    tool: Tool | None
    # Earlier panels call the section of edges "stability".
    section: Literal[Section, "stability"]
    inspected: str | None
    page: Count
    sort_by: str
    descending: bool
    query: str
    edit_mode: EditMode
    mark: Literal["-->", "---", "<->", "o->", "o-o", "o--"]
    effect: tuple[str, str] | None = None
    truth: bool = True
    cell: tuple[Literal[Of, By], str, str] | None = None
    listing: Listing = "edges"
    confusion_of: Of = "edges"
    breakdown_by: By = "node"
    order: Order = "status"
    exposure: str | None = None
    outcome: str | None = None
    tracing: bool = False
    chosen_set: Count | None = None
    run_score: str = "shd"
    run_groups: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    run: Count | None = None
    run_names: tuple[str, ...] = ()
    share_threshold: Threshold = 0.5
    standardised: bool = False
    run_line: bool = False
    chosen_reference: str | None = None
    edit_side: Literal["reference", "estimate"] = "estimate"
    tried: tuple[str, str, str] | None = None


class Quiz(Record):
    marked: tuple[tuple[str, str], ...]
    typed: tuple[str, str, str]
    answers: tuple[str, str, str] | None
    checked: tuple[tuple[str, str], ...]
    shown: Literal["pairs", "shd", "precision", "recall"] | None
    solved: bool
    setting: tuple[str, Threshold] | None = None


class Unheard(Record):
    """What was done in the browser after the kernel last answered. Each move is a node, x and y."""

    highlight: bool
    moves: list[tuple[str, Coordinate, Coordinate]]


class Panel(Record):
    """`writer` tells one live panel's autosaves from another's.

    Each result that the panel shows is one more field, whose layout is in that result's module.
    """

    format: str
    format_version: int
    writer: str
    choices: Choices
    graphs: list[Entry]
    layout: Positions
    window_layout: Positions
    quiz: Quiz | None = None
    removed: list[NameAndDigest] = []
    unheard: Unheard | None = None
