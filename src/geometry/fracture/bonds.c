// Two fragments are pressed together along the normal of the side that parts them best, until they overlap a little.
// Their bond is the shadow of what they then share.
#include "geometry/fracture/bonds.h"

#include "geometry/fracture/cell.h"
#include "geometry/geometry.h"

// As parts of the lesser fragment's length: how far they are pressed, and the widest gap.
#define PRESS 2e-4f
#define WIDEST_GAP 0.05f

// An edge that is pressed into something casts a shadow too, but no more than this many times as wide as the press.
#define EDGE_SHADOW 16

cn_status bonds_add(Memory *memory, Bonds *bonds, Bond bond, cn_error *error) {
    if (!buffer_grow(memory, &bonds->buffer, (size_t)bonds->count + 1, sizeof bond))
        return FAIL_MEMORY(error);
    *bond_at(bonds, bonds->count++) = bond;
    return CN_OK;
}

typedef struct Parting {
    float gap; // Negative in overlap.
    Vec normal;
} Parting;

// Of a's sides, with b at that pose. Any that is over the limit will do.
static Parting best_parting(const Geometry *a, const Geometry *b, Transform pose, float limit) {
    const Shape other = {.type = SHAPE_HULL, .scale = vec_splat(1), .geometry = b};
    Parting best = {-FLT_MAX, vec_splat(0)};
    for (uint32_t i = 0; i < hull_side_count(a) && best.gap <= limit; ++i) {
        HalfSpace side = hull_side(a, i);
        Vec normal = precise_round(side.normal);
        Vec lowest = transform_apply(pose, shape_support(&other, rot_unapply(pose.rotation, vec_negate(normal))));
        float gap = (float)height_over(side, precise_from(lowest));
        if (gap > best.gap)
            best = (Parting){gap, normal};
    }
    return best;
}

static void intersect(Cell *cell, const Geometry *a, const Geometry *b, Transform pose) {
    cell_from_hull(cell, a);
    for (uint32_t i = 0; i < hull_side_count(b) && cell->count > 0; ++i) {
        HalfSpace side = hull_side(b, i);
        Precise normal = precise_from(rot_apply(pose.rotation, precise_round(side.normal)));
        cell_clip(cell, (HalfSpace){normal, side.offset + precise_dot(normal, precise_from(pose.position))});
    }
}

// Its area is zero if there is none. The work is in a's frame.
static Bond bond_between(Cell *cell, const Fragment *a, const Fragment *b, float gap) {
    float lengths[2] = {bounds_longest_side(a->facets->bounds), bounds_longest_side(b->facets->bounds)};
    float length = float_min(lengths[0], lengths[1]);
    float noise = 16 * FLT_EPSILON * (vec_length(a->pose.position) + lengths[0] + lengths[1]);
    float press = float_max(PRESS * length, noise), limit = float_min(gap, WIDEST_GAP * length) + noise;
    Transform pose = transform_between(a->pose, b->pose);
    Parting parting = best_parting(a->facets, b->facets, pose, limit);
    if (parting.gap <= limit) {
        Parting other = best_parting(b->facets, a->facets, transform_invert(pose), limit);
        if (other.gap > parting.gap)
            parting = (Parting){other.gap, vec_negate(rot_apply(pose.rotation, other.normal))};
    }
    if (parting.gap > limit)
        return (Bond){0};
    float travel = float_max(parting.gap + press, 0);
    pose.position = vec_add_scaled(pose.position, parting.normal, -travel);
    intersect(cell, a->facets, b->facets, pose);
    if (cell->count == 0)
        return (Bond){0};
    float area = (float)cell_shadow(cell, precise_from(parting.normal));
    if (area < EDGE_SHADOW * press * (DIMENSION == 3 ? bounds_longest_side(cell_bounds(cell)) : 1))
        return (Bond){0};
    Vec centre = vec_add_scaled(precise_round(cell_measure(cell).centre), parting.normal, travel / 2);
    return (Bond){0, 0, area, transform_apply(a->pose, centre), rot_apply(a->pose.rotation, parting.normal)};
}

// What is too fine to be given facets has no bonds.
static cn_status try_with(Cell *cell, Fragments *fragments, const uint32_t ends[2], float gap, Bonds *bonds,
                          cn_error *error) {
    for (int end = 0; end < 2; ++end) {
        cn_status status = fragment_facet(fragments->memory, fragment_at(fragments, ends[end]), NULL);
        if (status != CN_OK)
            return status == CN_OUT_OF_MEMORY ? FAIL_MEMORY(error) : CN_OK;
    }
    Bond bond = bond_between(cell, fragment_at(fragments, ends[0]), fragment_at(fragments, ends[1]), gap);
    bond.a = ends[0], bond.b = ends[1];
    return cell->has_failed ? FAIL_MEMORY(error)
           : bond.area > 0  ? bonds_add(fragments->memory, bonds, bond, error)
                            : CN_OK;
}

cn_status bonds_try(Fragments *fragments, uint32_t a, uint32_t b, float gap, Bonds *bonds, cn_error *error) {
    Cell cell = {.memory = fragments->memory};
    cn_status status = try_with(&cell, fragments, (const uint32_t[]){a, b}, gap, bonds, error);
    cell_release(&cell);
    return status;
}

cn_status bonds_find(Fragments *fragments, uint32_t first, float gap, Bonds *bonds, cn_error *error) {
    if (fragments->count < first + 2)
        return CN_OK;
    size_t size = (fragments->count - first) * sizeof(Bounds);
    Bounds *bounds = memory_allocate(fragments->memory, size);
    if (!bounds)
        return FAIL_MEMORY(error);
    for (uint32_t i = first; i < fragments->count; ++i) {
        Bounds tight = fragment_bounds(fragment_at(fragments, i));
        bounds[i - first] = bounds_widen(tight, gap + 16 * FLT_EPSILON * vec_length(bounds_reach(tight, vec_splat(0))));
    }
    Cell cell = {.memory = fragments->memory};
    cn_status status = CN_OK;
    for (uint32_t a = first; a < fragments->count; ++a)
        for (uint32_t b = a + 1; status == CN_OK && b < fragments->count; ++b)
            if (bounds_overlap(bounds[a - first], bounds[b - first]))
                status = try_with(&cell, fragments, (const uint32_t[]){a, b}, gap, bonds, error);
    cell_release(&cell);
    memory_release(fragments->memory, bounds, size);
    return status;
}
