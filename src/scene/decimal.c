// Gathers a number's digits in an integer, and scales that by a power of ten.
#include "scene/decimal.h"

#include <stdint.h>

// The first is the largest power of ten that a double holds exactly. Beyond the second, every double is zero or
// infinite.
enum { EXACT_POWER = 22, EXPONENT_LIMIT = 400 };

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool take_sign(const char **text, const char *end) {
    bool negative = *text < end && **text == '-';
    *text += negative || (*text < end && **text == '+');
    return negative;
}

static bool parse_exponent(const char *text, const char *end, int64_t *exponent) {
    bool negative = take_sign(&text, end);
    if (text == end)
        return false;
    int64_t size = 0;
    for (; text < end && is_digit(*text); ++text)
        size = size < INT32_MAX ? 10 * size + (*text - '0') : size;
    *exponent += negative ? -size : size;
    return text == end;
}

// With up to 15 digits and a power up to 22 this rounds once, and so gives the nearest double (Clinger, 1990).
static double scale(double number, int64_t exponent) {
    int64_t left = exponent < 0 ? -exponent : exponent;
    for (left = left < EXPONENT_LIMIT ? left : EXPONENT_LIMIT; left > 0;) {
        double power = 1;
        for (int i = 0; i < EXACT_POWER && left > 0; ++i, --left)
            power *= 10;
        number = exponent < 0 ? number / power : number * power;
    }
    return number;
}

bool parse_decimal(const char *text, const char *end, double *number) {
    bool negative = take_sign(&text, end), after_point = false, has_digit = false;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; text < end && (is_digit(*text) || (*text == '.' && !after_point)); ++text) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        bool fits = digits < UINT64_MAX / 10;
        digits = fits ? 10 * digits + (uint64_t)(*text - '0') : digits;
        exponent += !fits - after_point;
        has_digit = true;
    }
    if (!has_digit || (text < end && !((*text == 'e' || *text == 'E') && parse_exponent(text + 1, end, &exponent))))
        return false;
    double size = scale((double)digits, exponent);
    *number = negative ? -size : size;
    return true;
}
