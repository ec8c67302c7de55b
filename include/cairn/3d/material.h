// What 3D surfaces are made of, and rules for pairs of materials.
#ifndef CAIRN_3D_MATERIAL_H
#define CAIRN_3D_MATERIAL_H

#include "collider.h"

/// Start from cn3_material_defaults(), or from cn3_material_get().
typedef struct cn3_material_def {
    uint32_t size;
    const char *name;    ///< Copied, and not empty. The material's id is cn_material_named() of it.
    uint64_t user_value; ///< The game's own; not digested.
    float friction;      ///< 0.6.
    float restitution;   ///< 0.
    /// 0. Resists a round shape's turning on a surface, by a torque of up to this times its radius and its load.
    float rolling_resistance;
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
} cn3_material_def;

CN_API void cn3_material_defaults_sized(cn3_material_def *def, size_t size);
static inline cn3_material_def cn3_material_defaults(void) {
    cn3_material_def def;
    cn3_material_defaults_sized(&def, sizeof def);
    return def;
}

/// Defines the material of that name, or changes it. A change wakes what rests on it, and acts in the next step.
CN_API cn_status cn3_material_set(cn3_world *world, const cn3_material_def *def);

/// Gives CN_WRONG_STATE while a collider, its geometry or a rule names the material.
CN_API cn_status cn3_material_remove(cn3_world *world, cn_material_id id);
CN_API bool cn3_material_exists(const cn3_world *world, cn_material_id id);

/// The name is borrowed until the next change to the world.
CN_API cn_status cn3_material_get_sized(const cn3_world *world, cn_material_id id, cn3_material_def *def, size_t size);
static inline cn_status cn3_material_get(const cn3_world *world, cn_material_id id, cn3_material_def *def) {
    return cn3_material_get_sized(world, id, def, sizeof *def);
}

/// Copies up to `capacity` ids in rising order, and sets `count` to the number of materials.
CN_API cn_status cn3_world_get_materials(cn3_world *world, cn_material_id *ids, uint32_t capacity, uint32_t *count);

/// What happens where two materials meet, either way round. Of the rules that fit a contact only one applies: that of
/// the highest priority, and among those that of the lowest key. Start from cn3_rule_defaults().
typedef struct cn3_rule_def {
    uint32_t size;
    uint64_t key;              ///< Names the rule. Automatic keys rise, so the earlier of two such rules comes first.
    cn_material_id material_a; ///< Has no default.
    cn_material_id material_b; ///< Zero for any surface, one with no material included.
    uint32_t priority;
    float friction, restitution, rolling_resistance; ///< Each replaces the contact's value, unless it is CN_UNSET.
    /// Each replaces the two surfaces' modes, unless it is CN_COMBINE_UNSET.
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
    cn3_vec surface_velocity; ///< Added to that of a collider where it is of `material_a`, in its axes.
    bool responds;            ///< True. If not, the two pass through each other, and still raise events.
} cn3_rule_def;

CN_API void cn3_rule_defaults_sized(cn3_rule_def *def, size_t size);
static inline cn3_rule_def cn3_rule_defaults(void) {
    cn3_rule_def def;
    cn3_rule_defaults_sized(&def, sizeof def);
    return def;
}

/// Adds the rule, or replaces the one that has its key. Both of these wake what they affect. `key` may be NULL.
CN_API cn_status cn3_rule_set(cn3_world *world, const cn3_rule_def *def, uint64_t *key);
CN_API cn_status cn3_rule_remove(cn3_world *world, uint64_t key);

CN_API cn_status cn3_rule_get_sized(const cn3_world *world, uint64_t key, cn3_rule_def *def, size_t size);
static inline cn_status cn3_rule_get(const cn3_world *world, uint64_t key, cn3_rule_def *def) {
    return cn3_rule_get_sized(world, key, def, sizeof *def);
}

/// Copies up to `capacity` keys in rising order, and sets `count` to the number of rules.
CN_API cn_status cn3_world_get_rules(cn3_world *world, uint64_t *keys, uint32_t capacity, uint32_t *count);

#endif
