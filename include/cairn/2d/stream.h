// 2D streams: static ground that is in the world only where something can reach it.
// Made from 3d/stream.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_STREAM_H
#define CAIRN_2D_STREAM_H

#include "group.h"

typedef struct cn2_stream_id {
    uint64_t value;
} cn2_stream_id;

/// A place that is to have ground though no body is there, such as a camera's.
typedef struct cn2_interest {
    cn2_pos position;
    float distance; ///< Along each axis.
} cn2_interest;

/// A lattice of sections, in world axes. Start from cn2_stream_defaults(), or from cn2_stream_get() to change a live
/// stream.
typedef struct cn2_stream_def {
    uint32_t size;
    uint64_t key; ///< Unique among streams, and fixed at creation. The keys of its sections' bodies follow from it.
    uint64_t user_value; ///< The game's own; not digested. A section's body is made with it,
    const char *name;    ///< and with this, which is copied.

    /// A section's corner is `origin` plus its index times `section_size`, which has no default. An axis whose size is
    /// zero is not divided, and its index is always zero. Both are fixed at creation.
    cn2_pos origin;
    cn2_vec section_size;
    float overhang; ///< 1 m: how far a collider may stick out of its section. Fixed at creation.

    uint32_t mask;       ///< All bits. It serves the dynamic bodies that have a collider whose layer has one of them.
    float margin;        ///< 2 m, beyond all that a body is known to be able to reach.
    float keep_distance; ///< 4 m: how much farther off a section must be before it goes.
    float step_time;     ///< The longest step that the game will take. CN_UNSET, the default, is a tick.

    uint32_t max_sections;  ///< 1,024 resident at once.
    uint32_t max_rebuilds;  ///< 1,024 built in one update.
    uint32_t max_colliders; ///< 65,536 in all its sections.

    const cn2_interest *interests; ///< Copied.
    uint32_t interest_count;
} cn2_stream_def;

CN_API void cn2_stream_defaults_sized(cn2_stream_def *def, size_t size);

static inline cn2_stream_def cn2_stream_defaults(void) {
    cn2_stream_def def;
    cn2_stream_defaults_sized(&def, sizeof def);
    return def;
}

/// From then on, a step in which a body could reach a section that is not resident gives CN_NOT_RESIDENT. `id` may be
/// NULL.
CN_API cn_status cn2_stream_create(cn2_world *world, const cn2_stream_def *def, cn2_stream_id *id);
CN_API cn_status cn2_stream_set(cn2_world *world, cn2_stream_id id, const cn2_stream_def *def);

/// Removes its sections too.
CN_API cn_status cn2_stream_remove(cn2_world *world, cn2_stream_id id);
CN_API bool cn2_stream_exists(const cn2_world *world, cn2_stream_id id);

/// Gives CN_STALE_ID when no stream has the key.
CN_API cn_status cn2_stream_find(const cn2_world *world, uint64_t key, cn2_stream_id *id);

/// Copies up to `capacity` ids in key order, and sets `count` to the number that there are.
CN_API cn_status cn2_world_get_streams(cn2_world *world, cn2_stream_id *ids, uint32_t capacity, uint32_t *count);

/// The name and the list are borrowed until the next change to the world.
CN_API cn_status cn2_stream_get_sized(const cn2_world *world, cn2_stream_id id, cn2_stream_def *def, size_t size);

static inline cn_status cn2_stream_get(const cn2_world *world, cn2_stream_id id, cn2_stream_def *def) {
    return cn2_stream_get_sized(world, id, def, sizeof *def);
}

typedef struct cn2_section_state {
    int32_t index[CN2_DIMENSIONS];
    cn2_pos corner;
    cn2_body_id body;  ///< The static body at its corner that has its colliders. Zero if it is not resident.
    uint64_t revision; ///< That it was given with.
} cn2_section_state;

/// Copies up to `capacity` sections, in the order of their indices with the first axis slowest, and sets `count` to the
/// number that there are. It gives CN_CAPACITY_EXCEEDED if more are needed than `max_sections`.
CN_API cn_status cn2_stream_get_sections_sized(cn2_world *world, cn2_stream_id id, cn_sections which,
                                               cn2_section_state *sections, uint32_t capacity, uint32_t *count,
                                               size_t size);

static inline cn_status cn2_stream_get_sections(cn2_world *world, cn2_stream_id id, cn_sections which,
                                                cn2_section_state *sections, uint32_t capacity, uint32_t *count) {
    return cn2_stream_get_sections_sized(world, id, which, sections, capacity, count, sizeof *sections);
}

/// What the game has for one section. Start from cn2_section_defaults().
typedef struct cn2_section_def {
    uint32_t size;
    int32_t index[CN2_DIMENSIONS];
    uint64_t revision; ///< Any number that changes when its colliders do.

    /// A run of the update's colliders, which sections may share; none for an empty section. Their offsets are from its
    /// corner, and their keys are as in cn2_group_set().
    uint32_t first_collider, collider_count;
} cn2_section_def;

CN_API void cn2_section_defaults_sized(cn2_section_def *def, size_t size);

static inline cn2_section_def cn2_section_defaults(void) {
    cn2_section_def def;
    cn2_section_defaults_sized(&def, sizeof def);
    return def;
}

/// Makes these sections resident, and drops the others that are no longer nearby, all or none. One that is resident at
/// that revision is left as it is. To keep within a budget it drops sections that are nearby and not needed; if that is
/// not enough, it gives CN_CAPACITY_EXCEEDED and names the budget.
CN_API cn_status cn2_stream_update(cn2_world *world, cn2_stream_id id, const cn2_section_def *sections,
                                   uint32_t section_count, const cn2_collider_def *colliders, uint32_t collider_count);

/// As the last update left it.
typedef struct cn2_stream_state {
    uint32_t section_count, collider_count;
    uint32_t built_count, dropped_count; ///< Of sections, in that update.
} cn2_stream_state;

CN_API cn_status cn2_stream_get_state_sized(const cn2_world *world, cn2_stream_id id, cn2_stream_state *state,
                                            size_t size);

static inline cn_status cn2_stream_get_state(const cn2_world *world, cn2_stream_id id, cn2_stream_state *state) {
    return cn2_stream_get_state_sized(world, id, state, sizeof *state);
}

#endif
