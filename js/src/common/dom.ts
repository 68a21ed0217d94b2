// Building elements. Strings only ever become text nodes, so users' names stay text.

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean | null | undefined | EventListener>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `key` lets `refill` give the focus back to the button that takes this one's place. */
export function button(
  key: string,
  onclick: () => void,
  attributes: Attributes,
  ...children: Child[]
): HTMLButtonElement {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, ...children);
}

export function checkbox(label: string, onchange: (checked: boolean) => void) {
  const input = h("input", { type: "checkbox", onchange: () => onchange(input.checked) });
  return { input, label: h("label", {}, input, label) };
}

/** Replace the children, keeping the keyboard focus on the control with the same key. */
export function refill(parent: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const key = active && parent.contains(active) ? active.getAttribute("data-key") : null;
  parent.replaceChildren(...present(children));
  if (key === null) return;
  const controls = [...parent.querySelectorAll<HTMLElement>("[data-key]:not(:disabled)")];
  const same = controls.find((control) => control.dataset.key === key);
  (same ?? controls.at(-1))?.focus({ preventScroll: true });
}

export function table(label: string, head: Child[], rows: HTMLElement[]): HTMLElement {
  const cells = head.map((cell) =>
    cell instanceof HTMLTableCellElement ? cell : h("th", { scope: "col" }, cell),
  );
  const content = [h("thead", {}, h("tr", {}, ...cells)), h("tbody", {}, ...rows)];
  return h("div", { class: "cw-scroll" }, h("table", { "aria-label": label }, ...content));
}

/** A row that can be chosen. It takes the click; its first cell's button is for the keyboard. */
export function choiceRow(
  key: string,
  chosen: boolean,
  onclick: () => void,
  label: Child[],
  cells: HTMLElement[],
): HTMLElement {
  const handle = button(key, () => {}, { "aria-pressed": chosen }, ...label);
  const attributes = { class: chosen ? "cw-row cw-chosen" : "cw-row", onclick };
  return h("tr", attributes, h("td", {}, handle), ...cells);
}
