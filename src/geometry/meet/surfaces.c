// Meets two meshes or height fields facet by facet, having settled which of them has an inside.
#include "geometry/meet/meet.h"
#include "geometry/meet/plate_pair.h"

typedef struct Encounter {
    const Meeting *meeting;
    PlatePair pair;
    bool is_solid[2]; // It is closed, and the other is not in it.
    Vec middle;       // See PlatePair. This one is in a's frame.
    Vec origin;       // Of the pair, in a's frame: a corner of b's facet, so that nothing is lost far out on a.
    uint32_t facet_of_b;
    PartVisit *visit; // For each facet of a that is near that one.
    bool has_crossed;
} Encounter;

// Turns the normal outwards if the surface counts as solid.
static void place_side(PlateSide *side, const Part *facet, const Vec placed[DIMENSION], bool is_solid) {
    float outwardness = is_solid ? facet_outwardness(side->surface, facet->number) : 0;
    side->plate = plate_of(facet->shape.corners);
    side->corners = facet->shape.corners;
    side->is_outer = outwardness != 0;
    side->plate.normal = rot_apply(side->rotation, vec_scale(side->plate.normal, outwardness < 0 ? -1 : 1));
    for (int i = 0; i < DIMENSION; ++i) {
        side->plate.corners[i] = placed[i];
        side->plate.sides[i] = rot_apply(side->rotation, side->plate.sides[i]);
    }
}

static void place_a(Encounter *encounter, const Part *facet) {
    Vec placed[DIMENSION];
    for (int i = 0; i < DIMENSION; ++i)
        placed[i] = vec_sub(facet->shape.corners[i], encounter->origin);
    place_side(&encounter->pair.a, facet, placed, encounter->is_solid[0]);
}

static void look_for_crossing(void *context, const Part *facet) {
    Encounter *encounter = context;
    if (encounter->has_crossed)
        return;
    place_a(encounter, facet);
    const PlatePair *pair = &encounter->pair;
    // What is solid rests a little sunk, and sheets rest apart.
    encounter->has_crossed = plates_cross(&pair->a.plate, &pair->b.plate, pair->skin > 0 ? 0 : pair->approach->slop);
}

static void meet_facet_of_a(void *context, const Part *facet) {
    Encounter *encounter = context;
    place_a(encounter, facet);
    Patch patch;
    float gap;
    bool touches = plates_touch(&encounter->pair, &patch, &gap);
    meeting_note_gap(encounter->meeting, gap);
    if (!touches)
        return;
    for (uint32_t i = 0; i < patch.point_count; ++i)
        patch.points[i].position = vec_add(patch.points[i].position, encounter->origin);
    patch.parts[0] = facet->number;
    patch.parts[1] = encounter->facet_of_b;
    meeting_keep(encounter->meeting, patch);
}

static void take_facet_of_b(void *context, const Part *facet) {
    Encounter *encounter = context;
    const Approach *approach = &encounter->meeting->approach;
    Vec placed[DIMENSION];
    for (int i = 0; i < DIMENSION; ++i)
        placed[i] = rot_apply(approach->pose.rotation, vec_sub(facet->shape.corners[i], facet->shape.corners[0]));
    place_side(&encounter->pair.b, facet, placed, encounter->is_solid[1]);
    encounter->origin = transform_apply(approach->pose, facet->shape.corners[0]);
    encounter->pair.middle = vec_sub(encounter->middle, encounter->origin);
    encounter->facet_of_b = facet->number;
    Bounds bounds = bounds_widen(shape_bounds(&facet->shape, approach->pose), approach->margin + encounter->pair.skin);
    Beam beam = {bounds, approach->motion, 1, 0};
    shape_assembly(approach->a)->visit(approach->a, &beam, encounter->visit, encounter);
}

// The facets of a that are near b, summed up as their bounds.
static void add_to_bounds(void *context, const Part *facet) {
    Bounds *bounds = context;
    for (int i = 0; i < DIMENSION; ++i)
        *bounds = bounds_merge(*bounds, (Bounds){facet->shape.corners[i], facet->shape.corners[i]});
}

// Both sides of a closed surface collide, so it is solid only to what cannot be in it. The smaller cannot hold the
// larger, and the larger holds nothing whose middle is outside its bounds.
static void settle_insides(Encounter *encounter) {
    const Approach *approach = &encounter->meeting->approach;
    const Shape *shapes[2] = {approach->a, approach->b};
    int smaller = shape_span(approach->b) <= shape_span(approach->a), larger = 1 - smaller;
    Solid solid = shape_solid(shapes[smaller]);
    Vec in_larger =
        smaller ? transform_apply(approach->pose, solid.centre) : transform_unapply(approach->pose, solid.centre);
    encounter->middle = smaller ? in_larger : solid.centre;
    encounter->is_solid[smaller] = solid.volume > 0;
    encounter->is_solid[larger] = facet_outwardness(shapes[larger], 0) != 0 &&
                                  !bounds_overlap(own_bounds(shapes[larger]), (Bounds){in_larger, in_larger});
    float inner_radii = encounter->is_solid[smaller] ? solid.inner_radius : 0;
    inner_radii += encounter->is_solid[larger] ? shape_solid(shapes[larger]).inner_radius : 0;

    PlatePair *pair = &encounter->pair;
    pair->is_b_smaller = smaller;
    pair->thickness = inner_radii > 0 ? float_min(approach->margin, 0.5f * inner_radii) : approach->margin;
    pair->skin = inner_radii > 0 ? 0 : sheet_gap(approach);
}

void meet_surfaces(const Meeting *meeting) {
    const Approach *approach = &meeting->approach;
    Approach wider = *approach;
    wider.margin += sheet_gap(approach);
    Bounds near = bounds_empty();
    visit_parts_of_a(&wider, add_to_bounds, &near);
    if (near.low.x > near.high.x)
        return;
    near = bounds_sweep(bounds_widen(near, wider.margin), vec_negate(approach->motion));

    Encounter encounter = {.meeting = meeting,
                           .pair = {.a = {.surface = approach->a, .rotation = ROT_IDENTITY},
                                    .b = {.surface = approach->b, .rotation = approach->pose.rotation},
                                    .approach = approach}};
    settle_insides(&encounter);
    encounter.visit = look_for_crossing;
    visit_parts_within(approach->b, approach->pose, near, take_facet_of_b, &encounter);
    encounter.pair.is_tangled = encounter.has_crossed;
    encounter.visit = meet_facet_of_a;
    visit_parts_within(approach->b, approach->pose, near, take_facet_of_b, &encounter);
}
