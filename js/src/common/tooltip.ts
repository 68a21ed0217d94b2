import { h } from "./dom";
import type { PairRow } from "./types";

/** A popover, because `position: fixed` alone lands in the wrong place in JupyterLab. */
export class Tooltip {
  readonly element = h("div", { class: "cw-tooltip", role: "tooltip", popover: "manual" });

  show(at: { clientX: number; clientY: number }, heading: string, lines: string[]): void {
    if (!this.element.isConnected) return;
    this.element.replaceChildren(h("b", {}, heading), ...lines.map((line) => h("div", {}, line)));
    this.element.togglePopover(true);
    const { width, height } = this.element.getBoundingClientRect();
    const below = at.clientY + 16 + height < innerHeight;
    this.element.style.left = `${Math.max(0, Math.min(at.clientX + 12, innerWidth - width - 4))}px`;
    this.element.style.top = `${below ? at.clientY + 16 : at.clientY - height - 8}px`;
  }

  showPair(at: MouseEvent, pair: PairRow | undefined, names: string[]): void {
    const lines = pair?.sides.map((side, i) => `${names[i]}: ${side}`);
    if (pair && lines) this.show(at, pair.label, lines);
  }

  hide(): void {
    if (this.element.isConnected) this.element.togglePopover(false);
  }

  /** Follow the pointer over the edges or cells of an inline SVG. */
  watch(area: HTMLElement, look: (row: string) => [PairRow | undefined, string[]]): void {
    area.addEventListener("pointermove", (event) => {
      const row = (event.target as Element).closest("[data-row]")?.getAttribute("data-row");
      if (row) this.showPair(event, ...look(row));
      else this.hide();
    });
    area.addEventListener("pointerleave", () => this.hide());
  }
}
