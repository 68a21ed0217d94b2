// The script of a document. It puts a picture that can be explored in the place of the still one.
import { watchWidth } from "./common/frame";
import { applyPalette, type Filter } from "./common/legend";
import { update } from "./common/page";
import { Tooltip } from "./common/tooltip";
import type { Report } from "./common/types";
import { unpacked } from "./report/archive";
import { Figures } from "./report/figures";
import { layout, type State, shown } from "./report/layout";

async function mount(root: HTMLElement, report: Report): Promise<void> {
  const { start, whole, highlight, focus, pages: opening } = report;
  // The first picture does not wait for the others.
  report.pages = new Array(start).concat(opening);
  let state: State = {
    page: start,
    whole,
    highlight,
    only: report.only as Filter | null,
    focus,
    selection: [],
    toolOpen: false,
    dialogOpen: false,
    showsWorking: false,
    notesOpen: false,
  };
  root.hidden = false;
  const around = root.appendChild(document.createElement("div"));
  around.className = "cw-around";
  const figures = new Figures();
  const change = (changes: Partial<State>) => {
    state = { ...state, ...changes };
    root.dataset.view = shown(report, state)[1].scene.view;
    root.toggleAttribute("data-alone", shown(report, state)[1].isAlone);
    root.toggleAttribute("data-plain", !state.highlight);
    root.toggleAttribute("data-tool", state.toolOpen);
    update(around, layout({ root, report, state, figures, change }));
  };
  new Tooltip(root, () => shown(report, state)[1]);
  applyPalette(root, report.chrome.styles, false);
  watchWidth(root);
  root.addEventListener("fullscreenchange", () => change({}));
  change({});
  if (!report.packed) return;
  const others = await unpacked(report.packed);
  report.pages = [...others.slice(0, start), ...opening, ...others.slice(start)];
  change({});
}

const root = document.querySelector<HTMLElement>(".cw-panel");
if (root) mount(root, JSON.parse(document.getElementById("cw-data")?.textContent ?? ""));
