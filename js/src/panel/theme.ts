// The host's colours. Text and background are taken only as a pair, so that they always match.

export interface Theme {
  text: string;
  page: string;
  dark: boolean;
}

// Colab and VS Code also set some of Jupyter's variables, so theirs come first.
const HOSTS = [
  ["--colab-primary-text-color", "--colab-primary-surface-color"],
  ["--vscode-editor-foreground", "--vscode-editor-background"],
  ["--jp-ui-font-color1", "--jp-layout-color0"],
];
const FALLBACK: Theme = { text: "#1a1a1a", page: "#ffffff", dark: false };
const LEAST_DIFFERENCE = 90;

/** A colour as it comes out over another, and how light that is from 0 to 255. */
function painted(colour: string, under: string): { colour: string; light: number } {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return { colour: under, light: 0 };
  for (pen.fillStyle of [under, colour]) pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
  return { colour: `rgb(${red},${green},${blue})`, light: 0.3 * red + 0.59 * green + 0.11 * blue };
}

function themeOf(root: HTMLElement): Theme {
  const style = getComputedStyle(root);
  for (const names of HOSTS) {
    const [text, page] = names.map((name) => style.getPropertyValue(name).trim());
    if (!text || !page) continue;
    const back = painted(page, FALLBACK.page);
    const front = painted(text, back.colour);
    if (Math.abs(front.light - back.light) < LEAST_DIFFERENCE) continue;
    return { text: front.colour, page: back.colour, dark: back.light < front.light };
  }
  return FALLBACK;
}

/** Calls `changed` now, and whenever the host may have changed its colours. */
export function watchTheme(
  root: HTMLElement,
  changed: (theme: Theme) => void,
  signal: AbortSignal,
) {
  const tell = () => {
    const theme = themeOf(root);
    root.style.setProperty("--cw-text", theme.text);
    root.style.setProperty("--cw-page", theme.page);
    changed(theme);
  };
  const observer = new MutationObserver(tell);
  for (const element of [document.documentElement, document.body]) {
    observer.observe(element, { attributes: true });
  }
  // A theme's style sheet may load after the page has said that it changed.
  document.addEventListener("load", tell, { capture: true, signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tell, { signal });
  // A panel that is not yet on the page has no colours, and gets a size as it gets them.
  const arrival = new ResizeObserver(() => requestAnimationFrame(tell));
  arrival.observe(root);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    arrival.disconnect();
  });
  tell();
}
