// Parses and checks flags.
#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A world holds 4,096 checkpoints, and going back N ticks needs N + 1.
enum { MAX_ROLLBACK = 4095 };
#define MAX_STEPS UINT64_C(1000000000000)

ExitStatus complain(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("cairn: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return status;
}

static ExitStatus parse_count(const char *flag, const char *text, uint64_t least, uint64_t most, uint64_t *count) {
    if (!text)
        return complain(EXIT_BAD_INPUT, "%s needs a number", flag);
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno || *count < least || *count > most)
        return complain(EXIT_BAD_INPUT, "%s is \"%s\"; must be a whole number in [%" PRIu64 ", %" PRIu64 "]", flag,
                        text, least, most);
    return EXIT_DONE;
}

static ExitStatus parse_simd(const char *text, cn_simd *simd) {
    if (!text)
        return complain(EXIT_BAD_INPUT, "--simd needs a name");
    for (*simd = CN_SIMD_AUTO; cn_simd_name(*simd); ++*simd)
        if (strcmp(text, cn_simd_name(*simd)) == 0)
            return EXIT_DONE;
    return complain(EXIT_BAD_INPUT, "--simd is \"%s\"; must be auto, scalar, sse2, avx2, neon or simd128", text);
}

// Matches both "--flag" and "--flag=value".
static bool is_flag(const char *argument, const char *flag) {
    size_t length = strlen(flag);
    return strncmp(argument, flag, length) == 0 && (argument[length] == '\0' || argument[length] == '=');
}

// `value` is NULL when the command line has ended.
static ExitStatus parse_valued_flag(const char *argument, const char *value, Options *options) {
    if (is_flag(argument, "--steps"))
        return parse_count("--steps", value, 0, MAX_STEPS, &options->steps);
    if (is_flag(argument, "--threads"))
        return parse_count("--threads", value, 1, UINT32_MAX, &options->threads);
    if (is_flag(argument, "--every"))
        return parse_count("--every", value, 1, MAX_STEPS, &options->every);
    if (is_flag(argument, "--rollback"))
        return parse_count("--rollback", value, 0, MAX_ROLLBACK, &options->rollback);
    if (is_flag(argument, "--simd"))
        return parse_simd(value, &options->simd);
    if (is_flag(argument, "--save"))
        return complain(EXIT_BAD_INPUT, "--save is not available: this version cannot write saves");
    return complain(EXIT_BAD_INPUT, "%s is an unknown flag; see cairn --help", argument);
}

static bool *find_switch(const char *argument, Options *options) {
    if (strcmp(argument, "--json") == 0)
        return &options->json;
    if (strcmp(argument, "--profile") == 0)
        return &options->profile;
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 ? &options->help : NULL;
}

ExitStatus parse_options(int count, char **arguments, Options *options) {
    *options = (Options){.steps = 600, .threads = 1, .simd = CN_SIMD_AUTO};
    for (int i = 0; i < count && !options->help; ++i) {
        const char *argument = arguments[i], *equals = strchr(argument, '=');
        bool *flag = find_switch(argument, options);
        if (flag) {
            *flag = true;
        } else if (argument[0] == '-') {
            const char *value = equals ? equals + 1 : ++i < count ? arguments[i] : NULL;
            if (parse_valued_flag(argument, value, options) != EXIT_DONE)
                return EXIT_BAD_INPUT;
        } else if (options->path) {
            return complain(EXIT_BAD_INPUT, "run takes one file, but has both %s and %s", options->path, argument);
        } else {
            options->path = argument;
        }
    }
    if (options->help)
        return EXIT_DONE;
    if (!options->path)
        return complain(EXIT_BAD_INPUT, "run needs a scene file; see cairn --help");
    if (options->every && !options->json)
        return complain(EXIT_BAD_INPUT, "--every needs --json");
    return EXIT_DONE;
}
