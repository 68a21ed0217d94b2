/** JupyterLab, Notebook 7 and Voilà say so; elsewhere light text means a dark page. */
export function isDark(root: HTMLElement): boolean {
  const stated = document.body.dataset.jpThemeLight;
  if (stated) return stated === "false";
  const [red = 0, green = 0, blue = 0] = getComputedStyle(root).color.match(/[\d.]+/g) ?? [];
  return Number(red) + Number(green) + Number(blue) > 3 * 128;
}

export function watchTheme(changed: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(changed);
  observer.observe(document.body, {
    attributeFilter: ["class", "data-jp-theme-light", "data-jp-theme-name"],
  });
  signal.addEventListener("abort", () => observer.disconnect());
}
