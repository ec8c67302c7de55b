// Field tables with groups inside groups, and with unbounded numbers, intervals and directions.
#include "base/field_bytes.h"
#include "support/test.h"

typedef struct Part {
    float cap, span[2];
} Part;

typedef struct Assembly {
    Part part;
} Assembly;

typedef struct Machine {
    float heading[2];
    Assembly assembly;
    bool has_spare;
    Part spare;
} Machine;

enum { HEADING = 1, ASSEMBLY = 2, SPARE = 4, ALL = 7 };

static const Field part_rows[] = {
    {NUMBER(Part, cap, 1, INFINITY, 0, 10), .flags = FIELD_UNBOUNDED},
    {NUMBERS(Part, span, 2, 2, 10), .initial = {-INFINITY, INFINITY}, .flags = FIELD_UNBOUNDED | FIELD_INTERVAL},
};
static const FieldTable part_fields = FIELD_TABLE("part", part_rows, Part);
static const Field assembly_rows[] = {{GROUP(Assembly, part, 1, part_fields)}};
static const FieldTable assembly_fields = FIELD_TABLE("assembly", assembly_rows, Assembly);
static const Field rows[] = {
    {NUMBERS(Machine, heading, 1, 2, 10), .initial = {1}, .flags = FIELD_DIRECTION},
    {GROUP(Machine, assembly, 2, assembly_fields)},
    {GROUP(Machine, spare, 3, part_fields), .switch_offset = offsetof(Machine, has_spare)},
};
static const FieldTable table = FIELD_TABLE("machine", rows, Machine);

static Machine defaults(void) {
    Machine machine;
    fields_set_defaults(&table, &machine);
    return machine;
}

// The message is NULL for a part that is valid.
static void check_part(Part part, const char *message) {
    Machine machine = defaults();
    cn_error error = {0};
    machine.assembly.part = part;
    assert_int_equal(fields_check(&table, &machine, &error), message ? CN_INVALID_ARGUMENT : CN_OK);
    assert_string_equal(error.message, message ? message : "");
}

static void an_unbounded_number_may_be_infinite_upwards_only(void **state) {
    (void)state;
    check_part(defaults().spare, NULL);
    assert_true(defaults().assembly.part.cap == INFINITY);
    check_part((Part){.cap = 11}, "assembly.part.cap is 11; must be in [0, 10], or unlimited");
    check_part((Part){.cap = -INFINITY}, "assembly.part.cap is -inf; must be in [0, 10], or unlimited");
    check_part((Part){.cap = NAN}, "assembly.part.cap is NaN; must be a number");
}

static void an_interval_is_in_order_and_infinite_only_outwards(void **state) {
    (void)state;
    check_part((Part){.span = {3, 3}}, NULL);
    check_part((Part){.span = {-INFINITY, -10}}, NULL);
    check_part((Part){.span = {2, 1}}, "assembly.part.span is [2, 1]; the low end must come first");
    check_part((Part){.span = {INFINITY, INFINITY}},
               "assembly.part.span[0] is inf; must be in [-10, 10], or unlimited");
    check_part((Part){.span = {-INFINITY, -INFINITY}},
               "assembly.part.span[1] is -inf; must be in [-10, 10], or unlimited");
}

static void a_direction_keeps_its_length_and_may_not_be_zero(void **state) {
    (void)state;
    Machine machine = defaults();
    cn_error error;
    machine.heading[0] = 0, machine.heading[1] = -0.25f;
    assert_int_equal(fields_check(&table, &machine, &error), CN_OK);
    assert_true(machine.heading[1] == -0.25f);
    machine.heading[1] = 1e-20f;
    assert_int_equal(fields_check(&table, &machine, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.message, "heading is zero; must be a direction");
}

static void a_group_that_is_switched_off_is_checked_and_then_takes_its_defaults(void **state) {
    (void)state;
    Machine machine = defaults(), plain = machine;
    cn_error error;
    machine.spare.cap = 1;
    assert_int_equal(fields_check(&table, &machine, &error), CN_OK);
    assert_int_equal(fields_compare(&table, &machine, &plain), 0);
    machine.spare.cap = NAN;
    assert_int_equal(fields_check(&table, &machine, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "spare.cap");
}

static void a_change_within_a_group_is_compared_hashed_and_copied_as_that_group(void **state) {
    (void)state;
    Machine plain = defaults(), machine = plain, copy = plain;
    machine.assembly.part.span[1] = 4, machine.has_spare = true;
    assert_int_equal(fields_compare(&table, &machine, &plain), ASSEMBLY | SPARE);
    for (FieldSet field = HEADING; field <= SPARE; field *= 2)
        assert_int_equal(fields_hash(&table, &machine, field, 0) == fields_hash(&table, &plain, field, 0),
                         field == HEADING);
    fields_copy(&table, SPARE, &machine, &copy);
    assert_int_equal(fields_compare(&table, &machine, &copy), ASSEMBLY);
    fields_copy(&table, ASSEMBLY, &machine, &copy);
    assert_int_equal(fields_compare(&table, &machine, &copy), 0);
}

static void a_group_is_written_as_a_list_of_its_own_and_checked_when_read(void **state) {
    (void)state;
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    Writer writer = {.memory = &memory};
    Machine machine = defaults(), read = machine;
    machine.assembly.part.cap = 2, machine.has_spare = true;
    write_fields(&writer, &table, &machine, ALL, OMIT_DEFAULTS);
    uint8_t bytes[] = {2, 1, 1, 0, 0, 0, 0x40, 0, 0, 3, 0, 0};
    assert_int_equal(writer.size, sizeof bytes);
    assert_memory_equal(writer.buffer.data, bytes, sizeof bytes);
    buffer_release(&memory, &writer.buffer);

    cn_error error;
    read.assembly.part.span[0] = 1;
    assert_int_equal(read_fields(&(Reader){bytes, sizeof bytes, false}, &table, &read, ALL, &error), CN_OK);
    assert_int_equal(fields_compare(&table, &machine, &read), 0);
    for (size_t size = 0; size < sizeof bytes; ++size)
        assert_int_equal(read_fields(&(Reader){bytes, size, false}, &table, &read, ALL, &error), CN_BAD_FILE);
    bytes[6] = 0xc0;
    assert_int_equal(read_fields(&(Reader){bytes, sizeof bytes, false}, &table, &read, ALL, &error),
                     CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "assembly.part.cap");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unbounded_number_may_be_infinite_upwards_only),
        cmocka_unit_test(an_interval_is_in_order_and_infinite_only_outwards),
        cmocka_unit_test(a_direction_keeps_its_length_and_may_not_be_zero),
        cmocka_unit_test(a_group_that_is_switched_off_is_checked_and_then_takes_its_defaults),
        cmocka_unit_test(a_change_within_a_group_is_compared_hashed_and_copied_as_that_group),
        cmocka_unit_test(a_group_is_written_as_a_list_of_its_own_and_checked_when_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
