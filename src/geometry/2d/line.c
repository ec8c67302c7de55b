// What chains and height fields do alike: materials, the mass of a wire, and looking segments up.
#include "geometry/2d/line.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "base/sort.h"

static bool id_before(const void *a, const void *b) { return *(const uint64_t *)a < *(const uint64_t *)b; }
static size_t scratch_size(const LineMaterials *materials) { return 2 * sizeof(uint64_t) * materials->segment_count; }

bool line_materials_begin(LineMaterials *materials, Memory *memory, const cn_material_id *given,
                          uint32_t segment_count) {
    *materials = (LineMaterials){.given = given, .segment_count = segment_count};
    if (!given)
        return true;
    uint64_t *kinds = materials->kinds = memory_allocate(memory, scratch_size(materials));
    if (!kinds)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < segment_count; ++i)
        if (given[i].value != 0 && (count == 0 || given[i].value != kinds[count - 1]))
            kinds[count++] = given[i].value;
    sort_items(kinds, kinds + segment_count, count, sizeof *kinds, id_before);
    for (uint32_t i = 0; i < count; ++i)
        if (i == 0 || kinds[i] != kinds[i - 1])
            kinds[materials->kind_count++] = kinds[i];
    return true;
}

void line_materials_lay_out(LineMaterials *materials, Carver *carver) {
    materials->each_home = carve(carver, materials->kind_count ? materials->segment_count : 0, sizeof(uint64_t));
    materials->kind_home = carve(carver, materials->kind_count, sizeof(uint64_t));
}

void line_materials_end(LineMaterials *materials, Memory *memory, Line *line) {
    if (line && materials->kind_count > 0) {
        line->materials = memcpy(materials->each_home, materials->given, materials->segment_count * sizeof(uint64_t));
        line->geometry.materials =
            memcpy(materials->kind_home, materials->kinds, materials->kind_count * sizeof(uint64_t));
        line->geometry.material_count = materials->kind_count;
    }
    if (materials->kinds)
        memory_release(memory, materials->kinds, scratch_size(materials));
}

// Returns the length. A line that is all holes has its centre in the middle of its bounds.
static double measure_wire(const Geometry *line, Vec scale, Spread *spread) {
    Vec origin = vec_mul(vec_scale(vec_add(line->bounds.low, line->bounds.high), 0.5f), scale);
    Moments sum = {0};
    for (uint32_t segment = 0; segment < line->part_count; ++segment) {
        if (line_has(line, segment)) {
            Edge edge = line_edge(line, segment, scale);
            moments_add_wire(&sum, vec_sub(edge.start, origin), vec_sub(edge.end, origin));
        }
    }
    *spread = sum.size > 0 ? moments_spread(&sum, origin) : (Spread){.centre = origin};
    return sum.size;
}

double line_finish(Line *line, uint64_t hash) {
    for (uint32_t i = 0; line->materials && i < line->geometry.part_count; ++i)
        hash = hash_word(hash, line->materials[i]);
    line->geometry.asset.hash = hash_finish(hash);
    return measure_wire(&line->geometry, vec_splat(1), &line->wire);
}

Solid line_solid(const Shape *shape) {
    if (shape->scale.x == shape->scale.y)
        return spread_solid(((const Line *)shape->geometry)->wire, shape->scale);
    Spread stretched;
    measure_wire(shape->geometry, shape->scale, &stretched);
    return spread_solid(stretched, vec_splat(1));
}

PartLabel line_label(const Shape *shape, uint32_t number) {
    return (PartLabel){.child = NONE, .facet = number, .material = line_material(shape->geometry, number)};
}

cn_status cn2_geometry_get_segment(const Geometry *geometry, uint32_t number, cn2_segment_info *segment,
                                   cn_error *error) {
    EXACT_FLOATS;
    if (!geometry || (geometry->type != CN2_SHAPE_CHAIN && geometry->type != CN2_SHAPE_HEIGHT_FIELD))
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "must be a chain or a height field");
    if (!segment)
        return FAIL(error, CN_INVALID_ARGUMENT, "segment", "is NULL");
    if (number >= geometry->part_count)
        return FAIL(error, CN_INVALID_ARGUMENT, "number", "is %u; there are %u segments", number, geometry->part_count);
    bool has = line_has(geometry, number);
    bool wraps = geometry->type == CN2_SHAPE_CHAIN && number + 1 == ((const Chain *)geometry)->vertex_count;
    Edge edge = has ? line_edge(geometry, number, vec_splat(1))
                    : (Edge){line_vertex(geometry, number), line_vertex(geometry, wraps ? 0 : number + 1)};
    *segment = (cn2_segment_info){edge.start, edge.end, {line_material(geometry, number)}, !has};
    return CN_OK;
}
