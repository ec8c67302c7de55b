// Looks ahead along a straight motion, and sweeps along a turning one.
#include "geometry/advance.h"

#include "geometry/convex.h"

// A graze is the slowest case for both: each round then leaves about a quarter of the gap.
enum { MAX_LOOKS = 10, MAX_ADVANCES = 32 };

static void take_back(Patch *patch, Vec lead) {
    float closed = -vec_dot(lead, patch->normal);
    patch->lead = lead;
    for (uint32_t i = 0; i < patch->point_count; ++i) {
        patch->points[i].position = vec_sub(patch->points[i].position, lead);
        patch->points[i].separation += closed;
    }
}

// Distance is a convex function of the fraction travelled, so Newton's method never steps past the first impact
// (van den Bergen, "Ray Casting against General Convex Objects"). It aims just short, where the normal is still clear.
// Even a square approach needs its second look: the first axis may be that of a face which b will pass beside.
bool find_impact(Toucher *touch, const void *context, const Approach *approach, TouchCache *cache, Patch *patch,
                 float gap) {
    Approach ahead = *approach;
    Vec lead = vec_splat(0);
    float fraction = 0, closing = -vec_dot(approach->motion, patch->normal);
    for (int look = 0; look < MAX_LOOKS && gap > touching_gap(approach); ++look) {
        fraction += (gap - 0.5f * touching_gap(approach)) / closing;
        lead = vec_scale(approach->motion, fraction);
        ahead.pose.position = vec_add(approach->pose.position, lead);
        ahead.motion = vec_sub(approach->motion, lead);
        gap = touch(context, &ahead, cache, patch);
        closing = -vec_dot(approach->motion, patch->normal);
        if (closing <= 0 || gap > float_max(closing * (1 - fraction), touching_gap(approach)))
            return false;
    }
    take_back(patch, lead);
    return patch->point_count > 0;
}

// A passage under way, and the latest touch along it.
typedef struct Sweep {
    Toucher *touch;
    const void *context;
    const Passage *passage;
    Vec local_pivot; // In the shape's frame, where it and the turn's axis stay put.
    Spin local_turn;
    float reach;
    Approach approach;
    TouchCache cache;
    Vec normal;
    float separation;
} Sweep;

// How far a turn can carry a point that is `reach` from the pivot: along the arc, or at most across the circle.
static float swing(float angle, float reach) { return float_min(angle, 2) * reach; }

static Transform passage_pose(const Passage *passage, float fraction) {
    Vec travel = vec_scale(passage->motion, fraction);
    if (fraction == 0 || spin_length(passage->turn) == 0)
        return (Transform){vec_add(passage->start.position, travel), passage->start.rotation};
    Rot turned = rot_from_turn(spin_scale(passage->turn, fraction));
    Vec arm = rot_apply(turned, vec_sub(passage->start.position, passage->pivot));
    return (Transform){vec_add(passage->pivot, vec_add(travel, arm)), rot_mul(turned, passage->start.rotation)};
}

// The margin covers the turn, so that any axis which the touch settles for shows the rest of the passage to be free.
static void touch_at(Sweep *state, float fraction, float limit) {
    const Passage *passage = state->passage;
    float rest = limit - fraction;
    state->approach.pose = passage_pose(passage, fraction);
    state->approach.motion = vec_scale(passage->motion, rest);
    state->approach.margin = passage->slop + swing(spin_length(passage->turn) * rest, state->reach);
    Patch patch;
    state->separation = state->touch(state->context, &state->approach, &state->cache, &patch);
    state->normal = patch.normal;
}

static void begin_passage(Sweep *state, const Passage *passage, float limit) {
    state->passage = passage;
    state->local_pivot = transform_unapply(passage->start, passage->pivot);
    state->local_turn = rot_apply_spin(rot_invert(passage->start.rotation), passage->turn);
    state->reach = spin_length(passage->turn) > 0 ? shape_reach(passage->shape, state->local_pivot) : 0;
    state->approach.b = passage->shape;
    state->cache = (TouchCache){0};
    touch_at(state, 0, limit);
}

// The core is the hull of these points, each times `scale`.
typedef struct Corners {
    const Vec *points;
    uint32_t count;
    Vec scale;
} Corners;

enum { BOX_CORNERS = 1 << DIMENSION };

// A shape that does not store its corners writes them to `spare`.
static Corners core_corners(const Shape *shape, Vec spare[BOX_CORNERS]) {
    if (shape->type == SHAPE_HULL)
        return (Corners){hull_vertices(shape_hull(shape)), hull_vertex_count(shape_hull(shape)), shape->scale};
    if (shape->type == SHAPE_FACET)
        return (Corners){shape->corners, DIMENSION, vec_splat(1)};
    if (shape->type == SHAPE_BOX) {
        for (int corner = 0; corner < BOX_CORNERS; ++corner) {
            float signs[DIMENSION];
            for (int axis = 0; axis < DIMENSION; ++axis)
                signs[axis] = corner >> axis & 1 ? 1 : -1;
            spare[corner] = vec_from_axes(signs);
        }
        return (Corners){spare, BOX_CORNERS, shape->half_extents};
    }
    spare[1] = vec_unit(1);
    spare[0] = vec_negate(spare[1]);
    return (Corners){spare, 2, vec_splat(shape->half_height)};
}

// The first time, up to `limit`, at which height + rate t - bend t^2 / 2 falls below zero.
static float time_to_fall(float height, float rate, float bend, float limit) {
    if (height + limit * (rate - 0.5f * bend * limit) >= 0)
        return limit;
    float root = float_sqrt(rate * rate + 2 * bend * height);
    return float_min(rate < 0 ? 2 * height / (root - rate) : (root + rate) / bend, limit);
}

// How the latest normal stands to the turning shape, in the shape's frame.
typedef struct Descent {
    Vec up, tilting;
    float tilt, angle;
    float closing;
} Descent;

// How much of `rest` can pass before a point of the shape has come down by `height`. It rides a circle about the
// turn's axis. It stays above the bottom of that circle, which frees a wheel at any spin, and above a parabola, which
// finds an impact in a few rounds where a bound on speed alone takes dozens.
ALWAYS_INLINE float time_for_point(const Sweep *state, const Descent *descent, Vec point, float height, float rest) {
    Vec velocity = spin_cross(state->local_turn, vec_sub(point, state->local_pivot));
    float bend = descent->tilt * vec_length(velocity);
    float scaled_drop = float_max(bend + vec_dot(descent->tilting, velocity), 0); // To the bottom, times angle^2.
    if ((height - float_max(descent->closing, 0) * rest) * descent->angle * descent->angle > scaled_drop)
        return rest;
    return time_to_fall(height, vec_dot(descent->up, velocity) - descent->closing, bend, rest);
}

// The same for the lowest point of a drum's end, by the better of two bounds. The rim dips below its centre no faster
// than the axis tilts. And it is within the ball on the axis that has the same lowest point, which is huge when the
// end is nearly level, but otherwise follows a rolling rim closely.
static float time_for_disc(const Sweep *state, const Descent *descent, Vec centre, float radius, float sine,
                           float height, float rest) {
    Descent dipping = *descent;
    dipping.closing += radius * float_min(descent->tilt, vec_length(spin_cross(state->local_turn, vec_unit(1))));
    float time = time_for_point(state, &dipping, centre, height, rest);
    if (time >= rest || sine < 0.01f)
        return time;
    centre.y += radius * descent->up.y / sine;
    return float_max(time, time_for_point(state, descent, centre, height, rest));
}

static float time_for_ends(const Sweep *state, const Descent *descent, float room, float rest) {
    const Shape *shape = state->passage->shape;
    bool is_drum = shape->type == SHAPE_DRUM;
    float sine = is_drum ? vec_length(vec_add_scaled(descent->up, vec_unit(1), -descent->up.y)) : 1;
    float rise = 2 * shape->half_height * descent->up.y - (shape->end_radii[1] - shape->end_radii[0]) * sine;
    for (int end = 0; end < 2; ++end) {
        Vec centre = vec_scale(vec_unit(1), end ? shape->half_height : -shape->half_height);
        float height = room + float_max(end ? rise : -rise, 0);
        rest = is_drum ? time_for_disc(state, descent, centre, shape->end_radii[end], sine, height, rest)
                       : time_for_point(state, descent, centre, height, rest);
    }
    return rest;
}

// How much of `rest` can pass before any of the core is `room` lower, along the normal, than its lowest point is now.
static float time_for_core(const Sweep *state, float room, float closing, float rest) {
    const Shape *shape = state->passage->shape;
    Vec up = rot_unapply(state->approach.pose.rotation, state->normal), tilting = spin_cross(state->local_turn, up);
    Descent descent = {up, tilting, vec_length(tilting), spin_length(state->local_turn), closing};
    if (shape->type == SHAPE_TAPER || shape->type == SHAPE_DRUM)
        return time_for_ends(state, &descent, room, rest);

    Vec spare[BOX_CORNERS];
    Corners corners = core_corners(shape, spare);
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < corners.count; ++i)
        lowest = float_min(lowest, vec_dot(up, vec_mul(corners.points[i], corners.scale)));
    for (uint32_t i = 0; i < corners.count; ++i) {
        Vec corner = vec_mul(corners.points[i], corners.scale);
        rest = time_for_point(state, &descent, corner, room + (vec_dot(up, corner) - lowest), rest);
    }
    return rest;
}

// How much of `rest` can pass before the separation along the latest normal has fallen by `room`.
static float safe_time(const Sweep *state, float room, float rest) {
    float closing = -vec_dot(state->passage->motion, state->normal);
    float turning = vec_length(spin_cross(state->passage->turn, state->normal)) * state->reach;
    if ((closing + turning) * rest <= room)
        return rest;
    return turning > 0 ? time_for_core(state, room, closing, rest) : room / closing;
}

// Conservative advancement (Mirtich) until the separation is within `tolerance` of `least`. The separation along any
// fixed axis is a lower bound on the true one, so only motion along the latest normal has to be bounded.
static float advance_until(Sweep *state, float least, float tolerance, float limit) {
    float fraction = 0;
    for (int round = 0; round < MAX_ADVANCES; ++round) {
        float room = float_max(state->separation - least, 0), rest = limit - fraction;
        float time = safe_time(state, room, rest);
        if (time >= rest)
            return limit;
        if (room <= tolerance)
            break;
        fraction += time;
        touch_at(state, fraction, limit);
    }
    return fraction;
}

// The centre is swept as a small ball, so that it always stops on its own side of an obstacle with no thickness.
static float sweep_centre(Sweep state, float limit) {
    Passage passage = *state.passage;
    Shape ball = {.type = SHAPE_BALL, .radius = 0.25f * float_min(passage.slop, passage.depth)};
    passage.start.position = transform_apply(passage.start, shape_solid(passage.shape).centre);
    passage.shape = &ball;
    begin_passage(&state, &passage, limit);
    if (state.separation <= -ball.radius)
        return limit;
    float fraction = advance_until(&state, float_min(state.separation, 0), ball.radius, limit);
    // With its centre at the surface a shape has no clear way out, so one that is heading there stops halfway.
    return fraction < limit ? 0.5f * fraction : limit;
}

float sweep_convex(Toucher *touch, const void *context, const Shape *obstacle, const Passage *passage, float limit) {
    Sweep state = {.touch = touch, .context = context, .approach = {.a = obstacle, .slop = passage->slop}};
    begin_passage(&state, passage, limit);
    // A shape that was stopped in the last step starts within one tolerance of the depth, and must count as deep.
    float tolerance = 0.25f * float_min(passage->slop, passage->depth);
    if (state.separation <= 2 * tolerance - passage->depth)
        return sweep_centre(state, limit);
    return advance_until(&state, -passage->depth, tolerance, limit);
}

Bounds passage_bounds(const Passage *passage, float limit) {
    Bounds bounds = shape_bounds(passage->shape, passage->start);
    if (spin_length(passage->turn) > 0) {
        float reach = shape_reach(passage->shape, transform_unapply(passage->start, passage->pivot));
        float swings[DIMENSION];
        for (int axis = 0; axis < DIMENSION; ++axis) {
            float direction[DIMENSION] = {0};
            direction[axis] = limit;
            swings[axis] = swing(vec_length(spin_cross(passage->turn, vec_from_axes(direction))), reach);
        }
        Bounds any_turn = bounds_widen((Bounds){passage->pivot, passage->pivot}, reach + passage->shape->radius);
        bounds.low = vec_max(vec_sub(bounds.low, vec_from_axes(swings)), any_turn.low);
        bounds.high = vec_min(vec_add(bounds.high, vec_from_axes(swings)), any_turn.high);
    }
    return bounds_sweep(bounds, vec_scale(passage->motion, limit));
}
