// Meets one triangle of a mesh, and tells real normals at its rim from those that only the triangle alone would have.
#include "geometry/3d/touch/triangle.h"

#include "geometry/3d/touch/pairs.h"

// Sines of the angle between a normal and the plane across an edge: up to the first it is put down to rounding, and
// up to the second a face that rests along the edge is taken to be still resting on it.
#define SQUARE_SINE 1e-4f
#define RESTING_SINE 0.05f

static Vec nearest_on_rim(const Triangle *triangle, Vec point, bool *is_over) {
    Vec nearest = point;
    float least = FLT_MAX;
    for (int i = 0; i < 3; ++i) {
        Vec edge = triangle_edge(triangle, i), offset = vec_sub(point, triangle->corners[i]);
        if (vec_dot(offset, triangle_outward(triangle, i)) <= 0)
            continue;
        float along = float_clamp(vec_dot(offset, edge) / vec_dot(edge, edge), 0, 1);
        Vec foot = vec_add_scaled(triangle->corners[i], edge, along), away = vec_sub(point, foot);
        if (vec_dot(away, away) < least) {
            least = vec_dot(away, away);
            nearest = foot;
        }
    }
    *is_over = least == FLT_MAX || least < 1e-12f;
    return nearest;
}

static float touch_with_sphere(const Triangle *triangle, const Approach *approach, Patch *patch) {
    Vec centre = approach->pose.position;
    bool is_over;
    Vec away = vec_sub(centre, nearest_on_rim(triangle, centre, &is_over));
    float height = vec_dot(vec_sub(centre, triangle->corners[0]), triangle->normal);
    float distance = is_over ? float_abs(height) : vec_length(away), separation = distance - approach->b->radius;
    patch->normal = is_over ? vec_scale(triangle->normal, height < 0 ? -1.0f : 1.0f) : vec_scale(away, 1 / distance);
    patch->point_count = separation < touch_reach(approach, patch->normal);
    patch->points[0] = (PatchPoint){vec_add_scaled(centre, patch->normal, -approach->b->radius), separation};
    return separation;
}

// A triangle as a polytope of two faces.
typedef struct Sheet {
    Polytope polytope;
    float x[MAX_LANES], y[MAX_LANES], z[MAX_LANES];
    HullFace faces[2];
} Sheet;

static Core sheet_core(Sheet *sheet, const Triangle *triangle) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 0};
    static const uint32_t first_spoke[] = {0, 2, 4, 6};
    static const HullSpoke spokes[] = {{1, 0}, {2, 1}, {2, 0}, {0, 1}, {0, 0}, {1, 1}};
    const Vec *vertices = triangle->corners;
    for (int i = 0; i < MAX_LANES; ++i) {
        Vec vertex = vertices[i < 3 ? i : 0];
        sheet->x[i] = vertex.x;
        sheet->y[i] = vertex.y;
        sheet->z[i] = vertex.z;
    }
    float offset = vec_dot(triangle->normal, vertices[0]);
    sheet->faces[0] = (HullFace){triangle->normal, offset, 0, 3};
    sheet->faces[1] = (HullFace){vec_negate(triangle->normal), -offset, 3, 3};
    sheet->polytope =
        (Polytope){vertices, sheet->x, sheet->y, sheet->z, sheet->faces, corners, first_spoke, spokes, 3, 2};
    float size = vec_greatest(vec_max(vec_abs(vertices[0]), vec_max(vec_abs(vertices[1]), vec_abs(vertices[2]))));
    return (Core){&sheet->polytope, CORE_POLYTOPE, {1, 1, 1}, 0, size};
}

float touch_triangle(const void *context, const Approach *approach, TouchCache *cache, Patch *patch) {
    const Triangle *triangle = context;
    patch->lead = (Vec){0, 0, 0};
    if (approach->b->type == CN3_SHAPE_SPHERE)
        return touch_with_sphere(triangle, approach, patch);
    if (vec_equal(cache->axis, (Vec){0, 0, 0})) {
        bool is_behind = vec_dot(vec_sub(approach->pose.position, triangle->corners[0]), triangle->normal) < 0;
        cache->axis = is_behind ? vec_negate(triangle->normal) : triangle->normal;
    }
    Sheet sheet;
    CorePair pair = {sheet_core(&sheet, triangle), core_of(approach->b), rot_to_basis(approach->pose.rotation),
                     approach->pose.position, approach};
    return touch_core_pair(&pair, cache, patch);
}

// The triangles round a corner, and whether any rises in front of a plane through it.
typedef struct Fan {
    const Mesh *mesh;
    Vec corner, normal;
    bool rises;
} Fan;

static void visit_fan(void *context, uint32_t triangle) {
    Fan *fan = context;
    bool is_joined = false, rises = false;
    for (int i = 0; i < 3; ++i) {
        Vec offset = vec_sub(mesh_corner(fan->mesh, triangle, i), fan->corner);
        is_joined |= vec_equal(offset, (Vec){0, 0, 0});
        rises |= vec_dot(offset, fan->normal) > SQUARE_SINE * vec_length(offset);
    }
    fan->rises |= is_joined && rises;
}

static bool is_summit(const Triangle *triangle, int corner, Vec normal) {
    const Mesh *mesh = triangle->mesh;
    Fan fan = {mesh, mesh_corner(mesh, triangle->index, corner), normal, false};
    tree_query(mesh->nodes, mesh->root, (Bounds){fan.corner, fan.corner}, visit_fan, &fan);
    return !fan.rises;
}

// How a normal stands to one edge, in sines.
typedef struct Stance {
    Vec edge; // Of unit length.
    float along, out, allowed;
} Stance;

static Stance stance_at(const Triangle *triangle, int edge, Vec normal) {
    const TriangleEdges *edges = &triangle->mesh->edges[triangle->index];
    Vec line = triangle_edge(triangle, edge);
    line = vec_scale(line, 1 / (vec_length(line) + FLT_MIN));
    // A normal in the triangle's plane belongs to both sides.
    float up = vec_dot(normal, triangle->normal);
    uint32_t lean = uint_max(up > -SQUARE_SINE ? edges->lean[0][edge] : 0, up < SQUARE_SINE ? edges->lean[1][edge] : 0);
    float allowed = lean > 0 ? ((float)lean + 0.5f) / LEAN_FREE : 0;
    return (Stance){line, vec_dot(normal, line), vec_dot(normal, vec_cross(line, triangle->normal)), allowed};
}

bool triangle_allows(const Triangle *triangle, Vec *normal) {
    int top = vec_dot(*normal, triangle_edge(triangle, 0)) > 0;
    top = vec_dot(*normal, vec_sub(triangle->corners[2], triangle->corners[top])) > 0 ? 2 : top;
    Stance after = stance_at(triangle, top, *normal), before = stance_at(triangle, (top + 2) % 3, *normal);
    bool is_before = before.out > 0 && (after.out <= 0 || float_abs(before.along) < float_abs(after.along));
    const Stance *nearer = is_before ? &before : &after;
    bool fits_edge = nearer->out > 0 && nearer->out <= nearer->allowed;
    if (float_abs(nearer->along) <= SQUARE_SINE)
        return fits_edge;

    // Two edges cannot speak for a whole fan: a flat one beside a true summit forbids what the summit allows.
    if (nearer->out > 0 && float_max(before.out, after.out) <= float_max(before.allowed, after.allowed) &&
        is_summit(triangle, top, *normal))
        return true;
    if (!fits_edge || float_abs(nearer->along) > RESTING_SINE)
        return false;
    Vec square = vec_add_scaled(*normal, nearer->edge, -nearer->along);
    *normal = vec_scale(square, 1 / vec_length(square));
    return true;
}
