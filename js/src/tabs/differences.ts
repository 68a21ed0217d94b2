import { differencesTable } from "../common/differences";
import { refill } from "../common/dom";
import type { PairRow } from "../common/types";
import { type Pager, pager, type Tab } from "./tab";

export const differences: Tab<{ rows: PairRow[]; pager: Pager }> =
  (body, { kernel, selection }) =>
  (data) => {
    const table = differencesTable(data.rows, {
      say: kernel.say,
      styles: kernel.state.chrome.styles,
      names: kernel.state.drawing?.legend.names ?? [],
      selected: selection.key,
      select: (pair) => selection.seekPair(pair?.ends ?? []),
    });
    refill(body, table, pager(data.pager, kernel));
  };
