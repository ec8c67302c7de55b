// Wheels: suspension and spin together, and a cart.
#include "support/joints.h"

// The chassis is the world, so the wheel hangs from it by m g / k.
static void the_suspension_works_alike_at_any_spin_up_to_150_radians_a_second(void **state) {
    (void)state;
    for (int speed = 0; speed <= 150; speed += 50) {
        JointDef def = joint_between(CN_JOINT_WHEEL, THE_WORLD, THE_WORLD);
        def.second_axis = xy(-3, 4);
        def.spring = (cn_spring){.stiffness = 2000, .damping = 300};
        def.motor = cn_velocity_motor((float)speed, 200);
        Mounted wheel = mount(make_sleepless_world(), weight_at(at(0, 0), 20, 1), def);
        double start = state_after(wheel, 60).angle, sag = 20 * GRAVITY * 0.8 / 2000;
        JointState spun = state_after(wheel, 120);
        assert_near(spun.angle - start, 2 * speed, 0.01);
        assert_near(spun.travel, -sag, 1e-4);
        assert_pos_near(spun.anchor_b, at(0.6 * sag, -0.8 * sag), 1e-3);
        assert_spin_near(spin_of(wheel.world, wheel.body), about_z((float)speed), 0.01);
        CN(world_destroy)(wheel.world);
    }
}

typedef struct Cart {
    World *world;
    BodyId chassis;
    JointId wheels[2];
} Cart;

// 100 kg on two wheels of 10 kg, 1 kg m^2 and 0.5 m.
static Cart make_cart(void) {
    Cart cart = {.world = make_sleepless_world()};
    add_floor(cart.world);
    cart.chassis = add_weight(cart.world, at(0, 1), 100, 50);
    for (int i = 0; i < 2; ++i) {
        Pos hub = at(2 * i - 1, 0.5);
        BodyId wheel = add_body(cart.world, weight_at(hub, 10, 1), ball(0.5f));
        JointDef def = joint_at(cart.world, CN_JOINT_WHEEL, cart.chassis, wheel, hub);
        def.spring = (cn_spring){.stiffness = 5000, .damping = 800};
        cart.wheels[i] = add_joint(cart.world, def);
    }
    run_steps(cart.world, 120);
    return cart;
}

static void a_cart_settles_on_its_springs_or_on_their_stops(void **state) {
    (void)state;
    Cart cart = make_cart();
    for (int i = 0; i < 2; ++i) {
        assert_near(joint_state_of(cart.world, cart.wheels[i]).travel, 50 * GRAVITY / 5000, 1e-3);
        EDIT_JOINT(cart.world, cart.wheels[i], limits, range(-0.05f, 0.05f));
    }
    run_steps(cart.world, 60);
    assert_pos_near(position_of(cart.world, cart.chassis), at(0, 0.95), SLOP);
    CN(world_destroy)(cart.world);
}

// a = (2 T / r) / (M + 2 I / r^2), until the rims reach the motors' speed.
static void a_cart_accelerates_by_its_motors_torque_up_to_their_speed(void **state) {
    (void)state;
    Cart cart = make_cart();
    for (int i = 0; i < 2; ++i)
        EDIT_JOINT(cart.world, cart.wheels[i], motor, cn_velocity_motor(-10, 64));
    run_steps(cart.world, 120);
    assert_near(velocity_of(cart.world, cart.chassis).x, 2 * 256.0 / 128, 0.04);
    run_steps(cart.world, 150);
    assert_vec_near(velocity_of(cart.world, cart.chassis), xy(5, 0), 0.03);
    CN(world_destroy)(cart.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_suspension_works_alike_at_any_spin_up_to_150_radians_a_second),
        cmocka_unit_test(a_cart_settles_on_its_springs_or_on_their_stops),
        cmocka_unit_test(a_cart_accelerates_by_its_motors_torque_up_to_their_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
