// The program's command line.
#pragma once

#include "cairn/common.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_RUN_FAILED, EXIT_BAD_INPUT } ExitStatus;

// Returns from the caller unless the call gives EXIT_DONE.
#define OR_EXIT(call)                     \
    do {                                  \
        ExitStatus exit_status_ = (call); \
        if (exit_status_ != EXIT_DONE)    \
            return exit_status_;          \
    } while (0)

typedef enum Subcommand { COMMAND_RUN, COMMAND_REPLAY, COMMAND_DIFF, COMMAND_COUNT } Subcommand;

enum { MAX_PATHS = 2, MOST_REGION_NUMBERS = 6 };

typedef struct PictureOptions {
    const char *path, *body; // NULL when not asked for.
    const char *last_flag;   // Of those that need a picture, or NULL.
    uint32_t show;           // CN_SHOW_ bits, or zero for the engine's.
    bool has_view;
    double view[2], size[2];
    double region[MOST_REGION_NUMBERS];
    int region_count;
} PictureOptions;

typedef struct Options {
    Subcommand command;
    const char *paths[MAX_PATHS];
    uint32_t path_count;
    const char *save, *record; // NULL when not asked for.
    bool seeks;
    uint64_t seek;
    uint64_t steps, threads;
    uint64_t every, rollback; // Zero when not asked for.
    cn_simd simd;
    PictureOptions picture;
    bool json, events, profile, verify, help;
} Options;

// Takes the arguments from the command's name on. Explains any fault on standard error.
ExitStatus parse_options(int count, char **arguments, Options *options);

// Matches both "--flag" and "--flag=value".
bool is_flag(const char *argument, const char *flag);

// A flag's value, whose `text` is NULL when the command line has ended.
ExitStatus parse_count(const char *flag, const char *text, uint64_t least, uint64_t most, uint64_t *count);
ExitStatus parse_path(const char *flag, const char *text, const char **path);

// Prints "cairn: ", the text and a new line on standard error, and returns the status.
__attribute__((format(printf, 2, 3))) ExitStatus complain(ExitStatus status, const char *format, ...);
