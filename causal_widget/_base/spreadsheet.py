"""CSV that spreadsheets open safely: names stay text, and Japanese stays readable."""

import csv
import io
from collections.abc import Iterable, Sequence

from .numerals import is_nan

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def protect(name: str) -> str:
    """Put an apostrophe before a name that would run as a formula or lose its spaces."""
    unsafe = name.startswith((*_FORMULA_STARTS, "'", "#")) or name != name.strip()
    return f"'{name}" if unsafe else name


def unprotect(cell: str) -> str:
    """The name in a cell: what `protect` was given, or else the cell without its padding."""
    if cell.startswith("'") and protect(cell[1:]) == cell:
        return cell[1:]
    return cell.strip()


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text. Excel needs a byte order mark to read anything but ASCII as UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows(["" if is_nan(cell) else cell for cell in row] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text
