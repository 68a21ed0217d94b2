"""A file's bytes as text."""

import codecs
import re

from .._base.errors import refusal
from .._base.messages import Message

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Western names look like in Windows-1252: accented letters, unit signs, and punctuation
# inside a word or between spaces. Statistical detectors misjudge files as short as edge lists.
_WESTERN = re.compile(
    r"(?<![^\x00-\x7f])[À-ÿœµ°²³±£€§·ºª\xa0]{1,2}(?![^\x00-\x7f])"
    r"|(?<=[a-z0-9éè])[’–](?=[a-zA-Z0-9 ])|(?<= )[–—](?= )"
)


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            legacy = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}.get(encoding)
            return text, [Message("note.encoding", encoding=legacy)] if legacy else []
    raise refusal("error.encoding")


def _candidates(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    start = data[:4096]
    if b"\0" in start:
        even, odd = start[::2].count(0), start[1::2].count(0)
        if not re.search(rb"\0[\r\n]|[\r\n]\0", start) and 4 * (even + odd) < len(start):
            return []  # a stray NUL in other text
        return ["utf-16-le"] if odd > 4 * even else ["utf-16-be"] if even > 4 * odd else []
    western = _WESTERN.sub("", data[: 2**20].decode("cp1252", "replace")).isascii()
    return ["utf-8", "cp1252", "cp932"] if western else ["utf-8", "cp932", "cp1252"]
