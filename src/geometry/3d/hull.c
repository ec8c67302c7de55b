// Makes a convex polytope from points, and weighs it. See geometry/hull_build.h for the method.
#include "base/lanes.h"
#include "geometry/3d/hull_assembly.h"
#include "geometry/3d/hull_tidy.h"
#include "geometry/3d/solid.h"

typedef struct Draft {
    Surface surface;
    Quickhull builder;
    Tidy tidy;
    Precise *face_normals;
} Draft;

// A hull's arrays while they may still be written.
typedef struct HullArrays {
    Vec *vertices;
    float *x, *y, *z;
    HullFace *faces;
    uint16_t *corners;
    uint32_t *first_spoke;
    HullSpoke *spokes;
    uint32_t *triangles;
} HullArrays;

static void lay_out_draft(Draft *draft, Carver *carver) {
    quickhull_lay_out(&draft->builder, &draft->surface, carver);
    tidy_lay_out(&draft->tidy, &draft->surface, carver);
    draft->face_normals = carve(carver, 2 * (uint64_t)draft->surface.point_count, sizeof(Precise));
}

static HullArrays lay_out_hull(const Draft *draft, Carver *carver) {
    uint32_t vertex_count = draft->surface.point_count, padded_count = round_up(vertex_count, MAX_LANES);
    HullArrays arrays;
    carve(carver, 1, sizeof(Hull));
    arrays.x = carve(carver, padded_count, sizeof(float));
    arrays.y = carve(carver, padded_count, sizeof(float));
    arrays.z = carve(carver, padded_count, sizeof(float));
    arrays.vertices = carve(carver, vertex_count, sizeof(Vec));
    arrays.faces = carve(carver, draft->tidy.face_count, sizeof(HullFace));
    arrays.corners = carve(carver, draft->tidy.corner_count, sizeof(uint16_t));
    arrays.first_spoke = carve(carver, vertex_count + 1, sizeof(uint32_t));
    arrays.spokes = carve(carver, draft->tidy.corner_count, sizeof(HullSpoke));
    arrays.triangles = carve(carver, draft->surface.triangle_count, 3 * sizeof(uint32_t));
    return arrays;
}

static cn_status settle_draft(Draft *draft, cn_error *error) {
    Surface *surface = &draft->surface;
    uint32_t count_before;
    do {
        count_before = surface->point_count;
        TRY(quickhull_wrap(&draft->builder, error));
        tidy_choose_vertices(&draft->tidy);
        surface->point_count = hull_keep_points(surface->points, draft->tidy.kept, surface->point_count);
    } while (surface->point_count < count_before);
    tidy_merge_faces(&draft->tidy);
    return CN_OK;
}

static cn_status adopt_triangles(Draft *draft, const uint16_t *origins, cn_error *error) {
    TRY(quickhull_adopt(&draft->builder, origins, error));
    tidy_keep_vertices(&draft->tidy);
    tidy_merge_faces(&draft->tidy);
    return CN_OK;
}

static void write_surface(const Surface *surface, const HullArrays *arrays) {
    memcpy(arrays->vertices, surface->points, surface->point_count * sizeof(Vec));
    for (uint32_t i = 0; i < round_up(surface->point_count, MAX_LANES); ++i) {
        Vec vertex = surface->points[i < surface->point_count ? i : 0];
        arrays->x[i] = vertex.x, arrays->y[i] = vertex.y, arrays->z[i] = vertex.z;
    }
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; ++edge)
        arrays->triangles[edge] = surface->origins[edge];
}

// A face's normal is the sum of its triangles'. No vertex is above any of those, so none is far above the face, however
// small that is.
static void write_faces(const Draft *draft, const Polytope *polytope, const HullArrays *arrays) {
    const Tidy *tidy = &draft->tidy;
    memset(draft->face_normals, 0, tidy->face_count * sizeof(Precise));
    for (uint32_t triangle = 0; triangle < draft->surface.triangle_count; ++triangle) {
        Precise *sum = &draft->face_normals[tidy->faces[triangle]];
        *sum = precise_add(*sum, surface_normal(&draft->surface, triangle));
    }
    uint32_t corner_count = 0;
    for (uint32_t face = 0; face < tidy->face_count; ++face) {
        uint32_t first = corner_count, edge = tidy->first_edges[face];
        do {
            arrays->corners[corner_count++] = draft->surface.origins[edge];
            edge = tidy->next_edges[edge];
        } while (edge != tidy->first_edges[face]);
        Vec normal = precise_round(precise_unit(draft->face_normals[face]));
        arrays->faces[face] = (HullFace){normal, polytope_height(polytope, normal), first, corner_count - first};
    }
}

static void write_spokes(const Tidy *tidy, const HullArrays *arrays) {
    const Surface *surface = tidy->surface;
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < surface->point_count; ++vertex) {
        uint32_t edge = tidy->leaving[vertex];
        do {
            uint16_t face = tidy->faces[edge / 3];
            if (face != tidy->faces[surface->twins[edge] / 3])
                arrays->spokes[count++] = (HullSpoke){edge_end(surface, edge), face};
            edge = edge_turn(surface, edge);
        } while (edge != tidy->leaving[vertex]);
        arrays->first_spoke[vertex + 1] = count;
    }
}

// Sums the tetrahedra under the triangles, with the first point as the origin.
static Moments integrate(const Surface *surface) {
    Moments moments = {0};
    for (uint32_t triangle = 0; triangle < surface->triangle_count; ++triangle) {
        Precise p[3];
        for (uint32_t i = 0; i < 3; ++i)
            p[i] = precise_between(surface->points[0], surface->points[surface->origins[3 * triangle + i]]);
        moments_add_tetrahedron(&moments, p[0], p[1], p[2]);
    }
    return moments;
}

// `centre` is relative to the first point.
static float measure_inner_radius(const Surface *surface, Precise centre) {
    float radius = FLT_MAX;
    for (uint32_t triangle = 0; triangle < surface->triangle_count; ++triangle) {
        Precise corner = precise_between(surface->points[0], surface->points[surface->origins[(size_t)3 * triangle]]);
        double depth = precise_dot(precise_unit(surface_normal(surface, triangle)), precise_sub(corner, centre));
        radius = float_min(radius, (float)depth);
    }
    return radius;
}

static Solid measure_solid(const Surface *surface) {
    Moments moments = integrate(surface);
    Solid solid = moments_solid(moments, precise_from(surface->points[0]));
    solid.inner_radius = measure_inner_radius(surface, moments_centre(&moments));
    return solid;
}

static Hull *make_hull(const Memory *memory, const Draft *draft) {
    Carver carver = {0};
    lay_out_hull(draft, &carver);
    Hull *hull = (Hull *)geometry_create(memory, CN3_SHAPE_HULL, carver_size(&carver));
    if (!hull)
        return NULL;
    HullArrays arrays = lay_out_hull(draft, &(Carver){(uint8_t *)hull, 0});
    hull->polytope = (Polytope){.vertices = arrays.vertices,
                                .x = arrays.x,
                                .y = arrays.y,
                                .z = arrays.z,
                                .faces = arrays.faces,
                                .corners = arrays.corners,
                                .first_spoke = arrays.first_spoke,
                                .spokes = arrays.spokes,
                                .vertex_count = draft->surface.point_count,
                                .face_count = draft->tidy.face_count};
    hull->triangles = arrays.triangles;
    hull->triangle_count = draft->surface.triangle_count;
    write_surface(&draft->surface, &arrays);
    write_faces(draft, &hull->polytope, &arrays);
    write_spokes(&draft->tidy, &arrays);
    hull->solid = measure_solid(&draft->surface);
    for (uint32_t i = 0; i < draft->surface.point_count; ++i)
        hull->size = float_max(hull->size, -vec_least(vec_negate(vec_abs(arrays.vertices[i]))));
    return hull;
}

cn_status hull_assemble(Memory *memory, Vec *points, uint32_t count, const uint16_t *triangles, Hull **hull,
                        cn_error *error) {
    Draft draft = {.surface = {.points = points, .point_count = count}};
    Carver scratch = {0};
    lay_out_draft(&draft, &scratch);
    scratch = (Carver){memory_allocate(memory, carver_size(&scratch)), 0};
    if (!scratch.block)
        return FAIL_MEMORY(error);
    lay_out_draft(&draft, &scratch);

    cn_status status = triangles ? adopt_triangles(&draft, triangles, error) : settle_draft(&draft, error);
    *hull = status == CN_OK ? make_hull(memory, &draft) : NULL;
    memory_release(memory, scratch.block, carver_size(&scratch));
    return status == CN_OK && !*hull ? FAIL_MEMORY(error) : status;
}

cn_status hull_build(Memory *memory, Vec *points, uint32_t count, Hull **hull, cn_error *error) {
    return hull_assemble(memory, points, count, NULL, hull, error);
}
