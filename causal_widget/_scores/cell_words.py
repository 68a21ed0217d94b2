"""Edges, p-values and intervals, as the cells of a document's tables have them."""

import math

from .._base.messages import say
from .._base.numerals import readable
from .._graph import marks


def arrows(mask: str) -> str:
    return " ".join(marks.ARROWS[marks.KIND[mark]] for mark in mask.split())


def edge_text(source: str, mask: str, target: str, lang: str) -> str:
    return f"{source} {arrows(mask)} {target}" if mask else say("ui.nothing", lang)


def p_text(p_value: float) -> str:
    if math.isnan(p_value):
        return "–"
    return "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"


def interval_text(
    value: float, low: float, high: float, lang: str, *, is_narrow: bool = False
) -> str:
    """In a narrow column, the interval goes under the value."""
    if math.isnan(low):
        return readable(value)
    key = "document.stacked" if is_narrow else "check.interval"
    return say(key, lang, value=readable(value), low=readable(low), high=readable(high))
