import { choiceRow, h, table } from "./dom";
import { swatch } from "./legend";
import type { PairRow, Say, Styles } from "./types";

export interface TableOptions {
  say: Say;
  styles: Styles;
  names: string[];
  selected: string | null;
  select: (pair: PairRow | null) => void;
}

/** Names a node pair from either end, and across comparisons. */
export function pairKey(a: string, b: string): string {
  return JSON.stringify(a < b ? [a, b] : [b, a]);
}

/** The text equivalent of the picture. */
export function differencesTable(pairs: PairRow[], options: TableOptions): HTMLElement {
  const { say, styles, names, selected, select } = options;
  if (pairs.length === 0) return h("p", { class: "cw-hint" }, say("no_rows"));
  const rows = pairs.map((pair) => {
    const key = pairKey(...pair.ends);
    const chosen = key === selected;
    const status = [swatch(pair.status, styles[pair.status]), pair.label];
    const cells = pair.sides.map((side) => h("td", {}, side));
    return choiceRow(key, chosen, () => select(chosen ? null : pair), status, cells);
  });
  return table(say("tab_differences"), [say("status"), ...names], rows);
}
