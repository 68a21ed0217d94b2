"""CSV, TSV and spaced text: finding the separator and splitting the rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from ..._base.errors import line, refusal
from ..._base.spreadsheet import unprotect
from ..decoding import pieces_of
from ..limits import LIMITS, check_limit
from ..options import ParseOptions
from ..raw import Raw
from .grid import Block, Grid, Row
from .headers import is_known_header
from .plain_rows import split_plain
from .table import read_table

_SEPARATORS = ("\t", ";", ",", "|", "，", "、")
_LINE = re.compile(r"[^\r\n]+")
_FILLED_LINE = re.compile(r"^[ \t,;]*+[^#\s]", re.M)
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')


def opens_with_header(start: str) -> bool:
    first = start.lstrip().partition("\n")[0][:500]
    if re.search(r"[<>{\[→←↔]|--|o-o", first):
        return False
    return is_known_header(re.split(r"[\t;,|]" if re.search(r"[\t;,|]", first) else r"\s+", first))


def read(text: str, options: ParseOptions, shape: str | None = None) -> Raw:
    grid, separator = split(text)
    return read_table(grid, shape, options.weight, spaced=separator == " ")


def split(text: str) -> tuple[Grid, str]:
    """The cells, and what separates them."""
    # So that no cell is split in vain. A filled line takes two characters.
    if len(text) > 2 * LIMITS["edges"] and text.count("\n") > LIMITS["edges"]:
        check_limit("edges", sum(1 for _ in _FILLED_LINE.finditer(text)) - 1)
    stated = re.match(r'"?sep=(.)"?(?=[\r\n])', text)
    if stated:
        text = text[stated.end() :]
    if re.match(r"\S+ \S+ \{", text):  # networkx.write_edgelist
        text = re.sub(r"(?m) \{(?:'weight': ([^\s{},]+))?\}(?=\r?$)", r" \1", text)
    separator = stated[1] if stated else _separator(text)
    if separator == " " and " \\ " in text[:1000]:  # a corner such as to \ from is one cell
        text = text.replace(" \\ ", "\\", 1)
    if separator == "|":  # the rule under a Markdown table's header
        text = re.sub(r"(?m)^[|: ]*+-{3}[-|: ]*+(?=\r?$)", "", text)
    return Grid.of(_blocks(text, separator), len(text) + 1), separator


def _blocks(text: str, separator: str) -> Iterator[Block]:
    pieces, number = pieces_of(text), 1
    for piece in pieces:
        block = split_plain(piece, separator, number)
        if block is None:
            lines = _Lines(piece, pieces, number)
            block = Block.of(_spaced(lines) if separator == " " else _quoted(lines, separator))
            number = lines.number
        else:
            number += len(block.lines)
        yield block


class _Lines:
    """A piece's lines. A quoted cell may run on, and only then are those of later pieces taken."""

    def __init__(self, piece: str, later: Iterator[str], number: int) -> None:
        self.waiting = deque(io.StringIO(piece, newline=""))
        self.later = later
        self.number = number  # of the next line

    def __iter__(self) -> Iterator[str]:
        while self.waiting:
            self.number += 1
            yield self.waiting.popleft()
            if not self.waiting:
                self.waiting += io.StringIO(next(self.later, ""), newline="")


def _spaced(lines: _Lines) -> Iterator[Row]:
    for content in islice(lines, len(lines.waiting)):
        if '"' in content:
            found = _SPACED_CELL.findall(content)
            yield lines.number - 1, [plain or quoted.replace('""', '"') for quoted, plain in found]
        else:
            yield lines.number - 1, content.split()


def _quoted(lines: _Lines, separator: str) -> Iterator[Row]:
    # The reader is lenient, as padding after a quote is common. A last line of NUL, which no
    # text holds, shows whether a quote was left open.
    reader = csv.reader(chain(lines, ["\0"]), delimiter=separator, skipinitialspace=True)
    while lines.waiting:
        number = lines.number
        try:
            row = next(reader)
        except csv.Error as error:
            raise refusal("error.damaged", line(number), format="CSV", reason=str(error)) from None
        if row and row[-1].endswith("\0"):
            if row != ["\0"]:
                raise refusal("error.open_quote", line(number))
            return
        yield number, list(map(unprotect if "'" in "".join(row) else str.strip, row))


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
