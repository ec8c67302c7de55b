// Clips a beam to four by four squares at a time: a branch's children, a tile's blocks, and a block's cells.
//
// A line goes through a grid's rows in order, and through each row's columns in order, so nothing has to be sorted.
#include "geometry/3d/height_walk.h"

// Bounds that stand over no more cells than this go straight to them.
enum { FEW_CELLS = 48 };

// A beam along one axis. Its front is at a coordinate c of the unscaled field, in cells or in height, at the fraction
// c * pace - front, and likewise its back.
typedef struct Course {
    Quad pace, front, back;
    Quad near, far; // The sides of four strips of width 1 that are met first, and last.
    bool is_backward;
} Course;

typedef struct Walk {
    const HeightField *field;
    Vec scale;
    Beam *beam;
    Course x, y, z;
    uint32_t first_half; // Of a cell, for the beam's direction.
    PartVisit *visit;
    void *context;
    Part part;
} Walk;

// Fractions of the motion, for four squares.
typedef struct Stay {
    Quad enter, leave;
} Stay;

ALWAYS_INLINE Course course_along(const Beam *beam, int axis, float unit, float margin) {
    float low = vec_axis(beam->bounds.low, axis) - margin, high = vec_axis(beam->bounds.high, axis) + margin;
    float motion = vec_axis(beam->motion, axis);
    bool is_backward = motion < 0;
    float slowness = (is_backward ? -1.0f : 1.0f) / float_max(float_abs(motion), 1e-18f);
    Quad starts = {0, 1, 2, 3}, ends = {1, 2, 3, 4};
    return (Course){quad_splat(unit * slowness),
                    quad_splat((is_backward ? low : high) * slowness),
                    quad_splat((is_backward ? high : low) * slowness),
                    is_backward ? ends : starts,
                    is_backward ? starts : ends,
                    is_backward};
}

// Enough that no rounding, here or in a visitor, hides a hit. The beam goes no farther than the field does.
static float margin_for(const Shape *shape, const Beam *beam) {
    Vec ones = vec_splat(1);
    Bounds whole = shape->geometry->bounds;
    float start = vec_dot(vec_max(vec_abs(beam->bounds.low), vec_abs(beam->bounds.high)), ones);
    float farthest = start + vec_dot(vec_max(vec_abs(whole.low), vec_abs(whole.high)), shape->scale);
    float length = vec_dot(vec_abs(beam->motion), ones) * float_clamp(beam->limit, 0, 1e18f);
    return FRAME_ROUNDING * (start + float_min(length, farthest) + 1);
}

ALWAYS_INLINE Stay stay_between(const Course *course, Quad near, Quad far) {
    return (Stay){near * course->pace - course->front, far * course->pace - course->back};
}

ALWAYS_INLINE Stay stay_in_strips(const Course *course, uint32_t first, uint32_t shift) {
    float start = (float)(int)first, side = (float)(1 << shift);
    return stay_between(course, start + course->near * side, start + course->far * side);
}

ALWAYS_INLINE uint32_t take_next(uint32_t *bits, const Course *course) {
    uint32_t index = (uint32_t)(course->is_backward ? 31 - __builtin_clz(*bits) : __builtin_ctz(*bits));
    *bits ^= 1u << index;
    return index;
}

// A square is named by its first cell, and its side is 1 << shift cells.
typedef struct Square {
    const HeightNode *node; // That has it, or is it.
    uint32_t x, z, shift;
} Square;

// Writes the heights that a row of a square's quarters spans, and returns a bit for each that may have triangles.
typedef uint32_t RowRange(Square square, uint32_t row, Quad *low, Quad *high);
typedef void SquareVisit(Walk *walk, Square square);

ALWAYS_INLINE void walk_square(Walk *walk, Square square, RowRange *row_range, SquareVisit *visit) {
    Beam *beam = walk->beam;
    ++beam->node_count;
    uint32_t shift = square.shift - 2;
    Stay columns = stay_in_strips(&walk->x, square.x, shift);
    Stay rows = stay_in_strips(&walk->z, square.z, shift);
    rows = (Stay){quad_max(rows.enter, quad_splat(0)), quad_min(rows.leave, quad_splat(beam->limit))};
    for (uint32_t row_bits = quad_bits(rows.enter <= rows.leave); row_bits;) {
        uint32_t row = take_next(&row_bits, &walk->z);
        Quad low, high;
        uint32_t bits = row_range(square, row, &low, &high);
        Stay level = walk->y.is_backward ? stay_between(&walk->y, high, low) : stay_between(&walk->y, low, high);
        Quad enter = quad_max(quad_max(columns.enter, level.enter), quad_splat(rows.enter[row]));
        bits &= quad_bits(enter <= quad_min(quad_min(columns.leave, level.leave), quad_splat(rows.leave[row])));
        while (bits) {
            uint32_t column = take_next(&bits, &walk->x);
            if (enter[column] <= beam->limit)
                visit(walk, (Square){square.node, square.x + (column << shift), square.z + (row << shift), shift});
        }
    }
}

ALWAYS_INLINE uint32_t range_of_cells(Square block, uint32_t row, Quad *low, Quad *high) {
    const HeightTile *tile = (const HeightTile *)block.node;
    uint32_t x = block.x % TILE_SIDE + 1, z = block.z % TILE_SIDE + 1 + row;
    Quad a = quad_load(&tile->heights[z][x]), b = quad_load(&tile->heights[z][x + 1]);
    Quad c = quad_load(&tile->heights[z + 1][x]), d = quad_load(&tile->heights[z + 1][x + 1]);
    *low = quad_min(quad_min(a, b), quad_min(c, d));
    *high = quad_max(quad_max(a, b), quad_max(c, d));
    return tile->present[z] >> x;
}

ALWAYS_INLINE uint32_t range_of_squares(Square square, uint32_t row, Quad *low, Quad *high) {
    *low = quad_load(square.node->low[row]);
    *high = quad_load(square.node->high[row]);
    return quad_bits(*low <= *high);
}

ALWAYS_INLINE void visit_cell(Walk *walk, Square square) {
    const HeightField *field = walk->field;
    Cell cell = {(const HeightTile *)square.node, square.x, square.z};
    Vec ends[2] = {cell_corner(field, cell, 0, 0, walk->scale), cell_corner(field, cell, 1, 1, walk->scale)};
    Vec diagonal[2] = {cell_corner(field, cell, 0, 1, walk->scale), cell_corner(field, cell, 1, 0, walk->scale)};
    for (uint32_t i = 0; i < 2 && walk->beam->limit >= 0; ++i) {
        uint32_t half = i ^ walk->first_half;
        walk->part.shape.corners[0] = ends[half];
        walk->part.shape.corners[1] = diagonal[half];
        walk->part.shape.corners[2] = diagonal[1 - half];
        walk->part.number = 2 * (cell.z * (field->count_x - 1) + cell.x) + half;
        walk->visit(walk->context, &walk->part);
    }
}

static void visit_block(Walk *walk, Square block) { walk_square(walk, block, range_of_cells, visit_cell); }

static void visit_node(Walk *walk, Square square);

// NOLINTNEXTLINE(misc-no-recursion): the tree is at most six deep.
ALWAYS_INLINE void visit_quarter(Walk *walk, Square square) {
    if (square.shift < TILE_SHIFT) {
        visit_block(walk, square);
        return;
    }
    const HeightBranch *branch = (const HeightBranch *)square.node;
    square.node = branch->children[square.z >> square.shift & 3][square.x >> square.shift & 3];
    visit_node(walk, square);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void visit_node(Walk *walk, Square square) { walk_square(walk, square, range_of_squares, visit_quarter); }

typedef struct Span {
    uint32_t first, end;
} Span;

ALWAYS_INLINE Span cells_between(float low, float high, float cell_size, uint32_t sample_count) {
    float count = (float)(int)(sample_count - 1);
    return (Span){(uint32_t)(int)float_clamp(low / cell_size, 0, count),
                  high < 0 ? 0 : (uint32_t)(int)float_min(high / cell_size + 1, count)};
}

ALWAYS_INLINE bool cell_reaches(Cell cell, float scale, Bounds bounds) {
    float a = cell_height(cell, 0, 0), b = cell_height(cell, 1, 0), c = cell_height(cell, 0, 1),
          d = cell_height(cell, 1, 1);
    return float_min(float_min(a, b), float_min(c, d)) * scale <= bounds.high.y &&
           float_max(float_max(a, b), float_max(c, d)) * scale >= bounds.low.y && cell_is_present(cell, 0, 0);
}

// Returns false, having done nothing, if the bounds are over more than a few cells.
static bool visit_few_cells(Walk *walk, Bounds bounds) {
    const HeightField *field = walk->field;
    Span columns = cells_between(bounds.low.x, bounds.high.x, field->cell_size_x * walk->scale.x, field->count_x);
    Span rows = cells_between(bounds.low.z, bounds.high.z, field->cell_size_z * walk->scale.z, field->count_z);
    if (columns.first >= columns.end || rows.first >= rows.end)
        return true;
    if ((columns.end - columns.first) * (rows.end - rows.first) > FEW_CELLS)
        return false;
    ++walk->beam->node_count;
    const HeightTile *first = NULL; // Of the row.
    for (uint32_t z = rows.first; z < rows.end; ++z) {
        if (!first || z % TILE_SIDE == 0)
            first = field_cell(field, columns.first, z).tile;
        for (Cell cell = {first, columns.first, z}; cell.x < columns.end; ++cell.x) {
            if (cell.x % TILE_SIDE == 0)
                cell = field_cell(field, cell.x, z);
            if (cell_reaches(cell, walk->scale.y, bounds))
                visit_cell(walk, (Square){&cell.tile->node, cell.x, z, 0});
        }
    }
    return true;
}

void height_field_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const HeightField *field = shape_height_field(shape);
    Walk walk; // Member by member, to spare clearing the courses.
    walk.field = field;
    walk.scale = shape->scale;
    walk.beam = beam;
    walk.visit = visit;
    walk.context = context;
    walk.part = (Part){.shape.type = SHAPE_FACET, .pose.rotation = ROT_IDENTITY};
    float cell_x = field->cell_size_x * shape->scale.x, cell_z = field->cell_size_z * shape->scale.z;
    walk.first_half = beam->motion.x * cell_z < -beam->motion.z * cell_x;
    float margin = margin_for(shape, beam);
    if (vec_equal(beam->motion, vec_splat(0)) && visit_few_cells(&walk, bounds_widen(beam->bounds, margin)))
        return;
    walk.x = course_along(beam, 0, cell_x, margin);
    walk.y = course_along(beam, 1, shape->scale.y, margin);
    walk.z = course_along(beam, 2, cell_z, margin);
    visit_node(&walk, (Square){field->root, 0, 0, field->shift});
}
