"""bootstrap, and the public Stability that it returns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .._base.errors import warn
from .._base.lazy import pd
from .._base.messages import Message, say
from .._base.numerals import percent, readable
from .._base.seeds import seed_number
from .._drawing import displays
from .._drawing.view import ViewOptions
from .._graph.levels import EXACT, level_named
from .._graph.nodes import Nodes
from .._graph.shares import with_threshold
from .._graph.stability import MAJORITY, STABLE, Resampled, Support
from .._inputs.sources import Latent, ReadingOptions, check_reading_options, check_threshold
from .._scores.evidence import Evidence, OnPair
from .._stats.accounts.data import with_notes
from .._stats.accounts.stability import StablePair, stability_account
from .._stats.bootstrap import Resampler, run_bootstrap
from .._stats.learning.samples import MethodLearner
from .._stats.learning.search import Search
from .._stats.pool import table_of
from .._stats.resamples import Learner, check_counts
from .._stats.table_options import TableOptions
from .documents import check_document, pictured, save_document, without_spare_nodes
from .graph import Graph
from .wrapper import Result


def bootstrap(
    data: Any,
    learn: Callable[[Any], Any] | str,
    *,
    resamples: int = 200,
    seed: int | str | None = 0,
    n_jobs: int | None = None,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    level: str = "exact",
    latent: Latent = None,
    categories: Any = None,
    missing: Any = None,
    clusters: str | None = None,
) -> Stability:
    """Learn a graph from each of many resamples of the rows, to see which edges survive.

    Parameters:
        data: A DataFrame, an array, or a CSV or Excel file.
        learn: "pc", "fci", "ges" or "lingam", as in `learn`. Or a function that takes such a table
            and returns anything that `as_graph` takes, which must fix any random seed of its own.
        resamples: How many times the rows are drawn, with replacement. Rows that depend on each
            other are drawn together, as clusters or in blocks.
        seed: A whole number or a text. It decides the resamples, whatever `n_jobs` is.
        n_jobs: As in joblib: -1 is every core, and None is one or what `parallel_config` says.
        nodes: Names for an array's columns.
        convention, mutual, level, latent: As in `compare`. Each graph is brought to the level.
        categories, missing: As in `check`.
        clusters: The column that names each row's person or class. Whole clusters are then drawn,
            and `learn` does not get that column.

    Returns:
        A Stability.

    >>> import numpy as np
    >>> data = np.random.default_rng(0).normal(size=(200, 2)).cumsum(axis=1)
    >>> bootstrap(data, lambda rows: [("a", "b", np.polyfit(*rows.T, 1)[0])], nodes=["a", "b"])
    <Stability: 200 resamples, 1 of 1 pairs in most>
    """
    at_level = level_named(level)
    check_counts(n_jobs, resamples=resamples)
    check_reading_options(convention, mutual)
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    table = table_of(data, options.nodes, TableOptions.checked(categories, missing, clusters))
    resampler = Resampler.of(table, seed_number(seed))
    frame, notes = table.for_learner()
    is_array = isinstance(data, np.ndarray)
    learner: Learner
    if isinstance(learn, str):
        learner, notes = MethodLearner.on(Search.checked(learn), table, options, is_array=is_array)
    else:
        learner = Learner.of(learn, options, None if is_array else Nodes.of(frame.columns, "given"))
    warn(notes)
    rows = np.ascontiguousarray(frame.to_numpy()) if is_array else frame
    found = run_bootstrap(table, rows, learner, resampler, at_level, int(resamples), n_jobs)
    return Stability(replace(found, notes=(*notes, *found.notes)))


class Stability(Result[Resampled]):
    """The graphs of many resamples. It can stand wherever a graph can. See `bootstrap`.

    >>> import numpy as np, causal_widget as cw
    >>> stable = bootstrap(np.random.default_rng(0).normal(size=(50, 2)), lambda rows: "a -> b")
    >>> cw.compare("a -> b", stable).shd
    0
    """

    _made_by = "bootstrap"

    @property
    def edges(self) -> pd.DataFrame:
        """A row per pair that any resample joins, with its most frequent edge; the surest first.

        `adjacency` is the share of the resamples that join the pair, and `share` of those that
        have this edge. `weight`, `low` and `high` are its median and its central 95% in those.

        >>> import numpy as np
        >>> stable = bootstrap(np.random.default_rng(0).normal(size=(50, 2)), lambda rows: "a -> b")
        >>> stable.edges.iloc[0, :5].tolist() == ["a", "-->", "b", 1, 1]
        True
        """
        table = Graph(self._inner.pairs).edges.rename(columns={"weight": "adjacency"})
        table[list(Support._fields)] = self._inner.support
        order = np.lexsort((-table["share"].to_numpy(), -table["adjacency"].to_numpy()))
        return table.iloc[order].reset_index(drop=True)

    def graph(self, threshold: float = MAJORITY) -> Graph:
        """The pairs whose `adjacency` is above the threshold, weighted by that.

        Parameters:
            threshold: A share of the resamples.

        Returns:
            A Graph in which each pair has its most frequent edge.

        >>> import numpy as np
        >>> stable = bootstrap(np.random.default_rng(0).normal(size=(50, 2)), lambda rows: "a -> b")
        >>> stable.graph(0.9).edges.values.tolist()
        [['a', '-->', 'b', 1.0]]
        """
        check_threshold(threshold)
        return Graph(with_threshold(self._inner.pairs, threshold))

    @property
    def graphs(self) -> tuple[Graph, ...]:
        """The graph of each resample.

        >>> import numpy as np
        >>> stable = bootstrap(np.random.default_rng(0).normal(size=(50, 2)), lambda rows: "a -> b")
        >>> len(stable.graphs)
        200
        """
        return tuple(map(Graph, self._inner.samples))

    def save(
        self, path: str | os.PathLike[str], *, title: str | None = None, lang: str = "en"
    ) -> None:
        """Write a document with the picture, each pair's shares and the methods.

        Parameters:
            path: An .html file.
            title, lang: As in `DataCheck.save`.

        >>> import os, tempfile, numpy as np
        >>> stable = bootstrap(np.random.default_rng(0).normal(size=(50, 2)), lambda rows: "a -> b")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     stable.save(f"{folder}/stability.html")
        ...     os.listdir(folder)
        ['stability.html']
        """
        check_document(path, title, lang)
        found, name = self._inner, say("document.majority", lang)
        pairs = list(map(StablePair._make, self.edges.to_numpy().tolist()))
        provenance = with_notes(found.provenance, found.notes)
        graphs, spare = without_spare_nodes({name: found.pairs}, provenance)
        graphs[name] = with_threshold(graphs[name], MAJORITY)
        marked = (OnPair(own.source, own.target, own.as_marks("reference")) for own in pairs)
        on_pairs = Evidence("stability", tuple(marked))
        dossier = pictured(graphs, EXACT, ViewOptions(lang=lang), lambda *_: [on_pairs])
        evidence = [stability_account(pairs, provenance), *spare]
        save_document(path, replace(dossier, evidence=evidence, title=title), lang)

    def _repr_html_(self) -> str:
        edges, svg = self.edges.dropna(axis=1, how="all"), self.graph()._repr_svg_()
        pairs, alike = (int((self.edges[own] >= STABLE).sum()) for own in ("adjacency", "share"))
        figures = {"count": len(self._inner.samples), "least": percent(STABLE), "pairs": pairs}
        formats = dict.fromkeys(("adjacency", "share"), percent)
        return displays.display(
            Message("stability.heading", edges=alike, **figures),
            displays.image(svg, Message("stability.figure")) if svg else "",
            displays.table(edges, index=False, formatters=formats, float_format=readable),
            notes=[Message("stability.columns"), *self._inner.notes],
        )

    def __repr__(self) -> str:
        found = self._inner
        pairs = f"{len(found.graph.edges):,} of {len(found.pairs.edges):,} pairs in most"
        return f"<Stability: {len(found.samples):,} resamples, {pairs}>"
