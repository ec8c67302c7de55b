// The colours of bodies.
import type { BodyId, CellTypeSettings } from "cairn-physics/3d";
import { Color, type ColorRepresentation } from "three";
import type { World } from "../engines.js";

const palettes = {
  static: ["#bcc5cb"],
  kinematic: ["#56616b"],
  dynamic: ["#e8913a", "#3f7fae", "#4fa39a", "#d8594c", "#ecc357", "#8a74b8"],
  brittle: ["#c8704f", "#7fa6b8", "#d9c08e", "#4fa39a"],
};

const substances = new Map<string | null, string>(
  Object.entries({
    earth: "#94704f",
    grass: "#86b35e",
    brick: "#c8704f",
    stone: "#b5b3ad",
    wood: "#dcb072",
    tile: "#566b80",
    ice: "#d3ecf7",
  }),
);

const scenery = { ground: "#a9bd98", stone: "#cdc3b4", ice: "#d3ecf7", sections: ["#9dbb84", "#c3c98f"] };
// A body with a greater radius, in metres, is the ground; and one with less friction is ice.
const [GROUND_RADIUS, ICE_FRICTION] = [15, 0.2];

/** The bodies of characters and dolls, with one colour for each. A doll that is worn has its character's. */
export function figuresIn({ bodies, characters, ragdolls }: World): Map<BodyId, string> {
  const nth = (index: number): string => palettes.dynamic[index % palettes.dynamic.length];
  const people = characters.all();
  const figures = new Map(people.map((id, index) => [characters.getState(id).body, nth(index)]));
  ragdolls.all().forEach((doll, index) => {
    const wearer = people.indexOf(ragdolls.getState(doll).character);
    for (const { body } of ragdolls.getBones(doll))
      if (bodies.exists(body)) figures.set(body, nth(wearer < 0 ? people.length + index : wearer));
  });
  return figures;
}

/** By its material's name, if that is a known one. */
export function cellColourOf({ material }: Pick<CellTypeSettings, "material">, number: number): string {
  return substances.get(material) ?? palettes.dynamic[(number - 1) % palettes.dynamic.length];
}

export function colourOf(world: World, body: BodyId): ColorRepresentation {
  const [{ id = "", kind }, noise] = [world.bodies.get(body), Math.imul(body, 0x9e3779b1) >>> 16];
  if (!world.destructibles.ofBody(body)) return palettes[kind][noise % palettes[kind].length];
  // A fragment is named after what it came from, and is a shade of that.
  const [origin, serial] = id.split("#");
  const colour = new Color(palettes.brittle[origin.length % palettes.brittle.length]);
  return serial ? colour.multiplyScalar(0.8 + 0.4 * (noise / 2 ** 16)) : colour;
}

/** For a static body in a scene that is roamed, where a ramp has to stand out from the ground. */
export function sceneryColourOf(world: World, body: BodyId, radius: number): string {
  const { bodies, colliders, materials, streams } = world;
  const section = streams
    .all()
    .flatMap((id) => streams.getSections(id, "resident"))
    .find((each) => each.body === body);
  if (section) return scenery.sections[section.index.reduce((sum, each) => sum + each) & 1];
  const collider = colliders.get(bodies.getColliders(body)[0]);
  const { friction } = collider.material === null ? collider : materials.get(collider.material);
  return friction < ICE_FRICTION ? scenery.ice : radius > GROUND_RADIUS ? scenery.ground : scenery.stone;
}
