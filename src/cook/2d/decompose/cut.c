// Chooses the line that cuts a piece. Lines are tried along and across the rims that are within its hull, and between
// their ends, and are judged by the area of the two hulls that they leave.
#include "base/sort.h"
#include "cook/2d/budget.h"
#include "cook/2d/decompose/job.h"

enum { GREATEST_NOTCHES = 12, SPREAD_NOTCHES = 12, PAIRED_NOTCHES = 8, DIAGONAL_ENDS = 16 };

// The part of a rim that is within the hull.
typedef struct Notch {
    Point deep, shallow;
    double depth, weight;
} Notch;

typedef struct Choice {
    Job *job;
    const Piece *piece;
    Pile sorted, notches;
    double empty_area; // Within the piece's hull.
    double least_cost;
    Divider line;
} Choice;

static double depth_within(const Divider *sides, uint32_t count, Point point) {
    double depth = DBL_MAX;
    for (uint32_t i = 0; i < count; ++i)
        depth = lesser(depth, -divider_height(sides[i], point, 0));
    return depth;
}

static void add_notch(Choice *choice, const Point rim[2], const Divider *sides, uint32_t count) {
    double noise = choice->job->figure.noise;
    Point a = rim[0], b = rim[1];
    for (uint32_t i = 0; i < count; ++i) {
        double from = divider_height(sides[i], a, noise), to = divider_height(sides[i], b, noise);
        if (from >= 0 && to >= 0)
            return;
        if (from * to < 0)
            *(from > 0 ? &a : &b) = point_mix(a, b, from / (from - to));
    }
    double at_a = depth_within(sides, count, a), at_b = depth_within(sides, count, b), length = point_distance(a, b);
    double depth = greater(greater(at_a, at_b), depth_within(sides, count, point_mix(a, b, 0.5)));
    Notch notch = {at_a > at_b ? a : b, at_a > at_b ? b : a, depth, depth * length};
    if (depth > noise && length > noise)
        pile_add(&choice->job->shop, &choice->notches, &notch, 1, sizeof notch);
}

static bool notch_before(const void *a, const void *b) {
    return ((const Notch *)a)->weight > ((const Notch *)b)->weight;
}

static void find_notches(Choice *choice) {
    Workshop *shop = &choice->job->shop;
    const Layer *rims = &choice->job->figure.rims;
    const Pile *corners = &choice->piece->corners;
    Divider sides[MOST_BUDGET];
    Pile found = {0};
    layer_search(shop, rims, corners, &found);
    for (uint32_t i = 0; found.count > 0 && i < corners->count; ++i)
        sides[i] = side_of(corners, i);
    for (uint32_t i = 0; i < found.count; ++i)
        add_notch(choice, layer_part(rims, ((const uint32_t *)found.buffer.data)[i]), sides, corners->count);
    pile_release(shop, &found);
    uint32_t count = choice->notches.count;
    Notch *notches = workshop_grow(shop, &choice->notches.buffer, 2 * (size_t)count + 1, sizeof *notches);
    if (notches)
        sort_items(notches, notches + count, count, sizeof *notches, notch_before);
}

// The first and last places where what is below the line meets it. False if there are none.
static bool find_cut_ends(const Choice *choice, Divider line, Point ends[2]) {
    const Pile *triangles = &choice->piece->triangles;
    double noise = choice->job->figure.noise, low = DBL_MAX, high = -DBL_MAX;
    for (const Point *at = points_of(triangles); at < points_of(triangles) + triangles->count; at += 3) {
        if (divider_height(line, at[0], noise) < 0 && divider_height(line, at[1], noise) < 0 &&
            divider_height(line, at[2], noise) < 0)
            continue;
        Point part[4];
        for (uint32_t i = polygon_clip(at, 3, line, noise, part); i-- > 0;) {
            double along = divider_height(divider_turned(line), part[i], 0);
            if (divider_height(line, part[i], noise) == 0 && along < low)
                low = along, ends[0] = part[i];
            if (divider_height(line, part[i], noise) == 0 && along > high)
                high = along, ends[1] = part[i];
        }
    }
    return low <= high;
}

// Of the hull of what is below the line. The corners are in order already, which makes the first wrap quick.
static double area_below(const Choice *choice, Divider line) {
    Job *job = choice->job;
    Point *below = workshop_grow(&job->shop, &job->points.buffer, choice->sorted.count, sizeof *below), ends[2];
    job->points.count = 0;
    for (uint32_t i = 0; below && i < choice->sorted.count; ++i)
        if (divider_height(line, points_of(&choice->sorted)[i], job->figure.noise) < 0)
            below[job->points.count++] = points_of(&choice->sorted)[i];
    piece_wrap(job, &job->trial);
    if (find_cut_ends(choice, line, ends)) {
        job->points.count = 0;
        points_add(&job->shop, &job->points, points_of(&job->trial.hull), job->trial.hull.count);
        points_add(&job->shop, &job->points, ends, 2);
        piece_wrap(job, &job->trial);
    }
    return job->trial.area;
}

static uint32_t count_notches_on(const Choice *choice, Divider line) {
    const Notch *notches = choice->notches.buffer.data;
    double noise = choice->job->figure.noise;
    uint32_t count = 0;
    for (uint32_t i = 0; i < choice->notches.count; ++i)
        count +=
            divider_height(line, notches[i].deep, noise) == 0 && divider_height(line, notches[i].shallow, noise) == 0;
    return count;
}

// A cut along several notches, as at the root of a comb, saves later ones though it may gain nothing yet. Of cuts that
// are alike, as through a ring, the more even wins.
static void try_line(Choice *choice, Divider line) {
    double below = area_below(choice, line), above = area_below(choice, divider_reversed(line));
    uint32_t saved = uint_max(count_notches_on(choice, line), 1) - 1;
    double cost = below + above - lesser(below, above) / 1000 -
                  2 * choice->empty_area * saved / uint_max(choice->notches.count, 1);
    if (below > 0 && above > 0 && cost < choice->least_cost)
        choice->least_cost = cost, choice->line = line;
}

static void try_notch(Choice *choice, const Notch *notch) {
    Divider along = divider_through(notch->deep, notch->shallow);
    try_line(choice, along);
    try_line(choice, divider_turned(along));
}

static void try_notches(Choice *choice) {
    const Notch *notches = choice->notches.buffer.data;
    uint32_t count = choice->notches.count, deepest = 0;
    for (uint32_t i = 0; i < count; i += i < GREATEST_NOTCHES ? 1 : 1 + count / SPREAD_NOTCHES)
        try_notch(choice, &notches[i]);
    for (uint32_t i = 1; i < count; ++i)
        deepest = notches[i].depth > notches[deepest].depth ? i : deepest;
    if (deepest > GREATEST_NOTCHES)
        try_notch(choice, &notches[deepest]);
    for (uint32_t a = 1; a < uint_min(count, PAIRED_NOTCHES); ++a)
        for (uint32_t b = 0; b < a; ++b)
            if (point_distance(notches[a].deep, notches[b].deep) > choice->job->figure.noise)
                try_line(choice, divider_through(notches[a].deep, notches[b].deep));
}

// For a piece that has too many corners. Earlier cuts leave some along its sides, whose diagonals would cut nothing
// off.
static void try_diagonals(Choice *choice) {
    Job *job = choice->job;
    Pile corners = {0};
    budget_reduce(&job->shop, &choice->piece->hull, DIAGONAL_ENDS, job->figure.noise, &corners);
    for (uint32_t i = 0; i < corners.count / 2; ++i)
        try_line(choice, divider_through(corner_of(&corners, i), corner_of(&corners, i + corners.count / 2)));
    pile_release(&job->shop, &corners);
}

bool cut_choose(Job *job, const Piece *piece, Divider *line) {
    Choice choice = {.job = job, .piece = piece, .empty_area = piece->area, .least_cost = DBL_MAX};
    for (uint32_t i = 0; i < piece->triangles.count; i += 3)
        choice.empty_area -= polygon_area(points_of(&piece->triangles) + i, 3);
    points_add(&job->shop, &choice.sorted, points_of(&piece->triangles), piece->triangles.count);
    points_sort(&job->shop, &choice.sorted);
    find_notches(&choice);
    try_notches(&choice);
    if (choice.least_cost == DBL_MAX || piece->excess.distance <= job->tolerance)
        try_diagonals(&choice);
    pile_release(&job->shop, &choice.sorted);
    pile_release(&job->shop, &choice.notches);
    *line = choice.line;
    return choice.least_cost < DBL_MAX;
}
