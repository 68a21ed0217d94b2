"""Uploads that read as edge lists and may be rows of data, such as people and their diagnoses.

Only graphs are ever saved, so such a file has no graph until the user says that it is one.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from .._base.messages import Message
from .._graph.model import MarkedGraph
from .._graph.nodes import respell
from .._inputs.raw import Raw, RawEdges
from .._inputs.tables.cells import is_text
from .entries import Entry, cause_of

_QUESTION = "error.graph_or_data"
# A word such as "unknown" may stand in any two columns, so a few shared names prove nothing.
_LEAST_RECURRING = 0.1


def is_doubtful(raw: Raw | None, graphs: Iterable[MarkedGraph]) -> bool:
    """Whether nothing shows that a table is an edge list: not its header, and not its names."""
    if not isinstance(raw, RawEdges) or raw.layout == "stated":
        return False
    # The answers to two questions share their few values too, but their rows repeat.
    if 2 * len(np.unique(raw.source + 1j * raw.target)) < len(raw.source):
        return True
    # Under a header such as "id, age", numbers recur and match a graph's by chance.
    names = [name for name in raw.nodes.names if raw.layout == "bare" or is_text(name)]
    on_both_sides = {raw.nodes.names[i] for i in np.intersect1d(raw.source, raw.target).tolist()}
    if len(on_both_sides.intersection(names)) >= _LEAST_RECURRING * raw.nodes.count:
        return False
    return not any(2 * _count_known(names, graph) >= raw.nodes.count for graph in graphs)


def _count_known(names: list[str], graph: MarkedGraph) -> int:
    respelled = respell(names, graph.nodes)
    return sum(name in graph.nodes.index or name in respelled for name in names)


def held_back(entry: Entry) -> Entry:
    """The upload without its graph, and with the question in its place."""
    return replace(entry, reading=None, error=Message(_QUESTION))


def is_held_back(entry: Entry) -> bool:
    return cause_of(entry.error or "") == _QUESTION
