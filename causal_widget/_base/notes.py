"""Notes about many graphs or runs. One that repeats is given once, with what it is about."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from .messages import Message, quote
from .quotation import recognised

_MOST_NAMES = 10


def graph_called(name: object) -> Message:
    """What messages call a named graph. `merged` knows it for one."""
    return Message("place.graph", names=quote(name))


def file_called(name: str) -> Message:
    """Name the graph in a file, as messages do."""
    return Message("place.graph", names=name)


def merged(notes: Iterable[str]) -> list[str]:
    """The notes in order, with those that differ only in which graphs they name made into one."""
    groups: dict[str, tuple[str, list[list[str]]]] = {}
    for note in dict.fromkeys(notes):
        wording, names = _taken_apart(note)
        groups.setdefault(wording, (note, []))[1].append(names)
    return [note if len(names) == 1 else _naming(note, names) for note, names in groups.values()]


def _taken_apart(note: str) -> tuple[str, list[str]]:
    names: list[str] = []

    def blank(name: str) -> str:
        names.append(name)
        return ""

    return _with_graphs(note, blank), names


def _naming(note: str, names: list[list[str]]) -> str:
    columns = zip(*names, strict=True)

    def listed(_: str) -> str:
        distinct = list(dict.fromkeys(next(columns)))
        shown = ", ".join(distinct[:_MOST_NAMES])
        return shown if len(distinct) <= _MOST_NAMES else f"{shown}, … ({len(distinct):,})"

    return _with_graphs(note, listed)


def _with_graphs(note: str, rename: Callable[[str], str]) -> str:
    """The note with each graph that it mentions, at any depth, called something else."""
    if not isinstance(note, Message):
        return note
    if note.key == "place.graph":
        return Message(note.key, names=recognised(rename(note.values["names"])))
    values = {name: _with_graphs(value, rename) for name, value in note.values.items()}
    if all(values[name] is value for name, value in note.values.items()):
        return note
    return Message(note.key, **values)


class Tally:
    """Notes are of one kind when they differ only in their details, such as a node's name."""

    def __init__(self) -> None:
        self._first: dict[Hashable, tuple[str, str]] = {}
        self._counts: Counter[Hashable] = Counter()

    def add(self, notes: Iterable[str], where: object) -> None:
        seen = set()
        for note in notes:
            if (kind := _kind(note)) not in self._first:
                self._first[kind] = note, str(where)
            seen.add(kind)
        self._counts.update(seen)

    def counted(self, key: str, total: int) -> list[str]:
        """The first note of each kind, inside the catalogue entry `key`. It keeps its severity."""
        return [
            Message(key, what=note, count=self._counts[kind], total=total, first=where)
            for kind, (note, where) in self._first.items()
        ]


def _kind(note: str) -> Hashable:
    if not isinstance(note, Message):
        return note
    if note.key == "place.at":
        return _kind(note.values["place"]), _kind(note.values["what"])
    return note.key, note.values.get("convention"), _kind(note.values.get("side", ""))
