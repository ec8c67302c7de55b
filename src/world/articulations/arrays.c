// Reads and writes an articulation's coordinates as arrays.
#include "world/articulations/drives.h"
#include "world/articulations/placing.h"
#include "world/edits/call.h"

// A row's own impulses are exact however its axis has swept about. A point joint has no such rows, and a sleeper's may
// be from a step of another length, so there it is the part of the whole reaction that works on the coordinate.
static void read_forces(const World *world, uint32_t joint, const double *positions, double *forces) {
    const Membership *member = member_read(world, joint);
    const Rig *rig = rig_read(world, joint);
    const Reaction *reaction = &strain_read(world, joint)->reaction;
    bool by_rows = rig->family == FAMILY_AXIAL && joint_is_awake(world, joint) && world->state->last_seconds > 0;
    Posture posture = posture_of(member, positions);
    Freedoms freedoms = freedoms_of(rig, &posture, (LinkPose[]){end_pose(world, joint, 0), end_pose(world, joint, 1)});
    for (uint32_t i = 0; i < member->coordinate_count; ++i) {
        uint32_t row = member->rows[i];
        forces[i] = 0.0 + (by_rows            ? reaction->impulses[row] / world->state->last_seconds
                           : row < FIRST_TURN ? vec_dot(freedoms.lines[row], reaction->force)
                                              : spin_dot(freedoms.turns[row - FIRST_TURN], reaction->torque));
    }
}

static void read_motion(const World *world, uint32_t joint, uint32_t count, const cn_coordinate_arrays *arrays) {
    uint32_t first = member_read(world, joint)->first_coordinate;
    double positions[AXES], velocities[AXES], forces[AXES];
    member_measure(world, joint, positions, velocities);
    if (arrays->positions)
        memcpy(arrays->positions + first, positions, count * sizeof *positions);
    if (arrays->velocities)
        memcpy(arrays->velocities + first, velocities, count * sizeof *velocities);
    if (arrays->forces) {
        read_forces(world, joint, positions, forces);
        memcpy(arrays->forces + first, forces, count * sizeof *forces);
    }
}

static void read_drives(const World *world, uint32_t joint, uint32_t count, const cn_coordinate_arrays *arrays) {
    uint32_t first = member_read(world, joint)->first_coordinate;
    cn_joint_axis drives[AXES];
    member_get_drives(world, joint, drives);
    for (uint32_t i = 0; i < count; ++i) {
        const cn_joint_axis *drive = &drives[i];
        if (arrays->targets)
            arrays->targets[first + i] =
                aims_by_motor(world, joint, i, drive) ? drive->motor.target : drive->spring.target;
        if (arrays->motors)
            arrays->motors[first + i] = drive->motor;
        if (arrays->springs)
            arrays->springs[first + i] = drive->spring;
        if (arrays->limits)
            arrays->limits[first + i] = drive->limits;
    }
}

cn_status CN(articulation_read_sized)(const World *world, ArticulationId id, const cn_coordinate_arrays *given,
                                      size_t size, uint32_t *count) {
    ENTER(world);
    uint32_t index;
    cn_coordinate_arrays arrays = {0};
    TRY(articulation_resolve(world, id, &index));
    if (given)
        copy_sized(&arrays, sizeof arrays, given, size);
    if (count)
        *count = articulation_read(world, index)->coordinate_count;
    FOR_EACH_MEMBER(joint, world, index) {
        const Membership *member = member_read(world, joint);
        if (member->first_coordinate >= arrays.capacity)
            break;
        uint32_t fitting = uint_min(member->coordinate_count, arrays.capacity - member->first_coordinate);
        if (arrays.positions || arrays.velocities || arrays.forces)
            read_motion(world, joint, fitting, &arrays);
        if (arrays.targets || arrays.motors || arrays.springs || arrays.limits)
            read_drives(world, joint, fitting, &arrays);
    }
    return CN_OK;
}

cn_status edit_articulation_write(World *world, const Call *call) {
    const CoordinateValues *values = call->values;
    uint32_t index;
    REQUIRE(world, values);
    TRY(articulation_resolve_counted(world, (ArticulationId){call->id}, values->count, &index));
    bool drives = values->targets || values->motors || values->springs;
    if (drives)
        TRY(drives_check(world, index, values));
    if (values->positions || values->velocities || values->forces) {
        TRY(placing_plan(world, index, values));
        placing_write(world, index, values, call->wake);
    }
    if (drives)
        drives_write(world, index, values, call->wake);
    return CN_OK;
}
