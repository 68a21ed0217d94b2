"""Which levels apply to the pair on screen, and a word when another would judge it more fairly."""

from ..._base.messages import say
from ..._drawing import dialog
from ..._graph import marks
from ..._graph.levels import CPDAG, EXACT, LEVELS, PAG, SKELETON, SUMMARY, Level, is_lagged
from ..._graph.model import MarkedGraph
from ..._scores.scorecard import Scorecard
from ..state import State
from .notices import to_level
from .types import Notice

# Up to this many edges, a level is tried before it is recommended.
_MOST_TRIED = 2000


def _chosen(state: State) -> dict[str, MarkedGraph]:
    return {name: state.graphs[name] for name in (state.reference, state.estimate) if name}


def offered_levels(state: State) -> list[str]:
    graphs = _chosen(state).values()
    return [
        name
        for name, level in LEVELS.items()
        if name == state.level
        or (
            (level.is_for_all or any(map(level.suits, graphs)))
            and not any(map(level.ruled_out_by, graphs))
        )
    ]


def advice(state: State, card: Scorecard | None) -> Notice | None:
    graphs = _chosen(state)
    found = _fairer(graphs, LEVELS[state.level]) if len(graphs) == 2 else None
    if found is None or state.is_concealed:
        return None
    level, reason, name = found
    is_tried = card and level is CPDAG and len(card.pair.diff.pairs) <= _MOST_TRIED
    if card and is_tried and card.pair.at(CPDAG).failures.reference:
        return None
    lang, short = state.language, dialog.labels(state.graphs)[name]
    return {
        "text": say(f"advice.{reason}", lang, name=short),
        "severity": "info",
        "fixes": [to_level(state, level.name)],
    }


def _fairer(graphs: dict[str, MarkedGraph], level: Level) -> tuple[Level, str, str] | None:
    """A level, the catalogue's reason for it, and the graph that gives that reason."""
    lagged = [name for name, graph in graphs.items() if is_lagged(graph)]
    circled = [name for name, graph in graphs.items() if marks.has_circle(graph.edges.kind)]
    undirected = [name for name, graph in graphs.items() if marks.UNDIRECTED in graph.edges.kind]
    if len(lagged) == 1:
        return None if level is SUMMARY else (SUMMARY, "lagged_alone", lagged[0])
    if lagged:
        is_open = len({*circled, *undirected}) == 1
        if level is PAG or (level is EXACT and is_open):
            return CPDAG, "lagged" if is_open else "timed", [*circled, *undirected, *lagged][0]
        return None
    if level is PAG:
        return None
    if len(circled) == 1 and level is not SKELETON:
        return PAG, "pag", circled[0]
    for (name, graph), other in zip(graphs.items(), reversed(graphs.values()), strict=True):
        if any(node not in other.nodes.index for node in graph.latent):
            return PAG, "hidden", name
    return (CPDAG, "cpdag", undirected[0]) if level is EXACT and len(undirected) == 1 else None
