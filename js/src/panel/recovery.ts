// Unsaved work is copied to the browser's storage, and offered to the next panel of its cell.
import { button } from "../common/controls";
import { type Child, h } from "../common/page";
import type { Owner } from "../common/types";
import type { Context } from "./context";
import { backupFile, panelSaver, sendInPieces } from "./files";
import type { Notebook } from "./kernel";
import { addKey, type Copy, changeCopies, storedCopies, tabName } from "./storage";

const DAY_MS = 86_400_000;
const [DAYS, DAYS_IN_A_TAB] = [7, 1];

export class Recovery {
  /** Whether the last attempt to store a copy failed. */
  isBlocked = false;
  /** Copies that have left the storage, and can be put back while this view lasts. */
  discarded: Copy[] = [];
  private offers: Copy[] = [];
  // What was last stored. A view that opens on saved work has nothing to delete.
  private stored: unknown[] = [0];

  constructor(
    private readonly owner: Owner,
    private readonly notebook: Notebook | undefined,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    // The kernel knows only the name that the notebook had when it started.
    const followRename = () => {
      const panels = [owner.panel, ...this.offers.map(({ panel }) => panel)];
      void this.attempt(() => addKey(panels, this.cellInNotebook()));
    };
    notebook?.pathChanged.connect(followRename);
    signal.addEventListener("abort", () => notebook?.pathChanged.disconnect(followRename));
  }

  async findOffers(): Promise<void> {
    await this.attempt(async () => {
      const [copies, cells] = [await storedCopies(), [...this.cells(), ...this.owner.formerly]];
      const isEarlier = ({ panel }: Copy) => panel !== this.owner.panel;
      this.offers = copies.filter(isEarlier).filter((c) => c.cells.some((k) => cells.includes(k)));
    });
    this.changed();
  }

  offer({ screen, kernel }: Context): Copy | undefined {
    const isOpen = ({ panel }: Copy) => !screen.status.recovered.includes(panel);
    return kernel.isLive ? this.offers.find(isOpen) : undefined;
  }

  discard(copy: Copy): void {
    this.offers = this.offers.filter((other) => other !== copy);
    this.discarded = [copy, ...this.discarded];
    void this.attempt(() => changeCopies([copy.panel]));
    this.changed();
  }

  undoDiscard(copy: Copy): void {
    this.discarded = this.discarded.filter((other) => other !== copy);
    this.offers = [copy, ...this.offers];
    void this.attempt(() => changeCopies([], { ...copy, cells: [...copy.cells, ...this.cells()] }));
    this.changed();
  }

  forgetDiscarded(): void {
    this.discarded = [];
    this.changed();
  }

  /** Store what is on screen, or delete the copy once it is saved. */
  keepUp(context: Context): void {
    const { kernel, screen, isSwitchedOn } = context;
    const { unsaved, recovered, work } = screen.status;
    const now = unsaved ? [kernel.backup, kernel.unheard, isSwitchedOn] : [recovered.length];
    if (now.every((part, i) => part === this.stored[i])) return;
    this.stored = now;
    const [{ panel, perTab }, file, time] = [this.owner, backupFile(context), Date.now()];
    const expires = time + DAY_MS * (perTab ? DAYS_IN_A_TAB : DAYS);
    // A copy that was restored goes only once its work is somewhere else.
    if (file) {
      const copy = () => ({ panel, cells: this.cells(), time, expires, names: work, file });
      void this.attempt(() => changeCopies(recovered, copy()));
    } else if (!unsaved && kernel.isLive) {
      void this.attempt(() => changeCopies([panel, ...recovered]));
    }
  }

  private cells(): string[] {
    const { cells, perTab } = this.owner;
    if (perTab) return cells.map((cell) => `${tabName()} ${location.pathname} ${cell}`);
    return this.notebook ? [...cells, this.cellInNotebook()] : cells;
  }

  private cellInNotebook(): string {
    return `${this.notebook?.path} ${this.owner.cell}`;
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    const isBlocked = await (async () => work())().then(
      () => false,
      () => true,
    );
    if (isBlocked === this.isBlocked) return;
    this.isBlocked = isBlocked;
    this.changed();
  }
}

/** Whether there is unsaved work of which the browser has no copy. */
export function isAtRisk({ screen, kernel, recovery }: Context): boolean {
  return screen.status.unsaved && (kernel.backup === null ? kernel.isLive : recovery.isBlocked);
}

/** The offer of a copy, and the warning that there is none. They stand where a panel starts. */
export function recoveryBar(context: Context): Child {
  const { recovery, kernel, screen, local, say, change } = context;
  const copy = recovery.offer(context);
  const lack = kernel.backup === null ? "too_large_to_keep" : "storage_blocked";
  const line = (kind: string, text: string, ...buttons: Child[]) =>
    h(
      "div",
      { class: `cw-notice ${kind}`, role: "status" },
      h("span", {}, text),
      h("span", { class: "cw-fixes" }, ...buttons),
    );
  const [discarded] = recovery.discarded;
  if (!copy && !discarded && !isAtRisk(context)) return null;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const restore = async ({ file, panel: key, names }: Copy) => {
    change({ uploading: names.join(", ") });
    const uploadErrors: string[] = [];
    const sending = sendInPieces(kernel, file, (last) => ({ action: "recover", key, last }));
    await sending.catch((reason) => uploadErrors.push(`${say("recovery")}: ${reason}`));
    change({ uploading: null, uploadErrors });
  };
  return h(
    "div",
    { class: "cw-recovery", role: "group", "aria-label": say("recovery") },
    copy &&
      line(
        "cw-info",
        say("offer", {
          time: new Date(copy.time).toLocaleString(screen.chrome.lang, style),
          names: copy.names.join(", "),
        }),
        button(say("restore"), local.uploading ? null : () => void restore(copy)),
        button(say("discard"), () => recovery.discard(copy)),
      ),
    discarded &&
      line(
        "cw-info",
        say("discarded", { names: discarded.names.join(", ") }),
        button(say("undo"), () => recovery.undoDiscard(discarded)),
        button(say("dismiss"), () => recovery.forgetDiscarded()),
      ),
    isAtRisk(context) &&
      line("cw-warning", say(lack), button(say("save_panel"), panelSaver(context))),
  );
}
