"""The table's section of the Graphs tool: each column as it was read, and how to change that."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, TypedDict

import numpy as np

from ..._base.errors import GraphError, graph_error
from ..._base.messages import is_warning, say
from ..._stats.data_table import DataTable
from ..action import Context, action
from ..cache import Cache
from ..entries import cause_of, without_place
from ..notices import Private, worded
from ..results.check import ShownCheck
from ..state import State
from ..types import Option, Pager, page_of

_MOST_MATCHES = 20


class ColumnRow(TypedDict):
    """`column` is the table's own name for it, and `name` that of its node."""

    column: str
    name: str
    kind: Literal["number", "category"] | None
    # Whether its cells are numbers, so that it can be of either kind.
    hasNumbers: bool
    counts: str
    # What the user has marked as missing, or None while the defaults decide.
    missing: str | None
    hasCodes: bool
    notes: list[str]
    isDoubtful: bool


class Match(TypedDict):
    """A node that no column is called after, and the column that was chosen for it, if any."""

    node: str
    column: str
    options: list[Option]


class DataSection(TypedDict):
    section: Literal["data"]
    source: str
    notes: list[str]
    matches: list[Match]
    rows: list[ColumnRow]
    pager: Pager
    cluster: str
    clusterOptions: list[Option]


def table_in(state: State) -> DataTable | None:
    check = ShownCheck.held_by(state)
    return check.checker.table if check and check.checker else None


def required_table(state: State) -> DataTable:
    if (table := table_in(state)) is None:
        raise graph_error("check.needs_data")
    return table


def _read_again(state: State, **changes: Any) -> State:
    old = required_table(state)
    table = DataTable(old.cells, replace(old.options, **changes))
    return state.with_result(replace(ShownCheck.of_table(table, {}), choices=table.options))


@action
def set_kind(state: State, context: Context, column: str, is_category: bool) -> State:
    others = required_table(state).options.categories - {column}
    return _read_again(state, categories=others | {column} if is_category else others)


@action
def set_missing(state: State, context: Context, column: str, text: str | None) -> State:
    """`text` lists values between commas. An empty one lists none, and null means the defaults."""
    by_column = dict(required_table(state).options.missing_by_column)
    by_column.pop(column, None)
    if text is not None:
        by_column[column] = tuple(filter(None, map(str.strip, re.split("[,;、，]", text))))
    return _read_again(state, missing_by_column=by_column)


@action
def set_cluster(state: State, context: Context, column: str | None) -> State:
    return _read_again(state, clusters=column)


@action
def match_column(state: State, context: Context, node: str, column: str | None) -> State:
    nodes = {own: n for own, n in required_table(state).options.nodes.items() if n != node}
    return _read_again(state, nodes=nodes | {column: node} if column else nodes)


def data_section(state: State, cache: Cache) -> DataSection:
    """Columns that are in no graph are named on screen alone, and in nothing that is saved."""
    table, check, lang = required_table(state), ShownCheck.held_by(state), state.language
    assert check is not None
    lacking: dict[str, None] = {}
    wanted: set[str] = set()
    for graph in state.graphs.values():
        own, absent = table.columns_for(graph)
        wanted.update(own)
        lacking |= dict.fromkeys(absent)
    names = [name for name in table.nodes.names if name in wanted]
    spare = [name for name in table.nodes.names if name not in wanted]
    shown, pager = page_of(len(names) + len(spare), state.tools.page)
    matched = {node: column for column, node in table.options.nodes.items()}
    notes = table.notes_on((), is_lagged=check.scope(state).has_lags)

    def options(columns: Iterable[str]) -> list[Option]:
        listed: list[Option] = [{"value": _hidden(c), "label": _hidden(c)} for c in columns]
        return [{"value": "", "label": say("ui.data_none", lang)}, *listed]

    return {
        "section": "data",
        "source": check.source(lang),
        "notes": [worded(note, lang) for note in notes],
        "matches": [
            {
                "node": node if node in lacking or node in wanted else _hidden(node),
                "column": _hidden(matched.get(node, "")),
                "options": options([*filter(None, [matched.get(node)]), *spare]),
            }
            for node in [*matched, *lacking][:_MOST_MATCHES]
        ],
        "rows": [
            _row(table, name, lang, is_used=name in wanted) for name in [*names, *spare][shown]
        ],
        "pager": pager,
        "cluster": _hidden(table.options.clusters or ""),
        "clusterOptions": options(table.unit_names),
    }


def _row(table: DataTable, name: str, lang: str, *, is_used: bool) -> ColumnRow:
    column = table.own_name(name)
    missing = table.options.missing_in(column)
    row: ColumnRow = {
        "column": _hidden(column),
        "name": name if is_used else _hidden(name),
        "kind": None,
        "hasNumbers": column in table.options.categories,
        "counts": "",
        "missing": None if missing is None else _hidden(", ".join(missing)),
        "hasCodes": False,
        "notes": [],
        "isDoubtful": False,
    }
    try:
        read = table.column(name)
    except GraphError as error:
        row["notes"] = [_hidden(worded(without_place(error.args[0]), lang))]
        row["isDoubtful"] = is_used
        return row
    counts = {"values": read.distinct, "missing": int(np.isnan(read.values).sum())}
    row["kind"] = "number" if read.levels is None else "category"
    row["hasNumbers"] |= read.levels is None
    row["counts"] = _hidden(say("table.counts", lang, **counts))
    row["hasCodes"] = any(cause_of(note) in ("table.codes", "table.marks") for note in read.notes)
    row["notes"] = [_hidden(worded(note, lang)) for note in read.notes]
    row["isDoubtful"] = any(map(is_warning, read.notes))
    return row


def _hidden(text: str) -> str:
    return Private(text, "")
