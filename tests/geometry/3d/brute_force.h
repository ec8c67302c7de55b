// Exact separations by trying every axis there is, in doubles, and random shapes and poses to try them on.
#pragma once

#include "support/test.h"

#include "geometry/3d/precise.h"
#include "geometry/collide.h"
#include "geometry/made.h"

#define SLOP 0.005f
#define MARGIN 0.02f

enum { MAX_BODY_VERTICES = 80, MAX_BODY_EDGES = 3 * MAX_BODY_VERTICES };

// A convex shape where it stands. Edges and normals may be more than it really has.
typedef struct Body {
    Precise vertices[MAX_BODY_VERTICES], normals[MAX_BODY_EDGES];
    uint32_t edges[MAX_BODY_EDGES][2];
    uint32_t vertex_count, normal_count, edge_count;
    double radius;
} Body;

static inline void body_add_vertex(Body *body, Transform pose, Vec local) {
    assert_true(body->vertex_count < MAX_BODY_VERTICES);
    Precise axis = {pose.rotation.x, pose.rotation.y, pose.rotation.z}, point = precise_from(local);
    Precise twice = precise_scale(precise_cross(axis, point), 2);
    point = precise_add(precise_add(point, precise_scale(twice, pose.rotation.w)), precise_cross(axis, twice));
    body->vertices[body->vertex_count++] = precise_add(point, precise_from(pose.position));
}

static inline void body_add_edge(Body *body, uint32_t from, uint32_t to) {
    body->edges[body->edge_count][0] = from;
    body->edges[body->edge_count++][1] = to;
}

static inline void body_add_normal(Body *body, uint32_t a, uint32_t b, uint32_t c) {
    const Precise *at = body->vertices;
    body->normals[body->normal_count++] = precise_cross(precise_sub(at[b], at[a]), precise_sub(at[c], at[a]));
}

static inline void body_add_box(Body *body, Transform pose, Vec half) {
    for (uint32_t i = 0; i < 8; ++i)
        body_add_vertex(body, pose, vec_mul(half, (Vec){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}));
    for (uint32_t bit = 1; bit < 8; bit *= 2) {
        body_add_normal(body, 0, bit, bit * 2 % 7);
        for (uint32_t i = 0; i < 8; ++i)
            if (!(i & bit))
                body_add_edge(body, i, i | bit);
    }
}

static inline void body_add_hull(Body *body, Transform pose, const Geometry *hull, Vec scale) {
    cn3_geometry_info info;
    assert_int_equal(cn3_geometry_get_info(hull, &info), CN_OK);
    for (uint32_t i = 0; i < info.vertex_count; ++i)
        body_add_vertex(body, pose, vec_mul(info.vertices[i], scale));
    for (const uint32_t *corners = info.triangles; corners < info.triangles + 3 * info.triangle_count; corners += 3) {
        body_add_normal(body, corners[0], corners[1], corners[2]);
        for (int i = 0; i < 3; ++i)
            if (corners[i] < corners[(i + 1) % 3])
                body_add_edge(body, corners[i], corners[(i + 1) % 3]);
    }
}

static inline void body_init(Body *body, const Shape *shape, Transform pose) {
    body->vertex_count = body->normal_count = body->edge_count = 0;
    body->radius = shape->radius;
    if (shape->type == SHAPE_BOX) {
        body_add_box(body, pose, shape->half_extents);
    } else if (shape->type == SHAPE_HULL) {
        body_add_hull(body, pose, shape->geometry, shape->scale);
    } else if (shape->type == SHAPE_FACET) {
        for (uint32_t i = 0; i < 3; ++i) {
            body_add_vertex(body, pose, shape->corners[i]);
            body_add_edge(body, i, (i + 1) % 3);
        }
        body_add_normal(body, 0, 1, 2);
    } else {
        body_add_vertex(body, pose, (Vec){0, shape->half_height, 0});
        if (shape->half_height > 0) {
            body_add_vertex(body, pose, (Vec){0, -shape->half_height, 0});
            body_add_edge(body, 0, 1);
        }
    }
}

static inline Transform pose_at(float x, float y, float z) { return (Transform){{x, y, z}, ROT_IDENTITY}; }

static inline void body_init_triangle(Body *body, Vec a, Vec b, Vec c) {
    body->vertex_count = body->normal_count = body->edge_count = 0;
    body->radius = 0;
    for (uint32_t i = 0; i < 3; ++i) {
        body_add_vertex(body, pose_at(0, 0, 0), i == 0 ? a : i == 1 ? b : c);
        body_add_edge(body, i, (i + 1) % 3);
    }
    body_add_normal(body, 0, 1, 2);
}

static inline double body_height(const Body *body, Precise axis) {
    double top = -DBL_MAX;
    for (uint32_t i = 0; i < body->vertex_count; ++i) {
        double height = precise_dot(body->vertices[i], axis);
        top = height > top ? height : top;
    }
    return top + body->radius;
}

// Along a unit axis from a towards b.
static inline double separation_along(const Body *a, const Body *b, Precise axis) {
    return -body_height(b, precise_scale(axis, -1)) - body_height(a, axis);
}

static inline double better_separation(const Body *a, const Body *b, Precise line, double best) {
    if (precise_square(line) < 1e-40)
        return best;
    Precise axis = precise_unit(line);
    return fmax(best, fmax(separation_along(a, b, axis), separation_along(b, a, axis)));
}

static inline Precise body_edge(const Body *body, uint32_t edge) {
    return precise_sub(body->vertices[body->edges[edge][1]], body->vertices[body->edges[edge][0]]);
}

static inline double face_separation(const Body *a, const Body *b) {
    double best = -DBL_MAX;
    for (uint32_t i = 0; i < a->normal_count + b->normal_count; ++i)
        best = better_separation(a, b, i < a->normal_count ? a->normals[i] : b->normals[i - a->normal_count], best);
    return best;
}

// Tries the axes from the vertices of one body straight to the edges and vertices of the other.
static inline double vertex_separation(const Body *a, const Body *b, double best) {
    for (const Precise *vertex = a->vertices; vertex < a->vertices + a->vertex_count; ++vertex) {
        for (uint32_t i = 0; i < b->vertex_count; ++i)
            best = better_separation(a, b, precise_sub(*vertex, b->vertices[i]), best);
        for (uint32_t i = 0; i < b->edge_count; ++i) {
            Precise edge = body_edge(b, i), offset = precise_sub(*vertex, b->vertices[b->edges[i][0]]);
            best = better_separation(a, b, precise_cross(edge, precise_cross(offset, edge)), best);
        }
    }
    return best;
}

// The distance, or minus the least overlap.
static inline double true_separation(const Body *a, const Body *b) {
    double best = face_separation(a, b), radii = a->radius + b->radius;
    for (uint32_t i = 0; i < a->edge_count; ++i)
        for (uint32_t j = 0; j < b->edge_count; ++j)
            best = better_separation(a, b, precise_cross(body_edge(a, i), body_edge(b, j)), best);
    bool has_volume = a->vertex_count > 3 || b->vertex_count > 3;
    if (has_volume && best + radii < 0)
        return best;
    best = vertex_separation(a, b, vertex_separation(b, a, best));
    return has_volume || a->normal_count + b->normal_count > 0 ? best : fmax(best, -radii);
}

// Negative inside.
static inline double height_over(const Body *body, Vec position) {
    static Body point = {.vertex_count = 1};
    point.vertices[0] = precise_from(position);
    return true_separation(body, &point);
}

static inline Vec random_vec(Random *random, float extent) {
    float x = random_float(random, -extent, extent), y = random_float(random, -extent, extent);
    return (Vec){x, y, random_float(random, -extent, extent)};
}

static inline Vec random_direction(Random *random) {
    for (;;) {
        Vec point = random_vec(random, 1);
        if (vec_length(point) > 0.1f && vec_length(point) < 1)
            return vec_scale(point, 1 / vec_length(point));
    }
}

static inline Rot random_rotation(Random *random) {
    Vec axis = random_direction(random);
    return rot_from_turn(vec_scale(axis, random_float(random, 0, PI)));
}

// Any rotation half of the time. Otherwise it is made of quarter turns, exactly or very nearly.
static inline Rot awkward_rotation(Random *random) {
    if (random_below(random, 2))
        return random_rotation(random);
    Rot rotation = ROT_IDENTITY;
    for (int i = 0; i < 3; ++i) {
        float angle = (float)random_below(random, 4) * PI / 2;
        rotation = rot_mul(rotation, rot_from_turn((Vec){i == 0 ? angle : 0, i == 1 ? angle : 0, i == 2 ? angle : 0}));
    }
    float wobble = random_below(random, 3) ? powf(10, random_float(random, -7, -1)) : 0;
    return rot_normalise(rot_mul(rot_from_turn(random_vec(random, wobble)), rotation));
}

static inline Shape hull_of(const Vec *points, uint32_t count) {
    Geometry *hull = NULL;
    assert_int_equal(cn3_hull_create(points, count, NULL, &hull, NULL), CN_OK);
    return MADE(hull, hull);
}

// An upright prism with a corner on the x axis.
static inline Shape prism_of(uint32_t sides, float radius, float half_height) {
    static Vec points[4096];
    for (uint32_t i = 0; i < sides; ++i) {
        double angle = 2 * (double)PI * i / sides;
        points[2 * i] = (Vec){(float)(radius * cos(angle)), half_height, (float)(radius * sin(angle))};
        points[2 * i + 1] = (Vec){points[2 * i].x, -half_height, points[2 * i].z};
    }
    return hull_of(points, 2 * sides);
}

// About a metre across. Release its geometry afterwards.
static inline Shape random_shape(Random *random, ShapeType type) {
    Vec size = vec_add(vec_splat(0.35f), random_vec(random, 0.3f));
    if (type == SHAPE_BALL)
        return MADE(sphere, size.x);
    if (type == SHAPE_CAPSULE)
        return MADE(capsule, 0.5f * size.x, random_below(random, 10) ? size.y : 0);
    if (type == SHAPE_BOX)
        return MADE(box, size.x, size.y, size.z);
    if (random_below(random, 4) == 0)
        return prism_of(3 + random_below(random, 5), size.x, size.y);
    Vec points[40];
    uint32_t count = random_below(random, 30) ? 6 + random_below(random, 11) : COUNT_OF(points);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = vec_mul(random_direction(random), size);
    return hull_of(points, count);
}

static inline float deepest_of(const Patch *patch) {
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        deepest = fminf(deepest, patch->points[i].separation);
    return deepest;
}

#define assert_vec_near(actual, x, y, z, tolerance) \
    assert_near(vec_length(vec_sub(actual, (Vec){x, y, z})), 0, tolerance)
