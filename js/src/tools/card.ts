// The card of a pair: what each graph has, what the evidence says, and the buttons that settle it.
import { button, command, hint, line, onceFor, plainButton } from "../common/controls";
import { type Ends, pairKey } from "../common/differences";
import { notice } from "../common/notices";
import { type Child, h } from "../common/page";
import type { Choice, PairCard, PairClaims, PairPlot } from "../common/types";
import type { Context } from "../panel/context";
import { askForData } from "./claims";
import { pairPlot } from "./pair_plot";
import { scrolling } from "./parts";

export function pairCard(context: Context, data: PairCard): Child[] {
  const { say, send } = context;
  const step = (key: string, sign: string, ends: Ends | null, enabled = ends !== null) =>
    button(sign, enabled ? () => send({ action: "select", ends }) : null, {
      title: say(key),
      "aria-label": say(key),
    });
  const ref = (element: HTMLElement) =>
    onceFor(element, pairKey(data.ends), () =>
      queueMicrotask(() => context.change({ lastPair: data.ends })),
    );
  const heading = h(
    "header",
    { class: "cw-card-heading", ref },
    h("b", {}, data.ends.join(" – ")),
    h("span", { class: "cw-hint", role: "status" }, data.progress),
    step("card_previous", "‹", data.previous),
    step("card_next", "›", data.next),
    step("close", "×", null, true),
  );
  const sides = data.sides.map(({ graph, edge }, i) => {
    const claim = data.claims?.sides[i];
    const verdict = claim && h("span", { class: `cw-${claim.verdict}` }, claim.result);
    return h("p", {}, h("b", {}, `${graph}: `), edge, claim?.result && " · ", verdict);
  });
  return [
    heading,
    scrolling(
      h(
        "div",
        { class: "cw-claim" },
        data.refusal && notice(data.refusal, send),
        h("section", {}, ...sides, ...data.remarks.map((remark) => h("p", {}, remark))),
        data.choices.length > 0 && controls(context, data),
        data.claims && hint(say("strength_is")),
        data.claims && plots(context, data.ends, data.claims),
      ),
    ),
  ];
}

function controls(context: Context, data: PairCard): Child {
  const { local, say, send, change } = context;
  const [{ ends, settled }, key] = [data, pairKey(data.ends)];
  const withDraft = (reason: string | undefined) =>
    change({ reasons: { ...local.reasons, [key]: reason } });
  const reason = local.reasons[key] ?? data.reason;
  const settle = (marks: string, onward: boolean) => {
    send({ action: "settle", ends, marks, reason, onward });
    // A press may follow before the kernel has stored a changed reason, and must send it too.
    if (onward) withDraft(undefined);
  };
  const choice = ({ role, label, marks, isChosen, consequence, warnings }: Choice) => {
    // The card moves on at each press, so the second half of a double click must settle nothing.
    const onclick = (event: MouseEvent) => {
      if (event.detail < 2) settle(marks, true);
      if (event.detail > 0) toReason(event);
    };
    const attributes = { class: "cw-button", "aria-pressed": isChosen, title: label, onclick };
    return h(
      "div",
      { key: role === "other" ? marks : role, class: "cw-choice" },
      plainButton(() => {}, { ...attributes, "data-choice": role }, label),
      h("span", { class: "cw-hint" }, consequence),
      ...warnings.map((text) => h("p", { class: "cw-contradicted" }, text)),
    );
  };
  const typed = h("input", {
    type: "search",
    value: reason,
    maxlength: 2000,
    placeholder: say("card_reason"),
    "aria-label": say("card_reason"),
    oninput: ({ target }: Event) => withDraft((target as HTMLInputElement).value),
    onchange: () => settled !== null && settle(settled, false),
  });
  const tryOther = (label: string) => {
    const marks = data.others.find((each) => each.label === label)?.value ?? "";
    send({ action: "try_marks", ends, marks });
  };
  const other = command(
    say("card_other"),
    data.others.map(({ label }) => label),
    tryOther,
  );
  // The row that was clicked has gone under the card, so the keyboard goes on here.
  const ref = (element: HTMLElement) =>
    onceFor(element, true, () => {
      if (document.activeElement !== document.body) return;
      element.querySelector("input")?.focus({ preventScroll: true });
    });
  // What is typed on a button is the next reason, whose spaces must press nothing.
  const onkeydown = (event: KeyboardEvent) => {
    const isText = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (isText && (event.target as Element).matches("button")) toReason(event);
  };
  return h(
    "div",
    { class: "cw-card-controls", ref, onkeydown },
    typed,
    ...data.choices.map(choice),
    line(
      other,
      button(say("undo"), data.canUndo ? () => send({ action: "undo" }) : null),
      !data.canUndo && hint(say("card_copy")),
    ),
  );
}

function toReason({ target }: Event): void {
  const field = (target as Element).closest(".cw-card-controls")?.querySelector("input");
  field?.focus({ preventScroll: true });
  field?.select();
}

function plots(context: Context, ends: Ends, data: PairClaims): Child {
  const { local, kernel, change } = context;
  const load = async () => {
    const file = await kernel.send({ action: "pair_plots", ends });
    if (!file) return;
    const found: (PairPlot | null)[] = JSON.parse(await new Blob([file.content]).text());
    change({ plots: { key: data.plots, found } });
  };
  const ref = (element: HTMLElement) =>
    onceFor(element, data.plots, () => data.plots && queueMicrotask(load));
  const found = local.plots?.key === data.plots ? local.plots.found : [];
  const sides = data.sides.map(({ graph, claim, takenOut }, i) => {
    const plot = found[i];
    return h(
      "section",
      {},
      h("p", {}, h("b", {}, `${graph}: `), claim),
      plot && pairPlot(plot, data.barsLabel),
      plot && plot.bars.length > 0 && hint(data.barsLabel.replace("{name}", () => plot.y)),
      plot && takenOut && hint(takenOut),
    );
  });
  return h("div", { ref }, ...sides, data.noData && askForData(context, data.noData));
}
