"""One frame: everything fits a laptop, a projector and a narrow window, and opens readable."""

import pytest

from .driver import eventually
from .test_basics import SACHS

TOOLS = [
    *((name, None) for name in ("Differences", "Adjust", "Edit", "Save")),
    *(("Graphs", name) for name in ("List", "Leaderboard", "Distances", "Edges by graph")),
]
LARGE = """
rng = np.random.default_rng(0)
ends = np.unique(np.sort(rng.integers({size}, size=(2 * {size}, 2))), axis=0)
edges = [(f"g{{a}}", f"g{{b}}") for a, b in rng.permutation(ends).tolist() if a != b]
cut, names = len(edges) // 6, [f"g{{i}}" for i in range({size})]
parts = {{"A": edges[cut:], "B": edges[:-cut], "C": edges[cut // 2 :]}}
graphs = {{name: cw.as_graph(part, nodes=names) for name, part in parts.items()}}
"""


def is_inside(inner, outer):
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("estimate", ["PC", "DirectLiNGAM"])
def test_on_a_laptop_every_tool_fits_beside_readable_pictures(laptop, estimate):
    panel = laptop(f"{SACHS}, estimate={estimate!r}")
    notebook, frame = panel.page.locator(".jp-WindowedPanel-outer"), panel.root.bounding_box()
    assert is_inside(frame, notebook.bounding_box())
    assert panel.root.get_by_role("tab").count() == 5
    for tool in TOOLS:
        pane = panel.open_tool(*tool)
        parts = [pane, panel.view(0), panel.view(1), panel.root.get_by_role("group", name="Legend")]
        assert panel.root.bounding_box() == frame
        assert all(is_inside(part.bounding_box(), frame) for part in parts)
        eventually(lambda: len(panel.in_sight(1)), 11)
        assert panel.name_height() >= 10
    for other in ("GES", "FCI", "NOTEARS"):
        panel.pick(other)
        panel.settle()
        assert panel.name_height() >= 10


def test_full_screen_fills_the_screen_and_keeps_the_dialog_and_tools(laptop):
    panel = laptop(SACHS)
    before = panel.name_height()
    panel.button("Full screen").click()
    eventually(panel.root.bounding_box, {"x": 0, "y": 0, "width": 1366, "height": 768})
    eventually(lambda: panel.name_height() > 1.15 * before, True)
    panel.open_tool("Differences")
    panel.button("Score").click()
    panel.button("FN 15").click()
    panel.button("Leave full screen").click()
    eventually(lambda: panel.root.bounding_box()["width"] < 940, True)


@pytest.mark.parametrize("width", [700, 480])
def test_in_a_narrow_window_the_tool_goes_below_and_nothing_sticks_out(show, width):
    panel = show(f"{SACHS}, estimate='DirectLiNGAM'", width=width, height=900)
    for tool in TOOLS:
        pane, view = panel.open_tool(*tool).bounding_box(), panel.view(1).bounding_box()
        assert pane["y"] > view["y"] + view["height"]
        assert panel.root.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    assert (len(panel.in_sight(1)), panel.name_height() > 8) == (11, True)


def test_a_clicked_view_takes_the_focus_visibly(laptop):
    panel = laptop(SACHS)
    panel.session.set_theme("Dark")
    try:
        border = panel.root.locator(".cw-cover > div").nth(1)
        box, zoom = panel.view(1).bounding_box(), panel.cy("cy.zoom()")
        panel.page.mouse.click(box["x"] + 6, box["y"] + 6)
        colour = "(side) => getComputedStyle(side).borderTopColor"
        eventually(lambda: border.evaluate(colour), "rgb(124, 188, 247)")
        panel.page.keyboard.press("+")
        assert panel.cy("cy.zoom()") > zoom
    finally:
        panel.session.set_theme("Light")


def test_200_nodes_open_readable_and_differences_stay_bold_in_the_whole(laptop):
    panel = laptop("graphs", setup=LARGE.format(size=200))
    part = panel.positions()
    assert panel.name_height() >= 10
    assert panel.in_sight() == set(part)
    assert f"{len(part)} of 200 nodes" in panel.caption()
    panel.button("Whole graph").click()
    eventually(lambda: len(panel.in_sight(1)), 200)
    width = "cy.zoom() * parseFloat(cy.$('edge[status = \"{}\"]').style('width'))"
    eventually(lambda: panel.cy(width.format("added"), 1) > 1.3, True)
    assert panel.cy(width.format("same"), 1) < 0.7
    arrows = "cy.edges().filter((e) => e.style('target-arrow-shape') === 'triangle').length"
    assert panel.cy(arrows) == 0
    panel.cy("void cy.zoom(0.6)")
    eventually(lambda: panel.cy(arrows), panel.cy("cy.edges().length"))
    assert panel.crossings(1) == []
    panel.button("Fit").click()

    rows = panel.open_tool("Differences").locator("tbody tr")
    for row in (rows.nth(3), rows.nth(30)):
        ends = set(row.locator("td").nth(2).inner_text().split()[::2])
        row.click()
        eventually(lambda ends=ends: ends <= panel.in_sight(1), True)
        panel.button("Close").click()
    panel.button("Back to the differences").click()
    eventually(panel.positions, part)


def test_the_focus_survives_and_the_table_follows_it_and_the_search(laptop):
    panel = laptop("graphs", setup=LARGE.format(size=500))
    tool = panel.open_tool("Differences")
    rows, search = tool.locator("tbody tr"), tool.get_by_role("searchbox")
    panel.button("Next").click()
    tool.get_by_text("51–100 /").wait_for()
    a, _, b = rows.last.locator("td").nth(2).inner_text().split()
    rows.last.click()
    eventually(lambda: {a, b} <= panel.in_sight(1), True)
    panel.button("Close").click()
    search.press_sequentially(b)
    eventually(lambda: all(b in text for text in rows.all_inner_texts()), True)
    search.press("Enter")
    eventually(lambda: f"Focused on {b} " in panel.caption(), True)
    assert all(b in text.split() for text in rows.all_inner_texts())
    rows.filter(has_text=a).first.click()
    eventually(lambda: any(edge["chosen"] for edge in panel.edges(1)), True)

    steps = (
        panel.button("Swap the reference and the estimate").click,
        panel.root.locator('.cw-legend [data-count="same"]').click,
        lambda: panel.pick("C"),
    )
    for step in steps:
        step()
        panel.settle()
        assert f"Focused on {b} " in panel.caption()
        assert (b in panel.in_sight(), panel.nodes()[b]["opacity"]) == (True, 1)
        assert panel.name_height() >= 8
    assert not any(edge["chosen"] for side in (0, 1) for edge in panel.edges(side))


def test_a_large_matrix_keeps_its_headings_finds_a_node_and_selects_a_cell(laptop):
    panel = laptop("graphs, view='matrix'", setup=LARGE.format(size=200), drawn=False)
    tool, area = panel.open_tool("Differences"), panel.root.locator(".cw-matrix")
    tool.get_by_role("searchbox").fill("g150")
    tool.get_by_role("searchbox").press("Enter")
    for side in ("rows", "columns"):
        name = area.locator(f".cw-{side} .chosen")
        assert name.inner_text() == "g150"
        assert is_inside(name.bounding_box(), area.bounding_box())
    panel.button("Show all").click()
    panel.settle()
    area.locator('[data-status="removed"]').last.click()
    ends = set(panel.card.locator("header b").inner_text().split(" – "))
    assert set(area.locator(".cw-rows .chosen").all_inner_texts()) == ends
    panel.button("Close").click()
    chosen = tool.locator(".cw-chosen")
    assert "removed" in chosen.inner_text()
    assert set(chosen.locator("td").nth(1).inner_text().split()[::2]) == ends
    assert is_inside(chosen.bounding_box(), tool.bounding_box())
