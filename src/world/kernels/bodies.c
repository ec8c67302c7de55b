// The solver's work on bodies: loading a batch, the two halves of each substep's integration, and the final move.
#include "world/bodies/scale.h"
#include "world/kernels/bench_rows.h"
#include "world/kernels/need.h"
#include "world/pairs/proxy.h"
#include "world/sweeps/flight.h"

#include WORLD_FILE(kernels, rotation.h)

typedef struct WDrive {
    WVec force;
    WSpin torque;
    WFloat linear_damping, angular_damping;
} WDrive;

typedef struct WHeft {
    WVec inverse_mass;
    WFloat gravity_scale;
} WHeft;

typedef struct WSize {
    WVec centre;
    WFloat reach, extent, inner_radius, sleep_speed, ccd;
} WSize;

typedef struct WWatch {
    WFloat still_time, slack, stopped, need;
} WWatch;

// As size_scale.
ALWAYS_INLINE WFloat scale_of(const WSize *size) {
    WFloat thickness = w_min(size->inner_radius, size->extent) * (1 / GREATEST_ORDINARY_INNER_RADIUS);
    return w_clamp(w_min(size->extent * (1 / LEAST_ORDINARY_EXTENT), w_max(thickness, w_splat(1))),
                   w_splat(LEAST_SCALE), w_splat(GREATEST_SCALE));
}

ALWAYS_INLINE WFloat ratio_to_limit(WFloat size, float limit) { return limit / w_max(size, w_splat(limit)); }

// Whether every lane is safely under a limit, in which case its ratio to that is exactly one.
ALWAYS_INLINE bool are_all_under(WFloat square, float limit) {
    return !w_any(~w_less(square, w_splat(0.99f * limit * limit)));
}

// Holds each part to the world's speed limit for that much time, and returns the lanes that were over.
ALWAYS_INLINE WMask clamp(WVelocity *velocity, const WorldDef *settings, float seconds) {
    if (are_all_under(wvec_dot(velocity->linear, velocity->linear), settings->max_linear_speed * seconds) &&
        are_all_under(wspin_dot(velocity->angular, velocity->angular), settings->max_angular_speed * seconds))
        return w_positive(w_zero());
    WFloat linear = ratio_to_limit(wvec_length(velocity->linear), settings->max_linear_speed * seconds);
    WFloat angular = ratio_to_limit(wspin_length(velocity->angular), settings->max_angular_speed * seconds);
    *velocity = (WVelocity){wvec_scale(velocity->linear, linear), wspin_scale(velocity->angular, angular)};
    return w_less(w_min(linear, angular), w_splat(1));
}

// Under a decay rate c and a steady acceleration a, a substep h takes v to v e^-ch + a h (1 - e^-ch) / ch.
ALWAYS_INLINE WFloat decay(WFloat rate, float substep, WFloat *duration) {
    if (!w_any(w_positive(rate))) {
        *duration = w_splat(substep);
        return w_splat(1);
    }
    WFloat x = rate * substep, series = 1.0f + x * (0.5f + x * (1.f / 6 + x * (1.f / 24)));
    WFloat factor = 1.0f / (1.0f + x * series);
    *duration = substep * series * factor;
    return factor;
}

// A kick is cut to what could take a body from one speed limit to the other, so that no force can overflow a float.
ALWAYS_INLINE WVelocity kick_of(const WorldDef *settings, WVec linear, WSpin angular) {
    if (are_all_under(wvec_dot(linear, linear), settings->max_linear_speed) &&
        are_all_under(wspin_dot(angular, angular), settings->max_angular_speed))
        return (WVelocity){linear, angular};
    return (WVelocity){wvec_scale(linear, ratio_to_limit(wvec_largest(linear), 2 * settings->max_linear_speed)),
                       wspin_scale(angular, ratio_to_limit(wspin_largest(angular), 2 * settings->max_angular_speed))};
}

ALWAYS_INLINE void prefetch_motions(const Workbench *bench, uint32_t first) {
    const Motion *awake = (const Motion *)bench->solver->world->motions.awake.rows;
    if (bench->solver->step->prefetches && first + LANES <= bench->body_count)
        EACH_LANE(lane) { prefetch(awake + bench->slots[first + lane], offsetof(Motion, teleports)); }
}

// A body counts once, though it may be clamped both before and after the substeps.
ALWAYS_INLINE void mark_clamped(const Workbench *bench, uint32_t first, uint32_t lanes) {
    for (; lanes && first + (uint32_t)__builtin_ctz(lanes) < bench->body_count; lanes &= lanes - 1) {
        bool *clamped = &bench->clamped[first + (uint32_t)__builtin_ctz(lanes)];
        atomic_fetch_add_explicit(&bench->solver->step->clamped_count, !*clamped, memory_order_relaxed);
        *clamped = true;
    }
}

ALWAYS_INLINE void load_block(const Workbench *bench, uint32_t first) {
    const WorldDef *settings = &bench->solver->world->state->settings;
    void *motions[LANES];
    WFrame frame;
    WRotor rotor;
    WHeft heft;
    WSize size;
    WDrive drive;
    WVelocity velocity;
    find_motions(bench, first, bench->row_count, motions);
    prefetch_motions(bench, first + LANES);
    W_GATHER(frame, motions, offsetof(Motion, pose));
    W_GATHER(rotor, motions, offsetof(Motion, rotor));
    W_GATHER(heft, motions, offsetof(Motion, heft));
    W_GATHER(size, motions, offsetof(Motion, size));
    WResponse response = {heft.inverse_mass, inverse_inertia(&rotor, frame.rotation)};
    WPacedResponse paced = {response, w_sqrt(scale_of(&size))};
    WITH_ROWS(responses, bench->responses, first)
    W_SCATTER(paced, responses, 0);
    EACH_LANE(lane) {
        Response *row = responses[lane];
        const Motion *motion = motions[lane];
        memcpy((char *)row + offsetof(Response, rotation), &motion->pose,
               offsetof(Response, position) - offsetof(Response, rotation));
        row->position = motion->position;
    }

    W_GATHER(drive, motions, offsetof(Motion, drive));
    WFloat linear_time, angular_time;
    WFloat linear_decay = decay(drive.linear_damping, bench->solver->substep, &linear_time);
    WFloat angular_decay = decay(drive.angular_damping, bench->solver->substep, &angular_time);
    WVec weight = wvec_gate(wvec_scale(wvec_splat(settings->gravity), heft.gravity_scale), heft.inverse_mass);
    WVelocity kick =
        kick_of(settings, wvec_scale(wvec_add(weight, wvec_mul(drive.force, heft.inverse_mass)), linear_time),
                wspin_scale(winertia_apply(response.inverse_inertia, drive.torque), angular_time));
    write_velocities(bench->kicks, first, kick);
    write_velocities(bench->decays, first, (WVelocity){wvec_all(linear_decay), wspin_all(angular_decay)});

    W_GATHER(velocity, motions, offsetof(Motion, velocity));
    uint32_t clamped = w_bits(clamp(&velocity, settings, 1));
    write_velocities(bench->velocities, first,
                     (WVelocity){wvec_add_scaled(kick.linear, velocity.linear, linear_decay),
                                 wspin_add_scaled(kick.angular, velocity.angular, angular_decay)});
    mark_clamped(bench, first, clamped);
}

// It does the first substep's acceleration too.
void load_bodies(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Workbench *bench = context;
    memset(bench->clamped + first, 0, (end - first) * sizeof *bench->clamped);
    for (uint32_t block = first; block < end; block += LANES)
        load_block(bench, block);
    size_t count = round_up(end, LANES) - first;
    memcpy(bench->free_velocities + first, bench->velocities + first, count * sizeof(Velocity));
    memset(bench->shifts + first, 0, count * sizeof(Velocity));
    memset(bench->depths + first, 0, count * sizeof(float));
    memset(bench->needs + first, 0, count * sizeof(float));
}

// The next two treat every float alike, so they run over the rows as they lie.
enum { ROW_FLOATS = sizeof(Velocity) / sizeof(float) };

// Jacobians and masses are held for the step, so what the contacts' impulses did to a body in the last substep is just
// what warm starting with them would do in this one. That saves a whole pass over the contacts.
void accelerate(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Workbench *bench = context;
    float *velocities = (float *)bench->velocities, *free_velocities = (float *)bench->free_velocities;
    const float *kicks = (const float *)bench->kicks, *decays = (const float *)bench->decays;
    for (size_t i = (size_t)first * ROW_FLOATS; i < (size_t)end * ROW_FLOATS; i += LANES) {
        WFloat velocity = w_load(velocities + i), warm_start = velocity - w_load(free_velocities + i);
        velocity = w_load(kicks + i) + velocity * w_load(decays + i);
        w_store(free_velocities + i, velocity);
        w_store(velocities + i, velocity + warm_start);
    }
}

void drift(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Workbench *bench = ((const Drift *)context)->bench;
    const float *velocities = (const float *)bench->velocities, substep = bench->solver->substep;
    float *shifts = (float *)bench->shifts, *waypoint = (float *)((const Drift *)context)->waypoint;
    waypoint = waypoint ? waypoint : shifts;
    for (size_t i = (size_t)first * ROW_FLOATS; i < (size_t)end * ROW_FLOATS; i += LANES) {
        WFloat shift = w_load(shifts + i) + w_load(velocities + i) * substep;
        w_store(shifts + i, shift);
        w_store(waypoint + i, shift);
    }
}

// Each argument that is a number has a bit for each lane. A shift that is not as solved has no waypoints.
ALWAYS_INLINE void begin_flights(const Workbench *bench, uint32_t first, void *const motions[LANES], WRot ending,
                                 WVelocity shift, uint32_t lanes, uint32_t fast, uint32_t as_solved) {
    struct {
        _Alignas(16) Rot rotation;
    } endings[LANES];
    WITH_ROWS(rows, endings, 0)
    W_SCATTER(ending, rows, 0);
    write_velocities(bench->shifts, first, shift);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes), row = first + lane;
        Trail trail = {bench->shifts[row].linear,
                       bench->shifts[row].angular,
                       endings[lane].rotation,
                       bench->trail + row,
                       as_solved >> lane & 1 ? waypoint_count(bench->solver->world) : 1,
                       bench->padded_count,
                       bench->solver->substeps};
        flight_begin(bench->solver->step, motions[lane], &trail, fast >> lane & 1);
    }
}

// The origin swings about the mass centre. The arms are taken apart in doubles, so their rounding does not add up.
// Bodies go no farther than the edge of the world.
ALWAYS_INLINE void move_origins(void *const motions[LANES], uint32_t count, WVec travel, WVec old_arm, WVec new_arm) {
    float parts[3][DIMENSION][LANES];
    memcpy(parts[0], &travel, sizeof travel);
    memcpy(parts[1], &old_arm, sizeof old_arm);
    memcpy(parts[2], &new_arm, sizeof new_arm);
    for (uint32_t lane = 0; lane < count; ++lane) {
        double *position = (double *)&((Motion *)motions[lane])->position;
        for (int axis = 0; axis < DIMENSION; ++axis) {
            double moved =
                position[axis] + (parts[0][axis][lane] + ((double)parts[1][axis][lane] - parts[2][axis][lane]));
            position[axis] = double_abs(moved) <= MAX_POSITION ? moved : position[axis];
        }
    }
}

ALWAYS_INLINE WFloat farthest(WVelocity motion, WFloat radius) {
    return wvec_length(motion.linear) + wspin_length(motion.angular) * radius;
}

// The lanes that were turned in each substep, for their joints, and the rotations that they came to.
ALWAYS_INLINE WMask turned_already(const Workbench *bench, uint32_t first, void *const motions[LANES], WRot *rotation) {
    WMask lanes = TUMBLES && bench->has_joints ? jointed_lanes(motions) : w_positive(w_zero());
    if (!w_any(lanes))
        return lanes;
    WITH_ROWS(rows, bench->placements, first)
    W_GATHER(*rotation, rows, 0);
    return lanes & W_IS_SANE(*rotation);
}

ALWAYS_INLINE WFloat renew_needs(const Workbench *bench, uint32_t first, WFloat old) {
    WFloat measured = w_load(bench->needs + first);
    if (first + LANES > bench->body_count) {
        float lanes[LANES];
        EACH_LANE(lane) { lanes[lane] = first + lane < bench->body_count; }
        old *= w_load(lanes);
    }
    if (!w_any(w_positive(measured + old)))
        return old;
    WFloat next = w_min(measured, NEED_CLIMB * w_max(old, w_splat(1)));
    measured = w_select(w_less(measured, w_splat(URGENT_NEED)), next, measured);
    return need_reported(bench, old, need_followed(&bench->solver->gauge, old, measured));
}

// Returns a bit for each lane whose body has used up its slack.
ALWAYS_INLINE uint32_t store_block(const Workbench *bench, uint32_t first) {
    const World *world = bench->solver->world;
    const WorldDef *settings = &world->state->settings;
    float seconds = bench->solver->seconds, tick = world_tick_seconds(world);
    uint32_t count = uint_min(LANES, bench->body_count - first);
    void *motions[LANES];
    WSize size;
    WPose pose;
    WRotor rotor;
    WWatch watch;
    find_motions(bench, first, bench->body_count, motions);
    prefetch_motions(bench, first + LANES);
    W_GATHER(size, motions, offsetof(Motion, size));

    WVelocity velocity = read_velocities(bench->velocities, first), shift = read_velocities(bench->shifts, first);
    // No input in range is known to overflow the solver. Should one, the body stops, and nothing later meets a NaN.
    WMask sane = W_IS_SANE(velocity) & W_IS_SANE(shift);
    W_KEEP(velocity, sane);
    W_KEEP(shift, sane);
    WMask as_solved = sane & ~clamp(&shift, settings, seconds);
    W_GATHER(pose, motions, offsetof(Motion, pose));
    W_GATHER(rotor, motions, offsetof(Motion, rotor));
    const WVec old_arm = pose.frame.arm;
    WRot placed = pose.frame.rotation;
    WMask turned = turned_already(bench, first, motions, &placed) & as_solved;
    pose.frame.rotation = wrot_select(turned, placed, pose.frame.rotation);
    turn_body(&pose, &rotor, wspin_keep(~turned, shift.angular), &velocity.angular);
    pose.frame.arm = wrot_apply(pose.frame.rotation, size.centre);
    uint32_t clamped = w_bits(clamp(&velocity, settings, 1) | ~sane);

    // A body that went out and came back has not shifted far, but has speed to show for it.
    WFloat gone = w_max(farthest(shift, size.reach), wvec_length(velocity.linear) * seconds);
    uint32_t fast = w_bits(w_less(SWEEP_DEPTH * size.inner_radius, gone + w_load(bench->depths + first)));
    uint32_t flying = (fast | w_bits(w_positive(size.ccd))) & ((1u << count) - 1);
    if (flying)
        begin_flights(bench, first, motions, pose.frame.rotation, shift, flying, fast, w_bits(as_solved));
    move_origins(motions, count, shift.linear, old_arm, pose.frame.arm);
    W_GATHER(watch, motions, offsetof(Motion, watch));
    watch.stopped = w_zero();
    if (bench->gauging)
        watch.need = renew_needs(bench, first, watch.need);

    // Being pushed out of overlap leaves no velocity, but is not rest.
    WFloat speed = w_max(farthest(velocity, size.extent), farthest(shift, size.extent) * (0.5f / seconds));
    WMask inherits = w_less(size.sleep_speed, w_zero()) & w_less(w_splat(NEVER_SLEEPS), size.sleep_speed);
    // In the same time a small body must cover no more of its own size. A large one's drift would show at that rate.
    WFloat scale = scale_of(&size);
    WFloat threshold = w_select(inherits, settings->sleep_speed * w_min(scale, w_sqrt(scale)), size.sleep_speed);
    watch.still_time = w_keep(w_less_equal(speed, threshold), watch.still_time + seconds);
    if (w_any(w_less_equal(w_splat(float_max(settings->sleep_time, FLT_MIN)), watch.still_time)) &&
        !atomic_load_explicit(bench->drowsy, memory_order_relaxed))
        atomic_store_explicit(bench->drowsy, true, memory_order_relaxed);
    watch.slack -= farthest(shift, size.reach);
    uint32_t tight = w_bits(w_less(watch.slack, farthest(velocity, size.reach) * tick));
    uint32_t moved = w_bits(w_positive(wvec_largest(shift.linear) + wspin_largest(shift.angular)));

    // Contacts have not acted on the spare lanes' rows of the workbench, so those lanes are written to no body.
    Motion unused;
    void *targets[LANES];
    EACH_LANE(lane) { targets[lane] = lane < count ? motions[lane] : &unused; }
    W_SETTLE_ZEROS(pose);
    W_SETTLE_ZEROS(velocity);
    W_SCATTER(pose, targets, offsetof(Motion, pose));
    W_SCATTER(velocity, targets, offsetof(Motion, velocity));
    W_SCATTER(watch, targets, offsetof(Motion, watch));
    EACH_LANE(lane) { ((Motion *)targets[lane])->moved = moved >> lane & 1; }
    mark_clamped(bench, first, clamped);
    return tight & ((1u << count) - 1);
}

void store_bodies(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    enum { RUN = 32 };
    const Workbench *bench = context;
    const World *world = bench->solver->world;
    Motion *tight[RUN + LANES], *awake = (Motion *)world->motions.awake.rows;
    uint32_t count = 0;
    for (uint32_t block = first; block < end; block += LANES) {
        for (uint32_t lanes = store_block(bench, block); lanes; lanes &= lanes - 1) {
            tight[count] = awake + bench->slots[block + (uint32_t)__builtin_ctz(lanes)];
            __builtin_prefetch(body_read(world, tight[count++]->id));
        }
        if (count >= RUN || (count > 0 && block + LANES >= end)) {
            proxies_plan(bench->solver->step, tight, count);
            count = 0;
        }
    }
}
