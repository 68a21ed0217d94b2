// The anywidget entry point: one call of `render` for each place that a panel is shown in.
import { h, update } from "./common/page";
import type { Model } from "./panel/kernel";
import { mount } from "./panel/mount";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const life = new AbortController();
    el.classList.add("cw-around");
    mount(model, el, life.signal).catch((error) => {
      update(el, [
        h("div", { class: "cw-notice cw-error", role: "alert" }, `causal_widget: ${error}`),
      ]);
      console.error(error);
    });
    return () => life.abort();
  },
};
