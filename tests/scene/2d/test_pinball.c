// Plays the example pinball table.
#include "cairn/scene.h"
#include "support/joints.h"

// The table's measures.
#define BALL_RADIUS 0.14f
#define FLIPPER_RADIUS 0.1f
#define FLIPPER_LENGTH 0.9f
#define FLIPPER_SPEED 14
#define HALF_WIDTH 2.5
#define HEIGHT 10
#define DRAIN_HEIGHT 0.6
#define BUMPER_HEIGHT 5

enum { TICK_RATE = 240, HOLD_TICKS = 40, REST_TICKS = 30 };

typedef struct Flipper {
    JointId hinge;
    float hand;      // 1 on the left, and -1 on the right, which is its mirror image.
    Vec ball;        // From the pivot: along the flipper, and above it.
    int busy_ticks;  // Until it can flip again.
    bool has_struck; // The ball, which has not yet reached the bumpers or come down again.
    int shots;
} Flipper;

static Vec ball_as_seen_by(const World *world, const Flipper *flipper, BodyId ball) {
    BodyState body = body_state_of(world, joint_def_of(world, flipper->hinge).body_b);
    Vec local = rot_unapply(rot_from_attitude(body.rotation), pos_sub(position_of(world, ball), body.position));
    return xy(flipper->hand * local.x, local.y);
}

static Flipper find_flipper(const cn2_scene *scene, const char *name, float hand) {
    Flipper flipper = {.hand = hand};
    assert_int_equal(cn2_scene_find_joint(scene, name, &flipper.hinge), CN_OK);
    return flipper;
}

static bool is_alongside(Vec ball) { return ball.x > 0 && ball.x < FLIPPER_LENGTH; }

static float clearance_of(Vec ball) {
    return vec_length(xy(ball.x - float_clamp(ball.x, 0, FLIPPER_LENGTH), ball.y)) - FLIPPER_RADIUS - BALL_RADIUS;
}

// Flips when the ball is just over the outer half of the flipper.
static void work(World *world, Flipper *flipper) {
    bool in_reach =
        flipper->ball.x > 0.5f * FLIPPER_LENGTH && flipper->ball.y > 0 && clearance_of(flipper->ball) < 0.1f;
    if (flipper->busy_ticks > 0)
        --flipper->busy_ticks;
    else if (in_reach)
        flipper->busy_ticks = HOLD_TICKS + REST_TICKS;
    float way = flipper->busy_ticks > REST_TICKS ? flipper->hand : -flipper->hand;
    EDIT_JOINT(world, flipper->hinge, motor.velocity, way * FLIPPER_SPEED);
}

static void umpire(const World *world, Flipper *flipper, BodyId ball) {
    Vec before = flipper->ball, now = flipper->ball = ball_as_seen_by(world, flipper, ball);
    assert_between(flipper->hand * joint_state_of(world, flipper->hinge).angle, -0.01, 1.01);
    assert_near(gap_of(world, flipper->hinge), 0, SLOP);
    assert_between(clearance_of(now), -0.5f * BALL_RADIUS, INFINITY);
    assert_false(is_alongside(before) && is_alongside(now) && before.y * now.y < 0);

    if (clearance_of(now) < SLOP && flipper->busy_ticks > REST_TICKS)
        flipper->has_struck = true;
    bool has_arrived = position_of(world, ball).y > BUMPER_HEIGHT;
    flipper->shots += flipper->has_struck && has_arrived;
    flipper->has_struck &= !has_arrived && velocity_of(world, ball).y > 0;
}

static void the_flippers_strike_the_ball_back_up_the_table_again_and_again(void **state) {
    (void)state;
    cn_scene_file *file;
    cn2_scene *scene = NULL;
    cn_scene_error error;
    if (cn_scene_file_open(SOURCE_FOLDER "/examples/pinball-2d.json", NULL, &file, &error) != CN_OK ||
        cn2_scene_create(file, NULL, &scene, &error) != CN_OK)
        fail_msg("%s", error.message);
    cn_scene_file_close(file);
    World *world = cn2_scene_world(scene);
    Flipper flippers[] = {find_flipper(scene, "left", 1), find_flipper(scene, "right", -1)};
    BodyId ball;
    assert_int_equal(cn2_scene_find_body(scene, "ball", &ball), CN_OK);

    // The test is the player, so the file's own flips are left out. A ball that drains is served again from the top.
    Random random = {1};
    int drains = 0;
    for (int tick = 0; tick < 120 * TICK_RATE; ++tick) {
        run_steps(world, 1);
        for (int i = 0; i < 2; ++i) {
            umpire(world, &flippers[i], ball);
            work(world, &flippers[i]);
        }
        Pos place = position_of(world, ball);
        assert_between(place.x, -HALF_WIDTH, HALF_WIDTH);
        assert_between(place.y, 0, HEIGHT);
        if (place.y < DRAIN_HEIGHT) {
            ++drains;
            teleport(world, ball, at(0, HEIGHT - 1), CN_WAKE);
            set_velocity(world, ball, random_vec(&random, 3), STILL);
            flippers[0].ball = flippers[1].ball = xy(0, HEIGHT);
        }
    }
    print_message("%d shots from the left, %d from the right, %d drains\n", flippers[0].shots, flippers[1].shots,
                  drains);
    assert_true(flippers[0].shots >= 5 && flippers[1].shots >= 5);
    assert_true(flippers[0].shots + flippers[1].shots >= 20);
    cn2_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flippers_strike_the_ball_back_up_the_table_again_and_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
