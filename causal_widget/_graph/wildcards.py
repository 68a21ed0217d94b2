"""Tetrad's wildcard in the names of prior knowledge: * stands for any run of characters."""

import re
from collections.abc import Iterable
from fnmatch import translate

from .nodes import Nodes, fold


def is_wildcard(name: str, nodes: Nodes) -> bool:
    """A node may have a star in its own name, as Y* does, and that name then means only it."""
    return "*" in name and name not in nodes.index


def matches(names: Iterable[str], nodes: Nodes) -> dict[str, list[str]]:
    """The nodes that each wildcard fits. One that fits none is left out."""
    found = {name: _fitting(name, nodes) for name in names if is_wildcard(name, nodes)}
    return {name: fitting for name, fitting in found.items() if fitting}


def _fitting(wildcard: str, nodes: Nodes) -> list[str]:
    """Case and Unicode width are ignored only if no node fits as it is written."""
    for spelling in (str, fold):
        # To fnmatch, ? and [ are wildcards too unless they are in brackets.
        pattern = re.compile(translate(re.sub(r"[?\[]", r"[\g<0>]", spelling(wildcard))))
        if fitting := [name for name in nodes.names if pattern.match(spelling(name))]:
            return fitting
    return []
