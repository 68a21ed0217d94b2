"""The colours and lines of each status, and how a figure's text is measured.

The colours are Okabe and Ito's, and the lines survive a grey print.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .._layout.labels import FONT_SIZE, Measure, text_width
from .shapes import Pen
from .types import LineStyle

# What `colors` can name, besides nodes.
PARTS = ("same", "added", "removed", "reversed", "changed", "edge", "node")
HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}", re.IGNORECASE)


_PLAIN: LineStyle = {"light": "#555555", "dark": "#bbbbbb", "width": 1.5, "dash": [], "glyph": ""}
# A pale band, which cannot be taken for an edge.
_CONTRADICTED: LineStyle = {
    **_PLAIN,
    "light": "#f7b6b2",
    "dark": "#803535",
    "width": 5,
    "glyph": "!",
}
# The badge on a band has the red in which lists say "contradicted".
_BAND_BADGE = "#b3261e"

# The plain styles are for when differences are not highlighted. In a view that holds both graphs,
# an edge that only one of them has must even then not look like one that they share.
STYLES: dict[str, LineStyle] = {
    "plain": _PLAIN,
    "plain_estimate": {**_PLAIN, "dash": [9, 4]},
    "plain_reference": {**_PLAIN, "dash": [2, 4]},
    "plain_contradicted": _CONTRADICTED,
    "contradicted": _CONTRADICTED,
    "same": {"light": "#777777", "dark": "#9a9a9a", "width": 1.5, "dash": [], "glyph": "="},
    "added": {"light": "#009e73", "dark": "#009e73", "width": 2.6, "dash": [16, 3], "glyph": "+"},
    "removed": {"light": "#d55e00", "dark": "#e69f00", "width": 2.4, "dash": [6, 5], "glyph": "−"},
    "reversed": {
        "light": "#0072b2",
        "dark": "#56b4e9",
        "width": 2.7,
        "dash": [11, 3, 3, 3],
        "glyph": "↔",
    },
    "changed": {"light": "#cc79a7", "dark": "#cc79a7", "width": 3.2, "dash": [3, 3], "glyph": "~"},
}


def _bold_width(text: str) -> float:
    return 1.08 * text_width(text)


@dataclass(frozen=True)
class Style:
    # Hex colours, by part or by node.
    colors: Mapping[str, str] = field(default_factory=dict)
    background: str = "#fff"
    regular: Measure = text_width
    bold: Measure = _bold_width

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return (self.bold if bold else self.regular)(text) * size / FONT_SIZE

    def pen(self, style: str) -> Pen:
        own = STYLES[style]
        usual = own["dark"] if _is_dark(self.background) else own["light"]
        part = style if style in PARTS or own is _CONTRADICTED else "edge"
        color = self.colors.get(part, usual)
        return Pen(color, own["width"], own["dash"])

    def badge(self, status: str, line: Pen) -> tuple[str, str | None, str]:
        """The fill, the lettering and the rim of a badge on this line."""
        if status == "contradicted":
            return _BAND_BADGE, "#fff", _BAND_BADGE
        return self.background, None, line.color

    @property
    def outline(self) -> str:
        return "#bbbbbb" if _is_dark(self.background) else "#555555"

    def node(self, name: str, *, hidden: bool) -> tuple[str | None, str | None]:
        """A node's fill, and the colour of its name if the usual one might not show on it."""
        own = None if name in PARTS else self.colors.get(name)
        if hidden and not own:
            return None, None
        if chosen := own or self.colors.get("node"):
            return chosen, "#fff" if _is_dark(chosen) else "#111111"
        return "#2b2b2b" if _is_dark(self.background) else "#f5f5f5", None


def _is_dark(color: str) -> bool:
    digits = color[1:] if len(color) > 4 else "".join(2 * digit for digit in color[1:])
    red, green, blue = bytes.fromhex(digits)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 128
