// Making, editing and probing grids, against plain arrays of cells and compounds of one child for each.
#include "geometry/grid/plans.h"

typedef struct Boxes {
    GridBox *items;
    uint32_t count;
} Boxes;

static Boxes boxes_of(const Geometry *grid, const Geometry *except) {
    Boxes boxes;
    assert_int_equal(CN(grid_get_boxes)(grid, except, NULL, 0, &boxes.count, NULL), CN_OK);
    boxes.items = calloc(boxes.count + 1, sizeof(GridBox));
    uint32_t count;
    assert_int_equal(CN(grid_get_boxes)(grid, except, boxes.items, boxes.count, &count, NULL), CN_OK);
    assert_int_equal(count, boxes.count);
    return boxes;
}

static Vec corner_at(const Plan *plan, const uint32_t cell[3], Vec sixteenths) {
    Vec whole = vec_from_axes((const float[]){(float)cell[0], (float)cell[1], (float)cell[2]});
    return vec_mul(vec_add_scaled(whole, sixteenths, 1.0f / 16), plan->cell_size);
}

static Bounds bounds_of_cell(const Plan *plan, const uint32_t cell[3], const CellTypeDef *type) {
    Vec corners[8];
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = type_corners(type, corners); i-- > 0;)
        bounds = bounds_merge(bounds, (Bounds){corner_at(plan, cell, corners[i]), corner_at(plan, cell, corners[i])});
    return bounds;
}

// The sizes of cells are eighths, so all of this is exact.
static void check_cover(const Plan *plan, const Geometry *grid) {
    Boxes boxes = boxes_of(grid, NULL);
    uint16_t *covers = calloc(plan_size(plan), sizeof *covers);
    Plan tally = *plan;
    tally.cells = covers;
    CellTypeDef full = CN(cell_type_defaults)();
    for (const GridBox *box = boxes.items; box < boxes.items + boxes.count; ++box) {
        uint32_t first[3], count[3];
        range_axes(box->range, first, count);
        FOR_EACH_CELL(step, count) {
            const uint32_t cell[3] = {first[0] + step[0], first[1] + step[1], first[2] + step[2]};
            const CellTypeDef *type = plan_solid(plan, cell);
            assert_non_null(type);
            Bounds whole = bounds_of_cell(plan, cell, &full), expected = bounds_of_cell(plan, cell, type);
            assert_true(vec_equal(vec_max(box->low, whole.low), expected.low) &&
                        vec_equal(vec_min(box->high, whole.high), expected.high));
            uint16_t own = *plan_cell(plan, cell);
            assert_true(box->type == (own == BRICK || own == ICE ? ROCK : own));
            assert_true(box->is_polygon == (DIMENSION == 2 && (own == RAMP || own == GEM)));
            ++*plan_cell(&tally, cell);
        }
    }
    uint32_t solid_count = 0;
    FOR_EACH_CELL(cell, plan->count) {
        assert_true(*plan_cell(&tally, cell) == (plan_solid(plan, cell) != NULL));
        solid_count += *plan_cell(&tally, cell);
    }
    assert_int_equal(grid_info_of(grid).solid_count, solid_count);
    assert_int_equal(grid_info_of(grid).box_count, boxes.count);
    free(covers);
    free(boxes.items);
}

static void boxes_cover_random_grids_exactly(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 40; ++trial) {
        Plan plan = random_plan(&random, SIDE);
        Geometry *grid = grid_from(&plan);
        check_cover(&plan, grid);
        CN(geometry_release)(grid);
        plan_release(&plan);
    }
}

static void what_collides_alike_merges_into_one_box_for_each_chunk(void **state) {
    (void)state;
    Plan plan = plan_make(32, 20, 16, 1);
    for (uint32_t x = 0; x < 32; ++x)
        plan_fill(&plan, x, 0, 1, 16, x % 3 ? ROCK : BRICK);
    plan_fill(&plan, 0, 16, 32, 1, SLAB);
    Geometry *grid = grid_from(&plan);
    assert_int_equal(grid_info_of(grid).box_count, 4);
    assert_int_equal(grid_info_of(grid).chunk_count, 4);
    CN(geometry_release)(grid);
    plan_release(&plan);
}

// 1 if the brush has the cell's centre, -1 if not, and 0 if that is within rounding.
static int judge_cell(const Plan *plan, const GridEdit *edit, const uint32_t cell[3]) {
    bool is_in_range = true;
    for (int axis = 0; axis < DIMENSION; ++axis)
        is_in_range &= cell[axis] - edit->first[axis] < edit->count[axis];
    if (edit->brush == CN_BRUSH_CELLS)
        return is_in_range ? 1 : -1;
    Vec arm = vec_sub(corner_at(plan, cell, vec_splat(8)), pos_sub(edit->position, (Pos){0}));
    Vec run = pos_sub(edit->end, edit->position);
    if (edit->brush == CN_BRUSH_CAPSULE && vec_length(run) > 0)
        arm = vec_add_scaled(arm, run, -float_clamp(vec_dot(arm, run) / vec_dot(run, run), 0, 1));
    float depth =
        edit->brush == CN_BRUSH_BOX
            ? vec_least(vec_sub(edit->half_extents, vec_abs(rot_unapply(rot_from_attitude(edit->rotation), arm))))
            : edit->radius - vec_length(arm);
    return depth > 1e-4f ? 1 : depth < -1e-4f ? -1 : 0;
}

static void follow_edit(Plan *plan, const GridEdit *edit, const Geometry *edited, GridChange change) {
    uint16_t *cells = cells_of(edited);
    const uint16_t *listed = edit->cells, *made = cells;
    GridChange expected = {.is_empty = true};
    FOR_EACH_CELL(cell, plan->count) {
        uint16_t *own = plan_cell(plan, cell), type = edit->action == CN_GRID_CARVE ? 0 : (uint16_t)edit->type;
        int verdict = judge_cell(plan, edit, cell);
        if (edit->action == CN_GRID_SET && verdict > 0)
            type = *listed++;
        if (verdict < 0 || (edit->action == CN_GRID_PAINT && *own == 0))
            type = *own;
        assert_true(*made == type || (verdict == 0 && *made == *own));
        if (*made != *own)
            widen_range(&expected.range, cell, expected.cell_count++ == 0);
        *own = *made++;
        expected.is_empty &= !plan_solid(plan, cell);
    }
    assert_memory_equal(&change.range, &expected.range, sizeof change.range);
    assert_int_equal(change.cell_count, expected.cell_count);
    assert_int_equal(change.is_empty, expected.is_empty);
    free(cells);
}

// The plan is still that of the grid before.
static void check_changes(const Plan *plan, const Geometry *before, const Geometry *after) {
    CellRange ranges[32], expected[5][5][3] = {0};
    uint16_t *cells = cells_of(after), *next = cells;
    uint32_t count, expected_count = 0;
    FOR_EACH_CELL(cell, plan->count) {
        CellRange *range = &expected[cell[0] / CN_CHUNK_SIDE][cell[1] / CN_CHUNK_SIDE][cell[2] / CN_CHUNK_SIDE];
        if (*next++ == *plan_cell(plan, cell))
            continue;
        expected_count += range->count[0] == 0;
        widen_range(range, cell, range->count[0] == 0);
    }
    bool is_new;
    assert_int_equal(CN(grid_get_changes)(after, before, &is_new, ranges, COUNT_OF(ranges), &count, NULL), CN_OK);
    assert_true(count == expected_count && !is_new);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t first[3], sides[3];
        range_axes(ranges[i], first, sides);
        assert_memory_equal(&ranges[i],
                            &expected[first[0] / CN_CHUNK_SIDE][first[1] / CN_CHUNK_SIDE][first[2] / CN_CHUNK_SIDE],
                            sizeof *ranges);
    }
    assert_int_equal(CN(grid_get_changes)(after, NULL, &is_new, NULL, 0, &count, NULL), CN_OK);
    assert_true(count == grid_info_of(after).chunk_count && is_new);
    free(cells);
}

// A sum of hashes, so that taking away the boxes that went and adding those that came must give the new set's.
static uint64_t sum_of_boxes(const Geometry *grid, const Geometry *except, uint32_t *count) {
    Boxes boxes = boxes_of(grid, except);
    uint64_t sum = 0;
    for (const GridBox *box = boxes.items; box < boxes.items + boxes.count; ++box) {
        assert_true(box->id > 0 && box->id < 1ull << 53);
        uint64_t bits = box->id * 31 + box->type;
        for (int axis = 0; axis < DIMENSION; ++axis)
            bits = random_bits(&(Random){bits}) + (uint64_t)box->range.first[axis] * 99 + box->range.count[axis];
        sum += random_bits(&(Random){bits});
    }
    free(boxes.items);
    *count = boxes.count;
    return sum;
}

static void edits_equal_making_the_grid_afresh(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < 10; ++trial) {
        Plan plan = random_plan(&random, SIDE);
        Geometry *grid = grid_from(&plan);
        uint16_t *listed = calloc(plan_size(&plan), sizeof *listed);
        for (int round = 0; round < 12; ++round) {
            GridEdit edit = random_edit(&random, plan.count, plan.cell_size);
            edit.rotation = round % 2 ? random_attitude(&random) : edit.rotation;
            if (round % 6 == 5) {
                edit.action = CN_GRID_SET, edit.brush = CN_BRUSH_CELLS, edit.cells = listed, edit.cell_count = 1;
                for (int axis = 0; axis < DIMENSION; ++axis)
                    edit.cell_count *= edit.count[axis];
                for (uint32_t i = 0; i < edit.cell_count; ++i)
                    listed[i] = (uint16_t)random_below(&random, PLAN_TYPES + 1);
            }
            uint32_t before, gone, come, after;
            uint64_t sum = sum_of_boxes(grid, NULL, &before);
            Geometry *edited;
            GridChange change;
            assert_int_equal(CN(grid_edit)(grid, &edit, NULL, &edited, &change, NULL), CN_OK);
            check_changes(&plan, grid, edited);
            follow_edit(&plan, &edit, edited, change);

            Geometry *afresh = grid_from(&plan);
            assert_true(geometry_info_of(edited).hash == geometry_info_of(afresh).hash);
            assert_true((geometry_info_of(edited).hash == geometry_info_of(grid).hash) == (change.cell_count == 0));
            assert_int_equal(geometry_info_of(edited).memory_bytes, geometry_info_of(afresh).memory_bytes);
            ShapeDef defs[2] = {CN(grid)(edited), CN(grid)(afresh)};
            Shape shapes[2] = {shape_resolve(&defs[0]), shape_resolve(&defs[1])};
            Solid solids[2] = {shape_solid(&shapes[0]), shape_solid(&shapes[1])};
            assert_memory_equal(&solids[0], &solids[1], sizeof(Solid));
            sum += sum_of_boxes(edited, grid, &come) - sum_of_boxes(grid, edited, &gone);
            assert_true(sum == sum_of_boxes(afresh, NULL, &after) && sum == sum_of_boxes(edited, NULL, &after));
            assert_int_equal(before + come - gone, after);
            CN(geometry_release)(afresh);
            CN(geometry_release)(grid);
            grid = edited;
        }
        check_cover(&plan, grid);
        CN(geometry_release)(grid);
        free(listed);
        plan_release(&plan);
    }
}

// The ball is at the corner of eight chunks, or of four, in a small grid and in one with 512 times the cells.
static void an_edit_takes_the_memory_of_its_own_chunks(void **state) {
    (void)state;
    size_t taken[2];
    for (int is_large = 0; is_large < 2; ++is_large) {
        Allocations allocations = {0};
        cn_allocator allocator = counting_allocator(&allocations);
        GridDef def = CN(grid_defaults)();
        GridEdit fill = edit_of_cells(0, 0, 1, 1, 1, ROCK), carve = CN(grid_edit_defaults)();
        for (int axis = 0; axis < DIMENSION; ++axis) {
            def.count[axis] = fill.count[axis] = !is_large ? 32 : DIMENSION == 2 ? 724 : 256;
            ((double *)&carve.position)[axis] = 16;
        }
        carve.brush = CN_BRUSH_BALL, carve.radius = 5;
        Geometry *blank, *full, *carved;
        assert_int_equal(CN(grid_create)(&def, NULL, &blank, NULL), CN_OK);
        assert_int_equal(CN(grid_edit)(blank, &fill, NULL, &full, NULL, NULL), CN_OK);
        assert_int_equal(CN(grid_edit)(full, &carve, &allocator, &carved, NULL, NULL), CN_OK);
        taken[is_large] = allocations.held_bytes;
        Boxes gone = boxes_of(full, carved);
        assert_int_equal(gone.count, 1 << DIMENSION);
        free(gone.items);
        CN(geometry_release)(blank), CN(geometry_release)(full), CN(geometry_release)(carved);
        assert_nothing_held(&allocations);
    }
    assert_between(taken[1], taken[0], taken[0] + 5 * 1024);
}

// It would take minutes to look at each of the cells.
static void a_carve_skips_the_emptiness_of_the_largest_grid(void **state) {
    (void)state;
    GridDef def = CN(grid_defaults)();
    GridEdit fill = edit_of_cells(999, 99, 3, 2, 1, ROCK), carve = CN(grid_edit_defaults)();
    for (int axis = 0; axis < DIMENSION; ++axis)
        def.count[axis] = carve.count[axis] = axis < 2 ? 32768 : 2;
    Geometry *blank, *speck, *carved;
    GridChange change;
    assert_int_equal(CN(grid_create)(&def, NULL, &blank, NULL), CN_OK);
    assert_int_equal(CN(grid_edit)(blank, &fill, NULL, &speck, NULL, NULL), CN_OK);
    assert_int_equal(CN(grid_edit)(speck, &carve, NULL, &carved, &change, NULL), CN_OK);
    assert_true(change.cell_count == 6 && change.is_empty);
    CN(geometry_release)(blank), CN(geometry_release)(speck), CN(geometry_release)(carved);
}

static void a_grid_holds_thousands_of_types(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    CellTypeDef *types = calloc(COUNT, sizeof *types);
    Plan plan = plan_make(60, 50, 1, 1);
    for (uint32_t i = 0; i < COUNT; ++i) {
        types[i] = CN(cell_type_defaults)();
        types[i].high[1] = 1 + i % 16;
        plan.cells[i] = (uint16_t)(i + 1);
    }
    GridDef def = plan_def(&plan);
    def.types = types, def.type_count = COUNT;
    Geometry *grid;
    assert_int_equal(CN(grid_create)(&def, NULL, &grid, NULL), CN_OK);
    uint16_t *cells = cells_of(grid);
    assert_memory_equal(cells, plan.cells, COUNT * sizeof *cells);
    assert_near(grid_info_of(grid).volume, (187 * 136 + 36) / 16.0, 1e-3);
    CellTypeDef type;
    assert_int_equal(CN(grid_get_type)(grid, 2999, &type, NULL), CN_OK);
    assert_int_equal(type.high[1], 1 + 2998 % 16);
    free(cells), free(types);
    CN(geometry_release)(grid);
    plan_release(&plan);
}

// Each solid cell is a hull. `numbers` gets each child's cell.
static Geometry *compound_from(const Plan *plan, uint32_t *numbers) {
    Geometry *hulls[PLAN_TYPES], *compound;
    for (int i = 0; i < PLAN_TYPES; ++i) {
        Vec corners[8];
        uint32_t count = type_corners(&plan->types[i], corners);
        for (uint32_t k = 0; k < count; ++k)
            corners[k] = corner_at(plan, (const uint32_t[3]){0}, corners[k]);
        hulls[i] = make_hull(corners, count);
    }
    CN(child_def) *children = calloc(plan_size(plan), sizeof *children);
    uint32_t count = 0;
    FOR_EACH_CELL(cell, plan->count) {
        if (!plan_solid(plan, cell))
            continue;
        numbers[count] = (uint32_t)(plan_cell(plan, cell) - plan->cells);
        children[count] = CN(child_defaults)();
        children[count].offset = corner_at(plan, cell, vec_splat(0));
        children[count++].shape = CN(hull)(hulls[*plan_cell(plan, cell) - 1]);
    }
    assert_int_equal(CN(compound_create)(children, count, NULL, &compound, NULL), CN_OK);
    free(children);
    for (int i = 0; i < PLAN_TYPES; ++i)
        CN(geometry_release)(hulls[i]);
    return compound;
}

static Vec point_about(Random *random, const Plan *plan) {
    Vec extent = corner_at(plan, plan->count, vec_splat(0));
    return vec_mul(extent, vec_add(vec_splat(0.5f), random_vec(random, 0.7f)));
}

static void check_solids(const Shape *grid, const Shape *compound, Random *random) {
    Solid solid = shape_solid(grid), expected = shape_solid(compound);
    assert_near(solid.volume / expected.volume, 1, 1e-5);
    assert_vec_near(solid.centre, expected.centre, 1e-4);
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        assert_near(((float *)&solid.inertia)[i], ((float *)&expected.inertia)[i], 1e-4 * *(float *)&expected.inertia);
    for (uint32_t count = 1; count <= 3; ++count) {
        HalfSpace spaces[3];
        for (uint32_t i = 0; i < count; ++i) {
            spaces[i].normal = random_direction(random);
            spaces[i].offset = vec_dot(spaces[i].normal, solid.centre) + random_float(random, 0, 0.5f);
        }
        Transform pose = {vec_splat(0), ROT_IDENTITY};
        Immersion wet = shape_immersion(grid, pose, spaces, count),
                  sum = shape_immersion(compound, pose, spaces, count);
        assert_near(wet.volume, sum.volume, 1e-4 * solid.volume);
        assert_vec_near(vec_scale(wet.centre, wet.volume), vec_scale(sum.centre, sum.volume), 1e-3 * solid.volume);
    }
}

static uint32_t number_of_hit(const Plan *plan, const CellHit *hit) {
    uint32_t cell[3] = {0};
    memcpy(cell, hit->cell, sizeof hit->cell);
    return (uint32_t)(plan_cell(plan, cell) - plan->cells);
}

static void count_finding(void *count, const Finding *finding) { *(uint32_t *)count += finding->distance >= 0; }

static void check_ray(const Plan *plan, const Shape shapes[2], const uint32_t *numbers, Vec from, Vec to) {
    RayDef ray = CN(grid_ray_defaults)();
    ray.origin = from, ray.direction = vec_sub(to, from), ray.distance = vec_length(ray.direction);
    const Shape point = {.type = SHAPE_BALL};
    const Transform pose = {from, ROT_IDENTITY};
    Strike strike;
    CellHit hits[4 * SIDE];
    uint32_t count, crossed = 0;
    assert_int_equal(CN(grid_cast_ray)(shapes[0].geometry, &ray, hits, COUNT_OF(hits), &count, NULL), CN_OK);
    assert_int_equal(count, shapes_strike(&shapes[1], &point, pose, ray.direction, &strike));
    if (count == 0)
        return;
    assert_near(hits[0].distance, strike.fraction * ray.distance, 1e-3);
    assert_vec_near(hits[0].normal, strike.starts_inside ? vec_splat(0) : strike.normal, 1e-3);
    assert_vec_near(hits[0].point, vec_add_scaled(from, ray.direction, strike.fraction), 1e-3);
    assert_int_equal(number_of_hit(plan, hits), numbers[strike.parts[0]]);
    assert_int_equal(hits[0].type, plan->cells[numbers[strike.parts[0]]]);

    ray.passes = true;
    assert_int_equal(CN(grid_cast_ray)(shapes[0].geometry, &ray, hits, COUNT_OF(hits), &count, NULL), CN_OK);
    probe_shapes(&(Probe){.limit = 1, .moves = true, .report = count_finding, .context = &crossed}, &shapes[1], &point,
                 pose, ray.direction);
    assert_int_equal(count, crossed);
    for (uint32_t i = 1; i < count; ++i)
        assert_true(hits[i].distance >= hits[i - 1].exit_distance - 1e-4f);
}

static void mass_water_and_queries_see_just_the_solid_cells(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 12; ++trial) {
        Plan plan = random_plan(&random, SMALL_SIDE);
        uint32_t *numbers = calloc(plan_size(&plan), sizeof *numbers);
        ShapeDef defs[2] = {CN(grid)(grid_from(&plan)), CN(compound)(compound_from(&plan, numbers))};
        if (trial % 3 == 2)
            defs[0].scale = defs[1].scale = vec_add(vec_splat(1), random_vec(&random, 0.3f));
        const Shape shapes[2] = {shape_resolve(&defs[0]), shape_resolve(&defs[1])};
        check_solids(&shapes[0], &shapes[1], &random);
        for (int probe = 0; probe < 100; ++probe) {
            const Shape sphere = {.type = SHAPE_BALL, .radius = probe % 2 ? 0.07f : 0};
            const Transform pose = {point_about(&random, &plan), ROT_IDENTITY};
            Vec to = point_about(&random, &plan), motion = vec_sub(to, pose.position);
            Proximity near[2];
            Strike strikes[2];
            for (int i = 0; i < 2; ++i) {
                assert_true(shapes_are_within(&shapes[i], &sphere, pose, 100, &near[i]));
                if (!shapes_strike(&shapes[i], &sphere, pose, motion, &strikes[i]))
                    strikes[i].fraction = 2;
            }
            assert_near(near[0].distance, near[1].distance, 1e-4);
            assert_near(strikes[0].fraction, strikes[1].fraction, 1e-3);
            if (trial % 3 != 2)
                check_ray(&plan, shapes, numbers, pose.position, to);
        }
        CN(geometry_release)(defs[0].geometry), CN(geometry_release)(defs[1].geometry);
        free(numbers);
        plan_release(&plan);
    }
}

static void a_ray_along_a_border_is_in_the_higher_cells_and_may_see_what_is_not_solid(void **state) {
    (void)state;
    Plan plan = plan_make(200, 4, 1, 0.5f);
    plan_fill(&plan, 90, 1, 1, 1, ROCK);
    plan_fill(&plan, 120, 2, 1, 1, SMOKE);
    plan_fill(&plan, 150, 2, 2, 1, ROCK);
    Geometry *grid = grid_from(&plan);
    RayDef ray = CN(grid_ray_defaults)();
    ray.origin = xy(-3, 1), ray.direction = xy(7, 0), ray.passes = true;
    for (int sees_all = 0; sees_all < 2; ++sees_all) {
        CellHit hit;
        uint32_t count;
        ray.sees_all = sees_all;
        assert_int_equal(CN(grid_cast_ray)(grid, &ray, &hit, 1, &count, NULL), CN_OK);
        assert_int_equal(count, 2 + sees_all);
        assert_near(hit.distance, sees_all ? 63 : 78, 0);
        assert_near(hit.exit_distance - hit.distance, 0.5, 0);
        assert_vec_near(hit.normal, xy(-1, 0), 0);
    }
    CN(geometry_release)(grid);
    plan_release(&plan);
}

#define assert_fails(call, expected, name) \
    (assert_int_equal(call, expected), assert_string_equal(error.field, name), assert_null(made))

static void bad_grids_and_edits_are_refused_by_name(void **state) {
    (void)state;
    Plan plan = plan_make(20, 3, 2, 1);
    const GridDef good = plan_def(&plan);
    Geometry *grid = grid_from(&plan), *made;
    cn_error error;
#define BAD_GRID(change, expected, name)                                          \
    do {                                                                          \
        GridDef def = good;                                                       \
        CellTypeDef type = CN(cell_type_defaults)();                              \
        def.types = &type, def.type_count = 1, change;                            \
        assert_fails(CN(grid_create)(&def, NULL, &made, &error), expected, name); \
    } while (0)
    BAD_GRID(def.count[1] = 0, CN_INVALID_ARGUMENT, "count[1]");
    BAD_GRID(def.count[0] = 32769, CN_INVALID_ARGUMENT, "count[0]");
    BAD_GRID(def.cell_size.y = NAN, CN_INVALID_ARGUMENT, "cell_size[1]");
    BAD_GRID(def.cell_size.x = 1e5f, CN_INVALID_ARGUMENT, "cell_size");
    BAD_GRID(def.type_count = 65536, CN_INVALID_ARGUMENT, "types");
    BAD_GRID(def.types = NULL, CN_INVALID_ARGUMENT, "types");
    BAD_GRID(type.size = 0, CN_INVALID_ARGUMENT, "types");
    BAD_GRID(type.high[1] = 17, CN_INVALID_ARGUMENT, "types[0].high[1]");
    BAD_GRID((type.low[0] = 8, type.high[0] = 8), CN_INVALID_ARGUMENT, "types[0].high");
    BAD_GRID(plan.cells[41] = 2, CN_INVALID_ARGUMENT, "cells[41]");
    if (DIMENSION == 3)
        BAD_GRID(memcpy(def.count, (const uint32_t[]){1300, 1300, 1300}, sizeof def.count), CN_CAPACITY_EXCEEDED,
                 "count");

#define BAD_EDIT(change, name)                                                                          \
    do {                                                                                                \
        GridEdit edit = edit_of_cells(0, 0, 2, 1, 1, ROCK);                                             \
        edit.cells = (const uint16_t[]){0, PLAN_TYPES + 1}, edit.cell_count = 2, change;                \
        assert_fails(CN(grid_edit)(grid, &edit, NULL, &made, NULL, &error), CN_INVALID_ARGUMENT, name); \
    } while (0)
    BAD_EDIT(edit.first[1] = 3, "first[1]");
    BAD_EDIT(edit.first[0] = 19, "count[0]");
    BAD_EDIT(edit.first[0] = UINT32_MAX, "first[0]");
    BAD_EDIT(edit.type = PLAN_TYPES + 1, "type");
    BAD_EDIT(edit.brush = CN_BRUSH_BALL, "radius");
    BAD_EDIT(edit.brush = CN_BRUSH_BOX, "half_extents");
    BAD_EDIT(edit.position.x = INFINITY, "position[0]");
    BAD_EDIT(edit.splits = true, "splits");
    BAD_EDIT(edit.anchors = 1 << 2 * DIMENSION, "anchors");
    BAD_EDIT(edit.action = CN_GRID_SET, "cells[1]");
    BAD_EDIT((edit.action = CN_GRID_SET, edit.cell_count = 1), "cells");
    BAD_EDIT((edit.action = CN_GRID_SET, edit.brush = CN_BRUSH_BALL), "brush");

    CellRange range = {{0}, {0}};
    RayDef ray = CN(grid_ray_defaults)();
    uint32_t count;
    assert_fails(CN(grid_get_cells)(grid, range, plan.cells, &error), CN_INVALID_ARGUMENT, "count[0]");
    assert_fails(CN(grid_get_border)(grid, range, grid, range, 0, NULL, NULL, &error), CN_INVALID_ARGUMENT,
                 "a.count[0]");
    assert_fails(CN(grid_cast_ray)(grid, &ray, NULL, 0, &count, &error), CN_INVALID_ARGUMENT, "direction");
    assert_fails(CN(grid_take_part)(grid, 0, NULL, &made, NULL, &error), CN_INVALID_ARGUMENT, "cell");
    assert_fails(CN(grid_take_part)(grid, 9999, NULL, &made, NULL, &error), CN_INVALID_ARGUMENT, "cell");
    Vec corners[8];
    Geometry *hull = make_hull(corners, type_corners(plan.types, corners));
    assert_fails(CN(grid_get_boxes)(grid, hull, NULL, 0, &count, &error), CN_WRONG_KIND, "except");
    ShapeDef shrunk = CN(grid)(grid);
    shrunk.scale.y = 0.001f;
    assert_fails(shape_check(&shrunk, &error), CN_INVALID_ARGUMENT, "scale");
    CN(geometry_release)(hull), CN(geometry_release)(grid);
    plan_release(&plan);
}

static cn_status make_edit_and_take(const Plan *plan, const cn_allocator *allocator) {
    GridDef def = plan_def(plan);
    GridEdit edit = edit_of_cells(12, 0, 8, 3, plan->count[2], 0);
    Geometry *made[4] = {NULL};
    cn_status status = CN(grid_create)(&def, allocator, &made[0], NULL);
    if (status == CN_OK)
        status = CN(grid_edit)(made[0], &edit, allocator, &made[1], NULL, NULL);
    if (status == CN_OK)
        status = CN(grid_take_part)(made[1], 0, allocator, &made[2], &made[3], NULL);
    assert_true((status == CN_OK) == (made[2] != NULL) && (status == CN_OK) == (made[3] != NULL));
    for (size_t i = 0; i < COUNT_OF(made); ++i)
        CN(geometry_release)(made[i]);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    Plan plan = plan_make(40, 3, 2, 1);
    plan_fill(&plan, 0, 0, 40, 2, ROCK);
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    uint64_t nth = 0;
    do {
        fail_nth_allocation(&allocations, ++nth);
        cn_status status = make_edit_and_take(&plan, &allocator);
        assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
        assert_nothing_held(&allocations);
    } while (allocations.failed);
    assert_true(nth > 20);
    plan_release(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_cover_random_grids_exactly),
        cmocka_unit_test(what_collides_alike_merges_into_one_box_for_each_chunk),
        cmocka_unit_test(edits_equal_making_the_grid_afresh),
        cmocka_unit_test(an_edit_takes_the_memory_of_its_own_chunks),
        cmocka_unit_test(a_carve_skips_the_emptiness_of_the_largest_grid),
        cmocka_unit_test(a_grid_holds_thousands_of_types),
        cmocka_unit_test(mass_water_and_queries_see_just_the_solid_cells),
        cmocka_unit_test(a_ray_along_a_border_is_in_the_higher_cells_and_may_see_what_is_not_solid),
        cmocka_unit_test(bad_grids_and_edits_are_refused_by_name),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
