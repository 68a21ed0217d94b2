"""GraphML. It is streamed here because networkx refuses directed and undirected edges together."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from ..._base.errors import refusal
from ..._base.messages import quote
from ..._graph import marks
from ..._graph.nodes import Nodes
from ..limits import check_limit
from ..raw import EdgeCollector, RawEdges, edge_place, mark_kind

_ENDS = {name: end for end, name in enumerate(marks.END_NAMES)} | {"none": marks.TAIL}


def recognises(start: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)", start))


def endpoint_kind(data: Mapping[str, Any], source: object, target: object) -> int | None:
    """The marks that an edge's attributes state, if they state any."""
    if "mark" in data:
        return mark_kind(data["mark"], edge_place(source, target))
    if "sourceEndpoint" not in data and "targetEndpoint" not in data:
        return None
    ends = [data.get("sourceEndpoint", "tail"), data.get("targetEndpoint", "arrow")]
    codes = [_ENDS.get(str(end).strip().lower(), -1) for end in ends]
    if -1 in codes:
        found = quote(ends[codes.index(-1)])
        raise refusal("error.endpoint", edge_place(source, target), found=found)
    return marks.kind_of(codes[0], codes[1])


def read(text: str) -> RawEdges:
    keys: dict[str, str] = {}
    defaults: dict[str, str] = {}
    ids, labels, edges = [], [], EdgeCollector()
    for tag, element, directed in _elements(text):
        data = {
            keys.get(child.get("key", ""), ""): child.text or ""
            for child in element
            if (child.text or "").strip()
        }
        if tag == "key":
            keys[element.get("id", "")] = name = element.get("attr.name", "")
            if element.get("for") in ("edge", "all") and "" in data:
                defaults[name] = data[""]
        elif tag == "node":
            drawn = element.findtext(".//{*}NodeLabel", "").strip()  # yEd
            ids.append(element.get("id", ""))
            labels.append(data.get("label") or data.get("name") or drawn or ids[-1])
        else:
            a, b, data = element.get("source", ""), element.get("target", ""), defaults | data
            kind = endpoint_kind(data, a, b)
            if kind is None and element.get("directed", str(directed).lower()) in ("false", "0"):
                kind = marks.UNDIRECTED
            edges.add(a, b, kind, data.get("weight"))
    names = dict(zip(Nodes.of(ids).names, labels, strict=True))
    try:
        edges.sources = [names[node] for node in edges.sources]
        edges.targets = [names[node] for node in edges.targets]
    except KeyError as error:
        raise refusal("error.undeclared", name=quote(error.args[0])) from None
    return edges.finish(labels)


def _elements(text: str) -> Iterator[tuple[str, Element, bool]]:
    """Each key, node and edge, with whether edges are directed by default."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    path: list[Element] = []
    graphs, directed = 0, True
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), events=("start", "end")):
            tag = element.tag.rpartition("}")[2]
            if event == "start":
                if (not path and tag != "graphml") or tag == "hyperedge":
                    raise refusal("error.syntax", format="GraphML", found=quote(f"<{tag}>"))
                path.append(element)
                check_limit("nesting", len(path))
                if tag == "graph" and len(path) == 2:
                    graphs, directed = graphs + 1, element.get("edgedefault") != "undirected"
                continue
            path.pop()
            if tag in ("key", "node", "edge"):
                yield tag, element, directed
                element.clear()
    except DefusedXmlException:
        raise refusal("error.entities") from None
    except (ParseError, LookupError) as error:
        raise refusal("error.damaged", format="GraphML", reason=str(error)) from None
    if graphs != 1:
        raise refusal("error.several_graphs" if graphs else "error.empty")
