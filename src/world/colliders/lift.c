// Lifts the bodies that an edit of a height field would bury. A surface has two sides, so contacts would push them
// down.
//
// Each body rises by the most that anything asks of it: the new ground, a body below it less the gap between them, or a
// body that it is jointed to. All is measured before anything moves, so the order of asking cannot change the answer.
#include "world/colliders/lift.h"

#include "base/sort.h"
#include "geometry/probe.h"
#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/contacts/gate.h"
#include "world/contacts/meeting.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"

// A body carries another only by a surface whose normal has this much of the way up. Otherwise it slides past.
#define LEAST_BEARING 0.1f

#define MISSES FLT_MAX

typedef struct Lift {
    uint64_t key;
    Pos position; // Where it ends.
    uint32_t body;
    float height;
    uint32_t next;   // Of those that wait.
    bool is_waiting; // It has yet to pass its height on.
} Lift;

typedef struct Plan {
    World *world;
    uint32_t ground;
    const Shape *field;
    Vec up;
    uint32_t count, first_waiting, last_waiting;
    float greatest;  // Of the heights.
    bool is_short;   // Of memory.
    uint32_t bearer; // The collider that is passing a height on.
    float borne_height;
} Plan;

static Lift *lift_row(const World *world, uint32_t row) { return (Lift *)world->scratch[SCRATCH_LIFTS].data + row; }

// Adds one if the body has none. Returns NONE if there is no memory.
static uint32_t row_for(Plan *plan, uint32_t body) {
    World *world = plan->world;
    uint32_t *row = (uint32_t *)world->scratch[SCRATCH_LIFT_ROWS].data + body;
    if (*row < plan->count && lift_row(world, *row)->body == body)
        return *row;
    // The buffer is twice as long as the list, for sorting.
    plan->is_short |=
        !buffer_grow(&world->memory, &world->scratch[SCRATCH_LIFTS], 2 * ((size_t)plan->count + 1), sizeof(Lift));
    if (plan->is_short)
        return NONE;
    *lift_row(world, plan->count) = (Lift){.key = body_key(world, body), .body = body};
    return *row = plan->count++;
}

static Vec free_way_up(const Plan *plan, uint32_t body) {
    return vec_unlocked(plan->up, body_locks(&body_read(plan->world, body)->settings));
}

static void ask(Plan *plan, uint32_t body, float height) {
    if (!(height > 0) || body == proxy_read(plan->world, plan->ground)->body ||
        vec_dot(free_way_up(plan, body), plan->up) < 0.9999f)
        return;
    uint32_t row = row_for(plan, body);
    if (row == NONE || height <= lift_row(plan->world, row)->height)
        return;
    Lift *lift = lift_row(plan->world, row);
    lift->height = height;
    plan->greatest = float_max(plan->greatest, height);
    if (lift->is_waiting)
        return;
    lift->is_waiting = true;
    lift->next = NONE;
    *(plan->first_waiting == NONE ? &plan->first_waiting : &lift_row(plan->world, plan->last_waiting)->next) = row;
    plan->last_waiting = row;
}

static bool may_collide(const World *world, uint32_t collider, uint32_t other) {
    const Proxy *a = proxy_read(world, collider), *b = proxy_read(world, other);
    return proxies_may_meet(a, b) && !joints_keep_apart(world, a->body, b->body);
}

static Meeting meeting_now(const World *world, uint32_t a, uint32_t b) {
    return meeting_of(world, (const uint32_t[]){a, b}, placing_of(motion_read(world, proxy_read(world, a)->body)),
                      placing_of(motion_read(world, proxy_read(world, b)->body)));
}

typedef struct Cast {
    const World *world;
    Probe probe;
    Gate gate;
    Vec direction;
    float distance;
} Cast;

static void take_if_solid(void *context, const Finding *finding) {
    Cast *cast = context;
    Patch patch = {.normal = finding->normal, .point_count = 1, .parts = {finding->parts[0], finding->parts[1]}};
    Blend blend;
    bool slides = cast->probe.skin > 0 && vec_dot(finding->normal, cast->direction) > -LEAST_BEARING;
    if (!slides && gate_judge(cast->world, &cast->gate, &patch, &blend) == CN_RESPONDS)
        cast->distance = cast->probe.limit = float_min(cast->distance, finding->distance);
}

// How far b goes along a unit direction in a's frame before it meets what would stop it, or MISSES.
static float cast_solid(const World *world, const Meeting *meeting, Vec direction, Probe probe) {
    Cast cast = {world, probe,
                 gate_between(world, meeting->colliders[0], meeting->colliders[1], meeting->pose.rotation), direction,
                 MISSES};
    cast.probe.moves = true;
    cast.probe.report = take_if_solid;
    cast.probe.context = &cast;
    probe_shapes(&cast.probe, &meeting->shapes[0], &meeting->shapes[1], meeting->pose, direction);
    return cast.distance;
}

// How far b must move to be wholly over a field, or for a `side` of -1 wholly under it. That is negative if it has room
// to spare, and -MISSES if no such move would bring it to the field.
static float way_clear(const World *world, Meeting meeting, const Shape *field, float side) {
    Bounds whole = shape_bounds(field, (Transform){vec_splat(0), ROT_IDENTITY});
    Bounds piece = shape_bounds(&meeting.shapes[1], meeting.pose);
    float over = whole.high.y - piece.low.y + world_margin(world),
          under = piece.high.y - whole.low.y + world_margin(world), start = side > 0 ? over : under;
    Vec direction = vec_scale(vec_unit(1), -side);
    meeting.shapes[0] = *field;
    meeting.pose.position.y += side * start;
    if (side > 0) {
        float distance = cast_solid(world, &meeting, direction, (Probe){.limit = over + under});
        return distance == MISSES ? -MISSES : start - distance;
    }
    // From below, a one-way field is not solid, but it is still what the piece is over or under.
    Strike strike;
    return shapes_strike(field, &meeting.shapes[1], meeting.pose, vec_scale(direction, over + under), &strike)
               ? start - strike.fraction * (over + under)
               : -MISSES;
}

static float body_way_clear(const Plan *plan, uint32_t body, const Shape *field, float side) {
    const World *world = plan->world;
    float way = -MISSES;
    FOR_EACH_COLLIDER(collider, world, body) {
        if (may_collide(world, plan->ground, collider))
            way = float_max(way, way_clear(world, meeting_now(world, plan->ground, collider), field, side));
    }
    return way;
}

// A body counts as over the old ground if that is the nearer way out of it.
static float height_from_ground(const Plan *plan, uint32_t body) {
    const World *world = plan->world;
    float height = body_way_clear(plan, body, plan->field, 1), slop = slop_at(world, bodies_scale(world, body, body));
    if (height <= float_min(slop, 0.5f * motion_read(world, body)->size.inner_radius))
        return 0;
    Shape old = collider_shape(world, collider_read(world, plan->ground));
    float sunk = body_way_clear(plan, body, &old, 1);
    bool was_over = sunk != -MISSES && (sunk <= 0 || sunk < body_way_clear(plan, body, &old, -1));
    // Casts that start from different heights round differently.
    return was_over && height - sunk > 0.2f * slop ? height : 0;
}

static void list_near_ground(void *context, uint32_t collider) {
    Plan *plan = context;
    if (proxy_read(plan->world, collider)->dynamic && may_collide(plan->world, plan->ground, collider))
        row_for(plan, proxy_read(plan->world, collider)->body);
}

static void bear(void *context, uint32_t collider) {
    Plan *plan = context;
    const World *world = plan->world;
    if (!proxy_read(world, collider)->dynamic || !may_collide(world, plan->bearer, collider))
        return;
    Meeting meeting = meeting_now(world, collider, plan->bearer);
    float thickness =
        float_min(collider_read(world, collider)->inner_radius, collider_read(world, plan->bearer)->inner_radius);
    Probe probe = {.limit = plan->borne_height,
                   .skin = float_clamp(2 * colliders_slop(world, meeting.colliders), FLT_MIN, 0.5f * thickness),
                   .way = plan->greatest};
    float gap = cast_solid(world, &meeting, rot_unapply(meeting.frame.rotation, plan->up), probe);
    ask(plan, proxy_read(world, collider)->body, plan->borne_height - gap);
}

static void visit_movers(Plan *plan, Bounds bounds, void (*visit)(void *context, uint32_t collider)) {
    for (int tree = SLEEPING_TREE; tree <= AWAKE_TREE; ++tree)
        tree_query(forest_nodes(&plan->world->forest), plan->world->state->trees[tree].root, bounds, visit, plan);
}

static void pass_on(Plan *plan, uint32_t body, float height) {
    const World *world = plan->world;
    plan->borne_height = height;
    FOR_EACH_COLLIDER(collider, world, body) {
        plan->bearer = collider;
        visit_movers(plan, bounds_sweep(proxy_read(world, collider)->fat, vec_scale(plan->up, height)), bear);
    }
    FOR_EACH_JOINT_END(end, world, body) {
        if (end_motion(world, joint_partner(world, end))->kind == CN_DYNAMIC)
            ask(plan, joint_partner(world, end), height);
    }
}

static bool lift_before(const void *a, const void *b) { return ((const Lift *)a)->key < ((const Lift *)b)->key; }

cn_status lifts_plan(World *world, uint32_t ground, const Shape *field, Bounds region, uint32_t *count) {
    Buffer *rows = &world->scratch[SCRATCH_LIFT_ROWS];
    if (rows->size < world->bodies.count * sizeof(uint32_t)) {
        TRY(world_reserve_scratch(world, SCRATCH_LIFT_ROWS, world->bodies.count, sizeof(uint32_t)));
        memset(rows->data, 0, rows->size);
    }
    const Motion *motion = motion_read(world, proxy_read(world, ground)->body);
    Vec up = rot_apply(collider_pose_in_world(collider_read(world, ground), motion).rotation, vec_unit(1));
    Plan plan = {.world = world, .ground = ground, .field = field, .up = up, .first_waiting = NONE};
    visit_movers(&plan, region, list_near_ground);
    for (uint32_t row = 0; row < plan.count; ++row)
        ask(&plan, lift_row(world, row)->body, height_from_ground(&plan, lift_row(world, row)->body));
    while (plan.first_waiting != NONE) {
        Lift *lift = lift_row(world, plan.first_waiting);
        plan.first_waiting = lift->next;
        lift->is_waiting = false;
        pass_on(&plan, lift->body, lift->height);
    }
    if (plan.is_short)
        return FAIL_MEMORY(&world->error);

    *count = 0;
    for (uint32_t row = 0; row < plan.count; ++row) {
        Lift lift = *lift_row(world, row);
        if (lift.height == 0)
            continue;
        lift.position =
            pos_add(motion_read(world, lift.body)->position, vec_scale(free_way_up(&plan, lift.body), lift.height));
        TRY(body_check_value(BODY_POSITION, "lifted position", &lift.position, &world->error));
        *lift_row(world, (*count)++) = lift;
    }
    if (*count > 0)
        sort_items(lift_row(world, 0), lift_row(world, *count), *count, sizeof(Lift), lift_before);
    return CN_OK;
}

void lifts_apply(World *world, uint32_t count, cn_wake wake) {
    for (uint32_t row = 0; row < count; ++row) {
        const Lift *lift = lift_row(world, row);
        body_teleport(world, lift->body, lift->position, pose_attitude(&motion_read(world, lift->body)->pose), wake);
    }
}
