// The two views, kept in step with each other and with the scene.
import type { Core, EventObject } from "cytoscape";
import { pairKey } from "../common/differences";
import { h, refill } from "../common/dom";
import type { Tooltip } from "../common/tooltip";
import type { Say, Styles } from "../common/types";
import { listenForZoom, zoomButtons } from "../common/zoom";
import type { Drawing } from "../state";
import { instanceIn, takeOver } from "./cytoscape";
import { Elements } from "./elements";
import { stylesheet } from "./style";
import { Viewport } from "./viewport";

export interface TappedEdge {
  source: string;
  target: string;
  mark: string;
  side: string;
}

export interface StageEvents {
  moved(name: string, x: number, y: number): void;
  /** A node, or the background. `editable` says that the view holds the estimate. */
  tappedNode(name: string | null, editable: boolean): void;
  tappedEdge(edge: TappedEdge): void;
}

const PATIENCE_MS = 10_000;

export class Stage {
  readonly viewport: Viewport;
  private readonly sides: HTMLElement[];
  private readonly titles: HTMLElement[];
  private readonly views: (Elements | null)[] = [null, null];
  private readonly matrix = h("div", { class: "cw-matrix cw-figure", tabindex: 0, role: "img" });
  private readonly message = h("p", { class: "cw-error", role: "alert", hidden: true });
  private drawing: Drawing | null = null;
  private say: Say = (key) => key;
  private look: Parameters<typeof stylesheet> | null = null;
  private chosen: string[] = [];

  constructor(
    private readonly element: HTMLElement,
    private readonly tooltip: Tooltip,
    private readonly events: StageEvents,
    private readonly signal: AbortSignal,
  ) {
    this.sides = [...element.querySelectorAll<HTMLElement>(".cw-side")];
    this.titles = this.sides.map((side) => side.appendChild(h("div", { class: "cw-title" })));
    this.viewport = new Viewport(element, () => this.instances());
    this.sides[0]?.append(this.matrix, this.message);
    this.watchMatrix();

    const arrivals = new MutationObserver(() => this.attach());
    for (const side of this.sides) arrivals.observe(side, { childList: true, subtree: true });
    let width = element.clientWidth;
    const sizes = new ResizeObserver(() => {
      // Fitting changes the height, which must not happen inside this callback.
      if (width !== element.clientWidth) requestAnimationFrame(() => this.viewport.resized());
      width = element.clientWidth;
    });
    sizes.observe(element);
    const patience = setInterval(() => this.attach(element.clientWidth > 0), PATIENCE_MS);
    signal.addEventListener("abort", () => {
      arrivals.disconnect();
      sizes.disconnect();
      clearInterval(patience);
      for (const added of [...this.titles, this.matrix, this.message]) added.remove();
    });
  }

  restyle(styles: Styles, dark: boolean, highlight: boolean): void {
    if (JSON.stringify([styles, dark, highlight]) === JSON.stringify(this.look)) return;
    this.look = [styles, dark, highlight];
    for (const cy of this.instances()) cy.style(stylesheet(...this.look));
  }

  show(drawing: Drawing | null, say: Say): void {
    const old = this.drawing;
    if (drawing === old && say === this.say) return;
    [this.drawing, this.say] = [drawing, say];
    this.tooltip.hide();
    const scene = drawing?.scene ?? null;
    this.element.dataset.view = scene?.view ?? "none";
    this.titles.forEach((title, i) => {
      const text = scene?.titles[i] ?? "";
      const zooms = scene?.view !== "matrix" && i + 1 === scene?.titles.length;
      refill(title, h("span", { title: text }, text), zooms && zoomButtons(this.viewport, say));
    });
    if (drawing?.matrix !== old?.matrix) this.showMatrix(drawing?.matrix ?? "");
    this.matrix.setAttribute("aria-label", scene?.titles[0] ?? "");
    const names = new Set(old?.scene.nodes.map((node) => node.name));
    const kept = scene?.nodes.filter((node) => names.has(node.name)).length ?? 0;
    const isNew = old?.scene.view !== scene?.view || old?.fits !== drawing?.fits;
    this.attach();
    this.draw(isNew || 2 * kept < (scene?.nodes.length ?? 0));
  }

  /** Mark one node, or two with the edges between them, on both sides. */
  choose(names: string[]): void {
    this.chosen = names;
    const [a, b] = names;
    for (const cy of this.instances()) {
      cy.$(".chosen").removeClass("chosen");
      for (const name of names) cy.getElementById(name).addClass("chosen");
      if (a === undefined || b === undefined) continue;
      const between = cy.getElementById(a).connectedEdges();
      const key = pairKey(a, b);
      between.filter((e) => pairKey(e.data("source"), e.data("target")) === key).addClass("chosen");
    }
    const row = a !== undefined && b !== undefined ? this.pair(a, b)?.row : undefined;
    for (const cell of this.matrix.querySelectorAll("[data-row]")) {
      cell.classList.toggle("chosen", cell.getAttribute("data-row") === String(row));
    }
  }

  private instances(): Core[] {
    return this.views.flatMap((view) => (view && !view.cy.destroyed() ? [view.cy] : []));
  }

  private pair(a: string, b: string) {
    const pairs = Object.values(this.drawing?.scene.pairs ?? {});
    return pairs.find(({ ends: [x, y] }) => (x === a && y === b) || (x === b && y === a));
  }

  private draw(mustFit: boolean): void {
    const scene = this.drawing?.scene ?? null;
    this.viewport.show(scene, mustFit);
    this.views.forEach((view, i) => {
      view?.show(scene, i);
      const label = `${scene?.titles[i] ?? ""}. ${this.say("canvas")}`;
      view?.cy.container()?.setAttribute("aria-label", label);
    });
    this.choose(this.chosen);
  }

  /** Take over the instances that have appeared, or have been made anew. */
  private attach(complain = false): void {
    let found = false;
    this.sides.forEach((side, i) => {
      const cy = instanceIn(side);
      if (!cy || cy === this.views[i]?.cy || !this.look) return;
      found = true;
      this.views[i] = new Elements(cy);
      takeOver(cy, this.signal);
      cy.style(stylesheet(...this.look));
      this.viewport.follow(cy);
      this.listen(cy, i);
    });
    if (found) this.draw(true);
    if (found || complain) {
      this.message.hidden = !complain || this.instances().length === this.sides.length;
      if (!this.message.hidden) this.message.textContent = this.say("no_view");
    }
  }

  private listen(cy: Core, side: number): void {
    const view = cy.container();
    if (!view) return;
    const editable = () => side === 1 || this.drawing?.scene.view === "overlay";
    view.setAttribute("role", "img");
    listenForZoom(view, this.viewport, this.signal);
    view.addEventListener("pointerleave", () => this.tooltip.hide(), { signal: this.signal });
    cy.on("drag", "node", ({ target }: EventObject) => {
      this.viewport.hold();
      this.views[1 - side]?.cy.getElementById(target.id()).position({ ...target.position() });
    });
    cy.on("dragfree", "node", ({ target }: EventObject) => {
      this.events.moved(target.id(), target.position("x"), target.position("y"));
    });
    cy.on("tap", ({ target }: EventObject) => {
      if (target !== cy && target.isEdge()) this.events.tappedEdge(target.data());
      else this.events.tappedNode(target === cy ? null : target.id(), editable());
    });
    cy.on("mouseover", "edge", ({ target, originalEvent }: EventObject) => {
      const pair = this.pair(target.data("source"), target.data("target"));
      this.tooltip.showPair(originalEvent, pair, this.drawing?.legend.names ?? []);
    });
    cy.on("mouseover", "node", ({ target, originalEvent }: EventObject) => {
      const node = this.drawing?.scene.nodes.find(({ name }) => name === target.id());
      if (node) this.tooltip.show(originalEvent, node.name, node.hints);
    });
    cy.on("mouseout grab viewport", () => this.tooltip.hide());
  }

  /** It shrinks to fit while its names stay legible, and scrolls after that. */
  private showMatrix(markup: string): void {
    this.matrix.innerHTML = markup;
    const figure = this.matrix.querySelector("svg");
    if (figure) figure.style.minWidth = `${0.68 * Number(figure.getAttribute("width"))}px`;
  }

  private watchMatrix(): void {
    const { matrix, events } = this;
    this.tooltip.watch(matrix, (row) => [
      this.drawing?.scene.pairs[row],
      this.drawing?.legend.names ?? [],
    ]);
    matrix.addEventListener("click", ({ target }) => {
      const index = (target as Element).closest("[data-node]")?.getAttribute("data-node");
      const node = index ? this.drawing?.scene.nodes[Number(index)] : undefined;
      events.tappedNode(node?.name ?? null, false);
    });
  }
}
