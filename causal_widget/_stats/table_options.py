"""What the owner of a table says about it, which no reader can know."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from .._base.errors import graph_error
from .._graph.nodes import node_name


@dataclass(frozen=True)
class TableOptions:
    """Columns go by the table's own names."""

    categories: frozenset[str] = frozenset()
    # The values that stand for no answer in every column, or None to go by the defaults.
    missing: tuple[str, ...] | None = None
    missing_by_column: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    clusters: str | None = None
    # The node that a column stands for, where their names differ.
    nodes: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def checked(cls, categories: Any, missing: Any, clusters: Any = None) -> TableOptions:
        """The options from a function's arguments, each of which may be None."""
        if not isinstance(clusters, str | int | None):
            raise graph_error("table.clusters_type", kind=type(clusters).__name__)
        by_column = missing if isinstance(missing, Mapping) else {}
        for_all = None if missing is None or missing is by_column else _listed("missing", missing)
        return cls(
            frozenset(() if categories is None else _listed("categories", categories)),
            for_all,
            {node_name(name): _listed("missing", own) for name, own in by_column.items()},
            None if clusters is None else node_name(clusters),
        )

    def within(self, columns: Container[str]) -> TableOptions:
        """The options that concern these columns, for another table that has only those."""
        return TableOptions(
            frozenset(name for name in self.categories if name in columns),
            self.missing,
            {name: own for name, own in self.missing_by_column.items() if name in columns},
            self.clusters if self.clusters is not None and self.clusters in columns else None,
            {name: node for name, node in self.nodes.items() if name in columns},
        )

    def missing_in(self, column: str) -> tuple[str, ...] | None:
        return self.missing_by_column.get(column, self.missing)


def _listed(option: str, value: Any) -> tuple[str, ...]:
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    listed = [value] if is_one else list(value)
    if not all(isinstance(each, str | Real) and not isinstance(each, bool) for each in listed):
        raise graph_error("table.option_type", option=option, value=repr(value)[:60])
    return tuple(map(node_name, listed))


DEFAULTS = TableOptions()
