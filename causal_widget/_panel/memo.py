"""Keeping a result for as long as what it follows from is unchanged."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Identity:
    """A key that matches only the very same object: graphs with other weights are still equal."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


class Memo:
    def __init__(self) -> None:
        self._memory: dict[str, tuple[object, Any]] = {}

    def holds(self, slot: str, key: object) -> bool:
        return slot in self._memory and self._memory[slot][0] == key

    def remembered(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """The slot's last result while its key is unchanged."""
        if not self.holds(slot, key):
            self._memory[slot] = key, compute()
        result: T = self._memory[slot][1]
        return result
