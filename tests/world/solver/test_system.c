// The sparse solve and its inverse, against plain Gaussian elimination of the whole matrix.
#include "support/test.h"
#include "world/solver/direct/ordering.h"
#include "world/solver/direct/system.h"

enum { MOST_BODIES = 12, MOST_BONDS = 3 * MOST_BODIES, SIZE = MOST_BODIES * AXES };

typedef struct Puzzle {
    Cluster cluster;
    Bond bonds[MOST_BONDS];
    Fellow members[MEMBERS_PER_BOND * MOST_BONDS];
    uint32_t edges[EDGES_PER_BOND * MOST_BONDS];
    Hub hubs[MOST_BODIES];
    Tie ties[MOST_BONDS];
    Square couplings[EDGES_PER_BOND * MOST_BONDS];
    double matrix[SIZE][SIZE], inverse[SIZE][SIZE];
} Puzzle;

// A random tree, and then that many more bonds, some of them to the ground.
static bool draw_graph(Puzzle *puzzle, Random *random, uint32_t body_count, uint32_t extra_count) {
    memset(puzzle, 0, sizeof *puzzle);
    puzzle->cluster = (Cluster){.bond_count = body_count - 1 + extra_count, .member_count = body_count};
    for (uint32_t i = 0; i < puzzle->cluster.bond_count; ++i) {
        uint32_t later = i + 1 < body_count ? i + 1 : 1 + random_below(random, body_count - 1),
                 side = random_below(random, 2);
        puzzle->bonds[i].members[side] = later;
        puzzle->bonds[i].members[!side] = i + 1 >= body_count && i % 4 == 0 ? NONE : random_below(random, later);
    }
    void *space = malloc(puzzle->cluster.bond_count * ordering_bytes);
    bool ordered =
        order_cluster(&(Schedule){.bonds = puzzle->bonds, .members = puzzle->members, .edges = puzzle->edges},
                      &puzzle->cluster, space);
    free(space);
    return ordered;
}

static Screw random_screw(Random *random) {
    Screw screw = screw_zero();
    for (int i = 0; i < AXES; ++i)
        screw.of[i] = random_float(random, -1, 1);
    return screw;
}

static void spread_row(const Puzzle *puzzle, uint32_t bond, uint32_t row, double whole[SIZE]) {
    memset(whole, 0, SIZE * sizeof *whole);
    for (int side = 0; side < 2; ++side)
        for (uint32_t i = 0; i < AXES && puzzle->ties[bond].hubs[side]; ++i)
            whole[puzzle->bonds[bond].members[side] * AXES + i] = puzzle->ties[bond].rows[side][row].of[i];
}

static void draw_tie(Puzzle *puzzle, const System *system, uint32_t bond, Random *random) {
    Tie *tie = &puzzle->ties[bond];
    const uint32_t *ends = puzzle->bonds[bond].members;
    for (int side = 0; side < 2; ++side)
        tie->hubs[side] = ends[side] == NONE ? NULL : &puzzle->hubs[ends[side]];
    if (tie->hubs[0] && tie->hubs[1])
        tie->coupling = coupling_between(system, uint_min(ends[0], ends[1]), uint_max(ends[0], ends[1]));
    tie->row_count = 1 + random_below(random, MOST_ROWS);
    for (uint32_t row = 0; row < tie->row_count; ++row) {
        double whole[SIZE];
        tie->rows[0][row] = random_screw(random);
        tie->rows[1][row] = random_screw(random);
        tie->carries[row] = random_float(random, -1, 1);
        tie->lines[row] =
            (Line){random_float(random, -10, 10), random_below(random, 4) ? random_float(random, 0, 1000) : 0};
        spread_row(puzzle, bond, row, whole);
        for (int i = 0; i < SIZE * SIZE; ++i)
            puzzle->matrix[i / SIZE][i % SIZE] += tie->lines[row].gain * whole[i / SIZE] * whole[i % SIZE];
    }
}

static void invert_whole(Puzzle *puzzle) {
    for (int i = 0; i < SIZE; ++i)
        puzzle->inverse[i][i] = 1;
    for (int pivot = 0; pivot < SIZE; ++pivot) {
        for (int i = 0; i < SIZE; ++i) {
            double ratio = puzzle->matrix[i][pivot] / puzzle->matrix[pivot][pivot];
            for (int k = 0; k < SIZE && i != pivot; ++k) {
                puzzle->matrix[i][k] -= ratio * puzzle->matrix[pivot][k];
                puzzle->inverse[i][k] -= ratio * puzzle->inverse[pivot][k];
            }
        }
    }
    for (int i = 0; i < SIZE * SIZE; ++i)
        puzzle->inverse[i / SIZE][i % SIZE] /= puzzle->matrix[i / SIZE][i / SIZE];
}

static System draw_system(Puzzle *puzzle, Random *random) {
    const Cluster *cluster = &puzzle->cluster;
    System system = {puzzle->hubs,  puzzle->ties,          puzzle->couplings,   puzzle->members,
                     puzzle->edges, cluster->member_count, cluster->bond_count, cluster->edge_count};
    for (int i = 0; i < SIZE; ++i) {
        Hub *hub = &puzzle->hubs[i / AXES];
        puzzle->matrix[i][i] = hub->mass.rows[i % AXES].of[i % AXES] = random_float(random, 0.1f, 10);
        hub->start = random_screw(random);
        hub->shove = random_screw(random);
    }
    for (uint32_t bond = 0; bond < cluster->bond_count; ++bond)
        draw_tie(puzzle, &system, bond, random);
    return system;
}

// Each row's impulse is on its line at the speed that it ends with, and each body's momentum changes by those impulses.
static void check_solution(const Puzzle *puzzle) {
    double impulses[SIZE] = {0}, whole[SIZE];
    for (uint32_t bond = 0; bond < puzzle->cluster.bond_count; ++bond) {
        const Tie *tie = &puzzle->ties[bond];
        for (uint32_t row = 0; row < tie->row_count; ++row) {
            double speed = tie->carries[row];
            spread_row(puzzle, bond, row, whole);
            for (int i = 0; i < SIZE; ++i) {
                speed +=
                    whole[i] * (puzzle->hubs[i / AXES].start.of[i % AXES] + puzzle->hubs[i / AXES].change.of[i % AXES]);
                impulses[i] += whole[i] * tie->impulses[row];
            }
            assert_near(tie->impulses[row], tie->lines[row].pull - tie->lines[row].gain * speed, 1e-7);
        }
    }
    for (uint32_t i = 0; i < puzzle->cluster.member_count * AXES; ++i) {
        const Hub *hub = &puzzle->hubs[i / AXES];
        assert_near(hub->mass.rows[i % AXES].of[i % AXES] * hub->change.of[i % AXES],
                    impulses[i] + hub->shove.of[i % AXES], 1e-7);
    }
}

static void check_responses(const Puzzle *puzzle) {
    for (uint32_t bond = 0; bond < puzzle->cluster.bond_count; ++bond) {
        double whole[SIZE], response = 0;
        spread_row(puzzle, bond, 0, whole);
        for (int i = 0; i < SIZE * SIZE; ++i)
            response += whole[i / SIZE] * puzzle->inverse[i / SIZE][i % SIZE] * whole[i % SIZE];
        assert_near(tie_response(&puzzle->ties[bond], 0), response, 1e-7 * response);
    }
}

static Puzzle drawn;

static void trees_and_loops_are_solved_exactly(void **state) {
    (void)state;
    Random random = {1};
    uint32_t solved = 0;
    for (uint32_t run = 0; run < 100; ++run) {
        uint32_t body_count = 2 + random_below(&random, MOST_BODIES - 1);
        if (!draw_graph(&drawn, &random, body_count, random_below(&random, 2 * body_count)))
            continue;
        System system = draw_system(&drawn, &random);
        system_factor(&system);
        system_solve(&system);
        check_solution(&drawn);
        system_invert(&system);
        invert_whole(&drawn);
        check_responses(&drawn);
        ++solved;
    }
    assert_true(solved > 90);
}

static void a_tree_gains_no_edges(void **state) {
    (void)state;
    Random random = {2};
    for (uint32_t run = 0; run < 100; ++run) {
        uint32_t body_count = 2 + random_below(&random, MOST_BODIES - 1);
        assert_true(draw_graph(&drawn, &random, body_count, 0));
        assert_int_equal(drawn.cluster.edge_count, body_count - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_and_loops_are_solved_exactly),
        cmocka_unit_test(a_tree_gains_no_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
