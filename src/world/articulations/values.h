// Room for the arrays of a write that comes from a file.
#pragma once

#include "base/memory.h"
#include "world/articulations/rows.h"

// In the order of CoordinateValues. One more than each is its record's tag.
enum { ARRAY_POSITIONS, ARRAY_VELOCITIES, ARRAY_TARGETS, ARRAY_MOTORS, ARRAY_SPRINGS, ARRAY_FORCES, ARRAY_COUNT };

enum { MAX_COORDINATES = AXES * MAX_MEMBERS };

typedef union AnyEntry {
    double number;
    cn_motor motor;
    cn_spring spring;
} AnyEntry;

// An array that is given is never NULL, even if it is empty.
static inline bool coordinates_reserve(Memory *memory, Buffer *room, uint32_t count) {
    return buffer_reserve(memory, room, ARRAY_COUNT * (size_t)count + 1, sizeof(AnyEntry));
}

static inline void *coordinates_array(const Buffer *room, uint32_t count, uint32_t array) {
    return (AnyEntry *)room->data + (size_t)array * count;
}

static inline const void *coordinates_pick(const CoordinateValues *values, uint32_t array) {
    const void *arrays[ARRAY_COUNT] = {values->positions, values->velocities, values->targets,
                                       values->motors,    values->springs,    values->forces};
    return arrays[array];
}

static inline CoordinateValues coordinates_gather(uint32_t count, void *const arrays[ARRAY_COUNT]) {
    return (CoordinateValues){count,
                              arrays[ARRAY_POSITIONS],
                              arrays[ARRAY_VELOCITIES],
                              arrays[ARRAY_TARGETS],
                              arrays[ARRAY_MOTORS],
                              arrays[ARRAY_SPRINGS],
                              arrays[ARRAY_FORCES]};
}
