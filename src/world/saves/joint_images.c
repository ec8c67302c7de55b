// The field tables of a joint's state, and the images that they describe.
#include "world/saves/joint_images.h"

#include "world/joints/links.h"

#include DIMENSION_FILE(world, field_kinds.h)

// A step adds under 2^20 turns, which here is lost in rounding, so no count that loads can grow out of range. Its
// product with any ratio or length of path still fits a float.
#define MAX_TURNS 0x1p74

static const Field datum_rows[] = {
    {ROTATION_FIELD(Datum, frame_b, 1)},
    {NUMBER(Datum, length, 2, 0, 0, BOUNDLESS)},
    {FIELD(Datum, phase, 3, FIELD_DOUBLE, 1), .low = -BOUNDLESS, .high = BOUNDLESS},
    {NUMBERS(Datum, bearing, 4, DIMENSION, 2)},
};

static const Field progress_rows[] = {
    {FLAG(JointProgress, broken, 1, false)},
    {FIELD(JointProgress, turns, 2, FIELD_DOUBLE, 2), .low = -MAX_TURNS, .high = MAX_TURNS},
    {NUMBERS(JointProgress, angles, 3, 2, MAX_PATH_POINTS)},
    {FLOATS(JointProgress, force, 4)},
    {FLOATS(JointProgress, torque, 5)},
    {FLOATS(JointProgress, impulses, 6)},
};

static const Field cache_rows[] = {
    {WHOLE(JointCache, colour, 1, NO_JOINT_COLOUR, 0, NO_JOINT_COLOUR)},
    {FLOATS(JointCache, forces, 2)},
    {FIELD(JointCache, unrest, 3, FIELD_FLOAT, 2), .high = 4},
    {FLOATS(JointCache, need, 4)},
};

static const char *const reason_names[] = {"force", "torque", "impulse", NULL};

static const Field break_rows[] = {
    {FIELD(JointBreak, joint, 1, FIELD_UINT64, 1), .flags = FIELD_UNDIGESTED},
    {KEY_FIELD(JointBreak, 2)},
    {USER_VALUE_FIELD(JointBreak, 3)},
    {FIELD(JointBreak, reason, 4, FIELD_ENUM, 1), .names = reason_names},
    {FLOATS(JointBreak, force, 5)},
    {FLOATS(JointBreak, torque, 6)},
};

const FieldTable datum_fields = FIELD_TABLE("joint", datum_rows, Datum);
const FieldTable joint_progress_fields = FIELD_TABLE("joint", progress_rows, JointProgress);
const FieldTable joint_cache_fields = FIELD_TABLE("joint", cache_rows, JointCache);
const FieldTable joint_break_fields = FIELD_TABLE("break", break_rows, JointBreak);

// Where a row is in JointProgress.impulses, which leaves out the axes that this dimension lacks.
static uint32_t place_of_row(const World *world, uint32_t id, uint32_t row) {
    return rig_axis_of_row(rig_read(world, id), row) - (row < FIRST_TURN ? 0 : CN_AXIS_COUNT - AXES);
}

JointProgress joint_progress(const World *world, uint32_t id) {
    const Strain *strain = strain_read(world, id);
    JointProgress progress = {
        .broken = joint_read(world, id)->broken, .force = strain->reaction.force, .torque = strain->reaction.torque};
    memcpy(progress.turns, strain->turns, sizeof progress.turns);
    memcpy(progress.angles, strain->carry.angles, sizeof progress.angles);
    for (uint32_t row = 0; row < AXES; ++row)
        progress.impulses[place_of_row(world, id, row)] = strain->reaction.impulses[row];
    return progress;
}

void joint_put_progress(World *world, uint32_t id, const JointProgress *progress) {
    Strain *strain = strain_write(world, id);
    joint_write(world, id)->broken = progress->broken;
    memcpy(strain->turns, progress->turns, sizeof progress->turns);
    memcpy(strain->carry.angles, progress->angles, sizeof progress->angles);
    strain->reaction = (Reaction){.force = progress->force, .torque = progress->torque};
    for (uint32_t row = 0; row < AXES; ++row)
        strain->reaction.impulses[row] = progress->impulses[place_of_row(world, id, row)];
}

JointCache joint_cache(const World *world, uint32_t id) {
    const Strain *strain = strain_read(world, id);
    JointCache cache = {.colour = strain->colour, .need = strain->carry.need};
    memcpy(cache.forces, strain->carry.forces, sizeof cache.forces);
    memcpy(cache.unrest, strain->carry.unrest, sizeof cache.unrest);
    return cache;
}

void joint_put_cache(World *world, uint32_t id, const JointCache *cache) {
    Carry *carry = &strain_write(world, id)->carry;
    memcpy(carry->forces, cache->forces, sizeof cache->forces);
    memcpy(carry->unrest, cache->unrest, sizeof cache->unrest);
    carry->need = cache->need;
    joint_take_colour(world, id, cache->colour);
}
