"""Uploads, downloads, and the saved report."""

from xml.etree import ElementTree

import pytest

import causal_widget as cw

from ..support import HOSTILE, large_pair
from .driver import eventually
from .test_basics import SIX


def upload(panel, **contents):
    panel.upload({f"{name}.csv": data for name, data in contents.items()})


def test_two_uploads_are_compared_and_a_broken_one_changes_nothing(show):
    panel = show("", drawn=False)
    upload(
        panel,
        truth="原因,結果\n雨,傘\n傘,濡れ\n濡れ,傘\n".encode("cp932"),
        broken=b",a,b\na,0,oops\nb,0,0\n",
        lingam="雨,傘,濡れ\n0,0,0\n2,0,0\n0,3,0\n".encode(),
    )
    panel.wait_for_shd(2)
    panel.wait_until_drawn()
    assert 'broken.csv, row "a", column "b"' in panel.root.get_by_role("alert").inner_text()
    assert panel.session.value("list(panel.graphs)") == ["truth", "lingam"]

    convention = panel.settings("lingam").get_by_label("Matrix convention")
    assert convention.locator(":checked").text_content() == "automatic: row_to_column"
    convention.select_option("lingam")
    panel.wait_for_shd(1)
    mutual = panel.settings("truth").get_by_label("Opposite arcs")
    assert mutual.locator(":checked").text_content() == "automatic: a two-cycle"
    mutual.select_option("undirected")
    eventually(lambda: len(panel.edges(0)), 2)
    panel.settings("lingam")
    convention.select_option("pcalg-pag")
    panel.root.get_by_role("alert").filter(has_text="opposite cell").wait_for()
    assert panel.arcs(1) == {("雨", "傘"), ("傘", "濡れ")}


def test_an_ambiguous_upload_is_settled_in_the_panel_and_a_large_one_arrives_whole(show):
    panel = show("", drawn=False)
    padding = b" " * 100_000
    large = b"from,to\n" + b"a,b%s\n" % padding * 120 + b"b,c\n"
    upload(panel, large=large, fci=b"a,b,c\n0,2,0\n2,0,2\n0,2,0\n")
    alert = panel.root.get_by_role("alert").filter(has_text="endpoint codes")
    alert.get_by_role("button", name="Matrix convention…").click()
    focused = panel.root.locator(":focus")
    eventually(lambda: focused.get_attribute("aria-label"), "Matrix convention")
    focused.select_option("causal-learn")
    eventually(lambda: panel.legend().get("changed"), 2)


def test_downloads_hold_what_is_on_screen(show):
    panel = show(SIX)
    panel.drag(panel.node_point("x3"), (-70, 10))
    x, _ = panel.positions()["x3"]
    panel.open_tool("Save")
    files = {}
    for name in ("SVG figure", "PNG image", "Save document", "CSV edge table"):
        file, content = panel.download(panel.button(name))
        files[file.removeprefix("reference_vs_estimate.")] = content
    labels = ElementTree.fromstring(files["svg"]).findall(".//{*}text")
    assert [float(t.get("x")) for t in labels if t.text == "x3"] == pytest.approx([x, x], abs=0.1)
    assert files["png"].startswith(b"\x89PNG")
    assert len(files["png"]) > 20_000
    assert files["html"].startswith(b"<!doctype html>")
    assert files["csv"].count(b"\n") == 9
    panel.root.get_by_text("Tables and graph files").click()
    fold, tool = (panel.root.locator(each).bounding_box() for each in (".cw-fold", ".cw-tool"))
    assert tool["x"] <= fold["x"] <= fold["x"] + fold["width"] <= tool["x"] + tool["width"]
    panel.root.get_by_label("Format").select_option(".dot")
    file, content = panel.download(panel.button("Download"))
    assert (file, cw.as_graph(content)) == ("estimate.dot", cw.examples.six_nodes()["estimate"])


def test_a_report_works_from_disk_with_no_network(browser, tmp_path):
    a, b, c, d = HOSTILE
    graphs = {a: [(a, b), (b, c), (c, d)], b: [(b, a), (b, c), (c, d)], "<!--": [(a, d), (b, c)]}
    panel = cw.ComparePanel(graphs)
    panel.save(tmp_path / "report.html")
    panel.close()
    requests, errors = [], []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto((tmp_path / "report.html").as_uri())
        assert set(page.locator(".node text").all_text_contents()) == set(HOSTILE)

        def colours():
            paths = page.locator(".cw-panel .edge path:not(.reach)")
            return set(paths.evaluate_all("(all) => all.map((p) => getComputedStyle(p).stroke)"))

        assert colours() == {"rgb(119, 119, 119)", "rgb(0, 114, 178)"}
        page.get_by_label("Highlight differences").click()
        assert len(colours()) == 1
        page.locator('.edge[data-status="reversed"] polygon').first.hover()
        assert f"{a}: {a} --> {b}" in page.get_by_role("tooltip").inner_text()

        def boxes():
            figures = page.locator(".cw-figure svg")
            (box,) = set(figures.evaluate_all("(all) => all.map((s) => s.getAttribute('viewBox'))"))
            return box

        seen = [boxes()]
        page.mouse.down()
        page.mouse.move(200, 200, steps=3)
        page.mouse.up()
        seen.append(boxes())
        page.get_by_role("button", name="Zoom in").click()
        assert len({*seen, boxes()}) == 3
        page.get_by_role("button", name="Fit").click()
        assert boxes() == seen[0]

        page.get_by_role("combobox").select_option("<!--")
        page.get_by_role("tab", name="Differences").click()
        assert page.locator(".cw-tool tbody tr").count() == 3
        page.get_by_role("button", name="Score").click()
        assert page.locator("dialog h2").inner_text() == f"<!-- against {a}"
        assert page.locator('[data-score="shd"]').inner_text() == "3"
    assert (len(requests), errors) == (1, [])


def test_a_reports_filter_and_focus_can_be_undone_and_its_table_follows_them(
    browser, make, tmp_path
):
    panel = make(cw.examples.sachs() | {"other": "p -> q"})
    panel._act("isolate", only="reversed")
    panel._act("focus", name="p38")
    panel.save(tmp_path / "report.html")
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        page.get_by_role("tab", name="Differences").click()
        bright = page.locator(".cw-panel .edge:not(.left-out, .dim)")

        def counts():
            pairs = set(bright.evaluate_all("(all) => all.map((edge) => edge.dataset.row)"))
            return len(pairs), page.locator(".cw-tool tbody tr").count()

        assert counts() == (2, 2)
        assert '"other" is left out' in page.locator("header .warning").inner_text()
        page.get_by_role("combobox").select_option("NOTEARS")
        page.get_by_role("button", name="Show all").click()
        expected = cw.compare(panel.graphs["truth"], panel.graphs["NOTEARS"])
        assert counts() == (len(expected.edges), expected.shd)
        page.get_by_role("button", name="Score").click()
        page.get_by_role("button", name="FN 15").click()
        assert counts() == (15, 15)
        assert page.locator(".cw-panel").evaluate("(own) => own.offsetHeight <= innerHeight")


@pytest.mark.parametrize("view", ["side_by_side", "matrix"])
def test_a_row_of_a_large_report_leads_to_both_its_ends(browser, make, tmp_path, view):
    make(*large_pair(90)[:2], view=view).save(tmp_path / "report.html")
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator(".cw-panel .node").count() < 60
        page.get_by_role("tab", name="Differences").click()
        row = page.locator(".cw-tool tbody tr").last
        row.click()
        a, _, b = row.locator("td").nth(1).inner_text().split()
        frame = page.locator(".cw-cover > div").first.bounding_box()
        ends = f'.node:is([data-name="{a}"], [data-name="{b}"])'
        marks = page.locator(
            ".cw-cell.chosen" if view == "matrix" else ".cw-side:first-child " + ends
        )
        assert marks.count() == (1 if view == "matrix" else 2)
        for box in (mark.bounding_box() for mark in marks.all()):
            assert 0 < box["x"] - frame["x"] < frame["width"]
            assert 0 < box["y"] - frame["y"] < frame["height"]
