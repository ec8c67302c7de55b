// Casts a ball or a ray at a box or a hull.
#include "geometry/probe/ball.h"

// The square of the distance to a box is convex, and is one quadratic between crossings of the faces' planes.
Verdict ball_round_corners(const BoxPath *path, double radius, double time, float limit, Impact *impact) {
    for (int piece = 0; piece <= 2 * DIMENSION && !is_beyond(time, limit); ++piece) {
        double offsets[3] = {0}, speeds[3] = {0}, end = NEVER;
        UNROLLED(3)
        for (int axis = 0; axis < DIMENSION; ++axis) {
            double start = path->start[axis], half = path->half[axis], at = start + path->speed[axis] * time;
            double enter = (-half - start) * path->pace[axis], leave = (half - start) * path->pace[axis];
            offsets[axis] = (at - lesser(greater(at, -half), half)) * path->sign[axis];
            speeds[axis] = time < enter || time >= leave ? path->speed[axis] * path->sign[axis] : 0;
            end = lesser(end, time < enter ? enter : time < leave ? leave : NEVER);
        }
        Precise offset = {offsets[0], offsets[1], offsets[2]}, motion = {speeds[0], speeds[1], speeds[2]};
        double more = time_to_reach(offset, motion, radius * radius);
        if (more < NEVER && time + more <= end)
            return impact_at(time + more, precise_add_scaled(offset, motion, more), limit, impact);
        if (precise_dot(offset, motion) >= 0)
            break;
        time = end;
    }
    return BALL_MISSES;
}

static Precise unstretched(Vec v, Vec scale) {
    Precise a = precise_from(v);
    return (Precise){a.x / scale.x, a.y / scale.y, a.z / vec_axis(scale, DIMENSION - 1)};
}

// Whether a point on the plane of one face is inside all the others.
static bool is_on_face(const Hull *hull, uint32_t on, Precise point) {
    bool is_inside = true;
    for (uint32_t face = 0; face < hull_face_count(hull); ++face)
        is_inside &= (face == on) |
                     (precise_dot(precise_from(hull_face_normal(hull, face)), point) <= hull_face_offset(hull, face));
    return is_inside;
}

// Clips the path by the faces, moved out by the radius (Cyrus and Beck, 1978). That is exact for a ray, and for a ball
// that misses them or lands on a face.
Verdict ball_cast_hull(const Ball *ball, double radius, const Shape *shape, float limit, Impact *impact) {
    Vec scale = shape->scale;
    if (radius > 0 && !vec_equal(scale, vec_splat(scale.x)))
        return BALL_UNDECIDED;
    const Hull *hull = shape_hull(shape);
    Precise start = unstretched(ball->centre, scale), motion = unstretched(ball->motion, scale);
    double enter = 0, leave = NEVER, grown = radius / scale.x;
    uint32_t entered = NONE;
    for (uint32_t face = 0; face < hull_face_count(hull); ++face) {
        Precise normal = precise_from(hull_face_normal(hull, face));
        double height = precise_dot(normal, start) - hull_face_offset(hull, face) - grown;
        double closing = -precise_dot(normal, motion);
        if (height > enter * closing) {
            if (closing <= 0)
                return BALL_MISSES;
            enter = height / closing, entered = face;
        } else if (height > leave * closing) {
            leave = height / closing;
        }
    }
    if (enter > leave || is_beyond(enter, limit))
        return BALL_MISSES;
    if (entered == NONE)
        return radius > 0 ? BALL_UNDECIDED : BALL_OVERLAPS;
    Precise centre = precise_add_scaled(start, motion, enter), normal = precise_from(hull_face_normal(hull, entered));
    if (radius > 0 && !is_on_face(hull, entered, precise_add_scaled(centre, normal, -grown)))
        return BALL_UNDECIDED;
    return impact_at(enter, unstretched(hull_face_normal(hull, entered), scale), limit, impact);
}
