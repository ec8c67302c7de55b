// Probes one collider, in its own frame, and turns what is found into hits.
#include "world/queries/inquiry.h"

// A collider and one piece of the probe.
typedef struct Meeting {
    Inquiry *inquiry;
    uint32_t collider;
    Placed target;
    ColliderId own_collider;
    Cast cast;
} Meeting;

static void report(void *context, const Finding *finding) {
    const Meeting *meeting = context;
    Inquiry *inquiry = meeting->inquiry;
    Hit hit;
    memset(&hit, 0, sizeof hit);
    const Shape *shape = &meeting->target.shape;
    hit_label(inquiry->world, meeting->collider, shape, shape_pinpoint(shape, finding->parts[0], finding->point_a),
              &hit);
    hit.part = finding->parts[0];
    hit.normal = rot_apply(meeting->target.rotation, finding->normal);
    bool is_ball = inquiry->own_body == NONE && inquiry->probe.shape.type == SHAPE_BALL;
    hit.point = is_ball && inquiry->moves && !finding->overlaps
                    ? ball_hit_point(inquiry, finding->distance, hit.normal)
                    : pos_add(meeting->target.position, rot_apply(meeting->target.rotation, finding->point_a));
    hit.distance = finding->distance;
    hit.starts_inside = finding->overlaps;
    hit.own_collider = meeting->own_collider;
    hit.own_part = finding->parts[1];
    hits_offer(inquiry, &hit);
}

static bool amend(void *context, Finding *finding) {
    const Meeting *meeting = context;
    return inquiry_mend(meeting->inquiry, meeting->collider, &meeting->cast, finding) != SEAM_HIDES;
}

void slide_plane(Placed *plane, Pos towards) {
    Vec normal = rot_apply(plane->rotation, vec_unit(1));
    double height = 0, square = 0;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double along = vec_axis(normal, axis);
        height += along * (((const double *)&towards)[axis] - ((const double *)&plane->position)[axis]);
        square += along * along;
    }
    plane->position = pos_along(towards, normal, -height / square);
}

static void test_piece(Meeting meeting, Placed piece, float skin) {
    Inquiry *inquiry = meeting.inquiry;
    if (meeting.target.shape.type == SHAPE_PLANE)
        slide_plane(&meeting.target, piece.position);
    else if (piece.shape.type == SHAPE_PLANE)
        slide_plane(&piece, meeting.target.position);
    Rot back = rot_invert(meeting.target.rotation);
    Transform pose = {rot_apply(back, pos_sub(piece.position, meeting.target.position)), rot_mul(back, piece.rotation)};
    meeting.cast = (Cast){&meeting.target.shape, &piece.shape, pose, rot_apply(back, inquiry->direction)};
    bool is_ray = piece.shape.type == SHAPE_BALL && piece.shape.radius == 0;
    Probe probe = {.limit = inquiry->limit,
                   .moves = inquiry->moves,
                   .wants_any = inquiry->find == CN_FIND_ANY,
                   .skin = skin,
                   .way = inquiry->way,
                   .report = inquiry->find == CN_FIND_EACH_PART ? report : NULL,
                   .amend = inquiry->moves && !is_ray ? amend : NULL,
                   .context = &meeting};
    probe_shapes(&probe, &meeting.target.shape, &piece.shape, pose, meeting.cast.direction);
    inquiry->counts.nodes += probe.node_count;
    inquiry->counts.shapes += probe.shape_count;
    if (probe.has_found && probe.wants_any) {
        inquiry->count = 1;
        inquiry->limit = -1;
    } else if (probe.has_found && !probe.report) {
        report(&meeting, &probe.nearest);
    }
}

static bool is_piece(const Inquiry *inquiry, uint32_t own) {
    return inquiry->own_collider == NONE ? !proxy_read(inquiry->world, own)->sensor : own == inquiry->own_collider;
}

// With a skin as thick as itself, a small piece would slide into the seam between two triangles. A collider with no
// thickness is given an inner radius for the sake of contacts, so there the shape is asked.
static float skin_of(const Inquiry *inquiry, uint32_t own, const Shape *shape) {
    float radius = is_sheet(shape) ? shape_solid(shape).inner_radius : collider_read(inquiry->world, own)->inner_radius;
    return radius > 0 ? float_min(inquiry->skin, 0.5f * radius) : 0.05f * inquiry->skin;
}

void inquiry_test(Inquiry *inquiry, uint32_t collider) {
    const World *world = inquiry->world;
    Meeting meeting = {.inquiry = inquiry, .collider = collider, .target = collider_placed(world, collider)};
    if (inquiry->own_body == NONE) {
        test_piece(meeting, inquiry->probe, 0);
        return;
    }
    FOR_EACH_COLLIDER(own, world, inquiry->own_body) {
        if (!is_piece(inquiry, own))
            continue;
        Placed piece = collider_placed(world, own);
        meeting.own_collider = collider_id(world, own);
        test_piece(meeting, piece, skin_of(inquiry, own, &piece.shape));
    }
}

static Bounds placed_bounds(const Placed *placed) {
    Bounds bounds = shape_bounds(&placed->shape, (Transform){vec_splat(0), placed->rotation});
    return bounds_in_world(bounds_widen(bounds, BOUNDS_ROUNDING), placed->position);
}

Bounds inquiry_bounds(const Inquiry *inquiry) {
    if (inquiry->own_body == NONE)
        return placed_bounds(&inquiry->probe);
    Bounds bounds = bounds_empty();
    FOR_EACH_COLLIDER(own, inquiry->world, inquiry->own_body) {
        if (is_piece(inquiry, own)) {
            Placed piece = collider_placed(inquiry->world, own);
            bounds = bounds_merge(bounds, placed_bounds(&piece));
        }
    }
    return bounds;
}
