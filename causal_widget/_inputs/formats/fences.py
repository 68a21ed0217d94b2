"""The graph in a code fence of Markdown, such as a language model's answer."""

import re

from ..._base.errors import graph_error
from ..._base.messages import Message
from .typed import ARROW

_BLOCK = re.compile(r"(?ms)^[ \t]*+```+[ \t]*+([\w+-]*+)[ \t]*+\r?\n(.*?)(^[ \t]*+```+|\Z)")
_PROGRAMS = ("python", "py", "r", "bash", "sh", "shell", "console")


def _blocks(text: str) -> list[re.Match[str]]:
    """One that is never closed counts only if it has a language, or opens the text."""
    every = [
        block
        for block in _BLOCK.finditer(text)
        if block[2].strip() and (block[1] or block[3] or not text[: block.start()].strip())
    ]
    return [block for block in every if block[1].lower() not in _PROGRAMS] or every


def inside(text: str) -> str:
    """Blank the lines above the fence, so that those inside keep their numbers."""
    blocks = _blocks(text)
    if len(blocks) > 1:
        raise graph_error("error.several_fences", count=len(blocks))
    return "\n" * text.count("\n", 0, blocks[0].start(2)) + blocks[0][2] if blocks else text


def notes(text: str) -> list[str]:
    has_more = _blocks(text) and re.search(ARROW, re.sub("-{3,}|--\\s", "", _BLOCK.sub("", text)))
    return [Message("warning.outside_fence")] if has_more else []
