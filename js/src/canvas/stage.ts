// The two views, kept in step with each other and with the scene.
import type { Core, EventObject } from "cytoscape";
import { pairKey } from "../common/differences";
import type { Tooltip } from "../common/tooltip";
import type { Action, Drawing, EditTool, Scene, Status } from "../common/types";
import { listenForZoom } from "../common/zoom";
import { instanceIn, paintDirectly, takeOver } from "./cytoscape";
import { Elements } from "./elements";
import { listenForSketch } from "./sketch";
import { detailAt, type Look, stylesheet } from "./style";
import { Viewport } from "./viewport";

export interface StageState {
  drawing: Drawing | null;
  status: Status;
  look: Look;
  /** The mark that a drag between two nodes draws, if it does. */
  sketching: EditTool["mark"] | null;
  /** How to work a view with the keyboard. */
  help: string;
}

const PATIENCE_MS = 10_000;
// The zoom below which names count as unreadable: in a window, and in a whole graph.
const [LEAST_IN_PART, LEAST_IN_WHOLE] = [0.62, 0.42];

export class Stage {
  readonly viewport = new Viewport(
    () => this.instances(),
    (zoom) => this.zoomed(zoom),
  );
  /** Whether ipycytoscape has had time to make its views, and has not. */
  isMissing = false;
  private readonly sides: HTMLElement[];
  private readonly views: (Elements | null)[] = [null, null];
  private readonly cancellers: (() => boolean)[] = [];
  private state: StageState | null = null;
  private zoom = 1;
  private styledAs = "";
  private restyling = 0;

  constructor(
    element: HTMLElement,
    private readonly tooltip: Tooltip,
    private readonly send: (action: Action) => void,
    changed: () => void,
    private readonly signal: AbortSignal,
  ) {
    this.sides = [...element.querySelectorAll<HTMLElement>(".cw-side")];
    const arrivals = new MutationObserver(() => this.attach());
    for (const side of this.sides) arrivals.observe(side, { childList: true, subtree: true });
    const sizes = new ResizeObserver(() => {
      this.viewport.resized();
      this.seek();
    });
    for (const side of this.sides) sizes.observe(side);
    const timer = setInterval(() => {
      this.attach();
      const isMissing = element.clientWidth > 0 && this.instances().length < this.sides.length;
      if (isMissing === this.isMissing) return;
      this.isMissing = isMissing;
      changed();
    }, PATIENCE_MS);
    signal.addEventListener("abort", () => {
      arrivals.disconnect();
      sizes.disconnect();
      clearInterval(timer);
      clearTimeout(this.restyling);
    });
  }

  show(state: StageState): void {
    const old = this.state;
    this.state = state;
    this.restyle();
    const mustFit = isAnotherPicture(old?.drawing?.scene, state.drawing?.scene);
    if (!this.attach() && state.drawing !== old?.drawing) this.draw(mustFit);
    const chosen = (of: StageState | null) =>
      JSON.stringify([
        of?.status.selection,
        of?.status.focus,
        of?.status.spotlit && of.drawing?.scene.nodes,
      ]);
    if (chosen(old) !== chosen(state) || state.drawing !== old?.drawing) this.markSelection();
    if (chosen(old) !== chosen(state) || mustFit) this.seek();
    this.views.forEach((view, side) => {
      view?.cy.autoungrabify(state.sketching !== null && this.holdsCopy(side));
    });
  }

  /** Give up a drag that is drawing an edge, and say whether there was one. */
  cancelSketch(): boolean {
    return this.cancellers.map((cancel) => cancel()).includes(true);
  }

  private instances(): Core[] {
    return this.views.flatMap((view) => (view && !view.cy.destroyed() ? [view.cy] : []));
  }

  /** Whether a click on the background has something to undo. */
  private hasChoice(): boolean {
    const status = this.state?.status;
    return Boolean(
      status && (status.focus !== null || status.selection.length > 0 || status.spotlit),
    );
  }

  private holdsCopy(side: number): boolean {
    const edited = this.state?.status.editedSide === "reference" ? 0 : 1;
    return side === edited || this.state?.drawing?.scene.view === "overlay";
  }

  private zoomed(zoom: number): void {
    this.zoom = zoom;
    // Restyling a large graph is slow, so it waits until the zoom has come to rest.
    clearTimeout(this.restyling);
    this.restyling = setTimeout(() => this.restyle(), 150);
  }

  private restyle(): void {
    const sizes = this.state?.drawing?.scene.canvases.map(({ length }) => length) ?? [];
    const detail = detailAt(this.zoom, Math.max(0, ...sizes));
    const isHint = Boolean(this.state?.status.concealed && this.state.status.spotlit);
    const wanted = JSON.stringify([this.state?.look, detail, isHint]);
    if (!this.state || wanted === this.styledAs) return;
    this.styledAs = wanted;
    for (const cy of this.instances()) {
      paintDirectly(cy, detail.isLight);
      cy.style(stylesheet(this.state.look, detail, isHint));
    }
  }

  private draw(mustFit: boolean): void {
    const scene = this.state?.drawing?.scene ?? null;
    this.tooltip.hide();
    this.viewport.show(scene, mustFit);
    this.restyle();
    this.views.forEach((view, i) => {
      view?.show(scene, i);
      const label = `${scene?.titles[i] ?? ""}. ${this.state?.help}`;
      view?.cy.container()?.setAttribute("aria-label", label);
    });
  }

  /** Mark one node, or two with the edges between them, on both sides. */
  private markSelection(): void {
    const names = this.state?.status.selection ?? [];
    for (const cy of this.instances()) {
      cy.$(".chosen, .focused").removeClass("chosen focused");
      cy.getElementById(this.state?.status.focus ?? "").addClass("focused");
      for (const name of names) cy.getElementById(name).addClass("chosen");
      cy.$(".chosen")
        .connectedEdges()
        .filter((e) => pairKey([e.data("source"), e.data("target")]) === pairKey(names))
        .addClass("chosen");
    }
  }

  private seek(): void {
    if (!this.state?.drawing) return;
    const { drawing, status } = this.state;
    const least = drawing.partial ? LEAST_IN_PART : LEAST_IN_WHOLE;
    if (status.selection.length === 2) this.viewport.seek(status.selection, [], least);
    else if (status.focus !== null || status.spotlit) {
      const lit = drawing.scene.nodes.filter(({ dim }) => !dim).map(({ name }) => name);
      this.viewport.seek(status.focus === null ? lit : [status.focus], lit, least);
    }
  }

  /** Take over the instances that have appeared, or have been made anew. */
  private attach(): boolean {
    let found = false;
    this.sides.forEach((side, i) => {
      const cy = instanceIn(side);
      if (!cy || cy === this.views[i]?.cy || !this.state) return;
      found = true;
      this.views[i] = new Elements(cy);
      takeOver(cy, this.signal);
      this.viewport.follow(cy);
      this.listen(cy, i);
    });
    if (found && this.state) {
      this.styledAs = "";
      this.draw(true);
      this.markSelection();
      this.seek();
      this.show(this.state);
    }
    return found;
  }

  private listen(cy: Core, side: number): void {
    const view = cy.container();
    if (!view) return;
    const { send, tooltip } = this;
    view.setAttribute("role", "img");
    listenForZoom(view, this.viewport, this.signal);
    this.cancellers[side] = listenForSketch(cy, (source, target) => {
      send({ action: "edit", change: "add", source, target, mark: this.state?.sketching ?? "-->" });
    });
    cy.on("drag", "node", ({ target }: EventObject) => {
      this.viewport.hold();
      this.views[1 - side]?.cy.getElementById(target.id()).position({ ...target.position() });
    });
    cy.on("dragfree", "node", ({ target }: EventObject) => {
      send({ action: "move", name: target.id(), ...target.position() });
    });
    cy.on("tap", ({ target: tapped, originalEvent }: EventObject) => {
      if (originalEvent?.detail > 1) return; // the second half of a double click
      const editable = this.holdsCopy(side);
      if (tapped !== cy && tapped.isEdge()) {
        const { source, target, mark, side, status } = tapped.data();
        const isOwn = side === "both" || side === this.state?.status.editedSide;
        send({
          action: "tap_edge",
          source,
          target,
          mark,
          editable: isOwn && status !== "contradicted",
        });
      } else if (tapped !== cy) send({ action: "tap_node", name: tapped.id(), editable });
      else if (this.hasChoice()) {
        send({ action: "tap_node", name: null, editable });
      }
    });
    cy.on("mouseover", "edge", ({ target, originalEvent }: EventObject) => {
      const drawing = this.state?.drawing;
      const key = pairKey([target.data("source"), target.data("target")]);
      const pair = Object.values(drawing?.scene.pairs ?? {}).find((p) => pairKey(p.ends) === key);
      tooltip.showPair(originalEvent, pair, drawing?.legend.names ?? []);
    });
    cy.on("mouseover", "node", ({ target, originalEvent }: EventObject) => {
      const node = this.state?.drawing?.scene.nodes.find(({ name }) => name === target.id());
      if (node) tooltip.show(originalEvent, node.name, node.hints);
    });
    cy.on("mouseout grab tapstart viewport", () => tooltip.hide());
  }
}

/** Whether the view has changed, or most nodes have come, gone or moved. */
function isAnotherPicture(old: Scene | undefined, scene: Scene | undefined): boolean {
  if (old === scene) return false;
  if (!old || !scene || old.view !== scene.view) return true;
  const places = new Set(old.nodes.map(({ name, x, y }) => `${x} ${y} ${name}`));
  const kept = scene.nodes.filter(({ name, x, y }) => places.has(`${x} ${y} ${name}`)).length;
  return 2 * kept < Math.max(scene.nodes.length, old.nodes.length);
}
