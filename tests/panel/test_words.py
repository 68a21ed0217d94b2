"""The panel says each thing once, truly, and in the words that are on screen."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base.messages import LANGUAGES, catalogue, say

from ..panels import PARTS, notices, press, sent, upload

EXPERT = "age -> quit -> gain; age -> gain; age -> bp; lipids -> bp; lipids -> gain"
CYCLIC = "age -> quit -> gain -> age; age -> bp; lipids -> bp"
NAIVE = "age -> quit -> gain; age -> bp; lipids -> bp; lipids -> gain"
FCI = "age o-o quit; quit o-> gain; age o-> gain; age o-> bp; lipids o-> bp; lipids o-> gain"


@pytest.fixture(scope="module")
def data():
    age, lipids, *noise = np.random.default_rng(0).normal(size=(5, 400))
    quit = (age + noise[0] > 0) * 1
    bp, gain = age + lipids + noise[1], 2 * quit + age + lipids + noise[2]
    return pd.DataFrame({"age": age, "quit": quit, "bp": bp, "gain": gain, "lipids": lipids})


def texts(panel):
    return [each["text"] for each in sent(panel, "status")["notices"]]


def key(panel):
    return sent(panel, "drawing")["scene"]["key"]


def asked(panel, exposure, outcome):
    panel._act("open_tool", tool="differences")
    panel._act("open_listing", listing="effect")
    panel._act("trace", exposure=exposure, outcome=outcome)
    return json.dumps(sent(panel, "tool"), ensure_ascii=False)


def test_news_of_an_upload_names_the_picker_as_the_screen_does(data):
    panel = cw.ComparePanel()
    upload(panel, "expert.txt", EXPERT)
    upload(panel, "mine.txt", NAIVE)
    upload(panel, "rows.csv", data.to_csv(index=False))
    (first,) = [text for text in texts(panel) if "came first" in text]
    assert first.endswith(f"under {sent(panel, 'chrome')['strings']['reference']}.")
    assert not re.search("reference|estimate", " ".join(texts(panel)), re.IGNORECASE)


@pytest.mark.parametrize("level", ["exact", "cpdag", "pag"])
def test_a_cycle_gives_one_notice_whatever_it_stops(data, level):
    panel = cw.ComparePanel({"expert": EXPERT, "mine": CYCLIC}, data=data)
    panel._act("set_level", level=level)
    panel._act("trace", exposure="quit", outcome="gain")
    (told,) = [each for each in notices(panel, "warning") if "cycle" in each["text"]]
    assert sum("cycle" in text for text in texts(panel)) == 1
    assert 'Edit "mine"' in [fix["label"] for fix in told["fixes"]]


def test_each_graph_with_a_cycle_has_its_own_notice(data):
    panel = cw.ComparePanel({"one": CYCLIC, "two": CYCLIC}, data=data)
    panel._act("set_level", level="cpdag")
    assert [text[:5] for text in texts(panel) if "cycle" in text] == ['"one"', '"two"']


def test_an_answer_and_the_way_to_undo_a_removal_are_never_folded():
    panel = cw.ComparePanel({"expert": EXPERT, "mine": NAIVE, "other": NAIVE})
    panel._act("trace", exposure="quit", outcome="gain")
    assert [each.get("pinned") for each in notices(panel, "info")] == [True]
    panel._act("remove", name="other")
    assert notices(panel, "info")[0]["pinned"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_tab_is_called_what_the_zoom_is(lang):
    tabs = [
        key for key in catalogue() if key.startswith(("ui.section_", "ui.tool_", "ui.listing_"))
    ]
    assert say("ui.fit", lang) not in [say(tab, lang) for tab in tabs]


def test_the_screen_with_data_explains_its_terms_or_does_without_them(data):
    panel = cw.ComparePanel({"expert": EXPERT, "mine": NAIVE}, data=data)
    panel._act("select", ends=["age", "gain"])
    assert re.search(r"with \w+, \w+ held fixed", json.dumps(sent(panel, "tool")))
    panel._act("select", ends=None)
    panel._act("open_section", section="fit")
    caveats = " ".join(sent(panel, "tool")["content"]["table"]["caveats"])
    assert all(term in caveats for term in ("Strength says", "Misfit is the root", "against"))
    assert not re.search("flattered|, curved", json.dumps([sent(panel, part) for part in PARTS]))


def test_the_key_speaks_of_the_strongest_only_where_some_are_not_drawn(data):
    few = cw.ComparePanel({"expert": EXPERT, "mine": NAIVE}, data=data)
    many = cw.ComparePanel({"expert": EXPERT, "mine": "lipids -> quit; age; gain; bp"}, data=data)
    assert "dependent in the data." in key(few)
    assert (key(many).count("Band with"), "(the 5 strongest)" in key(many)) == (1, True)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "mine",
    [NAIVE, EXPERT, "gain -> quit; age; bp; lipids", "gain -> age; quit -> gain; bp; lipids"],
)
def test_a_verdict_calls_graphs_by_their_names(mine, lang):
    panel = cw.ComparePanel({"expert": EXPERT, "mine": mine}, truth=False, lang=lang)
    explained = panel.comparison.effect("quit", "gain").explain(lang=lang)
    for text in (explained, asked(panel, "quit", "gain")):
        assert ("expert" in text, "mine" in text) == (True, True)
        assert not re.search("[Tt]he (estimate|reference)|推定グラフ|基準グラフ", text)


def test_an_effect_that_sid_counts_is_explained_by_the_graphs_names():
    panel = cw.ComparePanel({"expert": "a -> b", "mine": "b -> a"})
    panel._act("show_effect", cause="a", effect="b")
    assert "mine has b → a, and so sees no effect, but expert has a → b." in texts(panel)[0]


def test_a_column_of_0_and_1_goes_from_one_to_the_other_even_in_a_saved_panel(data, tmp_path):
    panel = cw.ComparePanel({"expert": EXPERT, "mine": NAIVE}, data=data)
    assert "one more unit of age raises" in asked(panel, "age", "bp")
    assert "changing quit from 0 to 1 raises gain" in asked(panel, "quit", "gain")
    panel.save(tmp_path / "work.cwpanel")
    opened = cw.ComparePanel(tmp_path / "work.cwpanel")
    assert "changing quit from 0 to 1 raises gain" in json.dumps(sent(opened, "tool"))


def test_no_level_is_advised_at_which_a_test_would_say_nothing(data):
    def learn(rows):
        return "age --- bp" if rows["age"].mean() > 0.5 else "age -> bp"

    groups = {"high": data[data["age"] > 0], "low": data[data["age"] <= 0]}
    test = cw.compare_groups(
        {n: own[["age", "bp"]] for n, own in groups.items()}, learn, center=False, permutations=19
    )
    panel = cw.ComparePanel(test)
    assert sent(cw.ComparePanel(dict(panel.graphs)), "status")["advice"]
    assert sent(panel, "status")["advice"] is None
    assert notices(panel, "info")[0]["pinned"]


def test_a_study_advises_only_a_level_that_agrees_with_its_plot():
    runs = [{"reference": "a -> b", "estimate": "a --- b"}]
    panel = cw.ComparePanel(cw.study(runs, scores=["shd", "shd_cpdag"]))
    assert sent(panel, "status")["advice"] is None
    panel._act("plot_runs", score="shd_cpdag", groups=[])
    assert sent(panel, "status")["advice"]["fixes"][0]["label"] == "Use level CPDAG"


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (FCI, 'Hidden, but still drawn and scored, as it cannot be taken out of other: "lipids".'),
        (NAIVE, 'Hidden, and left out: "lipids".'),
    ],
)
def test_what_became_of_a_hidden_node_is_said_truly_and_once(other, words):
    panel = cw.ComparePanel({"expert": EXPERT, "other": other}, level="pag")
    panel._act("hide_node", name="lipids", hidden=True)
    is_drawn = "lipids" in [node["name"] for node in sent(panel, "drawing")["scene"]["nodes"]]
    assert words in key(panel)
    assert " ".join([key(panel), *texts(panel)]).count("left out") == (0 if is_drawn else 1)


@pytest.mark.parametrize(
    ("forbidden", "severity"), [("age -> bp", "warning"), ("bp -> age", "info")]
)
def test_a_broken_rule_is_a_warning_and_an_obeyed_one_is_not(forbidden, severity):
    knowledge = cw.Knowledge(forbidden=[forbidden])
    panel = cw.ComparePanel({"expert": EXPERT, "mine": NAIVE}, knowledge=knowledge)
    assert ["the knowledge" in each["text"] for each in notices(panel, severity)] == [True]


def test_a_node_without_a_column_can_be_hidden_from_its_notice(data):
    panel = cw.ComparePanel({"expert": f"{EXPERT}; will -> quit"})
    upload(panel, "rows.csv", data.to_csv(index=False))
    (lacking,) = (each for each in notices(panel, "warning") if "no column" in each["text"])
    press(panel, lacking, "Mark will as hidden")
    assert panel.graphs["expert"].latent == ("will",)
    assert not any("no column" in text for text in texts(panel))


def test_the_key_alone_says_that_a_hidden_node_stays_in_a_pag():
    panel = cw.ComparePanel({"expert": EXPERT, "fci": FCI}, level="pag")
    panel._act("hide_node", name="lipids", hidden=True)
    assert "cannot be taken out" in key(panel)
    assert not any("cannot be taken out" in text for text in texts(panel))
