"""The still picture of a document, which is what paper and a page without scripts show."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

from ..._base.messages import say, translate
from .. import figure, svg
from ..scene import ViewScene, how_much_is_shown
from ..shapes import ShapeGroup
from ..style import Style
from .question import with_roles

# Two drawings that are wider than this would have names too small to read abreast on A4.
_WIDEST_ABREAST = 560
_SAMPLE = 38 + 18j
_MARK_TERMS = {"---": "undirected", "<->": "bidirected", "o": "circle"}


@dataclass(frozen=True)
class Picture:
    # Each drawing's title and SVG.
    drawings: list[tuple[str, str]]
    is_stacked: bool
    # How high they are at full size, in pixels.
    height: int
    # Each line's sample as SVG, if it has one, and what it stands for.
    legend: list[tuple[str, str]]
    captions: list[str]
    # What each kind of edge means, other than a plain arrow.
    terms: dict[str, str]


def picture_of(page: ViewScene, roles: Mapping[str, str]) -> Picture:
    view, scene = page
    drawn = [with_roles(each, scene, roles) for each in figure.drawings(page, Style())]
    entries = [] if view.pair.is_alone else figure.legend_entries(view, Style())
    key = scene["key"] if view.options.highlight else scene["plainKey"]
    levels = [translate(note, view.options.lang) for note in view.pair.level_notes]
    part = (
        figure.part_shown(view) if view.pair.is_alone else how_much_is_shown(view, "scene.partial")
    )
    return Picture(
        list(zip(scene["titles"], map(svg.inline, drawn), strict=True)),
        drawn[0].size.real > _WIDEST_ABREAST,
        round(drawn[0].size.imag),
        [(svg.inline(ShapeGroup(own, _SAMPLE)) if own else "", label) for own, label in entries],
        list(filter(None, [part, key, *levels])),
        _mark_terms(page),
    )


def _mark_terms(page: ViewScene) -> dict[str, str]:
    edges = (edge for edge in chain(*page.scene["canvases"]) if edge["row"] >= 0)
    drawn, lang = {edge["mark"] for edge in edges}, page.view.options.lang
    terms = [term for part, term in _MARK_TERMS.items() if any(part in mark for mark in drawn)]
    terms += (
        ["path"] if page.view.options.marked.intersection(page.view.drawn_rows.tolist()) else []
    )
    return {say(f"glossary.{term}", lang): say(f"glossary.{term}_is", lang) for term in terms}
