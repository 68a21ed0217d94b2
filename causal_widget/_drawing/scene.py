"""The plain-data scene that the canvas, the SVG and the HTML report are all drawn from."""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np

from .._base.abbreviation import shortened
from .._base.messages import for_reader, say, translate
from .._graph import marks
from .._graph.shares import holds_shares
from .._layout.layout import Layout
from .._scores.diff import STATUSES
from .._scores.evidence import in_a_row
from .._scores.pair import threshold_in
from . import arrangement, summary
from .arrangement import lay_out
from .edge_labels import SIGN_FLIP, with_tags
from .edge_marks import key_to_marks, with_marks
from .types import Scene, SceneEdge, SceneNode
from .view import DrawnEdge, View, without_idle_past

_HEADING_COLUMNS = 24
_THINNEST, _WIDEST = 0.8, 5.5


class ViewScene(NamedTuple):
    """A picture that has been laid out, and is ready to be drawn or saved."""

    view: View
    scene: Scene

    @classmethod
    def laid_out(cls, view: View, layout: Layout | None = None) -> "ViewScene":
        return cls(view, scene_of(view, lay_out(view, layout or Layout())))


def scene_of(view: View, layout: Layout) -> Scene:
    """Nodes, edges and what to say about each pair, on a layout that `lay_out` has made for it."""
    options = view.options
    rows = [] if options.concealed else summary.pair_rows(view.pair, view.drawn_rows, options.lang)
    nodes, timing = _nodes(view, layout), view.pair.timing
    canvases = [[_edge(edge, view, layout) for edge in canvas] for canvas in view.canvases]
    canvases = [with_marks(edges, i, view, layout) for i, edges in enumerate(canvases)]
    if options.view != "matrix":
        canvases = [with_tags(edges, nodes) for edges in canvases]
    of_marks = list(dict.fromkeys(key_to_marks(canvases, view)))
    lags = timing.lag[sorted(view.shown_nodes)].tolist() if timing else []
    # The overlay's key is about its faint edges.
    is_keyed = options.view != "overlay" or any(edge["faint"] for edge in chain(*canvases))
    has_axis = lags and options.view != "matrix"
    return {
        "view": options.view,
        "nodes": nodes,
        "canvases": canvases,
        "axis": arrangement.axis(lags, nodes, list(chain(*canvases))) if has_axis else [],
        "titles": _titles(view)[: len(canvases)],
        "pairs": {str(row["row"]): row for row in rows},
        "captions": _captions(view),
        "key": _key(view, "key" if is_keyed else None, of_marks),
        "plainKey": _key(view, "plain_key", of_marks),
    }


def _nodes(view: View, layout: Layout) -> list[SceneNode]:
    pair, lang, focus = view.pair, view.options.lang, view.focus
    low, high = (end[view.rows_in_window] for end in pair.diff.ends)
    lit = {focus, *low[high == focus].tolist(), *high[low == focus].tolist()}
    spotlight = view.options.spotlight
    is_dimmed = spotlight is not None or focus is not None
    lit = {*spotlight.nodes} if spotlight else lit
    hidden = np.zeros(pair.size, dtype=np.int64)
    if view.is_windowed:
        for every, shown in zip(pair.diff.ends, (low, high), strict=True):
            hidden += np.bincount(every, minlength=pair.size)
            hidden -= np.bincount(shown, minlength=pair.size)
    sides = list(zip(pair.titles, map(set, pair.one_sided), strict=True))
    short = shortened((pair.nodes[i] for i in view.shown_nodes), _HEADING_COLUMNS)
    nodes: list[SceneNode] = []
    unobserved = pair.hidden
    for i in sorted(view.shown_nodes):
        name = pair.nodes[i]
        owners = [say("scene.one_sided", lang, name=side) for side, own in sides if name in own]
        role = [say("scene.unobserved", lang)] if i in unobserved else []
        more = [say("scene.hidden", lang, count=int(hidden[i]))] if hidden[i] else []
        room = layout.box(name)
        centre = 0j if view.options.view == "matrix" else layout.centres[name]
        nodes.append(
            {
                "name": name,
                "lines": list(room.lines),
                "hints": owners + more + role,
                "x": centre.real,
                "y": centre.imag,
                "w": room.width,
                "h": room.height,
                "short": short[name],
                "oneSided": bool(owners),
                "hidden": i in unobserved,
                "more": bool(more),
                "dim": is_dimmed and i not in lit,
            }
        )
    return nodes


def _edge(edge: DrawnEdge, view: View, layout: Layout) -> SceneEdge:
    options, status = view.options, STATUSES[view.pair.diff.status[edge.row]]
    together, is_reference = options.view != "side_by_side", edge.side == "reference"
    widest = getattr(view.widest, edge.side)
    share = min(abs(edge.weight) / widest, 1) if widest else math.nan
    controls = [] if options.view == "matrix" else layout.controls(edge.lane)
    dim = view.focus is not None and options.focus not in (edge.source, edge.target)
    if light := options.spotlight:
        sides = ("reference", "estimate") if together and edge.shared else (edge.side,)
        dim = not any(edge.row in getattr(light, side) for side in sides)
    if options.concealed and (dim or not options.spotlight):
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
        "label": _label(edge, view),
        "width": 0 if math.isnan(share) else round(_THINNEST + (_WIDEST - _THINNEST) * share, 1),
        "marked": edge.row in view.haloed,
        "dim": dim,
        "controls": [(round(point.real), round(point.imag)) for point in controls],
    }


def _label(edge: DrawnEdge, view: View) -> str:
    """In the overlay one line stands for both graphs' edges, so it has both weights."""
    graphs = view.pair.graphs
    weights = [(edge.weight, getattr(graphs, edge.side))]
    if view.options.view == "overlay" and edge.shared:
        weights.insert(0, (edge.twin_weight, graphs.reference))
    weights = [(weight, graph) for weight, graph in weights if graph.edges.weights is not None]
    if edge.clash and not view.options.weights:
        return f"{SIGN_FLIP} {' / '.join('−' if weight < 0 else '+' for weight, _ in weights)}"
    if not view.options.weights or all(math.isnan(weight) for weight, _ in weights):
        return ""
    texts = (
        ("+" if edge.clash and w > 0 else "") + summary.weight_in(graph, w) for w, graph in weights
    )
    return (f"{SIGN_FLIP} " if edge.clash else "") + " / ".join(texts)


def _titles(view: View) -> list[str]:
    pair, options = view.pair, view.options
    if options.view != "side_by_side" and not pair.is_alone:
        return [say("scene.over", options.lang, **pair.titles._asdict())]
    names = [translate(name, options.lang) for name in pair.titles]
    sides = zip(names, summary.sizes(pair, options.lang), strict=True)
    return names if options.concealed else [" · ".join(side) for side in sides]


def _key(view: View, kind: str | None, of_marks: list[str]) -> str:
    options, pair = view.options, view.pair
    is_shared = options.view != "side_by_side" and not pair.is_alone
    keys = [f"scene.{options.view}_{kind}"] if is_shared and kind else []
    if options.view != "matrix":
        scales = zip(pair.graphs, view.widest, strict=True)
        keys += [f"scene.{'share' if holds_shares(g) else 'weight'}_key" for g, w in scales if w]
        has_both = options.weights and all(g.edges.weights is not None for g in pair.graphs)
        keys += ["scene.both_weights_key"] if has_both and options.view == "overlay" else []
        keys += [] if pair.hidden.isdisjoint(view.shown_nodes) else ["scene.hidden_key"]
    if pair.spreads and options.weights:
        has_threshold = any(threshold_in(title)[1] for title in pair.titles)
        keys += ["scene.spread_key", *(["scene.raw_threshold_key"] if has_threshold else [])]
    words = [*(say(key, options.lang, **pair.titles._asdict()) for key in keys), *of_marks]
    words += [say("scene.about_fit", options.lang)] if options.is_about_fit else []
    words += [translate(note, options.lang) for note in pair.hiding_notes]
    return in_a_row(dict.fromkeys(words), options.lang)


def how_much_is_shown(view: View, key: str) -> str:
    """The counts in the words of that entry, or nothing if all is shown."""
    pair, nodes, pairs = view.pair, len(view.shown_nodes), len(view.drawn_rows)
    if pairs == len(view.wanted_rows) and nodes == pair.size:
        return ""
    if view.shown_nodes == without_idle_past(pair) and pairs == len(view.wanted_rows):
        key = "scene.idle_past"
    whole = {"all_nodes": pair.size, "all_pairs": len(pair.diff.pairs)}
    return say(key, view.options.lang, nodes=nodes, pairs=pairs, **whole)


def focus_in_words(view: View) -> str:
    """Say how many of the focused node's neighbours are drawn, unless all are."""
    if view.focus is None:
        return ""
    low, high = view.pair.diff.ends
    is_at = (low == view.focus) ^ (high == view.focus)
    shown, total = int(is_at[view.rows_in_window].sum()), int(is_at.sum())
    key = "ui.focus" if shown == total else "scene.some_neighbours"
    return say(key, view.options.lang, name=view.options.focus, shown=shown, total=total)


def _captions(view: View) -> list[str]:
    """Plain words about whatever is left out or dimmed."""
    options, captions = view.options, [how_much_is_shown(view, "scene.partial")]
    captions += spotlight_in_words(view)
    if options.only:
        what = summary.filter_label(options.only, options.lang, view.pair)
        captions.append(say("ui.only", options.lang, what=what))
    if options.focus:
        captions.append(focus_in_words(view))
    captions += [translate(note, options.lang) for note in view.pair.level_notes]
    captions += [for_reader(note, options.lang) for note in view.cautions]
    captions += evidence_in_words(view)
    return [caption for caption in dict.fromkeys(captions) if caption]


def spotlight_in_words(view: View) -> list[str]:
    spotlight = view.options.spotlight
    return [
        translate(text, view.options.lang) for text in (spotlight.captions if spotlight else ())
    ]


def evidence_in_words(view: View) -> list[str]:
    every = (words for each in view.pair.evidence for words in (each.sentence, *each.captions))
    return [words.said_in(view.options.lang) for words in every if words]
