import { button, type Child, checkbox, h, refill } from "./dom";
import type { Say, ScoreEntry, Sheet } from "./types";

export interface DialogActions {
  isolate?: (only: string) => void;
  computeCostly?: () => void;
}

/** The modal dialog of scores. */
export class ScoreDialog {
  readonly element = h("dialog", { class: "cw-dialog" });
  private sheet: Sheet | null = null;
  private say: Say = (key) => key;
  private opener: HTMLElement | null = null;
  private showsWorking = false;
  private computing = false;
  private readonly unfolded = new Set<number>();

  constructor(private readonly actions: DialogActions) {
    this.element.addEventListener("close", () => this.opener?.focus({ preventScroll: true }));
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element) this.element.close(); // the backdrop
    });
  }

  update(sheet: Sheet | null, say: Say): void {
    if (sheet === this.sheet && say === this.say) return;
    this.sheet = sheet;
    this.say = say;
    this.computing = false;
    if (!this.element.open) return;
    if (sheet) this.start();
    else this.element.close();
  }

  /** The costly scores were asked for, and did not come. */
  stopWaiting(): void {
    this.computing = false;
    if (this.element.open) this.draw();
  }

  open(opener: HTMLElement): void {
    if (!this.sheet || this.element.open) return;
    this.opener = opener;
    this.start();
    this.element.showModal();
  }

  private start(): void {
    const missing = Object.values(this.sheet?.scores ?? {}).some((score) => score.value === null);
    if (missing && this.sheet?.quick) this.compute();
    else this.draw();
  }

  private compute(): void {
    if (!this.computing) this.actions.computeCostly?.();
    this.computing = Boolean(this.actions.computeCostly);
    this.draw();
  }

  private draw(): void {
    const { sheet, say } = this;
    if (!sheet) return;
    const working = checkbox(say("working"), (checked) => {
      this.showsWorking = checked;
      this.draw();
    });
    working.input.checked = this.showsWorking;
    working.input.dataset.key = "working";
    const close = { class: "cw-close", "aria-label": say("close"), autofocus: true };
    const scrolled = this.element.scrollTop;
    this.element.setAttribute("aria-label", sheet.heading);
    refill(
      this.element,
      h(
        "div",
        {},
        h(
          "header",
          {},
          h("h2", {}, sheet.heading),
          button("close", () => this.element.close(), close, "×"),
        ),
        h("div", { class: "cw-cards" }, ...["shd", "precision", "recall", "f1"].map(this.card)),
        h(
          "div",
          { class: "cw-parts" },
          ...["added", "removed", "reversed", "changed"].map(this.part),
        ),
        ...this.reasons(["shd", "precision", "recall", "f1"]),
        h("p", { class: "cw-verdict" }, sheet.verdict),
        this.confusion(),
        ...this.reasons(["tp", "fp", "fn", "tn"]),
        h("p", { class: "cw-hint" }, sheet.truth),
        working.label,
        ...sheet.groups.map(this.group),
      ),
    );
    this.element.scrollTop = scrolled;
  }

  private entry(name: string): ScoreEntry {
    const entry = this.sheet?.scores[name];
    if (!entry) throw new Error(`causal_widget: no score ${name}`);
    return entry;
  }

  private value(name: string): HTMLElement {
    const { value, defined } = this.entry(name);
    const text = value ?? this.say(this.computing ? "computing" : "not_computed");
    return h("b", { "data-score": name, class: (!defined || !value) && "cw-wordy" }, text);
  }

  /** Why a score is undefined is always shown, and its working on request. */
  private reasons(names: string[]): Child[] {
    return names
      .map((name) => this.entry(name))
      .map(
        (s) => (this.showsWorking || !s.defined) && h("div", { class: "cw-working" }, s.working),
      );
  }

  private card = (name: string): HTMLElement => {
    const { label, meaning, better } = this.entry(name);
    return h(
      "div",
      { title: `${meaning} (${better})` },
      h("span", {}, label),
      " ",
      this.value(name),
    );
  };

  /** A count, which leads to its edges where the picture can isolate them. */
  private part = (name: string): HTMLElement => {
    const { label, meaning } = this.entry(name);
    const { isolate } = this.actions;
    const content = [`${label} `, this.value(name)];
    if (!isolate || name === "tn") return h("span", { title: meaning }, ...content);
    const choose = () => {
      this.element.close();
      isolate(name);
    };
    return button(name, choose, { title: `${meaning}\n${this.say("isolate")}` }, ...content);
  };

  private confusion(): HTMLElement {
    const { say } = this;
    const heading = (scope: string, side: string, has: string) =>
      h("th", { scope }, `${say(side)}: ${say(has)}`);
    const row = (has: string, ...names: string[]) =>
      h("tr", {}, heading("row", "reference", has), ...names.map((n) => h("td", {}, this.part(n))));
    const columns = ["edge", "no_edge"].map((has) => heading("col", "estimate", has));
    const tn = this.entry("tn");
    return h(
      "div",
      {},
      h(
        "table",
        { class: "cw-confusion", "aria-label": say("confusion") },
        h("tr", {}, h("th", { class: "cw-corner" }, say("confusion")), ...columns),
        row("edge", "tp", "fn"),
        row("no_edge", "fp", "tn"),
      ),
      // What TN counts differs between tools, so it is always spelled out.
      tn.defined && !this.showsWorking && h("div", { class: "cw-hint" }, tn.working),
    );
  }

  private group = (group: Sheet["groups"][number], index: number): HTMLElement => {
    const rows = group.names.map((name) => {
      const { label, meaning, better } = this.entry(name);
      const hint = h("span", { class: "cw-hint" }, `${meaning} (${better})`);
      const about = h("div", {}, hint, ...this.reasons([name]));
      return h("div", { class: "cw-score-row" }, h("span", {}, label), this.value(name), about);
    });
    const waiting = group.names.some((name) => this.entry(name).value === null);
    const offer = waiting && !this.computing && Boolean(this.actions.computeCostly);
    const compute = button(
      `compute${index}`,
      () => this.compute(),
      { class: "cw-button" },
      this.say("compute"),
    );
    const toggle = () => {
      if (!this.unfolded.delete(index)) this.unfolded.add(index);
    };
    return h(
      "details",
      { open: this.unfolded.has(index) },
      h("summary", { "data-key": `group${index}`, onclick: toggle }, group.label),
      ...rows,
      offer && h("p", { class: "cw-hint" }, compute, " ", this.say("compute_hint")),
    );
  };
}
