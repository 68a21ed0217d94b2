// Learning a graph from the table: a method, its settings and the columns.
import { button, checkbox, field, hint, line, menu } from "../common/controls";
import { type Child, h, type View } from "../common/page";
import type { LearnSection } from "../common/types";
import type { Context } from "../panel/context";
import { scrolling } from "./parts";

export function learnSection(context: Context, data: LearnSection): Child[] {
  const { say, send } = context;
  const { usesRules, withStability } = data;
  const options = (uses_rules: boolean, with_stability: boolean) =>
    send({ action: "set_learn_options", uses_rules, with_stability });
  const method = menu(say("learn_method"), data.methods, data.method, (method) =>
    send({ action: "set_method", method }),
  );
  const start = () => send({ action: "start_learning" });
  return [
    scrolling(
      field(say("learn_method"), method),
      hint(data.about),
      data.alpha !== null && alphaField(context, data.alpha),
      data.rules !== null &&
        (data.takesRules
          ? checkbox(data.rules, usesRules, (on) => options(on, withStability))
          : hint(data.rules)),
      checkbox(data.stability, withStability, (on) => options(usesRules, on)),
      data.lacking !== null && h("p", { class: "cw-warning" }, data.lacking),
      line(
        button(say("learn_start"), data.isRunning ? null : start, {
          class: "cw-button cw-primary",
        }),
        data.isRunning &&
          context.kernel.isLive &&
          h("progress", { "aria-label": say("section_learn") }),
      ),
      columnChoices(context, data),
    ),
  ];
}

function alphaField({ say, send }: Context, alpha: string): View {
  const input = h("input", {
    type: "text",
    inputmode: "decimal",
    class: "cw-alpha",
    defaultValue: alpha,
    "aria-label": "α",
    onchange: ({ target }: Event) =>
      send({ action: "set_alpha", text: (target as HTMLInputElement).value }),
  });
  return field("α", input, hint(say("learn_alpha")));
}

function columnChoices({ say, send }: Context, { columns, refusals }: LearnSection): View {
  const choose = (names: string[], is_chosen: boolean) =>
    send({ action: "choose_columns", names, is_chosen });
  const every = columns.map(({ name }) => name);
  const count = columns.filter(({ isChosen }) => isChosen).length;
  return h(
    "details",
    { key: "columns", class: "cw-learn-columns" },
    h("summary", {}, say("learn_columns", { count, total: columns.length })),
    line(
      button(say("learn_all"), () => choose(every, true)),
      button(say("learn_none"), () => choose(every, false)),
    ),
    ...columns.map(({ name, isChosen }) => checkbox(name, isChosen, (on) => choose([name], on))),
    ...refusals.map((why) => hint(why)),
  );
}
