// Whether the differences matter for one effect.
import { button, field, hint, menu, plainButton } from "../common/controls";
import { notice } from "../common/notices";
import { type Child, h } from "../common/page";
import type { AdjustmentSet, EffectQuestion, EstimateRow } from "../common/types";
import type { Context } from "../panel/context";
import { scrolling } from "./parts";

function estimate({ graph, figures, basis, notes }: EstimateRow): Child {
  const small = h("span", { class: "cw-hint" }, [basis, ...notes].filter(Boolean).join(" · "));
  const lines = figures.map(([contrast, figure]) =>
    contrast
      ? h("span", { class: "cw-contrast" }, `${contrast}: `, h("b", {}, figure))
      : h("b", {}, `${figure} `),
  );
  return h("p", {}, `${graph}: `, ...lines, small);
}

export function effect({ screen, say, send }: Context, data: EffectQuestion): Child[] {
  const { exposure, outcome, nodes } = data;
  const options = [
    { value: "", label: say("choose_node") },
    ...nodes.map((name, i) => ({ value: String(i), label: name })),
  ];
  const end = (role: "exposure" | "outcome") => {
    const chosen = data[role] === null ? "" : String(nodes.indexOf(data[role]));
    const choose = (i: string) =>
      send({ action: "trace", exposure, outcome, [role]: nodes[Number.parseInt(i, 10)] ?? null });
    return field(say(role), menu(say(role), options, chosen, choose));
  };
  const set = ({ names, valid, reason, shown }: AdjustmentSet, i: number) =>
    plainButton(
      () => send({ action: "trace", exposure, outcome, chosen_set: i }),
      { class: "cw-set", "aria-pressed": shown },
      h("b", {}, names),
      h("span", { class: valid ? "cw-right" : "cw-wrong" }, say(valid ? "valid" : "invalid")),
      shown && !valid && h("span", { class: "cw-hint" }, reason),
    );
  const verdict = {
    class: `cw-notice ${data.isSound ? "cw-sound" : "cw-warning"}`,
    role: "status",
  };
  return [
    scrolling(
      end("exposure"),
      end("outcome"),
      data.answer && h("p", { class: "cw-finding", role: "status" }, data.answer),
      data.estimates.length > 0 &&
        h(
          "div",
          { class: "cw-estimates" },
          hint(say("estimates")),
          ...data.estimates.map(estimate),
        ),
      data.refusal && notice(data.refusal, send),
      !data.refusal && !data.verdict && hint(say("effect_intro")),
      data.verdict &&
        h(
          "div",
          verdict,
          h("span", {}, data.verdict),
          ...data.fixes.map(({ label, action }) => button(label, () => send(action))),
        ),
      data.sets.length > 0 &&
        h(
          "div",
          {},
          hint(say("estimate_sets", { name: screen.drawing?.legend.names[1] ?? "" })),
          ...data.sets.map(set),
        ),
      ...data.remarks.map((remark) => hint(remark)),
    ),
  ];
}
