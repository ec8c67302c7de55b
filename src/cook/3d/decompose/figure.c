// A tree of triangles for distances and for generalised winding numbers (Jacobson, Kavan and Sorkine-Hornung, 2013).
// A far branch counts as one dipole (Barill, Dickson, Schmidt, Levin and Jacobson, 2018).
#include "cook/3d/decompose/figure.h"

#include "base/sort.h"

enum { LEAF_SIZE = 4, STACK_SIZE = 64 };

// Beside a flat sheet the winding number is a half, and the dipoles' error must not make that solid.
#define LEAST_WINDING 0.6

// The first child follows its parent.
typedef struct Branch {
    Extent extent;
    Precise centre, normal; // The mean by area, and the sum of corners_normal.
    double area, far_square;
    uint32_t first, count, second_child;
} Branch;

static uint32_t morton_code(Precise point) {
    const double places[] = {point.x, point.y, point.z};
    uint32_t code = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        uint32_t cell = (uint32_t)(places[axis] / SPAN * 1023 + 512);
        for (uint32_t bit = 0; bit < 10; ++bit)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

void figure_sort(Workshop *shop, Figure *figure) {
    uint32_t count = figure->triangles.count / 3;
    const Precise *points = cloud_points(&figure->triangles);
    Buffer buffer = {0};
    Cloud sorted = {0};
    uint64_t *keys = workshop_grow(shop, &buffer, 2 * (size_t)count, sizeof *keys);
    if (keys && workshop_grow(shop, &sorted.buffer, 3 * (size_t)count, sizeof *points)) {
        for (uint32_t i = 0; i < 3 * count; i += 3)
            keys[i / 3] = (uint64_t)morton_code(corners_middle(points + i)) << 32 | i;
        sort_words(keys, count);
        for (uint32_t i = 0; i < count; ++i)
            cloud_add(shop, &sorted, points + (uint32_t)keys[i], 3);
        cloud_release(shop, &figure->triangles);
        figure->triangles = sorted;
    }
    buffer_release(&shop->memory, &buffer);
}

// Where the highest bit of the codes changes, which takes 30 levels at most; after that, half way.
static uint32_t find_split(const Precise *points, uint32_t count) {
    uint32_t first = morton_code(corners_middle(points)), low = 0, high = count - 1;
    uint32_t change = first ^ morton_code(corners_middle(points + (size_t)3 * high));
    if (change == 0)
        return count / 2;
    uint32_t bit = 1u << (31 - __builtin_clz(change));
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *((morton_code(corners_middle(points + (size_t)3 * middle)) ^ first) & bit ? &high : &low) = middle;
    }
    return high;
}

static void add_to_branch(Branch *branch, Extent extent, Precise centre, Precise normal, double area) {
    branch->extent = branch->area > 0 ? extent_merge(branch->extent, extent) : extent;
    branch->area += area;
    branch->centre = precise_along(branch->centre, precise_sub(centre, branch->centre), area / branch->area);
    branch->normal = precise_add(branch->normal, normal);
}

// NOLINTNEXTLINE(misc-no-recursion)
static Branch build_branch(Workshop *shop, Figure *figure, uint32_t first, uint32_t count) {
    const Precise *points = cloud_points(&figure->triangles) + (size_t)3 * first;
    Branch branch = {.first = first, .count = count};
    uint32_t index = figure->node_count++;
    if (count <= LEAF_SIZE) {
        for (const Precise *at = points; at < points + (size_t)3 * count; at += 3)
            add_to_branch(&branch, extent_of(at, 3), corners_middle(at), corners_normal(at),
                          precise_length(corners_normal(at)));
    } else {
        uint32_t split = find_split(points, count);
        for (int side = 0; side < 2; ++side) {
            branch.second_child = figure->node_count;
            Branch child = build_branch(shop, figure, side ? first + split : first, side ? count - split : split);
            add_to_branch(&branch, child.extent, child.centre, child.normal, child.area);
        }
    }
    double reach = precise_length(precise_sub(branch.extent.high, branch.extent.low)) / 2 +
                   precise_length(precise_sub(extent_middle(branch.extent), branch.centre));
    branch.far_square = 3 * reach * reach;
    Branch *nodes = workshop_grow(shop, &figure->nodes, figure->node_count, sizeof *nodes);
    if (nodes)
        nodes[index] = branch;
    return branch;
}

void figure_build_tree(Workshop *shop, Figure *figure) {
    figure->node_count = 0;
    build_branch(shop, figure, 0, figure->triangles.count / 3);
}

// Van Oosterom and Strackee, 1983.
static double solid_angle(const Precise at[3], Precise point) {
    Precise a = precise_sub(at[0], point), b = precise_sub(at[1], point), c = precise_sub(at[2], point);
    double la = precise_length(a), lb = precise_length(b), lc = precise_length(c);
    double run = la * lb * lc + precise_dot(a, b) * lc + precise_dot(b, c) * la + precise_dot(c, a) * lb;
    return 2 * cn_atan2((float)precise_dot(a, precise_cross(b, c)), (float)run);
}

int figure_sign(const Figure *figure, Precise point) {
    const Branch *nodes = figure->nodes.data;
    if (figure->hollow || extent_gap(nodes->extent, (Extent){point, point}) > 0)
        return 0;
    uint32_t stack[STACK_SIZE], depth = 1;
    stack[0] = 0;
    double angle = 0;
    while (depth > 0) {
        uint32_t index = stack[--depth];
        const Branch *branch = &nodes[index];
        Precise arm = precise_sub(branch->centre, point);
        double square = precise_square(arm);
        if (square > branch->far_square) {
            angle += precise_dot(arm, branch->normal) / (2 * square * double_sqrt(square));
        } else if (branch->second_child) {
            stack[depth++] = index + 1;
            stack[depth++] = branch->second_child;
        } else {
            for (size_t i = branch->first; i < branch->first + branch->count; ++i)
                angle += solid_angle(cloud_points(&figure->triangles) + 3 * i, point);
        }
    }
    return (angle > LEAST_WINDING * 4 * PI) - (angle < -LEAST_WINDING * 4 * PI);
}

double figure_distance(const Figure *figure, Precise point, double enough) {
    const Branch *nodes = figure->nodes.data;
    const Extent place = {point, point};
    uint32_t stack[STACK_SIZE], depth = 1;
    stack[0] = 0;
    double nearest = DBL_MAX;
    while (depth > 0) {
        uint32_t index = stack[--depth];
        const Branch *branch = &nodes[index];
        if (extent_gap(branch->extent, place) >= nearest)
            continue;
        if (branch->second_child) {
            bool first_is_nearer =
                extent_gap(branch[1].extent, place) < extent_gap(nodes[branch->second_child].extent, place);
            stack[depth++] = first_is_nearer ? branch->second_child : index + 1;
            stack[depth++] = first_is_nearer ? index + 1 : branch->second_child;
            continue;
        }
        for (size_t i = branch->first; i < branch->first + branch->count; ++i)
            nearest = lesser(nearest, corners_distance(cloud_points(&figure->triangles) + 3 * i, point));
        if (nearest <= enough * enough)
            return 0;
    }
    return double_sqrt(nearest);
}

// Whether nine tenths of the surface has the solid beside it, by samples that are spread evenly over its area.
static bool is_mostly_solid(const Figure *figure) {
    enum { SAMPLES = 200 };
    const Precise *points = cloud_points(&figure->triangles);
    double spacing = ((const Branch *)figure->nodes.data)->area / SAMPLES, area = spacing / 2;
    uint32_t taken = 0, bare = 0;
    for (const Precise *at = points; at < points + figure->triangles.count; at += 3) {
        Precise normal = corners_normal(at), middle = corners_middle(at);
        area += precise_length(normal);
        uint32_t due = (uint32_t)(area / spacing) - taken;
        double step = 1e-6 * SPAN / precise_length(normal);
        if (due > 0 && !figure_holds(figure, precise_along(middle, normal, -step)) &&
            !figure_holds(figure, precise_along(middle, normal, step)))
            bare += due;
        taken += due;
    }
    return bare <= SAMPLES / 10;
}

double figure_volume(const Figure *figure) {
    if (!is_mostly_solid(figure))
        return 0;
    const Precise *points = cloud_points(&figure->triangles);
    Precise centre = ((const Branch *)figure->nodes.data)->centre;
    double sum = 0;
    for (uint32_t i = 0; i < figure->triangles.count; i += 3)
        sum += precise_dot(corners_normal(points + i), precise_sub(points[i], centre));
    return double_abs(sum) / 6;
}
