// What causal_widget/_panel/state.py sends, and the line back to it.
import type { Legend, Note, Say, Scene, Sheet, Styles } from "./common/types";

export interface Drawing {
  scene: Scene;
  /** SVG markup, escaped by Python, in the matrix view. */
  matrix: string;
  windowed: boolean;
  fits: number;
  legend: Legend;
  notes: Note[];
}

export interface State {
  chrome: {
    lang: string;
    followsBrowser: boolean;
    strings: Record<string, string>;
    styles: Styles;
  };
  drawing: Drawing | null;
  sheet: Sheet | null;
  status: {
    reference: string | null;
    estimate: string | null;
    only: string | null;
    focus: string | null;
    errors: string[];
    tabs: [string, string][];
  };
  tab: { name: string; data: unknown } | null;
}

/** The part of a widget model that is used here. */
export interface Model {
  get(name: string): unknown;
  on(event: string, callback: (...args: never[]) => void): void;
  off(event: string, callback: (...args: never[]) => void): void;
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  widget_manager: { get_model(id: string): Promise<Model> };
}

type Arguments = Record<string, unknown>;
const PARTS = ["chrome", "drawing", "sheet", "status", "tab"] as const;

export class Kernel {
  state = {} as State;
  say: Say = (key) => key;
  private readonly texts: Record<string, unknown> = {};
  private readonly waiting = new Map<string, (file: DataView | undefined) => void>();
  private readonly queued = new Map<string, Arguments | null>();

  constructor(
    private readonly model: Model,
    signal: AbortSignal,
  ) {
    listen(model, "msg:custom", signal, (answer: { request: string }, files?: DataView[]) => {
      this.waiting.get(answer.request)?.(files?.[0]);
      this.waiting.delete(answer.request);
    });
    this.read();
  }

  /** Parse the parts that have changed. The others stay the very same objects. */
  read(): void {
    const { chrome } = this.state;
    for (const part of PARTS) {
      const text = this.model.get(part);
      if (text !== this.texts[part])
        this.state = { ...this.state, [part]: JSON.parse(String(text)) };
      this.texts[part] = text;
    }
    const { strings } = this.state.chrome;
    if (chrome !== this.state.chrome) this.say = (key) => strings[key] ?? key;
  }

  send(action: string, values: Arguments = {}): void {
    this.model.send({ action, ...values });
  }

  /** Resolves once the kernel has dealt with it, with the file that it sends back, if any. */
  ask(action: string, values: Arguments = {}, data?: ArrayBuffer): Promise<DataView | undefined> {
    const request = Math.random().toString(36).slice(2);
    return new Promise((resolve) => {
      this.waiting.set(request, resolve);
      this.model.send({ action, request, ...values }, undefined, data && [data]);
    });
  }

  /** For sliders and typing: one message at a time is under way, and the last value wins. */
  async sendLatest(action: string, values: Arguments): Promise<void> {
    const busy = this.queued.has(action);
    this.queued.set(action, values);
    if (busy) return;
    for (let next: Arguments | null | undefined = values; next; next = this.queued.get(action)) {
      this.queued.set(action, null);
      await this.ask(action, next);
    }
    this.queued.delete(action);
  }

  isBusyWith(action: string): boolean {
    return this.queued.has(action);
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
