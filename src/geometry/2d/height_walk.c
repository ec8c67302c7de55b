// Walks a beam over a 2D height field from near to far, passing over each run of cells whose heights it misses.
#include "geometry/2d/line.h"

typedef struct Walk {
    const Shape *shape;
    const HeightField *field;
    Beam *beam;
    float width;          // Of a cell.
    Bounds start;         // The beam's bounds, widened by more than rounding.
    uint32_t first, last; // The cells that it may pass over.
    PartVisit *visit;
    void *context;
} Walk;

// The fractions of its motion between which the beam is over a run, before its limit is applied.
typedef struct Stay {
    float enter, leave;
} Stay;

static Stay stay_over(const Walk *walk, int level, uint32_t run) {
    float speed = walk->beam->motion.x;
    if (speed == 0)
        return (Stay){0, FLT_MAX};
    float left = (float)(run << (RUN_BITS * level)) * walk->width - walk->start.high.x;
    float right = (float)((run + 1) << (RUN_BITS * level)) * walk->width - walk->start.low.x;
    return (Stay){float_max((speed > 0 ? left : right) / speed, 0), (speed > 0 ? right : left) / speed};
}

static bool meets_heights(const Walk *walk, HeightRange range, Stay stay) {
    float rise = walk->beam->motion.y, scale = walk->shape->scale.y;
    float early = rise * stay.enter, late = rise * float_clamp(stay.leave, 0, walk->beam->limit);
    return walk->start.low.y + float_min(early, late) <= range.high * scale &&
           walk->start.high.y + float_max(early, late) >= range.low * scale && range.low <= range.high;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes RUN_LEVELS deep at most.
static void walk_runs(const Walk *walk, int level, uint32_t first, uint32_t last) {
    first = uint_max(first, walk->first >> (RUN_BITS * level));
    last = uint_min(last, walk->last >> (RUN_BITS * level));
    ++walk->beam->node_count;
    for (uint32_t i = first; i <= last; ++i) {
        uint32_t run = walk->beam->motion.x < 0 ? last - (i - first) : i;
        Stay stay = stay_over(walk, level, run);
        if (stay.enter > walk->beam->limit)
            return;
        if (!meets_heights(walk, height_field_range(walk->field, level, run), stay))
            continue;
        if (level > 0) {
            walk_runs(walk, level - 1, run << RUN_BITS, ((run + 1) << RUN_BITS) - 1);
        } else {
            Part part = line_part(walk->shape, run);
            walk->visit(walk->context, &part);
        }
    }
}

static uint32_t cell_at(const Walk *walk, float x) {
    return (uint32_t)float_clamp(x / walk->width, 0, (float)(walk->shape->geometry->part_count - 1));
}

static void height_field_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const HeightField *field = (const HeightField *)shape->geometry;
    Bounds own = {vec_mul(shape->geometry->bounds.low, shape->scale),
                  vec_mul(shape->geometry->bounds.high, shape->scale)};
    // Enough that no rounding, here or in a visitor, hides a hit. The beam goes no farther than the field does.
    Bounds both = bounds_merge(own, beam->bounds);
    float margin = FRAME_ROUNDING * (vec_dot(vec_max(vec_abs(both.low), vec_abs(both.high)), vec_splat(2)) + 1);
    Walk walk = {.shape = shape,
                 .field = field,
                 .beam = beam,
                 .width = field->cell_size * shape->scale.x,
                 .start = bounds_widen(beam->bounds, margin),
                 .visit = visit,
                 .context = context};
    Bounds all = bounds_sweep(walk.start, vec_scale(beam->motion, beam->limit));
    if (beam->limit < 0 || !bounds_overlap(all, own))
        return;
    walk.first = cell_at(&walk, all.low.x);
    walk.last = cell_at(&walk, all.high.x);
    int level = 0;
    while ((walk.last - walk.first) >> (RUN_BITS * (level + 1)) > 0)
        ++level;
    walk_runs(&walk, level, 0, NONE);
}

const Assembly height_field_assembly = {.solid = line_solid, .visit = height_field_visit, .label = line_label};
