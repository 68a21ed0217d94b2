"""A CSV file or a workbook as a table of data: a header, and a row for each observation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.lazy import pd
from .._base.messages import Message, listing
from .._base.types import Ints
from .._graph.nodes import in_words
from .data_cells import decimal_mark
from .files import text_of
from .formats import foreign, xlsx
from .tables import delimited
from .tables.cells import is_number, is_text, to_number
from .tables.grid import Grid
from .tables.headers import is_known_header, mostly

_HEAD = 50
# So many rows are searched for the file's decimal mark.
_SAMPLE = 2000
# Tetrad lists its variables above the table, each with its categories or as continuous.
_TETRAD_VARIABLES = re.compile(r"(?ms)\A\s*/variables\b(.*?)^/data[ \t]*(?=\r?$)")


class DataFile(NamedTuple):
    """The cells are text. `lines` has each row's line, and `categories` are declared as such."""

    frame: pd.DataFrame
    lines: Ints
    decimal: str | None
    categories: list[str]
    notes: list[str]


def read_data(content: bytes | str, nodes: Collection[str]) -> DataFile:
    """`nodes` choose among sheets, and tell the header from titles."""
    notes: list[str] = []
    categories: list[str] = []
    if isinstance(content, bytes) and content.startswith(xlsx.MAGIC):
        grid = xlsx.sheet_grid(content, _sheet(xlsx.visible_heads(content), nodes))
    else:
        if isinstance(content, bytes):
            foreign.check_bytes(content)
        text, guesses = text_of(content)
        # No function that takes a table has the encoding= which that warning names.
        notes = [
            Message("table.encoding", encoding=g.values["encoding"])
            for g in guesses
            if isinstance(g, Message)
        ]
        if declared := _TETRAD_VARIABLES.match(text):
            kinds = re.findall(r"(?m)^(.+?):\s*(\S+)", declared[1])
            categories = [name.strip() for name, kind in kinds if kind.lower() != "continuous"]
            text = "\n" * declared[0].count("\n") + text[declared.end() :]
        grid = delimited.grid_of(text)[0]
    grid = _from_header(grid, nodes)
    header, body = grid.row(0, grid.cells.shape[1]), _without_footer(grid[1:])
    if all(to_number(cell) is not None for cell in header) and not _known(header, nodes):
        raise graph_error("check.no_header")
    for i in np.flatnonzero(body.widths > body.widths[:_HEAD].min(initial=len(header))):
        if body.lengths[i] > max(grid.widths[0], np.median(body.widths[:_HEAD])):
            raise graph_error("check.long_row", line=int(body.lines[i]))
    is_wider = len(body) and (body.widths == grid.widths[0] + 1).all()
    if is_wider and body.width > grid.widths[0]:
        header = ["", *header[:-1]]  # R leaves out the corner above its row names
    if _opens_with_units(body):
        notes.append(Message("table.units", line=int(body.lines[0])))
        body = body[1:]
    # A first column without a name holds the rows' numbers, names or dates.
    named = [j for j, name in enumerate(header) if name]
    index = pd.Index(body.cells[:, named[0] - 1], dtype=object) if named and named[0] else None
    frame = pd.DataFrame(body.cells[:, named], index, [header[j] for j in named], object)
    sample = body.cells[:: 1 + len(body) // _SAMPLE, named]
    return DataFile(frame, body.lines, decimal_mark(sample.flat), categories, notes)


def is_clearly_data(content: bytes) -> bool:
    """Whether a file that is no graph is too long for a faulty matrix, and no faulty edge list."""
    heads = _heads(content)
    is_list = any(is_known_header(row) for head in heads for row in head[:5])
    is_long = any(len(head) > min(head.width + 3, _HEAD - 1) for head in heads)
    return is_long and not is_list and may_be_data(content)


def may_be_data(content: bytes) -> bool:
    """Whether a file starts as a table with many rows, most of whose cells are not text."""
    return any(len(head) > 10 and _has_values(head[len(head) // 2 :]) for head in _heads(content))


def nodes_in_header(content: bytes, nodes: Collection[str]) -> set[str]:
    """The nodes that one row of a file names, if no later row names any, as a graph's would."""
    spelling = {in_words(name): name for name in nodes}
    for head in _heads(content):
        named = [{spelling[w] for w in map(in_words, row) if w in spelling} for row in head]
        header = max(range(len(named)), key=lambda i: len(named[i]))
        below = named[header + 1 :]
        is_square = len(below) == len(named[header])
        if len(named[header]) > 1 and below and not is_square and len(set().union(*below)) < 2:
            return named[header]
    return set()


def _has_values(rows: Grid) -> bool:
    """Numbers or a few categories, in at least two columns."""
    columns = (set(rows.column(j)) - {""} for j in range(rows.width))
    return sum(len(own) > 1 and (len(own) < 4 or not any(map(is_text, own))) for own in columns) > 1


def _heads(content: bytes) -> list[Grid]:
    """The first rows of each table in a file. One that is none has none."""
    is_cut = len(content) > 2**20 and not content.startswith(xlsx.MAGIC)
    return _heads_in(content[: 2**20].rpartition(b"\n")[0] if is_cut else content)


@lru_cache(maxsize=4)
def _heads_in(content: bytes) -> list[Grid]:
    try:
        if content.startswith(xlsx.MAGIC):
            return list(xlsx.visible_heads(content).values())
        foreign.check_bytes(content)
        lines = text_of(content)[0].splitlines()[:_HEAD]
        return list(filter(len, [delimited.grid_of("\n".join(lines))[0]]))
    except GraphError:
        return []


def _known(row: Sequence[str], nodes: Collection[str]) -> int:
    return len(set(map(in_words, row)) & set(map(in_words, nodes)))


def _sheet(heads: dict[str, Grid], nodes: Collection[str]) -> str:
    """The sheet with the most nodes in one row, or else the only one."""
    if not heads:
        raise graph_error("error.empty")
    found = {name: max(_known(row, nodes) for row in head) for name, head in heads.items()}
    best = [name for name in heads if found[name] == max(found.values())]
    if len(best) > 1:
        raise graph_error("check.sheets", names=listing(best))
    return best[0]


def _from_header(grid: Grid, nodes: Collection[str]) -> Grid:
    """The header is the row that names the most nodes, or else the first that is well filled."""
    grid = grid[grid.lengths > 0]
    if not len(grid):
        raise graph_error("error.empty")
    head = list(grid[:_HEAD])
    known, filled = [_known(row, nodes) for row in head], [sum(map(bool, row)) for row in head]
    usual = Counter(filled).most_common(1)[0][0]
    full = next(i for i, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2)))
    return grid[known.index(max(known)) if max(known) > 1 else full :]


def _opens_with_units(body: Grid) -> bool:
    """Whether the first row holds units or descriptions: no number, and no column's category."""
    if len(body) < 3 or not all(is_text(cell) for cell in body.row(0) if cell):
        return False
    below = [body[1:].column(j) for j in range(body.width)]
    is_category = (cell and cell in below[j] for j, cell in enumerate(body.row(0)))
    return any(mostly(column, is_number) for column in below) and not any(is_category)


def _without_footer(body: Grid) -> Grid:
    """A remark below the data is no observation."""
    while len(body) > 1:
        first, *rest = filter(None, body.row(-1))
        if rest or to_number(first) is not None:
            break
        if first in body.cells[:-1, body.row(-1).index(first)]:  # a category
            break
        body = body[:-1]
    return body
