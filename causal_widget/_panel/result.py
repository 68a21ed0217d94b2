"""What the panel asks of a result that it shows, such as a study or a check of data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from .._graph.model import MarkedGraph
from .._scores.annotations import Annotations
from .._scores.findings import Findings
from .._scores.fits import Fit
from .._scores.pair import AlignedPair

if TYPE_CHECKING:
    from .cache import Cache
    from .saved.records import Reader
    from .state import Section, State
    from .types import Notice


class Result(ABC):
    """Each kind is one module in results/, and is listed in that folder's KINDS."""

    # Its name in a saved panel.
    key: ClassVar[str]
    # Its own section of the Graphs tool, which `content` fills.
    section: ClassVar[Section | None] = None

    @classmethod
    @abstractmethod
    def of(cls, argument: object) -> Self | None:
        """From an argument of ComparePanel, if that is a result of this kind."""

    @classmethod
    def held_by(cls, state: State) -> Self | None:
        found = state.results.get(cls.key)
        return found if isinstance(found, cls) else None

    def opening_graphs(self, argument: object) -> Mapping[str, MarkedGraph]:
        """The graphs that a panel of that argument starts with."""
        return {}

    def opening_choices(self, argument: object) -> dict[str, Any]:
        """The `level`, the `truth` and the `pair` of names, unless the code gives its own."""
        return {}

    def opened_in(self, state: State) -> State:
        return state.with_result(self)

    def carried_over(self, old: State, new: State) -> State:
        """Into a saved panel that is opened in the place of `old`, and has no such result."""
        return new.with_result(self)

    def findings(self, state: State, names: Sequence[str]) -> Findings | None:
        """If it applies to these graphs: the pairs that it marks, and its remarks on rows.

        Figures, reports and tables that are saved carry them too.
        """
        return None

    @property
    def holds_data(self) -> bool:
        """Whether it has rows, which a saved result of its kind would lack."""
        return False

    @property
    def is_work(self) -> bool:
        """Whether running the cell again would not bring it back."""
        return False

    def annotations(self, state: State, pair: AlignedPair) -> Annotations | None:
        """What it says about single pairs of nodes, in pictures and lists."""
        return None

    def spreads(self, state: State) -> Mapping[str, float]:
        """The standard deviations of the nodes, if it knows them."""
        return {}

    def applied_to(self, state: State) -> State:
        """After every change."""
        return state

    def fit(self, state: State, name: str, threshold: float) -> Fit | None:
        """What it says about one graph, which goes wherever that graph is drawn or saved."""
        return None

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        return []

    def content(self, state: State, cache: Cache) -> Any:
        return None

    @abstractmethod
    def record(self, state: State) -> bytes:
        """Its part of a saved panel, as JSON. It must hold no rows of data."""

    @classmethod
    @abstractmethod
    def from_record(cls, record: bytes, reader: Reader, state: State) -> Self:
        """`state` is the rest of that panel. The record is untrusted."""
