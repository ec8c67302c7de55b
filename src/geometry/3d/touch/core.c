// Finds the extreme vertices, edges and faces of cores.
#include "geometry/3d/touch/core.h"

#include "geometry/3d/precise.h"
#include "geometry/geometry.h"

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
    UNROLLED(8)
    for (int first = 0; first < count; first += 4) {
        Bundle vertices = {quad_load(polytope->x + first), quad_load(polytope->y + first),
                           quad_load(polytope->z + first)};
        heights[first / 4] = bundle_apply(vertices, direction);
        top = first > 0 ? quad_max(top, heights[first / 4]) : heights[0];
    }
    top = quad_top(top);
    uint32_t highest = 0;
    UNROLLED(8)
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

ALWAYS_INLINE const HullSpoke *flattest_spoke(const Polytope *polytope, Quad scale, uint32_t vertex, Quad direction) {
    Bundle origin = bundle_splat(quad_from(polytope->vertices[vertex]));
    uint32_t best = polytope->first_spoke[vertex], last = polytope->first_spoke[vertex + 1] - 1;
    float highest = -FLT_MAX;
    for (uint32_t first = best; first <= last; first += 4) {
        Bundle ends =
            bundle_of(spoke_end(polytope, first), spoke_end(polytope, uint_min(first + 1, last)),
                      spoke_end(polytope, uint_min(first + 2, last)), spoke_end(polytope, uint_min(first + 3, last)));
        Bundle edges = bundle_sub(ends, origin);
        edges = (Bundle){edges.x * scale[0], edges.y * scale[1], edges.z * scale[2]};
        Quad rises = bundle_apply(edges, direction);
        Quad slopes = rises * quad_abs(rises) / (bundle_dot(edges, edges) + FLT_MIN), top = quad_top(slopes);
        uint32_t spoke = uint_min(first + (uint32_t)__builtin_ctz(quad_bits(top <= slopes) | 8), last);
        best = top[0] > highest ? spoke : best;
        highest = float_max(top[0], highest);
    }
    return &polytope->spokes[best];
}

const HullSpoke *core_flattest_spoke(const Core *core, uint32_t vertex, Quad direction) {
    return flattest_spoke(core->polytope, core->kind == CORE_STRETCHED ? core->scale : quad_splat(1), vertex,
                          direction);
}

ALWAYS_INLINE const HullFace *face_right_of(const Polytope *polytope, uint32_t vertex, const HullSpoke *spoke) {
    const HullSpoke *first = &polytope->spokes[polytope->first_spoke[vertex]];
    const HullSpoke *before = (spoke == first ? &polytope->spokes[polytope->first_spoke[vertex + 1]] : spoke) - 1;
    return &polytope->faces[before->face];
}

// The face whose normal is nearest need not hold the edge that the polytope lies on, so the edge is chosen first.
const HullFace *polytope_face(const Polytope *polytope, uint32_t vertex, Quad direction) {
    const HullSpoke *spoke = flattest_spoke(polytope, quad_splat(1), vertex, direction);
    const HullFace *left = &polytope->faces[spoke->face], *right = face_right_of(polytope, vertex, spoke);
    return quad_dot(quad_from(right->normal) - quad_from(left->normal), direction) > 0 ? right : left;
}

const HullFace *stretched_face(const Core *core, uint32_t vertex, Quad direction) {
    const HullSpoke *spoke = core_flattest_spoke(core, vertex, direction);
    const HullFace *left = &core->polytope->faces[spoke->face], *right = face_right_of(core->polytope, vertex, spoke);
    return quad_dot(core_normal(core, right) - core_normal(core, left), direction) > 0 ? right : left;
}

Core facet_core(FacetRoom *room, const Quad corners[3], Quad normal) {
    static const uint16_t face_corners[] = {0, 1, 2, 2, 1, 0};
    static const uint32_t first_spoke[] = {0, 2, 4, 6};
    static const HullSpoke spokes[] = {{1, 0}, {2, 1}, {2, 0}, {0, 1}, {0, 0}, {1, 1}};
    for (int i = 0; i < MAX_LANES; ++i) {
        Quad vertex = corners[i < 3 ? i : 0];
        room->x[i] = vertex[0];
        room->y[i] = vertex[1];
        room->z[i] = vertex[2];
    }
    for (int i = 0; i < 3; ++i)
        room->vertices[i] = quad_vec(corners[i]);
    float offset = quad_dot(normal, corners[0]);
    room->faces[0] = (HullFace){quad_vec(normal), offset, 0, 3};
    room->faces[1] = (HullFace){quad_vec(-normal), -offset, 3, 3};
    room->polytope =
        (Polytope){room->vertices, room->x, room->y, room->z, room->faces, face_corners, first_spoke, spokes, 3, 2};
    float size = quad_top(quad_max(quad_abs(corners[0]), quad_max(quad_abs(corners[1]), quad_abs(corners[2]))))[0];
    return (Core){.scale = {1, 1, 1, 0}, .polytope = &room->polytope, .kind = CORE_POLYTOPE, .size = size};
}

// Scaling can round a sliver's area away, and then any normal across its line will do.
static Quad facet_normal(const Vec corners[3]) {
    Precise first = precise_between(corners[0], corners[1]), second = precise_between(corners[0], corners[2]);
    Precise area = precise_cross(first, second);
    for (uint32_t axis = 0; axis < 2 && precise_square(area) == 0; ++axis)
        area = precise_cross(precise_square(first) > 0 ? first : second, precise_from(vec_unit(axis)));
    return precise_square(area) > 0 ? quad_from(precise_round(precise_unit(area))) : (Quad){0, 1, 0, 0};
}

float rare_core_size(const Shape *shape) {
    const Vec *at = shape->corners;
    if (shape->type == SHAPE_HULL)
        return vec_greatest(vec_mul(bounds_reach(shape->geometry->bounds, vec_splat(0)), shape->scale));
    if (shape->type == SHAPE_FACET)
        return vec_greatest(vec_max(vec_abs(at[0]), vec_max(vec_abs(at[1]), vec_abs(at[2]))));
    return shape->half_height + shape->end_radii[0] + shape->end_radii[1];
}

void make_rare_core(Core *core, const Shape *shape, FacetRoom *room) {
    if (shape->type == SHAPE_HULL) {
        core_set(core, hull_scale(shape), &shape_hull(shape)->polytope, CORE_STRETCHED, rare_core_size(shape));
        return;
    }
    if (shape->type == SHAPE_FACET) {
        const Vec *at = shape->corners;
        *core = facet_core(room, (Quad[]){quad_from(at[0]), quad_from(at[1]), quad_from(at[2])}, facet_normal(at));
        return;
    }
    float widest = float_max(shape->end_radii[0], shape->end_radii[1]);
    *core = (Core){.scale = {widest, shape->half_height, widest, 0},
                   .polytope = &unit_cube,
                   .kind = shape->type == SHAPE_TAPER ? CORE_TAPER : CORE_DRUM,
                   .size = rare_core_size(shape),
                   .end_radii = {shape->end_radii[0], shape->end_radii[1]}};
}

// A facet may stand in for a whole mesh, whose shape does not say where it is.
static Quad centre_of_a(const CorePair *pair) {
    if (!core_is_facet(&pair->a))
        return quad_from(shape_centre(pair->approach->a));
    return (core_vertex(&pair->a, 0) + core_vertex(&pair->a, 1) + core_vertex(&pair->a, 2)) / 3;
}

Quad pair_centres_apart(const CorePair *pair) {
    return bundle_apply(pair->rotation, quad_from(shape_centre(pair->approach->b))) + pair->position -
           centre_of_a(pair);
}

Vec pair_first_axis(const CorePair *pair) {
    Quad apart = pair_centres_apart(pair);
    if (core_is_facet(&pair->a)) {
        Vec normal = pair->a.polytope->faces[0].normal;
        return vec_dot(normal, quad_vec(apart)) < 0 ? vec_negate(normal) : normal;
    }
    if (pair->a.kind == CORE_BOX || pair->a.kind == CORE_DRUM) {
        int along = quad_greatest_axis(quad_abs(apart) - pair->a.scale);
        if (pair->a.kind == CORE_BOX || along == 1)
            return unit_cube.faces[2 * along + (apart[along] < 0)].normal;
    }
    return quad_length(apart) > 1e-6f ? vec_direction(quad_vec(apart)) : (Vec){0, 1, 0};
}
