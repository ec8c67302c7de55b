// Meets a large solid with a surface facet by facet, and tells a surface's real normals from those of a facet alone.
#include "geometry/advance.h"
#include "geometry/meet/meet.h"
#include "geometry/meet/plane.h"
#include "geometry/meet/plate.h"

// The corner or the edge of a facet that is farthest along a normal, and whether any facet that shares it rises.
typedef struct Summit {
    Vec corners[DIMENSION];
    uint32_t count;
    Vec normal;
    bool is_topped;
} Summit;

// The sine of the slope from one point to another.
static float slope_between(Vec from, Vec to, Vec normal) {
    Vec line = vec_sub(to, from);
    return vec_dot(line, normal) / (vec_length(line) + FLT_MIN);
}

static void look_at_neighbour(void *context, const Part *part) {
    Summit *summit = context;
    uint32_t shared = 0;
    bool rises = false;
    for (int i = 0; i < DIMENSION; ++i) {
        Vec corner = part->shape.corners[i];
        float slope = FLT_MAX;
        for (uint32_t k = 0; k < summit->count; ++k) {
            shared += vec_equal(corner, summit->corners[k]);
            slope = float_min(slope, slope_between(summit->corners[k], corner, summit->normal));
        }
        rises |= slope > LEANING_SINE;
    }
    summit->is_topped |= rises && shared == summit->count;
}

bool surface_offers(const Shape *surface, const Vec corners[DIMENSION], Vec normal) {
    Vec top = corners[0];
    for (int i = 1; i < DIMENSION; ++i)
        top = vec_dot(vec_sub(corners[i], top), normal) > 0 ? corners[i] : top;
    Summit summit = {.normal = normal};
    for (int i = 0; i < DIMENSION; ++i)
        if (slope_between(corners[i], top, normal) <= LEANING_SINE)
            summit.corners[summit.count++] = corners[i];
    if (summit.count == DIMENSION)
        return true;
    Beam beam = beam_at((Bounds){top, top});
    shape_assembly(surface)->visit(surface, &beam, look_at_neighbour, &summit);
    return !summit.is_topped;
}

// A facet that is well inside a solid is pushed out whatever its neighbours, unless that would be from behind.
static bool is_real(const Approach *approach, const Part *facet, const Patch *patch, float gap) {
    Vec outward = rot_unapply(approach->pose.rotation, vec_negate(patch->normal));
    float outwardness = facet_outwardness(approach->b, facet->number);
    if (outwardness != 0 && outwardness * vec_dot(plate_of(facet->shape.corners).normal, outward) < -LEANING_SINE)
        return false;
    return gap < -2 * approach->slop || surface_offers(approach->b, facet->shape.corners, outward);
}

static void meet_facet(void *context, const Part *facet) {
    const Meeting *meeting = context;
    Approach approach = meeting->approach;
    approach.b = &facet->shape;
    bool is_plane = approach.a->type == SHAPE_PLANE;
    Patch patch;
    float gap;
    bool touches = look_ahead(is_plane ? touch_plane : touch_whole, NULL, &approach, &(TouchCache){0}, &patch, &gap);
    meeting_note_gap(meeting, gap);
    if (!touches)
        return;
    for (uint32_t i = 0; i < patch.point_count; ++i)
        gap = float_min(gap, patch.points[i].separation);
    patch.parts[0] = 0;
    patch.parts[1] = facet->number;
    if (is_plane || is_real(&meeting->approach, facet, &patch, gap))
        meeting_keep(meeting, patch);
}

void meet_solid_with_facets(const Meeting *meeting) {
    visit_parts_of_b(&meeting->approach, meet_facet, (void *)meeting);
}
