"""Run each limit just under and just past, within 6 GB, and print what it costs.

    python -m benchmarks.limits [CASE ...]

It takes about a quarter of an hour.
"""

import resource
import subprocess
import sys
import tempfile
import time
import warnings
import zipfile
from itertools import chain, islice
from operator import add
from pathlib import Path

import numpy as np

import causal_widget as cw
from causal_widget._graph.conversions import MAX_DENSE_NODES
from causal_widget._inputs.limits import LIMITS, OTHER_LINES

CAP = 6 * 10**9
NODES = 20_000


def lines(template, count, nodes=NODES):
    """`count` distinct edges, each put in the two blanks of the template."""
    before, between, after = template.format("\0", "\0").split("\0")
    starts = [f"{before}{i}{between}" for i in range(nodes)]
    ends = [f"{i}{after}" for i in range(nodes)]
    rounds = (map(add, starts, ends[step:] + ends[:step]) for step in range(1, nodes))
    return islice(chain.from_iterable(rounds), count)


def each_node(template, nodes=NODES):
    return (template.format(i) for i in range(nodes))


def csv(past):
    """At the limits of edges and of nodes at once, with a different weight on each edge."""
    rows = lines("g{},g{}", LIMITS["edges"] + past * OTHER_LINES, LIMITS["nodes"])
    return chain(["from,to,weight\n"], (f"{row},0.{i}\n" for i, row in enumerate(rows, 1)))


def matrix(past):
    size = LIMITS["columns"] + past * 11
    return (",".join(["0.5"] * i + ["0"] + ["1"] * (size - i - 1)) + "\n" for i in range(size))


def padded(start, rows, end, size):
    """As many rows as fit, and then spaces, to make exactly `size` bytes."""
    size -= len(end)
    for row in chain(start, rows):
        if len(row) > size:
            break
        size -= len(row)
        yield row
    yield " " * size + end


def graphml(past):
    start = chain(["<graphml><graph>"], each_node('<node id="variable_{}"/>\n'))
    rows = lines('<edge source="variable_{}" target="variable_{}"/>\n', LIMITS["edges"])
    return padded(start, rows, "</graph></graphml>", LIMITS["bytes"] + past)


def gml(past):
    start = chain(["graph [ directed 1\n"], each_node("node [ id {} ]\n"))
    return chain(start, lines("edge [ source {} target {} ]\n", LIMITS["gml_edges"] + past), "]")


def json(past):
    rows = lines('{{"source": "g{}", "target": "g{}"}},\n', LIMITS["edges"])
    end = '{"source": "a", "target": "b"}]}'
    return padded(['{"edges": ['], rows, end, LIMITS["json_bytes"] + past)


def mtx(past):
    count = LIMITS["edges"] + past
    start = f"%%MatrixMarket matrix coordinate real general\n{NODES} {NODES} {count}\n"
    return chain([start], (f"{i % NODES + 1} {i // NODES + 1} 0.5\n" for i in range(count)))


TEXTS = {
    "csv": csv,
    "nodes": lambda past: chain(["from,to\n"], each_node("hub,g{}\n", LIMITS["nodes"] - 1 + past)),
    "matrix": matrix,
    "arrows": lambda past: lines("g{} -> g{} (0.5)\n", LIMITS["statements"] + past),
    "mermaid": lambda past: chain(
        ["graph TD\n"], lines("g{} -->|0.5| g{}\n", LIMITS["statements"] + past)
    ),
    "tetrad": lambda past: chain(
        ["Graph Nodes:\n", ";".join(each_node("g{}")), "\n\nGraph Edges:\n"],
        lines("g{} --> g{}\n", LIMITS["edges"] + past * OTHER_LINES),
    ),
    "mtx": mtx,
    "dot": lambda past: chain(
        ["digraph {\n"], lines("g{} -> g{} [label=0.5];\n", LIMITS["statements"] + past), "}"
    ),
    "gml": gml,
    "graphml": graphml,
    "json": json,
    "nesting": lambda past: ["dag ", *(c * (LIMITS["nesting"] + past) for c in "{}")],
}


def write(case, past, path):
    if case in TEXTS:
        with path.open("w") as file:
            file.writelines(TEXTS[case](past))
    elif case == "npy":
        size = int(LIMITS["filled_cells"] ** 0.5) + 1
        cells = np.random.default_rng(0).random(size * size) + 1
        cells[LIMITS["filled_cells"] + past :] = 0
        with path.open("wb") as file:
            np.save(file, cells.reshape(size, size))
    elif case == "xlsx":
        import openpyxl

        openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
        cell = '<c t="inlineStr"><is><t>g{}</t></is></c>'
        rows = lines(
            f"<row>{cell}{cell}<c><v>0.5</v></c><c><v>2</v></c></row>", LIMITS["sheet_rows"] + past
        )
        with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w") as new:
            for name in old.namelist():
                filled = "".join(rows if "sheet1" in name else ()).encode()
                new.writestr(name, old.read(name).replace(b"<sheetData>", b"<sheetData>" + filled))


def measure(case, past, path):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    warnings.simplefilter("ignore", cw.GraphWarning)
    try:
        if case == "to_matrix":
            graph = cw.as_graph([(0, 1, 0.5)], nodes=range(MAX_DENSE_NODES + past))
            outcome = graph.to_matrix().shape
        else:
            outcome = cw.as_graph(path)
    except cw.GraphError as error:
        outcome = str(error)[:90]
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    size = path.stat().st_size if path.exists() else 0
    print(
        f"{case} {'past' if past else 'at'} the limit: {size / 1e6:.0f} MB file, "
        f"{time.process_time():.0f} s of CPU, {peak / 1e9:.1f} GB: {outcome}",
        flush=True,
    )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
    else:
        for case in sys.argv[1:] or [*TEXTS, "npy", "xlsx", "to_matrix"]:
            for past in (1, 0):
                with tempfile.TemporaryDirectory() as folder:
                    write(case, past, path := Path(folder, case))
                    arguments = ["--measure", case, str(past), path]
                    subprocess.run([sys.executable, "-m", __spec__.name, *arguments], check=False)
