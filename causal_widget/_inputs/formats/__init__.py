"""File formats: one module each, behind one table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..raw import ParseOptions, Raw
from ..tables import delimited
from . import (
    arrows,
    bif,
    dagitty_legacy,
    dot,
    gml,
    graphml,
    hugin,
    json_graphs,
    matrix_market,
    mermaid,
    model_string,
    npy,
    tetrad,
    xdsl,
    xlsx,
    xmlbif,
)


@dataclass(frozen=True)
class Format:
    """Text is recognised from its start, and bytes from `magic`."""

    recognises: Callable[[str], bool] | None = None
    read_text: Callable[[Any, ParseOptions], Raw] | None = None
    magic: bytes = b""
    read_bytes: Callable[[bytes, ParseOptions], Raw] | None = None
    keeps_line_ends: bool = False
    # Whether `read_text` takes bytes too, and finds their encoding itself.
    is_xml: bool = False


def _plain(read: Callable[[Any], Raw]) -> Callable[[Any, ParseOptions], Raw]:
    """A reader that no option concerns."""
    return lambda content, options: read(content)


def _table(shape: str | None, recognises: Callable[[str], bool] | None = None) -> Format:
    text, sheet = partial(delimited.read, shape=shape), partial(xlsx.read, shape=shape)
    return Format(recognises, text, xlsx.MAGIC, sheet, keeps_line_ends=True)


def _dagitty(text: str) -> Raw:
    return dagitty_legacy.read(text) if dagitty_legacy.recognises(text) else arrows.read(text)


# The keys are the values of `format=`. The first that recognises a file reads it.
FORMATS = {
    "xlsx": Format(magic=xlsx.MAGIC, read_bytes=xlsx.read),
    "npy": Format(magic=npy.MAGIC, read_bytes=_plain(npy.read)),
    "json": Format(json_graphs.recognises, json_graphs.read),
    # A table that opens with an edge list's header is one, whatever its names look like.
    "csv": _table(None, delimited.opens_with_header),
    "mtx": Format(matrix_market.recognises, _plain(matrix_market.read)),
    "xdsl": Format(xdsl.recognises, _plain(xdsl.read), is_xml=True),
    "xmlbif": Format(xmlbif.recognises, _plain(xmlbif.read), is_xml=True),
    "graphml": Format(graphml.recognises, graphml.read, is_xml=True),
    "tetrad": Format(tetrad.recognises, _plain(tetrad.read)),
    "mermaid": Format(mermaid.recognises, _plain(mermaid.read)),
    "dot": Format(dot.recognises, dot.read),
    "gml": Format(gml.recognises, gml.read),
    "bif": Format(bif.recognises, _plain(bif.read)),
    "net": Format(hugin.recognises, _plain(hugin.read)),
    "modelstring": Format(model_string.recognises, _plain(model_string.read)),
    "dagitty": Format(
        lambda s: dagitty_legacy.recognises(s) or arrows.recognises(s), _plain(_dagitty)
    ),
    "matrix": _table("matrix"),
    "edgelist": _table("edgelist"),
    "table": _table(None, lambda start: True),
}
