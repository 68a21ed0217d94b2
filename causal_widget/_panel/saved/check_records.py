"""What a saved panel keeps of a check: the findings, and none of the rows."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from ..._graph.model import MarkedGraph
from ..._scores.fits import Estimate, Fit
from ..._stored import stored_claim
from .encoder import graph_record, note_record
from .format import Count, Graph, Note, Record, Spread
from .provenance_records import ProvenanceRecord
from .records import read_note, require

_Number = float | None
_Verdict = Literal["contradicted", "unsupported", "supported", "consistent", "untested"]
_Claim = tuple[str, str, str | None, tuple[str, ...], Count, _Number, _Number, _Number, _Verdict]


class EstimateRecord(Record):
    given: tuple[str, ...]
    estimate: _Number
    low: _Number
    high: _Number
    contrast: str
    rows: Count
    notes: list[Note]
    is_0_or_1: bool = False


class FitRecord(Record):
    """`graph` has had its threshold. NaN is null."""

    graph: Graph
    claims: list[_Claim]
    bic: _Number
    error: Note | None
    notes: list[Note]
    # Whether each claim is curved.
    curved: list[bool] | None = None
    has_dependent_rows: bool = False
    effects: list[EstimateRecord] = msgspec.field(default_factory=list)
    # Earlier panels have these in place of the effects, with the reason for each that is lacking.
    estimates: list[tuple[tuple[str, ...], _Number, _Number, _Number, Note | None]] | None = None


class ChoicesRecord(Record):
    """How the user had the table's columns read. They go by the table's own names."""

    categories: list[str]
    missing: dict[str, tuple[str, ...]]
    clusters: str | None
    nodes: dict[str, str]


class CheckRecord(Record):
    """The estimates are of the effect of `exposure` on `outcome`."""

    rows: Count
    level: str
    exposure: str | None
    outcome: str | None
    fits: list[FitRecord]
    spreads: dict[str, Spread] = msgspec.field(default_factory=dict)
    choices: ChoicesRecord | None = None
    provenance: ProvenanceRecord | None = None


def fit_record(graph: MarkedGraph, fit: Fit, estimates: Sequence[Estimate]) -> FitRecord:
    claims: list[Any] = [claim[:-1] for claim in fit.claims]
    return FitRecord(
        graph_record(graph),
        claims,
        fit.bic,
        note_record(fit.error) if fit.error else None,
        list(map(note_record, fit.notes)),
        [claim.curved for claim in fit.claims],
        fit.has_dependent_rows,
        [EstimateRecord(*e[:-2], list(map(note_record, e.notes)), e.is_0_or_1) for e in estimates],
    )


def read_fit(record: FitRecord) -> Fit:
    rows = [[*claim[:5], *map(_nan, claim[5:8]), claim[8]] for claim in record.claims]
    if record.curved is not None:
        require(len(record.curved) == len(rows), "curved")
        rows = [[*row, is_curved] for row, is_curved in zip(rows, record.curved, strict=True)]
    error = read_note(record.error) if record.error else None
    claims, notes = tuple(map(stored_claim, rows)), tuple(map(read_note, record.notes))
    return Fit(claims, _nan(record.bic), error, notes, record.has_dependent_rows)


def read_estimates(record: FitRecord) -> list[Estimate]:
    found = []
    for each in record.effects:
        figures, notes = map(_nan, (each.estimate, each.low, each.high)), map(read_note, each.notes)
        about = each.contrast, each.rows, tuple(notes), each.is_0_or_1
        found.append(Estimate._make([each.given, *figures, *about]))
    for given, value, low, high, reason in record.estimates or ():
        if reason:
            found.append(Estimate.lacking(read_note(reason)))
        elif low == high == 0:
            found.append(Estimate.assumed_zero("")._replace(given=given))
        else:
            found.append(Estimate(given, _nan(value), _nan(low), _nan(high), "", 0, ()))
    return found


def _nan(value: float | None) -> float:
    return math.nan if value is None else value
