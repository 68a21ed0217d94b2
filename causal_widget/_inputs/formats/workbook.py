"""A workbook that reads only what is asked of it. openpyxl alone would read all sheets' text."""

import io
import re
import warnings
import zipfile
from functools import cache, lru_cache
from typing import Any

from ..limits import check_limit
from .foreign import check_archive

_BLOCK = 200


class _SharedText:
    """The text of all sheets, parsed a block at a time as cells ask for it."""

    def __init__(self, xml: bytes) -> None:
        from openpyxl.reader.strings import read_string_table

        body, closing, end = xml.rpartition(b"</")
        start, *items = re.split(rb"(?=<(?:\w+:)?si[\s/>])", body)

        def block(i: int) -> list[str]:
            part = b"".join([start, *items[i * _BLOCK : (i + 1) * _BLOCK], closing, end])
            return list(read_string_table(io.BytesIO(part)))

        self._block = cache(block)

    def __getitem__(self, i: int) -> str:
        return self._block(i // _BLOCK)[i % _BLOCK]


def sheets_in(data: bytes, *, formulas: bool = False) -> dict[str, Any]:
    """openpyxl's sheets by name, with their values or with their formulas."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet
    from openpyxl.xml.constants import SHARED_STRINGS

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_archive(archive.namelist())
        # zipfile never yields more than a member claims to hold.
        check_limit("bytes", max(member.file_size for member in archive.infolist()))
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=not formulas)
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    part = reader.package.find(SHARED_STRINGS)
    text = _SharedText(reader.archive.read(part.PartName[1:]) if part else b"")
    # The size that a sheet claims is not believed, and one that claims none would be read for it.
    unsized = type("Sheet", (ReadOnlyWorksheet,), {"_get_size": lambda self: None})
    sheets = {}
    for listed, link in reader.parser.find_sheets():
        if link.target in reader.valid_files and "chartsheet" not in link.Type:
            sheets[listed.name] = sheet = unsized(reader.wb, listed.name, link.target, text)
            sheet.sheet_state = listed.state
    return sheets


def xml_of(sheet: Any) -> bytes:
    with sheet._get_source() as source:
        return bytes(source.read())


@lru_cache(maxsize=2)
def sheet_names(content: bytes) -> tuple[str, ...]:
    """None for a file that is no workbook: reading it has already said what is wrong."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(sheets_in(content))
    except Exception:  # a damaged one fails anywhere in zipfile, XML or openpyxl
        return ()
