// Reads bodies' motion, singly and in bulk.
#include "base/sort.h"
#include "world/bodies/body.h"

#include <stdio.h>

typedef CN(body_state) BodyState;
typedef CN(body_arrays) BodyArrays;

static BodyState state_of(const World *world, uint32_t body) {
    const Motion *motion = motion_read(world, body);
    return (BodyState){motion->position,        pose_attitude(&motion->pose),
                       motion->velocity.linear, motion->velocity.angular,
                       motion->teleports,       body_is_sleeping(world, body)};
}

cn_status CN(body_get_state)(const World *world, BodyId id, BodyState *state) {
    ENTER(world);
    REQUIRE(world, state);
    uint32_t body;
    TRY(body_resolve(world, id, &body));
    *state = state_of(world, body);
    return CN_OK;
}

cn_status CN(body_get_velocity_at)(const World *world, BodyId id, Pos point, Vec *velocity) {
    ENTER(world);
    REQUIRE(world, velocity);
    uint32_t body;
    TRY(body_resolve(world, id, &body));
    cn_error error;
    if (body_check_value(BODY_POSITION, "point", &point, &error) != CN_OK) {
        world_record_error(world, &error);
        return error.status;
    }
    const Motion *motion = motion_read(world, body);
    *velocity = vec_add(motion->velocity.linear, spin_cross(motion->velocity.angular, motion_arm_to(motion, point)));
    return CN_OK;
}

static void fill(const World *world, uint32_t body, const BodyArrays *arrays, uint32_t i) {
    BodyState state = state_of(world, body);
    if (arrays->ids)
        arrays->ids[i] = body_id(world, body);
    if (arrays->positions)
        arrays->positions[i] = state.position;
    if (arrays->rotations)
        arrays->rotations[i] = state.rotation;
    if (arrays->linear_velocities)
        arrays->linear_velocities[i] = state.linear_velocity;
    if (arrays->angular_velocities)
        arrays->angular_velocities[i] = state.angular_velocity;
    if (arrays->sleeping)
        arrays->sleeping[i] = state.sleeping;
    if (arrays->teleports)
        arrays->teleports[i] = state.teleports;
}

typedef struct Keyed {
    uint64_t key;
    uint32_t body;
} Keyed;

static bool keyed_before(const void *a, const void *b) { return ((const Keyed *)a)->key < ((const Keyed *)b)->key; }

static uint32_t select_all(const World *world, Keyed *selected) {
    uint32_t count = 0;
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        if (body_read(world, body)->generation != 0)
            selected[count++] = (Keyed){body_key(world, body), body};
    return count;
}

static uint32_t select_moved(const World *world, Keyed *selected) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot) {
        const Motion *motion = table_read(&world->motions.awake, slot);
        if (motion->moved)
            selected[count++] = (Keyed){body_key(world, motion->id), motion->id};
    }
    for (uint32_t row = 0; row < world->notes.count; ++row) {
        const Note *note = table_read(&world->notes, row);
        bool listed = body_is_awake(world, note->body) && motion_read(world, note->body)->moved;
        if (!listed && world->state->tick < note->listed_until)
            selected[count++] = (Keyed){body_key(world, note->body), note->body};
    }
    return count;
}

cn_status CN(world_read_bodies)(World *world, cn_selection selection, const BodyArrays *arrays, uint32_t *count) {
    ENTER(world);
    REQUIRE(world, arrays);
    REQUIRE(world, count);
    if (selection != CN_ALL_BODIES && selection != CN_MOVED_BODIES)
        return REFUSE(world, CN_INVALID_ARGUMENT, "selection", "must be CN_ALL_BODIES or CN_MOVED_BODIES");
    TRY(world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)shelf_size(&world->motions), sizeof(Keyed)));
    Keyed *selected = world->scratch[SCRATCH_SORT].data;
    *count = selection == CN_ALL_BODIES ? select_all(world, selected) : select_moved(world, selected);
    if (arrays->capacity > 0)
        sort_items(selected, selected + *count, *count, sizeof *selected, keyed_before);
    for (uint32_t i = 0; i < uint_min(*count, arrays->capacity); ++i)
        fill(world, selected[i].body, arrays, i);
    return CN_OK;
}

cn_status CN(world_read_listed_bodies)(const World *world, const BodyId *ids, uint32_t count,
                                       const BodyArrays *arrays) {
    ENTER(world);
    REQUIRE(world, arrays);
    if (count > 0)
        REQUIRE(world, ids);
    if (arrays->capacity < count)
        return REFUSE(world, CN_INVALID_ARGUMENT, "arrays.capacity", "is less than count");
    for (uint32_t i = 0; i < count; ++i) {
        if (!CN(body_exists)(world, ids[i])) {
            char field[32];
            (void)snprintf(field, sizeof field, "ids[%u]", i);
            return REFUSE(world, CN_STALE_ID, field, "names no body; it may have been removed");
        }
    }
    for (uint32_t i = 0; i < count; ++i)
        fill(world, id_index(ids[i].value), arrays, i);
    return CN_OK;
}
