// A walker's casts and gaps, against the parts that are solid to it.
#include "systems/characters/walker.h"

#include "world/bodies/scale.h"
#include "world/contacts/gate.h"
#include "world/contacts/meeting.h"
#include "world/joints/links.h"

void walker_measure(Walker *walker) {
    const Shape *shape = &walker->shape;
    Vec up = rot_unapply(walker->rotation, walker->up);
    walker->bounds = shape_bounds(shape, (Transform){vec_splat(0), walker->rotation});
    walker->girth = walker->collider != NONE ? collider_read(walker->world, walker->collider)->inner_radius
                                             : float_max(shape_solid(shape).inner_radius, walker->skin);
    walker->sole = shape->radius - vec_dot(shape_support(shape, vec_negate(up)), up);
    walker->height = walker->sole + shape->radius + vec_dot(shape_support(shape, up), up);
}

Vec point_velocity(const World *world, uint32_t body, Pos point) {
    const Motion *motion = motion_read(world, body);
    Vec velocity = velocity_at(&motion->velocity, motion_arm_to(motion, point));
    float limit = world->state->settings.max_linear_speed;
    return vec_scale(velocity, limit / float_max(vec_length(velocity), limit));
}

// One cast or gathering.
typedef struct Feeler {
    const Walker *walker;
    Shape shape;
    Pos position;
    Vec direction; // Zero in a gathering.
    float limit;
    float least_closing; // What it starts in is let by unless it is closed on faster than this.
    Brushes *brushes;
    uint32_t capacity;

    // The collider in hand.
    uint32_t collider;
    Placed target;
    Probe probe;
    bool overlaps;
} Feeler;

static bool sees(const Feeler *feeler, uint32_t collider) {
    const Walker *walker = feeler->walker;
    const World *world = walker->world;
    const Proxy *proxy = proxy_read(world, collider);
    if (proxy->body == walker->ignored_body || walker->sees == (proxy->dynamic ? SEES_FIXED : SEES_DYNAMIC))
        return false;
    if (walker->sees == SEES_MOVING && vec_equal(point_velocity(world, proxy->body, feeler->position), vec_splat(0)))
        return false;
    if (walker->convoy.least > 0 && is_in_convoy(point_velocity(world, proxy->body, feeler->position), walker->convoy))
        return false;
    if (walker->inquiry)
        return inquiry_sees(walker->inquiry, collider);
    const Proxy *own = proxy_read(world, walker->collider);
    return proxies_see_each_other(own, proxy) &&
           (walker->ignores_joints || !joints_keep_apart(world, own->body, proxy->body));
}

// It is on top of a one-way collider only if it is no deeper than a body would be forgiven.
static bool is_solid(const Feeler *feeler, Vec normal, uint32_t part, float gap) {
    const Walker *walker = feeler->walker;
    const World *world = walker->world;
    const Collider *collider = collider_read(world, feeler->collider);
    bool is_inside = gap < -2 * world->state->settings.slop &&
                     !(collider->settings.one_way && feeler->collider == walker->ground_collider);
    if (collider_is_one_way_at(world, collider, part) &&
        (walker->drops || is_inside || !is_in_cone(&collider->settings, normal)))
        return false;
    return walker->collider == NONE || world->rules.count == 0 ||
           blend_parts(world, collider, collider_read(world, walker->collider), (uint32_t[]){part, 0}).responds;
}

static bool brush_before(const World *world, const Brush *a, const Brush *b) {
    if (a->distance != b->distance)
        return a->distance < b->distance;
    if (a->collider == b->collider)
        return a->part < b->part;
    uint32_t body_a = proxy_read(world, a->collider)->body, body_b = proxy_read(world, b->collider)->body;
    return body_a != body_b
               ? body_key(world, body_a) < body_key(world, body_b)
               : collider_read(world, a->collider)->settings.key < collider_read(world, b->collider)->settings.key;
}

// Takes a point and a normal in the collider's frame.
static void keep(Feeler *feeler, Vec point, Vec normal, uint32_t part, float distance) {
    const Placed *target = &feeler->target;
    Brush brush = {feeler->collider, part, pos_add(target->position, rot_apply(target->rotation, point)),
                   rot_apply(target->rotation, normal), distance};
    Brush *items = feeler->brushes->items;
    uint32_t place = feeler->brushes->count;
    feeler->brushes->count += place < feeler->capacity;
    for (; place > 0 && brush_before(feeler->walker->world, &brush, &items[place - 1]); --place)
        if (place < feeler->capacity)
            items[place] = items[place - 1];
    if (place < feeler->capacity)
        items[place] = brush;
}

// Two convex shapes that are not closing never will, so what it starts in and is not entering is let by.
static void report_cast(void *context, const Finding *finding) {
    Feeler *feeler = context;
    float closing = -vec_dot(rot_apply(feeler->target.rotation, finding->normal), feeler->direction);
    if ((finding->overlaps && closing <= feeler->least_closing) ||
        !is_solid(feeler, finding->normal, finding->parts[0], finding->overlaps ? -FLT_MAX : 0))
        return;
    keep(feeler, finding->point_a, finding->normal, finding->parts[0], finding->distance);
    feeler->limit = feeler->probe.limit = float_min(feeler->limit, finding->distance);
}

static void report_gap(void *context, const Finding *finding) {
    Feeler *feeler = context;
    feeler->overlaps |= finding->overlaps;
    if (!finding->overlaps && is_solid(feeler, finding->normal, finding->parts[0], finding->distance))
        keep(feeler, finding->point_a, finding->normal, finding->parts[0], finding->distance);
}

// Probes do not say how deep an overlap is, and contacts do.
static void gather_overlaps(Feeler *feeler, Transform pose) {
    float slop = feeler->walker->world->state->settings.slop;
    Approach approach = {&feeler->target.shape, &feeler->shape, pose, vec_splat(0), slop, slop};
    Patch patches[MAX_PATCHES];
    uint32_t count = collide(&approach, &(TouchCache){0}, patches, &(float){0});
    for (const Patch *patch = patches; patch < patches + count; ++patch) {
        float gap = patch_separation(patch);
        if (gap <= feeler->limit && is_solid(feeler, patch->normal, patch->parts[0], gap))
            keep(feeler, vec_add_scaled(patch_middle(patch, slop), patch->normal, -gap), patch->normal, patch->parts[0],
                 gap);
    }
}

static void feel_collider(void *context, uint32_t collider) {
    Feeler *feeler = context;
    if (!sees(feeler, collider))
        return;
    Placed *target = &feeler->target;
    *target = collider_placed(feeler->walker->world, feeler->collider = collider);
    if (target->shape.type == SHAPE_PLANE)
        slide_plane(target, feeler->position);
    Rot back = rot_invert(target->rotation);
    Transform pose = {rot_apply(back, pos_sub(feeler->position, target->position)),
                      rot_mul(back, feeler->walker->rotation)};
    bool moves = !vec_equal(feeler->direction, vec_splat(0));
    feeler->probe = (Probe){feeler->limit, moves, .report = moves ? report_cast : report_gap, .context = feeler};
    feeler->overlaps = false;
    probe_shapes(&feeler->probe, &target->shape, &feeler->shape, pose, rot_apply(back, feeler->direction));
    if (feeler->overlaps)
        gather_overlaps(feeler, pose);
}

static void feel(Feeler *feeler, Bounds bounds) {
    const World *world = feeler->walker->world;
    bounds = bounds_in_world(bounds_widen(bounds, BOUNDS_ROUNDING), feeler->position);
    feeler->brushes->count = 0;
    bool sees_static = feeler->walker->sees == SEES_ALL || feeler->walker->sees == SEES_FIXED;
    for (int tree = sees_static ? STATIC_TREE : SLEEPING_TREE; tree < SENSOR_TREE; ++tree)
        tree_query(forest_nodes(&world->forest), world->state->trees[tree].root, bounds, feel_collider, feeler);
}

void walker_gather(const Walker *walker, Pos position, float reach, Brushes *brushes) {
    Feeler feeler = {walker, walker->shape, position, .limit = reach, .brushes = brushes, MOST_BRUSHES};
    feel(&feeler, bounds_widen(walker->bounds, reach));
}

bool walker_fits(const Walker *walker, Pos position) {
    Brushes brushes;
    walker_gather(walker, position, 0, &brushes);
    return brushes.count == 0;
}

static bool feel_first(Feeler *feeler, Bounds bounds, Brush *brush) {
    Brushes brushes;
    feeler->brushes = &brushes;
    feeler->capacity = 1;
    feel(feeler, bounds_sweep(bounds, vec_scale(feeler->direction, feeler->limit)));
    feeler->brushes = NULL;
    if (brushes.count > 0)
        *brush = brushes.items[0];
    return brushes.count > 0;
}

// It goes on past the end, since what stops a whole skin is met later by half of one.
bool walker_cast(const Walker *walker, Pos position, Vec direction, float distance, Brush *brush) {
    float half = 0.5f * walker->skin;
    Feeler feeler = {walker, walker->shape, position, direction, .limit = distance + 16 * half};
    feeler.least_closing = walker->leaves ? 2 : 0.2f * half / float_max(distance, 200 * half);
    feeler.shape.radius += half;
    if (!feel_first(&feeler, bounds_widen(walker->bounds, half), brush))
        return false;
    float closing = -vec_dot(brush->normal, direction), met = brush->distance;
    brush->distance = met * closing > half ? met - half / closing : 0;
    return met <= distance || (brush->distance < distance && closing > 1.0f / 16);
}

bool walker_ray(const Walker *walker, Pos origin, Vec direction, float distance, Brush *brush) {
    Feeler feeler = {walker, {.type = SHAPE_BALL}, origin, direction, distance, .least_closing = -2};
    return feel_first(&feeler, (Bounds){0}, brush);
}
