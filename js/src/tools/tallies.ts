// The tables that count the differences. Each count leads to its edges.
import {
  button,
  choiceBar,
  choiceRow,
  heading,
  hint,
  plainButton,
  table,
} from "../common/controls";
import { type Child, h } from "../common/page";
import type { BreakdownTable, ConfusionTable, Counted, Drawing, Option } from "../common/types";
import type { Context } from "../panel/context";
import { pager, pairs } from "./parts";

function ways<T extends string>({ say }: Context, all: T[], chosen: T, choose: (way: T) => void) {
  const options = all.map((value) => ({ value, label: say(`by_${value}`) }));
  return all.length > 1 && h("header", {}, choiceBar(say("count_by"), options, chosen, choose));
}

function behind(context: Context, counted: Counted | null, drawing: Drawing): Child {
  const { say, send } = context;
  const listAll = () => send({ action: "open_listing", listing: "edges" });
  return (
    counted &&
    h(
      "div",
      { class: "cw-counted" },
      hint(counted.caption, " ", !counted.complete && button(say("list_all"), listAll)),
      pairs(context, counted.rows, drawing),
    )
  );
}

export function confusion(context: Context, data: ConfusionTable, drawing: Drawing): Child[] {
  const { say, send } = context;
  const cell = (row: Option, column: Option, count: number, isLast: boolean) => {
    const chosen = data.chosen?.[0] === row.value && data.chosen[1] === column.value;
    const choose = () =>
      send({ action: "show_cell", cell: chosen ? null : [data.of, row.value, column.value] });
    const attributes = {
      "aria-label": `${row.label} / ${column.label}: ${count}`,
      "aria-pressed": chosen,
      class: count > 0 && (row.value === column.value ? "cw-agrees" : "cw-differs"),
    };
    // The last cell counts what neither graph has, so there is nothing to show.
    const control = plainButton(
      count && !isLast ? choose : null,
      attributes,
      count.toLocaleString("en"),
    );
    return h("td", {}, control);
  };
  const body = data.rows.map((row, i) =>
    h(
      "tr",
      { key: row.value },
      h("th", { scope: "row" }, row.label),
      ...data.columns.map((column, j) => {
        const isLast = i + 1 === data.rows.length && j + 1 === data.columns.length;
        return cell(row, column, data.counts[i]?.[j] ?? 0, isLast);
      }),
    ),
  );
  const head = [h("td"), ...data.columns.map(({ label }) => heading({}, label))];
  return [
    ways(context, ["edges", "marks"], data.of, (of) => send({ action: "count_by", of })),
    hint(data.caption),
    table(say("listing_confusion"), { class: "cw-tally" }, head, body),
    behind(context, data.counted, drawing),
  ];
}

export function breakdown(context: Context, data: BreakdownTable, drawing: Drawing): Child[] {
  const { say, send } = context;
  const body = data.rows.map(({ value, label, cells, hasEdges }) => {
    const chosen = value === data.chosen;
    const choose = () =>
      send({ action: "show_cell", cell: chosen || !hasEdges ? null : [data.by, value, ""] });
    return choiceRow(
      value,
      chosen,
      choose,
      [label],
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  const head = [say(`by_${data.by}`), ...data.columns].map((text) => heading({}, text));
  const attributes = { key: data.pager.page, class: "cw-numbers cw-breakdown" };
  return [
    ways(context, data.ways, data.by, (by) => send({ action: "count_by", by })),
    hint(data.caption),
    table(say("listing_breakdown"), attributes, head, body),
    pager(context, data.pager),
    behind(context, data.counted, drawing),
  ];
}
