// Checks the form of values, and converts them.
#include "scene/read.h"

#include "base/maths.h"
#include "scene/suggest.h"

#include <inttypes.h>
#include <string.h>

// A larger number may have been rounded by a JSON parser, ours or the one in the tool that wrote the file.
#define LARGEST_EXACT_WHOLE (0x1p53 - 1)

const char *describe_type(ValueType type) {
    static const char *const names[] = {"null", "a boolean", "a number", "a string", "a list", "an object"};
    return names[type];
}

cn_status expect_type(const Source *source, const Place *place, const Value *value, ValueType type) {
    if (value_type(value) == type)
        return CN_OK;
    return REFUSE(source, place, "is %s; must be %s", describe_type(value_type(value)),
                  type == VALUE_BOOL ? "true or false" : describe_type(type));
}

cn_status expect_items(const Source *source, const Place *place, const Value *value) {
    TRY(expect_type(source, place, value, VALUE_LIST));
    return value_length(value) ? CN_OK : REFUSE(source, place, "is empty");
}

static cn_status expect_length(const Source *source, const Place *place, const Value *value, uint32_t count) {
    if (value_type(value) != VALUE_LIST)
        return REFUSE(source, place, "is %s; must be a list of %u numbers", describe_type(value_type(value)), count);
    uint32_t length = value_length(value);
    if (length != count)
        return REFUSE(source, place, "has %u item%s; must have %u numbers", length, length == 1 ? "" : "s", count);
    return CN_OK;
}

cn_status expect_numbers(const Source *source, const Place *place, const Value *value, uint32_t count) {
    TRY(expect_length(source, place, value, count));
    for (uint32_t i = 0; i < count; ++i)
        TRY(expect_type(source, AT_INDEX(place, i), value_item(value, i), VALUE_NUMBER));
    return CN_OK;
}

cn_status expect_keys(const Source *source, const Place *place, const Value *value, const char *const *keys) {
    TRY(expect_type(source, place, value, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(value, &member);) {
        if (find_word(keys, member.key) == NONE) {
            cn_status status = REFUSE(source, AT_KEY(place, member.key), "is an unknown key");
            suggest_choice(source, member.key, keys);
            return status;
        }
    }
    return CN_OK;
}

cn_status require_member(const Source *source, const Place *place, const Value *object, const char *key,
                         const Value **member) {
    *member = value_member(object, key);
    return *member ? CN_OK : REFUSE(source, AT_KEY(place, key), "is missing, and has no default");
}

static uint32_t digit_value(char c) {
    if (c >= '0' && c <= '9')
        return (uint32_t)(c - '0');
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : NONE;
}

static bool parse_whole(const char *text, uint64_t *whole) {
    uint64_t base = text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 16 : 10;
    const char *digits = base == 16 ? text + 2 : text;
    *whole = 0;
    for (const char *c = digits; *c; ++c) {
        uint64_t digit = digit_value(*c);
        if (digit >= base || __builtin_mul_overflow(*whole, base, whole) ||
            __builtin_add_overflow(*whole, digit, whole))
            return false;
    }
    return digits[0] != '\0';
}

#define MUST_BE_WHOLE "must be a whole number in [%" PRIu64 ", %" PRIu64 "]"

cn_status read_whole(const Source *source, const Place *place, const Value *value, uint64_t low, uint64_t high,
                     uint64_t *whole) {
    if (value_type(value) == VALUE_TEXT) {
        if (!parse_whole(value_text(value), whole) || *whole < low || *whole > high)
            return REFUSE(source, place, "is \"%.80s\"; " MUST_BE_WHOLE, value_text(value), low, high);
        return CN_OK;
    }
    TRY(expect_type(source, place, value, VALUE_NUMBER));
    double number = value_number(value);
    if (number > LARGEST_EXACT_WHOLE && number <= (double)high)
        return REFUSE(source, place, "is too large for JSON to hold exactly; put it in quotes");
    if (!(number >= (double)low && number <= (double)high) || number != (double)(uint64_t)number)
        return REFUSE(source, place, "is %.16g; " MUST_BE_WHOLE, number, low, high);
    *whole = (uint64_t)number;
    return CN_OK;
}

static cn_status expect_count(const Source *source, const Place *place, const Value *value, uint32_t count) {
    return count == 1 ? expect_type(source, place, value, VALUE_NUMBER) : expect_numbers(source, place, value, count);
}

static double nth_number(const Value *value, uint32_t count, uint32_t index) {
    return value_number(count == 1 ? value : value_item(value, index));
}

cn_status read_doubles(const Source *source, const Place *place, const Value *value, uint32_t count, double *numbers) {
    TRY(expect_count(source, place, value, count));
    for (uint32_t i = 0; i < count; ++i)
        numbers[i] = nth_number(value, count, i);
    return CN_OK;
}

cn_status read_floats(const Source *source, const Place *place, const Value *value, uint32_t count, float *numbers) {
    TRY(expect_count(source, place, value, count));
    for (uint32_t i = 0; i < count; ++i) {
        double number = nth_number(value, count, i);
        if (!(double_abs(number) <= FLT_MAX))
            return REFUSE(source, count == 1 ? place : AT_INDEX(place, i), "is %g, which is too large", number);
        numbers[i] = (float)number;
    }
    return CN_OK;
}

cn_status read_unbounded(const Source *source, const Place *place, const Value *value, uint32_t count, bool is_interval,
                         float *numbers) {
    bool is_list = count > 1 && value_type(value) != VALUE_NULL;
    if (is_list)
        TRY(expect_length(source, place, value, count));
    for (uint32_t i = 0; i < count; ++i) {
        const Value *item = is_list ? value_item(value, i) : value;
        const Place *item_place = is_list ? AT_INDEX(place, i) : place;
        if (value_type(item) == VALUE_NULL)
            numbers[i] = is_interval && i == 0 ? -__builtin_inff() : __builtin_inff();
        else if (value_type(item) == VALUE_NUMBER)
            TRY(read_floats(source, item_place, item, 1, &numbers[i]));
        else
            return REFUSE(source, item_place, "is %s; must be a number, or null for unlimited",
                          describe_type(value_type(item)));
    }
    return CN_OK;
}

cn_status read_choice(const Source *source, const Place *place, const Value *value, const char *const *choices,
                      uint32_t *index) {
    TRY(expect_type(source, place, value, VALUE_TEXT));
    uint32_t found = find_word(choices, value_text(value));
    if (found == NONE) {
        cn_status status = REFUSE(source, place, "is \"%.80s\", which is unknown", value_text(value));
        suggest_choice(source, value_text(value), choices);
        return status;
    }
    *index = found;
    return CN_OK;
}

cn_status read_reference(const Source *source, const Place *place, const Value *value, const Names *names,
                         const char *what, uint32_t *index) {
    TRY(expect_type(source, place, value, VALUE_TEXT));
    *index = names_find(names, value_text(value));
    if (*index != NONE)
        return CN_OK;
    cn_status status = REFUSE(source, place, "is \"%.80s\", which is not %s", value_text(value), what);
    suggest_name(source, value_text(value), names);
    return status;
}

cn_status read_material(const Source *source, const Place *place, const Value *value, const Names *names,
                        cn_material_id *id) {
    *id = (cn_material_id){0};
    if (value_type(value) == VALUE_NULL)
        return CN_OK;
    if (value_type(value) != VALUE_TEXT)
        return REFUSE(source, place, "is %s; must be a name from \"materials\", or null",
                      describe_type(value_type(value)));
    TRY(read_reference(source, place, value, names, "a name in \"materials\"", &(uint32_t){0}));
    *id = cn_material_named(value_text(value));
    return CN_OK;
}
