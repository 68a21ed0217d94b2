"""Reading many cells at once gives what reading them one at a time does."""

import csv
import io
import random
import struct
import sys
import warnings
from decimal import Decimal, localcontext

import numpy as np
import pytest

import causal_widget as cw
from causal_widget._inputs import decoding
from causal_widget._inputs.tables import delimited, edge_columns, matrix_table, numbering
from causal_widget._inputs.tables.cells import plain_numbers, to_number
from causal_widget._inputs.tables.packed import BATCH, Cells
from causal_widget._inputs.tables.plain_rows import split_plain

SPACES = [c for c in map(chr, range(sys.maxunicode + 1)) if c.isspace()]
NAMES = ["a", "b", "NA", "null", "007", "7", "1e3", "1000", "1.0", "1", "0", "0.0", "１", "売上"]
NAMES += ["abcdefgh", "abcdefghi", "abcdefgh1", "from", "Total", "5'UTR", "é"]
ODD_NAMES = ["a b", "a,b", "a;b", 'a"b', "a\nb", "a\r\nb", "'=x", "' a", "#a", "# a", "", "a\u3000"]
NUMBERS = ["0", "0.0", "1", "-1", "0.5", "-0.25", "1e-3", "2E+2", "0.30000000000000004", "-0"]
ODD_NUMBERS = ["", "NA", "nan", "-nan", "inf", "1e999", "1_0", "１.５", "−1", "+1", ".5", "5."]
ODD_NUMBERS += ["01", "0,5", "1,234", "1.234", "true", "null", "yes", "-", "[1]", "1 2", "○", "1]"]


def messy_table(rng):
    """An edge list or a matrix, from tidy to broken."""
    mess = rng.choice([0, 0, 0.005, 0.03, 0.15])
    separator = rng.choice([",", ",", ",", ";", "\t", " ", "|", "，"])
    names = rng.sample(NAMES + ODD_NAMES * (rng.random() < 4 * mess), rng.randint(2, 12))
    numbers = rng.sample(NUMBERS, 4)
    if separator != "," and rng.random() < 0.3:
        numbers = [number.replace(".", ",") for number in numbers]

    def number():
        return rng.choice(ODD_NUMBERS if rng.random() < mess else numbers)

    if rng.random() < 0.4:
        top, side = rng.random() < 0.7, rng.random() < 0.7
        rows = [[name] * side + [number() for _ in names] for name in rng.sample(names, len(names))]
        rows = [[""] * side + names] * top + rows
    else:
        more = {
            "weight": number,
            "mark": lambda: rng.choice(["-->", "<->", "o->", "?" if mess else "---"]),
            "lag": lambda: rng.choice("012"),
            "directed": lambda: rng.choice(["yes", "0", "TRUE"]),
        }
        chosen = rng.sample(list(more), rng.randint(0, 2)) if rng.random() < 0.5 else ["weight"]
        rows = [["from", "to", *chosen]] * (rng.random() < 0.7) + [
            [rng.choice(names), rng.choice(names), *(more[column]() for column in chosen)]
            for _ in range(rng.choice([1, 3, 10, 40, 250]))
        ]
    quoting, padding = rng.choice([0, 0, 0.5, 1]), rng.choice([0, 0, 0, 0.3])

    def written(cell):
        if rng.random() < quoting or separator in cell or "\n" in cell:
            cell = '"' + cell.replace('"', '""') + '"'
        if rng.random() < padding:
            cell = rng.choice(["", " ", "  "]) + cell + rng.choice(["", "", " "])
        return cell + rng.choice([*SPACES, '"']) * (rng.random() < mess / 10)

    lines = ["A title"] * (rng.random() < 0.1) + [f"# from{separator}to"] * (rng.random() < 0.1)
    for row in rows:
        lines.append(separator.join(map(written, row)))
        if rng.random() < mess:
            ragged = [separator.join(row[:-1]), lines[-1] + separator, lines[-1] + separator + "1"]
            lines.append(rng.choice(["", " ", "# remark", separator * 2, lines[0], *ragged]))
    end = rng.choice(["\n", "\n", "\r\n", "\r"])
    return end.join(lines) + rng.choice([end, end, "", f"{end}Total{separator}3{end}"])


def outcome(text, package=cw):
    """Everything that a user could see of reading it."""
    with warnings.catch_warnings(record=True, action="always") as raised:
        try:
            graph = package.as_graph(io.StringIO(text, newline=""), format="table")
        except package.GraphError as error:
            return str(error)
    return graph.nodes, repr(graph.edges.values.tolist()), graph.notes, len(raised)


@pytest.mark.parametrize("seed", range(4))
def test_a_table_reads_as_it_does_cell_by_cell(seed, monkeypatch):
    rng, graphs = random.Random(seed), 0
    for _ in range(100):
        text = messy_table(rng)
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "split_plain", lambda *arguments: None)
            patch.setattr(numbering, "_FEW_ROWS", 10**9)
            for module in (edge_columns, matrix_table):
                patch.setattr(module, "plain_numbers", lambda cells: None)
            expected = outcome(text)
        monkeypatch.setattr(numbering, "_FEW_ROWS", 0)
        with monkeypatch.context() as patch:
            patch.setattr(decoding, "_PIECE", rng.choice([1, 30, 500, 2**18]))
            assert outcome(text) == expected, text
        graphs += not isinstance(expected, str)
    assert 40 < graphs < 97


@pytest.mark.parametrize("separator", ",;\t|")
def test_lines_that_are_split_at_once_have_the_cells_that_csv_finds(separator):
    rng, split = random.Random(0), 0
    parts = [separator] * 8 + ["a", "é", "1", '"a"', '""', '" a "', " ", "\n", "\r\n", "\r"] * 3
    for _ in range(3000):
        odd = ['"', "'", rng.choice(SPACES)]
        text = "".join(rng.choices(parts + odd, k=rng.randint(1, 9)))
        if block := split_plain(text, separator, 1):
            lines = io.StringIO(text, newline="")
            rows = [
                row or [""] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)
            ]
            assert list(block.cells) == [cell.strip() for row in rows for cell in row], text
            assert block.widths.tolist() == list(map(len, rows)), text
            split += 1
    assert split > 1000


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
    cells = list(hard_numbers(random.Random(0)))
    assert plain_numbers(Cells.of(cells)).tolist() == list(map(float, cells))


def test_only_what_is_a_number_alone_is_one_among_many():
    rng, taken = random.Random(0), 0
    made = ("".join(rng.choices("0011..,-+eE ]", k=rng.randint(1, 5))) for _ in range(3000))
    for cell in [*NUMBERS, *ODD_NUMBERS, *made]:
        if (values := plain_numbers(Cells.of([cell]))) is not None:
            np.testing.assert_equal(values + 0.0, [to_number(cell) + 0.0], cell)
            taken += 1
    assert taken > 300


@pytest.mark.parametrize(
    "scramble", [numbering._SCRAMBLE, np.uint64(0)], ids=["hashed", "clashing"]
)
def test_names_are_numbered_by_first_mention_whatever_their_hashes(scramble, monkeypatch):
    monkeypatch.setattr(numbering, "_SCRAMBLE", scramble)
    rng = random.Random(0)
    stems = ["", "g", "abcdefg", "abcdefgh", "売上", "x" * 95, "x" * 96, "x" * 200]
    names = [stem + end for stem in stems for end in ["", *map(str, range(300))]]
    mentions = rng.choices(names[:900], k=BATCH) + rng.choices(names, k=2 * BATCH)
    cells = Cells.of(mentions)
    distinct, numbers = numbering.numbered(cells[::2], cells[1::2])
    assert distinct == list(dict.fromkeys(mentions))
    assert [distinct[i] for i in numbers.T.ravel()] == mentions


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
