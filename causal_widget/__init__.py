"""Compare causal graphs in a Jupyter notebook.

>>> import causal_widget as cw
>>> graphs = cw.examples.six_nodes()
>>> cw.compare(graphs["reference"], graphs["estimate"]).shd
6
"""

from typing import TYPE_CHECKING

from . import examples
from ._api.check import DataCheck, check
from ._api.comparison import Comparison, compare
from ._api.effect import Effect
from ._api.graph import Graph, as_graph
from ._api.groups import GroupTest, compare_groups
from ._api.knowledge import Knowledge
from ._api.learning import learn
from ._api.simulation import simulate
from ._api.stability import Stability, bootstrap
from ._api.study import Study, study
from ._api.tables import consensus, distances, edge_table, layout, leaderboard, threshold_curve
from ._api.wrapper import Result as _Result
from ._api.wrapper import publish as _publish
from ._base.errors import GraphError, GraphWarning
from ._stored import register as _register_pickles

__version__ = "0.2.0"
_register_pickles()

__all__ = [
    "ComparePanel",
    "Comparison",
    "DataCheck",
    "Effect",
    "Graph",
    "GraphError",
    "GraphWarning",
    "GroupTest",
    "Knowledge",
    "Stability",
    "Study",
    "as_graph",
    "bootstrap",
    "check",
    "compare",
    "compare_groups",
    "consensus",
    "distances",
    "edge_table",
    "examples",
    "layout",
    "leaderboard",
    "learn",
    "simulate",
    "study",
    "threshold_curve",
]

_publish(globals()[name] for name in __all__ if name not in ("ComparePanel", "examples"))
_publish(_Result.__mro__[:2])

if TYPE_CHECKING:
    from ._panel.panel import ComparePanel
else:

    def __getattr__(name: str) -> object:
        # The widget libraries load only when a panel is asked for.
        if name == "ComparePanel":
            from ._panel.panel import ComparePanel

            return ComparePanel
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
