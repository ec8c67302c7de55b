// Casts each wheel down its strut, and describes the ground that it finds.
#include "systems/vehicles/vehicle.h"
#include "world/bodies/notes.h"
#include "world/contacts/gate.h"
#include "world/joints/links.h"
#include "world/queries/input.h"
#include "world/systems/prop.h"

// A face that is steeper to the strut than this cosine is a wall, which is for the chassis to meet.
#define LEAST_COSINE 0.3f
// A loose body is light if it has less than this part of the mass that a wheel bears.
#define LIGHT_SHARE 0.1f
// A slope is judged over a step's travel, or over this many seconds' if that is more,
#define LEAST_FORESIGHT (1.0f / 60)
// where it would lift or drop the wheel by this part of its radius.
#define LEAST_BUMP 0.01f
// A tyre gives by this part of its radius on an edge. A shape is cast from as far above its bump stop.
#define SQUASH 0.25f
// A bump stop looks a substep ahead, so a wheel that is to miss it must keep this part of its gap.
#define STOP_MARGIN 0.35f

// How many faces a wheel can look past.
enum { MOST_HITS = 16 };

typedef struct Feeler {
    const World *world;
    const Vehicle *vehicle;
    const Wheel *wheel;
    uint32_t last_collider; // That it stood on, or NONE.
    Vec heading;            // Of the wheel.
    Vec lead;               // How far it is from where the wheel is now.
    Placed probe;           // At the start of its path.
    float length;           // Of the path to where the wheel hangs free.
    float beyond;           // How much farther it looks.
    bool starts_inside;     // Of anything.
    float seconds;          // Of the step.
    bool may_be_sunk;       // It was on its bump stop, or is looking ahead.
} Feeler;

static bool is_apart_from_chassis(void *context, BodyId body, ColliderId collider) {
    (void)collider;
    const Feeler *feeler = context;
    uint32_t chassis = feeler->vehicle->body, other = id_index(body.value);
    return other != chassis && !joints_keep_apart(feeler->world, chassis, other);
}

static uint32_t cast(Feeler *feeler, Vec direction, float limit, cn_find find, Hit *hits) {
    Query query = {sizeof query, find, feeler->wheel->def->mask, .accept = is_apart_from_chassis, .context = feeler};
    Inquiry inquiry;
    inquiry_begin(&inquiry, feeler->world, &query, NULL, NULL);
    inquiry.probe = feeler->probe;
    inquiry.moves = true;
    inquiry.direction = direction;
    inquiry.limit = limit;
    inquiry.hits = hits;
    inquiry.capacity = find == CN_FIND_CLOSEST ? 1 : MOST_HITS;
    inquiry_run(&inquiry);
    return uint_min(inquiry.count, inquiry.capacity);
}

// A one-way collider takes a wheel up only within its travel, and then keeps it. A grid's one-way cell may not be what
// it stood on, and so may be higher only by what it can have closed on it.
static float one_way_depth(const Feeler *feeler, const Hit *hit) {
    const World *world = feeler->world;
    uint32_t id = id_index(hit->collider.value);
    if (id != feeler->last_collider)
        return feeler->wheel->def->travel;
    const Collider *collider = collider_read(world, id);
    if (collider->settings.one_way || !collider->has_one_way || feeler->may_be_sunk)
        return FLT_MAX;
    const Motion *chassis = motion_read(world, feeler->vehicle->body),
                 *ground = motion_read(world, id_index(hit->body.value));
    Vec velocity = vec_sub(point_velocity(chassis, motion_arm_to(chassis, hit->point)),
                           point_velocity(ground, motion_arm_to(ground, hit->point)));
    return feeler->wheel->def->travel + feeler->seconds * float_max(-vec_dot(velocity, hit->normal), 0) / LEAST_COSINE;
}

// The tyre is judged as a collider would be.
static bool is_solid(const Feeler *feeler, const Hit *hit, Rot rotation, Blend *blend) {
    const World *world = feeler->world;
    const WheelDef *def = feeler->wheel->def;
    uint32_t id = id_index(hit->collider.value);
    const Collider *ground = collider_read(world, id);
    Collider tyre = {.geometry = NONE, .is_plain = def->material.value == 0};
    tyre.settings.friction = def->friction;
    tyre.settings.friction_combine = def->friction_combine;
    if (!tyre.is_plain && map_find(&world->materials_by_id, def->material.value) != NONE)
        tyre.settings.material = def->material;
    Gate gate = {
        {ground, &tyre}, ROT_IDENTITY, note_has(world, feeler->vehicle->body, NOTE_DROPS), one_way_depth(feeler, hit)};
    Patch patch = {.normal = rot_unapply(rotation, hit->normal), .point_count = 1, .parts = {hit->part}};
    patch.points[0].separation = hit->distance - feeler->length;
    return gate_judge(world, &gate, &patch, blend) == CN_RESPONDS;
}

// A light thing cannot pass a wheel's load on to what is under it within a step, and would be shot out. So it feels a
// part that falls as the square of its mass, and to the wheel it seems so much the heavier.
static float reaction_on(const Vehicle *vehicle, const Motion *ground) {
    float least = LIGHT_SHARE * vehicle->mass / (float)vehicle->wheel_count;
    float lightness = ground->jointed ? 0 : least * heft_give(&ground->heft);
    return lightness > 1 ? 1 / (lightness * lightness) : 1;
}

static void face(const Feeler *feeler, Vec normal, Footprint *footprint) {
    Vec up = feeler->vehicle->heading.up;
    footprint->normal = normal;
    footprint->forward = vec_direction(spin_cross(vec_cross(up, feeler->heading), normal));
    footprint->side = right_of_heading(footprint->forward, normal);
    footprint->drift = vec_add_scaled(footprint->drift, normal, -vec_dot(footprint->drift, normal));
    footprint->cosine = vec_dot(normal, up);
}

static bool stand_on(Feeler *feeler, const Hit *hit, Footprint *footprint) {
    const Vehicle *vehicle = feeler->vehicle;
    feeler->starts_inside |= hit->starts_inside;
    if (hit->starts_inside || vec_dot(hit->normal, vehicle->heading.up) < LEAST_COSINE)
        return false;
    Rot rotation;
    Blend blend;
    collider_place(feeler->world, id_index(hit->collider.value), &rotation);
    if (!is_solid(feeler, hit, rotation, &blend))
        return false;

    // A level cylinder touches all across its tread, so the point is always taken from the middle.
    Vec axle = right_of_heading(feeler->heading, vehicle->heading.up);
    Pos point = pos_add(hit->point, vec_scale(axle, vec_dot(axle, pos_sub(feeler->probe.position, hit->point))));
    const Motion *ground = motion_read(feeler->world, id_index(hit->body.value));
    *footprint = (Footprint){
        .body = ground->id,
        .collider = id_index(hit->collider.value),
        .material = hit->material,
        .point = point,
        .drift = rot_apply(rotation, blend.surface_velocities[0]),
        .arms = {motion_arm_to(motion_read(feeler->world, vehicle->body), point), motion_arm_to(ground, point)},
        .compression = feeler->length - hit->distance,
        .friction = blend.friction,
        .rolling_resistance = blend.rolling_resistance + feeler->wheel->def->rolling_resistance,
        .reaction = reaction_on(vehicle, ground)};
    face(feeler, hit->normal, footprint);
    return true;
}

// The nearest hit nearly always serves. If it does not, the floor may yet be another part of the same collider.
static bool feel(Feeler *feeler, Footprint *footprint) {
    Hit hits[MOST_HITS];
    Vec down = vec_negate(feeler->vehicle->heading.up);
    float limit = feeler->length + feeler->beyond;
    if (cast(feeler, down, limit, CN_FIND_CLOSEST, hits) == 0)
        return false;
    if (stand_on(feeler, hits, footprint))
        return true;
    for (uint32_t i = 0, count = cast(feeler, down, limit, CN_FIND_EACH_PART, hits); i < count; ++i)
        if (stand_on(feeler, &hits[i], footprint))
            return true;
    return false;
}

// From the hub at its bump stop.
static Placed ray_of(const Feeler *feeler, const Motion *chassis, Vec hub) {
    Vec top = vec_add_scaled(hub, feeler->vehicle->heading.up, feeler->wheel->def->travel);
    return (Placed){{.type = SHAPE_BALL}, pos_add(chassis->position, top), ROT_IDENTITY};
}

// A shape starts a little above its bump stop. Where even that is in the ground, a ray will still find the surface.
// The shape may then have found only the edge of the next facet, so the higher of the two serves.
static void find_footprint(Feeler *feeler, const Motion *chassis, Footprint *footprint) {
    const Vehicle *vehicle = feeler->vehicle;
    const WheelDef *def = feeler->wheel->def;
    Vec hub = vec_add(rot_apply(chassis->pose.rotation, def->position), feeler->lead), up = vehicle->heading.up;
    if (def->cast != CN_CAST_RAY) {
        Rot rotation = wheel_rotation(vehicle->own.forward, vehicle->own.up, feeler->wheel->steering, 0);
        feeler->length = def->travel + SQUASH * def->radius;
        feeler->probe = (Placed){def->cast == CN_CAST_SPHERE ? (Shape){.type = SHAPE_BALL, .radius = def->radius}
                                                             : wheel_shape(def->radius, def->width),
                                 pos_add(chassis->position, vec_add_scaled(hub, up, feeler->length)),
                                 rot_mul(chassis->pose.rotation, rot_mul(rotation, WHEEL_SHAPE_TURN))};
        feel(feeler, footprint);
        if (!feeler->starts_inside)
            return;
    }
    feeler->length = def->travel + def->radius;
    feeler->probe = ray_of(feeler, chassis, hub);
    Footprint under;
    if (feel(feeler, &under) && (footprint->body == NONE || under.compression > footprint->compression))
        *footprint = under;
}

static float clamp_between(float value, float a, float b) {
    return float_clamp(value, float_min(a, b), float_max(a, b));
}

// Whether the hub could get to where the feeler is. If not, what that found may be the floor under a ramp.
static bool has_clear_way(Feeler *feeler, const Motion *chassis) {
    Hit hit;
    feeler->probe = ray_of(feeler, chassis, rot_apply(chassis->pose.rotation, feeler->wheel->def->position));
    return cast(feeler, vec_direction(feeler->lead), vec_length(feeler->lead), CN_FIND_CLOSEST, &hit) == 0;
}

// The solve takes the ground for a plane, and at speed the edge of a kerb would then be a ramp. So where a slope would
// move the wheel, it feels again where it is going, and takes the chord if that is gentler. It eases the slope no
// further than to the wheel's own course, or to square with the strut, so that a wheel stays on a ramp up to its lip.
//
// A bump stop would give the chassis the whole speed of the chord for the last of its height. So the tyre takes that
// up, and the stop mends it afterwards.
static void ease_slope(Feeler *feeler, const Motion *chassis, Footprint *footprint) {
    const WheelDef *def = feeler->wheel->def;
    const Motion *ground = motion_read(feeler->world, footprint->body);
    Vec up = feeler->vehicle->heading.up;
    Vec travel =
        vec_scale(vec_sub(point_velocity(chassis, footprint->arms[0]), point_velocity(ground, footprint->arms[1])),
                  float_max(feeler->seconds, LEAST_FORESIGHT));
    Vec lead = vec_add_scaled(travel, up, -vec_dot(travel, up));
    float rise = -vec_dot(lead, footprint->normal) / footprint->cosine;
    float gentlest = clamp_between(vec_dot(travel, up), 0, rise), least = LEAST_BUMP * def->radius;
    if (!(float_abs(rise - gentlest) > least))
        return;
    Footprint ahead = {.body = NONE, .compression = -FLT_MAX};
    feeler->lead = lead;
    feeler->beyond = float_max(-footprint->compression - float_min(rise, gentlest), 0);
    feeler->starts_inside = false;
    feeler->may_be_sunk = true;
    find_footprint(feeler, chassis, &ahead);
    float chord = clamp_between(ahead.compression - footprint->compression, gentlest, rise);
    float overrun = chord - vec_dot(travel, up) - (1 - STOP_MARGIN) * (def->travel - footprint->compression);
    float squash =
        float_max(float_min(overrun, float_min(rise - chord, SQUASH * def->radius + STOP_MARGIN * chord)), 0);
    float excess = rise - clamp_between(chord - squash, gentlest, rise);
    if (float_abs(excess) > 0.1f * least && has_clear_way(feeler, chassis))
        face(feeler,
             vec_direction(vec_add_scaled(footprint->normal, lead, excess * footprint->cosine / vec_dot(lead, lead))),
             footprint);
}

// It looks as far as the wheel will fall in the step, so that a hard landing is met in time.
static void cast_wheel(const Vehicle *vehicle, Wheel *wheel, World *world, float seconds) {
    const Heading *heading = &vehicle->heading;
    const Motion *chassis = motion_read(world, vehicle->body);
    uint32_t prop = item_head(world, vehicle->object, wheel->row)->prop;
    Vec arm = vec_add_scaled(vec_scale(heading->forward, wheel->ahead), heading->right, wheel->across);
    float fall = float_max(-vec_dot(point_velocity(chassis, arm), heading->up), 0) * seconds;
    const WheelState *last = item_read(world, vehicle->object, wheel->row);
    Feeler feeler = {world,
                     vehicle,
                     wheel,
                     prop_read(world, prop)->collider,
                     heading->forward,
                     .beyond = fall + 0.05f * wheel->def->radius,
                     .seconds = seconds,
                     .may_be_sunk = last->compression > 0.99f * wheel->def->travel};
    if (wheel->steering != 0)
        feeler.heading = vec_add_scaled(vec_scale(heading->forward, cn_cos(wheel->steering)), heading->right,
                                        cn_sin(wheel->steering));
    find_footprint(&feeler, chassis, &wheel->start);
    if (wheel_has_ground(wheel))
        ease_slope(&feeler, chassis, &wheel->start);
    memcpy(wheel->arms, wheel->start.arms, sizeof wheel->arms);
    prop_set(world, prop, vehicle->body, wheel->start.collider);
}

void vehicle_find_ground(Vehicle *vehicle, World *world, float seconds) {
    FOR_EACH_WHEEL(wheel, vehicle) { cast_wheel(vehicle, wheel, world, seconds); }
}

// A cast goes no farther from the hub than its travel and two radii, and is made again from where the wheel is going.
float vehicle_reach(const World *world, uint32_t object, float seconds) {
    const VehicleDef *def = object_def(world, object);
    const Motion *chassis = motion_read(world, object_body(world, object));
    float farthest = 0;
    for (uint32_t i = 0; i < def->wheel_count; ++i) {
        const WheelDef *wheel = &def->wheels[i];
        farthest = float_max(farthest, vec_length(vec_sub(wheel->position, chassis->size.centre)) + wheel->travel +
                                           2 * wheel->radius + wheel->width);
    }
    float speed = vec_length(chassis->velocity.linear) + spin_length(chassis->velocity.angular) * farthest;
    return float_max(farthest + speed * float_max(seconds, LEAST_FORESIGHT) - chassis->size.extent, 0);
}
