"""The weight in the label that is drawn on an edge, which may say more than that."""

import re

from .tables.cells import is_number, to_number

# A line ends in the text itself, in one of Graphviz's escapes, or in HTML.
_LINE_END = re.compile(r"[\r\n]|\\[nlr]|<br\s*/?>", re.I)
# A number, perhaps with its name before it, and with stars, an error or a p-value after it.
_ESTIMATE = re.compile(
    r"(?:(?:[bwβ]|beta|weight|coef(?:f|ficient)?|est(?:imate)?|effect|係数|重み)\.?\s*+[=:]\s*+)?"
    r"(?P<number>[-+−]?(?:\d++(?:[.,]\d*+)?|\.\d++)(?:e[-+]?\d++)?)"
    r"[\s*†]*+(?:[(\[（±].*|[,;]?\s*+(?:p|se)\b.*)?",
    re.I,
)


def weight_in_label(label: object) -> float | None:
    """The number on the first line that is an estimate, as 0.71 is above its p-value."""
    for row in map(str.strip, _LINE_END.split(str(label))):
        if is_number(row):
            return to_number(row)
        if found := _ESTIMATE.fullmatch(row):
            return to_number(found["number"])
    return None


def has_decimals(label: str) -> bool:
    """Whether a label looks as if it held a weight."""
    return bool(re.search(r"(?<![^\W\d])\.\d", label))
