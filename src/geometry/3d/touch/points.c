// Reduces contact points to four: the deepest, the farthest from it, and the two that then add the most area.
#include "geometry/3d/touch/points.h"

// A point must beat an earlier one by this factor, so that rounding does not choose between equals anew in each step.
#define CLEAR_WIN 1.02f

typedef struct Choice {
    const PatchPoint *point;
    float score;
} Choice;

typedef struct Candidates {
    const PatchPoint *points, *end;
    float touching; // The separation up to which a point carries load.
    float slop;
} Candidates;

// A point that is still some way off counts for less than one that carries load.
ALWAYS_INLINE void consider(Choice *choice, const Candidates *candidates, const PatchPoint *point, float merit) {
    float scale = 0.2f * candidates->slop + FLT_MIN;
    float score = merit * (scale / (scale + float_max(0, point->separation - candidates->touching)));
    if (score > choice->score)
        *choice = (Choice){point, CLEAR_WIN * score};
}

// Of the points that are as good as the deepest, takes the outermost: one in the middle of a flat contact is wasted.
static const PatchPoint *choose_deepest(const Candidates *candidates, float deepest, Vec centre) {
    Choice choice = {candidates->points, -1};
    for (const PatchPoint *point = candidates->points; point < candidates->end; ++point) {
        Vec offset = vec_sub(point->position, centre);
        if (point->separation <= deepest + 0.01f * candidates->slop && vec_dot(offset, offset) > choice.score)
            choice = (Choice){point, CLEAR_WIN * vec_dot(offset, offset)};
    }
    return choice.point;
}

static const PatchPoint *choose_farthest(const Candidates *candidates, Vec from) {
    Choice choice = {NULL, 0};
    for (const PatchPoint *point = candidates->points; point < candidates->end; ++point) {
        Vec offset = vec_sub(point->position, from);
        if (!points_coincide(point->position, from, candidates->slop))
            consider(&choice, candidates, point, vec_dot(offset, offset));
    }
    return choice.point;
}

// The farthest from the line through two points. Failing that, the farthest along it on the other side of the first.
static const PatchPoint *choose_widest(const Candidates *candidates, Vec first, Vec second, Vec normal) {
    Vec line = vec_sub(second, first), side = vec_cross(line, normal);
    float negligible = 0.1f * candidates->slop * vec_length(line);
    Choice beside = {NULL, 0}, behind = {NULL, 0};
    for (const PatchPoint *point = candidates->points; point < candidates->end; ++point) {
        Vec offset = vec_sub(point->position, first);
        float area = float_abs(vec_dot(offset, side));
        if (area > negligible)
            consider(&beside, candidates, point, area - negligible);
        else
            consider(&behind, candidates, point, -vec_dot(offset, line) - negligible);
    }
    return beside.point ? beside.point : behind.point;
}

static const PatchPoint *choose_outside(const Candidates *candidates, const PatchPoint triangle[3], Vec normal) {
    Vec origin = triangle[0].position;
    Vec second = vec_sub(triangle[1].position, origin), third = vec_sub(triangle[2].position, origin);
    Vec up = vec_dot(vec_cross(second, third), normal) < 0 ? vec_negate(normal) : normal;
    Vec sides[3] = {vec_cross(second, up), vec_cross(vec_sub(third, second), up), vec_cross(up, third)};
    float negligible = 0.1f * candidates->slop * float_sqrt(float_max(vec_dot(second, second), vec_dot(third, third)));
    Choice choice = {NULL, 0};
    for (const PatchPoint *point = candidates->points; point < candidates->end; ++point) {
        Vec offset = vec_sub(point->position, origin);
        float area = vec_dot(vec_sub(offset, second), sides[1]);
        area = float_max(area, float_max(vec_dot(offset, sides[0]), vec_dot(offset, sides[2])));
        consider(&choice, candidates, point, area - negligible);
    }
    return choice.point;
}

void patch_choose_points(Patch *patch, const PatchPoint *points, uint32_t count, float slop) {
    float deepest = points_deepest(points, count);
    Vec sum = {0, 0, 0};
    for (uint32_t i = 0; i < count; ++i)
        sum = vec_add(sum, points[i].position);
    Candidates candidates = {points, points + count, float_max(deepest, 0), slop};

    PatchPoint *chosen = patch->points;
    patch->point_count = 0;
    const PatchPoint *next = choose_deepest(&candidates, deepest, vec_scale(sum, 1 / (float)count));
    while (next) {
        chosen[patch->point_count++] = *next;
        if (patch->point_count == count || patch->point_count == MAX_POINTS)
            return;
        if (patch->point_count == 1)
            next = choose_farthest(&candidates, chosen[0].position);
        else if (patch->point_count == 2)
            next = choose_widest(&candidates, chosen[0].position, chosen[1].position, patch->normal);
        else
            next = choose_outside(&candidates, chosen, patch->normal);
    }
}
