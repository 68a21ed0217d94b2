"""What the panel remembers besides its traits, and the comparison and picture that follow."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from .._base.errors import GraphError, refusal
from .._base.messages import Message, quote
from .._base.progress import progress
from .._drawing import window
from .._drawing.arranging import lay_out
from .._drawing.picture import Picture, View
from .._graph.levels import LEVELS
from .._graph.model import Graph
from .._layout.layout import Layout
from .._scores.pair import AlignedPair, NamedGraph
from .._scores.scorecard import Scorecard
from .choices import Choices
from .store import GraphStore

T = TypeVar("T")


class Same:
    """A key that matches only the very same object: graphs with other weights are still equal."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def card_of(
    store: GraphStore, reference: str, estimate: str, level: str, threshold: float = 0.0
) -> Scorecard:
    graphs, at_level = store.graphs, LEVELS[level]
    left, right, title = graphs[reference], graphs[estimate], estimate
    if threshold and right._edges.weights is not None:
        right = replace(right, _edges=right._edges.above(threshold))
        title = Message("scene.threshold", name=estimate, threshold=f"{threshold:g}")
    sides = (
        NamedGraph.of(left, at_level, reference, quote(reference)),
        NamedGraph.of(right, at_level, title, quote(estimate)),
    )
    return Scorecard(AlignedPair.of(*sides, at_level))


@dataclass
class Workspace:
    choices: Choices
    store: GraphStore
    # The parts of the view that are not traits.
    look: View = field(default_factory=View)
    layout: Layout = field(default_factory=Layout)
    # Counts the times that the browser should fit the picture anew.
    fits: int = 0
    browser_lang: str = "en"
    tab: str | None = None
    page: int = 0
    sort: tuple[str, bool] = ("shd", False)
    query: str = ""
    # For each edited copy, its earlier states, the original first.
    histories: dict[str, list[Graph]] = field(default_factory=dict)
    error: str | None = None
    _memory: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)
    _pair: tuple[str | None, str | None] = (None, None)

    @property
    def lang(self) -> str:
        return self.choices.lang or self.browser_lang

    def remembered(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The slot's last result while its key is unchanged."""
        if slot not in self._memory or self._memory[slot][0] != key:
            self._memory[slot] = key, compute()
        result: T = self._memory[slot][1]
        return result

    def card(self, *, thresholded: bool = True) -> Scorecard | None:
        """The chosen pair, if two graphs are chosen. Raises when they cannot be compared."""
        reference, estimate = self.choices.reference, self.choices.estimate
        if reference is None or estimate is None:
            return None
        graphs = self.store.graphs
        threshold = self.choices.threshold if thresholded else 0.0
        chosen = reference, estimate, self.choices.level, threshold
        return self.remembered(
            "thresholded" if threshold else "whole",
            (chosen, Same(graphs[reference]), Same(graphs[estimate])),
            lambda: card_of(self.store, *chosen),
        )

    def picture(self) -> Picture | None:
        card = self.card()
        if card is None:
            return None
        pair, names = card.pair, (self.choices.reference, self.choices.estimate)
        if names != self._pair:
            self._pair, self.look = names, replace(self.look, window=None)
        if self.look.focus and self.look.focus not in pair.index:
            self.look = replace(self.look, focus=None)
        chosen = {"view": self.choices.view, "highlight": self.choices.highlight, "lang": self.lang}
        picture = Picture(card, replace(self.look, **chosen))  # type: ignore[arg-type]
        if self.look.window is None and picture.is_windowed:
            # The window stays put while the threshold or the level changes.
            shown = tuple(pair.nodes[i] for i in picture.shown_nodes)
            self.look = replace(self.look, window=shown)
            return self.picture()
        picture = self.remembered("picture", (Same(card), picture.view), lambda: picture)
        self.layout = lay_out(picture, self.layout)
        return picture

    def shown(self) -> Picture:
        picture = self.picture()
        if picture is None:
            raise refusal("error.nothing_to_save")
        return picture

    def reveal(self, name: str, *, with_neighbours: bool) -> None:
        """Bring a node of a large graph into the window."""
        picture = self.shown()
        if picture.is_windowed:
            pair, nodes = picture.pair, picture.shown_nodes
            node = pair.index[name]
            if with_neighbours:
                nodes = window.expanded(pair, nodes, node)
            elif node not in nodes:
                nodes = [*nodes, node][-window.MOST_NODES :]
            self.look = replace(self.look, window=tuple(pair.nodes[i] for i in nodes))

    def report_pages(self, current: Picture) -> Iterator[Picture]:
        """The picture on screen, and one in the same layout for each other estimate."""
        reference, estimate = self.choices.reference, self.choices.estimate
        assert reference is not None
        for name in progress(list(self.store.graphs), "report"):
            if name == estimate:
                yield current
            elif name != reference:
                with suppress(GraphError):  # a graph on other nodes has no page
                    card = card_of(
                        self.store, reference, name, self.choices.level, self.choices.threshold
                    )
                    yield Picture(card, replace(current.view, window=None))

    def fill_pickers(self) -> None:
        """Choose graphs for the pickers that have none."""
        choices, names = self.choices, list(self.store.graphs)
        for side in ("reference", "estimate"):
            free = [name for name in names if name not in (choices.reference, choices.estimate)]
            if getattr(choices, side) is None and free:
                setattr(choices, side, free[0])
