// What 2D surfaces are made of, and rules for pairs of materials.
// Made from 3d/material.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_MATERIAL_H
#define CAIRN_2D_MATERIAL_H

#include "collider.h"

/// Start from cn2_material_defaults(), or from cn2_material_get().
typedef struct cn2_material_def {
    uint32_t size;
    const char *name;    ///< Copied, and not empty. The material's id is cn_material_named() of it.
    uint64_t user_value; ///< The game's own; not digested.
    float friction;      ///< 0.6.
    float restitution;   ///< 0.
    /// 0. Resists a round shape's turning on a surface, by a torque of up to this times its radius and its load.
    float rolling_resistance;
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
} cn2_material_def;

CN_API void cn2_material_defaults_sized(cn2_material_def *def, size_t size);
static inline cn2_material_def cn2_material_defaults(void) {
    cn2_material_def def;
    cn2_material_defaults_sized(&def, sizeof def);
    return def;
}

/// Defines the material of that name, or changes it. A change wakes what rests on it, and acts in the next step.
CN_API cn_status cn2_material_set(cn2_world *world, const cn2_material_def *def);

/// Gives CN_WRONG_STATE while a collider, its geometry or a rule names the material.
CN_API cn_status cn2_material_remove(cn2_world *world, cn_material_id id);
CN_API bool cn2_material_exists(const cn2_world *world, cn_material_id id);

/// The name is borrowed until the next change to the world.
CN_API cn_status cn2_material_get_sized(const cn2_world *world, cn_material_id id, cn2_material_def *def, size_t size);
static inline cn_status cn2_material_get(const cn2_world *world, cn_material_id id, cn2_material_def *def) {
    return cn2_material_get_sized(world, id, def, sizeof *def);
}

/// Copies up to `capacity` ids in rising order, and sets `count` to the number of materials.
CN_API cn_status cn2_world_get_materials(cn2_world *world, cn_material_id *ids, uint32_t capacity, uint32_t *count);

/// What happens where two materials meet, either way round. Of the rules that fit a contact only one applies: that of
/// the highest priority, and among those that of the lowest key. Start from cn2_rule_defaults().
typedef struct cn2_rule_def {
    uint32_t size;
    uint64_t key;              ///< Names the rule. Automatic keys rise, so the earlier of two such rules comes first.
    cn_material_id material_a; ///< Has no default.
    cn_material_id material_b; ///< Zero for any surface, one with no material included.
    uint32_t priority;
    float friction, restitution, rolling_resistance; ///< Each replaces the contact's value, unless it is CN_UNSET.
    /// Each replaces the two surfaces' modes, unless it is CN_COMBINE_UNSET.
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
    cn2_vec surface_velocity; ///< Added to that of a collider where it is of `material_a`, in its axes.
    bool responds;            ///< True. If not, the two pass through each other, and still raise events.
} cn2_rule_def;

CN_API void cn2_rule_defaults_sized(cn2_rule_def *def, size_t size);
static inline cn2_rule_def cn2_rule_defaults(void) {
    cn2_rule_def def;
    cn2_rule_defaults_sized(&def, sizeof def);
    return def;
}

/// Adds the rule, or replaces the one that has its key. Both of these wake what they affect. `key` may be NULL.
CN_API cn_status cn2_rule_set(cn2_world *world, const cn2_rule_def *def, uint64_t *key);
CN_API cn_status cn2_rule_remove(cn2_world *world, uint64_t key);

CN_API cn_status cn2_rule_get_sized(const cn2_world *world, uint64_t key, cn2_rule_def *def, size_t size);
static inline cn_status cn2_rule_get(const cn2_world *world, uint64_t key, cn2_rule_def *def) {
    return cn2_rule_get_sized(world, key, def, sizeof *def);
}

/// Copies up to `capacity` keys in rising order, and sets `count` to the number of rules.
CN_API cn_status cn2_world_get_rules(cn2_world *world, uint64_t *keys, uint32_t capacity, uint32_t *count);

#endif
