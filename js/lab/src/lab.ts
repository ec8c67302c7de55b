// What is open, and the loop that steps and draws it.
import type { DrawOptions, Drawing } from "cairn-physics/3d";
import { DebugLines } from "cairn-physics/three";
import type { Object3D } from "three";
import { isFlat, vectorOf } from "./engines.js";
import { exhibits } from "./exhibits.js";
import { complain, element, say, setText } from "./panel/elements.js";
import { showFigures } from "./panel/figures.js";
import { markExhibit } from "./panel/gallery.js";
import { Clock } from "./play/clock.js";
import { open, type Opened, type Source } from "./play/opening.js";
import { Show } from "./play/show.js";
import type { Rival } from "./rapier/rival.js";
import { frame, reachOf, type Framing } from "./view/framing.js";
import { Stage } from "./view/stage.js";

export interface Feature {
  source: Source;
  title: string;
  /** Its name in the gallery. */
  exhibit?: string;
}

export class Lab {
  readonly clock = new Clock();
  readonly stage = new Stage(element("view"));
  feature: Feature | undefined;
  show: Show | undefined;

  #framing: Framing | undefined;
  #overlay: DebugLines<DrawOptions, Drawing> | undefined;
  #request: unknown;
  #lastFrame = 0;
  // Nothing is drawn while nothing changes.
  #isFrameDue = false;

  constructor() {
    this.stage.controls.addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(element("view"));
  }

  get reach(): number {
    return this.#framing ? reachOf(this.#framing) : 1;
  }

  /** Does what the visitor asked, shows any error, and draws the result. */
  act(work: () => unknown): void {
    new Promise((resolve) => resolve(work())).catch(complain).finally(() => this.redraw());
  }

  /** If it fails, what was open stays. Of two that overlap, the later one counts. */
  async open(wanted: Feature | Promise<Feature>, keepsCamera = false): Promise<void> {
    const request = (this.#request = {});
    document.body.ariaBusy = "true";
    try {
      const feature = await wanted;
      const opened = await open(feature.source);
      const rival = await this.#findRival(opened);
      if (this.#request === request) return this.#begin(feature, opened, rival, keepsCamera);
      if (!(rival instanceof Error)) rival?.dispose();
      opened.world.dispose();
    } finally {
      if (this.#request === request) document.body.ariaBusy = "false";
    }
  }

  async restart(): Promise<void> {
    if (this.feature) await this.open(this.feature, true);
  }

  reframe(): void {
    if (this.show && this.#framing) this.stage.lookAt(this.#framing, isFlat(this.show.world));
  }

  redraw(): void {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  async #findRival(opened: Opened): Promise<Rival | Error | undefined> {
    if (!element<HTMLInputElement>("rapier").checked) return undefined;
    return import("./rapier/rival.js").then((module) => module.Rival.of(opened)).catch((error: Error) => error);
  }

  #begin(feature: Feature, opened: Opened, rival: Rival | Error | undefined, keepsCamera: boolean): void {
    const exhibit = exhibits.find(({ name }) => name === feature.exhibit);
    const [centre, extents, from] = exhibit?.view?.map(vectorOf) ?? [];
    const framing = centre ? { centre, extents, from } : frame(opened);
    const show = new Show(opened, reachOf(framing) / 14, rival instanceof Error ? undefined : rival);
    const isSameLayout = keepsCamera && !show.rival === !this.show?.rival;
    this.show?.dispose();
    this.#overlay?.dispose();
    [this.feature, this.show, this.#framing] = [feature, show, framing];
    this.#overlay = new DebugLines(show.world);
    this.#overlay.material.depthTest = false;
    this.#present(show, this.#overlay);
    if (!isSameLayout) this.reframe();

    say(rival instanceof Error ? rival.message : "", "fault");
    setText("title", feature.title);
    setText("blurb", show.isLive ? (exhibit?.blurb ?? "") : "A recording. Every tick is checked against its digest.");
    document.title = `${feature.title} · Cairn lab`;
    element<HTMLFieldSetElement>("tools").disabled = !show.isLive;
    markExhibit(feature.exhibit);
  }

  #present({ cast, rival }: Show, overlay: Object3D): void {
    this.stage.present([[cast, overlay], ...(rival ? [[rival.cast]] : [])]);
    element("halves").hidden = !rival;
  }

  #frame(now: number): void {
    const { show, clock } = this;
    this.#isFrameDue = false;
    if (!show) return;
    try {
      clock.run(show, this.#lastFrame ? (now - this.#lastFrame) / 1000 : 0);
    } catch (error) {
      clock.isRunning = false;
      complain(error);
    }
    this.#lastFrame = clock.isRunning ? now : 0;
    if (clock.isRunning) this.redraw();

    const shown = [...element("overlays").querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
    this.#overlay?.update({ show: shown as DrawOptions["show"], mark_size: this.reach / 80, circle_sides: 16 });
    if (this.#overlay && !show.rival && !element("halves").hidden) this.#present(show, this.#overlay);
    show.cast.pose(clock.fraction);
    show.rival?.cast.pose(clock.fraction);
    this.stage.render();
    element("play").ariaPressed = String(clock.isRunning);
    element("halves").classList.toggle("stacked", this.stage.isStacked);
    showFigures(show);
  }
}
