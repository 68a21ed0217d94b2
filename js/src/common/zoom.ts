/** A picture that can be moved. Points are in pixels from the corner of one of its views. */
export interface Zoomable {
  fit(): void;
  zoomBy(factor: number, about?: { x: number; y: number }): void;
  panBy(x: number, y: number): void;
}

export const ZOOM_STEP = 1.3;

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
    "+": () => target.zoomBy(ZOOM_STEP),
    "=": () => target.zoomBy(ZOOM_STEP),
    "-": () => target.zoomBy(1 / ZOOM_STEP),
    "0": () => target.fit(),
  };
  const onKey = (event: KeyboardEvent) => {
    const action = event.ctrlKey || event.metaKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  };
  view.tabIndex = 0;
  focusOnClick(view, signal);
  view.addEventListener("wheel", onWheel, { capture: true, passive: false, signal });
  view.addEventListener("keydown", onKey, { signal });
}

/** The focus that a click gives. Cytoscape and the notebook both take it away as the click starts. */
function focusOnClick(view: HTMLElement, signal?: AbortSignal): void {
  const take = () => setTimeout(() => view.focus({ preventScroll: true }));
  for (const type of ["pointerdown", "pointerup"]) view.addEventListener(type, take, { signal });
}
