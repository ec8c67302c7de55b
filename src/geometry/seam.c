// Tells which of a patch's points a neighbour covers, and finds the normal that the two pieces have together.
#include "geometry/seam.h"

#include "geometry/advance.h"
#include "geometry/compound.h"
#include "geometry/glance.h"
#include "geometry/meet/meet.h"
#include "geometry/probe/pair.h"
#include "geometry/surface.h"

// Normals that differ by less than this angle are one.
#define SAME_ANGLE 5e-5f

// And those with a greater cosine than this are under 5 degrees apart.
#define NEAR_COSINE 0.996f

// A patch whose normal is over 60 degrees from the surface's is in the way of what slides along it.
#define BLOCKING_COSINE 0.5f

// A face whose cosine with a neighbour's normal is under this is not the one that the shape has come down on.
#define FACING_COSINE 0.25f

// Lengths under this part of the tolerance are put down to rounding.
#define ROUNDING_PART 0.02f

// Two normals whose cosine is within this of -1 squeeze a shape between them.
#define PINCHING 0.01f

// A convex part or a plane that touches the piece, and how the other shape stands to it.
typedef struct Neighbour {
    Part part;
    Vec normal;
    float separation;
    uint32_t covered; // A bit for each foot.
} Neighbour;

static bool normals_differ(Vec a, Vec b) {
    Vec difference = vec_sub(a, b);
    return vec_dot(difference, difference) > SAME_ANGLE * SAME_ANGLE;
}

// The point of a convex part's surface that is farthest along a unit vector.
static Vec summit_of(const Part *part, Vec direction) {
    Vec core = shape_support(&part->shape, rot_unapply(part->pose.rotation, direction));
    return vec_add_scaled(transform_apply(part->pose, core), direction, part->shape.radius);
}

static float height_of(const Part *part, Vec direction) {
    if (part->shape.type != SHAPE_PLANE)
        return vec_dot(summit_of(part, direction), direction);
    return normals_differ(rot_apply(part->pose.rotation, vec_unit(1)), direction)
               ? FLT_MAX
               : vec_dot(part->pose.position, direction);
}

static Part convex_part(const Shape *shape, uint32_t number) {
    Part part = shape_leaf(shape, number);
    if (shape_has_parts(&part.shape))
        part.shape = surface_facet(&part.shape, number - part.number);
    part.number = number;
    return part;
}

static bool is_face_normal(const Part *part, Vec normal) {
    Vec local = rot_unapply(part->pose.rotation, normal);
    for (uint32_t face = 0; face < face_count(&part->shape); ++face) {
        Precise outward = face_normal(&part->shape, face);
        if (precise_square(outward) > 0 && !normals_differ(precise_round(precise_unit(outward)), local))
            return true;
    }
    return false;
}

// What meets the face of a facet in smooth ground is nowhere near a seam. Two surfaces may meet by the face of either.
static bool is_on_smooth_ground(const Seam *seam) {
    const Part *piece = &seam->piece;
    Part leaf = shape_leaf(seam->approach->a, piece->number);
    if (!shape_has_parts(&leaf.shape) || !surface_is_smooth_at(&leaf.shape, piece->number - leaf.number))
        return false;
    Vec face = rot_apply(piece->pose.rotation, precise_round(precise_unit(facet_cross(piece->shape.corners))));
    float cosine = vec_dot(face, seam->patch.normal);
    return is_sheet(seam->approach->b) ? float_abs(cosine) > NEAR_COSINE
                                       : !normals_differ(vec_scale(face, cosine < 0 ? -1 : 1), seam->patch.normal);
}

static Vec offset_from_plane(const Part *facet, Vec point) {
    Precise normal = facet_cross(facet->shape.corners);
    Precise offset = precise_between(facet->shape.corners[0], transform_unapply(facet->pose, point));
    double part = precise_dot(normal, offset) / (precise_square(normal) + 1e-200);
    return rot_apply(facet->pose.rotation, precise_round(precise_scale(normal, part)));
}

bool seam_open(Seam *seam, const Approach *approach, const Patch *patch) {
    if (is_far_from_seams(approach, patch) || approach->b->type == SHAPE_PLANE)
        return false;
    seam->approach = approach;
    seam->patch = *patch;
    seam->piece = convex_part(approach->a, patch->parts[0]);
    if (is_sheet(&seam->piece.shape) && is_on_smooth_ground(seam))
        return false;
    seam->tolerance = FLUSH_SLOPS * approach->slop + 2 * FLT_EPSILON * vec_length(patch->points[0].position);
    seam->level = height_of(&seam->piece, patch->normal);
    seam->bounds = bounds_empty();
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        const PatchPoint *point = &patch->points[i];
        Vec foot = vec_add_scaled(vec_add(point->position, patch->lead), patch->normal,
                                  -(point->separation + vec_dot(patch->lead, patch->normal)));
        seam->feet[i] = foot;
        seam->bounds = bounds_merge(seam->bounds, (Bounds){foot, foot});
    }
    seam->bounds = bounds_widen(seam->bounds, SUNK_SLOPS * approach->slop + 2 * seam->tolerance);
    seam->other.number = NONE;
    seam->separation = FLT_MAX;
    seam->resting_depth = 0;
    seam->shielded = 0;
    seam->turn = (Turn){0};
    return true;
}

static bool touches(const Part *part, Vec point, float tolerance) {
    Vec local = transform_unapply(part->pose, point);
    if (shape_can_be_sounded(&part->shape)) {
        Sounding sounding = shape_sound(&part->shape, local);
        if (sounding.least > tolerance || sounding.most <= tolerance)
            return sounding.most <= tolerance;
    }
    ShapePair pair = {&part->shape, &(Shape){.type = SHAPE_BALL}, {local, ROT_IDENTITY}};
    return convex_gap(&pair, tolerance, false, &(Finding){0});
}

// A patch's points may overhang the piece a little, and a surface may square a normal to an edge after it has them.
static Vec onto_piece(const Seam *seam, Vec foot) {
    const Part *piece = &seam->piece;
    if (is_sheet(&piece->shape)) {
        Vec normal = seam->patch.normal;
        foot = vec_add_scaled(foot, normal, seam->level - vec_dot(foot, normal));
        Vec offset = offset_from_plane(piece, foot);
        if (float_abs(vec_dot(offset, normal)) <= 0.25f * seam->tolerance)
            return vec_sub(foot, offset);
    } else if (touches(piece, foot, 0.25f * seam->tolerance)) {
        return foot;
    }
    ShapePair pair = {
        &piece->shape, &(Shape){.type = SHAPE_BALL}, {transform_unapply(piece->pose, foot), ROT_IDENTITY}};
    Finding nearest;
    convex_gap(&pair, FLT_MAX, false, &nearest);
    return transform_apply(piece->pose, nearest.point_a);
}

// Most patches have no neighbour that rises, so this waits for one.
static void look_closer(Seam *seam) {
    const Approach *approach = seam->approach;
    if (seam->other.number != NONE)
        return;
    Transform ahead = {vec_add(approach->pose.position, seam->patch.lead), approach->pose.rotation};
    seam->other = convex_part(approach->b, seam->patch.parts[1]);
    seam->leaf = shape_leaf(approach->b, seam->patch.parts[1]);
    seam->leaf.pose = seam->other.pose = transform_mul(ahead, seam->other.pose);
    bool are_sheets = is_sheet(&seam->piece.shape) && is_sheet(&seam->other.shape);
    seam->skin = 0;
    for (uint32_t i = 0; i < seam->patch.point_count; ++i) {
        // Only open sheets rest apart, and the feet of their patches then stop short.
        if (are_sheets && vec_dot(seam->feet[i], seam->patch.normal) > seam->level + 0.5f * sheet_gap(approach))
            seam->skin = sheet_gap(approach);
        seam->feet[i] = onto_piece(seam, seam->feet[i]);
    }
}

// A sheet has no inside to hold what has sunk through it, so it also covers what lies just beneath it.
static bool covers(const Seam *seam, const Part *part, Vec foot, Vec stride) {
    Vec offset = is_sheet(&part->shape) ? offset_from_plane(part, foot) : vec_splat(0);
    return vec_length(offset) <= SUNK_SLOPS * seam->approach->slop &&
           touches(part, vec_add(vec_sub(foot, offset), stride), seam->tolerance);
}

// A bit for each foot that the part touches, if it rises in front of the piece.
static uint32_t feet_covered(Seam *seam, const Part *part) {
    const Patch *patch = &seam->patch;
    if (height_of(part, patch->normal) <= seam->level + ROUNDING_PART * seam->tolerance)
        return 0;
    look_closer(seam);
    uint32_t covered = 0;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        if (covers(seam, part, seam->feet[i], vec_splat(0)))
            covered |= 1u << i;
    return covered;
}

// Gives the deepest patch of two parts, where they stand, and returns its separation, or FLT_MAX if they are far apart.
static float meet_parts(const Seam *seam, const Part *part, const Part *other, Patch *patch) {
    const Approach *whole = seam->approach;
    Approach approach = {&part->shape, &other->shape,     transform_between(part->pose, other->pose),
                         vec_splat(0), 2 * whole->margin, whole->slop};
    Patch patches[MAX_PATCHES];
    if (!collide(&approach, &(TouchCache){0}, patches, &(float){0}))
        return FLT_MAX;
    *patch = patches[0];
    patch->normal = rot_apply(part->pose.rotation, patch->normal);
    patch->parts[0] = part->number;
    patch->parts[1] += other->number;
    return patch_separation(patch);
}

// The separation of the other shape from the piece along a normal, at the end of the lead.
static float clearance_along(const Seam *seam, Vec normal, float level) {
    return -height_of(&seam->other, vec_negate(normal)) - level;
}

// A point with another normal. It keeps its place on b's core.
static PatchPoint turned_point(const Seam *seam, uint32_t index, Vec normal, float level) {
    Vec position = vec_add_scaled(seam->patch.points[index].position, vec_sub(seam->patch.normal, normal),
                                  seam->other.shape.radius);
    return (PatchPoint){position, vec_dot(position, normal) - level - seam->skin};
}

// Whether the other shape is in front of a plane from now until the end of the lead, or no more than `depth` behind it.
static bool shape_clears(const Seam *seam, Vec normal, float level, float depth) {
    return clearance_along(seam, normal, level) - float_max(vec_dot(seam->patch.lead, normal), 0) >=
           -(depth + seam->tolerance);
}

// The same for the patch's points alone.
static bool points_clear(const Seam *seam, Vec normal, float level, float depth) {
    for (uint32_t i = 0; i < seam->patch.point_count; ++i)
        if (turned_point(seam, i, normal, level).separation < -(depth + seam->tolerance))
            return false;
    return true;
}

// Whether the neighbour carries a face on from a foot, in the way that the patch's normal leans from it. At a true edge
// that runs across the seam it does not.
static bool carries_on(const Seam *seam, const Neighbour *neighbour, Vec normal) {
    Vec lean = vec_add_scaled(seam->patch.normal, normal, -vec_dot(seam->patch.normal, normal));
    Vec stride = vec_scale(lean, 2 * seam->tolerance / float_max(vec_length(lean), SAME_ANGLE));
    for (uint32_t i = 0; i < seam->patch.point_count; ++i)
        if ((neighbour->covered >> i & 1) && covers(seam, &neighbour->part, seam->feet[i], stride))
            return true;
    return false;
}

// How deep the other shape is along a normal that the piece and its neighbour share, if it is `depth` into both. A
// sharp tip in a seam is far deeper below the top than it is into either side.
static float wedged_depth(Vec shared, Vec first, Vec second, float depth) {
    float rise = vec_dot(shared, vec_add(first, second)), spread = 1 + vec_dot(first, second);
    if (spread < PINCHING && depth > 0)
        return rise > -PINCHING ? FLT_MAX : 0;
    return depth * float_max(rise, 0) / float_max(spread, PINCHING);
}

// The best so far of the faces that a patch could be turned to.
typedef struct Choice {
    Turn turn;
    float score;
    bool is_flat;    // The two are level in a face that the other shape has come down on.
    bool is_settled; // The two are level in a face that all but has the patch's normal, so no other is to be taken.
} Choice;

// Takes a face that the two pieces are level in, or one of the piece's own that meets the neighbour at a crease. Over
// the first only the points need be clear, since the rest of the shape is over other pieces.
static void try_face(const Seam *seam, const Neighbour *neighbour, Vec normal, bool is_own, Choice *choice) {
    float likeness = vec_dot(normal, neighbour->normal), own_likeness = vec_dot(seam->patch.normal, neighbour->normal);
    float nearness = vec_dot(normal, seam->patch.normal);
    // A face that is square to the neighbour's normal is mostly the side of another seam. A sheet has no such side, and
    // a shape that is pinched has no other way out.
    bool may_be_square =
        own_likeness < PINCHING - 1 || (is_sheet(&neighbour->part.shape) && (!is_own || is_sheet(&seam->piece.shape)));
    if (nearness < -PINCHING - float_max(likeness, 0) ||
        (nearness <= NEAR_COSINE && (choice->is_settled || likeness < (may_be_square ? -PINCHING : PINCHING))))
        return;
    float level = height_of(&seam->piece, normal), sunk = float_max(-neighbour->separation, 0);
    float depth = sunk * float_max(likeness, 0);
    bool is_level = float_abs(height_of(&neighbour->part, normal) - level) <= seam->tolerance;
    if (is_level) {
        depth = float_max(depth, may_be_square || likeness > FACING_COSINE ? seam->resting_depth : 0);
        depth = float_max(
            depth, wedged_depth(normal, seam->patch.normal, neighbour->normal, float_max(sunk, -seam->separation)));
        if (nearness > NEAR_COSINE && !choice->is_settled)
            *choice = (Choice){.score = -FLT_MAX, .is_settled = true};
        if (!carries_on(seam, neighbour, normal))
            return;
        choice->is_flat |= likeness > PINCHING;
    } else if (!is_own || choice->is_settled || likeness < own_likeness + PINCHING) {
        return;
    }
    bool is_clear = shape_clears(seam, normal, level, depth);
    if (!(is_clear || (is_level && likeness > FACING_COSINE)) ||
        !points_clear(seam, normal, level, depth + (is_level ? float_max(vec_dot(seam->patch.lead, normal), 0) : 0)))
        return;
    // Among faces that are as like the neighbour's, the one that is the shortest way out.
    float clearance = clearance_along(seam, normal, level);
    float score = likeness + (float)is_clear + PINCHING * clearance / (float_abs(clearance) + seam->approach->margin);
    if (score > choice->score) {
        choice->score = score;
        choice->turn = (Turn){is_clear ? TURN_TO_FACE : TURN_POINTS, neighbour->separation, normal};
    }
}

static void try_faces(const Seam *seam, const Neighbour *neighbour, const Part *part, Choice *choice) {
    for (uint32_t face = 0; face < face_count(&part->shape); ++face) {
        Precise outward = face_normal(&part->shape, face);
        if (precise_square(outward) > 0)
            try_face(seam, neighbour, rot_apply(part->pose.rotation, precise_round(precise_unit(outward))),
                     part == &seam->piece, choice);
    }
}

// By kind, and then the neighbour that the other shape is deepest in has its way.
static bool turn_before(const Turn *a, const Turn *b) {
    if (a->kind != b->kind)
        return a->kind > b->kind;
    if (a->separation != b->separation)
        return a->separation < b->separation;
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (vec_axis(a->normal, axis) != vec_axis(b->normal, axis))
            return vec_axis(a->normal, axis) < vec_axis(b->normal, axis);
    return false;
}

static void propose(Seam *seam, Turn turn) {
    turn.normal = vec_add(turn.normal, vec_splat(0)); // Zeros of either sign would tie.
    if (turn_before(&turn, &seam->turn))
        seam->turn = turn;
}

// Points are left to a neighbour only if it is strictly the nearer, so no two can leave them to each other, and only if
// it is sure to have a patch of its own: the other shape is in it by the end of the lead, or never reaches its plane.
static bool is_sure_shield(const Seam *seam, const Neighbour *neighbour) {
    float least = (normals_differ(neighbour->normal, seam->patch.normal) ? ROUNDING_PART : 1) * seam->tolerance;
    float fall = -vec_dot(vec_sub(seam->approach->motion, seam->patch.lead), neighbour->normal);
    return neighbour->separation < seam->separation - least &&
           (neighbour->separation <= 0 || fall <= neighbour->separation);
}

static void judge_neighbour(Seam *seam, const Neighbour *neighbour, Cover cover) {
    if (seam->separation == FLT_MAX)
        seam->separation =
            float_min(meet_parts(seam, &seam->piece, &seam->other, &(Patch){0}), 2 * seam->approach->margin);
    float sunk = float_max(-neighbour->separation, 0), level = height_of(&seam->piece, neighbour->normal);
    bool is_behind = clearance_along(seam, neighbour->normal, level) >= neighbour->separation - seam->tolerance;
    Choice choice = {.score = -FLT_MAX};
    try_faces(seam, neighbour, &seam->piece, &choice);
    // The wall of a hollow tile has no top of its own.
    if (choice.turn.kind < TURN_TO_FACE && seam->piece.shape.type == SHAPE_FACET)
        try_faces(seam, neighbour, &neighbour->part, &choice);
    if ((is_behind || choice.is_flat) && cover == COVER_SOLID && is_sure_shield(seam, neighbour))
        seam->shielded |= neighbour->covered;
    bool is_wedged =
        (sunk > 0 && seam->separation < 0) || vec_dot(seam->patch.normal, neighbour->normal) < -BLOCKING_COSINE;
    if (choice.turn.kind == TURN_TO_FACE && !is_behind && is_wedged)
        choice.turn.kind = TURN_WITH_TIP;
    if (choice.turn.kind != TURN_NONE)
        propose(seam, choice.turn);
    else if (is_behind && !choice.is_settled && shape_clears(seam, neighbour->normal, level, sunk))
        propose(seam, (Turn){TURN_TO_NEIGHBOUR, neighbour->separation, neighbour->normal});
}

// A neighbour as it is taken apart.
typedef struct Visit {
    Seam *seam;
    Vec drift;
    CoverJudge *judge;
    void *context;
    bool is_own;
    Transform frame; // Of the shape whose parts are being visited.
    uint32_t first;  // Its first number.
} Visit;

static void visit_convex(const Visit *visit, const Part *part) {
    Seam *seam = visit->seam;
    if (visit->is_own && part->number == seam->patch.parts[0])
        return;
    uint32_t covered = feet_covered(seam, part);
    if (!covered)
        return;
    Patch patch;
    Neighbour neighbour = {*part, .separation = meet_parts(seam, part, &seam->leaf, &patch), .covered = covered};
    if (neighbour.separation == FLT_MAX || float_abs(vec_dot(visit->drift, patch.normal)) > seam->tolerance)
        return;
    neighbour.normal = patch.normal;
    Cover cover = visit->judge(visit->context, &patch, seam->tolerance);
    if (cover != COVER_NONE)
        judge_neighbour(seam, &neighbour, cover);
}

static void visit_part(void *context, const Part *given) {
    Visit visit = *(const Visit *)context;
    Part part = {given->shape, transform_mul(visit.frame, given->pose), visit.first + given->number};
    if (!shape_has_parts(&part.shape)) {
        visit_convex(&visit, &part);
        return;
    }
    visit.frame = part.pose;
    visit.first = part.number;
    Bounds bounds = bounds_transform(visit.seam->bounds, transform_invert(part.pose));
    Beam beam = beam_at(bounds_widen(bounds, FRAME_ROUNDING * vec_length(part.pose.position)));
    shape_assembly(&part.shape)->visit(&part.shape, &beam, visit_part, &visit);
}

void seam_meet(Seam *seam, const Shape *neighbour, Transform pose, Vec drift, CoverJudge *judge, void *context) {
    Visit visit = {seam, drift, judge, context, neighbour == seam->approach->a, {.rotation = ROT_IDENTITY}, 0};
    visit_part(&visit, &(Part){*neighbour, pose, 0});
}

// A shape that is in a seam meets both its sides, and neither with its tip, which is what has to be lifted out.
static void add_tip(const Seam *seam, float level, Patch *patch) {
    Vec tip = vec_sub(summit_of(&seam->other, vec_negate(patch->normal)), seam->patch.lead);
    PatchPoint point = {tip, vec_dot(tip, patch->normal) - level - seam->skin};
    uint32_t highest = 0;
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        if (patch->points[i].separation < point.separation + ROUNDING_PART * seam->tolerance)
            return;
        highest = patch->points[i].separation > patch->points[highest].separation ? i : highest;
    }
    patch->points[patch->point_count < MAX_POINTS ? patch->point_count++ : highest] = point;
}

// Along the new normal the impact comes at another time, or not at all.
static Vec lead_of(const Approach *approach, const Patch *patch) {
    float gap = patch_separation(patch), closing = -vec_dot(approach->motion, patch->normal);
    return gap > touching_gap(approach) && gap < closing ? vec_scale(approach->motion, gap / closing) : vec_splat(0);
}

void seam_defer(Seam *seam, bool is_certain) {
    Turn *turn = &seam->turn;
    if (turn->kind == TURN_NONE)
        return;
    bool is_slight = turn->kind == TURN_TO_NEIGHBOUR || vec_dot(turn->normal, seam->patch.normal) > BLOCKING_COSINE;
    if (is_certain || (is_slight && is_face_normal(&seam->other, vec_negate(seam->patch.normal))))
        *turn = (Turn){TURN_TO_FACE, turn->separation, seam->patch.normal};
}

static bool is_turned(const Seam *seam) {
    return seam->turn.kind != TURN_NONE && normals_differ(seam->turn.normal, seam->patch.normal);
}

// With no face to turn them to, the points that are not covered are as false as those that are.
bool seam_close(const Seam *seam, bool may_shed, Patch *patch) {
    const Turn *turn = &seam->turn;
    uint32_t shed = !may_shed || !seam->shielded ? 0 : turn->kind <= TURN_TO_NEIGHBOUR ? ~0u : seam->shielded;
    bool turns = is_turned(seam);
    if (!shed && !turns)
        return false;
    float level = turns ? height_of(&seam->piece, turn->normal) : 0;
    patch->point_count = 0;
    for (uint32_t i = 0; i < seam->patch.point_count; ++i)
        if (!(shed >> i & 1))
            patch->points[patch->point_count++] =
                turns ? turned_point(seam, i, turn->normal, level) : seam->patch.points[i];
    if (turns && patch->point_count > 0) {
        patch->normal = turn->normal;
        if (turn->kind == TURN_WITH_TIP)
            add_tip(seam, level, patch);
        patch->lead = lead_of(seam->approach, patch);
    }
    return true;
}

bool seam_is_passed(const Seam *seam, Vec direction) {
    if (seam->turn.kind <= TURN_TO_NEIGHBOUR && seam->shielded)
        return true;
    if (!is_turned(seam))
        return false;
    float way = height_of(&seam->piece, direction) + height_of(&seam->other, vec_negate(direction));
    return -vec_dot(direction, seam->turn.normal) * way <= seam->tolerance;
}
