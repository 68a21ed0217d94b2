// The script of a saved HTML report.
import { ScoreDialog } from "./common/dialog";
import { differencesTable, pairKey } from "./common/differences";
import { button, checkbox, h, refill } from "./common/dom";
import { applyPalette, fillLegend, fillNotes } from "./common/legend";
import { Tooltip } from "./common/tooltip";
import type { PairRow, Report, ReportPage } from "./common/types";
import { zoomButtons } from "./common/zoom";
import { Figures } from "./figures";

function mount(root: HTMLElement, { strings, styles, highlight, start, pages }: Report): void {
  const say = (key: string) => strings[key] ?? key;
  const [tooltip, dialog, figures] = [new Tooltip(), new ScoreDialog({}), new Figures()];
  const options = pages.map(({ legend }, i) =>
    h("option", { selected: i === start }, legend.names[1]),
  );
  const picker = h("select", { onchange: () => turn() }, ...options);
  const page = () => pages[picker.selectedIndex] as ReportPage;
  const toggle = checkbox(say("highlight"), (on) => root.toggleAttribute("data-plain", !on));
  toggle.label.classList.add("cw-switch");
  toggle.input.checked = highlight;
  root.toggleAttribute("data-plain", !highlight);
  const score = button(
    "score",
    () => dialog.open(score),
    { class: "cw-button cw-score" },
    say("score"),
  );
  const stage = h("div", { class: "cw-stage" });
  const legend = h("div", { class: "cw-legend", role: "group" });
  const notes = h("div", { class: "cw-notes", role: "note" });
  const below = h("div");
  let only: string | null = null;
  let chosen: PairRow | null = null;

  const draw = () => {
    const { pairs, differences, captions, cut, view } = page();
    const wanted = (status: string | null) =>
      only === null || (only === "shd" ? status !== "same" : status === only);
    for (const edge of stage.querySelectorAll("[data-row]")) {
      edge.classList.toggle("left-out", !wanted(edge.getAttribute("data-status")));
      edge.classList.toggle("chosen", edge.getAttribute("data-row") === String(chosen?.row));
    }
    const isolate = (status: string | null) => {
      only = status;
      draw();
    };
    fillLegend(legend, page().legend, { say, styles, asCells: view === "matrix", only, isolate });
    const rows = only === "same" ? Object.values(pairs) : differences;
    const table = differencesTable(
      rows.filter((pair) => wanted(pair.status)),
      {
        say,
        styles,
        names: page().legend.names,
        selected: chosen && pairKey(...chosen.ends),
        select: (pair) => {
          chosen = pair;
          draw();
        },
      },
    );
    const hints = [...captions, cut].map((text) => text && h("p", { class: "cw-hint" }, text));
    refill(below, h("h2", {}, say("tab_differences")), ...hints, table);
  };
  const turn = () => {
    const { titles, view } = page();
    const template = document.getElementById(`cw-page-${picker.selectedIndex}`);
    const content = (template as HTMLTemplateElement).content.cloneNode(true) as DocumentFragment;
    const sides = figures.show([...content.querySelectorAll("svg")], titles).map((figure, i) => {
      const zoom = i + 1 === titles.length && zoomButtons(figures, say);
      const title = h("div", { class: "cw-title" }, h("span", {}, titles[i] ?? ""), zoom);
      return h("div", { class: "cw-side" }, title, figure);
    });
    stage.dataset.view = view;
    refill(stage, ...sides);
    chosen = null;
    fillNotes(notes, page().notes, say);
    dialog.update(page().sheet, say);
    draw();
  };

  const reference = h("span", {}, `${say("reference")} `, h("b", {}, page().legend.names[0]));
  const controls = [reference, h("label", {}, say("estimate"), picker), toggle.label, score];
  root.append(h("div", { class: "cw-controls" }, ...controls), stage, legend, notes, below);
  root.append(dialog.element, tooltip.element);
  tooltip.watch(stage, (row) => [page().pairs[row], page().legend.names]);
  applyPalette(root, styles, false);
  turn();
}

const root = document.querySelector("main");
if (root) mount(root, JSON.parse(document.getElementById("cw-data")?.textContent ?? ""));
