"""What goes into a file beside the picture that it opens on."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..._base.errors import GraphError
from ..._base.messages import Message, at
from ..._base.notes import graph_called
from ..._scores.evidence import Evidence
from ..view import View


@dataclass(frozen=True)
class Dossier:
    # What results say as a whole. In a document, each replaces the pair's evidence of that name.
    evidence: Sequence[Evidence] = ()
    # The pictures that a document's picker offers, the one that it opens on included.
    offered: Sequence[View] = ()
    # Warnings about the whole, such as that a graph has been left out.
    remarks: Sequence[str] = ()
    title: str | None = None
    # Why it opens on these two graphs, where the reader could not tell.
    why_pictured: str = ""


def left_out(name: str, error: GraphError) -> Message:
    """Make the remark on a graph that could not be compared."""
    why = at(Message("alert.left_out", name=graph_called(name)), error.args[0])
    return Message("warning.verbatim", text=why)
