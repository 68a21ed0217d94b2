// What surrounds the pictures, in the panel and in a report alike.
import { button, plainButton } from "./controls";
import type { Filter } from "./legend";
import { type Child, h, type View } from "./page";
import type { Chrome, Drawing, Say } from "./types";
import { ZOOM_STEP, type Zoomable } from "./zoom";

// Below these widths the tool goes under the pictures, and then one picture under the other.
const [NARROW, TINY] = [760, 460];

/** A style sheet cannot ask for an element's own width, so it is told. */
export function watchWidth(root: HTMLElement, signal?: AbortSignal): void {
  const tell = () => {
    if (root.clientWidth === 0) return;
    root.toggleAttribute("data-narrow", root.clientWidth < NARROW);
    root.toggleAttribute("data-tiny", root.clientWidth < TINY);
  };
  // The height changes with it, which must not happen inside the observer's callback.
  const observer = new ResizeObserver(() => requestAnimationFrame(tell));
  observer.observe(root);
  signal?.addEventListener("abort", () => observer.disconnect());
  tell();
}

export function zoomButtons(root: HTMLElement, target: Zoomable | null, say: Say): View {
  const named = (key: string) => ({ title: say(key), "aria-label": say(key) });
  const isFull = document.fullscreenElement === root;
  const corners = isFull
    ? "M1 5h4V1M13 5H9V1M1 9h4v4M13 9H9v4"
    : "M1 5V1h4M13 5V1H9M1 9v4h4M13 9v4H9";
  const toggle = () => void (isFull ? document.exitFullscreen() : root.requestFullscreen());
  return h(
    "span",
    { class: "cw-zoom" },
    target && plainButton(() => target.zoomBy(1 / ZOOM_STEP), named("zoom_out"), "−"),
    target && plainButton(() => target.zoomBy(ZOOM_STEP), named("zoom_in"), "+"),
    target && plainButton(() => target.fit(), {}, say("fit")),
    document.fullscreenEnabled &&
      plainButton(
        toggle,
        named(isFull ? "leave_full_screen" : "full_screen"),
        h("svg", { width: 14, height: 14, "aria-hidden": true }, h("path", { d: corners })),
      ),
  );
}

/** It lies over the stage, and gives each side its heading. `inside` fills the first. */
export function cover(drawing: Drawing, buttons: View, inside: Child): View {
  const { headings, scene } = drawing;
  const sides = headings.map(({ name, short, details, size }, i) =>
    h(
      "div",
      {},
      h(
        "div",
        { class: "cw-title" },
        h(
          "span",
          { title: scene.titles[i] },
          h("b", { "data-short": short }, h("span", {}, name)),
          ...details.map((detail) => h("span", {}, ` · ${detail}`)),
          size && h("span", { class: "cw-size" }, h("span", {}, ` · ${size}`)),
        ),
        i + 1 === headings.length && buttons,
      ),
      i === 0 && inside,
    ),
  );
  return h("div", { class: "cw-cover" }, ...sides);
}

/** How to read whatever the legend does not explain. */
export function keyLine({ scene }: Drawing, highlight: boolean): Child {
  const key = highlight ? scene.key : scene.plainKey;
  return key && h("p", { class: "cw-key" }, key);
}

export interface Narrowing {
  only: Filter | null;
  focus: string | null;
  extent: "whole" | "part" | null;
  spotlit?: boolean;
  lit?: string;
  concealed?: boolean;
  showAll: (() => void) | null;
  showWhole: ((whole: boolean) => void) | null;
}

/** Plain words about whatever the picture leaves out, and the way back. */
export function caption(drawing: Drawing, chrome: Chrome, narrowing: Narrowing, say: Say): View {
  const { only, focus, extent, spotlit, lit, concealed, showAll, showWhole } = narrowing;
  const entry = drawing.legend.entries.find(({ status }) => status === only);
  const chosen = [
    only && say("only", { what: entry?.label ?? chrome.filters[only] ?? "" }),
    lit && say("lit", { what: lit }),
    focus !== null && (drawing.focused || say("focus", { name: focus })),
    spotlit && concealed && say("mistake_shown"),
  ].filter(Boolean);
  const item = (text: string, title: string, way: Child) =>
    (text || way) && h("span", {}, text && h("span", { title }, text), way);
  const other = extent && button(say(extent), showWhole && (() => showWhole(extent === "whole")));
  const words = chosen.join(" ");
  return h(
    "span",
    { class: "cw-caption", role: "status" },
    item(drawing.partial, `${drawing.partial}\n${say("expand_hint")}`, other),
    item(words, words, words && button(say("show_all"), showAll)),
  );
}

/** A click opens or closes a tool, and the arrow keys go from one to the next. */
export function tabs<T extends string>(
  tools: T[],
  current: T | null,
  open: ((tool: T | null) => void) | null,
  say: Say,
): View {
  const onkeydown = ({ key, target }: KeyboardEvent) => {
    const { previousElementSibling, nextElementSibling } = target as Element;
    const next = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
    (next as HTMLElement | null | undefined)?.focus();
  };
  const tab = (tool: T) =>
    plainButton(
      open && (() => open(tool === current ? null : tool)),
      { key: tool, role: "tab", "aria-selected": tool === current },
      say(`tool_${tool}`),
    );
  const attributes = { class: "cw-tabs", role: "tablist", "aria-label": say("tools"), onkeydown };
  return h("div", attributes, ...tools.map(tab));
}

export function toolPane(tool: string, disabled: boolean, say: Say, children: Child[]): View {
  const attributes = { role: "tabpanel", "aria-label": say(`tool_${tool}`), tabindex: -1 };
  return h(
    "section",
    { key: tool, class: "cw-tool", ...attributes },
    h("fieldset", { disabled }, ...children),
  );
}
