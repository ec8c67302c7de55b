// Bodies dropped on modelled meshes never pass through a triangle.
//
// The models are not part of the project. CAIRN_DATA names their folder, which is otherwise ../shared/data.
// CAIRN_TICKS lengthens the runs, which end early once every body sleeps.
#include "scene/obj.h"
#include "scene/text.h"
#include "support/3d/surface.h"
#include "support/random_calls.h"

#include <stdio.h>

enum { MOST_BODIES = 300, DEPTH_INTERVAL = 20 };

static uint32_t ticks_to_run(uint32_t usual) {
    const char *text = getenv("CAIRN_TICKS");
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}

static Geometry *load(const char *path, cn3_shape_type type) {
    Memory memory;
    Model model = {0};
    cn_scene_error error;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    if (read_obj(&(Source){.path = path, .error = &error}, &disk_reader, &memory, type == CN3_SHAPE_MESH, &model) !=
        CN_OK)
        fail_msg("%s", error.message);
    const Vec *vertices = model.vertices.buffer.data;
    Geometry *geometry = NULL;
    if (type == CN3_SHAPE_HULL)
        geometry = make_hull(vertices, model.vertices.count);
    else
        assert_int_equal(cn3_mesh_create(vertices, model.vertices.count, model.triangles.buffer.data,
                                         model.triangles.count, NULL, &geometry, NULL),
                         CN_OK);
    model_release(&memory, &model);
    return geometry;
}

// Skips the test if the file is not there.
static void find_data(const char *name, char path[FILENAME_MAX]) {
    const char *folder = getenv("CAIRN_DATA");
    (void)snprintf(path, FILENAME_MAX, "%s/%s", folder ? folder : SOURCE_FOLDER "/../shared/data", name);
    FILE *file = fopen(path, "rb");
    if (file) {
        (void)fclose(file);
        return;
    }
    print_message("%s is absent; set CAIRN_DATA to run this test\n", path);
    skip();
}

typedef struct Drop {
    Geometry *mesh, *hull; // Without a hull, the bodies are of mixed shapes.
    bool walled;
    uint32_t body_count, ticks;
    float spacing;
} Drop;

// They stand a little inside the mesh's edges.
static void add_walls(World *world, const Surface *surface) {
    Pos middle = pos_add(surface->low, vec_scale(pos_sub(surface->high, surface->low), 0.5f));
    add_static(world, cn3_box(1, 100, 100), (Pos){surface->low.x - 0.75, middle.y, middle.z});
    add_static(world, cn3_box(1, 100, 100), (Pos){surface->high.x + 0.75, middle.y, middle.z});
    add_static(world, cn3_box(100, 100, 1), (Pos){middle.x, middle.y, surface->low.z - 0.75});
    add_static(world, cn3_box(100, 100, 1), (Pos){middle.x, middle.y, surface->high.z + 0.75});
}

static BodyId add_mixed_body(World *world, BodyDef def, Random *random) {
    Vec points[16], size = vec_add(vec_splat(0.16f), random_vec(random, 0.1f));
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec_scale(random_direction(random), size.x + 0.1f);
    Geometry *hull = make_hull(points, COUNT_OF(points));
    const ShapeDef shapes[] = {ball(size.x), cn3_capsule(size.x / 2, size.y), box_of(size), cn3_hull(hull)};
    BodyId body = add_body(world, def, shapes[random_below(random, COUNT_OF(shapes))]);
    cn3_geometry_release(hull);
    return body;
}

// In layers above the highest point, wherever there is a triangle below.
static void add_bodies(World *world, const Drop *drop, const Surface *surface, BodyId *bodies) {
    Random random = {1};
    Vec size = pos_sub(surface->high, surface->low);
    uint32_t columns = (uint32_t)(size.x / drop->spacing) - 1, rows = (uint32_t)(size.z / drop->spacing) - 1;
    for (uint32_t i = 0, count = 0; count < drop->body_count; ++i) {
        uint32_t column = 1 + i % columns, row = 1 + i / columns % rows, layer = 1 + i / columns / rows;
        Vec offset = vec_scale((Vec){(float)column, (float)layer, (float)row}, drop->spacing);
        BodyDef def = body_at(CN_DYNAMIC, pos_add((Pos){surface->low.x, surface->high.y, surface->low.z}, offset));
        if (!surface_is_crossed(surface, def.position, (Pos){def.position.x, surface->low.y - 1, def.position.z}))
            continue;
        def.rotation = random_attitude(&random);
        def.angular_velocity = random_spin(&random, 3);
        bodies[count++] = drop->hull ? add_body(world, def, cn3_hull(drop->hull)) : add_mixed_body(world, def, &random);
    }
}

typedef struct Findings {
    double deepest, deepest_at_end, fastest_at_end;
    uint32_t asleep, fallen_off;
} Findings;

static void look_at_end(const World *world, const Surface *surface, BodyId body, Findings *findings) {
    if (position_of(world, body).y < surface->low.y - 1) {
        ++findings->fallen_off;
        return;
    }
    findings->asleep += is_asleep(world, body);
    findings->deepest_at_end = fmax(findings->deepest_at_end, surface_depth(surface, world, body));
    findings->fastest_at_end = fmax(findings->fastest_at_end, vec_length(velocity_of(world, body)));
}

// Releases the drop's geometry. The world takes the widest vector path that the machine has.
static Findings run_drop(Drop drop) {
    Surface surface = surface_make(drop.mesh);
    World *world = make_world(NULL);
    BodyId bodies[MOST_BODIES];
    Pos centres[MOST_BODIES];
    Findings findings = {0};
    add_static(world, cn3_mesh(drop.mesh), at(0, 0));
    if (drop.walled)
        add_walls(world, &surface);
    add_bodies(world, &drop, &surface, bodies);
    for (uint32_t i = 0; i < drop.body_count; ++i)
        centres[i] = mass_of(world, bodies[i]).centre;

    uint32_t tick = 0;
    for (; tick < drop.ticks && info_of(world).awake_body_count > 0; ++tick) {
        run_steps(world, 1);
        for (uint32_t i = 0; i < drop.body_count; ++i) {
            Pos centre = mass_of(world, bodies[i]).centre;
            if (surface_is_crossed(&surface, centres[i], centre))
                fail_msg("body %u crossed a triangle in tick %u, to (%g, %g, %g)", i, tick, centre.x, centre.y,
                         centre.z);
            centres[i] = centre;
            if ((tick + i) % DEPTH_INTERVAL == 0 && !is_asleep(world, bodies[i]))
                findings.deepest = fmax(findings.deepest, surface_depth(&surface, world, bodies[i]));
        }
    }
    for (uint32_t i = 0; i < drop.body_count; ++i)
        look_at_end(world, &surface, bodies[i], &findings);
    print_message("%s, %u ticks: deepest sampled %.1f mm, and %.1f mm at the end; %u of %u asleep, %u off the edge, "
                  "the fastest of the rest at %.2f m/s\n",
                  cn_simd_name(info_of(world).simd), tick, 1e3 * findings.deepest, 1e3 * findings.deepest_at_end,
                  findings.asleep, drop.body_count, findings.fallen_off, findings.fastest_at_end);
    cn3_world_destroy(world);
    surface_release(&surface);
    cn3_geometry_release(drop.mesh);
    cn3_geometry_release(drop.hull);
    return findings;
}

static void the_check_sees_a_crossing_and_measures_a_depth(void **state) {
    (void)state;
    Geometry *mesh = load(SOURCE_FOLDER "/tests/world/3d/funnel.obj", CN3_SHAPE_MESH);
    Surface surface = surface_make(mesh);
    assert_true(surface_is_crossed(&surface, at(0, 0.1), at(0, -0.1)));
    assert_true(surface_is_crossed(&surface, at(2, -1), at(2, 5)));
    assert_false(surface_is_crossed(&surface, at(0, 1), at(0.5, 0.01)));
    assert_false(surface_is_crossed(&surface, at(9, 5), at(9, -5)));
    World *world = make_world(NULL);
    BodyDef tilted = body_at(CN_DYNAMIC, at(0, 0.25));
    tilted.rotation = turned(HALF_TURN / 4);
    assert_near(surface_depth(&surface, world, add_body(world, tilted, cube(0.25f))), 0.25 * (sqrt(2) - 1), 1e-6);
    assert_near(surface_depth(&surface, world, add_dynamic(world, ball(0.5f), at(0, 0.4))), 0.1, 1e-6);
    assert_near(surface_depth(&surface, world, add_dynamic(world, ball(0.5f), at(0, 0.6))), 0, 0);
    cn3_world_destroy(world);
    surface_release(&surface);
    cn3_geometry_release(mesh);
}

static void mixed_bodies_stay_in_a_funnel(void **state) {
    (void)state;
    Geometry *mesh = load(SOURCE_FOLDER "/tests/world/3d/funnel.obj", CN3_SHAPE_MESH);
    Findings findings = run_drop((Drop){mesh, NULL, true, 60, ticks_to_run(400), 1});
    assert_int_equal(findings.fallen_off, 0);
    assert_between(findings.deepest_at_end, 0, 4 * SLOP);
}

static void hulls_of_a_cow_stay_on_a_mountain(void **state) {
    (void)state;
    char mountain[FILENAME_MAX], cow[FILENAME_MAX];
    find_data("meshes-concave/mountain.obj", mountain);
    find_data("meshes-concave/spot_low_resolution.obj", cow);
    Findings findings = run_drop((Drop){load(mountain, CN3_SHAPE_MESH), load(cow, CN3_SHAPE_HULL), true, 300,
                                        ticks_to_run(shortened(300)), 2.6f});
    assert_int_equal(findings.fallen_off, 0);
}

// The level has open sides and gaps between its floors, so many bodies roll off.
static void mixed_bodies_never_pass_through_the_floors_of_a_level(void **state) {
    (void)state;
    char level[FILENAME_MAX];
    find_data("meshes-levels/level_mesh.obj", level);
    Findings findings = run_drop((Drop){load(level, CN3_SHAPE_MESH), NULL, false, 200, ticks_to_run(600), 0.9f});
    assert_between(findings.deepest_at_end, 0, 4 * SLOP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_a_crossing_and_measures_a_depth),
        cmocka_unit_test(mixed_bodies_stay_in_a_funnel),
        cmocka_unit_test(hulls_of_a_cow_stay_on_a_mountain),
        cmocka_unit_test(mixed_bodies_never_pass_through_the_floors_of_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
