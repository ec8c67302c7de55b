// The `cairn` program.
#include "run.h"

#include <stdio.h>
#include <string.h>

static const char help[] = "Usage: cairn run FILE [FLAG...]\n"
                           "       cairn --help | --version\n"
                           "\n"
                           "Loads a scene, steps it and prints a summary.\n"
                           "\n"
                           "  --steps N      Steps to take (600)\n"
                           "  --threads N    Workers that share each step (1)\n"
                           "  --simd NAME    auto, scalar, or an instruction set: sse2, avx2, neon, simd128 (auto)\n"
                           "  --json         Print the last tick as one line of JSON instead of the summary\n"
                           "  --every N      With --json, also print a line after every Nth step\n"
                           "  --rollback N   After each step go back N ticks, step forward again and compare digests\n"
                           "  --profile      Also print the mean time and work of each phase of a step\n"
                           "\n"
                           "Exit status: 0 done; 1 a step failed or digests differed; 2 bad usage or input.\n";

static ExitStatus print_help(void) {
    (void)fputs(help, stdout);
    return EXIT_DONE;
}

static ExitStatus run(int count, char **arguments) {
    Options options;
    if (parse_options(count, arguments, &options) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    if (options.help)
        return print_help();
    cn_scene_file *file;
    cn_scene_error error;
    if (cn_scene_file_open(options.path, NULL, &file, &error) != CN_OK)
        return complain(error.status == CN_OUT_OF_MEMORY ? EXIT_RUN_FAILED : EXIT_BAD_INPUT, "%s", error.message);
    return cn_scene_file_dimension(file) == 2 ? cn2_run(file, &options) : cn3_run(file, &options);
}

static ExitStatus dispatch(int count, char **arguments) {
    if (count < 2) {
        (void)fputs(help, stderr);
        return EXIT_BAD_INPUT;
    }
    const char *command = arguments[1];
    if (strcmp(command, "run") == 0)
        return run(count - 2, arguments + 2);
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 || strcmp(command, "help") == 0)
        return print_help();
    if (strcmp(command, "--version") == 0) {
        (void)puts("cairn " CN_VERSION);
        return EXIT_DONE;
    }
    return complain(EXIT_BAD_INPUT, "%s is an unknown command; try cairn run FILE, or see cairn --help", command);
}

int main(int count, char **arguments) {
    ExitStatus status = dispatch(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = complain(EXIT_RUN_FAILED, "cannot write to standard output");
    return (int)status;
}
