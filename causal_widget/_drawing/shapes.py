"""The few shapes that a figure is made of. SVG and matplotlib each only copy them out.

Points are complex numbers, x + iy, with y downward.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias


class Pen(NamedTuple):
    color: str
    width: float = 1
    dash: Sequence[float] = ()
    opacity: float = 1


@dataclass(frozen=True)
class Rectangle:
    corner: complex
    size: complex
    fill: str | None = None
    pen: Pen | None = None
    radius: float = 0
    fill_opacity: float = 1


@dataclass(frozen=True)
class Circle:
    centre: complex
    radius: float
    fill: str
    pen: Pen


@dataclass(frozen=True)
class Polygon:
    corners: Sequence[complex]
    fill: str


@dataclass(frozen=True)
class Line:
    """Each step is the end of a straight piece, or the control point and end of a Bézier."""

    start: complex
    steps: Sequence[tuple[complex, ...]]
    pen: Pen


@dataclass(frozen=True)
class Text:
    """`at` is on the baseline. Without a colour it has that of the text around it."""

    content: str
    at: complex
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    color: str | None = None
    bold: bool = False
    italic: bool = False
    upright: bool = False


@dataclass(frozen=True)
class Group:
    """Shapes that are scaled and then shifted. A web page's script and styles use the rest."""

    shapes: Sequence[Shape]
    shift: complex = 0j
    scale: float = 1
    opacity: float = 1
    role: str | None = None
    tooltip: str | None = None
    data: Mapping[str, object] = field(default_factory=dict)


Shape: TypeAlias = Rectangle | Circle | Polygon | Line | Text | Group


@dataclass(frozen=True)
class ShapeGroup:
    shapes: Sequence[Shape]
    size: complex
    corner: complex = 0j


def texts_in(shapes: Sequence[Shape]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts_in(shape.shapes)
        elif isinstance(shape, Text):
            yield shape.content
