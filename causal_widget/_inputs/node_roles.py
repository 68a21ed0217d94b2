"""The roles and positions that sources give their nodes."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .._base.messages import Message, listing
from .._graph.nodes import Nodes
from .._graph.roles import ROLE_NAMES, Roles
from .tables.cells import to_number

# dagitty's words and letters, in the syntax of today and in the old one.
_DAGITTY = {
    "latent": ("latent", "unobserved", "l", "u"),
    "exposure": ("exposure", "source", "e"),
    "outcome": ("outcome", "target", "o"),
    "selected": ("selected", "s"),
}
# The attributes that `describe` reads.
ATTRIBUTES = frozenset([*_DAGITTY, "observed", "pos", "x", "y", "eps"])


class RoleCollector:
    """Nodes go by their ids in the source."""

    def __init__(self) -> None:
        self._having: dict[str, set[str]] = {role: set() for role in _DAGITTY}
        self._positions: dict[str, complex] = {}
        self._variances: dict[str, float] = {}

    def mark(self, node: str, word: str) -> None:
        """Any word that is no role, such as "adjusted", is passed over."""
        for role, words in _DAGITTY.items():
            if word.lower() in words:
                self._having[role].add(node)

    def place(self, node: str, x: Any, y: Any, *, upward: bool = False) -> None:
        """A position decides no score, so one that is no pair of numbers is passed over."""
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(float(x) + float(y)):
                self._positions[node] = complex(float(x), -float(y) if upward else float(y))

    def _set_variance(self, node: str, written: Any) -> None:
        """What is no number is kept as infinity, which only a simulation has to refuse."""
        variance = to_number(written)
        if variance is None or not math.isnan(variance):
            self._variances[node] = math.inf if variance is None else variance

    def describe(self, node: str, attributes: Mapping[Any, Any]) -> None:
        """`pos` runs upward, as in Graphviz and networkx. DoWhy writes observed="no"."""
        if ATTRIBUTES.isdisjoint(attributes):
            return
        for role, having in self._having.items():
            if role == "selected" and "SUID" in attributes:
                continue  # Cytoscape saves which nodes had been clicked
            if str(attributes.get(role)).lower() in ("true", "1", "1.0", "yes"):
                having.add(node)
        if str(attributes.get("observed")).lower() in ("false", "no"):
            self.mark(node, "latent")
        if "eps" in attributes:
            self._set_variance(node, attributes["eps"])
        self.place(node, attributes.get("x"), attributes.get("y"))
        with suppress(KeyError, TypeError, ValueError):
            point = attributes["pos"]
            x, y, *_ = point.rstrip("!").split(",") if isinstance(point, str) else point
            self.place(node, x, y, upward=True)

    def finish(self, ids: Nodes, nodes: Nodes) -> tuple[Roles, list[str]]:
        """The roles, and a warning for any selection variable."""

        def indices(role: str) -> tuple[int, ...]:
            return tuple(sorted(ids.index[n] for n in self._having[role] if n in ids.index))

        latent, exposure, outcome, selected = map(indices, ROLE_NAMES)
        positions = {ids.index[n]: point for n, point in self._positions.items() if n in ids.index}
        names = listing([nodes.names[i] for i in selected])
        notes: list[str] = [Message("warning.selected", names=names)] if selected else []
        variances = {ids.index[n]: value for n, value in self._variances.items() if n in ids.index}
        return Roles(latent, exposure, outcome, positions, selected, variances), notes
