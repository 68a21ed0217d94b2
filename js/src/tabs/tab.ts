// What every tab is given, and the controls that several of them use.
import { button, type Child, h } from "../common/dom";
import type { Selection } from "../selection";
import type { Kernel } from "../state";

export interface Context {
  kernel: Kernel;
  selection: Selection;
}

/** Builds a tab's controls in `body`, and returns the function that shows new data in them. */
export type Tab<Data> = (body: HTMLElement, context: Context) => (data: Data) => void;

export interface Pager {
  page: number;
  pages: number;
  label: string;
}

export function pager({ page, pages, label }: Pager, kernel: Kernel): Child {
  const step = (key: string, to: number) =>
    button(
      key,
      () => kernel.send("turn_page", { page: to }),
      { class: "cw-button", disabled: to < 0 || to >= pages },
      kernel.say(key),
    );
  const steps = [step("previous", page - 1), h("span", {}, label), step("next", page + 1)];
  return pages > 1 && h("div", { class: "cw-line" }, ...steps);
}

/** A labelled row of radio buttons. */
export function radios(label: string, options: string[][], onchange: (value: string) => void) {
  const name = `cw-${Math.random()}`;
  const inputs = options.map(([value = ""]) =>
    h("input", { type: "radio", name, value, onchange: () => onchange(value) }),
  );
  const labels = inputs.map((input, i) => h("label", {}, input, options[i]?.[1] ?? ""));
  return {
    element: h(
      "span",
      { class: "cw-radios", role: "radiogroup", "aria-label": label },
      h("span", { class: "cw-hint" }, label),
      h("span", {}, ...labels),
    ),
    set(value: string) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

export function line(...children: Child[]): HTMLElement {
  return h("div", { class: "cw-line" }, ...children);
}

export function headline(scores: string[]): HTMLElement[] {
  return scores.map((score) => h("b", {}, `${score} `));
}
