"""What all public results share, and how the public names present themselves."""

from collections.abc import Iterable
from inspect import isclass, isfunction
from typing import Any, ClassVar, TypeVar

from .._base.errors import graph_error
from .._base.types import Wrapper

T = TypeVar("T")


class Result(Wrapper[T]):
    """A result of one of the package's functions."""

    _made_by: ClassVar[str]

    def __init__(self, *given: Any, **options: Any) -> None:
        """A result is made by its function, and not by calling its class."""
        # Only the package itself has values of its private types.
        if len(given) != 1 or not type(given[0]).__module__.startswith("causal_widget._"):
            raise graph_error("error.made_by", kind=type(self).__name__, function=self._made_by)
        super().__init__(given[0])

    @property
    def notes(self) -> tuple[str, ...]:
        """All that was assumed in making it, in sentences.

        >>> import causal_widget as cw
        >>> cw.as_graph([("a", "b"), ("a", "b")]).notes
        ('repeated edges were counted once (1).',)
        """
        inner: Any = self._inner
        return tuple(map(str, inner.notes))


def publish(objects: Iterable[Any]) -> None:
    """Make help() and tracebacks show these under the package's own name."""
    for each in objects:
        if isclass(each) and "__orig_bases__" in vars(each):
            delattr(each, "__orig_bases__")
        members = vars(each).values() if isclass(each) else ()
        for own in (each, *filter(isfunction, (getattr(m, "__func__", m) for m in members))):
            own.__module__ = "causal_widget"
