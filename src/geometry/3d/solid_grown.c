// Weighs a hull that is stretched or rounded.
//
// As in Steiner's formula, rounding adds a slab on each face, a wedge of a cylinder on each edge and a sector of a
// ball on each corner.
#include "geometry/3d/hull.h"
#include "geometry/3d/solid.h"

typedef struct Grown {
    const Polytope *polytope;
    Precise scale, origin;
    double radius;
    Moments moments; // About the origin.
} Grown;

static Precise vertex_at(const Grown *grown, uint32_t vertex) {
    Vec v = grown->polytope->vertices[vertex];
    return precise_sub((Precise){v.x * grown->scale.x, v.y * grown->scale.y, v.z * grown->scale.z}, grown->origin);
}

static Precise corner_at(const Grown *grown, const HullFace *face, uint32_t corner) {
    return vertex_at(grown, grown->polytope->corners[face->first + corner % face->count]);
}

static Precise normal_of(const Grown *grown, const HullFace *face) {
    Vec n = face->normal;
    return precise_unit((Precise){n.x / grown->scale.x, n.y / grown->scale.y, n.z / grown->scale.z});
}

static double angle_between(Precise a, Precise b) {
    a = precise_unit(a), b = precise_unit(b);
    return cn_atan2((float)precise_length(precise_cross(a, b)), (float)precise_dot(a, b));
}

static void add_point(Moments *moments, Precise point, double volume) {
    moments->volume += volume;
    moments->first = precise_add(moments->first, precise_scale(point, volume));
    moments_add_product(moments, point, point, volume);
}

// A triangle has the moments of a third of its mass at the middle of each side.
static void add_slab(Grown *grown, const Precise corners[3], Precise normal) {
    Precise area = precise_cross(precise_sub(corners[1], corners[0]), precise_sub(corners[2], corners[0]));
    double r = grown->radius, volume = r * precise_dot(area, normal) / 2;
    for (int i = 0; i < 3; ++i) {
        Precise twice = precise_add(precise_add(corners[i], corners[(i + 1) % 3]), precise_scale(normal, r));
        add_point(&grown->moments, precise_scale(twice, 0.5), volume / 3);
    }
    moments_add_product(&grown->moments, normal, normal, volume * r * r / 12);
}

static void add_face(Grown *grown, const HullFace *face) {
    Precise normal = normal_of(grown, face);
    for (uint32_t i = 2; i < face->count; ++i) {
        Precise corners[3] = {corner_at(grown, face, 0), corner_at(grown, face, i - 1), corner_at(grown, face, i)};
        moments_add_tetrahedron(&grown->moments, corners[0], corners[1], corners[2]);
        add_slab(grown, corners, normal);
    }
}

// The normal turns about the edge from `left` to `right`.
static void add_wedge(Grown *grown, Precise start, Precise end, Precise left, Precise right) {
    Moments *moments = &grown->moments;
    Precise line = precise_sub(end, start), middle = precise_scale(precise_add(start, end), 0.5);
    double r = grown->radius, length = precise_length(line), angle = angle_between(left, right);
    double volume = length * angle * r * r / 2, fourth = length * r * r * r * r / 8;
    Precise along = precise_scale(line, 1 / length);
    Precise outward = precise_scale(precise_cross(precise_sub(right, left), line), r * r * r / 3);
    add_point(moments, middle, volume);
    moments_add_product(moments, line, line, volume / 12);
    moments->first = precise_add(moments->first, outward);
    moments_add_product(moments, middle, outward, 2);
    // The wedge's own spread is angle (1 - along along^T) and the two terms after it. The sectors at its ends lean
    // away from each other, which adds twice angle along along^T.
    moments->squares = precise_add(moments->squares, precise_scale((Precise){1, 1, 1}, fourth * angle));
    moments_add_product(moments, along, along, fourth * angle);
    moments_add_product(moments, left, precise_cross(along, left), fourth);
    moments_add_product(moments, right, precise_cross(along, right), -fourth);
}

// A sector's solid angle is what the angles of the faces there lack of a full turn. Each edge is met from both ends.
static void add_corner(Grown *grown, uint32_t vertex) {
    const Polytope *polytope = grown->polytope;
    Precise corner = vertex_at(grown, vertex);
    double lack = 2 * PRECISE_PI, r = grown->radius;
    const HullSpoke *end = polytope->spokes + polytope->first_spoke[vertex + 1], *before = end - 1;
    for (const HullSpoke *spoke = polytope->spokes + polytope->first_spoke[vertex]; spoke < end; before = spoke++) {
        Precise tip = vertex_at(grown, spoke->vertex);
        lack -= angle_between(precise_sub(tip, corner), precise_sub(vertex_at(grown, before->vertex), corner));
        if (vertex < spoke->vertex)
            add_wedge(grown, corner, tip, normal_of(grown, &polytope->faces[spoke->face]),
                      normal_of(grown, &polytope->faces[before->face]));
    }
    add_point(&grown->moments, corner, lack * r * r * r / 3);
}

Solid grown_hull_solid(const Shape *shape) {
    const Hull *hull = shape_hull(shape);
    const Polytope *polytope = &hull->polytope;
    Grown grown = {polytope, precise_from(shape->scale), precise_from(vec_mul(hull->solid.centre, shape->scale)),
                   shape->radius, .moments = {0}};
    for (uint32_t face = 0; face < polytope->face_count; ++face)
        add_face(&grown, &polytope->faces[face]);
    for (uint32_t vertex = 0; shape->radius > 0 && vertex < polytope->vertex_count; ++vertex)
        add_corner(&grown, vertex);
    // About their own corners, the sectors together are one ball.
    double r = grown.radius, ball = 4 * PRECISE_PI / 15 * r * r * r * r * r;
    grown.moments.squares = precise_add(grown.moments.squares, (Precise){ball, ball, ball});

    Solid solid = moments_solid(grown.moments, grown.origin);
    Precise centre = moments_centre(&grown.moments);
    solid.inner_radius = FLT_MAX;
    for (const HullFace *face = polytope->faces; face < polytope->faces + polytope->face_count; ++face) {
        double depth = precise_dot(normal_of(&grown, face), precise_sub(corner_at(&grown, face, 0), centre));
        solid.inner_radius = float_min(solid.inner_radius, (float)(depth + r));
    }
    return solid;
}
