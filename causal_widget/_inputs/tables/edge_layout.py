"""Which columns of an edge list hold the nodes, the marks, the lags and the weights."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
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
_OF_A_DRAWING = ("x", "y", "xend", "yend", "circular")
_FLAG_ROLES = ("directed", "undirected", "bidirected")


@dataclass
class ColumnRoles:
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


def find_layout(header: Sequence[str] | None, columns: Columns, chosen: Weight) -> ColumnRoles:
    """Each part goes to one of the columns that are still free, the surest parts first."""
    finder = _RoleFinder(header, columns, chosen)
    finder.take_headed_parts()
    finder.take_marks()
    finder.take_nodes()
    finder.take_weight()
    return replace(finder.found, unused=sorted([*finder.found.unused, *finder.free]))


class _RoleFinder:
    """It gives out the columns, by their positions. `roles` has what each header says."""

    def __init__(self, header: Sequence[str] | None, columns: Columns, chosen: Weight) -> None:
        self.header, self.columns, self.chosen = header, columns, chosen
        self.found, self.labels = ColumnRoles(), labels_of(header, columns)
        self.roles, self.free = roles_in(self.labels), list(range(len(columns)))
        self.numeric = [i for i in self.free if mostly(columns[i], is_number)]
        self.fractions = [i for i in self.free if _holds_weights(None, columns[i])]
        answers = (i for i in self.free if mostly(columns[i], answer))
        self.flags = [i for i in answers if all(map(answer, {*columns[i]} - {""}))]
        if isinstance(chosen, str):
            self.roles[_column_called(chosen, self.labels)] = "chosen"
        self.found.weight = self._take("chosen")
        self.has_headed_nodes = "source" in self.roles and "target" in self.roles
        self.nodes = [self._take("source"), self._take("target")] if self.has_headed_nodes else []

    def take_headed_parts(self) -> None:
        found, labels, numeric = self.found, self.labels, self.numeric
        endpoints = self._take_all(lambda i: is_endpoint(labels[i]))
        found.endpoints = sorted(endpoints, key=lambda i: is_second_end(labels[i]))
        if len(endpoints) not in (0, 2):
            raise graph_error("error.one_endpoint", column=quote(labels[found.endpoints[-1]]))
        found.runs = self._take_all(lambda i: names_a_graph(labels[i]) and i not in self.fractions)
        for i in self.fractions:
            if word(labels[i]) == "tau":  # Kendall's, or an effect, and no lag
                self.roles[i] = None
        if self._has_room:
            found.lag = self._take(None, lambda i: self.roles[i] == "lag" and i in numeric)
        found.unused = self._take_all(lambda i: is_p_value(labels[i]) and i in numeric and i > 1)
        found.unused += self._take_all(lambda i: is_beside_edge(labels[i]) and i > 1)
        if endpoints or numbered_nodes(labels):
            shares = [i for i in numeric if i > 1 and is_share_of_kind(labels[i])]
            found.unused += self._take_all(lambda i: i in shares)
        is_numbered = self._has_room and _numbers_rows(self.header, self.roles[0], self.columns)
        id_role = "id" if self.has_headed_nodes else None
        found.numbering = self._take(id_role, lambda i: i == 0 and is_numbered)

    def take_marks(self) -> None:
        found = self.found
        found.flags = {role: i for role in _FLAG_ROLES if (i := self._take(role)) is not None}
        presences = [i for i in self.flags if states_presence(self.labels[i])]
        found.presence = self._take(None, lambda i: i in presences and self._can_spare(i))
        found.sign = self._take("sign", self._holds_signs)
        found.mark = self._take("mark", self._holds_marks)
        found.unused += self._take_all(self._only_describes)

    def take_nodes(self) -> None:
        found, columns, roles, free = self.found, self.columns, self.roles, self.free
        if not self.has_headed_nodes:
            is_led = self._has_room and _precedes_names(columns)
            leading = self._take(None, lambda i: i == 0 and is_led)
            if found.weight is None and not is_p_value(self.labels[0]):
                found.weight = leading
            if len(free) < 2 or any(_holds_weights(roles[i], columns[i]) for i in free[:2]):
                raise graph_error("error.two_columns")
            self.nodes = [free.pop(0), free.pop(0)]
        found.source, found.target = (i for i in self.nodes if i is not None)
        if self.header and self.chosen is None and not found.runs:
            edges = [columns[i] for i in (*self.nodes, found.lag) if i is not None]
            unknown = [i for i in free if not roles[i] and i not in self.fractions]
            found.runs = self._take_all(lambda i: i in unknown and _in_runs(columns[i], edges))
        # Marks between node 1 and node 2 leave no doubt that other text only describes the edges.
        is_marked = found.mark is not None and numbered_nodes(self.labels) == tuple(self.nodes)
        for i in [] if self.has_headed_nodes or is_marked else free:
            if mostly(columns[i], is_text):
                raise graph_error(
                    "error.which_columns", found=quote(next(filter(None, columns[i])))
                )

    def take_weight(self) -> None:
        found, labels, chosen = self.found, self.labels, self.chosen
        unexplained = {i for i in self.flags if not self.roles[i] and i in (*self.free, found.sign)}
        if chosen is None and found.weight is None:
            # A second "effect" column, as in lingam's from, to, effect, is the size of the effect.
            self.roles = ["weight" if role == "target" else role for role in self.roles]
            numbers = [i for i in self.free if i in self.numeric and not is_p_value(labels[i])]
            likeliest = [i for i in numbers if i not in self.flags] or numbers
            found.weight = self._take("weight", lambda i: i in likeliest)
        if chosen is None and self.header and found.weight is not None:
            if word(score := labels[found.weight]) == "strength":
                directions = [i for i in self.numeric if word(labels[i]) == "direction"]
                found.direction = self._take(None, lambda i: i in directions)
            for i in unexplained - {found.weight, found.direction}:
                if {"yes", "no"} <= set(map(answer, self.columns[i])):
                    raise graph_error("error.flag", column=quote(labels[i]), weight=quote(score))
        if chosen is False:
            found.weight = found.sign = found.presence = None
        elif chosen and found.sign in unexplained:
            found.sign = None

    def _take(
        self, role: str | None, test: Callable[[int], object] = lambda _: False
    ) -> int | None:
        """Take the first free column that has this role, or else the first that passes the test."""
        headed = [i for i in self.free if role and self.roles[i] == role]
        first = headed[0] if headed else next(filter(test, self.free), None)
        if first is not None:
            self.free.remove(first)
        return first

    def _take_all(self, test: Callable[[int], object]) -> list[int]:
        taken = []
        while (column := self._take(None, lambda i: test(i) and self._can_spare(i))) is not None:
            taken.append(column)
        return taken

    @property
    def _has_room(self) -> bool:
        return self.has_headed_nodes or len(self.free) > 2

    def _can_spare(self, i: int) -> bool:
        """Say whether two columns of one kind are left for the nodes."""
        rest = (j for j in self.free if j != i and j not in self.fractions)
        kinds = Counter(
            j in self.numeric for j in rest if self.roles[j] in (None, "source", "target")
        )
        return self.has_headed_nodes or max(kinds.values(), default=0) > 1

    def _holds_signs(self, i: int) -> bool:
        is_late = self.has_headed_nodes or i > (1 if self.found.numbering is None else 2)
        has_signs = is_late and mostly(self.columns[i], is_sign)
        return has_signs and not any(map(is_mark, {*self.columns[i]} - SIGNS.keys()))

    def _holds_marks(self, i: int) -> bool:
        if self.roles[i] == "type" and any(kind_in(c) is not None for c in set(self.columns[i])):
            return True
        return len(self.columns) > 2 and mostly(self.columns[i], lambda c: kind_in(c) is not None)

    def _only_describes(self, i: int) -> bool:
        is_drawn = "xend" in self.labels and self.labels[i] in _OF_A_DRAWING
        is_remark = is_spare(self.labels[i]) or self.roles[i] == "type"
        return is_drawn or (is_remark and i not in self.flags + self.fractions)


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
