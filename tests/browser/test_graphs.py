"""Many graphs: adding them as people really do, and fixing what goes wrong."""

from .driver import eventually
from .test_basics import SIX
from .test_frame import is_inside

TRUTH = "from,to\na,b\nb,c\nc,d\n"
RIGHT = "a,b,c,d\n0,1,0,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n"
TRANSPOSED = "a,b,c,d\n0,0,0,0\n1,0,0,0\n0,1,0,0\n0,0,1,0\n"
# A heading shows its short name where the whole one has wrapped out of sight.
SHOWN_NAMES = """(all) => all.map((b) =>
    b.firstChild.offsetTop > b.offsetTop + 8 ? b.dataset.short : b.textContent)"""
BROKEN = ",a,b\na,0,oops\nb,0,0\n"


def test_a_transposed_matrix_in_a_batch_is_flagged_in_every_table_and_one_click_mends_it(laptop):
    panel = laptop("", drawn=False)
    panel.upload({"truth.csv": TRUTH, "p.csv": RIGHT, "lingam.csv": TRANSPOSED, "q.csv": RIGHT})
    for section in ("List", "Distances", "Edges by graph", "Leaderboard"):
        warning = panel.open_tool("Graphs", section).locator(".cw-warning")
        assert '"lingam" may be transposed' in warning.inner_text()
    tool = panel.open_tool("Graphs")
    assert tool.locator(".cw-flagged").all_inner_texts() == ["lingam"]
    warning.get_by_role("button", name='Transpose "lingam"').click()
    eventually(tool.locator("tbody td:nth-child(2)").all_inner_texts, ["0", "0", "0"])
    assert panel.root.locator(".cw-warning").count() == 0


def test_a_stranger_is_left_out_and_graphs_can_be_replaced_renamed_removed_and_saved(laptop):
    panel = laptop("", drawn=False)
    panel.upload({"truth.csv": TRUTH, "run.csv": "from,to\nb,a\n", "other.csv": "from,to\np,q\n"})
    assert panel.titles()[1].startswith("run")
    tool = panel.open_tool("Graphs", "Edges by graph")
    assert tool.locator("tbody tr").count() == 3
    assert '"other" is left out' in tool.locator(".cw-warning").inner_text()
    tool.get_by_role("button", name="Remove").click()
    eventually(lambda: panel.session.value("list(panel.graphs)"), ["truth", "run"])

    panel.upload({"run.csv": RIGHT})
    panel.button('Replace "run" with it').click()
    eventually(lambda: panel.session.value("list(panel.graphs)"), ["truth", "run"])
    assert panel.legend()["shd"] == 0
    panel.settings("run")
    panel.upload({"newer.csv": "from,to\na,b\nc,d\n"}, button="Replace")
    panel.wait_for_shd(1)
    name = panel.settings("run").get_by_label("Name", exact=True)
    name.fill("最終版")
    name.press("Enter")
    eventually(lambda: panel.titles()[1].split()[0], "最終版")
    with panel.page.expect_download() as download:
        panel.settings("最終版").get_by_label("Save as…").select_option(".txt")
    assert download.value.suggested_filename == "最終版.txt"
    assert "2. c --> d" in download.value.path().read_text()


def test_it_says_which_upload_is_the_reference_and_choosing_the_other_side_swaps(laptop):
    panel = laptop("", drawn=False)
    panel.upload({f"run{i}.csv": "from,to\na,b\n" for i in range(4)} | {"truth.csv": TRUTH})
    assert '"run0" came first, so it is the reference' in panel.notices("info").inner_text()
    panel.pick("truth", "Reference")
    eventually(lambda: [title.split()[0] for title in panel.titles()], ["truth", "run0"])
    panel.settle()
    assert panel.root.get_by_role("combobox", name="Estimate").input_value() == "run0"
    assert (panel.legend()["removed"], panel.notices("info").count()) == (2, 0)


def test_a_matrix_without_labels_gets_names_typed_or_taken_from_another_graph(laptop):
    panel = laptop("", drawn=False)
    panel.upload({"truth.csv": TRUTH, "bare.csv": RIGHT.partition("\n")[2]})
    alert = panel.root.get_by_role("alert")
    assert "nodes=" not in alert.inner_text()
    alert.get_by_role("button", name="Node names…").click()
    panel.root.locator("textarea:focus").wait_for()
    panel.page.keyboard.type("d, c, b, a")
    panel.button("Apply").click()
    panel.wait_for_shd(3)
    panel.settings("bare").get_by_label("Take from…").select_option("truth")
    panel.wait_for_shd(0)
    assert "Check the order" in panel.notices("info").inner_text()


def test_every_failed_upload_shows_its_error_whatever_the_page(laptop):
    panel = laptop("{f'run {i}': 'a -> b' for i in range(60)}")
    panel.open_tool("Graphs")
    panel.button("Next").click()
    panel.root.get_by_text("51–60 / 60").wait_for()
    panel.upload({"one.csv": BROKEN, "two.csv": "", "one.txt": "a -> -> b"})
    alerts = panel.root.get_by_role("alert")
    starts = [text.replace(":", ",").split(",")[0] for text in alerts.all_inner_texts()]
    assert starts == ["one.csv", "two.csv", "one.txt"]
    assert all(is_inside(alert.bounding_box(), panel.root.bounding_box()) for alert in alerts.all())


def test_25_graphs_can_be_seen_together_and_reached_by_keyboard(laptop):
    setup = "rng = np.random.default_rng(0)\ngraphs = np.triu(rng.random((25, 8, 8)) < 0.3, 1)"
    panel = laptop("{f'run {i}': g for i, g in enumerate(graphs)}, estimate='run 24'", setup=setup)
    tool = panel.open_tool("Graphs", "Distances")
    cells = tool.locator("td button")
    assert cells.count() == 25 * 24
    for cell in (cells.first, cells.nth(23), cells.last):
        assert is_inside(cell.bounding_box(), tool.bounding_box())
    tool.locator('[aria-pressed="true"]').press("ArrowDown")
    panel.page.keyboard.press("Enter")
    eventually(lambda: panel.session.value("panel.reference"), "run 1")
    shd = panel.session.value("cw.compare(graphs[1], graphs[24]).shd")
    panel.wait_for_shd(shd)
    assert tool.locator('[aria-pressed="true"]').get_attribute("title").endswith(f"SHD {shd}")


def test_names_that_differ_only_at_the_end_stay_apart_everywhere(laptop):
    start = "sachs_observational_causal_learn_pc_fisherz_stable_with_background_knowledge_" * 2
    setup = f"a, b = {SIX}.values()\nstart = {start!r}"
    panel = laptop("{start + 'alpha=0.01': a, start + 'alpha=0.05': b, 'c': a}", setup=setup)
    tool, ends = panel.open_tool("Graphs", "Distances"), ["alpha=0.01", "alpha=0.05"]
    options = panel.root.get_by_role("combobox", name="Estimate").locator("option")
    titles = panel.root.locator(".cw-title b").evaluate_all(SHOWN_NAMES)
    for texts in (
        options.all_text_contents(),
        tool.locator("tbody th").all_text_contents(),
        titles,
    ):
        assert [text[-10:] for text in texts[:2]] == ends
    panel.open_tool("Save")
    name, _ = panel.download(panel.button("CSV edge table"))
    assert (ends[0] in name, name.endswith(f"{ends[1]}.csv"), len(name) < 120) == (True,) * 3
