// Making compounds: their children, numbers, materials, hashes, solids, scales and limits.
#include "geometry/compound.h"
#include "scatter.h"
#include "support/assemblies.h"

static ShapeDef ball_def(float radius) {
    ShapeDef def = CN(blank_shape)((ShapeDefType)DEF_BALL);
    def.radius = radius;
    return def;
}

static ShapeDef box_def(Vec half_extents) {
    ShapeDef def = CN(blank_shape)((ShapeDefType)DEF_BOX);
    def.half_extents = half_extents;
    return def;
}

static ShapeDef scaled(ShapeDef def, Vec scale) {
    def.scale = scale;
    return def;
}

static ChildDef child_turned(ShapeDef shape, Vec offset, float angle) {
    ChildDef child = child_at(shape, offset);
    child.rotation = rot_to_attitude(rot_from_turn(turn_about_z(angle)));
    return child;
}

static ChildDef child_made_of(ShapeDef shape, uint64_t material) {
    ChildDef child = child_at(shape, vec_splat(0));
    child.material.value = material;
    return child;
}

static void check_refused(const ChildDef *children, uint32_t count, cn_status status, const char *field,
                          const char *text) {
    Geometry *compound = (Geometry *)&compound;
    cn_error error;
    assert_int_equal(CN(compound_create)(children, count, NULL, &compound, &error), status);
    assert_null(compound);
    assert_string_equal(error.field, field);
    if (!strstr(error.message, text))
        fail_msg("\"%s\" lacks \"%s\"", error.message, text);
}

static void children_read_back_and_are_shared(void **state) {
    (void)state;
    ShapeDef hull = hull_box(vec_splat(1));
    ChildDef given[] = {child_at(hull, vec_of(1, 2, 3)), child_made_of(ball_def(2), 9), child_at(hull, vec_splat(0))};
    const Geometry *compound = compound_of(given, 3).geometry;
    assert_int_equal(hull.geometry->asset.references, 3);
    ChildDef read[3] = {0};
    uint32_t count = 0;
    assert_int_equal(CN(compound_get_children)(compound, 0, NULL, 0, &count), CN_OK);
    assert_int_equal(count, 3);
    assert_int_equal(CN(compound_get_children)(compound, 1, read, 3, NULL), CN_OK);
    assert_true(read[0].material.value == 9 && read[0].shape.radius == 2 && read[2].size == 0);
    assert_ptr_equal(read[1].shape.geometry, hull.geometry);
    assert_int_equal(CN(compound_get_children)(compound, 0, read, 3, &count), CN_OK);
    assert_int_equal(info_of(compound_of(read, 3).geometry).hash, info_of(compound).hash);
    assert_int_equal(info_of(compound).type, DEF_COMPOUND);
    assert_int_equal(info_of(compound).vertex_count, 0);
    assert_int_equal(CN(compound_get_children)(compound, 4, read, 1, &count), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(compound_get_children)(compound, 0, NULL, 1, &count), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(compound_get_children)(hull.geometry, 0, read, 1, &count), CN_WRONG_KIND);
}

static void every_member_of_a_child_is_hashed(void **state) {
    (void)state;
    ChildDef plain = child_at(hull_box(vec_splat(1)), vec_splat(0)), other = child_at(ball_def(1), vec_splat(0));
    const ChildDef pairs[][2] = {{plain, other},
                                 {other, plain},
                                 {child_at(plain.shape, vec_unit(1)), other},
                                 {child_turned(plain.shape, vec_splat(0), 1), other},
                                 {child_made_of(plain.shape, 1), other},
                                 {child_at(scaled(plain.shape, vec_splat(2)), vec_splat(0)), other},
                                 {child_at(hull_box(vec_splat(2)), vec_splat(0)), other}};
    uint64_t hashes[COUNT_OF(pairs)];
    for (size_t i = 0; i < COUNT_OF(pairs); ++i) {
        hashes[i] = info_of(compound_of(pairs[i], 2).geometry).hash;
        for (size_t k = 0; k < i; ++k)
            assert_int_not_equal(hashes[i], hashes[k]);
    }
}

static void numbers_lead_to_children_facets_and_materials(void **state) {
    (void)state;
    ShapeDef mesh = hollow_box(vec_splat(1), 1);
    uint32_t facets = mesh.geometry->part_count;
    ShapeDef inner = compound_of((ChildDef[]){child_made_of(mesh, 30), child_made_of(ball_def(0.5f), 0)}, 2);
    ChildDef children[] = {child_made_of(ball_def(1), 0), child_made_of(inner, 20), child_made_of(mesh, 10),
                           child_made_of(ball_def(1), 30)};
    Shape whole = resolved(scaled(compound_of(children, 4), vec_splat(3)));
    assert_int_equal(shape_part_count(&whole), 2 * facets + 3);
    assert_int_equal(whole.geometry->material_count, 3);
    assert_memory_equal(whole.geometry->materials, ((uint64_t[]){10, 20, 30}), 3 * sizeof(uint64_t));
    const struct {
        uint32_t number;
        PartLabel label;
    } cases[] = {{0, {0, NONE, 0, 3, false}},
                 {1, {1, 0, 30, 0, false}},
                 {facets, {1, facets - 1, 30, 0, false}},
                 {facets + 1, {1, NONE, 20, 1.5f, false}},
                 {facets + 3, {2, 1, 10, 0, false}},
                 {2 * facets + 2, {3, NONE, 30, 3, false}}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        PartLabel label = shape_label(&whole, cases[i].number), expected = cases[i].label;
        assert_true(label.child == expected.child && label.facet == expected.facet);
        assert_true(label.material == expected.material && label.roundness == expected.roundness);
    }
}

static void assert_same_solid(Solid actual, Solid expected) {
    assert_near(actual.volume, expected.volume, 1e-5 * expected.volume);
    assert_near(vec_length(vec_sub(actual.centre, expected.centre)), 0, 1e-5);
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        assert_near(((float *)&actual.inertia)[i], ((float *)&expected.inertia)[i], 1e-4);
}

// The slices have every quarter turn, and are nested in pairs.
static void slices_of_a_box_weigh_as_the_box_under_any_scale(void **state) {
    (void)state;
    ChildDef pairs[2];
    for (int pair = 0; pair < 2; ++pair) {
        ChildDef slices[] = {
            child_turned(box_def(vec_of(0.25f, 2, 3)), vec_of(-0.25f, 0, 0), PI * (float)pair),
            child_turned(hull_box(vec_of(2, 0.25f, 3)), vec_of(0.25f, 0, 0), pair ? 1.5708f : -PI / 2)};
        pairs[pair] = child_turned(compound_of(slices, 2), vec_of((float)pair + 4.5f, 0, 0), PI * (float)pair);
    }
    const Vec scales[] = {vec_splat(1), vec_splat(1.5f), vec_of(2, 0.5f, 1.25f)};
    for (size_t i = 0; i < COUNT_OF(scales); ++i) {
        Shape whole = resolved(scaled(compound_of(pairs, 2), scales[i])),
              box = box_of(vec_mul(vec_of(1, 2, 3), scales[i]));
        Solid expected = shape_solid(&box);
        expected.centre = vec_of(5 * scales[i].x, 0, 0);
        assert_same_solid(shape_solid(&whole), expected);
        assert_near(shape_solid(&whole).inner_radius, 0.25f * scales[i].x, 1e-5);
    }
}

static void check_scale(ShapeDef def, Vec scale, const char *ending) {
    cn_error error;
    def.scale = scale;
    assert_int_equal(shape_check(&def, &error), ending ? CN_INVALID_ARGUMENT : CN_OK);
    if (ending) {
        assert_string_equal(error.field, "scale");
        assert_string_equal(error.message + strlen(error.message) - strlen(ending), ending);
    }
}

static void a_scale_that_a_child_cannot_take_names_it(void **state) {
    (void)state;
    ChildDef box = child_at(box_def(vec_splat(1)), vec_splat(0));
    ShapeDef round = compound_of((ChildDef[]){box, child_at(ball_def(1), vec_splat(0))}, 2);
    ShapeDef nested = compound_of((ChildDef[]){box, box, child_at(round, vec_splat(0))}, 3);
    ShapeDef slanted = compound_of((ChildDef[]){box, child_turned(box.shape, vec_splat(0), 0.5f)}, 2);
    ShapeDef speck = compound_of((ChildDef[]){child_at(box_def(vec_of(1, 0.001f, 1)), vec_splat(0)), box}, 2);
    check_scale(nested, vec_splat(7), NULL);
    check_scale(round, vec_of(1, 2, 1), "on every axis, for child 1");
    check_scale(nested, vec_of(1, 2, 1), "on every axis, for child 1 of child 2");
    check_scale(slanted, vec_of(2, 2, 5), NULL);
    check_scale(slanted, vec_of(2, 1, 2), "turned in, for child 1");
    check_scale(speck, vec_of(0.01f, 1, 1), NULL);
    check_scale(speck, vec_splat(0.01f), "at least 0.0001, for child 0");
}

static void bad_children_are_refused_by_name(void **state) {
    (void)state;
    ChildDef good = child_at(ball_def(1), vec_splat(0)), pair[2] = {good, good};
    check_refused(NULL, 1, CN_INVALID_ARGUMENT, "children", "is NULL");
    check_refused(pair, 0, CN_INVALID_ARGUMENT, "child_count", "is 0");
    check_refused(pair, MAX_CHILDREN + 1, CN_INVALID_ARGUMENT, "child_count", "1048576");
    pair[1].offset.y = NAN;
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children[1].offset[1]", "finite");
    pair[1] = child_at(ball_def(-1), vec_splat(0));
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children[1].shape.radius", "is -1");
    pair[1].shape = CN(plane)();
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children[1].shape", "is a plane");
    pair[1].shape = CN(compound)(NULL);
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children[1].shape.geometry", "is NULL");
    pair[1] = child_at(ball_def(1e6f), vec_of(1e6f, 0, 0));
    pair[1].shape = compound_of(pair, 2);
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children", "from the origin");
    pair[0].size = 0;
    check_refused(pair, 2, CN_INVALID_ARGUMENT, "children[0].size", "defaults");
    assert_int_equal(CN(compound_create)(&good, 1, NULL, NULL, NULL), CN_INVALID_ARGUMENT);
}

static void nesting_is_limited_in_depth_shapes_and_parts(void **state) {
    (void)state;
    static ChildDef many[2048];
    many[0] = child_at(ball_def(1), vec_splat(0));
    for (int depth = 0; depth < 8; ++depth)
        many[0].shape = compound_of(many, 1);
    check_refused(many, 1, CN_CAPACITY_EXCEEDED, "children[0].shape", "8 deep");

    const ShapeDef leaves[] = {ball_def(1), hollow_box(vec_splat(1), DIMENSION == 2 ? 250 : 10)};
    for (int is_mesh = 0; is_mesh < 2; ++is_mesh) {
        ShapeDef shape = leaves[is_mesh];
        for (int level = 0; level < 2; ++level) {
            for (size_t i = 0; i < COUNT_OF(many); ++i)
                many[i] = child_at(shape, vec_splat(0));
            if (level == 0 || !is_mesh)
                shape = compound_of(many, COUNT_OF(many));
        }
        if (!is_mesh)
            many[0].shape = shape;
        check_refused(many, COUNT_OF(many), CN_CAPACITY_EXCEEDED, "children", is_mesh ? "parts" : "4194304 shapes");
    }
}

static const Geometry *held_hull;

static cn_status make_with_materials(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    ChildDef children[100];
    for (uint32_t i = 0; i < COUNT_OF(children); ++i)
        children[i] = child_made_of(CN(hull)(held_hull), 1 + i * 7 % 60);
    cn_status status = CN(compound_create)(children, COUNT_OF(children), allocator, made, error);
    assert_true(status != CN_OK || (*made)->material_count == 60);
    return status;
}

static void want_of_memory_leaks_nothing(void **state) {
    (void)state;
    held_hull = hull_box(vec_splat(1)).geometry;
    starve(make_with_materials);
    assert_int_equal(held_hull->asset.references, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_read_back_and_are_shared),
        cmocka_unit_test(every_member_of_a_child_is_hashed),
        cmocka_unit_test(numbers_lead_to_children_facets_and_materials),
        cmocka_unit_test(slices_of_a_box_weigh_as_the_box_under_any_scale),
        cmocka_unit_test(a_scale_that_a_child_cannot_take_names_it),
        cmocka_unit_test(bad_children_are_refused_by_name),
        cmocka_unit_test(nesting_is_limited_in_depth_shapes_and_parts),
        cmocka_unit_test(want_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
