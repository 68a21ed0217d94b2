"""The causal-widget command."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pandas as pd
import pytest

from causal_widget._cli import main

from .support import DATA, PUBLISHED, needs_published


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (tmp_path / "truth.txt").write_text("a -> b -> c")
    (tmp_path / "lingam.csv").write_text("a,b,c\n0,0,0\n2,0,0\n0,3,0\n")
    (tmp_path / "arcs.csv").write_text("from,to\na,b\nb,a\nb,c\nc,b\n")
    (tmp_path / "empty.txt").write_text("dag { a b c }")
    (tmp_path / "bad.csv").write_text("a,b\n0,x\n0,0\n0,1,2\n")

    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return command


@pytest.mark.parametrize("estimate", ["arcs.csv", "missing.csv"])
def test_the_installed_program_does_the_same(run, estimate):
    program = Path(sysconfig.get_path("scripts")) / "causal-widget"
    installed = subprocess.run([program, "truth.txt", estimate], capture_output=True, text=True)
    assert vars(installed) | {"args": ()} == vars(run("truth.txt", estimate)) | {"args": ()}


@needs_published
def test_fci_on_sachs_has_shd_28(run):
    done = run(PUBLISHED / "tetrad/sachs_truth.txt", DATA / "results/sachs_fci.txt")
    header, row, _, headline, _, _, *differences = done.stdout.splitlines()
    figures = dict(zip(header.split(), row.split(), strict=True))
    assert (figures["shd"], headline) == ("28", f"SHD 28, or {figures['shd_pag']} as classes (PAG)")
    assert len(differences) == 28


def test_json_has_a_flat_object_per_estimate_and_notes_go_to_standard_error(run):
    done = run("truth.txt", "arcs.csv", "empty.txt", "--json")
    rows = json.loads(done.stdout, parse_constant=pytest.fail)
    assert [(r["name"], r["shd"], r["precision"]) for r in rows] == [
        ("arcs", 2, 0.5),
        ("empty", 2, None),
    ]
    assert done.stderr.count("two-cycle") == 1


@pytest.mark.parametrize(
    ("arguments", "shd"),
    [
        ("truth.txt lingam.csv", 2),
        ("truth.txt lingam.csv --convention lingam", 0),
        ("truth.txt lingam.csv --reference-convention lingam", 2),
        ("lingam.csv lingam.csv --estimate-convention lingam", 2),
        ("truth.txt arcs.csv --level cpdag --estimate-mutual undirected", 0),
        ("truth.txt arcs.csv --level cpdag --reference-mutual undirected", 2),
    ],
)
def test_options_reach_the_side_that_they_name(run, arguments, shd):
    assert json.loads(run(*arguments.split(), "--json").stdout)[0]["shd"] == shd


def test_out_saves_a_figure_or_a_report(run, tmp_path):
    assert run("truth.txt", "lingam.csv", "--out", "f.svg").returncode == 0
    assert "SHD 2" in (tmp_path / "f.svg").read_text("utf-8")
    assert run("truth.txt", "lingam.csv", "arcs.csv", "--out", "r.html").returncode == 0
    assert (tmp_path / "r.html").read_text("utf-8").count("<template") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("truth.txt", "ESTIMATE"),
        ("truth.txt missing.csv", "no such file"),
        ("truth.txt .", "cannot be read"),
        ("truth.txt arcs.csv bad.csv", "bad.csv"),
        ("truth.txt arcs.csv --level mag", "invalid choice"),
        ("truth.txt arcs.csv --scores shd,nope", "Unknown score"),
        ("truth.txt arcs.csv --out f.jpg", ".svg"),
        ("truth.txt arcs.csv --out nowhere/f.svg", "nowhere/f.svg"),
        ("truth.txt arcs.csv --out arcs.csv", "being read"),
        ("truth.txt arcs.csv empty.txt --out f.svg", "one comparison"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, arguments, cause):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_encoding_weight_and_sheet_apply_to_all_files_or_to_one_side(run, tmp_path):
    (tmp_path / "ru.csv").write_bytes("from,to,флаг\na,b,0\nb,c,1\n".encode("cp1251"))
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, sources in (("old", ["c", "a"]), ("new", ["a", "b"])):
            pd.DataFrame({"from": sources, "to": ["b", "c"]}).to_excel(book, sheet_name=name)
    for arguments, shd in {
        "truth.txt ru.csv --encoding cp1251 --weight флаг": 1,
        "truth.txt ru.csv --estimate-encoding cp1251 --weight False": 0,
        "truth.txt book.xlsx --sheet new": 0,
        "book.xlsx book.xlsx --reference-sheet old --estimate-sheet new": 3,
    }.items():
        assert json.loads(run(*arguments.split(), "--json").stdout)[0]["shd"] == shd


def test_a_saved_comparison_stands_for_its_two_graphs(run):
    run("truth.txt", "empty.txt", "--out", "saved.json")
    (row,) = json.loads(run("saved.json", "--json").stdout)
    assert (row["name"], row["shd"]) == ("empty", 2)
    alone = run("truth.txt")
    assert (alone.returncode, "ESTIMATE" in alone.stderr) == (2, True)
