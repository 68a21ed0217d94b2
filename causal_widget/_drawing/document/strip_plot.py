"""A plot with a line of dots for each group, in shapes, so that it needs no matplotlib."""

import math

import numpy as np

from ..._base.abbreviation import shortened
from ..._scores.chapter import Strip, StripPlot
from ..shapes import Circle, Group, Line, Pen, Shape, ShapeGroup, Text
from ..style import Style

_WIDTH, _PITCH, _TEXT = 480.0, 44.0, 13
_LABEL_COLUMNS = 28
# Values that lie closer together than this share of the axis make one dot.
_GRAIN = 1 / 60
_DOT, _LARGEST_DOT = "#0072b2", 12.0
_MEAN, _GRID = Pen("#111111", 2), Pen("#888888", opacity=0.3)


def draw_strips(plot: StripPlot) -> ShapeGroup:
    ticks = _ticks([x for strip in plot.strips for x in (*strip.values, *(strip.interval or ()))])
    low, span, bottom = ticks[0], ticks[-1] - ticks[0], _PITCH * len(plot.strips)
    shapes: list[Shape] = []
    for tick in ticks:
        x = _WIDTH * (tick - low) / span
        shapes.append(Line(x, [(complex(x, bottom),)], _GRID))
        shapes.append(Text(f"{tick:z,.10g}", complex(x, bottom + 16), _TEXT, "middle"))
    shapes.append(Text(plot.axis, complex(_WIDTH / 2, bottom + 36), _TEXT, "middle"))
    short = shortened((strip.label for strip in plot.strips), _LABEL_COLUMNS)
    dots = [_dots(strip, low, span) for strip in plot.strips]
    most = max(4, *(count for own in dots for count in own.values()))
    for i, (strip, own) in enumerate(zip(plot.strips, dots, strict=True)):
        circles = [
            Circle(x, max(_LARGEST_DOT * math.sqrt(count / most), 1.5), _DOT, Pen(_DOT, 0))
            for x, count in own.items()
        ]
        label = Text(short[strip.label], -22 + 4.5j, _TEXT, "end")
        line = [label, Group(circles, opacity=0.4), *_mean(strip, low, span)]
        shapes.append(Group(line, shift=1j * _PITCH * (i + 0.5)))
    margin = max(Style().width(label, _TEXT) for label in short.values()) + 28
    return ShapeGroup(shapes, complex(margin + _WIDTH + 28, bottom + 44), complex(-margin, 0))


def _ticks(values: list[float]) -> list[float]:
    """Cover the values with about five steps, each 1, 2 or 5 times a power of ten."""
    low, high = min(values), max(values)
    high = high if high - low > 1e-12 else low + 1
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next((power * each for each in (1, 2, 5) if 6 * power * each >= high - low), 10 * power)
    return [step * i for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _dots(strip: Strip, low: float, span: float) -> dict[float, int]:
    """Count the values at each place along the axis."""
    shares = (np.array(strip.values) - low) / span
    _, dot, counts = np.unique((shares / _GRAIN).round(), return_inverse=True, return_counts=True)
    places = _WIDTH * np.bincount(dot, shares) / counts
    return dict(zip(places.tolist(), counts.tolist(), strict=True))


def _mean(strip: Strip, low: float, span: float) -> list[Shape]:
    x, *ends = (_WIDTH * (each - low) / span for each in (strip.mean, *(strip.interval or ())))
    bar = [Line(ends[0], [(ends[1],)], _MEAN)] if ends else []
    return [*bar, Line(x - 9j, [(x + 9j,)], _MEAN)]
