"""A graph's name is whole where there is room, and keeps what tells it apart where there is not."""

import pytest

from causal_widget._base.abbreviation import shortened

from ..panels import sent

RUNS = [
    "PC α 0.01 with knowledge (edited)",
    "PC α 0.01 with knowledge",
    "PC α 0.05 with knowledge (edited)",
    "PC α 0.01",
]


@pytest.mark.parametrize("name", [RUNS[0], "mine (edited)", "PC α 0.01 事前知識あり（編集済み）"])
def test_a_runs_name_is_whole_in_the_pickers_and_the_legend(make, name):
    panel = make({"truth": "a -> b", name: "b -> a", RUNS[1]: "a -- b"}, truth=False)
    drawing = sent(panel, "drawing")
    assert panel._controls.pickers["estimate"].label == name
    assert drawing["headings"][1]["short"] == name
    assert drawing["legend"]["entries"][1]["short"] == f"only in {name}"


def test_two_long_names_share_the_legend_and_keep_what_differs(make):
    panel = make({RUNS[0]: "a -> b", RUNS[2]: "b -> a"}, truth=False)
    shown = [entry["short"] for entry in sent(panel, "drawing")["legend"]["entries"][1:3]]
    assert shown == ["only in PC α 0.05… (edited)", "only in PC α 0.01… (edited)"]


def test_names_are_cut_between_words_and_never_inside_a_number():
    assert list(shortened(RUNS, 21).values()) == [
        "PC α 0.01… (edited)",
        "PC α 0.01 with…",
        "PC α 0.05… (edited)",
        "PC α 0.01",
    ]
