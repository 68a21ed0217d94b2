"""The settings of one graph in the list."""

from collections.abc import Iterable
from typing import get_args

from ..._base.messages import is_warning, say
from ..._graph.marks import CONVENTIONS
from ..._graph.model import MarkedGraph
from ..._graph.unnamed_nodes import is_unnamed
from ..._inputs.conventions import MUTUALS
from ..._inputs.formats import npy, xlsx
from ..._inputs.formats.xlsx import sheet_names
from ..._inputs.raw import RawMatrix, RawStack
from ..._inputs.text import ENCODINGS
from ..entries import Shape, cause_of, nodes_of
from ..state import State
from .notices import setting_label, worded
from .private import Private
from .tools import GRAPH_FORMATS
from .types import GraphDetails, Option, Setting

_MOST_NAMES = 2000


def details(state: State, name: str) -> GraphDetails:
    entry, lang = state.entries[name], state.language
    reading, settings, nodes = entry.reading, entry.settings, nodes_of(entry)

    def setting(kind: str, values: Iterable[str], chosen: str | None, used: str | None) -> Setting:
        automatic = say("ui.automatic", lang)
        if chosen is None and used:
            automatic += f": {setting_label(kind, used, lang)}"
        listed: list[Option] = [{"value": v, "label": setting_label(kind, v, lang)} for v in values]
        return {"chosen": chosen, "options": [{"value": "", "label": automatic}, *listed]}

    convention = mutual = shape = encoding = sheet = weight = names = None
    if isinstance(entry.raw, RawMatrix | RawStack):
        used = reading.convention if reading else None
        convention = setting("convention", CONVENTIONS, settings.convention, used)
    if reading and reading.mutual:
        mutual = setting("mutual", MUTUALS, settings.mutual, reading.mutual)
    if settings.shape or cause_of(entry.error or "") == "error.matrix_or_edges":
        shape = setting("shape", get_args(Shape), settings.shape, None)
        del shape["options"][: settings.shape is not None]
    if (content := entry.content) is not None:
        if content.startswith(xlsx.MAGIC):
            sheets = sheet_names(content)
            if len(sheets) > 1 or settings.sheet:
                sheet = setting(
                    "sheet", [Private(each, "") for each in sheets], settings.sheet, None
                )
        elif settings.encoding or not (content.isascii() or content.startswith(npy.MAGIC)):
            encoding = setting("encoding", ENCODINGS, settings.encoding, None)
        if not isinstance(entry.raw, RawMatrix | RawStack | MarkedGraph):
            weight = "" if settings.weight is None else settings.weight
    if nodes is not None:
        is_listed = nodes.count <= _MOST_NAMES and not is_unnamed(nodes)
        names = list(nodes.names) if is_listed else []
        if not reading:  # so far they are only labels in a file
            names = [Private(each, "") for each in names]
    notes = reading.graph.notes if reading else ()
    return {
        "convention": convention,
        "mutual": mutual,
        "shape": shape,
        "encoding": encoding,
        "sheet": sheet,
        "weight": weight,
        "lacksFile": entry.origin == "upload"
        and not (content or isinstance(entry.raw, MarkedGraph)),
        "names": names,
        "nodeCount": nodes.count if nodes else 0,
        "lenders": [
            other
            for other, graph in state.graphs.items()
            if other != name and nodes and graph.nodes.count == nodes.count
            if not is_unnamed(graph.nodes)
        ],
        "formats": GRAPH_FORMATS if reading else [],
        "notes": [worded(note, lang) for note in notes if not is_warning(note)],
    }
