import { button, checkbox, choiceBar, hint, line } from "../common/controls";
import { type Child, h } from "../common/page";
import type { DifferencesTool, Drawing, EdgeListing } from "../common/types";
import type { Context } from "../panel/context";
import { pager, pairs } from "./parts";
import { breakdown, confusion } from "./tallies";

export function differencesTool(
  context: Context,
  { listings, content }: DifferencesTool,
  drawing: Drawing,
): Child[] {
  const { say, send } = context;
  const options = listings.map((value) => ({ value, label: say(`listing_${value}`) }));
  const bar = choiceBar(say("tool_differences"), options, content.listing, (listing) =>
    send({ action: "open_listing", listing }),
  );
  const attributes = { key: content.listing, class: "cw-section cw-listing" };
  return [
    h("header", { class: "cw-sections" }, bar),
    h("div", attributes, ...listing(context, content, drawing)),
  ];
}

function listing(context: Context, content: DifferencesTool["content"], drawing: Drawing): Child[] {
  switch (content.listing) {
    case "edges":
      return edges(context, content, drawing);
    case "confusion":
      return confusion(context, content, drawing);
    case "breakdown":
      return breakdown(context, content, drawing);
  }
}

function edges(context: Context, data: EdgeListing, drawing: Drawing): Child[] {
  const { screen, say, kernel, send } = context;
  const typed = (event: Event) => (event.target as HTMLInputElement).value;
  const search = h("input", {
    type: "search",
    value: data.query,
    placeholder: say("find"),
    "aria-label": say("find"),
    oninput: (event: Event) => void kernel.sendLatest({ action: "find", query: typed(event) }),
    onkeydown: (event: KeyboardEvent) => {
      // Enter also confirms a conversion in a Japanese input method.
      if (event.key !== "Enter" || event.isComposing) return;
      // It takes the place of any search that is still waiting to be sent.
      void kernel.sendLatest({ action: "find", query: typed(event), choose: true });
    },
  });
  const only = (on: boolean) => send({ action: "isolate", only: on ? "shd" : null });
  const matches = data.matches.map((name) => button(name, () => send({ action: "focus", name })));
  return [
    h(
      "header",
      {},
      line(search, checkbox(say("differences_only"), screen.status.only === "shd", only)),
      data.query.trim() !== "" && line(...matches, matches.length === 0 && say("no_match")),
      hint(data.caption),
    ),
    pairs(context, data.rows, drawing, data.pager.page),
    pager(context, data.pager),
  ];
}
