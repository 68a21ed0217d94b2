"""Measures of a drawn scene, and of Graphviz dot's own drawing of the same graph."""

from itertools import combinations

import numpy as np
import pygraphviz

from causal_widget._layout import curves


def boxes(scene):
    """Each node's centre and size, by name."""
    return {n["name"]: (complex(n["x"], n["y"]), complex(n["w"], n["h"])) for n in scene["nodes"]}


def traced(scene, edge):
    centres, sizes = zip(*map(boxes(scene).get, (edge["source"], edge["target"])), strict=True)
    controls = [complex(*point) for point in edge["controls"]]
    start, end = curves.ends(centres, sizes, controls)
    return curves.trace(start, controls, end, 3)


def union(scene):
    """One edge for each pair of nodes that either side joins, the reference's first."""
    edges = {}
    for edge in (edge for canvas in scene["canvases"] for edge in canvas):
        edges.setdefault(edge["row"], edge)
    return list(edges.values())


def extent(scene):
    """The width + i·height of the nodes and the curves."""
    corners = [
        centre + sign * size / 2 for centre, size in boxes(scene).values() for sign in (1, -1)
    ]
    lines = [traced(scene, edge) for canvas in scene["canvases"] for edge in canvas]
    points = np.concatenate([corners, *lines])
    return complex(np.ptp(points.real), np.ptp(points.imag))


def crossings(lines):
    """How many times any two of the polylines cross."""

    def parts(p, q):
        """For each segment of p and each of q, whether q's ends are on opposite sides of p's."""
        left = ((q - p[:-1, None]) * np.diff(p).conj()[:, None]).imag > 0
        return left[:, 1:] != left[:, :-1]

    return sum(int((parts(p, q) & parts(q, p).T).sum()) for p, q in combinations(lines, 2))


def our_crossings(scene, edges):
    return crossings([traced(scene, edge) for edge in edges])


def dots_crossings(scene, edges):
    """Those of dot's splines, with boxes of the same sizes and its default settings."""
    graph = pygraphviz.AGraph(directed=True, strict=False)
    for name, (_, size) in sorted(boxes(scene).items()):
        inches = {"width": size.real / 72, "height": size.imag / 72}
        graph.add_node(name, label="", shape="box", fixedsize="true", **inches)
    graph.add_edges_from((edge["source"], edge["target"]) for edge in edges)
    graph.layout("dot")
    t, lines = np.linspace(0, 1, 12, endpoint=False)[:, None], []
    for edge in graph.edges():
        words = [word for word in edge.attr["pos"].split() if word[0] not in "se"]
        p = np.array([complex(*map(float, word.split(","))) for word in words])
        cubics = (1 - t) ** 3 * p[:-1:3] + 3 * t * (1 - t) * ((1 - t) * p[1::3] + t * p[2::3])
        lines.append(np.append((cubics + t**3 * p[3::3]).T, p[-1]))
    return crossings(lines)


def through_nodes(scene):
    """Each edge that enters a box other than its own two, with that box's name."""
    found = []
    for edge in (edge for canvas in scene["canvases"] for edge in canvas):
        points = traced(scene, edge)
        for name, (centre, size) in boxes(scene).items():
            apart = points - centre
            inside = (abs(apart.real) < size.real / 2) & (abs(apart.imag) < size.imag / 2)
            if inside.any() and name not in (edge["source"], edge["target"]):
                found.append((edge["source"], edge["target"], name))
    return found


def read_as_one(scene):
    """The edges of a canvas that run together, share an end point, or line up through a node."""
    found, nodes = [], boxes(scene)
    for canvas in scene["canvases"]:
        lines = [((edge["source"], edge["target"]), traced(scene, edge)) for edge in canvas]
        for (one, p), (other, q) in combinations(lines, 2):
            near = abs(p[:, None] - q).min(axis=1) < 3
            if abs(np.diff(p))[near[1:] & near[:-1]].sum() > 30:
                found.append(("together", one, other))
            for name in set(one) & set(other):
                u, v = p[-one.index(name)] - nodes[name][0], q[-other.index(name)] - nodes[name][0]
                if abs(u - v) < 3:
                    found.append(("same point", one, other))
                if abs(np.angle(-u / v, deg=True)) < 3:
                    found.append(("in line", one, other))
    return found
