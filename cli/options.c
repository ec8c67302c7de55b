// Parses and checks flags.
#include "options.h"

#include "base/compiler.h"
#include "picture_options.h"
#include "same_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A world holds 4,096 checkpoints, and going back N ticks needs N + 1.
enum { MAX_ROLLBACK = 4095 };
#define MAX_STEPS UINT64_C(1000000000000)

static const struct {
    const char *name, *needs;
    uint32_t path_count;
} commands[COMMAND_COUNT] = {[COMMAND_RUN] = {"run", "a scene file or a save", 1},
                             [COMMAND_REPLAY] = {"replay", "a recording", 1},
                             [COMMAND_DIFF] = {"diff", "two files, each a recording or a save", 2}};

ExitStatus complain(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("cairn: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return status;
}

ExitStatus parse_count(const char *flag, const char *text, uint64_t least, uint64_t most, uint64_t *count) {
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

bool is_flag(const char *argument, const char *flag) {
    size_t length = strlen(flag);
    return strncmp(argument, flag, length) == 0 && (argument[length] == '\0' || argument[length] == '=');
}

ExitStatus parse_path(const char *flag, const char *text, const char **path) {
    // A flag here means that the file was forgotten. ./--name still names such a file.
    if (!text || !text[0] || text[0] == '-')
        return complain(EXIT_BAD_INPUT, "%s needs a file", flag);
    *path = text;
    return EXIT_DONE;
}

static ExitStatus parse_body(const char *text, PictureOptions *picture) {
    picture->body = text;
    return text ? EXIT_DONE : complain(EXIT_BAD_INPUT, "--body needs an id");
}

static const struct {
    const char *flag;
    ExitStatus (*parse)(const char *text, PictureOptions *picture);
} picture_flags[] = {{"--show", parse_show},
                     {"--view", parse_view},
                     {"--region", parse_region},
                     {"--body", parse_body},
                     {"--size", parse_size}};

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
        return parse_path("--save", value, &options->save);
    if (is_flag(argument, "--record"))
        return parse_path("--record", value, &options->record);
    if (is_flag(argument, "--picture"))
        return parse_path("--picture", value, &options->picture.path);
    for (size_t i = 0; i < COUNT_OF(picture_flags); ++i) {
        if (is_flag(argument, picture_flags[i].flag)) {
            options->picture.last_flag = picture_flags[i].flag;
            return picture_flags[i].parse(value, &options->picture);
        }
    }
    if (is_flag(argument, "--seek")) {
        options->seeks = true;
        return parse_count("--seek", value, 0, INT64_MAX, &options->seek);
    }
    return complain(EXIT_BAD_INPUT, "%s is an unknown flag; see cairn --help", argument);
}

static bool *find_switch(const char *argument, Options *options) {
    if (strcmp(argument, "--json") == 0)
        return &options->json;
    if (strcmp(argument, "--events") == 0)
        return &options->events;
    if (strcmp(argument, "--verify") == 0)
        return &options->verify;
    if (strcmp(argument, "--profile") == 0)
        return &options->profile;
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 ? &options->help : NULL;
}

static ExitStatus check_flag_applies(const char *argument, Subcommand command) {
    static const struct {
        const char *flag;
        bool applies[COMMAND_COUNT];
    } limited[] = {{"--steps", {[COMMAND_RUN] = true}},    {"--every", {[COMMAND_RUN] = true}},
                   {"--rollback", {[COMMAND_RUN] = true}}, {"--record", {[COMMAND_RUN] = true}},
                   {"--profile", {[COMMAND_RUN] = true}},  {"--events", {[COMMAND_RUN] = true}},
                   {"--verify", {[COMMAND_RUN] = true}},   {"--picture", {[COMMAND_RUN] = true}},
                   {"--seek", {[COMMAND_REPLAY] = true}},  {"--save", {[COMMAND_RUN] = true, [COMMAND_REPLAY] = true}}};
    for (size_t i = 0; i < COUNT_OF(limited); ++i)
        if (is_flag(argument, limited[i].flag) && !limited[i].applies[command])
            return complain(EXIT_BAD_INPUT, "%s is not a flag of cairn %s; see cairn --help", limited[i].flag,
                            commands[command].name);
    return EXIT_DONE;
}

static ExitStatus parse_command(const char *name, Subcommand *command) {
    for (*command = 0; *command < COMMAND_COUNT; ++*command)
        if (strcmp(name, commands[*command].name) == 0)
            return EXIT_DONE;
    return complain(EXIT_BAD_INPUT, "%s is an unknown command; try cairn run FILE, or see cairn --help", name);
}

static ExitStatus add_path(const char *path, Options *options) {
    uint32_t most = commands[options->command].path_count;
    if (options->path_count == most)
        return complain(EXIT_BAD_INPUT, "%s takes %s, but has %s as well as %s", commands[options->command].name,
                        most == 1 ? "one file" : "two files", path, options->paths[most - 1]);
    options->paths[options->path_count++] = path;
    return EXIT_DONE;
}

static ExitStatus check_together(const Options *options) {
    if (options->path_count < commands[options->command].path_count)
        return complain(EXIT_BAD_INPUT, "%s needs %s; see cairn --help", commands[options->command].name,
                        commands[options->command].needs);
    if (options->every && !options->json)
        return complain(EXIT_BAD_INPUT, "--every needs --json");
    if (is_same_file(options->save, options->record))
        return complain(EXIT_BAD_INPUT, "--save and --record both name %s", options->save);
    const PictureOptions *picture = &options->picture;
    if (picture->last_flag && !picture->path)
        return complain(EXIT_BAD_INPUT, "%s needs cairn run --picture", picture->last_flag);
    if (is_same_file(picture->path, options->save) || is_same_file(picture->path, options->record))
        return complain(EXIT_BAD_INPUT, "--picture and --%s both name %s",
                        is_same_file(picture->path, options->save) ? "save" : "record", picture->path);
    return EXIT_DONE;
}

ExitStatus parse_options(int count, char **arguments, Options *options) {
    *options =
        (Options){.steps = 600, .threads = 1, .simd = CN_SIMD_AUTO, .picture = {.view = {30, 25}, .size = {1200, 800}}};
    OR_EXIT(parse_command(arguments[0], &options->command));
    for (int i = 1; i < count && !options->help; ++i) {
        const char *argument = arguments[i], *equals = strchr(argument, '=');
        OR_EXIT(check_flag_applies(argument, options->command));
        bool *flag = find_switch(argument, options);
        if (flag)
            *flag = true;
        else if (argument[0] == '-')
            OR_EXIT(parse_valued_flag(argument, equals ? equals + 1 : ++i < count ? arguments[i] : NULL, options));
        else
            OR_EXIT(add_path(argument, options));
    }
    return options->help ? EXIT_DONE : check_together(options);
}
