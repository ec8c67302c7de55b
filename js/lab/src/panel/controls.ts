// The buttons, the keys and dropped files.
import { get, set } from "idb-keyval";
import type { Lab } from "../lab.js";
import { sourceOf, type Source } from "../play/opening.js";
import { element, say } from "./elements.js";
import { hasOwnUse } from "./pad.js";

const SLOT = "cairn-lab-save";

interface Saved {
  title: string;
  /** The gallery's, if it came from there. */
  exhibit: string | undefined;
  source: Source;
}

// Where there is something to play, that has the space bar and the arrows.
const keys: Record<string, string | undefined> = {
  " ": "#play",
  p: "#play",
  ",": "#back",
  ".": "#forward",
  r: "#restart",
  ArrowLeft: "#back",
  ArrowRight: "#forward",
  1: "[value=drag]",
  2: "[value=shove]",
  3: "[value=spawn]",
  4: "[value=shoot]:enabled, [value=dig]:enabled",
};

function watchFiles(lab: Lab): void {
  const openAll = (list: FileList | null | undefined): void => {
    const files = [...(list ?? [])];
    if (files.length > 0) lab.act(() => lab.open(sourceOf(files).then((source) => ({ source, title: source.name }))));
  };
  const input = element<HTMLInputElement>("open");
  input.addEventListener("change", () => {
    openAll(input.files);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openAll(event.dataTransfer?.files);
    });
  }
}

function watchKeys(): void {
  addEventListener("keydown", (event) => {
    const selector = keys[event.key];
    if (!selector || event.defaultPrevented || hasOwnUse(event) || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    document.querySelector<HTMLElement>(selector)?.click();
  });
}

export function watchControls(lab: Lab): void {
  const on = (id: string, type: string, work: (input: HTMLInputElement) => unknown): void =>
    element(id).addEventListener(type, () => lab.act(() => work(element(id))));
  const paused = (work: (input: HTMLInputElement) => unknown) => (input: HTMLInputElement) => {
    lab.clock.isRunning = false;
    work(input);
  };

  on("play", "click", () => (lab.clock.isRunning = !lab.clock.isRunning));
  on(
    "forward",
    "click",
    paused(() => lab.step()),
  );
  on(
    "back",
    "click",
    paused(() => lab.show?.seek(lab.show.world.tick - 1)),
  );
  on(
    "timeline",
    "input",
    paused((input) => lab.show?.seek(input.valueAsNumber)),
  );
  on("restart", "click", () => lab.restart());
  on("rapier", "change", () => lab.restart());
  on("speed", "change", (input) => (lab.clock.speed = Number(input.value)));
  on("reframe", "click", () => lab.reframe());
  on("overlays", "change", () => undefined);
  on("figures", "toggle", () => undefined);
  on("dismiss", "click", () => say(""));
  on("menu", "click", (button) => (button.ariaExpanded = String(button.ariaExpanded !== "true")));
  on("view", "pointerdown", () => {
    element("menu").ariaExpanded = "false";
    element<HTMLDetailsElement>("more").open = false;
  });

  const restore = element<HTMLButtonElement>("restore");
  on("save", "click", async () => {
    const { show, feature } = lab;
    if (!show || !feature) return;
    const { tick, dimension } = show.world;
    const source = { name: feature.source.name, bytes: show.save(), dimension };
    await set(SLOT, { title: feature.title, exhibit: feature.exhibit, source } satisfies Saved);
    restore.disabled = false;
    say(`Saved tick ${tick} in this browser.`);
  });
  on("restore", "click", async () => {
    const saved = await get<Saved>(SLOT);
    if (saved) await lab.open(saved);
  });
  // A browser that forbids storage says so when asked to save.
  get(SLOT).then(
    (saved) => (restore.disabled = !saved),
    () => undefined,
  );

  watchFiles(lab);
  watchKeys();
}
