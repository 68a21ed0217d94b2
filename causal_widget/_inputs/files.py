"""Paths, open files, bytes and text: fetching the content and choosing its format."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .._base.errors import GraphError, errors_at, graph_error
from .._base.messages import quote
from .._base.types import Wrapper
from . import typos
from .formats import FORMATS, Format, fences, foreign, typed, xml_elements
from .limits import LIMITS, check_limit
from .raw import ParseOptions, Raw, RawEdges, SeveralGraphs, Weight, weighed, with_notes
from .text import decode

_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_GRAPH_SYNTAX = re.compile(rf"[\n\r{{\[<＞]|{typed.ARROW}")
_KNOWN_FILE = re.compile(
    r"\.(csv|tsv|txt|dot|gv|gml|graphml|xml|bif|npy|mtx|xlsx|gz|json|mmd|xdsl|xmlbif)$", re.I
)
# What Graph.save writes, whose names are exact however odd they look.
_OWN_HEADER = "source,mark,target,weight\r\n"


def is_content(source: object) -> bool:
    # pygraphviz's graphs have a `read` too, and so may our own objects.
    is_open = hasattr(source, "read") and not (
        isinstance(source, Wrapper) or hasattr(source, "edges")
    )
    return is_open or isinstance(source, str | bytes | bytearray | memoryview | os.PathLike)


def file_name(source: object) -> str | None:
    """The name of the file that a path or an open file stands for."""
    if (
        hasattr(source, "shape")
        or not is_content(source)
        or (isinstance(source, str) and _is_text(source))
    ):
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


def is_path(source: object, format: str | None = None) -> bool:
    if isinstance(source, str) and format and not _FILE_NAME.search(source[-9:]):
        return "\0" not in source and os.path.exists(source)
    return isinstance(source, os.PathLike) or (isinstance(source, str) and not _is_text(source))


def read_content(
    source: Any,
    format: str | None = None,
    name: str | None = None,
    *,
    encoding: str | None = None,
    weight: Weight = None,
    sheet: str | int | None = None,
) -> Raw:
    options = ParseOptions(encoding, weight, sheet)
    is_text = isinstance(source, str) and not is_path(source, format)
    name = None if is_text else name or file_name(source)
    # In a list that the parser empties, so that the bytes are freed once they are text.
    content = [content_of(source, format)]
    with errors_at(name):
        check_limit("bytes", len(content[0]))
        try:
            return weighed(_parse(content, FORMATS[format] if format else None, options), weight)
        except GraphError:
            foreign.check_extension(None if format else name)
            raise


def content_of(source: Any, format: str | None = None) -> str | bytes:
    return read_path(source) if is_path(source, format) else _read_open(source)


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
        raise graph_error("error.no_file", path=f'"{os.fspath(source)}"') from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise graph_error("error.unreadable", path=quote(source), reason=reason) from None


def _read_open(source: Any) -> str | bytes:
    if not hasattr(source, "read"):
        return source if isinstance(source, str) else bytes(source)
    try:
        # In pieces, since read(n) sets aside n bytes at once.
        pieces = [source.read(2**22)]
        while pieces[-1] and sum(map(len, pieces)) <= LIMITS["bytes"]:
            pieces.append(source.read(2**22))
    except UnicodeError:
        raise graph_error("error.opened_as_text") from None
    except (OSError, ValueError) as error:
        path = quote(file_name(source) or type(source).__name__)
        raise graph_error("error.unreadable", path=path, reason=str(error)) from None
    content: str | bytes = pieces[0][:0].join(pieces)
    return content


def _parse(held: list[str | bytes], chosen: Format | None, options: ParseOptions) -> Raw:
    content = held.pop()
    if isinstance(content, bytes):
        if content.startswith(b"\x1f\x8b"):
            content = _gunzip(content)
        for format in [chosen] if chosen else FORMATS.values():
            only_binary = chosen and not format.read_text
            if format.read_bytes and (content.startswith(format.magic) or only_binary):
                return _each(partial(format.read_bytes, content, options), _checked)
        foreign.check_bytes(content)
        start = content[:65536].removeprefix(codecs.BOM_UTF8).decode("latin-1")
        if not options.encoding and re.match(xml_elements.START, start):
            format = chosen or _recognised(start)
            if format.is_xml and format.read_text:
                return format.read_text(content.removesuffix(b"\x1a"), options)
    text, notes = text_of(content, options.encoding)
    del content
    format = chosen or _recognised(re.sub(r"\r\n?", "\n", text[:65536]))
    if format.read_text is None:
        raise graph_error("error.needs_bytes")
    if not format.keeps_line_ends:
        text = text.replace("\r\n", "\n").replace("\r", "\n")

    def finished(raw: Raw) -> Raw:
        if text.startswith(_OWN_HEADER) and isinstance(raw, RawEdges):
            return with_notes(raw, [*notes, *typos.typos(raw)])
        if isinstance(raw, RawEdges) and format is FORMATS["dagitty"]:
            raw = typos.with_one_spelling(raw)
        return with_notes(_checked(raw, text), notes)

    return _each(partial(format.read_text, text, options), finished)


def _each(read: Callable[[], Raw], finished: Callable[[Raw], Raw]) -> Raw:
    """Finish the one graph that is read, or each of several."""
    try:
        return finished(read())
    except SeveralGraphs as several:
        parts = several.parts
        several.parts = lambda: {name: finished(raw) for name, raw in parts().items()}
        raise


def text_of(content: str | bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text without what editors put around it, and a warning if its encoding was guessed."""
    text, notes = (content, []) if isinstance(content, str) else decode(content, encoding)
    if "\0" in text or (not text.isascii() and re.search("[\ud800-\udfff]", text)):
        raise graph_error("error.encoding")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "```" in text and not text.startswith(_OWN_HEADER):
        text, notes = fences.inside(text), [*notes, *fences.notes(text)]
    if not text or text.isspace():
        raise graph_error("error.empty")
    return text, notes


def _recognised(start: str) -> Format:
    foreign.check_text(start)
    return next(f for f in FORMATS.values() if f.recognises and f.recognises(start))


def _checked(raw: Raw, text: str = "") -> Raw:
    if isinstance(raw, RawEdges) and not raw.nodes.complete:
        raw = typos.with_one_spelling(raw)
        return with_notes(raw, typos.name_warnings(raw, text))
    return raw


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            content = file.read(LIMITS["bytes"] + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise graph_error("error.damaged", format="gzip", reason=str(error)) from None
    check_limit("bytes", len(content))
    return content
