"""Results that cba787f stored open with the figures that it gave, which tables.json has."""

import json
import pickle

import pandas as pd
import pytest

import causal_widget as cw

from .panels import content, notices, sent
from .support import ROOT

SAVED = ROOT / "tests" / "saved" / "v2"
TABLES = json.loads((SAVED / "tables.json").read_text("utf-8"))
PRIOR = {"required": "a -> b", "forbidden": "c -> b", "tiers": [["a"], ["b", "c"]]}


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", TABLES)
def test_a_pickled_result_has_the_table_that_it_had(name):
    result, member = name.split(".")
    table = getattr(unpickled(result), member).reset_index()[TABLES[name]["columns"]]
    found = json.loads(table.to_json(orient="split", index=False, double_precision=12))
    pd.testing.assert_frame_equal(pd.DataFrame(**found), pd.DataFrame(**TABLES[name]))


def test_a_pickled_check_still_has_its_columns_for_effects():
    effect = unpickled("data_check").effect("dose", "mood")
    assert effect["estimate"].tolist() == pytest.approx([0.310385, 0], abs=1e-6)


def test_pickled_knowledge_has_its_rules():
    assert unpickled("knowledge") == cw.Knowledge(**PRIOR)


def test_a_saved_panel_of_a_check_has_its_findings(make):
    panel = make(SAVED / "data_check.cwpanel")
    assert "1 of 3 edges lack support" in panel.comparison.to_svg()
    panel._act("open_section", section="fit")
    assert content(panel)["source"].startswith("Data: 120 rows")


def test_a_saved_panel_of_a_bootstrap_has_its_shares(make):
    panel = make(SAVED / "stability.cwpanel")
    panel.threshold = 0
    assert sorted(panel.graphs["stability"].edges["weight"]) == [0.3, 0.9, 1]
    assert "Below 80% of the resamples" in sent(panel, "drawing")["scene"]["key"]


def test_a_saved_panel_of_many_groups_has_its_verdict(make):
    panel = make(SAVED / "many_groups.cwpanel")
    assert list(panel.graphs) == [*"東西南"]
    assert "in weights (p = 0.025)" in str(sent(panel, "status")["notices"])


def test_a_saved_panel_of_knowledge_has_its_rules(make):
    panel = make(SAVED / "knowledge.cwpanel")
    assert panel.knowledge == cw.Knowledge(**PRIOR)
    assert "breaks the knowledge (3)" in notices(panel, "warning")[0]["text"]
