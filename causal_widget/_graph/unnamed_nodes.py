"""The nodes that graphs have in common, where some may have only numbers for names."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._base.errors import GraphError, graph_error
from .._base.messages import Message, listing, quote
from .._base.notes import graph_called
from .._base.types import Ints
from .alignment import Alignment, by_name, moved, positions, respelling_note, suggestions
from .lags import Timing, lagged_name, timing_of
from .model import MarkedGraph
from .nodes import Nodes, respell

_NUMBERED = re.compile(r"([xX]?)(0|[1-9][0-9]{0,8})")
_GENERATED = re.compile(r"((?:[xv]|var|node)_?)([0-9]{1,9})", re.I)
# Where each family of default names starts: ours at x0, causal-learn's and Tetrad's at X1.
_STARTS = {"x": (0,), "X": (1,), "": (0, 1)}


@dataclass(frozen=True)
class Numbering:
    """Labels that are only a prefix and a number. `start` is set when they run without a gap."""

    prefix: str
    numbers: Ints
    start: int | None


def numbering(nodes: Nodes) -> Numbering | None:
    if nodes.labels is None:
        return Numbering("x", np.arange(nodes.count), 0)
    first = _NUMBERED.fullmatch(nodes.names[0]) if nodes.count else None
    if nodes.naming == "given" or first is None:
        return None
    prefix, numbers = first[1], []
    for name in nodes.names:
        match = _NUMBERED.fullmatch(name)
        if match is None or match[1] != prefix:
            return None
        numbers.append(int(match[2]))
    low = min(numbers)
    if low < _STARTS[prefix][0]:
        return None
    whole = low in _STARTS[prefix] and max(numbers) - low + 1 == nodes.count
    return Numbering(prefix, np.array(numbers), low if whole else None)


def name_nodes(graph: MarkedGraph, given: Nodes) -> MarkedGraph:
    """Apply `nodes=`: name an unnamed graph, or declare the node set of an edge list."""
    own = graph.nodes
    timing = timing_of(own)
    if timing and own.naming == "lagged":
        variables = len(timing.variables)
        if given.count == variables:
            given = _at_each_time(given.names, timing)
        elif given.count != own.count:
            raise graph_error("error.nodes_length", given=given.count, count=variables)
        return moved(graph, given, None)
    if (
        timing
        and given.count == len(timing.variables)
        and given.index.keys().isdisjoint([*timing.variables, *own.names])
    ):
        # The variables of 0(t), 1(t), 0(t-1) have only numbers for names.
        numbered = numbering(timing.as_nodes(own))
        if numbered and numbered.start is not None and own.complete:
            in_order = [given.names[i] for i in (numbered.numbers - numbered.start).tolist()]
            return moved(graph, _at_each_time(in_order, timing), None)

    numbered = numbering(own)
    respelled = {} if own.naming == "bare" else respell(own.names, given)
    if numbered and numbered.start is not None and own.complete:
        respelled = {}  # X1 is a position, and is never folded to a given x1
    names = [respelled.get(name, name) for name in own.names] if own.naming != "bare" else []
    strangers = [name for name in names if name not in given.index]
    notes = respelling_note(respelled)
    if own.naming != "bare" and not strangers:
        index = positions(names, given)
        if own.complete and own.count < given.count:
            present = set(names)
            added = listing([name for name in given.names if name not in present])
            notes.append(Message("warning.nodes_added", names=added))
    elif numbered and own.complete and numbered.start is not None:
        if given.count != own.count:
            has_context = _has_stand_in_names(own) and given.count + 1 == own.count
            key = "error.nodes_context" if has_context else "error.nodes_length"
            raise graph_error(key, given=given.count, count=own.count)
        index, notes = numbered.numbers - numbered.start, []
    elif own.complete:
        return graph
    elif timing and set(timing.variables) <= given.index.keys():
        unlinked = [lagged_name(name, 0) for name in given.names if name not in timing.variables]
        return moved(graph, replace(Nodes.of([*own.names, *unlinked]), complete=False), None)
    elif numbered and numbering(replace(given, naming="written")) is None:
        index, notes = _place_listed(own, numbered, given)
    else:
        near = suggestions(strangers, given.names)
        raise graph_error("error.not_in_nodes", names=listing(strangers), near=near)
    return replace(moved(graph, given, index), notes=(*graph.notes, *notes))


def _at_each_time(variables: Sequence[str], timing: Timing) -> Nodes:
    """The nodes of a lagged graph, with these names for its variables."""
    names = [variables[i] for i in timing.variable.tolist()]
    return Nodes.of(map(lagged_name, names, timing.lag.tolist()), "given")


def _place_listed(own: Nodes, numbered: Numbering, given: Nodes) -> tuple[Ints, list[str]]:
    """Place an edge list's numbered nodes among the given ones."""
    numbers = numbered.numbers
    starts = [
        start
        for start in _STARTS[numbered.prefix]
        if start <= numbers.min() and numbers.max() < given.count + start
    ]
    if not starts:
        highest = quote(own.names[int(numbers.argmax())])
        raise graph_error("error.number_past_nodes", name=highest, count=given.count)
    index = numbers - starts[0]
    if len(starts) == 1:
        return index, []
    return index, [
        Message("warning.from_zero", a=quote(own.names[0]), b=quote(given.names[index[0]]))
    ]


def align(left: Nodes, right: Nodes, sides: tuple[str, str]) -> Alignment:
    """Match two graphs' nodes: by position where they have no names, and otherwise by name."""
    match = _align(left, right, sides)
    for own, other, (a, b) in ((left, right, sides), (right, left, sides[::-1])):
        is_named_alike = _has_stand_in_names(own) and not own.index.keys().isdisjoint(other.names)
        if is_named_alike and other.naming != "bare":
            # It takes the place of a vaguer warning.
            notes = [n for n in match.notes if getattr(n, "key", "") != "warning.out_of_order"]
            return replace(match, notes=(Message("warning.stand_ins", a=a, b=b), *notes))
    return match


def _has_stand_in_names(nodes: Nodes) -> bool:
    """causal-learn calls the columns X1, X2, …, whatever their own names were."""
    return nodes.naming == "bare" and nodes.labels is not None and nodes.labels[:1] == ("X1",)


def _align(left: Nodes, right: Nodes, sides: tuple[str, str]) -> Alignment:
    # Bare nodes are numbered in order, so equal names mean equal positions too.
    if left.same_names(right):
        return Alignment(left if left.complete else right)
    if (earlier := timing_of(left)) and (later := timing_of(right)):
        return _by_variable((left, earlier), (right, later), sides)
    _check_both_or_neither_lagged(left, right, sides)
    notes: list[str] = []
    if left.count and right.count:
        a, b = numbering(left), numbering(right)
        if a and b and _is_whole(left, a) and _is_whole(right, b):
            right = _both_unnamed(left, a, right, b, sides, notes)
        elif a and b and _is_comparable(left, a, right, b):
            if right.complete:
                left = _translate(left, a, right, b, sides[0], notes)
            else:
                right = _translate(right, b, left, a, sides[1], notes)
        elif a and a.start is not None and (left.complete or not b):
            left = _borrow_names(left, a, right, sides, notes)
        elif b and b.start is not None:
            right = _borrow_names(right, b, left, (sides[1], sides[0]), notes)
        for bare, listed, own, side in ((left, right, b, sides[1]), (right, left, a, sides[0])):
            if _could_count_from_one(listed, own, bare):
                notes.append(Message("warning.from_one", side=side))
    alignment = by_name(left, right, sides)
    return replace(alignment, notes=(*notes, *alignment.notes))


def _check_both_or_neither_lagged(left: Nodes, right: Nodes, sides: tuple[str, str]) -> None:
    """Refuse a lagged graph against one whose nodes are its variables."""
    for own, other, (lagged, plain) in ((left, right, sides), (right, left, sides[::-1])):
        timing = timing_of(own)
        if timing and other.count and own.index.keys().isdisjoint(other.names):
            is_named_alike = not other.index.keys().isdisjoint(timing.variables)
            # A bare matrix with a row for each lagged node takes their names by position.
            fits = is_unnamed(other) and other.count == own.count
            if not fits and (is_named_alike or other.count == len(timing.variables)):
                raise graph_error("error.one_is_lagged", lagged=lagged, plain=plain)


def _by_variable(
    left: tuple[Nodes, Timing], right: tuple[Nodes, Timing], sides: tuple[str, str]
) -> Alignment:
    """Lagged graphs match by their variables, so that unequal lags are no mismatch of names."""
    match = align(left[1].as_nodes(left[0]), right[1].as_nodes(right[0]), sides)
    names, one_sided = [], []
    for (_, timing), index, only in (
        (left, match.left, set(match.only_left)),
        (right, match.right, set(match.only_right)),
    ):
        places = timing.variable if index is None else index[timing.variable]
        variables = [match.nodes.names[i] for i in places.tolist()]
        names.append(list(map(lagged_name, variables, timing.lag.tolist())))
        one_sided.append(tuple(n for n, v in zip(names[-1], variables, strict=True) if v in only))
    # Graphs that spell their lags alike keep that spelling.
    spelt = [
        dict(zip(own, nodes.names, strict=True))
        for own, (nodes, _) in zip(names, (left, right), strict=True)
    ]
    shared = spelt[0].keys() & spelt[1].keys()
    is_renamed = not {*left[1].variables, *right[1].variables} <= match.nodes.index.keys()
    if shared and not is_renamed and all(spelt[0][name] == spelt[1][name] for name in shared):
        names = [list(own.values()) for own in spelt]
    first, second = names[::-1] if right[0].complete and not left[0].complete else names
    every = tuple(dict.fromkeys([*first, *second]))
    naming = "lagged" if match.nodes.labels is None else match.nodes.naming
    nodes = Nodes(len(every), every, naming, match.nodes.complete)
    a, b = (positions(own, nodes) for own in names)
    return Alignment(nodes, a, b, match.notes, one_sided[0], one_sided[1])


def is_unnamed(nodes: Nodes) -> bool:
    """Whether the nodes have only positions, so that names go to them by their numbers."""
    if nodes.naming == "lagged":
        return True
    numbered = numbering(nodes)
    return nodes.complete and numbered is not None and numbered.start is not None


def _could_count_from_one(listed: Nodes, own: Numbering | None, other: Nodes) -> bool:
    """Whether x1…xk, which a bare graph's x0, x1, … include by name, may mean its first k nodes."""
    if own is None or own.prefix != "x" or other.naming != "bare" or listed.complete:
        return False
    return other.labels is None and own.numbers.min() > 0 and own.numbers.max() < other.count


def _is_whole(nodes: Nodes, numbered: Numbering) -> bool:
    return nodes.complete and numbered.start is not None


def _is_comparable(left: Nodes, a: Numbering, right: Nodes, b: Numbering) -> bool:
    """Whether numbered labels, one side of them an edge list's, can be matched by their numbers."""
    for nodes, numbered, other, others in ((left, a, right, b), (right, b, left, a)):
        if nodes.complete and numbered.start is None:
            return False
        # x1…xn are somebody's own names: ours would start at x0.
        own_names = numbered.prefix == "x" and numbered.numbers.min() > 0
        if own_names and (not other.complete or numbered.numbers.max() >= other.count):
            return others.prefix == "x" and other.naming != "bare"
    return True


def _renamed(nodes: Nodes, names: Sequence[str]) -> Nodes:
    return replace(nodes, labels=tuple(names), naming="written")


def _both_unnamed(
    left: Nodes, a: Numbering, right: Nodes, b: Numbering, sides: tuple[str, str], notes: list[str]
) -> Nodes:
    """The right graph's nodes under the left graph's names."""
    if left.count != right.count:
        if a.prefix == b.prefix and "bare" not in (left.naming, right.naming):
            return right
        raise graph_error(
            "error.sizes_differ", a=sides[0], b=sides[1], a_count=left.count, b_count=right.count
        )
    for side, own, other in ((sides[0], a, right), (sides[1], b, left)):
        if other.naming == "bare" and (np.diff(own.numbers) < 0).any():
            notes.append(Message("warning.out_of_order", side=side))
    if (a.prefix, a.start) == (b.prefix, b.start):
        return right
    shifted = a.start != b.start and any((n.prefix, n.start) == ("", 1) for n in (a, b))
    first = {"a": quote(f"{a.prefix}{a.start}"), "b": quote(f"{b.prefix}{b.start}")}
    notes.append(Message("warning.shifted" if shifted else "note.by_position", **first))
    numbers = b.numbers - (b.start or 0) + (a.start or 0)
    return _renamed(right, [f"{a.prefix}{number}" for number in numbers.tolist()])


def _translate(
    listed: Nodes, own: Numbering, other: Nodes, theirs: Numbering, side: str, notes: list[str]
) -> Nodes:
    """An edge list's numbered nodes, under the other graph's kind of numbered names."""
    if own.prefix == theirs.prefix:
        return listed

    def start(nodes: Nodes, numbered: Numbering, against: Numbering) -> int:
        if nodes.complete or numbered.prefix:
            return (numbered.start or 0) if nodes.complete else _STARTS[numbered.prefix][0]
        # Plain integers count from 0, unless they reach the last of X1…Xn.
        reaches_last = numbered.numbers.max() >= against.numbers.max()
        return int(against.prefix == "X" and numbered.numbers.min() > 0 and reaches_last)

    shift = start(other, theirs, own) - start(listed, own, theirs)
    names = [f"{theirs.prefix}{number + shift}" for number in own.numbers.tolist()]
    certain = "X" not in (own.prefix, theirs.prefix) or (
        other.complete and (own.prefix == "X" or own.numbers.min() == 0)
    )
    key = "note.by_number" if certain else "warning.by_number"
    notes.append(Message(key, side=side, a=quote(listed.names[0]), b=quote(names[0])))
    return _renamed(listed, names)


def _in_order_of_number(nodes: Nodes) -> tuple[str, ...]:
    """Names such as X2, X0, X1, sorted. Any others, and those that the user gave, as they are."""
    found = [_GENERATED.fullmatch(name) for name in nodes.names]
    by_number = {int(match[2]): match[0] for match in found if match}
    prefixes = {match and match[1] for match in found}
    if nodes.naming == "given" or len(prefixes) > 1 or len(by_number) < nodes.count:
        return nodes.names
    low = min(by_number)
    is_run = low < 2 and max(by_number) - low + 1 == nodes.count
    return tuple(by_number[number] for number in sorted(by_number)) if is_run else nodes.names


def _borrow_names(
    unnamed: Nodes, own: Numbering, named: Nodes, sides: tuple[str, str], notes: list[str]
) -> Nodes:
    """An unnamed graph's nodes under a named graph's names, unless the names themselves match."""
    shared = sum(name in named.index for name in unnamed.names)
    if unnamed.naming == "bare":
        if shared == named.count and (shared == unnamed.count or not named.complete):
            return unnamed
    elif shared or len(respell(unnamed.names, named)) == min(unnamed.count, named.count):
        return unnamed
    if not named.complete:
        raise graph_error("error.ask_for_nodes", a=sides[0], b=sides[1])
    if named.count != unnamed.count:
        raise graph_error(
            "error.sizes_differ", a=sides[0], b=sides[1], a_count=unnamed.count, b_count=named.count
        )
    ordered = _in_order_of_number(named)
    if ordered != named.names:
        notes.append(Message("warning.out_of_order", side=sides[1]))
    names = [ordered[i] for i in (own.numbers - (own.start or 0)).tolist()]
    first = {"old": quote(unnamed.names[0]), "new": quote(names[0])}
    notes.append(Message("warning.borrowed", a=sides[0], b=sides[1], **first))
    return replace(unnamed, labels=tuple(names), naming="given")


def on_common_nodes(graphs: Mapping[Any, MarkedGraph]) -> tuple[list[MarkedGraph], list[str]]:
    """The graphs on the union of their nodes, and the notes from matching them."""
    listed = list(graphs.values())
    # Graphs that state their nodes come first, so that the others can take names from them.
    order = sorted(
        range(len(listed)),
        key=lambda i: (not listed[i].nodes.complete, listed[i].nodes.naming == "bare"),
    )
    names = list(graphs)
    common = listed[order[0]].nodes
    places: dict[int, Ints] = {order[0]: np.arange(common.count)}
    notes: list[str] = []
    waiting, failures = deque(order[1:]), 0
    while waiting:
        i = waiting.popleft()
        try:
            alignment = align(
                common, listed[i].nodes, (Message("side.others"), graph_called(names[i]))
            )
        except GraphError:  # a later graph may yet bring in the names that this one has
            waiting.append(i)
            failures += 1
            if failures < len(waiting):
                continue
            raise
        failures = 0
        left = alignment.left
        if left is not None and not np.array_equal(left, np.arange(len(left))):
            places = {j: left[location] for j, location in places.items()}
        common = alignment.nodes
        places[i] = np.arange(common.count) if alignment.right is None else alignment.right
        notes += alignment.notes
    return [moved(graph, common, places[i]) for i, graph in enumerate(listed)], notes
