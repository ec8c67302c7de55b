// The nearest point of a simplex, by signed areas and volumes.
#include "geometry/3d/touch/simplex.h"

#include <string.h>

// The nearest point to the origin of one feature.
typedef struct Nearest {
    double distance_squared;
    Precise direction; // Of any length.
    double weights[3];
    uint8_t points[3], count;
} Nearest;

static void try_point(const Precise *points, uint8_t i, Nearest *best) {
    double distance_squared = precise_square(points[i]);
    if (distance_squared < best->distance_squared)
        *best = (Nearest){distance_squared, points[i], {1}, {i}, 1};
}

static void try_segment(const Precise *points, uint8_t i, uint8_t j, Nearest *best) {
    Precise edge = precise_sub(points[j], points[i]);
    double along = -precise_dot(points[i], edge), length_squared = precise_square(edge);
    if (along <= 0 || along >= length_squared) {
        try_point(points, along <= 0 ? i : j, best);
        return;
    }
    double part = along / length_squared;
    Precise foot = precise_add(points[i], precise_scale(edge, part));
    double distance_squared = precise_square(foot);
    if (distance_squared < best->distance_squared)
        *best = (Nearest){distance_squared, foot, {1 - part, part}, {i, j}, 2};
}

static void try_triangle(const Precise *points, uint8_t i, uint8_t j, uint8_t k, Nearest *best) {
    Precise to_j = precise_sub(points[j], points[i]), to_k = precise_sub(points[k], points[i]);
    Precise normal = precise_cross(to_j, to_k), across = precise_cross(normal, points[i]);
    double area = precise_square(normal);
    double area_j = -precise_dot(across, to_k), area_k = precise_dot(across, to_j), area_i = area - area_j - area_k;
    bool is_flat = area <= 1e-18 * precise_square(to_j) * precise_square(to_k);
    if (!is_flat && area_i >= 0 && area_j >= 0 && area_k >= 0) {
        double scale = 1 / area, height = precise_dot(normal, points[i]), distance_squared = height * height * scale;
        if (distance_squared < best->distance_squared)
            *best = (Nearest){distance_squared,
                              height < 0 ? precise_scale(normal, -1) : normal,
                              {area_i * scale, area_j * scale, area_k * scale},
                              {i, j, k},
                              3};
        return;
    }
    if (is_flat || area_i < 0)
        try_segment(points, j, k, best);
    if (is_flat || area_j < 0)
        try_segment(points, i, k, best);
    if (is_flat || area_k < 0)
        try_segment(points, i, j, best);
}

// Only a face that has the origin and the fourth point on opposite sides can be the nearest.
static void try_tetrahedron(const Precise *points, Nearest *best) {
    Precise edges[3];
    for (int i = 0; i < 3; ++i)
        edges[i] = precise_sub(points[i], points[3]);
    for (uint8_t i = 0; i < 3; ++i) {
        uint8_t j = (uint8_t)((i + 1) % 3), k = (uint8_t)((i + 2) % 3);
        Precise normal = precise_cross(edges[j], edges[k]);
        if (precise_dot(normal, edges[i]) * precise_dot(normal, points[3]) >= 0)
            try_triangle(points, j, k, 3, best);
    }
    if (best->count == 0)
        try_point(points, 3, best);
}

Precise simplex_reduce(Simplex *simplex, Precise target) {
    Precise points[4];
    points[0] = precise_sub(simplex->points[0].position, target);
    for (uint32_t i = 1; i < simplex->count; ++i)
        points[i] = precise_sub(simplex->points[i].position, target);

    Nearest best = {.distance_squared = DBL_MAX};
    if (simplex->count == 4)
        try_tetrahedron(points, &best);
    else if (simplex->count == 3)
        try_triangle(points, 0, 1, 2, &best);
    else if (simplex->count == 2)
        try_segment(points, 0, 1, &best);
    else
        try_point(points, 0, &best);

    if (best.count < simplex->count) {
        SimplexPoint kept[3] = {simplex->points[best.points[0]], simplex->points[best.points[1]],
                                simplex->points[best.points[2]]};
        memcpy(simplex->points, kept, sizeof kept);
        simplex->count = best.count;
    }
    memcpy(simplex->weights, best.weights, sizeof best.weights);
    double length_squared = precise_square(best.direction);
    return precise_scale(best.direction, length_squared > 1e-200 ? 1 / double_sqrt(length_squared) : 0);
}
