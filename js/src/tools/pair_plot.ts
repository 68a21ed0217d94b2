// The data behind one pair: points with their curve, or bars for categories.
import { h, type View } from "../common/page";
import type { PairPlot } from "../common/types";

const [LEFT, TOP, WIDTH, HEIGHT] = [44, 4, 216, 84];
const BOTTOM = TOP + HEIGHT;

function scale(values: number[], from: number, to: number) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const at = (value: number) =>
    from + (to - from) * (0.03 + (0.94 * (value - low)) / (high - low || 1));
  return { low, high, at, tick: (value: number) => short(value, high - low) };
}

function text(content: string, x: number, y: number, anchor = "middle", transform?: string): View {
  return h("text", { x, y, transform, "text-anchor": anchor }, content);
}

/** It has two digits of the range of its axis, so the ticks at the two ends always differ. */
function short(value: number, range: number): string {
  const size = (each: number) => Math.floor(Math.log10(Math.abs(each) || 1));
  const digits = Math.min(Math.max(size(value) - size(range) + 2, 1), 15);
  const notation = Math.abs(value) >= 1e4 && digits < 5 ? "compact" : "standard";
  const whole = notation === "standard" ? size(value) + 1 : 0;
  const maximumSignificantDigits = Math.min(Math.max(digits, whole), 21);
  return value.toLocaleString("en", { notation, maximumSignificantDigits, useGrouping: false });
}

function cut(name: string, most: number): string {
  return [...name].length > most ? `${[...name].slice(0, Math.max(most - 1, 1)).join("")}…` : name;
}

export function pairPlot({ x, y, points, curve, bars }: PairPlot, barsLabel: string): View {
  const heights = [
    ...[...points, ...curve].map(([, value]) => value),
    ...bars.flatMap(([, value, margin]) => [0, value - margin, value + margin]),
  ];
  const up = scale(heights.length > 0 ? heights : [0], BOTTOM, TOP);
  const marks: View[] = [];
  if (points.length > 0) {
    const across = scale(
      [...points, ...curve].map(([value]) => value),
      LEFT,
      LEFT + WIDTH,
    );
    const at = ([a, b]: [number, number]) => `${across.at(a).toFixed(1)} ${up.at(b).toFixed(1)}`;
    marks.push(
      h("path", { class: "points", d: points.map((point) => `M${at(point)}h0`).join("") }),
      h("path", { class: "line", d: `M${curve.map(at).join("L")}` }),
      text(across.tick(across.low), LEFT, BOTTOM + 12, "start"),
      text(across.tick(across.high), LEFT + WIDTH, BOTTOM + 12, "end"),
    );
  }
  const slot = WIDTH / bars.length;
  bars.forEach(([level, value, margin], i) => {
    const middle = LEFT + slot * (i + 0.5);
    const bar = `M${middle - 0.35 * slot} ${up.at(0)}V${up.at(value)}h${0.7 * slot}V${up.at(0)}Z`;
    marks.push(
      h("path", { class: "bar", d: bar }, h("title", {}, `${level}: ${up.tick(value)}`)),
      h("path", {
        class: "margin",
        d: `M${middle} ${up.at(value - margin)}V${up.at(value + margin)}`,
      }),
      text(cut(level, Math.floor(slot / 9)), middle, BOTTOM + 12),
    );
  });
  if (bars.length > 0) {
    const zero = up.at(0);
    marks.push(h("path", { class: "zero", d: `M${LEFT} ${zero}h${WIDTH}` }));
    // Near an end, that end's own tick is in the way, and says nearly the same.
    if (TOP + 16 < zero && zero < BOTTOM - 14) marks.push(text("0", LEFT - 3, zero + 3, "end"));
  }
  const label = bars.length > 0 ? barsLabel.replace("{name}", () => y) : y;
  const [middle, below] = [TOP + HEIGHT / 2, BOTTOM + (bars.length > 0 ? 24 : 12)];
  return h(
    "svg",
    {
      class: "cw-pair-plot",
      viewBox: `0 0 ${LEFT + WIDTH + 2} ${below + 4}`,
      role: "img",
      "aria-label": `${x} · ${label}`,
    },
    h("title", {}, `${x} · ${label}`),
    h("rect", { x: LEFT, y: TOP, width: WIDTH, height: HEIGHT }),
    ...marks,
    text(up.tick(up.high), LEFT - 3, TOP + 9, "end"),
    text(up.tick(up.low), LEFT - 3, BOTTOM, "end"),
    text(cut(x, 16), LEFT + WIDTH / 2, below),
    text(cut(y, 14), 10, middle, "middle", `rotate(-90 10 ${middle})`),
  );
}
