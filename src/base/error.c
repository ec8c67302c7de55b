// Status names and error messages.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *cn_status_name(cn_status status) {
    static const char *const names[] = {"ok",
                                        "invalid_argument",
                                        "stale_id",
                                        "wrong_kind",
                                        "duplicate_key",
                                        "capacity_exceeded",
                                        "out_of_memory",
                                        "unsupported",
                                        "wrong_state",
                                        "bad_file",
                                        "missing_geometry",
                                        "unknown_material",
                                        "no_room",
                                        "cancelled",
                                        "not_resident"};
    return (size_t)status < COUNT_OF(names) ? names[status] : "unknown";
}

// Puts `head` and a separator before a text, cutting its end if need be.
static void prepend(char *text, size_t size, const char *head, char separator) {
    size_t shift = strlen(head) + 1, length = strlen(text);
    if (shift >= size)
        return;
    size_t kept = length + shift < size ? length : size - shift - 1;
    memmove(text + shift, text, kept);
    text[shift + kept] = '\0';
    memcpy(text, head, shift);
    if (length > 0)
        text[shift - 1] = separator;
}

void error_write(cn_error *error, cn_status status, const char *field, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    (void)snprintf(error->field, sizeof error->field, "%s", field);
    if (field[0])
        prepend(error->message, sizeof error->message, field, ' ');
}

void error_nest(cn_error *error, const char *format, ...) {
    if (!error || !error->field[0])
        return;
    char owner[sizeof error->field];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(owner, sizeof owner, format, arguments);
    va_end(arguments);
    prepend(error->field, sizeof error->field, owner, '.');
    prepend(error->message, sizeof error->message, owner, '.');
}
