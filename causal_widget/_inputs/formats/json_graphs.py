"""JSON: networkx's node-link and adjacency forms, Cytoscape's and Tetrad's."""

import json
import re
from dataclasses import replace
from typing import Any

from ..._base.errors import GraphError, graph_error, line
from ..._base.messages import Message, listing, quote
from ..._graph import marks
from ..._graph.nodes import node_name
from .. import comparisons
from ..attributes import endpoint_kind
from ..edge_lags import names_a_lag
from ..libraries import parents
from ..limits import check_limit
from ..raw import EdgeCollector, ParseOptions, Raw, RawEdges, Weight, edge_place
from ..tables.edge_list import read_columns
from ..tables.headers import is_known_header, kind_in, names_a_graph, states_presence
from . import edge_strings, tetrad

COMPARISON = "causal_widget.comparison"
_START = re.compile(
    r'(?:\s|//.*+)*+(?:\{\s*+"(?:[^"\\]|\\.)*+"\s*+:|\[\s*+(?:[\[{]|"[^"]*+"\s*+[,\]])|\{\s*+\})'
)
_ENDS = (("from", "to"), ("source", "target"), ("cause", "effect"), ("parent", "child"))
_LISTS = {"edges", "links", "arcs"}
# The keys under which a document may keep a list of neighbours for each node.
_HOLDERS = ("graph", "dag", "adjacency", "adjacency_list", "adj", *sorted(_LISTS))
# The keys of lists whose pairs are not plain arcs.
_NO_ARCS = re.compile(
    r"undir|bidir|confound|forbid|remov|reject|exclu|delet|absent|miss|indep|black|\bnon?[_ ]",
    re.I,
)
# Tetrad's endpoints, in the order of their ordinals.
_TETRAD_ENDS = ("TAIL", "ARROW", "CIRCLE", "STAR", "NULL")
_TETRAD_ROLES = {"1": "latent", "LATENT": "latent", "SELECTION": "selected"}


def recognises(start: str) -> bool:
    return bool(_START.match(start))


def load(text: str) -> Any:
    check_limit("json_bytes", len(text))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise graph_error(
            "error.damaged", line(error.lineno), format="JSON", reason=error.msg
        ) from None
    except (RecursionError, ValueError) as error:
        raise graph_error("error.damaged", format="JSON", reason=str(error)[:60]) from None


def read(text: str, options: ParseOptions) -> Raw:
    document = load(text)
    try:
        return _read(document, options.weight)
    except GraphError:
        raise
    except KeyError as error:
        raise graph_error("error.json_key", name=quote(error.args[0])) from None
    except (AttributeError, IndexError, TypeError, ValueError):  # a value of the wrong kind
        raise graph_error("error.json") from None


def _read(document: Any, weight: Weight) -> Raw:
    if isinstance(document, list):
        return _read_list(document, weight)
    if document.get("format") == COMPARISON:
        raise comparisons.in_json(document)
    if "nodes" not in document and "nodes" in (document.get("graph") or ()):
        document = document["graph"]
    if "edgesSet" in document:
        return _tetrad(document)
    if parents.has_parents(document):
        return parents.read(document)
    if _are_columns(document):
        columns = [list(map(node_name, column)) for column in document.values()]
        return read_columns(list(document), columns, _item_place, weight)
    for key in _LISTS:
        if isinstance(table := document.get(key), dict) and _are_columns(table):
            rows = zip(*table.values(), strict=True)
            document = document | {key: [dict(zip(table, row, strict=True)) for row in rows]}
    if (stated := _stated_neighbours(document)) is not None:
        return stated
    if _lists_neighbours(document) or any(_lists_neighbours(document.get(k)) for k in _HOLDERS):
        raise graph_error("error.json_neighbours")
    nodes, links = _nodes_and_links(document)
    if lines := edge_strings.lines_in(links):
        return edge_strings.read(lines)
    if nodes is None and _are_rows(links):
        keys = list({key: None for link in links for key in link})
        columns = [[node_name(link.get(key)) for link in links] for key in keys]
        return read_columns(keys, columns, _item_place, weight)
    return _node_link(nodes, links, document.get("directed", True), weight)


def _read_list(items: list[Any], weight: Weight) -> Raw:
    if isinstance(items[0], list) and not isinstance(items[0][0], str):
        raise graph_error("error.json")  # rows of numbers could be a matrix or edges
    raw = _read({"elements" if "data" in list(items[0]) else "edges": items}, weight)
    # Bare pairs could be any two columns of a table.
    if isinstance(items[0], list) and isinstance(raw, RawEdges) and not raw.marked:
        return replace(raw, layout="bare")
    return raw


def _item_place(number: int) -> Message:
    return Message("place.item", number=number)


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _are_columns(document: dict[str, Any]) -> bool:
    """Whether it is an edge list by columns, as in {"from": […], "to": […]}."""
    if not all(map(_is_flat, document.values())) or not is_known_header(list(document)):
        return False
    # Nodes called cause and effect would be in each other's lists.
    has_own_keys = any(item in document for column in document.values() for item in column)
    return len(set(map(len, document.values()))) == 1 and not has_own_keys


def _stated_neighbours(document: dict[str, Any]) -> RawEdges | None:
    """The graph in {"children": {"a": ["b"]}}, or in the same under "parents"."""
    sides = [side for side in ("children", "parents") if isinstance(document.get(side), dict)]
    if len(sides) != 1 or not all(map(_is_flat, document[sides[0]].values())):
        return None
    if any(value and _holds_edges(key, value) for key, value in document.items() if key != "nodes"):
        return None
    edges, listed = EdgeCollector(), document[sides[0]]
    for node, others in listed.items():
        for other in map(_id, others):
            edges.add(*((node, other) if sides == ["children"] else (other, node)))
    declared = map(_id, document.get("nodes", ()))
    return edges.finish(dict.fromkeys([*declared, *listed, *edges.linked]))


def _lists_neighbours(value: Any) -> bool:
    """Whether it gives each node some others, as names, as pairs with a weight, or as keys."""
    if not isinstance(value, dict) or not value.keys().isdisjoint({"nodes", "elements", *_LISTS}):
        return False
    rows = [row for row in value.values() if row is not None]
    if not all(isinstance(row, list | dict) for row in rows):
        return False
    if any(rows) and all(map(_is_flat, rows)):
        return not any(map(edge_strings.lines_in, rows))
    named = (item[0] if item and isinstance(item, list) else item for row in rows for item in row)
    return any(node_name(name) in value for name in named if not isinstance(name, list | dict))


def _nodes_and_links(document: dict[str, Any]) -> tuple[list[Any] | None, list[Any]]:
    parts = document.get("elements", document)
    if isinstance(parts, list):
        items = [item["data"] | {"position": item.get("position")} for item in parts]
        return [i for i in items if "source" not in i], [i for i in items if "source" in i]
    nodes = parts.get("nodes")
    if isinstance(nodes, dict):
        nodes = [{"id": key} | value for key, value in nodes.items()]
    if "adjacency" in parts:
        rows = zip(nodes, parts["adjacency"], strict=True)
        return nodes, [
            to | {"source": n["id"], "target": to["id"]} for n, row in rows for to in row
        ]
    lists = [
        key for key in parts if parts[key] and key != "nodes" and _holds_edges(key, parts[key])
    ]
    if len(lists) > 1 or any(map(_NO_ARCS.search, lists)):
        raise graph_error("error.json_lists", names=listing(lists))
    # Only Cytoscape leaves out an empty list.
    if not lists and parts is document and _LISTS.isdisjoint(parts):
        raise graph_error("error.json")
    links = parts[lists[0]] if lists else []
    return nodes and list(map(_unwrapped, nodes)), list(map(_unwrapped, links))


def _holds_edges(key: str, value: Any) -> bool:
    if not isinstance(value, list):
        return key in _LISTS
    if isinstance(value[0], dict) and is_known_header(list(value[0])):
        return True
    are_pairs = all(
        isinstance(v, list) and len(v) in (2, 3) and isinstance(v[0], str) for v in value
    )
    return bool(
        are_pairs or re.search("edges|links|arcs", key, re.I) or edge_strings.lines_in(value)
    )


def _are_rows(links: list[Any]) -> bool:
    """Whether records have keys that only a table's reader knows."""
    if not links or not all(isinstance(link, dict) for link in links):
        return False
    keys = list(links[0])
    is_usual = {"source", "target"} <= set(keys) or {"from", "to"} <= set(keys)
    tells_more = any(names_a_graph(key) or states_presence(key) for key in keys)
    # A column of lags has no gaps, whereas an attribute may be left out.
    has_lags = all(any(map(names_a_lag, link)) for link in links)
    return is_known_header(keys) and (not is_usual or tells_more or has_lags)


def _unwrapped(item: Any) -> Any:
    """Cytoscape keeps an element's fields under "data"."""
    has_data = isinstance(item, dict) and isinstance(item.get("data"), dict)
    return item | item["data"] if has_data else item


def _node_link(
    nodes: list[Any] | None, links: list[Any], directed: Any, weight: Weight
) -> RawEdges:
    edges = EdgeCollector(weight)
    for link in links:
        if isinstance(link, list):
            is_marked = len(link) > 2 and isinstance(link[2], str)
            keys = ("source", *(["mark"] if is_marked else []), "target", "weight")
            link = dict(zip(keys[: max(len(link), 2)], link, strict=True))
        ends = next((pair for pair in _ENDS if pair[0] in link), _ENDS[1])
        a, b = (link[key] for key in ends)
        kind = endpoint_kind(link, a, b)
        for key in link.keys() & ("type", "edge_type", "direction") if kind is None else ():
            kind = kind_in(str(link[key]))
        if kind is None and not link.get("directed", directed):
            kind = marks.UNDIRECTED
        edges.add_described(_id(a), _id(b), kind, link)
    if nodes is None:
        return edges.finish(edges.linked, complete=False)
    nodes = [node if isinstance(node, dict) else {"id": node} for node in nodes]
    boxes = {_id(node["parent"]) for node in nodes if "parent" in node} - edges.linked.keys()
    nodes = [node for node in nodes if _id(node.get("id")) not in boxes] if boxes else nodes
    ids = [_id(node["id"] if "id" in node else node["name"]) for node in nodes]
    # d3's links count the nodes.
    is_counted = edges.linked and all(map(str.isdigit, edges.linked))
    is_counted = is_counted and not any(map(str.isdigit, ids))
    for i, node in enumerate(nodes):
        position = node["position"] if isinstance(node.get("position"), dict) else {}  # Cytoscape
        edges.roles.describe(str(i) if is_counted else ids[i], node | position)
    if is_counted:
        return edges.finish(range(len(ids)), labels=ids)
    labels = [_id(node.get("name", node.get("label"))) for node in nodes]
    if all(labels) and labels != ids:
        if all(re.fullmatch(r"(n|node_?)?\d+|[-\da-f]{36}", each, re.I) for each in ids):
            return edges.finish(ids, labels=labels)
        name, label = next(pair for pair in zip(ids, labels, strict=True) if pair[0] != pair[1])
        note = Message("note.dot_labels", name=quote(name), label=quote(label))
        return edges.finish(ids, notes=[note])
    return edges.finish(ids)


def _id(value: Any) -> str:
    if isinstance(value, dict):  # d3 replaces a link's ends by the nodes themselves
        value = value["id"]
    return node_name(tuple(value) if isinstance(value, list) else value)


def _tetrad(document: dict[str, Any]) -> RawEdges:
    edges = EdgeCollector()
    for edge in document["edgesSet"]:
        a, b = edge["node1"]["name"], edge["node2"]["name"]
        written = edge["endpoint1"], edge["endpoint2"]
        ends = [_TETRAD_ENDS[end["ordinal"]] if isinstance(end, dict) else end for end in written]
        if "NULL" not in ends:
            if odd := set(ends) - set(_TETRAD_ENDS[:3]):
                raise graph_error("error.endpoint", edge_place(a, b), found=quote(odd.pop()))
            mark = marks.kind_of(*map(_TETRAD_ENDS.index, ends))
            shares = [
                (tetrad.kind_of_letters(each["edgeType"]), each["probability"])
                for each in edge.get("edgeTypeProbabilities") or ()
            ]
            edges.add(_id(a), _id(b), mark, tetrad.listed_share(mark, shares))
    for node in document["nodes"]:
        kind = node.get("nodeType")
        role = _TETRAD_ROLES.get(str(kind.get("ordinal") if isinstance(kind, dict) else kind), "")
        edges.roles.mark(_id(node["name"]), role)
        if node.get("centerX", -1) != -1:
            edges.roles.place(_id(node["name"]), node["centerX"], node.get("centerY"))
    names = [_id(node["name"]) for node in document["nodes"]]
    return edges.finish(names, notes=tetrad.share_notes(edges))
