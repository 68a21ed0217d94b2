"""A graph on its own, drawn as one side of a comparison with itself."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from .._graph.levels import EXACT
from .._graph.model import MarkedGraph
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from . import export, plotting
from .options import checked_job
from .picture import DrawnEdge, Picture
from .printing import Job

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _OneSide(Picture):
    @cached_property
    def canvases(self) -> list[list[DrawnEdge]]:
        return super().canvases[:1]


def plot(graph: MarkedGraph, ax: object, lang: str, weights: bool, **options: object) -> Figure:
    return plotting.plot(_job(graph, lang, weights, **options), ax)


def to_svg(graph: MarkedGraph) -> str:
    return export.svg_of(_job(graph, "en", False))


def _job(graph: MarkedGraph, lang: str, weights: bool, **options: object) -> Job:
    both, blank = Sides(graph, graph), Sides("", "")
    pair = AlignedPair(both, both, EXACT, blank, blank, (), Sides((), ()))
    picture = export.picture(Scorecard(pair), highlight=False, lang=lang, weights=weights)
    job = checked_job(_OneSide(picture.card, picture.view), **options)
    return replace(job, look=replace(job.look, alone=True))
