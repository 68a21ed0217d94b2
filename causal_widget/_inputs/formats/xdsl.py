"""GeNIe's XDSL. Only the structure is read."""

from ..._base.errors import graph_error
from ..._base.messages import Message
from ..raw import EdgeCollector, RawEdges
from .xml_elements import elements, has_root, tag_of


def recognises(start: str) -> bool:
    return has_root(start, "smile")


def read(content: str | bytes) -> RawEdges:
    names, edges = [], EdgeCollector()
    for tag, section in elements(content, "smile", ("nodes", "dynamic")):
        if tag == "dynamic":  # its arcs across time would be lost
            raise graph_error("error.foreign", kind=Message("foreign.dynamic"))
        for node in section:
            names.append(node.get("id", ""))
            for parents in (child for child in node if tag_of(child) == "parents"):
                for parent in (parents.text or "").split():
                    edges.add(parent, names[-1])
    return edges.finish(names)
