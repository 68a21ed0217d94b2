import { button, form, hint, line } from "../common/controls";
import { type Child, h } from "../common/page";
import type { SaveTool } from "../common/types";
import type { Context } from "../panel/context";
import { download, panelSaver } from "../panel/files";
import { scrolling } from "./parts";

export function saveTool(context: Context, data: SaveTool): Child[] {
  const { screen, say, kernel } = context;
  const file = (kind: string) => {
    const suffix = kind === "png" ? ".svg" : `.${kind}`;
    const save = () => void download(kernel, { action: "download", suffix }, kind === "png");
    return button(say(kind), screen.drawing ? save : null);
  };
  const saveDocument = (field: (name: string) => string) => {
    const [title, every] = [field("title"), !field("pair")];
    void download(kernel, { action: "download", suffix: ".html", every, title });
  };
  const saveKnowledge = () => void download(kernel, { action: "download_knowledge" });
  const tables = data.tables.map(({ value: name, label }) =>
    button(label, () => void download(kernel, { action: "download_table", name })),
  );
  const choice = (name: string, label: string, options: SaveTool["graphs"]) =>
    h(
      "select",
      { name, "aria-label": label },
      ...options.map(({ value, label }) => h("option", { key: value, value }, label)),
    );
  const formats = data.formats.map((value) => ({ value, label: value }));
  const titled = { placeholder: say("document_title"), "aria-label": say("document_title") };
  const pairBox = { type: "checkbox", name: "pair" };
  return [
    scrolling(
      h("h3", {}, say("save_document")),
      hint([say("save_document_hint"), data.fullReport].join(" ")),
      form(
        saveDocument,
        { class: "cw-line cw-one-graph" },
        h("input", { type: "text", name: "title", ...titled }),
        h("button", { class: "cw-button cw-primary", disabled: !screen.drawing }, say("html")),
        data.fullReport &&
          h("label", { class: "cw-check" }, h("input", pairBox), say("only_on_screen")),
      ),
      h("h3", {}, say("save_work")),
      hint(say("save_work_hint")),
      line(button(say("cwpanel"), panelSaver(context))),
      data.autosave && hint(data.autosave),
      data.knowledge && h("h3", {}, say("save_knowledge")),
      data.knowledge && hint(data.knowledge),
      data.knowledge && line(button(say("knowledge_file"), saveKnowledge)),
      h("h3", {}, say("save_screen")),
      data.pairReport && hint(data.pairReport),
      h(
        "div",
        { class: "cw-downloads" },
        ...["svg", "pdf", "png", "csv", ...(screen.drawing?.isAlone ? [] : ["json"])].map(file),
      ),
      h(
        "details",
        { class: "cw-fold" },
        h("summary", {}, say("save_more")),
        tables.length > 0 && h("h3", {}, say("save_all")),
        h("div", { class: "cw-downloads" }, ...tables),
        data.graphs.length > 0 && h("h3", {}, say("save_graph")),
        data.graphs.length > 0 && hint(say("save_graph_hint")),
        data.graphs.length > 0 &&
          form(
            (chosen) => {
              const [name, suffix] = [chosen("name"), chosen("suffix")];
              void download(kernel, { action: "download_graph", name, suffix });
            },
            { class: "cw-line cw-one-graph" },
            choice("name", say("graph"), data.graphs),
            choice("suffix", say("format"), formats),
            h("button", { class: "cw-button" }, say("download")),
          ),
      ),
    ),
  ];
}
