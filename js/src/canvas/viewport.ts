// The pan and zoom that both sides share.
import type { Core } from "cytoscape";
import type { Scene } from "../common/types";
import type { Zoomable } from "../common/zoom";

interface Bounds {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

const PADDING = 10;
// Room for the curves that another estimate may bring, so that nodes need not move then. It is
// given up where it would make the names small.
const [SPARE_WIDTH, COMFORTABLE_ZOOM] = [30, 0.8];

const STEPS = [0.2, 0.4, 0.6, 0.8, 1];

const bezier = (from: number, control: number, to: number, t: number) =>
  (1 - t) ** 2 * from + 2 * t * (1 - t) * control + t ** 2 * to;

export function boundsOf(
  scene: Pick<Scene, "nodes" | "canvases"> & Partial<Scene>,
  spare = 0,
): Bounds {
  const box = { x1: Infinity, y1: Infinity, x2: -Infinity, y2: -Infinity };
  const cover = (x: number, y: number, w = 0, h = 0) => {
    box.x1 = Math.min(box.x1, x - w);
    box.x2 = Math.max(box.x2, x + w);
    box.y1 = Math.min(box.y1, y - h);
    box.y2 = Math.max(box.y2, y + h);
  };
  for (const { x, y, w, h } of scene.nodes) cover(x, y, w / 2 + spare, h / 2);
  for (const { x, y } of scene.axis ?? []) cover(x, y, 20, 8);
  const centres = new Map(scene.nodes.map(({ name, x, y }) => [name, [x, y] as const]));
  const isInside = ([x, y]: [number, number]) =>
    x >= box.x1 && x <= box.x2 && y >= box.y1 && y <= box.y2;
  for (const { tag } of scene.canvases.flat()) if (tag) cover(tag.x, tag.y, tag.w / 2, 7);
  for (const { source, target, controls } of scene.canvases.flat()) {
    // A curve stays between its control points, and most of those lie between the nodes.
    if (controls.every(isInside)) continue;
    // It is a chain of quadratic Béziers, joined midway between the control points.
    controls.forEach(([x, y], i) => {
      const joint = (other: [number, number] | undefined, end: string) =>
        other ? ([(x + other[0]) / 2, (y + other[1]) / 2] as const) : (centres.get(end) ?? [x, y]);
      const [from, to] = [joint(controls[i - 1], source), joint(controls[i + 1], target)];
      for (const t of STEPS) cover(bezier(from[0], x, to[0], t), bezier(from[1], y, to[1], t));
    });
  }
  return scene.nodes.length ? box : { x1: 0, y1: 0, x2: 1, y2: 1 };
}

export class Viewport implements Zoomable {
  private scene: Scene | null = null;
  private movedByUser = false;
  private held = false;
  private locked = false;

  constructor(
    private readonly instances: () => Core[],
    private readonly zoomed: (zoom: number) => void,
  ) {}

  follow(cy: Core): void {
    cy.on("viewport", () => {
      if (this.locked) return;
      this.movedByUser = true;
      this.set(cy.zoom(), cy.pan());
    });
  }

  /** The view stays as it is, unless it is asked to fit, or was fitted and no longer does. */
  show(scene: Scene | null, mustFit: boolean): void {
    this.scene = scene?.view === "matrix" ? null : scene;
    const isFree = !this.movedByUser && !this.held;
    if (mustFit || (isFree && this.scene && !this.shows(boundsOf(this.scene)))) this.fit();
  }

  /** Leave the view alone until its size changes, as after a drag. */
  hold(): void {
    this.held = true;
  }

  /** What was fitted is fitted again, and otherwise what was in the middle stays there. */
  resized(): void {
    const [cy] = this.instances();
    if (!cy || !this.movedByUser) {
      this.fit();
      return;
    }
    const middle = cy.extent();
    for (const each of this.instances()) each.resize();
    this.centre(middle, cy.zoom());
  }

  fit(): void {
    this.movedByUser = this.held = false;
    if (!this.scene || !this.size().width) return; // hidden: `resized` comes later
    for (const cy of this.instances()) cy.resize();
    const [tight, roomy] = [boundsOf(this.scene), boundsOf(this.scene, SPARE_WIDTH)];
    const zoom = Math.max(this.zoomFor(roomy), Math.min(COMFORTABLE_ZOOM, this.zoomFor(tight)));
    this.centre(tight, Math.min(zoom, document.fullscreenElement ? 2 : 1.15));
  }

  size(): { width: number; height: number } {
    const view = this.instances()[0]?.container();
    return { width: view?.clientWidth ?? 0, height: view?.clientHeight ?? 0 };
  }

  zoomBy(factor: number, about?: { x: number; y: number }): void {
    const [cy] = this.instances();
    const level = Math.max(0.02, Math.min(6, (cy?.zoom() ?? 1) * factor));
    cy?.zoom({ level, renderedPosition: about ?? { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  panBy(x: number, y: number): void {
    this.instances()[0]?.panBy({ x, y });
  }

  /**
   * Bring these nodes into sight, and those `near` them as far as names stay legible. Nothing
   * moves if they are in sight at a zoom of at least `least`.
   */
  seek(names: string[], near: string[], least: number): void {
    const [cy] = this.instances();
    const box = (wanted: string[]) => {
      const nodes = this.scene?.nodes.filter(({ name }) => wanted.includes(name)) ?? [];
      return nodes.length ? boundsOf({ nodes, canvases: [] }, 10) : null;
    };
    const [needed, wider] = [box(names), box([...names, ...near])];
    if (!cy || !needed || !wider || !this.size().width) return;
    const target = this.zoomFor(wider) >= least ? wider : needed;
    if (this.shows(target, 10) && cy.zoom() >= Math.min(least, this.zoomFor(target))) return;
    this.movedByUser = true;
    this.centre(target, Math.min(Math.max(cy.zoom(), COMFORTABLE_ZOOM), this.zoomFor(target)));
  }

  private zoomFor({ x1, y1, x2, y2 }: Bounds): number {
    const { width, height } = this.size();
    const zoom = Math.min((width - 2 * PADDING) / (x2 - x1), (height - 2 * PADDING) / (y2 - y1));
    return Math.max(0.01, zoom);
  }

  private centre({ x1, y1, x2, y2 }: Bounds, zoom: number): void {
    const { width, height } = this.size();
    this.set(zoom, { x: (width - zoom * (x1 + x2)) / 2, y: (height - zoom * (y1 + y2)) / 2 });
  }

  private shows({ x1, y1, x2, y2 }: Bounds, slack = 0): boolean {
    const seen = this.instances()[0]?.extent();
    if (!seen) return true;
    return x1 + slack >= seen.x1 && y1 >= seen.y1 && x2 - slack <= seen.x2 && y2 <= seen.y2;
  }

  private set(zoom: number, pan: { x: number; y: number }): void {
    this.locked = true;
    const { x, y } = pan;
    for (const cy of this.instances()) cy.viewport({ zoom, pan: { x, y } });
    this.locked = false;
    this.zoomed(zoom);
  }
}
