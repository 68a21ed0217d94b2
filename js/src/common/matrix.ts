// The matrix view. Its headings stay in place while it scrolls.
import { onceFor } from "./controls";
import { type Ends, pairKey } from "./differences";
import { h, type View } from "./page";
import type { Scene, SceneEdge, Styles } from "./types";

export interface MatrixOptions {
  styles: Styles;
  focus: string | null;
  selection: string[];
  tapName(name: string): void;
  tapCell(ends: Ends): void;
}

const mirrored = (mark: string) =>
  [...mark]
    .reverse()
    .map((end) => ({ "<": ">", ">": "<" })[end] ?? end)
    .join("");

export function matrix(scene: Scene, options: MatrixOptions): View {
  const { styles, focus, selection, tapName, tapCell } = options;
  const { nodes } = scene;
  const index = new Map(nodes.map(({ name }, i) => [name, i]));
  const at = (a = "", b = "") => `--row:${index.get(a)};--column:${index.get(b)}`;

  // The estimate's edges come first, so a cell that both graphs fill has that one's status.
  const cells = new Map<string, SceneEdge>();
  const marksIn = new Map<string, Record<string, string>>();
  for (const edge of scene.canvases[0] ?? []) {
    const { source, target, mark } = edge;
    const places = [
      at(source, target),
      ...(["-->", "o->"].includes(mark) ? [] : [at(target, source)]),
    ];
    for (const [i, place] of places.entries()) {
      if (!cells.has(place)) cells.set(place, edge);
      marksIn.set(place, { [edge.side]: i ? mirrored(mark) : mark, ...marksIn.get(place) });
    }
  }
  const chosen = pairKey(selection);
  const cell = ([place, edge]: [string, SceneEdge]) => {
    const { status, count, label, row, dim, source, target } = edge;
    const isChosen = edge.marked || pairKey([source, target]) === chosen;
    const { reference, estimate, both } = marksIn.get(place) ?? {};
    const [above, below] = [reference, estimate ?? both];
    const classes = ["cw-cell", above && below && "split", dim && "dim", isChosen && "chosen"];
    const data = { "data-status": status, "data-count": count, "data-row": row };
    const glyph = label.includes("⇅") ? "⇅" : styles[status]?.glyph;
    const number = nodes.length <= 14 && label.replaceAll(" ", "");
    return h(
      "div",
      { key: place, class: classes.filter(Boolean).join(" "), style: place, ...data },
      number ? h("small", { style: `--length:${number.length}` }, number) : h("i", {}, glyph),
      above && below && h("span", {}, h("span", {}, above), h("span", {}, below)),
    );
  };
  const names = (side: string) =>
    h(
      "div",
      { class: `cw-${side}` },
      ...nodes.map(({ name, short, dim }) => {
        const isChosen = name === focus || selection.includes(name);
        const attributes = { title: name, class: isChosen ? "chosen" : dim && "dim" };
        return h("div", { ...attributes, onclick: () => tapName(name) }, h("span", {}, short));
      }),
    );
  const onclick = ({ currentTarget, clientX, clientY }: MouseEvent) => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const node = (offset: number) => nodes[Math.floor((offset / width) * nodes.length)]?.name;
    const [row, column] = [node(clientY - top), node(clientX - left)];
    if (row !== undefined && column !== undefined) tapCell([row, column]);
  };
  const sought = selection.length === 2 ? selection : focus === null ? null : [focus, focus];
  const ref = (area: HTMLElement) => onceFor(area, JSON.stringify(sought), () => seek(area));
  const longest = Math.max(...nodes.map(({ short }) => short.length));
  const style = `--size:${nodes.length};--margin:${Math.min(170, 16 + 7 * longest)}px`;
  return h(
    "div",
    { class: "cw-matrix", tabindex: 0, role: "img", "aria-label": scene.titles[0], style, ref },
    h(
      "div",
      {},
      h("div", { class: "cw-corner" }),
      names("columns"),
      names("rows"),
      h(
        "div",
        { class: "cw-cells", onclick },
        sought && h("div", { class: "cw-cursor", style: at(...sought) }),
        ...[...cells].map(cell),
      ),
    ),
  );
}

/** Scroll to the cursor, unless it is in sight. */
function seek(area: HTMLElement): void {
  const box = (selector: string) => area.querySelector(selector)?.getBoundingClientRect();
  const [cursor, corner, all] = [
    box(".cw-cursor"),
    box(".cw-corner"),
    area.getBoundingClientRect(),
  ];
  if (!cursor || !corner) return;
  if (cursor.left < corner.right || cursor.right > all.right - 16) {
    area.scrollLeft += cursor.left - (corner.right + all.right) / 2;
  }
  if (cursor.top < corner.bottom || cursor.bottom > all.bottom - 16) {
    area.scrollTop += cursor.top - (corner.bottom + all.bottom) / 2;
  }
}
