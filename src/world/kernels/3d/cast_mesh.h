// Casts a ray or a ball at a mesh, straight through its tree.
#pragma once

#include "geometry/3d/mesh.h"
#include "geometry/probe/ball.h"
#include "world/queries/inquiry.h"

typedef struct MeshCaster {
    const Ball *ball;
    const Mesh *mesh;
    Beam beam;
    bool wants_any;
    Verdict verdict;
    Impact impact;
    uint32_t triangle, tested;
} MeshCaster;

ALWAYS_INLINE void foresee_triangle(void *context, uint32_t triangle) {
    __builtin_prefetch(&((const MeshCaster *)context)->mesh->triangles[(size_t)3 * triangle]);
}

ALWAYS_INLINE void cast_at_triangle(void *context, uint32_t triangle) {
    MeshCaster *caster = context;
    const Ball *ball = caster->ball;
    const uint32_t *indices = &caster->mesh->triangles[(size_t)3 * triangle];
    const Vec *vertices = caster->mesh->vertices;
    Vec corners[3] = {vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]};
    Impact impact;
    ++caster->tested;
    Verdict verdict = ball->radius == 0 ? ray_cast_facet(ball, corners, caster->beam.limit, &impact)
                                        : ball_cast_facet(ball, ball->radius, corners, caster->beam.limit, &impact);
    if (verdict == BALL_MISSES ||
        (verdict == BALL_HITS && impact.fraction == caster->beam.limit && triangle > caster->triangle))
        return;
    caster->verdict = verdict;
    caster->beam.limit = -1;
    if (verdict == BALL_HITS) {
        caster->impact = impact;
        caster->triangle = triangle;
        caster->beam.limit = caster->wants_any ? -1 : impact.fraction;
    }
}

static Verdict ball_cast_mesh(const Ball *ball, const Shape *shape, Inquiry *inquiry, Impact *impact, uint32_t *part) {
    if (shape_is_scaled(shape))
        return BALL_UNDECIDED;
    Beam beam = {bounds_widen((Bounds){ball->centre, ball->centre}, ball->radius), ball->motion, inquiry->limit, 0};
    MeshCaster caster = {ball, shape_mesh(shape), beam, inquiry->find == CN_FIND_ANY, BALL_MISSES, .triangle = NONE};
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a mesh has geometry.
    trees_beam(caster.mesh->nodes, &caster.mesh->root, 1, vec_splat(1), &caster.beam, foresee_triangle,
               cast_at_triangle, &caster);
    inquiry->counts.nodes += caster.beam.node_count;
    inquiry->counts.shapes += caster.tested;
    *impact = caster.impact;
    *part = caster.triangle;
    return caster.verdict;
}
