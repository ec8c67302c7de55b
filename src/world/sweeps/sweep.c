// Contacts look ahead at the velocities that a step starts with. A body that is struck or squeezed within the step, or
// that turns fast, can still be carried into a wall, so its solved motion is swept before it is applied.
#include "world/sweeps/sweep.h"

#include "world/colliders/collider.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"

typedef struct Sweeper {
    const World *world;
    const Motion *motion;
    const Proxy *proxy;
    Passage passage; // In world axes, from the body's origin.
    float fraction;
} Sweeper;

// Each obstacle gets the whole passage: a limit from another would make the result depend on the tree's order.
static void meet(void *context, uint32_t id) {
    Sweeper *sweeper = context;
    const World *world = sweeper->world;
    const Proxy *proxy = proxy_read(world, id);
    if (!proxies_may_meet(sweeper->proxy, proxy) || joints_keep_apart(world, sweeper->proxy->body, proxy->body))
        return;
    const Motion *owner = motion_read(world, proxy->body);
    const Collider *collider = collider_read(world, id);
    Transform frame =
        transform_mul((Transform){pos_sub(owner->position, sweeper->motion->position), owner->pose.rotation},
                      collider_pose(collider, vec_splat(0)));
    Passage passage = sweeper->passage;
    passage.start = transform_between(frame, passage.start);
    passage.pivot = transform_unapply(frame, passage.pivot);
    passage.motion = rot_unapply(frame.rotation, passage.motion);
    passage.turn = rot_apply_spin(rot_invert(frame.rotation), passage.turn);
    Shape obstacle = collider_shape(world, collider);
    sweeper->fraction = float_min(sweeper->fraction, sweep(&obstacle, &passage, 1));
}

// Of the steady turns that give a rotation, which differ by whole turns, the one nearest to `rough`.
static Spin steady_turn(Rot rotation, Spin rough) {
    Spin turn = rot_to_turn(rotation);
    float angle = spin_length(turn);
    if (angle < 1e-3f)
        return rough;
    float along = spin_dot(rough, turn) / angle;
    return spin_scale(turn, (along - wrap_angle(along - angle)) / angle);
}

bool sweep_body(const World *world, const Motion *motion, Rot ending, Velocity *wanted) {
    Velocity shift = {wanted->linear, steady_turn(rot_mul(ending, rot_invert(motion->pose.rotation)), wanted->angular)};
    Sweeper sweeper = {.world = world, .motion = motion, .fraction = 1};
    FOR_EACH_COLLIDER(id, world, motion->id) {
        const Collider *collider = collider_read(world, id);
        Shape shape = collider_shape(world, collider);
        sweeper.proxy = proxy_read(world, id);
        sweeper.passage = (Passage){
            &shape,
            transform_mul((Transform){vec_splat(0), motion->pose.rotation}, collider_pose(collider, vec_splat(0))),
            motion->pose.arm,
            shift.linear,
            shift.angular,
            SWEEP_DEPTH * collider->inner_radius,
            world->state->settings.slop};
        float swing = float_min(spin_length(shift.angular), 2) * collider->reach;
        Bounds bounds = bounds_widen(bounds_sweep(shape_bounds(&shape, sweeper.passage.start), shift.linear), swing);
        tree_query(forest_nodes(&world->forest), world->state->trees[STATIC_TREE].root,
                   bounds_in_world(bounds, motion->position), meet, &sweeper);
    }
    if (sweeper.fraction < 1)
        *wanted = (Velocity){vec_scale(shift.linear, sweeper.fraction), spin_scale(shift.angular, sweeper.fraction)};
    return sweeper.fraction < 1;
}
