// Finds the planes that cut a shape, and chooses how to measure what they leave of it.
#include "geometry/compound.h"
#include "geometry/immersion/portion.h"

// A sum of parts that is this near to the whole is the whole.
#define NEARLY_ALL 0.999995f

static Immersion whole_of(const Shape *shape) {
    Solid solid = shape_solid(shape);
    return (Immersion){solid.volume, solid.centre};
}

static Immersion immersion_from(Portion portion, Vec origin) {
    return portion.volume > FLT_MIN
               ? (Immersion){portion.volume, vec_add_scaled(origin, portion.moment, 1 / portion.volume)}
               : (Immersion){0};
}

// The least and the greatest height of a shape along a unit vector, or beyond them if it has parts.
typedef struct Span {
    float low, high;
    Vec foot; // A point that is near the shape where it is lowest.
} Span;

static Span span_along(const Shape *shape, Vec normal) {
    if (shape_is_convex(shape) && shape->type != SHAPE_BOX) {
        Vec foot = shape_support(shape, vec_negate(normal));
        return (Span){vec_dot(normal, foot) - shape->radius,
                      vec_dot(normal, shape_support(shape, normal)) + shape->radius, foot};
    }
    Vec middle = vec_splat(0), half = shape->half_extents;
    if (shape->type != SHAPE_BOX) {
        Bounds bounds = shape->geometry->bounds;
        middle = vec_mul(vec_add(bounds.high, bounds.low), vec_scale(shape->scale, 0.5f));
        half = vec_mul(vec_sub(bounds.high, bounds.low), vec_scale(shape->scale, 0.5f));
    }
    float height = vec_dot(normal, middle), reach = vec_dot(vec_abs(normal), half) + shape->radius;
    return (Span){height - reach, height + reach, middle};
}

// A box whose plane cuts just the edges along one axis is a prism with a sloping top. In a box from -1 to 1 the top is
// at t = level - slopes . p, so the volume is the mean of (1 + t) / 2, and the moments are means of quadratics.
static bool cut_as_prism(Vec half_extents, HalfSpace space, Immersion *result) {
    Vec rises = vec_mul(space.normal, half_extents), sizes = vec_abs(rises);
    float greatest = -vec_least(vec_negate(sizes));
    if (!(float_abs(space.offset) + (vec_dot(sizes, vec_splat(1)) - greatest) < greatest))
        return false;
    float centre[DIMENSION], depth = 1 + space.offset / greatest, spread = 0, volume = depth / 2;
    int upright = 0;
    while (vec_axis(sizes, upright) < greatest)
        ++upright;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float slope = axis == upright ? 0 : vec_axis(rises, axis) / greatest;
        centre[axis] = -slope / (3 * depth);
        spread -= slope * centre[axis];
        volume *= 2 * vec_axis(half_extents, axis);
    }
    centre[upright] = ((depth + spread) / 2 - 1) * (vec_axis(rises, upright) / greatest);
    *result = (Immersion){volume, vec_mul(vec_from_axes(centre), half_extents)};
    return true;
}

// Facets say what share of a known part is inside, and how far from that part's centre. The shares of touching regions
// then add up to the known part, in volume and in moment.
static Immersion share_of(Immersion known, const Cones *cones) {
    Immersion gauge = immersion_from(cones->gauge, vec_splat(0)), inside = immersion_from(cones->inside, vec_splat(0));
    if (gauge.volume > 0)
        return (Immersion){known.volume * float_min(inside.volume / gauge.volume, 1),
                           vec_add(known.centre, vec_sub(inside.centre, gauge.centre))};
    // It is a sliver that the facets miss, and goes where its centre is.
    for (uint32_t i = cones->gauge_count; i < cones->count; ++i) {
        float height = height_over(cones->spaces[i], vec_sub(known.centre, cones->apex));
        known.volume *= height < 0 ? 1 : height > 0 ? 0 : 0.5f;
    }
    return known;
}

// Every one of the half spaces may cut the shape. `has_surface` says that the first is the surface.
static Immersion cut_leaf(const Shape *shape, const HalfSpace *spaces, uint32_t count, bool has_surface) {
    Immersion known;
    bool is_round = shape->radius > 0 || shape->type == SHAPE_DRUM || shape->type == SHAPE_TAPER;
    if (shape->type == SHAPE_BOX && !is_round && count == 1 && cut_as_prism(shape->half_extents, spaces[0], &known))
        return known;

    Vec near = shape_is_convex(shape) ? shape_support(shape, vec_negate(spaces[0].normal))
                                      : span_along(shape, spaces[0].normal).foot;
    Cones cones = {vec_add_scaled(near, spaces[0].normal, -height_over(spaces[0], near)),
                   {{spaces[0].normal, 0}},
                   count,
                   .gauge_count = NONE};
    for (uint32_t i = 1; i < count; ++i)
        cones.spaces[i] = (HalfSpace){spaces[i].normal, -height_over(spaces[i], cones.apex)};
    if (!is_round) {
        cones_add_shape(&cones, shape);
        return immersion_from(cones.inside, cones.apex);
    }
    cones.gauge_count = has_surface && has_round_portion(shape);
    known = cones.gauge_count ? immersion_from(round_portion(shape, &cones), cones.apex) : whole_of(shape);
    if (cones.gauge_count == count)
        return known;
    cones_add_shape(&cones, shape);
    return share_of(known, &cones);
}

// A floor may be the surface of other water, so the part below it is found just as that water finds it, and taken away.
static Immersion cut_between_levels(const Shape *shape, HalfSpace *spaces, uint32_t count, uint32_t floor,
                                    bool has_surface) {
    HalfSpace below = {vec_negate(spaces[floor].normal), -spaces[floor].offset};
    for (uint32_t i = floor + 1; i < count; ++i)
        spaces[i - 1] = spaces[i];
    Immersion upper = count > 1 ? cut_leaf(shape, spaces, count - 1, has_surface) : whole_of(shape);
    for (uint32_t i = count - 1; i > 0 && !has_surface; --i)
        spaces[i] = spaces[i - 1];
    spaces[0] = below;
    Immersion lower = cut_leaf(shape, spaces, count - has_surface, true);
    if (!(lower.volume < NEARLY_ALL * upper.volume))
        return (Immersion){0};
    Portion rest = {upper.volume, vec_splat(0)};
    portion_add(&rest, -lower.volume, vec_sub(lower.centre, upper.centre));
    return immersion_from(rest, upper.centre);
}

static Immersion cut_compound(const Shape *shape, const HalfSpace *spaces, uint32_t count) {
    const Compound *compound = shape_compound(shape);
    double volume = 0, moments[DIMENSION] = {0};
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        Part child = compound_child(compound, i, shape->scale);
        Immersion part = shape_immersion(&child.shape, child.pose, spaces, count);
        volume += part.volume;
        for (int axis = 0; axis < DIMENSION; ++axis)
            moments[axis] += (double)part.volume * vec_axis(part.centre, axis);
    }
    float centre[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        centre[axis] = volume > 0 ? (float)(moments[axis] / volume) : 0;
    return (Immersion){(float)volume, vec_from_axes(centre)};
}

// Takes half spaces in the shape's frame.
static Immersion immerse_in_frame(const Shape *shape, const HalfSpace *spaces, uint32_t count) {
    HalfSpace cutting[MAX_HALF_SPACES];
    uint32_t cut_count = 0, floor = NONE;
    bool has_surface = false;
    for (uint32_t i = 0; i < count; ++i) {
        Span span = span_along(shape, spaces[i].normal);
        if (!(span.low < spaces[i].offset))
            return (Immersion){0};
        if (span.high <= spaces[i].offset)
            continue;
        has_surface |= i == 0;
        floor = vec_equal(spaces[i].normal, vec_negate(spaces[0].normal)) ? cut_count : floor;
        cutting[cut_count++] = spaces[i];
    }
    if (cut_count == 0)
        return whole_of(shape);
    if (shape_is_convex(shape))
        return floor != NONE && has_round_portion(shape)
                   ? cut_between_levels(shape, cutting, cut_count, floor, has_surface)
                   : cut_leaf(shape, cutting, cut_count, has_surface);
    Immersion whole = whole_of(shape);
    if (whole.volume == 0)
        return whole;
    Immersion part = shape->type == SHAPE_COMPOUND ? cut_compound(shape, spaces, count)
                     : shape->type == SHAPE_GRID   ? grid_immersion(shape, spaces, count)
                                                   : cut_leaf(shape, cutting, cut_count, has_surface);
    return part.volume < NEARLY_ALL * whole.volume ? part : whole;
}

Immersion shape_immersion(const Shape *shape, Transform pose, const HalfSpace *spaces, uint32_t count) {
    if (shape->type == SHAPE_PLANE || (shape->type == SHAPE_FACET && !has_round_portion(shape)))
        return (Immersion){0};
    HalfSpace local[MAX_HALF_SPACES];
    for (uint32_t i = 0; i < count; ++i)
        local[i] = (HalfSpace){rot_unapply(pose.rotation, spaces[i].normal), -height_over(spaces[i], pose.position)};
    Immersion part = immerse_in_frame(shape, local, count);
    return part.volume > 0 ? (Immersion){part.volume, transform_apply(pose, part.centre)} : (Immersion){0};
}
