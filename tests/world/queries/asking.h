// Short ways to query a world.
#pragma once

#include "geometry/shape_kinds.h"
#include "support/worlds.h"

typedef CN(query) Query;
typedef CN(hit) Hit;
typedef CN(ray) Ray;

enum { MOST_HITS = 1024 };

typedef struct Hits {
    uint32_t count;
    Hit at[MOST_HITS];
} Hits;

static inline Query finding(cn_find find) { return CN(query_defaults)(find); }

// Zero for a miss.
static inline Hit closest_on(const World *world, Ray ray) {
    Query query = finding(CN_FIND_CLOSEST);
    Hit hit;
    assert_ok(world, CN(world_cast_rays)(world, &query, &ray, 1, &hit));
    return hit;
}

static inline uint32_t count_on(const World *world, Query query, Ray ray) {
    uint32_t count;
    assert_ok(world, CN(world_cast_ray)(world, &query, ray, NULL, 0, &count));
    return count;
}

// Takes over the shape's geometry.
static inline BodyId add_placed(World *world, ShapeDef shape, Pos position, Attitude rotation) {
    BodyDef def = body_at(CN_STATIC, position);
    def.rotation = rotation;
    BodyId id = add_body(world, def, shape);
    CN(geometry_release)(shape.geometry);
    return id;
}

#define assert_same_id(a, b) assert_int_equal((a).value, (b).value)
