"""What the data say: about each pair under Differences, and about each graph under Graphs."""

from typing import Literal, TypedDict

from ..._base.errors import graph_error
from ..._base.messages import say, translate
from ..._base.types import PairPlot
from ..._drawing import summary
from ..._drawing.view import View
from ..._scores.evidence import EvidenceSection
from ..._scores.fit_words import claim_in_words, fit_section, strength, taken_out, verdict_in_words
from ..._scores.fits import Claim, Fit, Verdict
from ..._scores.pair import AlignedPair
from ..action import Context, Download, quiet_action
from ..cache import Cache
from ..results.check import ShownCheck
from ..saved.encoder import as_json
from ..state import State
from ..types import Pager, page_of
from . import question

_MOST_POINTS = 600


class ClaimCell(TypedDict):
    verdict: Verdict
    label: str
    detail: str


class ClaimRow(TypedDict):
    ends: tuple[str, str]
    sides: list[ClaimCell | None]
    remark: str


class ShownClaim(TypedDict):
    graph: str
    claim: str
    verdict: Verdict | None
    result: str
    # What was done to the values in its plot.
    takenOut: str


class PairClaims(TypedDict):
    """These are the claims on a card, whose plots the browser then asks for."""

    sides: list[ShownClaim]
    # Changes whenever the plots would. It is blank without data, and `noData` then says so.
    plots: str
    noData: str
    # What a plot of bars has on its y axis.
    barsLabel: str


class ClaimListing(TypedDict):
    listing: Literal["claims"]
    caption: str
    about: str
    rows: list[ClaimRow]
    pager: Pager


class FitSection(TypedDict):
    section: Literal["fit"]
    source: str
    # That it was saved without its data, or nothing.
    noData: str
    table: EvidenceSection
    # The name of the graph in each row.
    graphs: list[str]


def fits_section(check: ShownCheck, state: State, cache: Cache) -> FitSection:
    lang, fits = state.language, []
    for name, graph in state.graphs.items():
        threshold = state.threshold_of(name)
        title = summary.with_threshold(name, graph, threshold)
        fits.append((title, check.fit(state, name, threshold)))
    return {
        "section": "fit",
        "source": f"{check.source(lang)} · {summary.basis(state.level, (), lang)}",
        "noData": "" if check.holds_data else say("check.saved_only", lang),
        "table": fit_section(fits, lang),
        "graphs": list(state.graphs),
    }


def _fits(state: State, pair: AlignedPair) -> tuple[ShownCheck, list[Fit]]:
    check = ShownCheck.held_by(state)
    assert check is not None
    return check, [check.fit(state, *side).spelled_as(pair.reference.nodes) for side in state.sides]


def claim_listing(state: State, cache: Cache, view: View) -> ClaimListing:
    lang, fits = state.language, _fits(state, view.pair)[1]
    shifts, sentences = question.by_repairs(state, cache)
    every = (claim for fit in fits for claim in fit.claims)
    ranked = sorted(every, key=lambda claim: (-shifts.get(claim.ends, 0), claim.rank))
    if (focus := state.chosen.focus) is not None:
        ranked = [claim for claim in ranked if focus in (claim.source, claim.target)]
    firsts = {claim.ends: claim for claim in reversed(ranked)}
    pairs = [claim for claim in ranked if firsts[claim.ends] is claim]
    shown, pager = page_of(len(pairs), state.tools.page)
    caption = [say("check.pairs", lang, count=len(pairs))]
    caption += [] if focus is None else [say("scene.rows_at", lang, name=focus)]
    return {
        "listing": "claims",
        "caption": " · ".join(caption),
        "about": " ".join(translate(sentence, lang) for sentence in sentences),
        "rows": [
            {
                "ends": (claim.source, claim.target),
                "sides": [_cell(f.by_pair.get(claim.ends), claim.source, lang) for f in fits],
                "remark": say("card.moves", lang) if claim.ends in shifts else "",
            }
            for claim in pairs[shown]
        ],
        "pager": pager,
    }


def pair_claims(state: State, pair: AlignedPair) -> PairClaims:
    (check, fits), lang = _fits(state, pair), state.language
    sides: list[ShownClaim] = []
    for title, fit in zip(pair.titles, fits, strict=False):
        own = fit.by_pair.get(frozenset(state.chosen.selection))
        lacking = translate(fit.error, lang) if fit.error else say("check.no_claim", lang)
        sides.append(
            {
                "graph": translate(title, lang),
                "claim": claim_in_words(own, lang) if own else lacking,
                "verdict": own.verdict if own else None,
                "result": verdict_in_words(own, lang) if own else "",
                "takenOut": taken_out(own, lang) if own else "",
            }
        )
    return {
        "sides": sides,
        "plots": f"{id(check)} {state.chosen.selection} {sides}" if check.holds_data else "",
        "noData": "" if check.holds_data else say("check.saved_only", lang),
        "barsLabel": say("check.above_expected", lang, name="{name}"),
    }


def _cell(claim: Claim | None, first: str, lang: str) -> ClaimCell | None:
    """The mark is read from `first`, as the row's heading is."""
    if claim is None:
        return None
    mark = claim.mark or say("check.no_edge", lang)
    if claim.mark and claim.source != first:
        mark = mark[::-1].translate(str.maketrans("<>", "><"))
    label = say(f"check.{claim.verdict}", lang)
    detail = f"{mark} ({strength(claim, lang)})"
    return {"verdict": claim.verdict, "label": label, "detail": detail}


@quiet_action
def pair_plots(state: State, context: Context, ends: tuple[str, str]) -> Download:
    """A plot holds rows, so it goes as a message: the widget's state is saved with a notebook."""
    check = ShownCheck.held_by(state)
    if check is None or check.checker is None:
        raise graph_error("check.needs_data")
    plots: list[PairPlot | None] = []
    for name, threshold in state.sides:
        fit, scope = check.fit(state, name, threshold), check.scope(state)
        is_known = not fit.error and all(map(scope.holds, ends)) and ends[0] != ends[1]
        found = check.checker.plot(fit, scope, ends, _MOST_POINTS) if is_known else None
        plots.append(found[1] if found else None)
    return Download(state, "plots.json", as_json(plots))
