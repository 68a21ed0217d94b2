"""What the browser can ask for. Each function takes a state, and returns the next."""

from . import counting, edits, graphs, looking, quizzing, saving
from .registry import ACTIONS, Context, Download, carry_out

__all__ = [
    "ACTIONS",
    "Context",
    "Download",
    "carry_out",
    "counting",
    "edits",
    "graphs",
    "looking",
    "quizzing",
    "saving",
]
