// A result's own section, such as how each graph fits a table of data.
import { heading, hint } from "./controls";
import { h, type View } from "./page";
import type { EvidenceSection, Say } from "./types";

// The first caveats explain the terms of the table.
const IN_SIGHT = 2;

/** With `choose`, a graph's name is a button. */
export function sectionTable(
  table: EvidenceSection,
  say: Say,
  choose?: (row: number) => void,
): View {
  const titles = [say("fit_graph"), ...table.titles];
  const bodies = table.rows.map(({ name, cells, detail, remarks }, i) => {
    const link = { type: "button", class: "cw-link", onclick: () => choose?.(i) };
    const below = [...(choose ? [] : [detail]), ...remarks].filter(Boolean);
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
  const folded = table.caveats.slice(IN_SIGHT).map((caveat) => hint(caveat));
  const head = h("thead", {}, h("tr", {}, ...titles.map((title) => heading({}, title))));
  return h(
    "div",
    { class: "cw-fit" },
    h("p", { class: "cw-fit-sentence" }, table.sentence),
    h("table", { "aria-label": table.heading }, head, ...bodies),
    ...table.caveats.slice(0, IN_SIGHT).map((caveat) => hint(caveat)),
    folded.length > 0 &&
      h("details", { class: "cw-hint" }, h("summary", {}, say("more_cautions")), ...folded),
  );
}
