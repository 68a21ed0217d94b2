"""Matrix Market files."""

import io
import re

from ..._base.errors import line, refusal
from ..._base.messages import quote
from ..arrays import from_dense, from_sparse, square_size
from ..limits import check_limit
from ..raw import RawMatrix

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

    rows = [(i, row) for i, row in enumerate(text.lower().split("\n"), 1) if row.strip()]
    banner = rows[0][1].split()
    rows = [(i, row) for i, row in rows[1:] if not row.lstrip().startswith("%")]
    sparse = banner[2:3] == ["coordinate"]
    sizes = rows[0][1].split() if rows else []
    if (
        len(banner) != 5
        or banner[3] not in _VALUES
        or len(sizes) != 2 + sparse
        or not all(re.fullmatch("[0-9]{1,18}", size) for size in sizes)
    ):
        raise refusal("error.damaged", format="Matrix Market", reason="bad header")
    size = square_size((int(sizes[0]), int(sizes[1])))
    check_limit(*(("edges", int(sizes[2])) if sparse else ("cells", size * size)))
    if sparse and int(sizes[2]) != len(rows) - 1:
        raise refusal("error.entry_count", claimed=int(sizes[2]), found=len(rows) - 1)
    # SciPy reads "1.5" in an integer file as 1, and passes over the rest of a line.
    value = _VALUES[banner[3]]
    entry = re.compile(
        (_INDEX + (r"[ \t]+" if value else "") if sparse else r"[ \t]*") + value + r"[ \t]*"
    )
    for number, row in rows[1:]:
        if not entry.fullmatch(row):
            raise refusal("error.syntax", line(number), format="Matrix Market", found=quote(row))
    clean = "\n".join(["%%MatrixMarket " + " ".join(banner[1:]), *(row for _, row in rows), ""])
    try:
        matrix = mmread(io.BytesIO(clean.replace("+", "").encode("ascii", "replace")))
    except (ValueError, OverflowError, RuntimeError) as error:
        raise refusal("error.damaged", format="Matrix Market", reason=str(error)) from None
    return from_sparse(matrix) if sparse else from_dense(matrix)  # type: ignore[arg-type]
