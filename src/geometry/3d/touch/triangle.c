// Meets one triangle of a mesh, and tells real normals at its rim from those that only the triangle alone would have.
#include "geometry/3d/touch/triangle.h"

#include "geometry/3d/touch/pairs.h"
#include "geometry/3d/touch/points.h"

// Sines of the angle between a normal and the plane across an edge: up to the first it is put down to rounding, and
// up to the second a face that rests along the edge is taken to be still resting on it.
#define SQUARE_SINE 1e-4f
#define RESTING_SINE 0.05f

static Quad triangle_edge(const Triangle *triangle, uint32_t edge) {
    return triangle->corners[edge == 2 ? 0 : edge + 1] - triangle->corners[edge];
}

// From the nearest point of the triangle's rim, or zero if the point is over the triangle.
static Quad offset_from_rim(const Triangle *triangle, Quad point) {
    Quad nearest = quad_splat(0);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < 3; ++i) {
        Quad edge = triangle_edge(triangle, i), offset = point - triangle->corners[i];
        if (quad_dot(offset, quad_cross(edge, triangle->normal)) <= 0)
            continue;
        offset -= edge * float_clamp(quad_dot(offset, edge) / (quad_dot(edge, edge) + FLT_MIN), 0, 1);
        if (quad_dot(offset, offset) < least) {
            least = quad_dot(offset, offset);
            nearest = offset;
        }
    }
    return nearest;
}

static float touch_with_sphere(const Triangle *triangle, const Approach *approach, Patch *patch) {
    Quad centre = quad_from(approach->pose.position), offset = offset_from_rim(triangle, centre), normal;
    float distance = quad_length(offset), radius = approach->b->radius;
    if (distance > 1e-6f) {
        normal = offset / distance;
    } else {
        float height = quad_dot(centre - triangle->corners[0], triangle->normal);
        normal = height < 0 ? -triangle->normal : triangle->normal;
        distance = float_abs(height);
    }
    patch->normal = quad_vec(normal);
    patch->point_count = distance - radius < touch_reach(approach, patch->normal);
    patch_set_point(patch, 0, point_at(centre - normal * radius, distance - radius));
    return distance - radius;
}

float touch_triangle(const void *context, const Approach *approach, TouchCache *cache, Patch *patch) {
    const Triangle *triangle = context;
    patch->lead = (Vec){0, 0, 0};
    if (approach->b->type == SHAPE_BALL)
        return touch_with_sphere(triangle, approach, patch);
    if (vec_equal(cache->axis, (Vec){0, 0, 0})) {
        float height = quad_dot(quad_from(approach->pose.position) - triangle->corners[0], triangle->normal);
        cache->axis = quad_vec(height < 0 ? -triangle->normal : triangle->normal);
    }
    FacetRoom room;
    CorePair pair;
    pair_init(&pair, facet_core(&room, triangle->corners, triangle->normal), approach);
    return touch_core_pair(&pair, cache, patch);
}

// The triangles round a corner, and whether any rises in front of a plane through it.
typedef struct Fan {
    Quad corner, normal;
    bool rises;
} Fan;

static void visit_fan(void *context, uint32_t triangle, Quad a, Quad b, Quad c) {
    (void)triangle;
    Fan *fan = context;
    if (!quad_equal(a, fan->corner) && !quad_equal(b, fan->corner) && !quad_equal(c, fan->corner))
        return;
    const Quad offsets[] = {a - fan->corner, b - fan->corner, c - fan->corner};
    for (uint32_t i = 0; i < 3; ++i)
        fan->rises |= quad_dot(offsets[i], fan->normal) > SQUARE_SINE * quad_length(offsets[i]);
}

static bool is_summit(Surface surface, uint32_t triangle, uint32_t corner, Quad normal) {
    Vec corners[3];
    surface_corners(surface, triangle, corners);
    Fan fan = {quad_from(corners[corner]), normal, false};
    surface_query(surface, (Bounds){corners[corner], corners[corner]}, visit_fan, &fan);
    return !fan.rises;
}

// How a normal stands to one edge, in sines.
typedef struct Stance {
    Quad edge; // Of unit length.
    float along, out, allowed;
} Stance;

static Stance stance_at(const Triangle *triangle, const TriangleEdges *edges, uint32_t edge, Quad normal) {
    Quad line = triangle_edge(triangle, edge);
    line /= quad_length(line) + 1e-18f;
    // A normal in the triangle's plane belongs to both sides.
    float up = quad_dot(normal, triangle->normal);
    uint32_t lean = uint_max(up > -SQUARE_SINE ? edges->lean[0][edge] : 0, up < SQUARE_SINE ? edges->lean[1][edge] : 0);
    float allowed = lean > 0 ? ((float)lean + 0.5f) / LEAN_FREE : 0;
    return (Stance){line, quad_dot(normal, line), quad_dot(normal, quad_cross(line, triangle->normal)), allowed};
}

bool triangle_allows(Surface surface, const Triangle *triangle, const TriangleEdges *edges, Quad *normal) {
    const Quad *corners = triangle->corners;
    uint32_t top =
        (uint32_t)quad_greatest_axis(bundle_apply(bundle_of(corners[0], corners[1], corners[2], corners[2]), *normal));
    Stance after = stance_at(triangle, edges, top, *normal);
    Stance before = stance_at(triangle, edges, (top + 2) % 3, *normal);
    bool is_before = before.out > 0 && (after.out <= 0 || float_abs(before.along) < float_abs(after.along));
    const Stance *nearer = is_before ? &before : &after;
    bool fits_edge = nearer->out > 0 && nearer->out <= nearer->allowed;
    if (float_abs(nearer->along) <= SQUARE_SINE)
        return fits_edge;

    // Two edges cannot speak for a whole fan: a flat one beside a true summit forbids what the summit allows.
    if (nearer->out > 0 && float_max(before.out, after.out) <= float_max(before.allowed, after.allowed) &&
        is_summit(surface, triangle->index, top, *normal))
        return true;
    if (!fits_edge || float_abs(nearer->along) > RESTING_SINE)
        return false;
    Quad square = *normal - nearer->edge * nearer->along;
    *normal = square / quad_length(square);
    return true;
}
