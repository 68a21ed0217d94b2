// What several tools show.
import { button, checkbox } from "../common/controls";
import { differencesTable, type Ends } from "../common/differences";
import { type Child, h, type View } from "../common/page";
import type { Drawing, Pager, PairRow, WeightChoice } from "../common/types";
import type { Context } from "../panel/context";

export function pager({ say, send }: Context, { page, pages, label }: Pager): Child {
  const step = (key: string, to: number) =>
    button(say(key), to < 0 || to >= pages ? null : () => send({ action: "turn_page", page: to }));
  const steps = [step("previous", page - 1), h("span", {}, label), step("next", page + 1)];
  return pages > 1 && h("div", { class: "cw-pager" }, ...steps);
}

export function pairs(context: Context, rows: PairRow[], drawing: Drawing, page = 0): View {
  const { screen, local, say, send } = context;
  return differencesTable(rows, {
    say,
    styles: screen.chrome.styles,
    drawing,
    selection: local.lastPair,
    select: (ends) => send({ action: "select", ends: ends ?? (local.lastPair as Ends) }),
    page,
  });
}

/** Each of `scores` is a label and a value, which starts at the first digit or is the last word. */
export function headline(scores: string[]): View {
  const cards = scores.map((score) => {
    const at = score.search(/ \d| \S+$/) + 1;
    return h("span", {}, score.slice(0, at), h("b", {}, `${score.slice(at)} `));
  });
  return h("div", { class: "cw-headline", "aria-live": "polite" }, ...cards);
}

export function weightChoice({ say, send }: Context, choice: WeightChoice | null): Child[] {
  if (!choice) return [];
  const { shown, standardised, hasSpreads } = choice;
  const choose = (shown: boolean, standardised: boolean) =>
    send({ action: "show_weights", shown, standardised });
  return [
    checkbox(say("weights"), shown, (on) => choose(on, standardised)),
    shown && hasSpreads && checkbox(say("standardised"), standardised, (on) => choose(true, on)),
  ];
}

export function scrolling(...children: Child[]): View {
  return h("div", { class: "cw-scrolls" }, ...children);
}
