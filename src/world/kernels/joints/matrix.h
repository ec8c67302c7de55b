// A joint's matrix. With J its rows and M its bodies' masses, K = J M^-1 J^T is swept on the locked rows (Goodnight, "A
// Tutorial on the SWEEP Operator"). That solves those rows together and exactly, and leaves for each driven row the
// response that it has with them holding. So a motor on a long lever feels the whole moment about the hinge.
#pragma once

#include "world/kernels/joints/block.h"

// The diagonal is raised by a part of itself, so that rounding cannot leave a pivot negative, and by a part of what
// the bodies would give if free, so that a row which their own locks already hold cannot magnify its rounding errors.
// A row that gives less than that part is left to those locks, and bears no force.
#define OWN_PADDING 4e-6f
#define FREE_PADDING 1e-8f
#define TYPICAL_SQUARE_LEVER 0.01f

ALWAYS_INLINE void fill_matrix(const JointBlock *block, WFloat *matrix, RowShape shape) {
    JointRow pin_rows[DIMENSION];
    for (uint32_t i = 0; is_pin(shape) && i < DIMENSION; ++i)
        pin_rows[i] = (JointRow){.arm_a = wvec_cross_unit(block->linkage.lever_a, i),
                                 .arm_b = wvec_cross_unit(block->linkage.lever_b, i)};
    const JointRow *rows = is_pin(shape) ? pin_rows : block->linkage.rows;
    WVec inverse_mass = wvec_add(block->a.inverse_mass, block->b.inverse_mass);
    WFloat free_turning =
        FREE_PADDING * (winertia_trace(block->a.inverse_inertia) + winertia_trace(block->b.inverse_inertia));
    WFloat free_moving = FREE_PADDING * wvec_largest(inverse_mass) + TYPICAL_SQUARE_LEVER * free_turning;
    EACH_ROW(i, shape) {
        WSpin turn_a = winertia_apply(block->a.inverse_inertia, i < shape.full ? rows[i].arm_a : rows[i].arm_b);
        WSpin turn_b = winertia_apply(block->b.inverse_inertia, rows[i].arm_b);
        EACH_ROW(k, ((RowShape){i + 1, 0})) {
            WFloat entry = k < shape.full ? wspin_dot(rows[k].arm_a, turn_a) + wspin_dot(rows[k].arm_b, turn_b)
                                          : wspin_dot(rows[k].arm_b, wspin_add(turn_a, turn_b));
            const WVec *direction_a = &block->linkage.direction_a;
            if (shape.count == 1)
                entry += wvec_dot(*direction_a, wvec_mul(block->a.inverse_mass, *direction_a)) +
                         wvec_dot(rows->direction, wvec_mul(block->b.inverse_mass, rows->direction));
            else if (is_pin(shape) && i == k)
                entry += wvec_axis(inverse_mass, i);
            else if (!is_pin(shape) && i < shape.full)
                entry += wvec_dot(rows[k].direction, wvec_mul(inverse_mass, rows[i].direction));
            WFloat padding = i < FIRST_TURN ? free_moving : free_turning;
            ENTRY(matrix, i, k) =
                i == k ? w_keep(~w_less_equal(entry, padding), entry * (1 + OWN_PADDING) + padding) : entry;
        }
    }
}

// Leaves -K^-1 between locked rows, K^-1 K from locked rows to the others, and the Schur complement between those.
ALWAYS_INLINE void sweep_matrix(const JointBlock *block, WFloat *matrix, RowShape shape) {
    EACH_ROW(pivot, shape) {
        if (!is_pin(shape) && !(block->locked >> pivot & 1))
            continue;
        WFloat inverse = if_locked(block, pivot, shape, w_reciprocal(ENTRY(matrix, pivot, pivot)), w_zero());
        WFloat ratios[AXES];
        EACH_ROW(i, shape) { ratios[i] = ENTRY(matrix, i, pivot) * inverse; }
        EACH_ROW(i, shape) {
            EACH_ROW(k, ((RowShape){i + 1, 0})) {
                if (i != pivot && k != pivot)
                    ENTRY(matrix, i, k) -= ratios[i] * ENTRY(matrix, k, pivot);
            }
        }
        ratios[pivot] = -inverse;
        EACH_ROW(i, shape) {
            ENTRY(matrix, i, pivot) = if_locked(block, pivot, shape, ratios[i], ENTRY(matrix, i, pivot));
        }
    }
}

// A sweep for another lane's lock subtracts products with zero, which leave only finite entries as they were. The
// diagonal bounds the rest.
ALWAYS_INLINE void clear_overflows(WFloat *matrix, RowShape shape) {
    WFloat diagonal[AXES];
    EACH_ROW(i, shape) { diagonal[i] = ENTRY(matrix, i, i); }
    WMask sane = w_are_sane(shape.count, diagonal);
    for (uint32_t i = 0; w_any(~sane) && i < shape.count * (shape.count + 1) / 2; ++i)
        matrix[i] = w_keep(sane, matrix[i]);
}

ALWAYS_INLINE void factor(JointBlock *block, RowShape shape) {
    WFloat matrix[MATRIX_ENTRIES];
    fill_matrix(block, matrix, shape);
    if (shape.count == AXES)
        clear_overflows(matrix, shape);
    sweep_matrix(block, matrix, shape);
    memcpy(block->matrix, matrix, sizeof(WFloat) * shape.count * (shape.count + 1) / 2);
    EACH_ROW(i, shape) {
        if (!any_drives(block, i, shape))
            continue;
        Driver *driver = &block->drivers[i];
        WFloat position = block->linkage.rows[i].position;
        // A free row gets no mass: once its speed had overflowed, its boundless limits would act, but only in company.
        WMask driven = w_positive(block->roles.of[i]) & ~locked_lanes(block, i);
        driver->mass = w_keep(driven, w_reciprocal(ENTRY(matrix, i, i)));
        driver->below = position - driver->law.low;
        driver->above = driver->law.high - position;
    }
}
