// A true edge that runs across seams is one edge.
#include "world/pavings.h"

// The rider lies between two rows of tiles, on an edge of each. With no friction nothing changes its velocity.
static void a_ball_or_a_capsule_runs_along_two_edges(void **state) {
    for (uint64_t seed = 0; seed < 100; ++seed) {
        Random random = {seed};
        float radius = random_float(&random, 0.25f, 0.6f), half_gap = random_float(&random, 0.2f, 0.8f) * radius;
        float height = sqrtf(radius * radius - half_gap * half_gap), speed = random_float(&random, 0.5f, 12);
        Paving paving = random_paving(&random, radius, speed + 8 * radius, 0);
        WorldDef settings = CN(world_defaults)();
        settings.gravity = rot_apply(paving.rotation, xy(0, -GRAVITY));
        settings.tick_rate = (float)(30 << seed % 3);
        World *world = make_world(&settings);
        paving.rows = 1;
        for (int side = 0; side < 2; ++side) {
            Paving rail = paving;
            rail.origin = paving_place(&paving, side ? xyz(0, 0, half_gap + paving.half)
                                                     : xyz(-0.7f * paving.half, 0, -half_gap - paving.half));
            add_paving(world, &rail);
        }
        BodyDef def = paving_body(&paving, CN_DYNAMIC, xy(3 * radius, height));
        def.rotation = rot_mul(paving.rotation, turned(HALF_TURN / 2));
        def.linear_velocity = rot_apply(paving.rotation, xy(speed, 0));
        ColliderDef collider =
            paving_collider(&paving, seed % 2 ? ball(radius) : cn3_capsule(radius, radius), xy(0, 0));
        BodyId body = add_compound(world, def, &collider, 1);
        for (int tick = 0; tick < 30 << seed % 3; ++tick) {
            run_steps(world, 1);
            assert_vec_near(velocity_of(world, body), def.linear_velocity, 0.05);
            assert_near(rot_unapply(paving.rotation, pos_sub(position_of(world, body), paving.origin)).y, height, SLOP);
        }
        CN(world_destroy)(world);
        release_assemblies(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_or_a_capsule_runs_along_two_edges),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
