// What every part of the panel is a function of.
import type { Stage } from "../canvas/stage";
import type { Action, PairPlot, Say, Screen } from "../common/types";
import type { Kernel } from "./kernel";
import type { Recovery } from "./recovery";

/** What matters only to this one view of the panel, and so never goes to the kernel. */
export interface Local {
  dialogOpen: boolean;
  showsWorking: boolean;
  computing: boolean;
  attempts: number;
  notesOpen: boolean;
  noticesOpen: boolean;
  /** The point of the threshold plot under the pointer. */
  hovered: number | null;
  /** The plots of the chosen pair. They hold rows of data, so they are no part of the screen. */
  plots: { key: string; found: (PairPlot | null)[] } | null;
  /** The reasons that are being typed on cards, by pair. */
  reasons: Record<string, string | undefined>;
  /** The pair whose card was last open, to which a list then goes back. */
  lastPair: string[];
  uploading: string | null;
  uploadErrors: string[];
  /** How long the kernel has been keeping us waiting. */
  waited: "no" | "briefly" | "long";
}

export const INITIAL: Local = {
  dialogOpen: false,
  showsWorking: false,
  computing: false,
  attempts: 0,
  notesOpen: false,
  noticesOpen: false,
  hovered: null,
  plots: null,
  reasons: {},
  lastPair: [],
  uploading: null,
  uploadErrors: [],
  waited: "no",
};

export interface Context {
  root: HTMLElement;
  /** Unique to this view of the panel. */
  id: string;
  screen: Screen;
  local: Local;
  say: Say;
  highlight: boolean;
  /** The switch itself, which a quiz or the fit may overrule. */
  isSwitchedOn: boolean;
  /** Whether a picker names a graph that is not yet on screen. */
  isStale: boolean;
  kernel: Kernel;
  stage: Stage;
  recovery: Recovery;
  send(action: Action): void;
  change(local: Partial<Local>): void;
}
