"""CSV, TSV and spaced text: finding the separator and splitting the rows."""

import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from operator import itemgetter

import numpy as np

from ..._base.errors import graph_error, line
from ..._base.lazy import pd
from ..._base.progress import progress
from ..._base.spreadsheet import unprotect
from ..._base.types import Array, Ints
from ..limits import OTHER_LINES, check_limit, count_lines
from ..raw import ParseOptions, Raw
from .cells import MISSING
from .grid import Grid
from .headers import is_known_header
from .table import read_table

_SEPARATORS = ("\t", ";", ",", "|", "，", "、")
_LINE = re.compile(r"[^\r\n]+")
# pandas splits at one byte, so this takes the place of a wide comma.
_UNIT_SEPARATOR = "\x1f"
_PADDING = " \t\v\f\x1c\x1d\x1e\x1f'"
# Room for labels and blank columns beside a matrix.
_MARGIN = 10
_CELLS_AT_A_TIME = 2**20


def opens_with_header(start: str) -> bool:
    first = start.lstrip().partition("\n")[0][:500]
    if re.search(r"[<>{\[→←↔]|--|o-o", first):
        return False
    return is_known_header(re.split(r"[\t;,|]" if re.search(r"[\t;,|]", first) else r"\s+", first))


def read(text: str, options: ParseOptions, shape: str | None = None) -> Raw:
    grid, separator = grid_of(text)
    return read_table(grid, shape, options.weight, spaced=separator == " ")


def grid_of(text: str) -> tuple[Grid, str]:
    """The cells, and what separated them."""
    check_limit("edges", count_lines(text) - OTHER_LINES)
    stated = re.match(r'"?sep=(.)"?(?=[\r\n])', text)
    if stated:
        text = text[stated.end() :]
    if re.match(r"\S+ \S+ \{", text):  # networkx.write_edgelist
        text = re.sub(r"(?m) \{(?:'weight': ([^\s{},]+))?\}(?=\r?$)", r" \1", text)
    separator = stated[1] if stated else _separator(text)
    if separator == " ":
        if " \\ " in text[:1000]:  # a corner such as to \ from is one cell
            text = text.replace(" \\ ", "\\", 1)
        text = re.sub(r'("[^"\n]*")|[^\S \t\r\n]', lambda found: found[1] or " ", text)
    if separator == "|":  # the rule under a Markdown table's header
        text = re.sub(r"(?m)^[|: ]*+-{3}[-|: ]*+(?=\r?$)", "", text)
    missing = tuple(word for word in MISSING if '"' not in text or f'"{word}"' not in text)
    return replace(_grid(text, separator), missing=missing), separator


def _grid(text: str, separator: str) -> Grid:
    """pandas pads short rows and does not number the lines, so both are counted here."""
    sign = separator if separator.isascii() else _UNIT_SEPARATOR
    data = text.replace(separator, sign).encode()
    signs, quotes = _counts_by_line(data, sign)
    # A quoted cell may spread a row over lines, each of which has only some of its separators.
    rows = np.append(0, 1 - quotes.cumsum()[:-1] % 2).cumsum()
    width = int(np.bincount(rows, signs).max()) + 1
    check_limit("columns", width - _MARGIN)
    check_limit("cells", width * (len(signs) - OTHER_LINES))
    cells = _cells(data, sign, len(signs), width)
    del data, quotes, rows
    spans, quoted = np.ones(len(cells), np.int32), np.zeros(len(cells), np.int32)
    if '"' in text and (len(cells) < len(signs) or sign in "".join(cells.flat)):
        joined = list(map(" ".join, cells.tolist()))
        spans[:] = [count_lines(f"{row} ") for row in joined]
        quoted[:] = [row.count(sign) for row in joined]
    starts = spans.cumsum() - spans
    if sign != separator:
        np.frompyfunc(lambda cell: cell.replace(sign, separator), 1, 1)(cells, out=cells)
    if '"' in text or not text.isascii() or any(c in text for c in _PADDING if c != sign):
        np.frompyfunc(unprotect if "'" in text else str.strip, 1, 1)(cells, out=cells)
    widths = None if sign == " " else np.add.reduceat(signs, starts) - quoted + 1
    return Grid.of(cells, widths, starts + 1)


def _counts_by_line(data: bytes, sign: str) -> list[Ints]:
    """Count each line's separators and quotation marks. A run of spaces is one separator."""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    codes = np.frombuffer(data if data.endswith(b"\n") else data + b"\n", np.uint8)
    ends, signs, quotes = (np.flatnonzero(codes == ord(c)) for c in ("\n", sign, '"'))
    if sign == " ":
        signs = np.flatnonzero(np.diff(codes <= 32) & (codes[1:] <= 32))
    return [np.diff(own.searchsorted(ends), prepend=0).astype(np.int32) for own in (signs, quotes)]


def _cells(data: bytes, sign: str, most_rows: int, width: int) -> Array:
    cells, count = np.empty((most_rows, width), dtype=object), 0
    step = max(_CELLS_AT_A_TIME // width, 500)
    # pandas shares equal cells, which is good for names, and for weights takes most of its time.
    last = data[-1000:].rstrip().rpartition(b"\n")[2].split(sign.encode())[:width]
    distinct = {j: str for j, cell in enumerate(last) if width < 20 and b"." in cell}
    try:
        chunks = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if sign == " " else sign,
            header=None,
            names=range(width),
            index_col=False,
            dtype={j: object for j in range(width) if j not in distinct},
            converters=distinct,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            chunksize=step,
        )
        for chunk in progress(chunks, "reading", 1 + most_rows // step):
            cells[count : count + len(chunk)] = chunk.to_numpy(dtype=object)
            count += len(chunk)
    except pd.errors.ParserError as error:
        if opened := re.search(r"inside string starting at row (\d+)", str(error)):
            raise graph_error("error.open_quote", line(int(opened[1]) + 1)) from None
        raise graph_error("error.damaged", format="CSV", reason=str(error).strip()) from None
    return cells[:count]


def _separator(text: str) -> str:
    """The separator that splits most of the first lines into the same number of cells."""
    head = list(islice(filter(str.strip, map(itemgetter(0), _LINE.finditer(text, 0, 2**20))), 40))
    if len(text) > 2**20 and len(head) in range(2, 40):
        head.pop()
    head = [content for content in head if not content.startswith("# ")] or head
    lines = [re.sub(r'"[^"]*"', "q", content) for content in head]
    for content in lines[:1]:
        for separator in _SEPARATORS:
            if separator in content and is_known_header(content.split(separator)[:50]):
                return separator

    def agreement(separator: str) -> int:
        counts = Counter(content.count(separator) for content in lines if separator in content)
        return max(counts.values(), default=0)

    best = max(_SEPARATORS, key=agreement)
    using = [content for content in lines if best in content]
    if best == "," and all(_has_decimal_commas(content) for content in using):
        return next((s for s in _SEPARATORS[:2] if agreement(s)), " ")
    # Tabs that only pad or end lines do not make a TSV file.
    if best == "\t" and not any("\t" in content.strip() for content in using):
        return max(_SEPARATORS[1:], key=agreement) if any(map(agreement, _SEPARATORS[1:])) else " "
    spaced = Counter(len(content.split()) for content in lines if best not in content)
    return best if using and len(using) >= max(spaced.values(), default=0) / 2 else " "


def _has_decimal_commas(content: str) -> bool:
    """Whether every comma of a line lies inside a number that other separators set apart."""
    cells = re.split(r"[\s;]+", content.strip())
    numbers = (re.fullmatch(r"[+-]?\d+,\d+([eE][+-]?\d+)?", cell) for cell in cells if "," in cell)
    return len(cells) > 1 and all(numbers)
