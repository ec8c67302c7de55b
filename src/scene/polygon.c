// Triangulation by clipping ears (Meisters, "Polygons have ears", 1975).
#include "scene/polygon.h"

#include "base/maths.h"

typedef struct Corner {
    double x, y; // In the face's plane, where it winds counter-clockwise.
    uint32_t vertex;
    struct Corner *previous, *next;
    struct Corner *next_dent; // Links the corners that were not convex at the start: only they can lie in an ear.
    bool is_ear, is_clipped;
} Corner;

// Twice the triangle's area, positive when it winds counter-clockwise.
static double turn(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_convex(const Corner *corner) { return turn(corner->previous, corner, corner->next) > 0; }
static bool coincide(const Corner *a, const Corner *b) { return a->x == b->x && a->y == b->y; }

static bool is_ear(const Corner *tip, const Corner *dents) {
    if (!is_convex(tip))
        return false;
    const Corner *before = tip->previous, *after = tip->next;
    for (const Corner *dent = dents; dent; dent = dent->next_dent) {
        // A face with a hole visits the ends of its bridge twice.
        if (dent->is_clipped || coincide(dent, before) || coincide(dent, tip) || coincide(dent, after))
            continue;
        if (turn(before, tip, dent) >= 0 && turn(tip, after, dent) >= 0 && turn(after, before, dent) >= 0)
            return false;
    }
    return true;
}

// Links the corners in a ring, seen along the longest axis of the face's normal, which is found by Newell's method.
static void lay_flat(const ModelVertex *points, const uint32_t *vertices, uint32_t count, Corner *corners) {
    double normal[3] = {0, 0, 0};
    for (uint32_t i = 0; i < count; ++i) {
        const float *from = points[vertices[i]].axes, *to = points[vertices[(i + 1) % count]].axes;
        for (int axis = 0; axis < 3; ++axis) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            normal[axis] += ((double)from[u] - to[u]) * ((double)from[v] + to[v]);
        }
    }
    int up = double_abs(normal[1]) > double_abs(normal[0]);
    up = double_abs(normal[2]) > double_abs(normal[up]) ? 2 : up;
    for (uint32_t i = 0; i < count; ++i) {
        const float *point = points[vertices[i]].axes;
        corners[i] = (Corner){.x = normal[up] < 0 ? -point[(up + 1) % 3] : point[(up + 1) % 3],
                              .y = point[(up + 2) % 3],
                              .vertex = vertices[i],
                              .previous = &corners[(i + count - 1) % count],
                              .next = &corners[(i + 1) % count]};
    }
}

static const Corner *link_dents(Corner *corners, uint32_t count) {
    Corner *dents = NULL;
    for (Corner *corner = corners; corner < corners + count; ++corner) {
        if (!is_convex(corner)) {
            corner->next_dent = dents;
            dents = corner;
        }
    }
    return dents;
}

// A face that crosses itself or has no area may have no ear, and then loses the corner that the search began at.
static Corner *find_ear(Corner *start) {
    Corner *corner = start;
    while (!corner->is_ear && corner->next != start)
        corner = corner->next;
    return corner->is_ear ? corner : start;
}

static bool add_triangle(Memory *memory, Model *model, uint32_t a, uint32_t b, uint32_t c) {
    return list_add(memory, &model->triangles, &(ModelTriangle){{a, b, c}}, sizeof(ModelTriangle));
}

bool add_face(Memory *memory, Buffer *scratch, Model *model, const uint32_t *vertices, uint32_t count) {
    if (count == 3)
        return add_triangle(memory, model, vertices[0], vertices[1], vertices[2]);
    if (!buffer_reserve(memory, scratch, count, sizeof(Corner)))
        return false;
    Corner *corners = scratch->data;
    lay_flat(ITEMS(ModelVertex, model->vertices), vertices, count, corners);
    const Corner *dents = link_dents(corners, count);
    for (uint32_t i = 0; i < count; ++i)
        corners[i].is_ear = is_ear(&corners[i], dents);

    Corner *tip = &corners[1];
    for (uint32_t left = count; left >= 3; --left) {
        tip = find_ear(tip);
        Corner *before = tip->previous, *after = tip->next;
        if (!add_triangle(memory, model, before->vertex, tip->vertex, after->vertex))
            return false;
        tip->is_clipped = true;
        before->next = after;
        after->previous = before;
        before->is_ear = is_ear(before, dents);
        after->is_ear = is_ear(after, dents);
        tip = after;
    }
    return true;
}
