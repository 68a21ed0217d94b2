// The threshold's slider, and the plot of scores against it.
import { button, hint, line } from "../common/controls";
import { h, type View } from "../common/page";
import type { CurvePoint, Thresholds } from "../common/types";
import type { Context } from "../panel/context";
import { headline } from "./parts";

const [WIDTH, LEFT, RIGHT] = [296, 30, 288];
// The top and the bottom of each of the two panes.
const PANES = { shd: [18, 96], rates: [122, 218] } as const;
const RATES = ["precision", "recall", "f1"] as const;

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const rate = (value: number | null) => value?.toFixed(3) ?? "–";

export function threshold(context: Context, data: Thresholds, scores: string[]): View {
  const { say, kernel, local } = context;
  const { value, step, end, labels, points } = data;
  const choose = (threshold: number) => {
    void kernel.sendLatest({ action: "set_threshold", threshold });
  };
  const read = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.valueAsNumber >= 0) choose(input.valueAsNumber);
    else input.valueAsNumber = value;
  };
  const range = { min: 0, step, value, "aria-label": data.label };
  const best = (name: "shd" | "f1", at: number | null) => {
    const point = at === null ? undefined : points[at];
    if (!point) return null;
    const shown = name === "shd" ? point.shd : rate(point.f1);
    const words = say("best", {
      score: labels[name] ?? "",
      value: shown,
      threshold: point.threshold,
    });
    return button(words, () => choose(point.threshold));
  };
  const hovered = local.hovered === null ? undefined : points[local.hovered];
  return h(
    "div",
    { class: "cw-threshold" },
    h(
      "div",
      { class: "cw-slider" },
      h("span", {}, data.label),
      h("input", { type: "range", max: end, ...range, oninput: read }),
      h("input", { type: "number", ...range, onchange: read }),
    ),
    headline(scores),
    points.length > 0 &&
      h(
        "div",
        { class: "cw-plot" },
        plot(context, data, choose),
        hovered && readOut(data, hovered),
      ),
    line(best("shd", data.bestShd), best("f1", data.bestF1)),
    data.caption && hint(data.caption),
  );
}

function readOut({ labels, end }: Thresholds, point: CurvePoint): View {
  const side = point.threshold < end / 2 ? "right" : "left";
  return h(
    "div",
    { class: "cw-read-out", style: `${side}: ${side === "left" ? 34 : 8}px` },
    h("b", {}, `> ${point.threshold}`),
    h("div", {}, `${labels.shd} ${point.shd}`),
    ...RATES.filter((name) => labels[name]).map((name) =>
      h("div", {}, `${labels[name]} ${rate(point[name])}`),
    ),
  );
}

function plot(
  { say, local, change }: Context,
  data: Thresholds,
  choose: (to: number) => void,
): View {
  const { points, end, labels } = data;
  // Where neither graph is true there is only the pane of SHD.
  const panes = labels.f1 ? [PANES.shd, PANES.rates] : [PANES.shd];
  const floor = labels.f1 ? PANES.rates[1] : PANES.shd[1];
  const worst = Math.max(1, ...points.map(({ shd }) => shd));
  const x = (threshold: number) => LEFT + (RIGHT - LEFT) * Math.min(1, threshold / end);
  const y = (name: keyof CurvePoint, value: number) => {
    const [top, bottom] = name === "shd" ? PANES.shd : PANES.rates;
    return bottom - ((bottom - top) * value) / (name === "shd" ? worst : 1);
  };
  const text = (content: string, x: number, y: number, anchor = "end") =>
    h("text", { x, y, "text-anchor": anchor }, content);
  // Steps, since a score holds until the next weight is passed.
  const series = (name: "shd" | (typeof RATES)[number], keyAt: number, keyLine: number) => {
    const steps = points.map((point, i) => {
      const value = point[name];
      const to = x(points[i + 1]?.threshold ?? end);
      return value === null ? "" : `${i ? "L" : "M"}${x(point.threshold)} ${y(name, value)}H${to}`;
    });
    const d = `${steps.join("")}M${keyAt} ${keyLine - 9}h16`;
    return h(
      "g",
      {},
      h("path", { class: `cw-series cw-series-${name}`, d }),
      text(labels[name] ?? "", keyAt + 20, keyLine - 5, "start"),
    );
  };
  const dot = (name: "shd" | "f1", at: number | null) => {
    const point = at === null ? undefined : points[at];
    return point && h("circle", { cx: x(point.threshold), cy: y(name, point[name] ?? 0), r: 3.5 });
  };
  const rule = (threshold: number, kind: string) =>
    h("path", { class: kind, d: `M${x(threshold)} ${PANES.shd[0]}V${floor}` });
  /** The point whose step is under the pointer, or the one that starts just to its right. */
  const pointAt = ({ currentTarget, clientX }: MouseEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const at = ((clientX - box.left) / box.width) * WIDTH + 1.5;
    return Math.max(0, points.filter(({ threshold }) => x(threshold) <= at).length - 1);
  };
  const hovered = local.hovered === null ? undefined : points[local.hovered];
  return h(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${floor + 16}`,
      role: "img",
      "aria-label": say("plot"),
      onpointermove: (event: MouseEvent) => change({ hovered: pointAt(event) }),
      onpointerleave: () => change({ hovered: null }),
      onclick: (event: MouseEvent) => choose(points[pointAt(event)]?.threshold ?? 0),
    },
    ...panes.flatMap(([top, bottom], i) => [
      h("path", { class: "cw-axis", d: `M${RIGHT} ${top}H${LEFT}V${bottom}H${RIGHT}` }),
      text(i ? "1" : COMPACT.format(worst), LEFT - 4, top + 6),
      text("0", LEFT - 4, bottom + 2),
    ]),
    ...[0, end / 2, end].map((tick, i) =>
      text(String(+tick.toPrecision(3)), x(tick), floor + 13, ["start", "middle"][i]),
    ),
    series("shd", LEFT, PANES.shd[0]),
    ...RATES.map((name, i) => labels[name] && series(name, LEFT + 88 * i, PANES.rates[0])),
    rule(data.value, "cw-now"),
    hovered && rule(hovered.threshold, "cw-axis"),
    dot("shd", data.bestShd),
    dot("f1", data.bestF1),
  );
}
