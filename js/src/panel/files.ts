// Files on their way to the kernel, and back.
import type { Action } from "../common/types";
import type { Context } from "./context";
import type { Kernel } from "./kernel";

// Jupyter drops the connection on a message of more than 10 MB.
const PIECE = 2 ** 21;

export async function sendInPieces(kernel: Kernel, file: Blob, action: (last: boolean) => Action) {
  for (let start = 0; kernel.isLive && (start === 0 || start < file.size); start += PIECE) {
    const piece = await file.slice(start, start + PIECE).arrayBuffer();
    await kernel.send(action(start + PIECE >= file.size), piece);
  }
}

function sendFile(kernel: Kernel, file: File, replaces: string | null): Promise<void> {
  const about = {
    action: "upload",
    key: String(Math.random()),
    file: file.name,
    replaces,
  } as const;
  return sendInPieces(kernel, file, (last) => ({ ...about, last }));
}

export async function upload(context: Context, files: File[], replaces: string | null = null) {
  const { kernel, say, change } = context;
  const uploadErrors: string[] = [];
  for (const file of files) {
    change({ uploading: file.name });
    const fail = (reason: unknown) => uploadErrors.push(`${file.name}: ${reason}`);
    if (file.size > kernel.screen.status.mostBytes) fail(say("too_large"));
    else await sendFile(kernel, file, replaces).catch(fail);
  }
  change({ uploading: null, uploadErrors });
}

/** The one file input serves every button, and remembers which graph a file is to replace. */
export function chooseFiles({ root }: Context, replaces: string | null = null): void {
  const input = root.querySelector<HTMLInputElement>('input[type="file"]');
  if (!input) return;
  input.multiple = replaces === null;
  input.name = replaces ?? "";
  input.click();
}

export function filesChosen(context: Context, input: HTMLInputElement): void {
  void upload(context, [...(input.files ?? [])], input.name || null);
  Object.assign(input, { value: "", name: "", multiple: true });
}

/** The figure at three times its size, or as large as a canvas can safely be. */
async function rasterise(figure: Blob): Promise<Blob | null> {
  const image = new Image();
  image.src = URL.createObjectURL(figure.slice(0, figure.size, "image/svg+xml"));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(3, 8000 / Math.max(image.width, image.height));
  const [width, height] = [Math.round(image.width * scale), Math.round(image.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export async function download(kernel: Kernel, action: Action, asPng = false): Promise<void> {
  const file = await kernel.send(action);
  if (!file) return; // the panel shows why
  const original = new Blob([file.content], { type: "application/octet-stream" });
  const blob = asPng ? await rasterise(original) : original;
  if (blob) offer(blob, asPng ? file.name.replace(/svg$/, "png") : file.name);
}

/** The panel as the kernel last sent it, with what has been done on screen since. */
export function backupFile({ kernel, isSwitchedOn }: Context): Blob | null {
  const near = (value: number) => Math.max(-1e6, Math.min(value, 1e6));
  const moves = kernel.unheard.map(({ name, x, y }) => [name, near(x), near(y)]);
  const end = `,"unheard":${JSON.stringify({ highlight: isSwitchedOn, moves })}}\n`;
  return kernel.backup ? new Blob([...kernel.backup, end]) : null;
}

/** How to save the panel, if it can be: by the kernel, or else from what it sent before it went. */
export function panelSaver(context: Context): (() => void) | null {
  const { kernel } = context;
  if (!kernel.isLive && !kernel.backup) return null;
  return async () => {
    // This very request may be what shows that the kernel has gone.
    await download(kernel, { action: "download", suffix: ".cwpanel" });
    const file = kernel.isLive ? null : backupFile(context);
    if (file) offer(file, "panel.cwpanel");
  };
}

function offer(blob: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
