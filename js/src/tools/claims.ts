// What the data say: about each pair for the two graphs, and about each graph as a whole.
import { button, choiceRow, heading, hint, line, table } from "../common/controls";
import { pairKey, words } from "../common/differences";
import { type Child, h } from "../common/page";
import { sectionTable } from "../common/section";
import type { ClaimCell, ClaimListing, Drawing, FitSection } from "../common/types";
import type { Context } from "../panel/context";
import { chooseFiles } from "../panel/files";
import { pager, scrolling } from "./parts";

export function claims(context: Context, data: ClaimListing, drawing: Drawing): Child[] {
  const { say, send } = context;
  const cell = (own: ClaimCell | null) =>
    h(
      "td",
      {},
      own ? h("span", { class: `cw-${own.verdict}` }, own.label) : "–",
      own && h("small", {}, own.detail),
    );
  const rows = data.rows.map(({ ends, sides, remark }) => {
    const select = () => send({ action: "select", ends });
    return choiceRow(
      pairKey(ends),
      pairKey(ends) === pairKey(context.local.lastPair),
      select,
      [...words(ends.join(" – ")), remark && h("small", {}, remark)],
      sides.map(cell),
    );
  });
  const head = [say("claim_pair"), ...drawing.legend.names.slice(0, drawing.isAlone ? 1 : 2)].map(
    (text) => heading({}, text),
  );
  return [
    h(
      "header",
      {},
      data.about && h("p", { class: "cw-finding" }, data.about),
      hint(data.caption),
      hint(say("claims_are")),
    ),
    table(say("listing_claims"), { key: data.pager.page, class: "cw-claims" }, head, rows),
    pager(context, data.pager),
  ];
}

export function askForData(context: Context, text: string): Child {
  return hint(
    text,
    " ",
    button(context.say("add_data"), () => chooseFiles(context)),
  );
}

export function fitSection(context: Context, data: FitSection): Child[] {
  const { say, send } = context;
  const show = (row: number) =>
    send({ action: "pick", side: "estimate", name: data.graphs[row] ?? "" });
  return [
    scrolling(
      line(
        hint(data.source),
        button(say("remove_data"), () => send({ action: "remove_data" })),
      ),
      data.noData && askForData(context, data.noData),
      sectionTable(data.table, say, show),
    ),
  ];
}
