// Field tables, on a definition that has a field of every type.
#include "base/fields.h"
#include "support/test.h"

typedef struct Sample {
    uint32_t size;
    uint32_t count, colour, sides;
    uint64_t key;
    const char *name;
    double place[2];
    float speed[3], limit, angle, turn[4];
    bool lit, has_weight;
    float weight;
    uint32_t note;
} Sample;

enum { COUNT, COLOUR, SIDES, KEY, NAME, PLACE, SPEED, LIMIT, ANGLE, TURN, LIT, WEIGHT, NOTE };

static const char *const three_names[] = {"first", "second", "third", NULL};

static const Field rows[] = {
    [COUNT] = {FIELD(Sample, count, 1, FIELD_UINT32, 1), .initial = {4}, .low = 1, .high = 9},
    [COLOUR] = {FIELD(Sample, colour, 2, FIELD_ENUM, 1), .initial = {2}, .names = three_names},
    [SIDES] = {FIELD(Sample, sides, 3, FIELD_FLAGS, 1), .names = three_names},
    [KEY] = {FIELD(Sample, key, 4, FIELD_UINT64, 1), .initial = {-1}, .flags = FIELD_FIXED},
    [NAME] = {FIELD(Sample, name, 5, FIELD_TEXT, 1), .high = 5},
    [PLACE] = {FIELD(Sample, place, 6, FIELD_DOUBLE, 2), .low = -10, .high = 10},
    [SPEED] = {FIELD(Sample, speed, 7, FIELD_FLOAT, 3), .initial = {0, -0.05}, .low = -0.1, .high = 0.1},
    [LIMIT] = {FIELD(Sample, limit, 8, FIELD_FLOAT, 1), .initial = {CN_UNSET}, .high = 1, .flags = FIELD_MAY_BE_UNSET},
    [ANGLE] = {FIELD(Sample, angle, 9, FIELD_ANGLE, 1), .low = -1e6, .high = 1e6},
    [TURN] = {FIELD(Sample, turn, 10, FIELD_QUATERNION, 4), .initial = {0, 0, 0, 1}},
    [LIT] = {FIELD(Sample, lit, 11, FIELD_BOOL, 1), .initial = {1}},
    [WEIGHT] = {FIELD(Sample, weight, 12, FIELD_FLOAT, 1), .initial = {2}, .high = 9,
                .switch_offset = offsetof(Sample, has_weight)},
    [NOTE] = {FIELD(Sample, note, 13, FIELD_UINT32, 1), .initial = {7}, .high = 99, .flags = FIELD_UNDIGESTED},
};

static const FieldTable table = {"sample", rows, COUNT_OF(rows), sizeof(Sample)};

static Sample defaults(void) {
    Sample sample;
    memset(&sample, 0xff, sizeof sample);
    fields_set_defaults(&table, &sample);
    return sample;
}

static uint64_t hash_of(const Sample *sample) { return fields_hash(&table, sample, ~(FieldSet)0, 0); }

static void check_refusal(Sample *sample, const char *field, const char *message) {
    cn_error error;
    assert_int_equal(fields_check(&table, sample, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, field);
    assert_string_equal(error.message, message);
    assert_int_equal(fields_check(&table, sample, NULL), CN_INVALID_ARGUMENT);
    *sample = defaults();
}

static void defaults_come_from_the_table_and_pass_its_checks(void **state) {
    (void)state;
    Sample sample = defaults();
    assert_true(sample.count == 4 && sample.colour == 2 && sample.sides == 0 && sample.key == UINT64_MAX);
    assert_true(sample.speed[1] == -0.05f && sample.speed[2] == 0 && sample.limit == CN_UNSET && sample.turn[3] == 1);
    assert_true(sample.lit && !sample.has_weight && sample.size == 0);
    assert_string_equal(sample.name, "");
    assert_int_equal(fields_check(&table, &sample, NULL), CN_OK);
}

static void the_ends_of_a_range_are_inside_it(void **state) {
    (void)state;
    Sample sample = {.count = 9, .sides = 7, .name = "fives", .place = {-10, 10}, .speed = {-0.1f, 0.1f}, .turn = {1}};
    assert_int_equal(fields_check(&table, &sample, NULL), CN_OK);
}

static void a_refusal_names_the_field_its_value_and_the_rule(void **state) {
    (void)state;
    Sample sample = defaults();
    sample.count = 0;
    check_refusal(&sample, "count", "count is 0; must be in [1, 9]");
    sample.colour = 3;
    check_refusal(&sample, "colour", "colour is 3, which is not one of its named values");
    sample.sides = 8;
    check_refusal(&sample, "sides", "sides is 8, which is not one of its named values");
    sample.name = "sixsix";
    check_refusal(&sample, "name", "name has 6 bytes; must have at most 5");
    sample.place[1] = -INFINITY;
    check_refusal(&sample, "place[1]", "place[1] is infinite; must be finite");
    sample.speed[2] = NAN;
    check_refusal(&sample, "speed[2]", "speed[2] is NaN; must be finite");
    sample.limit = -2;
    check_refusal(&sample, "limit", "limit is -2; must be in [0, 1]");
    sample.turn[3] = 0;
    check_refusal(&sample, "turn", "turn has length 0; must be a unit quaternion [x, y, z, w]");
    sample.turn[0] = NAN;
    check_refusal(&sample, "turn[0]", "turn[0] is NaN; must be finite");
}

static void equal_meanings_get_one_stored_form(void **state) {
    (void)state;
    Sample sample = defaults(), usual = defaults();
    sample.name = NULL;
    sample.place[0] = sample.speed[0] = sample.angle = sample.turn[1] = -0.0f;
    sample.turn[3] = 1.04f;
    sample.weight = 5;
    assert_int_equal(fields_check(&table, &sample, NULL), CN_OK);
    assert_int_equal(fields_compare(&table, &sample, &usual), 0);
    assert_int_equal(hash_of(&sample), hash_of(&usual));
}

static void a_stored_form_passes_through_unchanged(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 20000; ++round) {
        Sample sample = defaults();
        float angle = sample.angle = random_float(&random, -100, 100);
        for (int i = 0; i < 4; ++i)
            sample.turn[i] = random_float(&random, -1, 1);
        if (fields_check(&table, &sample, NULL) != CN_OK)
            continue;
        assert_near(sample.angle, remainder(angle, 4 * acos(0)), 2.4e-7);
        assert_near(hypotf(hypotf(sample.turn[0], sample.turn[1]), hypotf(sample.turn[2], sample.turn[3])), 1, 1.2e-6);
        Sample again = sample;
        assert_int_equal(fields_check(&table, &again, NULL), CN_OK);
        assert_int_equal(fields_compare(&table, &again, &sample), 0);
    }
}

static void each_field_alone_shows_in_the_comparison_and_in_the_hash(void **state) {
    (void)state;
    Sample usual = defaults(), changed[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); ++i)
        changed[i] = usual;
    changed[COUNT].count = changed[COLOUR].colour = changed[SIDES].sides = changed[NOTE].note = 1;
    changed[KEY].key = UINT64_MAX >> 1;
    changed[NAME].name = "a";
    changed[PLACE].place[1] = 1e-300;
    changed[SPEED].speed[2] = changed[LIMIT].limit = changed[ANGLE].angle = 0.1f;
    changed[TURN].turn[3] = -1;
    changed[LIT].lit = false;
    changed[WEIGHT].has_weight = true;
    for (size_t i = 0; i < COUNT_OF(rows); ++i) {
        FieldSet field = (FieldSet)1 << i;
        assert_int_equal(fields_compare(&table, &changed[i], &usual), field);
        assert_int_equal(hash_of(&changed[i]) == hash_of(&usual), i == NOTE);
        assert_int_equal(fields_hash(&table, &changed[i], ~field, 0), fields_hash(&table, &usual, ~field, 0));
        assert_int_equal(fields_check_fixed(&table, field, NULL), i == KEY ? CN_INVALID_ARGUMENT : CN_OK);
    }
}

static void an_older_callers_definition_gains_defaults_and_is_never_overrun(void **state) {
    (void)state;
    Sample whole = defaults(), older;
    memset(&older, 0xff, sizeof older);
    definition_export(&table, &whole, &older, offsetof(Sample, note));
    assert_int_equal(older.size, offsetof(Sample, note));
    assert_int_equal(older.note, UINT32_MAX);
    older.count = 8;
    assert_int_equal(definition_import(&table, &older, &whole, NULL), CN_OK);
    assert_true(whole.size == sizeof whole && whole.count == 8 && whole.note == 7);
}

static void a_definition_without_a_known_size_is_refused(void **state) {
    (void)state;
    Sample given = defaults(), whole;
    cn_error error;
    const uint32_t sizes[] = {0, 4, 9, sizeof(Sample) + 8};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        given.size = sizes[i];
        assert_int_equal(definition_import(&table, &given, &whole, &error), CN_INVALID_ARGUMENT);
        assert_string_equal(error.field, "size");
    }
    assert_int_equal(definition_import(&table, NULL, &whole, &error), CN_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_come_from_the_table_and_pass_its_checks),
        cmocka_unit_test(the_ends_of_a_range_are_inside_it),
        cmocka_unit_test(a_refusal_names_the_field_its_value_and_the_rule),
        cmocka_unit_test(equal_meanings_get_one_stored_form),
        cmocka_unit_test(a_stored_form_passes_through_unchanged),
        cmocka_unit_test(each_field_alone_shows_in_the_comparison_and_in_the_hash),
        cmocka_unit_test(an_older_callers_definition_gains_defaults_and_is_never_overrun),
        cmocka_unit_test(a_definition_without_a_known_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
