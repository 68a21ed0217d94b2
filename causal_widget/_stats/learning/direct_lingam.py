"""DirectLiNGAM of lingam."""

import numpy as np
from lingam import DirectLiNGAM
from scipy.stats import jarque_bera

from ..._base.messages import Message, listing
from ..._base.types import Flags, Floats, Ints
from ..._graph.constraints import barred_arcs, path_matrix
from ..._graph.edges import Edges
from ..._graph.knowledge import written
from ..._graph.model import MarkedGraph
from .columns import complete_rows, values_of
from .task import Task

# Noise is taken to be other than normal below this p-value.
_NOT_NORMAL = 0.01


def by_lingam(task: Task) -> MarkedGraph:
    """lingam takes rules on the order of the nodes. Those on single arcs are applied afterwards."""
    rules, nodes = task.rules, task.nodes
    values, barred = (
        complete_rows(values_of(task.terms.table, task.names)),
        barred_arcs(rules, nodes),
    )
    arcs = _arcs(values, None)
    # A graph that obeys the rules anyway stays, since another order would only bring other noise.
    if rules.violations(MarkedGraph(nodes, Edges.from_cells(*np.nonzero(arcs)))):
        paths = path_matrix(rules, nodes)[0]
        # DirectLiNGAM reads a 0 both ways as no edge, and then leaves the order of the two open.
        paths[barred & barred.T] = 0
        arcs = _arcs(values, paths) & ~barred
    for cause, effect in rules.required:
        arcs[nodes.index[cause], nodes.index[effect]] = True
    weights, noise = _least_squares(values, arcs)
    source, target = np.nonzero(arcs)
    is_normal = jarque_bera(noise, axis=0).pvalue > _NOT_NORMAL
    guessed = [
        arc
        for a, b in np.argwhere(arcs).tolist()
        if is_normal[a] and is_normal[b] and not barred[b, a]
        if (arc := (task.names[a], task.names[b])) not in rules.required
    ]
    notes = [Message("learning.normal_noise", arcs=listing([*map(written, guessed)]))]
    edges = Edges.build(source, target, weights=weights[source, target])
    return MarkedGraph(nodes, edges, tuple(notes if guessed else ()))


def _arcs(values: Floats, paths: Ints | None) -> Flags:
    """Flag each arc that DirectLiNGAM finds, from row to column."""
    return np.asarray(DirectLiNGAM(prior_knowledge=paths).fit(values).adjacency_matrix_.T != 0)


def _least_squares(values: Floats, arcs: Flags) -> tuple[Floats, Floats]:
    """Regress each column on its parents, as lingam does, and return the weights and the noise."""
    centred, weights = values - values.mean(axis=0), np.zeros(arcs.shape)
    for child, parents in enumerate(arcs.T):
        weights[parents, child] = np.linalg.lstsq(centred[:, parents], centred[:, child])[0]
    return weights, centred - centred @ weights
