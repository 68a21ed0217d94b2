// The table of data: each column as it was read, and the controls that change that.
import { button, heading, hint, line, menu, table } from "../common/controls";
import { type Child, h, type View } from "../common/page";
import type { ColumnRow, DataSection } from "../common/types";
import type { Context } from "../panel/context";
import { pager, scrolling } from "./parts";

export function dataSection(context: Context, data: DataSection): Child[] {
  const { say, send } = context;
  const choice = (label: string, control: View) =>
    h("label", { class: "cw-column-choice" }, h("span", {}, label), control);
  const matches = data.matches.map(({ node, column, options }) => {
    const label = say("data_match", { name: node });
    const match = (chosen: string) =>
      send({ action: "match_column", node, column: chosen || null });
    return choice(label, menu(label, options, column, match));
  });
  const cluster = menu(say("data_cluster"), data.clusterOptions, data.cluster, (column) =>
    send({ action: "set_cluster", column: column || null }),
  );
  const head = ["data_column", "data_kind", "data_missing"].map((key) => heading({}, say(key)));
  const rows = data.rows.flatMap((row, i) => columnRows(context, row, i));
  return [
    scrolling(
      line(
        hint(data.source),
        button(say("remove_data"), () => send({ action: "remove_data" })),
      ),
      h("div", {}, ...data.notes.map((note) => hint(note))),
      h("div", {}, ...matches),
      choice(say("data_cluster"), cluster),
      table(say("section_data"), { class: "cw-columns" }, head, rows),
    ),
    pager(context, data.pager),
  ];
}

function columnRows({ say, send }: Context, row: ColumnRow, index: number): Child[] {
  const { column, name, kind } = row;
  const kinds = ["number", "category"].map((value) => ({ value, label: say(`data_${value}`) }));
  const kindMenu = menu(say("data_kind_of", { name }), kinds, kind ?? "category", (chosen) =>
    send({ action: "set_kind", column, is_category: chosen === "category" }),
  );
  const setMissing = (text: string | null) => send({ action: "set_missing", column, text });
  const missing = h("input", {
    key: `${column} ${row.missing}`,
    type: "text",
    defaultValue: row.missing ?? "",
    placeholder: say(row.missing === null ? "automatic" : "data_none"),
    "aria-label": say("data_missing_in", { name }),
    onchange: ({ target }: Event) => setMissing((target as HTMLInputElement).value.trim() || null),
  });
  const remarks = [
    h("span", {}, [row.counts, ...row.notes].filter(Boolean).join(" · ")),
    row.hasCodes && button(say("data_keep"), () => setMissing("")),
    row.missing === "" && button(say("automatic"), () => setMissing(null)),
  ];
  return [
    h(
      "tr",
      { key: `column ${index}` },
      h("th", { scope: "row" }, name),
      h("td", {}, row.hasNumbers ? kindMenu : kind && say(`data_${kind}`)),
      h("td", {}, missing),
    ),
    h(
      "tr",
      { key: `notes ${index}`, class: "cw-column-notes" },
      h("td", { colspan: 3, class: row.isDoubtful ? "cw-warning" : "cw-hint" }, ...remarks),
    ),
  ];
}
