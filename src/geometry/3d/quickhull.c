// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on integers, where no input can make two of its tests disagree.
#include "geometry/3d/quickhull.h"

#include "base/container.h"
#include "geometry/hull_build.h"

#include <string.h>

enum { GRID_SIZE = 1 << 30, NO_POINT = UINT16_MAX };

_Static_assert(6 * MAX_HULL_POINTS <= UINT16_MAX, "half-edges are numbered in 16 bits");

typedef struct GridNormal {
    int64_t x, y, z;
} GridNormal;

typedef struct Facet {
    GridNormal normal;
    double farthest_height;
    uint16_t first_outside; // Heads a list of points above the triangle. No point is in two lists.
    uint16_t farthest;
    bool in_use;
} Facet;

typedef struct Horizon {
    uint16_t outer_edge; // On the side that stays.
    uint16_t triangle;   // The new one that joins it to the new point.
} Horizon;

void quickhull_lay_out(Quickhull *builder, Surface *surface, Carver *carver) {
    uint64_t points = surface->point_count, triangles = 2 * points;
    surface->grid = carve(carver, points, sizeof(GridPoint));
    surface->origins = carve(carver, 3 * triangles, sizeof(uint16_t));
    surface->twins = carve(carver, 3 * triangles, sizeof(uint16_t));
    builder->surface = surface;
    builder->facets = carve(carver, triangles, sizeof(Facet));
    builder->horizon = carve(carver, points, sizeof(Horizon));
    builder->next_outside = carve(carver, points, sizeof(uint16_t));
    builder->rising_edges = carve(carver, points, sizeof(uint16_t));
    builder->free_triangles = carve(carver, triangles, sizeof(uint16_t));
}

static GridNormal grid_normal(GridPoint a, GridPoint b, GridPoint c) {
    int64_t ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z, vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
    return (GridNormal){uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx};
}

// normal . (point - origin), which needs 92 bits. It is summed in two halves and rounded last, so its sign is exact.
static double grid_height(GridNormal normal, GridPoint origin, GridPoint point) {
    const int64_t base = (int64_t)1 << 31;
    int64_t x = point.x - origin.x, y = point.y - origin.y, z = point.z - origin.z;
    int64_t high = normal.x / base * x + normal.y / base * y + normal.z / base * z;
    int64_t low = normal.x % base * x + normal.y % base * y + normal.z % base * z;
    high += low / base;
    return (double)high * (double)base + (double)(low % base);
}

static Precise precise_from_normal(GridNormal normal) {
    return (Precise){(double)normal.x, (double)normal.y, (double)normal.z};
}

static GridNormal triangle_normal(const Surface *surface, uint32_t triangle) {
    const uint16_t *corners = &surface->origins[(size_t)3 * triangle];
    return grid_normal(surface->grid[corners[0]], surface->grid[corners[1]], surface->grid[corners[2]]);
}

Precise surface_normal(const Surface *surface, uint32_t triangle) {
    return precise_from_normal(triangle_normal(surface, triangle));
}

static double height_above(const Quickhull *builder, uint32_t triangle, uint32_t point) {
    const Surface *surface = builder->surface;
    GridPoint origin = surface->grid[surface->origins[(size_t)3 * triangle]];
    return grid_height(builder->facets[triangle].normal, origin, surface->grid[point]);
}

// The cell is a power of two, so that points which are exactly in one plane mostly stay there.
static void snap_to_grid(Surface *surface, Bounds bounds) {
    double size = bounds_longest_side(bounds) + MIN_SHAPE_SIZE;
    surface->cell = 1;
    while (size * 1.001 < 0.5 * surface->cell * GRID_SIZE)
        surface->cell *= 0.5;
    for (uint32_t i = 0; i < surface->point_count; ++i) {
        Precise place = precise_scale(precise_between(bounds.low, surface->points[i]), 1 / surface->cell);
        surface->grid[i] = (GridPoint){(int32_t)(place.x + 0.5), (int32_t)(place.y + 0.5), (int32_t)(place.z + 0.5)};
    }
}

// Finds the point farthest from a line through `origin` along a unit `direction` or, if that is zero, from `origin`.
// Returns its distance in metres.
static double find_farthest(const Surface *surface, uint32_t origin, Precise direction, uint16_t *farthest) {
    double best = -1;
    for (uint32_t i = 0; i < surface->point_count; ++i) {
        Precise arm = surface_between(surface, origin, i);
        double square = precise_square(precise_sub(arm, precise_scale(direction, precise_dot(arm, direction))));
        if (square > best) {
            best = square;
            *farthest = (uint16_t)i;
        }
    }
    return double_sqrt(best) * surface->cell;
}

// Finds the fourth corner of a tetrahedron and puts the first three counter-clockwise as seen from outside it. Returns
// the thickness of all the points across those three, in metres.
static double find_apex(const Surface *surface, GridNormal normal, uint16_t corners[4]) {
    double low = 0, high = 0;
    uint16_t lowest = 0, highest = 0;
    for (uint32_t i = 0; i < surface->point_count; ++i) {
        double height = grid_height(normal, surface->grid[corners[0]], surface->grid[i]);
        if (height < low)
            low = height, lowest = (uint16_t)i;
        if (height > high)
            high = height, highest = (uint16_t)i;
    }
    corners[3] = lowest;
    if (high > -low) {
        uint16_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
        corners[3] = highest;
    }
    return (high - low) / precise_length(precise_from_normal(normal)) * surface->cell;
}

// Each corner is as far as can be from those before it, so the last is found in about the thinnest direction.
static cn_status find_tetrahedron(Surface *surface, Bounds bounds, uint16_t corners[4], cn_error *error) {
    const Precise no_line = {0, 0, 0};
    find_farthest(surface, 0, no_line, &corners[0]);
    if (find_farthest(surface, corners[0], no_line, &corners[1]) < MIN_SHAPE_SIZE)
        return hull_refuse_thin("at one place", MIN_SHAPE_SIZE, error);

    Precise line = precise_unit(surface_between(surface, corners[0], corners[1]));
    double width = 2 * find_farthest(surface, corners[0], line, &corners[2]);
    double least = hull_least_thickness(bounds, vec_splat(0));
    if (width < least)
        return hull_refuse_thin("on one line", least, error);

    GridNormal normal = grid_normal(surface->grid[corners[0]], surface->grid[corners[1]], surface->grid[corners[2]]);
    double thickness = find_apex(surface, normal, corners);
    least = hull_least_thickness(bounds, precise_round(precise_unit(precise_from_normal(normal))));
    if (thickness < least) {
        bool narrow = width < hull_least_thickness(bounds, vec_splat(1));
        return hull_refuse_thin(narrow ? "on one line" : "in one plane", least, error);
    }
    surface->tolerance = hull_tolerance(bounds, thickness) / surface->cell;
    return CN_OK;
}

static uint16_t add_triangle(Quickhull *builder, uint16_t a, uint16_t b, uint16_t c) {
    Surface *surface = builder->surface;
    uint32_t triangle =
        builder->free_count ? builder->free_triangles[--builder->free_count] : surface->triangle_count++;
    uint16_t *corners = &surface->origins[(size_t)3 * triangle];
    corners[0] = a, corners[1] = b, corners[2] = c;
    builder->facets[triangle] =
        (Facet){.normal = triangle_normal(surface, triangle), .first_outside = NO_POINT, .in_use = true};
    return (uint16_t)triangle;
}

static void join_edges(Surface *surface, uint32_t a, uint32_t b) {
    surface->twins[a] = (uint16_t)b;
    surface->twins[b] = (uint16_t)a;
}

// Lists the point with the triangle if it is above it.
static bool claim_point(Quickhull *builder, uint32_t triangle, uint16_t point) {
    double height = height_above(builder, triangle, point);
    if (height <= 0)
        return false;
    Facet *facet = &builder->facets[triangle];
    builder->next_outside[point] = facet->first_outside;
    facet->first_outside = point;
    if (height > facet->farthest_height) {
        facet->farthest_height = height;
        facet->farthest = point;
    }
    return true;
}

// Joins each edge of the horizon to the apex.
static void raise_cone(Quickhull *builder, uint32_t horizon_count, uint16_t apex) {
    Surface *surface = builder->surface;
    for (Horizon *edge = builder->horizon; edge < builder->horizon + horizon_count; ++edge) {
        uint16_t start = edge_end(surface, edge->outer_edge), end = surface->origins[edge->outer_edge];
        edge->triangle = add_triangle(builder, start, end, apex);
        join_edges(surface, 3 * edge->triangle, edge->outer_edge);
        builder->rising_edges[end] = (uint16_t)(3 * edge->triangle + 1);
    }
    for (const Horizon *edge = builder->horizon; edge < builder->horizon + horizon_count; ++edge)
        join_edges(surface, 3 * edge->triangle + 2, builder->rising_edges[edge_end(surface, edge->outer_edge)]);
}

// A point that was above a removed triangle is now either above the cone or inside the hull.
static void offer_to_cone(Quickhull *builder, uint32_t horizon_count, uint16_t point) {
    for (uint32_t i = 0; i < horizon_count; ++i)
        if (claim_point(builder, builder->horizon[i].triangle, point))
            return;
}

static void start_tetrahedron(Quickhull *builder, const uint16_t corners[4]) {
    builder->surface->triangle_count = builder->free_count = 0;
    uint16_t base = add_triangle(builder, corners[0], corners[1], corners[2]);
    for (uint32_t i = 0; i < 3; ++i)
        builder->horizon[i].outer_edge = (uint16_t)(3 * base + i);
    raise_cone(builder, 3, corners[3]);
    for (uint32_t point = 0; point < builder->surface->point_count; ++point)
        if (!claim_point(builder, base, (uint16_t)point))
            offer_to_cone(builder, 3, (uint16_t)point);
}

static void remove_triangle(Quickhull *builder, uint32_t triangle) {
    builder->facets[triangle].in_use = false;
    builder->free_triangles[builder->free_count++] = (uint16_t)triangle;
}

// Floods out from `seed` over the triangles that the apex is above, with the free stack as the queue. Returns the
// number of edges in the horizon.
static uint32_t remove_visible(Quickhull *builder, uint32_t seed, uint16_t apex) {
    uint32_t horizon_count = 0, visited = builder->free_count;
    remove_triangle(builder, seed);
    for (; visited < builder->free_count; ++visited) {
        for (uint32_t i = 0; i < 3; ++i) {
            uint16_t outer_edge = builder->surface->twins[3 * builder->free_triangles[visited] + i];
            uint32_t neighbour = outer_edge / 3;
            if (!builder->facets[neighbour].in_use)
                continue;
            if (height_above(builder, neighbour, apex) > 0)
                remove_triangle(builder, neighbour);
            else
                builder->horizon[horizon_count++].outer_edge = outer_edge;
        }
    }
    return horizon_count;
}

// Moves the points of the triangles freed since `first_freed` to one list, and returns its head.
static uint16_t gather_orphans(Quickhull *builder, uint32_t first_freed) {
    uint16_t orphans = NO_POINT;
    for (uint32_t i = first_freed; i < builder->free_count; ++i) {
        Facet *facet = &builder->facets[builder->free_triangles[i]];
        while (facet->first_outside != NO_POINT) {
            uint16_t point = facet->first_outside;
            facet->first_outside = builder->next_outside[point];
            builder->next_outside[point] = orphans;
            orphans = point;
        }
    }
    return orphans;
}

static void add_farthest_point(Quickhull *builder, uint32_t triangle) {
    uint16_t apex = builder->facets[triangle].farthest;
    uint32_t first_freed = builder->free_count;
    uint32_t horizon_count = remove_visible(builder, triangle, apex);
    uint16_t orphan = gather_orphans(builder, first_freed);
    raise_cone(builder, horizon_count, apex);
    while (orphan != NO_POINT) {
        uint16_t next = builder->next_outside[orphan];
        if (orphan != apex)
            offer_to_cone(builder, horizon_count, orphan);
        orphan = next;
    }
}

static void close_gaps(Quickhull *builder) {
    Surface *surface = builder->surface;
    uint32_t count = 0;
    for (uint32_t triangle = 0; triangle < surface->triangle_count; ++triangle) {
        if (!builder->facets[triangle].in_use)
            continue;
        for (uint32_t i = 0; i < 3; ++i) {
            surface->origins[3 * count + i] = surface->origins[3 * triangle + i];
            join_edges(surface, 3 * count + i, surface->twins[3 * triangle + i]);
        }
        ++count;
    }
    surface->triangle_count = count;
}

cn_status quickhull_wrap(Quickhull *builder, cn_error *error) {
    Surface *surface = builder->surface;
    Bounds bounds = points_bounds(surface->points, surface->point_count);
    uint16_t corners[4] = {0};
    snap_to_grid(surface, bounds);
    TRY(find_tetrahedron(surface, bounds, corners, error));
    start_tetrahedron(builder, corners);

    // Sweeps refine all sides evenly, which keeps horizons short.
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t triangle = 0, count = surface->triangle_count; triangle < count; ++triangle) {
            if (builder->facets[triangle].first_outside != NO_POINT) {
                add_farthest_point(builder, triangle);
                grew = true;
            }
        }
    }
    close_gaps(builder);
    return CN_OK;
}

// The half-edges that await their twins are listed with the points that they leave, and chained through `twins`.
static bool pair_edges(Surface *surface, uint16_t *waiting) {
    uint32_t unpaired = 0;
    memset(waiting, 0xff, surface->point_count * sizeof *waiting);
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; ++edge) {
        uint16_t start = surface->origins[edge], *link = &waiting[edge_end(surface, edge)];
        while (*link != NO_POINT && edge_end(surface, *link) != start)
            link = &surface->twins[*link];
        uint16_t twin = *link;
        if (twin == NO_POINT) {
            surface->twins[edge] = waiting[start];
            waiting[start] = (uint16_t)edge;
            ++unpaired;
        } else {
            *link = surface->twins[twin];
            join_edges(surface, edge, twin);
            --unpaired;
        }
    }
    return unpaired == 0;
}

// Every triangle faces away from `inner`, no edge is bent inwards, and three or more are bent at each point.
static bool is_locally_convex(const Surface *surface, GridPoint inner, uint16_t *bends) {
    memset(bends, 0, surface->point_count * sizeof *bends);
    for (uint32_t triangle = 0; triangle < surface->triangle_count; ++triangle) {
        GridNormal normal = triangle_normal(surface, triangle);
        GridPoint origin = surface->grid[surface->origins[(size_t)3 * triangle]];
        if (grid_height(normal, origin, inner) >= 0)
            return false;
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (surface->twins[edge] > edge)
                continue;
            double height =
                grid_height(normal, origin, surface->grid[surface->origins[edge_previous(surface->twins[edge])]]);
            if (height > 0)
                return false;
            bends[surface->origins[edge]] += height < 0;
            bends[edge_end(surface, edge)] += height < 0;
        }
    }
    for (uint32_t point = 0; point < surface->point_count; ++point)
        if (bends[point] < 3)
            return false;
    return true;
}

// Whether the ray from `inner` through the middle of the first triangle meets this one.
static bool shades_first(const Surface *surface, uint32_t triangle, GridPoint inner) {
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        GridNormal side =
            grid_normal(inner, surface->grid[surface->origins[edge]], surface->grid[edge_end(surface, edge)]);
        double height = 0;
        for (uint32_t i = 0; i < 3; ++i)
            height += grid_height(side, inner, surface->grid[surface->origins[i]]);
        if (height < 0)
            return false;
    }
    return true;
}

// A surface that is convex at every edge may still wind twice round its inside, as a star does. The test is from
// Mehlhorn and others, "Checking geometric programs or verification of geometric structures", 1999.
static bool is_convex(const Surface *surface, const uint16_t corners[4], uint16_t *scratch) {
    GridNormal sum = {2, 2, 2};
    for (int i = 0; i < 4; ++i) {
        GridPoint corner = surface->grid[corners[i]];
        sum = (GridNormal){sum.x + corner.x, sum.y + corner.y, sum.z + corner.z};
    }
    GridPoint inner = {(int32_t)(sum.x / 4), (int32_t)(sum.y / 4), (int32_t)(sum.z / 4)};
    if (!is_locally_convex(surface, inner, scratch))
        return false;
    for (uint32_t triangle = 1; triangle < surface->triangle_count; ++triangle)
        if (shades_first(surface, triangle, inner))
            return false;
    return true;
}

cn_status quickhull_adopt(Quickhull *builder, const uint16_t *origins, cn_error *error) {
    Surface *surface = builder->surface;
    Bounds bounds = points_bounds(surface->points, surface->point_count);
    uint16_t corners[4] = {0};
    snap_to_grid(surface, bounds);
    TRY(find_tetrahedron(surface, bounds, corners, error));
    surface->triangle_count = 2 * surface->point_count - 4;
    memcpy(surface->origins, origins, (size_t)3 * surface->triangle_count * sizeof *origins);
    if (!pair_edges(surface, builder->next_outside) || !is_convex(surface, corners, builder->next_outside))
        return FAIL_MALFORMED(error, "a hull's triangles are not a convex surface round its points");
    return CN_OK;
}
