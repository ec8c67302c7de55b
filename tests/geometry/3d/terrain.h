// Random terrain, as a height field and as the mesh that the public header says it equals.
#pragma once

#include "cairn/cairn3d.h"
#include "support/test.h"

enum { MAX_TERRAIN_SAMPLES = 100 * 100 };

typedef struct Terrain {
    uint32_t count_x, count_z;
    float cell_size_x, cell_size_z;
    float heights[MAX_TERRAIN_SAMPLES];
    bool holes[MAX_TERRAIN_SAMPLES];
    cn_material_id materials[MAX_TERRAIN_SAMPLES];
} Terrain;

static inline uint32_t terrain_cell_count(const Terrain *terrain) {
    return (terrain->count_x - 1) * (terrain->count_z - 1);
}

// Level, with no holes and no materials.
static inline void terrain_init(Terrain *terrain, uint32_t count_x, uint32_t count_z, float cell_size) {
    assert_true(count_x * count_z <= MAX_TERRAIN_SAMPLES);
    memset(terrain, 0, sizeof *terrain);
    terrain->count_x = count_x;
    terrain->count_z = count_z;
    terrain->cell_size_x = terrain->cell_size_z = cell_size;
}

static inline void terrain_raise(Terrain *terrain, Random *random, float hills, float roughness) {
    for (uint32_t z = 0; z < terrain->count_z; ++z)
        for (uint32_t x = 0; x < terrain->count_x; ++x)
            terrain->heights[z * terrain->count_x + x] =
                hills * sinf(0.21f * (float)x) * cosf(0.17f * (float)z) + roughness * random_float(random, -1, 1);
}

// One cell in `hole_odds` becomes a hole, but never the first. Materials are the ids below `material_count`.
static inline void terrain_spot(Terrain *terrain, Random *random, uint32_t hole_odds, uint32_t material_count) {
    for (uint32_t cell = 0; cell < terrain_cell_count(terrain); ++cell) {
        terrain->holes[cell] = cell > 0 && random_below(random, hole_odds) == 0;
        terrain->materials[cell].value = random_below(random, material_count);
    }
}

static inline cn3_height_field_def terrain_def(const Terrain *terrain) {
    cn3_height_field_def def = cn3_height_field_defaults();
    def.count_x = terrain->count_x;
    def.count_z = terrain->count_z;
    def.cell_size_x = terrain->cell_size_x;
    def.cell_size_z = terrain->cell_size_z;
    def.heights = terrain->heights;
    def.holes = terrain->holes;
    def.materials = terrain->materials;
    return def;
}

static inline cn3_geometry *terrain_field(const Terrain *terrain) {
    cn3_height_field_def def = terrain_def(terrain);
    cn3_geometry *field;
    cn_error error;
    if (cn3_height_field_create(&def, NULL, &field, &error) != CN_OK)
        fail_msg("%s", error.message);
    return field;
}

// Its vertices are multiplied by `scale`. A hole's triangles have no area, so the numbers are the field's.
static inline cn3_geometry *terrain_mesh(const Terrain *terrain, cn3_vec scale) {
    static cn3_vec vertices[MAX_TERRAIN_SAMPLES];
    static uint32_t triangles[MAX_TERRAIN_SAMPLES][6];
    static cn_material_id materials[2 * MAX_TERRAIN_SAMPLES];
    uint32_t side = terrain->count_x;
    for (uint32_t i = 0; i < side * terrain->count_z; ++i) {
        uint32_t x = i % side, z = i / side;
        vertices[i] = (cn3_vec){(float)x * terrain->cell_size_x * scale.x, terrain->heights[i] * scale.y,
                                (float)z * terrain->cell_size_z * scale.z};
    }
    for (size_t cell = 0; cell < terrain_cell_count(terrain); ++cell) {
        uint32_t a = (uint32_t)(cell + cell / (side - 1)),
                 halves[] = {a, a + side, a + 1, a + side + 1, a + 1, a + side};
        for (int i = 0; i < 6; ++i)
            triangles[cell][i] = terrain->holes[cell] ? a : halves[i];
        materials[2 * cell] = materials[2 * cell + 1] = terrain->materials[cell];
    }
    cn3_mesh_def def = cn3_mesh_defaults();
    def.vertices = vertices;
    def.vertex_count = side * terrain->count_z;
    def.triangles = (const uint32_t *)triangles;
    def.triangle_count = 2 * terrain_cell_count(terrain);
    def.materials = materials;
    cn3_geometry *mesh;
    cn_error error;
    if (cn3_mesh_create_from(&def, NULL, &mesh, &error) != CN_OK)
        fail_msg("%s", error.message);
    return mesh;
}

static inline cn3_shape stretched(cn3_shape shape, cn3_vec scale) {
    shape.scale = scale;
    return shape;
}

// By turns none, an even one, and two uneven ones. No factor is over `most`, or under its inverse.
static inline cn3_vec scale_for_round(Random *random, uint32_t round, float most) {
    float factors[3];
    for (int axis = 0; axis < 3; ++axis)
        factors[axis] = round % 4 == 0 ? 1 : powf(most, random_float(random, -1, 1));
    return (cn3_vec){factors[0], factors[round % 4 > 1], factors[round % 4 > 1 ? 2 : 0]};
}
