"""Several graphs at once: their names, their options, and their common nodes."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .._base.errors import GraphError, errors_at, refusal, warn
from .._base.messages import Message, at, is_warning, listing, quote
from .._base.types import Ints
from .._graph.model import Graph
from .._graph.nodes import Nodes
from .conventions import Reading
from .files import file_name, is_content
from .libraries import is_result, split_groups
from .matching import moved
from .raw import Raw
from .reading import check_reading_options, given_nodes, new_notes, parse, read
from .unnamed import align

# One value for all raw inputs, a (reference, estimate) pair, or a mapping by name.
PerGraph: TypeAlias = str | Sequence[str | None] | Mapping[Any, str | None] | None


@dataclass(frozen=True)
class Options:
    """The options that several graphs are read with."""

    nodes: Nodes | None
    convention: PerGraph
    mutual: PerGraph
    format: str | None = None

    @classmethod
    def checked(
        cls,
        nodes: Iterable[Any] | None,
        convention: PerGraph,
        mutual: PerGraph,
        names: Sequence[Hashable] | None,
    ) -> "Options":
        """Check the options. A mapping's keys must be among `names`, when those are known."""
        for option, value in (("convention", convention), ("mutual", mutual)):
            each: Iterable[object] = [value]
            if isinstance(value, Mapping):
                each = value.values()
                if names is not None and (unknown := [key for key in value if key not in names]):
                    shown = {"names": listing(unknown), "graphs": listing(names)}
                    raise refusal("error.option_names", name=option, **shown)
            elif isinstance(value, tuple | list):
                each = value
                if len(value) != 2:
                    raise refusal("error.option_pair", name=option, count=len(value))
            for one in each:
                check_reading_options(*((one, None) if option == "convention" else (None, one)))
        return cls(given_nodes(nodes), convention, mutual)

    def pick(self, name: Hashable, *, is_reference: bool) -> tuple[str | None, str | None]:
        """The convention and the mutual option for one graph."""

        def one(value: PerGraph) -> str | None:
            if isinstance(value, Mapping):
                return value.get(name)
            return value if value is None or isinstance(value, str) else value[not is_reference]

        return one(self.convention), one(self.mutual)

    def read(
        self, source: Any, name: Hashable, place: str, *, is_reference: bool
    ) -> tuple[Raw, Reading, list[str]]:
        """Read one graph, naming `place` (or its file) in errors. The warnings come last."""
        file = file_name(source)
        with errors_at(None if file else place):
            raw = parse(source, self.format)
        with errors_at(file or place):
            reading = read(raw, self.nodes, *self.pick(name, is_reference=is_reference))
        # One convention given for all graphs is as likely to be wrong for one as the default is.
        directional = reading.convention in ("row_to_column", "column_to_row", "lingam", "gadjid")
        if directional and isinstance(self.convention, str):
            reading = replace(reading, graph=replace(reading.graph, _direction_assumed=True))
        notes = new_notes(source, reading.graph)
        return raw, reading, [at(file or place, note) for note in notes if is_warning(note)]

    def graph(self, source: Any, name: Hashable, place: str, *, is_reference: bool) -> Graph:
        _, reading, warnings = self.read(source, name, place, is_reference=is_reference)
        warn(warnings)
        return reading.graph


def named_sources(graphs: Any) -> dict[Hashable, Any]:
    """A mapping as it is, or a sequence by file name or else position. Groups are split."""
    if groups := split_groups(graphs):
        return dict(groups.items())
    if isinstance(graphs, np.ndarray):
        is_one = graphs.ndim != 3 and graphs.dtype != object
    else:
        is_one = isinstance(graphs, Graph) or is_content(graphs) or is_result(graphs)
        is_one |= hasattr(graphs, "shape") and len(graphs.shape) == 2
    if is_one or not isinstance(graphs, Iterable):
        raise refusal("error.not_several", kind=type(graphs).__name__)
    if isinstance(graphs, Mapping):
        items = list(graphs.items())
    else:
        sources = list(graphs)
        stems = [stem(source) for source in sources]
        usable = None not in stems and len(set(stems)) == len(stems)
        items = list(zip(stems if usable else range(len(sources)), sources, strict=True))
    named: dict[Hashable, Any] = {}
    for name, source in items:
        groups = split_groups(source)
        named |= {f"{name}: {group}": g for group, g in groups.items()} or {name: source}
    return named


def stem(source: object) -> str | None:
    """A file's name without its extension."""
    name = file_name(source)
    return Path(name).stem if name else None


def read_several(
    graphs: Any, nodes: Iterable[Any] | None, convention: PerGraph, mutual: PerGraph
) -> dict[Hashable, Graph]:
    """Read each graph once. The first counts as the reference."""
    sources = named_sources(graphs)
    if not sources:
        raise refusal("error.no_graphs")
    options = Options.checked(nodes, convention, mutual, list(sources))
    return {
        name: options.graph(source, name, quote(name), is_reference=i == 0)
        for i, (name, source) in enumerate(sources.items())
    }


def on_common_nodes(graphs: Mapping[Any, Graph]) -> tuple[list[Graph], list[str]]:
    """The graphs on the union of their nodes, and the notes from matching them."""
    listed = list(graphs.values())
    # Graphs that state their nodes come first, so that the others can take names from them.
    order = sorted(
        range(len(listed)),
        key=lambda i: (not listed[i]._nodes.complete, listed[i]._nodes.naming == "bare"),
    )
    names = list(graphs)
    common = listed[order[0]]._nodes
    places: dict[int, Ints] = {order[0]: np.arange(common.count)}
    notes: list[str] = []
    waiting, failures = deque(order[1:]), 0
    while waiting:
        i = waiting.popleft()
        try:
            alignment = align(common, listed[i]._nodes, (Message("side.others"), quote(names[i])))
        except GraphError:  # a later graph may yet bring in the names that this one has
            waiting.append(i)
            failures += 1
            if failures < len(waiting):
                continue
            raise
        failures = 0
        left = alignment.left
        if left is not None and not np.array_equal(left, np.arange(len(left))):
            places = {j: left[place] for j, place in places.items()}
        common = alignment.nodes
        places[i] = np.arange(common.count) if alignment.right is None else alignment.right
        notes += alignment.notes
    return [moved(graph, common, places[i]) for i, graph in enumerate(listed)], notes
