// A document's picture: the panel's frame, with a state of its own in place of the kernel's.
import { button, checkbox, hint, line, menu } from "../common/controls";
import { dialog } from "../common/dialog";
import { differencesTable, type Ends, pairKey } from "../common/differences";
import { caption, cover, keyLine, tabs, toolPane, zoomButtons } from "../common/frame";
import { type Filter, legend } from "../common/legend";
import { matrix } from "../common/matrix";
import { folded, inSight } from "../common/notices";
import { type Child, h } from "../common/page";
import {
  type Drawing,
  type Notice,
  type PairRow,
  type Report,
  type ReportPage,
  type Scene,
  sayIn,
} from "../common/types";
import { type Figures, isKept, litNodes, type Marking } from "./figures";

export interface State extends Marking {
  page: number;
  whole: boolean;
  highlight: boolean;
  toolOpen: boolean;
  dialogOpen: boolean;
  showsWorking: boolean;
  notesOpen: boolean;
}

export interface Context {
  root: HTMLElement;
  report: Report;
  state: State;
  figures: Figures;
  change(state: Partial<State>): void;
}

export function shown({ pages }: Report, state: State): [ReportPage, Drawing] {
  const page = pages[state.page] as ReportPage;
  return [page, page.drawings.at(state.whole ? -1 : 0) as Drawing];
}

export function layout(context: Context): Child[] {
  const { root, report, state, figures, change } = context;
  const [{ chrome }, [page, drawing]] = [report, shown(report, state)];
  const [say, { scene }] = [sayIn(chrome), drawing];
  const isolate = (only: Filter | null) => change({ only, selection: [] });
  const select = (ends: Ends | null) => {
    const isDrawn = (ends ?? []).every((end) => scene.nodes.some(({ name }) => name === end));
    change({ selection: ends ?? [], whole: state.whole || !isDrawn });
  };
  const tapName = (name?: string) =>
    change({ focus: name === undefined || name === state.focus ? null : name, selection: [] });
  const onclick = (event: Event) => {
    const target = event.target as Element;
    const row = target.closest<SVGElement>("[data-row]")?.dataset.row;
    if (row) select(scene.pairs[row]?.ends ?? null);
    else if (target.closest("svg")) tapName(target.closest<SVGElement>(".node")?.dataset.name);
  };
  const template = `cw-page-${state.page}-${page.drawings.indexOf(drawing)}`;
  const ref = (stage: HTMLElement) => figures.show(stage, template, scene, state);
  const isMatrix = scene.view === "matrix";
  const cells =
    isMatrix && matrix(marked(scene, state), { ...state, ...chrome, tapName, tapCell: select });
  // The text around the picture has all that there is to say of the page that it opens on.
  const notices = state.page === report.start ? [] : noticesOf(page);
  const narrowing = {
    ...state,
    extent: page.drawings.length < 2 ? null : state.whole ? ("part" as const) : ("whole" as const),
    showAll: () => change({ only: null, focus: null, selection: [] }),
    showWhole: (whole: boolean) => change({ whole, selection: [] }),
  };
  const table = differencesTable(rows(page, scene, state), {
    ...chrome,
    say,
    drawing,
    selection: state.selection,
    select,
    page: state.page,
  });
  const only = checkbox(say("differences_only"), state.only === "shd", (on) =>
    isolate(on ? "shd" : null),
  );
  return [
    drawing.isAlone ? loneControls(context, page) : controls(context),
    h("div", { class: "cw-stage", onclick, ref }),
    cover(drawing, zoomButtons(root, isMatrix ? null : figures, say), cells),
    keyLine(drawing, state.highlight),
    !drawing.isAlone && legend(drawing, state.only, isolate, chrome.styles, say),
    inSight(notices, null, say),
    h(
      "div",
      { class: "cw-footer" },
      h(
        "div",
        {},
        folded(notices, state.notesOpen, () => change({ notesOpen: !state.notesOpen }), say),
        caption(drawing, chrome, narrowing, say),
      ),
      tabs(
        drawing.isAlone ? [] : ["differences"],
        state.toolOpen ? "differences" : null,
        (tool) => change({ toolOpen: tool !== null }),
        say,
      ),
    ),
    state.toolOpen &&
      toolPane("differences", false, say, [
        h("header", {}, line(only), page.cut && hint(page.cut)),
        table,
      ]),
    dialog(state.dialogOpen ? page.sheet : null, {
      say,
      showsWorking: state.showsWorking,
      showWorking: (showsWorking) => change({ showsWorking }),
      close: () => change({ dialogOpen: false }),
      isolate,
      showEffect: null,
      missing: say("not_computed"),
      compute: null,
      errors: [],
    }),
  ];
}

function noticesOf({ verdicts, notes }: ReportPage): Notice[] {
  return [
    ...verdicts.map(([text, detail]): Notice => ({ text, detail, severity: "info", fixes: [] })),
    ...notes.map(
      ({ text, warning }): Notice => ({ text, severity: warning ? "warning" : "note", fixes: [] }),
    ),
  ];
}

function loneControls({ report, change }: Context, { sheet }: ReportPage): Child {
  const score = { class: "cw-button cw-primary cw-score" };
  const open = () => change({ dialogOpen: true });
  return (
    sheet.sections.length > 0 &&
    h("div", { class: "cw-controls" }, button(sayIn(report.chrome)("score"), open, score))
  );
}

function controls({ report, state, change }: Context): Child {
  const say = sayIn(report.chrome);
  const options = report.pages.flatMap(({ label }, i) => ({ value: String(i), label }));
  const turn = (value: string) => {
    const [, { scene }] = shown(report, { ...state, page: Number(value) });
    const focus = scene.nodes.some(({ name }) => name === state.focus) ? state.focus : null;
    change({ page: Number(value), focus, selection: [] });
  };
  return h(
    "div",
    { class: "cw-controls" },
    h("span", {}, `${say("reference")} `, h("b", {}, report.reference)),
    h("label", {}, say("estimate"), menu(say("estimate"), options, String(state.page), turn)),
    h(
      "span",
      { class: "cw-switch" },
      checkbox(say("highlight"), state.highlight, (highlight) => change({ highlight })),
    ),
    button(say("score"), () => change({ dialogOpen: true }), {
      class: "cw-button cw-primary cw-score",
    }),
  );
}

/** The table lists what the picture draws brightly: the same filter, and the same focus. */
function rows(page: ReportPage, scene: Scene, { only, focus }: State): PairRow[] {
  const drawn = only === null ? [] : Object.values((page.drawings.at(-1)?.scene ?? scene).pairs);
  const every = new Map(
    [...page.differences, ...drawn, ...page.differences].map((row) => [pairKey(row.ends), row]),
  );
  return [...every.values()].filter(
    ({ filters, ends }) =>
      (!only || filters.includes(only)) && (focus === null || ends.includes(focus)),
  );
}

/** For the matrix, what the kernel does for the panel. */
function marked(scene: Scene, { only, focus }: State): Scene {
  const lit = litNodes(scene, focus);
  const edges = (scene.canvases[0] ?? []).filter((edge) => isKept(scene, edge, only));
  return {
    ...scene,
    nodes: scene.nodes.map((node) => ({ ...node, dim: lit !== null && !lit.has(node.name) })),
    canvases: [
      edges.map((e) => ({ ...e, dim: focus !== null && e.source !== focus && e.target !== focus })),
    ],
  };
}
