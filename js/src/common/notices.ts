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

/** Errors, warnings and news, each on a line. */
export function inSight(notices: Notice[], fixer: Fixer, say: Say): View {
  const shown = notices.filter(({ severity }) => severity !== "note");
  const attributes = { class: "cw-notices", role: "group", "aria-label": say("messages") };
  return h("div", attributes, ...shown.map((each) => notice(each, fixer, true)));
}

const GRAVEST_FIRST: Notice["severity"][] = ["error", "warning", "info"];

/**
 * The gravest notice takes one line, and the rest open over the picture. Errors and pinned
 * notices take its place, and are never folded.
 */
export function inBrief(
  notices: Notice[],
  fixer: Fixer,
  open: boolean,
  toggle: () => void,
  say: Say,
): View {
  const ranked = GRAVEST_FIRST.flatMap((own) => notices.filter(({ severity }) => severity === own));
  const staying = ranked.filter(({ pinned, severity }) => pinned || severity === "error");
  const shown = staying.length > 0 ? staying : ranked.slice(0, 1);
  const rest = ranked.filter((each) => !shown.includes(each));
  const count = { class: "cw-more", "aria-expanded": open, "data-gravest": rest[0]?.severity };
  return h(
    "div",
    { class: "cw-notice-bar" },
    inSight(shown, fixer, say),
    rest.length > 0 && plainButton(toggle, count, say("more_notices", { count: rest.length })),
    h(
      "div",
      { class: "cw-notices cw-folded", hidden: !open || rest.length === 0 },
      ...rest.map((each) => notice(each, fixer, true)),
    ),
  );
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
