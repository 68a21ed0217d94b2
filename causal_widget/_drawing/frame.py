"""What the frame around a picture shows, in the panel and in a report alike."""

from collections.abc import Iterable, Mapping

from .._base.abbreviation import shortened
from .._base.messages import catalogue, say, translate
from . import summary
from .palette import STYLES
from .scene import Page, how_much_is_shown
from .types import Chrome, Drawing, Heading
from .window import FILTERS

# What fits in a picker, and over one side while a tool is open.
_LABEL_COLUMNS = 21


def labels(names: Iterable[str]) -> dict[str, str]:
    """The graphs' names where there is little room."""
    return shortened(names, _LABEL_COLUMNS)


def chrome(lang: str, *, truth: bool = True) -> Chrome:
    strings = {
        key.removeprefix(section): text[lang]
        for section in (["ui."] if truth else ["ui.", "neutral.ui."])
        for key, text in catalogue().items()
        if key.startswith(section)
    }
    return {
        "lang": lang,
        "strings": strings,
        "filters": {only: summary.filter_label(only, lang) for only in FILTERS},
        "styles": STYLES,
    }


def drawing(page: Page, short: Mapping[str, str]) -> Drawing:
    picture, lang = page.picture, page.picture.view.lang
    headings: list[Heading] = []
    for title, graph in zip(picture.pair.titles, picture.pair.graphs, strict=True):
        name, threshold = summary.threshold_in(title)
        details = [say("scene.above", lang, threshold=threshold)] if threshold else []
        detail = " · ".join(
            details if picture.view.concealed else [*details, summary.size(graph, lang)]
        )
        name = translate(name, lang)
        headings.append({"name": short.get(name, name), "detail": detail})
    if picture.view.view != "side_by_side":
        reference, estimate = (heading["name"] for heading in headings)
        both = say("scene.over", lang, reference=reference, estimate=estimate)
        headings = [{"name": both, "detail": ""}]
    legend = summary.legend(picture.card, lang)
    if picture.view.concealed:
        legend.update({"entries": [], "signs": "", "shd": ""})
    partial = "scene.some_pairs"
    if len(picture.shown_nodes) < picture.pair.size:
        partial = "scene.some_nodes" if picture.focus is None else "scene.focused_nodes"
    return {
        "scene": page.scene,
        "headings": headings,
        "legend": legend,
        "partial": how_much_is_shown(picture, partial),
    }
