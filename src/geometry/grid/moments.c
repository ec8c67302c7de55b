// Sums the moments of a grid's boxes, and turns them into a solid.
#include "geometry/grid/grid.h"

void moments_add_block(CellMoments *moments, const Block *block) {
    const Extent *extent = &block->type->extent;
    Bounds bounds = block_bounds(block);
    double volume = 1, centre[DIMENSION], spread[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double low = vec_axis(bounds.low, axis), side = vec_axis(bounds.high, axis) - low;
        volume *= side;
        centre[axis] = extent->polygon ? block->cells.low[axis] + extent->centre[axis] : low + side / 2;
        spread[axis] = extent->polygon ? extent->spread[axis] : side * side / 12;
    }
    volume = extent->polygon ? extent->volume : volume;
    moments->volume += volume;
    // A polygon's own product of inertia is left out, since nothing in 2D asks for it.
    for (int i = 0; i < DIMENSION; ++i) {
        moments->first[i] += volume * centre[i];
        for (int k = 0; k < DIMENSION; ++k)
            moments->second[i][k] += volume * (centre[i] * centre[k] + (i == k ? spread[i] : 0));
    }
}

Solid solid_of_cells(const CellMoments *moments, Vec cell_size) {
    double volume = moments->volume, mean[DIMENSION];
    float centre[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis) {
        mean[axis] = moments->first[axis] / moments->volume;
        centre[axis] = (float)(mean[axis] * vec_axis(cell_size, axis));
        volume *= vec_axis(cell_size, axis);
    }
    Covariance covariance;
    for (int i = 0; i < DIMENSION; ++i)
        for (int k = 0; k < DIMENSION; ++k)
            covariance.of[i][k] = (moments->second[i][k] / moments->volume - mean[i] * mean[k]) *
                                  vec_axis(cell_size, i) * vec_axis(cell_size, k);
    return (Solid){(float)volume, vec_from_axes(centre), inertia_from_covariance(&covariance), 0};
}
