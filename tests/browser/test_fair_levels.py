"""Hidden causes, time, and the tables that count differences, in JupyterLab on a laptop."""

from .driver import eventually

HIDDEN = """{"truth": "a -> b <- u -> c <- d; c -> e", "FCI": "a o-> b <-> c <-o d; c -> e"}"""
LAGGED = """{
    "truth": "x(t-1) -> x(t) -> y(t); x(t-2) -> z(t); y(t-1) -> z(t); w(t-1) -> w(t) -> z(t)",
    "PCMCI+": "x(t-1) -> x(t); x(t) o-o y(t); x(t-1) -> z(t); y(t-1) -> z(t); w(t) -> z(t)",
}"""
QUIET = "import warnings; warnings.simplefilter('ignore')"


def levels(panel):
    return panel.open_tool("Adjust").get_by_label("Level").locator("label").all_text_contents()


def lit(panel, side):
    script = "cy.edges().filter((e) => e.style('opacity') > 0.5).map((e) => e.data())"
    return {frozenset((edge["source"], edge["target"])) for edge in panel.cy(script, side)}


def test_a_student_hides_a_node_and_watches_the_pag_change(laptop):
    panel = laptop(HIDDEN, setup=QUIET)
    assert "FCI is a PAG" in panel.root.locator(".cw-fairer").inner_text()
    panel.open_tool("Adjust").get_by_label("Hide a node…").select_option(label="u")
    for side in (0, 1):
        eventually(lambda i=side: panel.cy("cy.$('#u').style('border-style')", i), "dashed")
    assert panel.cy("cy.$('#b').style('border-style')") == "solid"
    assert levels(panel) == ["exact", "CPDAG", "skeleton", "PAG"]
    panel.button("Use level PAG").click()
    panel.wait_for_shd(0)
    assert set(panel.nodes()) == set("abcde")
    assert panel.root.locator(".cw-key").inner_text() == 'Hidden, and left out: "u".'
    assert not panel.root.locator(".cw-fairer").count()
    panel.button("Stop hiding u").click()
    eventually(lambda: set(panel.nodes()), set("abcdeu"))
    assert panel.legend()["shd"] == 3


def test_time_runs_along_the_columns_and_the_summary_merges_them(laptop):
    panel = laptop(LAGGED, setup=QUIET)
    places = panel.positions()
    assert places["x(t-2)"][0] < places["x(t-1)"][0] < places["x(t)"][0] == places["z(t)"][0]
    assert places["x(t-2)"][1] == places["x(t)"][1] != places["y(t)"][1]
    headings = panel.root.locator(".cw-side").first.locator(".cw-time > span")
    assert headings.all_text_contents() == ["t", "t − 1", "t − 2"]
    assert levels(panel) == ["exact", "CPDAG", "skeleton", "summary"]

    def offset():
        box = headings.nth(1).bounding_box()
        return round(box["x"] + box["width"] / 2 - panel.node_point("x(t-1)")[0])

    eventually(offset, 0)
    panel.root.get_by_label("Zoom in").click()
    eventually(offset, 0)
    panel.button("Use level CPDAG").click()
    eventually(lambda: panel.root.locator(".cw-legend .cw-basis").inner_text(), "CPDAG")
    assert panel.positions() == places
    panel.choose("summary")
    eventually(lambda: set(panel.nodes()), set("xyzw"))
    assert ("x", "x") in panel.arcs(0)
    assert not headings.count()


def test_each_count_of_the_confusion_table_and_the_breakdown_leads_to_its_edges(laptop):
    panel = laptop('"a -> b -> c -> d; a -> e", "a -> b <- c <- d; b -> e"')
    tool = panel.open_tool("Differences", "Confusion")
    assert panel.button("no edge / no edge: 5").is_disabled()
    panel.button("--> / <--: 2").click()
    for side in (0, 1):
        eventually(lambda i=side: lit(panel, i), {frozenset("bc"), frozenset("cd")})
    assert tool.locator(".cw-counted tbody tr").count() == 2
    panel.choose("edge ends", "Differences")
    panel.button("none / arrow: 1").click()
    eventually(lambda: lit(panel, 1), {frozenset("be")})
    panel.choose("Breakdown", "Differences")
    panel.button("e").click()
    eventually(lambda: lit(panel, 0), {frozenset("ae")})
    assert "edges at e" in panel.caption()
    panel.button("Show all").click()
    eventually(lambda: len(lit(panel, 0)), 4)
