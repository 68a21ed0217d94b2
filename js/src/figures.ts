// Pan and zoom for a report's inline SVGs, which share one view box.
import { h } from "./common/dom";
import { listenForZoom, type Zoomable } from "./common/zoom";

export class Figures implements Zoomable {
  private figures: SVGSVGElement[] = [];
  private whole = new DOMRect();
  private box = new DOMRect();

  /** Take these figures over, and return a frame around each. */
  show(figures: SVGSVGElement[], titles: string[]): HTMLElement[] {
    this.figures = figures;
    const box = figures[0]?.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
    this.whole = new DOMRect(...box);
    this.fit();
    return figures.map((figure, i) => {
      const frame = h("div", { class: "cw-figure", role: "img", "aria-label": titles[i] }, figure);
      frame.style.height = `${Math.min(640, Math.max(260, 1.15 * this.whole.height))}px`;
      // A thin line is hard to point at, so each edge gets a wide, unseen twin.
      for (const path of figure.querySelectorAll(".edge > path")) {
        const twin = path.cloneNode() as SVGElement;
        twin.setAttribute("class", "reach");
        path.before(twin);
      }
      listenForZoom(frame, this);
      frame.addEventListener("pointermove", (event) => {
        if (event.buttons !== 1) return;
        frame.setPointerCapture(event.pointerId);
        this.panBy(event.movementX, event.movementY);
      });
      return frame;
    });
  }

  fit(): void {
    this.set(this.whole);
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

  private scale(): number {
    return this.figures[0]?.getScreenCTM()?.a ?? 1;
  }

  private set(box: DOMRect): void {
    this.box = box;
    for (const figure of this.figures) {
      figure.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    }
  }
}
