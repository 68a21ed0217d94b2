"""A graph on its own, drawn as one side of a comparison with itself."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from .._graph.levels import EXACT
from .._graph.model import MarkedGraph
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from . import export, plots
from .page_fit import FigureOptions, checked_options
from .view import DrawnEdge, View

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _OneSide(View):
    @cached_property
    def canvases(self) -> list[list[DrawnEdge]]:
        return super().canvases[:1]


def plot(graph: MarkedGraph, ax: object, lang: str, weights: bool, **options: object) -> Figure:
    return plots.plot(_job(graph, lang, weights, **options), ax)


def to_svg(graph: MarkedGraph) -> str:
    return export.svg_of(_job(graph, "en", False))


def _job(graph: MarkedGraph, lang: str, weights: bool, **options: object) -> FigureOptions:
    both, blank = Sides(graph, graph), Sides("", "")
    pair = AlignedPair(both, both, EXACT, blank, blank, (), Sides((), ()))
    view = export.checked_view(Scorecard(pair), highlight=False, lang=lang, weights=weights)
    job = checked_options(_OneSide(view.card, view.options), **options)
    return replace(job, look=replace(job.look, alone=True))
