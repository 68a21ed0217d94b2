import { button, h, refill, svg } from "./dom";
import type { Legend, Note, Say, Style, Styles } from "./types";

/** Give the style sheet each status's colour in the current theme. */
export function applyPalette(root: HTMLElement, styles: Styles, dark: boolean): void {
  for (const [status, style] of Object.entries(styles)) {
    root.style.setProperty(`--cw-${status}`, dark ? style.dark : style.light);
  }
  root.toggleAttribute("data-dark", dark);
}

export function swatch(status: string, style: Style | undefined, asCell = false): Element {
  const common = { class: "cw-swatch", "data-status": status, "aria-hidden": true };
  if (asCell) return h("span", common, style?.glyph ?? "");
  const line = { "stroke-width": style?.width, "stroke-dasharray": style?.dash.join(" ") };
  return svg("svg", { ...common, width: 30, height: 8 }, svg("path", { d: "M0 4H30", ...line }));
}

export interface LegendOptions {
  say: Say;
  styles: Styles;
  asCells: boolean;
  only: string | null;
  isolate: (only: string | null) => void;
}

export function fillLegend(parent: HTMLElement, legend: Legend, options: LegendOptions): void {
  const { say, styles, only, isolate } = options;
  const entry = (key: string, title: string, ...content: (Element | string)[]) =>
    button(
      key,
      () => isolate(only === key ? null : key),
      { title, "aria-pressed": only === key },
      ...content,
    );
  parent.setAttribute("aria-label", say("legend"));
  refill(
    parent,
    ...legend.entries.map(({ status, label, hint, count }) =>
      entry(
        status,
        `${hint}\n${say("isolate")}`,
        swatch(status, styles[status], options.asCells),
        `${label} `,
        h("b", {}, count),
      ),
    ),
    legend.signs && h("span", {}, legend.signs),
    h(
      "span",
      { class: "cw-total" },
      legend.level && h("span", { class: "cw-badge" }, `${say("level")}: ${legend.level}`),
      entry("shd", say("differences_only"), "SHD ", h("b", {}, legend.shd)),
    ),
  );
}

const NOTES_IN_SIGHT = 3;

export function fillNotes(parent: HTMLElement, notes: Note[], say: Say): void {
  const items = notes.map((note) => h("div", { class: note.warning && "cw-warning" }, note.text));
  const rest = items.length > NOTES_IN_SIGHT + 1 ? items.splice(NOTES_IN_SIGHT) : [];
  const summary = h("summary", {}, `${say("more_notes")} (${rest.length})`);
  const open = parent.querySelector("details")?.open;
  parent.setAttribute("aria-label", say("notes"));
  refill(parent, ...items, rest.length > 0 && h("details", { open }, summary, ...rest));
}
