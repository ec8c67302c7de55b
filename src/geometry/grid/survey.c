// Floods a grid's boxes, the most promising first, so that a part which holds is seen to hold after a few of them.
#include "geometry/grid/survey.h"

#include "base/sort.h"

// In the search for the largest part, each is first followed for this many boxes more than there are seeds.
enum { FIRST_ALLOWANCE = 16 };

Survey survey_make(Memory *memory, const Grid *grid) {
    return (Survey){.memory = memory, .grid = grid, .marks = {.row_size = sizeof(MapEntry), .salt = map_salt(grid)}};
}

void survey_release(Survey *survey) {
    table_release(survey->memory, &survey->marks);
    buffer_release(survey->memory, &survey->parts);
    buffer_release(survey->memory, &survey->order);
    buffer_release(survey->memory, &survey->seeds);
    buffer_release(survey->memory, &survey->heap);
}

static bool has_room(Survey *survey, Buffer *buffer, size_t count, size_t item_size) {
    survey->lacks_memory |= !buffer_grow(survey->memory, buffer, count, item_size);
    return !survey->lacks_memory;
}

static void heap_push(Survey *survey, uint64_t key) {
    uint64_t *heap = survey->heap.data;
    uint32_t place = survey->heap_count++;
    for (; place > 0 && key < heap[(place - 1) / 2]; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = key;
}

static uint64_t heap_pop(Survey *survey) {
    uint64_t *heap = survey->heap.data, least = heap[0], last = heap[--survey->heap_count];
    size_t place = 0;
    for (size_t child = 1; child < survey->heap_count; place = child, child = 2 * place + 1) {
        child += child + 1 < survey->heap_count && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return least;
}

// The cells between two ranges, summed over the axes. It is zero where they border on each other, even at a corner.
static uint32_t cells_gap(Cells a, Cells b) {
    Cells shared = cells_shared(a, b);
    uint32_t gap = 0;
    for (int axis = 0; axis < DIMENSION; ++axis)
        gap += shared.low[axis] > shared.high[axis] ? shared.low[axis] - shared.high[axis] : 0;
    return gap;
}

static bool covers_face(const Block *block, int face) {
    return block->type->extent.faces[face].low.x <= block->type->extent.faces[face].high.x;
}

// Whether a's high face on an axis shares some area with b's low one.
static bool abuts(const Block *a, const Block *b, int axis) {
    if (a->cells.high[axis] != b->cells.low[axis] || !covers_face(a, 2 * axis + 1) || !covers_face(b, 2 * axis))
        return false;
    Bounds top = block_stretch(a, a->type->extent.faces[2 * axis + 1]);
    Bounds bottom = block_stretch(b, b->type->extent.faces[2 * axis]);
    Vec shared = vec_sub(vec_min(top.high, bottom.high), vec_max(top.low, bottom.low));
    bool has_area = true;
    for (int other = 0; other < DIMENSION; ++other)
        has_area &= other == axis || vec_axis(shared, other) > 0;
    return has_area;
}

// How many cells lie between a block and one of the grid's faces.
static uint32_t gap_to_face(const Grid *grid, const Block *block, int face) {
    int axis = face / 2;
    return face % 2 ? grid->cells.high[axis] - block->cells.high[axis] : block->cells.low[axis];
}

typedef struct Flood {
    Survey *survey;
    Cells focus;
    uint32_t anchors;
    uint64_t allowance;  // A flood is left open when it has marked this many boxes.
    uint32_t open_count; // Of such floods,
    double open_volume;  // and what the last of them has found.

    GridPart *part;
    Block from;
    bool holds; // It has reached an anchor, or a part that has.
} Flood;

static uint32_t promise_of(const Flood *flood, const Block *block) {
    uint32_t gap = flood->anchors ? UINT32_MAX : cells_gap(block->cells, flood->focus);
    for (int face = 0; face < CELL_FACES; ++face)
        if (flood->anchors >> face & 1)
            gap = uint_min(gap, gap_to_face(flood->survey->grid, block, face));
    return gap;
}

static void reach(Flood *flood, const Block *block) {
    Survey *survey = flood->survey;
    GridPart *part = flood->part;
    uint32_t number = block_number(survey->grid, block), mark = map_find(&survey->marks, number);
    if (mark != NONE) {
        flood->holds |= mark != part->mark;
        return;
    }
    survey->lacks_memory |= !map_reserve(survey->memory, &survey->marks, survey->marked_count + 1);
    if (!has_room(survey, &survey->heap, survey->heap_count + 1, sizeof(uint64_t)))
        return;
    map_insert(&survey->marks, number, part->mark);
    ++survey->marked_count;
    heap_push(survey, (uint64_t)promise_of(flood, block) << 32 | number);

    part->first_cell = uint_min(part->first_cell, number);
    part->cell_count += (uint32_t)cells_count(block->cells);
    part->cells = cells_merge(part->cells, block->cells);
    moments_add_block(&part->moments, block);
    for (int face = 0; face < CELL_FACES; ++face)
        part->faces |= (uint32_t)(gap_to_face(survey->grid, block, face) == 0 && covers_face(block, face)) << face;
    flood->holds |= (part->faces & flood->anchors) != 0;
}

static void reach_if_joined(void *context, const Block *block) {
    Flood *flood = context;
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (abuts(&flood->from, block, axis) || abuts(block, &flood->from, axis))
            reach(flood, block);
}

static void flood_from(Flood *flood, uint32_t seed) {
    Survey *survey = flood->survey;
    const Grid *grid = survey->grid;
    if (map_find(&survey->marks, seed) != NONE ||
        !has_room(survey, &survey->parts, survey->part_count + 1, sizeof(GridPart)))
        return;
    flood->part = (GridPart *)survey->parts.data + survey->part_count;
    *flood->part = (GridPart){.mark = survey->part_count++, .first_cell = seed, .cells = NO_CELLS};
    flood->holds = false;
    survey->heap_count = 0;
    uint64_t most_marks = survey->marked_count + flood->allowance;
    grid_find_block(grid, numbered_cell(grid, seed), &flood->from);
    reach(flood, &flood->from);
    while (survey->heap_count > 0 && !flood->holds && !survey->lacks_memory && survey->marked_count < most_marks) {
        grid_find_block(grid, numbered_cell(grid, (uint32_t)heap_pop(survey)), &flood->from);
        Beam beam = beam_at(block_bounds(&flood->from));
        grid_visit_blocks(grid, vec_splat(1), &beam, reach_if_joined, flood);
    }
    flood->part->is_taken = !flood->holds && survey->heap_count == 0;
    if (!flood->holds && survey->heap_count > 0) {
        ++flood->open_count;
        flood->open_volume = flood->part->moments.volume;
    }
}

// It starts afresh.
static Flood flood_seeds(Survey *survey, Cells focus, uint32_t anchors, uint64_t allowance) {
    Flood flood = {survey, focus, anchors, .allowance = allowance};
    table_release(survey->memory, &survey->marks);
    survey->marks.salt = map_salt(survey->grid);
    survey->marked_count = survey->part_count = 0;
    for (uint32_t i = 0; i < survey->seed_count; ++i)
        flood_from(&flood, ((const uint32_t *)survey->seeds.data)[i]);
    return flood;
}

// NULL if none is taken.
static GridPart *largest_taken(const Survey *survey) {
    GridPart *largest = NULL;
    for (uint32_t mark = 0; mark < survey->part_count; ++mark) {
        GridPart *part = (GridPart *)survey->parts.data + mark;
        if (part->is_taken && (!largest || part->moments.volume > largest->moments.volume))
            largest = part;
    }
    return largest;
}

// The largest need only be seen to be so. The floods are let go farther and farther, until all but one have ended.
static void flood_all_but_largest(Survey *survey, Cells focus) {
    for (uint64_t allowance = survey->seed_count + FIRST_ALLOWANCE; !survey->lacks_memory; allowance *= 4) {
        Flood flood = flood_seeds(survey, focus, 0, allowance);
        GridPart *largest = largest_taken(survey);
        if (flood.open_count == 0 && largest)
            largest->is_taken = false;
        if (flood.open_count == 0 ||
            (flood.open_count == 1 && (!largest || flood.open_volume > largest->moments.volume)))
            return;
    }
}

typedef struct Sowing {
    Survey *survey;
    Cells cells;
    const Grid *before; // Or NULL, to sow all that is among the cells.
} Sowing;

static bool is_seed(const Sowing *sowing, const Block *block) {
    if (!sowing->before)
        return !cells_are_none(cells_shared(block->cells, sowing->cells));
    for (int axis = 0; axis < DIMENSION; ++axis) {
        Cells wider = block->cells;
        wider.low[axis] -= wider.low[axis] > 0;
        ++wider.high[axis];
        if (grids_differ_in(sowing->before, sowing->survey->grid, cells_shared(wider, sowing->cells)))
            return true;
    }
    return false;
}

static void sow_block(void *context, const Block *block) {
    const Sowing *sowing = context;
    Survey *survey = sowing->survey;
    if (is_seed(sowing, block) && has_room(survey, &survey->seeds, survey->seed_count + 1, sizeof(uint32_t)))
        ((uint32_t *)survey->seeds.data)[survey->seed_count++] = block_number(survey->grid, block);
}

// A box need not fill its cells, and so may stand off from those beside it.
static void sow(Survey *survey, Cells cells, const Grid *before) {
    Beam beam = beam_at(bounds_widen(cells_bounds(cells), 1));
    grid_visit_blocks(survey->grid, vec_splat(1), &beam, sow_block, &(Sowing){survey, cells, before});
}

static cn_status list_taken(Survey *survey, cn_error *error) {
    if (!has_room(survey, &survey->order, 2 * (size_t)survey->part_count, sizeof(uint64_t)))
        return FAIL_MEMORY(error);
    for (uint32_t mark = 0; mark < survey->part_count; ++mark) {
        const GridPart *part = (const GridPart *)survey->parts.data + mark;
        if (part->is_taken)
            ((uint64_t *)survey->order.data)[survey->taken_count++] = (uint64_t)part->first_cell << 32 | mark;
    }
    if (survey->taken_count > 1)
        sort_words(survey->order.data, survey->taken_count);
    return CN_OK;
}

cn_status survey_take_all(Survey *survey, Cells cells, cn_error *error) {
    sow(survey, cells, NULL);
    flood_seeds(survey, cells, 0, UINT32_MAX);
    return list_taken(survey, error);
}

cn_status survey_take_loose(Survey *survey, const Grid *before, Cells changed, uint32_t anchors, cn_error *error) {
    sow(survey, changed, before);
    if (anchors)
        flood_seeds(survey, changed, anchors, UINT32_MAX);
    else
        flood_all_but_largest(survey, changed);
    return list_taken(survey, error);
}
