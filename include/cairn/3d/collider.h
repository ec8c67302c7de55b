// 3D colliders: the pieces that give a body its shape, surface and mass.
#ifndef CAIRN_3D_COLLIDER_H
#define CAIRN_3D_COLLIDER_H

#include "shape.h"
#include "world.h"

/// Ids are below 2^53, and zero is never one. An id goes stale with its object, and is good again after a restore to a
/// time when the object existed.
typedef struct cn3_body_id {
    uint64_t value;
} cn3_body_id;

typedef struct cn3_collider_id {
    uint64_t value;
} cn3_collider_id;

/// Start from cn3_collider_defaults(), or from cn3_collider_get() to change a live collider.
typedef struct cn3_collider_def {
    uint32_t size;
    uint64_t key;        ///< Orders the pieces of one body. Unique among them, and fixed at creation.
    uint64_t user_value; ///< The game's own; not digested.
    cn3_vec offset;      ///< From the body's origin, in its axes.
    cn3_rotation rotation;
    float density;        ///< 1000. Zero adds no mass.
    uint32_t layer, mask; ///< 1 and all bits. Two colliders meet when each one's mask has a bit of the other's layer.
    bool sensor;          ///< It only reports what overlaps it, but for other sensors. Its density still counts.
    bool stay_events;     ///< Whether its contacts and overlaps raise an event in every step that they last.

    /// One of the world's, which then replaces the next six. A material that the geometry names replaces both.
    cn_material_id material;
    float friction, restitution, rolling_resistance; ///< 0.6, 0 and 0. See material.h.
    cn_combine friction_combine, restitution_combine, rolling_resistance_combine;
    cn3_vec surface_velocity; ///< Of a conveyor's belt, in the collider's axes. Only the part along the surface acts.

    /// A one-way collider is solid only where its normal is within the angle of this one, which is in its own axes.
    bool one_way;
    cn3_vec one_way_normal; ///< +Y.
    float one_way_angle;    ///< 1 radian.

    cn3_shape shape; ///< Has no default.
} cn3_collider_def;

CN_API void cn3_collider_defaults_sized(cn3_collider_def *def, size_t size);
static inline cn3_collider_def cn3_collider_defaults(void) {
    cn3_collider_def def;
    cn3_collider_defaults_sized(&def, sizeof def);
    return def;
}

/// Attaching, changing or removing a piece updates the body's mass. The body's origin, and the velocity of that
/// point, stay as they were. `id` may be NULL.
CN_API cn_status cn3_collider_create(cn3_world *world, cn3_body_id body, const cn3_collider_def *def, cn_wake wake,
                                     cn3_collider_id *id);
CN_API cn_status cn3_collider_set(cn3_world *world, cn3_collider_id id, const cn3_collider_def *def, cn_wake wake);
CN_API cn_status cn3_collider_remove(cn3_world *world, cn3_collider_id id, cn_wake wake);

/// The shape's geometry is borrowed: retain it to keep it past the next change to the world.
CN_API cn_status cn3_collider_get_sized(const cn3_world *world, cn3_collider_id id, cn3_collider_def *def, size_t size);
static inline cn_status cn3_collider_get(const cn3_world *world, cn3_collider_id id, cn3_collider_def *def) {
    return cn3_collider_get_sized(world, id, def, sizeof *def);
}

CN_API bool cn3_collider_exists(const cn3_world *world, cn3_collider_id id);
CN_API cn_status cn3_collider_get_body(const cn3_world *world, cn3_collider_id id, cn3_body_id *body);

/// Copies up to `capacity` of a body's colliders in key order, and sets `count` to the number that it has.
CN_API cn_status cn3_body_get_colliders(const cn3_world *world, cn3_body_id body, cn3_collider_id *ids,
                                        uint32_t capacity, uint32_t *count);

#endif
