"""Japanese sentences quote names in their own way, and use one word for one thing."""

import pickle
import re

import pytest

import causal_widget as cw
from causal_widget._base.messages import Message, at, catalogue, for_reader, listing, say, translate
from causal_widget._base.notes import graph_called, merged
from causal_widget._panel.saved.encoder import note_record
from causal_widget._panel.saved.records import read_note

KEPT = {
    "fresh": lambda note: note,
    "pickled": lambda note: pickle.loads(pickle.dumps(note)),
    "saved": lambda note: read_note(note_record(note)),
}


@pytest.mark.parametrize("kept", KEPT)
@pytest.mark.parametrize("name", ["age", "年齢", 'a", "b', " a ~ b ", "C:\\new", "「x」 は", "{x}"])
def test_a_quoted_name_is_whole_in_corner_brackets_with_no_space_beside_it(name, kept):
    note = KEPT[kept](Message("note.left_out", names=listing([name, "b"])))
    expected = f"潜在ノード「{name}」、「b」は除いています。"
    assert (translate(note, "ja"), for_reader(note, "ja")) == (expected, expected)
    assert listing([name, "b"]) in note


def test_a_listing_that_is_cut_short_says_how_many_there_are():
    note = Message("note.left_out", names=listing(list("abc"), 2))
    assert translate(note, "ja") == "潜在ノード「a」、「b」など（全 3 件）は除いています。"


def test_graphs_that_share_a_note_are_each_in_brackets():
    (note,) = merged(at(graph_called(name), Message("note.blanks")) for name in "ab")
    assert translate(note, "ja").startswith("「a」、「b」: 空欄")


@pytest.mark.parametrize(
    ("name", "expected"),
    [("PC", "PC に合わせる"), ("専門家", "専門家に合わせる"), ('"PC"', '"PC" に合わせる')],
)
def test_a_bare_name_is_left_as_it_is_and_set_off_only_if_it_is_latin(name, expected):
    assert say("card.take", "ja", name=name) == expected


def test_a_graph_called_the_true_graph_is_not_said_to_be_itself():
    assert say("scene.truth", "ja", reference="真のグラフ").count("真のグラフ") == 1


def test_japanese_has_one_word_for_one_thing():
    others = re.compile(
        r'混同表|収める|ノード対|ルール|欠測|再抽出|処置[^群]|因果パス|[^(=]"\{\w+\}"'
    )
    found = [key for key, texts in catalogue().items() if others.search(texts["ja"])]
    assert [key for key in found if not key.startswith(("methods.", "document."))] == []


def test_an_effect_between_unnamed_graphs_has_no_stray_space():
    text = cw.compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y").explain(lang="ja")
    assert "推定グラフの調整集合は、基準グラフでは妥当ではありません。" in text
