// Walking: carry, level strides that follow the floor, steps, and coming down on the ground.
#include "systems/characters/walker.h"

// clang-format off
#include DIMENSION_FILE(systems/characters, yaw.h)
// clang-format on

// The ground has moved already, as has all that rides with it, so those are no obstacle.
void trip_carry(Trip *trip, const Ground *ground, float seconds) {
    const Walker *walker = trip->walker;
    const Motion *motion = motion_read(walker->world, id_index(ground->body.value));
    const Pos start = trip->told.position;
    Vec travel = vec_add_scaled(pos_sub(motion->position, ground->body_position), ground_belt(walker, ground), seconds);
    if (!attitude_equal(pose_attitude(&motion->pose), ground->body_rotation)) {
        Rot before = pose_make(ground->body_rotation, vec_splat(0)).rotation;
        Rot turn = rot_mul(motion->pose.rotation, rot_invert(before));
        Vec arm = vec_add_scaled(pos_sub(start, ground->body_position), walker->up, -walker->sole - walker->skin);
        travel = vec_add(travel, vec_sub(rot_apply(turn, arm), arm));
        trip->told.turned = yaw_of(rot_to_turn(turn), walker->up);
    }
    Walker rider = *walker;
    rider.ignored_body = motion->kind != CN_STATIC ? motion->id : NONE;
    rider.convoy = convoy_of(walker, vec_scale(travel, 1 / seconds), seconds);
    trip->walker = &rider;
    trip_slide(trip, travel);
    trip->walker = walker;
    trip->told.carried = pos_sub(trip->told.position, start);
}

// A level motion, with the rise that keeps it on a floor.
static Vec along_floor(const Walker *walker, Vec level, Vec floor) {
    return vec_add_scaled(level, walker->up, -vec_dot(level, floor) / upness(walker, floor));
}

// Each wall is seen as the line in which it meets the floor. So only the floor ever gives lift.
static Vec clip_on_floor(const Walker *walker, Vec level, Vec floor, const Vec *walls, uint32_t count) {
    Vec lines[MOST_BRUSHES];
    for (uint32_t i = 0; i < count; ++i)
        lines[i] =
            direction_or_zero(vec_add_scaled(walls[i], floor, -upness(walker, walls[i]) / upness(walker, floor)));
    return levelled(walker, clip_to_planes(level, lines, count));
}

static void stride(Trip *trip, Vec level, const Ground *ground);

static float free_rise(const Walker *walker, Pos position, float most) {
    Brush brush;
    return walker_cast(walker, position, walker->up, most, &brush) ? brush.distance : most;
}

static bool is_too_high(const Walker *walker, Pos point, const Ground *ground) {
    return upness(walker, pos_sub(point, ground->point)) > walker->step_height + SKIN_TOLERANCE * walker->skin;
}

// Goes up, over and down, and says whether that is a step: past the riser, on a firm top that is low enough, and with
// the headroom to stand on it.
static bool step_over(Trip *over, Vec level, const Ground *ground, Vec facing) {
    const Walker *walker = over->walker;
    const Pos start = over->told.position;
    over->told.position = pos_along(start, walker->up, free_rise(walker, start, walker->step_height));
    stride(over, level, NULL);
    Vec gain = pos_sub(over->told.position, start);
    if (vec_dot(gain, facing) > 0.1f * vec_dot(level, facing))
        return false;
    Ground top = walker_probe(walker, over->told.position, upness(walker, gain) + walker->skin);
    if (top.footing != CN_FIRM_GROUND || is_too_high(walker, top.point, ground))
        return false;
    over->told.position = pos_along(over->told.position, walker->up, -top.distance);
    float still_to_rise = height_over_sole(walker, over->told.position, top.point);
    return !(still_to_rise > 0 && free_rise(walker, over->told.position, still_to_rise) < still_to_rise);
}

// A move that stays within the skin comes down short of the top. So a longer one is tried first, to judge the step.
static bool try_step(Trip *trip, Vec level, const Ground *ground, const Brush *riser) {
    const Walker *walker = trip->walker;
    const Pos start = trip->told.position;
    if (!(walker->step_height > 0) || is_too_high(walker, riser->point, ground))
        return false;
    Vec facing = direction_or_zero(levelled(walker, riser->normal));
    Trip over;
    trip_begin(&over, walker, start);
    if (-vec_dot(level, facing) < walker->skin && !step_over(&over, vec_scale(facing, -walker->skin), ground, facing))
        return false;
    trip_begin(&over, walker, start);
    if (!step_over(&over, level, ground, facing))
        return false;
    for (uint32_t i = 0; i < over.met.count; ++i)
        trip_note(trip, &over.met.items[i]);
    trip->told.position = over.told.position;
    trip->told.stepped += upness(walker, pos_sub(over.told.position, start));
    trip->gone += over.gone;
    return true;
}

// Without ground it takes no step.
static void stride(Trip *trip, Vec level, const Ground *ground) {
    const Walker *walker = trip->walker;
    Vec floor = ground && is_walkable(walker, ground->normal) ? ground->normal : walker->up, walls[MOST_BRUSHES];
    uint32_t wall_count = 0;
    float left = 1;
    for (uint32_t turn = 0;; ++turn) {
        Vec rest = vec_scale(clip_on_floor(walker, level, floor, walls, wall_count), left);
        Brush brush;
        if (turn == walker->budget) {
            trip->told.exhausted |= vec_length(rest) > SKIN_TOLERANCE * walker->skin;
            return;
        }
        float part = 1;
        if (!trip_advance(trip, along_floor(walker, rest, floor), &brush, &part))
            return;
        left *= part;
        if (is_walkable(walker, brush.normal))
            floor = brush.normal;
        else if (ground && try_step(trip, vec_scale(rest, part), ground, &brush))
            return;
        else
            walls[wall_count++] = brush.normal;
        trip_note(trip, &brush);
    }
}

void trip_drift(Trip *trip, Vec velocity, float seconds) {
    const Walker *walker = trip->walker;
    const Pos start = trip->told.position;
    Walker rider = *walker;
    rider.convoy = convoy_of(walker, velocity, seconds);
    trip->walker = &rider;
    stride(trip, vec_scale(velocity, seconds), NULL);
    trip->walker = walker;
    trip->told.carried = pos_sub(trip->told.position, start);
}

// How far a round foot hangs below the point that it rests on.
static float hang_of(const Walker *walker, Pos position, const Ground *ground) {
    return float_max(height_over_sole(walker, position, ground->point), 0);
}

// Returns whether there was firm ground within that distance, and if so comes down on it. A foot that hangs from the
// ground that it leaves has made that much of the drop already.
static bool alight(Trip *trip, float distance, float hang) {
    const Walker *walker = trip->walker;
    Ground ground = walker_probe(walker, trip->told.position, distance);
    trip->told.ground = ground;
    if (ground.footing != CN_FIRM_GROUND)
        return false;
    Pos landing = pos_along(trip->told.position, walker->up, -ground.distance);
    float excess = hang + ground.distance - distance - walker->skin;
    if (excess > hang_of(walker, landing, &ground))
        return false;
    trip->told.position = landing;
    trip->told.ground.distance = 0;
    trip->gone += ground.distance;
    return true;
}

// Returns the part of the way that is left when the ground ends, or a negative number if it does not.
static float walk_on_ground(Trip *trip, Ground ground, Vec level, float fall) {
    const Walker *walker = trip->walker;
    float length = vec_length(level), reach = float_max(float_max(walker->snap_distance, fall), walker->skin);
    uint32_t count = count_strides(length, walker->girth);
    for (uint32_t done = 1; done <= count; ++done) {
        Vec piece = vec_scale(level, 1 / (float)count);
        if (length > 0 && is_walkable(walker, ground.normal))
            piece = vec_scale(piece, length / vec_length(along_floor(walker, level, ground.normal)));
        float hang = hang_of(walker, trip->told.position, &ground);
        stride(trip, piece, &ground);
        Pos above = trip->told.position;
        if (!alight(trip, reach, hang))
            return (float)(count - done) / (float)count;
        trip->told.snapped += upness(walker, pos_sub(above, trip->told.position));
        ground = trip->told.ground;
    }
    return -1;
}

void trip_walk(Trip *trip, const Ground *ground, Vec motion, bool always_probes) {
    const Walker *walker = trip->walker;
    Movement *told = &trip->told;
    const Pos start = told->position;
    Vec level = levelled(walker, motion);
    float rise = upness(walker, motion);
    bool rises = rise > 1e-3f * SKIN_TOLERANCE * walker->skin + 1e-5f * vec_length(level);
    float left = ground && !rises ? walk_on_ground(trip, *ground, level, -rise) : 1;
    if (left >= 0) {
        stride(trip, vec_scale(level, left), NULL);
        if (rises || !alight(trip, 0.25f * walker->skin - rise, 0)) {
            trip_slide(trip, vec_scale(walker->up, rise));
            if (always_probes || !rises)
                told->ground = walker_probe(walker, told->position, 0.25f * walker->skin);
        }
    }
    told->slid = vec_add_scaled(pos_sub(told->position, start), walker->up, told->snapped - told->stepped);
}
