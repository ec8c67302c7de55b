// Posed, powered, limp and stowed dolls, blows, and dismemberment.
#include "support/systems.h"
#include "systems/ragdolls/dolls.h"

static void a_posed_doll_reaches_its_pose_with_real_velocity_and_keeps_that_when_limp(void **state) {
    (void)state;
    World *world = make_empty_space();
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_POSED, at(0, 0)));
    Pos root = pose_of(world, doll, CN_POSE_LOCAL, PELVIS).position;
    BodyId forearm = body_of(world, doll, LEFT_FOREARM);
    Pos elbow = position_of(world, forearm), shoulder = position_of(world, body_of(world, doll, LEFT_UPPER_ARM));
    for (int tick = 1; tick <= 30; ++tick) {
        pose_bone(world, doll, (BonePose){NULL, pos_add(root, xy(3 * TICK * (float)tick, 0)), UPRIGHT}, 0);
        bend(world, doll, "left_upper_arm", 2 * TICK * (float)tick);
        run_steps(world, 1);
    }
    Vec arm = rot_apply(rot_from_attitude(turned(1)), pos_sub(elbow, shoulder));
    assert_pos_near(position_of(world, forearm), pos_add(shoulder, vec_add(xy(1.5f, 0), arm)), 1e-5);
    set_mode(world, doll, CN_RAGDOLL_LIMP);
    assert_int_equal(body_def_of(world, forearm).kind, CN_DYNAMIC);
    assert_spin_near(spin_of(world, forearm), about_z(2), 1e-3);
    assert_vec_near(velocity_of(world, body_of(world, doll, HEAD)), xy(3, 0), 1e-4);
    CN(world_destroy)(world);
}

static void a_pose_comes_out_as_it_went_in_in_either_space(void **state) {
    (void)state;
    Random random = {4};
    World *world = make_empty_space();
    DollId first = add_doll(world, doll_at(CN_RAGDOLL_POSED, at(0, 0)));
    DollId second = add_doll(world, doll_at(CN_RAGDOLL_STOWED, at(0, 0)));
    BonePose given[BONES], found[BONES];
    for (uint32_t bone = 0; bone < BONES; ++bone)
        given[bone] = (BonePose){NULL, at(7, 8), random_attitude(&random)};
    DollPose pose = pose_with(given, BONES, 0);
    assert_ok(world, CN(ragdoll_set_pose)(world, first, &pose));
    run_steps(world, 1);
    uint32_t count;
    assert_ok(world, CN(ragdoll_get_pose)(world, first, CN_POSE_WORLD, found, BONES, &count));
    pose = pose_with(found, count, 0);
    pose.space = CN_POSE_WORLD, pose.teleport = true;
    assert_ok(world, CN(ragdoll_set_pose)(world, second, &pose));
    for (uint32_t bone = 0; bone < BONES; ++bone) {
        assert_near(angle_between(pose_of(world, second, CN_POSE_LOCAL, bone).rotation, given[bone].rotation), 0, 1e-3);
        assert_pos_near(position_of(world, body_of(world, second, bone)), found[bone].position, 1e-5);
        assert_true(bone == PELVIS || gap_of(world, bone_of(world, first, bone).joint) < 1e-5);
    }
    assert_pos_near(pose_of(world, first, CN_POSE_LOCAL, PELVIS).position, at(7, 8), 0);
    assert_pos_near(pose_of(world, first, CN_POSE_LOCAL, LEFT_SHIN).position, at(0.04, -0.42), 1e-5);
    CN(world_destroy)(world);
}

static void a_blend_is_steady_whatever_the_steps_and_then_the_doll_sleeps(void **state) {
    (void)state;
    Random random = {6};
    World *world = make_world(NULL);
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_POSED, at(0, 0)));
    pose_bone(world, doll, (BonePose){"left_shin", at(0, 0), turned(-2)}, 1);
    for (float time = 0; time < 1.2f;) {
        float seconds = random_float(&random, 0.005f, 0.05f);
        assert_ok(world, CN(world_step_by)(world, seconds));
        time += seconds;
        assert_near(bend_of(world, doll, LEFT_SHIN), -2 * fmin(time, 1), 1e-4);
    }
    for (int tick = 0; tick < 60; ++tick) {
        bend(world, doll, "left_shin", -2);
        run_steps(world, 1);
    }
    assert_int_equal(info_of(world).awake_body_count, 0);
    CN(world_destroy)(world);
}

// A 2 kg arm, whose centre is 0.25 m out, is held level against gravity.
static DollId add_arm(World *world, cn_bone_joint joint, float strength) {
    BoneDef bones[] = {bone_between("post", NULL, xy(-1, 0), xy(0, 0)),
                       bone_between("arm", "post", xy(0, 0), xy(0.5f, 0))};
    bones[1].joint = joint, bones[1].mass = 2, bones[1].strength = strength;
    bones[1].limits = range(-2, 2), bones[1].swing_limits[0] = bones[1].swing_limits[1] = 2;
    DollDef def = doll_at(CN_RAGDOLL_PINNED, at(0, 0));
    def.bones = bones, def.bone_count = 2;
    return add_doll(world, def);
}

static void a_powered_joint_is_a_spring_up_to_its_strength(void **state) {
    (void)state;
    const float load = 2 * GRAVITY * 0.25f;
    for (cn_bone_joint joint = CN_BONE_CONE; joint <= CN_BONE_HINGE; ++joint) {
        World *world = make_world(NULL);
        DollId doll = add_arm(world, joint, 20);
        bend(world, doll, "arm", 0.5f);
        run_until_asleep(world);
        float angle = bend_of(world, doll, 1);
        assert_near(20 / 0.2 * (0.5 - angle), load * cosf(angle), 0.05);
        bend(world, doll, "arm", 0.5f);
        assert_int_equal(info_of(world).awake_body_count, 0);
        assert_ok(world, CN(ragdoll_set_strength)(world, doll, "arm", 0.1f));
        run_steps(world, 15);
        assert_spin_near(joint_state_of(world, bone_of(world, doll, 1).joint).torque, about_z(2), 0.02);
        CN(world_destroy)(world);
    }
}

static void a_powered_joint_trails_an_animation_by_its_lag(void **state) {
    (void)state;
    for (cn_bone_joint joint = CN_BONE_CONE; joint <= CN_BONE_HINGE; ++joint) {
        World *world = make_empty_space();
        DollId doll = add_arm(world, joint, 20);
        for (int tick = 1; tick <= 90; ++tick) {
            bend(world, doll, "arm", TICK * (float)tick);
            run_steps(world, 1);
        }
        // Each pose stands for a whole tick, so in the mean it is half a tick early.
        assert_near(bend_of(world, doll, 1), 1.5 - 0.05 + TICK / 2, 0.005);
        CN(world_destroy)(world);
    }
}

// In 3D the turns about X, Y and Z are the arm's twist and its two swings.
static void a_pose_beyond_a_limit_stops_there(void **state) {
    (void)state;
    const float edges[3][2] = {{-0.2f, 0.3f}, {-0.4f, 0.4f}, {-0.9f, 0.9f}};
    for (int trial = 2 * (3 - SPIN_AXES); trial < 6; ++trial) {
        WorldDef settings = CN(world_defaults)();
        settings.gravity = xy(0, 0);
        World *world = make_world(&settings);
        BoneDef bones[] = {bone_between("post", NULL, xy(-1, 0), xy(0, 0)),
                           bone_between("arm", "post", xy(0, 0), xy(0.5f, 0))};
        bones[1].limits = range(-0.2f, 0.3f), bones[1].swing_limits[0] = 0.9f, bones[1].swing_limits[1] = 0.4f;
        bones[1].gyration = 0.2f;
        DollDef def = doll_at(CN_RAGDOLL_PINNED, at(0, 0));
        def.bones = bones, def.bone_count = 2;
        DollId doll = add_doll(world, def);
        float axes[3] = {0};
        axes[trial / 2] = 1;
        Spin axis;
        memcpy(&axis, axes + 3 - SPIN_AXES, sizeof axis);
        Attitude beyond = attitude_of(rot_from_turn(spin_scale(axis, trial % 2 ? 1.5f : -1.5f)));
        pose_bone(world, doll, (BonePose){"arm", at(0, 0), beyond}, 0);
        run_until_asleep(world);
        assert_spin_near(rot_to_turn(rot_from_attitude(pose_of(world, doll, CN_POSE_LOCAL, 1).rotation)),
                         spin_scale(axis, edges[trial / 2][trial % 2]), 0.005);
        assert_spin_near(inertia_apply(mass_of(world, body_of(world, doll, 1)).local_inertia, axis),
                         spin_scale(axis, 0.04f), 1e-6);
        CN(world_destroy)(world);
    }
}

static void a_limp_joint_has_a_part_of_its_strength_for_friction(void **state) {
    (void)state;
    const float load = 2 * GRAVITY * 0.25f;
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_world(NULL);
        DollId doll = add_arm(world, (cn_bone_joint)(trial % 2), (trial < 2 ? 1.05f : 0.95f) * load / 0.02f);
        assert_ok(world, CN(ragdoll_set_strength)(world, doll, NULL, 0));
        run_steps(world, 40);
        assert_between(bend_of(world, doll, 1), trial < 2 ? -1e-3 : -1, trial < 2 ? 1e-3 : -0.1);
        CN(world_destroy)(world);
    }
}

static void a_powered_humanoid_takes_its_pose_with_no_outside_force(void **state) {
    (void)state;
    World *world = make_empty_space();
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_POWERED, at(0, 0)));
    const float angles[BONES] = {0,    -0.2f, -0.3f, 0.4f, 1.2f,  1.5f,  -0.3f,
                                 0.5f, 1.3f,  -1.8f, 0.3f, -0.2f, -0.5f, -0.5f};
    BonePose bones[BONES];
    for (uint32_t bone = 0; bone < BONES; ++bone)
        bones[bone] = (BonePose){NULL, at(0, 0), turned(angles[bone])};
    DollPose pose = pose_with(bones, BONES, 0);
    assert_ok(world, CN(ragdoll_set_pose)(world, doll, &pose));
    run_steps(world, 120);
    for (uint32_t bone = 1; bone < BONES; ++bone)
        assert_near(angle_between(pose_of(world, doll, CN_POSE_LOCAL, bone).rotation, turned(angles[bone])), 0, 0.01);
    assert_vec_near(doll_momentum(world, doll), xy(0, 0), 0.01);
    CN(world_destroy)(world);
}

static void a_hard_blow_lets_it_go_with_the_momentum_and_no_more_energy(void **state) {
    (void)state;
    const struct {
        float mass, speed, height, restitution;
    } shots[] = {{5, 3, 1.4f, 0}, {5, 10, 1.4f, 0}, {80, 4, 1.68f, 0}, {5, 10, 1.4f, 0.8f}, {0.5f, 90, 1.4f, 0}};
    for (size_t i = 0; i < COUNT_OF(shots); ++i) {
        World *world = make_empty_space();
        DollDef def = doll_at(CN_RAGDOLL_POSED, at(0, 0));
        def.release_impulse = 20;
        DollId doll = add_doll(world, def);
        BodyDef shot = body_at(CN_DYNAMIC, at(-1, shots[i].height));
        shot.mass = shots[i].mass, shot.linear_velocity = xy(shots[i].speed, 0), shot.ccd = true;
        ColliderDef collider = collider_of(ball(0.1f));
        collider.restitution = shots[i].restitution, collider.restitution_combine = CN_COMBINE_MAXIMUM;
        BodyId body = add_compound(world, shot, &collider, 1);
        float momentum = shot.mass * shots[i].speed;
        double energy = kinetic_energy_of(world, body);
        run_steps(world, 30);
        DollState after = doll_state_of(world, doll);
        assert_int_equal(after.released, momentum > 20);
        assert_int_equal(after.mode, after.released ? CN_RAGDOLL_LIMP : CN_RAGDOLL_POSED);
        if (after.released) {
            assert_int_equal(after.struck_bone, shots[i].height > 1.5f ? HEAD : CHEST);
            Vec own = doll_momentum(world, doll);
            assert_vec_near(vec_add_scaled(own, velocity_of(world, body), shot.mass), xy(momentum, 0), 0.01 * momentum);
            assert_between(own.x, 0.1 * momentum, 2 * momentum);
            for (uint32_t bone = 0; bone < BONES; ++bone)
                energy -= kinetic_energy_of(world, body_of(world, doll, bone));
            assert_true(kinetic_energy_of(world, body) <= energy);
        }
        CN(world_destroy)(world);
    }
}

static void a_crate_that_a_posed_doll_crushes_is_not_fired_off(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    BodyId crate = add_dynamic(world, block(0.5f, 0.05f), at(0, 0.05));
    DollDef def = doll_at(CN_RAGDOLL_POSED, at(0, 0.11));
    def.release_impulse = 500;
    DollId doll = add_doll(world, def);
    Pos root = pose_of(world, doll, CN_POSE_LOCAL, PELVIS).position;
    pose_bone(world, doll, (BonePose){NULL, pos_add(root, xy(0, -0.1f)), UPRIGHT}, 0.5f);
    for (int tick = 0; tick < 30; ++tick) {
        run_steps(world, 1);
        assert_between(vec_length(velocity_of(world, crate)), 0, 0.5);
    }
    assert_true(doll_state_of(world, doll).released);
    CN(world_destroy)(world);
}

static void a_strike_moves_a_posed_doll_only_over_its_threshold(void **state) {
    (void)state;
    World *world = make_empty_space();
    DollDef def = doll_at(CN_RAGDOLL_POSED, at(0, 0));
    def.release_impulse = 20;
    DollId doll = add_doll(world, def);
    for (int is_over = 0; is_over < 2; ++is_over) {
        float size = is_over ? 21 : 19;
        assert_ok(world, CN(ragdoll_strike)(world, doll, body_of(world, doll, HEAD), xy(size, 0), at(0, 1.7)));
        run_steps(world, 10);
        assert_vec_near(doll_momentum(world, doll), xy(is_over ? size : 0, 0), 1e-3);
        assert_vec_near(doll_state_of(world, doll).blow, xy(is_over ? size : 0, 0), 0);
    }
    CN(world_destroy)(world);
}

static void it_returns_to_its_pose_only_where_there_is_room(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    DollDef def = doll_at(CN_RAGDOLL_LIMP, at(0, 0));
    def.linear_velocity = xy(2, 0);
    DollId doll = add_doll(world, def);
    run_until_asleep(world);
    BodyId beam = add_static(world, block(1, 0.1f), at(0, 1.85));
    assert_refused(world, CN(ragdoll_set_mode)(world, doll, CN_RAGDOLL_POSED), CN_NO_ROOM, "mode");
    assert_non_null(strstr(CN(world_error)(world), "head"));
    Pos fallen = position_of(world, body_of(world, doll, HEAD));
    pose_bone(world, doll, (BonePose){"head", at(0, 0), UPRIGHT}, 1);
    assert_refused(world, CN(ragdoll_set_mode)(world, doll, CN_RAGDOLL_POSED), CN_NO_ROOM, "mode");
    assert_ok(world, CN(body_teleport)(world, beam, at(0, 1.9), UPRIGHT, CN_WAKE));
    set_mode(world, doll, CN_RAGDOLL_POSED);
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), fallen, 0.01);
    run_steps(world, 60);
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), at(0, 1.53), 1e-5);
    CN(world_destroy)(world);
}

// The beam is at the height of its chest.
static void one_way_cells_leave_it_room(void **state) {
    (void)state;
    for (int is_one_way = 0; is_one_way < 2; ++is_one_way) {
        World *world = make_world(NULL);
        add_floor(world);
        DollId doll = add_doll(world, doll_at(CN_RAGDOLL_LIMP, at(0, 0)));
        run_until_asleep(world);
        add_beam_of_cells(world, 1.25, is_one_way);
        assert_int_equal(CN(ragdoll_set_mode)(world, doll, CN_RAGDOLL_POSED), is_one_way ? CN_OK : CN_NO_ROOM);
        CN(world_destroy)(world);
    }
}

static void a_pinned_doll_needs_room_for_all_that_is_teleported(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_floor(world);
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_LIMP, at(0, 0)));
    run_until_asleep(world);
    add_static(world, block(2, 0.05f), at(0, 1.35));
    assert_refused(world, CN(ragdoll_set_mode)(world, doll, CN_RAGDOLL_PINNED), CN_NO_ROOM, "mode");
    assert_non_null(strstr(CN(world_error)(world), "chest"));
    CN(world_destroy)(world);
}

static void a_blend_raises_a_doll_from_where_it_fell_whether_limp_or_powered(void **state) {
    (void)state;
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_world(NULL);
        add_floor(world);
        DollDef def = doll_at(trial & 1 ? CN_RAGDOLL_POWERED : CN_RAGDOLL_LIMP, at(0, 0));
        def.linear_velocity = xy(-4, 0);
        DollId doll = add_doll(world, def);
        run_until_asleep(world);
        Pos fallen = position_of(world, body_of(world, doll, HEAD));
        assert_between(fallen.y, 0, 0.6);
        pose_bone(world, doll, (BonePose){"pelvis", at(-2, 1), UPRIGHT}, 1);
        set_mode(world, doll, trial & 2 ? CN_RAGDOLL_PINNED : CN_RAGDOLL_POSED);
        assert_pos_near(position_of(world, body_of(world, doll, HEAD)), fallen, 0.01);
        run_steps(world, 120);
        assert_pos_near(position_of(world, body_of(world, doll, HEAD)), at(-2, 1.61), 0.01);
        CN(world_destroy)(world);
    }
}

static void a_stowed_doll_is_out_of_the_world_and_comes_back_in_its_pose(void **state) {
    (void)state;
    World *world = make_world(NULL);
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_LIMP, at(0, 0)));
    run_steps(world, 30);
    set_mode(world, doll, CN_RAGDOLL_STOWED);
    pose_bone(world, doll, (BonePose){"pelvis", at(4, 5), UPRIGHT}, 0);
    run_steps(world, 30);
    assert_int_equal(info_of(world).awake_body_count, 0);
    set_mode(world, doll, CN_RAGDOLL_LIMP);
    assert_pos_near(position_of(world, body_of(world, doll, PELVIS)), at(4, 5), 0);
    run_steps(world, 60);
    assert_vec_near(doll_momentum(world, doll), xy(0, -75 * GRAVITY), 0.1);
    CN(world_destroy)(world);
}

static void what_is_cut_off_falls_and_the_rest_is_still_posed(void **state) {
    (void)state;
    for (int cut = 0; cut < 3; ++cut) {
        World *world = make_world(NULL);
        DollDef def = doll_at(CN_RAGDOLL_POSED, at(0, 0));
        def.mask = 0;
        DollId doll = add_doll(world, def);
        run_until_asleep(world);
        BoneState arm = bone_of(world, doll, LEFT_UPPER_ARM);
        if (cut == 0)
            assert_ok(world, CN(body_remove)(world, arm.body, CN_WAKE));
        else if (cut == 1)
            assert_ok(world, CN(joint_remove)(world, arm.joint, CN_WAKE));
        else
            EDIT_JOINT(world, arm.joint, enabled, false);
        run_steps(world, 1);
        bend(world, doll, "head", 0.3f);
        run_steps(world, 30);
        assert_vec_near(velocity_of(world, body_of(world, doll, LEFT_FOREARM)), xy(0, -GRAVITY / 2), 1e-3);
        assert_near(bend_of(world, doll, HEAD), 0.3, 1e-5);
        assert_ok(world, CN(body_remove)(world, body_of(world, doll, PELVIS), CN_WAKE));
        set_mode(world, doll, CN_RAGDOLL_POSED);
        assert_int_equal(body_def_of(world, body_of(world, doll, HEAD)).kind, CN_DYNAMIC);
        assert_ok(world, CN(ragdoll_remove)(world, doll));
        assert_int_equal(info_of(world).body_count, 0);
        CN(world_destroy)(world);
    }
}

static void bad_commands_are_named_and_change_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId floor = add_floor(world);
    DollDef def = doll_at(CN_RAGDOLL_POSED, at(0, 0));
    DollId doll = add_doll(world, def);
    BonePose bones[BONES + 1] = {{"head", at(0, 0), turned(1)}, {"tail", at(0, 0), UPRIGHT}};
    DollPose pose = pose_with(bones, 2, 0);
    assert_refused(world, CN(ragdoll_set_pose)(world, doll, &pose), CN_INVALID_ARGUMENT, "bones[1].name");
    bones[1].name = "head";
    assert_refused(world, CN(ragdoll_set_pose)(world, doll, &pose), CN_INVALID_ARGUMENT, "bones[1].name");
    bones[0].position.x = NAN;
    assert_refused(world, CN(ragdoll_set_pose)(world, doll, &pose), CN_INVALID_ARGUMENT, "bones[0].position[0]");
    for (uint32_t bone = 0; bone <= BONES; ++bone)
        bones[bone] = (BonePose){NULL, at(0, 0), UPRIGHT};
    pose.bone_count = BONES + 1;
    assert_refused(world, CN(ragdoll_set_pose)(world, doll, &pose), CN_INVALID_ARGUMENT, "bones");
    assert_refused(world, CN(ragdoll_set_mode)(world, doll, (cn_ragdoll_mode)9), CN_INVALID_ARGUMENT, "mode");
    assert_refused(world, CN(ragdoll_set_strength)(world, doll, "tail", 1), CN_INVALID_ARGUMENT, "bone");
    assert_refused(world, CN(ragdoll_set_strength)(world, doll, NULL, -1), CN_INVALID_ARGUMENT, "scale");
    assert_refused(world, CN(ragdoll_strike)(world, doll, floor, xy(1, 0), at(0, 0)), CN_INVALID_ARGUMENT, "body");
    assert_refused(world, CN(ragdoll_collapse)(world, doll, (CN(character_id)){doll.value}), CN_STALE_ID, "character");
    assert_refused(world, CN(ragdoll_get_up)(world, doll, 1), CN_WRONG_STATE, "id");
    BodyId head = body_of(world, doll, HEAD);
    assert_refused(world, CN(ragdoll_strike)(world, doll, head, xy(NAN, 0), at(0, 0)), CN_INVALID_ARGUMENT,
                   "impulse[0]");
    assert_refused(world, CN(ragdoll_set_strength)(world, doll, NULL, NAN), CN_INVALID_ARGUMENT, "scale");
    def.height = 2;
    assert_refused(world, CN(ragdoll_set)(world, doll, &def), CN_INVALID_ARGUMENT, "height");
    CN(world_destroy)(world);
}

static void build(World *world) {
    add_floor(world);
    BoneDef bones[BONES];
    assert_int_equal(CN(humanoid_bones)(1.2f, 30, bones, NULL), CN_OK);
    for (uint64_t key = 1; key <= 2; ++key) {
        DollDef def = doll_at(key == 1 ? CN_RAGDOLL_POSED : CN_RAGDOLL_POWERED, at((double)key, 0));
        def.key = key, def.name = key == 1 ? "doll" : NULL, def.release_impulse = 10;
        def.bones = key == 2 ? bones : NULL, def.bone_count = key == 2 ? BONES : 0;
        add_doll(world, def);
    }
    BodyDef shot = body_at(CN_DYNAMIC, at(-1, 1.5));
    shot.linear_velocity = xy(8, 0), shot.mass = 10;
    add_body(world, shot, ball(0.15f));
}

static void play(World *world, uint32_t tick) {
    Random random = {tick};
    DollId doll;
    if (CN(ragdoll_find)(world, 1 + tick % 2, &doll) != CN_OK)
        return;
    BonePose bones[] = {{"pelvis", at(1 + tick % 2, 2), turned(0.2f)}, {"head", at(0, 0), random_attitude(&random)}};
    DollPose pose = pose_with(bones + (tick < 30), 1 + (tick >= 30), tick % 3 ? 0.1f : 0);
    if (tick % 5 == 0)
        assert_ok(world, CN(ragdoll_set_pose)(world, doll, &pose));
    if (tick % 7 == 0)
        assert_ok(world, CN(ragdoll_set_strength)(world, doll, "belly", random_float(&random, 0, 2)));
    if (tick > 30 && tick % 9 == 0)
        (void)CN(ragdoll_set_mode)(world, doll, (cn_ragdoll_mode)(tick / 9 % 5));
    if (tick == 50 || tick == 51)
        assert_ok(world, CN(body_remove)(world, body_of(world, doll, LEFT_THIGH), CN_WAKE));
    if (tick == 101)
        assert_ok(world, CN(ragdoll_remove)(world, doll));
}

static void dolls_rewind_save_and_replay(void **state) {
    (void)state;
    check_system(build, play, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_posed_doll_reaches_its_pose_with_real_velocity_and_keeps_that_when_limp),
        cmocka_unit_test(a_pose_comes_out_as_it_went_in_in_either_space),
        cmocka_unit_test(a_blend_is_steady_whatever_the_steps_and_then_the_doll_sleeps),
        cmocka_unit_test(a_powered_joint_is_a_spring_up_to_its_strength),
        cmocka_unit_test(a_powered_joint_trails_an_animation_by_its_lag),
        cmocka_unit_test(a_pose_beyond_a_limit_stops_there),
        cmocka_unit_test(a_limp_joint_has_a_part_of_its_strength_for_friction),
        cmocka_unit_test(a_powered_humanoid_takes_its_pose_with_no_outside_force),
        cmocka_unit_test(a_hard_blow_lets_it_go_with_the_momentum_and_no_more_energy),
        cmocka_unit_test(a_crate_that_a_posed_doll_crushes_is_not_fired_off),
        cmocka_unit_test(a_strike_moves_a_posed_doll_only_over_its_threshold),
        cmocka_unit_test(it_returns_to_its_pose_only_where_there_is_room),
        cmocka_unit_test(one_way_cells_leave_it_room),
        cmocka_unit_test(a_pinned_doll_needs_room_for_all_that_is_teleported),
        cmocka_unit_test(a_blend_raises_a_doll_from_where_it_fell_whether_limp_or_powered),
        cmocka_unit_test(a_stowed_doll_is_out_of_the_world_and_comes_back_in_its_pose),
        cmocka_unit_test(what_is_cut_off_falls_and_the_rest_is_still_posed),
        cmocka_unit_test(bad_commands_are_named_and_change_nothing),
        cmocka_unit_test(dolls_rewind_save_and_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
