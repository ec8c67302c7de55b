// Hulls, clipping and chords.
#include "cook/2d/points.h"

#include "base/sort.h"

void pile_add(Workshop *shop, Pile *pile, const void *items, uint32_t count, size_t item_size) {
    size_t total = (size_t)pile->count + count;
    shop->failed |= count > INT32_MAX - pile->count;
    if (count == 0 || !workshop_grow(shop, &pile->buffer, total, item_size))
        return;
    memcpy((char *)pile->buffer.data + pile->count * item_size, items, count * item_size);
    pile->count += count;
}

void points_import(Workshop *shop, Pile *pile, const Vec *vertices, uint32_t count) {
    Point *points = workshop_grow(shop, &pile->buffer, count, sizeof *points);
    for (pile->count = 0; points && pile->count < count; ++pile->count)
        points[pile->count] = point_from(vertices[pile->count]);
}

Bounds bounds_round(const Point *points, uint32_t count) {
    Bounds bounds = {point_round(points[0]), point_round(points[0])};
    for (uint32_t i = 1; i < count; ++i)
        bounds = bounds_merge(bounds, (Bounds){point_round(points[i]), point_round(points[i])});
    return bounds;
}

void points_sort(Workshop *shop, Pile *points) {
    Point *at = workshop_grow(shop, &points->buffer, 2 * (size_t)points->count + 1, sizeof *at);
    uint32_t count = at ? points->count : 0;
    if (at)
        sort_items(at, at + count, count, sizeof *at, point_before);
    points->count = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (i == 0 || point_before(&at[points->count - 1], &at[i]))
            at[points->count++] = at[i];
}

// Adds a corner, after removing those beyond the first `fixed` at which the chain would not turn left.
static uint32_t extend_chain(Point *chain, uint32_t count, uint32_t fixed, Point point) {
    while (count > fixed &&
           point_cross(point_between(chain[count - 2], chain[count - 1]), point_between(chain[count - 1], point)) <= 0)
        --count;
    chain[count] = point;
    return count + 1;
}

// Andrew's monotone chain.
void points_wrap(Workshop *shop, Pile *points, Pile *hull) {
    points_sort(shop, points);
    Point *chain = workshop_grow(shop, &hull->buffer, 2 * (size_t)points->count + 1, sizeof *chain);
    hull->count = 0;
    if (!chain || points->count == 0)
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < points->count; ++i)
        count = extend_chain(chain, count, 1, points_of(points)[i]);
    for (uint32_t i = points->count - 1, lower_count = count; i-- > 0;)
        count = extend_chain(chain, count, lower_count, points_of(points)[i]);
    hull->count = uint_max(count - 1, 1);
}

double polygon_area(const Point *corners, uint32_t count) {
    double twice = 0;
    for (uint32_t i = 2; i < count; ++i)
        twice += point_cross(point_between(corners[0], corners[i - 1]), point_between(corners[0], corners[i]));
    return twice / 2;
}

void triangles_add_fan(Workshop *shop, Pile *triangles, const Point *corners, uint32_t count) {
    for (uint32_t i = 2; i < count; ++i) {
        const Point triangle[] = {corners[0], corners[i - 1], corners[i]};
        if (polygon_area(triangle, 3) > 0)
            points_add(shop, triangles, triangle, 3);
    }
}

uint32_t polygon_clip(const Point *corners, uint32_t count, Divider line, double noise, Point *part) {
    uint32_t kept = 0;
    bool has_body = false;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        double from = divider_height(line, corners[before], noise), to = divider_height(line, corners[i], noise);
        if (from * to < 0)
            part[kept++] = point_mix(corners[before], corners[i], from / (from - to));
        if (to <= 0)
            part[kept++] = corners[i];
        has_body |= to < 0;
    }
    return has_body ? kept : 0;
}

uint32_t loop_unroll(Workshop *shop, const Pile *loop, Pile *path) {
    const Point *points = points_of(loop);
    uint32_t start = 0;
    for (uint32_t i = 1; i < loop->count; ++i)
        start = point_distance(points[0], points[i]) > point_distance(points[0], points[start]) ? i : start;
    path->count = 0;
    if (loop->count > 0) {
        points_add(shop, path, points + start, loop->count - start);
        points_add(shop, path, points, start + 1);
    }
    return start;
}

static bool chord_fits(const Point *path, uint32_t end, double tolerance) {
    for (uint32_t i = 1; i < end; ++i)
        if (segment_distance(path[0], path[end], path[i]) > tolerance)
            return false;
    return true;
}

// Doubling and then halving takes n log n for a run of n, where trying each end in turn would take n^2.
uint32_t path_longest_chord(const Point *path, uint32_t last, double tolerance) {
    uint32_t good = 1, bad = 2;
    for (; bad <= last && chord_fits(path, bad, tolerance); bad *= 2)
        good = bad;
    for (bad = uint_min(bad, last + 1); bad - good > 1;) {
        uint32_t middle = (good + bad) / 2;
        *(chord_fits(path, middle, tolerance) ? &good : &bad) = middle;
    }
    return good;
}
