"""What a result says about single pairs of nodes, which goes wherever those are drawn or listed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Annotation(NamedTuple):
    """The rest marks the edge of one `side`: by a label, and by arrowheads that are left open."""

    remark: str
    side: str | None = None
    label: str = ""
    is_open: bool = False
    # Whether the label has a band to stand on where that side has no edge.
    is_banded: bool = False


@dataclass(frozen=True, eq=False)
class Annotations:
    """`key` says how to read the marks, if there are any."""

    pairs: Mapping[frozenset[str], Sequence[Annotation]]
    key: str = ""
