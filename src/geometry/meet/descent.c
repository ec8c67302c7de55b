// Takes two shapes apart, the larger compound first, until they are a pair that has a routine of its own.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plane.h"
#include "geometry/surface.h"

static void meet(const Meeting *meeting);

void meeting_keep(const Meeting *meeting, Patch patch) {
    patch.normal = rot_apply(meeting->frame.rotation, patch.normal);
    patch.lead = rot_apply(meeting->frame.rotation, patch.lead);
    for (uint32_t i = 0; i < patch.point_count; ++i)
        patch.points[i].position = transform_apply(meeting->frame, patch.points[i].position);
    patch.parts[0] += meeting->numbers[0];
    patch.parts[1] += meeting->numbers[1];
    harvest_add(meeting->harvest, &patch);
}

static void meet_child_of_a(void *context, const Part *child) {
    Meeting inner = *(const Meeting *)context;
    inner.approach.a = &child->shape;
    inner.approach.pose = transform_between(child->pose, inner.approach.pose);
    inner.approach.motion = rot_unapply(child->pose.rotation, inner.approach.motion);
    inner.frame = transform_mul(inner.frame, child->pose);
    inner.numbers[0] += child->number;
    meet(&inner);
}

static void meet_child_of_b(void *context, const Part *child) {
    Meeting inner = *(const Meeting *)context;
    inner.approach.b = &child->shape;
    inner.approach.pose = transform_mul(inner.approach.pose, child->pose);
    inner.numbers[1] += child->number;
    meet(&inner);
}

static Approach exchanged(const Approach *approach) {
    Vec motion = rot_unapply(approach->pose.rotation, vec_negate(approach->motion));
    return (Approach){approach->b, approach->a,      transform_invert(approach->pose),
                      motion,      approach->margin, approach->slop};
}

// Brings back a patch that was found from b's side, where it was a that moved and that had the points.
static void exchange_patch(Patch *patch, Transform pose) {
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        PatchPoint *point = &patch->points[i];
        Vec on_b = vec_add_scaled(vec_add(point->position, patch->lead), patch->normal,
                                  -(point->separation + vec_dot(patch->lead, patch->normal)));
        point->position = transform_apply(pose, on_b);
    }
    patch->normal = rot_apply(pose.rotation, vec_negate(patch->normal));
    patch->lead = rot_apply(pose.rotation, vec_negate(patch->lead));
    uint32_t part = patch->parts[0];
    patch->parts[0] = patch->parts[1];
    patch->parts[1] = part;
}

// For a pair of which one is convex and neither is a compound. Its arrays are kept out of the recursion's frames.
__attribute__((noinline)) static void meet_whole(const Meeting *meeting, bool is_exchanged) {
    Approach approach = is_exchanged ? exchanged(&meeting->approach) : meeting->approach;
    Patch patches[MAX_PATCHES];
    TouchCache cache = {0};
    float gap;
    uint32_t count = collide(&approach, &cache, patches, &gap);
    meeting_note_gap(meeting, count > 0 ? 0 : gap);
    for (uint32_t i = 0; i < count; ++i) {
        if (is_exchanged)
            exchange_patch(&patches[i], meeting->approach.pose);
        meeting_keep(meeting, patches[i]);
    }
}

static void meet(const Meeting *meeting) {
    const Approach *approach = &meeting->approach;
    const Shape *a = approach->a, *b = approach->b;
    if (a->type == SHAPE_COMPOUND && (b->type != SHAPE_COMPOUND || shape_span(a) >= shape_span(b)))
        visit_parts_of_a(approach, meet_child_of_a, (void *)meeting);
    else if (b->type == SHAPE_COMPOUND)
        visit_parts_of_b(approach, meet_child_of_b, (void *)meeting);
    else if (shape_is_convex(b))
        meet_whole(meeting, false);
    else if (shape_has_parts(a))
        meet_surfaces(meeting);
    else if (is_sheet(a) || shape_span(a) <= shape_span(b))
        meet_whole(meeting, true);
    else
        meet_solid_with_facets(meeting);
}

uint32_t collide_parts(const Approach *approach, Patch *patches, float *clearance) {
    *clearance = 0;
    if (approach->b->type == SHAPE_PLANE) {
        if (approach->a->type == SHAPE_PLANE)
            return 0;
        Approach turned = exchanged(approach);
        uint32_t count = collide(&turned, &(TouchCache){0}, patches, clearance);
        for (uint32_t i = 0; i < count; ++i)
            exchange_patch(&patches[i], approach->pose);
        return count;
    }
    Harvest harvest;
    harvest_begin(&harvest, approach);
    meet(&(Meeting){*approach, {.rotation = ROT_IDENTITY}, {0, 0}, &harvest});
    *clearance = float_max(harvest.clearance, 0);
    return harvest_finish(&harvest, patches);
}
