"""A score's value, together with the reason for it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._base.messages import Message
from .._base.types import Array


@dataclass(frozen=True)
class Curve:
    """What a score is the area under. `chance` is the line that a random ranking follows."""

    x_label: str
    y_label: str
    x: Array
    y: Array
    chance: tuple[float, float]


@dataclass(frozen=True)
class Working:
    """The things that a score adds up, a line for each, and how many more were left out."""

    lines: Sequence[str] = ()
    left_out: int = 0
    # How the lines add up, where the score's own steps cannot say, and how to read them.
    steps: tuple[str, ...] = ()
    remark: Message | None = None


@dataclass(frozen=True)
class ScoreResult:
    """`steps` lead to the value. `detail` explains them, or says why there is none."""

    value: float
    detail: Message | None = None
    steps: tuple[str, ...] = ()
    curve: Curve | None = None
    # Warnings that belong beside this number alone.
    caveats: tuple[str, ...] = ()
    # It is a function, since most scores are never explained.
    working: Callable[[], Working] = Working


def undefined(key: str, /, **values: object) -> ScoreResult:
    return ScoreResult(math.nan, Message(key, **values))


def show(value: float) -> str:
    """A count in full, and any other number to three decimals unless it would look like zero."""
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"
