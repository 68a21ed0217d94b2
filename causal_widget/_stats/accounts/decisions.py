"""The pairs that were settled by hand, with their reasons."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..._base.messages import Message, say
from ..._scores.cell_words import edge_text
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Evidence, OnPair, Words, in_each_language


class Decision(NamedTuple):
    """`was` and `now` are marks as read from `source`, and are blank for no edge."""

    source: str
    target: str
    was: str
    now: str
    reason: str


_ByGraph = Mapping[str, Sequence[Decision]]
# A reviewer wants the reasons on paper, where a fold does not open.
_SHOWN = 40


def settled_account(by_graph: _ByGraph) -> Evidence:
    """A table has one row for a pair. Where two graphs settle it, the later graph holds there."""
    latest = {frozenset(each[:2]): each for own in by_graph.values() for each in own}
    return Evidence(
        "decisions",
        tuple(map(_on_pair, latest.values())),
        ("decision_was", "decision_now", "decision_reason"),
        sentence=Words.joined(_counted(*each) for each in by_graph.items()),
        method=Words.joined(Message("methods.edited", name=name) for name in by_graph),
        data=[{"graph": name, **each._asdict()} for name, own in by_graph.items() for each in own],
        question=Words.of(Message("document.ask_decisions")),
        chapters=in_each_language(partial(_chapters, by_graph)),
    )


def _on_pair(decision: Decision) -> OnPair:
    """An edge is written with its ends, since a table may have the pair the other way round."""
    source, target, was, now, reason = decision
    edges = (
        f"{source} {mask} {target}" if mask else say("ui.nothing", "en") for mask in (was, now)
    )
    return OnPair(source, target, cells=(*edges, reason))


def _counted(name: str, decisions: Sequence[Decision]) -> Message:
    changed = sum(each.was != each.now for each in decisions)
    return Message("document.settled", name=name, changed=changed, kept=len(decisions) - changed)


def _chapters(by_graph: _ByGraph, lang: str) -> list[Chapter]:
    titles = [say(f"column.{name}", lang) for name in ("pair", "was", "now", "reason")]
    tables = []
    for name, decisions in by_graph.items():
        rows = []
        for source, target, was, now, reason in sorted(decisions, key=lambda d: d.was == d.now):
            before, after = (edge_text(source, mask, target, lang) for mask in (was, now))
            after = say("document.kept", lang) if was == now else after
            rows.append(Row([f"{source}, {target}", before, after, reason or "–"]))
        tables.append(Table(say("document.decided", lang, name=name), titles, rows, shown=_SHOWN))
    return [Chapter(say("document.decisions", lang), "decisions", tables=tables)]
