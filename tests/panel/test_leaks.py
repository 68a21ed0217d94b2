"""What is saved or shared holds the graphs, and nothing else from the user's files.

A word is planted wherever a file can hold more than its graph, and sought in every output.
"""

import base64
import io
import json
import pickle
import re
import warnings
import zipfile
import zlib
from contextlib import suppress

import ipywidgets
import openpyxl
import pytest

import causal_widget as cw
from causal_widget._panel.controls import models_in

from ..panels import Browser, errors, notices, press, sent, upload
from ..support import ROOT, triples, written

WORD = "ZEBRAFISH"
TRUTH = {"truth": "a -> b -> c"}
V1 = ROOT / "tests" / "saved" / "v1"


def unpacked(data):
    """The bytes, and all that their base64, zlib streams and archives hold, at any depth."""
    yield data
    for run in re.findall(rb"[A-Za-z0-9+/]{16,}={0,2}", data):
        with suppress(ValueError):
            yield from unpacked(base64.b64decode(run))
    with suppress(zlib.error):
        yield from unpacked(zlib.decompress(data, wbits=47))
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            yield from unpacked(archive.read(name))


def holds_the_word(data):
    return any(WORD.encode() in part for part in unpacked(data))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("hidden") else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


MATRIX = [[None, "a", "b", "c"], ["a", 0, 0, 0], ["b", 2, 0, 0], ["c", 0, 3, 0]]
PEOPLE = [
    ["name", "town", "age", "illness"],
    [WORD, WORD, "61", WORD],
    ["Abe", "Nara", "30", "flu"],
]
BOOK = workbook(graph=MATRIX, **{f"hidden {WORD}": PEOPLE})
READ = {
    "hidden sheet.xlsx": BOOK,
    "other sheets.xlsx": workbook(graph=[[f"Ward {WORD}"], *MATRIX], **{WORD: PEOPLE}),
    "two graphs.xlsx": workbook(**{f"{WORD} 1": MATRIX, f"{WORD} 2": MATRIX}),
    "remarks.csv": f"from,to,{WORD}\na,b,ask {WORD}\nb,c,{WORD}\n",
    "title.csv": f"Edges of {WORD}\nfrom,to\na,b\nb,c\n",
    "footer.csv": f"from,to\na,b\nb,c\n\nSource: {WORD}\n",
    "comment.csv": f"# {WORD}\nfrom,to\na,b\nb,c\n",
    "headers.csv": f"{WORD} 1,{WORD} 2,{WORD} 3\na,b,0.5\nb,c,0\n",
    "labels.dot": f'digraph {{ /* {WORD} */ a [label="{WORD}"]; a -> b [tooltip={WORD}]; b -> c }}',
    "labels.mmd": f"flowchart TD\n a[{WORD}] --> b[{WORD}]\n b --> c\n",
    "brackets.txt": f"a -> b [ask {WORD}?]\nb -> c",
    "attributes.json": json.dumps(
        {"by": WORD, "nodes": ["a", "b"], "edges": [{"source": "a", "target": "b", "x": WORD}]}
    ),
}
REFUSED = {
    "people.csv": "\n".join(map(",".join, PEOPLE)),
    "people.xlsx": workbook(**{WORD: PEOPLE}),
    "ages.csv": f",age,weight\n{WORD},61,70\nAbe,30,{WORD}\n",
    "blanks.csv": f",{WORD},b\n{WORD},0,nan\nb,1,0\n",
    "letter.txt": f"Dear {WORD} -> -> yours",
    "broken.json": f'{{"nodes": [{WORD}',
    "list.xml": f"<{WORD}><name>{WORD}</name></{WORD}>",
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def widget_state(panel):
    """What a notebook that is saved with its widgets holds of this panel."""
    state = ipywidgets.Widget.get_manager_state(widgets=[panel, *models_in(panel)])
    for model in state["state"].values():  # our own script and styles, which are large
        model["state"] = {k: v for k, v in model["state"].items() if k not in ("_esm", "_css")}
    return json.dumps([state, panel._repr_mimebundle_()]).encode()


def outputs(panel, folder):
    """Everything that a panel gives out, by name."""
    browser = Browser(panel)
    found = {"recovery copy": browser.backup() or b"", "widget state": widget_state(panel)}
    for name in panel._state.entries:
        panel._act("inspect", name=name)
        found[f"widget state at {name}"] = widget_state(panel)
    for suffix in (".cwpanel", ".html", ".json", ".csv", ".svg"):
        panel._act("download", suffix=suffix)
        found[f"download {suffix}"] = browser.files.pop()
        panel.save(folder / f"saved{suffix}")
    found["pickle"] = pickle.dumps([dict(panel.graphs), panel.comparison])
    return found | {file.name: file.read_bytes() for file in folder.glob("saved*")}


def leaks(panel, folder):
    return [name for name, data in outputs(panel, folder).items() if holds_the_word(data)]


def test_the_search_finds_the_word_in_a_workbook_in_a_panel_of_version_1():
    hidden = json.dumps({"content": base64.b64encode(BOOK).decode()}).encode()
    assert (WORD.encode() in hidden, holds_the_word(hidden)) == (False, True)
    assert holds_the_word(base64.b64encode(zlib.compress(hidden)))


@pytest.mark.parametrize("autosave", [None, "saved by itself.cwpanel"])
@pytest.mark.parametrize("name", [*READ, *REFUSED])
def test_an_upload_leaves_only_its_graph(make, tmp_path, name, autosave):
    panel = make(TRUTH | {"mine": "a -> c"}, autosave=autosave and tmp_path / autosave)
    panel._act("start_editing")
    upload(panel, name, (READ | REFUSED)[name])
    assert len(panel.graphs) == 3 + (name in READ)
    assert not holds_the_word(panel._files.autosave.read_bytes() if autosave else b"")
    assert leaks(panel, tmp_path) == []


@pytest.mark.parametrize("name", READ)
def test_a_file_that_the_code_reads_leaves_only_its_graph(make, tmp_path, name):
    (path := tmp_path / name).write_bytes(as_bytes(READ[name]))
    warnings.simplefilter("ignore", cw.GraphWarning)
    comparison = cw.compare(TRUTH["truth"], path)
    for suffix in (".html", ".json"):
        comparison.save(tmp_path / f"saved comparison{suffix}")
    study = cw.study([{"reference": TRUTH["truth"], "estimate": path}])
    (tmp_path / "saved study").write_bytes(pickle.dumps(study))
    assert leaks(make(TRUTH["truth"], path), tmp_path) == []


@pytest.mark.parametrize("name", ["title.csv", "footer.csv", "remarks.csv"])
def test_no_warning_or_note_quotes_a_cell_that_was_passed_over(name):
    text = READ[name].replace(f"to,{WORD}", "to,remark")
    with warnings.catch_warnings(record=True, action="always") as caught:
        notes = cw.as_graph(text).notes
    assert notes
    assert WORD not in repr([notes, [str(each.message) for each in caught]])


@pytest.mark.parametrize("name", REFUSED)
def test_a_study_does_not_save_what_a_failed_run_quoted(make, tmp_path, name):
    runs = [{"reference": "a -> b", "estimate": e} for e in ("b -> a", as_bytes(REFUSED[name]))]
    with pytest.warns(cw.GraphWarning):
        panel = make(cw.study(runs))
    panel._act("show_run", run=1)
    assert sent(panel, "tool")["content"]["failure"]
    assert leaks(panel, tmp_path) == []


def test_the_user_still_sees_the_cell_that_was_refused_and_the_sheets(make):
    panel = make(TRUTH)
    upload(panel, "people.csv", REFUSED["people.csv"])
    upload(panel, "book.xlsx", BOOK)
    panel._act("inspect", name="book")
    assert f'starts with "{WORD}"' in errors(panel)[0]
    assert "starts with [omitted]" in panel._controls.bridge.status
    (details,) = filter(None, (row["details"] for row in sent(panel, "tool")["content"]["rows"]))
    assert details["sheet"]["options"][2]["value"] == f"hidden {WORD}"


def test_a_sheet_that_is_chosen_and_refused_is_not_kept(make, tmp_path):
    panel = make(TRUTH)
    upload(panel, "book.xlsx", BOOK)
    panel._act("set_sheet", name="book", sheet=f"hidden {WORD}")
    assert WORD in errors(panel)[0]
    assert leaks(panel, tmp_path) == []


@pytest.mark.parametrize("way", ["remove", "replace"])
def test_a_wrong_upload_that_was_drawn_leaves_no_names_behind(make, tmp_path, way):
    panel = make(TRUTH | {"mine": "a -> c"})
    upload(panel, "wrong.csv", f"from,to\na,{WORD}\n")
    panel._act("move", name=WORD, x=5, y=5)
    panel._act("focus", name=WORD)
    assert WORD in panel.positions
    if way == "remove":
        panel._act("remove", name="wrong")
    else:
        upload(panel, "right.csv", "from,to\na,b\n", replaces="wrong")
    assert leaks(panel, tmp_path) == []


def test_a_version_1_panel_opens_with_its_workbook_and_is_written_back_without(make, tmp_path):
    old = (V1 / "workbook.cwpanel").read_bytes()
    (file := tmp_path / "saved by itself.cwpanel").write_bytes(old)
    panel = make(autosave=file)
    assert (holds_the_word(old), holds_the_word(file.read_bytes())) == (True, False)
    assert (panel.estimate, panel.comparison.shd) == ("book", 0)
    assert f"{WORD} flu" in errors(panel)[0]
    panel._act("set_sheet", name="book", sheet="older")
    assert triples(panel.graphs["book"]) == written("c --> a")
    assert leaks(panel, tmp_path) == []


def test_notes_in_a_version_1_pickle_stay_out_of_reports(tmp_path):
    graph = pickle.loads((V1 / "noted.pickle").read_bytes())
    assert WORD in graph.notes[0]
    for suffix in (".html", ".json"):
        cw.compare(graph, graph).save(file := tmp_path / f"report{suffix}")
        assert b"skipped" in file.read_bytes()
        assert not holds_the_word(file.read_bytes())


def test_a_restored_matrix_can_be_transposed_and_another_sheet_asks_for_the_file(make, tmp_path):
    book = workbook(first=MATRIX, second=[["from", "to"], ["c", "a"]])
    first = make(TRUTH)
    upload(first, "book.xlsx", book)
    first.save(tmp_path / "a.cwpanel")
    panel = make(tmp_path / "a.cwpanel")
    panel._act("set_convention", name="book", convention="lingam")
    assert panel.comparison.shd == 0
    press(panel, notices(panel, "warning")[0], "Sheet…")
    (details,) = filter(None, (row["details"] for row in sent(panel, "tool")["content"]["rows"]))
    assert (details["sheet"], details["lacksFile"]) == (None, True)
    panel._act("set_sheet", name="book", sheet="second")
    assert ("Replace the graph" in errors(panel)[0], panel.comparison.shd) == (True, 0)
    upload(panel, "book.xlsx", book, replaces="book")
    assert (errors(panel), panel.comparison.shd) == ([], 0)
    panel._act("set_sheet", name="book", sheet="second")
    assert triples(panel.graphs["book"]) == written("c --> a")


def test_the_save_tool_names_the_graphs_in_each_report(make):
    panel = make(TRUTH | {"mine": "a -> c", WORD: "c -> a"})
    browser = Browser(panel)
    panel._act("open_tool", tool="save")
    tool = sent(panel, "tool")
    assert tool["pairReport"] == 'These hold only "truth", "mine".'
    assert tool["fullReport"] == f'It holds "truth", "mine", "{WORD}".'
    for every in (False, True):
        panel._act("download", suffix=".html", every=every)
        assert holds_the_word(browser.files.pop()) == every
