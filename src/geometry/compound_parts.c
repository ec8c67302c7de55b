// A compound as an assembly of parts: its solid, the walk over its children, and what its numbers stand for.
#include "geometry/compound.h"

// A running mean of solids. Its weight is a double so that the last of a million children still counts in full.
typedef struct Blend {
    double weight;
    double centre[DIMENSION];
    double moments[INERTIA_NUMBERS]; // About the centre, for the whole weight.
} Blend;

static Vec blend_centre(const Blend *blend) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = (float)blend->centre[axis];
    return vec_from_axes(axes);
}

static void add_moments(Blend *blend, Inertia inertia, double weight) {
    float numbers[INERTIA_NUMBERS];
    memcpy(numbers, &inertia, sizeof numbers);
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        blend->moments[i] += weight * numbers[i];
}

// The parallel-axis term is taken between the two centres, so nothing large is subtracted.
static void blend_add(Blend *blend, double weight, Vec centre, Inertia inertia) {
    double share = weight / (blend->weight + weight);
    add_moments(blend, inertia, weight);
    add_moments(blend, inertia_of_point(vec_sub(centre, blend_centre(blend))), blend->weight * share);
    for (int axis = 0; axis < DIMENSION; ++axis)
        blend->centre[axis] += (vec_axis(centre, axis) - blend->centre[axis]) * share;
    blend->weight += weight;
}

static Inertia blend_inertia(const Blend *blend) {
    float numbers[INERTIA_NUMBERS];
    for (int i = 0; i < INERTIA_NUMBERS; ++i)
        numbers[i] = (float)(blend->moments[i] / blend->weight);
    Inertia inertia;
    memcpy(&inertia, numbers, sizeof numbers);
    return inertia;
}

static double power_of(double base, int exponent) {
    double product = 1;
    for (int i = 0; i < exponent; ++i)
        product *= base;
    return product;
}

// Stands for the extent of a thin shell, and is in proportion to it among shells of one form.
static double shell_weight(const Shape *shape) {
    Bounds bounds = shape_bounds(shape, (Transform){.rotation = ROT_IDENTITY});
    return power_of(vec_length(vec_sub(bounds.high, bounds.low)), DIMENSION - 1);
}

Solid compound_sum_solids(const Compound *compound, Vec scale) {
    Blend filled = {0}, shells = {0};
    float inner_radius = FLT_MAX;
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        Part child = compound_child(compound, i, scale);
        Solid solid = shape_solid(&child.shape);
        Vec centre = transform_apply(child.pose, solid.centre);
        Inertia inertia = inertia_rotate(solid.inertia, child.pose.rotation);
        if (solid.volume > 0)
            blend_add(&filled, solid.volume, centre, inertia);
        else
            blend_add(&shells, shell_weight(&child.shape), centre, inertia);
        inner_radius = float_min(inner_radius, solid.inner_radius);
    }
    const Blend *blend = filled.weight > 0 ? &filled : &shells;
    return (Solid){(float)filled.weight, blend_centre(blend), blend_inertia(blend), inner_radius};
}

static Solid compound_solid(const Shape *shape) {
    const Compound *compound = shape_compound(shape);
    float scale = shape->scale.x;
    if (!vec_equal(shape->scale, vec_splat(scale)))
        return compound_sum_solids(compound, shape->scale);
    const Solid *solid = &compound->solid;
    return (Solid){(float)(solid->volume * power_of(scale, DIMENSION)), vec_scale(solid->centre, scale),
                   inertia_scale(solid->inertia, scale * scale), solid->inner_radius * scale};
}

typedef struct Walk {
    const Shape *shape;
    PartVisit *visit;
    void *context;
} Walk;

static void visit_child(void *context, uint32_t index) {
    const Walk *walk = context;
    Part child = compound_child(shape_compound(walk->shape), index, walk->shape->scale);
    walk->visit(walk->context, &child);
}

static void compound_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const Compound *compound = shape_compound(shape);
    tree_beam(compound->nodes, compound->root, shape->scale, beam, visit_child, &(Walk){shape, visit, context});
}

static uint32_t child_with_number(const Compound *compound, uint32_t number) {
    if (compound->geometry.part_count == compound->child_count)
        return number;
    uint32_t low = 0, high = compound->child_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(compound->children[middle].number <= number ? &low : &high) = middle;
    }
    return low;
}

// Goes down through compounds only.
static Part holder_of(const Shape *shape, uint32_t number) {
    Part leaf = {*shape, {.rotation = ROT_IDENTITY}, 0};
    while (leaf.shape.type == SHAPE_COMPOUND) {
        const Compound *compound = shape_compound(&leaf.shape);
        Part child = compound_child(compound, child_with_number(compound, number - leaf.number), leaf.shape.scale);
        leaf = (Part){child.shape, transform_mul(leaf.pose, child.pose), leaf.number + child.number};
    }
    return leaf;
}

Part shape_leaf(const Shape *shape, uint32_t number) {
    Part leaf = holder_of(shape, number);
    if (leaf.shape.type != SHAPE_GRID)
        return leaf;
    Part box = grid_part(&leaf.shape, number - leaf.number);
    return (Part){box.shape, transform_mul(leaf.pose, box.pose), leaf.number + box.number};
}

uint32_t shape_pinpoint(const Shape *shape, uint32_t number, Vec point) {
    if (!shape_has_children(shape))
        return number;
    Part leaf = holder_of(shape, number);
    if (leaf.shape.type != SHAPE_GRID)
        return number;
    return leaf.number + grid_pinpoint(&leaf.shape, number - leaf.number, transform_unapply(leaf.pose, point));
}

static PartLabel compound_label(const Shape *shape, uint32_t number) {
    const Compound *compound = shape_compound(shape);
    uint32_t index = child_with_number(compound, number);
    Part child = compound_child(compound, index, shape->scale);
    PartLabel label = shape_label(&child.shape, number - child.number);
    label.child = index;
    label.material = label.material ? label.material : compound->defs[index].material.value;
    return label;
}

const Assembly compound_assembly = {compound_solid, compound_visit, compound_label};
