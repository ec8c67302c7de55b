// Numbers and records as bytes, and readers that meet bad ones.
#include "base/container.h"
#include "support/test.h"

#define READER(...) ((Reader){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}), false})

static Reader reader_of(const Writer *writer) { return (Reader){writer->buffer.data, writer->size, false}; }

static void numbers_are_little_endian_and_come_back_at_every_length(void **state) {
    (void)state;
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    Writer writer = {.memory = &memory};
    write_fixed(&writer, 0x04030201, 3);
    write_number(&writer, 300);
    for (int bits = 0; bits < 64; ++bits)
        write_number(&writer, UINT64_MAX >> bits);
    Reader reader = reader_of(&writer);
    assert_memory_equal(read_bytes(&reader, 5), "\x01\x02\x03\xac\x02", 5);
    for (int bits = 0; bits < 64; ++bits)
        assert_int_equal(read_number(&reader), UINT64_MAX >> bits);
    assert_true(reader_is_spent(&reader));
    buffer_release(&memory, &writer.buffer);
}

static void records_nest_and_keep_their_content_as_their_lengths_grow(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 1, 125, 127, 128, 16383, 16384};
    Memory memory;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        Writer writer = {.memory = &memory};
        size_t outer = record_begin(&writer, 200), inner = record_begin(&writer, 3);
        for (size_t at = 0; at < sizes[i]; ++at)
            write_fixed(&writer, at, 1);
        record_end(&writer, inner);
        record_end(&writer, outer);
        Reader reader = reader_of(&writer), middle = {0}, content = {0};
        assert_false(read_record_if(&reader, 3, &middle));
        assert_true(read_record_if(&reader, 200, &middle) && read_record(&middle, &content) == 3);
        for (size_t at = 0; at < sizes[i]; ++at)
            assert_int_equal(read_fixed(&content, 1), at % 256);
        assert_true(reader_is_spent(&reader) && reader_is_spent(&middle) && reader_is_spent(&content));
        buffer_release(&memory, &writer.buffer);
    }
}

static void a_bad_record_fails_the_reader_which_then_reads_zeros(void **state) {
    (void)state;
    Reader readers[] = {READER(1),
                        READER(1, 2, 9),
                        READER(0, 0, 9),
                        READER(1, 0x80),
                        READER(1, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1, 9),
                        READER(255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1, 0)};
    for (size_t i = 0; i < COUNT_OF(readers); ++i) {
        Reader content;
        assert_int_equal(read_record(&readers[i], &content), 0);
        assert_true(readers[i].failed && content.left == 0 && read_fixed(&readers[i], 1) == 0);
    }
}

static void a_writer_without_memory_stays_failed(void **state) {
    (void)state;
    Allocations allocations = {.fail_at = 1};
    cn_allocator allocator = counting_allocator(&allocations);
    Memory memory;
    assert_int_equal(memory_init(&memory, &allocator, NULL), CN_OK);
    Writer writer = {.memory = &memory};
    size_t file = container_begin(&writer, &(cn_file_info){.dimension = 2}), size;
    record_end(&writer, record_begin(&writer, 1));
    container_end(&writer, file);
    assert_int_equal(hand_over(&writer, NULL, 0, &size, NULL), CN_OUT_OF_MEMORY);
    assert_nothing_held(&allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_little_endian_and_come_back_at_every_length),
        cmocka_unit_test(records_nest_and_keep_their_content_as_their_lengths_grow),
        cmocka_unit_test(a_bad_record_fails_the_reader_which_then_reads_zeros),
        cmocka_unit_test(a_writer_without_memory_stays_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
