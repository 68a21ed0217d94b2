"""A figure on paper: names of a size in points, and a layout that is made to fit around them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from .._base.errors import warn
from .._base.messages import Message
from .._graph.lags import Timing
from .._layout import frames, given_positions, placement
from .._layout.labels import WRAP_AT, Box, measured_box
from .._layout.layout import Layout
from . import arranging, figure, lettering, timeline
from .figure import Format
from .lettering import TEXT_SIZE
from .look import Look
from .picture import Picture
from .scene import Page, scene_of
from .shapes import Artwork, Group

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


@dataclass(frozen=True)
class Paper:
    """Lengths are in points. Without a `size`, the figure is as large as it needs to be."""

    size: complex | None = None
    sheets: int = 1
    # What names get when no size is asked for, and there is room.
    usual_font_size: float = 10


class Print(NamedTuple):
    page: Page
    sheets: list[Artwork]


class _Plan(NamedTuple):
    font_size: float
    size: complex
    arrangement: str
    boxes: Mapping[str, Box]


class _Proof(NamedTuple):
    plan: _Plan
    page: Page
    drawings: list[Artwork]
    # The size of names at which the drawings fit.
    font_size: float


@dataclass(frozen=True)
class Job:
    """What is to be printed. Without `positions`, nodes go where the graphs' files put them."""

    picture: Picture
    look: Look = field(default_factory=Look)
    font_size: float | None = None
    positions: Mapping[str, complex] | None = None

    @cached_property
    def names(self) -> list[str]:
        return [self.picture.pair.nodes[i] for i in sorted(self.picture.shown_nodes)]

    @cached_property
    def draft(self) -> Page:
        """The page before it has a layout, which is enough to know its words."""
        nowhere = Layout(dict.fromkeys(self.names, 0j), routes=defaultdict(tuple))
        return Page(self.picture, scene_of(self.picture, nowhere))

    @cached_property
    def places(self) -> Mapping[str, complex]:
        if self.positions is None:
            return arranging.places_in_files(self.picture.pair.given, self.names)
        return {name: self.positions[name] for name in self.names if name in self.positions}

    @cached_property
    def wrappings(self) -> list[dict[str, Box]]:
        """The boxes, with their names in ever shorter lines."""
        found: list[dict[str, Box]] = []
        for width in () if self.is_matrix else _WRAPS:
            boxes = {name: measured_box(name, width, self.look.regular) for name in self.names}
            found += [boxes] * (boxes not in found)
        return found or [{}]

    @property
    def is_matrix(self) -> bool:
        return self.picture.view.view == "matrix"

    @property
    def grid(self) -> Timing | None:
        return None if self.places else self.picture.pair.timing


def printed(job: Job, paper: Paper) -> Print:
    """The figure in points. On paper that is too small, names shrink and a warning says so."""
    least = job.font_size or min(LEGIBLE, paper.usual_font_size)
    proof = _best_proof(job, paper, least)
    plan = proof.plan._replace(font_size=max(min(proof.font_size, proof.plan.font_size), least))
    if paper.size is None:
        return _cut_to_size(job, proof, plan)
    sheet, cell = _cell(job, plan)
    wanted = TEXT_SIZE / figure.name_size(job.picture.view.view)
    scale = min(wanted, figure.fit(proof.drawings[0], cell, job.picture.view.view))
    if scale < 0.999 * wanted:
        needed = paper.size * wanted / scale / MM
        found = math.floor(10 * plan.font_size * scale / wanted) / 10
        room = {"width": math.ceil(needed.real), "height": math.ceil(needed.imag)}
        warn([Message("figures.too_small", found=found, wanted=plan.font_size, **room)])
    return _print(job, proof, plan, sheet, cell, scale)


def _best_proof(job: Job, paper: Paper, least: float) -> _Proof:
    """The largest names that leave the graph at ease, or else the least crowded fit.

    Two graphs are compared best in a row, so they go one above the other only when they must.
    """
    largest = job.font_size or paper.usual_font_size
    ways = ["sheets"] if paper.sheets > 1 else ["row", "column"][: len(job.picture.canvases)]
    # A figure that may grow tries a crowded row first, and a given size an easy column.
    rounds = [ways] if paper.size else [[way] for way in ways]
    proofs: list[_Proof] = []
    for arrangements in rounds:
        sizes = [*np.arange(largest, least, -_FONT_STEP).tolist(), least]
        for arrangement, font_size in product(arrangements, sizes):
            plans = _plans(job, font_size, paper.size or _USUAL, [arrangement])
            easy = next((plan for plan in plans if _ease(job, plan) >= 1), None)
            if easy and (proof := _proof(job, easy)).font_size >= max(least, 0.9 * font_size):
                return proof
        plans = _plans(job, least, paper.size or _FULL_PAGE, arrangements)
        for plan in sorted(plans, key=lambda plan: -min(_ease(job, plan), 1))[:_MOST_TRIES]:
            proofs.append(_proof(job, plan))
            if proofs[-1].font_size >= least:
                return proofs[-1]
            if proofs[-1].font_size < _HOPELESS * least:
                break
    return max(proofs, key=lambda proof: proof.font_size)


def _plans(job: Job, font_size: float, size: complex, arrangements: list[str]) -> list[_Plan]:
    return [_Plan(font_size, size, *each) for each in product(arrangements, job.wrappings)]


def _cell(job: Job, plan: _Plan) -> tuple[Format, complex]:
    """The format and the room for each drawing, in units in which the words are TEXT_SIZE."""
    inner = (plan.size - 2 * _MARGIN) * TEXT_SIZE / plan.font_size
    sheet = Format(inner.real, plan.arrangement)
    return sheet, sheet.cell(job.draft, inner.imag, job.look)


def _blank_layout(job: Job, plan: _Plan) -> Layout:
    frame = _cell(job, plan)[1] * figure.name_size(job.picture.view.view) / TEXT_SIZE
    return Layout(frame=frame, on_page=True, boxes=plan.boxes, automatic=True)


def _ease(job: Job, plan: _Plan) -> float:
    """At least 1 if the plan leaves the graph uncrowded."""
    if job.is_matrix or not job.names:
        return _proof(job, plan).font_size / plan.font_size
    layout = _blank_layout(job, plan)
    if timing := job.grid:
        return timeline.ease(layout, timing, job.picture.shown_nodes, job.names)
    if len(job.places) > len(job.names) / 2:
        points = np.array(list(job.places.values()))
        return given_positions.ease(points, layout.sizes(job.places), layout.frame)
    return placement.ease(layout.sizes(job.names), arranging.links(job.picture), layout.frame)


def _proof(job: Job, plan: _Plan) -> _Proof:
    layout = _blank_layout(job, plan)
    if job.names and not job.is_matrix and not job.grid:
        pairs = len(job.picture.drawn_rows)
        crowding = _MOST_CROWDED / frames.roominess(layout.sizes(job.names), pairs, layout.frame)
        if job.places:
            layout = replace(layout, dragged=layout.spread(job.places))
        elif crowding > 1:
            layout = replace(layout, frame=(layout.frame + 20 + 20j) * min(crowding, 1e4) ** 0.5)
    layout, view = arranging.lay_out(job.picture, layout), job.picture.view.view
    # Given positions are centred whatever the edges, so that figures which share them line up.
    if not job.is_matrix and job.names and (job.places or layout.zoom(job.names) < 1):
        layout = layout.tucked_in(job.names)
    page = Page(job.picture, scene_of(job.picture, layout))
    drawings = figure.drawings(page, job.look)
    scale = figure.fit(drawings[0], _cell(job, plan)[1], view)
    return _Proof(plan, page, drawings, plan.font_size * scale * figure.name_size(view) / TEXT_SIZE)


def _cut_to_size(job: Job, proof: _Proof, plan: _Plan) -> Print:
    """As high as the drawings, and wider than was planned only if they are."""
    scale = TEXT_SIZE / figure.name_size(job.picture.view.view)
    sheet, cell = _cell(job, plan)
    drawing = proof.drawings[0]
    needed = drawing.size * scale + 10j * job.is_matrix
    is_too_wide = figure.fit(drawing, cell.real + 1e9j, job.picture.view.view) < 0.999 * scale
    if is_too_wide:
        abreast = len(proof.drawings) if plan.arrangement == "row" else 1
        sheet = replace(sheet, width=sheet.width + abreast * (needed.real - cell.real))
    elif job.look.alone:
        caption = lettering.footers(proof.page, sheet.width, job.look)[0]
        sheet = replace(sheet, width=min(max(needed.real, caption.size.real + 1), sheet.width))
    cell = complex(sheet.cell_width(len(proof.drawings)), needed.imag)
    return _print(job, proof, plan, sheet, cell, scale)


def _print(
    job: Job, proof: _Proof, plan: _Plan, sheet: Format, cell: complex, scale: float
) -> Print:
    cells = [figure.framed(proof.page, each, cell, scale, job.look) for each in proof.drawings]
    unit = plan.font_size / TEXT_SIZE
    sheets = [
        Artwork([Group(whole.shapes, _MARGIN, unit)], whole.size * unit + 2 * _MARGIN)
        for whole in sheet.around(proof.page, cells, job.look)
    ]
    return Print(proof.page, sheets)
