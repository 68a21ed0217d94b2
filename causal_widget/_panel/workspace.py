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
from .._drawing.layout import Layout
from .._drawing.scene import Picture, View
from .._graph.model import Graph
from .._scores.matchup import Matchup
from .choices import Choices
from .shelf import Shelf

T = TypeVar("T")


class Same:
    """A key that matches only the very same object: graphs with other weights are still equal."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def matchup_of(
    shelf: Shelf, reference: str, estimate: str, level: str, threshold: float = 0.0
) -> Matchup:
    graphs = shelf.graphs
    left, right, title = graphs[reference], graphs[estimate], estimate
    if threshold and right._edges.weights is not None:
        right = replace(right, _edges=right._edges.above(threshold))
        title = Message("scene.threshold", name=estimate, threshold=f"{threshold:g}")
    return Matchup.of(left, right, level, (reference, title), (quote(reference), quote(estimate)))


@dataclass
class Workspace:
    choices: Choices
    shelf: Shelf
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

    def matchup(self, *, thresholded: bool = True) -> Matchup | None:
        """The chosen pair, if two graphs are chosen. Raises when they cannot be compared."""
        reference, estimate = self.choices.reference, self.choices.estimate
        if reference is None or estimate is None:
            return None
        graphs = self.shelf.graphs
        threshold = self.choices.threshold if thresholded else 0.0
        chosen = reference, estimate, self.choices.level, threshold
        return self.remembered(
            "thresholded" if threshold else "whole",
            (chosen, Same(graphs[reference]), Same(graphs[estimate])),
            lambda: matchup_of(self.shelf, *chosen),
        )

    def picture(self) -> Picture | None:
        matchup = self.matchup()
        if matchup is None:
            return None
        pair = self.choices.reference, self.choices.estimate
        if pair != self._pair:
            self._pair, self.look = pair, replace(self.look, window=None)
        if self.look.focus and self.look.focus not in matchup.given[0]._nodes.index:
            self.look = replace(self.look, focus=None)
        chosen = {"view": self.choices.view, "highlight": self.choices.highlight, "lang": self.lang}
        picture = Picture(matchup, replace(self.look, **chosen), self.layout)  # type: ignore[arg-type]
        if self.look.window is None and picture.is_windowed:
            # The window stays put while the threshold or the level changes.
            shown = tuple(matchup.nodes[i] for i in picture.shown_nodes)
            self.look = replace(self.look, window=shown)
            return self.picture()
        key = Same(matchup), picture.view, Same(self.layout), tuple(self.layout.dragged.items())
        return self.remembered("picture", key, lambda: picture)

    def shown(self) -> Picture:
        picture = self.picture()
        if picture is None:
            raise refusal("error.nothing_to_save")
        return picture

    def reveal(self, name: str, *, with_neighbours: bool) -> None:
        """Bring a node of a large graph into the window."""
        picture = self.shown()
        if picture.is_windowed:
            matchup, nodes = picture.matchup, picture.shown_nodes
            node = matchup.given[0]._nodes.index[name]
            if with_neighbours:
                nodes = window.expanded(matchup, nodes, node)
            elif node not in nodes:
                nodes = [*nodes, node][-window.MOST_NODES :]
            self.look = replace(self.look, window=tuple(matchup.nodes[i] for i in nodes))

    def report_pages(self, current: Picture) -> Iterator[Picture]:
        """The picture on screen, and one in the same layout for each other estimate."""
        reference, estimate = self.choices.reference, self.choices.estimate
        assert reference is not None
        current.scene  # noqa: B018 (the other pages copy the positions that this settles)
        for name in progress(list(self.shelf.graphs), "report"):
            if name == estimate:
                yield current
            elif name != reference:
                with suppress(GraphError):  # a graph on other nodes has no page
                    matchup = matchup_of(
                        self.shelf, reference, name, self.choices.level, self.choices.threshold
                    )
                    yield Picture(matchup, replace(current.view, window=None), self.layout.copy())

    def fill_pickers(self) -> None:
        """Choose graphs for the pickers that have none."""
        choices, names = self.choices, list(self.shelf.graphs)
        for side in ("reference", "estimate"):
            free = [name for name in names if name not in (choices.reference, choices.estimate)]
            if getattr(choices, side) is None and free:
                setattr(choices, side, free[0])
