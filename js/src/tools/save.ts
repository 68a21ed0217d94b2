import { button, form, hint, line } from "../common/controls";
import { type Child, h } from "../common/page";
import type { SaveTool } from "../common/types";
import type { Context } from "../panel/context";
import { download } from "../panel/files";
import { scrolling } from "./parts";

export function saveTool({ screen, say, kernel }: Context, data: SaveTool): Child[] {
  const file = (kind: string) => {
    const suffix = kind === "png" ? ".svg" : `.${kind}`;
    const save = () => void download(kernel, { action: "download", suffix }, kind === "png");
    const style = kind === "cwpanel" ? "cw-button cw-primary" : "cw-button";
    return button(say(kind), screen.drawing || kind === "cwpanel" ? save : null, { class: style });
  };
  const choice = (name: string, label: string, options: SaveTool["graphs"]) =>
    h(
      "select",
      { name, "aria-label": label },
      ...options.map(({ value, label }) => h("option", { key: value, value }, label)),
    );
  const formats = data.formats.map((value) => ({ value, label: value }));
  return [
    scrolling(
      h("h3", {}, say("save_work")),
      hint(say("save_work_hint")),
      line(file("cwpanel")),
      data.autosave && hint(data.autosave),
      h("h3", {}, say("save_screen")),
      h(
        "div",
        { class: "cw-downloads" },
        ...["svg", "pdf", "png", "html", "csv", "json"].map(file),
      ),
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
  ];
}
