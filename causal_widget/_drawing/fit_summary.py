"""What the data say about graphs, in words and figures."""

import math
from collections.abc import Iterable

from .._base.messages import Message, say, translate
from .._scores.fits import Claim, Estimate, Fit
from .types import FitRow, FitTable

# How many of a graph's contradictions are drawn, and named beside its figures.
MOST_MARKED = 5
CAVEATS = ("check.flattered", "check.equivalent", "check.many_rows")


def claim_in_words(claim: Claim, lang: str) -> str:
    key = "check.edge" if claim.mark else "check.independent"
    words = say(key, lang, source=claim.source, target=claim.target, mark=claim.mark)
    if not claim.given:
        return words
    return say("check.given", lang, claim=words, names=", ".join(claim.given))


def strength(claim: Claim, lang: str) -> str:
    figure = f"{claim.strength:z.2f}".replace("-", "−") if claim.is_tested else "–"
    return say("check.curved", lang, strength=figure) if claim.is_curved else figure


def verdict_in_words(claim: Claim, lang: str) -> str:
    if claim.verdict == "untested":
        return say("check.too_few" if claim.rows else "check.inseparable", lang, rows=claim.rows)
    p = claim.p_value if claim.mark else claim.p_adjusted
    return say(
        "check.tested" if claim.mark else "check.tested_adjusted",
        lang,
        verdict=Message(f"check.{claim.verdict}"),
        strength=strength(claim, lang),
        p="< 0.001" if p < 0.001 else f"= {p:.3f}",
        rows=claim.rows,
    )


def fit_in_words(name: str, fit: Fit, lang: str) -> str:
    if fit.error:
        return f"{translate(name, lang)}: {translate(fit.error, lang)}"
    words = say("check.fit", lang, name=name, **fit.figures)
    return words if math.isnan(fit.bic) else f"{words} · BIC {_whole(fit.bic)}"


def fit_table(fits: Iterable[tuple[str, Fit]], lang: str) -> FitTable:
    rows = [_row(translate(name, lang), fit, lang) for name, fit in fits]
    return {"rows": rows, "caveats": [say(key, lang) for key in ("check.terms", *CAVEATS)]}


def _row(name: str, fit: Fit, lang: str) -> FitRow:
    count, cells = fit.figures, ["–"] * 3
    if not fit.error:
        cells = [
            f"{count['contradicted']:,} / {count['independences']:,}",
            f"{count['unsupported']:,} / {count['edges']:,}",
            "–" if math.isnan(fit.bic) else _whole(fit.bic),
        ]
    strongest = ", ".join(
        f"{claim.source} – {claim.target} ({strength(claim, lang)})"
        for claim in fit.strongest_contradictions(MOST_MARKED)
    )
    remarks = [fit.error, *fit.notes]
    if fit.short_of_rows:
        remarks.append(Message("table.untested", count=fit.short_of_rows))
    return {
        "name": name,
        "cells": cells,
        "strongest": strongest and say("check.strongest", lang, pairs=strongest),
        "remarks": [translate(note, lang) for note in remarks if note],
    }


def estimate_in_words(found: Estimate, lang: str) -> tuple[str, str]:
    """The figure, and what it was adjusted for."""
    if found.reason:
        return "–", translate(found.reason, lang)
    if found.low == found.high == 0:
        return "0", say("check.no_path", lang)
    # Two digits of the interval's width.
    width = (found.high - found.low) or abs(found.estimate)
    digits = max(1 - math.floor(math.log10(width)), 0)
    value, low, high = (f"{each:z,.{digits}f}".replace("-", "−") for each in found[1:4])
    how = say(
        "check.adjusted" if found.given else "check.unadjusted", lang, names=", ".join(found.given)
    )
    return say("check.interval", lang, value=value, low=low, high=high), how


def _whole(value: float) -> str:
    return f"{value:z,.0f}".replace("-", "−")
