// A body's linear and angular parts as one vector of doubles: a velocity, an impulse or a row of a Jacobian.
#pragma once

#include "world/joints/rows.h"

typedef double Twin __attribute__((vector_size(2 * sizeof(double))));

enum { TWINS = (AXES + 1) / 2 };

// A part that pads it is zero.
typedef union Screw {
    Twin twins[TWINS];
    double of[2 * TWINS];
} Screw;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared.
#define EACH_TWIN(i) \
    UNROLLED(3)      \
    for (uint32_t i = 0; i < TWINS; ++i)
#define EACH_AXIS(i) \
    UNROLLED(6)      \
    for (uint32_t i = 0; i < AXES; ++i)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE Screw screw_zero(void) { return (Screw){.of = {0}}; }

ALWAYS_INLINE void screw_add_scaled(Screw *sum, const Screw *a, double scale) {
    EACH_TWIN(i) { sum->twins[i] += a->twins[i] * scale; }
}

ALWAYS_INLINE double screw_dot(const Screw *a, const Screw *b) {
    Twin sum = a->twins[0] * b->twins[0];
    EACH_TWIN(i) {
        if (i > 0)
            sum += a->twins[i] * b->twins[i];
    }
    return sum[0] + sum[1];
}

// The sum of a matrix's rows, each times its part of the vector.
ALWAYS_INLINE Screw screw_transform(const Screw matrix[AXES], const Screw *a) {
    Screw product;
    EACH_TWIN(i) { product.twins[i] = matrix[0].twins[i] * a->of[0]; }
    EACH_AXIS(i) {
        if (i > 0)
            screw_add_scaled(&product, &matrix[i], a->of[i]);
    }
    return product;
}

// Adds a times b transposed, times the scale.
ALWAYS_INLINE void screws_add_product(Screw matrix[AXES], const Screw *a, const Screw *b, double scale) {
    EACH_AXIS(i) { screw_add_scaled(&matrix[i], b, a->of[i] * scale); }
}
