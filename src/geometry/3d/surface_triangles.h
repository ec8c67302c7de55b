// The triangles of a mesh or a height field, with the shape's scale in them. An unscaled mesh is read in place.
#pragma once

#include "geometry/3d/height_field.h"
#include "geometry/3d/mesh.h"
#include "geometry/parts.h"

typedef struct Surface {
    const Shape *shape;
    const Mesh *plain; // NULL unless the shape is an unscaled mesh.
} Surface;

static inline Surface surface_of(const Shape *shape) {
    return (Surface){shape, shape->type == SHAPE_MESH && !shape_is_scaled(shape) ? shape_mesh(shape) : NULL};
}

static inline void surface_corners(Surface surface, uint32_t triangle, Vec corners[3]) {
    const Shape *shape = surface.shape;
    if (shape->type == SHAPE_HEIGHT_FIELD) {
        const HeightField *field = shape_height_field(shape);
        cell_triangle(field, triangle_cell(field, triangle), triangle % 2, shape->scale, corners);
        return;
    }
    mesh_corners(shape_mesh(shape), triangle, corners);
    for (int i = 0; i < 3 && !surface.plain; ++i)
        corners[i] = vec_mul(corners[i], shape->scale);
}

ALWAYS_INLINE TriangleEdges surface_edges(Surface surface, uint32_t triangle) {
    if (surface.plain)
        return surface.plain->edges[triangle];
    return surface.shape->type == SHAPE_MESH ? mesh_scaled_edges(surface.shape, triangle)
                                             : height_field_edges(surface.shape, triangle);
}

ALWAYS_INLINE uint64_t surface_material(Surface surface, uint32_t triangle) {
    const Shape *shape = surface.shape;
    return shape->geometry->material_count > 0 ? shape_assembly(shape)->label(shape, triangle).material : 0;
}

typedef void TriangleVisit(void *context, uint32_t triangle, Quad a, Quad b, Quad c);

typedef struct SurfaceQuery {
    const Mesh *plain;
    TriangleVisit *visit;
    void *context;
} SurfaceQuery;

// One load and a mask. Something of the same block always follows the vertex.
ALWAYS_INLINE Quad load_vertex(const Vec *vertex) {
    return (Quad)((QuadMask)quad_load((const float *)(const void *)vertex) & (QuadMask){-1, -1, -1, 0});
}

ALWAYS_INLINE void surface_pass_item(void *context, uint32_t triangle) {
    const SurfaceQuery *query = context;
    const Vec *vertices = query->plain->vertices;
    const uint32_t *at = &query->plain->triangles[(size_t)3 * triangle];
    query->visit(query->context, triangle, load_vertex(&vertices[at[0]]), load_vertex(&vertices[at[1]]),
                 load_vertex(&vertices[at[2]]));
}

static inline void surface_pass_part(void *context, const Part *part) {
    const SurfaceQuery *query = context;
    const Vec *at = part->shape.corners;
    query->visit(query->context, part->number, quad_from(at[0]), quad_from(at[1]), quad_from(at[2]));
}

// Visits the triangles whose bounds overlap, and perhaps others near them, in an order that the geometry decides.
ALWAYS_INLINE void surface_query(Surface surface, Bounds bounds, TriangleVisit *visit, void *context) {
    if (surface.plain) {
        SurfaceQuery query = {surface.plain, visit, context};
        tree_query(surface.plain->nodes, surface.plain->root, bounds, surface_pass_item, &query);
    } else {
        Beam beam = beam_at(bounds);
        shape_assembly(surface.shape)
            ->visit(surface.shape, &beam, surface_pass_part, &(SurfaceQuery){NULL, visit, context});
    }
}
