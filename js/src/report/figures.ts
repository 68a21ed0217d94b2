// A report's inline SVGs: their shared pan and zoom, and what is shown, dimmed or chosen in them.
import { pairKey } from "../common/differences";
import type { Filter } from "../common/legend";
import type { Scene } from "../common/types";
import { listenForZoom, type Zoomable } from "../common/zoom";

export interface Marking {
  only: Filter | null;
  focus: string | null;
  selection: string[];
}

const MOST_FITTED_ZOOM = 1.4;

interface Edge {
  row?: string | number;
  count?: string;
}

/** The counts of the confusion matrix are of edges, and every other filter is of pairs. */
export function isKept(scene: Scene, { row = "", count }: Edge, only: Filter | null): boolean {
  if (only === "tp" || only === "fp" || only === "fn") return only === count;
  return !only || Boolean(scene.pairs[row]?.filters.includes(only));
}

/** The focused node and its neighbours, or nothing if all nodes are lit. */
export function litNodes(scene: Scene, focus: string | null): Set<string> | null {
  if (focus === null) return null;
  const around = Object.values(scene.pairs).filter(({ ends }) => ends.includes(focus));
  return new Set([focus, ...around.flatMap(({ ends }) => ends)]);
}

export class Figures implements Zoomable {
  private figures: SVGSVGElement[] = [];
  private template = "";
  private sought = "";
  private whole = new DOMRect();
  private box = new DOMRect();

  /** Fill the stage from a template, unless it holds that one already, and mark it. */
  show(stage: HTMLElement, template: string, scene: Scene, marking: Marking): void {
    if (template !== this.template) this.load(stage, template, scene);
    const { only, focus, selection } = marking;
    const lit = litNodes(scene, focus);
    for (const figure of this.figures) {
      for (const edge of figure.querySelectorAll<SVGElement>(".edge, .weight")) {
        const ends = scene.pairs[edge.dataset.row ?? ""]?.ends ?? [];
        edge.classList.toggle("left-out", !isKept(scene, edge.dataset, only));
        edge.classList.toggle("dim", focus !== null && !ends.some((end) => end === focus));
        // A band has no row, and so no ends.
        edge.classList.toggle("chosen", ends.length > 0 && pairKey(ends) === pairKey(selection));
      }
      figure.querySelectorAll<SVGElement>(".node").forEach((node, i) => {
        node.dataset.name = scene.nodes[i]?.name;
        node.classList.toggle("dim", lit !== null && !lit.has(node.dataset.name ?? ""));
      });
    }
    const sought = selection.length > 0 ? selection : [...(lit ?? [])];
    if (JSON.stringify(sought) !== this.sought) this.seek(scene, sought);
    this.sought = JSON.stringify(sought);
  }

  fit(): void {
    const { x, y, width, height } = this.whole;
    const frame = this.figures[0]?.getBoundingClientRect() ?? this.whole;
    const w = Math.max(width, frame.width / MOST_FITTED_ZOOM);
    const h = Math.max(height, frame.height / MOST_FITTED_ZOOM);
    this.set(new DOMRect(x + (width - w) / 2, y + (height - h) / 2, w, h));
  }

  zoomBy(factor: number, about?: { x: number; y: number }): void {
    const { x, y, width, height } = this.box;
    const frame = this.figures[0]?.getBoundingClientRect();
    const offset = (at: number, size: number) => (at - size / 2) / this.scale();
    const dx = width / 2 + (about && frame ? offset(about.x, frame.width) : 0);
    const dy = height / 2 + (about && frame ? offset(about.y, frame.height) : 0);
    const shrink = 1 - 1 / factor;
    this.set(new DOMRect(x + dx * shrink, y + dy * shrink, width / factor, height / factor));
  }

  panBy(dx: number, dy: number): void {
    const { x, y, width, height } = this.box;
    this.set(new DOMRect(x - dx / this.scale(), y - dy / this.scale(), width, height));
  }

  private load(stage: HTMLElement, template: string, scene: Scene): void {
    const source = document.getElementById(template) as HTMLTemplateElement | null;
    const content = source?.content.cloneNode(true) as DocumentFragment | undefined;
    [this.template, this.sought] = [template, ""];
    this.figures = [...(content?.querySelectorAll("svg") ?? [])];
    stage.replaceChildren(...this.figures.map((figure, i) => this.framed(figure, scene.titles[i])));
    const box = this.figures[0]?.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
    this.whole = new DOMRect(...box);
    this.fit();
  }

  private framed(figure: SVGSVGElement, title = ""): HTMLElement {
    const [side, view] = [document.createElement("div"), document.createElement("div")];
    side.className = "cw-side";
    Object.assign(view, { className: "cw-figure", role: "img", ariaLabel: title });
    side.appendChild(view).append(figure);
    // A thin line is hard to point at, so each edge gets a wide, unseen twin.
    for (const path of figure.querySelectorAll(".edge > path")) {
      const twin = path.cloneNode() as SVGElement;
      twin.setAttribute("class", "reach");
      path.before(twin);
    }
    listenForZoom(view, this);
    view.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || (!event.movementX && !event.movementY)) return;
      view.setPointerCapture(event.pointerId);
      this.panBy(event.movementX, event.movementY);
    });
    return side;
  }

  /** Bring these nodes into sight, unless they are there at a size that can be read. */
  private seek(scene: Scene, names: string[]): void {
    const nodes = scene.nodes.filter(({ name }) => names.includes(name));
    const frame = this.figures[0]?.getBoundingClientRect();
    if (nodes.length === 0 || !frame) return;
    const span = (centres: number[], margin: number, least: number, from: number, room: number) => {
      const [low, high] = [Math.min(...centres), Math.max(...centres)];
      const size = Math.max(high - low + 2 * margin, least);
      return { start: (low + high - size) / 2, size, isSeen: low > from && high < from + room };
    };
    const { x, y, width, height } = this.box;
    const across = span(
      nodes.map((node) => node.x),
      90,
      frame.width,
      x,
      width,
    );
    const down = span(
      nodes.map((node) => node.y),
      40,
      frame.height,
      y,
      height,
    );
    if (across.isSeen && down.isSeen && this.scale() > 0.45) return;
    this.set(new DOMRect(across.start, down.start, across.size, down.size));
  }

  private scale(): number {
    return this.figures[0]?.getScreenCTM()?.a ?? 1;
  }

  private set(box: DOMRect): void {
    this.box = box;
    for (const figure of this.figures) {
      figure.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
      figure.classList.toggle("small", this.scale() < 0.6);
    }
  }
}
