// Rolling ground without end, and a game that gives a stream what it lacks of it.
#pragma once

#include "base/error.h"
#include "support/worlds.h"

typedef CN(stream_def) StreamDef;
typedef CN(stream_id) StreamId;
typedef CN(section_def) SectionDef;
typedef CN(section_state) SectionState;

enum { SIDE = 16, CELL = 2, SAMPLES = SIDE / CELL + 1, MOST_LISTED = 64 };

// Its waves share no period with the lattice, so no two sections are alike. No slope is over 0.15.
static inline double terrain_height(double x, double z) { return sin(0.07 * x) + 0.5 * sin(0.113 * x + 0.09 * z); }

static inline double z_coordinate(Pos position) {
    double places[3] = {0};
    memcpy(places, &position, sizeof position);
    return places[2];
}

static inline ShapeDef terrain_at(Pos corner, const cn_allocator *allocator) {
    float heights[SAMPLES * SAMPLES];
    for (int row = 0; row < (DIMENSION == 2 ? 1 : SAMPLES); ++row)
        for (int column = 0; column < SAMPLES; ++column)
            heights[row * SAMPLES + column] =
                (float)terrain_height(corner.x + CELL * column, z_coordinate(corner) + CELL * row);
    CN(height_field_def) def = CN(height_field_defaults)();
    def.heights = heights;
#if DIMENSION == 2
    def.count = SAMPLES;
    def.cell_size = CELL;
#else
    def.count_x = def.count_z = SAMPLES;
    def.cell_size_x = def.cell_size_z = CELL;
#endif
    Geometry *field;
    assert_int_equal(CN(height_field_create)(&def, allocator, &field, NULL), CN_OK);
    return CN(height_field)(field);
}

// Y is not divided.
static inline StreamDef land_def(void) {
    StreamDef def = CN(stream_defaults)();
    def.key = 1;
    def.name = "land";
    def.section_size = vec_from_axes((float[]){SIDE, 0, SIDE});
    return def;
}

static inline StreamId add_stream(World *world, StreamDef def) {
    StreamId id;
    assert_ok(world, CN(stream_create)(world, &def, &id));
    return id;
}

static inline uint32_t list(World *world, StreamId stream, cn_sections which, SectionState states[MOST_LISTED]) {
    uint32_t count;
    assert_ok(world, CN(stream_get_sections)(world, stream, which, states, states ? MOST_LISTED : 0, &count));
    assert_true(count <= MOST_LISTED);
    return count;
}

static inline CN(stream_state) totals_of(World *world, StreamId stream) {
    CN(stream_state) totals;
    assert_ok(world, CN(stream_get_state)(world, stream, &totals));
    return totals;
}

static inline cn_status try_supply(World *world, StreamId stream, cn_sections which, uint64_t revision,
                                   const cn_allocator *allocator) {
    SectionState states[MOST_LISTED];
    SectionDef sections[MOST_LISTED];
    ColliderDef colliders[MOST_LISTED];
    uint32_t count;
    TRY(CN(stream_get_sections)(world, stream, which, states, MOST_LISTED, &count));
    assert_true(count <= MOST_LISTED);
    for (uint32_t i = 0; i < count; ++i) {
        sections[i] = (SectionDef){sizeof(SectionDef), {0}, revision, i, 1};
        memcpy(sections[i].index, states[i].index, sizeof sections[i].index);
        colliders[i] = collider_of(terrain_at(states[i].corner, allocator));
    }
    cn_status status = count > 0 ? CN(stream_update)(world, stream, sections, count, colliders, count) : CN_OK;
    for (uint32_t i = 0; i < count; ++i)
        CN(geometry_release)(colliders[i].shape.geometry);
    return status;
}

static inline void supply(World *world, StreamId stream) {
    assert_ok(world, try_supply(world, stream, CN_MISSING_SECTIONS, 1, NULL));
}

static inline void run_supplied(World *world, StreamId stream, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        supply(world, stream);
        run_steps(world, 1);
    }
}
