// The plain data that causal_widget/_drawing sends to both the panel and the report.

/** A string of the catalogue's [ui] section. */
export type Say = (key: string) => string;

export interface Style {
  light: string;
  dark: string;
  width: number;
  dash: number[];
  glyph: string;
}
export type Styles = Record<string, Style>;

export interface SceneNode {
  name: string;
  lines: string[];
  hints: string[];
  x: number;
  y: number;
  w: number;
  h: number;
  oneSided: boolean;
  more: boolean;
  dim: boolean;
}

export interface SceneEdge {
  row: number;
  source: string;
  target: string;
  mark: string;
  status: string;
  side: "reference" | "estimate" | "both";
  label: string;
  faint: boolean;
  dim: boolean;
  controls: [number, number][];
}

export interface Pair {
  row: number;
  ends: [string, string];
  sides: [string, string];
  status: string;
  label: string;
}

export interface Scene {
  view: string;
  nodes: SceneNode[];
  canvases: SceneEdge[][];
  titles: string[];
  pairs: Record<string, Pair>;
  captions: string[];
}

export interface Legend {
  names: [string, string];
  entries: { status: string; label: string; hint: string; count: string }[];
  signs: string;
  level: string;
  shd: string;
}

export interface Note {
  text: string;
  warning: boolean;
}

export interface ScoreEntry {
  label: string;
  meaning: string;
  better: string;
  /** Null until a costly score has been computed. */
  value: string | null;
  working: string;
  defined: boolean;
}

export interface Sheet {
  heading: string;
  truth: string;
  verdict: string;
  scores: Record<string, ScoreEntry>;
  groups: { label: string; names: string[] }[];
  /** Whether the costly scores are cheap enough to compute unasked. */
  quick?: boolean;
}
