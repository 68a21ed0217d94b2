"""The sentence that every display of a check opens with, and the figures behind it."""

import html
import re

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..causal_data import confounded
from ..panels import content

DATA = confounded("linear", 500, 0).assign(w=np.random.default_rng(1).normal(size=500))
FORK, ALL = "x <- z -> y; w", "x <- z -> y; x -> y; w"


def sentence(graphs, data=DATA):
    return html.unescape(
        re.search("<strong>(.*?)</strong>", cw.check(graphs, data)._repr_html_())[1]
    )


def test_misfit_is_the_root_of_the_squared_strengths_of_the_contradictions():
    found = cw.check({"empty": "dag { x; y; z; w }", "all": ALL}, DATA)
    correlations = DATA[["x", "y", "z"]].corr().to_numpy()[np.triu_indices(3, 1)]
    assert found.table["misfit"].tolist() == pytest.approx([np.linalg.norm(correlations), 0])
    assert list(found.table)[-4:] == ["error", "misfit", "untested", "rows"]


@pytest.mark.parametrize(
    ("graphs", "expected"),
    [
        (
            {"A": FORK, "B": ALL},
            r"B fits better than A \(misfit 0.00 against 0.4\d\), with 1 more edge\.",
        ),
        ({"A": ALL, "B": "x -> w -> y -> z <- w"}, "A fits better than B .* with 1 fewer edge"),
        (
            {"A": FORK, "B": ALL, "C": "dag { x; y; z; w }"},
            "B fits better than all the others, of which A",
        ),
        ({"A": FORK, "B": "x -> z -> y; w"}, r"The two graphs are equivalent.*misfit 0.4"),
        ({"A": ALL, "B": f"{ALL} -> x"}, "The two graphs cannot be ranked.* within noise"),
        ({"A": FORK, "B": f"{FORK} -> z"}, "The two graphs cannot be ranked.* within noise"),
        (
            {"A": ALL, "B": "y -> x -> z <- y; w", "C": FORK},
            r'The best 2 graphs \("A", "B"\) are equivalent',
        ),
        ({"A": ALL, "B": "x -> y -> z -> x; w"}, "Only one of the graphs could be checked"),
        (FORK, "The data contradict 1 of the graph's 4 independences"),
        (ALL, r"The data contradict none of the graph's independences \(3 tested\)"),
        ("x -> y", "The graph claims no independence"),
    ],
)
def test_the_sentence_names_a_graph_only_when_it_is_clearly_better(graphs, expected):
    assert re.match(expected, sentence(graphs))


@pytest.mark.filterwarnings("ignore:.*rows have a value")
def test_a_graph_that_could_not_be_tested_is_not_called_better():
    data = DATA.assign(w=DATA["w"].where(DATA.index < 8))
    graphs = {"A": FORK, "B": "dag { w -> {x y z}; z -> {x y} }"}
    assert sentence(graphs, data).startswith("Too little could be tested")
    assert cw.check(graphs, data).table[["untested", "rows"]].to_numpy().tolist() == [
        [3, 8],
        [6, 8],
    ]


def test_bic_is_shown_only_where_nothing_is_curved():
    assert "<th>BIC</th>" in cw.check(ALL, DATA)._repr_html_()
    curved = cw.check(ALL, DATA.assign(y=DATA["y"] + DATA["z"] ** 2))
    assert "<th>BIC</th>" not in curved._repr_html_()
    assert "some relations here are not straight" in curved._repr_html_()
    assert np.isfinite(curved.table["bic"].item())


def test_a_weak_contradiction_never_reads_zero():
    x, noise = np.random.default_rng(0).normal(size=(2, 400_000))
    noise -= x * (x @ noise) / (x @ x)
    data = pd.DataFrame({"x": x, "y": 0.004 * x + noise})
    assert sentence("dag { x; y }", data).endswith("(misfit 0.004).")


def test_the_panel_its_files_and_the_command_have_the_sentence(make, tmp_path, capsys):
    graphs = {"fork": FORK, "all": ALL}
    said, panel = sentence(graphs), make(cw.check(graphs, DATA))
    panel.save(tmp_path / "saved.cwpanel")
    for each in (panel, make(tmp_path / "saved.cwpanel")):
        each._act("open_section", section="fit")
        assert content(each)["table"]["sentence"] == said
        assert "all fits better than fork" in each.comparison.to_svg()
    DATA.to_csv(tmp_path / "data.csv", index=False)
    assert main([FORK, ALL, "--data", str(tmp_path / "data.csv")]) == 0
    assert "fits better than" in capsys.readouterr().out.splitlines()[0]
