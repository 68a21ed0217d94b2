"""Splitting many lines at once, where nothing in them needs a parser."""

import csv

import numpy as np

from ..._base.types import Array, Ints
from .grid import Block
from .packed import PADDING, Cells

_SEPARATORS = "\t;,| "
_MOST_CHARACTERS = 2**24
# What str.strip removes, apart from the space and the ends of lines.
_OTHER_SPACES = "\t\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_MOST_PADDING = 64


def split_plain(lines: str, separator: str, number: int) -> Block | None:
    """The rows of whole lines, the first of which has this number.

    None unless every separator separates, quotes only wrap whole cells, and padding is spaces.
    """
    is_spaced = separator == " "
    if separator not in _SEPARATORS or len(lines) > _MOST_CHARACTERS:
        return None
    if is_spaced:
        lines = lines.replace("\t", " ")
    if any(space in lines for space in _OTHER_SPACES if space != separator):
        return None
    text = _with_line_feeds(lines.encode())
    text = text.replace(separator.encode(), b"\0") + b"\n" * (not text.endswith(b"\n"))
    codes = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero((codes == 0) | (codes == ord("\n")))
    begins = np.append(0, ends[:-1] + 1)
    row_ends = np.flatnonzero(codes.take(ends) == ord("\n")) + 1
    if is_spaced:
        filled = ends > begins
        begins, ends, row_ends = begins[filled], ends[filled], filled.cumsum()[row_ends - 1]
    elif (ends - begins).max() > csv.field_size_limit():
        return None

    is_padded = b" " in text
    if is_padded and not _trim(codes, begins, ends, front=True):
        return None
    if b'"' in text and not _unquote(codes, begins, ends):
        return None
    if is_padded and not all(_trim(codes, begins, ends, front=front) for front in (True, False)):
        return None
    if b"'" in text and (codes.take(begins) == ord("'")).any():  # it may protect a name
        return None
    widths = np.diff(row_ends, prepend=0)
    return Block(
        Cells(text + PADDING, begins, ends - begins), widths, number + np.arange(len(widths))
    )


def _with_line_feeds(text: bytes) -> bytes:
    if b"\r" not in text:
        return text
    codes = np.frombuffer(text + b" ", np.uint8)
    if ((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n"))).any():
        return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\r", b"")  # one byte is found far faster than two


def _trim(codes: Array, begins: Ints, ends: Ints, *, front: bool) -> bool:
    """Move one end of each cell past its spaces, and say whether they were few enough."""
    moving, step, offset = (begins, 1, 0) if front else (ends, -1, -1)
    padded = np.flatnonzero(codes.take(moving + offset) == ord(" "))
    for _ in range(_MOST_PADDING):
        padded = padded[begins[padded] < ends[padded]]
        if not len(padded):
            return True
        moving[padded] += step
        padded = padded[codes.take(moving[padded] + offset) == ord(" ")]
    return False


def _unquote(codes: Array, begins: Ints, ends: Ints) -> bool:
    """Move the ends of quoted cells inside their quotes, and say whether there are no others."""
    is_quote = codes == ord('"')
    quoted = is_quote.take(begins) & is_quote.take(ends - 1) & (ends - begins > 1)
    begins += quoted
    ends -= quoted
    return bool(2 * np.count_nonzero(quoted) == np.count_nonzero(is_quote))
