// Follows solid cells from the middle of a buried shape, each way along each of the grid's axes.
#include "world/contacts/burial.h"

#include "geometry/compound.h"
#include "geometry/grid/grid.h"
#include "geometry/meet/meet.h"
#include "geometry/probe/faces.h"
#include "geometry/seam.h"
#include "world/colliders/collider.h"
#include "world/materials/blend.h"

// A way whose cosine with gravity is over this leads down.
#define DOWNWARD_COSINE 0.5f

// Normals with a lesser cosine than this work against each other.
#define PINCHING_COSINE (-0.5f)

// A shape whose middle is in the open feels for cells at this part of its inner radius.
#define FELT_PART 0.9f

// The grid is the approach's a.
typedef struct Burial {
    const World *world;
    const Approach *approach;
    const Collider *ground, *buried;
    uint32_t part; // Of what is buried.
    Vec down;      // Or zero.
    Vec middle;
    Patch *patches; // At most one for each axis.
    uint32_t count;
} Burial;

// Returns false unless the point is in a cell that holds the buried part from every side.
static bool find_firm_box(const Burial *burial, Vec point, Part *box) {
    const Grid *grid = shape_grid(burial->approach->a);
    Vec size = shape_cell_size(burial->approach->a);
    uint32_t cell[3] = {0};
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float along = vec_axis(point, axis) / vec_axis(size, axis);
        if (!(along >= 0 && along < (float)grid->cells.high[axis]))
            return false;
        cell[axis] = (uint32_t)along;
    }
    Block block;
    if (!grid_find_block(grid, cells_one(cell[0], cell[1], cell[2]), &block))
        return false;
    *box = block_part(grid, &block, size);
    return !collider_is_one_way_at(burial->world, burial->ground, box->number) &&
           blend_parts(burial->world, burial->ground, burial->buried, (uint32_t[]){box->number, burial->part}).responds;
}

// How far a point can go in a box, or -1 if it is more than the tolerance outside.
static float run_within(const Part *box, Vec point, Vec direction, float tolerance) {
    Vec local = vec_sub(point, box->pose.position);
    float run = FLT_MAX;
    for (uint32_t face = 0; face < face_count(&box->shape); ++face) {
        Vec normal = vec_direction(precise_round(face_normal(&box->shape, face)));
        float depth = vec_dot(vec_sub(shape_support(&box->shape, normal), local), normal);
        if (depth < -tolerance)
            return -1;
        if (vec_dot(normal, direction) > 0)
            run = float_min(run, float_max(depth, 0) / vec_dot(normal, direction));
    }
    return run;
}

// How far firm cells go on from a point, up to about the limit. It gives the last of their boxes, or NONE.
static float run_to_open(const Burial *burial, Vec point, Vec direction, float limit, uint32_t *last) {
    float stride = 0.25f * grid_finest_step(burial->approach->a);
    float distance = 0;
    *last = NONE;
    for (float next = 0; distance <= limit;) {
        Vec place = vec_add_scaled(point, direction, next);
        Part box;
        if (!find_firm_box(burial, place, &box))
            break;
        float run = run_within(&box, place, direction, stride);
        if (run < 0)
            break;
        *last = box.number;
        distance = next + run;
        next = distance + stride + 4 * FLT_EPSILON * distance;
    }
    return distance;
}

static bool is_in_firm_cell(const Burial *burial, Vec point) {
    Part box;
    return find_firm_box(burial, point, &box) && run_within(&box, point, vec_unit(1), 0) >= 0;
}

// Y comes first, and so wins a tie.
static Vec way_of(uint32_t face) { return vec_scale(vec_unit((face / 2 + 1) % DIMENSION), face % 2 ? -1 : 1); }

// It acts through the middle, and so turns nothing.
static void add_push(Burial *burial, Vec way, float depth, uint32_t box) {
    Patch *patch = &burial->patches[burial->count++];
    *patch = (Patch){.normal = way, .point_count = 1, .parts = {box, burial->part}};
    patch->points[0] = (PatchPoint){vec_add_scaled(burial->middle, way, -burial->approach->b->radius), -depth};
}

// Whether a way down ends under all that is solid, where there may be no more world.
static bool leaves_underside(const Burial *burial, Vec end, Vec way) {
    Bounds whole = own_bounds(burial->approach->a);
    float bottom = float_max(vec_dot(whole.low, way), vec_dot(whole.high, way));
    return vec_dot(way, burial->down) > DOWNWARD_COSINE &&
           vec_dot(end, way) > bottom - 0.5f * grid_finest_step(burial->approach->a);
}

// The point is in a firm cell, and in a shape with those bounds. It leaves by the underside only if it juts out there.
static void push_to_nearest_opening(Burial *burial, Vec point, Bounds bounds) {
    float least = FLT_MAX;
    for (uint32_t face = 0; face < CELL_FACES; ++face) {
        Vec way = way_of(face);
        uint32_t last;
        float run = run_to_open(burial, point, way, least, &last);
        float reach = vec_dot(vec_sub(point, face % 2 ? bounds.high : bounds.low), way);
        float lead = vec_dot(vec_sub(face % 2 ? bounds.low : bounds.high, point), way);
        if (run < least && (run < lead || !leaves_underside(burial, vec_add_scaled(point, way, run), way))) {
            least = run;
            burial->count = 0;
            add_push(burial, way, run + reach, last);
        }
    }
}

// The point is in the open, and the shape holds a ball of that radius about it.
static void push_from_firm_sides(Burial *burial, Vec point, float radius) {
    for (uint32_t face = 0; face < CELL_FACES; ++face) {
        Vec way = way_of(face), rear = vec_add_scaled(point, way, -FELT_PART * radius);
        if (!is_in_firm_cell(burial, rear) || is_in_firm_cell(burial, vec_add_scaled(point, way, FELT_PART * radius)))
            continue;
        uint32_t last;
        float run = run_to_open(burial, rear, way, radius, &last);
        add_push(burial, way, run + (1 - FELT_PART) * radius, last);
    }
}

// What is pushed sideways must not sink meanwhile.
static void hold_up(Burial *burial) {
    Vec up = way_of(0);
    for (uint32_t face = 1; face < CELL_FACES; ++face)
        up = vec_dot(way_of(face), burial->down) < vec_dot(up, burial->down) ? way_of(face) : up;
    bool is_free = vec_dot(up, burial->down) < 0;
    for (uint32_t i = 0; i < burial->count; ++i)
        is_free &= vec_dot(burial->patches[i].normal, up) == 0;
    if (is_free)
        add_push(burial, up, 0, burial->patches[0].parts[0]);
}

// Whether boxes that it is deep in push it opposite ways.
static bool boxes_pinch(const Patch *patches, uint32_t count, float depth) {
    for (uint32_t i = 0; i < count; ++i)
        for (uint32_t k = 0; k < i; ++k)
            if (vec_dot(patches[i].normal, patches[k].normal) < PINCHING_COSINE &&
                float_max(patch_separation(&patches[i]), patch_separation(&patches[k])) < -depth)
                return true;
    return false;
}

// The whole is buried if its middle is, and so is its deepest part, which that of a cup over a post is not.
// Returns whether any is, though the boxes may be left to push that out.
static bool find_pushes(Burial *burial, bool is_pinched) {
    const Approach *approach = burial->approach;
    Part deepest = shape_leaf(approach->b, burial->part);
    if (!shape_is_convex(&deepest.shape))
        return false;
    Transform pose = transform_mul(approach->pose, deepest.pose);
    Solid solid = shape_solid(&deepest.shape);
    Vec centre = transform_apply(pose, solid.centre);
    bool is_sunk = is_in_firm_cell(burial, centre);
    if (!is_sunk && !is_pinched)
        return false;
    burial->middle = transform_apply(approach->pose, shape_solid(approach->b).centre);
    if (!is_sunk)
        push_from_firm_sides(burial, centre, solid.inner_radius);
    else if (is_in_firm_cell(burial, burial->middle))
        push_to_nearest_opening(burial, burial->middle, shape_bounds(approach->b, approach->pose));
    else if (is_pinched)
        push_to_nearest_opening(burial, centre, shape_bounds(&deepest.shape, pose));
    if (burial->count > 0)
        hold_up(burial);
    return is_sunk || burial->count > 0;
}

bool exhume(const World *world, const uint32_t colliders[2], const Approach *approach, Rot frame, Patch *patches,
            uint32_t *count) {
    float depth = SUNK_SLOPS * approach->slop;
    if (*count == 0 || patch_separation(patches) > -depth || approach->a->type == SHAPE_PLANE ||
        approach->b->type == SHAPE_PLANE)
        return false;
    bool is_in_b = shape_span(approach->b) > shape_span(approach->a);
    Approach seen = is_in_b ? approach_exchanged(approach) : *approach;
    if (seen.a->type != SHAPE_GRID)
        return false;
    Vec gravity =
        rot_unapply(is_in_b ? rot_mul(frame, approach->pose.rotation) : frame, world->state->settings.gravity);
    Burial burial = {world,
                     &seen,
                     collider_read(world, colliders[is_in_b]),
                     collider_read(world, colliders[!is_in_b]),
                     patches->parts[!is_in_b],
                     vec_scale(gravity, 1 / float_max(vec_length(gravity), 1e-6f)),
                     .patches = patches};
    bool is_buried = find_pushes(&burial, boxes_pinch(patches, *count, depth));
    for (uint32_t i = 0; i < burial.count && is_in_b; ++i)
        patch_exchange(&patches[i], approach->pose);
    *count = burial.count > 0 ? burial.count : *count;
    return is_buried;
}
