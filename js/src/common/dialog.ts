// The modal dialog of scores.
import { button, checkbox, hint, plainButton } from "./controls";
import type { Filter } from "./legend";
import { notice } from "./notices";
import { type Child, h, type View } from "./page";
import { unbroken } from "./paths";
import { curvePlot } from "./plot";
import { sectionTable } from "./section";
import type { CountEntry, EffectEntry, Say, ScoreDialog, ScoreEntry, ScoreGroup } from "./types";

export interface DialogOptions {
  say: Say;
  showsWorking: boolean;
  showWorking(shown: boolean): void;
  close(): void;
  isolate: ((only: Filter) => void) | null;
  showEffect: ((effect: EffectEntry) => void) | null;
  /** What stands in for a costly score that has no value yet. */
  missing: string;
  compute: (() => void) | null;
  errors: string[];
}

const DIALOG_WIDTH = 600;

/** It is open while it has a sheet. */
export function dialog(sheet: ScoreDialog | null, options: DialogOptions): View {
  const ref = (element: HTMLDialogElement) => {
    if (sheet && !element.open) {
      // Placed first, or taking the focus would scroll to the middle of a very tall frame.
      placeOverPanel(element);
      element.showModal();
    }
    if (!sheet && element.open) element.close();
  };
  const oncancel = (event: Event) => {
    event.preventDefault();
    options.close();
  };
  const onclick = ({ target, currentTarget }: Event) => {
    if (target === currentTarget) options.close(); // the backdrop
  };
  const attributes = { class: "cw-dialog", "aria-label": sheet?.heading, ref, oncancel, onclick };
  return h("dialog", attributes, sheet && content(sheet, options));
}

/** Some hosts put all outputs in one frame as high as the notebook, whose middle is off screen. */
function placeOverPanel(element: HTMLDialogElement): void {
  const panel = element.closest(".cw-panel")?.getBoundingClientRect();
  if (!panel) return;
  const height = Math.min(innerHeight - 16, window.top === window ? 760 : panel.height - 8);
  const width = Math.min(DIALOG_WIDTH, 0.96 * innerWidth);
  const within = (wanted: number, room: number) => Math.max(4, Math.min(wanted, room - 4));
  Object.assign(element.style, {
    inset: `${within(panel.top + 4, innerHeight - height)}px auto auto`,
    left: `${within(panel.left + (panel.width - width) / 2, innerWidth - width)}px`,
    width: `${width}px`,
    maxHeight: `${height}px`,
  });
}

const caveat = (text: string) => notice({ text, severity: "warning", fixes: [] }, null);

function working({ working, lines, label }: ScoreEntry): View {
  const items = lines.map((line) => h("li", {}, ...unbroken(line)));
  return h(
    "div",
    { class: "cw-working" },
    ...unbroken(working),
    items.length > 0 && h("ul", { tabindex: 0, "aria-label": label }, ...items),
  );
}

function content(sheet: ScoreDialog, options: DialogOptions): View {
  const { say, showsWorking, isolate, showEffect, compute } = options;
  const entry = (name: string) => sheet.scores[name] as ScoreEntry;
  const about = (name: string) => `${entry(name).meaning} (${entry(name).better})`;

  const value = (name: string) => {
    const { value, defined } = entry(name);
    const attributes = { "data-score": name, class: (!defined || !value) && "cw-wordy" };
    return h("b", attributes, value ?? options.missing);
  };
  /** Why a score is undefined is always shown, and its working on request. */
  const reasons = (...names: string[]): Child[] =>
    names.map(entry).map((score) => (showsWorking || !score.defined) && working(score));
  const card = (name: string) =>
    h("div", { title: about(name) }, h("span", {}, entry(name).label), " ", value(name));
  const leaving = (action: () => void) => () => {
    options.close();
    action();
  };
  /** A count, which leads to its edges. */
  const part = (name: Filter | "tn") => {
    const { label, meaning } = entry(name);
    if (!isolate || name === "tn") return h("span", { title: meaning }, `${label} `, value(name));
    const choose = leaving(() => isolate(name));
    return plainButton(
      choose,
      { title: `${meaning}\n${say("isolate")}` },
      `${label} `,
      value(name),
    );
  };
  const side = (scope: string, graph: string, has: string) =>
    h("th", { scope }, `${say(graph)}: ${say(has)}`);
  const row = (has: string, ...names: (Filter | "tn")[]) =>
    h("tr", {}, side("row", "reference", has), ...names.map((name) => h("td", {}, part(name))));
  const confusion = h(
    "table",
    { class: "cw-confusion", "aria-label": say("confusion") },
    h(
      "tr",
      {},
      h("th", { class: "cw-corner" }, say("confusion")),
      ...["edge", "no_edge"].map((has) => side("col", "estimate", has)),
    ),
    row("edge", "tp", "fn"),
    row("no_edge", "fp", "tn"),
  );
  const count = ({ name, label, meaning, value }: CountEntry) =>
    h(
      "div",
      { class: "cw-score-row" },
      plainButton(
        isolate && leaving(() => isolate(name)),
        { class: "cw-link", title: say("isolate") },
        label,
      ),
      h("b", { "data-count": name }, value),
      h("span", { class: "cw-hint" }, meaning),
    );
  const evidence = (name: string): Child => {
    const { label, plot, effects, more } = entry(name);
    if (plot)
      return h("div", { class: "cw-evidence" }, curvePlot(plot, label), hint(say("chance_line")));
    const chip = (effect: EffectEntry) =>
      button(
        say("effect_on", { cause: effect.cause, effect: effect.effect }),
        showEffect && leaving(() => showEffect(effect)),
        {
          title: effect.reason,
        },
      );
    const attributes = { class: "cw-evidence", role: "group", "aria-label": say("wrong_effects") };
    return (
      effects && h("div", attributes, hint(`${say("wrong_effects")}:`), ...effects.map(chip), more)
    );
  };
  const group = ({ label, counts, names }: ScoreGroup) => {
    const rows = names.map((name) =>
      h(
        "div",
        { class: "cw-score-row" },
        h("span", {}, entry(name).label),
        value(name),
        h("span", { class: "cw-hint" }, about(name)),
        ...reasons(name),
        evidence(name),
        ...entry(name).caveats.map(caveat),
      ),
    );
    const isWaiting = names.some((name) => entry(name).value === null);
    const offer = hint(
      button(say("compute"), compute),
      " ",
      options.errors[0] ?? say("compute_hint"),
    );
    return h(
      "details",
      {},
      h("summary", {}, label),
      ...counts.map(count),
      ...rows,
      isWaiting && compute && offer,
    );
  };

  const close = { class: "cw-close", "aria-label": say("close"), autofocus: true };
  const againstTruth = [
    h("p", { class: "cw-verdict" }, sheet.verdict),
    confusion,
    // What TN counts differs between tools, so it is always spelled out.
    entry("tn").defined && !showsWorking && hint(entry("tn").working),
    ...reasons("tp", "fp", "fn", "tn"),
  ];
  const parts: Filter[] = ["added", "removed", "reversed", "changed"];
  const large =
    sheet.hasTruth && !sheet.isAlone ? [] : sheet.sections.flatMap((own) => own.large ?? []);
  const figure = ([label, text]: [string, string]) =>
    h("div", {}, h("span", {}, label), " ", h("b", {}, text));
  const opening = [
    h(
      "header",
      {},
      h("div", {}, h("h2", {}, sheet.heading), h("span", { class: "cw-basis" }, sheet.basis)),
      plainButton(options.close, close, "×"),
    ),
    h("div", {}, ...sheet.caveats.map(caveat)),
    large.length > 0 && h("div", { class: "cw-cards" }, ...large.map(figure)),
    ...sheet.sections.flatMap((own) => [h("h3", {}, own.heading), sectionTable(own, say)]),
  ];
  if (sheet.isAlone) return h("div", {}, ...opening);
  return h(
    "div",
    {},
    ...opening,
    sheet.sections.length > 0 && h("h3", {}, say("fit_comparison")),
    h("div", { class: large.length > 0 ? "cw-parts" : "cw-cards" }, ...sheet.headline.map(card)),
    h("div", { class: "cw-parts" }, ...parts.map(part)),
    sheet.asClasses && h("p", { class: "cw-classes" }, sheet.asClasses),
    ...reasons(...sheet.headline),
    ...(sheet.hasTruth ? againstTruth : []),
    hint(sheet.truth),
    checkbox(say("working"), showsWorking, options.showWorking),
    ...sheet.groups.map(group),
  );
}
