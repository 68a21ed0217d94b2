// What clicks in the picture and in tables mean: choosing a pair, focusing, or editing.
import type { Stage, StageEvents, TappedEdge } from "./canvas/stage";
import { pairKey } from "./common/differences";
import type { Kernel } from "./state";

export class Selection implements StageEvents {
  /** Set by the Edit tab while a copy is being edited. */
  tool: string | null = null;
  /** A pair of nodes, or the cause of an edge that is being added. */
  private names: string[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly stage: () => Stage,
    private readonly changed: () => void,
  ) {}

  get key(): string | null {
    const [a, b] = this.names;
    return a !== undefined && b !== undefined ? pairKey(a, b) : null;
  }

  useTool(tool: string | null): void {
    if (tool === this.tool) return;
    this.tool = tool;
    this.names = [];
    this.stage().choose([]);
  }

  choose(names: string[]): void {
    this.names = names;
    this.stage().choose(names);
    this.changed();
  }

  /** Choose a pair from a table, and bring it into sight. */
  async seekPair(names: string[]): Promise<void> {
    this.choose(names);
    if (names[0] === undefined) return;
    if (this.kernel.state.drawing?.windowed) await this.kernel.ask("reveal", { names });
    this.stage().viewport.seek(names[0]);
  }

  async seekNode(name: string): Promise<void> {
    await this.kernel.ask("focus", { name });
    this.stage().viewport.seek(name);
  }

  moved(name: string, x: number, y: number): void {
    this.kernel.send("move", { name, x, y });
  }

  tappedNode(name: string | null, editable: boolean): void {
    const { status, drawing } = this.kernel.state;
    const [source] = this.names.length === 1 ? this.names : [];
    if (this.tool === "add" && editable && name !== null && name !== source) {
      if (source !== undefined) this.kernel.send("edit", { tool: "add", source, target: name });
      this.choose(source === undefined ? [name] : []);
      return;
    }
    this.choose([]);
    if (this.tool !== null && editable) return;
    // In a window on a large graph, another click brings in more neighbours.
    const focus = name === status.focus && !drawing?.windowed ? null : name;
    if (focus !== null || status.focus !== null) this.kernel.send("focus", { name: focus });
  }

  tappedEdge({ source, target, mark, side }: TappedEdge): void {
    if (this.tool !== null && this.tool !== "add" && side !== "reference") {
      this.kernel.send("edit", { tool: this.tool, source, target, mark });
    } else this.choose([source, target]);
  }
}
