"""The chosen effect as a question: its answer in a sentence, and the pairs that move it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from ..._graph.cpdag import find_cycle
from ..._graph.editing import marks_between, with_marks, with_nodes
from ..._graph.model import MarkedGraph
from ..._graph.shares import with_threshold
from ..._scores.effect_words import effect_in_words
from ..._scores.fits import Estimate
from ..._stats.repairs import is_notable, nothing_moves, shift, suggested
from ..cache import Cache
from ..decisions import differing_pairs
from ..memo import Identity
from ..results.check import ShownCheck
from ..results.knowledge import given_rules
from ..state import State

# Beyond so many differences, working out what each does to the estimate would be felt.
MOST_DIFFERENCES = 200
Shifts = Mapping[frozenset[str], float]


def asked_of(state: State) -> ShownCheck | None:
    """Return the check, if it has data and an effect has been chosen."""
    check, (exposure, outcome) = ShownCheck.held_by(state), state.chosen.ends
    is_asked = exposure is not None and outcome is not None and exposure != outcome
    return check if check and check.holds_data and is_asked and not state.is_concealed else None


def by_differences(state: State, cache: Cache, graph: MarkedGraph, other: MarkedGraph) -> Shifts:
    """Say how far the estimate moves where one pair takes the other's edges, if it does."""
    if (check := asked_of(state)) is None:
        return {}

    def compute() -> Shifts:
        pairs, whole = differing_pairs(graph, other), with_nodes(graph, list(other.names))
        ways = [(min(ends), max(ends)) for ends in pairs if len(pairs) <= MOST_DIFFERENCES]
        edits = ((way, with_marks(whole, *way, marks_between(other, *way))) for way in ways)
        before = check.estimates_of(state, graph)
        return _notable(_shifts(check, state, before, edits), before)

    key = Identity(check), graph, other, graph.latent, state.chosen.ends, state.compared.level
    return cache.remembered("shifts by differences", key, compute)


def on_screen(state: State, cache: Cache) -> Shifts:
    """Say that of the graph on the right, where it takes the edges of the one on the left."""
    pair = cache.shown(state).pair
    return by_differences(state, cache, pair.estimate, pair.reference)


def has_estimate(state: State) -> bool:
    check = asked_of(state)
    estimates = check.estimates(state, *state.sides[-1]) if check else []
    return any(not math.isnan(each.estimate) for each in estimates)


def by_repairs(state: State, cache: Cache) -> tuple[Shifts, list[str]]:
    """Say the same of both graphs' repairs, and name each graph in which none matters."""
    if (check := asked_of(state)) is None:
        return {}, []

    def compute() -> tuple[Shifts, list[str]]:
        found: dict[frozenset[str], float] = {}
        sentences: list[str] = []
        for name, threshold in state.sides:
            graph = with_threshold(state.graphs[name], threshold)
            edits = suggested(graph, check.fit(state, name, threshold), given_rules(state))
            before = check.estimates(state, name, threshold)
            own = _shifts(check, state, before, ((edge[:2], edited) for edge, edited in edits))
            sentences += filter(None, [nothing_moves(name, list(own.values()), before)])
            found |= {
                ends: max(far, found.get(ends, 0)) for ends, far in _notable(own, before).items()
            }
        return found, sentences

    key = Identity(cache.card(state)), Identity(check), state.chosen.ends
    return cache.remembered("shifts by repairs", key, compute)


def _shifts(
    check: ShownCheck,
    state: State,
    before: Sequence[Estimate],
    edits: Iterable[tuple[tuple[str, str], MarkedGraph]],
) -> Shifts:
    found: dict[frozenset[str], float] = {}
    for ends, edited in edits:
        if find_cycle(edited.edges, edited.names):  # it has no estimate, and the card says why
            continue
        far = shift(before, check.estimates_of(state, edited))
        found[frozenset(ends)] = max(far, found.get(frozenset(ends), 0))
    return found


def _notable(shifts: Shifts, before: Sequence[Estimate]) -> Shifts:
    return {ends: far for ends, far in shifts.items() if is_notable(far, before)}


def answer(state: State) -> str:
    """Say what the effect is: once if both graphs agree, and otherwise for each."""
    if (check := ShownCheck.held_by(state)) is None:
        return ""
    found = {name: own for name, at in state.sides if (own := check.estimates(state, name, at))}
    return effect_in_words(found, state.chosen.ends, state.language)
