"""A graph on its own, drawn as one side of a comparison with itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._graph.levels import EXACT
from .._graph.model import MarkedGraph
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from . import export, plots
from .page_fit import FigureOptions, checked_options
from .scene import ViewScene
from .types import Scene
from .view import View, ViewOptions

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(graph: MarkedGraph, ax: object, lang: str, weights: bool, **options: object) -> Figure:
    return plots.plot(_job(graph, lang, weights, **options), ax)


def to_svg(graph: MarkedGraph) -> str:
    return export.svg_of(_job(graph, "en", False))


def whole_scene(graph: MarkedGraph) -> Scene:
    return ViewScene.laid_out(View(_card(graph), ViewOptions(whole=True))).scene


def _card(graph: MarkedGraph) -> Scorecard:
    both, blank = Sides(graph, graph), Sides("", "")
    return Scorecard(AlignedPair(both, both, EXACT, blank, blank, (), Sides((), ()), is_alone=True))


def _job(graph: MarkedGraph, lang: str, weights: bool, **options: object) -> FigureOptions:
    view = export.checked_view(_card(graph), highlight=False, lang=lang, weights=weights)
    return checked_options(view, **options)
