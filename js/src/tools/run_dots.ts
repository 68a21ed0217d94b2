// The dots of a study's runs, which both kinds of plot have.
import { h, type View } from "../common/page";

export interface Dot {
  run: number;
  x: number;
  y: number;
}

export const WIDTH = 290;
export const COMPACT = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** From 0 to 1. Steps of the golden ratio spread equal values, so that each can be clicked. */
export const spread = (i: number) => (0.5 + i * 0.618034) % 1;

/** One path for all the dots, since an element for each would make 10,000 of them slow. */
export function path(dots: Dot[]): string {
  return dots.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
}

/** Those of runs whose score is undefined. */
export function hollow(dots: Dot[]): View[] {
  return ["cw-ring", "cw-hole"].map((kind) => h("path", { class: kind, d: path(dots) }));
}

export function nearest(dots: Dot[], { currentTarget, clientX, clientY }: MouseEvent): number {
  const box = (currentTarget as Element).getBoundingClientRect();
  const scale = WIDTH / box.width;
  const far = ({ x, y }: Dot) =>
    Math.hypot(x - (clientX - box.left) * scale, y - (clientY - box.top) * scale);
  return dots.reduce((best, dot) => (far(dot) < far(best) ? dot : best)).run;
}
