// Follows solid cells from the middle of a buried shape, each way along each of the grid's axes.
#include "world/contacts/burial.h"

#include "geometry/compound.h"
#include "geometry/grid/grid.h"
#include "geometry/meet/meet.h"
#include "geometry/probe/faces.h"
#include "geometry/seam.h"
#include "world/colliders/collider.h"
#include "world/materials/blend.h"

// A way down counts for this many times more, beyond the shape's own reach, since it may lead out of the world.
#define DOWNWARD_TOLL 3.0f

// The grid is the approach's a.
typedef struct Burial {
    const World *world;
    const Approach *approach;
    const Collider *ground, *buried;
    uint32_t part; // Of what is buried.
    Vec down;      // Or zero.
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
        float run = find_firm_box(burial, place, &box) ? run_within(&box, place, direction, stride) : -1;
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

// It is buried if its middle is, and so is that of its deepest part, which a cup over a post's is not.
static bool find_way_out(const Burial *burial, Patch *patch) {
    const Approach *approach = burial->approach;
    Part deepest = shape_leaf(approach->b, burial->part);
    if (!shape_is_convex(&deepest.shape) ||
        !is_in_firm_cell(
            burial, transform_apply(transform_mul(approach->pose, deepest.pose), shape_solid(&deepest.shape).centre)))
        return false;
    Vec middle = transform_apply(approach->pose, shape_solid(approach->b).centre);
    if (!is_in_firm_cell(burial, middle))
        return false;

    Bounds bounds = shape_bounds(approach->b, approach->pose);
    float least = FLT_MAX;
    // Y comes first, and so wins a tie.
    for (uint32_t face = 0; face < CELL_FACES; ++face) {
        Vec way = vec_scale(vec_unit((face / 2 + 1) % DIMENSION), face % 2 ? -1 : 1);
        uint32_t last;
        float run = run_to_open(burial, middle, way, least, &last);
        float reach = vec_dot(vec_sub(middle, face % 2 ? bounds.high : bounds.low), way);
        float cost = run + DOWNWARD_TOLL * float_max(vec_dot(way, burial->down), 0) * float_max(run - reach, 0);
        if (cost < least) {
            least = cost;
            *patch = (Patch){.normal = way, .point_count = 1, .parts = {last, burial->part}};
            patch->points[0] = (PatchPoint){vec_add_scaled(middle, way, -reach), -(run + reach)};
        }
    }
    return true;
}

bool exhume(const World *world, const uint32_t colliders[2], const Approach *approach, Rot frame, Patch *deepest) {
    if (patch_separation(deepest) > -SUNK_SLOPS * approach->slop || approach->a->type == SHAPE_PLANE ||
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
                     deepest->parts[!is_in_b],
                     vec_scale(gravity, 1 / float_max(vec_length(gravity), 1e-6f))};
    if (!find_way_out(&burial, deepest))
        return false;
    if (is_in_b)
        patch_exchange(deepest, approach->pose);
    return true;
}
