// Every convex shape in one form, a stretched polytope plus a radius, with its extreme vertices, edges and faces.
#pragma once

#include "base/lanes.h"
#include "geometry/3d/hull.h"
#include "geometry/touch.h"

// The first three are the unit cube, with three, two or none of its sides shrunk to nothing.
typedef enum CoreKind { CORE_POINT, CORE_SEGMENT, CORE_BOX, CORE_POLYTOPE } CoreKind;

typedef struct Core {
    const Polytope *polytope;
    CoreKind kind;
    Vec scale;
    float radius;
    float size; // No coordinate is larger.
} Core;

// Two cores in the first one's frame. `a` is a box or a polytope.
typedef struct CorePair {
    Core a, b;
    Basis basis;  // Of b.
    Vec position; // Of b.
    const Approach *approach;
} CorePair;

// A face in the pair's frame, or the ends of a segment.
typedef struct Face {
    const uint16_t *corners;
    uint32_t count;
    Vec normal;
    bool is_of_b;
} Face;

// Bits 0, 1 and 2 of a vertex's index are set where its x, y and z are positive.
extern const Polytope unit_cube PER_DIMENSION(unit_cube);

uint32_t polytope_support(const Polytope *polytope, Vec direction, uint32_t start) PER_DIMENSION(polytope_support);

// The spoke that falls away least from the vertex that is farthest in a direction.
const HullSpoke *core_flattest_spoke(const Core *core, uint32_t vertex, Vec direction)
    PER_DIMENSION(core_flattest_spoke);

// The face at the farthest vertex that is the likeliest to meet a plane across the direction.
const HullFace *core_face(const Core *core, uint32_t vertex, Vec direction) PER_DIMENSION(core_face);

static inline float vec_greatest(Vec a) { return float_max(a.x, float_max(a.y, a.z)); }

// Axes whose separations differ by less than this are equally good. `size` is the largest coordinate involved.
static inline float axis_tolerance(float slop, float size) { return 0.04f * slop + 2 * FLT_EPSILON * size; }

static inline Core core_of(const Shape *shape) {
    switch (shape->type) {
    case CN3_SHAPE_SPHERE:
        return (Core){&unit_cube, CORE_POINT, {0, 0, 0}, shape->radius, 0};
    case CN3_SHAPE_CAPSULE:
        return (Core){&unit_cube, CORE_SEGMENT, {0, shape->half_height, 0}, shape->radius, shape->half_height};
    case CN3_SHAPE_BOX:
        return (Core){&unit_cube, CORE_BOX, shape->half_extents, 0, vec_greatest(shape->half_extents)};
    default: {
        Bounds bounds = shape->geometry->bounds;
        float size = vec_greatest(vec_max(bounds.high, vec_negate(bounds.low)));
        return (Core){&shape_hull(shape)->polytope, CORE_POLYTOPE, {1, 1, 1}, 0, size};
    }
    }
}

// The centre of mass, which is well inside the shape wherever its origin is.
static inline Vec shape_centre(const Shape *shape) {
    return shape->type == CN3_SHAPE_HULL ? shape_hull(shape)->solid.centre : (Vec){0, 0, 0};
}

static inline Vec core_vertex(const Core *core, uint32_t vertex) {
    return vec_mul(core->polytope->vertices[vertex], core->scale);
}

// The vertex that is farthest in a direction. `start` is one that is likely to be near it.
static inline uint32_t core_support(const Core *core, Vec direction, uint32_t start) {
    if (core->kind == CORE_POLYTOPE)
        return polytope_support(core->polytope, direction, start);
    return (uint32_t)(direction.x > 0) | (uint32_t)(direction.y > 0) << 1 | (uint32_t)(direction.z > 0) << 2;
}

static inline float pair_tolerance(const CorePair *pair) {
    return axis_tolerance(pair->approach->slop, pair->a.size + pair->b.size);
}

static inline Vec pair_vertex_b(const CorePair *pair, uint32_t vertex) {
    return vec_add(basis_apply(&pair->basis, core_vertex(&pair->b, vertex)), pair->position);
}

// The vertex of b that is lowest along a normal.
static inline uint32_t pair_lowest_b(const CorePair *pair, Vec normal, uint32_t start) {
    return core_support(&pair->b, basis_unapply(&pair->basis, vec_negate(normal)), start);
}

// The face of b that looks down a normal, given its lowest vertex. For a segment or a point that is all of it.
static inline Face pair_face_b(const CorePair *pair, Vec normal, uint32_t lowest) {
    static const uint16_t ends[] = {0, 2};
    if (pair->b.kind < CORE_BOX)
        return (Face){ends, pair->b.kind == CORE_SEGMENT ? 2 : 1, {0, 0, 0}, true};
    const HullFace *face = core_face(&pair->b, lowest, basis_unapply(&pair->basis, vec_negate(normal)));
    return (Face){pair->b.polytope->corners + face->first, face->count, basis_apply(&pair->basis, face->normal), true};
}

static inline Vec face_corner(const CorePair *pair, const Face *face, uint32_t corner) {
    uint32_t vertex = face->corners[corner];
    return face->is_of_b ? pair_vertex_b(pair, vertex) : core_vertex(&pair->a, vertex);
}
