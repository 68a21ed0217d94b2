"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np

from ..._base.errors import GraphError, errors_at, line, refusal
from ..._base.messages import Message, listing, quote
from ..._base.progress import report
from ..._base.spreadsheet import unprotect
from ..._graph.nodes import node_name
from ..limits import check_limit
from ..options import ParseOptions
from ..raw import Raw, RawEdges, RawMatrix, with_notes
from ..tables.grid import Grid, Row
from ..tables.table import is_clearly_a_graph, read_table
from .foreign import check_archive

MAGIC = b"PK\x03\x04"
# A formula that a program wrote and Excel never ran would read as a blank.
_UNCALCULATED = re.compile(rb'(?<!t="str")><f\b[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
# A date, an error or such a formula stays in the table between invisible marks, with its address,
# and is refused only if it turns out to be used.
_UNUSABLE = re.compile("\u2063([A-Z]+([0-9]+)): ([^\u2063]*)\u2063")


def read(data: bytes, options: ParseOptions, shape: str | None = None) -> Raw:
    try:
        sheets = _sheets(data, options.sheet)
    except GraphError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zipfile, XML or openpyxl
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        raise refusal("error.damaged", format="xlsx or zip", reason=reason) from None
    clear = [name for name, grid in sheets.items() if is_clearly_a_graph(grid)]
    # A bare matrix has no labels to make it clear, but is no less a graph.
    rivals = [name for name, grid in sheets.items() if name in clear or _is_square(grid)]
    errors = []
    for name in rivals if clear else sheets:
        try:
            with errors_at(Message("place.sheet", name=quote(name))):
                raw = _read_sheet(sheets[name], shape, options)
        except GraphError as error:
            if name in clear:
                raise
            errors.append(error)
            continue
        others = [other for other in sheets if other != name]
        key = "note.sheet" if rivals == clear == [name] else "warning.sheet"
        note = Message(key, name=quote(name), others=listing(others))
        return with_notes(raw, [note] if others else [])
    raise errors[0] if errors else refusal("error.empty")


def _is_square(grid: Grid) -> bool:
    body = grid[1:].without_margin()
    is_numeric = all(re.fullmatch(r"[-+.\de]*", cell) for row in body[:5] for cell in row[1:])
    return body.width > 2 and abs(len(grid) - body.width) <= 1 and is_numeric


def _read_sheet(grid: Grid, shape: str | None, options: ParseOptions) -> Raw:
    try:
        raw = read_table(grid, shape, options.weight)
    except GraphError as error:
        _refuse_unusable(str(error))
        raise
    if isinstance(raw, RawEdges | RawMatrix):
        _refuse_unusable("".join(raw.nodes.labels or ()))
    return raw


def _refuse_unusable(text: str) -> None:
    if cell := _UNUSABLE.search(text):
        key = "error.excel_formula" if cell[3].startswith("=") else "error.excel_cell"
        raise refusal(key, line(int(cell[2])), cell=cell[1], found=quote(cell[3]))


def _sheets(data: bytes, wanted: str | int | None) -> dict[str, Grid]:
    """The cells of the wanted sheet, or else of each visible sheet that has any."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive.namelist())
        # zipfile never yields more than a member claims to hold.
        check_limit("bytes", sum(member.file_size for member in archive.infolist()))
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        calculated = not any(map(_UNCALCULATED.search, parts))
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it drops
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        formulas = None if calculated else load_workbook(io.BytesIO(data), read_only=True)
        titles = [sheet.title for sheet in book.worksheets]
        if wanted is None:
            titles = [title for title in titles if book[title].sheet_state == "visible"]
        elif wanted in titles or wanted in range(len(titles)):
            titles = [titles[wanted] if isinstance(wanted, int) else wanted]
        else:
            raise refusal("error.no_sheet", name=quote(wanted), sheets=listing(titles, 12))
        grids = {t: Grid.of_rows(_rows(book[t], formulas[t] if formulas else None)) for t in titles}
    # A sheet's blank cells are all there, whether or not they were written.
    return {
        t: replace(g, widths=np.full(len(g), g.widths.max())) for t, g in grids.items() if len(g)
    }


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()  # the size that the sheet claims is not believed
    typed = formulas.iter_rows() if formulas else repeat(repeat(None))
    count = 0
    for number, (cells, sources) in enumerate(zip(sheet.iter_rows(), typed, strict=False), 1):
        check_limit("sheet_rows", number)
        check_limit("cells", count := count + len(cells))
        report(f"{number:,} rows")
        if any(row := list(map(_text, cells, sources))):
            yield number, row


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if source is not None and source.data_type == "f" and value is None and cell.data_type == "n":
        value = getattr(source.value, "text", source.value)
    # Excel turns a gene called SEPT2 into a date, and the name is gone.
    elif cell.data_type != "e" and (value is None or not cell.is_date):
        return unprotect(node_name(value))
    return f"\u2063{cell.coordinate}: {str(value)[:40]}\u2063"
