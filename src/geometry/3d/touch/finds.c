// Drops the finds that others shield, and merges those whose normals agree.
#include "geometry/3d/touch/finds.h"

#include "geometry/3d/touch/points.h"
#include "geometry/probe.h"

// Normals within 5 degrees can be merged, and those over 45 degrees apart are a floor's and a wall's.
#define MERGING_COSINE 0.996f
#define CROSSING_COSINE 0.7f

// Those over 100 degrees apart push against each other.
#define FIGHTING_COSINE (-0.17f)

_Static_assert(MAX_FINDS *MAX_POINTS <= MAX_CANDIDATES, "all finds may merge into one");
_Static_assert(MAX_FINDS <= 32, "a word has a bit for each");

// At speed even a slight crease has to be met with its own normal.
ALWAYS_INLINE bool normals_agree(const Approach *approach, Quad a, Quad b) {
    return quad_dot(a, b) > MERGING_COSINE && float_abs(quad_dot(a - b, quad_from(approach->motion))) <= approach->slop;
}

static bool is_behind(const Finds *finds, uint32_t triangle, const Patch *patch) {
    const Approach *approach = finds->approach;
    Quad normal = quad_from(patch->normal);
    float level = -FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        level = float_max(level, quad_dot(normal, patch_point(patch, i)) - patch->points[i].separation);
    level += 0.5f * approach->slop - approach->b->radius;
    Vec corners[3];
    surface_corners(finds->surface, triangle, corners);
    for (uint32_t corner = 0; corner < 3; ++corner)
        if (quad_dot(normal, quad_from(corners[corner]) - finds->origin) > level)
            return false;
    return true;
}

// A shape that is held in front of a plane cannot slide into a triangle that is wholly behind it. This is what frees
// a crate that has sunk a hair into a floor from the top of a wall beneath, which no test of one triangle can do.
// It can still tip onto one, so a face that is about to bear it stays.
static bool shields(const Finds *finds, const Find *shield, const Find *find) {
    const Approach *approach = finds->approach;
    Quad normal = quad_from(shield->patch.normal), other = quad_from(find->patch.normal);
    if (quad_dot(normal, other) > CROSSING_COSINE) {
        if (shield->kind >= find->kind)
            return false;
        if (approach->b->type != SHAPE_BALL && normals_agree(approach, normal, other))
            return false;
    }
    return find->triangle != NONE && is_behind(finds, find->triangle, &shield->patch);
}

// Then all of one material will be one patch, as on most ground. A ball's may still hide a false edge that would tilt
// it.
static bool all_agree(const Finds *finds) {
    bool agree = finds->count < 2 || finds->approach->b->type != SHAPE_BALL;
    for (const Find *find = finds->items + 1; agree && find < finds->items + finds->count; ++find)
        agree = normals_agree(finds->approach, quad_from(finds->items[0].patch.normal), quad_from(find->patch.normal));
    return agree;
}

static void drop_shielded(Finds *finds) {
    for (const Find *shield = finds->items; shield < finds->items + finds->count; ++shield) {
        if (!shield->is_shield || shield->patch.point_count == 0)
            continue;
        for (Find *find = finds->items; find < finds->items + finds->count; ++find)
            if (find->patch.point_count > 0 && shields(finds, shield, find))
                find->patch.point_count = 0;
    }
}

// A point of a find's triangle that is near its points, but clear of the edges. It is in the surface's frame.
static Vec place_of(const Finds *finds, const Find *find) {
    const Patch *patch = &find->patch;
    Vec corners[3], mean = vec_splat(0);
    surface_corners(finds->surface, find->triangle, corners);
    for (uint32_t i = 0; i < patch->point_count; ++i)
        mean = vec_add_scaled(mean, patch->points[i].position, 1 / (float)patch->point_count);
    Shape facet = {.type = SHAPE_FACET, .corners = {corners[0], corners[1], corners[2]}};
    Proximity nearest;
    shapes_are_within(&facet, &(Shape){.type = SHAPE_BALL},
                      (Transform){vec_add(mean, quad_vec(finds->origin)), ROT_IDENTITY}, FLT_MAX, &nearest);
    Vec inward = vec_sub(vec_scale(vec_add(corners[0], vec_add(corners[1], corners[2])), 1.0f / 3), nearest.point_a);
    float stride = finds->approach->margin;
    return vec_add_scaled(nearest.point_a, inward, stride / float_max(vec_length(inward), stride));
}

// Whether other triangles stand between the shape's centre and the place where a find meets its own.
static bool is_hidden(const Finds *finds, const Find *find) {
    Transform start = {quad_vec(finds->origin + finds->centre), ROT_IDENTITY};
    Strike strike;
    return find->triangle != NONE &&
           shapes_strike(finds->surface.shape, &(Shape){.type = SHAPE_BALL}, start,
                         vec_sub(place_of(finds, find), start.position), &strike) &&
           !strike.starts_inside && strike.parts[0] != find->triangle;
}

// Both overlap, and they push against each other; or across each other, from deeper than anything rests.
static bool finds_fight(const Approach *approach, const Find *a, const Find *b) {
    bool is_deep = float_min(a->deepest, b->deepest) < -2 * approach->slop;
    return float_max(a->deepest, b->deepest) < 0 &&
           vec_dot(a->patch.normal, b->patch.normal) < (is_deep ? CROSSING_COSINE : FIGHTING_COSINE);
}

// A triangle pushes the shape to the side of its plane that the centre is on. Beyond a crest that is the inside, so a
// thin shape that has gone through one is pulled down as well as up. Where two finds fight, one that the centre cannot
// see gives way.
static void drop_hidden(Finds *finds) {
    uint32_t fighting = 0;
    for (uint32_t i = 1; i < finds->count; ++i)
        for (uint32_t k = 0; finds->items[i].deepest < 0 && k < i; ++k)
            if (finds_fight(finds->approach, &finds->items[i], &finds->items[k]))
                fighting |= 1u << i | 1u << k;
    uint32_t hidden = 0;
    for (uint32_t rest = fighting; rest; rest &= rest - 1)
        hidden |= (uint32_t)is_hidden(finds, &finds->items[__builtin_ctz(rest)]) << __builtin_ctz(rest);
    if (hidden == fighting)
        return;
    for (; hidden; hidden &= hidden - 1)
        finds->items[__builtin_ctz(hidden)].patch.point_count = 0;
}

static Find *deepest_find(Finds *finds) {
    Find *deepest = NULL;
    for (Find *find = finds->items; find < finds->items + finds->count; ++find)
        if (find->patch.point_count > 0 && (!deepest || find->deepest < deepest->deepest))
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
        if (find->patch.point_count == 0 || find->deepest > finds->approach->slop + float_max(closing, 0))
            continue;
        for (uint32_t i = 0; i < count; ++i)
            likeness = float_max(likeness, vec_dot(taken[i].patch.normal, find->patch.normal));
        if (likeness < least)
            least = likeness, best = find;
    }
    return best ? best : deepest_find(finds);
}

// Empties into `merged` every find of the seed's material that agrees with it. Their normals are averaged, since taking
// the deepest one's would make it jump whenever two are level.
static void merge_with(Finds *finds, const Find *seed, Find *merged) {
    *merged = *seed;
    Quad normal = quad_from(seed->patch.normal), lean = quad_splat(0), points[MAX_CANDIDATES];
    uint32_t count = 0;
    float weight = 0, deepest = seed->deepest;
    for (Find *find = finds->items; find < finds->items + finds->count; ++find) {
        Patch *patch = &find->patch;
        if (patch->point_count == 0 || find->material != merged->material ||
            !normals_agree(finds->approach, normal, quad_from(patch->normal)))
            continue;
        if (find->deepest < deepest)
            deepest = find->deepest, merged->patch.parts[0] = patch->parts[0];
        memcpy(&points[count], patch->points, sizeof patch->points);
        count += patch->point_count;
        lean += (quad_from(patch->normal) - normal) * find->weight;
        weight += find->weight;
        merged->kind = find->kind < merged->kind ? find->kind : merged->kind;
        merged->is_shield |= find->is_shield;
        patch->point_count = 0;
    }
    if (count == merged->patch.point_count)
        return;
    if (!quad_equal(lean, quad_splat(0))) {
        normal += lean / weight;
        merged->patch.normal = quad_vec(normal / quad_length(normal));
    }
    merged->triangle = NONE;
    merged->weight = weight;
    patch_choose_points(&merged->patch, points, count, finds->approach->slop);
}

static uint32_t merge_finds(Finds *finds, Find *merged, uint32_t limit) {
    if (!all_agree(finds)) {
        drop_hidden(finds);
        drop_shielded(finds);
    }
    uint32_t count = 0;
    for (; count < limit; ++count) {
        const Find *seed = count < limit / 2 ? deepest_find(finds) : most_unlike_find(finds, merged, count);
        if (!seed)
            break;
        merge_with(finds, seed, &merged[count]);
    }
    return count;
}

void finds_compact(Finds *finds) {
    Find merged[MAX_FINDS / 2];
    finds->count = merge_finds(finds, merged, COUNT_OF(merged));
    memcpy(finds->items, merged, finds->count * sizeof(Find));
}

uint32_t finds_finish(Finds *finds, Patch *patches) {
    Find merged[MAX_PATCHES];
    uint32_t count = merge_finds(finds, merged, MAX_PATCHES);
    for (uint32_t i = 0; i < count; ++i) {
        Patch *patch = &patches[i];
        *patch = merged[i].patch;
        patch->parts[1] = 0;
        Quad to_surface = quad_from(patch->normal) * -finds->approach->b->radius;
        for (uint32_t j = 0; j < patch->point_count; ++j)
            patch_set_point(patch, j, patch_point(patch, j) + to_surface + finds->origin);
    }
    return count;
}
