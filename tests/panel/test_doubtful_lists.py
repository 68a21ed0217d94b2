"""A table that may hold people is saved nowhere until the user says that it is a graph."""

import json

import numpy as np
import pytest

from ..panels import errors, notices, press, sent, upload
from ..support import triples, written
from .test_leaks import TRUTH, WORD, holds_the_word, leaks, widget_state, workbook

RNG = np.random.default_rng(0)
PEOPLE = [
    [f"{WORD} {i}", str(RNG.choice(["flu", "gout"])), int(RNG.integers(20, 80)), 20 + i / 10]
    for i in range(200)
]
HEADER = ["name", "diagnosis", "age", "bmi"]


def csv(*rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


TABLES = {
    "people.csv": csv(HEADER, *PEOPLE),
    "people.xlsx": workbook(ward=[HEADER, *PEOPLE]),
    "no header.csv": csv(*(row[:2] for row in PEOPLE)),
    "three people.csv": csv(HEADER, *PEOPLE[:3]),
    "one unknown.csv": csv(HEADER, *PEOPLE, ["unknown", "unknown", 50, 22.5]),
    "groups.csv": csv([*HEADER, "group"], *([*r, "AB"[i // 100]] for i, r in enumerate(PEOPLE))),
    "numbers.csv": csv(
        ["height", "age", "bmi"], *([7 * i % 200, *r[2:]] for i, r in enumerate(PEOPLE))
    ),
    "arrows.csv": csv(["氏名", "経過", "診断"], *([r[0], "→", r[1]] for r in PEOPLE)),
    "dashes.csv": csv(*([r[0], "--", r[1]] for r in PEOPLE)),
    "pairs.json": json.dumps([row[:2] for row in PEOPLE]),
    "answers.csv": csv(["q1", "q2"], *RNG.choice([WORD, "never", "often"], (200, 2))),
}


def question(panel):
    (asked,) = [n for n in notices(panel, "warning") if "a graph or a table" in n["text"]]
    return asked


@pytest.mark.parametrize("name", TABLES)
def test_beside_other_graphs_it_is_asked_about_and_is_in_nothing_saved(make, tmp_path, name):
    panel = make(TRUTH | {"mine": "a -> c"}, autosave=tmp_path / "saved by itself.cwpanel")
    panel._act("start_editing")
    upload(panel, name, TABLES[name])
    labels = [fix["label"] for fix in question(panel)["fixes"]]
    assert labels == ["Use as data", "Use as a graph", "Remove"]
    assert (len(panel.graphs), errors(panel), leaks(panel, tmp_path)) == (3, [], [])


@pytest.mark.parametrize("name", TABLES)
def test_as_the_first_upload_it_is_held_back_too(make, tmp_path, name):
    panel = make(autosave=tmp_path / "a.cwpanel")
    upload(panel, name, TABLES[name])
    panel._act("set_weight", name=name.split(".")[0], weight=False)
    assert not panel.graphs
    assert not holds_the_word(widget_state(panel) + (tmp_path / "a.cwpanel").read_bytes())


def test_in_the_place_of_a_graph_it_is_held_back_and_the_graph_stays(make):
    panel = make(TRUTH | {"mine": "a -> c"})
    upload(panel, "people.csv", TABLES["people.csv"], replaces="mine")
    assert (question(panel)["severity"], triples(panel.graphs["mine"])) == (
        "warning",
        written("a --> c"),
    )


def test_as_data_it_checks_the_graphs_that_come_later(make, tmp_path):
    panel = make()
    upload(panel, "people.csv", TABLES["people.csv"])
    press(panel, question(panel), "Use as data")
    upload(panel, "one.txt", "age -> bmi -> diagnosis")
    upload(panel, "two.txt", "age -> diagnosis <- bmi")
    assert list(panel.graphs) == ["one", "two"]
    assert "the data contradict" in panel.comparison.to_svg()
    assert leaks(panel, tmp_path) == []


def test_as_a_graph_it_is_read_and_counts_as_work(make):
    panel = make()
    upload(panel, "genes.csv", "a,x\na,y\nb,y\n")
    asked = question(panel)
    for _ in range(2):
        press(panel, asked, "Use as a graph")
    assert triples(panel.graphs["genes"]) == written("a --> x, a --> y, b --> y")
    assert sent(panel, "status")["unsaved"]


def test_as_graphs_a_table_with_a_column_of_groups_gives_one_for_each(make):
    panel = make()
    upload(panel, "groups.csv", TABLES["groups.csv"])
    press(panel, question(panel), "Use as a graph")
    assert {name: len(graph.edges) for name, graph in panel.graphs.items()} == {"A": 100, "B": 100}


@pytest.mark.parametrize(
    "text",
    [
        "from,to\np,x\nq,y\n",
        "原因,結果\n雨,傘\n風,波\n",
        "p,q\nq,r\nr,s\n",
        "gene,partner,score\np,q,0.5\nq,r,0.2\n",
        "0 1\n1 2\n2 3\n0 3\n",
        "node1,node2\n1,2\n2,3\n3,4\n",
        "p,-->,x\nq,<->,y\n",
        "A,B\nA,C\n",
    ],
)
def test_a_header_marks_or_names_that_recur_or_match_need_no_question(make, text):
    panel = make(TRUTH)
    upload(panel, "list.csv", text)
    assert "list" in panel.graphs


def test_the_question_goes_when_a_graph_with_the_same_names_arrives(make):
    panel = make()
    upload(panel, "mine.csv", "a,b\na,c\n")
    assert not panel.graphs
    upload(panel, "truth.txt", "a -> b -> c")
    assert (panel.reference, panel.estimate, panel.comparison.shd) == ("truth", "mine", 2)
