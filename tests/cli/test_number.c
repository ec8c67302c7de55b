// Printed numbers read back exactly, and no shorter form would.
#include "number.h"
#include "support/test.h"

#include <stdio.h>

static const char *print(char *text, double number, bool is_float) {
    *(is_float ? write_float(text, (float)number) : write_double(text, number)) = '\0';
    return text;
}

static bool reads_back(const char *text, double number, bool is_float) {
    double read = strtod(text, NULL);
    return is_float ? (float)read == number && strtof(text, NULL) == number : read == number;
}

static int significant_digits(const char *text) {
    int count = 0, last = 0;
    for (; *text && *text != 'e'; ++text) {
        count += (*text >= '1' && *text <= '9') || (*text == '0' && count > 0);
        last = *text >= '1' && *text <= '9' ? count : last;
    }
    return last;
}

static void assert_shortest(double number, bool is_float) {
    char text[NUMBER_SIZE + 1], shorter[400];
    if (!reads_back(print(text, number, is_float), number, is_float))
        fail_msg("%.17g is printed as %s", number, text);
    int digits = significant_digits(text);
    (void)snprintf(shorter, sizeof shorter, "%.*g", digits - 1, number);
    if (digits > 1 && reads_back(shorter, number, is_float))
        fail_msg("%s could be %s", text, shorter);
}

static void familiar_numbers_look_familiar(void **state) {
    (void)state;
    char text[NUMBER_SIZE + 1];
    assert_string_equal(print(text, 0, true), "0");
    assert_string_equal(print(text, 0.6, true), "0.6");
    assert_string_equal(print(text, -120, true), "-120");
    assert_string_equal(print(text, 0.0001, true), "0.0001");
    assert_string_equal(print(text, 1.5e-7, true), "1.5e-7");
    assert_string_equal(print(text, 100000.1, false), "100000.1");
    assert_string_equal(print(text, 0.1 + 0.2, false), "0.30000000000000004");
    assert_string_equal(print(text, NAN, false), "null");
}

static void every_size_is_exact_and_short(void **state) {
    (void)state;
    Random random = {DIMENSION};
    for (int exponent = -149; exponent < 127; ++exponent) {
        for (int trial = 0; trial < 60; ++trial) {
            double number = ldexp(trial ? 1 + (double)(random_bits(&random) >> 12) * 0x1p-52 : 1, exponent);
            assert_shortest(number, false);
            assert_shortest(-(float)number, true);
        }
    }
    assert_shortest(0x1p-1074, false);
    assert_shortest(-0x1.fffffffffffffp1023, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(familiar_numbers_look_familiar),
                                       cmocka_unit_test(every_size_is_exact_and_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
