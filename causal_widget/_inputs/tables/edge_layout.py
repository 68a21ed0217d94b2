"""Which columns of an edge list hold the nodes, the marks, the lags and the weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..._base.errors import refusal
from ..._base.messages import listing, quote
from ..._graph.nodes import fold
from ..arrays import counts_rows
from ..options import Weight
from .cells import is_number, is_text, to_number
from .headers import is_mark, is_p_value, is_sign, kind_in, mostly, roles_in, word

Columns = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Layout:
    source: int
    target: int
    mark: int | None
    directed: int | None
    lag: int | None
    weight: int | None
    # bnlearn's share of the samples in which the arc runs this way.
    direction: int | None
    sign: int | None
    numbering: int | None


def labels_of(header: Sequence[str] | None, columns: Columns) -> list[str]:
    """What messages and `weight=` call the columns."""
    return [(header[i] if header else "") or f"#{i + 1}" for i in range(len(columns))]


def find_layout(header: Sequence[str] | None, columns: Columns, chosen: Weight) -> Layout:
    labels, free = labels_of(header, columns), list(range(len(columns)))
    roles = roles_in(header) if header else [None] * len(columns)
    weight = _column_called(chosen, labels) if isinstance(chosen, str) else None
    if weight is not None:
        free.remove(weight)
        roles[weight] = None

    def take(role: str | None, test: Callable[[int], bool] = lambda i: False) -> int | None:
        found = [i for i in free if role and roles[i] == role] or [i for i in free if test(i)]
        if found:
            free.remove(found[0])
        return found[0] if found else None

    def is_numeric(i: int) -> bool:
        return mostly(columns[i], is_number)

    known = "source" in roles and "target" in roles
    source, target = (take("source"), take("target")) if known else (None, None)
    nodes_left = 0 if known else 2
    lag = take(None, lambda i: roles[i] == "lag" and len(free) > nodes_left and is_numeric(i))
    if len(free) > nodes_left:
        free[:] = [i for i in free if not (is_p_value(labels[i]) and is_numeric(i) and i > 1)]
    numbering = take(
        "id" if known else None,
        lambda i: i == 0 and len(free) > nodes_left and _numbers_rows(header, roles[0], columns),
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
    directed = take("directed")
    if source is None or target is None:
        leading = take(None, lambda i: i == 0 and len(free) > 2 and _precedes_names(columns))
        weight = leading if weight is None and not is_p_value(labels[0]) else weight
        if len(free) < 2 or any(_holds_weights(roles[i], columns[i]) for i in free[:2]):
            raise refusal("error.two_columns")
        source, target = free.pop(0), free.pop(0)
    # A second "effect" column, as in lingam's from, to, effect, is the size of the effect.
    roles = ["weight" if role == "target" else role for role in roles]
    direction = None
    if chosen is None and weight is None:
        weight = take("weight", lambda i: is_numeric(i) and not is_p_value(labels[i]))
        if weight is not None and word(labels[weight]) == "strength":
            direction = take(None, lambda i: word(labels[i]) == "direction" and is_numeric(i))
    if not known and (texts := [i for i in free if mostly(columns[i], is_text)]):
        raise refusal("error.which_columns", found=quote(next(filter(None, columns[texts[0]]))))
    if chosen is False:
        weight = sign = None
    elif chosen and sign is not None and roles[sign] != "sign" and "+" not in columns[sign]:
        sign = None
    return Layout(source, target, mark, directed, lag, weight, direction, sign, numbering)


def _column_called(name: str, labels: list[str]) -> int:
    for spelt in (labels, list(map(fold, labels)), [f"#{i + 1}" for i in range(len(labels))]):
        for wanted in (name, fold(name)):
            if wanted in spelt:
                return spelt.index(wanted)
    raise refusal("error.no_column", name=quote(name), columns=listing(labels, 12))


def _precedes_names(columns: Columns) -> bool:
    """Whether the first column holds numbers, and the two nodes come after it."""
    if len(columns) < 3 or not mostly(columns[0], is_number) or mostly(columns[2], is_number):
        return False
    return not mostly(columns[1], lambda cell: is_number(cell) or is_mark(cell))


def _numbers_rows(header: Sequence[str] | None, role: str | None, columns: Columns) -> bool:
    if len(columns) < 3 or role not in (None, "id") or not all(map(str.isdigit, columns[0])):
        return False
    if role or (header and not header[0]) or _precedes_names(columns):
        return True
    if len(columns) > 3 or not counts_rows(columns[0]):
        return counts_rows(columns[0])
    # Three columns of whole numbers, the last of which does not look like weights.
    if header or not all(map(str.isdigit, columns[2])) or set(columns[2]) <= {"0", "1"}:
        return False
    return _is_tidy(columns[1], columns[2]) or not _is_tidy(columns[0], columns[1])


def _is_tidy(sources: Sequence[str], targets: Sequence[str]) -> bool:
    """Whether the first rows have no loop, and no pair twice."""
    pairs = [frozenset(pair) for pair in zip(sources[:1000], targets[:1000], strict=True)]
    return len(set(pairs)) == len(pairs) and all(len(pair) == 2 for pair in pairs)


def _holds_weights(role: str | None, column: Sequence[str]) -> bool:
    def is_fraction(cell: str) -> bool:
        return is_number(cell) and not (to_number(cell) or 0.0).is_integer()

    return mostly(column, is_number if role == "weight" else is_fraction)
