"""The panel's public traits."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from traitlets import Bool, Float, HasTraits, Instance, TraitError, Unicode, validate

from .._api.comparison import Comparison
from .._base.errors import GraphError, check_option
from .._base.messages import LANGUAGES
from .._drawing.view import VIEWS
from .._graph.levels import LEVELS
from .._inputs.sources import check_threshold

# The traits that mirror the state's fields of the same names.
MIRRORED = ("reference", "estimate", "view", "level", "threshold", "lang", "highlight", "truth")


class ChoiceError(GraphError, TraitError):
    """A trait's value is refused, in a way that both traitlets and our users can catch."""


class PanelTraits(HasTraits):
    reference = Unicode(None, allow_none=True, help="The name of the graph on the left.")
    estimate = Unicode(None, allow_none=True, help="The name of the graph on the right.")
    highlight = Bool(True, help="Whether differences are coloured.")
    view = Unicode("side_by_side", help="side_by_side, overlay or matrix.")
    level = Unicode("exact", help="What is compared, as in `compare`.")
    threshold = Float(0.0, help="The estimate keeps its edges with |weight| > threshold.")
    truth = Bool(True, help="Whether the reference counts as the true graph.")
    lang = Unicode(None, allow_none=True, help="en, ja, or None to follow the browser.")
    comparison = Instance(Comparison, allow_none=True, read_only=True, help="What is on screen.")

    def _accepted(self, name: str, value: Any) -> Any:
        """The value that a trait takes when it is set to this one."""
        raise NotImplementedError

    @validate("reference", "estimate", "view", "level", "threshold", "lang", "truth")
    def _check(self, proposal: Any) -> Any:
        return self._accepted(proposal["trait"].name, proposal["value"])


def check_choice(name: str, value: object, graphs: Collection[str]) -> None:
    accepted = {"view": VIEWS, "level": LEVELS, "lang": LANGUAGES}
    try:
        if name == "threshold":
            check_threshold(value)
        elif value is not None and name != "truth":
            check_option(name, value, accepted.get(name) or graphs)
    except GraphError as error:
        raise ChoiceError(*error.args) from None
