import type { Stylesheet } from "cytoscape";
import type { Styles } from "../common/types";

const FONTS = "Helvetica, Arial, Noto Sans CJK JP, Hiragino Sans, Yu Gothic, sans-serif";

/** Selectors use data, since compound class selectors silently match nothing in this version. */
export function stylesheet(styles: Styles, dark: boolean, highlight: boolean): Stylesheet[] {
  const [text, page, fill, border] = dark
    ? ["#eeeeee", "#111111", "#2b2b2b", "#999999"]
    : ["#111111", "#ffffff", "#f5f5f5", "#555555"];
  const rules: Record<string, object> = {
    core: { "active-bg-opacity": 0 },
    node: {
      shape: "round-rectangle",
      width: "data(w)",
      height: "data(h)",
      label: "data(label)",
      color: text,
      "background-color": fill,
      "border-color": border,
      "border-width": 1,
      "font-family": FONTS,
      "font-size": 15,
      "line-height": 1.2,
      "text-valign": "center",
      "text-wrap": "wrap",
      "text-max-width": 9999,
      "overlay-opacity": 0,
    },
    "node[?oneSided]": { "border-style": "dashed", "border-width": 1.5 },
    "node[?more]": { "border-style": "double", "border-width": 4 },
    "node[?dim]": { opacity: 0.2 },
    edge: {
      "curve-style": "straight",
      "source-arrow-shape": "data(sourceEnd)",
      "target-arrow-shape": "data(targetEnd)",
      "overlay-opacity": 0,
    },
    'edge[sourceEnd = "circle"]': { "source-arrow-fill": "hollow" },
    'edge[targetEnd = "circle"]': { "target-arrow-fill": "hollow" },
    "edge[weights]": {
      "curve-style": "unbundled-bezier",
      "edge-distances": "node-position",
      "control-point-weights": "data(weights)",
      "control-point-distances": "data(distances)",
    },
    "edge[sweep]": {
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(distances)",
      "loop-direction": "90deg",
      "loop-sweep": "data(sweep)",
    },
    "edge[label]": {
      label: "data(label)",
      color: text,
      "font-family": FONTS,
      "font-size": 12,
      "text-background-color": page,
      "text-background-opacity": 0.9,
      "text-background-padding": 1,
    },
    "edge[?faint]": { opacity: 0.4 },
    "edge[?dim]": { opacity: 0.1 },
  };
  for (const [status, style] of Object.entries(styles)) {
    if (highlight === (status === "plain")) continue;
    const colour = dark ? style.dark : style.light;
    rules[highlight ? `edge[status = "${status}"]` : "edge[status]"] = {
      width: style.width,
      "arrow-scale": 1.1,
      "line-color": colour,
      "source-arrow-color": colour,
      "target-arrow-color": colour,
      "line-style": style.dash.length ? "dashed" : "solid",
      ...(style.dash.length ? { "line-dash-pattern": style.dash } : {}),
    };
  }
  rules[".chosen"] = {
    opacity: 1,
    "underlay-color": "#f0e442",
    "underlay-opacity": dark ? 0.45 : 0.75,
    "underlay-padding": 6,
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
