// Finds what sensors overlap at the end of a step, and what crossed them on the way. Only what moved or was edited is
// looked at, so sensors among sleeping and static bodies cost nothing. Most visits go on as they were, and most
// near misses too: a glance settles those, and only the rest are listed, sorted and probed.
#include "base/sort.h"
#include "geometry/glance.h"
#include "geometry/probe.h"
#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/events/event.h"
#include "world/events/touch.h"
#include "world/pairs/proxy.h"
#include "world/sweeps/course.h"

enum { VISIT_CHUNK = 64, VISITS_PER_WORKER = 256 };

// An overlap ends only this part of the slop out, and a crossing must go as far in, so that rounding decides neither.
#define SENSOR_SKIN 0.2f

// A sensor and a collider that may overlap it.
typedef struct Visit {
    uint32_t colliders[2];
    uint32_t touch; // Or NONE.
    bool overlaps;  // At the end of the step.
    float entry;    // When in the step a new overlap began, or NEVER.
} Visit;

// A collider as glances are taken from it.
typedef struct Vantage {
    uint32_t collider;
    bool can_be_sounded;
    Shape shape;
    Pos origin;
    Rot inward;
} Vantage;

typedef struct Survey {
    Step *step;
    uint32_t count, collider;
    const Motion *motion; // That collider's.
    bool is_short;        // Of memory, for the present collider.
    Vantage vantage;      // The last, since one sensor often has many visitors.
} Survey;

cn_status reserve_sensors(Step *step) {
    World *world = step->world;
    if (!world_has_sensors(world))
        return CN_OK;
    size_t likely =
        4 * ((size_t)world->touches.count + world->motions.awake.count + world->searches.count + SPARE_TOUCHES);
    TRY(world_reserve_scratch(world, SCRATCH_EDITED, world->searches.count, sizeof(uint32_t)));
    return world_reserve_scratch(world, SCRATCH_VISITS, 2 * likely, sizeof(Visit));
}

// The buffer is twice as long as the list, for sorting.
static void add_visit(Survey *survey, uint32_t sensor, uint32_t visitor, uint32_t touch) {
    World *world = survey->step->world;
    Buffer *buffer = &world->scratch[SCRATCH_VISITS];
    if (buffer_grow(&world->memory, buffer, 2 * ((size_t)survey->count + 1), sizeof(Visit)))
        ((Visit *)buffer->data)[survey->count++] = (Visit){{sensor, visitor}, touch, false, NEVER};
    else
        survey->is_short = true;
}

static Vantage vantage_of(const World *world, uint32_t id, const Motion *motion) {
    const Collider *collider = collider_read(world, id);
    Shape shape = collider_shape(world, collider);
    Transform pose = collider_pose_in_world(collider, motion);
    return (Vantage){id, shape_can_be_sounded(&shape), shape, pos_add(motion->position, pose.position),
                     rot_invert(pose.rotation)};
}

static const Motion *motion_of(const Survey *survey, uint32_t collider) {
    const World *world = survey->step->world;
    return collider == survey->collider ? survey->motion : motion_read(world, proxy_read(world, collider)->body);
}

// At the end of the step, from the larger of the two. The answer is the same whichever of them is being surveyed.
static Glance glance(Survey *survey, uint32_t sensor, uint32_t visitor) {
    const World *world = survey->step->world;
    bool is_from_sensor = bounds_girth(proxy_read(world, sensor)->fat) >= bounds_girth(proxy_read(world, visitor)->fat);
    uint32_t large = is_from_sensor ? sensor : visitor, small = is_from_sensor ? visitor : sensor;
    Vantage *vantage = &survey->vantage;
    if (vantage->collider != large)
        *vantage = vantage_of(world, large, motion_of(survey, large));
    const Collider *collider = collider_read(world, small);
    const Motion *motion = motion_of(survey, small);
    Vec centre = rot_apply(vantage->inward, vec_add(pos_sub(motion->position, vantage->origin), motion->pose.arm));
    // A static collider's reach is not kept, and a plane has none.
    if (vantage->can_be_sounded && motion->kind != CN_STATIC && collider->shape.type != SHAPE_PLANE) {
        Glance seen = glance_at_ball(shape_sound(&vantage->shape, centre), collider->reach + collider->shape.radius);
        if (seen != GLANCE_UNSURE)
            return seen;
    }
    Shape room;
    Transform body = {centre, rot_mul(vantage->inward, motion->pose.rotation)};
    return glance_at_shapes(&vantage->shape, collider_lend_shape(world, collider, &room),
                            transform_mul(body, collider_pose(collider, motion->size.centre)));
}

static bool is_fast(const Survey *survey, uint32_t collider) {
    const Flight *flight = survey->step->flight_count > 0 ? flight_of(survey->step, motion_of(survey, collider)) : NULL;
    return flight && flight->is_fast;
}

static void meet(void *context, uint32_t other) {
    Survey *survey = context;
    const World *world = survey->step->world;
    const Proxy *proxy = proxy_read(world, survey->collider);
    uint32_t sensor = proxy->sensor ? survey->collider : other, visitor = proxy->sensor ? other : survey->collider;
    if (survey->is_short || sensor_is_visited(world, sensor, visitor) ||
        !proxies_see_each_other(proxy, proxy_read(world, other)))
        return;
    if (is_fast(survey, sensor) || is_fast(survey, visitor) || glance(survey, sensor, visitor) != GLANCE_APART)
        add_visit(survey, sensor, visitor, NONE);
}

static void defer(Step *step, uint32_t collider) {
    proxy_request_search(step->world, collider);
    ++step->profile.deferred_colliders;
}

static void survey_collider(Survey *survey, uint32_t collider, const Motion *motion) {
    const World *world = survey->step->world;
    const Proxy *proxy = proxy_read(world, collider);
    const Flight *flight = flight_of(survey->step, motion);
    // A body without a flight has not moved far from where its fat bounds were fitted.
    Bounds bounds = flight ? course_bounds(survey->step, flight, collider, 0)
                           : bounds_widen(proxy->fat, motion->moved ? SWEEP_DEPTH * motion->size.inner_radius : 0);
    survey->collider = collider;
    survey->motion = motion;
    survey->is_short = false;
    FOR_EACH_TOUCH_END(end, world, collider) {
        const Touch *touch = touch_read(world, end / 2);
        bool is_left_to_visitor = proxy->sensor && body_is_awake(world, proxy_read(world, touch->colliders[1])->body);
        if (touch->response == CN_OFF_SENSOR && !is_left_to_visitor &&
            glance(survey, touch->colliders[0], touch->colliders[1]) != GLANCE_OVERLAPS)
            add_visit(survey, touch->colliders[0], touch->colliders[1], end / 2);
    }
    for (int tree = proxy->sensor ? STATIC_TREE : SENSOR_TREE; tree < (proxy->sensor ? SENSOR_TREE : TREE_COUNT);
         ++tree)
        tree_query(forest_nodes(&world->forest), world->state->trees[tree].root, bounds, meet, survey);
    if (survey->is_short)
        defer(survey->step, collider);
}

static bool visit_before(const void *first, const void *second) {
    const uint32_t *a = ((const Visit *)first)->colliders, *b = ((const Visit *)second)->colliders;
    return a[0] != b[0] ? a[0] < b[0] : a[1] < b[1];
}

// Lists once each sensor and visitor that may have news, with their touch if they have one.
static uint32_t list_visits(Step *step) {
    const World *world = step->world;
    Survey survey = {.step = step, .vantage.collider = NONE};
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot) {
        const Motion *motion = table_read(&world->motions.awake, slot);
        FOR_EACH_COLLIDER(collider, world, motion->id) { survey_collider(&survey, collider, motion); }
    }
    for (uint32_t i = 0; i < step->edited_count; ++i) {
        uint32_t collider = ((const uint32_t *)world->scratch[SCRATCH_EDITED].data)[i];
        survey_collider(&survey, collider, motion_read(world, proxy_read(world, collider)->body));
    }
    Visit *visits = world->scratch[SCRATCH_VISITS].data;
    sort_items(visits, visits + survey.count, survey.count, sizeof *visits, visit_before);
    uint32_t count = 0;
    for (uint32_t i = 0; i < survey.count; ++i)
        if (count == 0 || memcmp(visits[i].colliders, visits[count - 1].colliders, sizeof visits->colliders) != 0)
            visits[count++] = visits[i];
    return count;
}

static bool are_within(const Meeting *meeting, float limit) {
    Probe probe = {.limit = limit, .wants_any = true};
    probe_shapes(&probe, &meeting->shapes[0], &meeting->shapes[1], meeting->pose, vec_splat(0));
    return probe.has_found;
}

static void examine(const Step *step, Visit *visit) {
    float skin = SENSOR_SKIN * colliders_slop(step->world, visit->colliders);
    Crossing crossing = crossing_of(step, visit->colliders);
    Meeting meeting = crossing_at(&crossing, 1, NULL);
    visit->overlaps = are_within(&meeting, visit->touch != NONE ? skin : 0);
    if (visit->touch != NONE)
        return;
    if (crossing_is_fast(&crossing)) {
        meeting = crossing_at(&crossing, 0, NULL);
        visit->entry = are_within(&meeting, 0) ? 0 : crossing_time(&crossing, 0, skin);
    }
    if (visit->overlaps)
        visit->entry = float_min(visit->entry, 1);
}

static void examine_range(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Step *step = context;
    for (uint32_t i = first; i < end; ++i)
        examine(step, (Visit *)step->world->scratch[SCRATCH_VISITS].data + i);
}

static void raise_at(const Step *step, cn_event_type type, const uint32_t colliders[2], float time) {
    World *world = step->world;
    Crossing crossing = crossing_of(step, colliders);
    Velocity velocities[2];
    Meeting meeting = crossing_at(&crossing, time, velocities);
    Proximity proximity;
    Sight sight = shapes_are_within(&meeting.shapes[0], &meeting.shapes[1], meeting.pose,
                                    margin_at(world, colliders_scale(world, colliders)), &proximity)
                      ? meeting_sight(&meeting, proximity.point_a, proximity.normal, proximity.parts, velocities)
                      : (Sight){.point = meeting.placings[1].centre};
    Event event = event_between(world, type, CN_OFF_SENSOR, colliders, &sight, NULL);
    event_raise(world, &event);
}

static void raise_stays(const Step *step, uint32_t collider) {
    const World *world = step->world;
    FOR_EACH_TOUCH_END(end, world, collider) {
        const Touch *touch = touch_read(world, end / 2);
        if (touch->response == CN_OFF_SENSOR &&
            (end % 2 == 0 || !collider_read(world, touch->colliders[0])->settings.stay_events))
            raise_at(step, CN_SENSOR_STAY, touch->colliders, 1);
    }
}

static void begin_visit(Step *step, const Visit *visit) {
    if (!events_allow_touch(step)) {
        defer(step, visit->colliders[1]);
        return;
    }
    raise_at(step, CN_SENSOR_BEGIN, visit->colliders, visit->entry);
    uint32_t touch = touch_add(step->world, visit->colliders, CN_OFF_SENSOR);
    if (!visit->overlaps)
        touch_end(step->world, touch, true);
}

void report_sensors(Step *step) {
    World *world = step->world;
    if (!world_has_sensors(world))
        return;
    uint32_t count = list_visits(step);
    workers_for(&world->workers, count / VISITS_PER_WORKER, count, VISIT_CHUNK, examine_range, step);
    const Visit *visits = world->scratch[SCRATCH_VISITS].data;
    for (uint32_t i = 0; i < count; ++i)
        if (visits[i].touch != NONE && !visits[i].overlaps)
            touch_end(world, visits[i].touch, true);
    for (uint32_t row = 0; row < world->stayers.count; ++row)
        raise_stays(step, *(const uint32_t *)table_read(&world->stayers, row));
    for (uint32_t i = 0; i < count; ++i)
        if (visits[i].entry != NEVER)
            begin_visit(step, &visits[i]);
}
