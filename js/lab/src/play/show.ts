// One open file: its world, its past, and its rival if there is one.
import type { Vector3 } from "three";
import { listOf, type World } from "../engines.js";
import type { Rival } from "../rapier/rival.js";
import { Cast } from "../view/cast.js";
import { letGo, pull, type Spot } from "./hand.js";
import type { Opened } from "./opening.js";
import { LiveTimeline, RecordedTimeline, type Timeline } from "./timeline.js";

export const KEPT_TIMES = 110;

export class Show {
  readonly world: World;
  readonly timeline: Timeline;
  /** A recording is not. */
  readonly isLive: boolean;
  readonly cast: Cast;
  /** The milliseconds of the last steps. */
  readonly times: number[] = [];
  readonly rival: { engine: Rival; cast: Cast; times: number[] } | undefined;

  constructor({ world, replay }: Opened, depth: number, rival?: Rival) {
    this.world = world;
    this.isLive = !replay;
    if (world.scene) world.scene.automatic = false;
    this.timeline = replay ? new RecordedTimeline(replay) : new LiveTimeline(world);
    this.cast = new Cast(world, world, depth);
    this.rival = rival && { engine: rival, cast: new Cast(world, rival, depth), times: [] };
    this.redress();
  }

  /** Returns false at the end of a recording. */
  step(): boolean {
    const { world, rival } = this;
    const act = (): void => world.scene?.applyActions();
    if (rival && world.scene?.info().action_count) rival.engine.mirror(act);
    else act();
    const time = this.timeline.advance();
    if (time === undefined) return false;
    keep(this.times, time);
    this.cast.record();
    if (rival) keep(rival.times, rival.engine.step());
    rival?.cast.record();
    return true;
  }

  seek(tick: number): void {
    this.timeline.seek(tick);
    if (this.isLive) letGo(this.world);
    this.rival?.engine.rebuild();
    this.redress();
  }

  /** Brings the picture up to date at once. */
  redress(): void {
    this.cast.snap();
    this.rival?.cast.snap();
  }

  /** Makes an edit in both engines. */
  edit(work: (world: World) => void): void {
    if (this.rival) this.rival.engine.mirror(() => work(this.world));
    else work(this.world);
    this.redress();
  }

  pull(spot: Spot, target: Vector3): void {
    if (!this.world.bodies.exists(spot.body)) return;
    pull(this.world, spot, target);
    this.rival?.engine.pull(spot, target);
  }

  letGo(): void {
    letGo(this.world);
    this.rival?.engine.letGo();
  }

  shove({ body, point }: Spot, impulse: Vector3): void {
    this.edit((world) => world.bodies.addImpulseAt(body, listOf(world, impulse), listOf(world, point)));
  }

  save(): Uint8Array {
    return this.world.scene?.save() ?? this.world.save();
  }

  dispose(): void {
    this.cast.dispose();
    this.rival?.cast.dispose();
    this.rival?.engine.dispose();
    this.world.dispose();
  }
}

function keep(times: number[], time: number): void {
  if (times.push(time) > KEPT_TIMES) times.shift();
}
