"""Damaged, huge and hostile files give a graph or a GraphError, and nothing else."""

import gzip
import io
import os
import pickle
import subprocess
import sys
import warnings
import zipfile
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base import progress
from causal_widget._inputs import limits

from ..support import PUBLISHED, needs_published
from .test_files import CHAINS


def workbook(change=lambda sheet: sheet):
    plain, changed = io.BytesIO(), io.BytesIO()
    pd.DataFrame({"from": ["a"], "to": ["b"]}).to_excel(plain, index=False, engine="openpyxl")
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return changed.getvalue()


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


def group(prefix):
    return "{" + " ".join(f"{prefix}{i}" for i in range(5000)) + "}"


CLAIMS = {
    "mtx nodes": b"%%MatrixMarket matrix coordinate real general\n9999999999 9999999999 0\n",
    "mtx entries": b"%%MatrixMarket matrix coordinate real general\n9 9 99999999999\n",
    "mtx cells": b"%%MatrixMarket matrix array real general\n999999 999999\n",
    "npy shape": npy(np.zeros((3, 3))).replace(b"(3, 3), }" + b" " * 10, b"(999999, 999999), }"),
    "dot groups": f"digraph {{ {group('a')} -> {group('b')} }}".encode(),
    "dot subgraphs": f"digraph {{ {group('a')} -> subgraph s {group('b')} }}".encode(),
    "dagitty groups": f"dag {{ {group('a')} -> {group('b')} }}".encode(),
    "dot nesting": b"digraph " + b"{" * 5000 + b"}" * 5000,
    "dagitty nesting": b"dag " + b"{" * 5000 + b"}" * 5000,
    "gml nesting": b"graph [ " + b"a [ " * 5000 + b"]" * 5001,
    "xml nesting": b"<graphml>" + b"<a>" * 5000,
    "sheet rows": workbook(lambda sheet: sheet.replace(b'<row r="2"', b'<row r="2000000000"')),
}


@pytest.mark.parametrize("content", CLAIMS.values(), ids=CLAIMS)
def test_a_small_file_that_claims_too_much_is_refused(content):
    with pytest.raises(cw.GraphError, match="limit"):
        cw.as_graph(io.BytesIO(content))


def test_size_is_bounded_on_disk_and_after_unpacking(monkeypatch, tmp_path):
    monkeypatch.setitem(limits.LIMITS, "bytes", 100_000)
    large = b"a,b\n" * 50_000
    (tmp_path / "large.csv").write_bytes(large)
    packed = gzip.compress(large), workbook(lambda sheet: sheet + b" " * 200_000)
    assert max(map(len, packed)) < 10_000
    for source in (tmp_path / "large.csv", *map(io.BytesIO, (large, *packed))):
        with pytest.raises(cw.GraphError, match="limit of 100,000 bytes"):
            cw.as_graph(source)


def test_the_size_that_a_sheet_claims_is_not_believed():
    claimed = workbook(lambda sheet: sheet.replace(b'ref="A1:B2"', b'ref="A1:XFD1048576"'))
    assert cw.as_graph(io.BytesIO(claimed)).nodes == ("a", "b")


def test_xml_entities_are_never_expanded():
    entity = b'<!DOCTYPE x [<!ENTITY e "boom">]>'
    with pytest.raises(cw.GraphError, match="entities"):
        cw.as_graph(io.BytesIO(entity + b'<graphml><graph><node id="&e;"/></graph></graphml>'))
    with pytest.raises(cw.GraphError, match="xlsx"):
        cw.as_graph(io.BytesIO(workbook(lambda sheet: entity + sheet)))


def test_nothing_is_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    for content in (npy(np.array([Trap()]), allow_pickle=True), pickle.dumps(Trap())):
        with pytest.raises(cw.GraphError, match="pickled"):
            cw.as_graph(io.BytesIO(content))
    assert not (tmp_path / "sprung").exists()


def test_a_hundred_thousand_nodes_and_a_million_edges_load(tmp_path):
    size = 100_000
    rows = (f"g{i},g{(i + step) % size}\n" for step in range(1, 11) for i in range(size))
    (tmp_path / "genes.csv").write_text("from,to\n" + "".join(rows))
    graph = cw.as_graph(tmp_path / "genes.csv")
    assert (len(graph.nodes), len(graph.edges)) == (size, 10 * size)
    assert cw.compare(graph, []).scores(["shd", "tn"]) == {"shd": 10**6, "tn": 10**10 - 10**6}


def mutations(data, rng, count):
    pieces = [bytes([c]) for c in b"\0\n\r\t ,;\"'{}[]()<>|:=#%-\\/.e019\xff"] + [b"->", b"nan"]
    for _ in range(count):
        a, b = sorted(rng.integers(len(data) + 1, size=2))
        piece = pieces[rng.integers(len(pieces))]
        yield from (data[:a], data[:a] + data[b:], data[:a] + piece + data[a + rng.integers(2) :])
        yield data[:b] + data[a:]


def survive(samples, count):
    """Read each mutation, which may raise nothing but GraphError. Return how many were graphs."""
    rng, graphs = np.random.default_rng(0), 0
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
        for sample in samples:
            for data in mutations(sample, rng, count):
                with suppress(cw.GraphError):
                    graph = cw.as_graph(io.BytesIO(data))
                    assert cw.compare(graph, graph).shd == 0, data
                    graphs += 1
    return graphs


@pytest.mark.slow
def test_mutated_files_give_a_graph_or_a_graph_error():
    binary = [workbook(), npy(np.eye(3)), npy(np.full((2, 2, 2), "o-o")), gzip.compress(b"a -> b")]
    assert survive([text.encode() for text in CHAINS] + binary, count=25) > 500


@needs_published
def test_mutated_published_files_give_a_graph_or_a_graph_error():
    files = sorted(PUBLISHED.glob("*/*"))
    assert survive([f.read_bytes() for f in files if f.stat().st_size < 3000], count=15) > 200


def three(start, edge, end=""):
    return start + "".join(edge.format(*pair) for pair in ("12", "23", "13")) + end


NODES = "node [ id 1 ] node [ id 2 ] node [ id 3 ] "
THREE = [
    ("edges", three("from,to\n", "{},{}\n")),
    ("edges", three("", "{} -> {}\n")),
    ("edges", three("graph TD\n", "{} --> {}\n")),
    ("edges", three("Graph Nodes:\n1;2;3\nGraph Edges:\n", "{} --> {}\n")),
    ("edges", "[1][2|1][3|1:2]"),
    ("nodes", three("from,to\n", "{},{}\n")),
    ("nodes", three("digraph {", "{} -> {};", "}")),
    ("statements", three("digraph {", "{} -> {};", "}")),
    ("statements", three("", "{} -> {}\n")),
    ("edges", three(f"graph [ directed 1 {NODES}", "edge [ source {} target {} ] ", "]")),
    ("columns", "0,1,1\n0,0,1\n0,0,0\n"),
]


@pytest.mark.parametrize(("limit", "text"), THREE)
def test_a_limit_admits_exactly_its_number(limit, text, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, limit, 3)
    assert len(cw.as_graph(text).edges) == 3
    monkeypatch.setitem(limits.LIMITS, limit, 2)
    with pytest.raises(cw.GraphError, match="limit of 2 "):
        cw.as_graph(text)


@pytest.mark.parametrize("text", [text for _, text in THREE if "[" not in text])
def test_a_read_shows_progress_only_once_it_is_slow(text, monkeypatch, capsys):
    cw.as_graph(text)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    cw.as_graph(text)
    assert "reading" in capsys.readouterr().err


def test_text_past_a_limit_is_refused_before_a_line_of_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "LIMITS", limits.LIMITS | {"edges": 10, "statements": 10})
    starts = [
        'from,to\n"open',
        "a -> -> b",
        "graph TD\n???",
        "digraph { ]",
        "Graph Nodes:\na\nGraph Edges:\n?",
    ]
    for start in starts:
        with pytest.raises(cw.GraphError, match="limit of 10 "):
            cw.as_graph(start + "\na → b" * 2000)


def test_a_sheet_that_is_no_graph_is_not_read_past_its_first_rows():
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        people = pd.DataFrame({"name": [f"person {i}" for i in range(5000)], "age": 40, "x": 1.5})
        people.to_excel(writer, sheet_name="people", index=False)
        pd.DataFrame({"from": ["a"], "to": ["b"]}).to_excel(writer, sheet_name="edges", index=False)
    damaged = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(damaged, "w") as new:
        for name in old.namelist():
            broken = old.read(name).replace(b'<row r="4000"', b"<<").replace(b"person 3000", b"<<")
            new.writestr(name, broken)
    with pytest.warns(cw.GraphWarning, match='sheet "edges" was read'):
        assert cw.as_graph(damaged.getvalue()).nodes == ("a", "b")
    with pytest.raises(cw.GraphError, match="not valid xlsx"):
        cw.as_graph(damaged.getvalue(), sheet="people")


def test_a_large_matrix_is_found_beside_another_sheet():
    file, names = io.BytesIO(), [f"g{i}" for i in range(80)]
    with pd.ExcelWriter(file, engine="openpyxl") as writer:
        pd.DataFrame({"made by": ["me"], "on": ["Monday"]}).to_excel(writer, sheet_name="about")
        pd.DataFrame(np.eye(80, k=1), names, names).to_excel(writer, sheet_name="matrix")
    with pytest.warns(cw.GraphWarning, match='sheet "matrix" was read'):
        assert len(cw.as_graph(file.getvalue()).edges) == 79


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_sid_works_in_a_process_forked_after_its_first_use():
    script = """
import multiprocessing, causal_widget as cw
def sid(estimate):
    return cw.compare("a -> b -> c", estimate).scores("sid")["sid"]
first = sid("a <- b <- c")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(first, *pool.map_async(sid, ["a <- b <- c", "a -> b -> c"]).get(120))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "6 6 0\n"
