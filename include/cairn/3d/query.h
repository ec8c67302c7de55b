// Asking a 3D world what is where.
//
// Queries change nothing and allocate nothing, so any number may run on one world at once while nothing edits it.
// Each writes its nearest hits in order, up to `capacity`, and sets `count` to the number that there are in all.
#ifndef CAIRN_3D_QUERY_H
#define CAIRN_3D_QUERY_H

#include "../queries.h"
#include "collider.h"

/// What to look for. Start from cn3_query_defaults(); one will serve any number of calls.
typedef struct cn3_query {
    uint32_t size;
    cn_find find;
    uint32_t mask;         ///< All bits. A collider is seen if its layer has one of them, whatever its own mask.
    bool sensors;          ///< Whether sensors are seen too.
    cn3_body_id only_body; ///< Zero for every body.
    const cn3_body_id *excluded_bodies;
    uint32_t excluded_body_count;
    /// Or NULL. It is asked about colliders near the probe, in any order and perhaps twice, on the calling thread. It
    /// may read the world.
    bool (*accept)(void *context, cn3_body_id body, cn3_collider_id collider);
    void *context;
    cn_query_counts *counts; ///< Filled in, unless it is NULL.
} cn3_query;

CN_API void cn3_query_defaults_sized(cn3_query *query, size_t size, cn_find find);
static inline cn3_query cn3_query_defaults(cn_find find) {
    cn3_query query;
    cn3_query_defaults_sized(&query, sizeof query, find);
    return query;
}

/// Hits are ordered by distance, and then by the body's key, the collider's key and the part.
typedef struct cn3_hit {
    cn3_body_id body; ///< Zero in a hit that stands for a miss, as is all the rest.
    cn3_collider_id collider;
    cn3_pos point;           ///< On the collider; or if the probe starts inside it, a point that they share.
    cn3_vec normal;          ///< Out of the collider, towards the probe; or if it starts inside, a short way out.
    float distance;          ///< In metres: how far the probe went, or how far off it is.
    bool starts_inside;      ///< The probe touches or overlaps the collider where it is. The distance is then zero.
    uint32_t child;          ///< Of the outermost compound, or CN_NO_INDEX.
    uint32_t triangle;       ///< Of a surface, or CN_NO_INDEX. In two dimensions it is a segment; in a grid, a cell.
    uint32_t part;           ///< Counts through all the collider's triangles and convex children, at any depth.
    cn_material_id material; ///< Zero if none is named.
    cn3_collider_id own_collider; ///< Where the probe is a body or a collider, the piece that met this one.
    uint32_t own_part;
} cn3_hit;

/// A straight path, with both of its ends.
typedef struct cn3_ray {
    cn3_pos origin;
    cn3_vec direction; ///< Of any length but zero.
    float distance;    ///< In metres, from zero to INFINITY.
} cn3_ray;

CN_API cn_status cn3_world_cast_ray(const cn3_world *world, const cn3_query *query, cn3_ray ray, cn3_hit *hits,
                                    uint32_t capacity, uint32_t *count);

/// Gives each ray's closest hit or a miss, and so takes CN_FIND_CLOSEST. If one ray is bad, it writes nothing. A large
/// batch runs on the world's workers, unless another has them or the query has `accept` or `counts`.
CN_API cn_status cn3_world_cast_rays(const cn3_world *world, const cn3_query *query, const cn3_ray *rays,
                                     uint32_t ray_count, cn3_hit *hits);

/// Moves any shape's origin along a ray, without turning it.
CN_API cn_status cn3_world_cast_shape(const cn3_world *world, const cn3_query *query, const cn3_shape *shape,
                                      cn3_rotation rotation, cn3_ray ray, cn3_hit *hits, uint32_t capacity,
                                      uint32_t *count);

/// What touches or overlaps a point, a box along the world's axes, or any shape.
CN_API cn_status cn3_world_overlap_point(const cn3_world *world, const cn3_query *query, cn3_pos point, cn3_hit *hits,
                                         uint32_t capacity, uint32_t *count);
CN_API cn_status cn3_world_overlap_bounds(const cn3_world *world, const cn3_query *query, cn3_pos low, cn3_pos high,
                                          cn3_hit *hits, uint32_t capacity, uint32_t *count);
CN_API cn_status cn3_world_overlap_shape(const cn3_world *world, const cn3_query *query, const cn3_shape *shape,
                                         cn3_rotation rotation, cn3_pos position, cn3_hit *hits, uint32_t capacity,
                                         uint32_t *count);

/// The closest points of what is within `distance`, which may be INFINITY. The probe's own closest point is the hit's
/// distance along its normal.
CN_API cn_status cn3_world_near_point(const cn3_world *world, const cn3_query *query, cn3_pos point, float distance,
                                      cn3_hit *hits, uint32_t capacity, uint32_t *count);
CN_API cn_status cn3_world_near_shape(const cn3_world *world, const cn3_query *query, const cn3_shape *shape,
                                      cn3_rotation rotation, cn3_pos position, float distance, cn3_hit *hits,
                                      uint32_t capacity, uint32_t *count);

/// The closest point of `other`, with the first as the probe, even if either is disabled. Bodies' sensors are left
/// out, and a body that has nothing else gives a miss.
CN_API cn_status cn3_collider_closest(const cn3_world *world, cn3_collider_id id, cn3_collider_id other, cn3_hit *hit);
CN_API cn_status cn3_body_closest(const cn3_world *world, cn3_body_id id, cn3_body_id other, cn3_hit *hit);

/// Casts a body's own colliders, sensors aside, from where it is. It passes what it is leaving, and faces that it
/// slides along while sunk no deeper than twice the world's slop. Only the query filters what it meets.
CN_API cn_status cn3_body_sweep(const cn3_world *world, const cn3_query *query, cn3_body_id id, cn3_vec direction,
                                float distance, cn3_hit *hits, uint32_t capacity, uint32_t *count);

/// Sweeps a body and teleports it to the hit, or all the way on a miss. It takes CN_FIND_CLOSEST, and `hit` may be
/// NULL.
CN_API cn_status cn3_body_move_and_collide(cn3_world *world, const cn3_query *query, cn3_body_id id, cn3_vec direction,
                                           float distance, cn_wake wake, cn3_hit *hit);

#endif
