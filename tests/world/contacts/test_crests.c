// A thin shape that lies through the crest of a surface, with its centre in the open, is lifted back on to it.
#include "support/assemblies.h"
#include "support/worlds.h"

static void a_rod_through_a_crest_is_lifted_out(void **state) {
    for (uint64_t seed = 0; seed < 120; ++seed) {
        Random random = {seed};
        float slope = random_float(&random, 0.2f, 1), radius = random_float(&random, 0.003f, 0.01f);
        float sunk = radius + random_float(&random, 0.001f, 0.012f), aside = random_float(&random, 0.15f, 0.4f);
        World *world = make_world(NULL);
        // A bowl with hardly any bottom, upside down.
        BodyDef def = body_at(CN_STATIC, at(0, 0));
        def.rotation = turned(HALF_TURN);
        add_body(world, def, open_bowl(1e-3f, 1, slope, 5 + seed % 4));

        def = body_at(CN_DYNAMIC, at(seed % 2 ? aside : -aside, radius - sunk));
        def.rotation = turned(HALF_TURN / 2);
        def.lock_rotation = true;
        def.locks = DIMENSION == 3 ? CN_LOCK_X | CN_LOCK_Z : CN_LOCK_X;
        BodyId rod = add_body(world, def, seed % 3 ? CN(capsule)(radius, 0.6f) : block(radius, 0.6f));
        run_steps(world, 60);
        assert_near(position_of(world, rod).y, radius, 0.2f * SLOP);
        CN(world_destroy)(world);
        release_assemblies(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rod_through_a_crest_is_lifted_out),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
