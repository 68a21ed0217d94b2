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

type Section = GraphsTool["content"]["section"];

const TABLES: Section[] = ["leaderboard", "distances", "edges"];
// With more sections than one row holds, the tables of all the graphs share a place in it.
const MOST_IN_A_ROW = 4;

export function graphsTool(context: Context, { sections, content }: GraphsTool): Child[] {
  const { say, send } = context;
  const open = (section: Section) => send({ action: "open_section", section });
  const option = (value: Section) => ({ value, label: say(`section_${value}`) });
  const folded = sections.length > MOST_IN_A_ROW ? sections.filter((s) => TABLES.includes(s)) : [];
  const isInFold = folded.includes(content.section);
  const options = [
    ...sections.filter((each) => !folded.includes(each)).map(option),
    ...folded.slice(0, 1).map((value) => ({ value, label: say("section_tables") })),
  ];
  const chosen = (isInFold && folded[0]) || content.section;
  return [
    sections.length > 1 &&
      h(
        "header",
        { class: "cw-sections" },
        choiceBar(say("tool_graphs"), options, chosen, open),
        isInFold && choiceBar(say("section_tables"), folded.map(option), content.section, open),
      ),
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
