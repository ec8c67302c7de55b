// The solid that outlines stand for, the space round it, and the border between the two.
#pragma once

#include "cook/2d/points.h"
#include "geometry/tree.h"

// Convex parts of one number of corners, and a tree over them.
typedef struct Layer {
    Pile points;
    uint32_t corner_count;
    Buffer nodes;
    uint32_t root;
} Layer;

typedef struct Figure {
    double size;
    double noise;   // A point this near a line is on it, and nothing is thinner.
    Pile triangles; // They cover the solid once.
    Layer gaps;     // Trapezoids that cover the rest of its bounds.
    Layer rims;     // The segments of its border.
} Figure;

// Takes a checked definition, and a figure that has its size and noise.
cn_status figure_sweep(Workshop *shop, const cn2_decomposition_def *def, Figure *figure, Stage stage)
    PER_DIMENSION(figure_sweep);

void figure_build_trees(Workshop *shop, Figure *figure) PER_DIMENSION(figure_build_trees);
void figure_release(Workshop *shop, Figure *figure) PER_DIMENSION(figure_release);

static inline const Point *layer_part(const Layer *layer, uint32_t index) {
    return points_of(&layer->points) + (size_t)index * layer->corner_count;
}

// Sets `found` to the indices of the parts whose bounds meet the polygon's.
void layer_search(Workshop *shop, const Layer *layer, const Pile *polygon, Pile *found) PER_DIMENSION(layer_search);

// The farthest that a convex polygon reaches from the solid, and where.
typedef struct Excess {
    double distance;
    Point place;
} Excess;

// The distance is too low by a fiftieth, or by `precision`, at most. The search may stop once it is over `enough`.
Excess figure_excess(Workshop *shop, const Figure *figure, const Pile *polygon, double precision, double enough)
    PER_DIMENSION(figure_excess);
