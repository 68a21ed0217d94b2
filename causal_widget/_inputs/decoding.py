"""A file's bytes as text, and text as lines."""

import io
import re
from collections.abc import Iterator

from .._base.errors import line, refusal
from .._base.messages import Message
from .._base.progress import report

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS", "euc_jis_2004": "EUC-JP"}
_LINE_END = re.compile(r"\r\n?|\n")
_PIECE = 2**18


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a warning if a legacy encoding was guessed."""
    import chardet

    try:
        chosen = encoding or chardet.detect(
            data.removesuffix(b"\n\x1a"),  # DOS's Ctrl-Z makes a short file look binary
            max_bytes=len(data) + 1,
            include_encodings=[*_UNICODE, *_LEGACY],
            compat_names=False,
        ).get("encoding")
    except RuntimeError:  # how chardet says that none of them fits
        chosen = None
    if chosen is None:
        raise refusal("error.encoding")
    try:
        text = data.decode(chosen)
    except UnicodeError as error:
        place = line(data.count(b"\n", 0, getattr(error, "start", 0)) + 1)
        raise refusal("error.not_in_encoding", place, encoding=chosen) from None
    guessed = None if encoding else _LEGACY.get(chosen)
    return text, [Message("warning.encoding", encoding=guessed)] if guessed else []


def pieces_of(text: str, start: int = 0) -> Iterator[str]:
    """The text in short runs of whole lines, so that what is made of them is not held for long."""
    while start < len(text):
        found = _LINE_END.search(text, start + _PIECE)
        end = found.end() if found else len(text)
        yield text[start:end]
        start = end
        report(f"{start / len(text):.0%} of the lines")


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """The lines with their ends."""
    for piece in pieces_of(text, start):
        yield from io.StringIO(piece, newline="")


def line_at(text: str, position: int) -> Message:
    """The line that holds a position, as the place of a message."""
    return line(text.count("\n", 0, position) + 1)
