// Every convex shape in one form, a stretched polytope plus a radius, with its extreme vertices, edges and faces.
#pragma once

#include "geometry/3d/hull.h"
#include "geometry/3d/touch/quad.h"
#include "geometry/touch.h"

// Up to here, looking at every vertex is quicker than climbing. A bit for each must fit in 32.
enum { MAX_SCANNED_VERTICES = 32 };

// The first three are the unit cube, with three, two or none of its sides shrunk to nothing.
typedef enum CoreKind { CORE_POINT, CORE_SEGMENT, CORE_BOX, CORE_POLYTOPE } CoreKind;

typedef struct Core {
    Quad scale;
    const Polytope *polytope;
    CoreKind kind;
    float radius;
    float size; // No coordinate is larger.
} Core;

// Two cores in the first one's frame. `a` is a box or a polytope.
typedef struct CorePair {
    Core a, b;
    Bundle rotation, inverse; // Of b.
    Quad position;            // Of b.
    const Approach *approach;
    float tolerance; // See axis_tolerance.
} CorePair;

// A face in the pair's frame, or the ends of a segment.
typedef struct Face {
    Quad normal;
    const uint16_t *corners;
    uint32_t count;
    bool is_of_b;
} Face;

// Bits 0, 1 and 2 of a vertex's index are set where its x, y and z are positive.
extern const Polytope unit_cube PER_DIMENSION(unit_cube);

uint32_t polytope_support(const Polytope *polytope, Quad direction, uint32_t start) PER_DIMENSION(polytope_support);

// The spoke that falls away least from the vertex that is farthest in a direction.
const HullSpoke *polytope_flattest_spoke(const Polytope *polytope, uint32_t vertex, Quad direction)
    PER_DIMENSION(polytope_flattest_spoke);

// The face at the farthest vertex that is the likeliest to meet a plane across the direction.
const HullFace *polytope_face(const Polytope *polytope, uint32_t vertex, Quad direction) PER_DIMENSION(polytope_face);

static inline float vec_greatest(Vec a) { return float_max(a.x, float_max(a.y, a.z)); }

// Axes whose separations differ by less than this are equally good. `size` is the largest coordinate involved.
static inline float axis_tolerance(float slop, float size) { return 0.04f * slop + 2 * FLT_EPSILON * size; }

// The centre of mass, which is well inside the shape wherever its origin is.
static inline Vec shape_centre(const Shape *shape) {
    return shape->type == SHAPE_HULL ? shape_hull(shape)->solid.centre : (Vec){0, 0, 0};
}

ALWAYS_INLINE Core core_of(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_BALL:
        return (Core){{0, 0, 0, 0}, &unit_cube, CORE_POINT, shape->radius, 0};
    case SHAPE_CAPSULE:
        return (Core){{0, shape->half_height, 0, 0}, &unit_cube, CORE_SEGMENT, shape->radius, shape->half_height};
    case SHAPE_BOX:
        return (Core){quad_from(shape->half_extents), &unit_cube, CORE_BOX, 0, vec_greatest(shape->half_extents)};
    default: {
        Bounds bounds = shape->geometry->bounds;
        float size = float_max(vec_greatest(bounds.high), -vec_least(bounds.low));
        return (Core){{1, 1, 1, 0}, &shape_hull(shape)->polytope, CORE_POLYTOPE, 0, size};
    }
    }
}

ALWAYS_INLINE Quad core_vertex(const Core *core, uint32_t vertex) {
    return quad_from(core->polytope->vertices[vertex]) * core->scale;
}

// The vertex that is farthest in a direction. `start` is one that is likely to be near it.
ALWAYS_INLINE uint32_t core_support(const Core *core, Quad direction, uint32_t start) {
    return core->kind == CORE_POLYTOPE ? polytope_support(core->polytope, direction, start)
                                       : quad_bits(direction > 0) & 7;
}

ALWAYS_INLINE const HullFace *core_face(const Core *core, uint32_t vertex, Quad direction) {
    if (core->kind == CORE_POLYTOPE)
        return polytope_face(core->polytope, vertex, direction);
    int axis = quad_greatest_axis(quad_abs(direction));
    return &unit_cube.faces[2 * axis + (~vertex >> axis & 1)];
}

// Sets all that is b's.
ALWAYS_INLINE void pair_place_b(CorePair *pair, const Shape *shape, Transform pose) {
    pair->b = core_of(shape);
    pair->rotation = bundle_from_rotation(pose.rotation);
    pair->inverse = bundle_transpose(pair->rotation);
    pair->position = quad_from(pose.position);
}

ALWAYS_INLINE void pair_init(CorePair *pair, Core a, const Approach *approach) {
    pair->a = a;
    pair_place_b(pair, approach->b, approach->pose);
    pair->approach = approach;
    pair->tolerance = axis_tolerance(approach->slop, a.size + pair->b.size);
}

ALWAYS_INLINE Quad pair_vertex_b(const CorePair *pair, uint32_t vertex) {
    return bundle_apply(pair->rotation, core_vertex(&pair->b, vertex)) + pair->position;
}

// The vertex of b that is lowest along a normal.
ALWAYS_INLINE uint32_t pair_lowest_b(const CorePair *pair, Quad normal, uint32_t start) {
    return core_support(&pair->b, bundle_apply(pair->inverse, -normal), start);
}

// The face of b that looks down a normal, given its lowest vertex. For a segment or a point that is all of it.
ALWAYS_INLINE Face pair_face_b(const CorePair *pair, Quad normal, uint32_t lowest) {
    static const uint16_t ends[] = {0, 2};
    if (pair->b.kind < CORE_BOX)
        return (Face){{0, 0, 0, 0}, ends, pair->b.kind == CORE_SEGMENT ? 2 : 1, true};
    const HullFace *face = core_face(&pair->b, lowest, bundle_apply(pair->inverse, -normal));
    return (Face){bundle_apply(pair->rotation, quad_from(face->normal)), pair->b.polytope->corners + face->first,
                  face->count, true};
}

ALWAYS_INLINE Quad face_corner(const CorePair *pair, const Face *face, uint32_t corner) {
    uint32_t vertex = face->corners[corner];
    return face->is_of_b ? pair_vertex_b(pair, vertex) : core_vertex(&pair->a, vertex);
}
