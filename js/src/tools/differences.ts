import { button, checkbox, hint, line } from "../common/controls";
import { differencesTable } from "../common/differences";
import { type Child, h } from "../common/page";
import type { DifferencesTool, Drawing } from "../common/types";
import type { Context } from "../panel/context";
import { pager } from "./parts";

export function differencesTool(
  context: Context,
  data: DifferencesTool,
  drawing: Drawing,
): Child[] {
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
    differencesTable(data.rows, {
      say,
      styles: screen.chrome.styles,
      drawing,
      selection: screen.status.selection,
      select: (ends) => send({ action: "select", ends }),
      page: data.pager.page,
    }),
    pager(context, data.pager),
  ];
}
