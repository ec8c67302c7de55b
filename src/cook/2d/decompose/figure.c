// Trees over a figure's gaps and rims, and the search for the point of a polygon that is farthest from the solid.
#include "cook/2d/decompose/figure.h"

static void build_tree(Workshop *shop, Layer *layer, uint32_t corner_count, double noise) {
    uint32_t count = layer->points.count / corner_count;
    Buffer buffer = {0};
    TreeItem *items = workshop_grow(shop, &buffer, count, sizeof *items);
    TreeNode *nodes = workshop_grow(shop, &layer->nodes, tree_node_count(count), sizeof *nodes);
    layer->corner_count = corner_count;
    for (uint32_t i = 0; nodes && i < count; ++i)
        items[i] = (TreeItem){bounds_widen(bounds_round(layer_part(layer, i), corner_count), (float)noise), i};
    layer->root = nodes && count > 0 ? tree_build(items, count, nodes, NULL) : NONE;
    buffer_release(&shop->memory, &buffer);
}

void figure_build_trees(Workshop *shop, Figure *figure) {
    build_tree(shop, &figure->gaps, 4, figure->noise);
    build_tree(shop, &figure->rims, 2, figure->noise);
}

void figure_release(Workshop *shop, Figure *figure) {
    pile_release(shop, &figure->triangles);
    pile_release(shop, &figure->gaps.points);
    pile_release(shop, &figure->rims.points);
    buffer_release(&shop->memory, &figure->gaps.nodes);
    buffer_release(&shop->memory, &figure->rims.nodes);
}

typedef struct Finds {
    Workshop *shop;
    Pile *found;
} Finds;

static void note_find(void *context, uint32_t item) {
    const Finds *finds = context;
    pile_add(finds->shop, finds->found, &item, 1, sizeof item);
}

void layer_search(Workshop *shop, const Layer *layer, const Pile *polygon, Pile *found) {
    found->count = 0;
    if (!shop->failed && polygon->count >= 3)
        tree_query(layer->nodes.data, layer->root, bounds_round(points_of(polygon), polygon->count), note_find,
                   &(Finds){shop, found});
}

typedef struct Nearest {
    const Point *rim;
    double distance;
} Nearest;

// NOLINTNEXTLINE(misc-no-recursion)
static void find_nearer(const Layer *rims, uint32_t index, Point point, Nearest *nearest) {
    const TreeNode *node = (const TreeNode *)rims->nodes.data + index;
    for (uint32_t slot = 0; slot < node->count; ++slot) {
        Point gap = {greater(greater(node->low[0][slot] - point.x, point.x - node->high[0][slot]), 0),
                     greater(greater(node->low[1][slot] - point.y, point.y - node->high[1][slot]), 0)};
        uint32_t entry = node->entries[slot];
        if (point_dot(gap, gap) >= nearest->distance * nearest->distance)
            continue;
        if (!(entry & TREE_ITEM)) {
            find_nearer(rims, entry, point, nearest);
            continue;
        }
        const Point *rim = layer_part(rims, entry & ~TREE_ITEM);
        double distance = segment_distance(rim[0], rim[1], point);
        if (distance < nearest->distance)
            *nearest = (Nearest){rim, distance};
    }
}

typedef struct Search {
    const Layer *rims;
    const Point *rim; // The last that was nearest.
    double precision, enough;
    Excess best;
} Search;

// Leaves the middle's nearest rim in the search.
static void try_middle(Search *search, const Point at[3]) {
    Point middle = {(at[0].x + at[1].x + at[2].x) / 3, (at[0].y + at[1].y + at[2].y) / 3};
    Nearest nearest = {search->rim, segment_distance(search->rim[0], search->rim[1], middle)};
    find_nearer(search->rims, search->rims->root, middle, &nearest);
    search->rim = nearest.rim;
    if (nearest.distance > search->best.distance)
        search->best = (Excess){nearest.distance, middle};
}

// The distance to one rim is convex, so it is greatest at a corner, and no point is farther than that from the solid.
static bool may_be_farther(const Search *search, const Point at[3]) {
    double bound = 0, best = search->best.distance;
    for (int i = 0; i < 3; ++i)
        bound = greater(bound, segment_distance(search->rim[0], search->rim[1], at[i]));
    return best <= search->enough && bound > best + greater(best / 50, search->precision);
}

// Halving the longest side ends by the time that all are shorter than the precision.
// NOLINTNEXTLINE(misc-no-recursion)
static void search_triangle(Search *search, const Point at[3]) {
    if (!may_be_farther(search, at))
        return;
    try_middle(search, at);
    if (!may_be_farther(search, at))
        return;
    int first = 0;
    for (int i = 1; i < 3; ++i)
        first = point_distance(at[i], at[(i + 1) % 3]) > point_distance(at[first], at[(first + 1) % 3]) ? i : first;
    Point a = at[first], b = at[(first + 1) % 3], c = at[(first + 2) % 3], half = point_mix(a, b, 0.5);
    search_triangle(search, (const Point[]){a, half, c});
    search_triangle(search, (const Point[]){half, b, c});
}

// Adds the triangles of what a gap and the polygon have in common.
static void add_pocket(Workshop *shop, const Point gap[4], const Divider *sides, uint32_t side_count, double noise,
                       Pile *pockets) {
    enum { MOST_CORNERS = MOST_BUDGET + 4 };
    Point parts[2][2 * MOST_CORNERS];
    const Point *corners = gap;
    uint32_t count = 4;
    for (uint32_t side = 0; side < side_count && count > 0; ++side) {
        count = uint_min(polygon_clip(corners, count, sides[side], noise, parts[side % 2]), MOST_CORNERS);
        corners = parts[side % 2];
    }
    triangles_add_fan(shop, pockets, corners, count);
}

Excess figure_excess(Workshop *shop, const Figure *figure, const Pile *polygon, double precision, double enough) {
    Pile found = {0}, pockets = {0};
    Divider sides[MOST_BUDGET];
    layer_search(shop, &figure->gaps, polygon, &found);
    for (uint32_t i = 0; found.count > 0 && i < polygon->count; ++i)
        sides[i] = side_of(polygon, i);
    for (uint32_t i = 0; i < found.count; ++i)
        add_pocket(shop, layer_part(&figure->gaps, ((const uint32_t *)found.buffer.data)[i]), sides, polygon->count,
                   figure->noise / 128, &pockets);
    // A first look at some gives a distance that rules most of the rest out.
    Search search = {
        .rims = &figure->rims, .rim = layer_part(&figure->rims, 0), .precision = precision, .enough = enough};
    for (uint32_t i = 0; i < pockets.count; i += 3 * (1 + pockets.count / 96))
        try_middle(&search, points_of(&pockets) + i);
    for (uint32_t i = 0; i < pockets.count; i += 3)
        search_triangle(&search, points_of(&pockets) + i);
    pile_release(shop, &found);
    pile_release(shop, &pockets);
    return search.best;
}
