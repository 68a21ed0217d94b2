"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from typing import Any

from ..._base.errors import GraphError, errors_at, line, refusal
from ..._base.messages import Message, listing, quote
from ..._base.spreadsheet import unprotect
from ..._graph.nodes import node_name
from ..limits import check_limit
from ..raw import Raw, with_notes
from ..tables.grid import Row
from ..tables.table import read_table

MAGIC = b"PK\x03\x04"
# A formula that a program wrote and Excel never ran would read as a blank. It stays text instead.
_UNCALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')


def read(data: bytes, shape: str | None = None) -> Raw:
    try:
        sheets = _sheets(data)
    except GraphError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zipfile, XML or openpyxl
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        raise refusal("error.damaged", format="xlsx", reason=reason) from None
    found: dict[str, Raw] = {}
    errors = []
    for name, rows in sheets.items():
        try:
            with errors_at(Message("place.sheet", name=quote(name))):
                found[name] = read_table(rows, shape)
        except GraphError as error:
            errors.append(error)
    if not found:
        raise errors[0] if errors else refusal("error.empty")
    name, raw = next(iter(found.items()))
    if others := [other for other in sheets if other != name]:
        return with_notes(raw, [Message("warning.sheet", name=quote(name), others=listing(others))])
    return raw


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never yields more than a member claims to hold.
        check_limit("bytes", sum(member.file_size for member in archive.infolist()))
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        calculated = not any(map(_UNCALCULATED.search, parts))
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it drops
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=calculated)
        sheets = {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    return {name: rows for name, rows in sheets.items() if rows}


def _rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # the size that the sheet claims is not believed
    rows: list[Row] = []
    width = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        check_limit("sheet_rows", number)
        width = max(width, len(cells))
        check_limit("cells", width * len(rows))
        row = [_text(cell, number) for cell in cells]
        if any(row):
            rows.append((number, row))
    return [(number, row + [""] * (width - len(row))) for number, row in rows]


def _text(cell: Any, number: int) -> str:
    value = cell.value
    if cell.data_type == "e" or (value is not None and cell.is_date):
        # Excel turns a gene called SEPT2 into a date, and the name is gone.
        raise refusal("error.excel_cell", line(number), cell=cell.coordinate, found=quote(value))
    return unprotect(node_name(value))
