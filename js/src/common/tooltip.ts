import { h, update } from "./page";
import type { Drawing, PairRow } from "./types";

/** A popover, because `position: fixed` alone lands in the wrong place in JupyterLab. */
export class Tooltip {
  private readonly element = document.createElement("div");

  /** It follows the pointer over any edge or cell in `root` that gives its row of the scene. */
  constructor(root: HTMLElement, drawing: () => Drawing | null, signal?: AbortSignal) {
    Object.assign(this.element, { className: "cw-tooltip", role: "tooltip", popover: "manual" });
    root.append(this.element);
    const follow = (event: PointerEvent) => {
      const target = event.target as Element;
      const row = target.closest("[data-row]")?.getAttribute("data-row");
      if (row) this.showPair(event, drawing()?.scene.pairs[row], drawing()?.legend.names ?? []);
      else if (target.tagName !== "CANVAS") this.hide();
    };
    root.addEventListener("pointermove", follow, { signal });
    root.addEventListener("pointerleave", () => this.hide(), { signal });
    signal?.addEventListener("abort", () => this.element.remove());
  }

  show(at: { clientX: number; clientY: number }, heading: string, lines: string[]): void {
    if (!this.element.isConnected) return;
    update(this.element, [h("b", {}, heading), ...lines.map((line) => h("div", {}, line))]);
    this.element.togglePopover(true);
    const { width, height } = this.element.getBoundingClientRect();
    const below = at.clientY + 16 + height < innerHeight;
    this.element.style.left = `${Math.max(0, Math.min(at.clientX + 12, innerWidth - width - 4))}px`;
    this.element.style.top = `${below ? at.clientY + 16 : at.clientY - height - 8}px`;
  }

  showPair(at: MouseEvent, pair: PairRow | undefined, names: string[]): void {
    const lines = pair?.sides.map((side, i) => `${names[i]}: ${side}`);
    if (pair && lines) {
      const remarks = pair.remarks.filter((remark) => !pair.label.includes(remark));
      this.show(at, pair.label, [...lines, ...remarks]);
    }
  }

  hide(): void {
    if (this.element.isConnected) this.element.togglePopover(false);
  }
}
