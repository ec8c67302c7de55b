// Drops the finds that others shield, and merges those whose normals and materials agree.
#include "geometry/2d/finds.h"

#include "geometry/2d/touch_kinds.h"

#include <string.h>

// Normals within 2 degrees can be merged, and those over 45 degrees apart are a floor's and a wall's.
#define MERGING_COSINE 0.9994f
#define CROSSING_COSINE 0.7f

static bool is_live(const Find *find) { return find->patch.point_count > 0; }
static float find_gap(const Find *find) { return find->patch.points[0].separation; }

// At speed even a slight crease has to be met with its own normal.
static bool normals_agree(const Approach *approach, Vec a, Vec b) {
    return vec_dot(a, b) > MERGING_COSINE &&
           float_abs(vec_dot(vec_sub(a, b), approach->motion)) <= touch_tolerance(approach);
}

static bool is_behind(const Approach *approach, Edge edge, const Patch *patch) {
    float level = vec_dot(patch->normal, patch->points[0].position) - patch->points[0].separation - approach->b->radius;
    return float_max(vec_dot(patch->normal, edge.start), vec_dot(patch->normal, edge.end)) <=
           level + 0.5f * approach->slop;
}

// A shape that is held in front of a plane cannot slide into a segment that is wholly behind it. This is what frees a
// crate that has sunk a hair into a ledge from the wall beneath. It can still tip onto one, so a face that is about to
// bear it stays.
static bool shields(const Approach *approach, const Find *shield, const Find *find) {
    Vec normal = shield->patch.normal, other = find->patch.normal;
    if (vec_dot(normal, other) > CROSSING_COSINE &&
        (shield->kind >= find->kind || normals_agree(approach, normal, other)))
        return false;
    return !find->is_merged && is_behind(approach, find->edge, &shield->patch);
}

static void drop_shielded(Finds *finds) {
    Find *end = finds->items + finds->count;
    for (const Find *shield = finds->items; shield < end; ++shield)
        for (Find *find = finds->items; shield->is_shield && is_live(shield) && find < end; ++find)
            if (find != shield && is_live(find) && shields(finds->approach, shield, find))
                find->patch.point_count = 0;
}

static Find *deepest_find(Finds *finds) {
    Find *deepest = NULL;
    for (Find *find = finds->items; find < finds->items + finds->count; ++find)
        if (is_live(find) && (!deepest || find_gap(find) < find_gap(deepest)))
            deepest = find;
    return deepest;
}

// Of the finds that bear in this step, the one whose normal is least like any of those taken, or else the deepest.
// The deepest alone may all be on one side of a pit, and would leave the shape free to fall through the other.
static Find *most_unlike_find(Finds *finds, const Find *taken, uint32_t count) {
    Find *best = NULL;
    float least = MERGING_COSINE;
    for (Find *find = finds->items; find < finds->items + finds->count; ++find) {
        float closing = -vec_dot(finds->approach->motion, find->patch.normal), likeness = -1;
        if (!is_live(find) || find_gap(find) > finds->approach->slop + float_max(closing, 0))
            continue;
        for (uint32_t i = 0; i < count; ++i)
            likeness = float_max(likeness, vec_dot(taken[i].patch.normal, find->patch.normal));
        if (likeness < least)
            least = likeness, best = find;
    }
    return best ? best : deepest_find(finds);
}

// Keeps the two points that the shape will come to rest on. The first is the outermost of the deepest, and the second
// is what it would meet on tipping from there towards its centre. Among points that are level, the widest pair wins.
static void choose_points(const Finds *finds, const PatchPoint *points, uint32_t count, Patch *patch) {
    float tolerance = touch_tolerance(finds->approach), level = patch->points[0].separation + 0.2f * tolerance;
    Vec tangent = left_of(patch->normal);
    float offset = 0;
    for (uint32_t i = 0; i < count; ++i) {
        float along = vec_dot(tangent, vec_sub(points[i].position, finds->centre));
        if (points[i].separation <= level && float_abs(along) >= float_abs(offset))
            offset = along, patch->points[0] = points[i];
    }
    patch->point_count = 1;
    float best = -FLT_MAX;
    for (uint32_t i = 0; i < count; ++i) {
        float run = vec_dot(tangent, vec_sub(points[i].position, patch->points[0].position));
        float rise = float_max(points[i].separation - patch->points[0].separation, 0) + tolerance;
        float merit = run * offset <= 0 ? float_abs(run) / rise : -rise / float_abs(run);
        if (float_abs(run) > tolerance && merit > best) {
            best = merit;
            patch->points[1] = points[i];
            patch->point_count = 2;
        }
    }
}

// Empties into `merged` every find that agrees with the seed. Their normals are averaged, since taking the deepest
// one's would make it jump whenever two are level.
static void merge_with(Finds *finds, const Find *seed, Find *merged) {
    *merged = *seed;
    Vec normal = seed->patch.normal, lean = vec_splat(0);
    PatchPoint points[MAX_FINDS * MAX_POINTS];
    uint32_t count = 0, seed_count = seed->patch.point_count;
    float weight = 0;
    for (Find *find = finds->items; find < finds->items + finds->count; ++find) {
        Patch *patch = &find->patch;
        if (!is_live(find) || find->material != merged->material ||
            !normals_agree(finds->approach, normal, patch->normal))
            continue;
        for (uint32_t i = 0; i < patch->point_count; ++i)
            points[count++] = patch->points[i];
        if (find_gap(find) < find_gap(merged))
            merged->patch = *patch;
        lean = vec_add_scaled(lean, vec_sub(patch->normal, normal), find->weight);
        weight += find->weight;
        merged->kind = find->kind < merged->kind ? find->kind : merged->kind;
        merged->is_shield |= find->is_shield;
        patch->point_count = 0;
    }
    if (count == seed_count)
        return;
    if (!vec_equal(lean, vec_splat(0)))
        normal = vec_direction(vec_add_scaled(normal, lean, 1 / weight));
    merged->patch.normal = normal;
    merged->is_merged = true;
    merged->weight = weight;
    choose_points(finds, points, count, &merged->patch);
}

static uint32_t merge_finds(Finds *finds, Find *merged, uint32_t limit) {
    drop_shielded(finds);
    uint32_t count = 0;
    for (; count < limit; ++count) {
        const Find *seed = count < limit / 2 ? deepest_find(finds) : most_unlike_find(finds, merged, count);
        if (!seed)
            break;
        merge_with(finds, seed, &merged[count]);
    }
    return count;
}

void finds_add(Finds *finds, const Find *find) {
    if (finds->count == MAX_FINDS) {
        Find merged[MAX_FINDS / 2];
        finds->count = merge_finds(finds, merged, COUNT_OF(merged));
        memcpy(finds->items, merged, finds->count * sizeof(Find));
    }
    finds->items[finds->count++] = *find;
}

uint32_t finds_finish(Finds *finds, Patch *patches) {
    Find merged[MAX_PATCHES];
    uint32_t count = finds->count > 1 ? merge_finds(finds, merged, MAX_PATCHES) : finds->count;
    const Find *kept = finds->count > 1 ? merged : finds->items;
    for (uint32_t i = 0; i < count; ++i) {
        Patch *patch = &patches[i];
        *patch = kept[i].patch;
        Vec shift = vec_add_scaled(finds->origin, patch->normal, -finds->approach->b->radius);
        for (uint32_t j = 0; j < patch->point_count; ++j)
            patch->points[j].position = vec_add(patch->points[j].position, shift);
    }
    return count;
}
