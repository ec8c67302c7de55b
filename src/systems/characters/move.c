// After the solver: each character goes back to where it began, rides its ground, and walks.
#include "systems/characters/character.h"
#include "systems/water/service.h"
#include "world/contacts/meeting.h"
#include "world/islands/sleep.h"
#include "world/pairs/pair.h"
#include "world/sweeps/flight.h"

// It leaves the ground when something lifts it by more than its weight and this, in m/s^2.
#define LEAST_LIFT 0.1f

// It lands on ground that it is leaving no faster than this, in m/s.
#define LANDING_SPEED 0.05f

// It swims once this part of its floating depth is under.
#define SWIMMING_DEPTH 0.75f

// Squeezed by this, in newtons for each kilogram, it gives up its skin. Otherwise the solver would close that gap
// afresh in every step, and the load would sink into it.
#define SKINLESS_SQUEEZE 20.0f

// Over this part of its girth in a step, it looks out for what follows it.
#define CHASING_STRIDE 0.5f

static bool takes_part(const Outing *outing) { return outing->walker.collider != NONE; }

// Half of what cancels among the impulses on it. They are summed as whole numbers, which have no order.
static float squeeze_of(const Outing *outing, float seconds) {
    const World *world = outing->walker.world;
    const float unit = heft_give(&motion_read(world, outing->body)->heft) * 65536;
    int64_t total = 0, net[DIMENSION] = {0};
    FOR_EACH_END(end, world, outing->walker.collider) {
        for (uint32_t id = pair_read(world, end / 2)->first_contact; id != NONE; id = contact_read(world, id)->next) {
            const Borne *borne = &contact_read(world, id)->borne;
            if (!(borne->impulse > 0))
                continue;
            float size = float_min(borne->impulse * unit, 1e12f);
            Vec impulse = vec_scale(borne->normal, end % 2 ? size : -size);
            total += (int64_t)size;
            for (int axis = 0; axis < DIMENSION; ++axis)
                net[axis] += (int64_t)vec_axis(impulse, axis);
        }
    }
    if (total == 0)
        return 0;
    float axes[DIMENSION], footing = float_min(outing->borne * unit, 1e12f);
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = (float)net[axis];
    float uncancelled = vec_length(vec_add_scaled(vec_from_axes(axes), outing->walker.up, footing));
    return float_max((float)total + footing - uncancelled, 0) / (2 * unit * seconds);
}

static void take_back(World *world, Outing *outing, float seconds) {
    Motion *motion = motion_write(world, outing->body);
    const Walker *walker = &outing->walker;
    outing->shift = pos_sub(motion->position, outing->start);
    outing->knock = vec_sub(motion->velocity.linear, outing->lent);
    outing->self->told.squeeze = squeeze_of(outing, seconds);
    motion->position = outing->start;
    if (!outing->is_grounded || outing->impulse > 0)
        return;
    Vec ground = velocity_at(&motion_read(world, outing->ground_body)->velocity, outing->ground_arm);
    float parting = upness(walker, vec_sub(motion->velocity.linear, ground)) - outing->least_rise;
    outing->is_grounded = float_min(parting, upness(walker, outing->knock)) <= LEAST_LIFT * seconds;
}

// Bodies go no farther than the edge of the world.
static void put_down(World *world, const Outing *outing) {
    Motion *motion = motion_write(world, outing->body);
    Pos position =
        pos_add(outing->trip.told.position, vec_negate(walker_offset(&outing->walker, motion->pose.rotation)));
    bool has_moved = vec_length(pos_sub(position, motion->position)) > 1e-5f * outing->walker.skin;
    if (has_moved && vec_least(vec_sub(vec_splat((float)MAX_POSITION), vec_abs(pos_sub(position, (Pos){0})))) > 0)
        motion->position = position;
    proxies_follow(world, outing->body, world_tick_seconds(world));
}

// It marks the ground where that now is, so that it can be carried again by one that walks.
static void carry(Outing *outing, float seconds) {
    const Walker *walker = &outing->walker;
    Trip *trip = &outing->trip;
    Ground *ground = &outing->self->told.ground;
    if (!outing->is_grounded || !walker->carry)
        return;
    const Motion *motion = motion_read(walker->world, outing->ground_body);
    if (outing->grips) {
        Vec travel = vec_add_scaled(outing->travel, walker->up,
                                    upness(walker, pos_sub(motion->position, ground->body_position)));
        outing->travel = vec_splat(0);
        ground->body_position = pos_add(motion->position, vec_negate(travel));
        ground->body_rotation = pose_attitude(&motion->pose);
    }
    trip_carry(trip, ground, seconds);
    ground->point = pos_add(ground->point, trip->told.carried);
    ground->body_position = motion->position;
    ground->body_rotation = pose_attitude(&motion->pose);
}

static void ride(World *world, Outing *outing, float seconds) {
    Character *self = outing->self;
    Walker *walker = &outing->walker;
    Rot rotation = motion_read(world, outing->body)->pose.rotation;
    bool crouches = self->input.crouch && self->told.stance != CN_SWIMMING;
    if (crouches != self->told.crouching)
        character_crouch(world, outing->object, crouches);
    character_walker(world, outing->object, rotation, walker);
    if (self->told.squeeze * heft_give(&motion_read(world, outing->body)->heft) > SKINLESS_SQUEEZE)
        walker->skin = float_min(walker->skin, 0.1f * world->state->settings.slop);
    trip_begin(&outing->trip, walker, pos_add(outing->start, walker_offset(walker, rotation)));
    if (outing->is_grounded)
        walker->ground_collider = id_index(self->told.ground.collider.value);
    carry(outing, seconds);
    if (!outing->is_grounded && !self->told.stuck)
        trip_drift(&outing->trip, levelled(walker, self->frame), seconds);
    put_down(world, outing);
}

// What something has moved into is crushed. What was put there looks for a way out, once.
static void get_clear(Outing *outing) {
    Trip *trip = &outing->trip;
    Character *self = outing->self;
    trip_recover(trip);
    bool is_deep = trip->told.penetration > 2 * outing->walker.world->state->settings.slop;
    bool is_crushed = is_deep && trip->is_pressed && !self->is_fresh && !self->told.stuck;
    if (is_deep && !is_crushed && (self->is_fresh || !self->told.stuck) &&
        find_way_out(&outing->walker, &trip->told.position)) {
        trip->told.penetration = 0;
        is_deep = outing->is_grounded = false;
    }
    self->told.stuck = is_deep && !is_crushed;
    self->told.crushed = is_crushed || (!self->told.stuck && self->told.squeeze > outing->def->crush_force);
}

// Takes from a velocity what goes into the things that were met, beyond following those that are moving off. Level
// motion is taken first, so that a steep slope does not turn it into a rise.
static Vec clip_to_met(const Outing *outing, Vec velocity, Vec frame, bool is_grounded) {
    const Walker *walker = &outing->walker;
    const Brushes *met = &outing->trip.met;
    Vec normals[MOST_BRUSHES], walls[MOST_BRUSHES], following = vec_splat(0);
    uint32_t count = 0;
    for (const Brush *brush = met->items; brush < met->items + met->count; ++brush) {
        if (is_walkable(walker, brush->normal))
            continue;
        Vec wall = upness(walker, brush->normal) > 0 || is_grounded ? direction_or_zero(levelled(walker, brush->normal))
                                                                    : vec_splat(0);
        Vec other = vec_sub(point_velocity(walker->world, brush_body(walker, brush), brush->point), frame);
        float going = float_max(vec_dot(other, brush->normal), vec_dot(velocity, brush->normal));
        following = vec_add_scaled(following, brush->normal,
                                   float_min(float_min(going, 0) - vec_dot(following, brush->normal), 0));
        normals[count] = brush->normal;
        walls[count++] = wall;
    }
    velocity = clip_to_planes(vec_sub(velocity, following), walls, count);
    return vec_add(following, is_grounded ? velocity : clip_to_planes(velocity, normals, count));
}

// Whether all that stood in its way goes along at about this velocity, as the inside of a train does.
static bool met_only_convoy(const Outing *outing, Vec velocity) {
    const Walker *walker = &outing->walker;
    const Brushes *met = &outing->trip.met;
    Convoy convoy = convoy_of(walker, velocity, world_tick_seconds(walker->world));
    for (const Brush *brush = met->items; brush < met->items + met->count; ++brush)
        if (!is_walkable(walker, brush->normal) &&
            !is_in_convoy(point_velocity(walker->world, brush_body(walker, brush), brush->point), convoy))
            return false;
    return true;
}

static void find_stance(const World *world, Outing *outing, bool stands) {
    Character *self = outing->self;
    const WaterService *water = water_service(world);
    self->told.submersion = water ? float_clamp(water->submersion(world, outing->body), 0, 1) : 0;
    self->told.stance = stands                                                             ? CN_STANDING
                        : self->told.submersion > SWIMMING_DEPTH * outing->def->swim_depth ? CN_SWIMMING
                        : self->told.ground.footing == CN_STEEP_GROUND                     ? CN_SLIDING
                                                                                           : CN_AIRBORNE;
    WaterSample sample;
    Pos feet = pos_along(outing->trip.told.position, outing->walker.up, -0.9f * outing->walker.sole);
    if (water && self->told.stance == CN_SWIMMING && water->sample(world, outing->body, feet, &sample))
        self->frame = sample.flow;
}

// Its foot and a free body that it comes on to share their momentum. Otherwise it would take on the speed of a light
// thing that it has just kicked, and be thrown.
static void board(World *world, const Outing *outing, Vec velocity, Ground *ground) {
    const Walker *walker = &outing->walker;
    uint32_t body = id_index(ground->body.value);
    const Motion *motion = motion_read(world, body);
    float give = heft_give(&motion->heft);
    if (body == outing->ground_body || !(give > 0) || motion->jointed || !walker->carry ||
        !body_is_awake(world, body) || vec_equal(motion->velocity.linear, vec_splat(0)) ||
        object_in_body(world, KIND_CHARACTER, body) != NONE)
        return;
    float yield = give / (give + heft_give(&motion_read(world, outing->body)->heft));
    Vec frame = outing->self->frame, change = vec_sub(frame, motion->velocity.linear);
    float rise = float_max(upness(walker, velocity), upness(walker, frame)) - upness(walker, motion->velocity.linear);
    change = vec_add_scaled(levelled(walker, change), walker->up, float_min(rise, 0));
    Velocity *shared = &motion_write(world, body)->velocity;
    shared->linear = vec_add(shared->linear, vec_mul(vec_scale(motion->heft.inverse_mass, yield / give), change));
    shared->angular = spin_scale(shared->angular, 1 - yield);
    ground->velocity = vec_add(point_velocity(world, body, ground->point), ground_belt(walker, ground));
}

// From the ground it keeps its own velocity, and from the air its whole one.
static Vec settle_velocity(Outing *outing, Vec velocity, bool stands) {
    const Walker *walker = &outing->walker;
    Character *self = outing->self;
    if (!stands) {
        Vec level = levelled(walker, self->frame), shared = met_only_convoy(outing, level) ? level : vec_splat(0);
        self->frame = vec_add(shared, clip_to_met(outing, vec_sub(level, shared), shared, true));
        return vec_add(shared, clip_to_met(outing, vec_sub(velocity, shared), shared, false));
    }
    Vec frame =
        frame_on(outing, &self->told.ground, self->told.ground.velocity, outing->grips ? outing->pace : self->frame);
    Vec own = levelled(walker, vec_sub(velocity, outing->is_grounded ? self->frame : frame));
    self->frame = frame;
    return vec_add(levelled(walker, clip_to_met(outing, own, frame, true)), frame);
}

static void report(const World *world, Outing *outing, float seconds) {
    const Trip *trip = &outing->trip;
    const Walker *walker = &outing->walker;
    CharacterState *told = &outing->self->told;
    told->velocity = vec_scale(pos_sub(motion_read(world, outing->body)->position, outing->start), 1 / seconds);
    told->stepped = trip->told.stepped;
    told->snapped = trip->told.snapped;
    told->turned = trip->told.turned;
    told->penetration = trip->told.penetration;
    told->hit_ceiling = trip->told.hit_ceiling;
    told->wall = (BodyId){0};
    told->wall_normal = vec_splat(0);
    for (const Brush *brush = trip->met.items; brush < trip->met.items + trip->met.count; ++brush) {
        if (!is_walkable(walker, brush->normal) && upness(walker, brush->normal) >= CEILING_UPNESS) {
            told->wall = body_id(world, brush_body(walker, brush));
            told->wall_normal = brush->normal;
        }
    }
}

// Returns the velocity that it is left with.
static Vec climb(Outing *outing, Vec velocity, float seconds) {
    const Walker *walker = &outing->walker;
    Character *self = outing->self;
    if (self->climb > 0) {
        float rise = upness(walker, self->told.velocity) * seconds;
        self->climb = rise > 0 && self->told.stance != CN_STANDING ? float_max(self->climb - rise, 0) : 0;
        return self->climb > 0 || self->told.stance == CN_STANDING ? velocity : levelled(walker, velocity);
    }
    Vec way = vec_negate(direction_or_zero(levelled(walker, self->told.wall_normal)));
    if (self->told.submersion > 0 && vec_dot(way, direction_or_zero(self->input.velocity)) > 0.5f)
        self->climb = find_bank(outing, outing->trip.told.position, way);
    return velocity;
}

static bool is_lifted(const Outing *outing, Vec velocity, const Ground *ground) {
    const Walker *walker = &outing->walker;
    float parting = upness(walker, vec_sub(velocity, ground->velocity));
    return upness(walker, outing->self->input.displacement) > 0 || outing->self->climb > 0 ||
           (!outing->is_grounded && parting > (upness(walker, outing->knock) > 0 ? 0 : LANDING_SPEED));
}

// What follows it at speed may be past its middle by now, or right through it, and would be taken for something ahead.
// So it looks back from where it is bound, and goes as far as that has come before it does anything else. It returns
// what is left of the motion.
static Vec outrun(Outing *outing, Vec motion, float seconds) {
    Trip *trip = &outing->trip;
    Walker walker = outing->walker;
    float length = vec_length(motion);
    if (!(length > CHASING_STRIDE * walker.girth))
        return motion;
    Vec way = vec_scale(motion, 1 / length);
    Brush brush;
    walker.sees = SEES_MOVING;
    if (!walker_cast(&walker, pos_add(trip->told.position, motion), vec_negate(way), length, &brush))
        return motion;
    Vec velocity = point_velocity(walker.world, brush_body(&walker, &brush), brush.point);
    float come = vec_dot(vec_sub(vec_scale(velocity, seconds), trip->told.carried), brush.normal);
    float lead = length - brush.distance;
    if (come <= walker.skin || lead * vec_dot(way, brush.normal) > come + CHASING_STRIDE * walker.girth)
        return motion;
    walker = outing->walker;
    walker.ignored_body = brush_body(&walker, &brush);
    walker.convoy = convoy_of(&walker, velocity, seconds);
    trip->walker = &walker;
    trip_slide(trip, vec_scale(way, lead));
    trip->walker = &outing->walker;
    return vec_scale(way, brush.distance);
}

// It begins where it was, and the rest of the world has moved on. So what follows it has pushed it part of its way
// already, and that part is not to be gone twice.
static Vec less_recovery(const Outing *outing, Vec motion) {
    const Walker *walker = &outing->walker;
    const Brushes *met = &outing->trip.met;
    Vec pushed = outing->trip.told.recovered;
    for (const Brush *brush = met->items; brush < met->items + met->count; ++brush) {
        Vec way = is_walkable(walker, brush->normal) ? walker->up
                  : outing->is_grounded              ? direction_or_zero(levelled(walker, brush->normal))
                                                     : brush->normal;
        float shared = float_max(float_min(vec_dot(motion, way), vec_dot(pushed, way)), 0);
        motion = vec_add_scaled(motion, way, -shared);
        pushed = vec_add_scaled(pushed, way, -shared);
    }
    return motion;
}

static void walk(Step *step, Outing *outing) {
    World *world = step->world;
    Walker *walker = &outing->walker;
    Character *self = outing->self;
    Trip *trip = &outing->trip;
    walker->heading =
        direction_or_zero(levelled(walker, vec_add(vec_sub(outing->velocity, self->frame), self->input.displacement)));
    if (outing->storey > 0)
        carry(outing, step->seconds);
    Vec motion = vec_add_scaled(outing->shift, vec_sub(outing->velocity, outing->lent), step->seconds);
    motion = outing->is_grounded ? levelled(walker, vec_add_scaled(motion, self->frame, -step->seconds))
                                 : vec_sub(motion, trip->told.carried);
    motion = outrun(outing, motion, step->seconds);
    get_clear(outing);
    Vec velocity = self->told.stuck ? vec_splat(0) : vec_add(outing->velocity, outing->knock);
    motion = less_recovery(outing, motion);
    const Pos start = trip->told.position;
    if (!self->told.stuck)
        trip_walk(trip, outing->is_grounded ? &self->told.ground : NULL, vec_add(motion, self->input.displacement),
                  true);
    if (!vec_equal(pos_sub(trip->told.position, start), vec_splat(0)))
        trip_recover(trip);
    Ground *ground = &trip->told.ground;
    bool stands = ground->footing == CN_FIRM_GROUND && !is_lifted(outing, velocity, ground);
    if (stands)
        board(world, outing, velocity, ground);
    self->told.landed = stands && self->told.stance != CN_STANDING;
    self->told.ground = stands || ground->footing == CN_STEEP_GROUND ? *ground : no_ground();
    if (outing->is_grounded && !stands)
        velocity = vec_add_scaled(levelled(walker, velocity), walker->up, upness(walker, self->frame));
    velocity = settle_velocity(outing, velocity, stands);
    put_down(world, outing);
    find_stance(world, outing, stands);
    report(world, outing, step->seconds);
    outing->velocity = climb(outing, velocity, step->seconds);
}

// Its stillness is judged here, since the solver saw only what it was lent.
static void conclude(Step *step, Outing *outing) {
    World *world = step->world;
    Character *self = outing->self;
    const WorldDef *settings = &world->state->settings;
    Vec velocity = vec_unlocked(outing->velocity, body_locks(&body_read(world, outing->body)->settings));
    float speed = vec_length(velocity);
    Motion *motion = motion_write(world, outing->body);
    motion->velocity.linear = vec_add(vec_splat(0), speed > settings->max_linear_speed
                                                        ? vec_scale(velocity, settings->max_linear_speed / speed)
                                                        : velocity);
    motion->moved = !vec_equal(self->told.velocity, vec_splat(0));
    self->position = motion->position;
    self->input.displacement = vec_splat(0);
    self->is_fresh = false;
    bool is_same_ground = id_index(self->told.ground.body.value) == outing->ground_body;
    self->grip = outing->grips && self->told.stance == CN_STANDING && is_same_ground ? self->grip : vec_splat(0);
    self->load = self->told.stance == CN_STANDING ? self->load : 0;
    bool is_conveyed =
        self->told.stance == CN_STANDING && !vec_equal(ground_belt(&outing->walker, &self->told.ground), vec_splat(0));
    if (vec_length(self->told.velocity) > settings->sleep_speed || self->told.landed || self->told.crushed ||
        is_conveyed || (self->told.crouching && !self->input.crouch))
        wake_body(world, outing->body);
    proxies_follow(world, outing->body, world_tick_seconds(world));
    if (world_has_sensors(world))
        flight_reroute(step, outing->body, outing->start);
}

// All are carried before any walks, so that those who share a platform see each other where they are. One that stands
// on another does each after it.
void characters_move(const Muster *muster) {
    Outing *const outings = muster->scratch, *const end = outings + muster->count;
    uint32_t top = 0;
    for (Outing *outing = outings; outing < end; ++outing) {
        if (takes_part(outing))
            take_back(muster->world, outing, muster->step->seconds);
        top = outing->storey > top ? outing->storey : top;
    }
    for (uint32_t storey = 0; storey <= top; ++storey)
        for (Outing *outing = outings; outing < end; ++outing)
            if (takes_part(outing) && outing->storey == storey)
                ride(muster->world, outing, muster->step->seconds);
    for (uint32_t storey = 0; storey <= top; ++storey) {
        for (Outing *outing = outings; outing < end; ++outing) {
            if (takes_part(outing) && outing->storey == storey) {
                walk(muster->step, outing);
                conclude(muster->step, outing);
            }
        }
    }
}
