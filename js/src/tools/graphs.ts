// The tool for all the panel's graphs. Each section is one way to look at them.
import { choiceBar } from "../common/controls";
import { type Child, h } from "../common/page";
import type { GraphsTool } from "../common/types";
import type { Context } from "../panel/context";
import { fitSection } from "./claims";
import { dataSection } from "./columns";
import { graphList } from "./graph_list";
import { distances, edgesByGraph, leaderboard } from "./graph_tables";
import { learnSection } from "./learn";
import { runsPlot } from "./runs";

export function graphsTool(context: Context, { sections, content }: GraphsTool): Child[] {
  const { say, send } = context;
  const options = sections.map((value) => ({ value, label: say(`section_${value}`) }));
  const bar = choiceBar(say("tool_graphs"), options, content.section, (section) =>
    send({ action: "open_section", section }),
  );
  return [
    sections.length > 1 && h("header", { class: "cw-sections" }, bar),
    h("div", { key: content.section, class: "cw-section" }, ...section(context, content)),
  ];
}

function section(context: Context, content: GraphsTool["content"]): Child[] {
  switch (content.section) {
    case "fit":
      return fitSection(context, content);
    case "data":
      return dataSection(context, content);
    case "learn":
      return learnSection(context, content);
    case "runs":
      return runsPlot(context, content);
    case "files":
      return graphList(context, content);
    case "leaderboard":
      return leaderboard(context, content);
    case "distances":
      return distances(context, content);
    case "edges":
      return edgesByGraph(context, content);
  }
}
