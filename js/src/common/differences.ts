import { choiceRow, heading, hint, table } from "./controls";
import { swatch } from "./legend";
import { h, type View } from "./page";
import type { Drawing, PairRow, Say, Styles } from "./types";

export type Ends = [string, string];

/** Names a node pair from either end, and across comparisons. */
export function pairKey([a = "", b]: string[]): string {
  return JSON.stringify(b === undefined || a < b ? [a, b] : [b, a]);
}

export interface TableOptions {
  say: Say;
  styles: Styles;
  drawing: Drawing;
  selection: string[];
  select: (ends: Ends | null) => void;
  page?: number;
}

/** The text equivalent of the picture. */
export function differencesTable(rows: PairRow[], options: TableOptions): View {
  const { say, styles, drawing, selection, select, page } = options;
  if (rows.length === 0) return hint(say("no_rows"));
  const short = (status: string) => drawing.legend.entries.find((e) => e.status === status)?.short;
  const body = rows.map(({ ends, sides, status, remarks }) => {
    const chosen = pairKey(ends) === pairKey(selection);
    const kind = [
      swatch(status, styles[status]),
      short(status),
      ...remarks.map((remark) => h("small", {}, remark)),
    ];
    const cells = sides.map((side) =>
      h("td", { class: side === say("nothing") && "cw-soft" }, side),
    );
    return choiceRow(pairKey(ends), chosen, () => select(chosen ? null : ends), kind, cells);
  });
  const head = [say("status"), ...drawing.legend.names].map((text) => heading({}, text));
  return table(say("tool_differences"), { key: page, class: "cw-differences" }, head, body);
}
