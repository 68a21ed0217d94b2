"""A study, a group test and one effect, in JupyterLab on a laptop."""

from .driver import eventually
from .test_fair_levels import QUIET, lit

STUDY = """
chain = [(f"n{i}", f"n{i + 1}") for i in range(6)]
def flipped(count):
    return [(b, a) for a, b in chain[:count]] + chain[count:]
study = cw.study(
    {"method": method, "reference": chain, "estimate": flipped(6 if seed == 4321 else seed % most)}
    for method, most in {"<i>fine</i>": 2, "rough": 4}.items()
    for seed in range(5000 * (most == 4), 5000 + 5000 * (most == 4))
)
"""
GROUPS = """
x, e, f = np.random.default_rng(0).normal(size=(3, 300))
def learn(data):
    slopes = [("a", "b", np.polyfit(*data.T[:2], 1)[0]), ("a", "c", np.polyfit(*data.T[::2], 1)[0])]
    return [edge[:2] for edge in slopes if abs(edge[2]) > 0.7]
groups = {"young": np.c_[x, x + e, x + f], "old": np.c_[x, e, x + f]}
test = cw.compare_groups(groups, learn, nodes=["a", "b", "c"], permutations=39)
"""


def test_a_dot_among_ten_thousand_leads_to_its_two_graphs(laptop):
    panel = laptop("study", setup=STUDY)
    assert panel.root.locator(".cw-strip b").all_text_contents()[1] == "rough"
    strip = panel.root.locator(".cw-strip svg").first
    box = strip.bounding_box()
    strip.click(position={"x": box["width"] - 12, "y": box["height"] / 2})
    panel.wait_for_shd(6)
    assert panel.titles()[1].startswith("<i>fine</i> #4321")
    eventually(lambda: ("n6", "n5") in panel.arcs(1), True)
    panel.page.keyboard.press("ArrowLeft")
    panel.wait_for_shd(1)
    frame, tool = panel.root.bounding_box(), panel.root.locator(".cw-ticks").bounding_box()
    assert frame["height"] <= 640
    assert tool["y"] + tool["height"] < frame["y"] + frame["height"]


def test_a_group_test_gives_its_verdict_and_marks_what_is_beyond_noise(laptop):
    panel = laptop("test", setup=f"{QUIET}\n{GROUPS}")
    words = panel.notices("info").inner_text()
    assert '"young" and "old" differ by more than noise, both in structure (p = 0.025)' in words
    assert "39 random splits" in words
    halos = "cy.edges().filter((e) => e.style('underlay-opacity') > 0).map((e) => e.target().id())"
    assert panel.cy(halos) == ["b"]
    assert "only in young 1" in panel.root.locator(".cw-legend").inner_text()
    panel.button("Score").click()
    assert panel.dialog.locator(".cw-cards span").all_text_contents() == ["SHD", "Jaccard"]
    assert "Precision" not in panel.dialog.inner_text()
    panel.page.keyboard.press("Escape")
    panel.open_tool("Adjust").get_by_label("The left graph is true").click()
    eventually(lambda: "removed 1" in panel.root.locator(".cw-legend").inner_text(), True)


def test_the_open_path_shows_on_both_sides_until_an_edit_closes_it(laptop):
    panel = laptop('"z -> x -> y; z -> y; w -> x; w -> y", "z -> x -> y; z -> y; x -> w -> y"')
    tool = panel.open_tool("Differences", "Effect")
    for role, name in (("Exposure", "x"), ("Outcome", "y")):
        tool.get_by_label(role).select_option(label=name)
        panel.settle()
    assert "is not valid" in tool.get_by_role("status").inner_text()
    for side in (0, 1):
        eventually(lambda i=side: lit(panel, i), {frozenset("xw"), frozenset("wy")})
    panel.open_tool("Edit")
    panel.copy_button().click()
    panel.choose("Reverse", "Edit")
    panel.page.mouse.click(*panel.edge_point("x", "w", 1))
    eventually(lambda: "set is valid" in panel.notices("info").inner_text(), True)
