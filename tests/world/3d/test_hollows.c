// Bodies in the corners and hollows of meshes, where a wrong contact would freeze them or feed them energy.
#include "support/worlds.h"

enum { STEPS = 20, SIDES = 32, THROWS = 20 };

typedef struct Draft {
    Vec vertices[3 * 128];
    uint32_t triangles[3 * 128];
    uint32_t vertex_count, index_count;
} Draft;

static void add_triangle(Draft *draft, Vec a, Vec b, Vec c) {
    for (int i = 0; i < 3; ++i) {
        draft->triangles[draft->index_count++] = draft->vertex_count;
        draft->vertices[draft->vertex_count++] = i == 0 ? a : i == 1 ? b : c;
    }
}

// A strip 60 m deep between two points of the XY plane.
static void add_strip(Draft *draft, Vec from, Vec to) {
    Vec depth = {0, 0, 30};
    add_triangle(draft, vec_sub(from, depth), vec_add(from, depth), vec_add(to, depth));
    add_triangle(draft, vec_sub(from, depth), vec_add(to, depth), vec_sub(to, depth));
}

static World *make_mesh_world(const Draft *draft) {
    World *world = make_world(NULL);
    Geometry *mesh;
    assert_int_equal(cn3_mesh_create(draft->vertices, draft->vertex_count, draft->triangles, draft->index_count / 3,
                                     NULL, &mesh, NULL),
                     CN_OK);
    add_static(world, cn3_mesh(mesh), at(0, 0));
    cn3_geometry_release(mesh);
    return world;
}

static BodyId throw_rod(World *world, Random *random, ShapeDef shape, Pos from, Vec velocity, float spin) {
    BodyDef def = body_at(CN_DYNAMIC, from);
    def.rotation = random_attitude(random);
    def.linear_velocity = velocity;
    def.angular_velocity = random_spin(random, spin);
    def.angular_damping = 1;
    return add_body(world, def, shape);
}

// A body at rest is held by its contacts, so no sweep has to stop it.
static void assert_settles(World *world) {
    run_steps(world, 420);
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_int_equal(profile_of(world).stopped_bodies, 0);
    }
}

static void rods_thrown_down_stairs_come_to_rest_on_them(void **state) {
    (void)state;
    Draft draft = {0};
    Vec corner = xy(-3, 0.2f * STEPS);
    for (int step = 1; step <= STEPS; ++step) {
        Vec nose = xy(0.3f * (float)step, corner.y), foot = xy(nose.x, 0.2f * (float)(STEPS - step));
        add_strip(&draft, corner, nose);
        add_strip(&draft, nose, foot);
        corner = foot;
    }
    add_strip(&draft, corner, xy(9, 0));
    add_strip(&draft, xy(9, 0), xy(9, 30));
    World *world = make_mesh_world(&draft);
    Random random = {1};
    BodyId rods[THROWS];
    for (int i = 0; i < THROWS; ++i)
        rods[i] = throw_rod(world, &random, cn3_box(0.8f, 0.01f, 0.01f), (Pos){1, 6, 2 * i - THROWS},
                            xy(random_float(&random, 2, 10), random_float(&random, -20, 0)), 14);
    assert_settles(world);
    for (int i = 0; i < THROWS; ++i) {
        Pos position = position_of(world, rods[i]);
        assert_true(position.y > fmax(0, 0.2 * (STEPS - fmax(floor(position.x / 0.3), 0))));
    }
    cn3_world_destroy(world);
}

static Vec on_rim(int side) {
    float angle = 2 * HALF_TURN * (float)(side % SIDES) / SIDES;
    return (Vec){3 * cosf(angle), 8, 3 * sinf(angle)};
}

static void rods_dropped_into_a_funnel_are_held_on_all_sides(void **state) {
    (void)state;
    Draft draft = {0};
    for (int side = 0; side < SIDES; ++side)
        add_triangle(&draft, xy(0, 0), on_rim(side), on_rim(side + 1));
    Random random = {2};
    for (int i = 0; i < THROWS; ++i) {
        World *world = make_mesh_world(&draft);
        Pos from = {random_float(&random, -0.7f, 0.7f), 8, random_float(&random, -0.7f, 0.7f)};
        BodyId rod =
            throw_rod(world, &random, cn3_capsule(0.015f, 0.8f), from, xy(0, random_float(&random, -20, 0)), 0);
        assert_settles(world);
        BodyState end = body_state_of(world, rod);
        for (int sign = -1; sign <= 1; sign += 2) {
            Pos tip = pos_add(end.position, rot_apply(end.rotation, xy(0, 0.8f * (float)sign)));
            assert_true(hypot(tip.x, tip.z) < 3.0 / 8 * tip.y);
        }
        cn3_world_destroy(world);
    }
}

static void a_ball_rolling_in_a_half_pipe_never_gains_energy(void **state) {
    (void)state;
    const float pipe_radius = 2.5f, radius = 0.3f, arc = 0.04f;
    Draft draft = {0};
    for (int i = -SIDES; i < SIDES; ++i)
        add_strip(&draft, xy(pipe_radius * sinf(arc * (float)i), -pipe_radius * cosf(arc * (float)i)),
                  xy(pipe_radius * sinf(arc * (float)(i + 1)), -pipe_radius * cosf(arc * (float)(i + 1))));
    World *world = make_mesh_world(&draft);
    double orbit = pipe_radius - radius - 0.001, start = -orbit * cos(0.8);
    BodyId roller = add_dynamic(world, ball(radius), at(orbit * sin(0.8), start));
    for (int tick = 0; tick < 3600; ++tick) {
        run_steps(world, 1);
        BodyState now = body_state_of(world, roller);
        double kinetic = 0.5 * vec_dot(now.linear_velocity, now.linear_velocity) +
                         0.2 * radius * radius * vec_dot(now.angular_velocity, now.angular_velocity);
        assert_between(now.position.y + kinetic / GRAVITY, -pipe_radius, start + SLOP);
    }
    cn3_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rods_thrown_down_stairs_come_to_rest_on_them),
        cmocka_unit_test(rods_dropped_into_a_funnel_are_held_on_all_sides),
        cmocka_unit_test(a_ball_rolling_in_a_half_pipe_never_gains_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
