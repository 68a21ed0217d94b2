import { plainButton } from "./controls";
import { type Child, h, type View } from "./page";
import type { Drawing, LineStyle, Say, Status, Styles } from "./types";

export type Filter = NonNullable<Status["only"]>;
export type Isolate = (only: Filter | null) => void;

/** Give the style sheet each status's colour in the current theme. */
export function applyPalette(root: HTMLElement, styles: Styles, dark: boolean): void {
  for (const [status, style] of Object.entries(styles)) {
    root.style.setProperty(`--cw-${status}`, dark ? style.dark : style.light);
  }
  root.toggleAttribute("data-dark", dark);
}

export function swatch(status: string, style: LineStyle | undefined, asCell = false): View {
  const common = { class: "cw-swatch", "data-status": status, "aria-hidden": true };
  if (asCell) return h("span", common, style?.glyph ?? "");
  const line = { "stroke-width": style?.width, "stroke-dasharray": style?.dash.join(" ") };
  return h("svg", { ...common, width: 24, height: 8 }, h("path", { d: "M0 4H24", ...line }));
}

export function legend(
  { legend, scene }: Drawing,
  only: Filter | null,
  isolate: Isolate | null,
  styles: Styles,
  say: Say,
): View {
  const entry = (key: Filter, title: string, ...content: Child[]) =>
    plainButton(
      isolate && (() => isolate(only === key ? null : key)),
      { title, "data-count": key, "aria-pressed": only === key },
      ...content,
    );
  return h(
    "div",
    { class: "cw-legend", role: "group", "aria-label": say("legend") },
    ...legend.entries.map(({ status, label, short, hint, count }) =>
      entry(
        status,
        `${label}: ${hint}\n${say("isolate")}`,
        swatch(status, styles[status], scene.view === "matrix"),
        `${short} `,
        h("b", {}, count),
      ),
    ),
    legend.signs && h("span", { class: "cw-signs" }, legend.signs),
    h(
      "span",
      { class: "cw-total" },
      h("span", { class: "cw-basis", title: say("level") }, legend.basis),
      entry("shd", say("differences_only"), "SHD ", h("b", {}, legend.shd)),
    ),
  );
}
