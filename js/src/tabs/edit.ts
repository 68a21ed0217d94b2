import { button, h, refill } from "../common/dom";
import { headline, line, radios, type Tab } from "./tab";

interface Data {
  editing: boolean;
  canUndo: boolean;
  canReset: boolean;
  cycle: string;
  headline: string[];
}

export const edit: Tab<Data> = (body, { kernel, selection }) => {
  const { say } = kernel;
  let tool = "add";
  const hint = h("span", { class: "cw-hint" });
  const options = ["add", "reverse", "delete"].map((name) => [name, say(name)]);
  const useTool = (name: string) => {
    tool = name;
    tools.set(name);
    hint.textContent = say(`${name}_hint`);
    selection.useTool(name);
  };
  const tools = radios(say("tool"), options, useTool);
  const action = (name: string) =>
    button(name, () => kernel.send(name), { class: "cw-button" }, say(name));
  const [start, undo, reset] = [action("start_editing"), action("undo"), action("reset")];

  // The same edits by name, for the keyboard.
  const names = h("datalist", { id: `cw-${Math.random()}` });
  const field = () => h("input", { type: "text", list: names.id, required: true, size: 10 });
  const [source, target] = [field(), field()];
  const onsubmit = (event: Event) => {
    event.preventDefault();
    kernel.send("edit", { tool, source: source.value, target: target.value });
  };
  const form = h(
    "form",
    { class: "cw-line", onsubmit },
    h("label", {}, say("from"), source),
    h("label", {}, say("to"), target),
    h("button", { class: "cw-button" }, say("apply")),
    names,
  );
  const scores = h("div", { class: "cw-line cw-headline", "aria-live": "polite" });
  const editor = h("div", {}, line(tools.element, undo, reset, hint), scores, form);
  body.append(start, editor);
  return (data) => {
    const hadFocus = document.activeElement === start;
    start.hidden = data.editing;
    editor.hidden = !data.editing;
    if (data.editing) useTool(tool);
    else selection.useTool(null);
    if (hadFocus && data.editing) editor.querySelector<HTMLElement>("input:checked")?.focus();
    undo.setAttribute("aria-disabled", String(!data.canUndo));
    reset.setAttribute("aria-disabled", String(!data.canReset));
    const cycle = data.cycle && h("span", { class: "cw-warning" }, data.cycle);
    refill(scores, ...headline(data.headline), cycle);
    const nodes = kernel.state.drawing?.scene.nodes ?? [];
    refill(names, ...nodes.map(({ name }) => h("option", { value: name })));
  };
};
