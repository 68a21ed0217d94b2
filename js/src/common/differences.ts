import { choiceRow, heading, hint, table } from "./controls";
import { swatch } from "./legend";
import { type Child, h, type View } from "./page";
import type { Drawing, PairRow, Say, Styles } from "./types";

export type Ends = [string, string];

const JOINTS = /(?<=[_./])(?=\p{L})|(?<=\p{Ll})(?=\p{Lu})/u;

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

/**
 * A line breaks between words. One that is wider than its column can be breaks at its joints, as
 * after an underscore, and elsewhere only if it has none.
 */
export function words(text: string): Child[] {
  const jointed = (word: string) =>
    word.split(JOINTS).flatMap((piece, i) => (i ? [h("wbr"), piece] : [piece]));
  return text
    .split(/( )/)
    .map((word) => (word === " " ? word : h("span", { class: "cw-word" }, ...jointed(word))));
}

/** The text equivalent of the picture. */
export function differencesTable(rows: PairRow[], options: TableOptions): View {
  const { say, styles, drawing, selection, select, page } = options;
  if (rows.length === 0) return hint(say("no_rows"));
  const short = (status: string) =>
    drawing.legend.entries.find((e) => e.status === status)?.shortest;
  const body = rows.flatMap(({ ends, sides, status, ownStatus, remarks }) => {
    const chosen = pairKey(ends) === pairKey(selection);
    const kind = [swatch(status, styles[status]), ownStatus || short(status)];
    const cells = sides.map((side) =>
      h("td", { class: side === say("nothing") && "cw-soft" }, ...words(side)),
    );
    const onclick = () => select(chosen ? null : ends);
    const about = {
      key: `about ${pairKey(ends)}`,
      class: chosen ? "cw-about-row cw-chosen" : "cw-about-row",
      onclick,
    };
    return [
      choiceRow(pairKey(ends), chosen, onclick, kind, cells),
      remarks.length > 0 && h("tr", about, h("td", { colspan: 3 }, ...words(remarks.join(" · ")))),
    ];
  });
  const head = [say("status"), ...drawing.legend.names].map((text) => heading({}, text));
  return table(say("tool_differences"), { key: page, class: "cw-differences" }, head, body);
}
