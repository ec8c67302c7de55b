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

ALWAYS_INLINE void write_hit(const Caster *caster, Hit *hit) {
    const World *world = caster->inquiry->world;
    Shape shape = collider_shape(world, collider_read(world, caster->collider));
    hit_clear(hit);
    hit_label(world, caster->collider, &shape, caster->part, hit);
    Vec normal = rot_apply(caster->rotation, caster->impact.normal);
    hit->distance = caster->impact.fraction;
    hit->normal = normal;
    hit->point = ball_hit_point(caster->inquiry, caster->impact.fraction, normal);
}

__attribute__((noinline)) static void offer(const Caster *caster) {
    Hit hit;
    write_hit(caster, &hit);
    hits_offer(caster->inquiry, &hit);
}

static inline bool is_closest(const Caster *caster) {
    return caster->collider != NONE && caster->impact.fraction <= caster->inquiry->limit;
}

// Which body a collider has is itself a wait away. Where each has one collider their ids run together, so that is
// tried.
ALWAYS_INLINE void foresee_collider(void *context, uint32_t collider) {
    const World *world = ((const Caster *)context)->inquiry->world;
    const Collider *row = collider_read(world, collider);
    __builtin_prefetch(&row->body);
    __builtin_prefetch(&row->shape.geometry);
    __builtin_prefetch(&row->settings.rotation);
    __builtin_prefetch(&row->settings.material);
    __builtin_prefetch(motion_read(world, uint_min(collider, world->bodies.count - 1)));
}

__attribute__((noinline)) static Verdict cast_at_geometry(const Ball *ball, const Collider *collider, Inquiry *inquiry,
                                                          Impact *impact, uint32_t *part) {
    Shape shape = collider_shape(inquiry->world, collider);
    if (shape.type == SHAPE_MESH)
        return ball_cast_mesh(ball, &shape, inquiry, impact, part);
    Verdict verdict = ball_cast(ball, &shape, inquiry->limit, impact);
    inquiry->counts.shapes += verdict <= BALL_HITS;
    return verdict;
}

__attribute__((noinline)) static bool is_at_seam(const Inquiry *inquiry, uint32_t collider, Ball ball, Impact impact,
                                                 uint32_t part) {
    Shape shape = collider_shape(inquiry->world, collider_read(inquiry->world, collider));
    Cast cast = {&shape, &inquiry->probe.shape, {ball.centre, ROT_IDENTITY}, ball.motion};
    Finding finding = ball_finding(&ball, BALL_HITS, &impact);
    finding.parts[0] = part;
    return inquiry_mend(inquiry, collider, &cast, &finding) != SEAM_KEEPS;
}

ALWAYS_INLINE void visit_collider(void *context, uint32_t collider) {
    Caster *caster = context;
    Inquiry *inquiry = caster->inquiry;
    if (!inquiry_sees(inquiry, collider))
        return;
    const Collider *row = collider_read(inquiry->world, collider);
    Rot rotation;
    Pos position = collider_place(inquiry->world, collider, &rotation);
    Rot back = rot_invert(rotation);
    Ball ball = {rot_apply(back, pos_sub(inquiry->probe.position, position)), rot_apply(back, inquiry->direction),
                 inquiry->probe.shape.radius};
    Impact impact;
    uint32_t part = 0;
    Verdict verdict;
    if (row->shape.type <= SHAPE_BOX) {
        verdict = ball_cast_box(&ball, (double)ball.radius + row->shape.radius, box_core(&row->shape), inquiry->limit,
                                &impact);
        ++inquiry->counts.shapes;
    } else {
        verdict = cast_at_geometry(&ball, row, inquiry, &impact, &part);
    }
    if (verdict == BALL_MISSES)
        return;
    if (verdict != BALL_HITS || (ball.radius > 0 && is_at_seam(inquiry, collider, ball, impact, part))) {
        inquiry_test(inquiry, collider);
    } else if (inquiry->find == CN_FIND_ANY) {
        inquiry->count = 1;
        inquiry->limit = -1;
    } else {
        inquiry->limit = impact.fraction;
        if (is_closest(caster))
            offer(caster); // They tie.
        caster->collider = collider, caster->part = part;
        caster->impact = impact, caster->rotation = rotation;
    }
    caster->beam.limit = inquiry->limit;
}

void cast_ball(Inquiry *inquiry) {
    Vec centre = pos_sub(inquiry->probe.position, (Pos){0});
    Bounds bounds = bounds_widen((Bounds){centre, centre}, inquiry->probe.shape.radius + BOUNDS_ROUNDING);
    Caster caster = {inquiry, {bounds, inquiry->direction, inquiry->limit, 0}, .collider = NONE};
    uint32_t roots[TREE_COUNT], root_count = inquiry_roots(inquiry, roots);
    trees_beam(forest_nodes(&inquiry->world->forest), roots, root_count, vec_splat(1), &caster.beam, foresee_collider,
               visit_collider, &caster);
    inquiry->counts.nodes += caster.beam.node_count;
    if (!is_closest(&caster))
        return;
    if (inquiry->count > 0 || inquiry->capacity == 0) {
        offer(&caster);
    } else {
        write_hit(&caster, inquiry->hits);
        inquiry->count = 1;
    }
}
