// Takes two shapes apart, the larger compound first, until they are a pair that has a routine of its own.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plane.h"
#include "geometry/surface.h"

static void meet(const Meeting *meeting);

static void patch_move(Patch *patch, Transform frame) {
    patch->normal = rot_apply(frame.rotation, patch->normal);
    patch->lead = rot_apply(frame.rotation, patch->lead);
    for (uint32_t i = 0; i < patch->point_count; ++i)
        patch->points[i].position = transform_apply(frame, patch->points[i].position);
}

static void take_outwards(const Meeting *meeting, Patch *patch) {
    patch_move(patch, meeting->frame);
    patch->parts[0] += meeting->numbers[0];
    patch->parts[1] += meeting->numbers[1];
}

void meeting_keep(const Meeting *meeting, Patch patch) {
    take_outwards(meeting, &patch);
    if (meeting->mender)
        meeting->mender->mend(meeting->mender->context, &patch);
    if (patch.point_count > 0)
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

// Passes the patches of two parts to the mender of the outermost shapes.
typedef struct Relay {
    const Meeting *meeting;
    const Approach *approach;
    bool is_exchanged;
} Relay;

static bool relay_patch(void *context, Patch *patch) {
    const Relay *relay = context;
    const Meeting *meeting = relay->meeting;
    Patch outer = *patch;
    if (relay->is_exchanged)
        patch_exchange(&outer, meeting->approach.pose);
    take_outwards(meeting, &outer);
    if (!meeting->mender->mend(meeting->mender->context, &outer))
        return false;
    patch_move(&outer, transform_invert(meeting->frame));
    if (relay->is_exchanged)
        patch_exchange(&outer, relay->approach->pose);
    memcpy(outer.parts, patch->parts, sizeof outer.parts);
    *patch = outer;
    return true;
}

// For a pair of which one is convex and neither is a compound. Its arrays are kept out of the recursion's frames.
__attribute__((noinline)) static void meet_whole(const Meeting *meeting, bool is_exchanged) {
    Approach approach = is_exchanged ? approach_exchanged(&meeting->approach) : meeting->approach;
    Mender mender = {relay_patch, &(Relay){meeting, &approach, is_exchanged}, is_exchanged};
    Patch patches[MAX_PATCHES];
    TouchCache cache = {0};
    float gap;
    uint32_t count = collide_mended(&approach, meeting->mender ? &mender : NULL, &cache, patches, &gap);
    meeting_note_gap(meeting, count > 0 ? 0 : gap);
    for (uint32_t i = 0; i < count; ++i) {
        if (is_exchanged)
            patch_exchange(&patches[i], meeting->approach.pose);
        take_outwards(meeting, &patches[i]);
        harvest_add(meeting->harvest, &patches[i]);
    }
}

static void meet(const Meeting *meeting) {
    const Approach *approach = &meeting->approach;
    const Shape *a = approach->a, *b = approach->b;
    if (shape_has_children(a) && (!shape_has_children(b) || shape_span(a) >= shape_span(b)))
        visit_parts_of_a(approach, meet_child_of_a, (void *)meeting);
    else if (shape_has_children(b))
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

uint32_t collide_parts(const Approach *approach, const Mender *mender, Patch *patches, float *clearance) {
    *clearance = 0;
    if (approach->b->type == SHAPE_PLANE) {
        if (approach->a->type == SHAPE_PLANE)
            return 0;
        Approach turned = approach_exchanged(approach);
        uint32_t count = collide(&turned, &(TouchCache){0}, patches, clearance);
        for (uint32_t i = 0; i < count; ++i)
            patch_exchange(&patches[i], approach->pose);
        return count;
    }
    Harvest harvest;
    harvest_begin(&harvest, approach);
    meet(&(Meeting){*approach, {.rotation = ROT_IDENTITY}, {0, 0}, &harvest, mender});
    *clearance = float_max(harvest.clearance, 0);
    return harvest_finish(&harvest, patches);
}
