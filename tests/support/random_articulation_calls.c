// The random calls that make, write, aim, change and remove articulations.
#include "support/articulations.h"
#include "support/caller.h"
#include "support/random_joints.h"
#include "world/articulations/definition.h"
#include "world/world.h"

enum { MOST_JOINTS = 6 };

static const char *const names[] = {NULL, "", "arm", "doll"};

// The choice goes by key, and allocates nothing.
static ArticulationId pick_articulation(Caller *caller) {
    ArticulationId ids[32] = {0};
    uint32_t count = 0;
    (void)CN(world_get_articulations)(caller->world, ids, COUNT_OF(ids), &count);
    ArticulationId chosen = ids[random_below(&caller->draw->random, uint_min(count, COUNT_OF(ids)))];
    chosen.value += one_in(caller->draw, 50) ? id_make(1, 0) : 0;
    return chosen;
}

static bool is_among(BodyId body, const BodyId *bodies, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        if (bodies[i].value == body.value)
            return true;
    return false;
}

// It nearly always takes only joints that keep the list a tree.
cn_status call_articulation_create(Caller *caller) {
    Draw *draw = caller->draw;
    JointId joints[MOST_JOINTS];
    BodyId bodies[2 * MOST_JOINTS] = {0};
    uint32_t count = 0, axes;
    for (int attempt = 0; attempt < 24 && count < MOST_JOINTS; ++attempt) {
        JointDef def = CN(joint_defaults)(CN_JOINT_FILTER);
        ArticulationId owner = {0};
        joints[count] = pick_joint(caller);
        (void)CN(joint_get)(caller->world, joints[count], &def);
        (void)CN(joint_get_articulation)(caller->world, joints[count], &owner);
        bool extends = is_among(def.body_a, bodies, 2 * count) != is_among(def.body_b, bodies, 2 * count);
        if (one_in(draw, 150) || (joint_free_axes(&def, &axes) && owner.value == 0 && (count == 0 || extends))) {
            bodies[2 * (size_t)count] = def.body_a, bodies[2 * (size_t)count + 1] = def.body_b;
            ++count;
        }
    }
    ArticulationDef def = articulation_of(joints, count);
    def.name = PICK(draw, names);
    if (one_in(draw, 2))
        def.key = random_below(&draw->random, 20);
    if (one_in(draw, 4))
        def.base = bodies[random_below(&draw->random, 2 * count)];
    ArticulationId id;
    TRY(CN(articulation_create)(caller->world, &def, &id));
    caller->result = id.value;
    return CN_OK;
}

cn_status call_articulation_set(Caller *caller) {
    Draw *draw = caller->draw;
    ArticulationId id = pick_articulation(caller);
    ArticulationDef def = CN(articulation_defaults)();
    (void)CN(articulation_get)(caller->world, id, &def);
    if (one_in(draw, 2))
        def.name = PICK(draw, names);
    def.user_value = random_below(&draw->random, 3);
    def.key += one_in(draw, 10);
    return CN(articulation_set)(caller->world, id, &def);
}

cn_status call_articulation_remove(Caller *caller) {
    return CN(articulation_remove)(caller->world, pick_articulation(caller));
}

// NULL two times in three.
static const double *draw_numbers(Draw *draw, double *numbers, uint32_t count, float most) {
    for (uint32_t i = 0; i < count; ++i)
        numbers[i] = one_in(draw, 300) ? NAN : draw_float(draw, -most, most);
    return one_in(draw, 3) ? numbers : NULL;
}

cn_status call_articulation_write(Caller *caller) {
    Draw *draw = caller->draw;
    ArticulationId id = pick_articulation(caller);
    Coordinates all = CN(articulation_exists)(caller->world, id) ? coordinates_of(caller->world, id) : (Coordinates){0};
    cn_coordinate_values values = {.count = all.count + one_in(draw, 30)};
    values.positions = draw_numbers(draw, all.positions, all.count, one_in(draw, 5) ? 4 : 0.5f);
    values.velocities = draw_numbers(draw, all.velocities, all.count, 2);
    values.targets = draw_numbers(draw, all.targets, all.count, 1);
    values.forces = draw_numbers(draw, all.forces, all.count, 2000);
    all.motors[random_below(&draw->random, all.count)] = draw_motor(draw);
    all.springs[random_below(&draw->random, all.count)] = draw_spring(draw, true);
    values.motors = one_in(draw, 4) ? all.motors : NULL;
    values.springs = one_in(draw, 4) ? all.springs : NULL;
    return CN(articulation_write)(caller->world, id, &values, draw_wake(draw));
}

cn_status call_articulation_reach(Caller *caller) {
    Draw *draw = caller->draw;
    ArticulationId id = pick_articulation(caller);
    Link links[MOST_LINKS];
    double targets[MOST_COORDINATES];
    uint32_t link_count, count;
    TRY(CN(articulation_get_links)(caller->world, id, links, MOST_LINKS, &link_count));
    TRY(CN(articulation_read)(caller->world, id, NULL, &count));
    ReachDef goal = CN(reach_defaults)();
    goal.link = links[1 + random_below(&draw->random, link_count - 1)].body;
    goal.point = draw_vec(draw, 0.5f);
    goal.position = draw_place_near(draw, described(caller, goal.link).position, 0.5f);
    goal.has_rotation = one_in(draw, 3);
    goal.rotation = draw_attitude(draw);
    goal.max_iterations = 30;
    cn_reach_result result;
    TRY(CN(articulation_reach)(caller->world, id, &goal, targets, count, &result));
    caller->result = result.iterations;
    return CN(articulation_write)(caller->world, id, &(cn_coordinate_values){count, .targets = targets},
                                  draw_wake(draw));
}
