"""Uploads, downloads, and the saved report."""

from xml.etree import ElementTree

import pytest

import causal_widget as cw

from ..support import HOSTILE
from .driver import eventually
from .test_basics import SIX


def upload(panel, **contents):
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": data}
        for name, data in contents.items()
    ]
    with panel.page.expect_file_chooser() as chooser:
        panel.button("Add graph files").click()
    chooser.value.set_files(files)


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

    convention = panel.root.get_by_label("Matrix convention: lingam")
    mutual = panel.root.get_by_label("Opposite arcs: truth")
    assert convention.locator(":checked").text_content() == "automatic: row_to_column"
    assert mutual.locator(":checked").text_content() == "automatic: a two-cycle"
    convention.select_option("lingam")
    panel.wait_for_shd(1)
    mutual.select_option("undirected")
    eventually(lambda: len(panel.edges(0)), 2)
    convention.select_option("pcalg-pag")
    panel.root.get_by_role("alert").filter(has_text="opposite cell").wait_for()
    assert panel.arcs(1) == {("雨", "傘"), ("傘", "濡れ")}


def test_an_ambiguous_upload_is_settled_in_the_panel_and_a_large_one_arrives_whole(show):
    panel = show("", drawn=False)
    padding = b" " * 100_000
    large = b"from,to\n" + b"a,b%s\n" % padding * 120 + b"b,c\n"
    upload(panel, large=large, fci=b"a,b,c\n0,2,0\n2,0,2\n0,2,0\n")
    panel.root.get_by_role("alert").filter(has_text="endpoint codes").wait_for()
    panel.root.get_by_label("Matrix convention: fci").select_option("causal-learn")
    eventually(lambda: panel.legend().get("changed"), 2)


def test_downloads_hold_what_is_on_screen(show):
    panel = show(SIX)
    panel.drag(panel.node_point("x3"), (-70, 10))
    x, _ = panel.positions()["x3"]
    panel.open_tab("Save")
    files = {}
    for name in ("SVG figure", "PNG image", "HTML report", "CSV edge table"):
        with panel.page.expect_download() as download:
            panel.button(name).click()
        files[download.value.suggested_filename.rpartition(".")[2]] = (
            download.value.path().read_bytes()
        )
    labels = ElementTree.fromstring(files["svg"]).findall(".//{*}text")
    assert [float(t.get("x")) for t in labels if t.text == "x3"] == pytest.approx([x, x], abs=0.1)
    assert files["png"].startswith(b"\x89PNG")
    assert len(files["png"]) > 20_000
    assert files["html"].startswith(b"<!doctype html>")
    assert files["csv"].count(b"\n") == 9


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
            paths = page.locator(".edge path:not(.reach)")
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
        assert page.locator("main > div tbody tr").count() == 3
        page.get_by_role("button", name="Score").click()
        assert page.locator("dialog h2").inner_text() == f"<!-- against {a}"
        assert page.locator('[data-score="shd"]').inner_text() == "3"
    assert (len(requests), errors) == (1, [])
