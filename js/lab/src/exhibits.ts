// The scenes of the gallery: every file in examples/, and the piles.
import type { Dimension } from "./engines.js";
import { pile } from "./piles.js";
import type { Source } from "./play/opening.js";

export interface Exhibit {
  /** It ends in its dimension. */
  name: string;
  group: string;
  title: string;
  blurb: string;
  /**
   * The centre and the half extents of what to look at, and the way to the eye. By default they are worked out.
   * If the camera follows what is played, the centre is measured from that.
   */
  view?: number[][];
  /** The id of what is played first. */
  player?: string;
  /** The camera stays where it is, even if that roams. */
  isStill?: boolean;
}

type Row = [
  name: string,
  title: string,
  blurb: string,
  view?: Exhibit["view"],
  more?: Pick<Exhibit, "player" | "isStill">,
];

// prettier-ignore
const groups: Record<string, Row[]> = {
  "Stacks and piles": [
    ["stacks-3d", "Stacks", "They stand still until they are hit. Pull a crate out, and then drag the timeline back.", [[-0.5, 3, 0], [7, 3.6, 2]]],
    ["pile-3d", "A pile of thousands", "2,744 bodies, stirred by a paddle. Race Rapier, under More.", [[0, 2.5, 0], [13.5, 4, 13.5]]],
    ["pile-2d", "A pile of thousands", "2,500 bodies, stirred by a paddle. Race Rapier, under More.", [[0, 19, 0], [36, 20, 0]]],
    ["stack-2d", "A small house", "Crates, a roof and a log. Show outlines to see them fall asleep."],
    ["arch-3d", "Compound arches", "Each arch is one body of eleven pieces, and the ball rolls through the gap.", [[0, 2.2, 0], [2.2, 2.4, 4], [0.7, 0.3, 1]]],
    ["heavy-3d", "Heavy on light", "A safe of 21 tonnes lands on cartons of 2 kg, and four tonnes swing on a light chain."],
    ["effort-3d", "No tuning", "A safe on a carton, a stack of dice, a wrecking ball and a loaded bridge, all at the default settings."],
    ["effort-2d", "No tuning", "A safe on a carton, a stack of dice, a wrecking ball and a loaded bridge, all at the default settings."],
  ],
  "Worlds that change": [
    ["voxels-3d", "Voxel house", "Tap to shoot it apart: what loses its footing falls. Then drag the timeline back.", [[0.8, 3, 0], [9.5, 4.5, 6], [0.45, 0.4, 1]]],
    ["tiles-2d", "Tile map", "Slopes, planks and a ledge that is cut loose. Drag over tiles to dig, or over the air to build.", [[0, 4.4, 0], [19, 7, 0]], { isStill: true }],
    ["shatter-3d", "Shattering wall", "Tap to fire a ball. It cracks where it is struck, and the timeline puts it back together.", [[0.7, 1.4, 0], [4, 1.8, 2], [0.5, 0.3, 1]]],
    ["shatter-2d", "Shattering wall", "Tap to fire a ball from the left. The timeline puts it all back together.", [[0, 2.3, 0], [7, 3.2, 0]]],
    ["streaming-3d", "Endless ground", "Sections come as you near them, and go behind you. It walks by itself until you take over.", [[0, 0, 0], [8, 3, 8], [-0.25, 0.6, 1]]],
    ["streaming-2d", "Endless ground", "Sections come as you near them, and go behind you. It walks by itself until you take over.", [[0, 1, 0], [14, 4, 0]]],
  ],
  "On foot": [
    ["course-3d", "Walking course", "Stairs, a low beam, slopes, a turntable, a ferry and shelves. It walks by itself until you take over.", [[0, 1, 0], [4, 2.4, 4], [0, 0.5, 1]]],
    ["course-2d", "Walking course", "Stairs, a low beam, a conveyor, a ferry and shelves. It walks by itself until you take over.", [[0, 1, 0], [7, 3.5, 0]]],
    ["causeway-3d", "Causeway", "Hinged decks that float, and dip under your weight. Fall in, swim, and climb out.", [[0, 0.8, 0], [4, 2.4, 4], [-1, 0.55, 0]]],
  ],
  Vehicles: [
    ["rally-3d", "Rally", "Four driven wheels, a jump, a ford and ice. It drives by itself until you take over.", [[0, 1, 0], [4, 2, 4], [-1, 0.3, 0.25]]],
    ["tank-3d", "Tank", "Twenty tonnes that steer by their tracks, and can turn on the spot.", [[0, 1, 0], [5, 2.5, 5], [-1, 0.42, 0.6]]],
    ["boat-3d", "Boat", "It has thrust only while it is upright and its screw is under water.", [[0, 1, 0], [4.5, 2, 4.5], [-1, 0.33, 0.4]]],
    ["buggy-2d", "Buggy", "Two sprung wheels and a gearbox, over rough ground.", [[0, 1, 0], [9, 4.5, 0]]],
  ],
  Water: [
    ["raft-3d", "Raft", "It drifts with the river, and tips as you walk to its edge. Swim, or board it and steer.", [[0, 0.5, 0], [3.5, 2, 3.5], [0, 0.55, 1]]],
    ["water-2d", "Afloat", "Foam, wood, ice and stone, each as deep as its density says. Drag them under.", [[0, -0.6, 0], [10.6, 4, 0]]],
  ],
  "Ragdolls and servos": [
    ["marionette-3d", "Marionette", "A limp doll on seven strings. Move and tilt its bar, and kick the ball.", [[0, 1.55, 0], [2.2, 2.1, 0.8], [0, 0.2, 1]]],
    ["tumble-3d", "Tumble", "One doll is thrown, one is knocked from its pose, and you can collapse into the third.", [[1.5, -0.6, 0], [5, 3, 3], [0, 0.35, 1]]],
    ["tumble-2d", "Tumble", "One doll is thrown, one is knocked from its pose, and you can collapse into the third.", [[1.5, -0.6, 0], [7.5, 4, 0]]],
    ["servos-3d", "Servos", "A grab that lifts, one too weak that lets go, a hold that a stop resists, and a path.", [[-0.4, 1.3, 0], [6.3, 1.7, 1], [0, 0.3, 1]], { player: "crate" }],
    ["servos-2d", "Servos", "A grab that lifts, one too weak that lets go, a hold that a stop resists, and a path.", [[-0.4, 1.3, 0], [6.6, 2, 0]], { player: "crate" }],
  ],
  "Fast bodies": [
    ["thin-wall-3d", "Thin wall", "Shots at up to 575 m/s, a pane 1 cm thick, and blocks behind it that never stir.", [[-0.6, 1.3, 0], [2.4, 1.6, 2], [-0.3, 0.3, 1]]],
    ["crossing-2d", "Crossing shots", "Pairs close at up to 680 m/s, and meet between two ticks. Slow it down to see."],
    ["pinball-2d", "Pinball", "Motor flippers and lively bumpers, at 240 ticks a second."],
    ["bullet-3d", "Bullets and a bat", "At 800 m/s it is all over in a few ticks. Pause, restart and go tick by tick.", [[-4, -1.5, 0], [6.5, 3.5, 2]]],
  ],
  Joints: [
    ["pendulums-3d", "Pendulums", "Twelve lengths drift out of step, and back into it.", [[0, 1.6, 0], [1.3, 1.7, 2.3], [0.8, 0.3, 1]]],
    ["drawbridge-3d", "Drawbridge", "A motor lowers the deck, bears the barrels and hauls it up again."],
    ["robot-3d", "Robot arm", "An articulation that is aimed by inverse kinematics."],
    ["car-3d", "Car", "Four wheel joints, with suspension, drive and steering."],
    ["crane-2d", "Crane", "A cart, a boom and a ball on a chain, driven as one articulation."],
    ["machines-3d", "Machines", "Gears, a rack, a pulley and a tram on a path."],
    ["machines-2d", "Machines", "Gears, a rack, a pulley and a bead on a path."],
    ["joints-3d", "Joints", "An arm, a swinging sign, a sprung lamp, a drone and a drill."],
    ["joints-2d", "Joints", "A cart, a pendulum, a sprung lamp, a drone and a stamp."],
  ],
  "Shapes and surfaces": [
    ["shapes-3d", "Shapes", "Convex shapes fall into a bowl, which is a mesh from an OBJ file."],
    ["quoits-3d", "Quoits", "A ring from an OBJ file, cooked into twelve hulls, keeps its hole and drops over the peg.", [[-0.6, 1, 0], [2.3, 1.5, 1.2]]],
    ["hills-3d", "Hills", "A height field with ice, grass and holes, edited as it runs."],
    ["range-2d", "Range", "A height field, edited as it runs."],
    ["factory-3d", "Factory", "A conveyor carries cones, clubs and toys past a sensor."],
    ["platforms-2d", "Platforms", "One-way planks, a conveyor and a coin that is a sensor."],
    ["seams-3d", "Seams", "Separate tiles, meshes and terrain that are flush are one surface."],
    ["seams-2d", "Seams", "Separate tiles, chains and terrain that are flush are one surface."],
    ["layers-2d", "Layers", "A sieve that catches one layer and lets another through."],
    ["mass-3d", "Mass", "A hammer, a tumbler, a bead on a locked axis and a drone."],
    ["lift-2d", "Lift", "A kinematic lift and its rider."],
    ["actions-3d", "Timed actions", "A scene that pushes, spawns and removes its own bodies."],
  ],
};

export const exhibits: Exhibit[] = Object.entries(groups).flatMap(([group, rows]) =>
  rows.map(([name, title, blurb, view, more]) => ({ name, group, title, blurb, view, ...more })),
);

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

const examples = import.meta.glob<string>("../../../examples/*", { query: "?raw", import: "default", eager: true });
const files = new Map(
  Object.entries(examples).map(([path, text]) => [path.slice(path.lastIndexOf("/") + 1), encode(text)]),
);

export function sourceOfExhibit(name: string): Source {
  const dimension = Number(name.at(-2)) as Dimension;
  const bytes = name.startsWith("pile-") ? encode(JSON.stringify(pile(dimension))) : files.get(`${name}.json`);
  if (!bytes) throw new Error(`there is no example ${name}`);
  return { name: `${name}.json`, dimension, files, bytes };
}
