// How each graph fits a table of data.
import { heading, hint } from "./controls";
import { h, type View } from "./page";
import type { FitTable, Say } from "./types";

/** With `choose`, a graph's name is a button. */
export function fitTable(table: FitTable, say: Say, choose?: (row: number) => void): View {
  const titles = [say("fit_graph"), ...table.titles];
  const bodies = table.rows.map(({ name, cells, strongest, remarks }, i) => {
    const link = { type: "button", class: "cw-link", onclick: () => choose?.(i) };
    const below = [...(choose ? [] : [strongest]), ...remarks].filter(Boolean);
    return h(
      "tbody",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "row" }, choose ? h("button", link, name) : name),
        ...cells.map((cell) => h("td", {}, cell)),
      ),
      below.length > 0 &&
        h("tr", {}, h("td", { colspan: titles.length, class: "cw-hint" }, below.join(" "))),
    );
  });
  const head = h("thead", {}, h("tr", {}, ...titles.map((title) => heading({}, title))));
  return h(
    "div",
    { class: "cw-fit" },
    h("p", { class: "cw-fit-sentence" }, table.sentence),
    h("table", { "aria-label": say("fit_heading") }, head, ...bodies),
    ...table.caveats.map((caveat) => hint(caveat)),
  );
}
