// The nearest point of a simplex. Offsets come from cross products and not from weights, so that they stay square to
// an edge or a face however long that is and however near the target.
#include "geometry/probe/simplex.h"

typedef struct Nearest {
    Precise offset;
    double square;
    double weights[4];
} Nearest;

static Nearest nearest_on_edge(const Corner *at, int i, int j, Precise target) {
    Precise edge = precise_sub(at[j].point, at[i].point), from = precise_sub(target, at[i].point);
    double along = precise_dot(from, edge), square = precise_square(edge);
    Nearest nearest = {.offset = from};
    if (along <= 0) {
        nearest.weights[i] = 1;
    } else if (along >= square) {
        nearest.offset = precise_sub(target, at[j].point);
        nearest.weights[j] = 1;
    } else {
        nearest.offset = precise_scale(precise_cross(edge, precise_cross(from, edge)), 1 / square);
        nearest.weights[j] = along / square;
        nearest.weights[i] = 1 - nearest.weights[j];
    }
    nearest.square = precise_square(nearest.offset);
    return nearest;
}

static Nearest nearer(Nearest a, Nearest b) { return b.square < a.square ? b : a; }

static Nearest nearest_on_face(const Corner *at, const int face[3], Precise target) {
    Precise first = at[face[0]].point;
    Precise normal = precise_cross(precise_sub(at[face[1]].point, first), precise_sub(at[face[2]].point, first));
    Nearest inner = {0}, outer = {.square = DBL_MAX};
    double sum = 0;
    for (int k = 0; k < 3; ++k) {
        int i = face[(k + 1) % 3], j = face[(k + 2) % 3];
        Precise side = precise_cross(precise_sub(at[j].point, at[i].point), precise_sub(target, at[i].point));
        double weight = precise_dot(normal, side);
        if (weight <= 0)
            outer = nearer(outer, nearest_on_edge(at, i, j, target));
        inner.weights[face[k]] = weight;
        sum += weight;
    }
    if (outer.square < DBL_MAX)
        return outer;
    for (int k = 0; k < 3; ++k)
        inner.weights[face[k]] /= sum;
    inner.offset = precise_scale(normal, precise_dot(normal, precise_sub(target, first)) / precise_square(normal));
    inner.square = precise_square(inner.offset);
    return inner;
}

static Nearest nearest_in_solid(const Corner *at, Precise target) {
    static const int faces[4][3] = {{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}};
    Nearest inner = {0}, outer = {.square = DBL_MAX};
    for (int k = 0; k < 4; ++k) {
        Precise first = at[faces[k][0]].point;
        Precise normal =
            precise_cross(precise_sub(at[faces[k][1]].point, first), precise_sub(at[faces[k][2]].point, first));
        double height = precise_dot(normal, precise_sub(target, first));
        double apex = precise_dot(normal, precise_sub(at[k].point, first));
        if (height * apex > 0)
            inner.weights[k] = height / apex;
        else
            outer = nearer(outer, nearest_on_face(at, faces[k], target));
    }
    return outer.square < DBL_MAX ? outer : inner;
}

Precise corners_reduce(Corners *corners, Precise target) {
    if (corners->count == 1) {
        corners->weights[0] = 1;
        return precise_sub(target, corners->at[0].point);
    }
    Nearest nearest = corners->count == 2   ? nearest_on_edge(corners->at, 0, 1, target)
                      : corners->count == 3 ? nearest_on_face(corners->at, (const int[]){0, 1, 2}, target)
                                            : nearest_in_solid(corners->at, target);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < corners->count; ++i) {
        if (nearest.weights[i] > 0) {
            corners->at[kept] = corners->at[i];
            corners->weights[kept++] = nearest.weights[i];
        }
    }
    corners->count = kept;
    return nearest.offset;
}
