"""compare_groups, and the public GroupTest that it returns."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.messages import Message
from .._base.types import Wrapper
from .._drawing.displays import group_test_html
from .._drawing.figure import to_svg
from .._drawing.scene import ViewScene
from .._drawing.view import View
from .._graph.levels import level_named
from .._inputs.sources import Latent, ReadingOptions, check_reading_options
from .._scores.findings import PairTest
from .._scores.results import show
from .._stats.group_test import GroupTestResult, check_settings, run_group_test
from .._stats.resamples import pooled
from .comparison import Comparison

if TYPE_CHECKING:
    import pandas as pd


def compare_groups(
    groups: Any,
    learn: Callable[[Any], Any],
    *,
    permutations: int = 199,
    center: bool = True,
    seed: int = 0,
    n_jobs: int | None = None,
    nodes: Iterable[Any] | None = None,
    convention: str | None = None,
    mutual: str | None = None,
    level: str = "exact",
    latent: Latent = None,
) -> GroupTest:
    """Test whether two groups' graphs differ by more than noise, by permuting their rows.

    The rows must be independent. The null is the same edges and weights, whatever the means and
    the sizes of the noise.

    Parameters:
        groups: Two names, each mapped to a DataFrame or an array, with the same columns.
        learn: Takes such a table, and returns anything that `as_graph` takes. It is called
            2 × (permutations + 1) times, and must fix any random seed of its own.
        permutations: How many random splits the observed one is held against.
        center: Subtract each group's own mean from its floating-point columns first.
        seed: Decides the splits, whatever `n_jobs` is.
        n_jobs: As in joblib: -1 is every core, and None is one or what `parallel_config` says.
        nodes: Names for an array's columns.
        convention, mutual, level, latent: As in `compare`.

    Returns:
        A GroupTest.

    >>> import numpy as np
    >>> x, y, z = np.random.default_rng(0).normal(size=(3, 200))
    >>> groups = {"linked": np.c_[x, x + y], "apart": np.c_[y, z]}
    >>> def learn(data):
    ...     return [("a", "---", "b")] if np.corrcoef(data.T)[0, 1] > 0.2 else []
    >>> compare_groups(groups, learn, nodes=["a", "b"])
    <GroupTest: SHD 1, p 0.005>
    """
    at_level = level_named(level)
    check_settings(learn, permutations, center, seed, n_jobs)
    # One reading for both groups, or their graphs would differ in every split.
    check_reading_options(convention, mutual)
    options = ReadingOptions.checked(nodes, convention, mutual, None, latent)
    pool = pooled(groups, center=center)
    return GroupTest(
        run_group_test(pool, learn, options, at_level, int(permutations), int(seed), n_jobs)
    )


class GroupTest(Wrapper[GroupTestResult]):
    """Two groups' graphs, and whether they differ by more than noise. See `compare_groups`.

    >>> import numpy as np
    >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
    >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
    >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])], nodes=["a", "b"])
    <GroupTest: SHD 0, p 1.000, p for weights 0.005>
    """

    @property
    def comparison(self) -> Comparison:
        """The two groups' own graphs, neither being the truth. Its files carry the findings.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").comparison.shd
        0
        """
        return Comparison(self._inner.card)

    @property
    def p_value(self) -> float:
        """For a difference of structure: the least of the pairs' adjusted p-values.

        >>> import numpy as np
        >>> groups = dict(zip("AB", np.random.default_rng(0).normal(size=(2, 50, 2))))
        >>> compare_groups(groups, lambda data: "a -> b").p_value
        1.0
        """
        return self._inner.findings.whole.p_value

    @property
    def weight_p_value(self) -> float:
        """The same for a difference of weights. NaN without weights.

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])]).weight_p_value
        0.005
        """
        return self._inner.findings.whole.weight_p_value

    @property
    def edges(self) -> pd.DataFrame:
        """`comparison.edges`, with each pair's two p-values, adjusted over all pairs.

        >>> import numpy as np
        >>> x, y = np.random.default_rng(0).normal(size=(2, 200))
        >>> groups = {"up": np.c_[x, y + x], "down": np.c_[x, y - x]}
        >>> test = compare_groups(groups, lambda d: [("a", "b", np.polyfit(*d.T, 1)[0])])
        >>> test.edges[["source", "target", "p_value", "weight_p_value"]].values.tolist()
        [['a', 'b', 1.0, 0.005]]
        """
        edges = self.comparison.edges
        edges[list(PairTest._fields)] = np.array(self._inner.card.pair.tests).reshape(-1, 2)
        return edges

    def _repr_html_(self) -> str:
        found, findings = self.edges[self._inner.card.pair.beyond_noise], self._inner.findings
        svg = to_svg(ViewScene.laid_out(View(self._inner.card)))
        a, b = self._inner.graphs
        titles: dict[str, str] = {
            "source": "source",
            "target": "target",
            "reference": a,
            "estimate": b,
        }
        titles["p_value"] = "p_value"
        if not math.isnan(self.weight_p_value):
            titles["reference_weight"] = Message("groups.weight_in", name=a)
            titles["estimate_weight"] = Message("groups.weight_in", name=b)
            titles["weight_p_value"] = "weight_p_value"
        shown = found[list(titles)].set_axis(list(map(str, titles.values())), axis=1)
        return group_test_html(
            findings.verdict, svg, shown, [findings.assumptions, *self._inner.notes]
        )

    def __repr__(self) -> str:
        weights = self.weight_p_value
        more = "" if math.isnan(weights) else f", p for weights {show(weights)}"
        return f"<GroupTest: SHD {self.comparison.shd}, p {show(self.p_value)}{more}>"
