// The three views of all the panel's graphs.
import { pairKey } from "../common/differences";
import { button, choiceRow, h, refill, table } from "../common/dom";
import { type Pager, pager, type Tab } from "./tab";

const hint = (...parts: string[]) => h("p", { class: "cw-hint" }, parts.join(" "));

interface Leaderboard {
  columns: { name: string; label: string; descending: boolean }[];
  sort: { column: string; descending: boolean };
  rows: { name: string; cells: string[] }[];
  baseline: string;
  pager: Pager;
}

export const leaderboard: Tab<Leaderboard> =
  (body, { kernel }) =>
  (data) => {
    const { say } = kernel;
    const columns = [{ name: "name", label: say("graph"), descending: false }, ...data.columns];
    const head = columns.map(({ name, label, descending }) => {
      const sorted = name === data.sort.column;
      const order = { column: name, descending: sorted ? !data.sort.descending : descending };
      const direction = data.sort.descending ? "descending" : "ascending";
      const sort = button(`sort ${name}`, () => kernel.send("sort", order), {}, label);
      return h("th", { scope: "col", "aria-sort": sorted ? direction : null }, sort);
    });
    const rows = data.rows.map(({ name, cells }) => {
      const chosen = name === kernel.state.status.estimate;
      const onclick = () => kernel.send("choose", { estimate: name });
      const scores = cells.map((cell) => h("td", {}, cell));
      return choiceRow(`row ${name}`, chosen, onclick, [name], scores);
    });
    const board = table(say("tab_leaderboard"), head, rows);
    board.classList.add("cw-numbers");
    refill(body, board, pager(data.pager, kernel), hint(say("leaderboard_hint"), data.baseline));
  };

interface Distances {
  names: string[];
  rows: (number | null)[][];
  caption: string;
}

export const distances: Tab<Distances> =
  (body, { kernel }) =>
  ({ names, rows, caption }) => {
    const { say, state } = kernel;
    const most = Math.max(1, ...rows.flat().map(Number));
    const cell = (reference: string, estimate: string, shd: number | null) => {
      const share = (shd ?? 0) / most;
      const label = `${reference} / ${estimate}: SHD ${shd ?? say("undefined")}`;
      const attributes = {
        title: label,
        "aria-label": label,
        "aria-pressed": reference === state.status.reference && estimate === state.status.estimate,
        style: `background: rgb(0 114 178 / ${share});${share > 0.65 ? " color: white" : ""}`,
      };
      const view = () => kernel.send("choose", { reference, estimate });
      return h("td", {}, button(label, view, attributes, String(shd ?? "–")));
    };
    const lines = names.map((reference, i) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, reference),
        ...names.map((estimate, j) => cell(reference, estimate, rows[i]?.[j] ?? null)),
      ),
    );
    const map = table(
      say("tab_distances"),
      [`${say("reference")} ＼ ${say("estimate")}`, ...names],
      lines,
    );
    map.classList.add("cw-heat");
    refill(body, map, hint(say("distances_hint"), caption));
  };

interface Stability {
  names: string[];
  rows: { ends: [string, string]; marks: string[]; count: number; stable: boolean }[];
  caption: string;
  pager: Pager;
}

export const stability: Tab<Stability> =
  (body, { kernel, selection }) =>
  (data) => {
    const { say } = kernel;
    const rows = data.rows.map(({ ends, marks, count, stable }) => {
      const key = pairKey(...ends);
      const chosen = key === selection.key;
      const seek = () => selection.seekPair(chosen ? [] : ends);
      const cells = [
        h("td", {}, `${count} / ${marks.length}`),
        ...marks.map((mark) => h("td", { class: "cw-mark" }, mark)),
      ];
      const row = choiceRow(key, chosen, seek, [ends.join(" · ")], cells);
      row.classList.toggle("cw-stable", stable && !chosen);
      return row;
    });
    const edges = table(
      say("tab_stability"),
      [say("node_pair"), say("found_in"), ...data.names],
      rows,
    );
    refill(body, edges, pager(data.pager, kernel), hint(say("stability_hint"), data.caption));
  };
