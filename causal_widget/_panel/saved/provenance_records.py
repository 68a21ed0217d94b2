"""What a saved panel keeps of how a result was computed, and of how its table was read."""

from typing import Literal

from ..._base.provenance import ColumnAsRead, Provenance
from .encoder import note_record
from .format import Count, Note, Record
from .records import read_note


class ProvenanceRecord(Record):
    software: str
    file: str
    rows: Count
    columns: list[tuple[str, Literal["number", "category"], Count, Count]]
    reading: list[Note]
    steps: list[Note]
    notes: list[Note]


def provenance_record(own: Provenance) -> ProvenanceRecord:
    sentences = (list(map(note_record, each)) for each in (own.reading, own.steps, own.notes))
    return ProvenanceRecord(own.software, own.file, own.rows, list(own.columns), *sentences)


def read_provenance(record: ProvenanceRecord | None) -> Provenance:
    """Panels before format version 4 have no such record."""
    if record is None:
        return Provenance()
    columns = tuple(map(ColumnAsRead._make, record.columns))
    sentences = (tuple(map(read_note, own)) for own in (record.reading, record.steps, record.notes))
    return Provenance(record.software, record.file, record.rows, columns, *sentences)
