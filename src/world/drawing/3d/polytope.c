// Draws boxes and hulls. Rounding moves each face out, and leaves a strip along each edge and a dome on each vertex.
#include "geometry/3d/hull.h"
#include "world/drawing/3d/solids.h"

static const Vec cube_vertices[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                    {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
static const HullFace cube_faces[] = {{{-1, 0, 0}, 1, 0, 4}, {{1, 0, 0}, 1, 4, 4},   {{0, -1, 0}, 1, 8, 4},
                                      {{0, 1, 0}, 1, 12, 4}, {{0, 0, -1}, 1, 16, 4}, {{0, 0, 1}, 1, 20, 4}};
static const uint16_t cube_corners[] = {4, 6, 2, 0, 1, 3, 7, 5, 1, 5, 4, 0, 2, 6, 7, 3, 2, 3, 1, 0, 4, 5, 7, 6};
static const uint32_t cube_first_spokes[] = {0, 3, 6, 9, 12, 15, 18, 21, 24};
static const HullSpoke cube_spokes[] = {{1, 2}, {4, 0}, {2, 4}, {0, 4}, {3, 1}, {5, 2}, {3, 4}, {0, 0},
                                        {6, 3}, {2, 3}, {7, 1}, {1, 4}, {5, 5}, {6, 0}, {0, 2}, {4, 2},
                                        {1, 1}, {7, 5}, {7, 3}, {2, 0}, {4, 5}, {6, 5}, {5, 1}, {3, 3}};
static const Polytope cube = {.vertices = cube_vertices,
                              .faces = cube_faces,
                              .corners = cube_corners,
                              .first_spoke = cube_first_spokes,
                              .spokes = cube_spokes,
                              .vertex_count = COUNT_OF(cube_vertices),
                              .face_count = COUNT_OF(cube_faces)};

typedef struct Grown {
    Pen *pen;
    const Polytope *core;
    Vec scale;
    float radius;
} Grown;

static Vec face_normal(const Grown *grown, uint32_t face) {
    Vec normal = grown->core->faces[face].normal, scale = grown->scale;
    return vec_direction((Vec){normal.x / scale.x, normal.y / scale.y, normal.z / scale.z});
}

static Vec point_over(const Grown *grown, uint32_t vertex, Vec normal) {
    return vec_add_scaled(vec_mul(grown->core->vertices[vertex], grown->scale), normal, grown->radius);
}

static float angle_between(Vec a, Vec b) { return cn_atan2(vec_length(vec_cross(a, b)), vec_dot(a, b)); }

// Even steps from one unit vector to another. Taken from the other end, they have the same bits.
static Vec step_between(Vec from, Vec to, uint32_t step, uint32_t steps) {
    if (step == 0 || step == steps)
        return step ? to : from;
    float angle = float_clamp(angle_between(from, to), 1e-3f, PI - 1e-3f) / (float)steps;
    return vec_direction(
        vec_add(vec_scale(from, cn_sin(angle * (float)(steps - step))), vec_scale(to, cn_sin(angle * (float)step))));
}

static void draw_face(const Grown *grown, uint32_t index) {
    const HullFace *face = &grown->core->faces[index];
    const uint16_t *corners = grown->core->corners + face->first;
    Vec normal = face_normal(grown, index), first = point_over(grown, corners[0], normal), last = first;
    for (uint32_t i = 1; i <= face->count; ++i) {
        uint32_t vertex = corners[i % face->count];
        Vec next = point_over(grown, vertex, normal);
        pen_triangle(grown->pen, first, last, next);
        // Two faces share a sharp edge.
        if (grown->radius > 0 || corners[i - 1] < vertex)
            pen_line(grown->pen, last, next);
        last = next;
    }
}

// The part of a vertex's dome between two normals on its border and the one at its top.
static void draw_gore(const Grown *grown, uint32_t vertex, Vec from, Vec to, Vec top, uint32_t levels) {
    Vec left = point_over(grown, vertex, from), right = point_over(grown, vertex, to);
    pen_line(grown->pen, left, right);
    for (uint32_t level = 1; level <= levels && grown->pen->triangles.is_wanted; ++level) {
        Vec upper_left = point_over(grown, vertex, step_between(from, top, level, levels));
        Vec upper_right = point_over(grown, vertex, step_between(to, top, level, levels));
        draw_quad(grown->pen, left, right, upper_right, upper_left);
        left = upper_left, right = upper_right;
    }
}

// Its dome, and the strips to its neighbours of higher number. The face on a spoke's right is that of the one before.
static void draw_vertex(const Grown *grown, uint32_t vertex) {
    const HullSpoke *first = grown->core->spokes + grown->core->first_spoke[vertex];
    const HullSpoke *end = grown->core->spokes + grown->core->first_spoke[vertex + 1];
    Vec top = vec_splat(0);
    for (const HullSpoke *spoke = first; spoke < end; ++spoke)
        top = vec_add(top, face_normal(grown, spoke->face));
    // The normals round a needle's tip can cancel.
    Vec along = vec_sub(point_over(grown, vertex, top), point_over(grown, first->vertex, top));
    top = vec_direction(vec_length(top) > 1e-3f ? top : along);
    uint32_t levels = 1;
    for (const HullSpoke *spoke = first; spoke < end; ++spoke)
        levels = uint_max(levels, pen_arc_steps(grown->pen, angle_between(top, face_normal(grown, spoke->face))));

    Vec right = face_normal(grown, end[-1].face);
    for (const HullSpoke *spoke = first; spoke < end; ++spoke) {
        Vec left = face_normal(grown, spoke->face), from = right;
        for (uint32_t step = 1, steps = pen_arc_steps(grown->pen, angle_between(right, left)); step <= steps; ++step) {
            Vec to = step_between(right, left, step, steps);
            draw_gore(grown, vertex, from, to, top, levels);
            if (vertex < spoke->vertex)
                draw_quad(grown->pen, point_over(grown, vertex, from), point_over(grown, spoke->vertex, from),
                          point_over(grown, spoke->vertex, to), point_over(grown, vertex, to));
            from = to;
        }
        right = left;
    }
}

void draw_polytope(Pen *pen, const Shape *shape) {
    Grown grown = shape->type == SHAPE_BOX ? (Grown){pen, &cube, shape->half_extents, shape->radius}
                                           : (Grown){pen, &shape_hull(shape)->polytope, shape->scale, shape->radius};
    for (uint32_t face = 0; face < grown.core->face_count; ++face)
        draw_face(&grown, face);
    for (uint32_t vertex = 0; vertex < grown.core->vertex_count && grown.radius > 0; ++vertex)
        draw_vertex(&grown, vertex);
}
