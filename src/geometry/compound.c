// Makes a compound: checks its children, numbers their parts, lists their materials and builds its tree.
#include "geometry/compound_build.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "base/sort.h"
#include "geometry/geometry.h"

static const Field child_rows[] = {
    {NUMBERS(ChildDef, offset, 1, DIMENSION, MAX_SHAPE_SIZE)},
    {FIELD(ChildDef, rotation, 2, DIMENSION == 2 ? FIELD_ANGLE : FIELD_QUATERNION, FLOAT_COUNT(Attitude)), .low = -1e6,
     .high = 1e6, .initial = {0, 0, 0, 1}},
    {FIELD(ChildDef, material, 3, FIELD_MATERIAL, 1)},
};
const FieldTable child_fields = FIELD_TABLE("child", child_rows, ChildDef);

void CN(child_defaults_sized)(ChildDef *def, size_t size) {
    EXACT_FLOATS;
    ChildDef whole;
    fields_set_defaults(&child_fields, &whole);
    definition_export(&child_fields, &whole, def, size);
}

// What is known of a compound before there is a block for it.
typedef struct Draft {
    Memory memory;
    Buffer defs, materials;
    uint32_t child_count, depth;
    uint64_t leaf_count, part_count;
    size_t material_count, distinct_count; // The first materials are in order, each once.
    TreePlanter *plant;
    void *context;
} Draft;

static bool id_before(const void *a, const void *b) { return *(const uint64_t *)a < *(const uint64_t *)b; }

static void sift_materials(Draft *draft) {
    uint64_t *ids = draft->materials.data;
    size_t count = draft->material_count, kept = 0;
    if (count > 0)
        sort_items(ids, ids + count, count, sizeof *ids, id_before);
    for (size_t i = 0; i < count; ++i)
        if (kept == 0 || ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    draft->material_count = draft->distinct_count = kept;
}

// Sifting as it goes keeps the list in proportion to the distinct ones, however many children share them.
static bool add_materials(Draft *draft, const uint64_t *ids, uint32_t count) {
    if (count == 0)
        return true;
    if (!buffer_grow(&draft->memory, &draft->materials, 2 * (draft->material_count + count), sizeof *ids))
        return false;
    memcpy((uint64_t *)draft->materials.data + draft->material_count, ids, count * sizeof *ids);
    draft->material_count += count;
    if (draft->material_count > 2 * draft->distinct_count)
        sift_materials(draft);
    return true;
}

static cn_status import_child(const void *given, ChildDef *def, cn_error *error) {
    TRY(definition_import(&child_fields, given, def, error));
    cn_status status = shape_check(&def->shape, error);
    if (status != CN_OK) {
        error_nest(error, "shape");
        return status;
    }
    if ((int)def->shape.type == DEF_PLANE)
        return FAIL(error, CN_INVALID_ARGUMENT, "shape", "is a plane, which has no end, so a compound cannot hold one");
    const Compound *inner = as_compound(def->shape.geometry);
    if (inner && inner->depth == MAX_COMPOUND_DEPTH)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "shape", "is a compound %d deep, which is as deep as they nest",
                    MAX_COMPOUND_DEPTH);
    return CN_OK;
}

static cn_status count_child(Draft *draft, const ChildDef *def, cn_error *error) {
    const Geometry *geometry = def->shape.geometry;
    const Compound *inner = as_compound(geometry);
    Shape shape = shape_resolve(&def->shape);
    draft->depth = uint_max(draft->depth, inner ? inner->depth + 1 : 1);
    draft->leaf_count += inner ? inner->leaf_count : 1;
    draft->part_count += shape_part_count(&shape);
    if (draft->leaf_count > MAX_COMPOUND_LEAVES)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "children", "come to over %d shapes, nested ones included",
                    MAX_COMPOUND_LEAVES);
    if (draft->part_count > MAX_COMPOUND_PARTS)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "children", "come to over %u convex parts and facets",
                    MAX_COMPOUND_PARTS);
    if (!add_materials(draft, &def->material.value, def->material.value != 0) ||
        (geometry && !add_materials(draft, geometry->materials, geometry->material_count)))
        return FAIL_MEMORY(error);
    return CN_OK;
}

static cn_status draft_children(Draft *draft, const ChildDef *children, cn_error *error) {
    if (!buffer_reserve(&draft->memory, &draft->defs, draft->child_count, sizeof(ChildDef)))
        return FAIL_MEMORY(error);
    ChildDef *defs = draft->defs.data;
    for (uint32_t i = 0; i < draft->child_count; ++i) {
        cn_status status = import_child((const char *)children + (size_t)i * children->size, &defs[i], error);
        if (status != CN_OK) {
            error_nest(error, "children[%u]", i);
            return status;
        }
        TRY(count_child(draft, &defs[i], error));
    }
    sift_materials(draft);
    return CN_OK;
}

// A compound's arrays while they may still be written.
typedef struct CompoundArrays {
    TreeNode *nodes;
    Part *children;
    ChildDef *defs;
    uint64_t *materials;
} CompoundArrays;

static CompoundArrays lay_out_compound(const Draft *draft, Carver *carver) {
    CompoundArrays arrays;
    carve(carver, 1, sizeof(Compound));
    arrays.nodes = carve(carver, tree_node_count(draft->child_count), sizeof(TreeNode));
    arrays.children = carve(carver, draft->child_count, sizeof(Part));
    arrays.defs = carve(carver, draft->child_count, sizeof(ChildDef));
    arrays.materials = carve(carver, draft->material_count, sizeof(uint64_t));
    return arrays;
}

static void release_children(Asset *asset) {
    const Compound *compound = (const Compound *)asset;
    for (uint32_t i = 0; i < compound->child_count; ++i)
        CN(geometry_release)(compound->defs[i].shape.geometry);
}

static void adopt_children(Compound *compound, const ChildDef *defs, CompoundArrays arrays, TreeItem *items) {
    Geometry *head = &compound->geometry;
    uint64_t hash = hash_text(0, "compound");
    head->bounds = bounds_empty();
    for (uint32_t i = 0; i < compound->child_count; ++i) {
        const ChildDef *def = &defs[i];
        Part *child = &arrays.children[i];
        arrays.defs[i] = *def;
        *child = (Part){shape_resolve(&def->shape), {def->offset, rot_from_attitude(def->rotation)}, head->part_count};
        CN(geometry_retain)(def->shape.geometry);
        hash = shape_hash(&def->shape, fields_hash(&child_fields, def, ~(FieldSet)0, hash));
        head->part_count += shape_part_count(&child->shape);
        head->has_one_way |= def->shape.geometry && def->shape.geometry->has_one_way;
        Bounds bounds = shape_bounds(&child->shape, child->pose);
        head->bounds = bounds_merge(head->bounds, bounds);
        // A walk and a child's own routines round differently, and the tree must never be the one to say no.
        items[i] =
            (TreeItem){bounds_widen(bounds, 4 * FLT_EPSILON * vec_length(bounds_reach(bounds, vec_splat(0)))), i};
    }
    head->asset.hash = hash_finish(hash_word(hash, compound->child_count));
    head->asset.dispose = release_children;
}

static Compound *make_compound(const Draft *draft, TreeItem *items) {
    Carver carver = {0};
    lay_out_compound(draft, &carver);
    Compound *compound = (Compound *)geometry_create(&draft->memory, (ShapeDefType)DEF_COMPOUND, carver_size(&carver));
    if (!compound)
        return NULL;
    CompoundArrays arrays = lay_out_compound(draft, &(Carver){(uint8_t *)compound, 0});
    compound->defs = arrays.defs;
    compound->children = arrays.children;
    compound->nodes = arrays.nodes;
    compound->child_count = draft->child_count;
    compound->depth = draft->depth;
    compound->leaf_count = (uint32_t)draft->leaf_count;
    compound->geometry.materials = arrays.materials;
    compound->geometry.material_count = (uint32_t)draft->material_count;
    for (size_t i = 0; i < draft->material_count; ++i)
        arrays.materials[i] = ((const uint64_t *)draft->materials.data)[i];
    adopt_children(compound, draft->defs.data, arrays, items);
    if (!draft->plant)
        compound->root = tree_build(items, draft->child_count, arrays.nodes, NULL);
    compound->scale_limits = compound_find_scale_limits(compound);
    compound->solid = compound_sum_solids(compound, vec_splat(1));
    return compound;
}

static cn_status check_reach(const Compound *compound, cn_error *error) {
    float farthest = -vec_least(vec_negate(bounds_reach(compound->geometry.bounds, vec_splat(0))));
    if (farthest > 2 * (float)MAX_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, "children", "reach %g m from the origin; must stay within %g", farthest,
                    2 * MAX_SHAPE_SIZE);
    return CN_OK;
}

static cn_status finish_compound(Draft *draft, Geometry **result, cn_error *error) {
    size_t size = draft->child_count * sizeof(TreeItem);
    TreeItem *items = memory_allocate(&draft->memory, size);
    if (!items)
        return FAIL_MEMORY(error);
    Compound *compound = make_compound(draft, items);
    cn_status status = compound ? check_reach(compound, error) : FAIL_MEMORY(error);
    if (status == CN_OK && draft->plant)
        status = draft->plant(draft->context, items, draft->child_count, (TreeNode *)compound->nodes, error);
    memory_release(&draft->memory, items, size);
    if (status != CN_OK) {
        CN(geometry_release)((Geometry *)compound);
        return status;
    }
    *result = &compound->geometry;
    return CN_OK;
}

cn_status compound_make(const ChildDef *children, uint32_t child_count, const cn_allocator *allocator,
                        TreePlanter *plant, void *context, Geometry **compound, cn_error *error) {
    if (!compound)
        return FAIL(error, CN_INVALID_ARGUMENT, "compound", "is NULL");
    *compound = NULL;
    Draft draft = {.child_count = child_count, .plant = plant, .context = context};
    TRY(memory_init(&draft.memory, allocator, error));
    TRY(check_count("child_count", child_count, 1, MAX_CHILDREN, error));
    if (!children)
        return FAIL(error, CN_INVALID_ARGUMENT, "children", "is NULL");
    cn_status status = draft_children(&draft, children, error);
    if (status == CN_OK)
        status = finish_compound(&draft, compound, error);
    buffer_release(&draft.memory, &draft.defs);
    buffer_release(&draft.memory, &draft.materials);
    return status;
}

cn_status CN(compound_create)(const ChildDef *children, uint32_t child_count, const cn_allocator *allocator,
                              Geometry **compound, cn_error *error) {
    EXACT_FLOATS;
    return compound_make(children, child_count, allocator, NULL, NULL, compound, error);
}

cn_status CN(compound_get_children_sized)(const Geometry *geometry, uint32_t first, ChildDef *children,
                                          uint32_t capacity, uint32_t *count, size_t size) {
    if (!geometry || (capacity > 0 && !children))
        return CN_INVALID_ARGUMENT;
    const Compound *compound = as_compound(geometry);
    if (!compound)
        return CN_WRONG_KIND;
    if (first > compound->child_count)
        return CN_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < uint_min(capacity, compound->child_count - first); ++i)
        definition_export(&child_fields, &compound->defs[first + i], (char *)children + i * size, size);
    if (count)
        *count = compound->child_count;
    return CN_OK;
}
