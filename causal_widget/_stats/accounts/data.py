"""How a table of data was read: the record of that, and its section."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import numpy as np

from ..._base.errors import GraphError
from ..._base.messages import Message, for_reader, is_warning, listing, quote, say, shareable
from ..._base.provenance import ColumnAsRead, Provenance, method_notes, software
from ..._scores.chapter import Chapter, Row, Table
from ..._scores.evidence import Words
from ..columns import Column
from ..data_table import DataTable
from ..sampling import Sampling
from ..table_options import TableOptions

_MOST_NAMED = 20


def provenance_of(
    table: DataTable,
    options: TableOptions,
    columns: Mapping[str, str],
    steps: Iterable[str],
) -> Provenance:
    """`columns` has the table's name for each column in use, by the name to show for it."""
    read = []
    for name, own in columns.items():
        with suppress(GraphError):  # a learner may have read what no test could
            read.append(column_as_read(name, table.column(own)))
    reading = tuple(_reading(options.within(set(map(table.own_name, columns.values())))))
    return Provenance(software(), table.file or "", table.rows, tuple(read), reading, tuple(steps))


def column_as_read(name: str, column: Column) -> ColumnAsRead:
    missing = int(np.isnan(column.values).sum())
    return ColumnAsRead(
        name, "number" if column.levels is None else "category", column.distinct, missing
    )


def with_notes(provenance: Provenance, notes: Iterable[str]) -> Provenance:
    """Add a result's notes, but none on a column that it was handed and did not use."""
    places = {Message("check.column", name=quote(column.name)) for column in provenance.columns}

    def is_on_a_spare_column(note: str) -> bool:
        place = note.values.get("place") if isinstance(note, Message) else None
        return isinstance(place, Message) and place.key == "check.column" and place not in places

    others = (note for note in notes if not method_notes([note]))  # those are among the methods
    kept = [note for note in others if not is_on_a_spare_column(note)]
    reading = *provenance.reading, *_codes_in(kept)
    return provenance._replace(notes=tuple(map(shareable, kept)), reading=reading)


def _codes_in(notes: Iterable[str]) -> Iterator[str]:
    """Such a code is one of a fixed list, as 99 and -999 are, so naming it quotes no row."""
    for parts in (note.values for note in notes if isinstance(note, Message)):
        what = parts.get("what")
        if isinstance(what, Message) and what.key == "table.codes":
            yield Message("methods.code_in", place=parts["place"], **what.values)


def _reading(own: TableOptions) -> Iterator[str]:
    """Say what the user declared of the columns, and what was left to the defaults."""
    if own.categories:
        yield Message("methods.categories", names=listing(sorted(own.categories), _MOST_NAMED))
    if own.missing is None:
        yield Message("methods.missing_found")
    elif own.missing:
        yield Message("methods.missing_given", values=listing(own.missing, _MOST_NAMED))
    else:
        yield Message("methods.missing_none")
    for name, values in own.missing_by_column.items():
        key = "methods.missing_in" if values else "methods.missing_none_in"
        yield Message(key, name=quote(name), values=listing(values, _MOST_NAMED))


def sampling_step(sampling: Sampling) -> str:
    if sampling.clusters is not None:
        return Message("methods.clusters", count=len(np.unique(sampling.clusters)))
    if sampling.order is not None:
        return Message("methods.changes" if sampling.wanders else "methods.series")
    return Message("methods.independent")


def data_warnings(provenance: Provenance) -> tuple[Words, ...]:
    return tuple(Words.of(note) for note in provenance.notes if is_warning(note))


def data_chapter(provenance: Provenance, lang: str) -> Chapter:
    """The warnings are not in it, since they stand beside the answers."""
    file, count = provenance.file, provenance.rows
    key = "document.data_file" if file else "document.data_table"
    rows = [
        Row([name, say(f"ui.data_{kind}", lang), f"{values:,}", f"{missing:,}"])
        for name, kind, values, missing in sorted(provenance.columns, key=lambda c: -c.missing)
    ]
    titles = ("ui.data_column", "ui.data_kind", "document.distinct", "document.missing")
    table = Table(say("document.columns", lang), [say(t, lang) for t in titles], rows, [2, 3])
    return Chapter(
        say("check.data", lang),
        "data",
        paragraphs=[say(key, lang, file=file, rows=count)] if count else [],
        tables=[table] if rows else [],
        notes=[for_reader(note, lang) for note in provenance.notes if not is_warning(note)],
    )
