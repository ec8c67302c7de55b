// Spells any bytes as a JSON string. A name in a game's save need not be UTF-8, and JSON must be.
#include "words.h"

#include <stdio.h>

// The length of the UTF-8 character that starts here; zero if none does.
static int character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;
    int length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fu >> length);
    for (int i = 1; i < length; ++i) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

void print_json_text(const char *before, const char *text) {
    (void)fputs(before, stdout);
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        int length = character_length(c);
        if (length == 0 || *c < ' ') {
            printf("\\u%04x", length == 0 ? 0xfffd : *c);
            ++c;
            continue;
        }
        if (*c == '"' || *c == '\\')
            putchar('\\');
        for (; length > 0; --length)
            putchar(*c++);
    }
    putchar('"');
}
