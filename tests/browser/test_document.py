"""A document on a laptop's screen, with scripts and without, and on paper."""

import pypdfium2
import pytest

import causal_widget as cw

from ..documents import Document

LAPTOP = {"width": 1366, "height": 768}
GRAPHS = {"expert": "z -> x -> y; z -> y", "colleague": "z -> x -> y", "third": "x -> y; z"}


def printed(page):
    pages = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    return [each.get_textpage().get_text_bounded() for each in pages], pages[0].get_size()


@pytest.mark.parametrize("has_scripts", [True, False])
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_first_screen_has_the_answers_and_one_picture(
    browser, make, tmp_path, has_scripts, lang
):
    panel = make(GRAPHS, data=cw.simulate(GRAPHS["expert"], 400, seed=0), lang=lang)
    panel._act("trace", exposure="x", outcome="y")
    panel._act("settle", ends=["z", "y"], marks="-->", reason="Age comes first.", onward=False)
    panel.save(tmp_path / "review.html")
    with browser.new_context(
        offline=True, java_script_enabled=has_scripts, viewport=LAPTOP
    ) as context:
        page = context.new_page()
        page.goto((tmp_path / "review.html").as_uri())
        assert page.get_by_role("combobox").count() == has_scripts
        seen = page.locator(".answers > div, .node:visible").all()
        assert len(seen) == 4 + 2 * 3
        assert max(box["y"] + box["height"] for box in (each.bounding_box() for each in seen)) < 768


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_two_small_graphs_print_on_one_page_of_a4(browser, tmp_path, lang):
    cw.compare(*cw.examples.six_nodes().values()).save(tmp_path / "review.html", lang=lang)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "review.html").as_uri())
        (text,), size = printed(page)
    assert size == pytest.approx((595, 842), abs=1)
    assert all(part in text for part in ("SHD", "0.333", "x5", "causal_widget"))
    assert "Highlight" not in text


def test_long_names_stay_on_the_page(browser, tmp_path):
    a, b, c = (letter * 120 for letter in "abc")
    data = cw.simulate([(a, b), (b, c), (a, c)], 300, seed=0)
    check = cw.check({"p" * 120: [(a, b), (b, c)], "q" * 120: [(a, c), (b, c)]}, data)
    check.save(tmp_path / "review.html", exposure=b, outcome=c)
    with browser.new_context(offline=True, viewport={"width": 673, "height": 900}) as context:
        page = context.new_page()
        page.goto((tmp_path / "review.html").as_uri())
        page.emulate_media(media="print")
        assert page.evaluate("document.documentElement.scrollWidth") <= 673


def test_save_has_one_button_for_the_document_which_takes_a_title(show, tmp_path):
    panel = show(repr(GRAPHS))
    tool = panel.open_tool("Save")
    assert tool.locator(".cw-primary").all_inner_texts() == ["Save document"]
    tool.get_by_label("Title").fill("For my supervisor")
    for is_pair in (False, True):
        tool.get_by_label("Leave out the graphs").set_checked(is_pair)
        (tmp_path / "a.html").write_bytes(panel.download(panel.button("Save document"))[1])
        document = Document(tmp_path / "a.html")
        assert (document.title, "third" in document.everything) == (
            "For my supervisor",
            not is_pair,
        )
