"""The public Effect: whether two graphs' differences matter for one causal effect."""

from __future__ import annotations

import os
from typing import NamedTuple

from .._base.errors import check_option
from .._base.messages import LANGUAGES, translate
from .._drawing.adjustment import adjustment_page
from .._drawing.document.dossier import Dossier
from .._drawing.figure import to_svg
from .._drawing.view import View, ViewOptions
from .._scores.adjustment import Adjustment, NodeSet
from .._scores.scorecard import Scorecard
from .._stats.accounts.effect import adjustment_account
from .documents import check_document, save_document
from .wrapper import Result


class ComparedEffect(NamedTuple):
    card: Scorecard
    found: Adjustment

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.card.notes, *self.found.remarks)


class Effect(Result[ComparedEffect]):
    """What two graphs would adjust for to find one effect. Make one with `Comparison.effect`.

    In a notebook it shows the two graphs, with the path that decides the verdict marked.

    >>> import causal_widget as cw
    >>> cw.compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y")
    <Effect of x on y: The estimate's adjustment set is not valid in the reference.>
    """

    _made_by = "compare(…).effect"

    @property
    def reference_sets(self) -> tuple[tuple[str, ...], ...]:
        """The reference's minimal adjustment sets of observed nodes, the smallest first.

        There are at most 20, and `explain` says if there are more.

        >>> import causal_widget as cw
        >>> cw.compare("x <- a -> b -> y; x -> y", "x -> y; a; b").effect("x", "y").reference_sets
        (('a',), ('b',))
        """
        return tuple(map(self._names, self._inner.found.sets.reference))

    @property
    def estimate_sets(self) -> tuple[tuple[str, ...], ...]:
        """The same for the estimate. `((),)` means "adjust for nothing", and `()` "no set exists".

        >>> import causal_widget as cw
        >>> cw.compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y").estimate_sets
        ((),)
        """
        return tuple(map(self._names, self._inner.found.sets.estimate))

    @property
    def valid(self) -> tuple[bool, ...]:
        """This says for each of `estimate_sets` whether it is valid in the reference.

        >>> import causal_widget as cw
        >>> c = cw.compare("x <- a -> y; a -> b; x -> y", "x <- a -> b -> y; x -> y")
        >>> effect = c.effect("x", "y")
        >>> dict(zip(effect.estimate_sets, effect.valid))
        {('a',): True, ('b',): False}
        """
        return self._inner.found.valid

    def explain(self, *, lang: str = "en") -> str:
        """The verdict, a line for each of the estimate's sets, and what the reference would do.

        Parameters:
            lang: "en" or "ja".

        Returns:
            The text.

        >>> import causal_widget as cw
        >>> print(cw.compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y").explain())
        Effect of x on y: The estimate's adjustment set is not valid in the reference.
        Adjusting for nothing leaves x ← z → y open in the reference.
        Minimal sets in the reference: {z}.
        """
        check_option("lang", lang, LANGUAGES)
        found = self._inner.found
        return "\n".join(translate(m, lang) for m in (found.headline, *found.lines, *found.remarks))

    def save(
        self, path: str | os.PathLike[str], *, title: str | None = None, lang: str = "en"
    ) -> None:
        """Write a document with the verdict, the sets and the two graphs.

        Parameters:
            path: An .html file.
            title, lang: As in `DataCheck.save`.

        >>> import os, tempfile, causal_widget as cw
        >>> effect = cw.compare("x <- z -> y; x -> y", "z -> x -> y").effect("x", "y")
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     effect.save(f"{folder}/effect.html")
        ...     os.listdir(folder)
        ['effect.html']
        """
        check_document(path, title, lang)
        card, found = self._inner
        evidence, view = adjustment_account(card.pair, found), View(card, ViewOptions(lang=lang))
        save_document(path, Dossier([evidence], [view], title=title), lang)

    def _names(self, nodes: NodeSet) -> tuple[str, ...]:
        return tuple(self._inner.found.names[node] for node in nodes)

    def _repr_svg_(self) -> str:
        return to_svg(adjustment_page(*self._inner))

    def __repr__(self) -> str:
        return f"<{self._inner.found.headline}>"
