// The parts of test_draw.c that are particular to 2D.
#pragma once

static void check_own_solids(void) {
    ShapeDef rod = cn2_segment((Vec){-0.5f, 0.1f}, (Vec){0.4f, 0.3f});
    check_solid(shaped(rod, 0.1f, vec_splat(2)));
}

// Signed, for a triangle measured from any point.
static double measure_under(const Vec corners[3]) {
    return 0.5 * vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0]));
}

// The lines are the rim of the triangles, but for a circle's spoke.
static uint64_t rim_of(const Strokes *lines, Vec centre) {
    uint64_t sum = 0;
    for (const Vec *line = lines->points; line < lines->points + 2 * lines->capacity; line += 2)
        sum += vec_length(vec_sub(line[0], centre)) > EXACT ? edge_charge(line[0], line[1]) : 0;
    return sum;
}

// A surface is its lines.
static const Strokes *facets_of(const Drawn *drawn) { return &drawn->lines; }
enum { FACETS_PER_CELL = 1, BOX_EDGES = 4 };

static void check_own_joints(void) {
    World *world = make_empty_space();
    JointDef def = joint_between(CN_JOINT_POINT, THE_WORLD, THE_WORLD);
    mount(world, weight_at(at(0, 0), 1, 1), def);
    Drawn drawn = draw(world, showing(CN_SHOW_JOINTS));
    assert_int_equal(count_kind(&drawn.lines, CN_DRAWN_JOINT_ANCHOR), drawn.lines.capacity);
    assert_int_equal(drawn.lines.capacity, 4);
    release(&drawn);
    cn2_world_destroy(world);
}
