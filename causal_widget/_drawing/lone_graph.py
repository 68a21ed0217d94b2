"""A graph on its own, drawn as an overlay on itself in which nothing is highlighted."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from .._graph.levels import EXACT
from .._graph.model import Graph
from .._scores.pair import AlignedPair, Sides
from .._scores.scorecard import Scorecard
from . import export, plotting
from .options import checked_job
from .printing import Job

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(graph: Graph, ax: object, lang: str, weights: bool, **options: object) -> Figure:
    return plotting.plot(_job(graph, lang, weights, **options), ax)


def to_svg(graph: Graph) -> str:
    return export.svg_of(_job(graph, "en", False))


def _job(graph: Graph, lang: str, weights: bool, **options: object) -> Job:
    both, blank = Sides(graph, graph), Sides("", "")
    pair = AlignedPair(both, both, EXACT, blank, blank, (), Sides((), ()))
    job = checked_job(export.picture(Scorecard(pair), "overlay", False, lang, weights), **options)
    return replace(job, look=replace(job.look, alone=True))
