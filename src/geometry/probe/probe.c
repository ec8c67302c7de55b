// Probes any two shapes, by going down through their parts to pairs that have none.
#include "geometry/probe.h"

#include "geometry/parts.h"
#include "geometry/probe/ball.h"
#include "geometry/probe/pair.h"

// A part of each shape, or the whole.
typedef struct Descent {
    Probe *probe;
    ShapePair pair;
    Vec motion;
    const Transform *frame; // Of a in the outermost shape, or NULL where they are one.
    uint32_t parts[2];
    Beam beam;
} Descent;

static bool has_plane(const ShapePair *pair) { return pair->a->type == SHAPE_PLANE || pair->b->type == SHAPE_PLANE; }

static bool find_gap(const ShapePair *pair, float limit, bool wants_normal, Finding *finding) {
    return has_plane(pair) ? plane_gap(pair, limit, finding) : convex_gap(pair, limit, wants_normal, finding);
}

static bool find_impact(const ShapePair *pair, Vec motion, float limit, Finding *finding) {
    if (has_plane(pair))
        return plane_cast(pair, motion, limit, finding);
    if (pair->b->type == SHAPE_BALL) {
        Ball ball = {pair->pose.position, motion, pair->b->radius};
        Impact impact;
        Verdict verdict = ball_cast(&ball, pair->a, limit, &impact);
        if (verdict != BALL_UNDECIDED) {
            if (verdict != BALL_MISSES)
                *finding = ball_finding(&ball, verdict, &impact);
            return verdict != BALL_MISSES;
        }
    }
    return convex_cast(pair, motion, limit, finding);
}

// However deep a shape starts, it may leave. One that sinks ever so slightly would sink for ever, a move at a time.
static bool is_let_past(const Descent *descent, const Finding *finding) {
    Vec motion = descent->motion;
    if (finding->overlaps && vec_dot(finding->normal, motion) >= -1e-5f * vec_length(motion))
        return true;
    if (has_plane(&descent->pair))
        return !finding->overlaps && runs_along(finding->normal, finding->distance * vec_dot(finding->normal, motion),
                                                motion, descent->probe);
    return convex_slides(&descent->pair, motion, descent->probe);
}

static bool find(const Descent *descent, Finding *finding) {
    const Probe *probe = descent->probe;
    if (!probe->moves)
        return find_gap(&descent->pair, probe->limit, !probe->wants_any, finding);
    if (!find_impact(&descent->pair, descent->motion, probe->limit, finding))
        return false;
    if (finding->overlaps && (!probe->wants_any || probe->skin > 0)) {
        find_gap(&descent->pair, FLT_MAX, true, finding);
        *finding = (Finding){0, finding->point_a, finding->point_a, finding->normal, {0}, true};
    }
    return probe->skin == 0 || !is_let_past(descent, finding);
}

static bool are_lower(const uint32_t a[2], const uint32_t b[2]) { return a[0] != b[0] ? a[0] < b[0] : a[1] < b[1]; }

static void probe_pair(const Descent *descent) {
    Probe *probe = descent->probe;
    bool loses_ties = probe->has_found && !probe->report && !are_lower(descent->parts, probe->nearest.parts);
    if (loses_ties && probe->limit == 0)
        return;
    ++probe->shape_count;
    Finding finding;
    if (!find(descent, &finding) || (loses_ties && finding.distance == probe->limit))
        return;
    memcpy(finding.parts, descent->parts, sizeof finding.parts);
    if (descent->frame) {
        finding.point_a = transform_apply(*descent->frame, finding.point_a);
        finding.point_b = transform_apply(*descent->frame, finding.point_b);
        finding.normal = rot_apply(descent->frame->rotation, finding.normal);
    }
    if (probe->amend && !finding.overlaps && !probe->amend(probe->context, &finding))
        return;
    probe->has_found = true;
    if (probe->report) {
        probe->report(probe->context, &finding);
    } else {
        probe->nearest = finding;
        probe->limit = probe->wants_any ? -1 : finding.distance;
    }
}

static void descend(Descent *descent);

static float beam_limit(const Probe *probe) { return probe->moves ? probe->limit : float_min(probe->limit, 0); }

static void visit_part_of_a(void *context, const Part *part) {
    Descent *whole = context, descent = *whole;
    Transform frame = part->pose;
    descent.pair.a = &part->shape;
    descent.parts[0] += part->number;
    if (shape_has_children(whole->pair.a)) {
        descent.pair.pose = transform_between(part->pose, whole->pair.pose);
        descent.motion = rot_unapply(part->pose.rotation, whole->motion);
        if (whole->frame)
            frame = transform_mul(*whole->frame, part->pose);
        descent.frame = &frame;
    }
    descend(&descent);
    whole->beam.limit = beam_limit(whole->probe);
}

static void visit_part_of_b(void *context, const Part *part) {
    Descent *whole = context, descent = *whole;
    descent.pair.b = &part->shape;
    descent.parts[1] += part->number;
    if (shape_has_children(whole->pair.b))
        descent.pair.pose = transform_mul(whole->pair.pose, part->pose);
    descend(&descent);
    whole->beam.limit = beam_limit(whole->probe);
}

// Visits the parts of `whole` that `other` may reach from a pose in its frame.
static void visit_parts(Descent *descent, const Shape *whole, const Shape *other, Transform pose, Vec motion,
                        PartVisit *visit) {
    Probe *probe = descent->probe;
    float margin = 2 * FRAME_ROUNDING * vec_dot(vec_abs(pose.position), vec_splat(1));
    if (!probe->moves)
        margin += float_min(probe->limit, 4 * PLANE_EXTENT) * (1 + FRAME_ROUNDING);
    descent->beam = (Beam){bounds_widen(shape_bounds(other, pose), margin), motion, beam_limit(probe), 0};
    shape_assembly(whole)->visit(whole, &descent->beam, visit, descent);
    probe->node_count += descent->beam.node_count;
}

static void descend(Descent *descent) {
    const ShapePair *pair = &descent->pair;
    if (descent->probe->limit < 0)
        return;
    if (shape_has_parts(pair->a)) {
        visit_parts(descent, pair->a, pair->b, pair->pose, descent->motion, visit_part_of_a);
    } else if (shape_has_parts(pair->b)) {
        Vec motion = rot_unapply(pair->pose.rotation, vec_negate(descent->motion));
        visit_parts(descent, pair->b, pair->a, transform_invert(pair->pose), motion, visit_part_of_b);
    } else {
        probe_pair(descent);
    }
}

void probe_shapes(Probe *probe, const Shape *a, const Shape *b, Transform pose, Vec motion) {
    descend(&(Descent){.probe = probe, .pair = {a, b, pose}, .motion = motion});
}

bool shapes_are_within(const Shape *a, const Shape *b, Transform pose, float limit, Proximity *proximity) {
    Probe probe = {0};
    float range = shape_has_parts(a) || shape_has_parts(b) ? float_min(FIRST_RANGE, limit) : limit;
    for (;;) {
        probe.limit = range;
        probe_shapes(&probe, a, b, pose, vec_splat(0));
        if (probe.has_found)
            break;
        if (!(range < limit))
            return false;
        range = next_range(range, limit);
    }
    const Finding *found = &probe.nearest;
    *proximity =
        (Proximity){found->distance, found->point_a, found->point_b, found->normal, {found->parts[0], found->parts[1]}};
    return true;
}

bool shapes_strike(const Shape *a, const Shape *b, Transform pose, Vec motion, Strike *strike) {
    Probe probe = {.limit = 1, .moves = true};
    probe_shapes(&probe, a, b, pose, motion);
    const Finding *found = &probe.nearest;
    if (probe.has_found)
        *strike = (Strike){
            found->distance, found->point_a, found->normal, {found->parts[0], found->parts[1]}, found->overlaps};
    return probe.has_found;
}
