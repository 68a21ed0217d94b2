"""Which columns of an edge list hold the nodes, the marks and the weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..._base.errors import refusal
from ..._base.messages import Message, listing, quote
from ..._base.types import Floats
from ..._graph import marks
from ..._graph.nodes import fold, node_name
from ..arrays import counts_rows
from ..raw import RawEdges, edges_between
from .cells import check_decimal_commas, is_node_number, is_number, is_text, to_number, to_numbers
from .headers import SIGNS, is_mark, is_sign, kind_in, mostly, roles_in

Columns = Sequence[Sequence[str]]


@dataclass(frozen=True)
class _Layout:
    source: int
    target: int
    mark: int | None
    directed: int | None
    weight: int | None
    sign: int | None
    numbering: int | None


def _precedes_names(columns: Columns) -> bool:
    """Whether the first column holds numbers, and the two nodes come after it."""
    if len(columns) < 3 or not mostly(columns[0], is_number) or mostly(columns[2], is_number):
        return False
    return not mostly(columns[1], lambda cell: is_number(cell) or is_mark(cell))


def _numbers_the_rows(header: Sequence[str] | None, role: str | None, columns: Columns) -> bool:
    if len(columns) < 3 or role not in (None, "id") or not all(map(str.isdigit, columns[0])):
        return False
    if role or (header and not header[0]) or _precedes_names(columns):
        return True
    if len(columns) > 3 or not counts_rows(columns[0]):
        return counts_rows(columns[0])
    # Three columns of whole numbers, the last of which does not look like weights.
    return not header and all(map(str.isdigit, columns[2])) and not set(columns[2]) <= {"0", "1"}


def _find_layout(header: Sequence[str] | None, columns: Columns) -> _Layout:
    roles = roles_in(header) if header else [None] * len(columns)
    free = list(range(len(columns)))

    def take(role: str | None, test: Callable[[int], bool] = lambda i: False) -> int | None:
        found = [i for i in free if role and roles[i] == role] or [i for i in free if test(i)]
        if found:
            free.remove(found[0])
        return found[0] if found else None

    known = "source" in roles and "target" in roles
    source, target = (take("source"), take("target")) if known else (None, None)
    numbering = take(
        "id" if known else None, lambda i: i == 0 and _numbers_the_rows(header, roles[0], columns)
    )
    sign = take(
        "sign",
        lambda i: (
            (known or i > 1 + (numbering is not None))
            and mostly(columns[i], is_sign)
            and all(is_sign(cell) or not is_mark(cell) for cell in set(columns[i]))
        ),
    )
    mark = take(
        "mark", lambda i: len(columns) > 2 and mostly(columns[i], lambda c: kind_in(c) is not None)
    )
    directed, weight = take("directed"), None
    if source is None or target is None:
        weight = take(None, lambda i: i == 0 and len(free) > 2 and _precedes_names(columns))
        if len(free) < 2 or any(_holds_weights(roles[i], columns[i]) for i in free[:2]):
            raise refusal("error.two_columns")
        source, target = free.pop(0), free.pop(0)
    # A second "effect" column, as in lingam's from, to, effect, is the size of the effect.
    roles = ["weight" if role == "target" else role for role in roles]
    if weight is None:
        weight = take("weight", lambda i: mostly(columns[i], is_number))
    if not known and (texts := [i for i in free if mostly(columns[i], is_text)]):
        raise refusal("error.which_columns", found=quote(next(filter(None, columns[texts[0]]))))
    return _Layout(source, target, mark, directed, weight, sign, numbering)


def _holds_weights(role: str | None, column: Sequence[str]) -> bool:
    def is_fraction(cell: str) -> bool:
        return is_number(cell) and not (to_number(cell) or 0.0).is_integer()

    return mostly(column, is_number if role == "weight" else is_fraction)


def read_columns(
    header: Sequence[str] | None,
    columns: Columns,
    place: Callable[[int], str],
    *,
    from_file: bool = True,
) -> RawEdges:
    """An edge list from its columns of text. `place` names a row by its position."""
    layout = _find_layout(header, columns)
    sources, targets = columns[layout.source], columns[layout.target]
    written = None if layout.mark is None else columns[layout.mark]
    if written is None:
        sources, targets = _without_decimals(sources, targets)
    weights = _weights(layout, columns, place, from_file)
    rows: Sequence[int] = range(len(sources))
    isolated = []
    if "" in sources or "" in targets:
        for i in rows:
            if sources[i] and not targets[i] and written is not None and not written[i]:
                isolated.append(sources[i])
            elif not (sources[i] and targets[i]):
                raise refusal("error.missing_node", place(i))
        rows = [i for i in rows if targets[i]]
        sources, targets = [sources[i] for i in rows], [targets[i] for i in rows]
        weights = None if weights is None else weights[rows]
    raw = edges_between(sources, targets, _kinds(layout, columns, rows, place), weights)
    if isolated:
        declared = [*raw.nodes.names, *isolated]
        raw = replace(raw, nodes=edges_between([], [], declared=declared).nodes)
    notes = _notes(header, layout, columns)
    if from_file and written is None:
        notes += _look_alikes(raw.nodes.names)
    return replace(raw, notes=tuple(notes))


def _without_decimals(*ends: Sequence[str]) -> Sequence[Sequence[str]]:
    """Node numbers that were saved as floats, as whole numbers again."""
    if all(".0" in cell and is_node_number(cell) for column in ends for cell in column):
        return [[node_name(to_number(cell)) for cell in column] for column in ends]
    return ends


def _kinds(
    layout: _Layout, columns: Columns, rows: Sequence[int], place: Callable[[int], str]
) -> list[int] | None:
    if layout.mark is not None:
        cells = columns[layout.mark]
        meanings = {cell: kind_in(cell) for cell in set(cells)}
    elif layout.directed is not None:
        cells, kinds = columns[layout.directed], {1.0: marks.FORWARD, 0.0: marks.UNDIRECTED}
        meanings = {c: kinds.get(to_number(SIGNS.get(c.lower(), c))) for c in set(cells)}  # type: ignore[arg-type]
    else:
        return None
    found = []
    for i in rows:
        if (kind := meanings[cells[i]]) is None:
            raise refusal("error.mark", place(i), found=quote(cells[i]))
        found.append(kind)
    return found


def _weights(
    layout: _Layout, columns: Columns, place: Callable[[int], str], from_file: bool
) -> Floats | None:
    def numbers(column: int) -> Floats:
        return to_numbers([SIGNS.get(c.lower(), c) or "nan" for c in columns[column]], place)

    if layout.weight is not None and from_file:
        check_decimal_commas(columns[layout.weight])
    weights = None if layout.weight is None else numbers(layout.weight)
    if layout.sign is None:
        return weights
    signs = numbers(layout.sign)
    if weights is None:
        return signs
    if (signs < 0).any():  # otherwise the column may only say yes or no
        weights = np.where(np.isnan(signs), weights, np.abs(weights))
    return weights * np.where(np.isnan(signs), 1, np.sign(signs))


def _notes(header: Sequence[str] | None, layout: _Layout, columns: Columns) -> list[str]:
    labels = list(header or (f"#{i + 1}" for i in range(len(columns))))
    roles, named = roles_in(labels), bool(header) and not counts_rows([c for c in labels if c])
    notes: list[str] = []
    if named and roles[layout.source] != "source":
        a, b = quote(labels[layout.source]), quote(labels[layout.target])
        notes.append(Message("note.columns", source=a, target=b))
    if not header and layout.numbering is not None and mostly(columns[layout.source], is_number):
        notes.append(Message("warning.row_numbers"))
    unused = [label for i, label in enumerate(labels) if i not in vars(layout).values()]
    guessed = named if header else bool(unused)
    if layout.weight is not None and guessed and roles[layout.weight] not in ("weight", "target"):
        notes.append(Message("warning.weight_column", column=quote(labels[layout.weight])))
    if unused:
        notes.append(Message("note.unused_columns", columns=listing(unused)))
    return notes


def _look_alikes(names: Sequence[str]) -> list[str]:
    """A typed list declares no nodes, so a slip in one name makes a second node."""
    seen: dict[str, str] = {}
    for name in names:
        if (first := seen.setdefault(fold(name).rstrip("."), name)) != name:
            return [Message("warning.look_alikes", a=quote(first), b=quote(name))]
    return []
