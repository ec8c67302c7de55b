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
    bool is_barred;  // It points into a solid.
    bool is_through; // It would pull one through the other, so it does not show them to be apart where they are.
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
    axes->items[axes->count++] = (PlateAxis){normal, low_b - high_a, kind, false, false, false};
    axes->items[axes->count++] = (PlateAxis){vec_negate(normal), low_a - high_b, kind, false, false, false};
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

bool plates_cross(const Plate *a, const Plate *b, float depth) {
    Axes axes;
    return list_axes(&axes, a, b, -depth);
}

// Moves b by the lead.
static void advance_axes(Axes *axes, Vec lead) {
    axes->apart = axes->best = -FLT_MAX;
    FOR_EACH_AXIS(axis, axes) {
        axis->separation += vec_dot(lead, axis->normal);
        if (!axis->is_through || !vec_equal(lead, vec_splat(0)))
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

static bool side_offers(const PlateSide *side, Vec outward) {
    return surface_offers(side->surface, side->corners, rot_unapply(side->rotation, outward));
}

static bool is_offered(const PlatePair *pair, Vec normal) {
    return side_offers(&pair->a, normal) && side_offers(&pair->b, vec_negate(normal));
}

static const PlateSide *larger_side(const PlatePair *pair) { return pair->is_b_smaller ? &pair->a : &pair->b; }

static bool tells_the_way(const PlateSide *side, Vec normal) {
    return side->is_outer && float_abs(vec_dot(side->plate.normal, normal)) > UPRIGHT_COSINE;
}

// Whether the axis would pull the smaller surface's middle through the other's facet.
static bool is_backwards(const PlatePair *pair, Vec normal) {
    Vec towards = pair->is_b_smaller ? normal : vec_negate(normal);
    bool is_behind = true;
    for (int i = 0; i < DIMENSION; ++i)
        is_behind &= vec_dot(towards, vec_sub(pair->middle, larger_side(pair)->plate.corners[i])) < 0;
    return is_behind;
}

// A hook may well pull against its middle, but only with a face that it really has. Where the surface carries on, the
// facet is part of a wall that has gone through, and counts as crossing even if it has just gone wholly through.
static bool pulls_through(const PlatePair *pair, const PlateAxis *axis) {
    float slop = pair->approach->slop;
    if ((axis->separation >= slop && !pair->is_tangled) || tells_the_way(&pair->a, axis->normal) ||
        tells_the_way(&pair->b, axis->normal) || !is_backwards(pair, axis->normal))
        return false;
    return pair->is_tangled || axis->separation < -2 * slop ||
           !side_offers(pair->is_b_smaller ? &pair->b : &pair->a,
                        pair->is_b_smaller ? vec_negate(axis->normal) : axis->normal);
}

static void bar_axes(Axes *axes, const PlatePair *pair) {
    FOR_EACH_AXIS(axis, axes) {
        axis->is_barred = (pair->a.is_outer && vec_dot(axis->normal, pair->a.plate.normal) < -LEANING_SINE) ||
                          (pair->b.is_outer && vec_dot(axis->normal, pair->b.plate.normal) > LEANING_SINE);
        if (axis->is_barred) {
            axis->is_through = pair->is_tangled && is_backwards(pair, axis->normal);
        } else if (pulls_through(pair, axis)) {
            axis->is_barred = true;
            axis->is_through = pair->is_tangled || axis->separation < pair->approach->slop;
        }
    }
}

// Whether they overlap by only a hair past a real rim, across the normal. A shape that has sunk a little into a table
// is then not held back by the inside of the table's skirt. Sheets rest apart, and so have not sunk unless they cross.
static bool only_graze(const PlatePair *pair, Axes *axes, Vec normal) {
    if (pair->skin > 0 && !pair->is_tangled)
        return false;
    float hair = 0.5f * float_min(pair->approach->slop, pair->thickness);
    FOR_EACH_AXIS(axis, axes) {
        if (!axis->is_barred && axis->separation > -hair && axis->separation < 0 &&
            float_abs(vec_dot(axis->normal, normal)) < UPRIGHT_COSINE && is_offered(pair, axis->normal))
            return true;
    }
    return false;
}

// The least separation at which each kind of axis is still worth trying.
typedef struct Floors {
    float of[EDGES + 1];
} Floors;

static AxisKind face_of_larger(const PlatePair *pair) { return pair->is_b_smaller ? FACE_OF_A : FACE_OF_B; }

static Floors floors_of(const PlatePair *pair, const Axes *axes, Vec lead, float bias) {
    float slop = pair->approach->slop;
    // An axis that is much deeper than the best would part them the long way round.
    float least = axes->best > 0 ? axes->best - bias : 2 * axes->best - slop;
    least = axes->apart > 0 ? float_max(least, -pair->thickness) : least;
    float of_faces = vec_equal(lead, vec_splat(0)) ? least : float_min(least, -slop);
    // Facets that are apart can be behind each other's faces, but their edges have not passed through each other.
    Floors floors = {{of_faces, of_faces, axes->apart > 0 ? float_max(least, 0) : least}};
    // A floor that runs through a shape has no rim to be pushed out by, however small its facets are.
    if (axes->apart < -2 * slop)
        floors.of[face_of_larger(pair)] = -FLT_MAX;
    return floors;
}

// The best that is left. A face wins a near tie, since it gives more points and a normal that does not wander.
static PlateAxis *next_axis(Axes *axes, const Floors *floors, float bias) {
    PlateAxis *next = NULL;
    float greatest = -FLT_MAX;
    FOR_EACH_AXIS(axis, axes) {
        float score = axis->separation + (axis->kind == EDGES ? 0 : axis->kind == FACE_OF_A ? bias : 0.5f * bias);
        if (!axis->is_barred && !axis->is_tried && score > greatest && axis->separation >= floors->of[axis->kind])
            greatest = score, next = axis;
    }
    return next;
}

// Where facets have crossed, the corner that went in first may be far behind, so a face pushes on whatever it meets.
// That is only the larger surface's, since the edges of a floor must not push on what slides over them.
static bool may_push(const PlatePair *pair, const Axes *axes, const PlateAxis *axis) {
    return (axes->apart < 0 && axis->kind == face_of_larger(pair)) || is_offered(pair, axis->normal);
}

static bool choose_axis(const PlatePair *pair, Axes *axes, Patch *patch) {
    float bias = 0.1f * pair->approach->slop;
    Floors floors = floors_of(pair, axes, patch->lead, bias);
    for (PlateAxis *axis; (axis = next_axis(axes, &floors, bias));) {
        axis->is_tried = true;
        patch->normal = axis->normal;
        bool is_left_behind = vec_dot(patch->lead, axis->normal) > 0;
        if (is_left_behind || !may_push(pair, axes, axis))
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
    bar_axes(&axes, pair);
    advance_axes(&axes, vec_splat(0));
    if (!find_lead(&axes, pair, &patch->lead))
        return false;
    return (axes.best >= axes.apart || axes.apart <= pair->thickness) && choose_axis(pair, &axes, patch);
}
