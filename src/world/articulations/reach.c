// Inverse kinematics by the Levenberg-Marquardt method: damped least squares, with damping that follows the error, as
// Chan and Sugihara proposed, and grows when a step fails. A search that is stuck starts again from somewhere else.
#include "world/articulations/drives.h"
#include "world/articulations/limb.h"

// An attempt is stuck after this many steps running that each gain less than that.
enum { PATIENCE = 4 };
#define LEAST_GAIN 1e-3

// A later attempt that also misses must gain this much, so that a goal out of reach does not flip the limb about.
#define CLEAR_GAIN 0.025

// However far off the goal is, a limb can do no more than its span about it.
static double part_in_play(const Miss *miss) { return miss->size < 1 ? miss->size : 1; }

static bool gains(const Miss *before, const Miss *after, double share) {
    return before->size - after->size > share * part_in_play(before);
}

// Solves (J J^T + damping) y = error by Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
static void solve_damped(const Limb *limb, const Miss *miss, double damping, double y[AXES]) {
    double matrix[AXES][AXES] = {0};
    for (uint32_t i = 0; i < AXES; ++i) {
        y[i] = miss->error[i];
        matrix[i][i] = damping;
        for (const Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown)
            for (uint32_t j = i; j < AXES; ++j)
                matrix[i][j] += (double)unknown->column[i] * unknown->column[j];
    }
    for (uint32_t pivot = 0; pivot < AXES; ++pivot) {
        for (uint32_t i = pivot + 1; i < AXES; ++i) {
            double factor = matrix[pivot][i] / matrix[pivot][pivot];
            y[i] -= factor * y[pivot];
            for (uint32_t j = i; j < AXES; ++j)
                matrix[i][j] -= factor * matrix[pivot][j];
        }
    }
    for (uint32_t i = AXES; i-- > 0;) {
        for (uint32_t j = i + 1; j < AXES; ++j)
            y[i] -= matrix[i][j] * y[j];
        y[i] /= matrix[i][i];
    }
}

static double step_of(const Unknown *unknown, const double y[AXES]) {
    double step = 0;
    for (uint32_t row = 0; row < AXES; ++row)
        step += unknown->column[row] * y[row];
    return step;
}

// A swing that presses on its cone is left only the way along it.
static bool follow_cone(Unknown *swing, const double y[AXES]) {
    double normal[2], steps[2] = {step_of(&swing[0], y), step_of(&swing[1], y)};
    if (cone_fullness(swing) < 1 - 1e-6)
        return false;
    for (int part = 0; part < 2; ++part)
        normal[part] = swing[part].value * swing->cone[part] * swing->cone[part];
    double square = normal[0] * normal[0] + normal[1] * normal[1];
    double outward = normal[0] * steps[0] + normal[1] * steps[1];
    if (outward <= 1e-3 * double_sqrt(square * (steps[0] * steps[0] + steps[1] * steps[1])))
        return false;
    for (uint32_t row = 0; row < AXES; ++row) {
        double share = (normal[0] * swing[0].column[row] + normal[1] * swing[1].column[row]) / square;
        for (int part = 0; part < 2; ++part)
            swing[part].column[row] -= (float)(share * normal[part]);
    }
    return true;
}

// Takes out of the columns whatever presses on a limit, so that the rest make up for it. Returns whether there was any.
static bool yield_to_limits(Limb *limb, const double y[AXES]) {
    bool any = false;
    for (Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown) {
        double step = step_of(unknown, y);
        if ((step < 0 && unknown->value <= unknown->low) || (step > 0 && unknown->value >= unknown->high)) {
            memset(unknown->column, 0, sizeof unknown->column);
            any = true;
        } else if (unknown->leads_swing) {
            any |= follow_cone(unknown, y);
        }
    }
    return any;
}

static void take_step(Limb *limb, const Miss *miss, double damping) {
    double y[AXES];
    solve_damped(limb, miss, damping, y);
    for (uint32_t round = 0; round < AXES && yield_to_limits(limb, y); ++round)
        solve_damped(limb, miss, damping, y);
    for (Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown) {
        unknown->last = unknown->value;
        unknown->value += step_of(unknown, y) * unknown_unit(limb, unknown);
    }
    limb_confine(limb);
}

static bool is_reached(const ReachDef *goal, const Miss *miss) {
    return miss->distance <= goal->position_tolerance && miss->angle <= goal->rotation_tolerance;
}

// Goes downhill from the present values, until the goal is reached, it is stuck or the iterations come to `most`.
static Miss descend(Limb *limb, double least_gain, uint32_t most, uint32_t *iterations) {
    limb_confine(limb);
    Miss miss = limb_pose(limb);
    double caution = 1;
    for (uint32_t idle = 0; idle < PATIENCE && !is_reached(limb->goal, &miss) && *iterations < most; ++*iterations) {
        take_step(limb, &miss, caution * (miss.size * part_in_play(&miss) + 1e-9));
        Miss next = limb_pose(limb);
        bool is_better = next.size < miss.size;
        idle = gains(&miss, &next, least_gain) ? 0 : idle + 1;
        caution = !is_better ? 8 * caution : caution > 0.1 ? 0.5 * caution : caution;
        for (uint32_t i = 0; i < limb->count && !is_better; ++i)
            limb->unknowns[i].value = limb->unknowns[i].last;
        miss = is_better ? next : limb_pose(limb);
    }
    return miss;
}

// The first attempts stay near the start, which is enough to bend a limb that is straight.
static void scatter(Limb *limb, uint32_t attempt) {
    double spread = attempt == 1 ? 0.1 : attempt == 2 ? 1 : PI;
    for (uint32_t i = 0; i < limb->count; ++i) {
        Unknown *unknown = &limb->unknowns[i];
        double width = spread * unknown_unit(limb, unknown);
        double low = unknown->start - width, high = unknown->start + width;
        low = low > unknown->low ? low : unknown->low;
        high = high < unknown->high ? high : unknown->high;
        double share = (double)(uint32_t)hash_finish((uint64_t)attempt << 32 | i) * 0x1p-32;
        unknown->value = low + share * (high - low);
    }
}

// Each twist takes the turn nearest to its start, if its limits allow that.
static void keep_as_best(Limb *limb) {
    for (Unknown *unknown = limb->unknowns; unknown < limb->unknowns + limb->count; ++unknown) {
        double near = unknown->row == FIRST_TURN ? angle_near(unknown->value, unknown->start) : unknown->value;
        unknown->best = (near >= unknown->low && near <= unknown->high ? near : unknown->value) + 0.0;
    }
}

// The last of the iterations are kept for finishing the best attempt, which may have been given up while it crept on.
static cn_reach_result search(Limb *limb) {
    const ReachDef *goal = limb->goal;
    uint32_t iterations = 0, most = goal->max_iterations, for_attempts = most - most / 8;
    Miss best = descend(limb, LEAST_GAIN, most, &iterations);
    keep_as_best(limb);
    for (uint32_t attempt = 1; !is_reached(goal, &best) && iterations < for_attempts; ++attempt) {
        scatter(limb, attempt);
        Miss miss = descend(limb, LEAST_GAIN, for_attempts, &iterations);
        if (is_reached(goal, &miss) || gains(&best, &miss, CLEAR_GAIN)) {
            best = miss;
            keep_as_best(limb);
        }
    }
    if (!is_reached(goal, &best)) {
        for (uint32_t i = 0; i < limb->count; ++i)
            limb->unknowns[i].value = limb->unknowns[i].best;
        best = descend(limb, 0, most, &iterations);
        keep_as_best(limb);
    }
    return (cn_reach_result){is_reached(goal, &best), best.distance, best.angle, iterations};
}

static cn_status import_goal(const ReachDef *given, uint32_t count, ReachDef *goal, cn_error *error) {
    TRY(definition_import(&reach_fields, given, goal, error));
    for (uint32_t i = 0; goal->start && i < count; ++i)
        TRY(check_entry("start", i, &(double){goal->start[i]}, error));
    return CN_OK;
}

cn_status CN(articulation_reach_sized)(const World *world, ArticulationId id, const ReachDef *goal, double *positions,
                                       uint32_t count, cn_reach_result *result, size_t size) {
    ENTER(world);
    REQUIRE(world, goal);
    if (count > 0)
        REQUIRE(world, positions);
    uint32_t index;
    ReachDef checked;
    cn_error error;
    Limb limb;
    TRY(articulation_resolve_counted(world, id, count, &index));
    if (import_goal(goal, count, &checked, &error) != CN_OK) {
        world_record_error(world, &error);
        return error.status;
    }
    TRY(limb_make(world, index, &checked, &limb));
    cn_reach_result whole = search(&limb);

    if (!checked.start)
        TRY(CN(articulation_read)(world, id, &(cn_coordinate_arrays){count, .positions = positions}, NULL));
    else if (count > 0)
        memmove(positions, checked.start, count * sizeof *positions);
    for (uint32_t i = 0; i < limb.count; ++i)
        positions[limb.unknowns[i].index] = limb.unknowns[i].best;
    if (result)
        copy_sized(result, size, &whole, sizeof whole);
    return CN_OK;
}
