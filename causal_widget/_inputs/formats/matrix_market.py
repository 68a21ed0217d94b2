"""Matrix Market files."""

import io
import re

import numpy as np

from ..._base.errors import graph_error
from ..._base.messages import quote
from ..._base.progress import progress
from ..arrays import from_dense, from_sparse, square_size
from ..limits import check_limit
from ..raw import RawMatrix
from ..text import line_at

# A line that is neither blank nor a comment.
_ROW = re.compile(r"^[^\S\n]*+[^%\n].*", re.M)
_INDEX = r"[ \t]*[0-9]{1,9}[ \t]+[0-9]{1,9}"
_VALUES = {
    "pattern": "",
    "integer": r"[+-]?[0-9]{1,18}",
    "real": r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|nan|inf)",
}


def recognises(start: str) -> bool:
    return start.lstrip().lower().startswith("%%matrixmarket")


def read(text: str) -> RawMatrix:
    from scipy.io import mmread

    text = text.lower()
    rows = _ROW.finditer(text)
    banner, first = text.lstrip()[:200].partition("\n")[0].split(), next(rows, None)
    sparse = banner[2:3] == ["coordinate"]
    sizes = first[0].split() if first else []
    if (
        first is None
        or len(banner) != 5
        or banner[3] not in _VALUES
        or len(sizes) != 2 + sparse
        or not all(re.fullmatch("[0-9]{1,18}", size) for size in sizes)
    ):
        raise graph_error("error.damaged", format="Matrix Market", reason="bad header")
    size = square_size((int(sizes[0]), int(sizes[1])))
    check_limit(*(("edges", int(sizes[2])) if sparse else ("columns", size)))
    # SciPy reads "1.5" in an integer file as 1, and passes over the rest of a line.
    value = _VALUES[banner[3]]
    entry = re.compile(
        (_INDEX + (r"[ \t]+" if value else "") if sparse else r"[ \t]*") + value + r"[ \t]*"
    )
    clean, count = io.BytesIO(), 0
    clean.write(f"%%MatrixMarket {' '.join(banner[1:])}\n{first[0]}\n".encode("ascii", "replace"))
    for row in progress(rows, "reading"):
        if not entry.fullmatch(row[0]):
            location = line_at(text, row.start())
            raise graph_error("error.syntax", location, format="Matrix Market", found=quote(row[0]))
        clean.write(f"{row[0]}\n".replace("+", "").encode())
        count += 1
    if sparse and int(sizes[2]) != count:
        raise graph_error("error.entry_count", claimed=int(sizes[2]), found=count)
    clean.seek(0)
    try:
        matrix = mmread(clean)
    except (ValueError, OverflowError, RuntimeError) as error:
        raise graph_error("error.damaged", format="Matrix Market", reason=str(error)) from None
    return from_sparse(matrix) if sparse else from_dense(np.asarray(matrix))
