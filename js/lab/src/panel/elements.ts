// The page's elements, and its one place for messages. All text from files goes in as text.

export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Type;
}

export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

let fading: ReturnType<typeof setTimeout> | undefined;

/** A fault stays until it is dismissed or something else is said. */
export function say(text: string, kind: "fault" | "news" = "news"): void {
  clearTimeout(fading);
  setText("notice-text", text);
  element("notice").hidden = text === "";
  element("notice").className = kind;
  if (kind === "news" && text) fading = setTimeout(() => say(""), 2500);
}

export function complain(error: unknown): void {
  say(error instanceof Error ? error.message : String(error), "fault");
}
