// Each family's rows at given poses: where they stand, and their exact Jacobians.
#pragma once

#include "world/kernels/joints/linkage.h"

#include WORLD_FILE(kernels, joint_angles.h)

// The two ends as they are now.
typedef struct Span {
    WVec lever_a, lever_b; // From each mass centre to its anchor.
    WVec gap;              // From a's anchor to b's.
    WRot frame_a, frame_b;
} Span;

ALWAYS_INLINE JointRow row_along(WVec direction, WVec lever_a, WVec lever_b, WFloat position) {
    return (JointRow){wvec_cross(lever_b, direction), position, direction, wvec_cross(lever_a, direction)};
}

// Axes that turn with a act on it at b's anchor.
ALWAYS_INLINE void rows_in_frame(Linkage *linkage, const Span *span, const WAxes *axes, WVec gap) {
    WVec lever_a = linkage->lever_a = wvec_add(span->lever_a, span->gap);
    for (uint32_t i = 0; i < DIMENSION; ++i)
        linkage->rows[i] = row_along(axes->lines[i], lever_a, span->lever_b, wvec_dot(axes->lines[i], gap));
}

// Takes the count of turns that brings an angle nearest to where it was expected, and returns the two together.
ALWAYS_INLINE WFloat count_turns(Linkage *linkage, int index, WFloat angle, WFloat expected_change) {
    linkage->turns[index] += w_round(((linkage->angles[index] + expected_change) - angle) * (0.5f / PI));
    linkage->angles[index] = angle;
    return angle + linkage->turns[index] * (2 * PI);
}

ALWAYS_INLINE WRot relative_rotation(const Span *span) { return wrot_mul(wrot_invert(span->frame_a), span->frame_b); }

ALWAYS_INLINE void pose_axial(Linkage *linkage, const Span *span, WSpin turn) {
    WAxes axes = axes_of(span->frame_a);
    JointRow *turns = linkage->rows + FIRST_TURN;
    rows_in_frame(linkage, span, &axes, span->gap);
    linkage->shafts[0] = axes.turns[0];
    linkage->shafts[1] = axes_of(span->frame_b).turns[0];
    swing_twist_rows(turns, &axes, relative_rotation(span));
    turns->position = linkage->origin + count_turns(linkage, 0, turns->position, wspin_dot(turns->arm_b, turn));
}

ALWAYS_INLINE void pose_ball(Linkage *linkage, const Span *span) {
    WAxes axes = axes_of(span->frame_a);
    WRot relative = relative_rotation(span);
    JointRow *turns = linkage->rows + FIRST_TURN;
    rows_in_frame(linkage, span, &axes, span->gap);
    for (uint32_t i = 0; i < SPIN_AXES; ++i)
        turns[i].arm_b = axes.turns[i];
    follow_limits(turns, &linkage->ball, &axes, relative);
    WSpin error = axes_spin(&axes, wrot_to_turn(wrot_mul(relative, wrot_invert(linkage->ball.aim.target))));
    for (uint32_t i = 0; i < SPIN_AXES; ++i)
        turns[i].position = wspin_dot(turns[i].arm_b, error);
}

// A Station, and the length of the laps that it has made.
typedef struct WStation {
    WVec position;
    WRot rotation;
    WSpin bend;
    WFloat place, distance, laps, length;
} WStation;

static inline WStation follow_paths(const Linkage *linkage, WVec point) {
    struct {
        _Alignas(16) Vec point;
    } points[LANES];
    struct {
        _Alignas(16) Station station;
        float length;
    } stations[LANES];
    void *point_rows[LANES], *station_rows[LANES];
    float places[LANES];
    EACH_LANE(lane) { point_rows[lane] = &points[lane], station_rows[lane] = &stations[lane]; }
    W_SCATTER(point, point_rows, 0);
    w_store(places, linkage->angles[0]);
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        const Path *path = linkage->track.paths[lane];
        stations[lane].station = path_follow(path, points[lane].point, places[lane]);
        stations[lane].length = path_length(path);
    }
    WStation station;
    W_GATHER(station, station_rows, 0);
    return station;
}

// The frame turns as b travels, so each turning row has a part of the first in it.
ALWAYS_INLINE void pose_path(Linkage *linkage, const Span *span) {
    WStation station = follow_paths(linkage, wrot_unapply(span->frame_a, span->gap));
    WRot frame = wrot_mul(span->frame_a, station.rotation);
    WAxes axes = axes_of(frame), carrier = axes_of(span->frame_a);
    JointRow *along = linkage->rows;
    linkage->angles[0] = station.place;
    linkage->turns[0] += station.laps;
    linkage->track.station = wrot_apply(span->frame_a, station.position);
    rows_in_frame(linkage, span, &axes, wvec_sub(span->gap, linkage->track.station));
    linkage->track.distance = along->position + station.distance;
    along->position = linkage->origin + (linkage->turns[0] * station.length + linkage->track.distance);

    WSpin bend = axes_spin(&carrier, station.bend);
    WSpin error = axes_spin(&axes, wrot_to_turn(wrot_mul(wrot_invert(frame), span->frame_b)));
    for (uint32_t i = 0; i < SPIN_AXES; ++i) {
        WSpin axis = axes.turns[i];
        WFloat rate = wspin_dot(axis, bend);
        linkage->rows[FIRST_TURN + i] =
            (JointRow){wspin_sub_scaled(axis, along->arm_b, rate), wspin_dot(axis, error),
                       wvec_scale(along->direction, -rate), wspin_sub_scaled(axis, along->arm_a, rate)};
    }
}

// X stands in where there is no length.
ALWAYS_INLINE WVec direction_of(WVec line, WFloat *length) {
    *length = wvec_length(line);
    return wvec_select(w_less(w_splat(1e-9f), *length), wvec_scale(line, 1.0f / *length), wvec_splat(vec_unit(0)));
}

ALWAYS_INLINE void pose_line(Linkage *linkage, const Span *span) {
    WFloat length;
    linkage->direction_a = direction_of(span->gap, &length);
    linkage->rows[0] = row_along(linkage->direction_a, span->lever_a, span->lever_b, length);
}

ALWAYS_INLINE void pose_pulley(Linkage *linkage, const Span *span, WVec travel_a, WVec travel_b) {
    const WCoupling *pulley = &linkage->coupling;
    WFloat length_a, length_b;
    WVec down_a = direction_of(wvec_add(wvec_add(pulley->first, travel_a), span->lever_a), &length_a);
    WVec down_b = direction_of(wvec_add(wvec_add(pulley->second, travel_b), span->lever_b), &length_b);
    linkage->direction_a = wvec_scale(down_a, w_splat(-1));
    linkage->rows[0] =
        row_along(wvec_scale(down_b, pulley->ratio), span->lever_a, span->lever_b, length_a + pulley->ratio * length_b);
    linkage->rows[0].arm_a = wvec_cross(span->lever_a, linkage->direction_a);
}

// A gear's angle is how far it has turned against a line. The line between the two gears moves with their anchors,
// which gives the row the force of the teeth; a bearing in the world does not move.
ALWAYS_INLINE void pose_gear(Linkage *linkage, const Span *span, const Movers *movers, float seconds) {
    WMask grounded = w_positive(wvec_largest(linkage->coupling.first));
    WVec line = wvec_select(grounded, linkage->coupling.first, span->gap), slope_a, slope_b;
    WFloat ratio = linkage->coupling.ratio;
    WFloat angle_a = -azimuth(span->frame_a, line, &slope_a), angle_b = -azimuth(span->frame_b, line, &slope_b);
    WSpin shaft_a = wvec_cross(line, slope_a), shaft_b = wvec_cross(line, slope_b);
    angle_a = count_turns(linkage, 0, angle_a, seconds * wspin_dot(shaft_a, movers->a.angular));
    angle_b = count_turns(linkage, 1, angle_b, seconds * wspin_dot(shaft_b, movers->b.angular));

    linkage->direction_a = wvec_scale(wvec_add_scaled(slope_a, slope_b, ratio), w_keep(~grounded, w_splat(-1)));
    JointRow *row = linkage->rows;
    *row = row_along(linkage->direction_a, span->lever_a, span->lever_b, linkage->origin + (angle_a + ratio * angle_b));
    row->arm_a = wspin_sub(row->arm_a, shaft_a);
    row->arm_b = wspin_add_scaled(row->arm_b, shaft_b, ratio);
}

// Both the travel and the angle are taken between the two bodies, so it does not matter what they are mounted on.
ALWAYS_INLINE void pose_rack(Linkage *linkage, const Span *span, WSpin turn) {
    WAxes axes = axes_of(span->frame_a);
    JointRow turns[SPIN_AXES], *row = linkage->rows;
    swing_twist_rows(turns, &axes, relative_rotation(span));
    WFloat twist = count_turns(linkage, 0, turns->position, wspin_dot(turns->arm_b, turn));
    WFloat ratio = linkage->coupling.ratio;
    WVec direction = linkage->direction_a = wrot_apply(span->frame_b, linkage->coupling.first);
    *row = row_along(direction, span->lever_a, wvec_sub(span->lever_b, span->gap),
                     (linkage->origin + wvec_dot(direction, span->gap)) + ratio * twist);
    row->arm_a = wspin_add_scaled(row->arm_a, turns->arm_b, ratio);
    row->arm_b = wspin_add_scaled(row->arm_b, turns->arm_b, ratio);
}

// The bodies have moved at about those velocities for that long since the linkage was last posed.
ALWAYS_INLINE void linkage_pose(Linkage *linkage, const WPlacement *a, const WPlacement *b, const Movers *movers,
                                float seconds, Family family) {
    Span span = {.lever_a = wrot_apply(a->rotation, linkage->mount.anchor_a),
                 .lever_b = wrot_apply(b->rotation, linkage->mount.anchor_b)};
    span.gap = wvec_add(wvec_add(linkage->apart, wvec_sub(span.lever_b, span.lever_a)), wvec_sub(b->travel, a->travel));
    linkage->gap = span.gap;
    linkage->lever_a = span.lever_a;
    linkage->lever_b = span.lever_b;
    if (family != FAMILY_PIN && family != FAMILY_LINE) {
        span.frame_a = wrot_mul(a->rotation, linkage->frames.a);
        span.frame_b = wrot_mul(b->rotation, linkage->frames.b);
    }
    WSpin turn = wspin_scale(wspin_sub(movers->b.angular, movers->a.angular), w_splat(seconds));
    switch (family) {
    case FAMILY_PIN:
        break;
    case FAMILY_AXIAL:
        pose_axial(linkage, &span, turn);
        break;
    case FAMILY_BALL:
        pose_ball(linkage, &span);
        break;
    case FAMILY_PATH:
        pose_path(linkage, &span);
        break;
    case FAMILY_LINE:
        pose_line(linkage, &span);
        break;
    case FAMILY_PULLEY:
        pose_pulley(linkage, &span, a->travel, b->travel);
        break;
    case FAMILY_GEAR:
        pose_gear(linkage, &span, movers, seconds);
        break;
    default:
        pose_rack(linkage, &span, turn);
    }
}
