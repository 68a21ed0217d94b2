"""A random walk over the panel's actions.

At every step the screen is true, and both the saved panel and the browser's backup equal it.
"""

import contextlib
import pickle
import random
import re
import warnings
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw
from causal_widget._base.numerals import is_nan
from causal_widget._graph.levels import LEVELS
from causal_widget._panel.action import ACTIONS

from ..panels import Browser, errors, screen_without_files, sent

STEPS = 250
FILES = {
    "arrows.txt": "a -> b -> c -> d; e -> d",
    "pag.txt": "a o-> c <-o b; c <-> d; d o-o e",
    "weights.csv": "from,to,weight\na,b,0.2\nb,c,-0.5\nd,c,0.9\na,e,0.35\n",
    "cycle.csv": "from,to\na,b\nb,a\nb,c\n",
    "transposed.csv": "a,b,c,d,e\n0,0,0,0,0\n.4,0,0,0,0\n0,.7,0,0,0\n0,0,.1,0,0\n0,0,0,0,0\n",
    "bare.csv": "0,1,0,0,0\n0,0,1,0,0\n0,0,0,0,0\n0,0,1,0,0\n0,0,0,1,0\n",
    "codes.csv": "a,b,c\n0,2,0\n2,0,2\n0,2,0\n",
    "tiny.csv": "0,1\n1,2\n",
    "prior.txt": "/knowledge\naddtemporal\n1 b\n2 a c\nrequiredirect\na d\n",
    "elsewhere.txt": "p -> q",
    "broken.csv": ",a,b\na,0,oops\nb,0,0\n",
    "hidden.txt": "dag { u [latent] a [exposure] d [outcome] u -> b u -> d a -> b -> c -> d }",
    "lagged.txt": "a(t-1) -> a(t) -> b(t); b(t-2) -> c(t); c(t) o-o d(t); e(t-1) -> d(t)",
    "large.txt": "a -> b -> n0; " + "; ".join(f"n{i // 2} -> n{i}" for i in range(1, 50)),
}
COUNTS = ["shd", "added", "removed", "reversed", "changed"]
RATES = ["precision", "recall", "f1"]
MARKS = ["-->", "---", "<->", "o->", "o-o", "o--"]
FILTERS = [None, None, "same", *COUNTS, "tp", "fp", "fn", "adjacency_tp", "arrowhead_fn"]


def moves(panel, rng):
    """Arguments for each action, as the browser could send them now."""
    pick, state = rng.choice, panel._state
    graph, entry = (
        pick([*names, "gone"][: len(names) or 1]) for names in (state.graphs, state.entries)
    )
    a, b = rng.choices(panel.comparison.reference.nodes if panel.comparison else "ab", k=2)
    file, yes = pick(list(FILES)), rng.random() < 0.5
    data = {"key": "k", "file": file, "last": True, "data": FILES[file].encode()}
    return {
        "upload": data | {"replaces": pick([None, None, None, entry])},
        "pick": {"side": pick(["reference", "estimate"]), "name": graph},
        "show_pair": {"reference": graph, "estimate": pick([graph, *state.graphs])},
        "set_view": {"view": pick(["side_by_side", "overlay", "matrix"])},
        "set_level": {"level": pick(["exact", "exact", *LEVELS])},
        "set_truth": {"truth": rng.random() < 0.7},
        "hide_node": {"name": a, "hidden": yes},
        "open_listing": {"listing": pick(["edges", "confusion", "breakdown", "effect"])},
        "count_by": {"of": pick(["edges", "marks"]), "by": pick(["node", "lag", "link"])},
        "show_cell": {"cell": pick([["node", a, ""], ["edges", "-->", "no edge"], None])},
        "trace": {"exposure": a, "outcome": b, "chosen_set": pick([None, 0, 3])},
        "set_order": {"order": pick(["status", "weight"])},
        "set_language": {"lang": pick(["en", "ja"])},
        "set_threshold": {"threshold": pick([0, 0.25, 0.3, 0.6, 0.6, 5])},
        "show_weights": {"shown": yes, "standardised": rng.random() < 0.5},
        "isolate": {"only": pick(FILTERS)},
        "focus": {"name": pick([a, None])},
        "select": {"ends": pick([[a, b], None])},
        "show_effect": {"cause": a, "effect": b},
        "show_whole": {"whole": yes},
        "find": {"query": pick(["", a, "N1", "?"]), "choose": yes},
        "move": {"name": a, "x": rng.uniform(-200, 500), "y": rng.uniform(-200, 500)},
        "relayout": {"width": pick([300, 900]), "height": 460},
        "open_tool": {"tool": pick([None, "differences", "adjust", "edit", "edit", "save"])},
        "open_section": {"section": pick(["files", "leaderboard", "distances", "edges"])},
        "turn_page": {"page": pick([0, 1])},
        "sort": {"column": pick(["name", *COUNTS, *RATES]), "descending": yes},
        "choose_edit": {"mode": pick(["add", "add", "reverse", "delete"]), "mark": pick(MARKS)},
        "edit": {"change": pick(["add", "set"]), "source": a, "target": b, "mark": pick(MARKS)},
        "tap_node": {"name": pick([a, a, None]), "editable": yes},
        "tap_edge": {"source": a, "target": b, "mark": "-->", "editable": yes},
        "settle": {
            "ends": [a, b],
            "marks": pick(["", *MARKS]),
            "reason": pick(["", a]),
            "onward": yes,
        },
        "try_marks": {"ends": [a, b], "marks": pick(MARKS)},
        "add_node": {"name": pick([a, "new"])},
        "start_editing": {"side": pick(["reference", "estimate", "estimate"])},
        "tap_cell": {"row": a, "column": b},
        "hide_unshared": {"estimate": graph},
        "keep_frequent": {"estimate": graph},
        "download_table": {"name": pick(["leaderboard", "distances", "edges_by_graph"])},
        "remove": {"name": entry},
        "rename": {"name": entry, "to": f"graph {rng.randrange(5)}"},
        "inspect": {"name": entry},
        "set_convention": {"name": entry, "convention": pick([None, "lingam", "causal-learn"])},
        "set_mutual": {"name": entry, "mutual": pick([None, "undirected", "cycle"])},
        "set_encoding": {"name": entry, "encoding": pick([None, "utf-8", "utf-16"])},
        "set_weight": {"name": entry, "weight": pick([None, False, "weight", "absent"])},
        "set_sheet": {"name": entry, "sheet": None},
        "name_nodes": {"name": entry, "text": pick(["e,d,c,b,a", "a,b", ""])},
        "borrow_names": {"name": entry, "lender": graph},
        "download": {"suffix": pick([".svg", ".html", ".csv", ".json", ".cwpanel"])},
        "download_graph": {"name": graph, "suffix": ".csv"},
        **{name: {} for name in PLAIN},
    }


PLAIN = [
    "swap",
    "restore_reference",
    "restore_estimates",
    "remove_knowledge",
    "download_knowledge",
    "show_all",
    "compute_costly",
    "undo",
    "redo",
    "reset",
    "dismiss",
    "ping",
]
# These are reached through the buttons of notices, or belong to one sitting.
OTHERS = {"take_over", "restore", "set_shape", "forget_error", "greet", "resend", "recover"}
# test_questions.py has these.
OTHERS |= {"compute_harm", "show_run", "plot_runs", "show_test"}
# And tests/graph/test_spellings.py this.
OTHERS |= {"keep_shared"}
# And test_data.py these.
OTHERS |= {"use_as_data", "remove_data", "pair_plots", "open_edit"}
# And test_columns.py and test_doubtful_lists.py these.
OTHERS |= {"set_kind", "set_missing", "set_cluster", "match_column", "use_as_graph"}
OTHERS |= {"set_method", "set_alpha", "set_learn_options", "choose_columns"}
OTHERS |= {"start_learning", "follow_learning", "stop_learning"}
QUIZ = {"mark_pair", "note_answers", "check", "show_mistake", "restart_quiz"}


def buttons(data):
    """The action of every notice's button, wherever it is on the screen."""
    if isinstance(data, dict):
        yield from (fix["action"] for fix in data.get("fixes", []))
        data = list(data.values())
    for item in data if isinstance(data, list) else []:
        yield from buttons(item)


def as_stated(panel, name, threshold):
    return cw.as_graph(panel.graphs[name], threshold=threshold)


def shown(value):
    if is_nan(value):
        return None
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"


def check_pair(panel):
    """The oracle is compare(), on the graphs and thresholds that the screen's titles name."""
    drawing, sheet = sent(panel, "drawing"), sent(panel, "sheet")
    sides, limits = (panel.reference, panel.estimate), []
    for name, title in zip(sides, drawing["legend"]["names"], strict=True):
        assert title.startswith(name)
        limits.append(float(title.removeprefix(name).partition("> ")[2][:-1] or 0))
    expected = cw.compare(*map(as_stated, [panel] * 2, sides, limits), level=panel.level)
    assert (panel.comparison.reference, panel.comparison.estimate) == (
        expected.reference,
        expected.estimate,
    )
    statuses = expected.edges["status"].tolist()
    assert [e["count"] for e in drawing["legend"]["entries"]] == [
        str(statuses.count(e["status"])) for e in drawing["legend"]["entries"]
    ]
    assert drawing["legend"]["shd"] == shown(expected.shd)
    for name, value in expected.scores(
        [*COUNTS, *RATES, "tp", "fp", "fn", "tn", "shd_empty"]
    ).items():
        entry = sheet["scores"][name]
        assert (entry["value"] if entry["defined"] else None) == shown(value)
    rows = {(r.source, r.target): r.status for r in expected.edges.itertuples()}
    assert {
        tuple(p["ends"]): p["status"] for p in drawing["scene"]["pairs"].values()
    }.items() <= rows.items()
    status, drawn = sent(panel, "status"), {node["name"] for node in drawing["scene"]["nodes"]}
    assert {*status["selection"], status["focus"]} <= {None, *drawn}
    return expected, limits[0]


def check_tool(panel, expected, reference_threshold):
    tool, status = sent(panel, "tool") or {}, sent(panel, "status")
    content = tool.get("content", {})

    def graph(name):
        return as_stated(
            panel, name, reference_threshold if name == panel.reference else panel.threshold
        )

    def scores(a, b, names):
        with contextlib.suppress(cw.GraphError):
            return list(cw.compare(graph(a), graph(b), level=panel.level).scores(names).values())
        return [float("nan")] * len(names)

    if tool.get("headline"):
        values = [[*re.findall(r" (\d[\d.]*)", text), "–"][0] for text in tool["headline"]]
        wanted = map(
            shown, expected.scores(["shd", *(RATES if panel.truth else ["jaccard"])]).values()
        )
        assert [value if value[0].isdigit() else None for value in values] == list(wanted)
    is_narrowed = status["only"] or status["focus"] or status["lit"] or content.get("query")
    if content.get("listing") == "edges" and not is_narrowed:
        differing = [row for row in content["rows"] if row["status"] != "same"]
        assert len(differing) == expected.shd or content["pager"]["pages"] > 1
    if content.get("listing") == "confusion":
        assert content["counts"] == expected.confusion(content["of"]).values.tolist()
    if content.get("listing") == "breakdown":
        shds = expected.breakdown(content["by"])["shd"].rename(str)
        assert all(row["cells"][0] == str(shds[row["value"]]) for row in content["rows"])
    if content.get("section") == "leaderboard":
        names = [column["name"] for column in content["columns"]]
        assert len(content["rows"]) == len(panel.graphs) - 1
        for row in content["rows"]:
            values = scores(panel.reference, row["graph"]["name"], names)
            assert row["cells"] == [shown(value) or "–" for value in values]
    if content.get("section") == "distances":
        names = [each["name"] for each in content["graphs"]]
        for i, j in combinations(range(len(names)), 2):
            (shd,) = scores(names[i], names[j], ["shd"])
            assert (
                content["rows"][i][j] == content["rows"][j][i] == (shd if not is_nan(shd) else None)
            )
    if (
        content.get("section") == "edges"
        and content["pager"]["pages"] == 1
        and panel.level != "pag"
    ):
        for column, each in enumerate(content["graphs"]):
            listed = sum(len(row["marks"][column].split()) for row in content["rows"])
            own = graph(each["name"])
            assert listed == len(cw.compare(own, own, level=panel.level).estimate.edges)
    return content.get("section") or tool.get("tool")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_screen_stays_true_and_reopens_the_same(make, tmp_path, seed):
    warnings.simplefilter("ignore", cw.GraphWarning)
    rng, seen = random.Random(seed), set()
    panel = make(
        {"truth": FILES["arrows.txt"], "weighted": FILES["weights.csv"], "pag": FILES["pag.txt"]}
    )
    browser, file = Browser(panel), tmp_path / "walk.cwpanel"
    panel.threshold = 0.3
    assert set(moves(panel, rng)) | OTHERS | QUIZ == set(ACTIONS)
    for _ in range(STEPS):
        choices, offered = (
            moves(panel, rng),
            list(buttons([sent(panel, "status"), sent(panel, "tool")])),
        )
        name = rng.choice(
            [
                *choices,
                *["upload", "pick", "open_section", "open_tool", "edit"] * 2,
                *["open_section"] * 4,
            ]
        )
        if panel.comparison is None and len(panel.graphs) > 1 and rng.random() < 0.5:
            name = rng.choice(["show_pair", "set_level"])  # or it may see little but one error
        action = {"action": name, **choices[name]}
        if offered and rng.random() < 0.15:
            action = dict(rng.choice(offered))
        panel._act(action.pop("action"), **action)
        assert not [text for text in errors(panel) if "Error" in text], (name, action)
        if panel.comparison:
            seen.add(check_tool(panel, *check_pair(panel)))
        backup = browser.backup()
        assert (backup is not None) == sent(panel, "status")["unsaved"]
        expected = screen_without_files(panel)
        file.write_bytes(backup or b"")
        if backup is None or rng.random() < 0.3:
            panel.save(file)
        reopened = cw.ComparePanel(file)
        after = screen_without_files(reopened)
        reopened.close()
        assert after == expected
    assert len(seen) >= 7


@pytest.mark.parametrize("seed", range(2))
def test_with_data_the_findings_are_always_those_of_the_graphs_on_screen(make, tmp_path, seed):
    warnings.simplefilter("ignore", cw.GraphWarning)
    rng, checked = random.Random(seed), 0
    data = pd.DataFrame(
        np.random.default_rng(0).normal(size=(200, 5)).cumsum(1), columns=[*"abcde"]
    )
    graphs = {
        "truth": FILES["arrows.txt"],
        "weighted": FILES["weights.csv"],
        "pag": FILES["pag.txt"],
    }
    panel = make(graphs, data=data)
    for _ in range(STEPS):
        choices = moves(panel, rng) | {
            "open_listing": {"listing": rng.choice(["claims", "effect"])}
        }
        name = rng.choice([*choices, *["open_listing", "edit", "select", "trace"] * 3])
        action = {"action": name, **choices[name]}
        if (offered := list(buttons(sent(panel, "status")))) and rng.random() < 0.15:
            action = dict(rng.choice(offered))
        panel._act(action.pop("action"), **action)
        if panel.comparison and len(ends := sent(panel, "status")["selection"]) == 2:
            panel._act("pair_plots", ends=ends)
        assert not [text for text in errors(panel) if "Error" in text], (name, action)
        for side, (graph, threshold) in enumerate(panel._state.sides if panel.comparison else ()):
            own, cells = (
                as_stated(panel, graph, threshold),
                sent(panel, "sheet")["sections"][0]["rows"][side]["cells"],
            )
            if cells[0] != "–" and set(own.nodes) == set(data):
                row = cw.check(own, data, level=panel.level).table.iloc[0]
                assert cells[0] == f"{row.contradicted} / {row.independences}"
                checked += 1
    assert checked > 20
    panel.save(tmp_path / "walk.cwpanel")
    live, saved = (sent(each, "sheet") for each in (panel, make(tmp_path / "walk.cwpanel")))
    assert (saved and saved["sections"]) == (live and live["sections"])


def learned(rows):
    """Join the columns that are correlated, each from the earlier one."""
    return [
        (a, b, round(r, 3))
        for a, b in combinations(rows.columns, 2)
        if abs(r := rows[a].corr(rows[b])) > 0.75
    ]


def a_result(kind):
    steps = np.random.default_rng(0).normal(size=(3, 80, 5))
    tables = [
        pd.DataFrame((own * [1, 1, 1 + i, 1, 1]).cumsum(1), columns=[*"abcde"])
        for i, own in enumerate(steps)
    ]
    if kind == "bootstrap":
        return cw.bootstrap(tables[0], learned, resamples=20)
    if kind == "groups":
        return cw.compare_groups(dict(zip("xyz", tables, strict=True)), learned, permutations=39)
    runs = [
        {"seed": i, "rows": rows, "reference": FILES["arrows.txt"], "estimate": learned(own[:rows])}
        for i, own in enumerate(tables)
        for rows in (10, 80)
    ]
    return cw.study(runs)


@pytest.mark.parametrize("kind", ["bootstrap", "groups", "study"])
@pytest.mark.slow
def test_a_results_evidence_is_the_same_on_screen_in_a_pickle_and_reopened(make, tmp_path, kind):
    warnings.simplefilter("ignore", cw.GraphWarning)
    rng, panel, file = random.Random(kind), make(a_result(kind)), tmp_path / "walk.cwpanel"
    with_evidence = 0
    for _ in range(STEPS // 2):
        choices = moves(panel, rng) | {
            "show_test": {},
            "show_run": {"run": rng.randrange(6)},
            "plot_runs": {"score": "f1", "groups": rng.sample(["seed", "rows"], 2), "line": True},
        }
        name = rng.choice([*choices, *["show_test", "show_run", "pick", "open_section"] * 3])
        panel._act(name, **choices[name])
        assert not [text for text in errors(panel) if "Error" in text], (name, choices[name])
        panel.save(file)
        reopened = cw.ComparePanel(file)
        after = screen_without_files(reopened)
        reopened.close()
        assert after == screen_without_files(panel), (name, choices[name])
        if panel.comparison:
            evidence = panel.comparison._inner.pair.evidence
            assert pickle.loads(pickle.dumps(panel.comparison))._inner.pair.evidence == evidence
            assert sent(panel, "drawing")["legend"]["shd"] == shown(panel.comparison.shd)
            with_evidence += bool(evidence)
    assert with_evidence > 10 or kind == "study"
