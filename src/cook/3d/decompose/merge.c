// What it costs to join two pieces, and the joining.
#include "cook/3d/decompose/job.h"
#include "cook/merger.h"

// Returns the cost that joining them adds.
static double wrap_pair(Job *job, uint32_t a, uint32_t b) {
    const Piece *first = &job->pieces[a], *second = &job->pieces[b];
    cloud_copy(&job->shop, &job->points, &first->vertices);
    cloud_add(&job->shop, &job->points, cloud_points(&second->vertices), second->vertices.count);
    wrapper_wrap(&job->wrapper, &job->points);
    return job_cost(job) - first->cost - second->cost;
}

static bool is_gone(const void *job, uint32_t piece) { return ((const Job *)job)->pieces[piece].vertices.count == 0; }

// Pieces that are far apart are priced by their size together.
static Pairing weigh(void *context, uint32_t a, uint32_t b, bool may_guess) {
    Job *job = context;
    Extent first = cloud_extent(&job->pieces[a].vertices), second = cloud_extent(&job->pieces[b].vertices);
    double side = extent_side(extent_merge(first, second));
    if (may_guess && extent_gap(first, second) > 4 * job->tolerance * job->tolerance)
        return (Pairing){.price = side * side * side / 64, .known = PAIR_APART};
    return (Pairing){.price = wrap_pair(job, a, b), .known = PAIR_WEIGHED};
}

static void measure(void *context, uint32_t a, uint32_t b, bool forced, Pairing *pair) {
    Job *job = context;
    wrap_pair(job, a, b);
    pair->error = excess_measure(job, forced ? DBL_MAX : job->tolerance).distance;
    // By volume alone, a narrow hole would be filled before a broad and shallow dent.
    double over = greater(pair->error - job->tolerance, 0);
    pair->price += over * over * SPAN / 2;
    // Hulls that overlap add no error, but count their common part twice in the mass.
    pair->is_free = over == 0 && pair->price <= job->tolerance * job->wrapper.area / 6;
}

static void join(void *context, uint32_t a, uint32_t b, double error) {
    Job *job = context;
    wrap_pair(job, a, b);
    Piece *piece = &job->pieces[a];
    wrapper_get_vertices(&job->wrapper, &piece->vertices);
    piece->cost = job_cost(job);
    piece->excess = (Excess){.distance = error};
    cloud_release(&job->shop, &job->pieces[b].vertices);
}

cn_status pieces_merge(Job *job, uint32_t most, Stage stage) {
    static const MergeRules rules = {is_gone, weigh, measure, join};
    return merge_pieces(&job->shop, &rules, job, job->piece_count, most, stage);
}
