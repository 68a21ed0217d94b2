"""GraphML. It is streamed here because networkx refuses directed and undirected edges together."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..._base.errors import graph_error, line
from ..._base.messages import Message, quote
from ..._graph import marks
from ..._graph.shares import SHARES_ATTRIBUTE
from ..attributes import endpoint_kind
from ..limits import check_limit
from ..raw import EdgeCollector, ParseOptions, RawEdges
from .xml_elements import START, elements, tag_of

# Any other shape that yEd draws at the end of an edge is an arrowhead.
_YED_ENDS = {"none": marks.TAIL, "circle": marks.CIRCLE, "transparent_circle": marks.CIRCLE}


def recognises(start: str) -> bool:
    return bool(re.match(START, start))


def read(content: str | bytes, options: ParseOptions) -> RawEdges:
    check_limit(
        "edges", content.count("<edge ") if isinstance(content, str) else content.count(b"<edge ")
    )
    keys: dict[str, str] = {}
    defaults: dict[str, str] = {}
    node_defaults: dict[str, str] = {}
    ids, labels, boxes, graphs, edges = [], [], set(), 0, EdgeCollector(options.weight)
    for tag, element in elements(content, "graphml", ("key", "graph", "node", "edge", "hyperedge")):
        data = {
            keys.get(child.get("key", ""), ""): child.text
            for child in element
            if (child.text or "").strip()
        }
        if tag == "key":
            keys[element.get("id", "")] = name = element.get("attr.name", element.get("id", ""))
            default = element.findtext("{*}default", "")
            if element.get("for", "all") in ("edge", "all") and default.strip():
                defaults[name] = default
            if element.get("for", "all") in ("node", "all") and default.strip():
                node_defaults[name] = default
        elif tag == "graph":
            graphs += tag_of(element.getparent()) == "graphml"
        elif tag == "node":
            drawn = " ".join(element.findtext(".//{*}NodeLabel", "").split())  # yEd
            ids.append(element.get("id", ""))
            labels.append(data.get("label") or data.get("name") or drawn or ids[-1])
            edges.roles.describe(ids[-1], node_defaults | data)
            if (box := element.find(".//{*}Geometry")) is not None:
                _place_box(edges, ids[-1], box.attrib)
            if element.get("yfiles.foldertype"):
                boxes.add(ids[-1])
        elif tag == "edge":
            a, b, data = element.get("source", ""), element.get("target", ""), defaults | data
            kind = endpoint_kind(data, a, b)
            edges.add_described(a, b, _drawn_kind(element) if kind is None else kind, data)
        else:
            location = line(element.sourceline)
            raise graph_error("error.syntax", location, format="GraphML", found=quote(f"<{tag}>"))
    if graphs != 1:
        raise graph_error("error.several_graphs" if graphs else "error.empty")
    kept = [i for i, node in enumerate(ids) if node not in boxes or node in edges.linked]
    notes = [Message("note.shares")] if SHARES_ATTRIBUTE in keys.values() else []
    return edges.finish([ids[i] for i in kept], labels=[labels[i] for i in kept], notes=notes)


def _place_box(edges: EdgeCollector, node: str, box: Mapping[str, str]) -> None:
    """yEd gives a box's top left corner."""
    with suppress(KeyError, ValueError):
        x, y, width, height = (float(box[key]) for key in ("x", "y", "width", "height"))
        edges.roles.place(node, x + width / 2, y + height / 2)


def _drawn_kind(edge: Any) -> int | None:
    """The marks that yEd draws, or else what the edge or its own graph says of direction."""
    if len(edge) and (arrows := edge.find(".//{*}Arrows")) is not None:
        ends = [_YED_ENDS.get(arrows.get(end, "none"), marks.ARROW) for end in ("source", "target")]
        return marks.kind_of(ends[0], ends[1])
    default = next(filter(None, (graph.get("edgedefault") for graph in edge.iterancestors())), "")
    directed = edge.get("directed", "false" if default == "undirected" else "true")
    return marks.UNDIRECTED if directed in ("false", "0") else None
