// A mesh as a shape made of triangles, under any scale.
#include "geometry/3d/mesh.h"
#include "geometry/parts.h"

// In a convex solid the inner radius is from one to three times the volume over the area: a slab's and a ball's.
static Solid mesh_solid(const Shape *shape) {
    const Mesh *mesh = shape_mesh(shape);
    if (mesh->volume.size == 0)
        return moments_shell(&mesh->area, mesh_middle(mesh), shape->scale);
    Solid solid = moments_solid(&mesh->volume, mesh_middle(mesh), shape->scale);
    Vec sides = vec_mul(vec_sub(mesh->geometry.bounds.high, mesh->geometry.bounds.low), shape->scale);
    float estimate = (float)(1.5 * mesh->volume.size / mesh->area.size) * vec_least(shape->scale);
    solid.inner_radius = float_max(float_min(estimate, 0.5f * vec_least(sides)), 0.5f * (float)MIN_SHAPE_SIZE);
    return solid;
}

typedef struct Walk {
    const Mesh *mesh;
    Vec scale;
    bool is_scaled;
    PartVisit *visit;
    void *context;
    Part part;
} Walk;

// Most triangles are so far from having no normal that floats can tell.
ALWAYS_INLINE bool has_normal(const Vec corners[3]) {
    Quad a = quad_from(corners[0]), first = quad_from(corners[1]) - a, second = quad_from(corners[2]) - a;
    float size = quad_dot(first, first) + quad_dot(second, second);
    return quad_length(quad_cross(first, second)) > 1e-4f * size + 1e-13f || facet_has_normal(corners);
}

// A scale can leave a triangle with no area, and it is then skipped as it would have been at creation.
static void visit_triangle(void *context, uint32_t triangle) {
    Walk *walk = context;
    Vec *corners = walk->part.shape.corners;
    mesh_corners(walk->mesh, triangle, corners);
    if (walk->is_scaled) {
        for (int i = 0; i < 3; ++i)
            corners[i] = vec_mul(corners[i], walk->scale);
        if (!has_normal(corners))
            return;
    }
    walk->part.number = triangle;
    walk->visit(walk->context, &walk->part);
}

static void mesh_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const Mesh *mesh = shape_mesh(shape);
    Part facet = {.shape.type = SHAPE_FACET, .pose.rotation = ROT_IDENTITY};
    Walk walk = {mesh, shape->scale, shape_is_scaled(shape), visit, context, facet};
    tree_beam(mesh->nodes, mesh->root, shape->scale, beam, visit_triangle, &walk);
}

static PartLabel mesh_label(const Shape *shape, uint32_t number) {
    return (PartLabel){NONE, number, mesh_material(shape_mesh(shape), number), 0, false};
}

const Assembly mesh_assembly = {mesh_solid, mesh_visit, mesh_label};

// A lane for each edge, from its start to its end.
ALWAYS_INLINE Bundle edges_of(const Quad corners[3]) {
    Quad first = corners[1] - corners[0];
    return bundle_of(first, corners[2] - corners[1], corners[0] - corners[2], first);
}

// The lean at each edge, on whichever side it is a ridge. Each wing goes from the edge into the neighbour.
ALWAYS_INLINE QuadMask leans_towards(const Quad corners[3], Bundle wings) {
    Quad normal = facet_normal(corners[0], corners[1], corners[2]);
    Bundle outward = bundle_cross(edges_of(corners), bundle_splat(normal));
    Quad fall = bundle_apply(wings, normal);
    Quad out = bundle_dot(wings, outward) / lane_roots(bundle_dot(outward, outward) + FLT_MIN);
    return leans_from(quad_abs(fall) / lane_roots(fall * fall + out * out + FLT_MIN), out, quad_splat(0));
}

// A stretch leaves a ridge a ridge, on the same side, but changes its angle. So each neighbour's direction is rebuilt
// from its fall, stretched, and measured again.
TriangleEdges mesh_scaled_edges(const Shape *shape, uint32_t triangle) {
    const Mesh *mesh = shape_mesh(shape);
    TriangleEdges edges = mesh->edges[triangle];
    if (vec_equal(shape->scale, vec_splat(shape->scale.x)))
        return edges;
    Vec given[3];
    mesh_corners(mesh, triangle, given);
    Quad corners[3] = {quad_from(given[0]), quad_from(given[1]), quad_from(given[2])}, scale = quad_from(shape->scale);
    Bundle lines = edges_of(corners), normal = bundle_splat(facet_normal(corners[0], corners[1], corners[2]));
    Bundle outward = bundle_cross(lines, normal);

    const uint16_t *falls = mesh->falls[triangle].fall;
    const uint8_t *front = edges.lean[0];
    Quad out = 1 - (Quad){falls[0], falls[1], falls[2], 0} / (0.5f * FALL_FOLDED);
    Quad up = (1 - quad_abs(out)) * lane_roots(bundle_dot(lines, lines));
    up = quad_select((QuadMask){front[0], front[1], front[2], 0} > 0, -up, up);
    Bundle wings = {(outward.x * out + normal.x * up) * scale[0], (outward.y * out + normal.y * up) * scale[1],
                    (outward.z * out + normal.z * up) * scale[2]};

    QuadMask leans = leans_towards((const Quad[]){corners[0] * scale, corners[1] * scale, corners[2] * scale}, wings);
    for (int side = 0; side < 2; ++side)
        for (int edge = 0; edge < 3; ++edge)
            if (edges.lean[side][edge] > 0 && falls[edge] != FALL_FOLDED)
                edges.lean[side][edge] = (uint8_t)leans[edge];
    return edges;
}
