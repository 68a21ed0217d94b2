"""A file's bytes as text, and text as lines."""

import codecs
import io
from collections.abc import Iterable

from .._base.errors import graph_error, line
from .._base.messages import Message
from .._base.progress import progress

# What people call the common ones, by Python's names for them.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp949": "EUC-KR",
    "utf-16": "UTF-16",
}


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding was guessed."""
    if encoding or not data:
        try:
            return data.decode(encoding or "utf-8"), []
        except UnicodeError as error:
            location = line(data.count(b"\n", 0, getattr(error, "start", 0)) + 1)
            raise graph_error("error.not_in_encoding", location, encoding=encoding) from None
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp932"])
    if found.unicode_markup is None or found.contains_replacement_characters:
        raise graph_error("error.encoding")
    codec = codecs.lookup(found.original_encoding or "utf-8").name
    label = ENCODINGS.get(codec, codec.upper().replace("_", "-"))
    is_guess = not codec.startswith("utf")
    return found.unicode_markup, [Message("warning.encoding", encoding=label)] if is_guess else []


def guessed_in(notes: Iterable[str]) -> str | None:
    """The encoding that one of these notes says was guessed."""
    for note in notes:
        if isinstance(note, Message) and note.key == "warning.encoding":
            label = str(note.values["encoding"])
            return next((codec for codec, own in ENCODINGS.items() if own == label), label)
    return None


def lines_of(text: str, start: int = 0) -> Iterable[str]:
    return progress(io.StringIO(text[start:]), "reading", text.count("\n", start))


def line_at(text: str, position: int) -> Message:
    """The line that holds a position, as the place of a message."""
    return line(text.count("\n", 0, position) + 1)
