// Convex decomposition: cuts the solid by planes into more pieces than are wanted, merges them back, and makes hulls.
// The plan follows CoACD (Wei, Liu, Ling and Su, 2022) and V-HACD (Mamou, 2016).
#include "cairn/cook/decompose.h"

#include "base/float_mode.h"
#include "cook/3d/decompose/budget.h"
#include "cook/3d/decompose/job.h"
#include "cook/hulls.h"
#include "geometry/tree.h"

#include <stdio.h>

enum { MOST_TRIANGLES = 1 << 22 };

static const Field definition_rows[] = {
    {WHOLE(cn3_decomposition_def, vertex_count, 1, 0, 3, 3 * MOST_TRIANGLES), .flags = FIELD_REQUIRED},
    {WHOLE(cn3_decomposition_def, triangle_count, 2, 0, 1, MOST_TRIANGLES), .flags = FIELD_REQUIRED},
    LIMIT_ROWS,
    {FLAG(cn3_decomposition_def, hollow, 7, false)},
};
static const FieldTable definition_fields = FIELD_TABLE("decomposition", definition_rows, cn3_decomposition_def);

void cn3_decomposition_defaults_sized(cn3_decomposition_def *def, size_t size) {
    EXACT_FLOATS;
    cn3_decomposition_def whole;
    fields_set_defaults(&definition_fields, &whole);
    definition_export(&definition_fields, &whole, def, size);
}

// Vertices that no triangle uses do not count.
static cn_status find_bounds(const cn3_decomposition_def *def, Bounds *bounds, cn_error *error) {
    if (!def->triangles)
        return FAIL(error, CN_INVALID_ARGUMENT, "triangles", "is NULL");
    *bounds = bounds_empty();
    for (uint32_t i = 0; i < 3 * def->triangle_count; ++i) {
        uint32_t index = def->triangles[i];
        if (index >= def->vertex_count) {
            char name[32];
            (void)snprintf(name, sizeof name, "triangles[%u]", i / 3);
            return FAIL(error, CN_INVALID_ARGUMENT, name, "uses vertex %u; there are %u", index, def->vertex_count);
        }
        *bounds = bounds_merge(*bounds, (Bounds){def->vertices[index], def->vertices[index]});
    }
    return CN_OK;
}

static void set_lengths(Job *job, const cn3_decomposition_def *def, Bounds bounds, double unit) {
    double rounding = FLT_EPSILON * vec_length(bounds_reach(bounds, vec_splat(0))) / unit;
    job->noise = lesser(4e-5 * SPAN + rounding, SPAN / 200);
    job->tolerance = greater(def->max_error == CN_UNSET ? SPAN / 200 : def->max_error / unit, 2 * job->noise);
    job->thickness = def->thickness == CN_UNSET ? SPAN / 500 : def->thickness / unit;
    // Well over what the engine asks of a hull that is here.
    job->thickness = greater(job->thickness, greater(4 * MIN_SHAPE_SIZE / unit, 16 * rounding + 1e-4 * SPAN));
}

static cn_status read_triangles(Job *job, const cn3_decomposition_def *def, Scaling scaling, cn_error *error) {
    Cloud *triangles = &job->figure.triangles;
    if (!workshop_grow(&job->shop, &triangles->buffer, def->triangle_count, 3 * sizeof(Precise)))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < 3 * def->triangle_count; i += 3) {
        Precise at[3];
        for (uint32_t k = 0; k < 3; ++k)
            at[k] = scaling_enter(scaling, def->vertices[def->triangles[i + k]]);
        if (corners_have_area(at))
            cloud_add(&job->shop, triangles, at, 3);
    }
    if (triangles->count == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "triangles", "are all without area; at least one must have some");
    return CN_OK;
}

static void measure_piece(Job *job, Piece *piece) {
    piece->cost = region_wrap(job, &piece->region);
    wrapper_get_vertices(&job->wrapper, &piece->vertices);
    piece->excess = excess_measure(job, DBL_MAX);
}

static void release_piece(Job *job, Piece *piece) {
    cloud_release(&job->shop, &piece->region.triangles);
    cloud_release(&job->shop, &piece->vertices);
}

static void split_piece(Job *job, Piece *piece) {
    Divider plane;
    piece->is_final = true;
    if (!cut_choose(job, piece, &plane))
        return;
    Piece halves[2] = {0};
    region_clip(job, &piece->region, plane, &halves[0].region);
    region_clip(job, &piece->region, divider_reversed(plane), &halves[1].region);
    if (halves[0].region.triangles.count == 0 || halves[1].region.triangles.count == 0) {
        release_piece(job, &halves[0]);
        release_piece(job, &halves[1]);
        return;
    }
    measure_piece(job, &halves[0]);
    measure_piece(job, &halves[1]);
    release_piece(job, piece);
    *piece = halves[0];
    job->pieces[job->piece_count++] = halves[1];
}

static cn_status split_pieces(Job *job, uint32_t most, Stage stage) {
    job->pieces[job->piece_count++] = (Piece){0};
    cloud_copy(&job->shop, &job->pieces->region.triangles, &job->figure.triangles);
    measure_piece(job, job->pieces);
    while (job->piece_count < most) {
        TRY(job_report(job, stage, (float)job->piece_count / (float)most));
        Piece *worst = NULL;
        for (Piece *piece = job->pieces; piece < job->pieces + job->piece_count; ++piece)
            if (!piece->is_final && piece->excess.distance > (worst ? worst->excess.distance : job->tolerance))
                worst = piece;
        if (!worst)
            break;
        split_piece(job, worst);
    }
    for (uint32_t i = 0; i < job->piece_count; ++i)
        cloud_release(&job->shop, &job->pieces[i].region.triangles);
    return CN_OK;
}

// The least width across any face, and that face's normal.
static double find_width(Job *job, const Cloud *vertices, Precise *normal) {
    double least = DBL_MAX;
    wrapper_wrap(&job->wrapper, vertices);
    for (uint32_t face = 0; face < job->wrapper.face_count; ++face) {
        Precise way = wrapper_plane(&job->wrapper, face).normal;
        double low = DBL_MAX, high = -DBL_MAX;
        for (uint32_t i = 0; i < vertices->count; ++i) {
            low = lesser(low, precise_dot(way, cloud_points(vertices)[i]));
            high = greater(high, precise_dot(way, cloud_points(vertices)[i]));
        }
        if (high - low < least)
            least = high - low, *normal = way;
    }
    return least;
}

// Brings a piece within the budget and up to the thickness, and returns how far it then falls short.
static double trim_piece(Job *job, Cloud *vertices, uint32_t budget) {
    double slack = SPAN * FLT_EPSILON * 8, shortfall = budget_reduce(&job->wrapper, vertices, budget, slack);
    Precise normal = {0, 0, 0};
    bool grew = false;
    for (int axis = 0; axis < 3; ++axis) {
        double lack = job->thickness - find_width(job, vertices, &normal);
        if (lack < job->thickness / 100)
            break;
        job->points.count = 0;
        for (uint32_t i = 0; i < 2 * vertices->count; ++i) {
            Precise point = precise_along(cloud_points(vertices)[i / 2], normal, i % 2 ? lack / 2 : -lack / 2);
            cloud_add(&job->shop, &job->points, &point, 1);
        }
        wrapper_wrap(&job->wrapper, &job->points);
        wrapper_get_vertices(&job->wrapper, vertices);
        grew = true;
    }
    return grew ? shortfall + budget_reduce(&job->wrapper, vertices, budget, slack) : shortfall;
}

static cn_status make_hulls(Job *job, uint32_t budget, Scaling scaling, Hulls *hulls, Stage stage) {
    for (uint32_t i = 0; i < job->piece_count; ++i) {
        Piece *piece = &job->pieces[i];
        TRY(job_report(job, stage, (float)i / (float)job->piece_count));
        if (piece->vertices.count == 0)
            continue;
        double shortfall = trim_piece(job, &piece->vertices, budget);
        Geometry *hull = NULL;
        TRY(budget_make_hull(&job->shop, &piece->vertices, scaling, &hull, stage.error));
        hulls_add(hulls, hull, piece->excess.distance, shortfall);
    }
    return job_report(job, stage, 1);
}

static cn3_decomposition_report write_report(const Job *job, const Hulls *hulls, double unit) {
    return (cn3_decomposition_report){.hull_count = hulls->count,
                                      .vertex_count = hulls->vertex_count,
                                      .mesh_volume = (float)(figure_volume(&job->figure) * unit * unit * unit),
                                      .hull_volume = (float)hulls->volume,
                                      .error = (float)(greater(hulls->excess, hulls->shortfall) * unit),
                                      .limited_by_hulls = hulls->excess > job->tolerance,
                                      .limited_by_vertices = hulls->shortfall > job->tolerance};
}

static cn_status run_job(Job *job, const cn3_decomposition_def *def, Scaling scaling, Buffer *pieces, Hulls *hulls,
                         Stage stage) {
    uint32_t most_pieces = pieces_for(def->max_hulls);
    if (!wrapper_init(&job->wrapper, &job->shop))
        return FAIL_MEMORY(stage.error);
    TRY(read_triangles(job, def, scaling, stage.error));
    TRY(figure_prepare(&job->shop, &job->figure, stage_within(stage, 0, 0.05f)));
    job->pieces = workshop_grow(&job->shop, pieces, most_pieces, sizeof(Piece));
    if (!job->pieces)
        return FAIL_MEMORY(stage.error);
    TRY(split_pieces(job, most_pieces, stage_within(stage, 0.05f, 0.625f)));
    TRY(pieces_merge(job, def->max_hulls, stage_within(stage, 0.625f, 0.9375f)));
    return make_hulls(job, def->max_vertices, scaling, hulls, stage_within(stage, 0.9375f, 1));
}

static void release_job(Job *job) {
    Workshop *shop = &job->shop;
    for (uint32_t i = 0; i < job->piece_count; ++i)
        release_piece(job, &job->pieces[i]);
    Cloud *clouds[] = {&job->figure.triangles, &job->sketch.triangles, &job->half.triangles, &job->quarter.triangles,
                       &job->points};
    for (size_t i = 0; i < COUNT_OF(clouds); ++i)
        cloud_release(shop, clouds[i]);
    wrapper_release(&job->wrapper);
    buffer_release(&shop->memory, &job->figure.nodes);
    buffer_release(&shop->memory, &job->planes);
    buffer_release(&shop->memory, &shop->slots);
}

cn_status cn3_decompose_sized(const cn3_decomposition_def *given, const cn_allocator *allocator, Geometry **compound,
                              cn3_decomposition_report *report, cn_error *error, size_t report_size) {
    EXACT_FLOATS;
    if (!compound)
        return FAIL(error, CN_INVALID_ARGUMENT, "compound", "is NULL");
    *compound = NULL;
    Job job = {0};
    cn3_decomposition_def def;
    Bounds bounds;
    TRY(memory_init(&job.shop.memory, allocator, error));
    TRY(definition_import(&definition_fields, given, &def, error));
    TRY(check_points("vertices", def.vertices, def.vertex_count, error));
    TRY(find_bounds(&def, &bounds, error));
    TRY(check_size(bounds_longest_side(bounds), def.thickness, error));

    Scaling scaling = scaling_for(bounds);
    set_lengths(&job, &def, bounds, scaling.unit);
    job.figure.hollow = def.hollow;
    Buffer pieces = {0};
    Hulls hulls = {0};
    cn_status status = run_job(&job, &def, scaling, &pieces, &hulls, whole_job(def.progress, error));
    status = hulls_finish(&job.shop, &hulls, status, compound, error);
    if (status == CN_OK && report) {
        cn3_decomposition_report whole = write_report(&job, &hulls, scaling.unit);
        copy_sized(report, report_size, &whole, sizeof whole);
    }
    release_job(&job);
    buffer_release(&job.shop.memory, &pieces);
    return status;
}
