"""What the panel's files hold beside the picture: the effect, the findings and the decisions."""

from collections.abc import Sequence
from dataclasses import replace

from ..._base.errors import GraphError
from ..._base.messages import Message
from ..._base.notes import graph_called
from ..._drawing.document.dossier import Dossier, left_out
from ..._drawing.view import View
from ..._scores.evidence import Evidence
from ..._stats.accounts.effect import adjustment_account, behind_estimates, refusal_account
from .. import spotlight
from ..cache import Cache, card_against_reference
from ..decisions import decisions_account
from ..result import shown_results
from ..results.check import ShownCheck
from ..state import State


def dossier_of(state: State, cache: Cache, current: View, *, every: bool) -> Dossier:
    """With `every` it is of all the graphs, and otherwise of those on screen alone."""
    names = list(state.graphs if every else state.shown)
    evidence = _effect(state, cache, current, names)
    for result in shown_results(state):
        evidence += result.accounts(state, names)
    evidence += decisions_account(state, names)
    pictures = _pictures(state, current) if every and not state.is_alone else Dossier()
    return replace(pictures, evidence=evidence)


def cautioned(state: State, view: View) -> View:
    """Add what the panel warns of, which a file has to tell its reader."""
    cautions = [view.pair.reversals.note] if view.pair.reversals else []
    for name, entry in state.entries.items():
        if entry.error:
            key = "warning.not_reread" if entry.reading else "warning.unread"
            cautions.append(Message(key, name=graph_called(name)))
    return replace(view, options=replace(view.options, cautions=tuple(cautions)))


def behind_answer(state: State) -> str:
    """Say what the estimates of the graphs on screen are adjusted for, if there are data."""
    check = ShownCheck.held_by(state)
    found = {name: check.estimates(state, name, at) for name, at in state.sides if check}
    return behind_estimates(found, state.language)


def _effect(state: State, cache: Cache, current: View, names: Sequence[str]) -> list[Evidence]:
    exposure, outcome = state.chosen.ends
    if exposure is None or outcome is None or exposure == outcome or state.is_concealed:
        return []
    if check := ShownCheck.held_by(state):
        return [check.effect_account(state, (exposure, outcome), names)]
    found = spotlight.adjusted(state, cache, current.card)
    assert found is not None
    if isinstance(found, str):
        return [refusal_account((exposure, outcome), found)]
    return [adjustment_account(current.pair, found)]


def _pictures(state: State, current: View) -> Dossier:
    """Offer a picture for each estimate, with a remark on each that has none."""
    view = replace(current.options, window=None, whole=None, marked=frozenset())
    pictures: list[View] = []
    remarks: list[str] = []
    for name in state.graphs:
        try:
            if name == state.compared.estimate:
                pictures.append(current)
            elif name != state.compared.reference:
                pictures.append(cautioned(state, View(card_against_reference(state, name), view)))
        except GraphError as error:
            remarks.append(left_out(name, error))
    return Dossier(offered=pictures, remarks=remarks)
