// Springs, dampers and bump stops, and what wheels stand on.
#include "cars.h"

static void it_sinks_by_what_its_frequency_says_whatever_its_mass_and_cast(void **state) {
    (void)state;
    const float masses[] = {2, MASS, 60000};
    for (uint32_t i = 0; i < 9; ++i) {
        Plan plan = usual_plan();
        plan.body.mass = masses[i / 3];
        plan.body.position.y += 0.3;
        EACH_WHEEL(wheel, plan) { wheel->cast = (cn_wheel_cast)(i % 3); }
        Car car = car_on_road(plan, 1);
        run_for(car.world, 4);
        assert_near(place_of(car).y, RIDE_HEIGHT, 1e-3);
        assert_int_equal(state_of(car).touching_count, WHEELS);
        for (uint32_t number = 0; number < WHEELS; ++number) {
            WheelState wheel = wheel_of(car, number);
            assert_near(wheel.load / (plan.body.mass * GRAVITY), 1.0 / WHEELS, 2e-3);
            assert_near(wheel.compression, SAG, 1e-3);
            assert_vec_near(wheel.position, vec_add(plan.wheels[number].position, xy(0, SAG)), 1e-3);
            assert_vec_near(wheel.normal, xy(0, 1), 1e-4);
            assert_near(wheel.point.y, 0, 2e-3);
        }
        scrap(car);
    }
}

static void it_sits_level_with_its_mass_off_centre(void **state) {
    (void)state;
    Plan plan = usual_plan();
    plan.body.has_centre = true;
    plan.body.centre = xy(0.5f, 0);
    Car car = car_on_road(plan, 1);
    run_for(car.world, 3);
    assert_near(angle_between(rotation_of(car.world, car.body), UPRIGHT), 0, 1e-3);
    assert_near(wheel_of(car, 0).load * AXLE_WHEELS, MASS * GRAVITY * (0.5 + 0.5 / WHEELBASE), 10);
    scrap(car);
}

// A damped oscillator that is let go from rest is next at rest after half a period, and exp(-pi z / sqrt(1 - z^2)) as
// far out. Backward Euler adds omega h / 2 to the ratio.
static void it_bounces_at_its_frequency_and_damping(void **state) {
    (void)state;
    Plan plan = usual_plan();
    plan.body.position.y += 0.08;
    EACH_WHEEL(wheel, plan) { wheel->damping_ratio = 0.2f; }
    Car car = car_on_road(plan, 1);
    uint32_t ticks = 0;
    for (; ticks == 0 || velocity_of(car.world, car.body).y < 0; ++ticks)
        run_steps(car.world, 1);
    double ratio = 0.2 + OMEGA * TICK / 8, root = sqrt(1 - ratio * ratio);
    assert_near(ticks * TICK, HALF_TURN / (OMEGA * root), 1.2 * TICK);
    assert_near(RIDE_HEIGHT - place_of(car).y, 0.08 * exp(-HALF_TURN * ratio / root), 2e-3);
    scrap(car);
}

static void many_wheels_share_the_load(void **state) {
    (void)state;
    Car car = car_on_road(plan_with_axles(8), 1);
    run_for(car.world, 3);
    for (uint32_t i = 0; i < 8 * AXLE_WHEELS; ++i)
        assert_near(wheel_of(car, i).load, MASS * GRAVITY / (8 * AXLE_WHEELS), 2);
    scrap(car);
}

static void it_can_have_one_wheel_or_the_most(void **state) {
    (void)state;
    static WheelDef wheels[CN_MAX_WHEELS];
    for (uint32_t count = 1; count <= CN_MAX_WHEELS; count *= CN_MAX_WHEELS) {
        Plan plan = usual_plan();
        plan.body.lock_rotation = count == 1;
        Car car = {.world = make_wakeful_world(60)};
        add_road(car.world, 1);
        car.body = add_chassis(car.world, &plan);
        for (uint32_t i = 0; i < count; ++i) {
            wheels[i] = plan.wheels[i % WHEELS];
            wheels[i].position.x *= (float)(i + 1) / (float)count;
        }
        plan.def.wheels = wheels;
        plan.def.wheel_count = count;
        assert_ok(car.world, CN(vehicle_create)(car.world, &plan.def, &car.id));
        run_for(car.world, 2);
        assert_int_equal(state_of(car).touching_count, count);
        assert_near(place_of(car).y, RIDE_HEIGHT, 1e-3);
        scrap(car);
    }
}

// It can rebound by no more than its springs held at the end of their travel.
static void bump_stops_take_a_hard_landing(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 9; ++i) {
        World *world = make_wakeful_world((float)(30 << i / 3));
        add_road(world, 1);
        Plan plan = usual_plan();
        plan.body.position.y = 8;
        EACH_WHEEL(wheel, plan) { wheel->cast = (cn_wheel_cast)(i % 3); }
        Car car = add_car(world, plan);
        double lowest = 8, fastest_rise = 0;
        for (uint32_t tick = 0; tick < 4u * (30 << i / 3); ++tick) {
            run_steps(world, 1);
            lowest = fmin(lowest, place_of(car).y);
            fastest_rise = fmax(fastest_rise, velocity_of(world, car.body).y);
        }
        assert_between(lowest, HUB_DROP + RADIUS - TRAVEL - 0.02, HUB_DROP + RADIUS - TRAVEL + 0.03);
        assert_between(fastest_rise, 0, OMEGA * (TRAVEL - SAG));
        assert_near(place_of(car).y, RIDE_HEIGHT, 2e-3);
        scrap(car);
    }
}

// The same bound holds on a deck of 10 kg that a joint holds up, or at 30 Hz on one of 40 kg.
static void a_light_deck_does_not_throw_back_a_hard_landing(void **state) {
    (void)state;
    for (uint32_t rate = 30; rate <= 120; rate *= 2) {
        World *world = make_wakeful_world((float)rate);
        add_hung_deck(world, rate == 30 ? 40 : 10);
        Plan plan = usual_plan();
        plan.body.position.y = 2;
        Car car = add_car(world, plan);
        for (uint32_t tick = 0; tick < 3 * rate; ++tick) {
            run_steps(world, 1);
            assert_between(velocity_of(world, car.body).y, -6, OMEGA * (TRAVEL - SAG));
        }
        assert_near(place_of(car).y, RIDE_HEIGHT, 0.01);
        scrap(car);
    }
}

static void it_rests_on_its_stops_when_overloaded(void **state) {
    (void)state;
    Plan plan = usual_plan();
    plan.body.gravity_scale = 5;
    Car car = car_on_road(plan, 1);
    run_for(car.world, 3);
    assert_near(place_of(car).y, HUB_DROP + RADIUS - TRAVEL, 2e-3);
    float load = 0;
    for (uint32_t i = 0; i < WHEELS; ++i)
        load += wheel_of(car, i).load;
    assert_near(load, 5 * MASS * GRAVITY, 10);
    scrap(car);
}

// The front hubs are 0.15 m short of a kerb 0.1 m high. A circle meets its edge; a ray does not.
static void a_round_cast_meets_a_kerb_before_a_ray_does(void **state) {
    (void)state;
    for (cn_wheel_cast cast = CN_CAST_RAY; cast <= CN_CAST_CYLINDER; ++cast) {
        Plan plan = usual_plan();
        EACH_WHEEL(wheel, plan) { wheel->cast = cast; }
        Car car = car_on_road(plan, 1);
        add_static(car.world, block(5, 0.1f), at(WHEELBASE / 2 + 0.15 + 5, 0));
        run_steps(car.world, 1);
        float rise = sqrtf(RADIUS * RADIUS - 0.15f * 0.15f);
        assert_vec_near(wheel_of(car, 0).normal, cast == CN_CAST_RAY ? xy(0, 1) : xy(-0.15f / RADIUS, rise / RADIUS),
                        5e-3);
        drive(car, .throttle = 1);
        run_for(car.world, 2.5f);
        assert_true(place_of(car).x > WHEELBASE + 1);
        scrap(car);
    }
}

// Returns the height of what the car comes to stand on, when it starts on a deck 2 m above the road.
static double level_found(World *world, ColliderDef deck, Plan plan) {
    add_road(world, 1);
    deck.shape = block(5, 0.1f);
    add_compound(world, body_at(CN_STATIC, at(0, 1.9)), &deck, 1);
    plan.body.position.y += 2;
    Car car = add_car(world, plan);
    ColliderId hull = first_collider_of(world, car.body);
    ColliderDef def = collider_def_of(world, hull);
    def.mask = 1;
    assert_ok(world, CN(collider_set)(world, hull, &def, CN_WAKE));
    run_for(world, 4);
    double level = place_of(car).y - RIDE_HEIGHT;
    scrap(car);
    return level;
}

static void wheels_heed_masks_sensors_rules_and_one_way_colliders(void **state) {
    (void)state;
    ColliderDef deck = collider_of(cube(1));
    deck.layer = 2;
    Plan plan = usual_plan(), masked = plan, named = plan;
    assert_near(level_found(make_world(NULL), deck, plan), 2, 0.01);
    EACH_WHEEL(wheel, masked) { wheel->mask = 1; }
    assert_near(level_found(make_world(NULL), deck, masked), 0, 0.01);

    ColliderDef changed = deck;
    changed.sensor = true;
    assert_near(level_found(make_world(NULL), changed, plan), 0, 0.01);
    changed = deck;
    changed.one_way = true;
    assert_near(level_found(make_world(NULL), changed, plan), 2, 0.01);
    changed.one_way_normal = xy(0, -1);
    assert_near(level_found(make_world(NULL), changed, plan), 0, 0.01);

    World *world = make_world(NULL);
    CN(material_def) material = CN(material_defaults)();
    for (int i = 0; i < 2; ++i) {
        material.name = i ? "mist" : "rubber";
        assert_ok(world, CN(material_set)(world, &material));
    }
    CN(rule_def) rule = CN(rule_defaults)();
    deck.material = rule.material_a = cn_material_named("mist");
    rule.material_b = cn_material_named("rubber");
    rule.responds = false;
    assert_ok(world, CN(rule_set)(world, &rule, NULL));
    EACH_WHEEL(wheel, named) { wheel->material = rule.material_b; }
    assert_near(level_found(world, deck, named), 0, 0.01);
}

// Cells are 0.25 m. Over a solid road, planks lie at 0.5 m from 8 to 12 m along: above the wheels' travel, below their
// hubs' tops. From 16 m on the road itself is planks.
static void a_wheel_passes_a_plank_that_is_above_its_travel_in_the_grid_that_it_rolls_on(void **state) {
    (void)state;
    enum { LENGTH = 120, HEIGHT = 3, DEPTH = DIMENSION == 3 ? 12 : 1 };
    static uint16_t cells[DEPTH][HEIGHT][LENGTH];
    for (int i = 0; i < DEPTH * LENGTH; ++i) {
        int x = i % LENGTH;
        cells[i / LENGTH][0][x] = x < 64 ? 1 : 2;
        cells[i / LENGTH][2][x] = x >= 32 && x < 48 ? 2 : 0;
    }
    CN(cell_type) types[2] = {CN(cell_type_defaults)(), CN(cell_type_defaults)()};
    types[1].one_way = true;
    CN(grid_def) def = CN(grid_defaults)();
    memcpy(def.count, (const uint32_t[]){LENGTH, HEIGHT, DEPTH}, sizeof def.count);
    def.cell_size = vec_splat(0.25f), def.types = types, def.type_count = 2, def.cells = &cells[0][0][0];
    Geometry *grid;
    assert_int_equal(CN(grid_create)(&def, NULL, &grid, NULL), CN_OK);
    World *world = make_wakeful_world(60);
    add_static(world, CN(grid)(grid), pos_add(at(0, 0), xyz(-4, -0.25f, -1.5f)));
    CN(geometry_release)(grid);
    Plan plan = free_plan();
    plan.body.linear_velocity = xy(5, 0);
    Car car = add_car(world, plan);
    for (int tick = 0; tick < 220; ++tick) {
        run_steps(world, 1);
        assert_near(place_of(car).y, RIDE_HEIGHT, 0.02);
    }
    assert_true(place_of(car).x > 15);
    scrap(car);
}

// The wall and the floor are one collider.
static void a_wheel_that_is_in_a_wall_still_finds_the_floor(void **state) {
    (void)state;
    World *world = make_wakeful_world(60);
    CN(child_def) children[2] = {CN(child_defaults)(), CN(child_defaults)()};
    children[0].shape = block(9, 0.5f);
    children[0].offset = xy(0, -0.5f);
    children[1].shape = block(2, 2);
    children[1].offset = xy(4.6f, 0);
    Geometry *compound;
    assert_int_equal(CN(compound_create)(children, 2, NULL, &compound, NULL), CN_OK);
    add_static(world, CN(compound)(compound), at(0, 0));
    CN(geometry_release)(compound);
    Plan plan = usual_plan();
    EACH_WHEEL(wheel, plan) {
        wheel->cast = CN_CAST_SPHERE;
        wheel->position.x *= 2.4f / (WHEELBASE / 2);
    }
    Car car = add_car(world, plan);
    run_for(world, 2);
    assert_pos_near(place_of(car), at(0, RIDE_HEIGHT), 2e-3);
    scrap(car);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sinks_by_what_its_frequency_says_whatever_its_mass_and_cast),
        cmocka_unit_test(it_sits_level_with_its_mass_off_centre),
        cmocka_unit_test(it_bounces_at_its_frequency_and_damping),
        cmocka_unit_test(many_wheels_share_the_load),
        cmocka_unit_test(it_can_have_one_wheel_or_the_most),
        cmocka_unit_test(bump_stops_take_a_hard_landing),
        cmocka_unit_test(a_light_deck_does_not_throw_back_a_hard_landing),
        cmocka_unit_test(it_rests_on_its_stops_when_overloaded),
        cmocka_unit_test(a_round_cast_meets_a_kerb_before_a_ray_does),
        cmocka_unit_test(wheels_heed_masks_sensors_rules_and_one_way_colliders),
        cmocka_unit_test(a_wheel_passes_a_plank_that_is_above_its_travel_in_the_grid_that_it_rolls_on),
        cmocka_unit_test(a_wheel_that_is_in_a_wall_still_finds_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
