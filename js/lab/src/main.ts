import { sourceOfExhibit } from "./exhibits.js";
import { Lab } from "./lab.js";
import { watchControls } from "./panel/controls.js";
import { complain, element, say } from "./panel/elements.js";
import { watchGallery } from "./panel/gallery.js";
import { watchPointer } from "./panel/pointer.js";

addEventListener("error", ({ message }) => complain(message));

function start(): void {
  const lab = new Lab();
  lab.clock.isRunning = !new URLSearchParams(location.search).has("paused");
  element<HTMLDetailsElement>("figures").open = matchMedia("(min-width: 960px)").matches;
  element("view").addEventListener("webglcontextlost", () => {
    lab.clock.isRunning = false;
    say("The browser has taken the graphics context away. The scene is paused until it comes back.", "fault");
  });
  element("view").addEventListener("webglcontextrestored", () => lab.act(() => say("The graphics are back.")));
  watchControls(lab);
  watchPointer(lab);
  watchGallery(({ name, title }) => lab.act(() => lab.open({ source: sourceOfExhibit(name), title, exhibit: name })));
}

try {
  start();
} catch (error) {
  complain(`The lab needs WebGL 2. ${(error as Error).message}`);
}
