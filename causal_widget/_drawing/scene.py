"""The plain-data scene that the canvas, the SVG and the HTML report are all drawn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .._base.messages import say
from .._base.types import Ints, Json
from .._graph import marks
from .._scores.matchup import Matchup
from . import summary, window
from .layout import Lane, Layout
from .placement import Link

VIEWS = ("side_by_side", "overlay", "matrix")


@dataclass(frozen=True)
class View:
    """What the viewer has chosen. `window` lists the nodes shown of a large graph."""

    view: str = "side_by_side"
    highlight: bool = True
    lang: str = "en"
    only: str | None = None
    focus: str | None = None
    weights: bool = False
    window: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Picture:
    """A comparison as it is being looked at."""

    matchup: Matchup
    view: View = View()
    layout: Layout = field(default_factory=Layout)

    @cached_property
    def _most_pairs(self) -> int:
        return window.MOST_MATRIX_PAIRS if self.view.view == "matrix" else window.MOST_PAIRS

    @cached_property
    def is_windowed(self) -> bool:
        return window.is_large(self.matchup, self._most_pairs)

    @cached_property
    def shown_nodes(self) -> list[int]:
        if not self.is_windowed:
            return list(range(self.matchup.size))
        index = self.matchup.given[0]._nodes.index if self.view.window else {}
        kept = [index[name] for name in self.view.window or () if name in index]
        return kept or window.opening(self.matchup, self.view.only)

    @cached_property
    def scene(self) -> Json:
        """Nodes, a list of edges for each canvas, and what to say about each pair."""
        matchup, view, diff = self.matchup, self.view, self.matchup.diff
        focus = matchup.given[0]._nodes.index.get(view.focus) if view.focus else None
        among = window.pairs_among(matchup, self.shown_nodes)
        wanted = among[window.wanted_pairs(diff, view.only)[among]]
        rows = window.capped(diff, wanted, self._most_pairs, focus)
        low, high = diff.ends[0][among], diff.ends[1][among]
        lit = None
        if focus is not None:
            lit = {focus, *low[high == focus].tolist(), *high[low == focus].tolist()}
        canvases = self._edges(rows, focus)
        nodes = self._nodes(lit, low, high)
        if view.view != "matrix":
            self._lay_out(nodes, canvases, window.capped(diff, among, self._most_pairs, None))
        return {
            "view": view.view,
            "nodes": nodes,
            "canvases": canvases,
            "titles": self._titles(),
            "pairs": {str(p["row"]): p for p in summary.pair_rows(matchup, rows, view.lang)},
            "captions": self._captions(len(rows), cut=len(rows) < len(wanted)),
        }

    def _nodes(self, lit: set[int] | None, low: Ints, high: Ints) -> list[Json]:
        matchup, lang = self.matchup, self.view.lang
        hidden = np.zeros(matchup.size, dtype=np.int64)
        if self.is_windowed:
            for every, shown in zip(matchup.diff.ends, (low, high), strict=True):
                hidden += np.bincount(every, minlength=matchup.size)
                hidden -= np.bincount(shown, minlength=matchup.size)
        sides = list(zip(matchup.names, map(set, matchup.one_sided), strict=True))
        nodes = []
        for i in sorted(self.shown_nodes):
            name = matchup.nodes[i]
            owners = [say("scene.one_sided", lang, name=side) for side, own in sides if name in own]
            more = [say("scene.hidden", lang, count=int(hidden[i]))] if hidden[i] else []
            nodes.append(
                {
                    "name": name,
                    "hints": owners + more,
                    "oneSided": bool(owners),
                    "more": bool(more),
                    "dim": lit is not None and i not in lit,
                }
            )
        return nodes

    def _edges(self, rows: Ints, focus: int | None) -> list[list[Json]]:
        """The edges of each side, or of both in one list for the overlay and the matrix."""
        names, together = self.matchup.nodes, self.view.view != "side_by_side"
        canvases: list[list[Json]] = [[] for _ in range(1 if together else 2)]
        lanes: dict[tuple[int, int], int] = {}
        for side in (1, 0):
            for row, a, b, kind, weight, shared, clash in self._side_edges(side, rows):
                if together and shared and side == 0:
                    continue
                canvas = 0 if together else side
                lanes[canvas, row] = lane = lanes.get((canvas, row), -1) + 1
                label = _short(weight) if self.view.weights and weight == weight else ""
                status = summary.status_of(self.matchup, row)
                canvases[canvas].append(
                    {
                        "row": row,
                        "source": names[a],
                        "target": names[b],
                        "mark": marks.TEXT[kind],
                        "status": status,
                        "side": "both" if together and shared else ("reference", "estimate")[side],
                        "faint": together and side == 0 and status in ("reversed", "changed"),
                        "label": f"± {label}".strip() if clash else label,
                        "dim": focus is not None and focus not in (a, b),
                        "lane": lane,
                    }
                )
        return canvases

    def _side_edges(
        self, side: int, rows: Ints
    ) -> Iterator[tuple[int, int, int, int, float, bool, bool]]:
        """Row, source, target, kind, weight, whether both graphs have it, and with what signs."""
        diff, graphs = self.matchup.diff, self.matchup.graphs
        own, row = summary.edges_on(graphs[side]._edges, diff.pairs[rows])
        row = rows[row]
        shared = (diff.reference[row] & diff.estimate[row]) >> own.kind & 1 == 1
        keep = np.ones(len(row), dtype=bool)
        if self.view.only in ("tp", "fp", "fn"):
            keep = {"tp": shared, "fp": ~shared & (side == 1), "fn": ~shared & (side == 0)}[
                self.view.only
            ]
        clash = own.opposite_signs(graphs[1 - side]._edges)
        columns = (row, *own.written(), own.weight, shared, clash)
        return zip(*(column[keep].tolist() for column in columns), strict=True)

    def _lay_out(self, nodes: list[Json], canvases: list[list[Json]], among: Ints) -> None:
        layout, names = self.layout, [node["name"] for node in nodes]
        layout.settle(names, self._links(among), window=self.is_windowed)
        for node in nodes:
            box, centre = layout.boxes[node["name"]], layout.centres[node["name"]]
            node.update(x=centre.real, y=centre.imag, w=box.width, h=box.height, lines=box.lines)
        edges = [edge for canvas in canvases for edge in canvas]
        lanes: list[Lane] = [
            (min(e["source"], e["target"]), max(e["source"], e["target"]), e.pop("lane"))
            for e in edges
        ]
        curves = layout.curves(names, list(dict.fromkeys(lanes)))
        for edge, lane in zip(edges, lanes, strict=True):
            controls = curves[lane] if edge["source"] == lane[0] else curves[lane][::-1]
            edge["controls"] = [(round(p.real), round(p.imag)) for p in controls]

    def _links(self, rows: Ints) -> Sequence[Link]:
        """The union of the two graphs, with directions from before any level was applied."""
        place = {node: i for i, node in enumerate(sorted(self.shown_nodes))}
        links: dict[int, Link] = {}
        for firmness, graph in zip((2, 1), self.matchup.given, strict=True):
            own, row = summary.edges_on(graph._edges, self.matchup.diff.pairs[rows])
            for key, a, b, kind in zip(*(c.tolist() for c in (row, *own.written())), strict=True):
                directed = marks.TEXT[kind] in ("-->", "o->")
                if key not in links or (directed and not links[key][2]):
                    links[key] = place[a], place[b], firmness * directed
        return list(links.values())

    def _titles(self) -> list[str]:
        matchup, lang = self.matchup, self.view.lang
        if self.view.view != "side_by_side":
            key = "scene.over" if self.view.view == "overlay" else "scene.matrix"
            return [say(key, lang, reference=matchup.names[0], estimate=matchup.names[1])]
        sides = zip(matchup.names, matchup.graphs, strict=True)
        return [summary.title(name, graph, lang) for name, graph in sides]

    def _captions(self, pairs: int, *, cut: bool) -> list[str]:
        """Plain words about whatever is left out or dimmed."""
        matchup, view, captions = self.matchup, self.view, []
        if cut or len(self.shown_nodes) < matchup.size:
            shown = {"nodes": len(self.shown_nodes), "pairs": pairs}
            whole = {"all_nodes": matchup.size, "all_pairs": len(matchup.diff.pairs)}
            captions.append(say("scene.partial", view.lang, **shown, **whole))
        if view.only:
            section = "label" if view.only in ("tp", "fp", "fn") else "status"
            key = "scene.differences" if view.only == "shd" else f"{section}.{view.only}"
            captions.append(say("scene.only", view.lang, what=say(key, view.lang)))
        if view.focus:
            captions.append(say("scene.focus", view.lang, name=view.focus))
        return captions


def _short(weight: float) -> str:
    return f"{weight:.2f}" if 0.01 <= abs(weight) < 100 else f"{weight:.2g}"
