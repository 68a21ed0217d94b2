import type { Chrome, LineStyle } from "../generated";

export type * from "../generated";

/** A string of the catalogue's [ui] section, with its blanks filled. */
export type Say = (key: string, values?: Record<string, string | number>) => string;
export type Styles = Record<string, LineStyle>;

export function sayIn({ strings }: Chrome): Say {
  return (key, values = {}) =>
    (strings[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
