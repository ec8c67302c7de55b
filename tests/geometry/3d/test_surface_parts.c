// Meshes and height fields under any scale, against a mesh of scaled vertices: their walks, edges and shells.
#include "geometry/making.h"

#include "geometry/3d/surface_triangles.h"
#include "geometry/3d/terrain.h"

static Terrain terrain;

// The same triangles, three ways.
typedef struct Trio {
    Shape field, scaled, rebuilt;
} Trio;

static Trio make_trio(Vec scale) {
    return (Trio){resolved(stretched(cn3_height_field(terrain_field(&terrain)), scale)),
                  resolved(stretched(cn3_mesh(terrain_mesh(&terrain, vec_splat(1))), scale)),
                  MADE(mesh, terrain_mesh(&terrain, scale))};
}

static Trio random_trio(Random *random, uint32_t round) {
    static const float roughnesses[] = {0, 0.02f, 0.3f, 2, 0};
    terrain_init(&terrain, 2 + random_below(random, 80), 2 + random_below(random, 40), 0.6f);
    terrain.cell_size_z = 0.45f;
    terrain_raise(&terrain, random, round % 5 ? 2 : 0, roughnesses[round % 5]);
    terrain_spot(&terrain, random, 12, 1);
    return make_trio(scale_for_round(random, round, 8));
}

static void release_trio(Trio trio) {
    cn3_geometry_release(trio.field.geometry);
    cn3_geometry_release(trio.scaled.geometry);
    cn3_geometry_release(trio.rebuilt.geometry);
}

typedef struct Tally {
    const Mesh *rebuilt;
    Beam *beam;
    uint32_t stop_after; // Visits.
    uint32_t count;
    uint8_t visits[2 * MAX_TERRAIN_SAMPLES];
    uint32_t order[2 * MAX_TERRAIN_SAMPLES];
} Tally;

static void tally_part(void *context, const Part *part) {
    Tally *tally = context;
    Vec corners[3];
    mesh_corners(tally->rebuilt, part->number, corners);
    assert_true(part->shape.type == SHAPE_FACET && part->shape.radius == 0 && tally->visits[part->number]++ == 0);
    for (int i = 0; i < 3; ++i)
        assert_true(vec_equal(part->shape.corners[i], corners[i]));
    tally->order[tally->count++] = part->number;
    if (tally->count == tally->stop_after)
        tally->beam->limit = -1;
}

static const Tally *walk(const Shape *shape, const Trio *trio, Beam *beam, uint32_t stop_after) {
    static Tally tally;
    tally.rebuilt = shape_mesh(&trio->rebuilt);
    tally.beam = beam;
    tally.stop_after = stop_after;
    tally.count = 0;
    memset(tally.visits, 0, sizeof tally.visits);
    shape_assembly(shape)->visit(shape, beam, tally_part, &tally);
    return &tally;
}

static bool beam_meets(const Beam *beam, Bounds bounds) {
    double enter = 0, leave = beam->limit;
    for (int axis = 0; axis < 3; ++axis) {
        double least = (double)vec_axis(bounds.low, axis) - vec_axis(beam->bounds.high, axis);
        double most = (double)vec_axis(bounds.high, axis) - vec_axis(beam->bounds.low, axis);
        double motion = vec_axis(beam->motion, axis);
        if (motion == 0 && (least > 0 || most < 0))
            return false;
        if (motion != 0) {
            enter = fmax(enter, fmin(least / motion, most / motion));
            leave = fmin(leave, fmax(least / motion, most / motion));
        }
    }
    return enter <= leave;
}

static Bounds bounds_of(const Mesh *mesh, uint32_t first, uint32_t count) {
    Bounds bounds = bounds_empty();
    for (size_t i = 3 * (size_t)first; i < 3 * (size_t)(first + count); ++i)
        bounds = bounds_merge(bounds, (Bounds){mesh->vertices[mesh->triangles[i]], mesh->vertices[mesh->triangles[i]]});
    return bounds;
}

// Many start or end just on a vertex, or run along the grid.
static Beam random_beam(Random *random, const Mesh *mesh) {
    float size = vec_length(vec_sub(mesh->geometry.bounds.high, mesh->geometry.bounds.low));
    Vec place = mesh->vertices[random_below(random, mesh->vertex_count)];
    if (random_below(random, 2))
        place = vec_add(place, random_vec(random, 0.05 * size));
    Vec half = vec_abs(random_vec(random, random_below(random, 2) ? 0 : 0.05 * size));
    Vec motion = random_vec(random, random_below(random, 9) ? size : 1000 * size);
    uint32_t axes = random_below(random, 16);
    if (axes < 8)
        motion = vec_mul(motion, (Vec){(float)(axes & 1), (float)(axes >> 1 & 1), (float)(axes >> 2)});
    float limit = random_below(random, 2) ? 1 : random_float(random, 0, 2);
    place = vec_add_scaled(place, motion, -0.5f * limit * (float)random_below(random, 3));
    return (Beam){{vec_sub(place, half), vec_add(place, half)}, motion, limit, 0};
}

static void assert_walk_is_right(const Shape *shape, const Trio *trio, Beam beam) {
    const Mesh *mesh = shape_mesh(&trio->rebuilt);
    const Tally *tally = walk(shape, trio, &beam, NONE);
    float rounding =
        1e-5f * (vec_length(beam.bounds.low) + vec_length(beam.motion) + vec_length(mesh->geometry.bounds.high));
    for (uint32_t number = 0; number < mesh->triangle_count; ++number) {
        if (tally->visits[number])
            assert_true(!terrain.holes[number / 2] &&
                        beam_meets(&beam, bounds_widen(bounds_of(mesh, number & ~1u, 2), rounding)));
        else
            assert_true(terrain.holes[number / 2] || !beam_meets(&beam, bounds_of(mesh, number, 1)));
    }
    uint32_t half_way = (tally->count + 1) / 2;
    assert_int_equal(walk(shape, trio, &beam, half_way)->count, half_way);
}

static void a_beam_visits_all_that_it_meets_once_and_little_else(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 20; ++round) {
        Trio trio = random_trio(&random, round);
        for (int i = 0; i < 40; ++i) {
            Beam beam = random_beam(&random, shape_mesh(&trio.rebuilt));
            assert_walk_is_right(&trio.field, &trio, beam);
            assert_walk_is_right(&trio.scaled, &trio, beam);
        }
        release_trio(trio);
    }
}

static void a_ray_meets_a_field_from_near_to_far(void **state) {
    (void)state;
    Random random = {2};
    terrain_init(&terrain, 100, 100, 1);
    Trio trio = make_trio(vec_splat(1));
    for (int round = 0; round < 200; ++round) {
        Vec start = vec_add((Vec){49.5f, 0, 49.5f}, random_vec(&random, 40)), motion = random_vec(&random, 200);
        start.y = motion.y = 0;
        Beam beam = {{start, start}, motion, 1, 0}, stopped = beam;
        const Tally *tally = walk(&trio.field, &trio, &beam, NONE);
        for (uint32_t i = 1; i < tally->count; ++i) {
            Vec step = vec_sub(bounds_of(tally->rebuilt, tally->order[i], 1).low,
                               bounds_of(tally->rebuilt, tally->order[i - 1], 1).low);
            // Only within rounding of a corner may both cells beside it come between those that it joins.
            assert_true(vec_dot(step, motion) >= 0 ||
                        (fabsf(step.x) <= 1 && fabsf(step.z) <= 1 && step.x * step.z != 0));
        }
        walk(&trio.field, &trio, &stopped, 1);
        assert_in_range(stopped.node_count, 4, 5);
    }
    Beam above = {{{-1, 0.1f, -1}, {-1, 0.1f, -1}}, {200, 0, 200}, 1, 0};
    assert_true(walk(&trio.field, &trio, &above, NONE)->count == 0 && above.node_count == 1);
    release_trio(trio);
}

static void assert_same_leans(const Shape *shape, const Mesh *rebuilt) {
    for (uint32_t number = 0; number < rebuilt->triangle_count; ++number) {
        if (terrain.holes[number / 2])
            continue;
        TriangleEdges edges = surface_edges(surface_of(shape), number);
        for (int i = 0; i < 6; ++i)
            assert_true(abs(edges.lean[i / 3][i % 3] - rebuilt->edges[number].lean[i / 3][i % 3]) <= 1);
    }
}

static void edges_lean_as_those_of_the_rebuilt_mesh_do(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t round = 0; round < 40; ++round) {
        Trio trio = random_trio(&random, round);
        assert_same_leans(&trio.field, shape_mesh(&trio.rebuilt));
        assert_same_leans(&trio.scaled, shape_mesh(&trio.rebuilt));
        release_trio(trio);
    }
}

static void a_sloping_field_has_edges_only_at_its_border(void **state) {
    (void)state;
    Random random = {4};
    for (uint32_t round = 0; round < 20; ++round) {
        terrain_init(&terrain, 70, 40, 0.3f);
        Vec slope = random_vec(&random, 0.5);
        for (uint32_t z = 0; z < 40; ++z)
            for (uint32_t x = 0; x < 70; ++x)
                terrain.heights[70 * z + x] = slope.x * (float)x + 100 * slope.y + slope.z * (float)z;
        Shape field =
            resolved(stretched(cn3_height_field(terrain_field(&terrain)), scale_for_round(&random, round, 4)));
        uint32_t counts[LEAN_FREE + 1] = {0}, total = 6 * shape_part_count(&field);
        for (uint32_t i = 0; i < total; ++i)
            ++counts[surface_edges(surface_of(&field), i / 6).lean[i % 2][i % 3]];
        assert_int_equal(counts[LEAN_FREE], 4 * (69 + 39));
        assert_int_equal(counts[0], total - counts[LEAN_FREE]);
        cn3_geometry_release(field.geometry);
    }
}

static void assert_same_shell(Solid solid, Solid expected) {
    float size = expected.inertia.xx + expected.inertia.yy;
    assert_true(solid.volume == 0 && solid.inner_radius > 0);
    assert_near(vec_length(vec_sub(solid.centre, expected.centre)), 0, 1e-5 * sqrtf(size));
    Inertia error = inertia_add(solid.inertia, inertia_scale(expected.inertia, -1));
    for (uint32_t axis = 0; axis < 3; ++axis)
        assert_near(vec_length(inertia_apply(error, vec_unit(axis))), 0, 1e-5 * size);
}

static void a_field_weighs_as_its_mesh_does(void **state) {
    (void)state;
    Random random = {5};
    for (uint32_t round = 0; round < 12; ++round) {
        Trio trio = random_trio(&random, round);
        assert_same_shell(shape_solid(&trio.field), shape_solid(round % 4 < 2 ? &trio.rebuilt : &trio.scaled));
        release_trio(trio);
    }
}

static void a_field_may_be_all_holes(void **state) {
    (void)state;
    terrain_init(&terrain, 19, 7, 1);
    memset(terrain.holes, true, sizeof terrain.holes);
    Shape field = MADE(height_field, terrain_field(&terrain));
    assert_same_shell(shape_solid(&field), (Solid){.centre = {9, 0, 3}, .inertia = {3, 30, 27, 0, 0, 0}});
    Beam beam = beam_at((Bounds){vec_splat(-100), vec_splat(100)});
    assert_int_equal(walk(&field, &(Trio){0}, &beam, NONE)->count, 0);
    cn3_geometry_release(field.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_visits_all_that_it_meets_once_and_little_else),
        cmocka_unit_test(a_ray_meets_a_field_from_near_to_far),
        cmocka_unit_test(edges_lean_as_those_of_the_rebuilt_mesh_do),
        cmocka_unit_test(a_sloping_field_has_edges_only_at_its_border),
        cmocka_unit_test(a_field_weighs_as_its_mesh_does),
        cmocka_unit_test(a_field_may_be_all_holes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
