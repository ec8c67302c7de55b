// What the parts of the world share about materials and rules.
#pragma once

#include "world/world.h"

// Of each.
enum { MAX_MATERIALS = 1 << 16 };

// These check a caller's definition and put it in the world, or fail and change nothing.
cn_status material_put(World *world, const MaterialDef *given) PER_DIMENSION(material_put);
cn_status rule_put(World *world, const RuleDef *given, uint64_t *key) PER_DIMENSION(rule_put);

MaterialDef material_describe(const World *world, uint32_t row) PER_DIMENSION(material_describe);

// Fails, naming the field, unless the id is zero or one of the world's.
cn_status material_check(World *world, const char *field, uint64_t id) PER_DIMENSION(material_check);

// The same for all that a checked collider and its geometry name.
cn_status materials_check_collider(World *world, const ColliderDef *def) PER_DIMENSION(materials_check_collider);

// Has the next step collide again all that touches one material, and wakes what has it against the other. Zero for the
// other is any surface.
void materials_disturb(World *world, uint64_t id, uint64_t other) PER_DIMENSION(materials_disturb);

// The rule that applies between two materials, of which one may be zero; or NULL.
const RuleDef *rule_between(const World *world, uint64_t first, uint64_t second) PER_DIMENSION(rule_between);

// These leave the ids or the keys in SCRATCH_SORT, in order.
cn_status materials_list(World *world) PER_DIMENSION(materials_list);
cn_status rules_list(World *world) PER_DIMENSION(rules_list);

static inline const Material *material_read(const World *world, uint32_t row) {
    return table_read(&world->materials, row);
}
static inline const Rule *rule_read(const World *world, uint32_t row) { return table_read(&world->rules, row); }
