import { button, h, refill } from "../common/dom";
import type { Kernel } from "../state";
import { line, type Pager, pager, type Tab } from "./tab";

interface Option {
  chosen: string | null;
  used: string | null;
}

interface Row {
  name: string;
  title: string;
  error: string;
  convention: Option | null;
  mutual: Option | null;
}

interface Data {
  conventions: string[];
  mostBytes: number;
  rows: Row[];
  pager: Pager;
}

// Jupyter drops the connection on a message of more than 10 MB.
const PIECE = 2 ** 21;

async function upload(kernel: Kernel, file: File): Promise<void> {
  const key = String(Math.random());
  for (let start = 0; start === 0 || start < file.size; start += PIECE) {
    const piece = await file.slice(start, start + PIECE).arrayBuffer();
    await kernel.ask("upload", { key, file: file.name, last: start + PIECE >= file.size }, piece);
  }
}

function entry(row: Row, conventions: string[], kernel: Kernel): HTMLElement {
  const { say } = kernel;
  const { name } = row;
  const select = (
    option: "convention" | "mutual",
    values: string[],
    label: (v: string) => string,
  ) => {
    const current = row[option];
    if (!current) return null;
    const assumed = current.chosen === null && current.used ? `: ${label(current.used)}` : "";
    const onchange = () => {
      const chosen = {
        convention: row.convention?.chosen ?? null,
        mutual: row.mutual?.chosen ?? null,
      };
      kernel.send("reread", { name, ...chosen, [option]: menu.value || null });
    };
    const menu = h(
      "select",
      { onchange, "data-key": `${option} ${name}`, "aria-label": `${say(option)}: ${name}` },
      h("option", { value: "" }, say("automatic") + assumed),
      ...values.map((value) =>
        h("option", { value, selected: value === current.chosen }, label(value)),
      ),
    );
    return h("label", {}, h("span", { class: "cw-hint" }, say(option)), menu);
  };
  const dismiss = button(
    `dismiss ${name}`,
    () => kernel.send("dismiss", { name }),
    { class: "cw-button" },
    say("dismiss"),
  );
  return h(
    "li",
    {},
    line(
      h("span", {}, row.title),
      select("convention", conventions, (value) => value),
      select("mutual", ["undirected", "cycle"], say),
    ),
    row.error && h("div", { class: "cw-error", role: "alert" }, h("span", {}, row.error), dismiss),
  );
}

export const files: Tab<Data> = (body, { kernel }) => {
  const { say } = kernel;
  let mostBytes = 0;
  const progress = h("div", { role: "status" });
  const take = async (chosen: FileList | null | undefined) => {
    const refused: string[] = [];
    for (const file of [...(chosen ?? [])]) {
      refill(progress, `${file.name}…`);
      if (file.size > mostBytes) refused.push(`${file.name}: ${say("too_large")}`);
      else await upload(kernel, file).catch((error) => refused.push(`${file.name}: ${error}`));
    }
    refill(progress, ...refused.map((text) => h("div", { class: "cw-error" }, text)));
    input.value = "";
  };
  const input = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    "aria-label": say("upload"),
    onchange: () => take(input.files),
  });
  const onDrag = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event instanceof DragEvent && event.type === "drop") take(event.dataTransfer?.files);
  };
  const list = h("div");
  body.append(
    h(
      "div",
      { class: "cw-line cw-drop", ondragover: onDrag, ondrop: onDrag },
      button("upload", () => input.click(), { class: "cw-button" }, say("upload")),
      h("span", { class: "cw-hint" }, say("upload_hint")),
      input,
    ),
    progress,
    list,
  );
  return (data) => {
    mostBytes = data.mostBytes;
    const entries = data.rows.map((row) => entry(row, data.conventions, kernel));
    refill(list, h("ul", { class: "cw-files" }, ...entries), pager(data.pager, kernel));
  };
};
