// The separating-axis test for a hull's edges, in time that is linear in the number of vertices.
#include "geometry/2d/faces.h"

#include "base/lanes.h"

// Up to here, trying every vertex against every edge is quicker than branching to skip most of them.
enum { FEW_EDGES = 16 };

typedef struct WideVec {
    WFloat x, y;
} WideVec;

// Loads elements i and i + 1 for each lane's i.
ALWAYS_INLINE void gather_pairs(const Vec *elements, const uint32_t indices[LANES], WideVec pair[2]) {
    const void *rows[LANES];
    for (int lane = 0; lane < LANES; ++lane)
        rows[lane] = &elements[indices[lane]];
    WFloat wide[4];
    w_gather4(rows, 0, wide);
    pair[0] = (WideVec){wide[0], wide[1]};
    pair[1] = (WideVec){wide[2], wide[3]};
}

ALWAYS_INLINE WideVec wide_unapply(Rot rotation, WideVec v) {
    return (WideVec){rotation.c * v.x + rotation.s * v.y, rotation.c * v.y - rotation.s * v.x};
}

ALWAYS_INLINE WFloat wide_height(WideVec normal, WideVec vertex, Vec point) {
    return normal.x * (point.x - vertex.x) + normal.y * (point.y - vertex.y);
}

// Two edges in each lane, and how far the other core is beyond them. Lanes past the end repeat the last two edges,
// which cannot change the best, so neither can the number of lanes.
typedef struct EdgeLanes {
    uint32_t indices[LANES]; // Of the first of the two.
    WideVec normals[2];      // In the other core's frame.
    WFloat separations[2];
} EdgeLanes;

// The separations start as those of the other core's origin.
ALWAYS_INLINE void load_edges(EdgeLanes *edges, const Polygon *polygon, uint32_t first, const Transform *pose) {
    for (uint32_t lane = 0; lane < LANES; ++lane)
        edges->indices[lane] = uint_min(first + 2 * lane, polygon->count - 2);
    WideVec normals[2], vertices[2];
    gather_pairs(polygon->normals, edges->indices, normals);
    gather_pairs(polygon->vertices, edges->indices, vertices);
    for (int i = 0; i < 2; ++i) {
        edges->normals[i] = wide_unapply(pose->rotation, normals[i]);
        edges->separations[i] = wide_height(normals[i], vertices[i], pose->position);
    }
}

ALWAYS_INLINE Greatest greatest_with_edges(Greatest best, const EdgeLanes *edges) {
    uint32_t second_wins = w_bits(w_less(edges->separations[0], edges->separations[1]));
    float separations[LANES];
    w_store(separations, w_max(edges->separations[1], edges->separations[0]));
    for (uint32_t lane = 0; lane < LANES; ++lane)
        best = greatest_with(best, separations[lane], edges->indices[lane] + (second_wins >> lane & 1));
    return best;
}

Greatest separate_from_rectangle(const Polygon *polygon, Vec other_half, const Transform *pose) {
    Greatest best = {-FLT_MAX, 0};
    for (uint32_t first = 0; first < polygon->count; first += 2 * LANES) {
        EdgeLanes edges;
        load_edges(&edges, polygon, first, pose);
        for (int i = 0; i < 2; ++i)
            edges.separations[i] -= other_half.x * w_abs(edges.normals[i].x) + other_half.y * w_abs(edges.normals[i].y);
        best = greatest_with_edges(best, &edges);
    }
    return best;
}

ALWAYS_INLINE WFloat wide_dot(WideVec a, Vec b) { return a.x * b.x + a.y * b.y; }

static Greatest test_edges_together(const Polygon *polygon, const Polygon *other, const Transform *pose) {
    Greatest best = {-FLT_MAX, 0};
    for (uint32_t first = 0; first < polygon->count; first += 2 * LANES) {
        EdgeLanes edges;
        load_edges(&edges, polygon, first, pose);
        WFloat lowest_first = w_splat(FLT_MAX), lowest_second = lowest_first;
        for (uint32_t i = 0; i < other->count; ++i) {
            lowest_first = w_min(lowest_first, wide_dot(edges.normals[0], other->vertices[i]));
            lowest_second = w_min(lowest_second, wide_dot(edges.normals[1], other->vertices[i]));
        }
        edges.separations[0] += lowest_first;
        edges.separations[1] += lowest_second;
        best = greatest_with_edges(best, &edges);
    }
    return best;
}

// Rotating calipers (Toussaint): as the edges go round one hull, their supports go once round the other.
static Greatest test_edges_in_turn(const Polygon *polygon, const Polygon *other, Transform pose) {
    Greatest best = {-FLT_MAX, 0};
    uint32_t support = polygon_support(other, vec_negate(rot_unapply(pose.rotation, polygon->normals[0]))).index;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        Vec inwards = vec_negate(rot_unapply(pose.rotation, polygon->normals[i]));
        support = polygon_support_ahead(other, support, inwards);
        best = greatest_with(best, height_over_edge(polygon, i, transform_apply(pose, other->vertices[support])), i);
    }
    return best;
}

Greatest separate_from_polygon(const Polygon *polygon, const Polygon *other, const Transform *pose) {
    return polygon->count <= FEW_EDGES ? test_edges_together(polygon, other, pose)
                                       : test_edges_in_turn(polygon, other, *pose);
}
