// Finds the two materials at a contact, combines them, and applies their rule.
#include "world/materials/blend.h"

#include "world/colliders/collider.h"
#include "world/materials/material.h"

// A collider's own values, as if they were a material's.
static MaterialDef values_of(const World *world, const ColliderDef *collider, cn_material_id id) {
    if (id.value != 0)
        return material_read(world, map_find(&world->materials_by_id, id.value))->settings;
    return (MaterialDef){.friction = collider->friction,
                         .restitution = collider->restitution,
                         .rolling_resistance = collider->rolling_resistance,
                         .friction_combine = collider->friction_combine,
                         .restitution_combine = collider->restitution_combine,
                         .rolling_resistance_combine = collider->rolling_resistance_combine};
}

static float overridden(float combined, float a, float b, float value, cn_combine mode) {
    return value != CN_UNSET ? value : mode != CN_COMBINE_UNSET ? combine(a, b, mode, mode, mode) : combined;
}

static void apply_rule(const RuleDef *rule, const MaterialDef *a, const MaterialDef *b, Blend *blend) {
    blend->friction = overridden(blend->friction, a->friction, b->friction, rule->friction, rule->friction_combine);
    blend->restitution =
        overridden(blend->restitution, a->restitution, b->restitution, rule->restitution, rule->restitution_combine);
    blend->rolling_resistance = overridden(blend->rolling_resistance, a->rolling_resistance, b->rolling_resistance,
                                           rule->rolling_resistance, rule->rolling_resistance_combine);
    blend->responds = rule->responds;
    for (int side = 0; side < 2; ++side)
        if (blend->materials[side].value == rule->material_a.value)
            blend->surface_velocities[side] = vec_add(blend->surface_velocities[side], rule->surface_velocity);
}

Blend blend_parts(const World *world, const Collider *a, const Collider *b, const uint32_t parts[2]) {
    Blend blend = {.responds = true};
    if (a->is_plain && b->is_plain) {
        blend.friction = COMBINE(world, &a->settings, &b->settings, friction);
        blend.restitution = COMBINE(world, &a->settings, &b->settings, restitution);
        return blend;
    }
    MaterialDef values[2];
    for (int side = 0; side < 2; ++side) {
        const Collider *collider = side ? b : a;
        Shape shape = collider_shape(world, collider);
        PartLabel label = shape_label(&shape, parts[side]);
        blend.materials[side] = collider_material(collider, &label);
        blend.surface_velocities[side] = collider->settings.surface_velocity;
        values[side] = values_of(world, &collider->settings, blend.materials[side]);
        if (label.roundness > 0 && (blend.rolling_radius == 0 || label.roundness < blend.rolling_radius))
            blend.rolling_radius = label.roundness;
    }
    blend.friction = COMBINE(world, &values[0], &values[1], friction);
    blend.restitution = COMBINE(world, &values[0], &values[1], restitution);
    blend.rolling_resistance = COMBINE(world, &values[0], &values[1], rolling_resistance);
    const RuleDef *rule =
        world->rules.count > 0 ? rule_between(world, blend.materials[0].value, blend.materials[1].value) : NULL;
    if (rule)
        apply_rule(rule, &values[0], &values[1], &blend);
    return blend;
}
