"""Settling on one graph: the repairs of a check, and a press on the card of a pair."""

import time
from collections.abc import Callable, Iterator
from statistics import median

import causal_widget as cw
from tests.causal_data import random_model
from tests.panels import sent

from .measuring import medians
from .rows import Row, at_most


def rows() -> Iterator[Row]:
    data, truth, _ = random_model("normal", 2000, 0, 10, 13)
    wrong = random_model("normal", 20, 1, 10, 13).graph
    ends = tuple(truth.edges.loc[0, ["source", "target"]])
    for label, question in (("", ()), (", with a question", ends)):
        checks = [cw.check(wrong, data) for _ in range(5)]
        ours, check = medians(
            lambda checks=checks, question=question: checks.pop().repairs(*question),
            lambda: cw.check(wrong, data),
            runs=5,
        )
        yield at_most(f"repairs, 10 nodes, 2,000 rows{label}", ours, "one check", check, 10)

    def settling(panel: cw.ComparePanel, a: str, b: str) -> Callable[[], None]:
        card = sent(panel, "tool")
        marks = card["choices"][0]["marks"]
        return lambda: panel._act("settle", ends=card["ends"], marks=marks, reason="", onward=True)

    def editing(panel: cw.ComparePanel, a: str, b: str) -> Callable[[], None]:
        return lambda: panel._act("edit", change="add", source=a, target=b)

    lacking = truth.edges[["source", "target"]].values.tolist()[:9]
    graphs = {"truth": truth, "mine": truth.edit(remove=lacking)}
    for label, table in (("without data", None), ("with data and a question", data)):
        times = []
        for step in (settling, editing):
            panel, taken = cw.ComparePanel(graphs, data=table), []
            panel._act("trace", exposure=ends[0], outcome=ends[1])
            panel._act("show_all")
            panel._act("start_editing")
            panel._act("select", ends=lacking[0] if step is settling else None)
            for pair in lacking:
                work, start = step(panel, *pair), time.perf_counter()
                work()
                taken.append(time.perf_counter() - start)
            assert panel.comparison.shd == 0
            panel.close()
            times.append(median(taken))
        yield at_most(f"a press on the card, {label}", times[0], "a plain edit", times[1], 2)
