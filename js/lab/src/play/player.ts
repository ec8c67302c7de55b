// Who or what the visitor plays, and what they have taken over from the scene's own actions.
import { Vector2 } from "three";
import { listOf, vectorOf, type World } from "../engines.js";
import type { Opened } from "./opening.js";
import { being } from "./roles/being.js";
import { driving } from "./roles/driving.js";
import { handling } from "./roles/handling.js";
import type { Intent, Role } from "./roles/role.js";
import { tossing } from "./roles/tossing.js";

type Action = NonNullable<Opened["actions"]>[number];

interface Part {
  /** Its kind and its id, which stay the same through a rewind. */
  key: string;
  name: string | undefined;
  /** Undefined while it cannot be played. */
  role: () => Role | undefined;
}

const nouns = ["character", "vehicle", "ragdoll", "servo"];
// In m/s. What falls faster than this with nothing under it has left the scene.
const PLUMMET = 15;

function hasOneWayColliders({ bodies, colliders, grids }: World): boolean {
  const hasOneWayCells = (id: number): boolean =>
    colliders.getShapeSettings(id).type === "grid" && grids.getTypes(id).some(({ one_way }) => one_way);
  return bodies
    .all()
    .some((body) => bodies.getColliders(body).some((id) => colliders.get(id).one_way || hasOneWayCells(id)));
}

// A vehicle with a seat that drives is played from that, if there is anyone to sit there.
function partsIn(world: World): Part[] {
  const { bodies, characters, vehicles, servos, ragdolls } = world;
  const people = characters.all();
  const canDrop = people.length > 0 && hasOneWayColliders(world);
  const partsOf = (
    noun: string,
    objects: { get(id: number): { id?: string }; exists(id: number): boolean },
    ids: number[],
    role: (world: World, id: number) => Role | undefined,
  ): Part[] =>
    ids
      .map((id) => ({
        key: `${noun} ${id}`,
        name: objects.get(id).id,
        role: () => (objects.exists(id) ? role(world, id) : undefined),
      }))
      .sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "", "en"));
  const unmanned = vehicles
    .all()
    .filter((id) => !people.length || !vehicles.get(id).seats.some(({ drives }) => drives));
  return [
    ...partsOf("character", characters, people, (_, id) => being(world, id, canDrop)),
    ...partsOf("vehicle", vehicles, unmanned, driving),
    ...partsOf("body", bodies, [...new Set(servos.all().map((id) => servos.get(id).body))], handling),
    ...partsOf("ragdoll", ragdolls, ragdolls.all(), tossing),
  ].filter(({ role }) => role());
}

function hasFallenOff(world: World, { body }: Role): boolean {
  if (body === undefined) return false;
  const { position, linear_velocity } = world.bodies.getState(body);
  const down = vectorOf(world.get().gravity).normalize();
  if (vectorOf(linear_velocity).dot(down) < PLUMMET) return false;
  return !world.query.castRay(position, listOf(world, down), Infinity, {
    accept: (each) => world.bodies.get(each).kind === "static",
  });
}

export class Player {
  readonly #world: World;
  readonly #actions = new Map<unknown, Action[]>();
  // The tick at which the visitor first commanded each part, and each id in the scene.
  readonly #taken = new Map<unknown, number>();
  readonly #first: string;
  #parts: Part[] = [];
  // The ids of the objects that those were found among.
  #objects = "";
  #chosen: string | undefined;

  /** `first` is the id of what to begin with. */
  constructor({ world, actions = [] }: Opened, first = "player") {
    [this.#world, this.#first] = [world, first];
    for (const action of actions) this.#actions.set(action.tick, [...(this.#actions.get(action.tick) ?? []), action]);
  }

  /** Undefined if there is nothing to play. */
  get role(): Role | undefined {
    const role = this.#choose(0)?.role();
    return role && { ...role, labels: { ...role.labels, next: this.#parts.length > 1 && "Next" } };
  }

  /** Whether all that the scene has for the next tick is for what has been taken over. The first sets the scene up. */
  get silencesScript(): boolean {
    const { tick } = this.#world;
    const isTaken = (action: Action): boolean =>
      [action, ...Object.values(action)].some((part) =>
        nouns.some((noun) => this.#taken.has((part as Action | null)?.[noun])),
      );
    return tick > 0 && (this.#actions.get(tick + 1)?.every(isTaken) ?? false);
  }

  /** Call it before the scene's actions. The scene keeps what it commands until the visitor first touches a control. */
  heed({ stick, held }: Intent): void {
    const part = this.#choose(0);
    const isActive = stick.length() > 0 || [...held].some((button) => button !== "next");
    if (!part || !(isActive || this.#taken.has(part.key))) return;
    for (const each of [part.key, ...(part.role()?.names ?? [])])
      if (each !== undefined && !this.#taken.has(each)) this.#taken.set(each, this.#world.tick);
  }

  /** Call it after them. Returns anything that the visitor should be told. */
  play(intent: Intent): string | undefined {
    const part = this.#choose(0);
    const role = this.#taken.has(part?.key) ? part?.role() : undefined;
    const isLeaving = intent.pressed.has("next");
    if (isLeaving) this.#choose(1);
    const refusal = role?.play(isLeaving ? { ...intent, stick: new Vector2(), held: new Set() } : intent);
    return role && hasFallenOff(this.#world, role)
      ? "There is nothing below. Drag the timeline back, and play on."
      : refusal;
  }

  /** After a jump in time. What had not yet been taken over then goes back to the scene. */
  rewind(): void {
    for (const [each, tick] of this.#taken) if (tick >= this.#world.tick) this.#taken.delete(each);
  }

  // Moves on by that many parts, and then to the first that can be played.
  #choose(skipped: number): Part | undefined {
    const { characters, vehicles, servos, ragdolls } = this.#world;
    const objects = [characters, vehicles, servos, ragdolls].map((each) => each.all()).join(";");
    if (objects !== this.#objects) [this.#objects, this.#parts] = [objects, partsIn(this.#world)];
    const parts = this.#parts;
    const start = Math.max(
      0,
      parts.findIndex(({ key, name }) => (this.#chosen ? key === this.#chosen : name === this.#first)),
    );
    const part = parts.map((_, i) => parts[(start + skipped + i) % parts.length]).find(({ role }) => role());
    this.#chosen = part?.key;
    return part;
  }
}
