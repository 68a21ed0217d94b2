import type { Stylesheet } from "cytoscape";
import type { Styles } from "../common/types";

const FONTS = "Helvetica, Arial, Noto Sans CJK JP, Hiragino Sans, Yu Gothic, sans-serif";

const BAND_BADGE = "#b3261e";

export interface Look {
  styles: Styles;
  dark: boolean;
  page: string;
  highlight: boolean;
}

/** How much wider differences are drawn at a zoom, so that they stay bold. It goes in steps. */
function boostAt(zoom: number): number {
  return zoom > 0.5 ? 1 : 1.5 ** Math.ceil(Math.log(0.55 / zoom) / Math.log(1.5));
}

const [FONT_SIZE, LEAST_FONT_SIZE] = [15, 4];
const MOST_DETAILED_EDGES = 170;

/** How a picture is drawn at a zoom. */
export interface Detail {
  boost: number;
  /** Whether it is large and too far off for its names, and so is drawn with straight lines. */
  isOverview: boolean;
  /** Whether all of it can be painted afresh in each frame. */
  isLight: boolean;
}

export function detailAt(zoom: number, edges: number): Detail {
  const isOverview = edges > MOST_DETAILED_EDGES && zoom * FONT_SIZE < LEAST_FONT_SIZE;
  const isLight = edges <= MOST_DETAILED_EDGES * (isOverview ? 3 : 1);
  return { boost: boostAt(zoom), isOverview, isLight };
}

/**
 * Cytoscape spends time on every property of every element, so a rule sets one only where it
 * differs from the default. Selectors use data: compound class selectors silently match nothing.
 * A quiz's hint draws its edges bold and fades no others, since those must be counted too.
 */
export function stylesheet(
  look: Look,
  { boost, isOverview }: Detail,
  isHint: boolean,
): Stylesheet[] {
  const { styles, dark, page, highlight } = look;
  const [text, fill, border] = dark
    ? ["#eeeeee", "#2b2b2b", "#999999"]
    : ["#111111", "#f5f5f5", "#555555"];
  const lettering = { label: "data(label)", color: text, "font-family": FONTS };
  const named = {
    ...lettering,
    shape: "round-rectangle",
    "font-size": FONT_SIZE,
    "min-zoomed-font-size": LEAST_FONT_SIZE,
    "text-valign": "center",
  };
  const rules: Record<string, object> = {
    core: { "active-bg-opacity": 0 },
    node: {
      ...(isOverview ? { shape: "rectangle" } : named),
      width: "data(w)",
      height: "data(h)",
      "background-color": fill,
      "border-color": border,
      "border-width": Math.sqrt(boost),
    },
    "node[?wrapped]": { "line-height": 1.2, "text-wrap": "wrap" },
    "node[?oneSided]": { "border-style": "dashed", "border-width": 1.5 },
    "node[?hidden]": {
      "background-color": page,
      // Its dotted lines are too fine to be told from solid ones.
      "border-style": "dashed",
      "border-width": 1.5,
      "font-style": "italic",
    },
    "node[?more]": { "border-style": "double", "border-width": 4 },
    "node[?dim]": { opacity: 0.3 },
    "edge[^weights]": { "curve-style": "straight" },
    "edge[weights]": {
      "curve-style": "unbundled-bezier",
      "edge-distances": "node-position",
      "control-point-weights": "data(weights)",
      "control-point-distances": "data(distances)",
    },
    "edge[sweep]": {
      "curve-style": "bezier",
      "control-point-step-size": "data(reach)",
      "loop-direction": "90deg",
      "loop-sweep": "data(sweep)",
    },
    "edge[label]": {
      ...lettering,
      "font-size": 12,
      "text-margin-x": "data(dx)",
      "text-margin-y": "data(dy)",
      "text-outline-color": page,
      "text-outline-width": 1.5,
    },
    "edge[?badge]": {
      "font-size": 13,
      "font-weight": "bold",
      "text-outline-width": 0,
      "text-background-color": page,
      "text-background-opacity": 1,
      "text-background-padding": 3,
      "text-border-width": 1.5,
      "text-border-opacity": 1,
      // No other line may pass over it.
      "z-index": 1,
    },
    'edge[?badge][status = "contradicted"]': {
      color: "#ffffff",
      "text-background-color": BAND_BADGE,
    },
    "edge[?open]": { "source-arrow-fill": "hollow", "target-arrow-fill": "hollow" },
    "edge[?faint]": { opacity: highlight ? (dark ? 0.75 : 0.4) : 1 },
    "edge[?dim]": { opacity: 0.16 },
    ":active": { "overlay-opacity": 0.08 },
  };
  // The default is a line from centre to centre, which takes no geometry.
  if (isOverview)
    for (const detail of ["^weights", "weights", "label"]) delete rules[`edge[${detail}]`];
  for (const end of isOverview ? [] : ["source", "target"]) {
    rules[`edge[${end}End = "arrow"]`] = { [`${end}-arrow-shape`]: "triangle" };
    rules[`edge[${end}End = "circle"]`] = {
      [`${end}-arrow-shape`]: "circle",
      [`${end}-arrow-fill`]: "hollow",
    };
  }
  for (const [status, style] of Object.entries(styles)) {
    if (highlight === status.startsWith("plain")) continue;
    const colour = dark ? style.dark : style.light;
    const selector = `edge[${highlight ? "status" : "plain"} = "${status}"]`;
    const scale = highlight && status !== "same" ? boost : Math.sqrt(boost);
    const dash = style.dash.map((length) => length * scale);
    rules[selector] = {
      width: style.width * scale,
      "line-color": colour,
      ...(style.dash.length ? { "line-style": "dashed", "line-dash-pattern": dash } : {}),
    };
    if (isOverview) continue;
    Object.assign(rules[selector], { "target-arrow-color": colour });
    const rim = status.endsWith("contradicted") ? BAND_BADGE : colour;
    rules[`${selector}[?badge]`] = { "text-border-color": rim };
    rules[`${selector}[sourceEnd != "tail"]`] = { "source-arrow-color": colour };
  }
  rules["edge[width]"] = { width: "data(width)" };
  if (isHint) {
    delete rules["node[?dim]"];
    delete rules["edge[?dim]"];
    rules["edge[!dim]"] = { width: 4 * boost };
  }
  rules[`.chosen, .focused, edge[?marked]${isHint ? "" : "[!dim]"}`] = {
    "underlay-color": "#f0e442",
    "underlay-opacity": dark ? (isHint ? 0.22 : 0.45) : 0.75,
    "underlay-padding": 6 * boost,
  };
  rules[".chosen"] = { opacity: 1 };
  rules[".focused"] = {
    "border-color": dark ? "#7cbcf7" : "#1565c0",
    "border-width": 4 * Math.sqrt(boost),
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
