// The closest hit, or any, of a ray or a ball. It is the general search with all that is common inlined, and gives the
// same bits; what has no closed form goes back to that search's test.
#include "geometry/probe/ball.h"
#include "world/kernels/path.h"
#include "world/queries/inquiry.h"

#include WORLD_FILE(kernels, cast_mesh.h)

// The closest impact so far, which becomes a hit only if it is still the closest at the end.
typedef struct Caster {
    Inquiry *inquiry;
    Beam beam;
    uint32_t collider, part; // NONE until there is one.
    Impact impact;
    Rot rotation;
} Caster;

static void offer(Caster *caster) {
    Inquiry *inquiry = caster->inquiry;
    if (caster->collider == NONE || caster->impact.fraction > inquiry->limit)
        return;
    Shape shape = collider_shape(inquiry->world, collider_read(inquiry->world, caster->collider));
    Hit hit;
    memset(&hit, 0, sizeof hit);
    hit_label(inquiry->world, caster->collider, &shape, caster->part, &hit);
    hit.distance = caster->impact.fraction;
    hit.normal = rot_apply(caster->rotation, caster->impact.normal);
    hit.point = ball_hit_point(inquiry, hit.distance, hit.normal);
    hits_offer(inquiry, &hit);
}

ALWAYS_INLINE void visit_collider(void *context, uint32_t collider) {
    Caster *caster = context;
    Inquiry *inquiry = caster->inquiry;
    if (!inquiry_sees(inquiry, collider))
        return;
    Placed target = collider_placed(inquiry->world, collider);
    Rot back = rot_invert(target.rotation);
    Ball ball = {rot_apply(back, pos_sub(inquiry->probe.position, target.position)),
                 rot_apply(back, inquiry->direction), inquiry->probe.shape.radius};
    Impact impact;
    uint32_t part = 0;
    Verdict verdict = target.shape.type == SHAPE_MESH ? ball_cast_mesh(&ball, &target.shape, inquiry, &impact, &part)
                                                      : ball_cast(&ball, &target.shape, inquiry->limit, &impact);
    inquiry->counts.shapes += verdict <= BALL_HITS && target.shape.type != SHAPE_MESH;
    if (verdict == BALL_MISSES)
        return;
    if (verdict != BALL_HITS) {
        inquiry_test(inquiry, collider);
    } else if (inquiry->find == CN_FIND_ANY) {
        inquiry->count = 1;
        inquiry->limit = -1;
    } else {
        inquiry->limit = impact.fraction;
        offer(caster); // Only if they tie.
        caster->collider = collider, caster->part = part;
        caster->impact = impact, caster->rotation = target.rotation;
    }
    caster->beam.limit = inquiry->limit;
}

void cast_ball(Inquiry *inquiry) {
    Vec centre = pos_sub(inquiry->probe.position, (Pos){0});
    Bounds bounds = bounds_widen((Bounds){centre, centre}, inquiry->probe.shape.radius + BOUNDS_ROUNDING);
    Caster caster = {inquiry, {bounds, inquiry->direction, inquiry->limit, 0}, .collider = NONE};
    uint32_t roots[TREE_COUNT], root_count = inquiry_roots(inquiry, roots);
    trees_beam(forest_nodes(&inquiry->world->forest), roots, root_count, vec_splat(1), &caster.beam, visit_collider,
               &caster);
    inquiry->counts.nodes += caster.beam.node_count;
    offer(&caster);
}
