// 3D streams: static ground that is in the world only where something can reach it.
#ifndef CAIRN_3D_STREAM_H
#define CAIRN_3D_STREAM_H

#include "group.h"

typedef struct cn3_stream_id {
    uint64_t value;
} cn3_stream_id;

/// A place that is to have ground though no body is there, such as a camera's.
typedef struct cn3_interest {
    cn3_pos position;
    float distance; ///< Along each axis.
} cn3_interest;

/// A lattice of sections, in world axes. Start from cn3_stream_defaults(), or from cn3_stream_get() to change a live
/// stream.
typedef struct cn3_stream_def {
    uint32_t size;
    uint64_t key; ///< Unique among streams, and fixed at creation. The keys of its sections' bodies follow from it.
    uint64_t user_value; ///< The game's own; not digested. A section's body is made with it,
    const char *name;    ///< and with this, which is copied.

    /// A section's corner is `origin` plus its index times `section_size`, which has no default. An axis whose size is
    /// zero is not divided, and its index is always zero. Both are fixed at creation.
    cn3_pos origin;
    cn3_vec section_size;
    float overhang; ///< 1 m: how far a collider may stick out of its section. Fixed at creation.

    uint32_t mask;       ///< All bits. It serves the dynamic bodies that have a collider whose layer has one of them.
    float margin;        ///< 2 m, beyond all that a body is known to be able to reach.
    float keep_distance; ///< 4 m: how much farther off a section must be before it goes.
    float step_time;     ///< The longest step that the game will take. CN_UNSET, the default, is a tick.

    uint32_t max_sections;  ///< 1,024 resident at once.
    uint32_t max_rebuilds;  ///< 1,024 built in one update.
    uint32_t max_colliders; ///< 65,536 in all its sections.

    const cn3_interest *interests; ///< Copied.
    uint32_t interest_count;
} cn3_stream_def;

CN_API void cn3_stream_defaults_sized(cn3_stream_def *def, size_t size);

static inline cn3_stream_def cn3_stream_defaults(void) {
    cn3_stream_def def;
    cn3_stream_defaults_sized(&def, sizeof def);
    return def;
}

/// From then on, a step in which a body could reach a section that is not resident gives CN_NOT_RESIDENT. `id` may be
/// NULL.
CN_API cn_status cn3_stream_create(cn3_world *world, const cn3_stream_def *def, cn3_stream_id *id);
CN_API cn_status cn3_stream_set(cn3_world *world, cn3_stream_id id, const cn3_stream_def *def);

/// Removes its sections too.
CN_API cn_status cn3_stream_remove(cn3_world *world, cn3_stream_id id);
CN_API bool cn3_stream_exists(const cn3_world *world, cn3_stream_id id);

/// Gives CN_STALE_ID when no stream has the key.
CN_API cn_status cn3_stream_find(const cn3_world *world, uint64_t key, cn3_stream_id *id);

/// Copies up to `capacity` ids in key order, and sets `count` to the number that there are.
CN_API cn_status cn3_world_get_streams(cn3_world *world, cn3_stream_id *ids, uint32_t capacity, uint32_t *count);

/// The name and the list are borrowed until the next change to the world.
CN_API cn_status cn3_stream_get_sized(const cn3_world *world, cn3_stream_id id, cn3_stream_def *def, size_t size);

static inline cn_status cn3_stream_get(const cn3_world *world, cn3_stream_id id, cn3_stream_def *def) {
    return cn3_stream_get_sized(world, id, def, sizeof *def);
}

typedef struct cn3_section_state {
    int32_t index[CN3_DIMENSIONS];
    cn3_pos corner;
    cn3_body_id body;  ///< The static body at its corner that has its colliders. Zero if it is not resident.
    uint64_t revision; ///< That it was given with.
} cn3_section_state;

/// Copies up to `capacity` sections, in the order of their indices with the first axis slowest, and sets `count` to the
/// number that there are. It gives CN_CAPACITY_EXCEEDED if more are needed than `max_sections`.
CN_API cn_status cn3_stream_get_sections_sized(cn3_world *world, cn3_stream_id id, cn_sections which,
                                               cn3_section_state *sections, uint32_t capacity, uint32_t *count,
                                               size_t size);

static inline cn_status cn3_stream_get_sections(cn3_world *world, cn3_stream_id id, cn_sections which,
                                                cn3_section_state *sections, uint32_t capacity, uint32_t *count) {
    return cn3_stream_get_sections_sized(world, id, which, sections, capacity, count, sizeof *sections);
}

/// What the game has for one section. Start from cn3_section_defaults().
typedef struct cn3_section_def {
    uint32_t size;
    int32_t index[CN3_DIMENSIONS];
    uint64_t revision; ///< Any number that changes when its colliders do.

    /// A run of the update's colliders, which sections may share; none for an empty section. Their offsets are from its
    /// corner, and their keys are as in cn3_group_set().
    uint32_t first_collider, collider_count;
} cn3_section_def;

CN_API void cn3_section_defaults_sized(cn3_section_def *def, size_t size);

static inline cn3_section_def cn3_section_defaults(void) {
    cn3_section_def def;
    cn3_section_defaults_sized(&def, sizeof def);
    return def;
}

/// Makes these sections resident, and drops the others that are no longer nearby, all or none. One that is resident at
/// that revision is left as it is. To keep within a budget it drops sections that are nearby and not needed; if that is
/// not enough, it gives CN_CAPACITY_EXCEEDED and names the budget.
CN_API cn_status cn3_stream_update(cn3_world *world, cn3_stream_id id, const cn3_section_def *sections,
                                   uint32_t section_count, const cn3_collider_def *colliders, uint32_t collider_count);

/// As the last update left it.
typedef struct cn3_stream_state {
    uint32_t section_count, collider_count;
    uint32_t built_count, dropped_count; ///< Of sections, in that update.
} cn3_stream_state;

CN_API cn_status cn3_stream_get_state_sized(const cn3_world *world, cn3_stream_id id, cn3_stream_state *state,
                                            size_t size);

static inline cn_status cn3_stream_get_state(const cn3_world *world, cn3_stream_id id, cn3_stream_state *state) {
    return cn3_stream_get_state_sized(world, id, state, sizeof *state);
}

#endif
