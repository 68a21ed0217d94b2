// The line to causal_widget/_panel: what it has sent, and what it has yet to answer.
import type { Action, Aside, Screen } from "../common/types";
import { Asides, type Piece } from "./asides";

/** The part of a widget model that is used here. */
export interface Model {
  get(name: string): unknown;
  on(event: string, callback: (...args: never[]) => void): void;
  off(event: string, callback: (...args: never[]) => void): void;
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  comm_live?: boolean;
  widget_manager: {
    get_model(id: string): Promise<Model>;
    kernel?: { status: string } | null;
    context?: Notebook;
  };
}

/** The open document, as JupyterLab and Notebook 7 give it. */
export interface Notebook {
  path: string;
  pathChanged: { connect(slot: () => void): void; disconnect(slot: () => void): void };
}

export interface SavedFile {
  name: string;
  content: DataView<ArrayBuffer>;
}

interface Request {
  id: string;
  action: Action;
  file?: SavedFile;
  resolve(file: SavedFile | undefined): void;
}

type Move = Extract<Action, { action: "move" }>;

const PARTS = ["chrome", "drawing", "sheet", "status", "tool"] as const satisfies (keyof Screen)[];
const POLL_MS = 1000;

export class Kernel {
  screen = {} as Screen;
  /** False once the kernel has gone, and in a notebook that was saved with its widgets. */
  isLive = true;
  /** Unsaved work as a saved panel. It is undefined while it has yet to come. */
  backup: Piece[] | null | undefined;
  /** The drags that the backup lacks. */
  unheard: Move[] = [];
  /** In VS Code a restarted kernel looks alive until something is sent to it. */
  private hasRefused = false;
  private readonly asides = new Asides();
  private readonly texts: Record<string, unknown> = {};
  private requests: Request[] = [];
  private readonly latest = new Map<string, Action | null>();

  /** `model` is that of the Bridge in controls.py. */
  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    const receive = (about: Aside | { request: string; name: string }, attached: Piece[]) => {
      if ("serial" in about) return this.asides.receive(about, attached);
      const [request, [content]] = [this.requests.find(({ id }) => id === about.request), attached];
      if (request && content) request.file = { name: about.name, content };
    };
    listen(model, "msg:custom", signal, receive);
    listen(model, "change:serial", signal, () => {
      this.hasRefused = false;
      this.read();
      const answered = this.requests.findIndex(({ id }) => id === model.get("answered")) + 1;
      const heard = this.requests.slice(0, answered).map(({ action }) => action);
      this.unheard = this.unheard.filter((move) => !heard.includes(move));
      this.settle(answered);
      this.askForAside();
    });
    listen(model, "comm_live_update", signal, this.check);
    const poll = setInterval(this.check, POLL_MS);
    signal.addEventListener("abort", () => clearInterval(poll));
    this.isLive = this.hasKernel();
    this.read();
  }

  get isBusy(): boolean {
    return this.requests.length > 0 || this.latest.size > 0;
  }

  /** Resolves once the kernel has dealt with it, with the file that it sends back, if any. */
  send = (action: Action, data?: ArrayBuffer): Promise<SavedFile | undefined> => {
    if (action.action === "move") this.unheard = [...this.unheard, action];
    if (!this.isLive) {
      this.changed();
      return Promise.resolve(undefined);
    }
    return new Promise((resolve) => {
      const id = Math.random().toString(36).slice(2);
      this.requests.push({ id, action, resolve });
      try {
        this.model.send({ ...action, request: id }, undefined, data && [data]);
      } catch {
        this.hasRefused = true;
        this.check();
      }
      this.changed();
    });
  };

  /** A view that was made after an update has missed what came beside it. */
  askForAside(): void {
    const hasAsked = this.requests.some(({ action }) => action.action === "resend");
    if (this.backup === undefined && !hasAsked) void this.send({ action: "resend" });
  }

  /** For sliders and typing: one message at a time is under way, and the last value wins. */
  async sendLatest(action: Action): Promise<void> {
    const kind = action.action;
    const isUnderWay = this.latest.has(kind);
    this.latest.set(kind, action);
    if (isUnderWay) return;
    for (let next: Action | null | undefined = action; next; next = this.latest.get(kind)) {
      this.latest.set(kind, null);
      await this.send(next);
    }
    this.latest.delete(kind);
    this.changed();
  }

  private readonly check = () => {
    if (this.isLive === this.hasKernel()) return;
    this.isLive = !this.isLive;
    this.settle(this.requests.length);
  };

  private hasKernel(): boolean {
    if (this.hasRefused) return false;
    const { comm_live, widget_manager } = this.model;
    const { kernel } = widget_manager;
    return comm_live !== false && kernel !== null && kernel?.status !== "dead";
  }

  /** The kernel answers in order, so the earliest requests are done with. */
  private settle(count: number): void {
    for (const { resolve, file } of this.requests.splice(0, count)) resolve(file);
    this.changed();
  }

  /** Parse the parts that have changed. The others stay the very same objects. */
  private read(): void {
    const aside = this.model.get("has_aside")
      ? this.asides.take(this.model.get("serial") as number)
      : { parts: {} as Aside["parts"], backup: null };
    this.backup = aside?.backup;
    for (const part of PARTS) {
      const text = aside?.parts[part] ?? this.model.get(part);
      if (text === this.texts[part]) continue;
      this.screen = { ...this.screen, [part]: JSON.parse(String(text)) };
      this.texts[part] = text;
    }
  }
}

export function listen(
  model: Model,
  event: string,
  signal: AbortSignal,
  callback: (...args: never[]) => void,
): void {
  if (signal.aborted) return;
  model.on(event, callback);
  signal.addEventListener("abort", () => model.off(event, callback));
}
