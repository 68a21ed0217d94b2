"""Where several groups differ, the list says which of them stands apart."""

import pandas as pd
import pytest

import causal_widget as cw

from ..panels import content
from ..regions import regions, slopes


def remarks(panel, reference, estimate):
    panel._act("show_pair", reference=reference, estimate=estimate)
    panel._act("open_listing", listing="edges")
    return {row["ends"][0]: row["remarks"][0] for row in content(panel)["rows"]}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_two_groups_that_agree_are_told_which_other_group_differs(make, tmp_path, lang):
    test = cw.compare_groups(regions().groupby("地域"), slopes, permutations=39)
    panel = make(test, lang=lang)
    found = remarks(panel, "東", "西")
    named = {
        cause: [group for group in "東西南北" if group in text] for cause, text in found.items()
    }
    assert named == {"価格": ["南"], "広告": ["北"]}
    panel.save(tmp_path / "groups.cwpanel")
    assert remarks(make(tmp_path / "groups.cwpanel"), "東", "西") == found


def test_the_group_with_an_edge_of_its_own_is_named(make):
    weights = {"p": 0.01, "q": 0.01, "r": 2}
    parts = [cw.simulate([("a", "b", w)], 200, seed=g).assign(g=g) for g, w in weights.items()]

    def learn(rows):
        return cw.as_graph([("a", "b")][: int(rows["a"].corr(rows["b"]) > 0.7)], nodes=["a", "b"])

    test = cw.compare_groups(pd.concat(parts).groupby("g"), learn, permutations=39)
    assert remarks(make(test), "p", "r") == {
        "a": 'the 3 groups differ beyond noise, most of all "r"'
    }
