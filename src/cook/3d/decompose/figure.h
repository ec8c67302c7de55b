// The solid that a mesh stands for: which points are in it, and how far the others are from it.
#pragma once

#include "cook/3d/decompose/cloud.h"
#include "cook/progress.h"

typedef struct Figure {
    Cloud triangles; // Each has area, and faces outwards where that has a meaning.
    Buffer nodes;
    uint32_t node_count;
    bool hollow;
} Figure;

// Takes triangles that are wound in any way, and turns and reorders them.
cn_status figure_prepare(Workshop *shop, Figure *figure, Stage stage) PER_DIMENSION(figure_prepare);

// For figure_prepare. The tree is over the triangles in their own order, which figure_sort makes a good one.
void figure_drop_repeats(Workshop *shop, Figure *figure) PER_DIMENSION(figure_drop_repeats);
void figure_sort(Workshop *shop, Figure *figure) PER_DIMENSION(figure_sort);
void figure_build_tree(Workshop *shop, Figure *figure) PER_DIMENSION(figure_build_tree);

// 1 in the solid, -1 in a part of it that is inside out, and 0 outside.
int figure_sign(const Figure *figure, Precise point) PER_DIMENSION(figure_sign);

static inline bool figure_holds(const Figure *figure, Precise point) { return figure_sign(figure, point) != 0; }

// The distance to the nearest triangle, or zero as soon as it is known to be at most `enough`.
double figure_distance(const Figure *figure, Precise point, double enough) PER_DIMENSION(figure_distance);

// Zero if much of the surface is a sheet, since the sum would then mean nothing.
double figure_volume(const Figure *figure) PER_DIMENSION(figure_volume);
