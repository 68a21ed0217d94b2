// A study as lines over a column of numbers: the means, their bands, and a dot per run.
import { h, type View } from "../common/page";
import type { Lines, RunsPlot, Series } from "../common/types";
import { COMPACT, type Dot, hollow, nearest, path, spread, WIDTH } from "./run_dots";

// Undefined runs have a row of their own, at the top.
const [LEFT, RIGHT, ASIDE, TOP, BOTTOM] = [32, 286, 5, 16, 206];
const [MARGIN, LEAST_GAP] = [20, 30];

export function lines(
  data: RunsPlot,
  { title, places, series }: Lines,
  show: (run: number) => void,
) {
  const [low = 0, high = 1] = [data.ticks[0], data.ticks.at(-1)];
  const x = (place: number) => LEFT + MARGIN + (RIGHT - LEFT - 2 * MARGIN) * place;
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  // Each line's dots have a lane beside their number.
  const lane = Math.min(2 * MARGIN - 4, 170 / places.length) / series.length;
  const every: Dot[] = [];
  const drawn = ({ colour, points }: Series, j: number) => {
    const [defined, rest]: [Dot[], Dot[]] = [[], []];
    for (const point of points) {
      const strip = data.strips[point.strip];
      const at = (i: number) => x(point.x) + lane * (j - series.length / 2 + 0.1 + 0.8 * spread(i));
      for (const [i, run] of strip?.runs.entries() ?? [])
        defined.push({ run, x: at(i), y: y(strip?.values[i] ?? 0) });
      for (const [i, run] of strip?.undefined.entries() ?? [])
        rest.push({ run, x: at(i), y: ASIDE });
    }
    every.push(...defined, ...rest);
    const edge = (i: number) =>
      points.flatMap((p) => (p.band.length ? [`${x(p.x)} ${y(p.band[i] ?? 0)}`] : []));
    const through = (corners: string[]) => (corners.length ? `M${corners.join("L")}` : "");
    return h(
      "g",
      { style: `--cw-accent:${colour}` },
      h("path", { class: "cw-band", d: through([...edge(0), ...edge(2).reverse()]) }),
      h("path", { class: "cw-dots", d: path(defined), "stroke-width": 3.5 }),
      h("path", { class: "cw-mean", d: through(edge(1)) }),
      ...hollow(rest),
    );
  };
  const marks = series.map(drawn);
  const text = (content: string, x: number, y: number, anchor = "middle"): View =>
    h("text", { x, y, "text-anchor": anchor }, content);
  let free = 0;
  const numbers = places.map(([place, label]) => {
    if (x(place) < free) return null;
    free = x(place) + LEAST_GAP;
    return text(
      label.length > 5 && +label >= 1 ? COMPACT.format(+label) : label,
      x(place),
      BOTTOM + 14,
    );
  });
  const chosen = every.find(({ run }) => run === data.run);
  const onclick = (event: MouseEvent) => show(nearest(every, event));
  const key = series.map(
    ({ label, colour }) => label && h("span", { style: `--cw-accent:${colour}` }, label),
  );
  return h(
    "div",
    { class: "cw-strip cw-lines" },
    h("p", {}, ...key),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${BOTTOM + 32}`, role: "img", "aria-label": title, onclick },
      h("path", {
        class: "cw-axis",
        d: data.ticks.map((t) => `M${LEFT} ${y(t)}H${RIGHT}`).join(""),
      }),
      ...data.ticks.map((tick) => text(COMPACT.format(tick), LEFT - 4, y(tick) + 4, "end")),
      ...numbers,
      text(title, (LEFT + RIGHT) / 2, BOTTOM + 28),
      ...marks,
      chosen && h("circle", { cx: chosen.x, cy: chosen.y, r: 5 }),
    ),
  );
}
