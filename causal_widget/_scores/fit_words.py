"""What the data say about graphs, in words and figures."""

import math
from collections.abc import Iterable, Sequence

from .._base.messages import Message, say, translate
from .best_fit import best_fit
from .evidence import EvidenceSection, SectionRow
from .fits import Claim, Estimate, Fit, readable_strength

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
    if not claim.is_tested:
        return "–"
    is_shown = claim.verdict in ("contradicted", "supported")
    figure = readable_strength(claim.strength if is_shown else round(claim.strength, 2))
    return say("check.curved", lang, strength=figure) if claim.curved else figure


def verdict_in_words(claim: Claim, lang: str) -> str:
    if claim.verdict == "untested":
        key = "check.fixed" if claim.rows else "check.inseparable"
        return say("check.too_few" if claim.lacks_rows else key, lang, rows=claim.rows)
    p = claim.p_value if claim.mark else claim.p_adjusted
    return say(
        "check.tested" if claim.mark else "check.tested_adjusted",
        lang,
        verdict=Message(f"check.{claim.verdict}"),
        strength=strength(claim, lang),
        p="< 0.001" if p < 0.001 else f"= {p:.3f}",
        rows=claim.rows,
    )


def taken_out(claim: Claim, lang: str) -> str:
    """Say what was done to the values in a claim's plot, if anything was."""
    return say("check.taken_out", lang, names=", ".join(claim.given)) if claim.given else ""


def plot_title(name: object, claim: Claim | None) -> list[str]:
    if claim is None:
        return [str(name), say("check.no_claim", "en")]
    verdict, _, figures = verdict_in_words(claim, "en").partition(": ")
    return [f"{name}: {verdict}", claim_in_words(claim, "en"), figures, taken_out(claim, "en")]


def fit_question(graphs: int) -> Message:
    return Message("document.ask_fit" if graphs > 1 else "document.ask_fit_alone")


def fit_in_words(name: str, fit: Fit, lang: str) -> str:
    if fit.error:
        return f"{translate(name, lang)}: {translate(fit.error, lang)}"
    return say("check.fit", lang, name=name, **fit.figures)


def fit_section(fits: Iterable[tuple[str, Fit]], lang: str) -> EvidenceSection:
    named = list(fits)
    no_bic = _why_no_bic([fit for _, fit in named])
    columns = ["contradicted", "unsupported", *([] if no_bic else ["bic"]), "misfit"]
    return {
        "heading": say("ui.fit_heading", lang),
        "sentence": translate(best_fit(named), lang),
        "titles": [say(f"ui.fit_{column}", lang) for column in columns],
        "rows": [_row(translate(name, lang), fit, columns, lang) for name, fit in named],
        "caveats": [say(key, lang) for key in ("check.terms", no_bic or "check.bic", *CAVEATS)],
    }


def _why_no_bic(fits: Sequence[Fit]) -> str | None:
    """Return the catalogue's entry for why the BIC would mislead, if it would."""
    if any(claim.curved for fit in fits for claim in fit.claims):
        return "check.no_bic_curved"
    if any(fit.has_dependent_rows for fit in fits):
        return "check.no_bic_dependent"
    return "check.no_bic" if all(math.isnan(fit.bic) for fit in fits) else None


def _row(name: str, fit: Fit, columns: Sequence[str], lang: str) -> SectionRow:
    count, cells = fit.figures, ["–"] * len(columns)
    if not fit.error:
        figures = {
            "misfit": readable_strength(fit.misfit),
            "contradicted": f"{count['contradicted']:,} / {count['independences']:,}",
            "unsupported": f"{count['unsupported']:,} / {count['edges']:,}",
            "bic": "–" if math.isnan(fit.bic) else _whole(fit.bic),
        }
        cells = [figures[column] for column in columns]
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
        "detail": strongest and say("check.strongest", lang, pairs=strongest),
        "remarks": [translate(note, lang) for note in remarks if note],
    }


def estimate_in_words(found: Estimate, lang: str) -> tuple[str, str]:
    """Return the figure, and what it was adjusted for, on which rows."""
    if math.isnan(found.low):
        return "0" if found.estimate == 0 else "–", ""
    # Two digits of the interval's width.
    width = (found.high - found.low) or abs(found.estimate) or 1
    digits = max(1 - math.floor(math.log10(width)), 0)
    value, low, high = (f"{each:z,.{digits}f}".replace("-", "−") for each in found[1:4])
    how = say(
        "check.adjusted" if found.given else "check.unadjusted", lang, names=", ".join(found.given)
    )
    if found.rows:  # the first saved panels did not keep them
        how = say("check.on_rows", lang, how=how, rows=found.rows)
    return say("check.interval", lang, value=value, low=low, high=high), how


def _whole(value: float) -> str:
    return f"{value:z,.0f}".replace("-", "−")
