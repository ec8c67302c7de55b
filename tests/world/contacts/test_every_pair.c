// Drops every shape on every shape, and checks that it sleeps at the height that their sizes give.
#include "geometry/shape_def.h"
#include "support/assemblies.h"
#include "support/grids.h"

enum {
    STANDS = 1,  // It stays upright on a level surface.
    IS_FLAT = 2, // Its top is level, and wide enough for any that stands.
    IS_GROUND = 4,
    HAS_NO_VOLUME = 8,
    HAS_SHARP_TOP = 16,
    HAS_SHARP_BOTTOM = 32,
};

// Each has its highest and its lowest point on the Y axis, once it has been placed.
typedef struct Sample {
    const char *name;
    ShapeDef shape;
    float below, above;
    uint32_t traits;
    Vec offset;
    float angle;
} Sample;

static Sample samples[64];
static uint32_t sample_count;

static Sample *add_sample(const char *name, ShapeDef shape, float below, float above, uint32_t traits) {
    samples[sample_count] = (Sample){name, shape, below, above, traits, vec_splat(0), 0};
    return &samples[sample_count++];
}

static ShapeDef scaled(ShapeDef shape, Vec scale) {
    shape.scale = scale;
    return shape;
}

static ShapeDef rounded(ShapeDef shape, float rounding) {
    shape.rounding = rounding;
    return shape;
}

#include WORLD_FILE(contacts, own_samples.h)

static Vec squat(float width, float height) { return vec_from_axes((const float[]){width, height, width}); }

static void add_convex_samples(void) {
    ShapeDef tapered = CN(capsule)(0.3f, 0.25f);
    tapered.top_radius = 0.15f;
    add_sample("ball", ball(0.3f), 0.3f, 0.3f, STANDS);
    add_sample("scaled ball", scaled(ball(0.1f), vec_splat(4)), 0.4f, 0.4f, STANDS);
    add_sample("capsule", CN(capsule)(0.2f, 0.3f), 0.5f, 0.5f, 0);
    add_sample("lying capsule", CN(capsule)(0.2f, 0.3f), 0.2f, 0.2f, STANDS)->angle = HALF_TURN / 2;
    add_sample("tapered capsule", tapered, 0.55f, 0.4f, 0);
    add_sample("scaled tapered capsule", scaled(tapered, vec_splat(0.5f)), 0.275f, 0.2f, 0);
    add_sample("box", block(0.4f, 0.25f), 0.25f, 0.25f, STANDS | IS_FLAT);
    add_sample("scaled box", scaled(cube(0.25f), squat(2, 0.8f)), 0.2f, 0.2f, STANDS | IS_FLAT);
    add_sample("rounded box", rounded(block(0.4f, 0.2f), 0.1f), 0.3f, 0.3f, STANDS | IS_FLAT);
    add_sample("hull", hull_box(squat(0.45f, 0.3f)), 0.3f, 0.3f, STANDS | IS_FLAT);
    add_sample("scaled hull", scaled(hull_box(vec_splat(0.2f)), squat(2, 1.5f)), 0.3f, 0.3f, STANDS | IS_FLAT);
    add_sample("rounded hull", rounded(hull_box(squat(0.4f, 0.2f)), 0.05f), 0.25f, 0.25f, STANDS | IS_FLAT);
    add_sample("plane", CN(plane)(), 0, 0, IS_FLAT | IS_GROUND);
}

static void add_samples_with_parts(void) {
    add_sample("closed mesh", hollow_box(squat(0.45f, 0.3f), 1), 0.3f, 0.3f, STANDS | IS_FLAT);
    add_sample("scaled mesh", scaled(hollow_box(vec_splat(0.25f), 4), squat(2, 1)), 0.25f, 0.25f, STANDS | IS_FLAT);
    add_sample("open mesh", flat_sheet(0.6f, 3), 0, 0, STANDS | IS_FLAT | HAS_NO_VOLUME);
    add_sample("height field", flat_field(0.7f, 4), 0, 0, STANDS | IS_FLAT | HAS_NO_VOLUME)->offset =
        field_corner(0.7f);
    add_sample("scaled height field", scaled(flat_field(1, 7), squat(3, 2)), 0, 0, IS_FLAT | IS_GROUND)->offset =
        field_corner(3);

    ChildDef layers[] = {child_at(block(0.4f, 0.1f), xy(0, -0.2f)), child_at(ball(0.15f), xy(0, 0)),
                         child_at(hull_box(squat(0.45f, 0.05f)), xy(0, 0.2f))};
    ShapeDef pile = compound_of(layers, COUNT_OF(layers));
    add_sample("compound", pile, 0.3f, 0.25f, STANDS | IS_FLAT);
    ChildDef halves[] = {child_at(box_of(vec_from_axes((const float[]){0.1f, 0.2f, 0.2f})), xy(-0.1f, 0)),
                         child_at(box_of(vec_from_axes((const float[]){0.2f, 0.1f, 0.2f})), xy(0.1f, 0))};
    halves[1].rotation = turned(HALF_TURN / 2);
    add_sample("scaled compound", scaled(compound_of(halves, 2), squat(2.5f, 1.5f)), 0.3f, 0.3f, STANDS | IS_FLAT);
    ChildDef nested[] = {child_at(scaled(pile, vec_splat(0.5f)), xy(0, 0.15f)),
                         child_at(hollow_box(squat(0.4f, 0.15f), 2), xy(0, -0.15f))};
    add_sample("nested compound", compound_of(nested, 2), 0.3f, 0.275f, STANDS);
}

// It has a slab on each column, and a notch at its foot.
static void add_grid_sample(void) {
    Plan plan = plan_make(3, 3, 3, 0.25f);
    plan_fill(&plan, 0, 0, 3, 2, ROCK);
    plan_fill(&plan, 0, 2, 3, 1, SLAB);
    plan.cells[0] = SHELF;
    ShapeDef grid = scaled(CN(grid)(kept(grid_from(&plan))), squat(1.25f, 1));
    plan_release(&plan);
    add_sample("grid", grid, 0.25f, 0.375f, STANDS | IS_FLAT)->offset = squat(-0.46875f, -0.25f);
}

static int make_samples(void **state) {
    (void)state;
    add_convex_samples();
    add_own_samples();
    add_samples_with_parts();
    add_grid_sample();
    return 0;
}

static BodyId add_sampled(World *world, BodyDef def, const Sample *sample) {
    ColliderDef collider = collider_of(sample->shape);
    collider.offset = sample->offset;
    collider.rotation = turned(sample->angle);
    if (def.kind == CN_DYNAMIC && (sample->traits & HAS_NO_VOLUME))
        def.mass = 100;
    return add_compound(world, def, &collider, 1);
}

static BodyDef on_a_rail(Pos position) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.locks = DIMENSION == 2 ? CN_LOCK_X : CN_LOCK_X | CN_LOCK_Z;
    def.lock_rotation = true;
    return def;
}

typedef enum Drop { ON_A_RAIL, FREELY, ONTO_A_BODY } Drop;

// Says what went wrong, and returns whether all was well.
static bool rests(const Sample *upper, const Sample *lower, Drop drop) {
    World *world = make_world(NULL);
    BodyId support;
    if (drop == ONTO_A_BODY) {
        BodyDef def = on_a_rail(at(0, 0));
        def.mass = 100;
        add_static(world, CN(plane)(), at(0, -lower->below));
        support = add_sampled(world, def, lower);
    } else {
        support = add_sampled(world, body_at(CN_STATIC, at(0, 0)), lower);
    }
    float expected = lower->above + upper->below;
    BodyDef def = drop == FREELY ? body_at(CN_DYNAMIC, at(0.03, expected + 0.5)) : on_a_rail(at(0, expected + 0.5));
    def.mass = drop == ONTO_A_BODY ? 100 : CN_UNSET;
    BodyId body = add_sampled(world, def, upper);
    for (int step = 0; step < 180 && !is_asleep(world, body); ++step)
        run_steps(world, 1);
    double height = position_of(world, body).y - position_of(world, support).y;
    float tilt = angle_between(rotation_of(world, body), UPRIGHT);
    bool is_right = is_asleep(world, body) && fabs(height - expected) <= SLOP && (tilt < 0.02f || drop != FREELY);
    if (!is_right)
        print_error("%s on %s: at %.4f for %.4f, tilted by %.3f, %s\n", upper->name, lower->name, height, expected,
                    tilt, is_asleep(world, body) ? "asleep" : "awake");
    CN(world_destroy)(world);
    return is_right;
}

static void drop_all(Drop drop) {
    uint32_t faults = 0;
    for (const Sample *upper = samples; upper < samples + sample_count; ++upper) {
        for (const Sample *lower = samples; lower < samples + sample_count; ++lower) {
            bool is_meant = drop == FREELY        ? (upper->traits & STANDS) && (lower->traits & IS_FLAT)
                            : drop == ONTO_A_BODY ? !(lower->traits & IS_GROUND)
                                                  : true;
            // Two points have no normal between them.
            bool is_point_on_point = (upper->traits & HAS_SHARP_BOTTOM) && (lower->traits & HAS_SHARP_TOP);
            if (is_meant && !is_point_on_point && !(upper->traits & IS_GROUND))
                faults += !rests(upper, lower, drop);
        }
    }
    assert_int_equal(faults, 0);
}

static void each_rests_on_each_when_held_upright(void **state) {
    (void)state;
    drop_all(ON_A_RAIL);
}

static void each_rests_on_each_that_is_dynamic(void **state) {
    (void)state;
    drop_all(ONTO_A_BODY);
}

static void each_that_stands_rests_freely_on_each_flat_one(void **state) {
    (void)state;
    drop_all(FREELY);
}

static void every_type_has_a_sample(void **state) {
    (void)state;
    for (uint32_t type = 0; shape_type_names[type]; ++type) {
        bool is_sampled = false;
        for (uint32_t i = 0; i < sample_count; ++i)
            is_sampled |= samples[i].shape.type == type;
        if (!is_sampled)
            fail_msg("there is no sample of a %s", shape_type_names[type]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_has_a_sample),
        cmocka_unit_test(each_rests_on_each_when_held_upright),
        cmocka_unit_test(each_rests_on_each_that_is_dynamic),
        cmocka_unit_test(each_that_stands_rests_freely_on_each_flat_one),
    };
    return cmocka_run_group_tests(tests, make_samples, release_assemblies);
}
