// A study: a box and a dot per run, for each group.
import { button, checkbox, hint, line, menu, onceFor, scrollWithin } from "../common/controls";
import { notice } from "../common/notices";
import { type Child, h, type View } from "../common/page";
import type { RunsPlot, Strip } from "../common/types";
import type { Context } from "../panel/context";
import { COMPACT, type Dot, hollow, nearest, path, spread, WIDTH } from "./run_dots";
import { lines } from "./run_lines";

// Undefined runs have a column of their own, at the far right.
const [LEFT, RIGHT, ASIDE] = [10, 280, 26];

export function runsPlot(context: Context, data: RunsPlot): Child[] {
  const { say, send, kernel } = context;
  const { ticks, strips } = data;
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const right = strips.some((strip) => strip.undefined.length > 0) ? RIGHT - ASIDE : RIGHT;
  const x = (value: number) => LEFT + ((right - LEFT) * (value - low)) / (high - low);
  const height = Math.max(26, Math.min(84, 250 / strips.length - 18));
  const show = (run: number | undefined) => {
    if (run !== undefined) void kernel.sendLatest({ action: "show_run", run });
  };
  const order = strips.flatMap((strip) => [...strip.runs, ...strip.undefined]);
  const after = (step: number) => order[data.last === null ? 0 : order.indexOf(data.last) + step];
  const onkeydown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    show(after(step));
  };
  const step = (key: string, by: number) =>
    button(say(key), after(by) === undefined ? null : () => show(after(by)));
  const asLine = checkbox(say("line"), data.lines !== null, (line) =>
    send({ action: "plot_runs", score: data.score, groups: data.groups, line }),
  );
  const plot = { class: "cw-scrolls cw-runs", tabindex: 0, role: "group", onkeydown };
  return [
    h(
      "header",
      {},
      choices(context, data),
      h("div", { class: "cw-line cw-order" }, hint(data.caption), data.canBeLine && asLine),
    ),
    h(
      "div",
      { ...plot, "aria-label": say("runs_plot") },
      h("div", {}, ...data.notices.map((each) => notice(each, send))),
      ...(data.lines
        ? [lines(data, data.lines, show)]
        : strips.map((strip) => drawn(strip, data, x, height, show))),
      !data.lines &&
        h(
          "svg",
          { class: "cw-ticks", viewBox: `0 0 ${WIDTH} 14` },
          ...ticks.map((tick) => h("text", { x: x(tick), y: 11 }, COMPACT.format(tick))),
        ),
    ),
    data.failure && notice({ text: data.failure, severity: "warning", fixes: [] }, null, true),
    h(
      "div",
      { class: "cw-pager" },
      step("previous", -1),
      h("span", { class: "cw-about", title: data.about }, data.about),
      step("next", 1),
    ),
  ];
}

function choices({ say, send }: Context, data: RunsPlot): View {
  const { scores, score, columns, groups } = data;
  const isLine = data.lines !== null;
  const plot = (score: string, groups: (string | undefined)[]) =>
    send({
      action: "plot_runs",
      score,
      groups: groups.filter((name) => name !== undefined),
      line: isLine,
    });
  const by = (place: number, label: string, none: string) => {
    const named = columns.map((name, i) => ({
      value: String(i),
      label: say("by_column", { name }),
    }));
    const options = named.filter((_, i) => !place || columns[i] !== groups[0]);
    const chosen = place < groups.length ? String(columns.indexOf(groups[place] ?? "")) : "";
    return menu(say(label), [{ value: "", label: say(none) }, ...options], chosen, (i) => {
      const column = columns[Number.parseInt(i, 10)];
      plot(score, place ? [groups[0], column] : [column, groups[1]]);
    });
  };
  return line(
    menu(say("plotted"), scores, score, (score) => plot(score, groups)),
    columns.length > 0 && by(0, "group_by", "ungrouped"),
    columns.length > 1 && groups.length > 0 && by(1, "group_also", "and_by"),
  );
}

function dots({ runs, values, undefined: rest }: Strip, x: (v: number) => number, height: number) {
  const y = (i: number) => 4 + (height - 8) * spread(i);
  const defined = runs.map((run, i): Dot => ({ run, x: x(values[i] ?? 0), y: y(i) }));
  return [defined, rest.map((run, i): Dot => ({ run, x: RIGHT, y: y(i) }))] as const;
}

function drawn(
  strip: Strip,
  data: RunsPlot,
  x: (value: number) => number,
  height: number,
  show: (run: number | undefined) => void,
): View {
  const [defined, rest] = dots(strip, x, height);
  const every = [...defined, ...rest];
  const onclick = (event: MouseEvent) => show(nearest(every, event));
  const chosen = every.find(({ run }) => run === data.run);
  const ref = (element: Element) =>
    onceFor(element, chosen?.run, () => chosen && scrollWithin(element));
  const [least, low, middle, high, most] = strip.box.map(x);
  const [top, centre, bottom] = [3, height / 2, height - 3];
  const size = defined.length > 400 ? 2.5 : defined.length > 60 ? 4 : 6;
  return h(
    "div",
    { key: strip.label, class: "cw-strip", ref },
    h("p", {}, h("b", {}, strip.label), h("span", { class: "cw-soft" }, strip.summary)),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": strip.label, onclick },
      h("path", { class: "cw-axis", d: data.ticks.map((t) => `M${x(t)} 0V${height}`).join("") }),
      h("path", { class: "cw-dots", d: path(defined), "stroke-width": size }),
      least !== undefined &&
        h("path", {
          class: "cw-box",
          d: `M${least} ${centre}H${low}M${high} ${centre}H${most}M${low} ${top}H${high}V${bottom}H${low}Z`,
        }),
      least !== undefined && h("path", { class: "cw-median", d: `M${middle} ${top}V${bottom}` }),
      ...hollow(rest),
      chosen && h("circle", { cx: chosen.x, cy: chosen.y, r: 5 }),
    ),
  );
}
