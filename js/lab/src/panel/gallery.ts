// The list of scenes. The page's address names the one that is open.
import { exhibits, sourceOfExhibit } from "../exhibits.js";
import type { Lab } from "../lab.js";
import { element } from "./elements.js";

function make(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function markExhibit(name: string | undefined): void {
  for (const link of element("scenes").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  history.replaceState(null, "", name ? `#${name}` : location.pathname + location.search);
  element("menu").ariaExpanded = "false";
}

export function watchGallery(lab: Lab): void {
  const openNamed = (hash: string): void => {
    const { name, title } = exhibits.find((exhibit) => `#${exhibit.name}` === hash) ?? exhibits[0];
    lab.act(() => lab.open({ source: sourceOfExhibit(name), title, exhibit: name }));
  };
  exhibits.forEach(({ name, title, group }, index) => {
    if (group !== exhibits[index - 1]?.group) element("scenes").append(make("h3", group));
    const link = Object.assign(make("a", title), { href: `#${name}` });
    link.append(make("small", name.slice(-2).toUpperCase()));
    link.addEventListener("click", () => location.hash === `#${name}` && openNamed(location.hash));
    element("scenes").append(link);
  });
  addEventListener("hashchange", () => openNamed(location.hash));
  openNamed(location.hash);
}
