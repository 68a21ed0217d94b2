"""The cells of a table, against Python's own csv and float."""

import csv
import io
import random
import struct
import sys
from decimal import Decimal, localcontext

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._inputs.tables import delimited

SPACES = [c for c in map(chr, range(sys.maxunicode + 1)) if c.isspace()]
NAMES = ["a", "b", "NA", "null", "007", "7", "1e3", "1000", "1.0", "1", "0", "0.0", "１", "売上"]


@pytest.mark.parametrize("separator", ",;\t|，")
def test_rows_have_the_cells_widths_and_lines_that_csv_finds(separator):
    rng = random.Random(0)
    parts = ["a", "é", "1", "", " a ", "a b", 'a"b', "a\nb", "a\r\nb", "a\rb", f"a{separator}b"]
    for _ in range(300):
        rows = [rng.choices(parts, k=rng.randint(2, 5)) for _ in range(rng.randint(1, 6))]
        ending = rng.choice(["\n", "\r\n", "\r"])
        quoted = (['"' + c.replace('"', '""') + '"' if len(c) > 2 else c for c in r] for r in rows)
        text = ending.join(map(separator.join, quoted)) + rng.choice(["", ending])
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        expected = [([cell.strip() for cell in row], reader.line_num) for row in reader]
        grid = delimited._grid(text, separator)
        assert [grid.row(i, w) for i, w in enumerate(grid.widths)] == [row for row, _ in expected]
        assert grid.lines.tolist() == [1, *(last + 1 for _, last in expected[:-1])]


@pytest.mark.parametrize("space", [c for c in SPACES if c not in "\r\n"], ids=ascii)
def test_every_kind_of_space_is_padding(space):
    assert cw.as_graph(f"from,to\n{space}a,b{space}\n").nodes == ("a", "b")
    assert cw.as_graph(f"from to\na b\na c\nb{space}c\n").nodes == ("a", "b", "c")


def hard_numbers(rng):
    """Doubles of any size in several notations, and the points halfway to the next one."""
    for _ in range(3000):
        (value,) = struct.unpack("d", rng.randbytes(8))
        value = rng.choice([value, rng.gauss(0, 1), rng.random() * 1e-310, rng.random() * 2**65])
        if np.isfinite(value):
            yield from (repr(value), f"{value:.18e}", f"{value:.6g}", f"{value:.25f}")
            with localcontext(prec=1200):
                half = (Decimal(value) + Decimal(np.nextafter(value, 0))) / 2
                yield from (f"{half:e}", f"{half:.19e}", f"{half:.30e}", f"{half.next_plus():e}")
    for power in (53, 63, 64, 80):
        yield from (str(sign * (2**power + i)) for i in range(-1100, 2100, 3) for sign in (1, -1))


def test_numbers_are_rounded_as_python_rounds_them():
    cells = [cell for cell in hard_numbers(random.Random(0)) if float(cell)]
    text = "from,to,weight\n" + "".join(f"hub,n{i},{cell}\n" for i, cell in enumerate(cells))
    assert cw.as_graph(text).edges["weight"].tolist() == list(map(float, cells))


def test_a_large_file_gives_the_edges_that_were_written_and_the_line_of_a_fault():
    rng = random.Random(0)
    names = [*NAMES[:10], *(f"gene{i}" for i in range(300))]
    edges = {tuple(sorted(rng.sample(names, 2))): rng.gauss(0, 1) for _ in range(40_000)}
    rows = [(a, b, weight) for (a, b), weight in edges.items()]
    rows[15_000:15_000] = [("a", 'two\nlines, "quoted"', 0.5), ()]
    csv.writer(file := io.StringIO()).writerows([("from", "to", "weight"), *rows])
    with pytest.warns(cw.GraphWarning, match="punctuation"):
        read = cw.as_graph(file.getvalue()).edges[["source", "target", "weight"]]
    assert set(read.itertuples(index=False, name=None)) == set(rows) - {()}
    with pytest.raises(cw.GraphError, match=f"line {len(rows) + 3}:.*n/a"):
        cw.as_graph(file.getvalue() + "a,b,n/a\r\n")


def test_a_large_matrix_is_read_whole_around_a_number_written_by_hand():
    rng = np.random.default_rng(0)
    matrix = np.triu(rng.normal(size=(300, 300)) * (rng.random((300, 300)) < 0.2), 1)
    matrix[200, 250] = 1.5
    text = "\n".join(",".join(map(repr, row)) for row in matrix.tolist())
    assert (cw.as_graph(text.replace(",1.5,", ",１.５,")).to_matrix().values == matrix).all()
