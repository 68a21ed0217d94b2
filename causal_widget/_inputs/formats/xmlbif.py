"""XMLBIF. Only the structure is read."""

from ..._base.errors import graph_error, line
from ..raw import EdgeCollector, RawEdges
from .xml_elements import elements, has_root


def recognises(start: str) -> bool:
    return has_root(start, "BIF")


def read(content: str | bytes) -> RawEdges:
    names, networks, edges = [], 0, EdgeCollector()
    for tag, element in elements(
        content, "BIF", ("NETWORK", "VARIABLE", "DEFINITION", "PROBABILITY")
    ):
        if tag == "NETWORK":
            networks += 1
        elif tag == "VARIABLE":
            names.append(element.findtext("{*}NAME", "").strip())
        elif child := element.findtext("{*}FOR", "").strip():
            for parent in element.iterfind("{*}GIVEN"):
                edges.add((parent.text or "").strip(), child)
        else:
            raise graph_error(
                "error.damaged", line(element.sourceline), format="XMLBIF", reason="FOR"
            )
    if networks != 1:
        raise graph_error("error.several_graphs" if networks else "error.empty")
    return edges.finish(names)
