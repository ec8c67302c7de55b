// Sine, cosine, arctangent and exponential from + - * / alone: Taylor series in doubles, rounded once to float.
#include "base/maths.h"

#include "base/float_mode.h"

#include <string.h>

#define HALF_PI 1.57079632679489661923
#define NOT_A_NUMBER __builtin_nanf("")

// x less a whole number of periods, each `quarters` quarter turns. Pi/2 comes in two parts, the first with 33 bits, so
// that the product with a count of up to 2^20 is exact (Cody and Waite).
static double reduce(double x, double quarters, double *periods) {
    *periods = nearest_whole(x / (quarters * HALF_PI));
    double count = *periods * quarters;
    return (x - count * 0x1.921fb544p0) - count * 0x1.0b4611a626331p-34;
}

static float shifted_sine(float radians, int quarter_turns) {
    if (!float_is_finite(radians))
        return NOT_A_NUMBER;
    double quarters;
    double x = reduce(float_clamp(radians, -1e15f, 1e15f), 1, &quarters);
    double s = x * x;
    int64_t quadrant = ((int64_t)quarters + quarter_turns) & 3;
    double value =
        quadrant & 1
            ? 1 + s * (-1. / 2 + s * (1. / 24 + s * (-1. / 720 + s * (1. / 40320 + s * (-1. / 3628800)))))
            : x * (1 + s * (-1. / 6 + s * (1. / 120 + s * (-1. / 5040 + s * (1. / 362880 + s * (-1. / 39916800))))));
    return (float)(quadrant & 2 ? -value : value);
}

float cn_sin(float radians) {
    EXACT_FLOATS;
    return shifted_sine(radians, 0);
}

float cn_cos(float radians) {
    EXACT_FLOATS;
    return shifted_sine(radians, 1);
}

float wrap_angle(float radians) {
    double turns;
    return float_abs(radians) <= PI ? radians : float_clamp((float)reduce(radians, 4, &turns), -PI, PI);
}

// For t in [0, 1]. Two halvings, tan(a/2) = t / (1 + sqrt(1 + t^2)), bring t under 0.2.
static double arctangent(double t) {
    t /= 1 + double_sqrt(1 + t * t);
    t /= 1 + double_sqrt(1 + t * t);
    double s = t * t;
    return 4 * t * (1 + s * (-1. / 3 + s * (1. / 5 + s * (-1. / 7 + s * (1. / 9 + s * (-1. / 11))))));
}

float cn_atan2(float y, float x) {
    EXACT_FLOATS;
    if (__builtin_isnan(x) || __builtin_isnan(y))
        return NOT_A_NUMBER;
    double across = float_abs(x), up = float_abs(y);
    double angle = up == 0        ? 0
                   : up == across ? HALF_PI / 2
                   : up < across  ? arctangent(up / across)
                                  : HALF_PI - arctangent(across / up);
    angle = x < 0 ? 2 * HALF_PI - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

float cn_exp(float x) {
    EXACT_FLOATS;
    if (__builtin_isnan(x))
        return NOT_A_NUMBER;
    const double ln2 = 0.69314718055994530942;
    double power = float_clamp(x, -120, 120);
    double twos = nearest_whole(power / ln2);
    double rest = power - twos * ln2, sum = 1;
    for (int term = 9; term > 0; --term)
        sum = 1 + sum * rest / term;
    uint64_t bits = (uint64_t)((int64_t)twos + 1023) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return (float)(sum * scale);
}
