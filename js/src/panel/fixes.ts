import type { Action } from "../common/types";
import type { Context } from "./context";
import { chooseFiles } from "./files";

/** What a notice's button does. One that names a control leads to that very control. */
export function fixer(context: Context): (action: Action) => void {
  const { root, say, kernel } = context;
  return async (action) => {
    if (action.action !== "inspect" || !action.control) await kernel.send(action);
    else if (action.control === "replace") chooseFiles(context, action.name);
    else {
      await kernel.send(action);
      const controls = [...root.querySelectorAll<HTMLElement>(".cw-settings [aria-label]")];
      const label = say(action.control);
      controls.find(({ ariaLabel }) => ariaLabel === label)?.focus({ preventScroll: true });
    }
  };
}
