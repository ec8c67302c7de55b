// Passes a compound's scale on to its children, and says which scales they can take.
//
// A child takes a scale that stretches it along its own axes. That is any even scale, any at all if it is turned by
// quarter turns, and one that is even across the axis of any other turn.
#include "geometry/compound.h"
#include "geometry/geometry.h"

#include <stdio.h>

// The sine of an angle that is put down to a quarter turn having been written to four decimals.
#define NEGLIGIBLE_SINE 5e-5f

enum { ALL_TIES = (1 << DIMENSION) - 1 };

static Vec child_axis(Rot rotation, int axis) { return vec_abs(rot_apply(rotation, vec_unit((uint32_t)axis))); }

// The compound's axis that one of a child's is nearest to.
static int nearest_axis(Rot rotation, int axis) {
    Vec along = child_axis(rotation, axis);
    int nearest = 0;
    for (int other = 1; other < DIMENSION; ++other)
        nearest = vec_axis(along, other) > vec_axis(along, nearest) ? other : nearest;
    return nearest;
}

Vec scale_of_child(Rot rotation, Vec scale) {
    if (vec_equal(scale, vec_splat(scale.x)))
        return scale;
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = vec_axis(scale, nearest_axis(rotation, axis));
    return vec_from_axes(axes);
}

Part compound_child(const Compound *compound, uint32_t index, Vec scale) {
    Part child = compound->children[index];
    if (!vec_equal(scale, vec_splat(1))) {
        child.shape = shape_scaled(child.shape, scale_of_child(child.pose.rotation, scale));
        child.pose.position = vec_mul(child.pose.position, scale);
    }
    return child;
}

static int next_axis(int axis) { return (axis + 1) % DIMENSION; }
static uint32_t tie_between(int a, int b) { return a == b ? 0 : 1u << (b == next_axis(a) ? a : b); }

static bool keeps_ties(uint32_t ties, Vec scale) {
    bool keeps = true;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float own = vec_axis(scale, axis);
        keeps &= !(ties >> axis & 1) || float_abs(own - vec_axis(scale, next_axis(axis))) <= 1e-5f * own;
    }
    return keeps;
}

// Those without which a scale would shear a child.
static uint32_t ties_of_turn(Rot rotation) {
    uint32_t ties = 0;
    for (int axis = 0; axis < DIMENSION; ++axis)
        for (int other = 0; other < DIMENSION; ++other)
            if (vec_axis(child_axis(rotation, axis), other) > NEGLIGIBLE_SINE)
                ties |= tie_between(nearest_axis(rotation, axis), other);
    return ties;
}

static ScaleLimits limits_of_shape(const Shape *shape) {
    if (shape->type == SHAPE_COMPOUND) {
        ScaleLimits limits = shape_compound(shape)->scale_limits;
        return (ScaleLimits){limits.ties, limits.least_size * vec_least(shape->scale)};
    }
    if (shape->type == SHAPE_GRID)
        return (ScaleLimits){0, grid_finest_step(shape)};
    Bounds bounds = shape_bounds(shape, (Transform){.rotation = ROT_IDENTITY});
    bool is_solid = shape_is_convex(shape) && shape->type != SHAPE_FACET;
    uint32_t ties = shape->type == SHAPE_DRUM ? tie_between(0, DIMENSION - 1) : 0;
    return (ScaleLimits){shape->radius > 0 ? ALL_TIES : ties,
                         is_solid ? vec_least(vec_sub(bounds.high, bounds.low)) : bounds_longest_side(bounds)};
}

ScaleLimits compound_find_scale_limits(const Compound *compound) {
    ScaleLimits limits = {0, FLT_MAX};
    for (const Part *child = compound->children; child < compound->children + compound->child_count; ++child) {
        Rot rotation = child->pose.rotation;
        ScaleLimits own = limits_of_shape(&child->shape);
        limits.least_size = float_min(limits.least_size, own.least_size);
        limits.ties |= ties_of_turn(rotation);
        for (int axis = 0; axis < DIMENSION; ++axis)
            if (own.ties >> axis & 1)
                limits.ties |= tie_between(nearest_axis(rotation, axis), nearest_axis(rotation, next_axis(axis)));
    }
    return limits;
}

static cn_status check_child(const ChildDef *def, Rot rotation, Vec scale, cn_error *error) {
    if (!keeps_ties(ties_of_turn(rotation), scale))
        return FAIL(error, CN_INVALID_ARGUMENT, "scale",
                    "would shear a %s; must be the same on the axes it is turned in",
                    shape_type_names[def->shape.type]);
    return shape_check_scale(&def->shape, vec_mul(def->shape.scale, scale_of_child(rotation, scale)), error);
}

// Ends the message with ", for child 4", to which each outer compound adds " of child 2".
static void name_child(cn_error *error, uint32_t index) {
    if (!error)
        return;
    size_t length = strlen(error->message);
    const char *joint = strstr(error->message, ", for child ") ? " of" : ", for";
    (void)snprintf(error->message + length, sizeof error->message - length, "%s child %u", joint, index);
}

cn_status compound_check_scale(const Geometry *geometry, Vec scale, cn_error *error) {
    const Compound *compound = as_compound(geometry);
    ScaleLimits limits = compound->scale_limits;
    if (keeps_ties(limits.ties, scale) && limits.least_size * vec_least(scale) >= (float)MIN_SHAPE_SIZE)
        return CN_OK;
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        cn_status status = check_child(&compound->defs[i], compound->children[i].pose.rotation, scale, error);
        if (status != CN_OK) {
            name_child(error, i);
            return status;
        }
    }
    return CN_OK;
}
