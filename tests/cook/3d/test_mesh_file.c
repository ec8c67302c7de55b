// What a cooked mesh, hull or compound stores beside its input is what a build gives, and is checked.
#include "cairn/cook/file.h"
#include "geometry/3d/hull_assembly.h"
#include "geometry/3d/mesh.h"
#include "geometry/compound.h"
#include "support/cooked.h"

// Tetrahedra whose faces are wound at random, with a loose triangle if the mesh is to be open.
static Geometry *make_scatter(Random *random, uint32_t count, float size, float distance, bool is_open) {
    Vec *vertices = malloc((size_t)4 * count * sizeof(Vec));
    uint32_t(*triangles)[3] = malloc((size_t)4 * count * sizeof *triangles);
    for (uint32_t first = 0; first < 4 * count; first += 4) {
        Vec centre = vec_add(random_vec(random, 50), vec_splat(distance));
        for (uint32_t i = 0; i < 4; ++i) {
            uint32_t turn = random_below(random, 2);
            vertices[first + i] = vec_add(centre, random_vec(random, size));
            triangles[first + i][turn] = first + i;
            triangles[first + i][1 - turn] = first + (i + 1) % 4;
            triangles[first + i][2] = first + (i + 2) % 4;
        }
    }
    Geometry *mesh;
    assert_int_equal(cn3_mesh_create(vertices, 4 * count, triangles[0], 4 * count - is_open, NULL, &mesh, NULL), CN_OK);
    free(vertices);
    free(triangles);
    return mesh;
}

static void a_loaded_mesh_has_every_byte_of_a_built_one(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 48; ++round) {
        Geometry *loaded, *built = make_scatter(&random, 1 + round * round / 3, round % 2 ? 0.01f : 30,
                                                round % 3 ? 0 : 5000, round % 5 == 4);
        Bytes file = cooked_from(built);
        cn_error error;
        if (cn3_cooked_load(file.data, file.size, NULL, &loaded, &error) != CN_OK)
            fail_msg("round %u: %s", round, error.message);
        const Mesh *a = (const Mesh *)built, *b = (const Mesh *)loaded;
        assert_int_equal(built->asset.size, loaded->asset.size);
        assert_memory_equal(a->nodes, b->nodes, built->asset.size - (size_t)((const char *)a->nodes - (const char *)a));
        assert_memory_equal(&built->bounds, &loaded->bounds, sizeof(Bounds));
        assert_memory_equal(&a->area, &b->area, sizeof(Moments));
        assert_memory_equal(&a->volume, &b->volume, sizeof(Moments));
        assert_int_equal(a->root, b->root);
        free(file.data);
        cn3_geometry_release(built);
        cn3_geometry_release(loaded);
    }
}

static void every_change_to_derived_data_fails_verification(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_SURFACE), *loaded;
    Bytes file = cooked_from(built), record = find_record(file, RECORD_DERIVED, 0);
    uint32_t accepted = 0;
    for (size_t bit = 0; bit < 8 * record.size; ++bit) {
        record.data[bit / 8] ^= 1 << bit % 8;
        reseal(file);
        assert_int_equal(cn3_cooked_verify(file.data, file.size, NULL, NULL), CN_BAD_FILE);
        if (cn3_cooked_load(file.data, file.size, NULL, &loaded, NULL) == CN_OK) {
            assert_near(((Mesh *)loaded)->volume.size, ((Mesh *)built)->volume.size, 1e-10);
            assert_true(play_with(loaded, 2) != 0);
            ++accepted;
        }
        cn3_geometry_release(loaded);
        record.data[bit / 8] ^= 1 << bit % 8;
    }
    assert_true(accepted > 0);
    free(file.data);
    cn3_geometry_release(built);
}

static void another_revision_is_built_afresh(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_SURFACE), *loaded;
    Bytes file = cooked_from(built), record = find_record(file, RECORD_DERIVED, 0);
    memset(record.data, 0xee, record.size);
    ++file.data[REVISION_AT];
    reseal(file);
    assert_int_equal(cn3_cooked_verify(file.data, file.size, NULL, NULL), CN_OK);
    assert_int_equal(cn3_cooked_load(file.data, file.size, NULL, &loaded, NULL), CN_OK);
    assert_int_equal(play_with(loaded, 30), play_with(built, 30));
    free(file.data);
    cn3_geometry_release(built);
    cn3_geometry_release(loaded);
}

// Each node holds seven triangles and then the next node, which is as many nodes as a true tree has.
static void a_tree_too_deep_to_walk_is_refused(void **state) {
    (void)state;
    enum { DEPTH = 41, COUNT = 7 * DEPTH + 1 };
    Geometry *built = make_scatter(&(Random){2}, COUNT / 4, 1, 0, false), *loaded;
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    Writer writer = {.memory = &memory};
    for (uint32_t triangle = 0; triangle < COUNT; ++triangle) {
        if (triangle % 7 == 0 && triangle + 1 < COUNT) {
            if (triangle > 0)
                write_number(&writer, 0);
            write_number(&writer, TREE_WIDTH);
        }
        write_number(&writer, triangle + 1);
    }
    Bytes file = cooked_from(built);
    Bytes deep = replace_record(file, find_record(file, RECORD_DERIVED, 0), (Bytes){writer.buffer.data, writer.size});
    cn_error error;
    assert_int_equal(cn3_cooked_load(deep.data, deep.size, NULL, &loaded, &error), CN_BAD_FILE);
    assert_non_null(strstr(error.message, "a mesh's tree does not"));
    buffer_release(&memory, &writer.buffer);
    free(file.data);
    free(deep.data);
    cn3_geometry_release(built);
}

// Balls, blocks with many points in one plane, and plates as thin as a hull may be.
static Geometry *make_odd_hull(Random *random, uint32_t round) {
    Vec points[120];
    uint32_t count = 4 + random_below(random, round % 4 ? 30 : 116);
    Rot turn = rot_from_turn(random_vec(random, round % 5 ? 2 : 0));
    Vec sides = round % 3 ? vec_splat(1) : (Vec){400, round % 2 ? 400 : 0.004f, 0.0015f};
    for (uint32_t i = 0; i < count; ++i) {
        Vec point = round % 2 ? random_direction(random) : random_vec(random, 1.4f);
        point = round % 2 ? point : (Vec){roundf(point.x), roundf(point.y), roundf(point.z)};
        points[i] = vec_add(rot_apply(turn, vec_mul(point, sides)), vec_splat(round % 7 ? 0 : 500));
    }
    Geometry *hull;
    (void)cn3_hull_create(points, count, NULL, &hull, NULL);
    return hull;
}

static void check_same_hull(const Hull *a, const Hull *b) {
    size_t arrays_at = (size_t)((const char *)a->polytope.x - (const char *)a);
    assert_int_equal(a->geometry.asset.size, b->geometry.asset.size);
    assert_memory_equal(a->polytope.x, b->polytope.x, a->geometry.asset.size - arrays_at);
    assert_memory_equal(&a->solid, &b->solid, sizeof(Solid));
    assert_true(a->size == b->size && a->outer_radius == b->outer_radius);
}

static void a_loaded_compound_of_hulls_has_every_byte_of_a_built_one(void **state) {
    (void)state;
    static cn3_child_def children[600];
    Random random = {2};
    uint32_t count = 0;
    for (uint32_t round = 0; count < COUNT_OF(children); ++round) {
        children[count] = cn3_child_defaults();
        children[count].offset = random_vec(&random, 100);
        children[count].shape = cn3_hull(make_odd_hull(&random, round));
        count += children[count].shape.geometry != NULL;
    }
    Geometry *built, *loaded;
    cn_error error;
    assert_int_equal(cn3_compound_create(children, count, NULL, &built, NULL), CN_OK);
    Bytes file = cooked_from(built);
    if (cn3_cooked_load(file.data, file.size, NULL, &loaded, &error) != CN_OK)
        fail_msg("%s", error.message);
    const Compound *a = as_compound(built), *b = as_compound(loaded);
    assert_memory_equal(a->nodes, b->nodes, tree_node_count(count) * sizeof(TreeNode));
    assert_int_equal(a->root, b->root);
    for (uint32_t i = 0; i < count; ++i) {
        check_same_hull((const Hull *)a->defs[i].shape.geometry, (const Hull *)b->defs[i].shape.geometry);
        cn3_geometry_release(children[i].shape.geometry);
    }
    free(file.data);
    cn3_geometry_release(built);
    cn3_geometry_release(loaded);
}

// Two pyramids on a ring of five points, which the edges go round in steps of `stride`.
static cn_status assemble_gem(uint32_t stride, float top, float bottom, bool is_inside_out) {
    Vec points[7] = {[5] = {0, top, 0}, [6] = {0, bottom, 0}};
    uint16_t triangles[10][3];
    for (uint16_t i = 0; i < 5; ++i) {
        uint16_t from = is_inside_out ? (i + stride) % 5 : i, to = is_inside_out ? i : (i + stride) % 5;
        points[i] = (Vec){cn_sin(1.2566371f * (float)i), 0, cn_cos(1.2566371f * (float)i)};
        memcpy(triangles[i], (uint16_t[]){from, to, 5}, sizeof *triangles);
        memcpy(triangles[5 + i], (uint16_t[]){to, from, 6}, sizeof *triangles);
    }
    Memory memory;
    Hull *hull;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    cn_status status = hull_assemble(&memory, points, 7, triangles[0], &hull, NULL);
    cn3_geometry_release((Geometry *)hull);
    return status;
}

static void a_closed_surface_that_is_not_a_hull_is_refused(void **state) {
    (void)state;
    assert_int_equal(assemble_gem(1, 1, -1, false), CN_OK);
    assert_int_equal(assemble_gem(1, 1, -1, true), CN_BAD_FILE);
    assert_int_equal(assemble_gem(1, 1, 0.001f, false), CN_BAD_FILE); // Dented.
    assert_int_equal(assemble_gem(1, 1, 0, false), CN_BAD_FILE);      // A point is in the middle of a face.
    for (int i = 1; i < 20; ++i)
        assert_int_equal(assemble_gem(2, 0.3f * (float)i, -2, false), CN_BAD_FILE); // A star.
}

static void no_change_to_a_hulls_triangles_is_accepted(void **state) {
    (void)state;
    Geometry *built = make_sample(SAMPLE_HULL), *loaded;
    Bytes file = cooked_from(built), record = find_record(file, RECORD_DERIVED, 0);
    assert_int_equal(record.size, 3 * 8);
    for (size_t i = 0; i < 7 * record.size; ++i) {
        record.data[i / 7] ^= 1 + i % 7;
        reseal(file);
        assert_int_equal(cn3_cooked_load(file.data, file.size, NULL, &loaded, NULL), CN_BAD_FILE);
        record.data[i / 7] ^= 1 + i % 7;
    }
    free(file.data);
    cn3_geometry_release(built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_mesh_has_every_byte_of_a_built_one),
        cmocka_unit_test(every_change_to_derived_data_fails_verification),
        cmocka_unit_test(another_revision_is_built_afresh),
        cmocka_unit_test(a_tree_too_deep_to_walk_is_refused),
        cmocka_unit_test(a_loaded_compound_of_hulls_has_every_byte_of_a_built_one),
        cmocka_unit_test(a_closed_surface_that_is_not_a_hull_is_refused),
        cmocka_unit_test(no_change_to_a_hulls_triangles_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
