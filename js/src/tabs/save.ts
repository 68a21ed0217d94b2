import { button, h } from "../common/dom";
import { line, type Tab } from "./tab";

const TYPES = { svg: "image/svg+xml", png: "image/svg+xml", html: "text/html", csv: "text/csv" };

/** The figure at three times its size, or as large as a canvas can safely be. */
async function rasterise(figure: Blob): Promise<Blob | null> {
  const image = h("img", { src: URL.createObjectURL(figure) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(3, 8000 / Math.max(image.width, image.height));
  const [width, height] = [Math.round(image.width * scale), Math.round(image.height * scale)];
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export const save: Tab<unknown> = (body, { kernel }) => {
  const download = async (kind: string, type: string) => {
    const data = await kernel.ask("download", { suffix: kind === "png" ? ".svg" : `.${kind}` });
    if (!data) return; // the panel shows why
    const file = new Blob([data as DataView<ArrayBuffer>], { type });
    const blob = kind === "png" ? await rasterise(file) : file;
    if (!blob) return;
    const { reference, estimate } = kernel.state.status;
    const name = `${reference}_vs_${estimate}`.replace(/[^\p{L}\p{N}_.-]+/gu, "_").slice(0, 80);
    const link = h("a", { href: URL.createObjectURL(blob), download: `${name}.${kind}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  const buttons = Object.entries(TYPES).map(([kind, type]) =>
    button(kind, () => download(kind, type), { class: "cw-button" }, kernel.say(kind)),
  );
  body.append(line(h("span", { class: "cw-hint" }, kernel.say("download")), ...buttons));
  return () => {};
};
