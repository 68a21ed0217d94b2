// The ipywidgets that hold the panel: finding them, sizing them, and telling them how things stand.
import { boundsOf } from "../canvas/viewport";
import type { Context } from "./context";
import { isAtRisk } from "./recovery";

// The frame's height, and what JupyterLab's own bars and the frame's take from a window's.
const [LEAST_HEIGHT, ROOMY_HEIGHT, MOST_HEIGHT] = [520, 620, 820];
const [HOST_BARS, OWN_BARS] = [150, 170];
// Voilà has no bars, and leaves only a margin.
const VOILA_MARGIN = 20;

/** The panel's other widgets are made separately, and may come later than this one. */
export async function surroundings(el: HTMLElement, signal: AbortSignal) {
  for (let wait = 4; !signal.aborted; wait = Math.min(1.2 * wait, 250)) {
    const root = el.closest<HTMLElement>(".cw-panel");
    const stage = root?.querySelector<HTMLElement>(".cw-stage");
    const isThere = root?.querySelector(".cw-score") && root.querySelectorAll(".cw-side")[1];
    if (root && stage && isThere) return { root, stage };
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return null;
}

/** The frame is as high as its tallest picture so far needs and the window allows. */
export function frameSizer(root: HTMLElement): (context: Context) => void {
  let wanted = LEAST_HEIGHT;
  return (context) => {
    const { drawing, status, tool } = context.screen;
    const hasNotice =
      status.notices.some(({ severity }) => severity !== "note") ||
      context.recovery.offer(context) ||
      context.recovery.discarded.length > 0 ||
      isAtRisk(context);
    const hasPlot = tool?.tool === "graphs" && tool.content.section === "runs";
    if (hasPlot || status.concealed || hasNotice) wanted = Math.max(wanted, ROOMY_HEIGHT);
    if (drawing) {
      const { y1, y2 } = boundsOf({ nodes: drawing.scene.nodes, canvases: [] });
      const needed =
        drawing.scene.view === "matrix" ? 100 + 26 * drawing.scene.nodes.length : y2 - y1;
      wanted = Math.max(wanted, Math.round(needed) + OWN_BARS);
    }
    const taken = root.closest("#rendered_cells") ? VOILA_MARGIN : HOST_BARS;
    // Inside a frame that grows with its content, the window's height says nothing.
    const room = (window.top === window ? innerHeight : 768) - taken;
    const height = Math.max(LEAST_HEIGHT, Math.min(wanted, room, MOST_HEIGHT));
    root.style.setProperty("--cw-height", `${height}px`);
  };
}

/** Tell the style sheet and the ipywidgets controls how things stand. */
export function mirror({ root, screen, local, say, highlight, isStale, kernel }: Context): void {
  const { drawing, status, chrome, tool } = screen;
  root.lang = chrome.lang;
  root.dataset.view = drawing?.scene.view ?? "none";
  const flags = {
    plain: !highlight,
    tool: tool !== null,
    stale: isStale,
    waiting: local.waited !== "no",
    dead: !kernel.isLive,
    concealed: status.concealed,
    alone: drawing?.isAlone ?? false,
    "about-fit": drawing?.isAboutFit ?? false,
  };
  for (const [name, on] of Object.entries(flags)) root.toggleAttribute(`data-${name}`, on);
  root.setAttribute("aria-busy", String(isStale || kernel.isBusy || local.uploading !== null));
  root.querySelectorAll<HTMLSelectElement>(".cw-picker select").forEach((select, i) => {
    select.disabled = !kernel.isLive;
    // A choice that the kernel never heard must not stay over the old picture.
    if (!kernel.isLive) select.selectedIndex = status.picked[i] ?? -1;
    select.title = drawing?.legend.names[i] ?? "";
  });
  const control = (name: string) =>
    root.querySelector<HTMLButtonElement>(`.cw-${name}`) as HTMLButtonElement;
  control("swap").setAttribute("aria-label", say("swap"));
  control("swap").disabled = !kernel.isLive || status.picked[1] < 0;
  control("score").disabled = isStale || !screen.sheet;
}
