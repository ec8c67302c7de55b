// Chains and height fields, which are both lines of numbered segments with two sides.
#pragma once

#include "geometry/2d/edge.h"
#include "geometry/2d/moments.h"
#include "geometry/parts.h"

// The head of both. The geometry's parts are the segments, absent ones included.
typedef struct Line {
    Geometry geometry;
    const uint64_t *materials; // One for each segment, or NULL if all are zero.
    Spread wire;               // Of its length.
} Line;

// Indices of vertices: the ends of a segment, and beyond each the far end of its neighbour, or NONE. A skipped segment
// has NONE throughout, and the next starts where it would have.
typedef struct Link {
    uint32_t ends[2], beyond[2];
} Link;

typedef struct Chain {
    Line line;
    const Vec *vertices;
    const Link *links;
    const TreeNode *nodes; // Its items are segments.
    uint32_t root;
    uint32_t vertex_count, skipped_count;
    bool is_loop;
    float area;      // Zero if it encloses nothing.
    float thickness; // Its area over its length: half that of a slab.
    float winding;   // 1 if it goes counter-clockwise round its area, -1 if clockwise, and 0 if it has none.
    Spread inside;   // Of its area.
} Chain;

// A run of level 0 is one cell, and one of each higher level is eight of the level below.
enum { RUN_BITS = 3, RUN_LEVELS = 7, MAX_CELLS = 1 << 20 };

// `low` is above `high` where all is holes.
typedef struct HeightRange {
    float low, high;
} HeightRange;

typedef struct HeightField {
    Line line;
    float cell_size;
    const float *heights;
    const bool *holes;
    const HeightRange *ranges[RUN_LEVELS]; // Of the runs of each level but 0.
} HeightField;

static inline Vec height_field_sample(const HeightField *field, uint32_t x) {
    return (Vec){(float)x * field->cell_size, field->heights[x]};
}

static inline HeightRange height_field_range(const HeightField *field, int level, uint32_t run) {
    if (level > 0)
        return field->ranges[level][run];
    float left = field->heights[run], right = field->heights[run + 1];
    return field->holes[run] ? (HeightRange){FLT_MAX, -FLT_MAX}
                             : (HeightRange){float_min(left, right), float_max(left, right)};
}

static inline uint64_t line_material(const Geometry *line, uint32_t segment) {
    const uint64_t *materials = ((const Line *)line)->materials;
    return materials ? materials[segment] : 0;
}

static inline bool line_has(const Geometry *line, uint32_t segment) {
    return line->type == CN2_SHAPE_CHAIN ? ((const Chain *)line)->links[segment].ends[0] != NONE
                                         : !((const HeightField *)line)->holes[segment];
}

static inline Vec line_vertex(const Geometry *line, uint32_t index) {
    return line->type == CN2_SHAPE_CHAIN ? ((const Chain *)line)->vertices[index]
                                         : height_field_sample((const HeightField *)line, index);
}

// These take a segment that the line has.
static inline Link line_link(const Geometry *line, uint32_t segment) {
    if (line->type == CN2_SHAPE_CHAIN)
        return ((const Chain *)line)->links[segment];
    const bool *holes = ((const HeightField *)line)->holes;
    bool has_before = segment > 0 && !holes[segment - 1];
    bool has_after = segment + 1 < line->part_count && !holes[segment + 1];
    return (Link){{segment, segment + 1}, {has_before ? segment - 1 : NONE, has_after ? segment + 2 : NONE}};
}

static inline Edge line_edge(const Geometry *line, uint32_t segment, Vec scale) {
    Link link = line_link(line, segment);
    return (Edge){vec_mul(line_vertex(line, link.ends[0]), scale), vec_mul(line_vertex(line, link.ends[1]), scale)};
}

static inline Part line_part(const Shape *shape, uint32_t segment) {
    Edge edge = line_edge(shape->geometry, segment, shape->scale);
    return (Part){{.type = SHAPE_FACET, .corners = {edge.start, edge.end}}, {.rotation = ROT_IDENTITY}, segment};
}

// A line's materials while it is being made.
typedef struct LineMaterials {
    const cn_material_id *given; // Or NULL.
    uint32_t segment_count, kind_count;
    uint64_t *kinds;                 // Scratch, which starts with the distinct ones.
    uint64_t *each_home, *kind_home; // In the geometry's block.
} LineMaterials;

// Returns false for want of memory. Otherwise it must be followed by the other two.
bool line_materials_begin(LineMaterials *materials, Memory *memory, const cn_material_id *given, uint32_t segment_count)
    PER_DIMENSION(line_materials_begin);
void line_materials_lay_out(LineMaterials *materials, Carver *carver) PER_DIMENSION(line_materials_lay_out);
// Gives the line, which may be NULL, its materials, and releases the scratch.
void line_materials_end(LineMaterials *materials, Memory *memory, Line *line) PER_DIMENSION(line_materials_end);

// Sets the hash from that of the line's own content and its materials, and measures its wire, whose length it returns.
double line_finish(Line *line, uint64_t hash) PER_DIMENSION(line_finish);

// A thin wire's. A scale that stretches it changes its segments' weights, and they are then summed again.
Solid line_solid(const Shape *shape) PER_DIMENSION(line_solid);
PartLabel line_label(const Shape *shape, uint32_t number) PER_DIMENSION(line_label);
