"""The columns of a table that a search learns from, and those that a method cannot take."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import Message, listing, quote
from ..._base.types import Floats
from ..._graph.alignment import suggestions
from ..._graph.model import MarkedGraph
from ..._graph.nodes import respell
from ..data_table import DataTable
from ..dependent_rows import names_rows_or_units

MOST_COLUMNS = 100
# A method that takes no blanks is given the complete rows, if they are at least this share.
_MOSTLY_COMPLETE = 0.9


def measured_columns(table: DataTable) -> list[str]:
    """List all the columns but those that only name the rows or their clusters."""
    own_names = {name: table.own_name(name) for name in table.learner_columns}
    return [
        n for n, own in own_names.items() if not names_rows_or_units(own, table.with_index[own])
    ]


def columns_of_graphs(table: DataTable, graphs: Iterable[MarkedGraph]) -> list[str]:
    """List the columns that any of these graphs has as a node, in the table's order."""
    used = {name for graph in graphs for name in table.columns_for(graph)[0]}
    return [name for name in table.nodes.names if name in used]


def columns_to_learn(table: DataTable, asked: Sequence[str] | None) -> tuple[list[str], list[str]]:
    """Return the columns and what was assumed of them. One that no test could use is refused."""
    notes = list[str]()
    if asked is None:
        names = measured_columns(table)
        spare = [name for name in table.learner_columns if name not in names]
        notes += [Message("learning.left_out", names=listing(spare))] if spare else []
    else:
        spelling = respell(asked, table.nodes)
        names = [spelling.get(name, name) for name in asked]
        if unknown := [name for name in names if name not in table.nodes.index]:
            near = suggestions(unknown, table.nodes.names)
            raise graph_error(
                "table.no_such_column", option="nodes", names=listing(unknown), near=near
            )
    if not 2 <= len(names) <= MOST_COLUMNS:
        raise graph_error("learning.count", count=len(names), most=MOST_COLUMNS)
    table.check(names)
    return names, [*notes, *table.notes_on(names)]


def values_of(table: DataTable, names: Sequence[str]) -> Floats:
    """Return a row for each observation, in which a category is the position of its level."""
    return np.column_stack([table.column(name).values for name in names])


def categories_among(table: DataTable, names: Sequence[str]) -> list[str]:
    return [name for name in names if table.column(name).levels is not None]


def with_blanks(table: DataTable, names: Sequence[str]) -> list[str]:
    return [name for name in names if np.isnan(table.column(name).values).any()]


def complete_rows(values: Floats) -> Floats:
    return values[~np.isnan(values).any(axis=1)]


def about_blanks(table: DataTable, names: Sequence[str], method: str) -> list[str]:
    """Say that a few incomplete rows are left out, and refuse a table that has many."""
    if not (incomplete := with_blanks(table, names)):
        return []
    lost = table.rows - len(complete_rows(values_of(table, names)))
    values = {"method": method, "names": listing(incomplete), "count": lost, "rows": table.rows}
    if lost > (1 - _MOSTLY_COMPLETE) * table.rows:
        raise graph_error("learning.many_blanks", **values)
    return [Message("learning.few_blanks", **values)]


def check_full_rank(table: DataTable, names: Sequence[str], method: str) -> None:
    """Refuse columns of which one is a weighted sum of others, since no line can be fitted then."""
    values = complete_rows(values_of(table, names))
    if len(values) <= len(names) + 1:
        raise graph_error("learning.few_rows", method=method, rows=len(values), count=len(names))
    centred = values - values.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    _, sizes, directions = np.linalg.svd(centred / np.where(lengths, lengths, 1), False)
    if sizes[-1] < 1e-7:
        tied = [name for name, part in zip(names, directions[-1], strict=True) if abs(part) > 1e-4]
        raise graph_error("learning.collinear", method=method, names=listing(tied))


def check_discrete(table: DataTable, names: Sequence[str], test: str) -> None:
    """A test of counts finds nothing among values that hardly ever repeat."""
    for name in names:
        if table.column(name).distinct > table.rows / 2:
            raise graph_error("learning.not_discrete", name=quote(name), test=test)
