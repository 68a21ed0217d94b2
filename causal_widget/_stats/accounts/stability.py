"""How stable each pair is over the resamples of a bootstrap."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..._base.messages import Message, say
from ..._base.numerals import percent
from ..._base.provenance import Provenance
from ..._graph.stability import STABLE
from ..._scores.cell_words import edge_text, interval_text
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Evidence, Mark, Side, Words, in_each_language
from .data import data_chapter, data_warnings

_MOST_NAMED = 5


class StablePair(NamedTuple):
    """These are the columns of `Stability.edges`."""

    source: str
    mark: str
    target: str
    adjacency: float = 0
    share: float = 0
    weight: float = math.nan
    low: float = math.nan
    high: float = math.nan

    def as_marks(self, side: Side | None, title: str = "") -> tuple[Mark, Mark]:
        """Mark the pair's share and its direction apart, so that a key has only what is drawn.

        `title` names the bootstrap, where that is not plain.
        """
        shares = {"adjacency": percent(self.adjacency), "share": percent(self.share)}
        text = Message("stability.shares", edge=" ".join(self[:3]), **shares)
        text = text if self.mark else Message("stability.never")
        text = Message("stability.of", name=title, text=text) if title else text
        label = shares["adjacency"] if self.adjacency < STABLE else ""
        written, opened = (
            Words.of(Message(key, least=percent(STABLE)))
            for key in ("document.share_key", "document.open_key")
        )
        has_head = "<" in self.mark or ">" in self.mark
        return (
            Mark(Words.of(text), side, label, key=written),
            Mark(None, side, is_open=self.share < STABLE, key=opened if has_head else None),
        )


def stability_account(
    pairs: Sequence[StablePair], provenance: Provenance | None, name: str = ""
) -> Evidence:
    """How the resamples were drawn is among the graph's notes, so that it follows the graph."""
    pairs = sorted(pairs, key=lambda pair: (-pair.adjacency, -pair.share))
    joined = [pair for pair in pairs if pair.adjacency >= STABLE]
    alike = sum(pair.share >= STABLE for pair in pairs)
    counts = {"total": len(pairs), "pairs": len(joined), "edges": alike}
    sentence = Message(
        "document.stable" if pairs else "document.none_joined", least=percent(STABLE), **counts
    )
    if joined:
        named = ", ".join(f"{pair.source} – {pair.target}" for pair in joined[:_MOST_NAMED])
        surest = Message("document.surest", pairs=named)
        sentence = Message("adjustment.then", first=sentence, second=surest)

    def chapters(lang: str) -> list[Chapter]:
        data = [data_chapter(provenance, lang)] if provenance else []
        return [_shares(pairs, name, lang), *data]

    return Evidence(
        "stability",
        sentence=Words.of(Message("stability.of", name=name, text=sentence) if name else sentence),
        method=Words.joined(provenance.reading) if provenance else None,
        question=Words.of(Message("document.ask_stability")),
        title=Words.of(Message("document.stability")),
        warnings=data_warnings(provenance) if provenance else (),
        chapters=in_each_language(chapters),
        software=provenance.software if provenance else None,
    )


def _shares(pairs: Sequence[StablePair], name: str, lang: str) -> Chapter:
    has_weights = any(not math.isnan(pair.weight) for pair in pairs)
    columns = ["edge", "joined", "this_edge", *(["median_weight"] if has_weights else [])]
    rows = []
    for pair in pairs:
        edge = edge_text(pair.source, pair.mark, pair.target, lang)
        weight = interval_text(pair.weight, pair.low, pair.high, lang)
        rows.append(
            Row([edge, percent(pair.adjacency), percent(pair.share), weight][: len(columns)])
        )
    titles = [say(f"column.{column}", lang) for column in columns]
    table = Table(say("document.shares", lang), titles, rows, list(range(1, len(titles))))
    heading = say("document.resamples", lang)
    return Chapter(
        f"{heading}: {name}" if name else heading,
        tables=[table] if rows else [],
        terms={say(f"column.{c}", lang): say(f"glossary.{c}_is", lang) for c in columns[1:]},
        notes=[say("document.stable_is_not_true", lang)],
    )
