"""Telling whether two graphs, or the sources that they were read from, are the same."""

import hashlib
import json
from typing import Any, NamedTuple

import numpy as np

from .._graph.model import MarkedGraph
from .._inputs.raw import Raw, RawMatrix, RawStack


class Given(NamedTuple):
    """A graph as the code gave it. It is known by this again, whatever the panel does to it."""

    name: str
    digest: str


def digest_of(raw: Raw) -> str:
    """Saved panels hold these, so what goes into one must not change."""
    about: list[object]
    arrays: list[Any]
    if isinstance(raw, RawStack):
        about, arrays = [list(raw.array.shape)], [raw.array]
    elif isinstance(raw, RawMatrix):
        about, arrays = [raw.nodes.count, raw.nodes.labels], [raw.rows, raw.columns, raw.values]
    elif isinstance(raw, MarkedGraph):
        about = [raw.nodes.count, raw.nodes.labels, sorted(raw.roles.attributes().items())]
        arrays = [*raw.edges.written(), raw.edges.weight]
    else:
        about = [raw.nodes.count, raw.nodes.labels, sorted(raw.roles.attributes().items())]
        arrays = [raw.source, raw.target, raw.kinds, *[raw.weights] * (raw.weights is not None)]
    digest = hashlib.sha256(json.dumps(about, default=int).encode())
    for array in arrays:  # NaN has many spellings
        digest.update(np.nan_to_num(np.asarray(array, "<f8"), nan=np.inf).tobytes())
    return digest.hexdigest()[:32]


def is_same(a: MarkedGraph, b: MarkedGraph) -> bool:
    """Equal, and with equal weights."""
    if a is b:
        return True
    x, y = (np.sort(graph.edges.weight) for graph in (a, b))
    return a == b and np.array_equal(x, y, equal_nan=True)
