"""A list of edges that are each written as text, such as "a --> b"."""

import re
from dataclasses import replace
from typing import Any

from ..raw import RawEdges
from . import arrows, tetrad
from .typed import ARROW

# Tetrad's properties of an edge, and its bootstrap's shares.
_TETRAD = re.compile(r" (dd|nl|pd|pl)$|\]:[\d.]+;?")


def lines_in(source: Any) -> list[str]:
    is_list = isinstance(source, list | tuple | set) or len(getattr(source, "shape", ())) == 1
    has_arrows = is_list and all(isinstance(s, str) and re.search(ARROW, s) for s in source)
    return (
        list(map(str, sorted(source) if isinstance(source, set) else source)) if has_arrows else []
    )


def read(lines: list[str]) -> RawEdges:
    text = "\n".join(lines)
    if not any(map(_TETRAD.search, lines)):
        return arrows.read(text)
    names = dict.fromkeys(name for edge in lines for name in edge.split()[0:3:2])
    raw = tetrad.read(f"Graph Nodes: {';'.join(names)}\nGraph Edges: {text}")
    return replace(raw, nodes=replace(raw.nodes, complete=False))
