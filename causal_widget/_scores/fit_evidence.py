"""What a table of data says about two graphs, as evidence."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from .._base.messages import LANGUAGES, Message, say
from .best_fit import best_fit
from .evidence import Cell, Evidence, Mark, OnPair, Side, Words, without_nan
from .fit_words import MOST_MARKED, fit_in_words, fit_question, fit_section
from .fits import Claim, Fit, readable_strength
from .pair import AlignedPair

_SIDES: tuple[Side, ...] = get_args(Side)
_FIELDS = Claim._fields[3:-1]


def fit_evidence(of_sides: Iterable[Fit], pair: AlignedPair) -> Evidence:
    fits = [fit.spelled_as(pair.reference.nodes) for fit in of_sides]
    named, sides = list(zip(pair.titles, fits, strict=False)), dict(zip(_SIDES, fits, strict=False))
    is_cut = any(fit.figures["contradicted"] > MOST_MARKED for fit in fits if not fit.error)
    key = Words.of(Message("check.band_key_cut" if is_cut else "check.band_key", most=MOST_MARKED))
    marks = [_marks(*each, key) for each in zip(_SIDES, pair.names, fits, strict=False)]
    claims = {claim.ends: claim for fit in fits for claim in fit.claims}
    pairs = (
        OnPair(*claim[:2], tuple(own[ends] for own in marks if ends in own), _cells(fits, ends))
        for ends, claim in claims.items()
    )
    columns = [f"{side}_{name}" for side in sides for name in _FIELDS]
    return Evidence(
        "check",
        tuple(pairs),
        (*columns, *(f"{side}_curved" for side in sides)),
        sentence=Words.of(best_fit(named)),
        captions=tuple(Words.of(partial(fit_in_words, *each)) for each in named),
        headings={
            side: Words.of(partial(_heading, fit)) for side, fit in sides.items() if not fit.error
        },
        figures=without_nan(fits[-1].figures),
        section={
            lang: fit_section(named, lang) | {"large": _large(named, lang)} for lang in LANGUAGES
        },
        data={side: _as_json(fit) for side, fit in sides.items()},
        question=Words.of(fit_question(len(fits))),
    )


def _large(named: list[tuple[str, Fit]], lang: str) -> list[tuple[str, str]]:
    figures = []
    for name, fit in named:
        if not fit.error:
            figures.append((say("card.misfit_of", lang, name=name), readable_strength(fit.misfit)))
            count = f"{fit.figures['contradicted']:,}"
            figures.append((say("card.contradictions_of", lang, name=name), count))
    return figures


def _marks(side: Side, name: str, fit: Fit, key: Words) -> dict[frozenset[str], Mark]:
    """Put "?" on each edge without support, and a band with "!" on the strongest contradictions."""
    remarks = {
        verdict: Words.of(Message(f"check.remark_{verdict}", name=name))
        for verdict in ("contradicted", "unsupported")
    }
    plain = {
        "contradicted": Mark(remarks["contradicted"]),
        "unsupported": Mark(
            remarks["unsupported"], side, "?", key=Words.of(Message("check.doubt_key"))
        ),
    }
    band = Mark(remarks["contradicted"], side, "!", is_banded=True, key=key)
    marks = {claim.ends: plain[claim.verdict] for claim in fit.claims if claim.verdict in plain}
    return marks | {claim.ends: band for claim in fit.strongest_contradictions(MOST_MARKED)}


def _cells(fits: list[Fit], ends: frozenset[str]) -> tuple[Cell, ...]:
    cells, curved = list[Cell](), list[Cell]()
    for claim in (fit.by_pair.get(ends) for fit in fits):
        own = without_nan(claim._asdict()) | {"given": "; ".join(claim.given)} if claim else {}
        cells += map(own.get, _FIELDS)
        curved.append(own.get("curved"))
    return (*cells, *curved)


def _heading(fit: Fit, lang: str) -> str:
    words = say("check.count_contradicted", lang, count=fit.figures["contradicted"])
    if fit.short_of_rows:
        words += f" · {say('table.count_untested', lang, count=fit.short_of_rows)}"
    return words


def _as_json(fit: Fit) -> dict[str, object]:
    claims = [without_nan(claim._asdict()) for claim in fit.claims]
    return without_nan(fit.figures) | {"error": fit.error and str(fit.error), "claims": claims}
