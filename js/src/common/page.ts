// The one routine that changes the page. Everything else only describes what should be there.
// Strings only ever become text nodes, so users' names stay text.

export type Child = View | string | null | undefined | false;
type Handler = (event: never) => void;
type Attributes = Record<string, string | number | boolean | null | undefined | Handler>;

/**
 * An element to be. Two attributes are special: `key` tells it from its siblings, and `ref` is
 * called with the real element after each update.
 */
export interface View {
  tag: string;
  attributes: Attributes;
  children: Child[];
}

export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): View {
  return { tag, attributes, children };
}

interface Shown {
  node: Element | Text;
  attributes: Attributes;
}

interface Pass {
  patient: boolean;
  afterwards: (() => void)[];
}

const SVG = "http://www.w3.org/2000/svg";
const shownIn = new WeakMap<Element, Map<string, Shown>>();

/**
 * Make the parent's children match. Elements are reused, so they keep their focus and scroll.
 * While `patient`, what the user has typed or chosen is left alone: its answer is on the way.
 */
export function update(parent: Element, children: Child[], patient = false): void {
  const trail: Element[] = [];
  for (let at = document.activeElement; at && parent.contains(at); at = at.parentElement) {
    trail.push(at);
  }
  const pass: Pass = { patient, afterwards: [] };
  updateChildren(parent, children, pass);
  for (const work of pass.afterwards) work();
  if (trail.length === 0 || !document.activeElement?.matches("body, :disabled")) return;
  // The focused control has gone, moved or been disabled. Left on the body, keys would reach the notebook.
  const heir = trail.find((at) => at.isConnected && at.matches(FOCUSABLE));
  ((heir ?? parent.closest("[tabindex]")) as HTMLElement | null)?.focus({ preventScroll: true });
}

const FOCUSABLE = ":is(button, input, select, textarea, [tabindex]):not(:disabled)";

function updateChildren(parent: Element, children: Child[], pass: Pass): void {
  const [old, now] = [shownIn.get(parent), new Map<string, Shown>()];
  const wanted = children.flatMap((child, position) => {
    if (!child) return [];
    const key = typeof child === "string" ? null : child.attributes.key;
    const id = `${typeof child === "string" ? "" : child.tag} ${key == null ? position : `=${key}`}`;
    const shown = old?.get(id) ?? { node: create(child, parent), attributes: {} };
    now.set(id, shown);
    return [{ child, shown }];
  });
  for (const [id, { node }] of old ?? []) if (!now.has(id)) node.remove();
  shownIn.set(parent, now);
  let next = parent.firstChild;
  for (const { child, shown } of wanted) {
    if (typeof child !== "string") updateElement(shown, child, pass);
    else if (shown.node.nodeValue !== child) shown.node.nodeValue = child;
    if (shown.node === next) next = next.nextSibling;
    else parent.insertBefore(shown.node, next);
  }
}

function create(child: View | string, parent: Element): Element | Text {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function updateElement(shown: Shown, { attributes, children }: View, pass: Pass): void {
  const element = shown.node as Element;
  const { key: _, ref, value, checked, ...rest } = attributes;
  const before = shown.attributes;
  for (const name in { ...before, ...rest }) {
    if (name !== "value" && rest[name] !== before[name]) set(element, name, rest[name]);
  }
  updateChildren(element, children, pass);
  const field = element as HTMLInputElement;
  const isNew = !element.isConnected;
  let settledValue = before.value;
  if (value !== undefined && (isNew || !pass.patient)) {
    const isBeingTyped = element === document.activeElement && element.matches(TYPED);
    const mayWrite = !isBeingTyped || value !== before.value;
    if (mayWrite && field.value !== String(value)) field.value = String(value);
    settledValue = value;
  }
  if (checked !== undefined && (isNew || !pass.patient)) field.checked = Boolean(checked);
  shown.attributes = { ...rest, value: settledValue };
  if (typeof ref === "function") pass.afterwards.push(() => ref(element as never));
}

const TYPED = 'input[type="search"], input[type="number"]';

function set(element: Element, name: string, value: Attributes[string]): void {
  // `defaultValue` starts a field of a form, which is then the user's until it is submitted.
  if (name.startsWith("on") || name === "defaultValue") {
    Object.assign(element, { [name]: value ?? null });
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}
