// The command line of `cairn run`.
#pragma once

#include "cairn/common.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_RUN_FAILED, EXIT_BAD_INPUT } ExitStatus;

typedef struct Options {
    const char *path;
    uint64_t steps, threads;
    uint64_t every, rollback; // Zero when not asked for.
    cn_simd simd;
    bool json, profile, help;
} Options;

// Takes the arguments after "run". Explains any fault on standard error.
ExitStatus parse_options(int count, char **arguments, Options *options);

// Prints "cairn: ", the text and a new line on standard error, and returns the status.
__attribute__((format(printf, 2, 3))) ExitStatus complain(ExitStatus status, const char *format, ...);
