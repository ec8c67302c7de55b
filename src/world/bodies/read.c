// Reads bodies' motion, singly and in bulk, from the live world or a checkpoint.
#include "base/sort.h"
#include "world/bodies/body.h"
#include "world/checkpoints/view.h"

#include <stdio.h>

typedef CN(body_state) BodyState;
typedef CN(body_arrays) BodyArrays;

static uint32_t slot_in(View view, uint32_t body) { return *VIEW_ROW(view, uint32_t, motions.places, body); }

static BodyState state_of(View view, uint32_t body) {
    uint32_t slot = slot_in(view, body);
    const Motion *motion =
        slot != NONE ? VIEW_ROW(view, Motion, motions.awake, slot) : VIEW_ROW(view, Motion, motions.resting, body);
    bool sleeping = slot == NONE && motion->enabled && motion->kind != CN_STATIC;
    return (BodyState){motion->position,        pose_attitude(&motion->pose),
                       motion->velocity.linear, motion->velocity.angular,
                       motion->teleports,       sleeping};
}

// Zero if the slot is free.
static BodyId id_in(View view, uint32_t body) {
    uint32_t generation = VIEW_ROW(view, Body, bodies, body)->generation;
    return (BodyId){generation ? id_make(generation, body) : 0};
}

static bool exists_in(View view, BodyId id) {
    return id.value != 0 && id_index(id.value) < view_count(view, &view.world->bodies) &&
           id_in(view, id_index(id.value)).value == id.value;
}

static cn_status get_state(View view, BodyId id, BodyState *state) {
    REQUIRE(view.world, state);
    if (!exists_in(view, id))
        return REFUSE(view.world, CN_STALE_ID, "id", "names no body; it may have been removed");
    *state = state_of(view, id_index(id.value));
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

static void fill(View view, uint32_t body, const BodyArrays *arrays, uint32_t i) {
    BodyState state = state_of(view, body);
    if (arrays->ids)
        arrays->ids[i] = id_in(view, body);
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

static Keyed keyed(View view, uint32_t body) { return (Keyed){VIEW_ROW(view, Body, bodies, body)->settings.key, body}; }

static uint32_t select_all(View view, Keyed *selected) {
    uint32_t count = 0, slots = view_count(view, &view.world->bodies);
    for (uint32_t body = 0; body < slots; ++body)
        if (id_in(view, body).value != 0)
            selected[count++] = keyed(view, body);
    return count;
}

static uint32_t select_moved(View view, Keyed *selected) {
    uint32_t count = 0, awake = view_count(view, &view.world->motions.awake),
             notes = view_count(view, &view.world->notes);
    uint64_t tick = VIEW_ROW(view, State, state_table, 0)->tick;
    for (uint32_t slot = 0; slot < awake; ++slot) {
        const Motion *motion = VIEW_ROW(view, Motion, motions.awake, slot);
        if (motion->moved)
            selected[count++] = keyed(view, motion->id);
    }
    for (uint32_t row = 0; row < notes; ++row) {
        const Note *note = VIEW_ROW(view, Note, notes, row);
        uint32_t slot = slot_in(view, note->body);
        bool listed = slot != NONE && VIEW_ROW(view, Motion, motions.awake, slot)->moved;
        if (!listed && tick < note->listed_until)
            selected[count++] = keyed(view, note->body);
    }
    return count;
}

static cn_status read_selected(World *world, View view, cn_selection selection, const BodyArrays *arrays,
                               uint32_t *count) {
    REQUIRE(world, arrays);
    REQUIRE(world, count);
    if (selection != CN_ALL_BODIES && selection != CN_MOVED_BODIES)
        return REFUSE(world, CN_INVALID_ARGUMENT, "selection", "must be CN_ALL_BODIES or CN_MOVED_BODIES");
    TRY(world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)view_count(view, &world->bodies), sizeof(Keyed)));
    Keyed *selected = world->scratch[SCRATCH_SORT].data;
    *count = selection == CN_ALL_BODIES ? select_all(view, selected) : select_moved(view, selected);
    if (arrays->capacity > 0)
        sort_items(selected, selected + *count, *count, sizeof *selected, keyed_before);
    for (uint32_t i = 0; i < uint_min(*count, arrays->capacity); ++i)
        fill(view, selected[i].body, arrays, i);
    return CN_OK;
}

static cn_status read_listed(View view, const BodyId *ids, uint32_t count, const BodyArrays *arrays) {
    REQUIRE(view.world, arrays);
    if (count > 0)
        REQUIRE(view.world, ids);
    if (arrays->capacity < count)
        return REFUSE(view.world, CN_INVALID_ARGUMENT, "arrays.capacity", "is less than count");
    for (uint32_t i = 0; i < count; ++i) {
        if (!exists_in(view, ids[i])) {
            char field[32];
            (void)snprintf(field, sizeof field, "ids[%u]", i);
            return REFUSE(view.world, CN_STALE_ID, field, "names no body; it may have been removed");
        }
    }
    for (uint32_t i = 0; i < count; ++i)
        fill(view, id_index(ids[i].value), arrays, i);
    return CN_OK;
}

cn_status CN(body_get_state)(const World *world, BodyId id, BodyState *state) {
    return world ? get_state((View){world, NULL}, id, state) : CN_INVALID_ARGUMENT;
}

cn_status CN(world_read_bodies)(World *world, cn_selection selection, const BodyArrays *arrays, uint32_t *count) {
    return world ? read_selected(world, (View){world, NULL}, selection, arrays, count) : CN_INVALID_ARGUMENT;
}

cn_status CN(world_read_listed_bodies)(const World *world, const BodyId *ids, uint32_t count,
                                       const BodyArrays *arrays) {
    return world ? read_listed((View){world, NULL}, ids, count, arrays) : CN_INVALID_ARGUMENT;
}

cn_status CN(checkpoint_get_body_state)(const World *world, cn_checkpoint_id checkpoint, BodyId id, BodyState *state) {
    ENTER(world);
    View view;
    TRY(checkpoint_view(world, checkpoint, &view));
    return get_state(view, id, state);
}

cn_status CN(checkpoint_read_bodies)(World *world, cn_checkpoint_id checkpoint, cn_selection selection,
                                     const BodyArrays *arrays, uint32_t *count) {
    ENTER(world);
    View view;
    TRY(checkpoint_view(world, checkpoint, &view));
    return read_selected(world, view, selection, arrays, count);
}

cn_status CN(checkpoint_read_listed_bodies)(const World *world, cn_checkpoint_id checkpoint, const BodyId *ids,
                                            uint32_t count, const BodyArrays *arrays) {
    ENTER(world);
    View view;
    TRY(checkpoint_view(world, checkpoint, &view));
    return read_listed(view, ids, count, arrays);
}
