// Chooses the axis along which two facets part.
//
// It is the separating axis test, with two changes. An axis that points into a closed surface is left out, as if each
// outer facet were the lid of a prism. And an axis counts only where both surfaces really have that normal.
#include "geometry/meet/plate_pair.h"

#include "geometry/advance.h"

enum { MAX_AXES = 2 * (2 + 2 * DIMENSION + MAX_EDGE_AXES) };

// A face this near to square with an axis does not say by itself which side of it is meant.
#define UPRIGHT_COSINE 0.3f

typedef enum AxisKind { FACE_OF_A, FACE_OF_B, EDGES } AxisKind;

typedef struct PlateAxis {
    Vec normal; // From a towards b.
    float separation;
    AxisKind kind;
    bool is_barred; // It points into a solid.
    bool is_tried;
} PlateAxis;

typedef struct Axes {
    PlateAxis items[MAX_AXES];
    uint32_t count;
    float apart, best; // The greatest separation of all, and of those that are not barred.
} Axes;

#define FOR_EACH_AXIS(axis, axes) \
    for (PlateAxis * (axis) = (axes)->items; (axis) < (axes)->items + (axes)->count; ++(axis))

static void add_line(Axes *axes, const Plate *a, const Plate *b, Vec normal, AxisKind kind) {
    if (kind == EDGES &&
        float_max(float_abs(vec_dot(normal, a->normal)), float_abs(vec_dot(normal, b->normal))) > 1 - 4 * FLT_EPSILON)
        return;
    float low_a = FLT_MAX, high_a = -FLT_MAX, low_b = FLT_MAX, high_b = -FLT_MAX;
    for (int i = 0; i < DIMENSION; ++i) {
        float of_a = vec_dot(a->corners[i], normal), of_b = vec_dot(b->corners[i], normal);
        low_a = float_min(low_a, of_a), high_a = float_max(high_a, of_a);
        low_b = float_min(low_b, of_b), high_b = float_max(high_b, of_b);
    }
    axes->items[axes->count++] = (PlateAxis){normal, low_b - high_a, kind, false, false};
    axes->items[axes->count++] = (PlateAxis){vec_negate(normal), low_a - high_b, kind, false, false};
    axes->apart = float_max(axes->apart, float_max(low_b - high_a, low_a - high_b));
}

// Stops early, and returns false, once an axis shows them to be `enough` apart.
static bool list_axes(Axes *axes, const Plate *a, const Plate *b, float enough) {
    axes->count = 0;
    axes->apart = -FLT_MAX;
    add_line(axes, a, b, a->normal, FACE_OF_A);
    add_line(axes, a, b, b->normal, FACE_OF_B);
    for (int i = 0; i < DIMENSION && axes->apart < enough; ++i) {
        add_line(axes, a, b, a->sides[i], EDGES);
        add_line(axes, a, b, b->sides[i], EDGES);
    }
    Vec across[MAX_EDGE_AXES];
    uint32_t count = axes->apart < enough ? plates_edge_axes(a, b, across) : 0;
    for (uint32_t i = 0; i < count; ++i)
        add_line(axes, a, b, across[i], EDGES);
    return axes->apart < enough;
}

bool plates_cross(const Plate *a, const Plate *b) {
    Axes axes;
    return list_axes(&axes, a, b, 0);
}

// Moves b by the lead.
static void advance_axes(Axes *axes, Vec lead) {
    axes->apart = axes->best = -FLT_MAX;
    FOR_EACH_AXIS(axis, axes) {
        axis->separation += vec_dot(lead, axis->normal);
        axes->apart = float_max(axes->apart, axis->separation);
        axes->best = axis->is_barred ? axes->best : float_max(axes->best, axis->separation);
    }
}

// As find_impact, in closed form, since a straight motion leaves the axes as they are. Returns false for a miss.
static bool find_lead(Axes *axes, const PlatePair *pair, Vec *lead) {
    const Approach *approach = pair->approach;
    float touching = pair->skin + touching_gap(approach), aim = pair->skin + 0.5f * touching_gap(approach);
    float fraction = 0;
    *lead = vec_splat(0);
    if (axes->best <= touching)
        return true;
    FOR_EACH_AXIS(axis, axes) {
        float closing = -vec_dot(approach->motion, axis->normal);
        if (axis->is_barred || axis->separation <= touching)
            continue;
        if (axis->separation - pair->skin >= closing)
            return axes->best - pair->skin < approach->margin && axis->separation >= axes->best - approach->slop;
        fraction = float_max(fraction, (axis->separation - aim) / closing);
    }
    *lead = vec_scale(approach->motion, fraction);
    advance_axes(axes, *lead);
    return axes->best <= touching;
}

static bool is_offered(const PlatePair *pair, Vec normal) {
    return surface_offers(pair->a.surface, pair->a.corners, rot_unapply(pair->a.rotation, normal)) &&
           surface_offers(pair->b.surface, pair->b.corners, rot_unapply(pair->b.rotation, vec_negate(normal)));
}

// Whether the axis would pull the smaller surface's middle through, where nothing else says that this is the way out.
static bool is_backwards(const PlatePair *pair, const Axes *axes, Vec normal) {
    const PlateSide *smaller = pair->middle_sign > 0 ? &pair->b : &pair->a;
    const PlateSide *larger = pair->middle_sign > 0 ? &pair->a : &pair->b;
    if ((axes->apart > 0 && !pair->is_tangled && !smaller->is_outer) ||
        (smaller->is_outer && float_abs(vec_dot(smaller->plate.normal, normal)) > UPRIGHT_COSINE) ||
        (larger->is_outer && float_abs(vec_dot(larger->plate.normal, normal)) > UPRIGHT_COSINE) ||
        (axes->apart > 0 && axes->best >= axes->apart && smaller->is_outer))
        return false;
    float height = -FLT_MAX;
    for (int i = 0; i < DIMENSION; ++i)
        height =
            float_max(height, pair->middle_sign * vec_dot(normal, vec_sub(pair->middle, larger->plate.corners[i])));
    return height < 0;
}

// Whether they overlap by only a hair past a real rim, across the normal. A shape that has sunk a little into a table
// is then not held back by the inside of the table's skirt.
static bool only_graze(const PlatePair *pair, Axes *axes, Vec normal) {
    float hair = 0.5f * float_min(pair->approach->slop, pair->thickness);
    FOR_EACH_AXIS(axis, axes) {
        if (!axis->is_barred && axis->separation > -hair && axis->separation < 0 &&
            float_abs(vec_dot(axis->normal, normal)) < UPRIGHT_COSINE && is_offered(pair, axis->normal))
            return true;
    }
    return false;
}

// The best that is left. A face wins a near tie, since it gives more points and a normal that does not wander.
static PlateAxis *next_axis(Axes *axes, float least_face, float least_edges, float bias) {
    PlateAxis *next = NULL;
    float greatest = -FLT_MAX;
    FOR_EACH_AXIS(axis, axes) {
        float score = axis->separation + (axis->kind == EDGES ? 0 : axis->kind == FACE_OF_A ? bias : 0.5f * bias);
        if (!axis->is_barred && !axis->is_tried && score > greatest &&
            axis->separation >= (axis->kind == EDGES ? least_edges : least_face))
            greatest = score, next = axis;
    }
    return next;
}

static bool choose_axis(const PlatePair *pair, Axes *axes, Patch *patch) {
    float slop = pair->approach->slop, bias = 0.1f * slop;
    // An axis that is much deeper than the facets' own overlap would part them the long way round.
    float least = float_max(2 * axes->best - slop, float_min(2 * axes->apart - slop, -pair->thickness));
    least = axes->best > 0 ? axes->best - bias : axes->apart > 0 ? float_max(least, -pair->thickness) : least;
    float least_face = vec_equal(patch->lead, vec_splat(0)) ? least : float_min(least, -slop);
    bool is_deep = axes->apart < -2 * slop;
    for (PlateAxis *axis; (axis = next_axis(axes, least_face, least, bias));) {
        axis->is_tried = true;
        patch->normal = axis->normal;
        if (is_backwards(pair, axes, axis->normal) ||
            !((is_deep && axis->kind != EDGES) || is_offered(pair, axis->normal)))
            continue;
        if (only_graze(pair, axes, axis->normal))
            return false;
        if (axis->kind == EDGES)
            plate_point_on_edges(pair, axis->separation - vec_dot(patch->lead, axis->normal), patch);
        else
            plate_points_on_face(pair, axis->kind == FACE_OF_B, patch);
        if (patch->point_count > 0)
            return true;
    }
    return false;
}

bool plates_touch(const PlatePair *pair, Patch *patch, float *gap) {
    const Approach *approach = pair->approach;
    const Plate *a = &pair->a.plate, *b = &pair->b.plate;
    Axes axes;
    bool is_near = list_axes(&axes, a, b, approach->margin + pair->skin + vec_length(approach->motion));
    *gap = axes.apart - pair->skin;
    if (!is_near)
        return false;
    FOR_EACH_AXIS(axis, &axes) {
        axis->is_barred = (pair->a.is_outer && vec_dot(axis->normal, a->normal) < -LEANING_SINE) ||
                          (pair->b.is_outer && vec_dot(axis->normal, b->normal) > LEANING_SINE) ||
                          (pair->is_tangled && is_backwards(pair, &axes, axis->normal));
    }
    advance_axes(&axes, vec_splat(0));
    if (!find_lead(&axes, pair, &patch->lead))
        return false;
    return (axes.best >= axes.apart || axes.apart <= pair->thickness) && choose_axis(pair, &axes, patch);
}
