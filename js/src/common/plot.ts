// The curve that a score is the area under.
import { h, type View } from "./page";
import type { Plot } from "./types";

const [LEFT, TOP, WIDTH, HEIGHT] = [30, 8, 190, 120];

export function curvePlot({ xLabel, yLabel, points, chance }: Plot, label: string): View {
  const at = (x: number, y: number) => `${LEFT + WIDTH * x} ${TOP + HEIGHT * (1 - y)}`;
  const line = points.map(([x, y]) => at(x, y)).join("L");
  const text = (content: string, x: number, y: number, transform?: string) =>
    h("text", { x, y, transform, "text-anchor": "middle" }, content);
  const [bottom, middle] = [TOP + HEIGHT, TOP + HEIGHT / 2];
  return h(
    "svg",
    {
      class: "cw-curve",
      width: LEFT + WIDTH + 8,
      height: bottom + 18,
      role: "img",
      "aria-label": label,
    },
    h("path", { class: "area", d: `M${at(0, 0)}L${line}L${at(1, 0)}Z` }),
    h("rect", { x: LEFT, y: TOP, width: WIDTH, height: HEIGHT }),
    h("path", { class: "chance", d: `M${at(0, chance[0])}L${at(1, chance[1])}` }),
    h("path", { class: "line", d: `M${line}` }),
    text("0", LEFT - 6, bottom + 12),
    text("1", LEFT - 7, TOP + 7),
    text("1", LEFT + WIDTH, bottom + 13),
    text(xLabel, LEFT + WIDTH / 2, bottom + 14),
    text(yLabel, LEFT - 8, middle, `rotate(-90 ${LEFT - 8} ${middle})`),
  );
}
