"""The public Knowledge: what is known about arcs before a graph is learned."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from .._base.abbreviation import first_few
from .._base.errors import errors_at, graph_error, warn
from .._base.file_output import write_whole
from .._base.lazy import pd
from .._base.messages import Message, listing
from .._base.numerals import counted
from .._drawing.displays import MOST_ROWS, display
from .._graph import constraints
from .._graph.knowledge import Rules, Violation, written
from .._graph.nodes import Nodes
from .._graph.unnamed_nodes import is_unnamed
from .._graph.wildcards import is_wildcard
from .._inputs.files import content_of, file_name, is_content
from .._inputs.knowledge import arcs_in, misread_by_tetrad, read_tetrad, tetrad_text, tiers_in
from .._inputs.sources import ReadingOptions, given_nodes
from .wrapper import Result


class Knowledge(Result[Rules]):
    """Direct arcs that a graph must have or must lack. Contradictory rules are refused.

    A * in a name is a wildcard, as in Tetrad: "pre_*" means every node that starts with "pre_".

    Parameters:
        required: Pairs of cause and effect, or typed arrows such as "a -> b; b -> c".
        forbidden: The same. "a -- b" forbids both directions.
        tiers: Lists of nodes, the earliest first. No arc may lead to an earlier tier.

    >>> Knowledge(required="rain -> wet", tiers=[["season"], ["rain", "wet"]])
    <Knowledge: 1 required, 0 forbidden, 2 tiers>
    """

    def __init__(
        self, *, required: Any = (), forbidden: Any = (), tiers: Iterable[Iterable[Any]] = ()
    ) -> None:
        with errors_at("required="):
            wanted = arcs_in(required, both_ways=False)
        with errors_at("forbidden="):
            unwanted = arcs_in(forbidden, both_ways=True)
        super().__init__(Rules.checked(wanted, unwanted, tiers_in(tiers)))

    @classmethod
    def read(cls, path: Any) -> Knowledge:
        """Open one of Tetrad's knowledge files.

        Parameters:
            path: A path, an open file, or the file's text.

        Returns:
            A Knowledge.

        >>> Knowledge.read("/knowledge\\nrequiredirect\\nrain wet").required
        (('rain', 'wet'),)
        """
        if not is_content(path):
            raise graph_error("error.format_needs_file", kind=type(path).__name__)
        content = content_of(path)
        with errors_at(file_name(path)):
            rules, notes = read_tetrad(content)
        warn(notes)
        return wrapped(replace(rules, notes=tuple(notes)))

    @property
    def required(self) -> tuple[tuple[str, str], ...]:
        """Each arc that must be there, as its cause and its effect.

        >>> Knowledge(required="a -> b -> c").required
        (('a', 'b'), ('b', 'c'))
        """
        return self._inner.required

    @property
    def forbidden(self) -> tuple[tuple[str, str], ...]:
        """Each arc that must not be there, apart from those that the tiers rule out.

        >>> Knowledge(forbidden="a -- b").forbidden
        (('a', 'b'), ('b', 'a'))
        """
        return self._inner.forbidden

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        """The nodes of each tier, the earliest first.

        >>> Knowledge(tiers=[["age"], ["pay", "rank"]]).tiers
        (('age',), ('pay', 'rank'))
        """
        return self._inner.tiers

    def violations(
        self,
        graph: Any,
        *,
        nodes: Iterable[Any] | None = None,
        convention: str | None = None,
        mutual: str | None = None,
    ) -> pd.DataFrame:
        """The rules that a graph breaks. An undirected edge breaks only what both directions would.

        Parameters:
            graph: Anything that `as_graph` takes.
            nodes, convention, mutual: As in `as_graph`.

        Returns:
            A row for each, with `source`, `target` and `rule`: "required", "forbidden" or "tier".

        >>> Knowledge(tiers=[["age"], ["pay"]]).violations("pay -> age").values.tolist()
        [['pay', 'age', 'tier']]
        """
        options = ReadingOptions.checked(nodes, convention, mutual, None)
        own = options.graph(graph, "graph", Message("place.model"), is_reference=False)
        known = own.nodes.index.keys() >= set(self._inner.spelled_as(own.nodes).names)
        if own.nodes.count and is_unnamed(own.nodes) and not known:
            raise graph_error("knowledge.needs_nodes")
        rules = self._inner.on(own.nodes) if own.nodes.count else self._inner
        if unfit := [name for name in rules.names if is_wildcard(name, own.nodes)]:
            warn([Message("knowledge.fits_nothing", names=listing(unfit))])
        return pd.DataFrame(rules.violations(own), columns=list(Violation._fields))

    def to_causal_learn(self, nodes: Iterable[Any]) -> Any:
        """Return the `background_knowledge` of causal-learn's `pc` and `fci`.

        It warns of the rules that those get wrong. `learn` obeys them all.

        Parameters:
            nodes: The columns of the data, in order.

        Returns:
            A BackgroundKnowledge.

        >>> import warnings
        >>> with warnings.catch_warnings(action="ignore"):
        ...     type(Knowledge(required="a -> b").to_causal_learn(["a", "b"])).__name__
        'BackgroundKnowledge'
        """
        return constraints.for_causal_learn(*self._on(nodes))

    def to_lingam(self, nodes: Iterable[Any], *, as_pairs: bool = False) -> Any:
        """Return lingam's `prior_knowledge` about paths, and warn of what that cannot say.

        Parameters:
            nodes: The columns of the data, in order.
            as_pairs: Give the list that CAMUV takes: each ruled-out cause and effect, by position.

        Returns:
            A matrix with 1 where the column's node leads to the row's, 0 where not, and else -1.

        >>> Knowledge(required="a -> b").to_lingam(["a", "b"]).tolist()
        [[-1, 0], [1, -1]]
        """
        return (constraints.for_camuv if as_pairs else constraints.for_lingam)(*self._on(nodes))

    def to_pgmpy(self, nodes: Iterable[Any]) -> Any:
        """Return the `expert_knowledge` of pgmpy's searches.

        Parameters:
            nodes: The columns of the data.

        Returns:
            An ExpertKnowledge.

        >>> list(Knowledge(required="a -> b").to_pgmpy(["a", "b"]).required_edges)
        [('a', 'b')]
        """
        labels = list(nodes) if isinstance(nodes, Iterator) else nodes
        return constraints.for_pgmpy(*self._on(labels), list(labels))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write Tetrad's knowledge file.

        Parameters:
            path: The file, with any extension.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     Knowledge(required="a -> b").save(f"{folder}/prior.txt")
        ...     Knowledge.read(f"{folder}/prior.txt")
        <Knowledge: 1 required, 0 forbidden, 0 tiers>
        """
        write_whole(path, tetrad_text(self._inner))
        warn(misread_by_tetrad(self._inner))

    def _on(self, nodes: Iterable[Any]) -> tuple[Rules, Nodes]:
        if (columns := given_nodes(nodes)) is None:
            raise graph_error("error.nodes_type", kind="None")
        return self._inner.on(columns), columns

    @property
    def _identity(self) -> tuple[object, ...]:
        return frozenset(self.required), frozenset(self.forbidden), *map(frozenset, self.tiers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Knowledge) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def _repr_html_(self) -> str:
        def cut(texts: Sequence[str]) -> str:
            return ", ".join(first_few(texts, MOST_ROWS))

        listed = {
            "required": cut(list(map(written, self.required))),
            "forbidden": cut(list(map(written, self.forbidden))),
            "tiers": " < ".join(map(cut, self.tiers)),
        }
        words = [Message(f"knowledge.{kind}", listed=text) for kind, text in listed.items() if text]
        first, *others = words or [Message("knowledge.none")]
        return display(first, notes=others)

    def __repr__(self) -> str:
        arcs = f"{len(self.required):,} required, {len(self.forbidden):,} forbidden"
        return f"<Knowledge: {arcs}, {counted(len(self.tiers), 'tier')}>"


def wrapped(rules: Rules) -> Knowledge:
    knowledge = Knowledge()
    knowledge._inner = rules
    return knowledge


def rules_in(given: Any) -> Rules:
    """Read an option that takes a Knowledge, Tetrad's file of one, or None."""
    if given is None:
        return Rules()
    if not (isinstance(given, Knowledge) or is_content(given)):
        raise graph_error("knowledge.type", kind=type(given).__name__)
    return (given if isinstance(given, Knowledge) else Knowledge.read(given))._inner
