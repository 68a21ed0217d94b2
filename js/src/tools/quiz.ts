import { button, checkbox, form, hint, line, plainButton } from "../common/controls";
import { type Child, h } from "../common/page";
import { unbroken } from "../common/paths";
import type { QuizAnswer, QuizTool } from "../common/types";
import type { Context } from "../panel/context";
import { scrolling } from "./parts";

export function quizTool(context: Context, data: QuizTool): Child[] {
  const { pairs, answers, shown, solved, exercise } = data;
  const { say, send } = context;
  const verdict = ({ right, wasRight }: QuizAnswer) =>
    wasRight !== null &&
    h(
      "b",
      { class: wasRight ? "cw-right" : "cw-wrong", style: right === null && "visibility:hidden" },
      `${wasRight ? "✓" : "✗"} ${say(wasRight ? "right" : "wrong")}`,
    );
  const advice = ({ question, hint, hasEdges, right }: QuizAnswer) => {
    const isShown = question === shown;
    const show = () => send({ action: "show_mistake", question: isShown ? null : question });
    const attributes = { class: "cw-link", "aria-pressed": isShown };
    return (
      hint &&
      h(
        "p",
        { class: right === null ? "cw-advice cw-soft" : "cw-advice" },
        ...unbroken(`${hint} `),
        hasEdges && plainButton(show, attributes, say("show_edges")),
      )
    );
  };
  const block = (answer: QuizAnswer, ...inside: Child[]) =>
    h(
      "div",
      { "data-question": answer.question, "aria-live": "polite" },
      ...inside,
      advice(answer),
    );
  const boxes = pairs.map(({ ends: [a, b], marked }) =>
    checkbox(`${a} – ${b}`, marked, () => send({ action: "mark_pair", a, b })),
  );
  const field = (answer: QuizAnswer) => {
    const { question: name, label, typed } = answer;
    const input = h("input", {
      type: "text",
      name,
      defaultValue: typed,
      required: true,
      autocomplete: "off",
    });
    return block(
      answer,
      line(h("label", { class: "cw-answer" }, h("span", {}, label), input), verdict(answer)),
    );
  };
  const [marks, ...scores] = answers as [QuizAnswer, ...QuizAnswer[]];
  const check = (typed: (name: string) => string) =>
    send({
      action: "check",
      shd: typed("shd"),
      precision: typed("precision"),
      recall: typed("recall"),
    });
  const keep = ({ target, currentTarget }: Event) => {
    if ((target as HTMLInputElement).type !== "text") return;
    const data = new FormData(currentTarget as HTMLFormElement);
    const typed = (name: string) => String(data.get(name) ?? "");
    send({ action: "note_answers", typed: [typed("shd"), typed("precision"), typed("recall")] });
  };
  const again = ({ currentTarget }: Event) => {
    (currentTarget as Element).closest("form")?.reset();
    send({ action: "restart_quiz" });
  };
  return [
    form(
      check,
      // Other graphs are another exercise, with empty fields.
      { key: exercise, class: "cw-quiz", onchange: keep },
      scrolling(
        h(
          "fieldset",
          { disabled: solved },
          block(
            marks,
            h("p", {}, `1. ${say("quiz_mark")} `, verdict(marks)),
            h("div", { class: "cw-pairs", role: "group", "aria-label": marks.label }, ...boxes),
          ),
          h("p", {}, `2. ${say("quiz_enter")}`),
          ...scores.map(field),
        ),
      ),
      h(
        "div",
        { class: "cw-pager" },
        solved &&
          hint(
            h(
              "b",
              { class: "cw-right", role: "status" },
              say(marks.wasRight ? "quiz_solved" : "quiz_solved_before"),
            ),
          ),
        solved && button(say("try_again"), () => {}, { onclick: again }),
        h("button", { class: "cw-button cw-primary", disabled: solved }, say("check")),
      ),
    ),
  ];
}
