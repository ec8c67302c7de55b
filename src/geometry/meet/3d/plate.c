// What meeting shapes part by part needs to know of 3D.
#include "geometry/meet/plate.h"

#include "geometry/3d/mesh.h"
#include "geometry/3d/touch/points.h"
#include "geometry/meet/harvest.h"

_Static_assert(MAX_SHEAVES *MAX_POINTS <= MAX_CANDIDATES, "all sheaves may merge into one");

Plate plate_of(const Vec corners[3]) {
    Plate plate;
    plate.normal = quad_vec(facet_normal(quad_from(corners[0]), quad_from(corners[1]), quad_from(corners[2])));
    for (int i = 0; i < 3; ++i) {
        plate.corners[i] = corners[i];
        plate.sides[i] = vec_direction(vec_cross(vec_sub(corners[(i + 1) % 3], corners[i]), plate.normal));
    }
    return plate;
}

uint32_t plates_edge_axes(const Plate *a, const Plate *b, Vec axes[MAX_EDGE_AXES]) {
    uint32_t count = 0;
    for (int i = 0; i < 3; ++i) {
        for (int k = 0; k < 3; ++k) {
            Vec across = vec_cross(vec_cross(a->normal, a->sides[i]), vec_cross(b->normal, b->sides[k]));
            if (vec_dot(across, across) > 1e-6f)
                axes[count++] = vec_direction(across);
        }
    }
    return count;
}

float facet_outwardness(const Shape *surface, uint32_t facet) {
    return surface->type == SHAPE_MESH ? shape_mesh(surface)->outwardness[facet] : 0;
}

void patch_keep_best(Patch *patch, const PatchPoint *points, uint32_t count, float slop) {
    Quad quads[MAX_CANDIDATES];
    memcpy(quads, points, count * sizeof(Quad));
    patch_choose_points(patch, quads, count, slop);
}
