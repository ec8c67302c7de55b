// A mesh while it is prepared, and the passes over it.
#pragma once

#include "base/memory.h"
#include "cairn/cook/prepare.h"
#include "cook/progress.h"
#include "geometry/3d/precise.h"

#include <string.h>

// Corner c belongs to triangle c / 3, and edge c runs from it to the triangle's next.
typedef struct Soup {
    Memory *memory;
    const Vec *vertices;
    uint32_t vertex_count, triangle_count;
    float flat_distance;
    uint32_t *corners;         // The vertex of each. A dropped triangle's first is NONE until the soup is closed up.
    cn_material_id *materials; // NULL if there are none.
    uint32_t *rings;           // From link_edges: the next edge between the same two vertices, in a circle.
    uint32_t *patches;         // From find_patches: the first triangle of each one's patch.
    cn3_prepare_report report;
} Soup;

static inline uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
static inline uint32_t previous_corner(uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }
static inline uint32_t *corners_of(const Soup *soup, uint32_t triangle) { return soup->corners + (size_t)3 * triangle; }
static inline bool is_dropped(const Soup *soup, uint32_t triangle) { return *corners_of(soup, triangle) == NONE; }

static inline void drop_triangle(Soup *soup, uint32_t triangle, uint32_t *tally) {
    *corners_of(soup, triangle) = NONE;
    ++*tally;
}

static inline Precise soup_arm(const Soup *soup, uint32_t from, uint32_t to) {
    return precise_between(soup->vertices[from], soup->vertices[to]);
}

// Twice the area, along the normal.
static inline Precise soup_area(const Soup *soup, uint32_t triangle) {
    const uint32_t *at = corners_of(soup, triangle);
    return precise_cross(soup_arm(soup, at[0], at[1]), soup_arm(soup, at[0], at[2]));
}

// How far storing a vertex as floats, and turning it in them, may have moved it.
static inline double soup_rounding(const Soup *soup, uint32_t vertex) {
    return -4 * FLT_EPSILON * vec_least(vec_negate(vec_abs(soup->vertices[vertex])));
}

// How far a vertex may be from a plane or a line that it is on.
static inline double soup_tolerance(const Soup *soup, uint32_t vertex) {
    return soup->flat_distance + soup_rounding(soup, vertex);
}

// Whether the engine would keep a triangle of these vertices.
bool spans_area(const Soup *soup, uint32_t a, uint32_t b, uint32_t c) PER_DIMENSION(spans_area);

static inline bool has_area(const Soup *soup, uint32_t triangle) {
    const uint32_t *at = corners_of(soup, triangle);
    return spans_area(soup, at[0], at[1], at[2]);
}

// Words that are all NONE, to be released with buffer_release. The second is a hash table for that many entries, and
// gives the mask of its slots. Both return NULL if there is no memory.
uint32_t *blank_words(Memory *memory, Buffer *buffer, size_t count) PER_DIMENSION(blank_words);
uint32_t *blank_slots(Memory *memory, Buffer *buffer, uint32_t count, uint32_t *mask) PER_DIMENSION(blank_slots);

// Closes the gaps that dropped triangles leave, and links the edges of the rest.
cn_status link_edges(Soup *soup, Stage stage) PER_DIMENSION(link_edges);
void close_up(Soup *soup) PER_DIMENSION(close_up);

// The edge that runs the other way, if just two triangles meet there; else NONE.
static inline uint32_t twin_edge(const Soup *soup, uint32_t edge) {
    uint32_t other = soup->rings[edge];
    return soup->rings[other] == edge && soup->corners[other] != soup->corners[edge] ? other : NONE;
}

// A patch is flat, faces one way, and is joined by twin edges. It needs the edges to be linked.
cn_status find_patches(Soup *soup, bool by_material, Stage stage) PER_DIMENSION(find_patches);

// The passes, in order. Each of the last three takes a soup whose edges are linked, and leaves it so but for the last.
cn_status weld_vertices(Soup *soup, float distance, Stage stage) PER_DIMENSION(weld_vertices);
cn_status drop_collapsed_and_repeated(Soup *soup, Stage stage) PER_DIMENSION(drop_collapsed_and_repeated);
cn_status mend_slivers(Soup *soup, Stage stage) PER_DIMENSION(mend_slivers);
cn_status drop_coincident(Soup *soup, bool drop_interior, Stage stage) PER_DIMENSION(drop_coincident);
cn_status merge_coplanar(Soup *soup, Stage stage) PER_DIMENSION(merge_coplanar);
