// Contact between a convex shape and a chain or a height field.
//
// Most segments are settled by their own plane and the part of the shape that is over them. The full search is for
// those whose ends may be what the shape meets, and its normal is used only where the line really has such a corner.
#include "geometry/2d/finds.h"
#include "geometry/2d/ring.h"
#include "geometry/2d/segment.h"
#include "geometry/advance.h"
#include "geometry/surface.h"

// Of 30 degrees: see surface_is_smooth_at.
#define SMOOTH_COSINE 0.866f

typedef struct Visitor {
    const Shape *line;
    const Mender *mender;
    Approach approach; // With b at the origin.
    Ring ring;
    float clearance;
    Finds finds;
} Visitor;

// The shape as seen from a plane through a point of a segment.
typedef struct View {
    Vec normal;
    uint32_t support;
    Vec lowest;   // Of its core.
    float height; // Of its surface there.
    float closing;
} View;

// Anything deeper behind a segment may have come round its end, and not through it.
static float resting_depth(const Approach *approach) { return 2 * approach->slop; }

ALWAYS_INLINE View view_from(const Visitor *visitor, Vec point, Vec normal) {
    const Approach *approach = &visitor->approach;
    Vec down = vec_negate(rot_unapply(approach->pose.rotation, normal));
    uint32_t support = ring_support(&visitor->ring, down).index;
    Vec lowest = rot_apply(approach->pose.rotation, ring_point(&visitor->ring, support, down));
    return (View){normal, support, lowest, vec_dot(normal, vec_sub(lowest, point)) - approach->b->radius,
                  -vec_dot(approach->motion, normal)};
}

// The part of the motion after which the lowest point is down on the plane, or zero if it is already or will not be.
static float landing_fraction(const Approach *approach, const View *view) {
    return view->height > touching_gap(approach) && view->closing > view->height ? view->height / view->closing : 0;
}

// How far a point is outside a segment's span: negative before its start, positive after its end, and else zero.
static float overhang(const Segment *segment, Vec point) {
    return float_min(vec_dot(segment->tangent, vec_sub(point, segment->edge.start)), 0) +
           float_max(vec_dot(segment->tangent, vec_sub(point, segment->edge.end)), 0);
}

// The ends of the part of the shape's lowest side that is over a stretch of the plane after the lead, if any is.
static Patch points_over(const Visitor *visitor, Edge stretch, const View *view, Vec lead) {
    const Approach *approach = &visitor->approach;
    Vec down = vec_negate(rot_unapply(approach->pose.rotation, view->normal));
    Edge side = edge_transform(approach->pose, ring_edge_towards(&visitor->ring, down, view->support));
    float least = touch_tolerance(approach), radius = approach->b->radius;
    Facing facing = edges_facing((Edge){vec_sub(stretch.start, lead), vec_sub(stretch.end, lead)}, side, view->normal,
                                 0.1f * least);
    Patch patch = {.normal = view->normal, .lead = lead};
    for (int i = 0; i < (facing.width > least ? 2 : facing.width >= -least); ++i) {
        float separation = facing.gaps[i] - radius - vec_dot(lead, view->normal);
        if (separation < touch_reach(approach, view->normal))
            patch.points[patch.point_count++] = (PatchPoint){facing.on_b[i], separation};
    }
    return patch;
}

static bool is_in_reach(const Approach *approach, const Patch *patch) {
    return patch->point_count > 0 &&
           !(patch->points[0].separation >= float_max(approach->margin, -vec_dot(approach->motion, patch->normal)));
}

static bool is_smooth(const Segment *segment, const Shape *line) {
    return -vec_dot(segment_onward(segment, line, 0), segment->tangent) > SMOOTH_COSINE &&
           vec_dot(segment_onward(segment, line, 1), segment->tangent) > SMOOTH_COSINE;
}

// Returns whether anything is left of it.
static bool mend(const Visitor *visitor, Find *find) {
    Patch *patch = &find->patch;
    if (!mend_find(&visitor->approach, visitor->mender, visitor->finds.origin, patch))
        return true;
    if (patch->point_count > 1 && patch->points[1].separation < patch->points[0].separation) {
        PatchPoint deepest = patch->points[1];
        patch->points[1] = patch->points[0];
        patch->points[0] = deepest;
    }
    find->kind = FIND_PART;
    return is_in_reach(&visitor->approach, patch);
}

// The patch's points are on the core, and its deepest is first.
static void keep_find(Visitor *visitor, const Segment *segment, const Patch *patch, FindKind kind) {
    const Approach *approach = &visitor->approach;
    if (!is_in_reach(approach, patch))
        return;
    Find find = {.patch = *patch,
                 .edge = segment->edge,
                 .material = line_material(visitor->line->geometry, segment->number),
                 .kind = kind};
    find.patch.parts[0] = segment->number;
    find.patch.parts[1] = 0;
    if (visitor->mender && (visitor->mender->sees_all || !is_smooth(segment, visitor->line)) && !mend(visitor, &find))
        return;
    float nearness = approach->slop / (approach->slop + 10 * float_max(find.patch.points[0].separation, 0) + FLT_MIN);
    find.weight = nearness * nearness + FLT_EPSILON;
    find.is_shield = find.kind != FIND_PART;
    finds_add(&visitor->finds, &find);
}

// look_ahead for the segment as if it had no neighbours. It goes as a capsule with no radius, which has quick routines.
static bool meet_alone(const Visitor *visitor, const Segment *segment, Patch *patch, float *gap) {
    Edge edge = segment->edge;
    Transform frame = {vec_scale(vec_add(edge.start, edge.end), 0.5f), {segment->tangent.y, -segment->tangent.x}};
    Shape alone = {.type = SHAPE_CAPSULE,
                   .half_height = 0.5f * vec_dot(segment->tangent, vec_sub(edge.end, edge.start))};
    Approach approach = visitor->approach;
    approach.a = &alone;
    approach.pose = transform_between(frame, approach.pose);
    approach.motion = rot_unapply(frame.rotation, approach.motion);
    Patch found;
    if (!look_ahead(touch_whole, NULL, &approach, &(TouchCache){0}, &found, gap))
        return false;
    *patch = (Patch){.normal = rot_apply(frame.rotation, found.normal),
                     .lead = rot_apply(frame.rotation, found.lead),
                     .point_count = found.point_count};
    uint32_t deepest = found.point_count > 1 && found.points[1].separation < found.points[0].separation;
    for (uint32_t i = 0; i < found.point_count; ++i) {
        Vec on_core = vec_add_scaled(found.points[i].position, found.normal, approach.b->radius);
        patch->points[i ^ deepest] = (PatchPoint){transform_apply(frame, on_core), found.points[i].separation};
    }
    return true;
}

static Vec segment_end(const Segment *segment, int end) { return end ? segment->edge.end : segment->edge.start; }

// The normal of the neighbour at an end, on the side of the shape's centre.
static Vec neighbour_normal(const Visitor *visitor, const Segment *segment, Vec onward, int end) {
    Vec left = left_of(onward);
    return vec_dot(left, vec_sub(visitor->finds.centre, segment_end(segment, end))) < 0 ? vec_negate(left) : left;
}

static bool is_before(const Segment *segment, int end, Vec normal) {
    return vec_dot(normal, end ? vec_negate(segment->tangent) : segment->tangent) > 0;
}

// A normal at an end is real unless the neighbour there rises in front of it. In place of one that is not, the shape
// gets the nearest that is: the neighbour's at a ridge, and the segment's own in a hollow.
static void search_segment(Visitor *visitor, const Segment *segment, const View *view) {
    Patch patch;
    float gap, shallowest = -resting_depth(&visitor->approach);
    if (!meet_alone(visitor, segment, &patch, &gap))
        return;
    float lean = vec_dot(patch.normal, segment->tangent);
    int end = lean > 0;
    Vec onward = segment_onward(segment, visitor->line, end);
    bool is_square = float_abs(lean) <= FLAT_SINE;
    // The short way out of a deep overlap may carry the centre through.
    bool is_real = is_square ? vec_dot(patch.normal, view->normal) > 0 || patch.points[0].separation > shallowest
                             : vec_dot(patch.normal, onward) <= FLAT_SINE;
    if (is_real) {
        keep_find(visitor, segment, &patch, is_square ? FIND_FACE : FIND_CORNER);
        return;
    }
    Vec beside = neighbour_normal(visitor, segment, onward, end);
    bool is_ridge = !is_square && !is_before(segment, end, beside);
    View nearest = is_ridge ? view_from(visitor, segment_end(segment, end), beside) : *view;
    patch = points_over(visitor, segment->edge, &nearest, patch.lead);
    if (gap == 0 || patch.points[0].separation > shallowest)
        keep_find(visitor, segment, &patch, FIND_PART);
}

// The plane of one side of a hollow runs on beneath the other, so it can be met before the lowest point is over the
// segment. That turns a sliding shape at the joint, and not once it has sunk in. `distance` is the point's from the
// end.
static void enter_hollow(Visitor *visitor, const Segment *segment, const View *view, int end, float distance) {
    const Approach *approach = &visitor->approach;
    Vec outward = end ? segment->tangent : vec_negate(segment->tangent);
    float nearing = -vec_dot(approach->motion, outward), landing = landing_fraction(approach, view);
    if (distance - nearing * (nearing > 0 ? 1 : landing) > approach->margin)
        return;
    float entry = nearing > float_max(distance, 0) ? float_max(distance, 0) / nearing : landing, gap;
    Patch patch;
    // It goes under the segment's end, and only a shape that would strike the segment is to be turned.
    if (view->closing * entry - view->height > resting_depth(approach) && !meet_alone(visitor, segment, &patch, &gap))
        return;
    patch = (Patch){.normal = view->normal, .point_count = 1, .points = {{view->lowest, view->height}}};
    patch.lead = vec_scale(approach->motion, landing);
    keep_find(visitor, segment, &patch, FIND_FACE);
}

// For a shape that is in front of the plane, with its lowest point beyond an end. Returns false if the line has a
// corner there that the shape may meet.
static bool pass_joint(Visitor *visitor, const Segment *segment, const View *view, int end, Vec lead) {
    Vec onward = segment_onward(segment, visitor->line, end);
    float rise = segment_rise(segment, onward, end);
    if (rise < -FLAT_SINE)
        return false;
    if (rise > FLAT_SINE && is_before(segment, end, neighbour_normal(visitor, segment, onward, end))) {
        float along = vec_dot(segment->tangent, vec_sub(view->lowest, segment_end(segment, end)));
        enter_hollow(visitor, segment, view, end, end ? along : -along);
    }
    if (visitor->ring.polygon.count == 1)
        return true;
    Patch patch = points_over(visitor, segment->edge, view, lead);
    // A part that the motion would bring down may have moved on by then.
    float gap = patch.points[0].separation;
    if (patch.point_count > 0 && gap > touching_gap(&visitor->approach) && gap < view->closing)
        return false;
    keep_find(visitor, segment, &patch, FIND_PART);
    return true;
}

static void visit_segment(void *context, const Part *part) {
    Visitor *visitor = context;
    const Approach *approach = &visitor->approach;
    Segment segment;
    if (!segment_init(&segment, part, visitor->finds.origin, visitor->finds.centre))
        return;
    View view = view_from(visitor, segment.edge.start, segment.normal);
    visitor->clearance = float_min(visitor->clearance, view.height);
    if (view.height >= float_max(approach->margin, view.closing))
        return;
    Vec lead = vec_scale(approach->motion, landing_fraction(approach, &view));
    float beyond = overhang(&segment, vec_add(view.lowest, lead));
    bool is_in_front = view.height > -resting_depth(approach);
    if (beyond == 0 && (is_in_front || overhang(&segment, visitor->finds.centre) == 0)) {
        Patch patch = points_over(visitor, segment.edge, &view, lead);
        keep_find(visitor, &segment, &patch, FIND_FACE);
    } else if (!is_in_front || !pass_joint(visitor, &segment, &view, beyond > 0, lead)) {
        search_segment(visitor, &segment, &view);
    }
}

uint32_t collide_surface(const Approach *approach, const Mender *mender, Patch *patches, float *clearance) {
    // Member by member, to spare clearing the finds.
    Visitor visitor;
    visitor.line = approach->a;
    visitor.mender = mender;
    visitor.approach = *approach;
    visitor.approach.pose.position = vec_splat(0);
    ring_init(&visitor.ring, approach->b);
    visitor.clearance = approach->margin;
    visitor.finds.approach = &visitor.approach;
    visitor.finds.origin = approach->pose.position;
    visitor.finds.centre = rot_apply(approach->pose.rotation, core_centre(approach->b));
    visitor.finds.count = 0;

    Beam beam = {bounds_widen(shape_bounds(approach->b, approach->pose), approach->margin), approach->motion, 1, 0};
    shape_assembly(approach->a)->visit(approach->a, &beam, visit_segment, &visitor);
    *clearance = float_max(visitor.clearance, 0);
    return finds_finish(&visitor.finds, patches);
}

Shape surface_facet(const Shape *surface, uint32_t number) { return line_part(surface, number).shape; }

bool surface_is_smooth_at(const Shape *surface, uint32_t number) {
    Part part = line_part(surface, number);
    Segment segment;
    return segment_init(&segment, &part, vec_splat(0), vec_splat(0)) && is_smooth(&segment, surface);
}
