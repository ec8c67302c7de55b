// The materials, rules and shapes in the files of format version 1, with every field of each set.
#pragma once

#include "support/assemblies.h"
#include "support/worlds.h"
#include "world/materials/material.h"

enum { ORNATE_RULE_KEY = 5, RARE_SHAPE_COUNT = 7 };

static inline MaterialDef ornate_material(void) {
    return (MaterialDef){.size = sizeof(MaterialDef),
                         .name = "ice",
                         .user_value = 9,
                         .friction = 0.125f,
                         .restitution = 0.25f,
                         .rolling_resistance = 0.5f,
                         .friction_combine = CN_COMBINE_PRODUCT,
                         .restitution_combine = CN_COMBINE_GEOMETRIC_MEAN,
                         .rolling_resistance_combine = CN_COMBINE_AVERAGE};
}

static inline RuleDef ornate_rule(void) {
    return (RuleDef){.size = sizeof(RuleDef),
                     .key = ORNATE_RULE_KEY,
                     .material_a = cn_material_named("ice"),
                     .material_b = cn_material_named("ice"),
                     .priority = 3,
                     .friction = 2,
                     .restitution = 1,
                     .rolling_resistance = 0.25f,
                     .friction_combine = CN_COMBINE_MAXIMUM,
                     .restitution_combine = CN_COMBINE_MINIMUM,
                     .rolling_resistance_combine = CN_COMBINE_PRODUCT,
                     .surface_velocity = xy(1, 2)};
}

static inline void define_surfaces(World *world) {
    MaterialDef material = ornate_material();
    RuleDef rule = ornate_rule();
    assert_ok(world, CN(material_set)(world, &material));
    assert_ok(world, CN(rule_set)(world, &rule, NULL));
}

static inline void check_surfaces(const World *world) {
    MaterialDef material, expected_material = ornate_material();
    RuleDef rule, expected_rule = ornate_rule();
    assert_ok(world, CN(material_get)(world, cn_material_named("ice"), &material));
    assert_ok(world, CN(rule_get)(world, ORNATE_RULE_KEY, &rule));
    assert_int_equal(fields_compare(&material_fields, &material, &expected_material), 0);
    assert_int_equal(fields_compare(&rule_fields, &rule, &expected_rule), 0);
}

// With the specimens, these have every type of shape.
static inline ShapeDef rare_shape(int index) {
    ChildDef children[] = {child_at(hull_box(vec_splat(1)), xy(1, 0)), child_at(ball(1), xy(0, 2))};
    children[1].material = cn_material_named("ice");
    children[1].rotation = turned(0.5f);
    ShapeDef shape = index == 0   ? CN(capsule)(0.5f, 1)
                     : index == 1 ? halved_sheet(2, cn_material_named("ice"), (cn_material_id){0})
                     : index == 2 ? flat_field(2, 2)
                     : index == 3 ? compound_of(children, 2)
                     : index == 4 ? CN(plane)()
                                  : own_shape(index - 5);
    shape.top_radius = index == 0 ? 0.25f : shape.top_radius;
    shape.scale = vec_splat(index == 4 ? 1 : 2);
    return shape;
}
