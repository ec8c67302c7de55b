// A stated inertia need not be that of any real body, whose greatest moment is at most the sum of the other two.
#include "support/invariants.h"

static double twice_the_energy(const World *world, BodyId body) {
    Spin spin = spin_of(world, body);
    return vec_dot(spin, inertia_apply(mass_of(world, body).inertia, spin));
}

static void a_body_of_any_stated_moments_spins_without_winding_up(void **state) {
    (void)state;
    const float moments[] = {1e-6f, 0.01f, 1, 3, 10, 1000, 2000};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(moments) * COUNT_OF(moments); ++i) {
        World *world = make_empty_space();
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0));
        def.has_inertia = true;
        def.inertia = (Inertia){.xx = 1, .yy = moments[i % COUNT_OF(moments)], .zz = moments[i / COUNT_OF(moments)]};
        def.angular_velocity = vec_scale(random_direction(&random), 10);
        BodyId body = add_body(world, def, cube(0.5f));
        double start = twice_the_energy(world, body);
        for (int tick = 0; tick < 120; ++tick) {
            run_steps(world, 1);
            assert_invariants(world);
            assert_between(twice_the_energy(world, body), 0, 1.1 * start);
        }
        cn3_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_of_any_stated_moments_spins_without_winding_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
