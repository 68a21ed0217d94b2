"""File formats: one module each, behind one table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..raw import Raw
from ..tables import delimited
from . import (
    arrows,
    bif,
    dagitty_legacy,
    dot,
    gml,
    graphml,
    matrix_market,
    model_string,
    npy,
    tetrad,
    xlsx,
)


@dataclass(frozen=True)
class Format:
    """Text is recognised from its start, and bytes from `magic`."""

    recognises: Callable[[str], bool] | None = None
    read_text: Callable[[str], Raw] | None = None
    magic: bytes = b""
    read_bytes: Callable[[bytes], Raw] | None = None
    keeps_line_ends: bool = False


def _table(shape: str | None, recognises: Callable[[str], bool] | None = None) -> Format:
    text, sheet = partial(delimited.read, shape=shape), partial(xlsx.read, shape=shape)
    return Format(recognises, text, xlsx.MAGIC, sheet, keeps_line_ends=True)


def _dagitty(text: str) -> Raw:
    return dagitty_legacy.read(text) if dagitty_legacy.recognises(text) else arrows.read(text)


# The keys are the values of `format=`. The first that recognises a file reads it.
FORMATS = {
    "xlsx": Format(magic=xlsx.MAGIC, read_bytes=xlsx.read),
    "npy": Format(magic=npy.MAGIC, read_bytes=npy.read),
    # A table that opens with an edge list's header is one, whatever its names look like.
    "csv": _table(None, delimited.opens_with_header),
    "mtx": Format(matrix_market.recognises, matrix_market.read),
    "graphml": Format(graphml.recognises, graphml.read),
    "tetrad": Format(tetrad.recognises, tetrad.read),
    "dot": Format(dot.recognises, dot.read),
    "gml": Format(gml.recognises, gml.read),
    "bif": Format(bif.recognises, bif.read),
    "modelstring": Format(model_string.recognises, model_string.read),
    "dagitty": Format(lambda s: dagitty_legacy.recognises(s) or arrows.recognises(s), _dagitty),
    "matrix": _table("matrix"),
    "edgelist": _table("edgelist"),
    "table": _table(None, lambda start: True),
}
