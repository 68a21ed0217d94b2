"""A study's summary as a LaTeX table."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

_ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # After the \\ that ends a row, these two would be read as its options.
    **{character: f"{{{character}}}" for character in "[*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


class Cell(NamedTuple):
    """A cell sums up the runs, out of `total`, in which a score is `defined`."""

    mean: float
    spread: float
    defined: int
    total: int


class LatexColumn(NamedTuple):
    """`sign` is 1 where lower is better, -1 where higher is, and 0 if no cell is bold."""

    title: str
    sign: int
    cells: Sequence[Cell]


def booktabs(
    titles: Sequence[str], labels: Sequence[Sequence[str]], columns: Sequence[LatexColumn]
) -> str:
    """`titles` head the columns that say which group a row is, and `labels` fill them."""
    head = [*map(escaped, titles), *(escaped(column.title) for column in columns)]
    rows = zip(labels, *map(_texts, columns), strict=True)
    body = [" & ".join([*map(escaped, label), *cells]) + r" \\" for label, *cells in rows]
    start = rf"\begin{{tabular}}{{{'l' * len(titles)}{'r' * len(columns)}}}"
    lines = [start, r"\toprule", " & ".join(head) + r" \\", r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def escaped(text: str) -> str:
    plain = re.sub(r"[\s\x00-\x1f]+", " ", text)
    return re.sub("-(?=-)", "-{}", plain.translate(str.maketrans(_ESCAPES)))


def _texts(column: LatexColumn) -> list[str]:
    means = [cell.mean for cell in column.cells if math.isfinite(cell.mean)]
    best = min(means, key=lambda mean: column.sign * mean, default=math.nan)
    largest = max(map(abs, means), default=0) or 1
    digits = max(2, 1 - math.floor(math.log10(largest)))
    if largest >= 100:
        digits = 0 if largest >= 1000 else 1

    def text(cell: Cell) -> str:
        if not math.isfinite(cell.mean):
            return "--"
        shown = f"{cell.mean:z.{digits}f}".replace("-", "$-$")
        shown += rf" $\pm$ {cell.spread:.{digits}f}" if math.isfinite(cell.spread) else ""
        if column.sign and math.isclose(cell.mean, best):
            shown = rf"\textbf{{{shown}}}"
        return shown + (f" ({cell.defined}/{cell.total})" if cell.defined < cell.total else "")

    return list(map(text, column.cells))
