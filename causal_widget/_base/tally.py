"""Notes from many runs or splits: each kind is given once, with how often it came up."""

from collections import Counter
from collections.abc import Hashable, Iterable

from .messages import Message


class Tally:
    """Notes are of one kind when they differ only in their details, such as a node's name."""

    def __init__(self) -> None:
        self._first: dict[Hashable, tuple[str, str]] = {}
        self._counts: Counter[Hashable] = Counter()

    def add(self, notes: Iterable[str], where: object) -> None:
        """Count the notes of one run or split."""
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
