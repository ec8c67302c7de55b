// Makes a chain: checks it, links the segments that have a length, weighs it and builds its tree.
#include "geometry/2d/chain.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "geometry/2d/line.h"

enum { MAX_CHAIN_VERTICES = 1 << 24 };

typedef cn2_chain_def ChainDef;

static const FieldTable chain_fields = {.name = "chain", .size = sizeof(ChainDef)};

static uint32_t segment_count(const ChainDef *def) { return def->vertex_count - !def->is_loop; }

// The margin lets points that are meant to be the least size apart pass.
static bool are_apart(const ChainDef *def, uint32_t a, uint32_t b) {
    return vec_length(vec_sub(def->vertices[a], def->vertices[b])) >= 0.99f * (float)MIN_SHAPE_SIZE;
}

// Gives each segment that is kept its ends, unless `links` is NULL, and returns how many are. A run of tiny segments
// goes on until it has a length. A loop closes at the first vertex, which stands for any last ones that are beside it.
static uint32_t keep_segments(const ChainDef *def, Link *links) {
    uint32_t last = def->vertex_count - 1, start = 0, kept = 0;
    while (def->is_loop && last > 0 && !are_apart(def, last, 0))
        --last;
    for (uint32_t segment = 0; segment < last + def->is_loop; ++segment) {
        uint32_t end = segment < last ? segment + 1 : 0;
        if (!are_apart(def, start, end))
            continue;
        if (links)
            links[segment] = (Link){{start, end}, {NONE, NONE}};
        start = end;
        ++kept;
    }
    return kept;
}

static void join(Link *before, Link *after) {
    before->beyond[1] = after->ends[1];
    after->beyond[0] = before->ends[0];
}

static void link_segments(const ChainDef *def, Link *links) {
    for (uint32_t i = 0; i < segment_count(def); ++i)
        links[i] = (Link){{NONE, NONE}, {NONE, NONE}};
    keep_segments(def, links);
    Link *first = NULL, *last = NULL;
    for (Link *link = links; link < links + segment_count(def); ++link) {
        if (link->ends[0] == NONE)
            continue;
        if (last)
            join(last, link);
        first = first ? first : link;
        last = link;
    }
    if (def->is_loop && first != last)
        join(last, first);
}

// A loop that only doubles back encloses nothing, and nor does one whose lobes are wound against each other so far
// that no figure has its moments.
static void weigh_loop(Chain *chain, double length) {
    const Geometry *line = &chain->line.geometry;
    Vec origin = chain->line.wire.centre;
    Moments sum = {0};
    for (uint32_t segment = 0; segment < line->part_count; ++segment) {
        if (line_has(line, segment)) {
            Edge edge = line_edge(line, segment, vec_splat(1));
            moments_add_triangle(&sum, vec_sub(edge.start, origin), vec_sub(edge.end, origin));
        }
    }
    double area = double_abs(sum.size);
    if (area <= length * FLT_EPSILON * bounds_longest_side(line->bounds))
        return;
    chain->inside = moments_spread(&sum, origin);
    if (vec_least(chain->inside.squares) > 0) {
        chain->area = (float)area;
        chain->winding = sum.size > 0 ? 1 : -1;
        chain->thickness = (float)(area / length);
    }
}

static bool build_tree(Memory *memory, Chain *chain, TreeNode *nodes) {
    const Geometry *line = &chain->line.geometry;
    size_t size = (line->part_count - chain->skipped_count) * sizeof(TreeItem);
    TreeItem *items = memory_allocate(memory, size);
    if (!items)
        return false;
    uint32_t count = 0;
    for (uint32_t segment = 0; segment < line->part_count; ++segment) {
        if (line_has(line, segment)) {
            Edge edge = line_edge(line, segment, vec_splat(1));
            items[count++] = (TreeItem){{vec_min(edge.start, edge.end), vec_max(edge.start, edge.end)}, segment};
        }
    }
    chain->nodes = nodes;
    chain->root = tree_build(items, count, nodes, NULL);
    memory_release(memory, items, size);
    return true;
}

// A chain's arrays while they may still be written.
typedef struct ChainArrays {
    TreeNode *nodes;
    Vec *vertices;
    Link *links;
} ChainArrays;

static ChainArrays lay_out_chain(const ChainDef *def, uint32_t kept_count, LineMaterials *materials, Carver *carver) {
    ChainArrays arrays;
    carve(carver, 1, sizeof(Chain));
    arrays.nodes = carve(carver, tree_node_count(kept_count), sizeof(TreeNode));
    arrays.vertices = carve(carver, def->vertex_count, sizeof(Vec));
    arrays.links = carve(carver, segment_count(def), sizeof(Link));
    line_materials_lay_out(materials, carver);
    return arrays;
}

static void fill_chain(Chain *chain, const ChainDef *def, ChainArrays arrays) {
    points_copy(arrays.vertices, def->vertices, def->vertex_count);
    link_segments(def, arrays.links);
    chain->vertices = arrays.vertices;
    chain->links = arrays.links;
    chain->vertex_count = def->vertex_count;
    chain->is_loop = def->is_loop;
    chain->line.geometry.part_count = segment_count(def);
    chain->line.geometry.bounds = points_bounds(chain->vertices, def->vertex_count);
    uint64_t hash = points_hash(chain->vertices, def->vertex_count, hash_text(0, def->is_loop ? "loop" : "chain"));
    double length = line_finish(&chain->line, hash);
    if (def->is_loop)
        weigh_loop(chain, length);
}

static Chain *make_chain(Memory *memory, const ChainDef *def, uint32_t kept_count) {
    LineMaterials materials;
    if (!line_materials_begin(&materials, memory, def->materials, segment_count(def)))
        return NULL;
    Carver carver = {0};
    lay_out_chain(def, kept_count, &materials, &carver);
    Chain *chain = (Chain *)geometry_create(memory, CN2_SHAPE_CHAIN, carver_size(&carver));
    ChainArrays arrays = lay_out_chain(def, kept_count, &materials, &(Carver){(uint8_t *)chain, 0});
    line_materials_end(&materials, memory, (Line *)chain);
    if (!chain)
        return NULL;
    chain->skipped_count = segment_count(def) - kept_count;
    fill_chain(chain, def, arrays);
    if (build_tree(memory, chain, arrays.nodes))
        return chain;
    asset_release(&chain->line.geometry.asset);
    return NULL;
}

void cn2_chain_defaults_sized(ChainDef *def, size_t size) {
    ChainDef whole;
    fields_set_defaults(&chain_fields, &whole);
    definition_export(&chain_fields, &whole, def, size);
}

cn_status chain_import(const ChainDef *given, ChainDef *def, cn_error *error) {
    TRY(definition_import(&chain_fields, given, def, error));
    TRY(check_count("vertex_count", def->vertex_count, def->is_loop ? 3 : 2, MAX_CHAIN_VERTICES, error));
    return check_points("vertices", def->vertices, def->vertex_count, error);
}

cn_status cn2_chain_create_from(const ChainDef *def, const cn_allocator *allocator, Geometry **chain, cn_error *error) {
    EXACT_FLOATS;
    if (!chain)
        return FAIL(error, CN_INVALID_ARGUMENT, "chain", "is NULL");
    *chain = NULL;
    Memory memory;
    ChainDef whole;
    TRY(memory_init(&memory, allocator, error));
    TRY(chain_import(def, &whole, error));
    uint32_t kept_count = keep_segments(&whole, NULL);
    if (kept_count == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "vertices", "are all at one place; must span at least %g",
                    MIN_SHAPE_SIZE);
    *chain = (Geometry *)make_chain(&memory, &whole, kept_count);
    return *chain ? CN_OK : FAIL_MEMORY(error);
}

cn_status cn2_chain_create(const Vec *vertices, uint32_t vertex_count, bool is_loop, const cn_allocator *allocator,
                           Geometry **chain, cn_error *error) {
    ChainDef def = {.size = sizeof def, .vertex_count = vertex_count, .is_loop = is_loop, .vertices = vertices};
    return cn2_chain_create_from(&def, allocator, chain, error);
}

static Solid chain_solid(const Shape *shape) {
    const Chain *chain = (const Chain *)shape->geometry;
    if (chain->area == 0)
        return line_solid(shape);
    Solid solid = spread_solid(chain->inside, shape->scale);
    solid.volume = chain->area * shape->scale.x * shape->scale.y;
    solid.inner_radius = chain->thickness * vec_least(shape->scale);
    return solid;
}

typedef struct Walk {
    const Shape *shape;
    PartVisit *visit;
    void *context;
} Walk;

static void visit_segment(void *context, uint32_t segment) {
    const Walk *walk = context;
    Part part = line_part(walk->shape, segment);
    walk->visit(walk->context, &part);
}

static void chain_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const Chain *chain = (const Chain *)shape->geometry;
    tree_beam(chain->nodes, chain->root, shape->scale, beam, visit_segment, &(Walk){shape, visit, context});
}

const Assembly mesh_assembly = {.solid = chain_solid, .visit = chain_visit, .label = line_label};
