// The articulations in the fixtures. Each has one joint, which is given by its key.
#pragma once

#include "support/worlds.h"

enum { ORNATE_ARTICULATION_KEY = 8 };

static inline CN(articulation_id) articulate(World *world, uint64_t key, uint64_t joint_key) {
    CN(joint_id) joint;
    CN(articulation_id) id;
    assert_ok(world, CN(joint_find)(world, joint_key, &joint));
    CN(articulation_def) def = {sizeof def, key, 6, "limb", .joints = &joint, .joint_count = 1};
    assert_ok(world, CN(articulation_create)(world, &def, &id));
    return id;
}

static inline CN(articulation_id) check_articulation(const World *world, uint64_t joint_key) {
    CN(joint_id) joint;
    CN(articulation_id) id;
    CN(articulation_def) def;
    assert_ok(world, CN(joint_find)(world, joint_key, &joint));
    assert_ok(world, CN(joint_get_articulation)(world, joint, &id));
    assert_ok(world, CN(articulation_get)(world, id, &def));
    assert_true(def.key == ORNATE_ARTICULATION_KEY && def.user_value == 6 && info_of(world).articulation_count == 1);
    assert_string_equal(def.name, "limb");
    return id;
}

// Makes every kind of edit, on a slider.
static inline void edit_articulations(World *world, uint64_t joint_key) {
    CN(articulation_id) id = articulate(world, 1, joint_key);
    CN(articulation_def) def = {sizeof def, 1, .name = "doomed"};
    assert_ok(world, CN(articulation_set)(world, id, &def));
    assert_ok(world, CN(articulation_remove)(world, id));
    const double numbers[] = {1, 2, 3, 4};
    const cn_motor motor = cn_position_motor(0, 5);
    cn_coordinate_values values = {1,          numbers, numbers + 1, numbers + 2, &motor, &(cn_spring){.damping = 6},
                                   numbers + 3};
    id = articulate(world, ORNATE_ARTICULATION_KEY, joint_key);
    assert_ok(world, CN(articulation_write)(world, id, &values, CN_WAKE));
}

static inline void check_edited_articulation(const World *world, uint64_t joint_key) {
    double position, velocity;
    cn_motor motor;
    cn_spring spring;
    cn_coordinate_arrays arrays = {1, &position, &velocity, .motors = &motor, .springs = &spring};
    assert_ok(world, CN(articulation_read)(world, check_articulation(world, joint_key), &arrays, NULL));
    assert_true(position == 1 && velocity == 2 && motor.target == 3 && motor.max_force == 5 && spring.damping == 6);
}
