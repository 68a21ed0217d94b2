"""What the browser can ask for. Each function takes a state, and returns the next."""

from . import edits, graphs, inquiring, looking, quizzing, recovery, saving, studying
from .registry import ACTIONS, Context, Download, carry_out

__all__ = [
    "ACTIONS",
    "Context",
    "Download",
    "carry_out",
    "edits",
    "graphs",
    "inquiring",
    "looking",
    "quizzing",
    "recovery",
    "saving",
    "studying",
]
