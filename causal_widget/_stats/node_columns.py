"""Which column of a learner's table each node of its graph stands for."""

from collections.abc import Iterable, Sequence

import numpy as np

from .._base.types import Ints
from .._graph.nodes import Nodes, respell
from .._graph.unnamed_nodes import is_unnamed


def columns_of(own: Nodes, given: Nodes | None, columns: Nodes | None, width: int) -> Ints:
    """Each node's column, or -1. An edge list's own order is no clue."""
    headings = (given, columns, own if is_unnamed(own) else None)
    known = next((n for n in headings if n and n.count == width), Nodes(0))
    respelled = respell(own.names, known)
    return np.array([known.index.get(respelled.get(name, name), -1) for name in own.names], int)


def columns_in_use(
    own: Nodes, positions: Ints, columns: Sequence[str], named: Iterable[Nodes | None]
) -> dict[str, str]:
    """Give the column of each node that the learner's results have `named`.

    Its graphs have a node for every column, but those that it never names are spare.
    """
    used = set[str]()
    for names in {(own if each is None else each).names for each in named}:
        used.update(names, respell(names, own).values())
    found = zip(own.names, positions.tolist(), strict=True)
    return {name: columns[i] for name, i in found if i >= 0 and name in used}
