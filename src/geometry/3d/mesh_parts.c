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

// A scale can leave a triangle with no area, and it is then skipped as it would have been at creation.
static void visit_triangle(void *context, uint32_t triangle) {
    Walk *walk = context;
    Vec *corners = walk->part.shape.corners;
    mesh_corners(walk->mesh, triangle, corners);
    if (walk->is_scaled) {
        for (int i = 0; i < 3; ++i)
            corners[i] = vec_mul(corners[i], walk->scale);
        if (!facet_has_normal(corners))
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
    return (PartLabel){NONE, number, mesh_material(shape_mesh(shape), number), 0};
}

const Assembly mesh_assembly = {mesh_solid, mesh_visit, mesh_label};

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
    Bundle lines = facet_edges(corners), normal = bundle_splat(facet_normal(corners[0], corners[1], corners[2]));
    Bundle outward = bundle_cross(lines, normal);

    const uint16_t *falls = mesh->falls[triangle].fall;
    const uint8_t *front = edges.lean[0];
    Quad out = 1 - (Quad){falls[0], falls[1], falls[2], 0} / (0.5f * FALL_FOLDED);
    Quad up = (1 - quad_abs(out)) * lane_roots(bundle_dot(lines, lines));
    up = quad_select((QuadMask){front[0], front[1], front[2], 0} > 0, -up, up);
    Bundle wings = {(outward.x * out + normal.x * up) * scale[0], (outward.y * out + normal.y * up) * scale[1],
                    (outward.z * out + normal.z * up) * scale[2]};

    QuadMask leans = facet_leans((const Quad[]){corners[0] * scale, corners[1] * scale, corners[2] * scale}, &wings);
    for (int side = 0; side < 2; ++side)
        for (int edge = 0; edge < 3; ++edge)
            if (edges.lean[side][edge] > 0 && falls[edge] != FALL_FOLDED)
                edges.lean[side][edge] = (uint8_t)leans[edge];
    return edges;
}
