import { h, refill, svg } from "../common/dom";
import { headline, line, type Tab } from "./tab";

interface Series {
  label: string;
  values: (number | null)[];
}

interface Data {
  threshold: number;
  thresholds: number[];
  series: Series[];
  headline: string[];
}

const [WIDTH, HEIGHT, LEFT, TOP] = [210, 90, 32, 20];
const DASHES = ["", "6 3", "2 2"];
const KEY_OFFSETS = [0, 84, 152];

/** Step lines, since a score holds until the next weight is passed. */
function plot(data: Data, series: Series[], ceiling: number): SVGElement {
  const end = data.thresholds.at(-1) || 1;
  const x = (threshold: number) => LEFT + WIDTH * Math.min(1, threshold / end);
  const y = (value: number) => TOP + HEIGHT * (1 - value / ceiling);
  const text = (content: string, at: [number, number], anchor: string) =>
    svg("text", { x: at[0], y: at[1], "text-anchor": anchor }, content);
  const lines = series.flatMap(({ label, values }, i) => {
    const steps = values.map((value, j) => {
      if (value === null) return "";
      const next = data.thresholds[j + 1] ?? end;
      return `${j ? "L" : "M"}${x(data.thresholds[j] ?? 0)} ${y(value)}H${x(next)}`;
    });
    const style = { class: `cw-series cw-series-${i}`, "stroke-dasharray": DASHES[i] };
    const key = LEFT + (KEY_OFFSETS[i] ?? 0);
    return [
      svg("path", { ...style, d: `${steps.join("")}M${key} 8h16` }),
      text(label, [key + 20, 12], "start"),
    ];
  });
  return svg(
    "svg",
    { width: LEFT + WIDTH + 8, height: TOP + HEIGHT + 16, "aria-hidden": true },
    svg("path", { class: "cw-axis", d: `M${LEFT} ${TOP}v${HEIGHT}h${WIDTH}` }),
    text(String(ceiling), [LEFT - 4, TOP + 8], "end"),
    text("0", [LEFT - 4, TOP + HEIGHT + 10], "end"),
    text(String(Number(end.toPrecision(3))), [LEFT + WIDTH, TOP + HEIGHT + 13], "end"),
    svg("path", { class: "cw-cursor", d: `M${x(data.threshold)} ${TOP}v${HEIGHT}` }),
    ...lines,
  );
}

export const threshold: Tab<Data> = (body, { kernel }) => {
  const label = kernel.say("threshold");
  const choose = (from: HTMLInputElement, to: HTMLInputElement) => {
    if (!(from.valueAsNumber >= 0)) return;
    to.value = from.value;
    kernel.sendLatest("choose", { threshold: from.valueAsNumber });
  };
  const slider = h("input", { type: "range", min: 0, oninput: () => choose(slider, number) });
  const number = h("input", {
    type: "number",
    min: 0,
    step: "any",
    "aria-label": label,
    onchange: () => choose(number, slider),
  });
  const scores = h("div", { class: "cw-line cw-headline", "aria-live": "polite" });
  const plots = h("div", { class: "cw-plots", role: "img", "aria-label": kernel.say("plot") });
  const controls = h("div", {}, line(h("label", {}, label, slider), number), scores);
  body.append(h("div", { class: "cw-threshold" }, controls, plots));
  return (data) => {
    const end = data.thresholds.at(-1) || 1;
    const digits = Math.floor(Math.log10(end / 50));
    slider.step = `1e${digits}`;
    slider.max = (Math.ceil(end / 10 ** digits) * 10 ** digits).toPrecision(6);
    // While the slider is moving, the kernel's answers lag behind it.
    if (!kernel.isBusyWith("choose")) slider.value = number.value = String(data.threshold);
    const [shd, ...rates] = data.series;
    const worst = Math.max(1, ...(shd?.values.map(Number) ?? []));
    refill(scores, ...headline(data.headline));
    refill(plots, plot(data, shd ? [shd] : [], worst), plot(data, rates, 1));
  };
};
