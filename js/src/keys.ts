/**
 * Keys pressed in the panel are its own, or "b" would insert a cell. Outside the dialog,
 * Shift + Enter, Ctrl + S and the like still reach the notebook.
 */
export function keepKeys(root: HTMLElement, signal: AbortSignal): void {
  const isOurs = (event: KeyboardEvent) =>
    (event.target as Element).closest("dialog") !== null ||
    !(event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter"));
  // Notebook 7 takes its shortcuts on the way down, unless the focused element itself says no.
  const mark = (event: KeyboardEvent) => {
    const { target } = event;
    if (!(target instanceof Element) || !root.contains(target)) return;
    target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
  };
  const stop = (event: KeyboardEvent) => {
    if (isOurs(event)) event.stopPropagation();
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
  root.addEventListener("keydown", stop, { signal });
}
