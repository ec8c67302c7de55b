// Convex decomposition: cuts the solid by lines into more pieces than are wanted, merges them back, and makes hulls.
#include "base/float_mode.h"
#include "cook/2d/budget.h"
#include "cook/2d/decompose/job.h"
#include "cook/hulls.h"

enum { MOST_VERTICES = 1 << 22 };

static const Field definition_rows[] = {
    {WHOLE(cn2_decomposition_def, vertex_count, 1, 0, 3, MOST_VERTICES), .flags = FIELD_REQUIRED},
    {WHOLE(cn2_decomposition_def, outline_count, 2, 1, 1, MOST_VERTICES)},
    LIMIT_ROWS,
    {FLAG(cn2_decomposition_def, even_odd, 7, false)},
};
static const FieldTable definition_fields = FIELD_TABLE("decomposition", definition_rows, cn2_decomposition_def);

void cn2_decomposition_defaults_sized(cn2_decomposition_def *def, size_t size) {
    EXACT_FLOATS;
    cn2_decomposition_def whole;
    fields_set_defaults(&definition_fields, &whole);
    definition_export(&definition_fields, &whole, def, size);
}

static cn_status check_outlines(const cn2_decomposition_def *def, cn_error *error) {
    if (!def->outline_sizes)
        return def->outline_count == 1 ? CN_OK : FAIL(error, CN_INVALID_ARGUMENT, "outline_sizes", "is NULL");
    uint64_t total = 0;
    for (uint32_t i = 0; i < def->outline_count; ++i)
        total += def->outline_sizes[i];
    if (total != def->vertex_count)
        return FAIL(error, CN_INVALID_ARGUMENT, "outline_sizes", "add up to %llu; there are %u vertices",
                    (unsigned long long)total, def->vertex_count);
    return CN_OK;
}

static cn_status refuse_empty(cn_error *error) {
    return FAIL(error, CN_INVALID_ARGUMENT, "vertices", "enclose no area");
}

static void set_lengths(Job *job, const cn2_decomposition_def *def, Bounds bounds) {
    double size = bounds_longest_side(bounds), rounding = FLT_EPSILON * vec_length(bounds_reach(bounds, vec_splat(0)));
    job->figure.size = size;
    job->figure.noise = lesser(1e-5 * size + rounding, size / 200);
    job->tolerance = greater(def->max_error == CN_UNSET ? size / 200 : def->max_error, 2 * job->figure.noise);
    job->thickness = def->thickness == CN_UNSET ? size / 500 : def->thickness;
    // Well over what the engine asks of a hull that is here.
    job->thickness = greater(job->thickness, greater(4 * MIN_SHAPE_SIZE, 16 * rounding + 1e-5 * size));
    job->budget = def->max_vertices;
}

static void measure_triangles(Job *job, Piece *piece) {
    job->points.count = 0;
    points_add(&job->shop, &job->points, points_of(&piece->triangles), piece->triangles.count);
    piece_wrap(job, piece);
    piece_measure(job, piece, DBL_MAX);
}

static void take_part(Job *job, const Piece *whole, Divider line, Piece *piece) {
    for (uint32_t i = 0; i < whole->triangles.count; i += 3) {
        Point part[4];
        uint32_t count = polygon_clip(points_of(&whole->triangles) + i, 3, line, job->figure.noise, part);
        triangles_add_fan(&job->shop, &piece->triangles, part, count);
    }
    measure_triangles(job, piece);
}

static void split_piece(Job *job, Piece *piece) {
    Divider line;
    piece->is_final = true;
    if (!cut_choose(job, piece, &line))
        return;
    Piece whole = *piece, *other = &job->pieces[job->piece_count++];
    *piece = *other = (Piece){0};
    take_part(job, &whole, line, piece);
    take_part(job, &whole, divider_reversed(line), other);
    piece_release(job, &whole);
}

static cn_status split_pieces(Job *job, uint32_t most, Stage stage) {
    job->pieces[job->piece_count++] = (Piece){0};
    points_add(&job->shop, &job->pieces->triangles, points_of(&job->figure.triangles), job->figure.triangles.count);
    measure_triangles(job, job->pieces);
    while (job->piece_count < most) {
        TRY(workshop_report(&job->shop, stage, (float)job->piece_count / (float)most));
        Piece *worst = NULL;
        for (Piece *piece = job->pieces; piece < job->pieces + job->piece_count; ++piece)
            if (!piece->is_final && piece_error(piece) > (worst ? piece_error(worst) : job->tolerance))
                worst = piece;
        if (!worst)
            break;
        split_piece(job, worst);
    }
    for (uint32_t i = 0; i < job->piece_count; ++i)
        pile_release(&job->shop, &job->pieces[i].triangles);
    return CN_OK;
}

// The least width across any side, and that side's normal.
static double find_width(const Pile *corners, Point *normal) {
    double least = corners->count > 1 ? DBL_MAX : 0;
    for (uint32_t i = 0; corners->count > 1 && i < corners->count; ++i) {
        Divider side = side_of(corners, i);
        double width = 0;
        for (uint32_t k = 0; k < corners->count; ++k)
            width = greater(width, -divider_height(side, corner_of(corners, k), 0));
        if (width < least)
            least = width, *normal = side.normal;
    }
    return least;
}

static void thicken_piece(Job *job, Piece *piece) {
    for (int axis = 0; axis < 2; ++axis) {
        Point normal = {1, 0};
        double lack = job->thickness - find_width(&piece->corners, &normal);
        if (lack < job->thickness / 100)
            return;
        job->points.count = 0;
        for (uint32_t i = 0; i < 2 * piece->corners.count; ++i) {
            Point point = point_along(corner_of(&piece->corners, i / 2), normal, i % 2 ? lack / 2 : -lack / 2);
            points_add(&job->shop, &job->points, &point, 1);
        }
        piece_wrap(job, piece);
        budget_reduce(&job->shop, &piece->hull, job->budget, job->figure.noise / 4, &piece->corners);
    }
}

static cn_status make_hulls(Job *job, Hulls *hulls, Stage stage) {
    for (Piece *piece = job->pieces; piece < job->pieces + job->piece_count; ++piece) {
        if (piece->hull.count == 0)
            continue;
        thicken_piece(job, piece);
        Geometry *hull = NULL;
        TRY(budget_make_hull(&job->shop, &piece->corners, &hull, stage.error));
        hulls_add(hulls, hull, piece->excess.distance, piece->shortfall);
    }
    return workshop_report(&job->shop, stage, 1);
}

static cn_status run_job(Job *job, const cn2_decomposition_def *def, Buffer *pieces, Hulls *hulls, Stage stage) {
    uint32_t most_pieces = pieces_for(def->max_hulls);
    TRY(figure_sweep(&job->shop, def, &job->figure, stage_within(stage, 0, 0.2f)));
    if (job->figure.triangles.count == 0)
        return refuse_empty(stage.error);
    figure_build_trees(&job->shop, &job->figure);
    job->pieces = workshop_grow(&job->shop, pieces, most_pieces, sizeof(Piece));
    if (!job->pieces)
        return FAIL_MEMORY(stage.error);
    TRY(split_pieces(job, most_pieces, stage_within(stage, 0.2f, 0.75f)));
    TRY(pieces_merge(job, def->max_hulls, stage_within(stage, 0.75f, 0.96875f)));
    return make_hulls(job, hulls, stage);
}

static cn2_decomposition_report write_report(const Job *job, const Hulls *hulls) {
    double area = 0;
    for (uint32_t i = 0; i < job->figure.triangles.count; i += 3)
        area += polygon_area(points_of(&job->figure.triangles) + i, 3);
    return (cn2_decomposition_report){hulls->count,
                                      hulls->vertex_count,
                                      (float)area,
                                      (float)hulls->volume,
                                      (float)greater(hulls->excess, hulls->shortfall),
                                      hulls->excess > job->tolerance,
                                      hulls->shortfall > job->tolerance};
}

cn_status cn2_decompose_sized(const cn2_decomposition_def *given, const cn_allocator *allocator, Geometry **compound,
                              cn2_decomposition_report *report, cn_error *error, size_t report_size) {
    EXACT_FLOATS;
    if (!compound)
        return FAIL(error, CN_INVALID_ARGUMENT, "compound", "is NULL");
    *compound = NULL;
    Job job = {0};
    cn2_decomposition_def def;
    TRY(memory_init(&job.shop.memory, allocator, error));
    TRY(definition_import(&definition_fields, given, &def, error));
    TRY(check_points("vertices", def.vertices, def.vertex_count, error));
    TRY(check_outlines(&def, error));
    Bounds bounds = points_bounds(def.vertices, def.vertex_count);
    TRY(check_size(bounds_longest_side(bounds), def.thickness, error));
    if (bounds_longest_side(bounds) == 0)
        return refuse_empty(error);

    set_lengths(&job, &def, bounds);
    Buffer pieces = {0};
    Hulls hulls = {0};
    cn_status status = run_job(&job, &def, &pieces, &hulls, whole_job(def.progress, error));
    status = hulls_finish(&job.shop, &hulls, status, compound, error);
    cn2_decomposition_report whole = write_report(&job, &hulls);
    if (status == CN_OK && report)
        copy_sized(report, report_size, &whole, sizeof whole);
    for (uint32_t i = 0; i < job.piece_count; ++i)
        piece_release(&job, &job.pieces[i]);
    piece_release(&job, &job.trial);
    pile_release(&job.shop, &job.points);
    figure_release(&job.shop, &job.figure);
    buffer_release(&job.shop.memory, &pieces);
    return status;
}
