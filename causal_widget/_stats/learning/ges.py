"""GES of causal-learn."""

from causallearn.search.ScoreBased.GES import ges

from ..._graph.model import MarkedGraph
from ..._inputs.libraries import causal_learn
from .columns import categories_among, complete_rows, values_of
from .task import Task


def by_ges(task: Task) -> MarkedGraph:
    """The score is BIC for numbers, and BDeu for categories."""
    table = task.terms.table
    score = "local_score_BDeu" if categories_among(table, task.names) else "local_score_BIC"
    result = ges(complete_rows(values_of(table, task.names)), score)
    return MarkedGraph(task.nodes, causal_learn.read(result).edges)
