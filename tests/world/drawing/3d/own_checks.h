// The parts of test_draw.c that are particular to 3D.
#pragma once

static void check_own_solids(void) {
    ShapeDef tapered = cn3_cylinder(0.2f, 0.3f);
    tapered.top_radius = 0.5f;
    const ShapeDef drums[] = {cn3_cylinder(0.4f, 0.3f), cn3_cone(0.4f, 0.3f), tapered};
    for (size_t i = 0; i < COUNT_OF(drums); ++i) {
        check_solid(shaped(drums[i], 0, (Vec){2, 0.5f, 2}));
        check_solid(shaped(drums[i], 0.1f, vec_splat(1.5f)));
    }

    // Its triangles are given wound either way.
    World *world = make_empty_space();
    add_static(world, shaped(hollow_box((Vec){1, 2, 3}, 2), 0, (Vec){2, 1, 0.5f}), at(0, 0));
    Drawn drawn = draw(world, showing(CN_SHOW_SHAPES));
    assert_near(enclosed(&drawn, vec_splat(0)), 48, 1e-4);
    // Without the grid there are only the box's edges, in halves, from both sides.
    assert_int_equal(drawn.lines.capacity, 12 * 2 * 2);
    release(&drawn);
    cn3_world_destroy(world);
}

// Signed, for the tetrahedron between a triangle and the point that it is measured from.
static double measure_under(const Vec corners[3]) {
    return vec_dot(corners[0], vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]))) / 6.0;
}

// A closed surface has none.
static uint64_t rim_of(const Strokes *lines, Vec centre) {
    (void)lines, (void)centre;
    return 0;
}

static const Strokes *facets_of(const Drawn *drawn) { return &drawn->triangles; }
enum { FACETS_PER_CELL = 2, BOX_EDGES = 12 };

// A body that is pressed against an oval cone has its axis on the drawn rim, on the wide side and on the narrow.
static void check_own_joints(void) {
    for (int side = 0; side < 2; ++side) {
        World *world = make_empty_space();
        JointDef def = cn3_joint_defaults(CN_JOINT_POINT);
        def.swing_limits[0] = 0.3f, def.swing_limits[1] = 0.9f;
        BodyDef body = weight_at(at(0, 0), 1, 1);
        body.lasting_torque = vec_scale(vec_unit(1 + (uint32_t)side), 3);
        Mounted mounted = mount(world, body, def);
        run_steps(world, 120);
        Drawn drawn = draw(world, showing(CN_SHOW_JOINTS));
        Vec tip = rot_apply(rotation_of(world, mounted.body), xy(0.4f, 0));
        assert_near(acosf(tip.x / 0.4f), def.swing_limits[side], 0.01);
        assert_true(has_point(&drawn.lines, CN_DRAWN_JOINT_AXIS, tip, EXACT));
        assert_true(has_point(&drawn.lines, CN_DRAWN_JOINT_LIMIT, tip, 0.004f));
        release(&drawn);
        cn3_world_destroy(world);
    }
}
