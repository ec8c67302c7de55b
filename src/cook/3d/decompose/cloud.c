// Scales, measures and thins lists of points.
#include "cook/3d/decompose/cloud.h"

#include "base/sort.h"

#include <string.h>

Extent extent_of(const Precise *points, uint32_t count) {
    Extent extent = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < count; ++i) {
        Extent point = {points[i], points[i]};
        extent = i == 0 ? point : extent_merge(extent, point);
    }
    return extent;
}

Scaling scaling_for(Bounds bounds) {
    Extent extent = {precise_from(bounds.low), precise_from(bounds.high)};
    return (Scaling){extent_middle(extent), greater(extent_side(extent), FLT_MIN) / SPAN};
}

Precise scaling_enter(Scaling scaling, Vec point) {
    Precise arm = precise_sub(precise_from(point), scaling.middle);
    return (Precise){arm.x / scaling.unit + 0, arm.y / scaling.unit + 0, arm.z / scaling.unit + 0};
}

// A coordinate that was zero comes back as zero, and not as the rounding of the others.
static double leave_axis(double middle, double unit, double place) {
    double value = middle + unit * place;
    return double_abs(value) < 1e-12 * unit ? 0 : lesser(greater(value, -MAX_SHAPE_SIZE), MAX_SHAPE_SIZE);
}

Vec scaling_leave(Scaling scaling, Precise point) {
    return precise_round((Precise){leave_axis(scaling.middle.x, scaling.unit, point.x),
                                   leave_axis(scaling.middle.y, scaling.unit, point.y),
                                   leave_axis(scaling.middle.z, scaling.unit, point.z)});
}

// A cleared table, of a power of two that is at least twice `count`. A slot holds an index plus one.
static uint32_t *take_slots(Workshop *shop, uint32_t count, uint32_t *mask) {
    uint32_t size = 16;
    while (size < 2 * count)
        size *= 2;
    uint32_t *slots = workshop_grow(shop, &shop->slots, size, sizeof *slots);
    if (slots)
        memset(slots, 0, size * sizeof *slots);
    *mask = size - 1;
    return slots;
}

static uint32_t scatter(Precise point) {
    double sum = point.x + 1.3247179572447 * point.y + 1.7548776662467 * point.z + 1024;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return (uint32_t)(((bits ^ bits >> 29) * 0x9e3779b97f4a7c15u) >> 32);
}

static bool are_equal(Precise a, Precise b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

void cloud_drop_repeats(Workshop *shop, Cloud *cloud, uint32_t *numbers) {
    uint32_t mask, kept = 0, *slots = take_slots(shop, cloud->count, &mask);
    Precise *points = cloud_points(cloud);
    for (uint32_t i = 0; slots && i < cloud->count; ++i) {
        uint32_t at = scatter(points[i]) & mask;
        while (slots[at] && !are_equal(points[slots[at] - 1], points[i]))
            at = (at + 1) & mask;
        if (!slots[at]) {
            points[kept] = points[i];
            slots[at] = ++kept;
        }
        if (numbers)
            numbers[i] = slots[at] - 1;
    }
    cloud->count = kept;
}

static bool has_corners_of(const Precise a[3], const Precise b[3]) {
    for (int i = 0; i < 3; ++i)
        if (!are_equal(a[0], b[i]) && !are_equal(a[1], b[i]) && !are_equal(a[2], b[i]))
            return false;
    return true;
}

void cloud_drop_repeated_triangles(Workshop *shop, Cloud *cloud, Copies *copies) {
    uint32_t mask, kept = 0, *slots = take_slots(shop, cloud->count / 3, &mask);
    Precise *points = cloud_points(cloud);
    for (uint32_t i = 0; slots && i < cloud->count; i += 3) {
        const Precise *own = points + i;
        Extent extent = extent_of(own, 3);
        uint32_t at = (scatter(extent.low) + 3 * scatter(extent.high)) & mask;
        while (slots[at] &&
               !(has_corners_of(points + slots[at] - 1, own) && has_corners_of(own, points + slots[at] - 1)))
            at = (at + 1) & mask;
        if (slots[at] && copies) {
            Copies *first = &copies[slots[at] / 3];
            ++*(precise_dot(corners_normal(points + slots[at] - 1), corners_normal(own)) > 0 ? &first->same
                                                                                             : &first->turned);
        }
        if (slots[at])
            continue;
        if (copies)
            copies[kept / 3] = (Copies){1, 0};
        memmove(points + kept, own, 3 * sizeof *own);
        slots[at] = kept + 1;
        kept += 3;
    }
    cloud->count = kept;
}

static bool key_before(const void *a, const void *b) { return ((const EdgeKey *)a)->ends < ((const EdgeKey *)b)->ends; }

void cloud_sort_edges(Workshop *shop, const Cloud *triangles, uint32_t *numbers, EdgeKey *keys) {
    Cloud vertices = {0};
    cloud_copy(shop, &vertices, triangles);
    cloud_drop_repeats(shop, &vertices, numbers);
    cloud_release(shop, &vertices);
    if (shop->failed)
        return;
    for (uint32_t edge = 0; edge < triangles->count; ++edge) {
        uint32_t from = numbers[edge], to = numbers[edge - edge % 3 + (edge + 1) % 3];
        keys[edge] = (EdgeKey){(uint64_t)uint_min(from, to) << 32 | uint_max(from, to), edge};
    }
    sort_items(keys, keys + triangles->count, triangles->count, sizeof *keys, key_before);
}

static uint32_t cell_along(double place, double low, double high, uint32_t cells) {
    return (uint32_t)((place - low) / (high - low + 1e-3) * cells);
}

static uint32_t cell_of(Precise point, Extent extent, uint32_t cells) {
    return (cell_along(point.x, extent.low.x, extent.high.x, cells) * cells +
            cell_along(point.y, extent.low.y, extent.high.y, cells)) *
               cells +
           cell_along(point.z, extent.low.z, extent.high.z, cells);
}

void cloud_cluster(Workshop *shop, Cloud *cloud, uint32_t cells) {
    uint32_t mask, *slots = take_slots(shop, cells * cells * cells, &mask);
    if (!slots)
        return;
    Precise *points = cloud_points(cloud);
    Extent extent = cloud_extent(cloud);
    Precise middle = extent_middle(extent);
    for (uint32_t i = 0; i < cloud->count; ++i) {
        uint32_t *slot = &slots[cell_of(points[i], extent, cells)];
        if (!*slot ||
            precise_square(precise_sub(points[i], middle)) > precise_square(precise_sub(points[*slot - 1], middle)))
            *slot = i + 1;
    }
    for (uint32_t i = 0; i < cloud->count; ++i)
        points[i] = points[slots[cell_of(points[i], extent, cells)] - 1];
}

double corners_distance(const Precise at[3], Precise point) {
    Precise normal = corners_normal(at);
    double nearest = DBL_MAX, square = precise_square(normal);
    for (int i = 0; i < 3; ++i) {
        Precise edge = precise_sub(at[(i + 1) % 3], at[i]), arm = precise_sub(point, at[i]);
        if (square > 0 && precise_dot(precise_cross(edge, arm), normal) >= 0)
            continue;
        double part = lesser(greater(precise_dot(arm, edge) / (precise_square(edge) + DBL_MIN), 0), 1);
        nearest = lesser(nearest, precise_square(precise_along(arm, edge, -part)));
    }
    double height = precise_dot(normal, precise_sub(point, at[0]));
    return nearest < DBL_MAX ? nearest : height * height / square;
}
