"""The panel's messages to the browser. js/src/generated.ts is generated from these."""

from typing import Any, Literal, NewType, NotRequired, TypedDict

from ..._drawing.types import Chrome, Drawing, Filter, PairRow, ScoreDialog
from ..._scores.confusion import By, Of
from ..state import EditMode, Listing, Mark, Order, Question, Section, Tool

# One of the actions, with its arguments, as the browser sends it.
Action = NewType("Action", dict[str, Any])


class Fix(TypedDict):
    label: str
    action: Action


class Notice(TypedDict):
    """Notes fold into a count. The others stay in sight."""

    text: str
    severity: Literal["error", "warning", "info", "note"]
    fixes: list[Fix]
    # Small print.
    detail: NotRequired[str]


class Option(TypedDict):
    value: str
    label: str


class Pager(TypedDict):
    page: int
    pages: int
    label: str


class Status(TypedDict):
    """`picked` is where the graphs on screen stand in the pickers, or -1."""

    picked: tuple[int, int]
    followsBrowser: bool
    only: Filter | None
    focus: str | None
    selection: list[str]
    # Whether the picture is dimmed around an effect or a mistake, and whether a quiz is unsolved.
    spotlit: bool
    # What is in the spotlight, where no notice says so.
    lit: str
    concealed: bool
    # What the button for the extent leads to, if there is one.
    extent: Literal["whole", "part"] | None
    editing: EditMode | None
    notices: list[Notice]
    # That another level would be fairer.
    advice: Notice | None
    tools: list[Tool]
    unsaved: bool
    # The graphs by which a recovery copy is known, and the copies that have been restored.
    work: list[str]
    recovered: list[str]
    mostBytes: int


class EdgeListing(TypedDict):
    listing: Literal["edges"]
    query: str
    matches: list[str]
    caption: str
    orders: list[Order]
    order: Order
    # What the order means, or why it cannot be had; and whether it has yet to be computed.
    about: str
    isCostly: bool
    rows: list[PairRow]
    pager: Pager


class Counted(TypedDict):
    """The first of the pairs behind the chosen count, and whether they are all."""

    caption: str
    rows: list[PairRow]
    complete: bool


class ConfusionTable(TypedDict):
    listing: Literal["confusion"]
    of: Of
    caption: str
    rows: list[Option]
    columns: list[Option]
    counts: list[list[int]]
    chosen: tuple[str, str] | None
    counted: Counted | None


class BreakdownRow(TypedDict):
    value: str
    label: str
    cells: list[str]
    hasEdges: bool


class BreakdownTable(TypedDict):
    listing: Literal["breakdown"]
    by: By
    ways: list[By]
    caption: str
    columns: list[str]
    rows: list[BreakdownRow]
    chosen: str | None
    counted: Counted | None
    pager: Pager


class AdjustmentSet(TypedDict):
    names: str
    valid: bool
    reason: str
    shown: bool


class EffectQuestion(TypedDict):
    """`refusal` takes the place of the rest where the graphs have no adjustment sets."""

    listing: Literal["effect"]
    nodes: list[str]
    exposure: str | None
    outcome: str | None
    refusal: Notice | None
    verdict: str
    isSound: bool
    sets: list[AdjustmentSet]
    remarks: list[str]


class DifferencesTool(TypedDict):
    tool: Literal["differences"]
    listings: list[Listing]
    content: EdgeListing | ConfusionTable | BreakdownTable | EffectQuestion


class CurvePoint(TypedDict):
    threshold: float
    edges: int
    shd: int
    precision: float | None
    recall: float | None
    f1: float | None


class Thresholds(TypedDict):
    """`bestShd` and `bestF1` are positions among the points."""

    value: float
    step: float
    end: float
    points: list[CurvePoint]
    bestShd: int
    bestF1: int | None
    labels: dict[str, str]
    caption: str


class Hiding(TypedDict):
    hidden: list[str]
    observed: list[str]
    hint: str


class AdjustTool(TypedDict):
    tool: Literal["adjust"]
    views: list[Option]
    view: str
    levels: list[Option]
    level: str
    truth: bool
    # None where no node can be hidden.
    hiding: Hiding | None
    # None where neither graph has weights.
    weights: bool | None
    thresholds: Thresholds | None
    # Thresholds that the slider does not show, each with a way to undo it.
    notices: list[Notice]
    headline: list[str]


class EditTool(TypedDict):
    tool: Literal["edit"]
    editing: bool
    refusal: Notice | None
    mode: EditMode
    mark: Mark
    marks: list[Mark]
    canUndo: bool
    canRedo: bool
    canReset: bool
    cycle: str
    headline: list[str]


class Setting(TypedDict):
    """`chosen` is None while the reader decides, and `options` then starts with what it did."""

    chosen: str | None
    options: list[Option]


class GraphDetails(TypedDict):
    convention: Setting | None
    mutual: Setting | None
    shape: Setting | None
    encoding: Setting | None
    sheet: Setting | None
    # Where weights can be chosen: the column's name, "" to go by the headers, or false for none.
    weight: str | bool | None
    # Whether those three need the file to be added again, since a saved panel does not hold it.
    lacksFile: bool
    # None where the nodes are not known, and empty where they have no names.
    names: list[str] | None
    nodeCount: int
    lenders: list[str]
    formats: list[str]
    notes: list[str]


class GraphLabel(TypedDict):
    name: str
    short: str
    side: Literal["reference", "estimate"] | None
    notices: list[Notice]


class FileRow(TypedDict):
    graph: GraphLabel
    size: str
    details: GraphDetails | None


class Files(TypedDict):
    section: Literal["files"]
    rows: list[FileRow]
    pager: Pager


class Column(TypedDict):
    name: str
    label: str
    descending: bool


class LeaderboardRow(TypedDict):
    graph: GraphLabel
    cells: list[str]


class Leaderboard(TypedDict):
    section: Literal["leaderboard"]
    caption: str
    columns: list[Column]
    sortBy: str
    descending: bool
    rows: list[LeaderboardRow]
    baseline: str
    pager: Pager


class Distances(TypedDict):
    section: Literal["distances"]
    caption: str
    graphs: list[GraphLabel]
    rows: list[list[int | None]]


class StabilityRow(TypedDict):
    ends: tuple[str, str]
    marks: list[str]
    count: int
    stable: bool


class Stability(TypedDict):
    section: Literal["stability"]
    caption: str
    graphs: list[GraphLabel]
    leftOut: list[GraphLabel]
    rows: list[StabilityRow]
    pager: Pager


class Strip(TypedDict):
    """One group's runs, in the order of their values. `box` is the whiskers and the quartiles."""

    label: str
    summary: str
    runs: list[int]
    values: list[float]
    box: list[float]
    undefined: list[int]


class RunsPlot(TypedDict):
    section: Literal["runs"]
    scores: list[Option]
    score: str
    columns: list[str]
    groups: list[str]
    caption: str
    strips: list[Strip]
    # Along the axis, from one end of it to the other.
    ticks: list[float]
    # The run whose graphs are on screen, and its keys.
    run: int | None
    # The run that was last opened, from which Previous and Next go on.
    last: int | None
    about: str
    notices: list[Notice]


class GraphsTool(TypedDict):
    tool: Literal["graphs"]
    sections: list[Section]
    content: RunsPlot | Files | Leaderboard | Distances | Stability


class SaveTool(TypedDict):
    """`autosave` says where the panel is being saved, if it is."""

    tool: Literal["save"]
    autosave: str
    # What a report of the pair holds, and one of all the graphs if there are more.
    pairReport: str
    fullReport: str
    graphs: list[Option]
    formats: list[str]


class QuizPair(TypedDict):
    ends: tuple[str, str]
    marked: bool


class QuizAnswer(TypedDict):
    """`right` is None until Check has been pressed. `hasEdges` says that there are some to show."""

    question: Question
    label: str
    typed: str
    right: bool | None
    hint: str
    hasEdges: bool


class QuizTool(TypedDict):
    tool: Literal["quiz"]
    pairs: list[QuizPair]
    answers: list[QuizAnswer]
    shown: Question | None
    solved: bool


ToolData = DifferencesTool | AdjustTool | EditTool | GraphsTool | SaveTool | QuizTool


class Screen(TypedDict):
    """Each part travels as a trait of its own, and so only when it has changed."""

    chrome: Chrome
    drawing: Drawing | None
    sheet: ScoreDialog | None
    status: Status
    tool: ToolData | None


class Aside(TypedDict):
    """What goes with one update as a message, so that no saved notebook holds it.

    `backup` numbers the pieces of a saved panel, and `fresh` those that are attached.
    """

    serial: int
    # The JSON of each part whose trait leaves out private text.
    parts: dict[str, str]
    backup: list[int] | None
    fresh: list[int]


class Owner(TypedDict):
    """Whose recovery copies a panel is offered: those that have any of its `cells`."""

    panel: str
    cells: list[str]
    # Whether only this tab counts, since the next may be another person's.
    perTab: bool
