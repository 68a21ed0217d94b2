import { button, checkbox, h, refill } from "../common/dom";
import { line, radios, type Tab } from "./tab";

interface Data {
  views: string[][];
  levels: string[][];
  view: string;
  level: string;
  weighted: boolean;
  weights: boolean;
  query: string;
  matches: string[];
}

export const explore: Tab<Data> = (body, { kernel, selection }) => {
  const { say } = kernel;
  const first = kernel.state.tab?.data as Data;
  const view = radios(say("view"), first.views, (view) => kernel.send("choose", { view }));
  const level = radios(say("level"), first.levels, (level) => kernel.send("choose", { level }));
  const languages = [
    ["en", "English"],
    ["ja", "日本語"],
  ];
  const language = radios(say("language"), languages, (lang) => kernel.send("choose", { lang }));
  const only = checkbox(say("differences_only"), (on) =>
    kernel.send("isolate", { only: on ? "shd" : null }),
  );
  const weights = checkbox(say("weights"), (shown) => kernel.send("show_weights", { shown }));
  const matches = h("div", { class: "cw-line", "aria-live": "polite" });
  let best: string | undefined;
  const search = h("input", {
    type: "search",
    value: first.query,
    placeholder: say("find"),
    "aria-label": say("find"),
    oninput: () => kernel.sendLatest("find", { query: search.value }),
    onkeydown: async (event) => {
      // Enter also confirms a conversion in a Japanese input method.
      if (!(event instanceof KeyboardEvent) || event.key !== "Enter" || event.isComposing) return;
      await kernel.ask("find", { query: search.value });
      if (best !== undefined) await selection.seekNode(best);
    },
  });
  const relayout = button(
    "relayout",
    () => kernel.send("relayout"),
    { class: "cw-button" },
    say("relayout"),
  );
  body.append(
    line(view.element, level.element, language.element),
    line(search, only.label, weights.label, relayout),
    matches,
  );
  return (data) => {
    view.set(data.view);
    level.set(data.level);
    language.set(kernel.state.chrome.lang);
    only.input.checked = kernel.state.status.only === "shd";
    weights.input.checked = data.weights;
    weights.label.hidden = !data.weighted;
    [best] = data.matches;
    refill(
      matches,
      ...data.matches.map((name) =>
        button(name, () => selection.seekNode(name), { class: "cw-button" }, name),
      ),
      data.query.trim() !== "" && best === undefined && say("no_match"),
    );
  };
};
