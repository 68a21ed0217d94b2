import { button, choiceBar, field, form, hint, line } from "../common/controls";
import { notice } from "../common/notices";
import { type Child, h } from "../common/page";
import type { EditTool } from "../common/types";
import type { Context } from "../panel/context";
import { headline, scrolling } from "./parts";

const MODES = ["add", "reverse", "delete"] as const;

export function editTool(context: Context, data: EditTool): Child[] {
  const { screen, say, send } = context;
  const { mode, mark } = data;
  if (data.refusal) return [scrolling(notice(data.refusal, send))];
  const starts = data.starts.map(({ label, action }, i) =>
    button(
      label,
      () => send(action),
      data.editing || i > 0 ? {} : { class: "cw-button cw-primary" },
    ),
  );
  if (!data.editing) return [scrolling(h("p", {}, say("edit_intro")), line(...starts))];
  const step = (action: "undo" | "redo" | "reset", isPossible: boolean) =>
    button(say(action), isPossible ? () => send({ action }) : null);
  const [name, other] = screen.status.selection;
  const isHalfMade = name !== undefined && other === undefined;
  const isMatrix = screen.drawing?.scene.view === "matrix";
  const help = isHalfMade
    ? say("half_made", { name })
    : say(isMatrix ? "matrix_hint" : `${mode}_hint`);
  const modes = MODES.map((value) => ({ value, label: say(value) }));
  const marks = data.marks.map((value) => ({ value, label: value }));
  return [
    scrolling(
      headline(data.headline),
      field(
        say("tool"),
        choiceBar(say("tool"), modes, mode, (mode) => send({ action: "choose_edit", mode, mark })),
      ),
      mode === "add" &&
        field(
          say("mark"),
          choiceBar(say("mark"), marks, mark, (mark) =>
            send({ action: "choose_edit", mode, mark }),
          ),
        ),
      hint(help),
      line(step("undo", data.canUndo), step("redo", data.canRedo), step("reset", data.canReset)),
      h("h3", {}, say("by_name")),
      byName(context, data),
      newNode(context, data),
      data.cycle && notice({ text: data.cycle, severity: "warning", fixes: [] }, null, true),
      data.canReset && !data.cycle && hint(say("edits_as_rules")),
      line(...starts),
    ),
  ];
}

/** The same edits, for the keyboard. */
function byName({ screen, say, send, id }: Context, { mode, mark }: EditTool): Child {
  const end = (name: "from" | "to") => {
    const labels = { "aria-label": say(name), placeholder: say(name) };
    return h("input", { type: "text", name, list: id, required: true, ...labels });
  };
  const nodes = screen.drawing?.scene.nodes ?? [];
  return form(
    (typed) =>
      send({ action: "edit", change: mode, source: typed("from"), target: typed("to"), mark }),
    { class: "cw-line cw-edit-form" },
    end("from"),
    end("to"),
    h("button", { class: "cw-button" }, say(mode)),
    h("datalist", { id }, ...nodes.map(({ name }) => h("option", { value: name }))),
  );
}

function newNode({ say, send, id }: Context, { columns }: EditTool): Child {
  const labels = { "aria-label": say("add_node"), placeholder: say("new_node") };
  const list = `${id}-columns`;
  return form(
    (typed) => send({ action: "add_node", name: typed("node") }),
    { class: "cw-line cw-node-form" },
    h("input", { type: "text", name: "node", list, required: true, ...labels }),
    h("button", { class: "cw-button" }, say("add_node")),
    h("datalist", { id: list }, ...columns.map((value) => h("option", { value }))),
  );
}
