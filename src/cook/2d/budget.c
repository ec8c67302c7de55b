// Searches for the least error at which the longest chords get round a polygon within the budget.
#include "cook/2d/budget.h"

#include "base/float_mode.h"

#include <string.h>

enum { SEARCH_STEPS = 20 };

// Places along a path that ends where it began.
typedef struct Stops {
    uint32_t at[MOST_BUDGET + 1];
    uint32_t count; // The path's end follows them.
} Stops;

static bool walk_round(const Pile *path, double tolerance, uint32_t budget, Stops *stops) {
    uint32_t place = 0, last = path->count - 1;
    for (stops->count = 0; place < last && stops->count < budget;
         place += path_longest_chord(points_of(path) + place, last - place, tolerance))
        stops->at[stops->count++] = place;
    stops->at[stops->count] = last;
    return place == last;
}

static void choose_stops(const Pile *path, uint32_t budget, double slack, Stops *stops) {
    if (walk_round(path, slack, budget, stops))
        return;
    double low = slack, high = 2 * bounds_longest_side(bounds_round(points_of(path), path->count)) + slack;
    for (int step = 0; step < SEARCH_STEPS; ++step) {
        double middle = (low + high) / 2;
        *(walk_round(path, middle, budget, stops) ? &high : &low) = middle;
    }
    walk_round(path, high, budget, stops);
}

// Spends what is left of the budget on the corners that are farthest out, and returns how far the next would be.
static double add_stops(const Pile *path, uint32_t budget, double slack, Stops *stops) {
    const Point *points = points_of(path);
    for (;;) {
        double farthest = 0;
        uint32_t place = 0, after = 0;
        for (uint32_t stop = 0; stop < stops->count; ++stop) {
            for (uint32_t i = stops->at[stop] + 1; i < stops->at[stop + 1]; ++i) {
                double distance = segment_distance(points[stops->at[stop]], points[stops->at[stop + 1]], points[i]);
                if (distance > farthest)
                    farthest = distance, place = i, after = stop;
            }
        }
        if (stops->count == budget || farthest <= (stops->count < 3 ? 0 : slack))
            return farthest;
        memmove(&stops->at[after + 2], &stops->at[after + 1], (stops->count++ - after) * sizeof *stops->at);
        stops->at[after + 1] = place;
    }
}

double budget_reduce(Workshop *shop, const Pile *hull, uint32_t budget, double slack, Pile *kept) {
    Pile path = {0};
    double shortfall = 0;
    loop_unroll(shop, hull, &path);
    kept->count = 0;
    if (!shop->failed && path.count > 0) {
        Stops stops;
        choose_stops(&path, budget, slack, &stops);
        shortfall = add_stops(&path, budget, slack, &stops);
        for (uint32_t i = 0; i < stops.count; ++i)
            points_add(shop, kept, &points_of(&path)[stops.at[i]], 1);
    }
    pile_release(shop, &path);
    return shortfall;
}

cn_status budget_make_hull(Workshop *shop, const Pile *corners, Geometry **hull, cn_error *error) {
    if (shop->failed)
        return FAIL_MEMORY(error);
    // Repeats make up the number, so that points which are too few are refused as flat.
    Vec points[MOST_BUDGET];
    uint32_t count = uint_max(corners->count, 3);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = point_round(corner_of(corners, i));
    return cn2_hull_create(points, count, &shop->memory.allocator, hull, error);
}

cn_status cn2_hull_simplify(const Vec *points, uint32_t point_count, uint32_t max_vertices,
                            const cn_allocator *allocator, Geometry **hull, float *shortfall, cn_error *error) {
    EXACT_FLOATS;
    Workshop shop = {0};
    TRY(begin_simplifying(points, point_count, max_vertices, allocator, &shop.memory, hull, error));
    Pile given = {0}, whole = {0};
    points_import(&shop, &given, points, point_count);
    points_wrap(&shop, &given, &whole);
    double slack = FLT_EPSILON * bounds_longest_side(points_bounds(points, point_count));
    double distance = budget_reduce(&shop, &whole, max_vertices, slack, &given);
    cn_status status = budget_make_hull(&shop, &given, hull, error);
    if (status == CN_OK && shortfall)
        *shortfall = (float)distance;
    pile_release(&shop, &given);
    pile_release(&shop, &whole);
    return status;
}
