// The anywidget entry point: one call of `render` for each place that a panel is shown in.
import { Stage } from "./canvas/stage";
import { ScoreDialog } from "./common/dialog";
import { button, h, refill } from "./common/dom";
import { applyPalette, fillLegend, fillNotes } from "./common/legend";
import { Tooltip } from "./common/tooltip";
import { keepKeys } from "./keys";
import { Selection } from "./selection";
import { Kernel, listen, type Model } from "./state";
import { TabBar } from "./tabs/bar";
import { isDark, watchTheme } from "./theme";

/** The panel's other widgets are made separately, and may come later than this one. */
async function surroundings(el: HTMLElement, signal: AbortSignal) {
  for (let wait = 4; !signal.aborted; wait = Math.min(1.2 * wait, 250)) {
    const root = el.closest<HTMLElement>(".cw-panel");
    const stage = root?.querySelector<HTMLElement>(".cw-stage");
    if (root && stage?.querySelectorAll(".cw-side").length === 2) return { root, stage };
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return null;
}

async function mount(model: Model, el: HTMLElement, signal: AbortSignal): Promise<void> {
  const toggle = await model.widget_manager.get_model(String(model.get("switch_id")));
  const found = await surroundings(el, signal);
  if (!found) return;
  const { root } = found;
  const kernel = new Kernel(model, signal);
  const isolate = (only: string | null) => kernel.send("isolate", { only });
  const tooltip = new Tooltip();
  const selection = new Selection(
    kernel,
    () => stage,
    () => tabs.update(),
  );
  const stage: Stage = new Stage(found.stage, tooltip, selection, signal);
  const tabs: TabBar = new TabBar({ kernel, selection });
  const dialog: ScoreDialog = new ScoreDialog({
    isolate,
    computeCostly: () => kernel.ask("compute_costly").then(() => dialog.stopWaiting()),
  });
  const legend = h("div", { class: "cw-legend", role: "group" });
  const messages = h("div", { class: "cw-messages" });
  const notes = h("div", { class: "cw-notes", role: "note" });
  el.append(legend, messages, notes, tabs.element, dialog.element, tooltip.element);

  const restyle = () => {
    const [dark, highlight] = [isDark(root), Boolean(toggle.get("value"))];
    applyPalette(root, kernel.state.chrome.styles, dark);
    root.toggleAttribute("data-plain", !highlight);
    stage.restyle(kernel.state.chrome.styles, dark, highlight);
  };
  const update = () => {
    kernel.read();
    const { say, state } = kernel;
    const { chrome, drawing, status } = state;
    root.lang = chrome.lang;
    root.querySelector(".cw-swap")?.setAttribute("aria-label", say("swap"));
    restyle();
    stage.show(drawing, say);
    legend.hidden = !drawing;
    if (drawing) {
      const asCells = drawing.scene.view === "matrix";
      fillLegend(legend, drawing.legend, { ...chrome, say, asCells, only: status.only, isolate });
    }
    fillNotes(notes, drawing?.notes ?? [], say);
    refill(messages, ...messagesOf(kernel));
    tabs.update();
    dialog.update(state.sheet, say);
  };
  update();
  listen(model, "change:serial", signal, update);
  listen(toggle, "change:value", signal, restyle);
  watchTheme(restyle, signal);

  // The dialog opens from here, so that it never waits for the kernel.
  const onClick = ({ target }: Event) => {
    const score = (target as Element).closest<HTMLElement>(".cw-score");
    if (score) dialog.open(score);
  };
  root.addEventListener("click", onClick, { signal });
  keepKeys(root, signal);

  const { followsBrowser, lang } = kernel.state.chrome;
  if (followsBrowser && navigator.language.startsWith("ja") !== (lang === "ja")) {
    kernel.send("greet", { language: navigator.language });
  }
}

/** Errors, and plain words about whatever the picture leaves out. */
function messagesOf(kernel: Kernel) {
  const { say } = kernel;
  const { drawing, status } = kernel.state;
  const captions = [
    ...(drawing?.scene.captions ?? []),
    drawing?.windowed ? say("expand_hint") : "",
  ];
  const caption = captions.join(" ").trim();
  const narrowed = status.only !== null || status.focus !== null;
  const showAll = button(
    "all",
    () => kernel.send("show_all"),
    { class: "cw-button" },
    say("show_all"),
  );
  return [
    ...status.errors.map((error) => h("div", { class: "cw-error", role: "alert" }, error)),
    caption &&
      h("div", { class: "cw-line cw-caption", role: "status" }, caption, narrowed && showAll),
    !drawing && status.errors.length === 0 && h("p", { class: "cw-empty" }, say("empty")),
  ];
}

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const life = new AbortController();
    el.classList.add("cw-below");
    mount(model, el, life.signal).catch((error) => {
      el.append(h("div", { class: "cw-error", role: "alert" }, `causal_widget: ${error}`));
      console.error(error);
    });
    return () => life.abort();
  },
};
