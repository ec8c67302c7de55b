// Splitting shapes, and the bonds between pieces.
#include "geometry/compound.h"
#include "geometry/making.h"
#include "geometry/probe.h"
#include "geometry/shape_kinds.h"

typedef CN(fracture_def) FractureDef;
typedef CN(bond) Bond;

enum { MOST_BONDS = 1024 };

static Vec xyz(float x, float y, float z) { return vec_from_axes((const float[]){x, y, z}); }

static ShapeDef box(float x, float y, float z) {
    ShapeDef shape = CN(blank_shape)((ShapeDefType)DEF_BOX);
    shape.half_extents = xyz(x, y, z);
    return shape;
}

static ShapeDef round_ball(float radius) {
    ShapeDef shape = CN(blank_shape)((ShapeDefType)DEF_BALL);
    shape.radius = radius;
    return shape;
}

static const Compound *split(ShapeDef shape, FractureDef def) {
    Geometry *pieces;
    cn_error error;
    if (CN(fracture)(&shape, &def, NULL, &pieces, &error) != CN_OK)
        fail_msg("%s", error.message);
    return as_compound(pieces);
}

static const Compound *join(ShapeDef first, ShapeDef second, Vec offset) {
    ChildDef children[2] = {CN(child_defaults)(), CN(child_defaults)()};
    children[0].shape = first, children[0].material = cn_material_named("oak");
    children[1].shape = second, children[1].offset = offset;
    Geometry *compound;
    assert_int_equal(CN(compound_create)(children, 2, NULL, &compound, NULL), CN_OK);
    return as_compound(compound);
}

static void release(const Compound *compound) { CN(geometry_release)(&compound->geometry); }
static float volume_of(const Compound *pieces, uint32_t i) { return shape_solid(&pieces->children[i].shape).volume; }

static uint32_t bonds_of(const Compound *pieces, float gap, Bond *bonds) {
    uint32_t count;
    assert_int_equal(CN(compound_find_bonds)(&pieces->geometry, gap, NULL, bonds, MOST_BONDS, &count, NULL), CN_OK);
    assert_true(count <= MOST_BONDS);
    return count;
}

static bool holds(const Part *part, Vec point) {
    Transform pose = {transform_unapply(part->pose, point), ROT_IDENTITY};
    return shapes_are_within(&part->shape, &(Shape){.type = SHAPE_BALL}, pose, 0, &(Proximity){0});
}

static FractureDef any_pattern(Random *random, cn_fracture_pattern pattern, Vec sites[8]) {
    FractureDef def = CN(fracture_defaults)();
    for (int i = 0; i < 8; ++i)
        sites[i] = random_vec(random, 0.5);
    def.pattern = pattern;
    def.seed = random_below(random, 1000);
    def.point = random_vec(random, 0.3), def.normal = random_direction(random);
    def.sites = sites, def.site_count = 8;
    return def;
}

static void the_pieces_have_the_volume_and_the_centre_of_the_whole(void **state) {
    (void)state;
    static const Kind kinds[] = {KIND_BALL, KIND_CAPSULE,      KIND_TAPER,     KIND_BOX,       KIND_ROUNDED_BOX,
                                 KIND_HULL, KIND_ROUNDED_HULL, KIND_FIRST_OWN, KIND_SECOND_OWN};
    Random random = {1};
    uint32_t piece_count = 0, trial_count = 0;
    for (uint32_t trial = 0; trial < 8 * (COUNT_OF(kinds) + 1); ++trial) {
        ShapeDef shape = trial / 8 < COUNT_OF(kinds)
                             ? make_kind(&random, kinds[trial / 8])
                             : make_compound_of(&random, (const Kind[]){KIND_BOX, KIND_HULL, KIND_CAPSULE});
        shape.scale = vec_scale(shape.scale, 1.5f);
        Shape whole = resolved(shape);
        Solid solid = shape_solid(&whole);
        if (solid.volume > 0 && (shape_is_convex(&whole) || whole.type == SHAPE_COMPOUND)) {
            const Compound *pieces = split(shape, any_pattern(&random, trial % 4, (Vec[8]){0}));
            assert_near(pieces->solid.volume, solid.volume, 1e-4 * solid.volume);
            assert_near(vec_length(vec_sub(pieces->solid.centre, solid.centre)), 0, 1e-4);
            assert_true(pieces->solid.inner_radius > 0.001f);
            piece_count += pieces->child_count, ++trial_count;
            release(pieces);
        }
        CN(geometry_release)(shape.geometry);
    }
    assert_true(trial_count >= 64 && piece_count > 6 * trial_count);
}

static uint32_t nearest_site(const Vec *sites, uint32_t count, Vec point) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; ++i)
        best = vec_length(vec_sub(sites[i], point)) < vec_length(vec_sub(sites[best], point)) ? i : best;
    return best;
}

static void each_point_is_in_the_piece_of_its_nearest_site_and_no_other(void **state) {
    (void)state;
    Random random = {2};
    Vec sites[8];
    const Compound *pieces = split(box(1, 0.6f, 0.7f), any_pattern(&random, CN_FRACTURE_SITES, sites));
    assert_int_equal(pieces->child_count, 8);
    for (int trial = 0; trial < 400; ++trial) {
        Vec point = random_vec(&random, 1);
        bool is_inside = vec_least(vec_sub(xyz(1, 0.6f, 0.7f), vec_abs(point))) > 0;
        for (uint32_t i = 0; i < 8; ++i)
            assert_int_equal(holds(&pieces->children[i], point), is_inside && i == nearest_site(sites, 8, point));
    }
    release(pieces);
}

// Walls pass through each other's corners here, and sites repeat.
static void a_lattice_of_sites_gives_cubes_with_a_bond_at_each_shared_face(void **state) {
    (void)state;
    Vec sites[54];
    FractureDef def = CN(fracture_defaults)();
    uint32_t count = lattice_points(sites, 3);
    lattice_points(sites + count, 3);
    def.pattern = CN_FRACTURE_SITES, def.sites = sites, def.site_count = 2 * count;
    const Compound *pieces = split(box(1.5f, 1.5f, 1.5f), def);
    assert_int_equal(pieces->child_count, count);
    Bond bonds[MOST_BONDS];
    assert_int_equal(bonds_of(pieces, 0.01f, bonds), DIMENSION * 2 * count / 3);
    for (const Bond *bond = bonds; bond < bonds + DIMENSION * 2 * count / 3; ++bond) {
        assert_near(volume_of(pieces, (uint32_t)bond->a), 1, 1e-5);
        assert_near(bond->area, 1, 1e-4);
        assert_near(vec_length(vec_sub(bond->normal, vec_sub(sites[bond->b], sites[bond->a]))), 0, 1e-5);
        assert_near(vec_length(vec_sub(vec_scale(bond->centre, 2), vec_add(sites[bond->b], sites[bond->a]))), 0, 1e-3);
    }
    release(pieces);
}

// A piece that is wholly inside is the sum of the pyramids that stand on its bonds.
static void the_bonds_of_an_inner_piece_close_round_it(void **state) {
    (void)state;
    FractureDef def = CN(fracture_defaults)();
    def.cell_count = 100;
    const Compound *pieces = split(box(1, 1, 1), def);
    Bond bonds[MOST_BONDS];
    uint32_t count = bonds_of(pieces, 0, bonds), inner_count = 0;
    assert_int_equal(pieces->child_count, 100);
    for (uint32_t i = 0; i < 100; ++i) {
        const Part *child = &pieces->children[i];
        if (bounds_room(pieces->geometry.bounds, shape_bounds(&child->shape, child->pose)) < 1e-3f)
            continue;
        float volume = 0;
        for (const Bond *bond = bonds; bond < bonds + count; ++bond)
            if (bond->a == i || bond->b == i)
                volume += bond->area * float_abs(vec_dot(bond->normal, vec_sub(bond->centre, child->pose.position)));
        assert_near(volume / DIMENSION, volume_of(pieces, i), 0.01 * volume_of(pieces, i));
        ++inner_count;
    }
    assert_true(inner_count >= 5);
    release(pieces);
}

static void a_plane_cuts_where_it_is_and_leaves_no_sliver(void **state) {
    (void)state;
    FractureDef def = CN(fracture_defaults)();
    def.pattern = CN_FRACTURE_PLANE, def.normal = xyz(3, 3, 0);
    const float levels[] = {0, 1, 1.999f, 2, 50}, uppers[] = {2, 0.5f, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(levels); ++i) {
        def.point = xyz(levels[i], 0, 0);
        const Compound *pieces = split(box(1, 1, 0.5f), def);
        assert_int_equal(pieces->child_count, 1 + (uppers[i] > 0));
        assert_near(volume_of(pieces, 0), 4 - uppers[i], 1e-5);
        assert_int_equal(pieces->defs[0].shape.type, uppers[i] > 0 ? DEF_HULL : DEF_BOX);
        release(pieces);
    }
}

static void a_cluster_is_finest_at_its_point_and_follows_the_seed(void **state) {
    (void)state;
    FractureDef def = CN(fracture_defaults)();
    def.pattern = CN_FRACTURE_POINT, def.cell_count = 40, def.point = xyz(0.5f, 0.3f, 0.004f), def.radius = 0.4f;
    ShapeDef pane = box(2, 2, 0.004f);
    const Compound *pieces = split(pane, def), *again = split(pane, def);
    uint32_t near_count = 0;
    for (uint32_t i = 0; i < pieces->child_count; ++i)
        near_count += vec_length(vec_sub(pieces->children[i].pose.position, def.point)) < def.radius;
    assert_int_equal(pieces->child_count, 40);
    assert_in_range(near_count, 15, 25);
    ++def.seed;
    const Compound *other = split(pane, def);
    assert_true(pieces->geometry.asset.hash == again->geometry.asset.hash);
    assert_true(pieces->geometry.asset.hash != other->geometry.asset.hash);
    release(pieces), release(again), release(other);
}

static void pieces_keep_their_childs_material(void **state) {
    (void)state;
    const Compound *pair = join(box(1, 1, 1), round_ball(1), xyz(3, 0, 0));
    const Compound *pieces = split(CN(compound)(&pair->geometry), CN(fracture_defaults)());
    assert_true(pieces->child_count >= 16);
    for (uint32_t i = 0; i < pieces->child_count; ++i)
        assert_true(pieces->defs[i].material.value ==
                    (pieces->defs[i].offset.x < 1 ? cn_material_named("oak").value : 0));
    release(pair), release(pieces);
}

static void bonds_cross_small_gaps_and_overlaps_but_not_edges(void **state) {
    (void)state;
    const struct {
        float x, y, area;
    } cases[] = {{1.004f, 0.25f, 0.75f}, {1.006f, 0.25f, 0}, {0.9f, 0.5f, 0.5f}, {1, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        const Compound *pair = join(box(0.5f, 0.5f, 0.5f), box(0.5f, 0.5f, 0.5f), xyz(cases[i].x, cases[i].y, 0));
        Bond bonds[MOST_BONDS] = {0};
        assert_int_equal(bonds_of(pair, 0.005f, bonds), cases[i].area > 0);
        assert_near(bonds->area, cases[i].area, 1e-5);
        release(pair);
    }
}

static void assert_bad(ShapeDef shape, FractureDef def, cn_status status, const char *field) {
    Geometry *pieces = (Geometry *)&def;
    cn_error error;
    assert_int_equal(CN(fracture)(&shape, &def, NULL, &pieces, &error), status);
    assert_string_equal(error.field, field);
    assert_null(pieces);
}

static void bad_input_is_named(void **state) {
    (void)state;
    const FractureDef good = CN(fracture_defaults)();
    ShapeDef cube = box(1, 1, 1);
    FractureDef def = good;
    assert_bad(CN(plane)(), def, CN_WRONG_KIND, "shape");
    assert_bad(round_ball(NAN), def, CN_INVALID_ARGUMENT, "shape.radius");
    assert_bad(cube, (FractureDef){0}, CN_INVALID_ARGUMENT, "size");
    def.cell_count = 1025;
    assert_bad(cube, def, CN_INVALID_ARGUMENT, "cell_count");
    def = good, def.normal = vec_splat(0);
    assert_bad(cube, def, CN_INVALID_ARGUMENT, "normal");
    def = good, def.pattern = CN_FRACTURE_SITES;
    assert_bad(cube, def, CN_INVALID_ARGUMENT, "site_count");
    def.site_count = 2;
    assert_bad(cube, def, CN_INVALID_ARGUMENT, "sites");
    def.sites = (const Vec[]){vec_splat(0), vec_splat(INFINITY)};
    assert_bad(cube, def, CN_INVALID_ARGUMENT, "sites[1]");

    const Compound *pair = join(cube, cube, xyz(2, 0, 0)),
                   *nest = join(cube, CN(compound)(&pair->geometry), xyz(2, 0, 0));
    uint32_t count;
    assert_int_equal(CN(compound_find_bonds)(&nest->geometry, 0, NULL, NULL, 0, &count, NULL), CN_WRONG_KIND);
    assert_int_equal(CN(compound_find_bonds)(&pair->geometry, -1, NULL, NULL, 0, &count, NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(compound_find_bonds)(&pair->geometry, 0, NULL, NULL, 0, &count, NULL), CN_OK);
    assert_int_equal(count, 1);
    release(pair), release(nest);
}

static void a_lack_of_memory_leaves_nothing(void **state) {
    (void)state;
    FractureDef def = CN(fracture_defaults)();
    def.cell_count = 3;
    ShapeDef shape = CN(capsule)(0.5f, 0.5f);
    Allocations allocations = {.failed = true};
    cn_allocator allocator = counting_allocator(&allocations);
    for (uint64_t nth = 1; allocations.failed; ++nth) {
        fail_nth_allocation(&allocations, nth);
        Geometry *pieces;
        uint32_t count = 0;
        cn_status status = CN(fracture)(&shape, &def, &allocator, &pieces, NULL);
        if (status == CN_OK)
            status = CN(compound_find_bonds)(pieces, 0, &allocator, NULL, 0, &count, NULL);
        assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
        assert_true(allocations.failed || count >= 2);
        CN(geometry_release)(pieces);
        assert_nothing_held(&allocations);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_have_the_volume_and_the_centre_of_the_whole),
        cmocka_unit_test(each_point_is_in_the_piece_of_its_nearest_site_and_no_other),
        cmocka_unit_test(a_lattice_of_sites_gives_cubes_with_a_bond_at_each_shared_face),
        cmocka_unit_test(the_bonds_of_an_inner_piece_close_round_it),
        cmocka_unit_test(a_plane_cuts_where_it_is_and_leaves_no_sliver),
        cmocka_unit_test(a_cluster_is_finest_at_its_point_and_follows_the_seed),
        cmocka_unit_test(pieces_keep_their_childs_material),
        cmocka_unit_test(bonds_cross_small_gaps_and_overlaps_but_not_edges),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(a_lack_of_memory_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
