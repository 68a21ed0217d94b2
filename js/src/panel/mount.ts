// One view of a panel: it gathers the context, and draws again whenever that changes.
import { Stage } from "../canvas/stage";
import { watchWidth } from "../common/frame";
import { applyPalette } from "../common/legend";
import { update } from "../common/page";
import { Tooltip } from "../common/tooltip";
import { type Owner, type ScoreDialog, sayIn } from "../common/types";
import { type Context, INITIAL, type Local } from "./context";
import { upload } from "./files";
import { Kernel, listen, type Model } from "./kernel";
import { keepKeys } from "./keys";
import { computeCostly, layout } from "./layout";
import { Recovery } from "./recovery";
import { frameSizer, mirror, surroundings } from "./surroundings";
import { type Theme, watchTheme } from "./theme";

const WAITS = { briefly: 300, long: 6000 } as const;
const FOLLOW_MS = 700;

export async function mount(model: Model, el: HTMLElement, signal: AbortSignal): Promise<void> {
  const ids = model.get("model_ids") as Record<string, string>;
  const widget = (name: string) => model.widget_manager.get_model(ids[name] ?? "");
  const [bridge, toggle] = [await widget("bridge"), await widget("switch")];
  const pickers = [await widget("reference"), await widget("estimate")];
  const found = await surroundings(el, signal);
  if (!found) return;
  const { root } = found;
  root.tabIndex = -1;

  const id = `cw-${Math.random()}`;
  let local = INITIAL;
  const change = (changes: Partial<Local>) => {
    local = { ...local, ...changes };
    draw();
  };
  const kernel: Kernel = new Kernel(bridge, () => draw(), signal);
  const owner = bridge.get("owner") as Owner;
  const recovery = new Recovery(owner, bridge.widget_manager.context, () => draw(), signal);
  const tooltip = new Tooltip(root, () => kernel.screen.drawing, signal);
  const stage: Stage = new Stage(found.stage, tooltip, kernel.send, () => draw(), signal);
  const current = (): Context => {
    const { screen, isLive, send } = kernel;
    const differs = (picker: Model, i: number) =>
      (picker.get("index") ?? -1) !== screen.status.picked[i];
    const [say, isSwitchedOn] = [sayIn(screen.chrome), Boolean(toggle.get("value"))];
    const highlight = (isSwitchedOn && !screen.drawing?.isAboutFit) || screen.status.concealed;
    const isStale = isLive && pickers.some(differs);
    const parts = { kernel, stage, recovery };
    return {
      root,
      id,
      screen,
      local,
      say,
      isSwitchedOn,
      highlight,
      isStale,
      ...parts,
      send,
      change,
    };
  };

  const timeWait = waitTimer((waited) => {
    change({ waited });
    // A picker's own message fails unseen where the kernel has gone without a word.
    if (!kernel.isBusy) void kernel.send({ action: "ping" });
  });
  const size = frameSizer(root);
  let theme: Theme | undefined;
  let askedFor: ScoreDialog | null = null;
  function draw(): void {
    if (signal.aborted || !theme) return;
    if (timeWait(kernel.isBusy || current().isStale)) local = { ...local, waited: "no" };
    if (!kernel.screen.sheet) local = { ...local, dialogOpen: false };
    const context = current();
    const { drawing, status, chrome, tool, sheet } = context.screen;
    const look = { styles: chrome.styles, ...theme, highlight: context.highlight };
    applyPalette(root, look.styles, look.dark);
    recovery.keepUp(context);
    size(context);
    mirror(context);
    update(el, layout(context), kernel.isBusy);
    const sketching = tool?.tool === "edit" && status.editing === "add" && kernel.isLive;
    stage.show({
      drawing,
      status,
      look,
      sketching: sketching ? tool.mark : null,
      help: context.say("canvas"),
    });
    // Costly scores that are quick for this pair are fetched as soon as the dialog shows it.
    const isLacking = Object.values(sheet?.scores ?? {}).some(({ value }) => value === null);
    if (local.dialogOpen && sheet?.quick && isLacking && sheet !== askedFor && !local.computing) {
      askedFor = sheet;
      void computeCostly(context);
    }
  }

  followLearning(kernel, signal);
  watchWidth(root, signal);
  const restyle = (next: Theme) => {
    if (JSON.stringify(next) === JSON.stringify(theme)) return;
    theme = next;
    draw();
  };
  watchTheme(root, restyle, signal);
  listen(toggle, "change:value", signal, draw);
  for (const picker of pickers) listen(picker, "change:index", signal, draw);
  window.addEventListener("resize", draw, { signal });
  root.addEventListener("fullscreenchange", draw, { signal });
  listenToPointer(current, signal);
  keepKeys(current, signal);

  kernel.askForAside();
  if (kernel.isLive) void recovery.findOffers();
  const { status, chrome } = kernel.screen;
  if (status.followsBrowser && navigator.language.startsWith("ja") !== (chrome.lang === "ja")) {
    void kernel.send({ action: "greet", language: navigator.language });
  }
}

/** A graph is learned on a thread that never touches the widgets, so the view has to ask. */
function followLearning(kernel: Kernel, signal: AbortSignal): void {
  const timer = setInterval(() => {
    const isDue = kernel.screen.status.isLearning && kernel.isLive && !kernel.isBusy;
    if (isDue) void kernel.send({ action: "follow_learning" });
  }, FOLLOW_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Reports a wait as it grows. The returned function says when one has just ended. */
function waitTimer(report: (waited: Local["waited"]) => void): (isWaiting: boolean) => boolean {
  let timers: number[] = [];
  return (isWaiting) => {
    if (isWaiting === timers.length > 0) return false;
    timers.forEach(clearTimeout);
    const stages = isWaiting ? (["briefly", "long"] as const) : [];
    timers = stages.map((stage) => setTimeout(() => report(stage), WAITS[stage]));
    return !isWaiting;
  };
}

function listenToPointer(current: () => Context, signal: AbortSignal): void {
  const { root, send, change } = current();
  const onClick = (event: Event) => {
    const target = event.target as Element;
    // The dialog opens from here, so that it never waits for the kernel.
    if (target.closest(".cw-score")) change({ dialogOpen: true });
    if (target.closest(".cw-swap")) send({ action: "ping" });
    // Drawing at once would undo a click on a radio button or a box, before its change is heard.
    const close = (local: Partial<Local>) => setTimeout(() => change(local));
    if (current().local.notesOpen && !target.closest(".cw-notes")) close({ notesOpen: false });
    const isReading = target.matches(".cw-more, .cw-folded :not(button)");
    if (current().local.noticesOpen && !isReading) close({ noticesOpen: false });
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    root.toggleAttribute("data-dropping", event.type === "dragover");
    if (event.type === "drop") void upload(current(), [...event.dataTransfer.files]);
  };
  // On these, the second half of a double click would undo the first, or fail.
  const once = (event: MouseEvent) => {
    const control = (event.target as Element).closest(".cw-edit-form button, .cw-cells, .cw-fixes");
    if (!control || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", once, { capture: true, signal });
  root.addEventListener("click", onClick, { signal });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    root.addEventListener(type, onDrag, { signal });
  }
}
