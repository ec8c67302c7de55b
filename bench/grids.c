// Times edits of voxel terrain with their checkpoints, and queries and steps on it, for the table in docs/grids.md.
#include "cairn/cairn3d.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5, CARVES = 400, RAYS = 20000, CRATES = 400, STEPS = 120 };

static cn3_world *world;

static void check(cn_status status) {
    if (status == CN_OK)
        return;
    (void)fprintf(stderr, "grids: %s: %s\n", cn_status_name(status), world ? cn3_world_error(world) : "");
    exit(1);
}

static double seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static float next_random(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (1 << 24);
}

// The hills repeat every 32 cells about a chunk's top, so a carve meets the same cells in a terrain of any size.
static float height_at(uint32_t side, float x, float z) {
    const float turn = 6.2831853f / 32;
    return (float)side / 2 + 4 * cn_sin(turn * x) * cn_cos(turn * z) + 1.5f * cn_sin(3 * turn * z);
}

static cn3_collider_id make_terrain(uint32_t side, double *make_seconds) {
    uint16_t *cells = malloc(sizeof *cells * side * side * side), *cell = cells;
    check(cells ? CN_OK : CN_OUT_OF_MEMORY);
    for (uint32_t z = 0; z < side; ++z)
        for (uint32_t y = 0; y < side; ++y)
            for (uint32_t x = 0; x < side; ++x)
                *cell++ = y + 8 < side / 2 || (y < side / 2 + 8 && (float)y < height_at(side, (float)x, (float)z));
    cn3_grid_def def = cn3_grid_defaults();
    def.count[0] = def.count[1] = def.count[2] = side;
    def.cells = cells;
    cn3_geometry *grid;
    double start = seconds();
    check(cn3_grid_create(&def, NULL, &grid, NULL));
    *make_seconds = seconds() - start;
    free(cells);

    cn3_world_def settings = cn3_world_defaults();
    settings.sleep = false;
    check(cn3_world_create(&settings, &world, NULL));
    cn3_body_def ground = cn3_body_defaults();
    cn3_collider_def collider = cn3_collider_defaults();
    cn3_body_id body;
    cn3_collider_id id;
    ground.kind = CN_STATIC;
    collider.shape = cn3_grid(grid);
    check(cn3_body_create(world, &ground, &body));
    check(cn3_collider_create(world, body, &collider, CN_WAKE, &id));
    cn3_geometry_release(grid);
    return id;
}

// Each carve is of fresh ground. Putting it back is not timed.
static double time_carves(uint32_t side, cn3_collider_id id, bool splits) {
    cn_checkpoint_id whole, carved;
    check(cn3_checkpoint_capture(world, CN_REFUSE, &whole));
    cn3_grid_edit_def edit = cn3_grid_edit_defaults();
    edit.brush = CN_BRUSH_BALL;
    edit.radius = 5;
    edit.splits = splits;
    edit.anchors = CN_FACE_LOW_Y;
    uint32_t random = 1;
    double total = 0;
    for (uint32_t i = 0; i < CARVES; ++i) {
        float x = 5 + 22 * next_random(&random), z = 5 + 22 * next_random(&random);
        edit.position = (cn3_pos){x + (double)(i * 32 % side), height_at(side, x, z), z + (double)(i / 8 * 32 % side)};
        double start = seconds();
        check(cn3_collider_edit_grid(world, id, &edit, CN_WAKE, NULL, NULL, 0));
        check(cn3_checkpoint_capture(world, CN_REFUSE, &carved));
        total += seconds() - start;
        check(cn3_checkpoint_restore(world, whole));
        check(cn3_checkpoint_release(world, carved));
    }
    check(cn3_checkpoint_release(world, whole));
    return total / CARVES;
}

static double time_rays(uint32_t side) {
    cn3_query query = cn3_query_defaults(CN_FIND_CLOSEST);
    uint32_t random = 2, count;
    double start = seconds();
    for (uint32_t i = 0; i < RAYS; ++i) {
        cn3_ray ray = {{0, side / 2.0 + 8, 0}, {0, -0.5f, 0}, 100};
        ray.origin.x = (float)side * next_random(&random), ray.origin.z = (float)side * next_random(&random);
        ray.direction.x = next_random(&random) - 0.5f, ray.direction.z = next_random(&random) - 0.5f;
        check(cn3_world_cast_ray(world, &query, ray, &(cn3_hit){0}, 1, &count));
    }
    return (seconds() - start) / RAYS;
}

// They fall, tumble and come to rest.
static double time_crates(uint32_t side) {
    cn3_collider_def box = cn3_collider_defaults();
    box.shape = cn3_box(0.4f, 0.4f, 0.4f);
    cn3_body_def crate = cn3_body_defaults();
    crate.colliders = &box;
    crate.collider_count = 1;
    for (uint32_t i = 0; i < CRATES; ++i) {
        uint32_t row = i / 20;
        float x = 2 + 1.45f * (float)(i % 20), z = 2 + 1.45f * (float)row;
        crate.position = (cn3_pos){x, height_at(side, x, z) + 3, z};
        check(cn3_body_create(world, &crate, NULL));
    }
    double start = seconds();
    for (uint32_t i = 0; i < STEPS; ++i)
        check(cn3_world_step(world));
    return (seconds() - start) / (STEPS * CRATES);
}

int main(void) {
    static const char *const names[] = {"Making it", "A carve and its checkpoint", "The same, with `splits`", "A ray",
                                        "A crate's step"};
    const uint32_t sides[2] = {32, 256};
    double best[2][5];
    for (int round = 0; round < ROUNDS; ++round) {
        for (int size = 0; size < 2; ++size) {
            double times[5];
            cn3_collider_id id = make_terrain(sides[size], &times[0]);
            times[1] = time_carves(sides[size], id, false);
            times[2] = time_carves(sides[size], id, true);
            times[3] = time_rays(sides[size]);
            times[4] = time_crates(sides[size]);
            cn3_world_destroy(world);
            world = NULL;
            for (int i = 0; i < 5; ++i)
                best[size][i] = round == 0 || times[i] < best[size][i] ? times[i] : best[size][i];
        }
    }
    printf("| Microseconds | 32^3 | 256^3 | Ratio |\n|---|---|---|---|\n");
    for (int i = 0; i < 5; ++i)
        printf("| %s | %.2f | %.2f | %.2f |\n", names[i], 1e6 * best[0][i], 1e6 * best[1][i], best[1][i] / best[0][i]);
    return 0;
}
