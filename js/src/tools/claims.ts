// What the data say: about each pair for the two graphs, and about each graph as a whole.
import { button, choiceRow, heading, hint, line, onceFor, table } from "../common/controls";
import { pairKey, words } from "../common/differences";
import { type Child, h } from "../common/page";
import { sectionTable } from "../common/section";
import type { ClaimCell, ClaimListing, Drawing, FitSection, PairPlot } from "../common/types";
import type { Context } from "../panel/context";
import { chooseFiles } from "../panel/files";
import { pairPlot } from "./pair_plot";
import { pager, scrolling } from "./parts";

export function claims(context: Context, data: ClaimListing, drawing: Drawing): Child[] {
  if (data.chosen.length > 0) return [chosenPair(context, data)];
  const { say, send } = context;
  const cell = (own: ClaimCell | null) =>
    h(
      "td",
      {},
      own ? h("span", { class: `cw-${own.verdict}` }, own.label) : "–",
      own && h("small", {}, own.detail),
    );
  const rows = data.rows.map(({ ends, sides }) => {
    const select = () => send({ action: "select", ends });
    return choiceRow(pairKey(ends), false, select, words(ends.join(" – ")), sides.map(cell));
  });
  const head = [say("claim_pair"), ...drawing.legend.names].map((text) => heading({}, text));
  return [
    h("header", {}, hint(data.caption)),
    table(say("listing_claims"), { key: data.pager.page, class: "cw-claims" }, head, rows),
    pager(context, data.pager),
  ];
}

function chosenPair(context: Context, data: ClaimListing): Child {
  const { screen, local, say, kernel, send, change } = context;
  const ends = screen.status.selection as [string, string];
  const load = async () => {
    const file = await kernel.send({ action: "pair_plots", ends });
    if (!file) return;
    const found: (PairPlot | null)[] = JSON.parse(await new Blob([file.content]).text());
    change({ plots: { key: data.plots, found } });
  };
  const ref = (element: HTMLElement) =>
    onceFor(element, data.plots, () => data.plots && queueMicrotask(load));
  const plots = local.plots?.key === data.plots ? local.plots.found : [];
  const sides = data.chosen.map(({ graph, claim, verdict, result, takenOut }, i) => {
    const plot = plots[i];
    return h(
      "section",
      {},
      h("p", {}, h("b", {}, `${graph}: `), claim),
      h("p", { class: `cw-${verdict}` }, result),
      plot && pairPlot(plot, data.barsLabel),
      plot && plot.bars.length > 0 && hint(data.barsLabel.replace("{name}", () => plot.y)),
      plot && takenOut && hint(takenOut),
    );
  });
  const back = button(`‹ ${say("all_claims")}`, () => send({ action: "select", ends: null }));
  return scrolling(
    h(
      "div",
      { class: "cw-claim", ref },
      line(back, h("b", {}, ends.join(" – "))),
      ...sides,
      data.noData && askForData(context, data.noData),
    ),
  );
}

function askForData(context: Context, text: string): Child {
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
