// A scene as cytoscape elements, changed in place so that an update costs only what differs.
import type { Core, ElementDefinition } from "cytoscape";
import type { Scene, SceneEdge, SceneNode } from "../common/types";
import { Axis } from "./axis";

const ENDS: Record<string, string> = { "-": "tail", o: "circle", "<": "arrow", ">": "arrow" };

const LOOKS = ["w", "h", "oneSided", "hidden", "more", "dim"] as const;

/** Absolute control points, in the terms that cytoscape takes. */
function curve(edge: SceneEdge, a: SceneNode, b: SceneNode): object {
  const [first] = edge.controls;
  if (!first) return {};
  if (a === b) {
    const [x, y] = [first[0] - a.x, Math.abs(first[1] - a.y)];
    // Cytoscape puts a loop's control points at 1.4 times the distance given.
    return { reach: Math.hypot(x, y) / 1.4, sweep: 2 * Math.atan2(y, x) };
  }
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy) || 1;
  return {
    weights: edge.controls.map(([x, y]) => ((x - a.x) * dx + (y - a.y) * dy) / length ** 2),
    distances: edge.controls.map(([x, y]) => ((y - a.y) * dx - (x - a.x) * dy) / length),
  };
}

export class Elements {
  private placed = new Map<string, SceneNode>();
  private drawn = new Set<string>();

  private readonly axis: Axis;

  constructor(readonly cy: Core) {
    this.axis = new Axis(cy);
  }

  show(scene: Scene | null, canvas: number): void {
    const edges = scene?.view === "matrix" ? undefined : scene?.canvases[canvas];
    const nodes = new Map(edges ? scene?.nodes.map((node) => [node.name, node]) : []);
    this.axis.show((edges && scene?.axis) ?? []);
    this.cy.batch(() => {
      const fresh = [...this.showNodes(nodes), ...this.showEdges(edges ?? [], nodes)];
      if (fresh.length) this.cy.add(fresh);
    });
  }

  private showNodes(nodes: Map<string, SceneNode>): ElementDefinition[] {
    const fresh: ElementDefinition[] = [];
    this.cy.remove(this.cy.nodes().filter((node) => !nodes.has(node.id())));
    for (const node of nodes.values()) {
      const { name, lines, x, y, w, h, oneSided, hidden, more, dim } = node;
      const [label, wrapped] = [lines.join("\n"), lines.length > 1];
      const look = { label, wrapped, w, h, oneSided, hidden, more, dim };
      const old = this.placed.get(name);
      if (!old) {
        const data = { id: name, ...look };
        fresh.push({ group: "nodes", data, position: { x, y } });
        continue;
      }
      const element = this.cy.getElementById(name);
      if (LOOKS.some((key) => old[key] !== node[key])) element.data(look);
      // A node that the kernel has not moved stays where it may just have been dragged.
      if ((old.x !== x || old.y !== y) && !element.grabbed()) element.position({ x, y });
    }
    this.placed = nodes;
    return fresh;
  }

  private showEdges(edges: SceneEdge[], nodes: Map<string, SceneNode>): ElementDefinition[] {
    const wanted = new Map<string, object>();
    for (const edge of edges) {
      const { source, target, mark, status, side, plain, faint, marked, dim, label } = edge;
      const [a, b] = [nodes.get(source), nodes.get(target)];
      if (!a || !b) continue;
      const ends = { sourceEnd: ENDS[mark.charAt(0)], targetEnd: ENDS[mark.charAt(2)] };
      const data = {
        source,
        target,
        mark,
        status,
        side,
        plain,
        faint,
        marked,
        dim,
        ...(edge.width ? { width: edge.width } : {}),
        ...(edge.open ? { open: true } : {}),
        ...(edge.badge ? { badge: true } : {}),
        ...(edge.tag ? { dx: edge.tag.dx, dy: edge.tag.dy } : {}),
        ...ends,
        ...curve(edge, a, b),
      };
      // The id holds all that is drawn, so an edge with the same id needs no work.
      wanted.set(`\0${JSON.stringify([data, label])}`, label ? { ...data, label } : data);
    }
    this.cy.remove(this.cy.edges().filter((edge) => !wanted.has(edge.id())));
    const fresh = [...wanted].filter(([id]) => !this.drawn.has(id));
    this.drawn = new Set(wanted.keys());
    return fresh.map(([id, data]) => ({ group: "edges", data: { id, ...data } }));
  }
}
