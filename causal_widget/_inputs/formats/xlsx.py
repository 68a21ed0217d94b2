"""Excel workbooks. Only the chosen sheet is read to its end."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice, repeat
from typing import Any

from ..._base.errors import GraphError, errors_at, graph_error, line
from ..._base.messages import Message, listing, quote
from ..._base.progress import progress
from ..._base.spreadsheet import unprotect
from ..._graph.nodes import node_name
from ..limits import check_limit
from ..raw import ParseOptions, Raw, RawEdges, RawMatrix, with_notes
from ..tables.grid import Grid, Row
from ..tables.table import is_clearly_a_graph, read_table
from .foreign import check_archive

MAGIC = b"PK\x03\x04"
# A formula that a program wrote and Excel never ran would read as a blank.
_UNCALCULATED = re.compile(rb'(?<!t="str")><f\b[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
# A date, an error or such a formula stays in the table between invisible marks, with its address,
# and is refused only if it turns out to be used.
_UNUSABLE = re.compile("\u2063([A-Z]+([0-9]+)): ([^\u2063]*)\u2063")
# A sheet is judged by this many of its rows.
_HEAD = 50


def read(data: bytes, options: ParseOptions, shape: str | None = None) -> Raw:
    with _guarded():
        sheets = _wanted(_sheets_in(data), options.sheet)
    heads = _heads(sheets)
    clear = [
        name for name, head in heads.items() if is_clearly_a_graph(head) or _is_cut_matrix(head)
    ]
    # A bare matrix has no labels to make it clear, but is no less a graph.
    rivals = [name for name, head in heads.items() if name in clear or _may_be_square(head)]
    # A large sheet that may be no graph is read only for want of a small one that is.
    rivals.sort(key=lambda name: name not in clear and len(heads[name]) == _HEAD)
    errors = []
    for name in rivals if clear else heads:
        try:
            with errors_at(Message("place.sheet", name=quote(name))):
                raw = _read_sheet(_grid(data, sheets[name]), shape, options)
        except GraphError as error:
            if name in clear:
                raise
            errors.append(error)
            continue
        others = [other for other in heads if other != name]
        is_plain = rivals == clear == [name] and name == next(iter(heads))
        key = "note.sheet" if is_plain else "warning.sheet"
        note = Message(key, name=quote(name), others=listing(others))
        return with_notes(raw, [note] if others else [])
    raise errors[0] if errors else graph_error("error.empty")


def visible_heads(data: bytes) -> dict[str, Grid]:
    with _guarded():
        return _heads(_wanted(_sheets_in(data), None))


def sheet_grid(data: bytes, name: str) -> Grid:
    with _guarded():
        return _grid(data, _sheets_in(data)[name])


def _heads(sheets: dict[str, Any]) -> dict[str, Grid]:
    """The first rows of each sheet that has any."""
    with _guarded():
        heads = {name: Grid.of_rows(islice(_rows(sheets[name]), _HEAD)) for name in sheets}
    return {name: head for name, head in heads.items() if len(head)}


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it drops
            yield
    except GraphError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zipfile, XML or openpyxl
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        raise graph_error("error.damaged", format="xlsx or zip", reason=reason) from None


def _is_cut_matrix(head: Grid) -> bool:
    """Whether the last rows start with labels that a row at the top has too."""
    labels = {next(filter(None, row)) for row in head[_HEAD // 2 :]}
    return len(labels) == _HEAD // 2 and any(labels < set(row) for row in head[: _HEAD // 2])


def _may_be_square(head: Grid) -> bool:
    body = head[1:].without_margin()
    is_numeric = all(re.fullmatch(r"[-+.\de]*", cell) for row in body[:5] for cell in row[1:])
    fits = abs(len(head) - body.width) <= 1 or len(head) == _HEAD < body.width
    return body.width > 2 and fits and is_numeric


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
        raise graph_error(key, line(int(cell[2])), cell=cell[1], found=quote(cell[3]))


def _wanted(sheets: dict[str, Any], wanted: str | int | None) -> dict[str, Any]:
    """The one that was asked for, or else those that are visible."""
    if wanted is None:
        return {name: sheet for name, sheet in sheets.items() if sheet.sheet_state == "visible"}
    if wanted not in sheets and wanted not in range(len(sheets)):
        raise graph_error("error.no_sheet", name=quote(wanted), sheets=listing(list(sheets), 12))
    name = list(sheets)[wanted] if isinstance(wanted, int) else wanted
    return {name: sheets[name]}


def _grid(data: bytes, sheet: Any) -> Grid:
    with _guarded():
        with sheet._get_source() as source:  # openpyxl has no other way to count cells quickly
            xml = source.read()
        check_limit("sheet_rows", rows := xml.count(b"</row>"))
        check_limit("sheet_cells", xml.count(b"</c>"))
        is_calculated = b"<f" not in xml or not _UNCALCULATED.search(xml)
        del xml
        formulas = None if is_calculated else _sheets_in(data, formulas=True)[sheet.title]
        return Grid.of_rows(progress(_rows(sheet, formulas), "reading", rows))


def _rows(sheet: Any, formulas: Any = None) -> Iterator[Row]:
    typed = formulas.iter_rows() if formulas else repeat(repeat(None))
    count = 0
    for number, (cells, sources) in enumerate(zip(sheet.iter_rows(), typed, strict=False), 1):
        check_limit("sheet_rows", number)
        check_limit("cells", count := count + len(cells))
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


def _sheets_in(data: bytes, *, formulas: bool = False) -> dict[str, Any]:
    """Return openpyxl's sheets by name, with their values or with their formulas."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive.namelist())
        # zipfile never yields more than a member claims to hold.
        check_limit("bytes", max(member.file_size for member in archive.infolist()))
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # the size that a sheet claims may be wrong
    return {sheet.title: sheet for sheet in book.worksheets}


@lru_cache(maxsize=2)
def sheet_names(content: bytes) -> tuple[str, ...]:
    """A file that is no workbook has none: reading it has already said what is wrong."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_sheets_in(content))
    except Exception:  # a damaged one fails anywhere in zipfile, XML or openpyxl
        return ()
