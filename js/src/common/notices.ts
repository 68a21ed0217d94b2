import { button, plainButton } from "./controls";
import { h, type View } from "./page";
import type { Action, Notice, Say } from "./types";

export type Fixer = ((action: Action) => void) | null;

export function notice(
  { text, detail, severity, fixes }: Notice,
  fixer: Fixer,
  isNews = false,
): View {
  const role = isNews && (severity === "error" ? "alert" : "status");
  const buttons = fixes.map(({ label, action }) => button(label, fixer && (() => fixer(action))));
  return h(
    "div",
    { class: `cw-notice cw-${severity}`, role },
    h(
      "span",
      {},
      detail ? h("b", {}, text) : text,
      detail && h("small", { tabindex: 0, title: detail }, detail),
    ),
    buttons.length > 0 && h("span", { class: "cw-fixes" }, ...buttons),
  );
}

/** Errors, warnings and news, which stay in sight. */
export function inSight(notices: Notice[], fixer: Fixer, say: Say): View {
  const shown = notices.filter(({ severity }) => severity !== "note");
  const attributes = { class: "cw-notices", role: "group", "aria-label": say("messages") };
  return h("div", attributes, ...shown.map((each) => notice(each, fixer, true)));
}

/** Routine notes, folded into their count. */
export function folded(notices: Notice[], open: boolean, toggle: () => void, say: Say) {
  const notes = notices.filter(({ severity }) => severity === "note");
  if (notes.length === 0) return null;
  const count = notes.length === 1 ? say("one_note") : say("notes", { count: notes.length });
  return h(
    "span",
    { class: "cw-notes" },
    plainButton(toggle, { "aria-expanded": open }, count),
    open && h("div", { role: "note", tabindex: 0 }, ...notes.map(({ text }) => h("p", {}, text))),
  );
}
