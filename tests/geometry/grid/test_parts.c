// A grid's connected parts and its borders, against flooding cells and counting sixteenths.
#include "geometry/grid/plans.h"

// Ground of 500 boxes has a tower of 25 at each end in turn, whose foot is carved.
static void a_split_without_anchors_looks_at_little_more_than_what_falls(void **state) {
    (void)state;
    for (uint32_t x = 0; x < 2; ++x) {
        GridDef def = CN(grid_defaults)();
        for (int axis = 0; axis < DIMENSION; ++axis)
            def.count[axis] = axis == 0 ? 8000 : axis == 1 ? 400 : 1;
        const GridEdit edits[] = {edit_of_cells(0, 0, 8000, 1, 1, ROCK), edit_of_cells(x * 7999, 1, 1, 399, 1, ROCK),
                                  edit_of_cells(x * 7999, 1, 1, 1, 1, 0)};
        Geometry *grids[4];
        GridChange change;
        assert_int_equal(CN(grid_create)(&def, NULL, grids, NULL), CN_OK);
        for (int i = 0; i < 3; ++i)
            assert_int_equal(CN(grid_edit)(grids[i], &edits[i], NULL, &grids[i + 1], &change, NULL), CN_OK);
        Memory memory;
        assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
        Survey survey = survey_make(&memory, as_grid(grids[3]));
        assert_int_equal(survey_take_loose(&survey, as_grid(grids[2]), cells_from_range(change.range), 0, NULL), CN_OK);
        assert_true(survey.taken_count == 1 && survey_part(&survey, 0)->cell_count == 398);
        assert_true(survey.marked_count <= 6 * 25);
        survey_release(&survey);
        for (int i = 0; i < 4; ++i)
            CN(geometry_release)(grids[i]);
    }
}

// Whether a cell is solid at the middle of one sixteenth by sixteenth of a face. The steps along the face's own axis
// are ignored.
static bool covers(const Plan *plan, const uint32_t cell[3], int face, const uint32_t steps[3]) {
    const CellTypeDef *type = plan_solid(plan, cell);
    Vec corners[8];
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = type ? type_corners(type, corners) : 0; i-- > 0;)
        if (vec_axis(corners[i], face / 2) == (float)(face % 2 * 16))
            bounds = bounds_merge(bounds, (Bounds){corners[i], corners[i]});
    bool is_covered = true;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float step = (float)steps[axis] + 0.5f;
        is_covered &= axis == face / 2 || (vec_axis(bounds.low, axis) < step && step < vec_axis(bounds.high, axis));
    }
    return is_covered;
}

static void face_steps(int axis, uint32_t steps[3]) {
    for (int other = 0; other < 3; ++other)
        steps[other] = other == axis || other >= DIMENSION ? 1 : 16;
}

// For each axis, whether the first type's high face meets the second's low one.
typedef struct Joins {
    bool of[DIMENSION][PLAN_TYPES + 1][PLAN_TYPES + 1];
} Joins;

static Joins find_joins(void) {
    Plan pair = plan_make(2, 1, 1, 1);
    Joins joins = {0};
    const uint32_t counts[3] = {PLAN_TYPES + 1, PLAN_TYPES + 1, DIMENSION};
    FOR_EACH_CELL(which, counts) {
        uint32_t steps[3];
        int axis = (int)which[2];
        pair.cells[0] = (uint16_t)which[0], pair.cells[1] = (uint16_t)which[1];
        face_steps(axis, steps);
        FOR_EACH_CELL(step, steps) {
            joins.of[axis][which[0]][which[1]] |= covers(&pair, (const uint32_t[3]){0}, 2 * axis + 1, step) &&
                                                  covers(&pair, (const uint32_t[3]){1}, 2 * axis, step);
        }
    }
    plan_release(&pair);
    return joins;
}

// Moves a part from one plan to another, cell by cell.
static PartInfo flood(const Joins *joins, Plan *from, Plan *to, const uint32_t start[3]) {
    PartInfo part = {.first_cell = (uint32_t)(plan_cell(from, start) - from->cells)};
    uint32_t(*stack)[3] = calloc(2 * DIMENSION * plan_size(from) + 1, sizeof *stack), height = 1;
    memcpy(stack[0], start, sizeof *stack);
    while (height > 0) {
        uint32_t cell[3];
        memcpy(cell, stack[--height], sizeof cell);
        uint16_t type = *plan_cell(from, cell);
        if (type == 0)
            continue;
        *plan_cell(to, cell) = type, *plan_cell(from, cell) = 0;
        widen_range(&part.range, cell, part.cell_count++ == 0);
        for (int face = 0; face < 2 * DIMENSION; ++face) {
            int axis = face / 2;
            uint32_t *next = memcpy(stack[height], cell, sizeof cell);
            next[axis] += face % 2 ? 1 : -1;
            bool is_outside = next[axis] >= from->count[axis];
            uint16_t other = is_outside ? ROCK : *plan_cell(from, next);
            bool joined = face % 2 ? joins->of[axis][type][other] : joins->of[axis][other][type];
            part.faces |= (uint32_t)(joined && is_outside) << face;
            height += joined && !is_outside;
        }
    }
    free(stack);
    return part;
}

static void check_taken(const Geometry *grid, const PartInfo *part, const Plan *alone, const Plan *others) {
    Geometry *taken, *rest, *expected = grid_from(others);
    assert_int_equal(CN(grid_take_part)(grid, part->first_cell, NULL, &taken, &rest, NULL), CN_OK);
    assert_true(geometry_info_of(rest).hash == geometry_info_of(expected).hash);
    assert_near(grid_info_of(taken).volume, part->volume, 1e-5 * part->volume);
    uint32_t first[3], count[3];
    range_axes(part->range, first, count);
    uint16_t *cells = cells_of(taken), *next = cells;
    FOR_EACH_CELL(cell, count) {
        assert_true(*next++ ==
                    *plan_cell(alone, (const uint32_t[]){first[0] + cell[0], first[1] + cell[1], first[2] + cell[2]}));
    }
    free(cells);
    CN(geometry_release)(taken), CN(geometry_release)(rest), CN(geometry_release)(expected);
}

static void parts_are_those_that_flooding_the_cells_gives(void **state) {
    (void)state;
    Random random = {4};
    const Joins joins = find_joins();
    uint32_t total = 0;
    for (int trial = 0; trial < 25; ++trial) {
        Plan plan = random_plan(&random, SMALL_SIDE + 4);
        Plan moved = plan_make(plan.count[0], plan.count[1], plan.count[2], 1);
        Geometry *grid = grid_from(&plan);
        PartInfo *parts = calloc(plan_size(&plan), sizeof *parts);
        uint32_t count, found = 0;
        assert_int_equal(CN(grid_find_parts)(grid, NULL, parts, plan_size(&plan), &count, NULL), CN_OK);
        FOR_EACH_CELL(cell, plan.count) {
            if (!plan_solid(&plan, cell))
                continue;
            PartInfo part = flood(&joins, &plan, &moved, cell);
            assert_memory_equal(&parts[found], &part, offsetof(PartInfo, volume));
            if (found++ == 0)
                check_taken(grid, parts, &moved, &plan);
        }
        assert_int_equal(found, count);
        total += count;
        free(parts);
        CN(geometry_release)(grid);
        plan_release(&plan), plan_release(&moved);
    }
    assert_true(total > 200);
}

static bool has_changed_near(const Plan *before, const Plan *after, const uint32_t cell[3]) {
    bool has_changed = *plan_cell(before, cell) != *plan_cell(after, cell);
    for (int face = 0; face < 2 * DIMENSION; ++face) {
        uint32_t next[3] = {cell[0], cell[1], cell[2]};
        next[face / 2] += face % 2 ? 1 : -1;
        has_changed |= next[face / 2] < after->count[face / 2] && *plan_cell(before, next) != *plan_cell(after, next);
    }
    return has_changed;
}

// Of the parts that an edit touches, the volume of those that are not held.
static double loose_volume(const Joins *joins, const Plan *before, const Plan *after, const Geometry *grid,
                           uint32_t anchors) {
    Plan left = plan_make(after->count[0], after->count[1], after->count[2], 1),
         moved = plan_make(after->count[0], after->count[1], after->count[2], 1);
    memcpy(left.cells, after->cells, plan_size(after) * sizeof *left.cells);
    PartInfo *parts = calloc(plan_size(after), sizeof *parts);
    uint32_t count;
    assert_int_equal(CN(grid_find_parts)(grid, NULL, parts, plan_size(after), &count, NULL), CN_OK);
    double sum = 0, largest = 0;
    FOR_EACH_CELL(cell, after->count) {
        if (!plan_solid(&left, cell) || !has_changed_near(before, after, cell))
            continue;
        PartInfo part = flood(joins, &left, &moved, cell), *same = parts;
        while (same->first_cell >= plan_size(after) || moved.cells[same->first_cell] == 0)
            ++same;
        same->first_cell = UINT32_MAX;
        sum += part.faces & anchors ? 0 : same->volume;
        largest = fmax(largest, same->volume);
    }
    free(parts);
    plan_release(&left), plan_release(&moved);
    return anchors ? sum : sum - largest;
}

static void what_comes_loose_is_what_flooding_the_cells_says(void **state) {
    (void)state;
    Random random = {7};
    const Joins joins = find_joins();
    uint32_t total = 0;
    for (int trial = 0; trial < 30; ++trial) {
        Plan plan = random_plan(&random, SMALL_SIDE), after = plan;
        GridEdit edit = random_edit(&random, plan.count, plan.cell_size);
        Geometry *grid = grid_from(&plan), *edited;
        GridChange change;
        assert_int_equal(CN(grid_edit)(grid, &edit, NULL, &edited, &change, NULL), CN_OK);
        after.cells = cells_of(edited);
        uint32_t anchors = trial % 3 ? 0 : CN_FACE_LOW_Y | CN_FACE_HIGH_X;
        Memory memory;
        assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
        Survey survey = survey_make(&memory, as_grid(edited));
        assert_int_equal(survey_take_loose(&survey, as_grid(grid), cells_from_range(change.range), anchors, NULL),
                         CN_OK);
        double volume = 0;
        for (uint32_t i = 0; i < survey.taken_count; ++i)
            volume += solid_of_cells(&survey_part(&survey, i)->moments, plan.cell_size).volume;
        assert_near(volume, loose_volume(&joins, &plan, &after, edited, anchors), 1e-5 * volume + 1e-7);
        total += survey.taken_count;
        survey_release(&survey);
        CN(geometry_release)(grid), CN(geometry_release)(edited);
        plan_release(&plan), plan_release(&after);
    }
    assert_true(total > 20);
}

static void borders_are_what_counting_sixteenths_gives(void **state) {
    (void)state;
    Random random = {5};
    for (int trial = 0; trial < 60; ++trial) {
        Plan plans[2] = {random_plan(&random, 9), random_plan(&random, 9)};
        plans[1].cell_size = plans[0].cell_size;
        int axis = trial % DIMENSION;
        CellRange ranges[2];
        for (int other = 0; other < DIMENSION; ++other) {
            uint32_t count = 1 + random_below(&random, uint_min(plans[0].count[other], plans[1].count[other]));
            for (int i = 0; i < 2; ++i)
                ranges[i].count[other] = count,
                ranges[i].first[other] = random_below(&random, plans[i].count[other] - count + 1);
        }
        Geometry *a = grid_from(&plans[0]), *b = grid_from(&plans[1]);
        CN(grid_border) border;
        uint8_t bits[81], *bit = bits;
        assert_int_equal(CN(grid_get_border)(a, ranges[0], b, ranges[1], (uint32_t)axis, &border, bits, NULL), CN_OK);

        uint32_t first[2][3], count[3], steps[3];
        range_axes(ranges[0], first[0], count), range_axes(ranges[1], first[1], count);
        first[0][axis] += count[axis] - 1, count[axis] = 1;
        face_steps(axis, steps);
        double samples[2] = {0}, sums[2][DIMENSION] = {{0}}, area = 1;
        FOR_EACH_CELL(cell, count) {
            uint32_t near[3], far[3], expected = 0;
            for (int i = 0; i < 3; ++i)
                near[i] = first[0][i] + cell[i], far[i] = first[1][i] + cell[i];
            FOR_EACH_CELL(step, steps) {
                bool is_covered = covers(&plans[0], near, 2 * axis + 1, step);
                if (is_covered != covers(&plans[1], far, 2 * axis, step))
                    continue;
                expected |= is_covered ? CN_BORDER_TOUCHES : CN_BORDER_IS_OPEN;
                samples[is_covered] += 1;
                for (int i = 0; i < DIMENSION; ++i)
                    sums[is_covered][i] +=
                        (near[i] + (i == axis ? 1 : (step[i] + 0.5) / 16)) * vec_axis(plans[0].cell_size, i);
            }
            assert_int_equal(*bit++, expected);
        }
        for (int i = 0; i < DIMENSION; ++i) {
            area *= i == axis ? 1 : vec_axis(plans[0].cell_size, i) / 16;
            assert_near(vec_axis(border.open_centre, i), sums[0][i] / fmax(samples[0], 1), 1e-5);
            assert_near(vec_axis(border.touching_centre, i), sums[1][i] / fmax(samples[1], 1), 1e-5);
        }
        assert_near(border.open_area, samples[0] * area, 1e-5);
        assert_near(border.touching_area, samples[1] * area, 1e-5);
        CN(geometry_release)(a), CN(geometry_release)(b);
        plan_release(&plans[0]), plan_release(&plans[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_without_anchors_looks_at_little_more_than_what_falls),
        cmocka_unit_test(parts_are_those_that_flooding_the_cells_gives),
        cmocka_unit_test(what_comes_loose_is_what_flooding_the_cells_says),
        cmocka_unit_test(borders_are_what_counting_sixteenths_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
