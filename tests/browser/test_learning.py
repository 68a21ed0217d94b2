"""From a real table to graphs that are compared, with no code."""

import re

import causaldata

from ..support import ROOT
from .driver import eventually


def learn(panel, name):
    panel.open_tool("Graphs", "Learn")
    panel.button("Learn a graph").click()
    eventually(lambda: panel.session.value("panel.estimate or panel.reference"), name, seconds=60)
    panel.settle()


def arrows(panel, side):
    return {(e["source"], e["target"]) for e in panel.edges(side) if e["ends"][1] != "none"}


def test_a_table_is_learned_at_two_levels_and_again_with_a_fixed_arrow(laptop):
    data = causaldata.nhefs_complete.load_pandas().data[["sex", "age", "wt71", "qsmk", "wt82_71"]]
    data = data.assign(sex=data["sex"].astype(str).map({"0": "male", "1": "female"}))
    panel = laptop("", drawn=False)
    panel.upload({"nhefs.csv": data.to_csv(index=False)})
    learn(panel, "PC α 0.05")
    panel.root.get_by_role("textbox", name="α").fill("0.001")
    learn(panel, "PC α 0.001")
    edit = panel.open_tool("Edit")
    panel.copy_button().click()
    edit.locator("[name=from]").fill("sex")
    edit.locator("[name=to]").fill("wt82_71")
    edit.locator("[name=to]").press("Enter")
    learn(panel, "PC α 0.001 with knowledge")
    assert panel.titles()[0].startswith("PC α 0.001 ·")
    assert ("sex", "wt82_71") in arrows(panel, 1) - arrows(panel, 0)

    panel.root.get_by_label("Also its stability").check()
    panel.button("Learn a graph").click()
    panel.root.get_by_text("of 100").wait_for()
    assert panel.session.value("len(panel.graphs)") == 4  # the kernel is free meanwhile
    assert panel.root.bounding_box()["height"] <= 640
    panel.button("Stop").click()
    eventually(panel.button("Learn a graph").is_enabled, True)


def test_the_clicks_of_the_manuals_walk_end_with_a_graph_that_nothing_contradicts(laptop):
    *blocks, last = re.findall(r"```python\n(.*?)```", (ROOT / "docs/walk.md").read_text(), re.S)
    panel = laptop(
        last.partition("ComparePanel(")[2].strip()[:-1], setup="".join(blocks[:2]), drawn=False
    )
    learn(panel, "PC α 0.05 with knowledge")
    tool = panel.open_tool("Differences", "Claims")
    for pair, edge in [("bp – lipids", "lipids → bp"), ("age – lipids", "age → lipids")]:
        tool.get_by_role("button", name=pair).click()
        panel.button(f"Set {edge}").click()
        panel.settle()
        panel.button("Close").click()
    assert panel.session.value("len(panel.decisions)") == 2
    assert "0 contradicted" in panel.titles()[1]
