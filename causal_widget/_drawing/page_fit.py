"""A figure's options, and a layout that fits a page around names of a given size."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from .._base.errors import graph_error, warn
from .._base.messages import Message, listing, quote
from .._graph.lags import Timing
from .._graph.nodes import node_name
from .._layout import frames, given_positions, placement
from .._layout.labels import WRAP_AT, Box, measured_box
from .._layout.layout import Layout
from . import figure
from .arrangement import ease, lay_out, links, places_in_files
from .figure import TEXT_SIZE, Format, footers_of
from .scene import ViewScene, scene_of
from .shapes import Group, ShapeGroup
from .style import HEX, PARTS, Style
from .view import View

MM = 72 / 25.4
# The smallest names that journals take, in points.
LEGIBLE = 7.0
# A journal's two columns, at a height that leaves room for text, and at that of a whole page.
_USUAL, _FULL_PAGE = (180 + 140j) * MM, (180 + 225j) * MM
_MARGIN = 2 + 2j
_WRAPS = (WRAP_AT, 100, 60)
# With less than this share of the area that it needs, a graph is laid out larger and shrunk.
_MOST_CROWDED = 0.5
_MOST_TRIES = 3
# When names have to shrink to this share of their size, no other wrapping will save them.
_HOPELESS = 0.7
_FONT_STEP = 0.5


_FONT_SIZES = 1, 200


@dataclass(frozen=True)
class Paper:
    """Lengths are in points. Without a `size`, the figure is as large as it needs to be."""

    size: complex | None = None
    sheets: int = 1
    # What names get when no size is asked for, and there is room.
    usual_font_size: float = 10


class FittedFigure(NamedTuple):
    page: ViewScene
    sheets: list[ShapeGroup]


class _Plan(NamedTuple):
    font_size: float
    size: complex
    arrangement: str
    boxes: Mapping[str, Box]


class _FitAttempt(NamedTuple):
    plan: _Plan
    page: ViewScene
    drawings: list[ShapeGroup]
    # The size of names at which the drawings fit.
    font_size: float


@dataclass(frozen=True)
class FigureOptions:
    """What is to be printed. Without `positions`, nodes go where the graphs' files put them."""

    view: View
    look: Style = field(default_factory=Style)
    font_size: float | None = None
    positions: Mapping[str, complex] | None = None

    @cached_property
    def names(self) -> list[str]:
        return [self.view.pair.nodes[i] for i in sorted(self.view.shown_nodes)]

    @cached_property
    def draft(self) -> ViewScene:
        """The page before it has a layout, which is enough to know its words."""
        nowhere = Layout(dict.fromkeys(self.names, 0j), routes=defaultdict(tuple))
        return ViewScene(self.view, scene_of(self.view, nowhere))

    @cached_property
    def places(self) -> Mapping[str, complex]:
        if self.positions is None:
            return places_in_files(self.view.pair.given, self.names)
        return {name: self.positions[name] for name in self.names if name in self.positions}

    @cached_property
    def wrappings(self) -> list[dict[str, Box]]:
        """The boxes, with their names in ever shorter lines."""
        found: list[dict[str, Box]] = []
        for width in () if self.is_matrix else _WRAPS:
            boxes = {name: measured_box(name, width, self.look.regular) for name in self.names}
            found += [boxes] if boxes not in found else []
        return found or [{}]

    @property
    def is_matrix(self) -> bool:
        return self.view.options.view == "matrix"

    @property
    def grid(self) -> Timing | None:
        return None if self.places else self.view.pair.timing


def printed(options: FigureOptions, paper: Paper) -> FittedFigure:
    """The figure in points. On paper that is too small, names shrink and a warning says so."""
    least = options.font_size or min(LEGIBLE, paper.usual_font_size)
    proof = _best_proof(options, paper, least)
    plan = proof.plan._replace(font_size=max(min(proof.font_size, proof.plan.font_size), least))
    if paper.size is None:
        return _cut_to_size(options, proof, plan)
    sheet, cell = _cell(options, plan)
    wanted = TEXT_SIZE / figure.name_size(options.view.options.view)
    scale = min(wanted, figure.fit(proof.drawings[0], cell, options.view.options.view))
    if scale < 0.999 * wanted:
        needed = paper.size * wanted / scale / MM
        found = math.floor(10 * plan.font_size * scale / wanted) / 10
        room = {"width": math.ceil(needed.real), "height": math.ceil(needed.imag)}
        warn([Message("figures.too_small", found=found, wanted=plan.font_size, **room)])
    return _print(options, proof, plan, sheet, cell, scale)


def _best_proof(options: FigureOptions, paper: Paper, least: float) -> _FitAttempt:
    """The largest names that leave the graph at ease, or else the least crowded fit.

    Two graphs are compared best in a row, so they go one above the other only when they must.
    """
    largest = options.font_size or paper.usual_font_size
    ways = ["sheets"] if paper.sheets > 1 else ["row", "column"][: len(options.view.canvases)]
    # A figure that may grow tries a crowded row first, and a given size an easy column.
    rounds = [ways] if paper.size else [[way] for way in ways]
    proofs: list[_FitAttempt] = []
    for arrangements in rounds:
        sizes = [*np.arange(largest, least, -_FONT_STEP).tolist(), least]
        for arrangement, font_size in product(arrangements, sizes):
            plans = _plans(options, font_size, paper.size or _USUAL, [arrangement])
            easy = next((plan for plan in plans if _ease(options, plan) >= 1), None)
            if easy and (proof := _proof(options, easy)).font_size >= max(least, 0.9 * font_size):
                return proof
        plans = _plans(options, least, paper.size or _FULL_PAGE, arrangements)
        for plan in sorted(plans, key=lambda plan: -min(_ease(options, plan), 1))[:_MOST_TRIES]:
            proofs.append(_proof(options, plan))
            if proofs[-1].font_size >= least:
                return proofs[-1]
            if proofs[-1].font_size < _HOPELESS * least:
                break
    return max(proofs, key=lambda proof: proof.font_size)


def _plans(
    options: FigureOptions, font_size: float, size: complex, arrangements: list[str]
) -> list[_Plan]:
    return [_Plan(font_size, size, *each) for each in product(arrangements, options.wrappings)]


def _cell(options: FigureOptions, plan: _Plan) -> tuple[Format, complex]:
    """The format and the room for each drawing, in units in which the words are TEXT_SIZE."""
    inner = (plan.size - 2 * _MARGIN) * TEXT_SIZE / plan.font_size
    sheet = Format(inner.real, plan.arrangement)
    return sheet, sheet.cell(options.draft, inner.imag, options.look)


def _blank_layout(options: FigureOptions, plan: _Plan) -> Layout:
    frame = _cell(options, plan)[1] * figure.name_size(options.view.options.view) / TEXT_SIZE
    return Layout(frame=frame, on_page=True, boxes=plan.boxes, automatic=True)


def _ease(options: FigureOptions, plan: _Plan) -> float:
    """The result is at least 1 if the plan leaves the graph uncrowded."""
    if options.is_matrix or not options.names:
        return _proof(options, plan).font_size / plan.font_size
    layout = _blank_layout(options, plan)
    if timing := options.grid:
        return ease(layout, timing, options.view.shown_nodes, options.names)
    if len(options.places) > len(options.names) / 2:
        points = np.array(list(options.places.values()))
        return given_positions.ease(points, layout.sizes(options.places), layout.frame)
    return placement.ease(layout.sizes(options.names), links(options.view), layout.frame)


def _proof(options: FigureOptions, plan: _Plan) -> _FitAttempt:
    layout = _blank_layout(options, plan)
    if options.names and not options.is_matrix and not options.grid:
        pairs = len(options.view.drawn_rows)
        crowding = _MOST_CROWDED / frames.roominess(
            layout.sizes(options.names), pairs, layout.frame
        )
        if options.places:
            layout = replace(layout, dragged=layout.spread(options.places))
        elif crowding > 1:
            layout = replace(layout, frame=(layout.frame + 20 + 20j) * min(crowding, 1e4) ** 0.5)
    layout, view = lay_out(options.view, layout), options.view.options.view
    # Given positions are centred whatever the edges, so that figures which share them line up.
    has_layout = options.names and not options.is_matrix
    if has_layout and (options.places or layout.zoom(options.names) < 1):
        layout = layout.tucked_in(options.names)
    page = ViewScene(options.view, scene_of(options.view, layout))
    drawings = figure.drawings(page, options.look)
    scale = figure.fit(drawings[0], _cell(options, plan)[1], view)
    return _FitAttempt(
        plan, page, drawings, plan.font_size * scale * figure.name_size(view) / TEXT_SIZE
    )


def _cut_to_size(options: FigureOptions, proof: _FitAttempt, plan: _Plan) -> FittedFigure:
    """Make the sheet as high as the drawings, and wider than planned only if they are."""
    scale = TEXT_SIZE / figure.name_size(options.view.options.view)
    sheet, cell = _cell(options, plan)
    drawing = proof.drawings[0]
    needed = drawing.size * scale + (10j if options.is_matrix else 0)
    is_too_wide = figure.fit(drawing, cell.real + 1e9j, options.view.options.view) < 0.999 * scale
    if is_too_wide:
        abreast = len(proof.drawings) if plan.arrangement == "row" else 1
        sheet = replace(sheet, width=sheet.width + abreast * (needed.real - cell.real))
    elif options.view.pair.is_alone:
        caption = footers_of(proof.page, sheet.width, options.look)[0]
        sheet = replace(sheet, width=min(max(needed.real, caption.size.real + 1), sheet.width))
    cell = complex(sheet.cell_width(len(proof.drawings)), needed.imag)
    return _print(options, proof, plan, sheet, cell, scale)


def _print(
    options: FigureOptions,
    proof: _FitAttempt,
    plan: _Plan,
    sheet: Format,
    cell: complex,
    scale: float,
) -> FittedFigure:
    cells = [figure.framed(proof.page, each, cell, scale, options.look) for each in proof.drawings]
    unit = plan.font_size / TEXT_SIZE
    sheets = [
        ShapeGroup([Group(whole.shapes, _MARGIN, unit)], whole.size * unit + 2 * _MARGIN)
        for whole in sheet.around(proof.page, cells, options.look)
    ]
    return FittedFigure(proof.page, sheets)


def checked_options(
    view: View, positions: object = None, colors: object = None, font_size: object = None
) -> FigureOptions:
    nodes = view.pair.nodes
    places = None if positions is None else checked_positions(positions, nodes)
    return FigureOptions(
        view, Style(_checked_colors(colors, nodes)), _checked_font_size(font_size), places
    )


def checked_positions(positions: Any, nodes: Sequence[str]) -> dict[str, complex]:
    """Keep these nodes' positions. One layout may serve many graphs, so it may hold others."""
    if not isinstance(positions, Mapping):
        raise graph_error("figures.positions_mapping", found=type(positions).__name__)
    places = {node_name(name): _point(name, point) for name, point in positions.items()}
    own = {name: places[name] for name in nodes if name in places}
    unknown = [name for name in places if name not in own]
    if unknown and not own and nodes:
        raise graph_error("figures.positions_unknown", names=listing(unknown), nodes=listing(nodes))
    if unknown and (missing := [name for name in nodes if name not in own]):
        warn([Message("figures.positions_unused", names=listing(unknown), nodes=listing(missing))])
    return own


def _point(name: object, point: Any) -> complex:
    try:
        x, y = point
        if _is_number(x) and _is_number(y) and not isinstance(point, Mapping | set | bytes):
            return complex(x, y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise graph_error("figures.position", name=quote(name), found=quote(point))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _checked_font_size(font_size: Any) -> float | None:
    if font_size is None:
        return None
    least, most = _FONT_SIZES
    if not _is_number(font_size) or not least <= font_size <= most:
        raise graph_error("figures.font_size", least=least, most=most, found=quote(font_size))
    return float(font_size)


def _checked_colors(colors: Any, nodes: Sequence[str]) -> dict[str, str]:
    if colors is None:
        return {}
    if not isinstance(colors, Mapping):
        raise graph_error("figures.colors_mapping", found=type(colors).__name__)
    named, known = {node_name(key): color for key, color in colors.items()}, {*PARTS, *nodes}
    if unknown := [key for key in named if key not in known]:
        raise graph_error("figures.colors_unknown", names=listing(unknown), parts=listing(PARTS, 9))
    return {key: _hex(key, color) for key, color in named.items()}


def _hex(key: str, color: Any) -> str:
    if isinstance(color, str) and HEX.fullmatch(color):
        return color
    try:
        from matplotlib.colors import to_rgba

        red, green, blue, alpha = to_rgba(color)
    except (ImportError, TypeError, ValueError):
        alpha = 0
    if alpha != 1:
        raise graph_error("figures.color", name=quote(key), found=quote(color))
    return "#" + bytes(round(255 * part) for part in (red, green, blue)).hex()
