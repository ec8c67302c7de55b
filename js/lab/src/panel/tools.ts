// The tool that only some scenes have a use for.
import { element } from "./elements.js";

/** Shows that one, and takes it up if `chooses`. */
export function offerTool(name: "shoot" | "dig" | undefined, chooses: boolean): void {
  const [first, ...inputs] = element("tools").querySelectorAll("input");
  for (const input of inputs.filter(({ value }) => value === "shoot" || value === "dig")) {
    input.disabled = input.value !== name;
    input.parentElement?.toggleAttribute("hidden", input.disabled);
    if (input.disabled && input.checked) first.checked = true;
    if (!input.disabled && chooses) input.checked = true;
  }
}
