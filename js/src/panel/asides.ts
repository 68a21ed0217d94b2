// What comes beside an update as a message, so that no saved notebook holds it.
import type { Aside } from "../common/types";

export type Piece = DataView<ArrayBuffer>;

export interface Received {
  parts: Aside["parts"];
  /** A saved panel, up to its last brace. */
  backup: Piece[] | null;
}

export class Asides {
  private pieces = new Map<number, Piece>();
  // A message is handled at once and an update a little later, so several may be waiting.
  private readonly waiting = new Map<number, Received>();

  receive({ serial, parts, backup, fresh }: Aside, attached: Piece[]): void {
    const known = new Map([...this.pieces, ...fresh.map((n, i) => [n, attached[i]] as const)]);
    const listed = backup?.flatMap((number) => known.get(number) ?? []) ?? null;
    if (listed?.length !== backup?.length) return; // it builds on one that this view missed
    this.pieces = new Map(backup?.map((number, i) => [number, listed?.[i] as Piece]));
    this.waiting.set(serial, { parts, backup: listed });
  }

  take(serial: number): Received | undefined {
    for (const older of this.waiting.keys()) if (older < serial) this.waiting.delete(older);
    return this.waiting.get(serial);
  }
}
