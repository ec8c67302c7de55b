// Welds a mesh's vertices by position, and gathers the triangles on each edge.
#include "geometry/3d/mesh_joins.h"

#include "base/hash.h"
#include "base/sort.h"

// What is needed only until the uses are in order.
typedef struct Filing {
    uint32_t *slots;      // A hash table of the places.
    uint32_t *first_uses; // Place p has uses[first_uses[p]] up to uses[first_uses[p + 1]].
    uint32_t slot_count;
} Filing;

static Filing lay_out_joins(Joins *joins) {
    const Mesh *mesh = joins->mesh;
    Filing filing = {.slot_count = 1};
    while (filing.slot_count < 2 * mesh->vertex_count)
        filing.slot_count *= 2;
    joins->places = carve(&joins->block, mesh->vertex_count, sizeof(uint32_t));
    joins->uses = carve(&joins->block, mesh->triangle_count, 3 * sizeof(EdgeUse));
    filing.slots = carve(&joins->block, filing.slot_count, sizeof(uint32_t));
    filing.first_uses = carve(&joins->block, mesh->vertex_count + 1, sizeof(uint32_t));
    return filing;
}

static void find_places(Joins *joins, const Filing *filing) {
    const Vec *vertices = joins->mesh->vertices;
    uint32_t *slots = filing->slots, mask = filing->slot_count - 1;
    memset(slots, 0xff, filing->slot_count * sizeof(uint32_t));
    for (uint32_t vertex = 0; vertex < joins->mesh->vertex_count; ++vertex) {
        uint32_t slot = (uint32_t)hash_finish(hash_floats(0, &vertices[vertex], 3)) & mask;
        while (slots[slot] != NONE && !vec_equal(vertices[slots[slot]], vertices[vertex]))
            slot = (slot + 1) & mask;
        if (slots[slot] == NONE)
            slots[slot] = vertex;
        joins->places[vertex] = slots[slot];
    }
}

// A counting sort by the lower place. Each place's count is summed to where its uses end, and then counted down.
static void file_uses(Joins *joins, uint32_t *first_uses) {
    uint32_t place_count = joins->mesh->vertex_count, edge_count = 3 * joins->mesh->triangle_count;
    memset(first_uses, 0, (place_count + 1) * sizeof(uint32_t));
    for (uint32_t edge = 0; edge < edge_count; ++edge)
        ++first_uses[low_place(joins, edge)];
    for (uint32_t place = 0; place < place_count; ++place)
        first_uses[place + 1] += first_uses[place];
    for (uint32_t edge = edge_count; edge-- > 0;) {
        uint32_t start = corner_place(joins, edge, 0), end = corner_place(joins, edge, 1);
        joins->uses[--first_uses[uint_min(start, end)]] = (EdgeUse){uint_max(start, end), edge};
    }
}

static bool use_before(const void *a, const void *b) {
    return ((const EdgeUse *)a)->high_place < ((const EdgeUse *)b)->high_place;
}

static bool sort_uses(Memory *memory, Joins *joins, const uint32_t *first_uses) {
    uint32_t place_count = joins->mesh->vertex_count, most = 0;
    for (uint32_t place = 0; place < place_count; ++place)
        most = uint_max(most, first_uses[place + 1] - first_uses[place]);
    EdgeUse *spare = memory_allocate(memory, most * sizeof(EdgeUse));
    if (!spare)
        return false;
    for (uint32_t place = 0; place < place_count; ++place)
        sort_items(joins->uses + first_uses[place], spare, first_uses[place + 1] - first_uses[place], sizeof(EdgeUse),
                   use_before);
    memory_release(memory, spare, most * sizeof(EdgeUse));
    return true;
}

bool joins_find(Memory *memory, const Mesh *mesh, Joins *joins) {
    *joins = (Joins){.mesh = mesh};
    lay_out_joins(joins);
    joins->block = (Carver){memory_allocate(memory, carver_size(&joins->block)), 0};
    if (!joins->block.block)
        return false;
    Filing filing = lay_out_joins(joins);
    find_places(joins, &filing);
    file_uses(joins, filing.first_uses);
    if (sort_uses(memory, joins, filing.first_uses))
        return true;
    joins_release(memory, joins);
    return false;
}

void joins_release(Memory *memory, Joins *joins) {
    memory_release(memory, joins->block.block, carver_size(&joins->block));
}

bool joins_next(const Joins *joins, Join *join) {
    const EdgeUse *first = join->uses ? join->uses + join->count : joins->uses;
    const EdgeUse *end = joins->uses + (size_t)3 * joins->mesh->triangle_count, *next = first + 1;
    if (first == end)
        return false;
    uint32_t low = low_place(joins, first->edge);
    while (next < end && next->high_place == first->high_place && low_place(joins, next->edge) == low)
        ++next;
    *join = (Join){first, (uint32_t)(next - first)};
    return true;
}
