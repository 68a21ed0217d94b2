"""A figure's colours, and how its text is measured."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .._layout.labels import FONT_SIZE, Measure, text_width
from .palette import STYLES
from .shapes import Pen

# What `colors` can name, besides nodes.
PARTS = ("same", "added", "removed", "reversed", "changed", "edge", "node")
HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}", re.IGNORECASE)


def _bold_width(text: str) -> float:
    return 1.08 * text_width(text)


@dataclass(frozen=True)
class Look:
    # Hex colours, by part or by node.
    colors: Mapping[str, str] = field(default_factory=dict)
    background: str = "#fff"
    regular: Measure = text_width
    bold: Measure = _bold_width
    # For a graph on its own, which has no titles, legend or scores.
    alone: bool = False

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return (self.bold if bold else self.regular)(text) * size / FONT_SIZE

    def pen(self, style: str) -> Pen:
        """For an edge in one of the palette's styles."""
        own = STYLES[style]
        usual = own["dark"] if _is_dark(self.background) else own["light"]
        color = self.colors.get(style if style in PARTS else "edge", usual)
        return Pen(color, own["width"], own["dash"])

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
