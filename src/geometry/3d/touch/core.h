// Every convex shape in one form, a core plus a radius, and the extreme vertices, edges and faces of polytopes.
#pragma once

#include "base/lanes.h"
#include "geometry/3d/hull.h"
#include "geometry/3d/touch/quad.h"
#include "geometry/touch.h"

#include <stddef.h>

_Static_assert(offsetof(Shape, end_radii) == offsetof(Shape, scale) + sizeof(Vec), "hull_scale reads both");

// Up to here, looking at every vertex is quicker than climbing. A bit for each must fit in 32.
enum { MAX_SCANNED_VERTICES = 32 };

typedef enum CoreKind {
    // The unit cube, with three, two or none of its sides shrunk to nothing.
    CORE_POINT,
    CORE_SEGMENT,
    CORE_BOX,

    CORE_POLYTOPE,
    CORE_STRETCHED, // A polytope whose scale is not 1.

    // These have no vertices: see feature.h. Their scale is that of the box round them.
    CORE_TAPER,
    CORE_DRUM,
} CoreKind;

typedef struct Core {
    Quad scale;
    const Polytope *polytope;
    CoreKind kind;
    float radius;
    float size; // No coordinate is larger.
    float end_radii[2];
} Core;

// Room for a triangle as a polytope of two faces.
typedef struct FacetRoom {
    Polytope polytope;
    Vec vertices[3];
    float x[MAX_LANES], y[MAX_LANES], z[MAX_LANES];
    HullFace faces[2];
} FacetRoom;

// Two cores in the first one's frame. `a` is not a point or a segment.
typedef struct CorePair {
    Core a, b;
    Bundle rotation, inverse; // Of b.
    Quad position;            // Of b.
    const Approach *approach;
    float tolerance; // See axis_tolerance.
    FacetRoom room_b;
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
const HullSpoke *core_flattest_spoke(const Core *core, uint32_t vertex, Quad direction)
    PER_DIMENSION(core_flattest_spoke);

// The face at the farthest vertex that is the likeliest to meet a plane across the direction.
const HullFace *polytope_face(const Polytope *polytope, uint32_t vertex, Quad direction) PER_DIMENSION(polytope_face);
const HullFace *stretched_face(const Core *core, uint32_t vertex, Quad direction) PER_DIMENSION(stretched_face);

// Fills the room with a triangle whose unit normal is given.
Core facet_core(FacetRoom *room, const Quad corners[3], Quad normal) PER_DIMENSION(facet_core);

// For a scaled hull, a facet, a taper or a drum.
float rare_core_size(const Shape *shape) PER_DIMENSION(rare_core_size);
void make_rare_core(Core *core, const Shape *shape, FacetRoom *room) PER_DIMENSION(make_rare_core);

// From a point well inside a to one well inside b.
Quad pair_centres_apart(const CorePair *pair) PER_DIMENSION(pair_centres_apart);

// Where a search with nothing to go on starts: a unit axis from a towards b.
Vec pair_first_axis(const CorePair *pair) PER_DIMENSION(pair_first_axis);

static inline float vec_greatest(Vec a) { return float_max(a.x, float_max(a.y, a.z)); }

// Axes whose separations differ by less than this are equally good. `size` is the largest coordinate involved.
static inline float axis_tolerance(float slop, float size) { return 0.04f * slop + 2 * FLT_EPSILON * size; }

// The core's centre of mass, or near enough: a point that is well inside the shape wherever its origin is.
static inline Vec shape_centre(const Shape *shape) {
    if (shape->type == SHAPE_HULL)
        return vec_mul(shape_hull(shape)->solid.centre, shape->scale);
    if (shape->type == SHAPE_FACET)
        return vec_scale(vec_add(vec_add(shape->corners[0], shape->corners[1]), shape->corners[2]), 1.0f / 3);
    if (shape->type != SHAPE_TAPER && shape->type != SHAPE_DRUM)
        return (Vec){0, 0, 0};
    float bottom = shape->end_radii[0] + shape->radius, top = shape->end_radii[1] + shape->radius;
    float square = bottom * bottom + bottom * top + top * top;
    return (Vec){0, 0.5f * shape->half_height * (top - bottom) * (top + bottom) / square, 0};
}

// In one load. The spare lane gets the end radius that follows, which is zero in a hull.
ALWAYS_INLINE Quad hull_scale(const Shape *shape) {
    Quad scale;
    memcpy(&scale, (const char *)shape + offsetof(Shape, scale), sizeof scale);
    return scale;
}

ALWAYS_INLINE bool is_plain_hull(const Shape *shape) {
    return shape->type == SHAPE_HULL && quad_equal(hull_scale(shape), quad_splat(1));
}

// No coordinate of the core is larger.
ALWAYS_INLINE float core_size(const Shape *shape) {
    if (is_plain_hull(shape))
        return shape_hull(shape)->size;
    return shape->type == SHAPE_BOX ? vec_greatest(shape->half_extents) : rare_core_size(shape);
}

ALWAYS_INLINE void core_set(Core *core, Quad scale, const Polytope *polytope, CoreKind kind, float size) {
    core->scale = scale;
    core->polytope = polytope;
    core->kind = kind;
    core->size = size;
}

// A facet's core points into the room.
ALWAYS_INLINE void core_init(Core *core, const Shape *shape, FacetRoom *room) {
    if (is_plain_hull(shape)) {
        core_set(core, hull_scale(shape), &shape_hull(shape)->polytope, CORE_POLYTOPE, shape_hull(shape)->size);
    } else if (shape->type == SHAPE_BOX) {
        core_set(core, quad_from(shape->half_extents), &unit_cube, CORE_BOX, core_size(shape));
    } else if (shape->type <= SHAPE_CAPSULE) {
        CoreKind kind = shape->type == SHAPE_BALL ? CORE_POINT : CORE_SEGMENT;
        core_set(core, (Quad){0, shape->half_height, 0, 0}, &unit_cube, kind, shape->half_height);
    } else {
        make_rare_core(core, shape, room);
    }
    core->radius = shape->radius;
}

ALWAYS_INLINE bool core_is_facet(const Core *core) { return core->polytope->face_count == 2; }
ALWAYS_INLINE bool core_is_curved(const Core *core) { return core->kind >= CORE_TAPER; }

ALWAYS_INLINE Quad core_vertex(const Core *core, uint32_t vertex) {
    return quad_from(core->polytope->vertices[vertex]) * core->scale;
}

// The vertex that is farthest in a direction. `start` is one that is likely to be near it.
ALWAYS_INLINE uint32_t core_support(const Core *core, Quad direction, uint32_t start) {
    return core->kind >= CORE_POLYTOPE ? polytope_support(core->polytope, direction * core->scale, start)
                                       : quad_bits(direction > 0) & 7;
}

// Stretching moves a plane's normal the opposite way to its points.
ALWAYS_INLINE Quad core_unstretch(const Core *core, Quad vector) { return vector / (core->scale + (Quad){0, 0, 0, 1}); }

ALWAYS_INLINE Quad core_normal(const Core *core, const HullFace *face) {
    Quad normal = quad_from(face->normal);
    if (__builtin_expect(core->kind != CORE_STRETCHED, 1))
        return normal;
    normal = core_unstretch(core, normal);
    return normal / quad_length(normal);
}

ALWAYS_INLINE const HullFace *core_face(const Core *core, uint32_t vertex, Quad direction) {
    if (core->kind == CORE_POLYTOPE)
        return polytope_face(core->polytope, vertex, direction);
    if (core->kind == CORE_STRETCHED)
        return stretched_face(core, vertex, direction);
    int axis = quad_greatest_axis(quad_abs(direction));
    return &unit_cube.faces[2 * axis + (~vertex >> axis & 1)];
}

// Sets all that is b's.
ALWAYS_INLINE void pair_place_b(CorePair *pair, const Shape *shape, Transform pose) {
    core_init(&pair->b, shape, &pair->room_b);
    pair->rotation = bundle_from_rotation(pose.rotation);
    pair->inverse = bundle_transpose(pair->rotation);
    pair->position = quad_from(pose.position);
}

// Sets all but a.
ALWAYS_INLINE void pair_complete(CorePair *pair, const Approach *approach) {
    pair_place_b(pair, approach->b, approach->pose);
    pair->approach = approach;
    pair->tolerance = axis_tolerance(approach->slop, pair->a.size + pair->b.size);
}

ALWAYS_INLINE void pair_init(CorePair *pair, Core a, const Approach *approach) {
    pair->a = a;
    pair_complete(pair, approach);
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
    return (Face){bundle_apply(pair->rotation, core_normal(&pair->b, face)), pair->b.polytope->corners + face->first,
                  face->count, true};
}

// The face of a that looks up a normal, given its highest vertex.
ALWAYS_INLINE Face pair_face_a(const CorePair *pair, Quad normal, uint32_t highest) {
    const HullFace *face = core_face(&pair->a, highest, normal);
    return (Face){core_normal(&pair->a, face), pair->a.polytope->corners + face->first, face->count, false};
}

ALWAYS_INLINE Quad face_corner(const CorePair *pair, const Face *face, uint32_t corner) {
    uint32_t vertex = face->corners[corner];
    return face->is_of_b ? pair_vertex_b(pair, vertex) : core_vertex(&pair->a, vertex);
}
