"""A graph's node names, and what is known about where they came from."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Literal

from .._base.errors import graph_error
from .._base.messages import listing

# bare: the source has no names, or only a library's defaults. lagged: bare, with time lags.
# written: the source has labels, which may still be mere numbers. given: the user named them.
Naming = Literal["bare", "lagged", "written", "given"]

_BETWEEN_WORDS = re.compile(r"(?<=[^\W_])[\s_.-]+(?=[^\W_])")


@dataclass(frozen=True, eq=False)
class Nodes:
    """`complete` is false for an edge list: it states no order, and hides isolated nodes."""

    count: int
    labels: tuple[str, ...] | None = None
    naming: Naming = "bare"
    complete: bool = True

    @classmethod
    def of(cls, labels: Iterable[object], naming: Naming = "written") -> Nodes:
        """Nodes with these labels, which must be distinct and not blank."""
        names = tuple(map(node_name, labels))
        if "" in names:
            raise graph_error("error.blank_name", position=names.index("") + 1)
        if len(set(names)) < len(names):
            twice = [name for name, count in Counter(names).items() if count > 1]
            raise graph_error("error.duplicate_names", names=listing(twice))
        return cls(len(names), names, naming)

    @cached_property
    def names(self) -> tuple[str, ...]:
        if self.labels is None:
            return tuple(f"x{i}" for i in range(self.count))
        return self.labels

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def same_names(self, other: Nodes) -> bool:
        """Whether both have the same names in the same order."""
        return self.count == other.count and (
            self.labels is other.labels or self.names == other.names
        )


def node_name(label: object) -> str:
    """A label as text: 3.0 is "3", and a missing value is ""."""
    if isinstance(label, str):
        return str(label)
    if isinstance(label, bytes):
        return label.decode("utf-8", "backslashreplace")
    if label is None or type(label).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(label, Real) and not isinstance(label, int):
        value = float(label)
        if math.isnan(value):
            return ""
        if value.is_integer() and abs(value) < 2**53:
            return str(int(value))
    return str(label)


def fold(name: str) -> str:
    """A name without its case, surrounding space and Unicode width."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def in_words(name: str) -> str:
    """A folded name, with one space for whatever stands between its words."""
    return fold(name) if name.isalnum() else _BETWEEN_WORDS.sub(" ", fold(name))


def respell(names: Sequence[str], known: Nodes) -> dict[str, str]:
    """Map each name that `known` lacks to the one known name that is another spelling of it."""
    strangers = [name for name in names if name not in known.index]
    if not strangers:
        return {}
    taken = set(names)
    free = [name for name in known.names if name not in taken]
    found = _one_to_one(strangers, free, fold)
    if len(found) < min(len(strangers), len(free)):
        # A graph that has both a_b and a.b tells them apart, so all names count here.
        loose = _one_to_one(names, known.names, in_words)
        found |= {old: new for old, new in loose.items() if old != new}
    return {name: found[name] for name in strangers if name in found}


def _one_to_one(
    ours: Sequence[str], theirs: Sequence[str], key: Callable[[str], str]
) -> dict[str, str]:
    our_keys, their_keys = list(map(key, ours)), list(map(key, theirs))
    here, there = Counter(our_keys), Counter(their_keys)
    spelling = dict(zip(their_keys, theirs, strict=True))
    return {n: spelling[k] for n, k in zip(ours, our_keys, strict=True) if here[k] == there[k] == 1}
