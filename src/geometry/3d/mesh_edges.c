// Gathers the triangles on each edge of a mesh, sorts them round it, and measures the angle from each to the next.
#include "geometry/3d/mesh_edges.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geometry/3d/precise.h"
#include "geometry/geometry.h"

// The range of the angle that is put down to rounding. The least covers vertices that were rounded farther out and then
// moved near the origin, or written as decimals. The most keeps a sliver on a true ridge from hiding the ridge.
#define MIN_NOISE_ANGLE 1e-4
#define MAX_NOISE_ANGLE 0.01

// One triangle's edge, filed under the lower of its two places.
typedef struct EdgeUse {
    uint32_t high_place;
    uint32_t edge; // Three times the triangle, plus the edge's number in it.
} EdgeUse;

// A triangle as seen along one of its edges, from the lower place to the higher.
typedef struct Wing {
    double x, y;    // The unit direction from the edge into the triangle.
    double bearing; // Grows with that direction's angle.
    double noise;   // The angle by which rounding the corners may have turned it.
    uint32_t edge;
    uint32_t leading_side; // The one that faces greater bearings.
} Wing;

typedef struct Adjacency {
    Memory *memory;
    const Mesh *mesh;
    TriangleEdges *edges;
    uint32_t *places;     // For each vertex, the first vertex at the same position.
    uint32_t *slots;      // A hash table of those first vertices.
    uint32_t *first_uses; // Place p has uses[first_uses[p]] up to uses[first_uses[p + 1]].
    EdgeUse *uses;
    uint32_t slot_count;
    Buffer spare_uses, wings;
} Adjacency;

static void lay_out_adjacency(Adjacency *adjacency, Carver *carver) {
    const Mesh *mesh = adjacency->mesh;
    adjacency->slot_count = 1;
    while (adjacency->slot_count < 2 * mesh->vertex_count)
        adjacency->slot_count *= 2;
    adjacency->places = carve(carver, mesh->vertex_count, sizeof(uint32_t));
    adjacency->slots = carve(carver, adjacency->slot_count, sizeof(uint32_t));
    adjacency->first_uses = carve(carver, mesh->vertex_count + 1, sizeof(uint32_t));
    adjacency->uses = carve(carver, mesh->triangle_count, 3 * sizeof(EdgeUse));
}

static void find_places(Adjacency *adjacency) {
    const Vec *vertices = adjacency->mesh->vertices;
    uint32_t *slots = adjacency->slots, mask = adjacency->slot_count - 1;
    memset(slots, 0xff, adjacency->slot_count * sizeof(uint32_t));
    for (uint32_t vertex = 0; vertex < adjacency->mesh->vertex_count; ++vertex) {
        uint32_t slot = (uint32_t)hash_finish(hash_floats(0, &vertices[vertex], 3)) & mask;
        while (slots[slot] != NONE && !vec_equal(vertices[slots[slot]], vertices[vertex]))
            slot = (slot + 1) & mask;
        if (slots[slot] == NONE)
            slots[slot] = vertex;
        adjacency->places[vertex] = slots[slot];
    }
}

// The place of the corner that is `steps` on from the start of an edge.
static uint32_t corner_place(const Adjacency *adjacency, uint32_t edge, uint32_t steps) {
    return adjacency->places[adjacency->mesh->triangles[edge - edge % 3 + (edge + steps) % 3]];
}

// A counting sort by the lower place. Each place's count is summed to where its uses end, and then counted down.
static void file_uses(Adjacency *adjacency) {
    uint32_t place_count = adjacency->mesh->vertex_count, edge_count = 3 * adjacency->mesh->triangle_count;
    uint32_t *first_uses = adjacency->first_uses;
    memset(first_uses, 0, (place_count + 1) * sizeof(uint32_t));
    for (uint32_t edge = 0; edge < edge_count; ++edge)
        ++first_uses[uint_min(corner_place(adjacency, edge, 0), corner_place(adjacency, edge, 1))];
    for (uint32_t place = 0; place < place_count; ++place)
        first_uses[place + 1] += first_uses[place];
    for (uint32_t edge = edge_count; edge-- > 0;) {
        uint32_t start = corner_place(adjacency, edge, 0), end = corner_place(adjacency, edge, 1);
        adjacency->uses[--first_uses[uint_min(start, end)]] = (EdgeUse){uint_max(start, end), edge};
    }
}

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

static void set_lean(TriangleEdges *edges, const Wing *wing, uint32_t side, uint8_t lean) {
    edges[wing->edge / 3].lean[side][wing->edge % 3] = lean;
}

// Takes wings in order round the edge. Each gap between sheets gives its lean to all of the sheet on either hand.
static void lean_wings(TriangleEdges *edges, const Wing *wings, uint32_t count) {
    for (uint32_t gap = 0; gap < count; ++gap) {
        uint32_t behind = gap, ahead = (gap + 1) % count;
        if (wings_coincide(&wings[behind], &wings[ahead]))
            continue;
        uint8_t lean = lean_across(&wings[behind], &wings[ahead]);
        for (bool same_sheet = true; same_sheet; behind = (behind + count - 1) % count) {
            set_lean(edges, &wings[behind], wings[behind].leading_side, lean);
            same_sheet = wings_coincide(&wings[(behind + count - 1) % count], &wings[behind]);
        }
        for (bool same_sheet = true; same_sheet; ahead = (ahead + 1) % count) {
            set_lean(edges, &wings[ahead], 1 - wings[ahead].leading_side, lean);
            same_sheet = wings_coincide(&wings[ahead], &wings[(ahead + 1) % count]);
        }
    }
}

static bool measure_edge(Adjacency *adjacency, uint32_t low_place, const EdgeUse *uses, uint32_t count) {
    if (!buffer_reserve(adjacency->memory, &adjacency->wings, count, 2 * sizeof(Wing)))
        return false;
    const Vec *vertices = adjacency->mesh->vertices;
    Hinge hinge = make_hinge(vertices[low_place], vertices[uses->high_place]);
    Wing *wings = adjacency->wings.data;
    for (uint32_t i = 0; i < count; ++i) {
        wings[i] = make_wing(&hinge, vertices[corner_place(adjacency, uses[i].edge, 2)]);
        wings[i].edge = uses[i].edge;
        wings[i].leading_side = corner_place(adjacency, uses[i].edge, 0) == low_place ? 0 : 1;
    }
    sort_items(wings, wings + count, count, sizeof(Wing), wing_before);
    lean_wings(adjacency->edges, wings, count);
    return true;
}

static bool use_before(const void *a, const void *b) {
    return ((const EdgeUse *)a)->high_place < ((const EdgeUse *)b)->high_place;
}

static bool measure_edges_from(Adjacency *adjacency, uint32_t place) {
    EdgeUse *uses = adjacency->uses + adjacency->first_uses[place];
    uint32_t count = adjacency->first_uses[place + 1] - adjacency->first_uses[place];
    if (!buffer_reserve(adjacency->memory, &adjacency->spare_uses, count, sizeof(EdgeUse)))
        return false;
    sort_items(uses, adjacency->spare_uses.data, count, sizeof(EdgeUse), use_before);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && uses[end].high_place == uses[first].high_place)
            ++end;
        if (end - first > 1 && !measure_edge(adjacency, place, uses + first, end - first))
            return false;
    }
    return true;
}

bool mesh_find_edges(Memory *memory, const Mesh *mesh, TriangleEdges *edges) {
    Adjacency adjacency = {.memory = memory, .mesh = mesh, .edges = edges};
    Carver scratch = {0};
    lay_out_adjacency(&adjacency, &scratch);
    scratch = (Carver){memory_allocate(memory, carver_size(&scratch)), 0};
    if (!scratch.block)
        return false;
    lay_out_adjacency(&adjacency, &scratch);

    find_places(&adjacency);
    file_uses(&adjacency);
    memset(edges, LEAN_FREE, mesh->triangle_count * sizeof(TriangleEdges));
    bool succeeded = true;
    for (uint32_t place = 0; succeeded && place < mesh->vertex_count; ++place)
        succeeded = measure_edges_from(&adjacency, place);

    buffer_release(memory, &adjacency.wings);
    buffer_release(memory, &adjacency.spare_uses);
    memory_release(memory, scratch.block, carver_size(&scratch));
    return succeeded;
}
