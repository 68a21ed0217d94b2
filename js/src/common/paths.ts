// Edges and paths that are written out within a sentence.
import { type Child, h } from "./page";

const PATH = /([^\s、。（]+(?: (?:[→←↔—–]|[<o-]-[>o-]) [^\s、。（]+)+[、。]?)/;

/** The text, in which each pair, edge or path stays on one line if it fits on one. */
export function unbroken(text: string): Child[] {
  const whole = (path: string) => h("span", { class: "cw-path" }, path);
  return text.split(PATH).map((part, i) => (i % 2 ? whole(part) : part));
}
