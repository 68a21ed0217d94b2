// Drawing an edge by dragging from one node to another.
import type { Core, EventObject } from "cytoscape";
import { h, update } from "../common/page";

/** It acts while the view's nodes cannot be grabbed. Returns the function that cancels a drag. */
export function listenForSketch(cy: Core, drawn: (source: string, target: string) => void) {
  const layer = document.createElement("div");
  layer.className = "cw-sketch";
  cy.container()?.append(layer);
  let start: { name: string; x: number; y: number } | null = null;

  const cancel = () => {
    const wasDrawing = start !== null;
    start = null;
    update(layer, []);
    return wasDrawing;
  };
  cy.on("tapstart", "node", ({ target }: EventObject) => {
    if (cy.autoungrabify()) start = { name: target.id(), ...target.renderedPosition() };
  });
  cy.on("tapdrag", ({ renderedPosition: { x, y } }: EventObject) => {
    if (start) update(layer, [h("svg", {}, h("path", { d: `M${start.x} ${start.y}L${x} ${y}` }))]);
  });
  cy.on("tapend", ({ target }: EventObject) => {
    const source = start?.name;
    cancel();
    if (source === undefined || target === cy || !target.isNode()) return;
    if (target.id() !== source) drawn(source, target.id());
  });
  return cancel;
}
