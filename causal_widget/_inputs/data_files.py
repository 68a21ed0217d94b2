"""A CSV file or a workbook as a table of data: a header, and a row for each observation."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.messages import listing, quote
from .._base.types import Floats
from .._graph.nodes import in_words
from .files import text_of
from .formats import foreign, xlsx
from .tables import delimited
from .tables.cells import DASHES, check_decimal_commas, is_text, plain_numbers, to_number
from .tables.grid import Grid

if TYPE_CHECKING:
    import pandas as pd

_HEAD = 50
# "None" is left out, since it is a common category.
_BLANK = {"", "na", "n/a", "#n/a", "nan", "<na>", "null"}
_TOTAL = re.compile(r"(grand )?totals?|sum|mean|average|合計|総計|計|平均", re.I)
_THOUSANDS = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{mark}]\d{{3}})+([{decimal}]\d+)?")
    for mark, decimal in {" ": ".,", ",": ".", ".": ","}.items()
}
_PLAIN = re.compile(r"[+-]?\d+(\.\d+)?")
_NEGATIVE = re.compile(r"\((.*\d)\)|(.*\d)-|[▲△] ?(.*\d)")
_UNIT = re.compile(r"^([+-]?)[$¥€£]\s*|\s*[%円€]$")


def read_data(content: bytes | str, nodes: Collection[str]) -> tuple[pd.DataFrame, list[str]]:
    """The cells as text, indexed by their lines, and the notes. `nodes` choose among sheets."""
    import pandas as pd

    notes: list[str] = []
    if isinstance(content, bytes) and content.startswith(xlsx.MAGIC):
        grid = xlsx.sheet_grid(content, _sheet(xlsx.visible_heads(content), nodes))
    else:
        if isinstance(content, bytes):
            foreign.check_bytes(content)
        text, notes = text_of(content)
        grid = delimited.grid_of(text)[0]
    grid = _from_header(grid, nodes)
    header, body = grid.row(0, grid.cells.shape[1]), _without_footer(grid[1:])
    if all(to_number(cell) is not None for cell in header) and not _known(header, nodes):
        raise graph_error("check.no_header")
    for i in np.flatnonzero(body.widths > body.widths[:_HEAD].min(initial=len(header))):
        if body.lengths[i] > max(grid.widths[0], np.median(body.widths[:_HEAD])):
            raise graph_error("check.long_row", line=int(body.lines[i]))
    if len(body) and (body.widths == grid.widths[0] + 1).all() and body.cells[:, -1].any():
        header = ["", *header[:-1]]  # R leaves out the corner above its row names
    # A first column without a name holds row numbers.
    named = [j for j, name in enumerate(header) if name]
    index = pd.Index(body.lines, name="line")
    return pd.DataFrame(body.cells[:, named], index, [header[j] for j in named], object), notes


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


def _without_footer(body: Grid) -> Grid:
    """A remark or a row of totals below the data is no observation."""
    while len(body) > 1:
        first, *rest = filter(None, body.row(-1))
        if not (_TOTAL.fullmatch(first) or (not rest and to_number(first) is None)):
            break
        if first in body.cells[:-1, body.row(-1).index(first)]:  # a category
            break
        body = body[:-1]
    return body


def read_cells(cells: Sequence[Any]) -> tuple[Floats, list[int]]:
    """The numbers in a column of text, with NaN for the rest; and where its words stand."""
    if (plain := plain_numbers(cells)) is not None:
        return plain, []
    texts = {cell: _bare_number(tidied(cell)) for cell in set(cells)}
    for mark, grouped in _THOUSANDS.items():
        own = [text for text in texts.values() if mark in text]
        # 1,234 could be either, unless another cell has a second mark, decimals or no mark at all.
        other = "," if mark == "." else "."
        is_clear = any(text.count(mark) > 1 or other in text for text in own)
        is_clear |= mark == " " or (mark == "," and any(map(_PLAIN.fullmatch, texts.values())))
        if own and is_clear and all(map(grouped.fullmatch, own)):
            texts = {cell: text.replace(mark, "") for cell, text in texts.items()}
    numbers = {cell: _number(text) for cell, text in texts.items()}
    if None not in numbers.values():
        check_decimal_commas(texts.values())
    words = [i for i, cell in enumerate(cells) if numbers[cell] is None]
    return np.array([numbers[cell] for cell in cells], dtype=float), words


def tidied(cell: str) -> str:
    """With one kind of space and one width of letter."""
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def is_blank(text: str) -> bool:
    return text.lower() in _BLANK or text.endswith(": #N/A\u2063")


def _number(text: str) -> float | None:
    """NaN for a blank, and None for a word."""
    if is_blank(text) or text in DASHES:
        return np.nan
    return None if text.isalpha() else to_number(text)


def _bare_number(text: str) -> str:
    """Without a unit, and with a minus in front for an accountant's (12), 12- or ▲12."""
    negative = _NEGATIVE.fullmatch(text)
    text = _UNIT.sub(
        lambda sign: sign[1] or "", negative[negative.lastindex or 0] if negative else text
    )
    return f"-{text}" if negative else text


def shown_cell(cell: object) -> str:
    return quote(str(cell).strip("\u2063"))
