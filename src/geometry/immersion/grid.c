// How much of a grid is under water. Only the boxes that a plane may cut are looked at: other nodes know their moments.
#include "geometry/grid/grid.h"

#include "geometry/immersion/immersion.h"

typedef struct Bath {
    const Grid *grid;
    Vec cell_size;
    const HalfSpace *spaces;
    uint32_t count;
    double volume, moments[DIMENSION];
} Bath;

static void add_portion(Bath *bath, float volume, Vec centre) {
    bath->volume += volume;
    for (int axis = 0; axis < DIMENSION; ++axis)
        bath->moments[axis] += (double)volume * vec_axis(centre, axis);
}

static void immerse(Bath *bath, const GridNode *node, Site site) {
    if (!node || node->solid_count == 0)
        return;
    Bounds bounds = bounds_scaled(node->bounds, vec_scale(bath->cell_size, 0.5f));
    Vec middle = vec_add(bounds.high, bounds.low), half = vec_sub(bounds.high, bounds.low);
    bool is_cut = false;
    for (const HalfSpace *space = bath->spaces; space < bath->spaces + bath->count; ++space) {
        float height = vec_dot(space->normal, middle) - space->offset, reach = vec_dot(vec_abs(space->normal), half);
        if (!(height < reach))
            return;
        is_cut |= height > -reach;
    }
    if (!is_cut) {
        Solid solid = solid_of_cells(&node->moments, bath->cell_size);
        add_portion(bath, solid.volume, solid.centre);
    } else if (site_is_chunk(site)) {
        for (uint32_t i = 0; i < node->box_count; ++i) {
            Block block = chunk_block(bath->grid->types, site, ((const Chunk *)node)->boxes[i]);
            Part part = block_part(bath->grid, &block, bath->cell_size);
            Immersion portion = shape_immersion(&part.shape, part.pose, bath->spaces, bath->count);
            add_portion(bath, portion.volume, portion.centre);
        }
    } else {
        for (uint32_t i = 0; i < BRANCH_CHILDREN; ++i)
            immerse(bath, node_child(node, i), site_child(site, i));
    }
}

Immersion grid_immersion(const Shape *shape, const HalfSpace *spaces, uint32_t count) {
    Bath bath = {.grid = shape_grid(shape), .cell_size = shape_cell_size(shape), .spaces = spaces, .count = count};
    immerse(&bath, bath.grid->root, root_site(bath.grid));
    float centre[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        centre[axis] = bath.volume > 0 ? (float)(bath.moments[axis] / bath.volume) : 0;
    return (Immersion){(float)bath.volume, vec_from_axes(centre)};
}
