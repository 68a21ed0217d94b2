import { button, h } from "./dom";
import type { Say } from "./types";

/** A picture that can be moved. Points are in pixels from the corner of one of its views. */
export interface Zoomable {
  fit(): void;
  zoomBy(factor: number, about?: { x: number; y: number }): void;
  panBy(x: number, y: number): void;
}

const STEP = 1.3;

export function zoomButtons(target: Zoomable, say: Say): HTMLElement {
  const zoom = (key: string, factor: number, sign: string) =>
    button(key, () => target.zoomBy(factor), { title: say(key), "aria-label": say(key) }, sign);
  return h(
    "span",
    { class: "cw-zoom" },
    zoom("zoom_out", 1 / STEP, "−"),
    zoom("zoom_in", STEP, "+"),
    button("fit", () => target.fit(), {}, say("fit")),
  );
}

/** Zoom on Ctrl + wheel or a pinch, and leave the plain wheel to scroll the page. */
export function listenForZoom(view: HTMLElement, target: Zoomable, signal?: AbortSignal): void {
  const onWheel = (event: WheelEvent) => {
    event.stopPropagation();
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = view.getBoundingClientRect();
    const factor = Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100);
    target.zoomBy(factor, { x: event.clientX - left, y: event.clientY - top });
  };
  const keys: Record<string, () => void> = {
    ArrowLeft: () => target.panBy(40, 0),
    ArrowRight: () => target.panBy(-40, 0),
    ArrowUp: () => target.panBy(0, 40),
    ArrowDown: () => target.panBy(0, -40),
    "+": () => target.zoomBy(STEP),
    "=": () => target.zoomBy(STEP),
    "-": () => target.zoomBy(1 / STEP),
    "0": () => target.fit(),
  };
  const onKey = (event: KeyboardEvent) => {
    const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  };
  view.tabIndex = 0;
  view.addEventListener("wheel", onWheel, { capture: true, passive: false, signal });
  view.addEventListener("keydown", onKey, { signal });
}
