// The list of scenes. The page's address names the one that is open.
import { exhibits, type Exhibit } from "../exhibits.js";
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

export function watchGallery(open: (exhibit: Exhibit) => void): void {
  const openNamed = (hash: string): void => open(exhibits.find(({ name }) => `#${name}` === hash) ?? exhibits[0]);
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
