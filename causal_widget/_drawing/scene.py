"""The plain-data scene that the canvas, the SVG and the HTML report are all drawn from."""

import math
from itertools import chain
from typing import NamedTuple, TypeGuard

import numpy as np

from .._base.abbreviation import shortened
from .._base.messages import Message, say, translate
from .._graph import marks
from .._graph.shares import holds_shares
from .._layout.layout import Layout
from .._scores.diff import STATUSES
from . import summary, timeline
from .arranging import lay_out
from .picture import DrawnEdge, Picture
from .types import Scene, SceneEdge, SceneNode

_HEADING_COLUMNS = 24
_THINNEST, _WIDEST = 0.8, 5.5


class Page(NamedTuple):
    """A picture that has been laid out, and is ready to be drawn or saved."""

    picture: Picture
    scene: Scene

    @classmethod
    def laid_out(cls, picture: Picture, layout: Layout | None = None) -> "Page":
        return cls(picture, scene_of(picture, lay_out(picture, layout or Layout())))


def scene_of(picture: Picture, layout: Layout) -> Scene:
    """Nodes, edges and what to say about each pair, on a layout that `lay_out` has made for it."""
    view = picture.view
    rows = [] if view.concealed else summary.pair_rows(picture.pair, picture.drawn_rows, view.lang)
    nodes, timing = _nodes(picture, layout), picture.pair.timing
    canvases = [[_edge(edge, picture, layout) for edge in canvas] for canvas in picture.canvases]
    lags = timing.lag[sorted(picture.shown_nodes)].tolist() if timing else []
    has_axis = lags and view.view != "matrix"
    return {
        "view": view.view,
        "nodes": nodes,
        "canvases": canvases,
        "axis": timeline.axis(lags, nodes, list(chain(*canvases))) if has_axis else [],
        "titles": _titles(picture),
        "pairs": {str(row["row"]): row for row in rows},
        "captions": _captions(picture),
        "key": _key(picture, "key"),
        "plainKey": _key(picture, "plain_key"),
    }


def _nodes(picture: Picture, layout: Layout) -> list[SceneNode]:
    pair, lang, focus = picture.pair, picture.view.lang, picture.focus
    low, high = (end[picture.rows_in_window] for end in pair.diff.ends)
    lit = {focus, *low[high == focus].tolist(), *high[low == focus].tolist()}
    spotlight = picture.view.spotlight
    hidden = np.zeros(pair.size, dtype=np.int64)
    if picture.is_windowed:
        for every, shown in zip(pair.diff.ends, (low, high), strict=True):
            hidden += np.bincount(every, minlength=pair.size)
            hidden -= np.bincount(shown, minlength=pair.size)
    sides = list(zip(pair.titles, map(set, pair.one_sided), strict=True))
    short = shortened((pair.nodes[i] for i in picture.shown_nodes), _HEADING_COLUMNS)
    nodes: list[SceneNode] = []
    unobserved = pair.hidden
    for i in sorted(picture.shown_nodes):
        name = pair.nodes[i]
        owners = [say("scene.one_sided", lang, name=side) for side, own in sides if name in own]
        more = [say("scene.hidden", lang, count=int(hidden[i]))] if hidden[i] else []
        room, centre = (
            layout.box(name),
            0j if picture.view.view == "matrix" else layout.centres[name],
        )
        nodes.append(
            {
                "name": name,
                "lines": list(room.lines),
                "hints": owners + more + [say("scene.unobserved", lang)] * (i in unobserved),
                "x": centre.real,
                "y": centre.imag,
                "w": room.width,
                "h": room.height,
                "short": short[name],
                "oneSided": bool(owners),
                "hidden": i in unobserved,
                "more": bool(more),
                "dim": i not in spotlight.nodes
                if spotlight
                else focus is not None and i not in lit,
            }
        )
    return nodes


def _edge(edge: DrawnEdge, picture: Picture, layout: Layout) -> SceneEdge:
    view, status = picture.view, STATUSES[picture.pair.diff.status[edge.row]]
    together, is_reference = view.view != "side_by_side", edge.side == "reference"
    label = _weights(edge, picture) if view.weights else ""
    widest = getattr(picture.widest, edge.side)
    share = min(abs(edge.weight) / widest, 1) if widest else math.nan
    controls = [] if view.view == "matrix" else layout.controls(edge.lane)
    dim = picture.focus is not None and view.focus not in (edge.source, edge.target)
    if light := view.spotlight:
        sides = ("reference", "estimate") if together and edge.shared else (edge.side,)
        dim = not any(edge.row in getattr(light, side) for side in sides)
    if view.concealed and (dim or not view.spotlight):
        status, edge = "same", edge._replace(shared=True, clash=False)
    if edge.source != edge.lane[0]:
        controls = controls[::-1]
    return {
        "row": edge.row,
        "source": edge.source,
        "target": edge.target,
        "mark": marks.TEXT[edge.kind],
        "status": status,
        "side": "both" if together and edge.shared else "reference" if is_reference else "estimate",
        "count": "tp" if edge.shared else "fn" if is_reference else "fp",
        "plain": f"plain_{edge.side}" if together and not edge.shared else "plain",
        "faint": together and is_reference and status in ("reversed", "changed"),
        "label": f"± {label}".strip() if edge.clash else label,
        "width": round(_THINNEST + (_WIDEST - _THINNEST) * share, 1) if share == share else 0,
        "marked": edge.row in picture.haloed,
        "dim": dim,
        "controls": [(round(point.real), round(point.imag)) for point in controls],
    }


def _weights(edge: DrawnEdge, picture: Picture) -> str:
    """In the overlay one line stands for both graphs' edges, so it has both weights."""
    weights = [edge.weight]
    if picture.view.view == "overlay" and edge.shared:
        weights.insert(0, edge.twin_weight)
    if all(map(math.isnan, weights)):
        return ""
    if not all(graph.edges.weights is not None for graph in picture.pair.graphs):
        weights = [weight for weight in weights if weight == weight]
    return " / ".join(_short(weight) if weight == weight else "–" for weight in weights)


def _titles(picture: Picture) -> list[str]:
    pair, view = picture.pair, picture.view
    if view.view != "side_by_side":
        return [say("scene.over", view.lang, **pair.titles._asdict())]
    sides = zip(pair.titles, pair.graphs, strict=True)
    if view.concealed:
        return [translate(name, view.lang) for name in pair.titles]
    return [summary.title(name, graph, view.lang) for name, graph in sides]


def _key(picture: Picture, kind: str) -> str:
    view, pair = picture.view, picture.pair
    keys = [] if view.view == "side_by_side" else [f"scene.{view.view}_{kind}"]
    if view.view != "matrix":
        scales = zip(pair.graphs, picture.widest, strict=True)
        keys += [f"scene.{'share' if holds_shares(g) else 'weight'}_key" for g, w in scales if w]
        has_both = view.weights and all(g.edges.weights is not None for g in pair.graphs)
        keys += ["scene.both_weights_key"] * (has_both and view.view == "overlay")
        keys += ["scene.hidden_key"] * (not pair.hidden.isdisjoint(picture.shown_nodes))
    keys += ["scene.halo_key"] * bool(pair.beyond_noise.any())
    words = [say(key, view.lang, **pair.titles._asdict()) for key in keys]
    left_out = (note for graph in pair.graphs for note in graph.notes if _is_left_out(note))
    words += [say("scene.left_out", view.lang, **note.values) for note in left_out]
    return " ".join(dict.fromkeys(words))


def how_much_is_shown(picture: Picture, key: str) -> str:
    """The counts in the words of that entry, or nothing if all is shown."""
    pair, nodes, pairs = picture.pair, len(picture.shown_nodes), len(picture.drawn_rows)
    if pairs == len(picture.wanted_rows) and nodes == pair.size:
        return ""
    whole = {"all_nodes": pair.size, "all_pairs": len(pair.diff.pairs)}
    return say(key, picture.view.lang, nodes=nodes, pairs=pairs, **whole)


def _captions(picture: Picture) -> list[str]:
    """Plain words about whatever is left out or dimmed."""
    view, captions = picture.view, [how_much_is_shown(picture, "scene.partial")]
    if view.only:
        what = summary.filter_label(view.only, view.lang, picture.pair)
        captions.append(say("ui.only", view.lang, what=what))
    if view.focus:
        captions.append(say("ui.focus", view.lang, name=view.focus))
    captions += [translate(note, view.lang) for note in picture.pair.level_notes]
    if findings := picture.pair.findings:
        captions.append(translate(findings.verdict, view.lang))
    return [caption for caption in dict.fromkeys(captions) if caption]


def _is_left_out(note: str) -> TypeGuard[Message]:
    return isinstance(note, Message) and note.key == "note.left_out"


def _short(weight: float) -> str:
    return f"{weight:.2f}" if 0.01 <= abs(weight) < 100 else f"{weight:.2g}"
