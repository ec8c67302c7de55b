// Before the solver: what each character means to do, and what the solver is told of it.
#include "systems/characters/character.h"
#include "world/bodies/notes.h"
#include "world/contacts/meeting.h"
#include "world/islands/sleep.h"
#include "world/systems/prop.h"

// Long enough to fall clear of the top of a one-way collider, in seconds.
#define DROP_TIME 0.15f

// In m/s and per second.
#define CLIMBING_SPEED 2.5f
#define TREADING_RATE 4.0f

// Ground bears at most this many times its own mass, so that a pebble is not squeezed out from under a foot.
#define MOST_LOAD_RATIO 100.0f

// Ground that tips faster than this, in rad/s, is rolling.
#define ROLLING_RATE 1.0f

enum { MOST_STOREYS = 16 };

// Less than this, in m/s, is rounding and not a rise.
#define LEAST_RISE 1e-3f

static Vec approach(Vec from, Vec to, float most) {
    Vec change = vec_sub(to, from);
    float length = vec_length(change);
    return length <= most ? to : vec_add_scaled(from, change, most / length);
}

static float gravity_of(const Outing *outing) {
    float stated = outing->def->gravity;
    return stated == CN_UNSET ? vec_length(outing->walker.world->state->settings.gravity) : stated;
}

bool is_loose(const Outing *outing, const Ground *ground) {
    const World *world = outing->walker.world;
    uint32_t body = id_index(ground->body.value);
    const Motion *motion = motion_read(world, body);
    float give = heft_give(&motion->heft), own = heft_give(&motion_read(world, outing->body)->heft);
    if (motion->jointed || give <= own)
        return false;
    return (motion->size.extent < outing->walker.girth && own < YIELDING_MASS * give) ||
           vec_length(spin_cross(motion->velocity.angular, outing->walker.up)) > ROLLING_RATE;
}

Vec frame_on(const Outing *outing, const Ground *ground, Vec velocity, Vec pace) {
    const Walker *walker = &outing->walker;
    Vec rise = vec_scale(walker->up, upness(walker, velocity));
    return !walker->carry ? rise : is_loose(outing, ground) ? vec_add(rise, levelled(walker, pace)) : velocity;
}

// Ground that has been rebuilt under it, from other colliders, is the same ground.
static void find_new_footing(Outing *outing, const Motion *motion) {
    const Walker *walker = &outing->walker;
    Ground *ground = &outing->self->told.ground;
    if (CN(collider_exists)(walker->world, ground->collider))
        return;
    Pos position = pos_add(motion->position, walker_offset(walker, motion->pose.rotation));
    Ground found = walker_probe(walker, position, 0.25f * walker->skin);
    if (found.footing == CN_FIRM_GROUND && found.body.value == ground->body.value &&
        found.teleports == ground->teleports)
        *ground = found;
}

// Returns its own velocity. A teleport of either loses the ground, and the ground's also what it lent.
static Vec take_bearings(Outing *outing, const Motion *motion) {
    const World *world = outing->walker.world;
    Character *self = outing->self;
    const Ground *ground = &self->told.ground;
    bool was_grounded = ground->footing == CN_FIRM_GROUND && self->told.stance == CN_STANDING;
    bool was_stopped = was_grounded && vec_equal(motion->velocity.linear, vec_splat(0));
    Vec own = was_stopped ? vec_splat(0) : vec_sub(motion->velocity.linear, self->frame);
    self->is_fresh |= !vec_equal(pos_sub(motion->position, self->position), vec_splat(0));
    if (was_grounded && !self->is_fresh)
        find_new_footing(outing, motion);
    outing->is_grounded =
        was_grounded && !self->is_fresh && ground_stands(world, ground) && id_index(ground->body.value) != outing->body;
    if (outing->is_grounded) {
        Vec velocity = point_velocity(world, id_index(ground->body.value), ground->point);
        self->frame = frame_on(outing, ground, vec_add(velocity, ground_belt(&outing->walker, ground)), self->frame);
    } else if (self->is_fresh) {
        own = motion->velocity.linear;
        self->frame = vec_splat(0);
        self->climb = 0;
    } else if (was_grounded && CN(collider_exists)(world, ground->collider)) {
        self->frame = vec_splat(0);
    }
    return own;
}

static Vec run(Outing *outing, Vec own, float seconds) {
    const Walker *walker = &outing->walker;
    const CharacterDef *def = outing->def;
    Character *self = outing->self;
    Vec level = levelled(walker, own), wanted = levelled(walker, self->input.velocity);
    float rate = vec_dot(wanted, wanted) < vec_dot(level, level) ? def->braking : def->acceleration;
    float rise = upness(walker, own) > LEAST_RISE ? upness(walker, own) : 0;
    self->told.jumped = self->input.jump && !self->has_jumped && def->jump_speed > 0;
    self->has_jumped |= self->told.jumped;
    outing->push_off = self->told.jumped ? def->jump_speed : 0;
    rise += outing->push_off;
    outing->is_grounded = rise == 0;
    return vec_add_scaled(approach(level, wanted, rate * seconds), walker->up, rise);
}

// It cannot steer into a steep slope, or it would hang there.
static Vec fly(const Outing *outing, Vec own, float seconds) {
    const Walker *walker = &outing->walker;
    const Character *self = outing->self;
    Vec level = levelled(walker, own);
    Vec change = vec_sub(
        approach(level, levelled(walker, self->input.velocity), outing->def->air_acceleration * seconds), level);
    if (self->told.stance == CN_SLIDING)
        change = clip_to_planes(change, (Vec[]){direction_or_zero(levelled(walker, self->told.ground.normal))}, 1);
    return vec_add(own, change);
}

// Buoyancy and drag are the water's business. At the surface it cannot swim upwards.
static Vec swim(const Outing *outing, Vec own, float seconds) {
    const Walker *walker = &outing->walker;
    const Character *self = outing->self;
    float most = outing->def->swim_acceleration * seconds;
    float rise = upness(walker, own), wanted = upness(walker, self->input.velocity);
    if (wanted == 0 || (wanted > 0 && self->told.submersion < outing->def->swim_depth))
        rise /= 1 + TREADING_RATE * seconds;
    else
        rise += float_clamp(wanted - rise, -most, most);
    return vec_add_scaled(approach(levelled(walker, own), levelled(walker, self->input.velocity), most), walker->up,
                          rise);
}

static Vec intend(Outing *outing, const Motion *motion, float seconds) {
    const Walker *walker = &outing->walker;
    Character *self = outing->self;
    Vec own = take_bearings(outing, motion);
    self->told.jumped = false;
    if (outing->is_grounded)
        return vec_add(run(outing, own, seconds), self->frame);
    own = self->told.stance == CN_SWIMMING ? swim(outing, own, seconds) : fly(outing, own, seconds);
    Vec velocity = vec_add(own, self->frame);
    float rise = upness(walker, velocity);
    if (vec_equal(levelled(walker, self->input.velocity), vec_splat(0)))
        self->climb = 0;
    float wanted = self->climb > 0
                       ? CLIMBING_SPEED
                       : float_max(rise, float_min(gravity_of(outing) * seconds - outing->def->max_fall_speed, 0));
    return vec_add_scaled(velocity, walker->up, wanted - rise);
}

static float carrying_speed(const World *world, const Ground *ground, float seconds) {
    if (!ground_stands(world, ground))
        return 0;
    uint32_t body = id_index(ground->body.value);
    Velocity velocity = coming_velocity(world, body, seconds);
    return vec_length(velocity_at(&velocity, motion_arm_to(motion_read(world, body), ground->point))) +
           vec_length(ground->velocity);
}

// Each stride may take a step up or snap down. One that has been put somewhere may look for a way out.
float character_reach(const World *world, uint32_t object, float seconds) {
    const CharacterDef *def = object_def(world, object);
    const Character *self = object_state(world, object);
    const Motion *motion = motion_read(world, object_body(world, object));
    float speed = vec_length(motion->velocity.linear);
    float rate =
        float_max(float_max(def->acceleration, def->braking), float_max(def->air_acceleration, def->swim_acceleration));
    float gain = float_min(rate * seconds, vec_length(self->input.velocity)) + float_max(def->gravity, 0) * seconds +
                 (self->input.jump ? def->jump_speed : 0) + (self->climb > 0 ? CLIMBING_SPEED : 0);
    float way = gain * seconds + vec_length(self->input.displacement);
    float strides = (float)count_strides(way + speed * seconds, motion->size.inner_radius);
    bool is_placed = self->is_fresh || !vec_equal(pos_sub(motion->position, self->position), vec_splat(0));
    return way + carrying_speed(world, &self->told.ground, seconds) * seconds + def->skin +
           strides * float_max(def->step_height, def->snap_distance) +
           (self->told.stance == CN_SWIMMING ? def->climb_height : 0) + (is_placed ? 2 * motion->size.extent : 0);
}

static bool is_shoved(const Outing *outing, uint32_t body) {
    for (uint32_t i = 0; i < outing->shove_count; ++i)
        if (outing->shoves[i].body == body)
            return true;
    return false;
}

// A body is pushed just before it is reached, so that a light one costs no pace. Where the character can reach that
// height, it is pushed at that of its mass centre, so that it slides and does not tip.
static void find_shoves(Outing *outing, Pos position, float seconds) {
    const World *world = outing->walker.world;
    const Character *self = outing->self;
    Walker walker = outing->walker;
    Vec wanted = levelled(&walker, vec_add_scaled(self->input.velocity, self->input.displacement, 1 / seconds));
    float speed = vec_length(wanted);
    if (!(speed > 0 && outing->def->push_force > 0) || self->told.stance == CN_SWIMMING || self->climb > 0)
        return;
    Brushes brushes;
    walker.sees = SEES_DYNAMIC;
    walker.ignored_body = outing->ground_body;
    walker_gather(&walker, position, 2 * walker.skin + float_min(speed * seconds, walker.height), &brushes);
    for (const Brush *brush = brushes.items; brush < brushes.items + brushes.count; ++brush) {
        uint32_t body = brush_body(&walker, brush);
        Vec direction = vec_negate(direction_or_zero(levelled(&walker, brush->normal)));
        float pace = vec_dot(wanted, direction) - float_max(brush->distance - walker.skin, 0) / seconds;
        if (pace <= 0 || float_abs(upness(&walker, brush->normal)) >= walker.least_upness || is_shoved(outing, body) ||
            object_in_body(world, KIND_CHARACTER, body) != NONE || outing->shove_count == MOST_SHOVES)
            continue;
        const Motion *motion = motion_read(world, body);
        Vec arm = motion_arm_to(motion, brush->point);
        float centre = -upness(&walker, motion_arm_to(motion, position));
        float height = float_clamp(centre, -walker.sole, walker.height - walker.sole) - centre;
        outing->shoves[outing->shove_count++] =
            (Shove){body, brush->collider, vec_add_scaled(levelled(&walker, arm), walker.up, height), direction,
                    .speed = pace + vec_dot(self->frame, direction)};
    }
}

// A jump leans on the ground for one more step, to push it away.
static void lean(World *world, Outing *outing) {
    const Ground *ground = &outing->self->told.ground;
    FOR_EACH_ITEM(number, row, world, outing->object) {
        uint32_t collider = number > outing->shove_count  ? NONE
                            : number > 0                  ? outing->shoves[number - 1].collider
                            : outing->ground_body != NONE ? id_index(ground->collider.value)
                                                          : NONE;
        prop_set(world, item_head(world, outing->object, row)->prop, outing->body, collider);
    }
}

static void plan_footing(Outing *outing) {
    const Walker *walker = &outing->walker;
    const Motion *ground = motion_read(walker->world, outing->ground_body);
    float give = heft_give(&ground->heft);
    outing->ground_arm = motion_arm_to(ground, outing->self->told.ground.point);
    outing->least_rise = upness(walker, vec_sub(outing->lent, velocity_at(&ground->velocity, outing->ground_arm)));
    outing->grips = outing->is_grounded && walker->carry && is_loose(outing, &outing->self->told.ground);
    outing->most_load = (float)MAX_PUSH;
    if (give > 0)
        outing->most_load = float_min(MOST_LOAD_RATIO * gravity_of(outing) / give, outing->most_load);
}

static bool is_restless(const Outing *outing) {
    const CharacterInput *input = &outing->self->input;
    bool is_adrift = !outing->is_grounded && outing->self->told.stance != CN_SWIMMING && !outing->self->told.stuck &&
                     gravity_of(outing) > 0;
    return !vec_equal(input->velocity, vec_splat(0)) || input->drop || is_adrift;
}

static void prepare(Step *step, Outing *outing) {
    World *world = step->world;
    const Motion *motion = motion_read(world, outing->body);
    const Walker *walker = &outing->walker;
    Character *self = outing->self;
    if (self->input.drop)
        note_set_drop_time(world, outing->body, DROP_TIME + step->seconds);
    outing->velocity = intend(outing, motion, step->seconds);
    if (outing->is_grounded || outing->push_off > 0)
        outing->ground_body = id_index(self->told.ground.body.value);
    outing->lent =
        vec_unlocked(harmless_velocity(outing, step->seconds), body_locks(&body_read(world, outing->body)->settings));
    Vec gravity = vec_add_scaled(world->state->settings.gravity, walker->up, gravity_of(outing));
    outing->gravity_error = vec_scale(gravity, -motion->heft.gravity_scale);
    if (outing->ground_body != NONE)
        plan_footing(outing);
    find_shoves(outing, pos_add(outing->start, walker_offset(walker, motion->pose.rotation)), step->seconds);
    motion_write(world, outing->body)->velocity.linear = outing->lent;
    if (is_restless(outing))
        wake_body(world, outing->body);
    errand_send(step, (Errand){character_bear, outing, outing->body});
}

static uint32_t storey_of(const World *world, const Character *self) {
    uint32_t storey = 0;
    for (; storey < MOST_STOREYS && self->told.stance == CN_STANDING && ground_stands(world, &self->told.ground);
         ++storey) {
        uint32_t bearer = object_in_body(world, KIND_CHARACTER, id_index(self->told.ground.body.value));
        if (bearer == NONE)
            break;
        self = object_state(world, bearer);
    }
    return storey;
}

// One that stands on another goes after it, to take up the velocity that it has settled on.
void characters_prepare(const Muster *muster) {
    World *world = muster->world;
    Outing *const outings = (Outing *)muster->scratch + muster->first, *const end = outings + muster->count;
    uint32_t top = 0;
    for (Outing *outing = outings; outing < end; ++outing) {
        uint32_t object = muster->objects[outing - outings];
        memset(outing, 0, offsetof(Outing, trip));
        outing->object = object;
        outing->body = object_body(world, object);
        outing->def = object_def(world, object);
        outing->self = object_write(world, object);
        outing->start = motion_read(world, outing->body)->position;
        outing->ground_body = outing->walker.collider = NONE;
        outing->storey = storey_of(world, outing->self);
        top = outing->storey > top ? outing->storey : top;
    }
    for (uint32_t storey = 0; storey <= top; ++storey) {
        for (Outing *outing = outings; outing < end; ++outing) {
            if (outing->storey != storey)
                continue;
            const Motion *motion = motion_read(world, outing->body);
            if (motion->kind == CN_DYNAMIC && !is_held(outing->self) &&
                character_walker(world, outing->object, motion->pose.rotation, &outing->walker))
                prepare(muster->step, outing);
            lean(world, outing);
        }
    }
}
