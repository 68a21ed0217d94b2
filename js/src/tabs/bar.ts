// The row of further tools, of which at most one is unfolded.
import { button, h, refill } from "../common/dom";
import type { Say } from "../common/types";
import { differences } from "./differences";
import { edit } from "./edit";
import { explore } from "./explore";
import { files } from "./files";
import { distances, leaderboard, stability } from "./many";
import { save } from "./save";
import type { Context, Tab } from "./tab";
import { threshold } from "./threshold";

const TABS: Record<string, Tab<never>> = {
  explore,
  differences,
  threshold,
  edit,
  leaderboard,
  distances,
  stability,
  files,
  save,
};

export class TabBar {
  private readonly bar = h("div", { class: "cw-tabs", role: "group" });
  private readonly body = h("div", { class: "cw-tab", role: "region" });
  readonly element = h("div", {}, this.bar, this.body);
  private mounted: { name: string; say: Say; show: (data: never) => void } | null = null;

  constructor(private readonly context: Context) {}

  update(): void {
    const { kernel, selection } = this.context;
    const { say } = kernel;
    const { tab, status } = kernel.state;
    const buttons = status.tabs.map(([name, label]) => {
      const open = name === tab?.name;
      const toggle = () => kernel.send("open_tab", { tab: open ? null : name });
      return button(name, toggle, { "aria-expanded": open }, label);
    });
    refill(this.bar, ...buttons);
    this.bar.setAttribute("aria-label", say("tools"));
    this.body.hidden = !tab;
    if (tab?.name !== this.mounted?.name || (this.mounted && say !== this.mounted.say)) {
      const hadFocus = this.body.contains(document.activeElement);
      selection.useTool(null);
      this.body.replaceChildren();
      this.body.setAttribute("aria-label", tab ? say(`tab_${tab.name}`) : "");
      const show = tab && TABS[tab.name]?.(this.body, this.context);
      this.mounted = tab && show ? { name: tab.name, say, show } : null;
      if (hadFocus) this.bar.querySelector<HTMLElement>('[aria-expanded="true"]')?.focus();
    }
    this.mounted?.show(tab?.data as never);
  }
}
