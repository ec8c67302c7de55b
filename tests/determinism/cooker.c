// Cooks a lumpy, messy ring in every way, and prints the size and a hash of each file. Where the host has other
// floating-point modes, each cook starts in one. All the input is exact, or comes from the engine's own maths.
#include "cairn/cook.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUND = 10, ACROSS = 5, VERTICES = ROUND * ACROSS, CORNERS = 6 * VERTICES };

#if defined(__wasm__)
static void change_host_mode(void) {}
#else
#include "support/host_modes.h"

static void change_host_mode(void) {
    static int mode;
    mode = mode % (HOST_MODE_COUNT - 1) + 1;
    (void)set_host_mode(mode);
}
#endif

static cn_error error;

// Takes whichever geometry is not NULL.
static void print_file(const char *name, cn_status status, cn2_geometry **flat, cn3_geometry **solid) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    if (status == CN_OK)
        status = flat ? cn2_cooked_write(*flat, NULL, bytes, sizeof bytes, &size, &error)
                      : cn3_cooked_write(*solid, NULL, bytes, sizeof bytes, &size, &error);
    if (status == CN_OK)
        status = flat ? cn2_cooked_verify(bytes, size, NULL, &error) : cn3_cooked_verify(bytes, size, NULL, &error);
    if (status != CN_OK) {
        (void)fprintf(stderr, "%s: %s\n", name, error.message);
        exit(EXIT_FAILURE);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < size; ++i)
        hash = (hash + bytes[i]) * 0x9e3779b97f4a7c15u;
    printf("%s %u %016llx\n", name, (unsigned)size, (unsigned long long)hash);
    if (flat)
        cn2_geometry_release(*flat);
    else
        cn3_geometry_release(*solid);
    change_host_mode();
}

// Whole sixteenths, whose products are exact.
static float coarse(float sine) { return (float)(int)(sine * 16) / 16; }

int main(void) {
    static cn3_vec vertices[VERTICES];
    static uint32_t triangles[CORNERS];
    static cn2_vec outline[VERTICES];
    for (uint32_t i = 0; i < VERTICES; ++i) {
        uint32_t round = i / ACROSS, across = i % ACROSS;
        float turn = 0.625f * (float)round, tilt = 1.25f * (float)across, reach = 3 + coarse(cn_cos(tilt));
        vertices[i] = (cn3_vec){reach * coarse(cn_cos(turn)), reach * coarse(cn_sin(turn)), coarse(cn_sin(tilt))};
        outline[i] = (cn2_vec){vertices[i].x, vertices[i].y + vertices[i].z};
        for (uint32_t k = 0; k < 6; ++k) {
            static const uint32_t steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
            triangles[6 * i + k] = (round + steps[k][0]) % ROUND * ACROSS + (across + steps[k][1]) % ACROSS;
        }
    }
    cn3_mesh_def mesh = {sizeof mesh, VERTICES, CORNERS / 3 - 1, vertices, triangles, NULL};
    cn3_decomposition_def solid_def = cn3_decomposition_defaults();
    solid_def.vertices = vertices, solid_def.vertex_count = VERTICES;
    solid_def.triangles = triangles, solid_def.triangle_count = mesh.triangle_count;
    solid_def.max_hulls = 4, solid_def.max_vertices = 12;
    cn3_prepare_def mesh_def = cn3_prepare_defaults();
    mesh_def.flat_distance = 0.25f;
    cn3_geometry *solid;
    print_file("mesh", cn3_mesh_prepare(&mesh, &mesh_def, NULL, &solid, NULL, &error), NULL, &solid);
    print_file("hull-3d", cn3_hull_simplify(vertices, VERTICES, 16, NULL, &solid, NULL, &error), NULL, &solid);
    print_file("hulls-3d", cn3_decompose(&solid_def, NULL, &solid, NULL, &error), NULL, &solid);

    cn2_chain_def chain = {sizeof chain, VERTICES, true, outline, NULL};
    cn2_decomposition_def flat_def = cn2_decomposition_defaults();
    flat_def.vertices = outline, flat_def.vertex_count = VERTICES;
    flat_def.max_hulls = 8, flat_def.max_vertices = 6;
    cn2_prepare_def chain_def = cn2_prepare_defaults();
    chain_def.flat_distance = 0.5f;
    cn2_geometry *flat;
    print_file("chain", cn2_chain_prepare(&chain, &chain_def, NULL, &flat, NULL, &error), &flat, NULL);
    print_file("hull-2d", cn2_hull_simplify(outline, VERTICES, 6, NULL, &flat, NULL, &error), &flat, NULL);
    print_file("hulls-2d", cn2_decompose(&flat_def, NULL, &flat, NULL, &error), &flat, NULL);
    return EXIT_SUCCESS;
}
