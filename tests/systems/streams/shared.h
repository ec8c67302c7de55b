// What the tests of reach and of updates share.
#pragma once

#include "support/files.h"
#include "support/grids.h"
#include "support/invariants.h"
#include "support/joints.h"
#include "support/systems.h"
#include "systems/characters/walkers.h"
#include "systems/streams/terrain.h"

// The middle of a section, but for x.
static inline Pos mid(double x, double y) { return pos_add(at(x, y), vec_from_axes((float[]){0, 0, SIDE / 2.0f})); }
static inline Pos over_terrain(double x, double height) {
    return mid(x, terrain_height(x, z_coordinate(mid(0, 0))) + height);
}

#define EDIT_STREAM(world, stream, member, value)                 \
    do {                                                          \
        StreamDef edited;                                         \
        assert_ok(world, CN(stream_get)(world, stream, &edited)); \
        edited.member = value;                                    \
        assert_ok(world, CN(stream_set)(world, stream, &edited)); \
    } while (0)

// Gives empty sections, and returns the low and the high end of those that are needed.
static inline void read_ruler(World *world, StreamId ruler, int axis, double ends[2]) {
    enum { MOST = 512 };
    static SectionState states[MOST];
    static SectionDef sections[MOST];
    uint32_t count;
    assert_ok(world, CN(stream_get_sections)(world, ruler, CN_NEEDED_SECTIONS, states, MOST, &count));
    assert_in_range(count, 1, MOST);
    for (uint32_t i = 0; i < count; ++i) {
        sections[i] = CN(section_defaults)();
        sections[i].index[axis] = states[i].index[axis];
    }
    assert_ok(world, CN(stream_update)(world, ruler, sections, count, NULL, 0));
    ends[0] = 0.125 * states[0].index[axis];
    ends[1] = 0.125 * (states[count - 1].index[axis] + 1);
}
