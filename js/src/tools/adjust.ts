import { button, checkbox, choiceBar, command, field, hint, line } from "../common/controls";
import { notice } from "../common/notices";
import { type Child, h } from "../common/page";
import type { AdjustTool, Hiding } from "../common/types";
import type { Context } from "../panel/context";
import { scrolling, weightChoice } from "./parts";
import { threshold } from "./threshold";

const LANGUAGES = [
  { value: "en", label: "English" },
  { value: "ja", label: "日本語" },
];

export function adjustTool(context: Context, data: AdjustTool): Child[] {
  const { screen, say, send, stage } = context;
  const bar = (
    key: string,
    options: AdjustTool["views"],
    chosen: string,
    choose: (value: string) => void,
  ) => field(say(key), choiceBar(say(key), options, chosen, choose));
  const relayout = async () => {
    await context.kernel.send({ action: "relayout", ...stage.viewport.size() });
    stage.viewport.fit();
  };
  const hasLayout = screen.drawing !== null && data.view !== "matrix";
  return [
    scrolling(
      bar("view", data.views, data.view, (view) => send({ action: "set_view", view })),
      bar("level", data.levels, data.level, (level) => send({ action: "set_level", level })),
      data.hiding && hiding(context, data.hiding),
      data.thresholds && threshold(context, data.thresholds, data.headline),
      h("div", {}, ...data.notices.map((each) => notice(each, send))),
      field(
        say("layout"),
        line(
          button(say("relayout"), hasLayout ? relayout : null),
          ...weightChoice(context, data.weights),
        ),
      ),
      field(
        say("truth"),
        checkbox(say("has_truth"), data.truth, (truth) => send({ action: "set_truth", truth })),
      ),
      bar("language", LANGUAGES, screen.chrome.lang, (lang) =>
        send({ action: "set_language", lang }),
      ),
    ),
  ];
}

function hiding({ say, send }: Context, data: Hiding): Child {
  const chip = (name: string) =>
    button(`${name} ×`, () => send({ action: "hide_node", name, hidden: false }), {
      key: name,
      "aria-label": say("unhide", { name }),
    });
  const choice = command(say("hide_node"), data.observed, (name) =>
    send({ action: "hide_node", name, hidden: true }),
  );
  return field(say("hidden"), line(choice, ...data.hidden.map(chip)), data.hint && hint(data.hint));
}
