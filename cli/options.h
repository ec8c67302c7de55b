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

typedef enum Command { COMMAND_RUN, COMMAND_REPLAY, COMMAND_DIFF, COMMAND_COUNT } Command;

enum { MAX_PATHS = 2 };

typedef struct Options {
    Command command;
    const char *paths[MAX_PATHS];
    uint32_t path_count;
    const char *save, *record; // NULL when not asked for.
    bool seeks;
    uint64_t seek;
    uint64_t steps, threads;
    uint64_t every, rollback; // Zero when not asked for.
    cn_simd simd;
    bool json, profile, help;
} Options;

// Takes the arguments from the command's name on. Explains any fault on standard error.
ExitStatus parse_options(int count, char **arguments, Options *options);

// Prints "cairn: ", the text and a new line on standard error, and returns the status.
__attribute__((format(printf, 2, 3))) ExitStatus complain(ExitStatus status, const char *format, ...);
