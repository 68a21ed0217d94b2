"""The table's own section: its columns as they were read, and the controls that change that."""

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

from ..panels import content, errors, notices, press, sent, upload
from ..support import ROOT
from .test_leaks import WORD, leaks

SAVED = ROOT / "tests" / "saved"
GRAPHS = {"chain": "site -> dose -> pain", "fork": "site -> dose; site -> pain"}
RNG = np.random.default_rng(0)
SURVEY = pd.DataFrame(
    {
        "site": RNG.integers(1, 8, 200),
        "dose": RNG.normal(20, 2, 200).round(1),
        "pain": [*RNG.integers(1, 6, 194), *[77] * 6],
        WORD: [f"{WORD} {i // 4}" for i in range(200)],
    }
)


def rows(panel):
    panel._act("open_section", section="data")
    return {row["name"]: row for row in content(panel)["rows"]}


def fit(panel):
    panel._act("open_section", section="fit")
    return content(panel)["table"]


@pytest.fixture
def panel(make):
    made = make(GRAPHS)
    upload(made, "survey.csv", SURVEY.to_csv(index=False))
    return made


def test_a_code_is_announced_and_can_be_kept(panel):
    (warning,) = notices(panel, "warning")
    assert ("77 lies far" in warning["text"], "missing=" in warning["text"]) == (True, False)
    press(panel, warning, "Show the columns")
    assert content(panel)["rows"][2]["counts"] == "5 values, 6 missing"
    panel._act("set_missing", column="pain", text="")
    assert rows(panel)["pain"]["counts"] == "6 values, 0 missing"


def test_the_three_settings_give_what_check_gives(panel, make):
    panel._act("set_kind", column="site", is_category=True)
    panel._act("set_missing", column="pain", text="77, 5")
    panel._act("set_cluster", column=WORD)
    options = {"categories": "site", "missing": {"pain": [77, 5]}, "clusters": WORD}
    assert rows(panel)["site"]["kind"] == "category"
    assert fit(panel) == fit(make(cw.check(GRAPHS, SURVEY, **options)))
    assert errors(panel) == []


def test_a_column_of_another_name_is_matched_and_the_table_is_not_discarded(panel, make):
    other = make(GRAPHS)
    upload(other, "survey.csv", SURVEY.rename(columns={"dose": "mg"}).to_csv(index=False))
    (match,) = content(other)["matches"]
    assert (match["node"], errors(other)) == ("dose", [])
    other._act("match_column", node="dose", column="mg")
    assert fit(other) == fit(panel)


def test_nothing_that_is_saved_names_a_spare_column_or_holds_its_cells(panel, tmp_path):
    panel._act("set_cluster", column="site")
    assert WORD in rows(panel)
    panel.save(tmp_path / "saved with the section open.cwpanel")
    assert WORD not in panel._controls.bridge.tool
    assert leaks(panel, tmp_path) == []


def test_a_table_before_any_graph_is_data(make):
    panel = make()
    upload(panel, "data.csv", cw.simulate("a -> b -> c -> d", 50, seed=0).to_csv(index=False))
    assert (errors(panel), list(rows(panel))) == ([], [*"abcd"])


def test_a_good_table_takes_away_the_errors_of_those_before_it(make):
    panel = make(GRAPHS)
    upload(panel, "constant.csv", SURVEY.assign(dose=1).to_csv(index=False))
    upload(panel, "other.csv", cw.simulate("a -> b -> c -> d", 50, seed=0).to_csv(index=False))
    assert len(errors(panel)) == 2
    upload(panel, "survey.csv", SURVEY.to_csv(index=False))
    assert (errors(panel), list(panel._state.entries)) == ([], list(GRAPHS))


def test_a_heading_counts_the_claims_that_had_too_few_rows(make):
    with pytest.warns(cw.GraphWarning, match="only 10 of the 200"):
        panel = make(GRAPHS, data=SURVEY.assign(pain=SURVEY["pain"][:10]))
    assert "0 contradicted · 2 untested" in str(sent(panel, "drawing"))


def test_the_choices_are_work_and_apply_to_the_table_when_it_comes_again(make, tmp_path):
    text = SURVEY.rename(columns={"dose": "mg"}).to_csv(index=False)
    upload(panel := make(GRAPHS), "survey.csv", text)
    panel._act("match_column", node="dose", column="mg")
    panel._act("set_kind", column="site", is_category=True)
    panel._act("set_missing", column="pain", text="77, 5")
    panel._act("set_cluster", column=WORD)
    assert sent(panel, "status")["unsaved"]
    panel.save(tmp_path / "a.cwpanel")
    for opened in (make(tmp_path / "a.cwpanel"), make(SAVED / "v3" / "columns.cwpanel")):
        upload(opened, "survey.csv", text)
        assert (fit(opened), rows(opened)) == (fit(panel), rows(panel))
