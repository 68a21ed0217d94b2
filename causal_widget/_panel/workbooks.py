"""The sheets that a workbook offers."""

import io
import warnings
import zipfile
from functools import lru_cache

from .._inputs.limits import check_limit


@lru_cache(maxsize=2)
def sheet_names(content: bytes) -> tuple[str, ...]:
    """None for a file that is no workbook: reading it has already said what is wrong."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_limit("bytes", sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):
            return tuple(load_workbook(io.BytesIO(content), read_only=True).sheetnames)
    except Exception:  # a damaged one fails anywhere in zipfile, XML or openpyxl
        return ()
