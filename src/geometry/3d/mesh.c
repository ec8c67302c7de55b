// Makes a triangle mesh: checks it, leaves out what has no area, and builds its tree.
#include "geometry/3d/mesh.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "geometry/3d/mesh_edges.h"
#include "geometry/3d/precise.h"
#include "geometry/geometry.h"
#include "geometry/parts.h"

#include <stdio.h>

enum { MAX_MESH_TRIANGLES = 1 << 24, MAX_MESH_VERTICES = 3 * MAX_MESH_TRIANGLES };

// A mesh's arrays while they may still be written.
typedef struct MeshArrays {
    TreeNode *nodes;
    Vec *vertices;
    uint32_t *triangles;
    TriangleEdges *edges;
} MeshArrays;

static MeshArrays lay_out_mesh(uint32_t vertex_count, uint32_t triangle_count, Carver *carver) {
    MeshArrays arrays;
    carve(carver, 1, round_up(sizeof(Mesh), CACHE_LINE));
    arrays.nodes = carve(carver, tree_node_count(triangle_count), sizeof(TreeNode));
    arrays.vertices = carve(carver, vertex_count, sizeof(Vec));
    arrays.triangles = carve(carver, triangle_count, 3 * sizeof(uint32_t));
    arrays.edges = carve(carver, triangle_count, sizeof(TriangleEdges));
    return arrays;
}

static cn_status check_triangles(const uint32_t *triangles, uint32_t count, uint32_t vertex_count, cn_error *error) {
    if (!triangles)
        return FAIL(error, CN_INVALID_ARGUMENT, "triangles", "is NULL");
    for (uint32_t i = 0; i < 3 * count; ++i) {
        if (triangles[i] >= vertex_count) {
            char element[32];
            (void)snprintf(element, sizeof element, "triangles[%u]", i / 3);
            return FAIL(error, CN_INVALID_ARGUMENT, element, "uses vertex %u; there are %u", triangles[i],
                        vertex_count);
        }
    }
    return CN_OK;
}

// Whether floats can find the normal from any two edges. Their cross product has to stand well clear of its rounding
// error, which is about FLT_EPSILON times the square of the longest edge, and its own square must not underflow.
static bool has_normal(const Vec *vertices, const uint32_t *corners) {
    Precise edges[3];
    double longest_square = 0;
    for (int i = 0; i < 3; ++i) {
        edges[i] = precise_between(vertices[corners[i]], vertices[corners[(i + 1) % 3]]);
        longest_square = precise_square(edges[i]) > longest_square ? precise_square(edges[i]) : longest_square;
    }
    double twice_area = precise_length(precise_cross(edges[0], edges[1]));
    return twice_area > 8 * FLT_EPSILON * longest_square && twice_area > 1e-14;
}

static bool build_tree(Memory *memory, Mesh *mesh, TreeNode *nodes) {
    size_t size = mesh->triangle_count * sizeof(TreeItem);
    TreeItem *items = memory_allocate(memory, size);
    if (!items)
        return false;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; ++triangle) {
        const uint32_t *corners = &mesh->triangles[(size_t)3 * triangle];
        Vec a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]], c = mesh->vertices[corners[2]];
        Bounds bounds = {vec_min(vec_min(a, b), c), vec_max(vec_max(a, b), c)};
        items[triangle] = (TreeItem){bounds, triangle};
        mesh->geometry.bounds = triangle == 0 ? bounds : bounds_merge(mesh->geometry.bounds, bounds);
    }
    mesh->root = tree_build(items, mesh->triangle_count, nodes, NULL);
    memory_release(memory, items, size);
    return true;
}

// Skipped triangles leave no trace, so a mesh made from a mesh's own arrays has the same hash.
static uint64_t hash_mesh(const Mesh *mesh) {
    uint64_t hash = points_hash(mesh->vertices, mesh->vertex_count, hash_text(0, "mesh"));
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; ++i)
        hash = hash_word(hash, mesh->triangles[i]);
    return hash_finish(hash_word(hash, mesh->triangle_count));
}

static Mesh *make_mesh(Memory *memory, const Vec *vertices, uint32_t vertex_count, const uint32_t *triangles,
                       uint32_t triangle_count, uint32_t kept_count) {
    Carver carver = {0};
    lay_out_mesh(vertex_count, kept_count, &carver);
    Mesh *mesh = (Mesh *)geometry_create(memory, CN3_SHAPE_MESH, carver_size(&carver));
    if (!mesh)
        return NULL;
    MeshArrays arrays = lay_out_mesh(vertex_count, kept_count, &(Carver){(uint8_t *)mesh, 0});
    mesh->vertices = arrays.vertices;
    mesh->triangles = arrays.triangles;
    mesh->edges = arrays.edges;
    mesh->nodes = arrays.nodes;
    mesh->vertex_count = vertex_count;
    mesh->skipped_triangle_count = triangle_count - kept_count;
    points_copy(arrays.vertices, vertices, vertex_count);
    for (size_t i = 0; i < triangle_count; ++i)
        if (has_normal(vertices, &triangles[3 * i]))
            memcpy(&arrays.triangles[(size_t)3 * mesh->triangle_count++], &triangles[3 * i], 3 * sizeof(uint32_t));
    mesh->geometry.asset.hash = hash_mesh(mesh);
    mesh->geometry.part_count = mesh->triangle_count;

    if (mesh_find_edges(memory, mesh, arrays.edges) && build_tree(memory, mesh, arrays.nodes))
        return mesh;
    asset_release(&mesh->geometry.asset);
    return NULL;
}

cn_status cn3_mesh_create(const Vec *vertices, uint32_t vertex_count, const uint32_t *triangles,
                          uint32_t triangle_count, const cn_allocator *allocator, Geometry **mesh, cn_error *error) {
    EXACT_FLOATS;
    if (!mesh)
        return FAIL(error, CN_INVALID_ARGUMENT, "mesh", "is NULL");
    *mesh = NULL;
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    TRY(check_count("vertex_count", vertex_count, 3, MAX_MESH_VERTICES, error));
    TRY(check_count("triangle_count", triangle_count, 1, MAX_MESH_TRIANGLES, error));
    TRY(check_points("vertices", vertices, vertex_count, error));
    TRY(check_triangles(triangles, triangle_count, vertex_count, error));

    uint32_t kept_count = 0;
    for (size_t i = 0; i < triangle_count; ++i)
        kept_count += has_normal(vertices, &triangles[3 * i]);
    if (kept_count == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "triangles", "are all without area; at least one must have some");
    Mesh *made = make_mesh(&memory, vertices, vertex_count, triangles, triangle_count, kept_count);
    if (!made)
        return FAIL_MEMORY(error);
    *mesh = &made->geometry;
    return CN_OK;
}

static Solid mesh_solid(const Shape *shape) {
    (void)shape;
    return (Solid){0};
}

typedef struct Walk {
    const Shape *shape;
    PartVisit *visit;
    void *context;
} Walk;

static void visit_triangle(void *context, uint32_t triangle) {
    const Walk *walk = context;
    const Mesh *mesh = shape_mesh(walk->shape);
    Part part = {.shape.type = SHAPE_FACET, .pose.rotation = ROT_IDENTITY, .number = triangle};
    for (size_t i = 0; i < 3; ++i)
        part.shape.corners[i] = vec_mul(mesh->vertices[mesh->triangles[3 * (size_t)triangle + i]], walk->shape->scale);
    walk->visit(walk->context, &part);
}

static void mesh_visit(const Shape *shape, Beam *beam, PartVisit *visit, void *context) {
    const Mesh *mesh = shape_mesh(shape);
    tree_beam(mesh->nodes, mesh->root, shape->scale, beam, visit_triangle, &(Walk){shape, visit, context});
}

static PartLabel mesh_label(const Shape *shape, uint32_t number) {
    (void)shape;
    return (PartLabel){NONE, number, 0, 0};
}

const Assembly mesh_assembly = {mesh_solid, mesh_visit, mesh_label};
