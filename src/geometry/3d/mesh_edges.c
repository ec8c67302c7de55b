// Sorts the triangles round each edge of a mesh, and measures the angle from each to the next.
#include "base/sort.h"
#include "geometry/3d/mesh_joins.h"

// A triangle as seen along one of its edges, from the lower place to the higher.
typedef struct Wing {
    double x, y;    // The unit direction from the edge into the triangle.
    double bearing; // Grows with that direction's angle.
    double noise;   // The angle by which rounding the corners may have turned it.
    uint32_t edge;
    uint32_t leading_side; // The one that faces greater bearings.
} Wing;

typedef struct Angles {
    TriangleEdges *edges;
    TriangleFalls *falls;
} Angles;

// A right-handed frame whose third axis is the edge.
typedef struct Hinge {
    Vec start;
    Precise across, up, along;
    double length;
    float distance; // Of the farther end from the origin.
} Hinge;

static Hinge make_hinge(Vec start, Vec end) {
    Hinge hinge = {.start = start, .distance = float_max(vec_length(start), vec_length(end))};
    Precise edge = precise_between(start, end);
    hinge.length = precise_length(edge);
    hinge.along = precise_scale(edge, 1 / hinge.length);
    Precise other = double_abs(hinge.along.x) < 0.5 ? (Precise){1, 0, 0} : (Precise){0, 1, 0};
    hinge.across = precise_unit(precise_cross(hinge.along, other));
    hinge.up = precise_cross(hinge.along, hinge.across);
    return hinge;
}

// The error of the edge's ends is magnified at a tip that lies beyond them.
static Wing make_wing(const Hinge *hinge, Vec tip) {
    Precise arm = precise_between(hinge->start, tip);
    double x = precise_dot(arm, hinge->across), y = precise_dot(arm, hinge->up);
    double height = double_sqrt(x * x + y * y), fraction = precise_dot(arm, hinge->along) / hinge->length;
    double rounding = FLT_EPSILON * float_max(hinge->distance, vec_length(tip));
    double noise = MIN_NOISE_ANGLE + rounding * (1 + double_abs(fraction) + double_abs(1 - fraction)) / height;
    Wing wing = {.x = x / height, .y = y / height, .noise = noise < MAX_NOISE_ANGLE ? noise : MAX_NOISE_ANGLE};
    double slope = y / (double_abs(x) + double_abs(y));
    wing.bearing = x >= 0 ? slope : 2 - slope;
    return wing;
}

static bool wing_before(const void *a, const void *b) {
    return ((const Wing *)a)->bearing < ((const Wing *)b)->bearing;
}
static double wing_sine(const Wing *from, const Wing *to) { return from->x * to->y - from->y * to->x; }
static double wing_cosine(const Wing *a, const Wing *b) { return a->x * b->x + a->y * b->y; }

// Wings that lie on one another are one sheet, and are not each other's neighbours.
static bool wings_coincide(const Wing *a, const Wing *b) {
    return wing_cosine(a, b) > 0 && double_abs(wing_sine(a, b)) <= a->noise + b->noise;
}

// The lean on the sides that face each other across the gap from one wing round to the next. A gap of half a turn is
// flat, and one of three quarters is a right-angled ridge.
static uint8_t lean_across(const Wing *from, const Wing *to) {
    double fall = -wing_sine(from, to);
    if (wing_cosine(from, to) > 0)
        return fall > 0 ? LEAN_FREE : 0;
    if (fall <= from->noise + to->noise)
        return 0;
    double steps = fall * LEAN_FREE;
    uint32_t whole = (uint32_t)steps;
    return (uint8_t)uint_min(whole + (whole < steps), LEAN_FREE);
}

// Of a gap that is more than half a turn.
static uint16_t fall_across(const Wing *from, const Wing *to) {
    double out = -wing_cosine(from, to), down = -wing_sine(from, to);
    return (uint16_t)(0.5 * FALL_FOLDED * (1 - out / (double_abs(out) + down)) + 0.5);
}

static void set_lean(Angles angles, const Wing *wing, uint32_t side, uint8_t lean, uint16_t fall) {
    angles.edges[wing->edge / 3].lean[side][wing->edge % 3] = lean;
    if (lean > 0)
        angles.falls[wing->edge / 3].fall[wing->edge % 3] = fall;
}

// Takes wings in order round the edge. Each gap between sheets gives its lean to all of the sheet on either hand.
static void lean_wings(Angles angles, const Wing *wings, uint32_t count) {
    for (uint32_t gap = 0; gap < count; ++gap) {
        uint32_t behind = gap, ahead = (gap + 1) % count;
        if (wings_coincide(&wings[behind], &wings[ahead]))
            continue;
        uint8_t lean = lean_across(&wings[behind], &wings[ahead]);
        uint16_t fall = lean > 0 ? fall_across(&wings[behind], &wings[ahead]) : 0;
        for (bool same_sheet = true; same_sheet; behind = (behind + count - 1) % count) {
            set_lean(angles, &wings[behind], wings[behind].leading_side, lean, fall);
            same_sheet = wings_coincide(&wings[(behind + count - 1) % count], &wings[behind]);
        }
        for (bool same_sheet = true; same_sheet; ahead = (ahead + 1) % count) {
            set_lean(angles, &wings[ahead], 1 - wings[ahead].leading_side, lean, fall);
            same_sheet = wings_coincide(&wings[ahead], &wings[(ahead + 1) % count]);
        }
    }
}

// `wings` has room for twice the join's uses.
static void measure_join(const Joins *joins, Join join, Wing *wings, Angles angles) {
    const Vec *vertices = joins->mesh->vertices;
    uint32_t low = low_place(joins, join.uses->edge), count = 0;
    if (low == join.uses->high_place)
        return;
    Hinge hinge = make_hinge(vertices[low], vertices[join.uses->high_place]);
    for (const EdgeUse *use = join.uses; use < join.uses + join.count; ++use) {
        if (mesh_skips(joins->mesh, use->edge / 3))
            continue;
        wings[count] = make_wing(&hinge, vertices[corner_place(joins, use->edge, 2)]);
        wings[count].edge = use->edge;
        wings[count++].leading_side = use_rises(joins, *use) ? 0 : 1;
    }
    sort_items(wings, wings + count, count, sizeof(Wing), wing_before);
    lean_wings(angles, wings, count);
}

bool mesh_find_edges(Memory *memory, const Joins *joins, TriangleEdges *edges, TriangleFalls *falls) {
    memset(edges, LEAN_FREE, joins->mesh->triangle_count * sizeof(TriangleEdges));
    memset(falls, 0xff, joins->mesh->triangle_count * sizeof(TriangleFalls));
    Buffer wings = {0};
    bool has_room = true;
    for (Join join = {0}; has_room && joins_next(joins, &join);) {
        has_room = buffer_reserve(memory, &wings, join.count, 2 * sizeof(Wing));
        if (has_room && join.count > 1)
            measure_join(joins, join, wings.data, (Angles){edges, falls});
    }
    buffer_release(memory, &wings);
    return has_room;
}
