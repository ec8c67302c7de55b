// Streams: static ground that is in the world only where something can reach it.
import { checkChoice, checkKeys, checkObject, checkUint64 } from "../common/checks.js";
import { within } from "../common/errors.js";
import type { StreamId, Whole } from "../common/ids.js";
import { lendItems, signedItems, writeItems, type Loan } from "./arguments.js";
import { lendColliders, type ColliderDef } from "./colliders.js";
import type { Core } from "./core.js";
import { offsets, sizeOf } from "./exports.js";
import { streamKind, type StreamTypes } from "./kinds.js";
import { ReportingObjects } from "./objects.js";
import { readSectionState, sectionsNames } from "./readers.js";
import type { Sections, SectionState } from "./results.js";
import { c, heap } from "./runtime.js";
import type { Shapes } from "./shapes.js";
import { dimension } from "./space.js";

/** What the game has for one section. */
export interface SectionContent {
  /** Any number that changes when the colliders do. Zero by default. */
  revision?: Whole;
  /** Their offsets are from the section's corner. Sections that have the very same list share what is built for it. */
  colliders?: readonly ColliderDef[];
}

export interface SectionDef extends SectionContent {
  index: ArrayLike<number>;
}

const NO_COLLIDERS: readonly ColliderDef[] = [];

/** While there is one, a step in which a body could reach a section that is not resident throws `not_resident`. */
export class Streams extends ReportingObjects<StreamTypes> {
  readonly #shapes: Shapes;

  /** @internal */
  constructor(core: Core, shapes: Shapes) {
    super(core, streamKind);
    this.#shapes = shapes;
  }

  /** In the order of their indices, with the first axis slowest. */
  getSections(id: StreamId, which: Sections): SectionState[] {
    const [world, choice] = [this.core.writable, checkChoice("which", which, sectionsNames)];
    const read = (at: number): SectionState => readSectionState(at);
    return this.core.list(sizeOf.section_state, (...list) => c.stream_get_sections(world, id, choice, ...list), read);
  }

  /**
   * Makes these sections resident, and drops the others that are no longer nearby, all or none. One that is resident at
   * its revision is left as it is.
   */
  update(id: StreamId, sections: readonly SectionDef[]): void {
    const { core } = this;
    this.#shapes.scope(() => {
      const runs = new Map<unknown, Loan & { first: number }>();
      let total = 0;
      const write = (at: number, { index, revision = 0, colliders = NO_COLLIDERS }: SectionDef): void => {
        const run = runs.get(colliders) ?? { ...lendColliders(core, this.#shapes, colliders), first: total };
        if (!runs.has(colliders)) total += run.count;
        runs.set(colliders, run);
        c.section_defaults(at);
        writeItems(at + offsets.section_def.index, "index", index, signedItems, dimension);
        heap.setWide(at + offsets.section_def.revision, checkUint64("revision", revision));
        heap.setWord(at + offsets.section_def.first_collider, run.first);
        heap.setWord(at + offsets.section_def.collider_count, run.count);
      };
      const defs = lendItems("sections", sections, {
        size: sizeOf.section_def,
        write(at, field, section) {
          checkObject(field, section);
          within(field, () => {
            checkKeys("section", section, ["index", "revision", "colliders"]);
            write(at, section as SectionDef);
          });
        },
      });
      const size = sizeOf.collider_def;
      const all = heap.take(total * size);
      for (const { at, count, first } of runs.values())
        heap.bytes.copyWithin(all + first * size, at, at + count * size);
      core.check(c.stream_update(core.writable, id, defs.at, defs.count, all, total));
    });
  }

  /** Call it just before each step. It asks for each section that is missing, updates if any is, and returns their number. */
  supply(id: StreamId, load: (section: SectionState) => SectionContent): number {
    const sections = this.getSections(id, "missing").map((section) => ({ ...load(section), index: section.index }));
    if (sections.length > 0) this.update(id, sections);
    return sections.length;
  }
}
