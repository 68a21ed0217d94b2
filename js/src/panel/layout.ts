// All that the panel draws around its ipywidgets, as a function of the context.
import { button, plainButton } from "../common/controls";
import { dialog } from "../common/dialog";
import { caption, cover, keyLine, tabs, toolPane, zoomButtons } from "../common/frame";
import { type Filter, legend } from "../common/legend";
import { matrix } from "../common/matrix";
import { folded, inBrief, inSight } from "../common/notices";
import { type Child, h, type View } from "../common/page";
import type { Drawing, EffectEntry, Notice } from "../common/types";
import { adjustTool } from "../tools/adjust";
import { pairCard } from "../tools/card";
import { differencesTool } from "../tools/differences";
import { editTool } from "../tools/edit";
import { graphsTool } from "../tools/graphs";
import { quizTool } from "../tools/quiz";
import { saveTool } from "../tools/save";
import type { Context } from "./context";
import { chooseFiles, filesChosen, panelSaver } from "./files";
import { fixer } from "./fixes";
import { isAtRisk, recoveryBar } from "./recovery";

export function layout(context: Context): Child[] {
  const { screen, local, say, kernel, send, isStale } = context;
  const { drawing, status, chrome, tool } = screen;
  const isolate = ifLive(context, (only: Filter | null) => send({ action: "isolate", only }));
  const work =
    local.uploading === null ? say("waiting") : say("uploading", { name: local.uploading });
  const onchange = ({ target }: Event) => filesChosen(context, target as HTMLInputElement);
  return [
    recoveryBar(context),
    drawing ? pictures(context, drawing) : emptyStage(context),
    drawing && keyLine(drawing, context.highlight),
    isStale && h("div", { class: "cw-veil", role: "status" }, h("span", {}, waitingWords(context))),
    local.waited !== "no" && !isStale && h("span", { class: "cw-busy", role: "status" }, work),
    drawing &&
      status.concealed &&
      h(
        "div",
        { class: "cw-legend cw-hint" },
        say("quiz_hidden"),
        h("span", { class: "cw-total cw-basis" }, `${say("level")}: ${drawing.legend.basis}`),
      ),
    drawing &&
      !status.concealed &&
      (drawing.isAlone
        ? loneLine(context, drawing)
        : legend(drawing, status.only, isolate, chrome.styles, say)),
    noticeBar(context),
    footer(context),
    tool && toolPane(tool.tool, !kernel.isLive, say, toolContent(context)),
    scoreDialog(context),
    h("input", {
      type: "file",
      multiple: true,
      hidden: true,
      "aria-label": say("upload"),
      onchange,
    }),
  ];
}

function ifLive<T>({ kernel }: Context, control: T): T | null {
  return kernel.isLive ? control : null;
}

function waitingWords({ local, say }: Context): string {
  return say(local.waited === "long" ? "waiting_long" : "waiting");
}

function pictures(context: Context, drawing: Drawing): View {
  const { root, screen, say, send, stage } = context;
  const isMatrix = drawing.scene.view === "matrix";
  const cells =
    isMatrix &&
    matrix(drawing.scene, {
      ...screen.status,
      styles: screen.chrome.styles,
      tapName: (name) => send({ action: "tap_node", name, editable: false }),
      tapCell: ([row, column]) => send({ action: "tap_cell", row, column }),
    });
  return cover(drawing, zoomButtons(root, isMatrix ? null : stage.viewport, say), cells);
}

/** A lone graph has no differences for a legend to count. */
function loneLine(context: Context, { legend }: Drawing): View {
  const { say } = context;
  return h(
    "div",
    { class: "cw-legend" },
    plainButton(
      ifLive(context, () => chooseFiles(context)),
      { class: "cw-link" },
      say("add_second"),
    ),
    h("span", { class: "cw-total cw-basis" }, `${say("level")}: ${legend.basis}`),
  );
}

function emptyStage(context: Context): View {
  const { screen, say } = context;
  const [reference, estimate] = screen.status.picked;
  if (reference >= 0 && estimate >= 0) return h("div", { class: "cw-empty" }, say("no_picture"));
  const choose = ifLive(context, () => chooseFiles(context));
  const first = screen.status.hasOnlyData ? "empty_with_data" : "empty";
  return plainButton(choose, { class: "cw-empty" }, say(reference < 0 ? first : "one_more"));
}

/** Without a picture there is room for them all. */
function noticeBar(context: Context): View {
  const { screen, local, say, change } = context;
  const [notices, fix] = [allNotices(context), ifLive(context, fixer(context))];
  const toggle = () => change({ noticesOpen: !local.noticesOpen });
  if (!screen.drawing) return inSight(notices, fix, say);
  return inBrief(notices, fix, local.noticesOpen, toggle, say);
}

function allNotices(context: Context): Notice[] {
  const { screen, local, kernel, stage, recovery, say, isStale } = context;
  const wayOn = recovery.isBlocked ? "no_kernel_unsaved" : "no_kernel_kept";
  const own = (text: string, severity: Notice["severity"]) => ({ text, severity, fixes: [] });
  const pinned = (each: Notice) => ({ ...each, pinned: true });
  const isMissing = stage.isMissing && screen.drawing?.scene.view !== "matrix";
  return [
    ...(kernel.isLive ? [] : [pinned(own(say(kernel.backup ? wayOn : "no_kernel"), "warning"))]),
    ...(local.waited === "long" && !isStale ? [pinned(own(say("waiting_long"), "info"))] : []),
    ...(isMissing ? [own(say("no_view"), "error")] : []),
    ...local.uploadErrors.map((text) => own(text, "error")),
    ...screen.status.notices.filter((each) => kernel.isLive || !isProgress(each)),
  ];
}

/** A run ends with its kernel. */
function isProgress({ fixes }: Notice): boolean {
  return fixes.some(({ action }) => action.action === "stop_learning");
}

function footer(context: Context): View {
  const { screen, local, say, send, change } = context;
  const { drawing, status, chrome, tool } = screen;
  const narrowing = {
    ...status,
    showAll: ifLive(context, () => send({ action: "show_all" })),
    showWhole: ifLive(context, (whole: boolean) => send({ action: "show_whole", whole })),
  };
  const open = (name: (typeof status.tools)[number] | null) =>
    send({ action: "open_tool", tool: name });
  return h(
    "div",
    { class: "cw-footer" },
    h(
      "div",
      {},
      folded(status.notices, local.notesOpen, () => change({ notesOpen: !local.notesOpen }), say),
      drawing && caption(drawing, chrome, narrowing, say),
      status.advice &&
        h(
          "span",
          { class: "cw-fairer", role: "status" },
          h("span", { title: status.advice.text }, status.advice.text),
          ...status.advice.fixes.map(({ label, action }) =>
            button(
              label,
              ifLive(context, () => send(action)),
            ),
          ),
        ),
      status.unsaved &&
        !isAtRisk(context) &&
        h(
          "span",
          { class: "cw-unsaved", role: "status" },
          say("unsaved"),
          button(say("save_panel"), panelSaver(context)),
        ),
    ),
    tabs(
      status.tools,
      tool?.tool === "card" ? tool.under : (tool?.tool ?? null),
      ifLive(context, open),
      say,
    ),
  );
}

function toolContent(context: Context): Child[] {
  const { tool, drawing } = context.screen;
  switch (tool?.tool) {
    case "differences":
      return drawing ? differencesTool(context, tool, drawing) : [];
    case "adjust":
      return adjustTool(context, tool);
    case "edit":
      return editTool(context, tool);
    case "graphs":
      return graphsTool(context, tool);
    case "save":
      return saveTool(context, tool);
    case "card":
      return pairCard(context, tool);
    case "quiz":
      return quizTool(context, tool);
    case undefined:
      return [];
  }
}

export async function computeCostly({ kernel, local, change }: Context): Promise<void> {
  change({ computing: true });
  await kernel.send({ action: "compute_costly", attempt: local.attempts });
  const isDone = Object.values(kernel.screen.sheet?.scores ?? {}).every((s) => s.value !== null);
  change({ computing: false, attempts: isDone ? 0 : local.attempts + 1 });
}

function scoreDialog(context: Context): View {
  const { screen, local, say, kernel, send, change, isStale } = context;
  const missing = !kernel.isLive ? "needs_kernel" : local.computing ? "computing" : "not_computed";
  const errors = screen.status.notices.filter(({ severity }) => severity === "error");
  return dialog(local.dialogOpen && !isStale ? screen.sheet : null, {
    say,
    showsWorking: local.showsWorking,
    showWorking: (showsWorking) => change({ showsWorking }),
    close: () => change({ dialogOpen: false }),
    isolate: ifLive(context, (only: Filter) => send({ action: "isolate", only })),
    showEffect: ifLive(context, ({ cause, effect }: EffectEntry) =>
      send({ action: "show_effect", cause, effect }),
    ),
    missing: say(missing),
    compute: local.computing ? null : ifLive(context, () => void computeCostly(context)),
    errors: local.attempts > 0 ? errors.map(({ text }) => text) : [],
  });
}
