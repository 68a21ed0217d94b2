"""Paths, open files, bytes and text: fetching the content and choosing its format."""

import os
import re
import zlib
from pathlib import Path
from typing import Any

from .._base.errors import GraphError, errors_at, refusal
from .._base.messages import quote
from .decoding import decode
from .formats import FORMATS, Format
from .limits import LIMITS, check_limit
from .raw import Raw, with_notes

_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_GRAPH_SYNTAX = re.compile(r"[\n\r{\[<→←↔]|->|--|\so-o\s|@-@")
_KNOWN_FILE = re.compile(r"\.(csv|tsv|txt|dot|gv|gml|graphml|xml|bif|npy|mtx|xlsx|gz)$", re.I)


def is_content(source: object) -> bool:
    return isinstance(source, str | bytes | bytearray | memoryview | os.PathLike) or hasattr(
        source, "read"
    )


def file_name(source: object) -> str | None:
    """The name of the file that a path or an open file stands for."""
    if hasattr(source, "shape") or (isinstance(source, str) and _is_text(source)):
        return None
    if hasattr(source, "read") and not isinstance(source, os.PathLike):
        source = getattr(source, "name", None)
    return Path(source).name if isinstance(source, str | os.PathLike) else None


def _is_text(source: str) -> bool:
    """Whether a string is a graph written out, not the path of a file, present or missing."""
    if "\n" in source or "\r" in source:
        return True
    if os.path.exists(os.path.expanduser(source) if "\0" not in source else ""):
        return False
    return bool(_GRAPH_SYNTAX.search(source)) and not _KNOWN_FILE.search(source)


def read_content(source: Any, format: str | None = None, name: str | None = None) -> Raw:
    name = name or file_name(source)
    if isinstance(source, str) and format and not _FILE_NAME.search(source):
        is_path = os.path.exists(source) if "\0" not in source else False
    else:
        is_path = isinstance(source, os.PathLike) or (
            isinstance(source, str) and not _is_text(source)
        )
    content = read_path(source) if is_path else _read_open(source)
    with errors_at(name if is_path or not isinstance(source, str) else None):
        check_limit("bytes", len(content))
        return _parse(content, FORMATS[format] if format else None)


def read_path(source: str | os.PathLike[str]) -> bytes:
    try:
        path = Path(source).expanduser()
        if not path.is_dir():
            with errors_at(path.name):
                check_limit("bytes", path.stat().st_size)
        with path.open("rb") as file:
            return bytes(_read_open(file))  # type: ignore[arg-type]
    except GraphError:
        raise
    except FileNotFoundError:
        raise refusal("error.no_file", path=f'"{os.fspath(source)}"') from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise refusal("error.unreadable", path=quote(source), reason=reason) from None


def _read_open(source: Any) -> str | bytes:
    if not hasattr(source, "read"):
        return source if isinstance(source, str) else bytes(source)
    try:
        # In pieces, since read(n) sets aside n bytes at once.
        pieces = [source.read(2**22)]
        while pieces[-1] and sum(map(len, pieces)) <= LIMITS["bytes"]:
            pieces.append(source.read(2**22))
    except UnicodeError:
        raise refusal("error.opened_as_text") from None
    except (OSError, ValueError) as error:
        path = quote(file_name(source) or type(source).__name__)
        raise refusal("error.unreadable", path=path, reason=str(error)) from None
    content: str | bytes = pieces[0][:0].join(pieces)
    return content


def _parse(content: str | bytes, chosen: Format | None) -> Raw:
    notes: list[str] = []
    if isinstance(content, bytes):
        if content.startswith(b"\x1f\x8b"):
            content = _gunzip(content)
        for format in [chosen] if chosen else FORMATS.values():
            only_binary = chosen and not format.read_text
            if format.read_bytes and (content.startswith(format.magic) or only_binary):
                return format.read_bytes(content)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise refusal("error.old_excel")
        if re.match(rb"\x80[\x02-\x05]", content):
            raise refusal("error.pickle")
        content, notes = decode(content)
    if "\0" in content or (not content.isascii() and re.search("[\ud800-\udfff]", content)):
        raise refusal("error.encoding")
    text = content.lstrip("\ufeff").removesuffix("\x1a")
    if text.lstrip().startswith("```"):  # pasted from Markdown
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if not text.strip():
        raise refusal("error.empty")
    start = re.sub(r"\r\n?", "\n", text[:65536])
    format = chosen or next(f for f in FORMATS.values() if f.recognises and f.recognises(start))
    if format.read_text is None:
        raise refusal("error.needs_bytes")
    if not format.keeps_line_ends:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return with_notes(format.read_text(text), notes)


def _gunzip(data: bytes) -> bytes:
    pieces: list[bytes] = []
    size = 0
    inflater = zlib.decompressobj(wbits=31)
    try:
        while not inflater.eof:
            pieces.append(inflater.decompress(data, 2**26))
            data, size = inflater.unconsumed_tail, size + len(pieces[-1])
            check_limit("bytes", size)
            if not pieces[-1] and not inflater.eof:
                raise zlib.error("it ends early")
        if inflater.unused_data.strip(b"\0"):
            raise zlib.error("it has several parts")
    except zlib.error as error:
        raise refusal("error.damaged", format="gzip", reason=str(error)) from None
    return b"".join(pieces)
