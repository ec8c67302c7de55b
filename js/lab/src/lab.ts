// What is open, and the loop that steps and draws it.
import type { DrawOptions } from "cairn-physics/3d";
import type { Object3D } from "three";
import { isFlat, vectorOf } from "./engines.js";
import { exhibits } from "./exhibits.js";
import { complain, element, say, setText } from "./panel/elements.js";
import { showFigures } from "./panel/figures.js";
import { markExhibit } from "./panel/gallery.js";
import { Pad } from "./panel/pad.js";
import { offerTool } from "./panel/tools.js";
import { Clock } from "./play/clock.js";
import { open, type Opened, type Source } from "./play/opening.js";
import { Player } from "./play/player.js";
import { Show } from "./play/show.js";
import { wreckingToolOf } from "./play/wrecking.js";
import type { Rival } from "./rapier/rival.js";
import { closeUp, frame, reachOf, type Framing } from "./view/framing.js";
import { overlayOf, type Overlay } from "./view/overlay.js";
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

  readonly #pad = new Pad();
  #framing: Framing | undefined;
  #overlay: Overlay | undefined;
  #request: unknown;
  #lastFrame = 0;
  // The tick, and the part of one, that the camera last followed to.
  #followedTo = -Infinity;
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
    this.#followedTo = -Infinity;
  }

  /** Takes one step, with whatever the visitor's controls ask. Returns whether there are more to take. */
  step(): boolean {
    return this.show?.step({ ...this.#pad.take(), gaze: this.stage.gaze }, say) ?? false;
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
    const player = new Player(opened, exhibit?.player);
    const follows = !exhibit?.isStill && (player.role?.roams ?? false);
    const framing = centre ? { centre, extents, from, follows } : follows ? closeUp() : frame(opened);
    const show = new Show(opened, player, reachOf(framing) / 14, rival instanceof Error ? undefined : rival);
    const isSameLayout = keepsCamera && !follows && !show.rival === !this.show?.rival;
    this.show?.dispose();
    this.#overlay?.dispose();
    [this.feature, this.show, this.#framing] = [feature, show, framing];
    this.#overlay = overlayOf(show.world);
    this.#present(show, this.#overlay);
    if (!isSameLayout) this.reframe();

    say(rival instanceof Error ? rival.message : "", "fault");
    setText("title", feature.title);
    setText("blurb", show.isLive ? (exhibit?.blurb ?? "") : "A recording. Every tick is checked against its digest.");
    document.title = `${feature.title} · Cairn lab`;
    element<HTMLFieldSetElement>("tools").disabled = !show.isLive;
    offerTool(wreckingToolOf(show.world), !keepsCamera);
    markExhibit(feature.exhibit);
  }

  #present({ cast, rival }: Show, overlay: Object3D): void {
    this.stage.present([[cast, overlay], ...(rival ? [[rival.cast]] : [])]);
    element("halves").hidden = !rival;
  }

  #pose({ world, cast, rival, player, isLive }: Show): void {
    const [{ role }, { fraction }] = [player, this.clock];
    const followed = this.#framing?.follows ? role?.body : undefined;
    if (followed) cast.follow(followed);
    cast.pose(fraction);
    rival?.cast.pose(fraction);
    const time = world.tick + fraction;
    if (followed)
      this.stage.follow(cast.focus, Math.abs(time - this.#followedTo) / world.get().tick_rate, role?.course);
    this.#followedTo = time;
    this.#pad.show(isLive ? role : undefined);
  }

  #frame(now: number): void {
    const { show, clock } = this;
    this.#isFrameDue = false;
    if (!show) return;
    try {
      clock.run(this.#lastFrame ? (now - this.#lastFrame) / 1000 : 0, show.world.get().tick_rate, () => this.step());
    } catch (error) {
      clock.isRunning = false;
      complain(error);
    }
    this.#lastFrame = clock.isRunning ? now : 0;
    if (clock.isRunning) this.redraw();

    const shown = [...element("overlays").querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
    this.#overlay?.update({ show: shown as DrawOptions["show"], mark_size: this.reach / 80, circle_sides: 16 });
    if (this.#overlay && !show.rival && !element("halves").hidden) this.#present(show, this.#overlay);
    this.#pose(show);
    this.stage.render();
    element("play").ariaPressed = String(clock.isRunning);
    element("halves").classList.toggle("stacked", this.stage.isStacked);
    showFigures(show);
  }
}
