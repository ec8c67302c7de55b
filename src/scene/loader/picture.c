// Reads a grid's cells from rows of text, by a legend.
#include "scene/loader/picture.h"

enum { SYMBOLS = 128, MAX_PICTURE_CELLS = 1 << 24 };

typedef struct Reading {
    const Source *source;
    uint32_t legend[SYMBOLS]; // The type of each character, or NONE.
    Picture *picture;
} Reading;

static bool is_symbol(char c) { return c >= ' ' && c <= '~'; }

static cn_status read_legend(Reading *reading, const Place *place, const Value *legend, uint32_t type_count) {
    for (uint32_t c = 0; c < SYMBOLS; ++c)
        reading->legend[c] = c == ' ' || c == '.' ? 0 : c == '#' && !legend ? 1 : NONE;
    if (!legend)
        return CN_OK;
    TRY(expect_type(reading->source, place, legend, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(legend, &member);) {
        uint64_t type;
        if (!is_symbol(member.key[0]) || member.key[1] != '\0')
            return REFUSE(reading->source, place, "has the key \"%.80s\"; each must be one printable ASCII character",
                          member.key);
        TRY(read_whole(reading->source, AT_KEY(place, member.key), member.value, 0, type_count, &type));
        reading->legend[(uint8_t)member.key[0]] = (uint32_t)type;
    }
    return CN_OK;
}

// Lists run along Y, then along any Z, and text along X.
static uint32_t axis_at(uint32_t depth) { return (depth + 1) % DIMENSION; }

static cn_status measure_text(const Reading *reading, const Place *place, const Value *value, uint32_t *length) {
    TRY(expect_type(reading->source, place, value, VALUE_TEXT));
    const char *text = value_text(value);
    for (*length = 0; text[*length]; ++*length) {
        char c = text[*length];
        if (!is_symbol(c))
            return REFUSE(reading->source, place, "has a character in column %u that is not printable ASCII",
                          *length + 1);
        if (reading->legend[(uint8_t)c] == NONE)
            return REFUSE(reading->source, place, "has \"%c\" in column %u, which is not in \"legend\"", c,
                          *length + 1);
    }
    return *length ? CN_OK : REFUSE(reading->source, place, "is empty");
}

// Checks it all, and finds the counts.
static cn_status measure(const Reading *reading, const Place *place, const Value *value, uint32_t depth) {
    uint32_t axis = axis_at(depth), *count = &reading->picture->count[axis], length;
    if (axis == 0) {
        TRY(measure_text(reading, place, value, &length));
    } else {
        TRY(expect_items(reading->source, place, value));
        length = value_length(value);
    }
    if (*count != 0 && length != *count)
        return REFUSE(reading->source, place, "has a length of %u; must have %u, as the first %s has", length, *count,
                      axis == 0 ? "row" : "layer");
    *count = length;
    for (uint32_t i = 0; i < length && axis != 0; ++i)
        TRY(measure(reading, AT_INDEX(place, i), value_item(value, i), depth + 1));
    return CN_OK;
}

static void copy_cells(const Reading *reading, const Value *value, uint32_t depth, uint16_t *cells) {
    const uint32_t axis = axis_at(depth), *count = reading->picture->count;
    if (axis == 0) {
        for (const char *c = value_text(value); *c; ++c)
            *cells++ = (uint16_t)reading->legend[(uint8_t)*c];
        return;
    }
    size_t stride = axis == 1 ? count[0] : (size_t)count[0] * count[1];
    for (uint32_t i = 0; i < count[axis]; ++i)
        copy_cells(reading, value_item(value, i), depth + 1,
                   cells + stride * (DIMENSION == 2 ? count[axis] - 1 - i : i));
}

cn_status read_picture(const Source *source, const Place *place, const Value *shape, uint32_t type_count, Arena *arena,
                       Picture *picture) {
    Reading reading = {.source = source, .picture = picture};
    const Value *value = value_member(shape, PICTURE_KEY);
    *picture = (Picture){0};
    TRY(read_legend(&reading, AT_KEY(place, "legend"), value_member(shape, "legend"), type_count));
    TRY(measure(&reading, AT_KEY(place, PICTURE_KEY), value, 0));
    uint64_t cell_count = 1;
    for (int axis = 0; axis < DIMENSION; ++axis)
        cell_count *= picture->count[axis];
    if (cell_count > MAX_PICTURE_CELLS)
        return REFUSE(source, AT_KEY(place, PICTURE_KEY), "has %llu cells; must have at most %d",
                      (unsigned long long)cell_count, MAX_PICTURE_CELLS);
    picture->cell_count = (uint32_t)cell_count;
    picture->cells = arena_take(arena, picture->cell_count, sizeof(uint16_t));
    if (!picture->cells)
        return REFUSE_MEMORY(source);
    copy_cells(&reading, value, 0, picture->cells);
    return CN_OK;
}
