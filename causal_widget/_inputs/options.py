"""What the user says about a source before it is parsed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .._base.errors import graph_error

# A column or an attribute by name, False for none, or None to go by the headers.
Weight: TypeAlias = str | Literal[False] | None


@dataclass(frozen=True)
class ParseOptions:
    encoding: str | None = None
    weight: Weight = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, TypeError, ValueError):
                raise graph_error("error.unknown_encoding", value=repr(self.encoding)) from None
        if not (self.weight is False or isinstance(self.weight, str | None)):
            raise graph_error("error.weight_type", value=repr(self.weight))
        if isinstance(self.sheet, bool) or not isinstance(self.sheet, str | int | None):
            raise graph_error("error.sheet_type", value=repr(self.sheet))


DEFAULTS = ParseOptions()
