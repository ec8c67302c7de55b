// Drops the patches at seams, merges those that agree, and keeps the deepest, the soonest and the most unlike.
#include "geometry/meet/harvest.h"

#include "geometry/compound.h"

// Normals within 5 degrees can be merged, and those over 45 degrees apart are a floor's and a wall's.
#define MERGING_COSINE 0.996f
#define CROSSING_COSINE 0.7f

#define FOR_EACH_SHEAF(sheaf, harvest)                                                                     \
    for (Sheaf * (sheaf) = (harvest)->sheaves; (sheaf) < (harvest)->sheaves + (harvest)->count; ++(sheaf)) \
        if ((sheaf)->patch.point_count > 0)

// At speed even a slight crease has to be met with its own normal.
static bool normals_agree(const Approach *approach, Vec a, Vec b) {
    return vec_dot(a, b) > MERGING_COSINE && float_abs(vec_dot(vec_sub(a, b), approach->motion)) <= approach->slop;
}

// Whether it is likely to carry a load in this step.
static bool bears(const Approach *approach, const Sheaf *sheaf) {
    return sheaf->deepest <= approach->slop + float_max(-vec_dot(approach->motion, sheaf->patch.normal), 0);
}

// How far one of a shape's parts goes in a direction. FLT_MAX for a surface's.
static float height_of_part(const Shape *shape, uint32_t number, Vec direction) {
    Part part = shape_leaf(shape, number);
    if (!shape_is_convex(&part.shape))
        return FLT_MAX;
    Vec along = rot_unapply(part.pose.rotation, direction);
    return vec_dot(part.pose.position, direction) + vec_dot(shape_support(&part.shape, along), along) +
           part.shape.radius;
}

// While one contact holds the shapes apart along its normal, two parts that overlap no more along it can only slide
// past each other. This is what frees a crate that has sunk a hair into one tile from the side of the next.
static bool shields(const Approach *approach, const Sheaf *shield, const Sheaf *sheaf) {
    Vec normal = shield->patch.normal;
    float cosine = vec_dot(normal, sheaf->patch.normal);
    // A ball meets a seam at a slant, and cannot tip onto what is behind the shield as other shapes can.
    bool is_slanted =
        approach->b->type == SHAPE_BALL && cosine > 0 && cosine < 1 - FLT_EPSILON && shield->deepest < sheaf->deepest;
    if (sheaf->is_merged || !(float_abs(cosine) < CROSSING_COSINE || is_slanted))
        return false;
    float top = height_of_part(approach->a, sheaf->patch.parts[0], normal);
    if (top == FLT_MAX)
        return false;
    Vec down = rot_unapply(approach->pose.rotation, vec_negate(normal));
    float bottom = vec_dot(approach->pose.position, normal) - height_of_part(approach->b, sheaf->patch.parts[1], down);
    // Of a surface, what counts is the part that meets the other.
    if (bottom == -FLT_MAX) {
        bottom = FLT_MAX;
        for (uint32_t i = 0; i < sheaf->patch.point_count; ++i)
            bottom = float_min(bottom, vec_dot(sheaf->patch.points[i].position, normal));
    }
    return bottom - top >= float_min(shield->deepest, 0) - 0.1f * approach->slop &&
           (is_slanted || shield->deepest > -2 * approach->slop);
}

static void drop_shielded(Harvest *harvest) {
    const Approach *approach = harvest->approach;
    if (!shape_has_children(approach->a) && !shape_has_children(approach->b))
        return;
    FOR_EACH_SHEAF(shield, harvest) {
        if (shield->deepest > approach->slop)
            continue;
        FOR_EACH_SHEAF(sheaf, harvest) {
            if (shield->gate <= sheaf->gate && shield->gate != GATE_PASSED && shields(approach, shield, sheaf))
                sheaf->patch.point_count = 0;
        }
    }
}

static const Sheaf *deepest_sheaf(Harvest *harvest) {
    const Sheaf *deepest = NULL;
    FOR_EACH_SHEAF(sheaf, harvest) { deepest = !deepest || sheaf->deepest < deepest->deepest ? sheaf : deepest; }
    return deepest;
}

// Of those that are still some way off, the one that the motion reaches first; or NULL.
static const Sheaf *soonest_sheaf(Harvest *harvest) {
    const Sheaf *soonest = NULL;
    float least = 1;
    FOR_EACH_SHEAF(sheaf, harvest) {
        float closing = -vec_dot(harvest->approach->motion, sheaf->patch.normal);
        if (sheaf->deepest > harvest->approach->slop && sheaf->deepest < least * closing)
            least = sheaf->deepest / closing, soonest = sheaf;
    }
    return soonest;
}

// Any new normal counts for more than any distance. Among patches that only their materials keep apart, the distance
// spreads those that are taken over the whole contact.
static float unlikeness(const Sheaf *a, const Sheaf *b) {
    float turn = MERGING_COSINE - vec_dot(a->patch.normal, b->patch.normal);
    float distance = vec_length(vec_sub(a->patch.points[0].position, b->patch.points[0].position));
    return turn > 0 ? turn : -1 / (distance + 1e-6f);
}

// The deepest alone may all be on one side of a pit, and would leave the shape free to fall through the other.
static const Sheaf *most_unlike_sheaf(Harvest *harvest, const Sheaf *taken, uint32_t count) {
    const Sheaf *best = NULL;
    float greatest = -FLT_MAX;
    FOR_EACH_SHEAF(sheaf, harvest) {
        float least = bears(harvest->approach, sheaf) ? FLT_MAX : -FLT_MAX;
        for (uint32_t i = 0; i < count; ++i)
            least = float_min(least, unlikeness(&taken[i], sheaf));
        if (least > greatest)
            greatest = least, best = sheaf;
    }
    return best ? best : deepest_sheaf(harvest);
}

// Empties into `merged` every sheaf that agrees with the seed. Their normals are averaged, since taking the deepest
// one's would make it jump whenever two are level.
static void merge_with(Harvest *harvest, const Sheaf *seed, Sheaf *merged) {
    *merged = *seed;
    PatchPoint points[MAX_SHEAVES * MAX_POINTS];
    Vec normal = seed->patch.normal, lean = vec_splat(0);
    uint32_t count = 0;
    float weight = 0;
    FOR_EACH_SHEAF(sheaf, harvest) {
        Patch *patch = &sheaf->patch;
        if (sheaf->materials[0] != merged->materials[0] || sheaf->materials[1] != merged->materials[1] ||
            sheaf->gate != merged->gate || (sheaf != seed && !normals_agree(harvest->approach, normal, patch->normal)))
            continue;
        for (uint32_t i = 0; i < patch->point_count; ++i)
            points[count++] = patch->points[i];
        lean = vec_add_scaled(lean, vec_sub(patch->normal, normal), sheaf->weight);
        weight += sheaf->weight;
        if (sheaf->deepest < merged->deepest) {
            merged->deepest = sheaf->deepest;
            memcpy(merged->patch.parts, patch->parts, sizeof patch->parts);
        }
        patch->point_count = 0;
    }
    if (count == merged->patch.point_count)
        return;
    if (!vec_equal(lean, vec_splat(0)))
        merged->patch.normal = vec_direction(vec_add_scaled(normal, lean, 1 / weight));
    merged->weight = weight;
    merged->is_merged = true;
    patch_keep_best(&merged->patch, points, count, harvest->approach->slop);
}

// Leaves at most `limit`, which is at most half of what a harvest holds.
static void boil_down(Harvest *harvest, uint32_t limit) {
    Sheaf merged[MAX_SHEAVES / 2];
    drop_shielded(harvest);
    uint32_t count = 0;
    for (; count < limit; ++count) {
        const Sheaf *seed = count == 0 ? deepest_sheaf(harvest) : count == 1 ? soonest_sheaf(harvest) : NULL;
        if (!seed && count > 0)
            seed = most_unlike_sheaf(harvest, merged, count);
        if (!seed)
            break;
        merge_with(harvest, seed, &merged[count]);
    }
    memcpy(harvest->sheaves, merged, count * sizeof(Sheaf));
    harvest->count = count;
}

static PartLabel label_of_part(const Shape *shape, uint32_t number) {
    bool has_labels = shape_has_parts(shape) && (shape->geometry->material_count > 0 || shape->geometry->has_one_way);
    return has_labels ? shape_label(shape, number) : (PartLabel){0};
}

void harvest_add(Harvest *harvest, const Patch *patch) {
    const Approach *approach = harvest->approach;
    if (harvest->count == MAX_SHEAVES)
        boil_down(harvest, MAX_SHEAVES / 2);
    Sheaf *sheaf = &harvest->sheaves[harvest->count++];
    sheaf->patch = *patch;
    patch_shift_points(&sheaf->patch, approach->b->radius);
    PartLabel a = label_of_part(approach->a, patch->parts[0]), b = label_of_part(approach->b, patch->parts[1]);
    sheaf->materials[0] = a.material;
    sheaf->materials[1] = b.material;
    sheaf->deepest = FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        sheaf->deepest = float_min(sheaf->deepest, patch->points[i].separation);
    float nearness = approach->slop / (approach->slop + 10 * float_max(sheaf->deepest, 0) + FLT_MIN);
    sheaf->weight = nearness * nearness + FLT_EPSILON;
    sheaf->is_merged = false;
    sheaf->gate = !a.one_way && !b.one_way ? GATE_NONE : sheaf->deepest < -approach->slop ? GATE_PASSED : GATE_MET;
}

uint32_t harvest_finish(Harvest *harvest, Patch *patches) {
    if (harvest->count > 1)
        boil_down(harvest, MAX_PATCHES);
    for (uint32_t i = 0; i < harvest->count; ++i) {
        patches[i] = harvest->sheaves[i].patch;
        patch_shift_points(&patches[i], -harvest->approach->b->radius);
    }
    return harvest->count;
}
