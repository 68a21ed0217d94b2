"""The size of a document, and how its time grows with the graphs."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import causal_widget as cw

from .graphs import dags
from .measuring import medians
from .rows import Row, at_most


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "review.html")
        yield _sachs(path)
        for small in (20, 100, 500):
            few, many = (partial(_save, dags(n, 2 * n), path) for n in (small, 10 * small))
            ours, tenth = medians(many, few, runs=5)
            yield at_most(f"document, {10 * small:,} nodes", ours, f"ours at {small}", tenth, 15)


def _save(graphs: tuple[object, object], path: Path) -> None:
    cw.compare(*graphs, convention="row_to_column").save(path)


def _sachs(path: Path) -> Row:
    graphs = cw.examples.sachs()
    check = cw.check(graphs, cw.simulate(graphs["truth"], 7466, seed=0))
    check.save(path, exposure="pka", outcome="erk")
    size = path.stat().st_size / 1000
    work = "document of six Sachs graphs, with simulated data and an effect"
    return Row(work, f"{size:.0f} kB", "", "", "", "500 kB", size < 500)
