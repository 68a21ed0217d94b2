import type { Style } from "../generated";

export type * from "../generated";

/** A string of the catalogue's [ui] section. */
export type Say = (key: string) => string;
export type Styles = Record<string, Style>;
