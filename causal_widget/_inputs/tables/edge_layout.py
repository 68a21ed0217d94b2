"""Which columns of an edge list hold the nodes, the marks, the lags and the weights."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..._base.errors import graph_error
from ..._base.messages import listing, quote
from ..._graph.nodes import fold
from ..arrays import counts_rows
from ..raw import Weight
from .cells import is_number, is_text, to_number
from .headers import (
    SIGNS,
    answer,
    is_beside_edge,
    is_endpoint,
    is_mark,
    is_p_value,
    is_second_end,
    is_share_of_kind,
    is_sign,
    is_spare,
    kind_in,
    mostly,
    names_a_graph,
    numbered_nodes,
    roles_in,
    states_presence,
    word,
)

Columns = Sequence[Sequence[str]]
_FLAG_ROLES = ("directed", "undirected", "bidirected")


@dataclass
class Layout:
    """The columns that play each part. Most parts have one column, or none."""

    source: int = 0
    target: int = 1
    mark: int | None = None
    # The marks at the source and at the target.
    endpoints: Sequence[int] = ()
    # Columns of yes and no, by their roles: directed, undirected or bidirected.
    flags: dict[str, int] = field(default_factory=dict)
    lag: int | None = None
    weight: int | None = None
    # bnlearn's share of the samples in which the arc runs this way.
    direction: int | None = None
    sign: int | None = None
    presence: int | None = None
    numbering: int | None = None
    # Those that tell several graphs apart.
    runs: Sequence[int] = ()
    unused: list[int] = field(default_factory=list)


def labels_of(header: Sequence[str] | None, columns: Columns) -> list[str]:
    """What messages and `weight=` call the columns."""
    return [(header[i] if header else "") or f"#{i + 1}" for i in range(len(columns))]


def find_layout(header: Sequence[str] | None, columns: Columns, chosen: Weight) -> Layout:
    """Each part goes to one of the columns that are still free, the surest parts first."""
    layout, labels = Layout(), labels_of(header, columns)
    roles, free = roles_in(labels), list(range(len(columns)))
    numeric = [i for i in free if mostly(columns[i], is_number)]
    fractions = [i for i in free if _holds_weights(None, columns[i])]
    flags = [
        i for i in free if mostly(columns[i], answer) and all(map(answer, {*columns[i]} - {""}))
    ]

    def take(role: str | None, test: Callable[[int], object] = lambda i: False) -> int | None:
        first = next(
            iter([i for i in free if role and roles[i] == role] or filter(test, free)), None
        )
        free[:] = [i for i in free if i != first]
        return first

    def can_spare(i: int) -> bool:
        """Whether two columns of one kind are left for the nodes."""
        rest = [
            j for j in free if j not in (i, *fractions) and roles[j] in (None, "source", "target")
        ]
        return known or max(Counter(j in numeric for j in rest).values(), default=0) > 1

    def take_all(test: Callable[[int], object]) -> list[int]:
        return list(iter(lambda: take(None, lambda i: test(i) and can_spare(i)), None))

    def has_room() -> bool:
        return known or len(free) > 2

    def is_sign_column(i: int) -> bool:
        is_late = known or i > 1 + (layout.numbering is not None)
        return (
            is_late
            and mostly(columns[i], is_sign)
            and not any(map(is_mark, {*columns[i]} - SIGNS.keys()))
        )

    def is_mark_column(i: int) -> bool:
        is_typed = roles[i] == "type" and any(kind_in(c) is not None for c in set(columns[i]))
        return is_typed or (
            len(columns) > 2 and mostly(columns[i], lambda c: kind_in(c) is not None)
        )

    def only_describes(i: int) -> bool:
        is_drawn = "xend" in labels and labels[i] in ("x", "y", "xend", "yend", "circular")
        return is_drawn or (
            (is_spare(labels[i]) or roles[i] == "type") and i not in flags + fractions
        )

    if isinstance(chosen, str):
        roles[_column_called(chosen, labels)] = "chosen"
    layout.weight, known = take("chosen"), "source" in roles and "target" in roles
    nodes = [take("source"), take("target")] if known else []
    layout.endpoints = sorted(
        take_all(lambda i: is_endpoint(labels[i])), key=lambda i: is_second_end(labels[i])
    )
    if len(layout.endpoints) not in (0, 2):
        raise graph_error("error.one_endpoint", column=quote(labels[layout.endpoints[-1]]))
    layout.runs = take_all(lambda i: names_a_graph(labels[i]) and i not in fractions)
    for i in (i for i in fractions if word(labels[i]) == "tau"):  # Kendall's, or an effect
        roles[i] = None
    layout.lag = take(None, lambda i: roles[i] == "lag" and has_room() and i in numeric)
    layout.unused = take_all(lambda i: is_p_value(labels[i]) and i in numeric and i > 1)
    layout.unused += take_all(lambda i: is_beside_edge(labels[i]) and i > 1)
    if layout.endpoints or numbered_nodes(labels):
        layout.unused += take_all(lambda i: is_share_of_kind(labels[i]) and i in numeric and i > 1)
    is_numbered = has_room() and _numbers_rows(header, roles[0], columns)
    layout.numbering = take("id" if known else None, lambda i: i == 0 and is_numbered)
    layout.flags = {role: j for role in _FLAG_ROLES if (j := take(role)) is not None}
    layout.presence = take(
        None, lambda i: states_presence(labels[i]) and i in flags and can_spare(i)
    )
    layout.sign, layout.mark = take("sign", is_sign_column), take("mark", is_mark_column)
    layout.unused += take_all(only_describes)
    if not known:
        leading = take(None, lambda i: i == 0 and has_room() and _precedes_names(columns))
        if layout.weight is None and not is_p_value(labels[0]):
            layout.weight = leading
        if len(free) < 2 or any(_holds_weights(roles[i], columns[i]) for i in free[:2]):
            raise graph_error("error.two_columns")
        nodes = [free.pop(0), free.pop(0)]
    layout.source, layout.target = (i for i in nodes if i is not None)
    if header and chosen is None and not layout.runs:
        edges = [columns[i] for i in (*nodes, layout.lag) if i is not None]
        layout.runs = take_all(
            lambda i: not (roles[i] or i in fractions) and _in_runs(columns[i], edges)
        )
    # Marks between node 1 and node 2 leave no doubt that other text only describes the edges.
    known |= layout.mark is not None and numbered_nodes(labels) == tuple(nodes)
    for i in (i for i in free if not known and mostly(columns[i], is_text)):
        raise graph_error("error.which_columns", found=quote(next(filter(None, columns[i]))))
    unexplained = [i for i in flags if roles[i] is None and i in (*free, layout.sign)]
    if chosen is None and layout.weight is None:
        # A second "effect" column, as in lingam's from, to, effect, is the size of the effect.
        roles = ["weight" if role == "target" else role for role in roles]
        numbers = [i for i in free if i in numeric and not is_p_value(labels[i])]
        layout.weight = take(
            "weight", ([i for i in numbers if i not in flags] or numbers).__contains__
        )
    if chosen is None and header and layout.weight is not None:
        if word(score := labels[layout.weight]) == "strength":
            layout.direction = take(None, lambda i: i in numeric and word(labels[i]) == "direction")
        for i in set(unexplained) - {layout.weight, layout.direction}:
            if {"yes", "no"} <= set(map(answer, columns[i])):
                raise graph_error("error.flag", column=quote(labels[i]), weight=quote(score))
    if chosen is False:
        layout.weight = layout.sign = layout.presence = None
    elif chosen and layout.sign in unexplained:
        layout.sign = None
    layout.unused = sorted([*layout.unused, *free])
    return layout


def _in_runs(column: Sequence[str], edges: Columns) -> bool:
    """Whatever its header: its values come in blocks, and edges repeat only between blocks."""
    blocks = [value for value, _ in groupby(column)]
    if not 1 < len(set(blocks)) == len(blocks) <= len(column) / 1.5:
        return False
    distinct, within = (len(set(zip(*own, strict=True))) for own in (edges, [column, *edges]))
    return within == len(column) and distinct <= 0.8 * len(column)


def _column_called(name: str, labels: list[str]) -> int:
    for spelt in (labels, list(map(fold, labels)), [f"#{i + 1}" for i in range(len(labels))]):
        for wanted in (name, fold(name)):
            if wanted in spelt:
                return spelt.index(wanted)
    raise graph_error("error.no_column", name=quote(name), columns=listing(labels, 12))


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
