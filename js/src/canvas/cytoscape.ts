// All that leans on the internals of ipycytoscape 1.3.3 and of its cytoscape.js 3.21.
import type { Core } from "cytoscape";

type Painter = (context: CanvasRenderingContext2D, elements: unknown) => void;

interface Renderer {
  invalidateContainerClientCoordsCache(): void;
  drawElements: Painter;
  drawLayeredElements?: Painter;
}

const rendererOf = (cy: Core) => (cy as unknown as { renderer(): Renderer | undefined }).renderer();

/** Cytoscape paints each element into a texture first, which only pays when many are panned. */
export function paintDirectly(cy: Core, isDirect: boolean): void {
  const renderer = rendererOf(cy);
  if (renderer && isDirect) renderer.drawLayeredElements = renderer.drawElements;
  else delete renderer?.drawLayeredElements; // which uncovers the prototype's
}

/** The instance in one side of the panel, once ipycytoscape has made it. */
export function instanceIn(side: Element): Core | null {
  const view = side.querySelector(".custom-widget") as { _cyreg?: { cy?: Core } } | null;
  const cy = view?._cyreg?.cy;
  return cy && !cy.destroyed() ? cy : null;
}

export function takeOver(cy: Core, signal: AbortSignal): void {
  // The stock click handler writes a node's data into a tooltip as HTML.
  cy.removeListener("click");
  // Cytoscape remembers where it is on the page, and misses the notebook's scrolling.
  const forget = () => rendererOf(cy)?.invalidateContainerClientCoordsCache();
  for (const type of ["pointerenter", "pointermove", "pointerdown"]) {
    cy.container()?.addEventListener(type, forget, { capture: true, signal });
  }
  // Removing a view leaves its instance running.
  signal.addEventListener("abort", () => cy.destroy());
}
