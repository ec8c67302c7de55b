// Takes compounds apart into fragments, and gives fragments flat sides.
#include "geometry/fracture/fragments.h"

#include "geometry/convex.h"

// Round shapes are sampled in this many directions round their equators, and half as many from pole to pole.
enum { LONGITUDES = DIMENSION == 3 ? 16 : 32, LATITUDES = DIMENSION == 3 ? LONGITUDES / 2 : 1 };
enum { MOST_SAMPLES = LONGITUDES * LATITUDES + 2 };

bool shape_can_split(const ShapeDef *shape) {
    const Compound *compound = as_compound(shape->geometry);
    for (uint32_t i = 0; compound && i < compound->child_count; ++i)
        if (!shape_can_split(&compound->defs[i].shape))
            return false;
    Shape resolved = shape_resolve(shape);
    return compound || (shape_is_convex(&resolved) && resolved.type != SHAPE_FACET);
}

static cn_status add_children(Fragments *fragments, const Fragment *whole, const Compound *compound, cn_error *error) {
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        const ChildDef *def = &compound->defs[i];
        Transform pose = compound_child(compound, i, whole->shape.scale).pose;
        Fragment child = {def->shape, transform_mul(whole->pose, pose),
                          def->material.value ? def->material : whole->material, whole->source, NULL};
        child.shape.scale = vec_mul(child.shape.scale, scale_of_child(pose.rotation, whole->shape.scale));
        TRY(fragments_add(fragments, child, error));
    }
    return CN_OK;
}

cn_status fragments_add(Fragments *fragments, Fragment fragment, cn_error *error) {
    if (as_compound(fragment.shape.geometry))
        return add_children(fragments, &fragment, as_compound(fragment.shape.geometry), error);
    if (fragments->count == CN_MAX_PIECES)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "pieces", "would come to over %d", CN_MAX_PIECES);
    if (!buffer_grow(fragments->memory, &fragments->buffer, fragments->count + 1, sizeof fragment))
        return FAIL_MEMORY(error);
    CN(geometry_retain)(fragment.shape.geometry);
    CN(geometry_retain)(fragment.facets);
    *fragment_at(fragments, fragments->count++) = fragment;
    return CN_OK;
}

void fragments_truncate(Fragments *fragments, uint32_t count) {
    while (fragments->count > count) {
        const Fragment *fragment = fragment_at(fragments, --fragments->count);
        CN(geometry_release)(fragment->shape.geometry);
        CN(geometry_release)(fragment->facets);
    }
}

void fragments_release(Fragments *fragments) {
    fragments_truncate(fragments, 0);
    buffer_release(fragments->memory, &fragments->buffer);
}

Bounds fragment_bounds(const Fragment *fragment) {
    Shape shape = shape_resolve(&fragment->shape);
    return shape_bounds(&shape, fragment->pose);
}

Solid fragment_solid(const Fragment *fragment) {
    Shape shape = shape_resolve(&fragment->shape);
    Solid solid = shape_solid(&shape);
    solid.centre = transform_apply(fragment->pose, solid.centre);
    return solid;
}

// No direction is along an axis, so that a flat side gives all its corners. In 2D the equator is the XY plane.
static Vec sample_direction(int longitude, int latitude) {
    float turn = ((float)longitude + 0.5f) * (2 * PI / LONGITUDES), tilt = ((float)latitude + 0.5f) * (PI / LATITUDES);
    float axes[3] = {cn_sin(tilt) * cn_cos(turn), cn_cos(tilt)};
    axes[DIMENSION - 1] = cn_sin(tilt) * cn_sin(turn);
    return vec_from_axes(axes);
}

static uint32_t sample_surface(const Shape *shape, Vec *points) {
    uint32_t count = 0;
    for (int longitude = 0; longitude < LONGITUDES; ++longitude) {
        for (int latitude = 0; latitude < LATITUDES; ++latitude) {
            Vec direction = sample_direction(longitude, latitude);
            points[count++] = vec_add_scaled(shape_support(shape, direction), direction, shape->radius);
        }
    }
    // The tip of a squat cone.
    for (int sign = -1; shape->type == SHAPE_DRUM && sign <= 1; sign += 2)
        if (shape->end_radii[sign > 0] == 0)
            points[count++] = vec_scale(vec_unit(1), (float)sign * (shape->half_height + shape->radius));
    return count;
}

// By Newton's method, for a number that is near one.
static float root_of(float number, int degree) {
    float root = 1;
    for (int round = 0; round < 12; ++round)
        root += (number / (degree == 3 ? root * root : root) - root) / (float)degree;
    return root;
}

// The samples are on the surface, so their hull is too small. A drum is only widened, and so keeps its ends.
static cn_status facet_round_shape(Memory *memory, const Shape *shape, Geometry **hull, cn_error *error) {
    Vec points[MOST_SAMPLES];
    uint32_t count = sample_surface(shape, points);
    TRY(CN(hull_create)(points, count, &memory->allocator, hull, error));
    Solid wanted = shape_solid(shape), small = ((const Hull *)*hull)->solid;
    CN(geometry_release)(*hull);
    Vec growth = vec_splat(root_of(wanted.volume / small.volume, DIMENSION - (shape->type == SHAPE_DRUM)));
    growth.y = shape->type == SHAPE_DRUM ? 1 : growth.y;
    for (uint32_t i = 0; i < count; ++i)
        points[i] = vec_add(wanted.centre, vec_mul(vec_sub(points[i], small.centre), growth));
    return CN(hull_create)(points, count, &memory->allocator, hull, error);
}

static cn_status facet_box(Memory *memory, const Shape *shape, Geometry **hull, cn_error *error) {
    Vec points[1 << DIMENSION];
    for (uint32_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec_mul(shape->half_extents,
                            vec_from_axes((const float[]){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}));
    return CN(hull_create)(points, COUNT_OF(points), &memory->allocator, hull, error);
}

static cn_status facet_scaled_hull(Memory *memory, const Shape *shape, Geometry **hull, cn_error *error) {
    uint32_t count = hull_vertex_count(shape_hull(shape));
    Vec *points = memory_allocate(memory, count * sizeof *points);
    if (!points)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; ++i)
        points[i] = vec_mul(hull_vertices(shape_hull(shape))[i], shape->scale);
    cn_status status = CN(hull_create)(points, count, &memory->allocator, hull, error);
    memory_release(memory, points, count * sizeof *points);
    return status;
}

cn_status fragment_facet(Memory *memory, Fragment *fragment, cn_error *error) {
    if (fragment->facets)
        return CN_OK;
    Shape shape = shape_resolve(&fragment->shape);
    bool is_round = shape.radius > 0 || shape.type == SHAPE_DRUM;
    if (!is_round && shape.type == SHAPE_HULL && !shape_is_scaled(&shape)) {
        CN(geometry_retain)(fragment->facets = shape.geometry);
        return CN_OK;
    }
    Geometry *hull;
    TRY((is_round                  ? facet_round_shape
         : shape.type == SHAPE_BOX ? facet_box
                                   : facet_scaled_hull)(memory, &shape, &hull, error));
    fragment->facets = hull;
    return CN_OK;
}
