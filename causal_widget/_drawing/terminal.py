"""What the command prints: sentences, and tables in columns."""

from collections.abc import Mapping, Sequence

from .._base.abbreviation import columns
from .._scores.evidence import Evidence
from .._scores.fit_words import fit_section
from .._scores.fits import Fit
from .._scores.registry import Score
from .._scores.tables import ScoredPair
from . import summary


def print_effects(effects: Mapping[str, Evidence], lang: str) -> None:
    print(end="\n" if effects else "")
    for each in effects.values():
        for words in filter(None, [each.sentence, *each.warnings]):
            print(printable(words.said_in(lang)))


def print_fits(names: Sequence[str], fits: Sequence[Fit], lang: str) -> None:
    table = fit_section(zip(names, fits, strict=True), lang)
    rows, head = table["rows"], ["graph", *(title.lower() for title in table["titles"])]
    print(printable(table["sentence"]))
    _print_table([head, *([row["name"], *row["cells"]] for row in rows)], numbers_from=1)
    for row in rows:
        for remark in filter(None, [row["detail"], *row["remarks"]]):
            print(printable(f"{row['name']}: {remark}"))


def print_tables(board: Sequence[ScoredPair], scores: Sequence[Score]) -> None:
    pairs = [row.checked().pair for row in board]
    figures = [
        [pair.titles.estimate, *(summary.figure(v, "en").replace(",", "") for v in row.values)]
        for pair, row in zip(pairs, board, strict=True)
    ]
    heading = ["estimate" if pairs[0].truth else "graph", *(score.name for score in scores)]
    _print_table([heading, *figures], numbers_from=1)
    if len(board) == 1 and (card := board[0].checked()).class_score:
        print(f"\n{card.shd_in_words()}")
    if len(pairs) == 1 and len(differing := summary.differing_rows(pairs[0])):
        rows = summary.pair_rows(pairs[0], differing, "en")
        print()
        _print_table([["status", *pairs[0].titles], *([r["label"], *r["sides"]] for r in rows)])


def _print_table(rows: Sequence[Sequence[str]], numbers_from: int | None = None) -> None:
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for i, (cell, width) in enumerate(zip(row, widths, strict=True)):
            space = " " * (width - columns(cell))
            padded.append(space + cell if numbers_from and i >= numbers_from else cell + space)
        print("  ".join(padded).rstrip())


def printable(text: str) -> str:
    """Names come from files, so their control characters must not reach the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u3000" else repr(c)[1:-1] for c in text)
