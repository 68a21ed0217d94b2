"""Which columns of an edge list hold the nodes, the marks and the weights."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .._base.errors import refusal
from .._base.messages import Message, listing, quote
from .._base.types import Floats
from .arrays import counts_rows
from .cells import check_decimal_commas, is_number, is_text, to_number, to_numbers
from .matching import fold
from .raw import MARK_SPELLINGS, RawEdges, edges_between, mark_kind

_WORDS = {
    "source": "from source src cause parent tail start origin regulator tf fromnode fromnodeid "
    "sourcenode 原因 始点 親 親ノード 起点 原因変数",
    "target": "to target dst dest destination effect child head end tonode tonodeid targetnode "
    "targetgene 結果 終点 子 子ノード 結果変数",
    "mark": "mark dependency arrow edgetype 向き 矢印",
    "weight": "weight coefficient coef coeff beta estimate strength score value probability prob "
    "frequency freq confidence importance w 重み 係数 強さ 確率 スコア 効果",
    "sign": "sign 符号",
    "id": "id no index idx row edgeid unnamed0 番号",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_SIGNS = {"+": "1", "-": "-1", "−": "-1", "positive": "1", "negative": "-1", "正": "1", "負": "-1"}
_SIGNS |= {"activation": "1", "inhibition": "-1", "repression": "-1"}


@dataclass(frozen=True)
class _Layout:
    source: int
    target: int
    mark: int | None
    weight: int | None
    sign: int | None
    numbering: int | None


def _roles(header: Sequence[str]) -> list[str | None]:
    return [_ROLES.get(re.sub(r"[\W_]", "", fold(cell))) for cell in header]


def is_known_header(header: Sequence[str], rows: int | None = None) -> bool:
    """Whether these labels name an edge list's source and target columns.

    A square table of `rows` rows is a matrix instead when it has more labels than an edge list
    needs: its variables merely include a "cause" and an "effect".
    """
    roles = _roles(header)
    if rows == len(header) and roles.count(None) > max(1, len(header) - 4):
        return False
    return "source" in roles and "target" in roles


def is_mark(cell: str) -> bool:
    return cell in MARK_SPELLINGS


def is_sign(cell: str) -> bool:
    return cell.lower() in _SIGNS


def mostly(column: Sequence[str], test: Callable[[str], bool]) -> bool:
    sample = [cell for cell in column[:200] if cell]
    return 2 * sum(map(test, sample)) > len(sample)


def _find_layout(header: Sequence[str] | None, columns: Sequence[Sequence[str]]) -> _Layout:
    roles = _roles(header) if header else [None] * len(columns)
    free = list(range(len(columns)))

    def take(role: str, test: Callable[[int], bool] | None = None) -> int | None:
        named = [i for i in free if roles[i] == role]
        found = named or [i for i in free if test and test(i)]
        if found:
            free.remove(found[0])
        return found[0] if found else None

    def precedes_names(i: int) -> bool:
        """Whether this is a first column of numbers that cannot be the source."""
        if i or len(columns) < 3 or not mostly(columns[0], is_number):
            return False
        names = not mostly(columns[1], lambda cell: is_number(cell) or is_mark(cell))
        return names and not mostly(columns[2], is_number)

    def is_numbering(i: int) -> bool:
        if i or len(columns) < 3 or roles[0]:
            return False
        if header and not header[0]:
            return True
        counts = len(columns) > 3 and counts_rows(columns[0])
        return counts or (precedes_names(0) and all(map(str.isdigit, columns[0])))

    known = "source" in roles and "target" in roles
    source, target = (take("source"), take("target")) if known else (None, None)
    numbering = take("id", is_numbering)
    sign = take(
        "sign",
        lambda i: (
            (known or i > 1 + (numbering is not None))
            and mostly(columns[i], is_sign)
            and all(is_sign(cell) or not is_mark(cell) for cell in set(columns[i]))
        ),
    )
    mark = take("mark", lambda i: len(columns) > 2 and mostly(columns[i], is_mark))
    weight = take("weight", precedes_names) if not known and len(free) > 2 else None
    if source is None or target is None:
        if len(free) < 2 or any(mostly(columns[i], _is_fraction) for i in free[:2]):
            raise refusal("error.two_columns")
        source, target = free.pop(0), free.pop(0)
        if "weight" in (roles[source], roles[target]):
            raise refusal("error.two_columns")
    # A second "effect" column, as in lingam's from, to, effect, is the size of the effect.
    roles = ["weight" if role == "target" else role for role in roles]
    if weight is None:
        weight = take("weight", lambda i: mostly(columns[i], is_number))
    if not known and (texts := [i for i in free if mostly(columns[i], is_text)]):
        raise refusal("error.which_columns", found=quote(columns[texts[0]][0]))
    return _Layout(source, target, mark, weight, sign, numbering)


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and not (to_number(cell) or 0.0).is_integer()


def read_columns(
    header: Sequence[str] | None,
    columns: Sequence[Sequence[str]],
    place: Callable[[int], str],
    *,
    from_file: bool = True,
) -> RawEdges:
    """An edge list from its columns of text. `place` names a row by its position."""
    layout = _find_layout(header, columns)
    sources, targets = columns[layout.source], columns[layout.target]
    written = None if layout.mark is None else columns[layout.mark]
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
    kinds = None
    if written is not None:
        kinds = [MARK_SPELLINGS.get(written[i], -1) for i in rows]
        if -1 in kinds:
            bad = rows[kinds.index(-1)]
            mark_kind(written[bad], place(bad))
    raw = edges_between(sources, targets, kinds, weights)
    if isolated:
        declared = [*raw.nodes.names, *isolated]
        raw = replace(raw, nodes=edges_between([], [], declared=declared).nodes)
    notes = _notes(header, layout, len(columns))
    if from_file and written is None:
        notes += _look_alikes(raw.nodes.names)
    return replace(raw, notes=tuple(notes))


def _look_alikes(names: Sequence[str]) -> list[str]:
    """A typed list declares no nodes, so a slip in one name makes a second node."""
    seen: dict[str, str] = {}
    for name in names:
        if (first := seen.setdefault(fold(name).rstrip("."), name)) != name:
            return [Message("warning.look_alikes", a=quote(first), b=quote(name))]
    return []


def _weights(
    layout: _Layout, columns: Sequence[Sequence[str]], place: Callable[[int], str], from_file: bool
) -> Floats | None:
    weights = None
    if layout.weight is not None:
        if from_file:
            check_decimal_commas(columns[layout.weight])
        cells = columns[layout.weight]
        weights = to_numbers([_SIGNS.get(cell, cell) or "nan" for cell in cells], place)
    if layout.sign is not None:
        signs = to_numbers([_SIGNS.get(c.lower(), c) or "nan" for c in columns[layout.sign]], place)
        if weights is None:
            return signs
        weights = np.where(np.isnan(signs), weights, np.abs(weights) * np.sign(signs))
    return weights


def _notes(header: Sequence[str] | None, layout: _Layout, width: int) -> list[str]:
    labels = list(header or (f"#{i + 1}" for i in range(width)))
    notes: list[str] = []
    if header and not is_known_header(header) and not counts_rows(header):
        a, b = quote(header[layout.source]), quote(header[layout.target])
        notes.append(Message("note.columns", source=a, target=b))
    unused = [labels[i] for i in range(width) if i not in vars(layout).values()]
    if layout.weight is not None:
        guessed = bool(unused) if header is None else not counts_rows(header)
        if guessed and _roles(labels)[layout.weight] not in ("weight", "target"):
            notes.append(Message("warning.weight_column", column=quote(labels[layout.weight])))
    if unused:
        notes.append(Message("note.unused_columns", columns=listing(unused)))
    return notes
