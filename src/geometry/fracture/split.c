// Each fragment is split by itself, in its own frame. A site whose cell would be a sliver of it is struck off, so that
// the neighbouring cells grow into that room and no volume is lost.
#include "geometry/fracture/split.h"

#include "base/sort.h"
#include "geometry/fracture/cell.h"
#include "geometry/geometry.h"

typedef struct Splitter {
    const FractureDef *def;
    Precise *all, *sites; // The second are those that bear on the fragment in hand, in its frame.
    uint64_t *order;
    uint32_t count;
    Cell cell;
} Splitter;

// In doubles, so that two sites that are far off and close together keep the wall between them.
static Precise seen_from(Transform pose, Precise point) {
    Precise arm = precise_sub(point, precise_from(pose.position));
    double axes[3] = {0};
    for (uint32_t axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = precise_dot(arm, precise_from(rot_apply(pose.rotation, vec_unit(axis))));
    return (Precise){axes[0], axes[1], axes[2]};
}

// No point of the fragment is nearest to a site that is farther from its middle than the nearest by more than its
// width.
static void gather_sites(Splitter *splitter, const Fragment *fragment) {
    Bounds bounds = fragment->facets->bounds;
    Precise middle = precise_from(vec_scale(vec_add(bounds.low, bounds.high), 0.5f));
    uint32_t total = sites_needed(splitter->def);
    double nearest = DBL_MAX, width = vec_length(vec_sub(bounds.high, bounds.low));
    for (uint32_t i = 0; i < total; ++i) {
        splitter->sites[i] = seen_from(fragment->pose, splitter->all[i]);
        double distance = precise_length(precise_sub(splitter->sites[i], middle));
        nearest = distance < nearest ? distance : nearest;
    }
    splitter->count = 0;
    for (uint32_t i = 0; i < total; ++i)
        if (precise_length(precise_sub(splitter->sites[i], middle)) <= nearest + width)
            splitter->sites[splitter->count++] = splitter->sites[i];
}

// The bits of a positive float are in its order.
static void sort_by_distance(Splitter *splitter, Precise from) {
    for (uint32_t i = 0; i < splitter->count; ++i) {
        float square = (float)precise_square(precise_sub(splitter->sites[i], from));
        uint32_t bits;
        memcpy(&bits, &square, sizeof bits);
        splitter->order[i] = (uint64_t)bits << 32 | i;
    }
    sort_words(splitter->order, splitter->count);
}

// It clips by the nearest sites first, until the rest are too far off to matter. Of two at one place, the last has it.
static void carve_cell(Splitter *splitter, const Fragment *fragment, uint32_t own) {
    Cell *cell = &splitter->cell;
    Precise site = splitter->sites[own];
    cell_from_hull(cell, fragment->facets);
    sort_by_distance(splitter, site);
    double reach = DBL_MAX;
    for (uint32_t i = 0; i < splitter->count && cell->count > 0; ++i) {
        uint32_t other = (uint32_t)splitter->order[i];
        Precise apart = precise_sub(splitter->sites[other], site);
        double distance = precise_length(apart);
        if (0.499 * distance > reach)
            return;
        if (distance == 0) {
            cell->count = other > own ? 0 : cell->count;
            continue;
        }
        Precise normal = precise_scale(apart, 1 / distance);
        if (cell_clip(cell, (HalfSpace){normal, precise_dot(normal, site) + distance / 2}))
            reach = cell_reach(cell, site);
    }
}

// The width of a cube or a ball that has as much volume for its surface. A sheet's is its thickness times DIMENSION.
static double stoutness(const Cell *cell) {
    CellSize size = cell_measure(cell);
    return size.surface > 0 ? 2 * DIMENSION * size.volume / size.surface : 0;
}

// Pieces of a pane cannot be stouter than it is. Below the floor, a hull could not be made of them.
static void strike_off_slivers(Splitter *splitter, const Fragment *fragment) {
    Cell *cell = &splitter->cell;
    cell_from_hull(cell, fragment->facets);
    if (cell->has_failed)
        return;
    float least_size = splitter->def->least_size;
    double least = float_max(0.5f * float_min(least_size, (float)stoutness(cell)),
                             (float)(10 * MIN_SHAPE_SIZE + 100 * cell->tolerance));
    for (uint32_t i = 0; i < splitter->count && splitter->count > 1;) {
        carve_cell(splitter, fragment, i);
        if (cell->count > 0 && stoutness(cell) >= least && bounds_longest_side(cell_bounds(cell)) >= least_size)
            ++i;
        else
            memmove(&splitter->sites[i], &splitter->sites[i + 1], (--splitter->count - i) * sizeof(Precise));
    }
}

static cn_status add_cell(Cell *cell, const Fragment *whole, Fragments *pieces, cn_error *error) {
    if (cell->count == 0)
        return FAIL_MEMORY(error);
    Vec centre = precise_round(cell_measure(cell).centre);
    Geometry *hull;
    TRY(cell_to_hull(cell, centre, &hull, error));
    Fragment piece = {CN(hull)(hull),
                      {transform_apply(whole->pose, centre), whole->pose.rotation},
                      whole->material,
                      whole->source,
                      hull};
    cn_status status = shape_check(&piece.shape, error);
    if (status == CN_OK)
        status = fragments_add(pieces, piece, error);
    CN(geometry_release)(hull);
    return status;
}

// It gives CN_INVALID_ARGUMENT if the fragment is to stay whole, as the hull builder does.
static cn_status split_fragment(Splitter *splitter, const Fragment *fragment, Fragments *pieces, cn_error *error) {
    gather_sites(splitter, fragment);
    strike_off_slivers(splitter, fragment);
    if (splitter->cell.has_failed)
        return FAIL_MEMORY(error);
    if (splitter->count < 2)
        return CN_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < splitter->count; ++i) {
        carve_cell(splitter, fragment, i);
        TRY(add_cell(&splitter->cell, fragment, pieces, error));
    }
    return CN_OK;
}

static cn_status split_each(Splitter *splitter, const Fragments *fragments, Fragments *pieces, cn_error *error) {
    sites_choose(fragments, splitter->def, splitter->all);
    for (uint32_t i = 0; i < fragments->count; ++i) {
        uint32_t before = pieces->count;
        cn_error cause;
        cn_status status = split_fragment(splitter, fragment_at(fragments, i), pieces, &cause);
        if (status == CN_INVALID_ARGUMENT) {
            fragments_truncate(pieces, before);
            status = fragments_add(pieces, *fragment_at(fragments, i), &cause);
        }
        if (status != CN_OK && error)
            *error = cause;
        TRY(status);
    }
    return CN_OK;
}

cn_status fragments_split(Fragments *fragments, const FractureDef *def, Fragments *pieces, cn_error *error) {
    Memory *memory = fragments->memory;
    for (uint32_t i = 0; i < fragments->count; ++i)
        TRY(fragment_facet(memory, fragment_at(fragments, i), error));
    size_t count = sites_needed(def), size = 2 * count * (sizeof(Precise) + sizeof(uint64_t));
    Precise *block = memory_allocate(memory, size);
    if (!block)
        return FAIL_MEMORY(error);
    Splitter splitter = {def, block, block + count, (uint64_t *)(block + 2 * count), .cell.memory = memory};
    cn_status status = split_each(&splitter, fragments, pieces, error);
    cell_release(&splitter.cell);
    memory_release(memory, block, size);
    return status;
}
