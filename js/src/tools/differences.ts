import { button, checkbox, choiceBar, hint, line, menu } from "../common/controls";
import { type Child, h } from "../common/page";
import type { DifferencesTool, Drawing, EdgeListing } from "../common/types";
import type { Context } from "../panel/context";
import { claims } from "./claims";
import { effect } from "./effect";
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
    case "claims":
      return claims(context, content, drawing);
    case "edges":
      return edges(context, content, drawing);
    case "confusion":
      return confusion(context, content, drawing);
    case "breakdown":
      return breakdown(context, content, drawing);
    case "effect":
      return effect(context, content);
  }
}

function edges(context: Context, data: EdgeListing, drawing: Drawing): Child[] {
  const { screen, local, say, kernel, send, change } = context;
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
  const orders = data.orders.map((value) => ({ value, label: say(`order_${value}`) }));
  const order = menu(say("order"), orders, data.order, (order) =>
    send({ action: "set_order", order: order as EdgeListing["order"] }),
  );
  const compute = async () => {
    await kernel.send({ action: "compute_harm", attempt: local.attempts });
    const hasFailed = kernel.screen.status.notices.some(({ severity }) => severity === "error");
    change({ attempts: hasFailed ? local.attempts + 1 : 0 });
  };
  const matches = data.matches.map((name) => button(name, () => send({ action: "focus", name })));
  return [
    h(
      "header",
      {},
      line(search, checkbox(say("differences_only"), screen.status.only === "shd", only)),
      data.query.trim() !== "" && line(...matches, matches.length === 0 && say("no_match")),
      h("div", { class: "cw-line cw-order" }, hint(data.caption), orders.length > 1 && order),
      data.about && hint(data.about),
      data.isCostly &&
        hint(button(say("compute"), kernel.isBusy ? null : compute), " ", say("compute_hint")),
    ),
    pairs(context, data.rows, drawing, data.pager.page),
    pager(context, data.pager),
  ];
}
