// A hull's triangles, and a mesh's tree, edges and volume, in a cooked file.
//
// Whatever memory safety rests on is checked or worked out again: the tree's shape is stored, and its bounds are not.
// Any lean or fall is one that some mesh has. The volume must be what the triangles give, facing as the file says.
#include "world/saves/derived.h"

#include "geometry/3d/hull_assembly.h"
#include "geometry/3d/mesh_build.h"

enum { MOMENT_COUNT = 10 };

// A triangle's first byte has its outwardness plus 1, and a bit for each edge that is not flat and so has bytes of its
// own.
enum { OUTWARDNESS_BITS = 3, FIRST_EDGE_BIT = 4, BITS_END = FIRST_EDGE_BIT << 3, EDGE_BYTES = 4 };

_Static_assert(sizeof(Moments) == MOMENT_COUNT * sizeof(uint64_t), "moments are stored as a list of doubles");

// Two leans and a fall, as they lie in the file.
static uint32_t edge_word(const Mesh *mesh, uint32_t triangle, int edge) {
    const TriangleEdges *edges = &mesh->edges[triangle];
    return edges->lean[0][edge] | (uint32_t)edges->lean[1][edge] << 8 |
           (uint32_t)mesh->falls[triangle].fall[edge] << 16;
}

#define FLAT_EDGE ((uint32_t)FALL_FOLDED << 16)

static void write_edges(Writer *writer, const Mesh *mesh, uint32_t triangle) {
    uint32_t bits = (uint32_t)(mesh->outwardness[triangle] + 1);
    for (int edge = 0; edge < 3; ++edge)
        bits |= edge_word(mesh, triangle, edge) != FLAT_EDGE ? FIRST_EDGE_BIT << edge : 0;
    write_fixed(writer, bits, 1);
    for (int edge = 0; edge < 3; ++edge)
        if (bits & FIRST_EDGE_BIT << edge)
            write_fixed(writer, edge_word(mesh, triangle, edge), EDGE_BYTES);
}

static void write_mesh(Writer *writer, const Mesh *mesh) {
    write_tree(writer, mesh->nodes, mesh->root);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; ++triangle)
        write_edges(writer, mesh, triangle);
    uint64_t moments[MOMENT_COUNT];
    memcpy(moments, &mesh->volume, sizeof moments);
    for (int i = 0; i < MOMENT_COUNT; ++i)
        write_fixed(writer, moments[i], 8);
}

static void write_hull(Writer *writer, const Hull *hull) {
    for (uint32_t i = 0; i < 3 * hull->triangle_count; ++i)
        write_number(writer, hull->triangles[i]);
}

void write_derived_rest(Writer *writer, const Geometry *geometry) {
    if (geometry->type != CN3_SHAPE_MESH && geometry->type != CN3_SHAPE_HULL)
        return;
    size_t record = record_begin(writer, RECORD_DERIVED);
    if (geometry->type == CN3_SHAPE_MESH)
        write_mesh(writer, (const Mesh *)geometry);
    else
        write_hull(writer, (const Hull *)geometry);
    record_end(writer, record);
}

typedef struct Triangles {
    const Mesh *mesh;
    int8_t *is_placed;
} Triangles;

static bool claim_triangle(void *context, uint64_t triangle, Bounds *bounds) {
    const Triangles *all = context;
    if (triangle >= all->mesh->triangle_count || all->is_placed[triangle] || mesh_skips(all->mesh, (uint32_t)triangle))
        return false;
    all->is_placed[triangle] = true;
    *bounds = mesh_triangle_bounds(all->mesh, (uint32_t)triangle);
    return true;
}

// The outwardness, which is still zero, lends its bytes.
static bool read_mesh_tree(Reader *reader, Mesh *mesh, const MeshArrays *arrays) {
    uint32_t kept_count = mesh->triangle_count - mesh->skipped_triangle_count;
    if (!read_tree(reader, kept_count, claim_triangle, &(Triangles){mesh, arrays->outwardness}, arrays->nodes))
        return false;
    mesh->geometry.bounds = tree_node_bounds(&arrays->nodes[mesh->root]);
    return true;
}

static bool read_edges(Reader *reader, uint32_t triangle, const MeshArrays *arrays) {
    uint32_t bits = (uint32_t)read_fixed(reader, 1);
    arrays->outwardness[triangle] = (int8_t)((int)(bits & OUTWARDNESS_BITS) - 1);
    for (int edge = 0; edge < 3; ++edge) {
        uint64_t word = bits & FIRST_EDGE_BIT << edge ? read_fixed(reader, EDGE_BYTES) : FLAT_EDGE;
        arrays->edges[triangle].lean[0][edge] = (uint8_t)word;
        arrays->edges[triangle].lean[1][edge] = (uint8_t)(word >> 8);
        arrays->falls[triangle].fall[edge] = (uint16_t)(word >> 16);
    }
    return bits < BITS_END && arrays->outwardness[triangle] <= 1;
}

// A build takes the corners of a triangle that it turned over in the other order, so the sums differ by rounding. That
// is in proportion to the products of the arms, times their length once more for a first moment and twice for a second.
static bool volume_fits(const Mesh *mesh) {
    Moments sum = {0};
    double noise = 0, reach = vec_length(bounds_reach(mesh->geometry.bounds, mesh_middle(mesh)));
    bool has_inside = false;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; ++triangle) {
        if (mesh->outwardness[triangle] == 0)
            continue;
        Precise arms[3];
        Moments term = {0};
        mesh_arms(mesh, triangle, arms);
        moments_add_tetrahedron(&term, arms);
        moments_add(&sum, &term, mesh->outwardness[triangle]);
        double square = 0;
        for (int i = 0; i < 3; ++i)
            square += precise_square(arms[i]);
        double length = double_sqrt(square);
        noise += 8 * DBL_EPSILON * (square * length + double_abs(sum.size));
        reach = length > reach ? length : reach;
        has_inside = true;
    }
    double stored[MOMENT_COUNT], found[MOMENT_COUNT];
    memcpy(stored, &mesh->volume, sizeof stored);
    memcpy(found, &sum, sizeof found);
    for (int i = 0; i < MOMENT_COUNT; ++i)
        if (!(double_abs(stored[i] - found[i]) <= noise * (i == 0 ? 1 : i <= 3 ? reach : reach * reach)))
            return false;
    return !has_inside || mesh_is_full(mesh, mesh->volume.size);
}

static cn_status finish_mesh(void *context, Memory *memory, Mesh *mesh, const MeshArrays *arrays, cn_error *error) {
    Reader *reader = context;
    (void)memory;
    if (!read_mesh_tree(reader, mesh, arrays))
        return FAIL_MALFORMED(error, "a mesh's tree does not hold each of its triangles once");
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; ++triangle)
        if (!read_edges(reader, triangle, arrays))
            return FAIL_MALFORMED(error, "a mesh's edges are of an unknown kind");
    uint64_t moments[MOMENT_COUNT];
    for (int i = 0; i < MOMENT_COUNT; ++i)
        moments[i] = read_fixed(reader, 8);
    memcpy(&mesh->volume, moments, sizeof moments);
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(error, "a mesh's tree and edges have the wrong length");
    mesh_measure_area(mesh);
    return volume_fits(mesh) ? CN_OK : FAIL_MALFORMED(error, "a mesh's volume is not that of its triangles");
}

static cn_status read_corners(const Maker *maker, uint32_t point_count, uint16_t *corners) {
    for (uint32_t i = 0; i < 6 * point_count - 12; ++i) {
        uint64_t corner = read_number(maker->derived);
        if (corner >= point_count)
            return FAIL_MALFORMED(maker->error, "a hull's triangle uses a point that it lacks");
        corners[i] = (uint16_t)corner;
    }
    return reader_is_spent(maker->derived) ? CN_OK
                                           : FAIL_MALFORMED(maker->error, "a hull has the wrong number of triangles");
}

static cn_status read_hull(const Maker *maker, const Vec *points, uint32_t count, Geometry **geometry) {
    TRY(check_count("point_count", count, 4, MAX_HULL_POINTS, maker->error));
    TRY(check_points("points", points, count, maker->error));
    size_t size = count * (sizeof(Vec) + 6 * sizeof(uint16_t));
    Vec *vertices = memory_allocate(maker->memory, size);
    if (!vertices)
        return FAIL_MEMORY(maker->error);
    points_copy(vertices, points, count);
    uint16_t *corners = (uint16_t *)(vertices + count);
    Hull *hull = NULL;
    cn_status status = read_corners(maker, count, corners);
    if (status == CN_OK)
        status = hull_assemble(maker->memory, vertices, count, corners, &hull, maker->error);
    memory_release(maker->memory, vertices, size);
    TRY(status);
    hull_finish(hull);
    *geometry = &hull->geometry;
    return CN_OK;
}

cn_status make_from_derived_rest(const Maker *maker, ShapeDefType type, const void *input, uint32_t count,
                                 Geometry **geometry) {
    if (type == CN3_SHAPE_HULL)
        return read_hull(maker, input, count, geometry);
    return mesh_make(input, &maker->memory->allocator, finish_mesh, maker->derived, geometry, maker->error);
}
