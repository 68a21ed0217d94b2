// The pan and zoom that both sides share, and the size of the stage.
import type { Core } from "cytoscape";
import type { Scene } from "../common/types";
import type { Zoomable } from "../common/zoom";

interface Bounds {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

const [LEAST_HEIGHT, MOST_HEIGHT] = [260, 640];
const MOST_FITTED_ZOOM = 1.15;
const PADDING = 14;
// Room for the curves that another estimate may bring, so that nodes need not move then.
const SPARE_WIDTH = 30;
// Below this zoom names are hard to read, so a narrow panel puts one side under the other.
const [LEGIBLE_ZOOM, NARROW_PANEL] = [0.55, 760];

function boundsOf(scene: Scene, spare: number): Bounds {
  const box = { x1: Infinity, y1: Infinity, x2: -Infinity, y2: -Infinity };
  const cover = (x: number, y: number, w = 0, h = 0) => {
    box.x1 = Math.min(box.x1, x - w);
    box.x2 = Math.max(box.x2, x + w);
    box.y1 = Math.min(box.y1, y - h);
    box.y2 = Math.max(box.y2, y + h);
  };
  for (const { x, y, w, h } of scene.nodes) cover(x, y, w / 2 + spare, h / 2);
  for (const { controls } of scene.canvases.flat()) {
    // A curve touches its control polygon midway between control points.
    controls.forEach(([x, y], i) => {
      const [nextX, nextY] = controls[i + 1] ?? controls[i - 1] ?? [x, y];
      cover((x + nextX) / 2, (y + nextY) / 2);
    });
  }
  return scene.nodes.length ? box : { x1: 0, y1: 0, x2: 1, y2: 1 };
}

export class Viewport implements Zoomable {
  private scene: Scene | null = null;
  private movedByUser = false;
  private locked = false;

  constructor(
    private readonly stage: HTMLElement,
    private readonly instances: () => Core[],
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
    if (mustFit || (!this.movedByUser && !this.showsAll())) this.fit();
  }

  /** Leave the view alone from now on, as after a drag. */
  hold(): void {
    this.movedByUser = true;
  }

  resized(): void {
    if (!this.movedByUser) this.fit();
    else for (const cy of this.instances()) cy.resize();
  }

  fit(): void {
    const [first] = this.instances();
    const panelWidth = this.stage.clientWidth;
    this.movedByUser = false;
    if (!this.scene || !first || panelWidth === 0) return; // hidden: `resized` comes later
    const box = boundsOf(this.scene, SPARE_WIDTH);
    const [w, h] = [box.x2 - box.x1, box.y2 - box.y1];
    const across = (width: number) => Math.min(MOST_FITTED_ZOOM, (width - 2 * PADDING) / w);
    const isCramped = panelWidth < NARROW_PANEL && across(panelWidth / 2) < LEGIBLE_ZOOM;
    this.stage.toggleAttribute("data-stacked", isCramped);
    const width = first.container()?.clientWidth ?? 0;
    if (width <= 2 * PADDING) return;
    const most = Math.max(LEAST_HEIGHT, Math.min(MOST_HEIGHT, innerHeight - 280));
    const height = Math.round(
      Math.max(LEAST_HEIGHT, Math.min(most, h * across(width) + 2 * PADDING)),
    );
    this.stage.style.setProperty("--cw-height", `${height}px`);
    for (const cy of this.instances()) cy.resize();
    const zoom = Math.min(across(width), (height - 2 * PADDING) / h);
    const centred = (room: number, low: number, high: number) => (room - zoom * (low + high)) / 2;
    this.set(zoom, { x: centred(width, box.x1, box.x2), y: centred(height, box.y1, box.y2) });
  }

  zoomBy(factor: number, about?: { x: number; y: number }): void {
    const [cy] = this.instances();
    const level = Math.max(0.02, Math.min(6, (cy?.zoom() ?? 1) * factor));
    cy?.zoom({ level, renderedPosition: about ?? { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  panBy(x: number, y: number): void {
    this.instances()[0]?.panBy({ x, y });
  }

  /** Bring a node into sight, at a size that can be read. */
  seek(name: string): void {
    const [cy] = this.instances();
    const node = cy?.getElementById(name);
    if (!cy || !node?.length) return;
    const { x, y } = node.renderedPosition();
    const inSight = x > 0 && y > 0 && x < cy.width() && y < cy.height();
    if (inSight && cy.zoom() >= 0.4) return;
    cy.zoom(Math.max(cy.zoom(), 0.7));
    cy.center(node);
  }

  private showsAll(): boolean {
    const extent = this.instances()[0]?.extent();
    if (!this.scene || !extent) return true;
    const { x1, y1, x2, y2 } = boundsOf(this.scene, 0);
    return x1 >= extent.x1 && y1 >= extent.y1 && x2 <= extent.x2 && y2 <= extent.y2;
  }

  private set(zoom: number, pan: { x: number; y: number }): void {
    this.locked = true;
    const { x, y } = pan;
    for (const cy of this.instances()) cy.viewport({ zoom, pan: { x, y } });
    this.locked = false;
  }
}
