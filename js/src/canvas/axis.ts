// The headings of the time layout. They follow their columns, and stay in sight at the top.
import type { Core } from "cytoscape";
import { h, update } from "../common/page";
import type { AxisLabel } from "../common/types";

const LEAST_TOP = 9;

export class Axis {
  private readonly element = Object.assign(document.createElement("div"), { className: "cw-time" });
  private labels: AxisLabel[] = [];

  constructor(private readonly cy: Core) {
    cy.container()?.append(this.element);
    cy.on("viewport", () => this.labels.length > 0 && this.show(this.labels));
  }

  show(labels: AxisLabel[]): void {
    this.labels = labels;
    const [zoom, pan] = [this.cy.zoom(), this.cy.pan()];
    const heading = ({ text, x, y }: AxisLabel) => {
      const top = Math.max(LEAST_TOP, y * zoom + pan.y);
      return h("span", { style: `left:${x * zoom + pan.x}px;top:${top}px` }, text);
    };
    update(this.element, labels.map(heading));
  }
}
