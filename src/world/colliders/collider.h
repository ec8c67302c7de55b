// What the parts of the world share about colliders.
#pragma once

#include "geometry/parts.h"
#include "world/checkpoints/assets.h"

typedef CN(collider_id) ColliderId;

cn_status collider_import(const void *given, ColliderDef *def, cn_error *error) PER_DIMENSION(collider_import);
cn_status collider_check_kind(const ShapeDef *shape, cn_body_kind kind, cn_error *error)
    PER_DIMENSION(collider_check_kind);
cn_status collider_resolve(const World *world, ColliderId id, uint32_t *index) PER_DIMENSION(collider_resolve);
ColliderDef collider_describe(const World *world, uint32_t id) PER_DIMENSION(collider_describe);

// These leave the body's mass to the caller, and the first leaves the proxy unplaced.
uint32_t collider_attach(World *world, uint32_t body, const ColliderDef *def) PER_DIMENSION(collider_attach);
void collider_detach(World *world, uint32_t id) PER_DIMENSION(collider_detach);

static inline ColliderId collider_id(const World *world, uint32_t index) {
    return (ColliderId){id_make(collider_read(world, index)->generation, index)};
}

// The automatic key that follows a body's greatest. Where there is none left, it is a duplicate.
static inline uint64_t collider_key_after(uint64_t greatest) {
    return greatest < FIRST_AUTOMATIC_KEY ? FIRST_AUTOMATIC_KEY : greatest + (greatest + 1 < CN_AUTOMATIC_KEY);
}

static inline Shape collider_shape(const World *world, const Collider *collider) {
    Shape shape = collider->shape;
    shape.geometry = (const Geometry *)asset_at(world, collider->geometry);
    return shape;
}

// The same for hot loops. A shape without geometry is lent where it lies, and any other is made in `room`.
static inline const Shape *collider_lend_shape(const World *world, const Collider *collider, Shape *room) {
    if (collider->geometry == NONE)
        return &collider->shape;
    *room = collider->shape;
    room->geometry = (const Geometry *)asset_at(world, collider->geometry);
    return room;
}

// In the body's axes, from the point `from` of the body.
static inline Transform collider_pose(const Collider *collider, Vec from) {
    return (Transform){vec_sub(collider->settings.offset, from), collider->rotation};
}

// In world axes, from the body's origin.
static inline Transform collider_pose_in_world(const Collider *collider, const Motion *motion) {
    return transform_mul((Transform){vec_splat(0), motion->pose.rotation}, collider_pose(collider, vec_splat(0)));
}

// The named material of one of its parts, or zero.
static inline cn_material_id collider_material(const Collider *collider, const PartLabel *label) {
    return label->material ? (cn_material_id){label->material} : collider->settings.material;
}

static inline bool collider_is_one_way_at(const World *world, const Collider *collider, uint32_t part) {
    if (collider->settings.one_way || !collider->has_one_way)
        return collider->has_one_way;
    Shape shape = collider_shape(world, collider);
    return shape_label(&shape, part).one_way;
}
