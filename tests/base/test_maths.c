// The engine's own sine, cosine, arctangent and exponential, against the C library's in doubles.
#include "base/maths.h"
#include "support/host_modes.h"
#include "support/test.h"

enum { SAMPLES = 200000 };

static float from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Every exponent is as likely as another, denormals included.
static float any_float_up_to(Random *random, float most) {
    uint32_t sign = random_below(random, 2) << 31;
    return from_bits(sign | random_below(random, to_bits(most) + 1));
}

static void assert_within_last_place(const char *name, float argument, float actual, double exact) {
    double unit = fmax(ldexp(1, exact == 0 ? -200 : ilogb(exact) - 23), FLT_TRUE_MIN);
    if (!(fabs(actual - exact) <= unit))
        fail_msg("%s of %a is %a; expected %a", name, argument, actual, exact);
}

static void check_angle(float angle) {
    assert_within_last_place("sine", angle, cn_sin(angle), sin((double)angle));
    assert_within_last_place("cosine", angle, cn_cos(angle), cos((double)angle));
}

static void sine_and_cosine_are_within_a_last_place_up_to_a_million_radians(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < SAMPLES; ++i) {
        check_angle(any_float_up_to(&random, 1e6f));
        check_angle(random_float(&random, -7, 7));
    }
}

// Here the result is tiny, and all of it comes from the reduction's last bits.
static void sine_and_cosine_stay_accurate_beside_every_zero(void **state) {
    (void)state;
    for (int quarters = 1; quarters * acos(0) < 1e6; ++quarters)
        check_angle((float)(quarters * acos(0)));
}

static void sine_and_cosine_of_huge_angles_stay_within_one(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < SAMPLES; ++i) {
        float angle = any_float_up_to(&random, FLT_MAX);
        assert_near(cn_sin(angle), 0, 1);
        assert_near(cn_cos(angle), 0, 1);
    }
}

static void arctangent_is_within_a_last_place(void **state) {
    (void)state;
    Random random = {3};
    for (int i = 0; i < SAMPLES; ++i) {
        float y = i % 2 ? any_float_up_to(&random, FLT_MAX) : random_float(&random, -2, 2);
        float x = i % 2 ? any_float_up_to(&random, FLT_MAX) : random_float(&random, -2, 2);
        assert_within_last_place("arctangent", y, cn_atan2(y, x), atan2((double)y, (double)x));
    }
    const float edges[] = {-INFINITY, -1, 0, 1, INFINITY};
    for (size_t y = 0; y < COUNT_OF(edges); ++y)
        for (size_t x = 0; x < COUNT_OF(edges); ++x)
            assert_within_last_place("arctangent", edges[y], cn_atan2(edges[y], edges[x]),
                                     atan2((double)edges[y], (double)edges[x]));
}

static void exponential_is_within_a_last_place_from_underflow_to_overflow(void **state) {
    (void)state;
    Random random = {4};
    for (int i = 0; i < SAMPLES; ++i) {
        float x = i % 2 ? any_float_up_to(&random, 88.7f) : random_float(&random, -110, 88.7f);
        assert_within_last_place("exponential", x, cn_exp(x), exp((double)x));
    }
    assert_true(cn_exp(0) == 1);
    assert_true(cn_exp(89) == INFINITY && cn_exp(INFINITY) == INFINITY);
    assert_true(cn_exp(-200) == 0 && cn_exp(-INFINITY) == 0);
}

static void undefined_results_are_one_and_the_same_nan(void **state) {
    (void)state;
    float odd = from_bits(0xffc12345u);
    const float results[] = {cn_sin(odd), cn_sin(INFINITY), cn_cos(-INFINITY),
                             cn_exp(odd), cn_atan2(odd, 1), cn_atan2(1, odd)};
    for (size_t i = 0; i < COUNT_OF(results); ++i)
        assert_int_equal(to_bits(results[i]), 0x7fc00000u);
}

static void wrapping_keeps_the_direction_and_leaves_small_angles_alone(void **state) {
    (void)state;
    Random random = {5};
    for (int i = 0; i < SAMPLES; ++i) {
        float angle = any_float_up_to(&random, 1e6f), wrapped = wrap_angle(angle);
        assert_near(wrapped, 0, PI);
        assert_near(remainder((double)wrapped - angle, 4 * acos(0)), 0, fabsf(angle) <= PI ? 0 : 2.4e-7);
    }
}

static void results_ignore_the_hosts_mode_and_leave_it_as_it_was(void **state) {
    (void)state;
    Random random = {6};
    for (int i = 0; i < SAMPLES / 20; ++i) {
        float x = i % 2 ? any_float_up_to(&random, 1e6f) : random_float(&random, -104, 20);
        float y = i % 2 ? any_float_up_to(&random, 1e6f) : random_float(&random, -20, 20);
        const float usual[] = {cn_sin(x), cn_cos(x), cn_exp(x), cn_atan2(y, x)};
        for (int mode = 1; mode < HOST_MODE_COUNT; ++mode) {
            FloatMode host = set_host_mode(mode);
            const float results[] = {cn_sin(x), cn_cos(x), cn_exp(x), cn_atan2(y, x)};
            assert_int_equal(host_mode_now(), host);
            set_host_mode(0);
            assert_memory_equal(results, usual, sizeof usual);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_a_last_place_up_to_a_million_radians),
        cmocka_unit_test(sine_and_cosine_stay_accurate_beside_every_zero),
        cmocka_unit_test(sine_and_cosine_of_huge_angles_stay_within_one),
        cmocka_unit_test(arctangent_is_within_a_last_place),
        cmocka_unit_test(exponential_is_within_a_last_place_from_underflow_to_overflow),
        cmocka_unit_test(undefined_results_are_one_and_the_same_nan),
        cmocka_unit_test(wrapping_keeps_the_direction_and_leaves_small_angles_alone),
        cmocka_unit_test_teardown(results_ignore_the_hosts_mode_and_leave_it_as_it_was, reset_host_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
