// How C's names, units and comments are put in TypeScript.
import { bare, type Headers } from "./headers.js";

export const pascal = (name: string): string =>
  bare(name).replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
export const camel = (name: string): string => pascal(name).replace(/^\w/, (letter) => letter.toLowerCase());

const units: [unit: string, names: RegExp][] = [
  ["Metres", /^(position|offset|(local_)?centre|anchor_.|pulley_.|point|start|end|corners|origin|region_\w+)$/],
  ["Metres", /^((top_)?radius|half_\w+|rounding|slop|length|distance|travel|mark_size|plane_reach|cell_size\w*)$/],
  ["Metres", /^position_(tolerance|error)$/],
  ["Radians", /^(angle|one_way_angle|(swing|twist|steering)(_limits)?|rotation_(tolerance|error))$/],
  ["RadiansPerSecond", /^(angular_velocity|(max_)?angular_speed|drive)$/],
  ["MetresPerSecond", /^((linear|surface)_velocity|((sleep|push_out|bounce|max_linear|closing)_)?speed)$/],
  ["MetresPerSecondSquared", /^gravity$/],
  ["Newtons", /^(\w+_)?force$/],
  ["NewtonMetres", /^(\w+_)?torque$/],
  ["NewtonSeconds", /^(\w+_)?impulse$/],
  ["Kilograms", /^mass$/],
  ["Seconds", /^sleep_time$/],
  ["PerSecond", /^(tick_rate|(\w+_)?frequency|(linear|angular)_damping)$/],
  ["Ticks", /^((\w+_)?tick)$/],
];

// Names that mean something else elsewhere, each after its owner's. These come first.
const systemUnits: [unit: string, names: RegExp][] = [
  ["number", /^(wheel\.drive|vehicle_(input|state)\.steering|servo_state\.distance)$/],
  ["Metres", /^(character|walker|ragdoll)\.(skin|(\w+_)?height|snap_distance)$/],
  ["Metres", /^(character_\w+|movement)\.(displacement|carried|recovered|slid|stepped|snapped|penetration)$/],
  ["Metres", /^(wheel\.width|wheel_state\.compression|seat\.exit|servo\.anchor|\w+\.(body|target)_position)$/],
  ["Radians", /^(\w+\.((slope|tilt)_limit|turned|\w*slip_angle)|bone\.limits|ragdoll\.flex)$/],
  ["RadiansPerSecond", /^(wheel_state\.spin|vehicle\.track_turn_rate)$/],
  [
    "MetresPerSecond",
    /^((character_\w+|ground)\.velocity|water\.flow|immersion\.relative_velocity|character\.\w+_speed)$/,
  ],
  ["MetresPerSecondSquared", /^(character\.(\w*acceleration|braking)|vehicle\.cornering)$/],
  ["Newtons", /^(character_state\.squeeze|wheel_state\.load|vehicle_state\.thrust)$/],
  ["NewtonMetres", /^(wheel\.(hand)?brake|differential\.preload|bone\.strength)$/],
  [
    "Metres",
    /^(water\.(low|high|surface_point)|grid_box\.(low|high)|cell_hit\.exit_distance|grid_border\.\w+_centre)$/,
  ],
  ["Metres", /^(stream\.(section_size|overhang|margin|keep_distance)|section_state\.corner|anchor\.(low|high))$/],
  ["Metres", /^((destructible|fracture)\.least_size|fracture\.sites)$/],
  ["MetresPerSecond", /^destructible\.least_speed$/],
  ["Seconds", /^stream\.step_time$/],
  ["PerSecond", /^(water\.\w+_drag|vehicle\.keel)$/],
  ["NewtonSeconds", /^ragdoll_state\.blow$/],
  [
    "Seconds",
    /^((timed_pose|servo_state)\.time|ragdoll\w*\.(seconds|lag|blend_time)|vehicle\.shift_time|floater\.seconds)$/,
  ],
];

export const unitNames = [...new Set(units.map(([unit]) => unit))];

/** Whether the travel, speed and limits of what is being described are along a line or round a turn. */
export type Axis = "line" | "turn" | undefined;

export function unitOf(owner: string, name: string, axis: Axis): string {
  const own = systemUnits.find(([, names]) => names.test(`${owner}.${name}`));
  if (own) return own[0];
  if (axis && /^(limits|target)$/.test(name)) return axis === "line" ? "Metres" : "Radians";
  if (axis && /^(velocity|max_speed)$/.test(name)) return axis === "line" ? "MetresPerSecond" : "RadiansPerSecond";
  return units.find(([, names]) => names.test(name))?.[0] ?? "number";
}

/** The types of `space.ts`, for those of C that have one, with `unit` as the argument. */
export function spaceType(type: string, unit: string, suffix: "" | "Like"): string | undefined {
  const kind = bare(type);
  if (kind === "vec" || kind === "pos") return `Vector${suffix}<${unit}>`;
  if (kind === "spin") return `Spin${suffix}<${unit}>`;
  return kind === "rotation" || kind === "inertia" ? pascal(kind) + suffix : undefined;
}

/** A member's comment, less any sentence that speaks of C. */
export function comment(doc: string, indent = ""): string {
  const sentences = doc
    .replaceAll(/CN_UNSET|CN_NO_INDEX/g, "`null`")
    .replaceAll("CN_INFINITY", "Infinity")
    .split(/(?<=\.) /)
    .filter(
      (sentence) =>
        !/cn[23]?_|CN_|NULL|UINT32|has_|Copied|next (two|six)|These (are|two|four|five)|The rest|\.h\b/.test(sentence),
    );
  const text = sentences.join(" ").replace(/[,;]$/, ".");
  return /^[A-Z0-9+`]/.test(text) ? `${indent}/** ${text} */\n` : "";
}

/** The spelling of each of an enum's values: the engine's own if it has one, or else the constants less what they share. */
export function enumNames(headers: Headers, given: Record<string, string[] | undefined>, type: string): string[] {
  const words = (headers.enums.get(type) ?? []).map((constant) => constant.toLowerCase().split("_"));
  const shared = words[0].findIndex((word, index) => words.some((other) => other[index] !== word));
  const end = words.every((each) => each.at(-1) === words[0].at(-1)) ? -1 : undefined;
  return given[type] ?? words.map((each) => each.slice(shared, end).join("_"));
}

export const unionOf = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(" | ");

/** Imports those of the names that the code mentions. */
export function importTypes(code: string, names: string[], from: string): string {
  const used = names.filter((name) => new RegExp(`(?<!// .*|/\\*\\* .*)\\b${name}\\b`).test(code));
  return used.length > 0 ? `import type { ${used.join(", ")} } from "${from}";\n` : "";
}

export function importVocabulary(code: string): string {
  const space = ["Vector", "Spin", "Rotation", "Inertia"].flatMap((name) => [name, `${name}Like`]);
  const ids = [...new Set(code.match(/\b[A-Z]\w+Id\b/g)), "Whole"];
  return (
    importTypes(code, ids, "../common/ids.js") +
    importTypes(code, unitNames, "../common/units.js") +
    importTypes(code, space, "./space.js")
  );
}
