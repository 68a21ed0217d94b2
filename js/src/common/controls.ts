// The small controls that the tools are made of.
import { type Child, h, type View } from "./page";
import type { Option } from "./types";

type Attributes = View["attributes"];

/** A button without a border. Without an action it is disabled. */
export function plainButton(
  onclick: (() => void) | null | undefined,
  attributes: Attributes,
  ...children: Child[]
): View {
  return h("button", { type: "button", onclick, disabled: !onclick, ...attributes }, ...children);
}

export function button(
  label: string,
  onclick: (() => void) | null | undefined,
  attributes: Attributes = {},
): View {
  return plainButton(onclick, { class: "cw-button", ...attributes }, label);
}

export function checkbox(label: string, checked: boolean, change: (on: boolean) => void): View {
  const onchange = ({ target }: Event) => change((target as HTMLInputElement).checked);
  return h(
    "label",
    { class: "cw-check" },
    h("input", { type: "checkbox", checked, onchange }),
    label,
  );
}

/** Radio buttons, drawn as one bar. */
export function choiceBar<T extends string>(
  label: string,
  options: { value: T; label: string }[],
  chosen: T,
  choose: (value: T) => void,
): View {
  // A form of its own groups the buttons, however often the panel is on the page.
  return h(
    "form",
    { class: "cw-bar", role: "radiogroup", "aria-label": label },
    ...options.map(({ value, label }) => {
      const onchange = () => choose(value);
      const radio = { type: "radio", name: "choice", checked: value === chosen, onchange };
      return h("label", { key: value }, h("input", radio), label);
    }),
  );
}

export function menu(
  label: string,
  options: Option[],
  chosen: string,
  choose: (value: string) => void,
): View {
  const onchange = ({ target }: Event) => choose((target as HTMLSelectElement).value);
  const items = options.map(({ value, label }) => h("option", { key: value, value }, label));
  return h("select", { "aria-label": label, value: chosen, onchange }, ...items);
}

/**
 * A menu that does something, and then shows its prompt again. The arrow keys and letters change
 * a closed menu's value at each press, so what they choose waits for Enter.
 */
export function command(prompt: string, values: string[], act: (value: string) => void): View {
  const run = (select: HTMLSelectElement) => {
    const value = values[select.selectedIndex - 1];
    select.selectedIndex = 0;
    if (value !== undefined) act(value);
  };
  const onkeydown = (event: KeyboardEvent) => {
    const select = event.target as HTMLSelectElement;
    if (event.key === "Enter" && select.selectedIndex > 0) {
      event.preventDefault();
      run(select);
    } else if (event.key !== "Enter") {
      stepping.add(select);
      setTimeout(() => stepping.delete(select));
    }
  };
  const onchange = ({ target }: Event) => {
    if (!stepping.has(target)) run(target as HTMLSelectElement);
  };
  const onblur = ({ target }: Event) => {
    (target as HTMLSelectElement).selectedIndex = 0;
  };
  const items = values.map((value) => h("option", { key: value, value }, value));
  const attributes = { "aria-label": prompt, onkeydown, onchange, onblur };
  return h("select", attributes, h("option", { value: "" }, prompt), ...items);
}

const stepping = new Set<unknown>();

/** A form whose fields are read by their names when it is submitted. */
export function form(
  submit: (field: (name: string) => string) => void,
  attributes: Attributes,
  ...children: Child[]
): View {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    submit((name) => String(data.get(name) ?? ""));
  };
  return h("form", { onsubmit, ...attributes }, ...children);
}

/** A control with its label on the left. */
export function field(label: string, ...children: Child[]): View {
  return h("div", { class: "cw-field" }, h("span", {}, label), h("div", {}, ...children));
}

export function line(...children: Child[]): View {
  return h("div", { class: "cw-line" }, ...children);
}

export function hint(...children: Child[]): View {
  return h("p", { class: "cw-hint" }, ...children);
}

/** It scrolls by itself, under headings that stay. */
export function table(label: string, attributes: Attributes, head: View[], rows: Child[]): View {
  return h(
    "div",
    { ...attributes, class: `cw-table ${attributes.class ?? ""}` },
    h(
      "table",
      { "aria-label": label },
      h("thead", {}, h("tr", {}, ...head)),
      h("tbody", {}, ...rows),
    ),
  );
}

export function heading(attributes: Attributes, ...children: Child[]): View {
  return h("th", { scope: "col", ...attributes }, ...children);
}

/** A row that can be chosen. It takes the click; its first cell's button is for the keyboard. */
export function choiceRow(
  key: string,
  chosen: boolean,
  onclick: () => void,
  label: Child[],
  cells: View[],
): View {
  const handle = h("button", { type: "button", "aria-pressed": chosen }, ...label);
  const ref = (row: HTMLElement) => onceFor(row, chosen, () => chosen && scrollWithin(row));
  const attributes = { key, class: chosen ? "cw-row cw-chosen" : "cw-row", onclick, ref };
  return h("tr", attributes, h("td", {}, handle), ...cells);
}

const lastOccasion = new WeakMap<Element, unknown>();

/** For a `ref`: do something only when the occasion differs from this element's last. */
export function onceFor(element: Element, occasion: unknown, work: () => unknown): void {
  if (lastOccasion.get(element) !== occasion) work();
  lastOccasion.set(element, occasion);
}

/** Like scrollIntoView, which would move the notebook as well. */
export function scrollWithin(element: Element): void {
  const area = element.closest(".cw-table, .cw-scrolls");
  if (!area) return;
  const [inner, outer] = [element.getBoundingClientRect(), area.getBoundingClientRect()];
  const top = outer.top + (area.querySelector("thead")?.clientHeight ?? 0);
  area.scrollTop += Math.min(inner.top - top, Math.max(0, inner.bottom - outer.bottom));
}
