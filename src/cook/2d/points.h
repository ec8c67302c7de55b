// Points in doubles, lists of them, and convex polygons. Lengths are in metres, so what is not cut comes back exactly.
#pragma once

#include "cook/settings.h"
#include "cook/workshop.h"

typedef struct Point {
    double x, y;
} Point;

static inline Point point_from(Vec v) { return (Point){v.x, v.y}; }
static inline Vec point_round(Point p) { return (Vec){(float)p.x, (float)p.y}; }
static inline Point point_between(Point from, Point to) { return (Point){to.x - from.x, to.y - from.y}; }
static inline Point point_along(Point from, Point way, double amount) {
    return (Point){from.x + amount * way.x, from.y + amount * way.y};
}
static inline Point point_mix(Point a, Point b, double share) { return point_along(a, point_between(a, b), share); }
static inline double point_dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
static inline double point_cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
static inline double point_distance(Point a, Point b) {
    Point arm = point_between(a, b);
    return double_sqrt(point_dot(arm, arm));
}

// By x, and then by y.
static inline bool point_before(const void *first, const void *second) {
    const Point *a = first, *b = second;
    return a->x != b->x ? a->x < b->x : a->y < b->y;
}

static inline double segment_distance(Point start, Point end, Point point) {
    Point way = point_between(start, end);
    double along = point_dot(way, point_between(start, point)), square = point_dot(way, way);
    return point_distance(point, along <= 0 ? start : along >= square ? end : point_along(start, way, along / square));
}

// Below it is its left, so a polygon that runs counter-clockwise is below all its sides.
typedef struct Divider {
    Point origin, normal;
} Divider;

// The two points differ.
static inline Divider divider_through(Point start, Point end) {
    double length = point_distance(start, end);
    return (Divider){start, {(end.y - start.y) / length, (start.x - end.x) / length}};
}

static inline Divider divider_reversed(Divider line) {
    return (Divider){line.origin, {-line.normal.x, -line.normal.y}};
}
static inline Divider divider_turned(Divider line) { return (Divider){line.origin, {-line.normal.y, line.normal.x}}; }

// Zero within `noise` of the line.
static inline double divider_height(Divider line, Point point, double noise) {
    double height = point_dot(line.normal, point_between(line.origin, point));
    return double_abs(height) > noise ? height : 0;
}

// A list of any one type.
typedef struct Pile {
    Buffer buffer;
    uint32_t count;
} Pile;

// Does nothing once the workshop has failed.
void pile_add(Workshop *shop, Pile *pile, const void *items, uint32_t count, size_t item_size) PER_DIMENSION(pile_add);

static inline void pile_release(Workshop *shop, Pile *pile) {
    buffer_release(&shop->memory, &pile->buffer);
    pile->count = 0;
}

static inline Point *points_of(const Pile *pile) { return pile->buffer.data; }
static inline void points_add(Workshop *shop, Pile *pile, const Point *points, uint32_t count) {
    pile_add(shop, pile, points, count, sizeof *points);
}

// Replaces what the pile holds.
void points_import(Workshop *shop, Pile *pile, const Vec *vertices, uint32_t count) PER_DIMENSION(points_import);

// A polygon's corner. Past the last it is the first.
static inline Point corner_of(const Pile *polygon, uint32_t index) {
    return points_of(polygon)[index < polygon->count ? index : 0];
}
static inline Divider side_of(const Pile *polygon, uint32_t index) {
    return divider_through(corner_of(polygon, index), corner_of(polygon, index + 1));
}

// Rounded to floats.
Bounds bounds_round(const Point *points, uint32_t count) PER_DIMENSION(bounds_round);

// Sorts them, and drops repeats.
void points_sort(Workshop *shop, Pile *points) PER_DIMENSION(points_sort);

// Sets `hull` to the corners of the points' hull, counter-clockwise. The points are left sorted.
void points_wrap(Workshop *shop, Pile *points, Pile *hull) PER_DIMENSION(points_wrap);

double polygon_area(const Point *corners, uint32_t count) PER_DIMENSION(polygon_area);

// Adds those triangles of a convex polygon that have area, as three points each.
void triangles_add_fan(Workshop *shop, Pile *triangles, const Point *corners, uint32_t count)
    PER_DIMENSION(triangles_add_fan);

// Writes what is below the line of a convex polygon, and gives its count, which is zero unless some is over `noise`
// below. `part` has room for half as many corners again, since rounding can make a polygon slightly concave.
uint32_t polygon_clip(const Point *corners, uint32_t count, Divider line, double noise, Point *part)
    PER_DIMENSION(polygon_clip);

// Sets `path` to a loop's points from one that is a corner of their hull round to that one again, and gives its index.
uint32_t loop_unroll(Workshop *shop, const Pile *loop, Pile *path) PER_DIMENSION(loop_unroll);

// An index from 1 to `last`, as far on as can be found, such that all the points before it are within `tolerance` of
// the segment from the first to it.
uint32_t path_longest_chord(const Point *path, uint32_t last, double tolerance) PER_DIMENSION(path_longest_chord);
