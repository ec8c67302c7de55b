// Shortest decimal forms: by exact integer arithmetic for everyday sizes, and by trial for the rest.
#include "number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;
#else
typedef uint64_t Wide;
#endif

// Ten times a fraction must still fit.
enum { MAX_FRACTION_BITS = 8 * sizeof(Wide) - 4, MAX_LEADING_ZEROS = 4 };

static char *write_whole(char *text, uint64_t whole) {
    int length = 1;
    for (uint64_t rest = whole; rest >= 10; rest /= 10)
        ++length;
    for (int i = length - 1; i >= 0; --i, whole /= 10)
        text[i] = (char)('0' + whole % 10);
    return text + length;
}

// The digits of fraction / 2^bits, up to the first that lands strictly within `below` under it or `above` over it
// (Steele and White, "How to print floating-point numbers accurately", 1990).
static int fraction_digits(Wide fraction, int bits, Wide below, Wide above, char *digits) {
    const Wide one = (Wide)1 << bits;
    for (int count = 0;; ++count) {
        fraction *= 10;
        below *= 10;
        above *= 10;
        digits[count] = (char)('0' + (int)(fraction >> bits));
        fraction &= one - 1;
        bool may_round_down = fraction<below, may_round_up = fraction + above> one;
        if (may_round_up && (!may_round_down || 2 * fraction > one))
            ++digits[count];
        if (may_round_down || may_round_up)
            return count + 1;
    }
}

static char *write_digits(char *text, const char *digits, int count) {
    if (count == 0)
        return text;
    *text++ = '.';
    memcpy(text, digits, (size_t)count);
    return text + count;
}

// Writes quarters / 2^bits, where `quarters` counts quarters of the last place and `below` is half the gap beneath it.
static char *write_exactly(char *text, uint64_t quarters, int bits, uint64_t below) {
    uint64_t whole = (uint64_t)((Wide)quarters >> bits);
    Wide fraction = quarters & (((Wide)1 << bits) - 1);
    char digits[64];
    int count = fraction ? fraction_digits(fraction, bits, below, 2, digits) : 0, zeros = 0;
    while (whole == 0 && zeros < count - 1 && digits[zeros] == '0')
        ++zeros;
    if (zeros < MAX_LEADING_ZEROS)
        return write_digits(write_whole(text, whole), digits, count);
    *text++ = digits[zeros];
    text = write_digits(text, digits + zeros + 1, count - zeros - 1);
    *text++ = 'e';
    *text++ = '-';
    return write_whole(text, (uint64_t)zeros + 1);
}

// A float has to survive being read as a double first, as most JSON parsers will.
static char *write_by_trial(char *text, double number, bool is_float) {
    char trial[NUMBER_SIZE];
    int length = 0;
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; ++digits) {
        length = snprintf(trial, sizeof trial, "%.*g", digits, number);
        double read = strtod(trial, NULL);
        if (is_float ? (float)read == (float)number && strtof(trial, NULL) == (float)number : read == number)
            break;
    }
    memcpy(text, trial, (size_t)length);
    return text + length;
}

static char *write_number(char *text, double number, int precision) {
    if (!isfinite(number))
        return (char *)memcpy(text, "null", sizeof "null") + strlen("null");
    if (signbit(number))
        *text++ = '-';
    int exponent;
    double size = fabs(number), mantissa = frexp(size, &exponent);
    int bits = precision - exponent + 2;
    if (bits <= 2 || bits > MAX_FRACTION_BITS || (size > 0 && size < 1e-24))
        return write_by_trial(text, size, precision == FLT_MANT_DIG);
    // The gap beneath a power of two is half the one above.
    return write_exactly(text, (uint64_t)ldexp(mantissa, precision + 2), bits, mantissa == 0.5 ? 1 : 2);
}

char *write_float(char *text, float number) { return write_number(text, number, FLT_MANT_DIG); }
char *write_double(char *text, double number) { return write_number(text, number, DBL_MANT_DIG); }

char *write_text(char *out, const char *text) {
    while (*text)
        *out++ = *text++;
    return out;
}

char *write_numbers(char *out, const char *key, const void *numbers, size_t size, size_t number_size) {
    out = write_text(out, key);
    size_t count = size / number_size;
    for (size_t i = 0; i < count; ++i) {
        out = write_text(out, i > 0 ? "," : count > 1 ? "[" : "");
        out = number_size == sizeof(double) ? write_double(out, ((const double *)numbers)[i])
                                            : write_float(out, ((const float *)numbers)[i]);
    }
    return write_text(out, count > 1 ? "]" : "");
}

void print_numbers(const char *key, const void *numbers, size_t size, size_t number_size) {
    char text[MOST_PRINTED_NUMBERS * (NUMBER_SIZE + 1) + 1];
    (void)fputs(key, stdout);
    (void)fwrite(text, 1, (size_t)(write_numbers(text, "", numbers, size, number_size) - text), stdout);
}
