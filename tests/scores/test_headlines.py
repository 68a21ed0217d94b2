"""Both figures, wherever a DAG meets a class or a PAG."""

import pytest

import causal_widget as cw
from causal_widget._cli import main

from ..panels import content, sent

CHAIN = "a -> b -> c -> d"
PERFECT = [
    ("a -- b -- c -- d", "SHD 3, or 0 as classes", "shd_cpdag"),
    ("a o-o b o-o c o-o d", "SHD 3, or 0 as classes (PAG)", "shd_pag"),
]


@pytest.mark.parametrize(("result", "words", "column"), PERFECT)
def test_every_headline_of_a_perfect_result_says_so(make, tmp_path, capsys, result, words, column):
    for graphs in ((CHAIN, result), (result, CHAIN)):
        comparison = cw.compare(*graphs)
        assert words in repr(comparison)
        assert words in comparison.to_svg()
    panel = make({"truth": CHAIN, "result": result})
    assert sent(panel, "sheet")["asClasses"].startswith(words)
    assert "beats an empty graph (SHD 0 against 3)" in sent(panel, "sheet")["verdict"]
    panel.add("other", CHAIN)
    panel._act("open_section", section="leaderboard")
    assert column in str(content(panel)["columns"])
    for name, text in (("truth", CHAIN), ("result", result)):
        (tmp_path / f"{name}.txt").write_text(text)
    main([str(tmp_path / "truth.txt"), str(tmp_path / "result.txt")])
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(("result", "words", "column"), PERFECT)
def test_tables_gain_the_column_by_default(result, words, column):
    estimates = [result, "a <- b -> c -> d"]
    study = cw.study([{"reference": CHAIN, "estimate": each} for each in estimates])
    for table in (cw.leaderboard(CHAIN, estimates), study.table):
        assert table[["shd", column]].values.tolist() == [[3, 0], [1, 0]]
    assert list(cw.leaderboard(CHAIN, estimates, scores="shd")) == ["shd"]


@pytest.mark.parametrize(
    ("graphs", "level"),
    [
        ((CHAIN, "a <- b -> c -> d"), "exact"),
        (("a -- b",) * 2, "exact"),
        (("a -> b", "a -- b"), "cpdag"),
    ],
)
def test_graphs_of_one_kind_have_one_figure(graphs, level):
    assert ", or" not in repr(cw.compare(*graphs, level=level))
    assert "shd_cpdag" not in cw.leaderboard(graphs[0], graphs[1:], level=level)
