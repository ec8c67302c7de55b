// Chooses a hull's vertices and faces. Both only leave things out of an exact hull, so neither can make it invalid.
#include "geometry/3d/hull_tidy.h"

#include "base/sort.h"

// A sliver is within the tolerance of many planes, so its normal has to agree with a face's as well: to this cosine.
#define LEAST_AGREEMENT 0.7

enum { MAX_SEARCH_STEPS = 32 };

typedef struct Seed {
    double square_area;
    uint32_t triangle;
} Seed;

void tidy_lay_out(Tidy *tidy, const Surface *surface, Carver *carver) {
    uint64_t points = surface->point_count, triangles = 2 * points;
    tidy->surface = surface;
    tidy->kept = carve(carver, points, sizeof(bool));
    tidy->leaving = carve(carver, points, sizeof(uint16_t));
    tidy->degrees = carve(carver, points, sizeof(uint16_t));
    tidy->faces = carve(carver, triangles, sizeof(uint16_t));
    tidy->first_edges = carve(carver, triangles, sizeof(uint16_t));
    tidy->next_edges = carve(carver, 3 * triangles, sizeof(uint16_t));
    tidy->previous_edges = carve(carver, 3 * triangles, sizeof(uint16_t));
    tidy->open_edges = carve(carver, points, sizeof(uint16_t));
    tidy->seeds = carve(carver, 2 * triangles, sizeof(Seed));
}

static Precise nearer(Precise a, Precise b) { return precise_square(b) < precise_square(a) ? b : a; }

// The point nearest the origin, here and below.
static Precise nearest_on_segment(Precise a, Precise b) {
    Precise edge = precise_sub(b, a);
    double along = -precise_dot(a, edge), square = precise_square(edge);
    return along <= 0 ? a : along >= square ? b : precise_add(a, precise_scale(edge, along / square));
}

// The result is a weighted mean of the corners, so however thin the triangle it is never nearer than the truth.
static Precise nearest_on_triangle(Precise a, Precise b, Precise c) {
    Precise nearest = nearer(nearer(nearest_on_segment(a, b), nearest_on_segment(b, c)), nearest_on_segment(c, a));
    Precise normal = precise_cross(precise_sub(b, a), precise_sub(c, a));
    double u = precise_dot(normal, precise_cross(b, c)), v = precise_dot(normal, precise_cross(c, a)),
           w = precise_dot(normal, precise_cross(a, b));
    if (u <= 0 || v <= 0 || w <= 0)
        return nearest;
    Precise sum = precise_add(precise_add(precise_scale(a, u), precise_scale(b, v)), precise_scale(c, w));
    return nearer(nearest, precise_scale(sum, 1 / (u + v + w)));
}

// The neighbour that is least far along `direction`, relative to the vertex that `first_edge` leaves.
static Precise lowest_neighbour(const Surface *surface, uint32_t first_edge, Precise direction) {
    uint32_t vertex = surface->origins[first_edge];
    Precise lowest = surface_between(surface, vertex, edge_end(surface, first_edge));
    for (uint32_t edge = edge_turn(surface, first_edge); edge != first_edge; edge = edge_turn(surface, edge)) {
        Precise neighbour = surface_between(surface, vertex, edge_end(surface, edge));
        if (precise_dot(neighbour, direction) < precise_dot(lowest, direction))
            lowest = neighbour;
    }
    return lowest;
}

// Whether a vertex is more than the tolerance from the hull of its neighbours, by Gilbert, Johnson and Keerthi's
// search. The vertex is never inside that hull, so a triangle is all the simplex that it needs.
static bool stands_out(const Surface *surface, uint32_t first_edge) {
    Precise nearest = surface_between(surface, surface->origins[first_edge], edge_end(surface, first_edge));
    Precise simplex[3] = {nearest, nearest, nearest};
    for (int step = 0; step < MAX_SEARCH_STEPS; ++step) {
        double distance = precise_length(nearest);
        if (distance <= surface->tolerance)
            return false;
        Precise support = lowest_neighbour(surface, first_edge, nearest);
        if (precise_dot(support, nearest) > surface->tolerance * distance)
            return true;
        int replaced = -1;
        for (int i = 0; i < 3; ++i) {
            Precise candidate = nearest_on_triangle(support, simplex[(i + 1) % 3], simplex[(i + 2) % 3]);
            if (precise_square(candidate) < precise_square(nearest)) {
                nearest = candidate;
                replaced = i;
            }
        }
        if (replaced < 0)
            break;
        simplex[replaced] = support;
    }
    return true;
}

static bool neighbours_are_kept(const Tidy *tidy, uint32_t first_edge) {
    uint32_t edge = first_edge;
    do {
        if (!tidy->kept[edge_end(tidy->surface, edge)])
            return false;
        edge = edge_turn(tidy->surface, edge);
    } while (edge != first_edge);
    return true;
}

void tidy_keep_vertices(Tidy *tidy) {
    const Surface *surface = tidy->surface;
    for (uint32_t point = 0; point < surface->point_count; ++point) {
        tidy->leaving[point] = NO_EDGE;
        tidy->kept[point] = false;
    }
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; ++edge) {
        tidy->leaving[surface->origins[edge]] = (uint16_t)edge;
        tidy->kept[surface->origins[edge]] = true;
    }
}

// A vertex goes only if all its neighbours stay, so that a gentle curve is thinned and not cut off.
void tidy_choose_vertices(Tidy *tidy) {
    const Surface *surface = tidy->surface;
    tidy_keep_vertices(tidy);
    for (uint32_t point = 0; point < surface->point_count; ++point)
        if (tidy->kept[point] && neighbours_are_kept(tidy, tidy->leaving[point]))
            tidy->kept[point] = stands_out(surface, tidy->leaving[point]);
}

static bool turns_left(const Surface *surface, Precise normal, uint32_t a, uint32_t b, uint32_t c) {
    return precise_dot(normal, precise_cross(surface_between(surface, a, b), surface_between(surface, b, c))) > 0;
}

// Whether the face in the plane through `origin` may take in the triangle beyond an edge of its border.
static bool may_cross(const Tidy *tidy, uint32_t edge, uint32_t origin, Precise normal) {
    const Surface *surface = tidy->surface;
    uint32_t twin = surface->twins[edge];
    uint32_t start = surface->origins[edge], end = surface->origins[twin], apex = surface->origins[edge_previous(twin)];
    if (tidy->faces[twin / 3] != NO_FACE || tidy->degrees[start] <= 3 || tidy->degrees[end] <= 3)
        return false;
    return double_abs(precise_dot(normal, surface_between(surface, origin, apex))) <= surface->tolerance &&
           precise_dot(normal, precise_unit(surface_normal(surface, twin / 3))) >= LEAST_AGREEMENT &&
           turns_left(surface, normal, surface->origins[tidy->previous_edges[edge]], start, apex) &&
           turns_left(surface, normal, apex, end, edge_end(surface, tidy->next_edges[edge]));
}

static void link_edges(Tidy *tidy, uint32_t edge, uint32_t next) {
    tidy->next_edges[edge] = (uint16_t)next;
    tidy->previous_edges[next] = (uint16_t)edge;
}

// Every triangle is measured against the seed's plane, so that a face cannot creep round a curve.
static void grow_face(Tidy *tidy, uint32_t seed) {
    const Surface *surface = tidy->surface;
    Precise normal = precise_unit(surface_normal(surface, seed));
    uint16_t face = (uint16_t)tidy->face_count++;
    uint32_t open_count = 0, origin = surface->origins[(size_t)3 * seed];
    tidy->faces[seed] = face;
    for (uint32_t edge = 3 * seed; edge < 3 * seed + 3; ++edge)
        tidy->open_edges[open_count++] = (uint16_t)edge;
    while (open_count > 0) {
        uint16_t edge = tidy->open_edges[--open_count], twin = surface->twins[edge];
        if (!may_cross(tidy, edge, origin, normal)) {
            tidy->first_edges[face] = edge;
            ++tidy->corner_count;
            continue;
        }
        tidy->faces[twin / 3] = face;
        --tidy->degrees[surface->origins[edge]];
        --tidy->degrees[surface->origins[twin]];
        link_edges(tidy, tidy->previous_edges[edge], edge_next(twin));
        link_edges(tidy, edge_previous(twin), tidy->next_edges[edge]);
        tidy->open_edges[open_count++] = (uint16_t)edge_next(twin);
        tidy->open_edges[open_count++] = (uint16_t)edge_previous(twin);
    }
}

static bool seed_before(const void *a, const void *b) {
    return ((const Seed *)a)->square_area > ((const Seed *)b)->square_area;
}

// Large triangles go first, because noise tilts them least.
void tidy_merge_faces(Tidy *tidy) {
    const Surface *surface = tidy->surface;
    uint32_t count = surface->triangle_count;
    memset(tidy->degrees, 0, surface->point_count * sizeof(uint16_t));
    for (uint32_t edge = 0; edge < 3 * count; ++edge) {
        ++tidy->degrees[surface->origins[edge]];
        link_edges(tidy, edge, edge_next(edge));
    }
    for (uint32_t triangle = 0; triangle < count; ++triangle) {
        tidy->faces[triangle] = NO_FACE;
        tidy->seeds[triangle] = (Seed){precise_square(surface_normal(surface, triangle)), triangle};
    }
    sort_items(tidy->seeds, tidy->seeds + count, count, sizeof(Seed), seed_before);
    tidy->face_count = tidy->corner_count = 0;
    for (const Seed *seed = tidy->seeds; seed < tidy->seeds + count; ++seed)
        if (tidy->faces[seed->triangle] == NO_FACE)
            grow_face(tidy, seed->triangle);
}
