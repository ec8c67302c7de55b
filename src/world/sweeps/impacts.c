// Takes the step's swept impacts in the order of their times. Each sends its bodies on with their new velocities for
// the rest of the step, and they look out again.
#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/events/blows.h"
#include "world/islands/sleep.h"
#include "world/pairs/proxy.h"
#include "world/sweeps/blow.h"
#include "world/sweeps/lookout.h"
#include "world/sweeps/queue.h"

enum { FLIGHT_CHUNK = 16, FLIGHTS_PER_WORKER = 64 };

// After this many impacts in a row that needed no impulse, a body is wedged.
enum { MOST_IDLE_IMPACTS = 2 };

typedef struct Traffic {
    Step *step;
    Airspace airspace;
    Queue queue;
    uint32_t where;
    float now;
} Traffic;

static void look_again(Traffic *traffic, Flight *flight, float time) {
    flight->impact.time = NEVER;
    look_out(traffic->step, flight, time, traffic->where, &traffic->airspace);
    queue_update(&traffic->queue, flight);
}

// The spin is carried round with the body, which keeps its energy however it tumbled.
static Velocity velocity_when(const World *world, const Motion *motion, Rot rotation) {
    Spin spin = rot_apply_spin(rot_mul(rotation, rot_invert(motion->pose.rotation)), motion->velocity.angular);
    return body_locks(&body_read(world, motion->id)->settings) >= CN_LOCK_ROTATION_X
               ? motion->velocity
               : (Velocity){motion->velocity.linear, spin};
}

// Bodies go no farther than the edge of the world.
static void place(Motion *motion, Placing placing) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a rotation that was not turned has the very same bits.
    if (memcmp(&placing.rotation, &motion->pose.rotation, sizeof(Rot)) != 0)
        motion->pose = pose_make(rot_to_attitude(placing.rotation), motion->size.centre);
    Pos position = pos_add(placing.centre, vec_negate(motion->pose.arm));
    if (vec_least(vec_sub(vec_splat((float)MAX_POSITION), vec_abs(pos_sub(position, (Pos){0})))) > 0)
        motion->position = position;
}

static Velocity limited(const World *world, Velocity velocity) {
    const WorldDef *settings = &world->state->settings;
    float speed = vec_length(velocity.linear), spin = spin_length(velocity.angular);
    if (!float_is_finite(speed + spin))
        return (Velocity){0};
    return (Velocity){
        vec_scale(velocity.linear, settings->max_linear_speed / float_max(speed, settings->max_linear_speed)),
        spin_scale(velocity.angular, settings->max_angular_speed / float_max(spin, settings->max_angular_speed))};
}

// Puts a body where it is at that time, and sends it on from there.
static Flight *send_on(Traffic *traffic, uint32_t body, float time, Placing placing, Velocity velocity, bool stops) {
    Step *step = traffic->step;
    World *world = step->world;
    Flight *flight = flight_of(step, motion_read(world, body));
    flight = flight ? flight : flight_add(step, body);
    wake_body(world, body);
    Motion *motion = motion_write(world, body);
    place(motion, placing);
    motion->velocity = limited(world, velocity);
    motion->moved = true;
    flight->is_stopped |= stops;
    flight_turn(step, flight, time,
                flight->is_stopped ? (Velocity){0} : velocity_scale(motion->velocity, step->seconds));
    if (traffic->where & LOOK_AT_MOVING)
        airspace_follow(&traffic->airspace, step, flight, time);
    step->has_turned_flights = true;
    return flight;
}

// An impact as it is being resolved.
typedef struct Collision {
    Crossing crossing;
    Meeting meeting;
    Velocity path_velocities[2];
    Party parties[2];
    Patch patches[MAX_PATCHES];
    Blend blends[MAX_PATCHES];
    uint32_t count;
} Collision;

static void collide_at(const Step *step, const Impact *impact, Collision *collision) {
    const World *world = step->world;
    collision->crossing = crossing_of(step, impact->colliders);
    collision->meeting = crossing_at(&collision->crossing, impact->time, collision->path_velocities);
    collision->count = solid_patches(world, &collision->meeting, collision->patches, collision->blends);
    for (int side = 0; side < 2; ++side) {
        const Motion *motion = collision->crossing.motions[side];
        Velocity velocity = motion->kind == CN_DYNAMIC
                                ? velocity_when(world, motion, collision->meeting.placings[side].rotation)
                                : collision->path_velocities[side];
        collision->parties[side] = (Party){velocity, motion->heft.inverse_mass, &motion->rotor};
    }
}

// Returns whether it took an impulse.
static bool strike(World *world, Collision *collision) {
    const Velocity before[2] = {collision->parties[0].velocity, collision->parties[1].velocity};
    Upshot upshot = blow_strike(world, &collision->meeting, collision->patches, collision->blends, collision->count,
                                collision->parties);
    Toll toll = {upshot.friction, vec_length(upshot.push)};
    if (!(toll.normal > 0 && float_is_finite(toll.normal + vec_length(toll.friction))))
        return false;
    const Patch *patch = &collision->patches[upshot.leader];
    Sight sight =
        meeting_sight(&collision->meeting, patch_middle(patch, colliders_slop(world, collision->meeting.colliders)),
                      patch->normal, patch->parts, before);
    sight.normal = vec_direction(upshot.push);
    Event blow = event_between(world, CN_CONTACT_BEGIN, CN_RESPONDS, collision->meeting.colliders, &sight, &toll);
    blow.is_late = upshot.rebounds;
    blow_note(world, &blow);
    return true;
}

static void resolve(Traffic *traffic, Flight *flight) {
    Step *step = traffic->step;
    World *world = step->world;
    Impact impact = flight->impact;
    Collision collision;
    collide_at(step, &impact, &collision);
    const Crossing *crossing = &collision.crossing;
    if ((crossing->flights[1] ? crossing->flights[1]->version : 0) != impact.other_version) {
        look_again(traffic, flight, traffic->now);
        return;
    }
    traffic->now = impact.time;
    int payer = crossing_payer(crossing);
    const Flight *account = crossing->flights[payer];
    bool stops = account && (account->impact_count >= world->state->settings.impact_budget ||
                             account->idle_count >= MOST_IDLE_IMPACTS);
    stops |= !flights_allow_turns(step) || !events_allow_touch(step);
    bool struck = !stops && strike(world, &collision);
    step->profile.swept_impacts += struck;

    // Waking moves rows, so nothing is read through the crossing after this.
    const uint32_t bodies[2] = {crossing->motions[0]->id, crossing->motions[1]->id};
    bool gives_way = crossing->motions[!payer]->kind == CN_DYNAMIC, both = struck && gives_way;
    Flight *sent[2] = {NULL, NULL};
    for (int side = 0; side < 2; ++side)
        if (side == payer || both)
            sent[side] = send_on(traffic, bodies[side], impact.time, collision.meeting.placings[side],
                                 collision.parties[side].velocity, stops);
    sent[payer]->is_wedged |= stops && !gives_way;
    ++sent[payer]->impact_count;
    sent[payer]->idle_count = struck ? 0 : sent[payer]->idle_count + 1;
    look_again(traffic, flight, impact.time);
    if (sent[1])
        look_again(traffic, sent[1], impact.time);
}

// After one stop the velocity is kept for the contact that follows. A body that is stopped again by what cannot move is
// wedged where contacts do not hold it, and must not gather speed there.
static void finish(Step *step, const Flight *flight) {
    Motion *motion = motion_write(step->world, flight->body);
    Leg leg = leg_at(step, motion, flight, 1);
    place(motion, leg_placing(&leg, 1));
    Velocity velocity = velocity_scale(motion->velocity, flight->is_wedged && flight->was_stopped ? 0.5f : 1);
    motion->velocity = (Velocity){vec_add(velocity.linear, vec_splat(0)), spin_add(velocity.angular, (Spin){0})};
    motion->watch.stopped = flight->is_stopped;
    step->profile.stopped_bodies += flight->is_stopped;
}

static void look_out_range(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Traffic *traffic = context;
    for (uint32_t row = first; row < end; ++row)
        look_out(traffic->step, flight_row(traffic->step, row), 0, LOOK_AT_MOVING, &traffic->airspace);
}

void resolve_impacts(Step *step) {
    World *world = step->world;
    bool has_ccd = world->state->ccd_body_count > 0;
    uint32_t count = step->profile.swept_bodies = step->flight_count, awake_before = world->motions.awake.count;
    if (count == 0 || !(step->has_impacts || has_ccd || world_has_sensors(world)))
        return;
    flights_index(step);
    Traffic traffic = {.step = step, .queue.step = step, .where = LOOK_AT_STATIC};
    if (has_ccd) {
        traffic.airspace = airspace_build(step);
        traffic.where |= LOOK_AT_MOVING;
        workers_for(&world->workers, count / FLIGHTS_PER_WORKER, count, FLIGHT_CHUNK, look_out_range, &traffic);
    }
    for (uint32_t row = 0; row < count; ++row)
        queue_update(&traffic.queue, flight_row(step, row));
    for (Flight *flight; (flight = queue_first(&traffic.queue));)
        resolve(&traffic, flight);
    for (uint32_t row = 0; row < step->flight_count; ++row)
        if (flight_row(step, row)->version > 0)
            finish(step, flight_row(step, row));
    for (uint32_t row = 0; row < step->flight_count; ++row)
        if (flight_row(step, row)->may_pass)
            look_out(step, flight_row(step, row), 0, traffic.where | LOOK_FOR_PASSES, &traffic.airspace);
    blows_settle(world);
    step->profile.woken_bodies += world->motions.awake.count - awake_before;
}

void follow_flights(Step *step) {
    for (uint32_t row = 0; step->has_turned_flights && row < step->flight_count; ++row)
        if (flight_row(step, row)->version > 0)
            proxies_follow(step->world, flight_row(step, row)->body, world_tick_seconds(step->world));
}
