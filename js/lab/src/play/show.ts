// One open file: its world, its past, and its rival if there is one.
import type { Vector3 } from "three";
import { listOf, type World } from "../engines.js";
import type { Rival } from "../rapier/rival.js";
import { Cast } from "../view/cast.js";
import { letGo, pull, type Spot } from "./hand.js";
import type { Opened } from "./opening.js";
import type { Player } from "./player.js";
import type { Intent } from "./roles/role.js";
import { LiveTimeline, RecordedTimeline, type Timeline } from "./timeline.js";

export const KEPT_TIMES = 110;

export class Show {
  readonly world: World;
  readonly timeline: Timeline;
  /** A recording is not. */
  readonly isLive: boolean;
  readonly cast: Cast;
  readonly player: Player;
  /** The milliseconds of the last steps. */
  readonly times: number[] = [];
  /** It is dropped if it meets what it cannot copy. */
  rival: { engine: Rival; cast: Cast; times: number[] } | undefined;
  #hasStepped = false;

  constructor({ world, replay }: Opened, player: Player, depth: number, rival?: Rival) {
    this.player = player;
    this.world = world;
    this.isLive = !replay;
    if (this.isLive) letGo(world);
    if (world.scene) world.scene.automatic = false;
    this.timeline = replay ? new RecordedTimeline(replay) : new LiveTimeline(world);
    this.cast = new Cast(world, world, depth);
    this.rival = rival && { engine: rival, cast: new Cast(world, rival, depth), times: [] };
    this.redress();
  }

  /** Returns false at the end of a recording. `excuse` is told why the visitor could not do what they asked. */
  step(intent: Intent, excuse: (reason: string) => void): boolean {
    const [{ scene }, { player }] = [this.world, this];
    if (this.isLive) player.heed(intent);
    const isScripted = scene?.info().action_count && !player.silencesScript;
    const refusal = isScripted ? this.#inBoth(() => scene.applyActions()) : undefined;
    const reason = player.play(intent);
    if (reason) excuse(reason);
    scene?.supplyStreams();
    const { rival } = this;
    const time = this.timeline.advance();
    if (time === undefined) return false;
    this.cast.record();
    const rivalTime = rival?.engine.step() ?? 0;
    // A first step also compiles the engine.
    if (this.#hasStepped) keep(this.times, time);
    if (this.#hasStepped && rival) keep(rival.times, rivalTime);
    this.#hasStepped = true;
    rival?.cast.record();
    if (refusal) throw refusal;
    return true;
  }

  seek(tick: number): void {
    this.timeline.seek(tick);
    if (this.isLive) letGo(this.world);
    this.player.rewind();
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
    const refusal = this.#inBoth(() => work(this.world));
    this.timeline.amend?.();
    this.redress();
    if (refusal) throw refusal;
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
    this.#dropRival();
    this.world.dispose();
  }

  // Returns the reason if the rival could not follow.
  #inBoth(edit: () => unknown): Error | undefined {
    const follow = this.rival?.engine.watch();
    edit();
    try {
      follow?.();
      return undefined;
    } catch (error) {
      this.#dropRival();
      return error as Error;
    }
  }

  #dropRival(): void {
    this.rival?.cast.dispose();
    this.rival?.engine.dispose();
    this.rival = undefined;
  }
}

function keep(times: number[], time: number): void {
  if (times.push(time) > KEPT_TIMES) times.shift();
}
