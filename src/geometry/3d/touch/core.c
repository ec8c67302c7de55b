// Finds the extreme vertices, edges and faces of cores.
#include "geometry/3d/touch/core.h"

const Polytope unit_cube = {
    .vertices =
        (const Vec[]){
            {-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
    .x = (const float[]){-1, 1, -1, 1, -1, 1, -1, 1},
    .y = (const float[]){-1, -1, 1, 1, -1, -1, 1, 1},
    .z = (const float[]){-1, -1, -1, -1, 1, 1, 1, 1},
    .faces = (const HullFace[]){{{1, 0, 0}, 1, 0, 4},
                                {{-1, 0, 0}, 1, 4, 4},
                                {{0, 1, 0}, 1, 8, 4},
                                {{0, -1, 0}, 1, 12, 4},
                                {{0, 0, 1}, 1, 16, 4},
                                {{0, 0, -1}, 1, 20, 4}},
    .corners = (const uint16_t[]){1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1},
    .first_spoke = (const uint32_t[]){0, 3, 6, 9, 12, 15, 18, 21, 24},
    .spokes = (const HullSpoke[]){{1, 3}, {4, 1}, {2, 5}, {0, 5}, {3, 0}, {5, 3}, {3, 5}, {0, 1},
                                  {6, 2}, {2, 2}, {7, 0}, {1, 5}, {5, 4}, {6, 1}, {0, 3}, {4, 3},
                                  {1, 0}, {7, 4}, {7, 2}, {2, 1}, {4, 4}, {6, 4}, {5, 0}, {3, 2}},
    .vertex_count = 8,
    .face_count = 6,
};

// Of equal vertices the first is taken.
ALWAYS_INLINE uint32_t scan_vertices(const Polytope *polytope, Quad direction, int count) {
    Quad heights[MAX_SCANNED_VERTICES / 4], top;
#pragma GCC unroll 8
    for (int first = 0; first < count; first += 4) {
        Bundle vertices = {quad_load(polytope->x + first), quad_load(polytope->y + first),
                           quad_load(polytope->z + first)};
        heights[first / 4] = bundle_apply(vertices, direction);
        top = first > 0 ? quad_max(top, heights[first / 4]) : heights[0];
    }
    top = quad_top(top);
    uint32_t highest = 0;
#pragma GCC unroll 8
    for (int first = 0; first < count; first += 4)
        highest |= quad_bits(top <= heights[first / 4]) << first;
    return highest ? (uint32_t)__builtin_ctz(highest) : 0;
}

// On a convex surface, a vertex with no higher neighbour is the highest.
static uint32_t climb_vertices(const Polytope *polytope, Vec direction, uint32_t start) {
    uint32_t best = start, vertex;
    float top = vec_dot(polytope->vertices[start], direction);
    do {
        vertex = best;
        for (uint32_t spoke = polytope->first_spoke[vertex]; spoke < polytope->first_spoke[vertex + 1]; ++spoke) {
            uint32_t neighbour = polytope->spokes[spoke].vertex;
            float height = vec_dot(polytope->vertices[neighbour], direction);
            if (height > top) {
                top = height;
                best = neighbour;
            }
        }
    } while (best != vertex);
    return best;
}

uint32_t polytope_support(const Polytope *polytope, Quad direction, uint32_t start) {
    if (polytope->vertex_count <= 8)
        return scan_vertices(polytope, direction, 8);
    if (polytope->vertex_count <= 16)
        return scan_vertices(polytope, direction, 16);
    if (polytope->vertex_count <= 24)
        return scan_vertices(polytope, direction, 24);
    if (polytope->vertex_count <= MAX_SCANNED_VERTICES)
        return scan_vertices(polytope, direction, MAX_SCANNED_VERTICES);
    return climb_vertices(polytope, quad_vec(direction), start);
}

ALWAYS_INLINE Quad spoke_end(const Polytope *polytope, uint32_t spoke) {
    return quad_from(polytope->vertices[polytope->spokes[spoke].vertex]);
}

const HullSpoke *polytope_flattest_spoke(const Polytope *polytope, uint32_t vertex, Quad direction) {
    Bundle origin = bundle_splat(quad_from(polytope->vertices[vertex]));
    uint32_t best = polytope->first_spoke[vertex], last = polytope->first_spoke[vertex + 1] - 1;
    float highest = -FLT_MAX;
    for (uint32_t first = best; first <= last; first += 4) {
        Bundle ends =
            bundle_of(spoke_end(polytope, first), spoke_end(polytope, uint_min(first + 1, last)),
                      spoke_end(polytope, uint_min(first + 2, last)), spoke_end(polytope, uint_min(first + 3, last)));
        Bundle edges = bundle_sub(ends, origin);
        Quad rises = bundle_apply(edges, direction);
        Quad slopes = rises * quad_abs(rises) / (bundle_dot(edges, edges) + FLT_MIN), top = quad_top(slopes);
        uint32_t spoke = uint_min(first + (uint32_t)__builtin_ctz(quad_bits(top <= slopes) | 8), last);
        best = top[0] > highest ? spoke : best;
        highest = float_max(top[0], highest);
    }
    return &polytope->spokes[best];
}

// The face whose normal is nearest need not hold the edge that the polytope lies on, so the edge is chosen first.
const HullFace *polytope_face(const Polytope *polytope, uint32_t vertex, Quad direction) {
    const HullSpoke *spoke = polytope_flattest_spoke(polytope, vertex, direction);
    const HullSpoke *first = &polytope->spokes[polytope->first_spoke[vertex]];
    const HullSpoke *before = (spoke == first ? &polytope->spokes[polytope->first_spoke[vertex + 1]] : spoke) - 1;
    const HullFace *left = &polytope->faces[spoke->face], *right = &polytope->faces[before->face];
    return quad_dot(quad_from(right->normal) - quad_from(left->normal), direction) > 0 ? right : left;
}
