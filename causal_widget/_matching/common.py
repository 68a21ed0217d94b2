"""Putting any number of graphs on the union of their nodes."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._base.errors import GraphError
from .._base.messages import Message
from .._base.notes import graph_called
from .._base.types import Ints
from .._graph.model import MarkedGraph
from .by_name import moved
from .unnamed import align


def on_common_nodes(graphs: Mapping[Any, MarkedGraph]) -> tuple[list[MarkedGraph], list[str]]:
    """The graphs on the union of their nodes, and the notes from matching them."""
    listed = list(graphs.values())
    # Graphs that state their nodes come first, so that the others can take names from them.
    order = sorted(
        range(len(listed)),
        key=lambda i: (not listed[i].nodes.complete, listed[i].nodes.naming == "bare"),
    )
    names = list(graphs)
    common = listed[order[0]].nodes
    places: dict[int, Ints] = {order[0]: np.arange(common.count)}
    notes: list[str] = []
    waiting, failures = deque(order[1:]), 0
    while waiting:
        i = waiting.popleft()
        try:
            alignment = align(
                common, listed[i].nodes, (Message("side.others"), graph_called(names[i]))
            )
        except GraphError:  # a later graph may yet bring in the names that this one has
            waiting.append(i)
            failures += 1
            if failures < len(waiting):
                continue
            raise
        failures = 0
        left = alignment.left
        if left is not None and not np.array_equal(left, np.arange(len(left))):
            places = {j: left[place] for j, place in places.items()}
        common = alignment.nodes
        places[i] = np.arange(common.count) if alignment.right is None else alignment.right
        notes += alignment.notes
    return [moved(graph, common, places[i]) for i, graph in enumerate(listed)], notes
