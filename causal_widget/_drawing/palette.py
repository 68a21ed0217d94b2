"""How each status is drawn: Okabe–Ito colours, and a line style that survives a grey print."""

from .types import Style

_PLAIN: Style = {"light": "#555555", "dark": "#bbbbbb", "width": 1.5, "dash": [], "glyph": ""}

# The plain styles are for when differences are not highlighted. In a view that holds both graphs,
# an edge that only one of them has must even then not look like one that they share.
STYLES: dict[str, Style] = {
    "plain": _PLAIN,
    "plain_estimate": {**_PLAIN, "dash": [9, 4]},
    "plain_reference": {**_PLAIN, "dash": [2, 4]},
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
