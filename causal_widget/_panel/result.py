"""What the panel asks of a result that it shows, such as a study or a check of data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from .._scores.evidence import Evidence
from .._scores.pair import AlignedPair
from .state import State
from .types import Notice

# The two graphs of a pair, or a lone one, each by its name and with its threshold.
ShownSides = Sequence[tuple[str, float]]


class Opening(NamedTuple):
    """A panel starts with these graphs and choices, unless the code gives its own choices."""

    graphs: Mapping[str, Any]
    level: str | None = None
    truth: bool | None = None
    pair: tuple[str | None, str | None] = None, None


class Result:
    """Each kind is a subclass in one module of results/, and overrides only what it needs."""

    # Its name in a saved panel.
    key: ClassVar[str]

    def __init_subclass__(cls) -> None:
        KINDS[cls.key] = cls

    @classmethod
    def of(cls, argument: object) -> tuple[Self, Opening] | None:
        """Make one from an argument of ComparePanel, if that is a result of this kind."""
        return None

    @classmethod
    def held_by(cls, state: State) -> Self | None:
        found = state.results.get(cls.key)
        return found if isinstance(found, cls) else None

    @property
    def holds_data(self) -> bool:
        """Whether it has rows, which a saved result of its kind would lack."""
        return False

    @property
    def is_work(self) -> bool:
        """Whether running the cell again would not bring it back."""
        return False

    def opened_in(self, state: State) -> State:
        return state.with_result(self)

    def carried_over(self, old: State, new: State) -> State:
        """Put it into a saved panel that is opened in the place of `old`."""
        return new.with_result(self)

    def applied_to(self, state: State) -> State:
        """This is called after every change."""
        return state

    def evidence(self, state: State, sides: ShownSides, pair: AlignedPair) -> Sequence[Evidence]:
        """Say what it knows of the pair. That goes wherever the pair is drawn, listed or saved."""
        return ()

    def accounts(self, state: State, names: Sequence[str]) -> Sequence[Evidence]:
        """Say what it knows of these graphs as a whole. It is asked only when a file is written."""
        return ()

    def spreads(self, state: State) -> Mapping[str, float]:
        """Return the standard deviations of the nodes, if it knows them."""
        return {}

    def is_lost_at(self, state: State, level: str) -> bool:
        """Whether what it now says of the graphs on screen would not hold at that level."""
        return False

    def notices(self, state: State, pair: AlignedPair) -> list[Notice]:
        return []

    def record(self, state: State) -> bytes | None:
        """Return its part of a saved panel as JSON, if it has one. That holds no rows of data."""
        return None

    @classmethod
    def from_record(cls, record: bytes, reader: Any, state: State) -> Self:
        """The record is untrusted. `reader` makes its graphs, and `state` is the panel so far."""
        raise NotImplementedError


KINDS: dict[str, type[Result]] = {}


def results_in(state: State) -> list[Result]:
    return [each for each in state.results.values() if isinstance(each, Result)]


def shown_results(state: State) -> list[Result]:
    """A quiz hides them all."""
    return [] if state.is_concealed else results_in(state)


def known_spreads(state: State) -> Mapping[str, float]:
    """Return the nodes' standard deviations, if a result knows the data."""
    return next(filter(None, (result.spreads(state) for result in shown_results(state))), {})


def shown_spreads(state: State) -> Mapping[str, float]:
    return known_spreads(state) if state.display.standardised and state.display.weights else {}
