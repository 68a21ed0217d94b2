// The list of graphs: adding them, and each one's settings.
import {
  button,
  checkbox,
  command,
  field,
  form,
  hint,
  line,
  menu,
  onceFor,
  plainButton,
  scrollWithin,
} from "../common/controls";
import { notice } from "../common/notices";
import { type Child, h, type View } from "../common/page";
import type { Action, FileRow, Files, GraphDetails, Setting } from "../common/types";
import type { Context } from "../panel/context";
import { chooseFiles, download } from "../panel/files";
import { fixer } from "../panel/fixes";
import { pager, scrolling } from "./parts";

export function graphList(context: Context, data: Files): Child[] {
  const { say } = context;
  const needsMore = data.rows.length < 2;
  const style = needsMore ? "cw-button cw-primary" : "cw-button";
  return [
    scrolling(
      h(
        "div",
        { class: "cw-drop" },
        button(say("upload"), () => chooseFiles(context), {
          class: style,
          title: say("upload_hint"),
        }),
        needsMore && hint(say("upload_hint")),
      ),
      h("ul", { class: "cw-files" }, ...data.rows.map((row) => item(context, row))),
    ),
    pager(context, data.pager),
  ];
}

function item(context: Context, { graph, size, details }: FileRow): View {
  const { say, send } = context;
  const { name, side, notices } = graph;
  const isOpen = details !== null;
  const ref = (row: HTMLElement) => onceFor(row, isOpen, () => isOpen && scrollWithin(row));
  return h(
    "li",
    { key: name, ref },
    plainButton(
      () => send({ action: "inspect", name: isOpen ? null : name }),
      { class: "cw-file", "aria-expanded": isOpen, "aria-label": say("settings", { name }) },
      h("b", {}, name),
      side && h("span", { class: "cw-tag" }, say(side)),
      h("span", { class: "cw-hint" }, size || say("unreadable")),
    ),
    h("div", {}, ...notices.map((each) => notice(each, fixer(context)))),
    details && settings(context, name, details),
  );
}

function settings(context: Context, name: string, details: GraphDetails): View {
  const { say, send, kernel } = context;
  const setting = (key: string, own: Setting | null, action: (value: string | null) => Action) =>
    own &&
    field(
      say(key),
      menu(say(key), own.options, own.chosen ?? "", (value) => send(action(value || null))),
    );
  const names = details.names?.join("\n");
  return h(
    "div",
    { class: "cw-settings" },
    field(
      say("name"),
      form(
        (typed) => send({ action: "rename", name, to: typed("to") }),
        { class: "cw-line" },
        h("input", {
          type: "text",
          name: "to",
          defaultValue: name,
          required: true,
          "aria-label": say("name"),
        }),
        h("button", { class: "cw-button" }, say("rename")),
      ),
    ),
    setting("sheet", details.sheet, (sheet) => ({ action: "set_sheet", name, sheet })),
    setting("encoding", details.encoding, (encoding) => ({
      action: "set_encoding",
      name,
      encoding,
    })),
    details.weight !== null && weightColumn(context, name, details.weight),
    setting("shape", details.shape, (shape) => ({
      action: "set_shape",
      name,
      shape: shape === "matrix" ? "matrix" : "edgelist",
    })),
    setting("convention", details.convention, (convention) => ({
      action: "set_convention",
      name,
      convention,
    })),
    setting("mutual", details.mutual, (mutual) => ({ action: "set_mutual", name, mutual })),
    names !== undefined &&
      field(
        say("node_names"),
        form(
          (typed) => send({ action: "name_nodes", name, text: typed("names") }),
          {},
          h("textarea", {
            key: names,
            name: "names",
            rows: 3,
            defaultValue: names,
            placeholder: say("node_names_hint", { count: details.nodeCount }),
            "aria-label": say("node_names"),
          }),
          line(
            h("button", { class: "cw-button" }, say("apply")),
            details.lenders.length > 0 &&
              command(say("borrow"), details.lenders, (lender) =>
                send({ action: "borrow_names", name, lender }),
              ),
          ),
        ),
      ),
    details.lacksFile && hint(say("lacks_file")),
    h("div", {}, ...details.notes.map((note) => hint(note))),
    line(
      button(say("replace"), () => chooseFiles(context, name)),
      button(say("remove"), () => send({ action: "remove", name })),
      details.formats.length > 0 &&
        command(say("save_as"), details.formats, (suffix) => {
          void download(kernel, { action: "download_graph", name, suffix });
        }),
    ),
  );
}

function weightColumn({ say, send }: Context, name: string, chosen: string | boolean): View {
  const choose = (weight: string | false) => send({ action: "set_weight", name, weight });
  const column = h("input", {
    key: String(chosen),
    type: "text",
    defaultValue: chosen || "",
    placeholder: say("automatic"),
    "aria-label": say("weight_column"),
    onchange: ({ target }: Event) => choose((target as HTMLInputElement).value),
  });
  const none = checkbox(say("no_weights"), chosen === false, (on) => choose(!on && ""));
  return field(say("weight_column"), line(column, none));
}
