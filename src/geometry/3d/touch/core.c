// Finds the extreme vertices, edges and faces of cores.
#include "geometry/3d/touch/core.h"

// Up to here, looking at every vertex is quicker than climbing. A bit for each must fit in 32.
enum { MAX_SCANNED_VERTICES = 32 };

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
    .spokes = (const HullSpoke[]){{1, 3}, {2, 5}, {4, 1}, {0, 5}, {3, 0}, {5, 3}, {3, 5}, {0, 1},
                                  {6, 2}, {2, 2}, {1, 5}, {7, 0}, {5, 4}, {6, 1}, {0, 3}, {4, 3},
                                  {7, 4}, {1, 0}, {7, 2}, {4, 4}, {2, 1}, {6, 4}, {5, 0}, {3, 2}},
    .vertex_count = 8,
    .face_count = 6,
};

// Of equal vertices the first is taken, so the number of lanes cannot matter.
ALWAYS_INLINE uint32_t scan_vertices(const Polytope *polytope, Vec direction, int count) {
    WFloat heights[MAX_SCANNED_VERTICES / LANES];
    WFloat tops = w_splat(-FLT_MAX);
#pragma GCC unroll 8
    for (int first = 0; first < count; first += LANES) {
        heights[first / LANES] = w_load(polytope->x + first) * direction.x + w_load(polytope->y + first) * direction.y +
                                 w_load(polytope->z + first) * direction.z;
        tops = w_max(tops, heights[first / LANES]);
    }
    float lanes[LANES];
    w_store(lanes, tops);
    float top = lanes[0];
    for (int lane = 1; lane < LANES; ++lane)
        top = float_max(top, lanes[lane]);

    uint32_t highest = 0;
#pragma GCC unroll 8
    for (int first = 0; first < count; first += LANES)
        highest |= w_bits(w_less_equal(w_splat(top), heights[first / LANES])) << first;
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

uint32_t polytope_support(const Polytope *polytope, Vec direction, uint32_t start) {
    switch (round_up(polytope->vertex_count, MAX_LANES)) {
    case 8:
        return scan_vertices(polytope, direction, 8);
    case 16:
        return scan_vertices(polytope, direction, 16);
    case 24:
        return scan_vertices(polytope, direction, 24);
    case MAX_SCANNED_VERTICES:
        return scan_vertices(polytope, direction, MAX_SCANNED_VERTICES);
    default:
        return climb_vertices(polytope, direction, start);
    }
}

const HullSpoke *core_flattest_spoke(const Core *core, uint32_t vertex, Vec direction) {
    const Polytope *polytope = core->polytope;
    Vec origin = polytope->vertices[vertex];
    uint32_t best = polytope->first_spoke[vertex];
    float least = FLT_MAX;
    for (uint32_t spoke = best; spoke < polytope->first_spoke[vertex + 1]; ++spoke) {
        Vec edge = vec_sub(polytope->vertices[polytope->spokes[spoke].vertex], origin);
        float fall = vec_dot(edge, direction);
        float slope_squared = fall * fall / (vec_dot(edge, edge) + FLT_MIN);
        best = slope_squared < least ? spoke : best;
        least = float_min(slope_squared, least);
    }
    return &polytope->spokes[best];
}

static const HullFace *cube_face(Vec direction) {
    Vec size = vec_abs(direction);
    uint32_t along_x = direction.x < 0, along_y = 2u + (direction.y < 0), along_z = 4u + (direction.z < 0);
    uint32_t best = size.y > size.x ? along_y : along_x;
    return &unit_cube.faces[size.z > float_max(size.x, size.y) ? along_z : best];
}

// The face whose normal is nearest need not hold the edge that the polytope lies on, so the edge is chosen first.
const HullFace *core_face(const Core *core, uint32_t vertex, Vec direction) {
    if (core->kind == CORE_BOX)
        return cube_face(direction);
    const Polytope *polytope = core->polytope;
    const HullSpoke *spoke = core_flattest_spoke(core, vertex, direction);
    const HullSpoke *first = &polytope->spokes[polytope->first_spoke[vertex]];
    const HullSpoke *before = (spoke == first ? &polytope->spokes[polytope->first_spoke[vertex + 1]] : spoke) - 1;
    const HullFace *left = &polytope->faces[spoke->face], *right = &polytope->faces[before->face];
    return vec_dot(right->normal, direction) > vec_dot(left->normal, direction) ? right : left;
}
