"""All that the user has chosen, as one plain value. Actions return a new one; nothing edits it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from itertools import filterfalse
from typing import Any, ClassVar, Literal, Protocol

from .._drawing.arrangement import PART_FRAME
from .._drawing.types import Filter
from .._graph.levels import LEVELS, Level
from .._graph.model import MarkedGraph
from .._graph.shares import with_threshold
from .._graph.stability import MAJORITY
from .._layout.layout import Layout
from .._scores.confusion import By, Of
from .._scores.evidence import Side
from .entries import Entry, Given
from .memo import Identity

Tool = Literal["differences", "adjust", "edit", "graphs", "save", "quiz"]
Section = Literal["runs", "fit", "data", "learn", "files", "leaderboard", "distances", "edges"]
Listing = Literal["claims", "edges", "confusion", "breakdown", "effect"]
Order = Literal["status", "harm", "weight"]
EditMode = Literal["add", "reverse", "delete"]
Mark = Literal["-->", "---", "<->", "o->", "o-o", "o--"]

# The choices that change scores.
SCORING = ("level", "threshold", "reference_threshold", "share_threshold", "truth")


class Held(Protocol):
    """This is all that the state knows of a result. `result.py` has the rest."""

    key: ClassVar[str]

    @property
    def is_work(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Discarded:
    """A graph that was removed or replaced, for as long as that can be undone."""

    name: str
    entry: Entry
    position: int
    was_replaced: bool
    sides: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Alert:
    """What came of an action. It stays until the user does something else."""

    text: str
    is_error: bool = False
    # The graph whose settings may fix it, or that may take the place of the one it `duplicates`.
    graph: str | None = None
    duplicates: str | None = None
    discarded: Discarded | None = None


Question = Literal["pairs", "shd", "precision", "recall"]


@dataclass(frozen=True)
class Quiz:
    """`typed` are SHD, precision and recall, and `answers` what they were at the last Check."""

    marked: tuple[tuple[str, str], ...] = ()
    typed: tuple[str, str, str] = ("", "", "")
    answers: tuple[str, str, str] | None = None
    # The pairs that were marked then, and the mistake whose edges are shown.
    checked: tuple[tuple[str, str], ...] = ()
    shown: Question | None = None
    solved: bool = False
    # The level and threshold at which it was solved, and to which the next quiz goes back.
    setting: tuple[str, float] | None = None


@dataclass(frozen=True, eq=False)
class Compared:
    reference: str | None = None
    estimate: str | None = None
    # The graph that was last named as the reference. A swap or a table only shows another there.
    chosen_reference: str | None = None
    level: str = "exact"
    # `threshold` applies to every graph but the reference, which has one only if a swap brought it.
    threshold: float = 0.0
    reference_threshold: float = 0.0
    # A graph that comes with the support of its edges has this one instead, on either side.
    share_threshold: float = MAJORITY
    truth: bool = True

    @property
    def pair(self) -> tuple[str | None, str | None]:
        return self.reference, self.estimate


@dataclass(frozen=True, eq=False)
class Display:
    view: str = "side_by_side"
    highlight: bool = True
    weights: bool = False
    standardised: bool = False
    lang: str | None = None


@dataclass(frozen=True, eq=False)
class Chosen:
    """What is picked out in the picture."""

    only: Filter | None = None
    focus: str | None = None
    # A pair of nodes, or the start of an edge that is being added.
    selection: tuple[str, ...] = ()
    # A cause and its effect that SID counts as wrong.
    effect: tuple[str, str] | None = None
    # A cell of a confusion table or a row of a breakdown: which table, its row and its column.
    cell: tuple[Of | By, str, str] | None = None
    # An effect to adjust for. While it is traced, the picture shows the estimate's chosen set, or
    # else the one that decides the verdict.
    exposure: str | None = None
    outcome: str | None = None
    tracing: bool = False
    chosen_set: int | None = None

    @property
    def ends(self) -> tuple[str | None, str | None]:
        return self.exposure, self.outcome


@dataclass(frozen=True, eq=False)
class Extent:
    """Where the nodes are, and which are drawn."""

    layout: Layout = field(default_factory=Layout)
    # A graph that is too crowded to read shows a window, unless the whole is asked for.
    # `crowded` and `window` are None until they have been worked out for this pair.
    crowded: bool | None = None
    wants_whole: bool = False
    window: tuple[str, ...] | None = None
    window_layout: Layout = field(default_factory=lambda: Layout(frame=PART_FRAME))


@dataclass(frozen=True)
class LearnChoices:
    """These go with the table, so they are not saved. `alpha` is as it was typed."""

    method: str = "pc"
    alpha: str = "0.05"
    uses_rules: bool = True
    with_stability: bool = False
    # It is None until the user has chosen.
    columns: frozenset[str] | None = None


@dataclass(frozen=True)
class Running:
    """A graph is being learned. Its `steps` are tests, or resamples `with_stability`."""

    name: str
    with_stability: bool
    steps: int = 0


@dataclass(frozen=True, eq=False)
class Tools:
    """The open tool, and what is chosen in each."""

    tool: Tool | None = None
    section: Section = "files"
    listing: Listing = "edges"
    order: Order = "status"
    confusion_of: Of = "edges"
    breakdown_by: By = "node"
    inspected: str | None = None
    page: int = 0
    sort_by: str = "shd"
    descending: bool = False
    query: str = ""
    edit_mode: EditMode = "add"
    mark: Mark = "-->"
    # The side that is edited when both are copies.
    edit_side: Side = "estimate"
    # Two nodes, and the marks that were last picked for them under Other on their card.
    tried: tuple[str, str, str] | None = None
    # Of a study: what is plotted, by which columns, and the run that was last opened, with the
    # names that its two graphs were given.
    run_score: str = "shd"
    run_groups: tuple[str, ...] = ()
    run_line: bool = False
    run: int | None = None
    run_names: tuple[str, ...] = ()
    learning: LearnChoices = LearnChoices()

    def shows(self, listing: Listing) -> bool:
        return self.tool == "differences" and self.listing == listing

    @property
    def is_about_fit(self) -> bool:
        return self.shows("claims") or (self.tool, self.section) == ("graphs", "fit")


@dataclass(frozen=True, eq=False)
class Session:
    """What belongs to one sitting, and is not saved."""

    browser_lang: str = "en"
    alerts: tuple[Alert, ...] = ()
    # The `work` that the panel's file holds, if it has one.
    saved_work: Hashable | None = None
    # The browser's recovery copies that have been restored.
    recovered: tuple[str, ...] = ()
    running: Running | None = None


@dataclass(frozen=True, eq=False)
class State:
    entries: Mapping[str, Entry] = field(default_factory=dict)
    # The graphs that the code gave, and that were taken out.
    removed: frozenset[Given] = frozenset()
    results: Mapping[str, Held] = field(default_factory=dict)
    quiz: Quiz | None = None
    compared: Compared = field(default_factory=Compared)
    display: Display = field(default_factory=Display)
    chosen: Chosen = field(default_factory=Chosen)
    extent: Extent = field(default_factory=Extent)
    tools: Tools = field(default_factory=Tools)
    session: Session = field(default_factory=Session)

    def changed(self, **values: Any) -> State:
        """Replace these fields, in whichever group each is."""
        changes: dict[str, Any] = {}
        for name, value in values.items():
            if group := _GROUP_OF.get(name):
                name, value = group, replace(changes.get(group, vars(self)[group]), **{name: value})
            changes[name] = value
        return replace(self, **changes)

    def choice(self, name: str) -> Any:
        """A field of any group, by the name that traits and saved panels know it by."""
        return getattr(vars(self)[_GROUP_OF[name]], name)

    def with_result(self, result: Held) -> State:
        return replace(self, results={**self.results, result.key: result})

    def without_result(self, key: str) -> State:
        return replace(self, results={k: r for k, r in self.results.items() if k != key})

    @cached_property
    def graphs(self) -> dict[str, MarkedGraph]:
        return {name: e.reading.graph for name, e in self.entries.items() if e.reading}

    @property
    def shown(self) -> dict[str, MarkedGraph]:
        """These are the graphs on screen, the left one first."""
        return {name: self.graphs[name] for name in self.compared.pair if name in self.graphs}

    @property
    def level(self) -> Level:
        return LEVELS[self.compared.level]

    @property
    def language(self) -> str:
        return self.display.lang or self.session.browser_lang

    @property
    def usual_reference(self) -> str | None:
        """The chosen one, or else the code's first graph. Uploads come in no telling order."""
        if self.compared.chosen_reference in self.graphs:
            return self.compared.chosen_reference
        first = next(iter(self.graphs), None)
        return first if first and self.entries[first].origin == "code" else None

    @property
    def shows_whole(self) -> bool:
        return self.extent.wants_whole or not self.extent.crowded

    @property
    def drawn_view(self) -> str:
        """Both graphs in one view would give a quiz away, and a lone graph has no overlay."""
        is_plain = self.is_concealed or (self.is_alone and self.display.view == "overlay")
        return "side_by_side" if is_plain else self.display.view

    @property
    def is_concealed(self) -> bool:
        """Whether a quiz is hiding the colours, counts and scores."""
        return self.quiz is not None and not self.quiz.solved

    @property
    def shown_layout(self) -> Layout:
        return self.extent.layout if self.shows_whole else self.extent.window_layout

    @property
    def is_alone(self) -> bool:
        """Whether one graph is drawn by itself. A quiz needs two."""
        return (
            self.compared.reference is not None and self.compared.estimate is None and not self.quiz
        )

    @property
    def edited_side(self) -> Side | None:
        """This is the side on which an edited copy is, if there is one."""
        sides: list[Side] = [self.tools.edit_side, "estimate", "reference"]
        return next((s for s in sides if self.entries.get(self.choice(s), _NONE).history), None)

    @property
    def is_editing(self) -> bool:
        """Whether clicks in the picture change the copy."""
        return self.tools.tool == "edit" and self.edited_side is not None

    @property
    def has_card(self) -> bool:
        return len(self.chosen.selection) == 2 and not self.is_concealed

    @property
    def needs_exact(self) -> bool:
        """Whether the open tool works only at that level."""
        return self.tools.tool == "edit" or self.tools.shows("effect")

    @property
    def work(self) -> Hashable:
        """What a user would miss. Which tool is open, or what is selected, is no part of it."""
        layouts = self.extent.layout, self.extent.window_layout
        return (
            tuple((name, Identity(graph)) for name, graph in self.graphs.items()),
            tuple(tuple(layout.dragged.items()) for layout in layouts),
            (self.compared.pair, self.display.view, self.display.weights, self.quiz),
            tuple(self.choice(name) for name in SCORING),
            tuple(Identity(result) for result in self.results.values() if result.is_work),
        )

    @cached_property
    def has_unsaved_work(self) -> bool:
        """A panel that has no file can be looked at in any way, and still have nothing to lose."""
        if self.session.saved_work is None:
            return any(result.is_work for result in self.results.values()) or any(
                entry.is_work(name) for name, entry in self.entries.items()
            )
        return self.work != self.session.saved_work

    @property
    def sides(self) -> list[tuple[str, float]]:
        """The graphs on screen, each with its threshold."""
        reference, estimate = self.compared.reference, self.compared.estimate
        both = (reference, self.threshold_of(reference)), (estimate, self.as_estimate(estimate))
        return [(name, threshold) for name, threshold in both if name is not None]

    def is_weighted(self, name: str | None) -> bool:
        return name in self.graphs and self.graphs[name].edges.weights is not None

    def has_share_threshold(self, name: str | None) -> bool:
        return self.entries.get(name or "", _NONE).support is not None

    def threshold_of(self, name: str | None) -> float:
        """The threshold that a graph has in the tables: 0 if it has no weights."""
        if name == self.compared.reference and not self.has_share_threshold(name):
            return self.compared.reference_threshold if self.is_weighted(name) else 0.0
        return self.as_estimate(name)

    def as_estimate(self, name: str | None) -> float:
        """The threshold that it has on the right."""
        if self.has_share_threshold(name):
            return self.compared.share_threshold
        return self.compared.threshold if self.is_weighted(name) else 0.0

    @property
    def slider(self) -> str:
        """The field that the slider and the trait `threshold` stand for."""
        reference, estimate = self.compared.reference, self.compared.estimate
        moved = estimate if self.is_weighted(estimate) else reference
        return "share_threshold" if self.has_share_threshold(moved) else "threshold"

    def trait(self, name: str) -> Any:
        return self.choice(self.slider if name == "threshold" else name)

    def with_threshold(self, threshold: float) -> State:
        return self.changed(**{self.slider: threshold})

    def as_given_out(self, name: str) -> MarkedGraph:
        """A graph of shares is nothing without its threshold. Others are as they were read."""
        threshold = self.as_estimate(name) if self.has_share_threshold(name) else 0.0
        return with_threshold(self.graphs[name], threshold)

    def with_shown_layout(self, layout: Layout) -> State:
        if layout is self.shown_layout:
            return self
        return self.changed(**{"layout" if self.shows_whole else "window_layout": layout})

    def with_entries(self, entries: Mapping[str, Entry]) -> State:
        return replace(self, entries={**self.entries, **entries})

    def with_alert(self, alert: Alert) -> State:
        return self.changed(alerts=(*self.session.alerts, alert))

    def without_alerts(self, is_unwanted: Callable[[Alert], object]) -> State:
        return self.changed(alerts=tuple(filterfalse(is_unwanted, self.session.alerts)))

    def without_news_of(self, name: str) -> State:
        def is_about(alert: Alert) -> bool:
            return name in (alert.graph, alert.duplicates, alert.discarded and alert.discarded.name)

        return self.without_alerts(is_about)

    def with_pickers_filled(self) -> State:
        """Put a graph in each picker that has none, while there are graphs to spare."""
        pair = self.compared.pair
        free = (name for name in self.graphs if name not in pair)
        reference, estimate = (name if name in self.graphs else next(free, None) for name in pair)
        if reference is None and pair[0] is not None:  # the last graph stays on the left
            reference, estimate = estimate, None
        return self.with_pair(reference, estimate)

    def with_pair(self, reference: str | None, estimate: str | None) -> State:
        state = self.changed(reference=reference, estimate=estimate)
        if reference != self.compared.reference:
            state = state.changed(reference_threshold=0.0)
        return state if {reference, estimate} == {*self.compared.pair} else state.reopened()

    def with_tool(self, tool: Tool | None, **choices: Any) -> State:
        """Open a tool, and put away the card that would lie over it."""
        selection = () if self.has_card else self.chosen.selection
        return self.changed(**{"tool": tool, "selection": selection, "page": 0} | choices)

    def reopened(self) -> State:
        """Reset the view for other graphs than before, whose differences lie elsewhere."""
        return self.changed(crowded=None, window=None)

    def unlit(self) -> State:
        """Switch off whatever has put part of the picture in the spotlight."""
        quiz = self.quiz and replace(self.quiz, shown=None)
        return self.changed(effect=None, cell=None, tracing=False, quiz=quiz)

    def as_saved(self) -> State:
        return self.changed(saved_work=self.work)


_NONE = Entry("code")
_GROUP_OF = {
    each.name: name
    for name, group in vars(State()).items()
    if is_dataclass(group)
    for each in fields(group)
}
