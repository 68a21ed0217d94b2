import type { Context } from "./context";

const isCommand = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;

function historyStep(event: KeyboardEvent): "undo" | "redo" | null {
  const key = isCommand(event) && !event.altKey ? event.key.toLowerCase() : "";
  return key === "z" && !event.shiftKey ? "undo" : key === "z" || key === "y" ? "redo" : null;
}

/**
 * Keys pressed in the panel are its own, or "b" would insert a cell and Ctrl + Z undo the cell's
 * text. Ctrl + S and the like still reach the notebook, and so does Shift + Enter, unless it comes
 * from a tool or would throw work away.
 */
export function keepKeys(current: () => Context, signal: AbortSignal): void {
  const { root } = current();
  const isOurs = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (target.closest("dialog") || historyStep(event)) return true;
    const runsCell = event.key === "Enter" && (event.shiftKey || event.altKey || isCommand(event));
    if (runsCell) return current().screen.status.unsaved || target.closest(".cw-tool") !== null;
    return !isCommand(event) || (target.matches(TEXT_FIELD) && event.key !== "s");
  };
  // Notebook 7 takes its shortcuts on the way down, unless the focused element itself says no.
  const mark = (event: KeyboardEvent) => {
    const { target } = event;
    if (!(target instanceof Element) || !root.contains(target)) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
  };
  const take = (event: KeyboardEvent) => {
    if (!isOurs(event)) return;
    event.stopPropagation();
    // Escape and Enter also work a Japanese input method.
    if (event.isComposing || (event.target as Element).closest("dialog")) return;
    if (event.key === "Escape") backOut(current());
    else stepThroughEdits(current(), event);
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
  root.addEventListener("keydown", take, { signal });
}

const TEXT_FIELD = 'textarea, input:is([type="text"], [type="search"], [type="number"])';

function stepThroughEdits({ screen, send }: Context, event: KeyboardEvent): void {
  const [action, target] = [historyStep(event), event.target as Element];
  // A text field undoes its own typing, except in the form that makes edits.
  if (!action || (target.matches(TEXT_FIELD) && !target.closest(".cw-edit-form"))) return;
  event.preventDefault();
  if (screen.status.editing || (screen.tool?.tool === "card" && screen.status.editedSide))
    send({ action });
}

/** Escape cancels what is half done, and otherwise leaves the panel for its cell. */
function backOut({ root, screen, local, kernel, stage, send, change }: Context): void {
  const { editing, selection } = screen.status;
  if (stage.cancelSketch()) return;
  if (local.notesOpen || local.noticesOpen) change({ notesOpen: false, noticesOpen: false });
  else if (screen.tool?.tool === "card" && kernel.isLive) send({ action: "select", ends: null });
  else if (editing === "add" && kernel.isLive && (selection.length === 1 || kernel.isBusy)) {
    send({ action: "select", ends: null });
  } else {
    (document.activeElement as HTMLElement | null)?.blur();
    root.parentElement?.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
  }
}
