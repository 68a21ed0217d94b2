// The three tables over all the panel's graphs. A graph's warnings go wherever its name does.
import { choiceRow, heading, hint, line, plainButton, table } from "../common/controls";
import { pairKey, words } from "../common/differences";
import { notice } from "../common/notices";
import { type Child, h, type View } from "../common/page";
import type { Distances, EdgesByGraph, GraphLabel, Leaderboard } from "../common/types";
import type { Context } from "../panel/context";
import { fixer } from "../panel/fixes";
import { pager, weightChoice } from "./parts";

// With more graphs than this, a cell of the distances has no room for its number.
const MOST_NUMBERED = 8;
// Over more cells than this, the headings stand upright.
const MOST_LEVEL_HEADINGS = 5;
// A pair with a longer name than this has a line of its own.
const LONGEST_NAME = 14;
const ARROWS: Record<string, string> = { "-->": "→", "<--": "←", "---": "—", "<->": "↔" };

function name({ name, short, notices }: GraphLabel): View {
  const title = [name, ...notices.map(({ text }) => text)].join("\n");
  return h("span", { class: notices.length > 0 && "cw-flagged", title }, short);
}

/** The attributes of a table in which a row's name has a line of its own, over so many cells. */
function stacked(kind: string, cells: number): View["attributes"] {
  const upright = cells > MOST_LEVEL_HEADINGS ? " cw-upright" : "";
  return { class: `${kind} cw-stacked${upright}`, style: `--cells:${cells}` };
}

/** For a table whose rows have no room for them. */
function warnings(context: Context, graphs: GraphLabel[]): Child {
  const listed = graphs.flatMap(({ short, notices }) =>
    notices.map((each) => {
      const text = each.text.includes(short) ? each.text : `${short}: ${each.text}`;
      return notice({ ...each, text }, fixer(context));
    }),
  );
  return listed.length > 0 && h("div", { class: "cw-flags" }, ...listed);
}

export function leaderboard(context: Context, data: Leaderboard): Child[] {
  const { say, send } = context;
  const columns = [{ name: "name", label: say("graph"), descending: false }, ...data.columns];
  const head = columns.map(({ name, label, descending }) => {
    const isSorted = name === data.sortBy;
    const order = { column: name, descending: isSorted ? !data.descending : descending };
    const direction = data.descending ? "descending" : "ascending";
    const sort = plainButton(() => send({ action: "sort", ...order }), {}, label);
    return heading({ "aria-sort": isSorted ? direction : null }, sort);
  });
  const rows = data.rows.flatMap(({ graph, cells }) => {
    const view = () => send({ action: "pick", side: "estimate", name: graph.name });
    const scores = cells.map((cell) => h("td", {}, cell));
    const flags = h("div", {}, ...graph.notices.map((each) => notice(each, fixer(context))));
    return [
      choiceRow(`row ${graph.name}`, graph.side === "estimate", view, [name(graph)], scores),
      graph.notices.length > 0 &&
        h(
          "tr",
          { key: `flags ${graph.name}`, class: "cw-flag-row" },
          h("td", { colspan: columns.length }, flags),
        ),
    ];
  });
  const attributes = { key: data.pager.page, ...stacked("cw-numbers", data.columns.length) };
  return [
    hint(h("b", {}, data.caption)),
    data.notice && notice(data.notice, send),
    table(say("section_leaderboard"), attributes, head, rows),
    pager(context, data.pager),
    hint([data.baseline, say("leaderboard_hint")].filter(Boolean).join(" · ")),
  ];
}

export function distances(context: Context, { graphs, rows, caption }: Distances): Child[] {
  const { say, send } = context;
  const most = rows.reduce((most, row) => Math.max(most, ...row.map(Number)), 1);
  const isNumbered = graphs.length <= MOST_NUMBERED;
  const cell = (reference: GraphLabel, estimate: GraphLabel, shd: number | null) => {
    if (reference === estimate) return h("td");
    const share = (shd ?? 0) / most;
    const label = `${reference.name} / ${estimate.name}: SHD ${shd ?? say("undefined")}`;
    const isChosen = reference.side === "reference" && estimate.side === "estimate";
    const attributes = {
      title: label,
      "aria-label": label,
      "aria-pressed": isChosen,
      tabindex: isNumbered || isChosen ? null : -1,
      class: shd === null ? "cw-none" : share > 0.6 && "cw-deep",
      style: `--share:${share.toFixed(2)}`,
    };
    const view = () =>
      send({ action: "show_pair", reference: reference.name, estimate: estimate.name });
    return h("td", {}, plainButton(view, attributes, isNumbered && String(shd ?? "–")));
  };
  const body = graphs.map((reference, i) =>
    h(
      "tr",
      { key: reference.name },
      h("th", { scope: "row" }, name(reference)),
      ...graphs.map((estimate, j) => cell(reference, estimate, rows[i]?.[j] ?? null)),
    ),
  );
  const head = [h("td"), ...graphs.map((graph) => heading({}, name(graph)))];
  const attributes = {
    class: isNumbered ? "cw-heat" : "cw-heat cw-dense",
    style: `--size:${graphs.length}`,
    onkeydown: moveInTable,
  };
  const scale = h("span", { class: "cw-scale" }, "0", h("i"), String(most));
  return [
    hint(caption, !isNumbered && scale),
    table(say("section_distances"), attributes, head, body),
    hint(isNumbered ? say("distances_hint") : say("dense_hint")),
    warnings(context, graphs),
  ];
}

/** The arrow keys go from cell to cell, and step over the empty diagonal. */
function moveInTable(event: KeyboardEvent): void {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
    event.key
  ];
  const from = (event.target as Element).closest("td");
  if (!step || !from) return;
  event.preventDefault();
  const [[down = 0, right = 0], row] = [step, from.parentElement as HTMLTableRowElement];
  const at = (far: number) =>
    row.closest("table")?.rows[row.rowIndex + far * down]?.cells[from.cellIndex + far * right];
  (at(1)?.querySelector("button") ?? at(2)?.querySelector("button"))?.focus();
}

export function edgesByGraph(context: Context, data: EdgesByGraph): Child[] {
  const { screen, say, send } = context;
  const cell = (mark: string, [weight, shade]: [string, number] = ["", 0]) => {
    const arrow = ARROWS[mark] ?? mark;
    const style = `--shade:${Math.abs(shade)}`;
    const attributes = { title: `${mark} ${weight}`, style, "data-sign": Math.sign(shade) };
    // In a table of weights, an arrow is written only where it is not that of the row's heading.
    // The brackets keep the dash of an undirected edge from passing for a minus sign.
    const withWeight = mark === "-->" ? weight : `${arrow} (${weight})`;
    return h("td", attributes, weight ? withWeight : arrow);
  };
  const hasWeights = data.weights?.shown ?? false;
  const rows = data.rows.map(({ ends, marks, weights, count, stable, beyondNoise }) => {
    const chosen = pairKey(ends) === pairKey(screen.status.selection);
    const cells = [
      ...(hasWeights ? [] : [h("td", {}, `${count}/${data.graphs.length}`)]),
      ...marks.map((mark, i) => cell(mark, weights[i])),
    ];
    const choose = () => send({ action: "select", ends: chosen ? null : ends });
    const label = ends.join(hasWeights && marks.includes("-->") ? " → " : " · ");
    const row = choiceRow(pairKey(ends), chosen, choose, words(label), cells);
    const flags = { "data-stable": stable, "data-beyond-noise": beyondNoise };
    return { ...row, attributes: { ...row.attributes, ...flags } };
  });
  const head = [
    heading({}, say("node_pair")),
    ...(hasWeights ? [] : [heading({}, h("span", {}, say("found_in")))]),
    ...data.graphs.map((graph) => heading({}, name(graph))),
  ];
  const isLong = data.rows.some(({ ends }) => ends.some(({ length }) => length > LONGEST_NAME));
  const form = hasWeights || isLong ? stacked("cw-marks", head.length - 1) : { class: "cw-marks" };
  return [
    data.weights && h("header", {}, line(...weightChoice(context, data.weights))),
    table(say("section_edges"), { key: data.pager.page, ...form }, head, rows),
    pager(context, data.pager),
    hint(`${data.caption} · ${data.key}`),
    warnings(context, [...data.leftOut, ...data.graphs]),
  ];
}
