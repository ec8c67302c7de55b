// The helpers of articulations.h.
#include "support/articulations.h"

ArticulationDef articulation_of(const JointId *joints, uint32_t count) {
    ArticulationDef def = CN(articulation_defaults)();
    def.joints = joints;
    def.joint_count = count;
    return def;
}

ArticulationId add_articulation(World *world, ArticulationDef def) {
    ArticulationId id;
    assert_ok(world, CN(articulation_create)(world, &def, &id));
    return id;
}

Coordinates coordinates_of(const World *world, ArticulationId id) {
    Coordinates all = {0};
    cn_coordinate_arrays arrays = {MOST_COORDINATES, all.positions, all.velocities, all.targets,
                                   all.motors,       all.springs,   all.limits,     all.forces};
    assert_ok(world, CN(articulation_read)(world, id, &arrays, &all.count));
    assert_true(all.count <= MOST_COORDINATES);
    return all;
}

Arm make_loose_arm(World *world, uint32_t count, float length) {
    Arm arm = {.world = world};
    for (uint32_t i = 0; i < count; ++i) {
        BodyId parent = i > 0 ? arm.bodies[i - 1] : THE_WORLD;
        arm.bodies[i] = add_weight(world, at((i + 0.5) * length, 0), 1, length * length / 12);
        arm.joints[i] =
            add_joint(world, joint_at(world, CN_JOINT_HINGE, parent, arm.bodies[i], at((double)i * length, 0)));
    }
    return arm;
}

Arm make_arm(World *world, uint32_t count, float length) {
    Arm arm = make_loose_arm(world, count, length);
    arm.id = add_articulation(world, articulation_of(arm.joints, count));
    return arm;
}
