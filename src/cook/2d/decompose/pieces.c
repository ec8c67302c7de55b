// Measuring a piece, and joining two.
#include "cook/2d/budget.h"
#include "cook/2d/decompose/job.h"
#include "cook/merger.h"

void piece_wrap(Job *job, Piece *piece) {
    points_wrap(&job->shop, &job->points, &piece->hull);
    piece->area = polygon_area(points_of(&piece->hull), piece->hull.count);
}

void piece_measure(Job *job, Piece *piece, double enough) {
    piece->shortfall = budget_reduce(&job->shop, &piece->hull, job->budget, job->figure.noise / 4, &piece->corners);
    double precision = greater(job->tolerance / 50, job->figure.noise / 2);
    piece->excess = figure_excess(&job->shop, &job->figure, &piece->corners, precision, enough);
}

void piece_release(Job *job, Piece *piece) {
    pile_release(&job->shop, &piece->triangles);
    pile_release(&job->shop, &piece->hull);
    pile_release(&job->shop, &piece->corners);
}

static void wrap_pair(Job *job, uint32_t a, uint32_t b, Piece *joined) {
    job->points.count = 0;
    points_add(&job->shop, &job->points, points_of(&job->pieces[a].hull), job->pieces[a].hull.count);
    points_add(&job->shop, &job->points, points_of(&job->pieces[b].hull), job->pieces[b].hull.count);
    piece_wrap(job, joined);
}

static Bounds piece_bounds(const Piece *piece) { return bounds_round(points_of(&piece->hull), piece->hull.count); }

static bool is_gone(const void *job, uint32_t piece) { return ((const Job *)job)->pieces[piece].hull.count == 0; }

// Pieces that are far apart are priced by their size together.
static Pairing weigh(void *context, uint32_t a, uint32_t b, bool may_guess) {
    Job *job = context;
    Bounds first = piece_bounds(&job->pieces[a]), second = piece_bounds(&job->pieces[b]);
    double side = bounds_longest_side(bounds_merge(first, second));
    if (may_guess && !bounds_overlap(bounds_widen(first, 2 * (float)job->tolerance), second))
        return (Pairing){.price = side * side / 16, .known = PAIR_APART};
    wrap_pair(job, a, b, &job->trial);
    return (Pairing){.price = job->trial.area - job->pieces[a].area - job->pieces[b].area, .known = PAIR_WEIGHED};
}

static void measure(void *context, uint32_t a, uint32_t b, bool forced, Pairing *pair) {
    Job *job = context;
    wrap_pair(job, a, b, &job->trial);
    piece_measure(job, &job->trial, forced ? DBL_MAX : job->tolerance);
    pair->error = piece_error(&job->trial);
    // By area alone, a narrow hole would be filled before a broad and shallow dent.
    double over = greater(pair->error - job->tolerance, 0);
    pair->price += over * job->figure.size / 4;
    // Hulls that overlap add no error, but count their common part twice in the mass.
    pair->is_free =
        !job->shop.failed && over == 0 && pair->price <= job->tolerance * bounds_girth(piece_bounds(&job->trial)) / 2;
}

static void join(void *context, uint32_t a, uint32_t b, double error) {
    Job *job = context;
    (void)error;
    wrap_pair(job, a, b, &job->pieces[a]);
    piece_measure(job, &job->pieces[a], DBL_MAX);
    piece_release(job, &job->pieces[b]);
}

cn_status pieces_merge(Job *job, uint32_t most, Stage stage) {
    static const MergeRules rules = {is_gone, weigh, measure, join};
    return merge_pieces(&job->shop, &rules, job, job->piece_count, most, stage);
}
